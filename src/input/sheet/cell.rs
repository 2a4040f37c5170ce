//! What one cell can mean: a number, a flag, an id, or amounts by name.

use crate::text::tidy;
use model::Value;

/// What is wrong with a cell, and how to fix it.
pub type SyntaxError = (String, String);

#[derive(Clone, Debug, Default)]
pub struct Cell {
    pub text: String,
    /// Why it has no value to use. That is an error only in a column that is read.
    pub flaw: Option<Flaw>,
    pub is_stored_as_number: bool,
    pub is_formula: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Flaw {
    Error,
    Date,
    /// A formula that no spreadsheet program has worked out yet.
    Formula,
    /// A formula of a workbook in which all hold 0, as a script leaves them.
    AllZero,
}

impl Cell {
    pub fn text(text: &str) -> Self {
        // A database writes `null` for an empty cell.
        let text = Some(tidy(text).trim().to_string()).filter(|text| !["null", "NULL"].contains(&&**text));
        let text = text.unwrap_or_default();
        Self { flaw: is_error(&text).then_some(Flaw::Error), text, ..Self::default() }
    }

    pub fn number(number: f64) -> Self {
        // A formula's 3.9999999999999996 is shown as 4, and means it.
        let number = if (number - number.round()).abs() < 1e-9 { number.round() } else { number };
        Self { is_stored_as_number: true, ..Self::text(&number.to_string()) }
    }

    pub fn flawed(flaw: Flaw, text: &str) -> Self {
        Self { text: text.trim().into(), flaw: Some(flaw), ..Self::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_empty() && self.flaw.is_none()
    }

    pub fn is_number(&self) -> bool {
        self.text.contains(|c: char| c.is_ascii_digit()) && !self.text.contains(char::is_alphabetic)
    }

    pub fn value(&self) -> Result<&str, SyntaxError> {
        let (problem, help) = match self.flaw {
            None => return Ok(&self.text),
            Some(Flaw::Error) => {
                (format!("this cell shows the error {}", self.text), "fix its formula, or type the value")
            }
            Some(Flaw::Date) => (
                "this cell holds a date or a time".into(),
                "format it as a number or as text, and type the value again",
            ),
            Some(Flaw::Formula) => (
                "this cell's formula was saved without its result".into(),
                "open the file in a spreadsheet program, recalculate, and save it",
            ),
            Some(Flaw::AllZero) => (
                "every formula in this workbook holds 0, so it may need recalculating".into(),
                "recalculate all in a spreadsheet program, and save it; if 0 is right, type it in",
            ),
        };
        Err((problem, help.into()))
    }
}

/// An error as a text file keeps it, in any language: `#REF!`, `#WERT!`, `#N/A`, `Err:502`.
fn is_error(text: &str) -> bool {
    match text.strip_prefix('#') {
        Some("N/A" | "N/D" | "N/B" | "NV" | "Н/Д") => true,
        Some(rest) => rest.ends_with(['!', '?']) && !rest.contains(char::is_lowercase),
        None => text.strip_prefix("Err:").is_some_and(|code| code.parse::<u16>().is_ok()),
    }
}

pub fn is_dash(text: &str) -> bool {
    text.chars().all(|c| matches!(c, '-' | '\u{2010}'..='\u{2015}' | '−'))
}

/// Whether a text says that there is nothing here.
pub fn is_none(text: &str) -> bool {
    is_dash(text) || ["none", "n/a"].iter().any(|word| text.eq_ignore_ascii_case(word))
}

/// A name in lower case, with `_` between its words.
pub fn id(name: &str) -> String {
    // Without its sign, `Rifle+` would pass for `Rifle`.
    let name = tidy(name).to_lowercase().replace(['\'', '’'], "").replace('+', " plus ");
    let words = name.split(|c: char| !c.is_alphanumeric() && !matches!(c, '\u{300}'..='\u{36f}'));
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_")
}

/// Reads `4`, `+4`, `4.0`, `4,0` or `4.00E+00`. A dash is 0.
pub fn whole(text: &str) -> Result<i64, SyntaxError> {
    if is_none(text) {
        return Ok(0);
    }
    // These are the ways to keep a spreadsheet from touching a number.
    let bare = text.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"')).unwrap_or(text);
    let bare = bare.trim_start_matches('\'').replace(['−', '–'], "-");
    // Only with its sign is an exponent the scientific format, and not a typo such as `2e6` for `2d6`.
    let scientific =
        bare.replace(',', ".").parse::<f64>().ok().filter(|_| bare.to_lowercase().contains("e+"));
    let bare = scientific.map_or(bare, |number| number.to_string());
    let (units, decimals) = bare.split_once(['.', ',']).unwrap_or((&bare, ""));
    let (problem, help) = match units.parse::<i32>() {
        Ok(1..) if decimals == "000" => (
            format!("`{text}` could be {units} or {units}000"),
            "write it with no decimals and no thousands separator",
        ),
        Ok(number) if decimals.bytes().all(|digit| digit == b'0') => return Ok(number.into()),
        _ if units.len() > 9 && units.bytes().all(|digit| digit.is_ascii_digit()) => {
            (format!("`{text}` is too large"), "use a smaller number")
        }
        _ => (format!("`{text}` is not a whole number"), "write one like 4, or leave the cell empty"),
    };
    Err((problem, help.into()))
}

/// A whole number that may have its unit: `24"`, `24 in`, `8 HP`. An inch is a pace.
pub fn measure(text: &str) -> Result<i64, SyntaxError> {
    const UNITS: [&str; 14] =
        ["\"", "”", "“", "″", "''", "’’", "in", "in.", "inch", "inches", "pace", "paces", "hp", "dice"];
    let lower = text.to_lowercase();
    let numbers = UNITS.iter().filter_map(|unit| lower.strip_suffix(unit)).map(str::trim);
    numbers
        .filter(|number| !is_none(number))
        .find_map(|number| whole(number).ok())
        .map_or_else(|| whole(text), Ok)
}

/// Reads `2`, `Tier 2` or `Level 2`.
pub fn tier(text: &str) -> Result<i64, SyntaxError> {
    let lower = text.to_lowercase();
    let number = ["tier", "level", "lvl"].iter().find_map(|word| lower.strip_prefix(word));
    whole(number.filter(|number| !number.is_empty()).map_or(text, str::trim))
}

/// The decimal mark of a number, where the number leaves no doubt. `1,250` does, and `1,25` and `1,250.5` do not.
pub fn decimal_mark(text: &str) -> Option<char> {
    let (whole, last) = text.rsplit_once(['.', ',']).filter(|_| !text.contains(char::is_alphabetic))?;
    let (mark, other) = if text[whole.len()..].starts_with('.') { ('.', ',') } else { (',', '.') };
    let is_no_group = last.len() != 3 || whole.starts_with('0') || whole.len() > 3;
    if whole.contains(mark) { Some(other) } else { is_no_group.then_some(mark) }
}

/// A number of at least 0, which may have decimals and groups of thousands. `mark` settles a doubt.
pub fn cost(text: &str, mark: Option<char>) -> Option<Value> {
    if let Ok(cost) = whole(text) {
        return (cost >= 0).then_some(Value::Whole(cost));
    }
    let mark = decimal_mark(text).or(mark).or((!text.contains(['.', ','])).then_some('.'))?;
    let (units, decimals) = text.split_once(mark).unwrap_or((text, "0"));
    let groups = Vec::from_iter(units.split([' ', '.', ',', '\'', '’']));
    let is_grouped = groups[1..].iter().all(|group| group.len() == 3);
    let cost = format!("{}.{decimals}", groups.concat()).parse::<f64>().ok();
    let cost = cost.filter(|cost| is_grouped && cost.is_finite() && *cost >= 0.0)?;
    Some(if cost.fract() == 0.0 && cost < 1e15 { Value::Whole(cost as i64) } else { Value::Fraction(cost) })
}

pub fn flag(text: &str) -> Result<bool, SyntaxError> {
    match text.to_lowercase().as_str() {
        "true" | "yes" | "y" | "x" | "✓" | "✔" => Ok(true),
        "false" | "no" | "n" => Ok(false),
        _ => match whole(text) {
            Ok(number @ (0 | 1)) => Ok(number == 1),
            _ => {
                Err((format!("`{text}` is neither yes nor no"), "write yes, or leave the cell empty".into()))
            }
        },
    }
}

/// Reads `Mind: 4, Body: 5`, `Hacking +2; Speed -1` or `+2 Hacking`.
pub fn amounts(text: &str) -> Vec<Result<(&str, i64), SyntaxError>> {
    let is_digit =
        |at: Option<usize>| at.and_then(|at| text.as_bytes().get(at)).is_some_and(u8::is_ascii_digit);
    let is_decimal = |at: usize| is_digit(at.checked_sub(1)) && is_digit(Some(at + 1));
    let cuts = text.match_indices([',', ';', '\n', '|']).filter(|(at, cut)| *cut != "," || !is_decimal(*at));
    let mut start = 0;
    let parts = cuts.map(|(at, _)| at).chain([text.len()]).map(|end| {
        let part = text[start..end].trim();
        start = end + 1;
        part
    });
    parts.filter(|part| !is_none(part)).map(amount).collect()
}

fn amount(part: &str) -> Result<(&str, i64), SyntaxError> {
    let number_first = part.split_once(' ').filter(|(first, _)| !first.contains(char::is_alphabetic));
    let halves = (part.split_once([':', '=']))
        .or_else(|| part.strip_suffix(')')?.split_once('('))
        .or(number_first.map(|(number, name)| (name, number)))
        .or_else(|| part.find(['+', '−']).map(|sign| part.split_at(sign)))
        .or_else(|| part.rsplit_once(' '));
    let read = halves.filter(|(_, number)| !number.trim().is_empty());
    read.and_then(|(name, number)| Some((name.trim(), whole(number.trim()).ok()?))).ok_or_else(|| {
        (format!("`{part}` is not a name and a whole number"), "write them like `Mind: 4, Body: 5`".into())
    })
}

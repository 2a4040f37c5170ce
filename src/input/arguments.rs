//! Values, changes and ranges, as they are typed on a command line.

use super::toml::parse_value;
use model::{Advice, Change, Diagnostic, Node, Part, Place, Result, Value, limits};

/// A path, and the values to try at it.
#[derive(Clone, Debug)]
pub struct Axis {
    pub path: String,
    pub values: Vec<Node>,
}

impl Axis {
    pub fn change(&self, index: usize) -> Change {
        Change { path: self.path.clone(), node: self.values[index].clone() }
    }
}

/// A value as TOML writes it, except that text needs no quotes.
pub fn value(text: &str, place: &Place) -> Node {
    nested_value(text, place, 0)
}

fn nested_value(text: &str, place: &Place, depth: usize) -> Node {
    const DEEPEST: usize = 16;
    let text = text.trim();
    let inside = |open, close| text.strip_prefix(open)?.strip_suffix(close).filter(|_| depth < DEEPEST);
    let bare_list = || {
        let items = split(inside('[', ']')?).into_iter().map(|item| nested_value(item, place, depth + 1));
        Some(Value::List(items.collect()))
    };
    let bare_table = || {
        let entries = split(inside('{', '}')?).into_iter().map(|entry| {
            entry
                .split_once('=')
                .map(|(key, value)| (key.trim().into(), nested_value(value, place, depth + 1)))
        });
        entries.collect::<Option<_>>().map(Value::Table)
    };
    // To TOML these are numbers, but a designer means a name.
    let parsed = parse_value(text, place).filter(|_| !matches!(text, "inf" | "nan"));
    parsed.unwrap_or_else(|| Node::new(bare_list().or_else(bare_table).unwrap_or(text.into()), place))
}

/// Reads `PATH=VALUE`, which followed `flag`.
pub fn change(flag: &str, text: &str) -> Result<Change> {
    let (path, rest, place) = halves(flag, text, "PATH=VALUE, like rules.dr.attack=5")?;
    Ok(Change { path, node: value(rest, &place) })
}

/// Reads `PATH=RANGE`, which followed `flag`.
pub fn axis(flag: &str, text: &str) -> Result<Axis> {
    let (path, rest, place) = halves(
        flag,
        text,
        &Advice::WriteRange.or("NAME=RANGE, with a range like 2..6, 0..40:5 or light,heavy"),
    )?;
    Ok(Axis { path, values: range(rest, &place)? })
}

fn halves<'a>(flag: &str, text: &'a str, form: &str) -> Result<(String, &'a str, Place)> {
    let place = Place::named(format!("{flag} {text}"));
    match text.split_once('=') {
        Some((path, rest)) if !path.trim().is_empty() && !rest.trim().is_empty() => {
            Ok((path.trim().into(), rest, place))
        }
        _ => Err(Diagnostic::error(
            &place,
            format!("{} needs something on both sides of `=`", Part::Flag(flag)),
            format!("write {form}"),
        )
        .into()),
    }
}

/// Reads `2..6`, `0..40:5` or `light,heavy`. A list may hold ranges.
pub fn range(text: &str, place: &Place) -> Result<Vec<Node>> {
    let refuse = |problem: String, help: &str| Diagnostic::error(place, problem, help);
    let mut values: Vec<Node> = Vec::new();
    for part in split(text).into_iter().map(str::trim) {
        match ends(part) {
            _ if part.is_empty() => {
                return Err(refuse(
                    "this range has an empty value".into(),
                    "write it like 2..6 or light,heavy",
                )
                .into());
            }
            None => values.push(value(part, place)),
            Some((from, rest)) => {
                let (to, step) = rest.split_once(':').unwrap_or((rest, "1"));
                let [Ok(from), Ok(to), Ok(step @ 1..)] =
                    [from, to, step].map(|number| number.trim().replace(['−', '–'], "-").parse::<i32>())
                else {
                    let help = "write whole numbers, like 2..6, or 0..40:5 with a step of at least 1";
                    return Err(refuse(format!("`{part}` is not a range"), help).into());
                };
                if from > to {
                    let help = format!("write {to}..{from}; a subtraction goes in brackets");
                    return Err(refuse(format!("the range `{part}` is reversed"), &help).into());
                }
                let numbers = (from..=to).step_by(step as usize).take(limits::RANGE + 1);
                values.extend(numbers.map(|number| Node::new(number, place)));
            }
        }
        if values.len() > limits::RANGE {
            let problem = format!("this range has more values than the limit of {}", limits::RANGE);
            return Err(refuse(problem, "narrow it, or give a step: 0..40:5").into());
        }
    }
    let mut seen = std::collections::HashSet::new();
    values.retain(|node| seen.insert(node.value.to_string()));
    Ok(values)
}

/// The two ends of a range. Between numbers a dash makes one too, which a formula would subtract.
fn ends(part: &str) -> Option<(&str, &str)> {
    let is_dash = |c| matches!(c, '-' | '\u{2010}'..='\u{2015}' | '−' | '…' | '~');
    let is_path = part.contains("../") || part.contains("..\\");
    if is_path || part.starts_with(['"', '\'', '[', '{']) {
        return None;
    }
    let is_numeric =
        part.chars().all(|c| c.is_numeric() || c.is_whitespace() || is_dash(c) || "+.:".contains(c));
    let dash = part.char_indices().skip(1).find(|(_, c)| is_numeric && is_dash(*c));
    part.split_once("..").or(dash.map(|(at, dash)| (&part[..at], &part[at + dash.len_utf8()..])))
}

/// Splits at the commas that are outside brackets and quotes.
fn split(text: &str) -> Vec<&str> {
    let (mut depth, mut quoted) = (0_i32, false);
    let parts = text.split(|c| {
        match c {
            '"' => quoted = !quoted,
            '(' | '[' | '{' if !quoted => depth += 1,
            ')' | ']' | '}' if !quoted => depth -= 1,
            _ => {}
        }
        c == ',' && depth == 0 && !quoted
    });
    parts.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn values(text: &str) -> std::result::Result<Vec<String>, String> {
        let nodes = range(text, &Place::default()).map_err(|diagnostics| diagnostics.to_string())?;
        Ok(nodes.iter().map(|node| node.value.to_string()).collect())
    }

    #[test]
    fn reads_ranges_and_lists() {
        assert_eq!(values("2..4").unwrap(), ["2", "3", "4"]);
        assert_eq!(values("-5..7:5, 9").unwrap(), ["-5", "0", "5", "9"]);
        assert_eq!(
            values("tier,min(2, tier),[1,2,2,3,4]").unwrap(),
            ["tier", "min(2, tier)", "[1, 2, 2, 3, 4]"]
        );
        assert_eq!(values("[pistol,club],[]").unwrap(), [r#"["pistol", "club"]"#, "[]"]);
    }

    #[test]
    fn a_dash_between_numbers_is_a_range() {
        for text in ["2-4", "2–4", "2 — 4", "2−4", "2…4", "2-3,4", "2-4:1"] {
            assert_eq!(values(text).unwrap(), ["2", "3", "4"], "{text}");
        }
        assert_eq!(values("-2--1, -7").unwrap(), ["-2", "-1", "-7"]);
        assert_eq!(values("../a-1.txt,2-6.map").unwrap(), ["../a-1.txt", "2-6.map"]);
        assert_eq!(values("(6-2),tier-1").unwrap(), ["(6-2)", "tier-1"]);
        assert!(values("6-2").unwrap_err().contains("2..6") && values("1-2-3").unwrap_err().contains("2..6"));
    }

    #[test]
    fn refuses_bad_ranges() {
        for (text, word) in
            [("6..2", "reversed"), ("1,,2", "empty"), ("1..5:0", "step"), ("0..99999", "limit")]
        {
            assert!(values(text).unwrap_err().contains(word), "{text}");
        }
    }
}

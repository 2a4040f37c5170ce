//! CSV and its kin. The csv crate would let an unclosed quote swallow units without a word, and
//! skips the empty lines that a spreadsheet counts as rows.

use super::cell::Cell;
use super::column::Columns;
use super::grid::{Load, Sheet};
use crate::model::{Diagnostic, Result};

const DELIMITERS: [char; 4] = [',', ';', '\t', '|'];

pub fn read(name: &str, text: &str, columns: &Columns) -> Result<Sheet> {
    let (declared, text) = declared(text);
    // A `sep=` line can outlive the delimiter that it named, so the headings have the last word.
    let delimiter = sniff(text, columns).or(declared).unwrap_or(',');
    let (mut sheet, mut load) = (Sheet::new(name, None), Load::default());
    for Field { row, column, text, ends_row } in fields(text, delimiter) {
        let Some(text) = text else {
            let help = "end the cell with a quote, or take the first one away";
            let message = "this cell opens a quote (\") that is not closed";
            return Err(Diagnostic::error(&sheet.at(row, column), message, help).into());
        };
        sheet.put(row, column, Cell::text(&text), &mut load)?;
        if let Some(row) = sheet.rows.get_mut(&row).filter(|_| ends_row) {
            row.fields = Some(column + 1);
        }
    }
    Ok(sheet)
}

/// Takes Excel's `sep=;` line off. Excel does not show it, so it is not a row.
fn declared(text: &str) -> (Option<char>, &str) {
    let (first, rest) = text.split_once('\n').unwrap_or((text, ""));
    match first.trim_start_matches('"').split_at_checked(4) {
        Some((start, delimiter)) if start.eq_ignore_ascii_case("sep=") => (delimiter.chars().next(), rest),
        _ => (None, text),
    }
}

/// The delimiter that finds the most known headings in one row. Counting delimiters would be
/// misled by a title, or by the commas in a list.
pub fn sniff(text: &str, columns: &Columns) -> Option<char> {
    let start = &text[..text.floor_char_boundary(1 << 16)];
    let score = |delimiter: char| {
        let (mut best, mut known) = (0, 0);
        for field in fields(start, delimiter) {
            known += usize::from(field.text.is_some_and(|text| columns.is_known(&text)));
            best = best.max(known);
            known = if field.ends_row { 0 } else { known };
        }
        best
    };
    let scores = DELIMITERS.into_iter().rev().map(|delimiter| (score(delimiter), delimiter));
    scores.filter(|(known, _)| *known > 1).max_by_key(|(known, _)| *known).map(|(_, delimiter)| delimiter)
}

struct Field {
    row: usize,
    column: usize,
    /// A field whose quote is left open has none.
    text: Option<String>,
    ends_row: bool,
}

fn fields(text: &str, delimiter: char) -> impl Iterator<Item = Field> {
    let (mut rest, mut row, mut column) = (Some(text), 0, 0);
    std::iter::from_fn(move || {
        let (text, after) = field(rest?, delimiter);
        let mut after = after.chars();
        let end = after.next();
        rest = end.map(|_| after.as_str());
        let field = Field { row, column, text, ends_row: end != Some(delimiter) };
        (row, column) = if field.ends_row { (row + 1, 0) } else { (row, column + 1) };
        Some(field)
    })
}

/// The first field of a text, and the rest from its delimiter on.
fn field(text: &str, delimiter: char) -> (Option<String>, &str) {
    let (plain, after_plain) = text.split_at(text.find([delimiter, '\n']).unwrap_or(text.len()));
    if !plain.trim_start().starts_with('"') {
        return (Some(plain.into()), after_plain);
    }
    let inside = &text.trim_start()[1..];
    let mut quotes = inside.match_indices('"').map(|(at, _)| at);
    let close = loop {
        match quotes.next() {
            Some(at) if inside[at + 1..].starts_with('"') => quotes.next(),
            Some(at) => break at,
            None => return (None, ""),
        };
    };
    let after = inside[close + 1..].trim_start_matches(|c| c == ' ' && c != delimiter);
    if after.is_empty() || after.starts_with([delimiter, '\n']) {
        (Some(inside[..close].replace("\"\"", "\"")), after)
    } else if close < plain.trim_start().len() - 1 {
        // A nickname that was typed by hand: "Big" Joe.
        (Some(plain.into()), after_plain)
    } else {
        (None, "")
    }
}

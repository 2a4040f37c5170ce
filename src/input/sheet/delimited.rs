//! CSV, and the same with other delimiters.

use super::cell::Cell;
use super::column::Columns;
use super::grid::{Load, Sheet};
use model::{Diagnostic, Result};

const DELIMITERS: [u8; 4] = *b",;\t|";

pub fn read(name: &str, text: &str, columns: &Columns) -> Result<Sheet> {
    let (declared, text) = declared(text);
    // A `sep=` line can outlive the delimiter that it named, so the headings have the last word.
    let delimiter = sniff(text, columns).or(declared).unwrap_or(b',');
    let text = without_space_before_quotes(text, delimiter);
    let (mut sheet, mut load) = (Sheet::new(name, None), Load::default());
    sheet.is_parted_by_commas = delimiter == b',';
    let (mut reader, mut record, mut row) = (reader(&text, delimiter), csv::StringRecord::new(), 0);
    while let Ok(true) = reader.read_record(&mut record) {
        let start = record.position().map_or(0, |position| position.byte() as usize);
        let line = &text[start..reader.position().byte() as usize];
        // The reader skips empty lines, which a spreadsheet counts as rows.
        row += line.len() - line.trim_start_matches('\n').len();
        for (column, field) in record.iter().enumerate() {
            if field.contains([delimiter.into(), '\n']) && !is_closed(field, line) {
                let help = "end the cell with a quote, or take the first one away";
                let message = "this cell opens a quote (\") that is not closed";
                return Err(Diagnostic::error(&sheet.at(row, column), message, help).into());
            }
            sheet.put(row, column, Cell::text(field), &mut load)?;
        }
        if let Some(row) = sheet.rows.get_mut(&row) {
            row.fields = Some(record.len());
        }
        row += 1;
    }
    Ok(sheet)
}

fn reader(text: &str, delimiter: u8) -> csv::Reader<&[u8]> {
    csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(delimiter)
        .from_reader(text.as_bytes())
}

/// Whether the line has this field between quotes. The reader lets an open quote swallow the next rows.
fn is_closed(field: &str, line: &str) -> bool {
    let opened = format!("\"{}", field.trim_end().replace('"', "\"\""));
    line.match_indices(&opened).any(|(at, _)| line[at + opened.len()..].trim_start().starts_with('"'))
}

/// People type `Ann, "Rifle, Vest"`, and the reader sees a quote only right after a delimiter.
fn without_space_before_quotes(text: &str, delimiter: u8) -> String {
    let parts = text.split('"').map(|part| match part.trim_end_matches(' ') {
        trimmed if trimmed.ends_with([delimiter.into(), '\n']) => trimmed,
        _ => part,
    });
    parts.collect::<Vec<_>>().join("\"")
}

/// Takes Excel's `sep=;` line off. Excel does not show it, so it is not a row.
fn declared(text: &str) -> (Option<u8>, &str) {
    let (first, rest) = text.split_once('\n').unwrap_or((text, ""));
    match first.trim_start_matches('"').split_at_checked(4) {
        Some((start, delimiter)) if start.eq_ignore_ascii_case("sep=") => {
            (delimiter.bytes().next().filter(u8::is_ascii), rest)
        }
        _ => (None, text),
    }
}

/// The delimiter that finds the most headings in one row, or in the first column. Counting
/// delimiters would be misled by a title, or by the commas in a list.
pub fn sniff(text: &str, columns: &Columns) -> Option<u8> {
    let start = &text[..text.floor_char_boundary(1 << 16)];
    let score = |delimiter: u8| {
        let (mut across, mut down) = (0, 0);
        for record in reader(start, delimiter).records().flatten().filter(|record| record.len() > 1) {
            across = record.iter().filter(|field| columns.is_heading(field)).count().max(across);
            down += usize::from(columns.is_heading(&record[0]));
        }
        across.max(down)
    };
    let scores = DELIMITERS.into_iter().rev().map(|delimiter| (score(delimiter), delimiter));
    scores.filter(|(known, _)| *known > 1).max_by_key(|(known, _)| *known).map(|(_, delimiter)| delimiter)
}

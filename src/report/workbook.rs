//! Sheets as one Excel workbook, which opens the same in every locale.

use super::names::Names;
use super::{Sheet, printable};
use rust_xlsxwriter::{DocProperties, ExcelDateTime, Format, Workbook, Worksheet, XlsxError};
use serde_json::Value;

/// Excel allows 31 UTF-16 units, and a repeated name needs room for its number.
const LONGEST_NAME: usize = 27;
/// A spreadsheet keeps 15 digits of a number, so a longer one, such as a seed, is stored as text.
const TOO_LONG: u64 = 1_000_000_000_000_000;

pub fn workbook(sheets: &[Sheet]) -> Result<Vec<u8>, String> {
    build(sheets).map_err(|error| format!("cannot make the workbook: {error}"))
}

fn build(sheets: &[Sheet]) -> Result<Vec<u8>, XlsxError> {
    let mut book = Workbook::new();
    // The default is the present time, which would make each run's bytes differ.
    book.set_properties(&DocProperties::new().set_creation_datetime(&ExcelDateTime::from_ymd(2000, 1, 1)?));
    let mut names = Names::default();
    names.claim("History", ""); // Excel keeps this one for itself.
    for sheet in sheets {
        fill(book.add_worksheet().set_name(names.claim(&tab_name(&sheet.name), ""))?, sheet)?;
    }
    book.save_to_buffer()
}

fn fill(tab: &mut Worksheet, sheet: &Sheet) -> Result<(), XlsxError> {
    let bold = Format::new().set_bold();
    for (x, name) in (0..=u16::MAX).zip(&sheet.columns) {
        tab.write_string_with_format(0, x, printable(name), &bold)?;
    }
    for (y, row) in (1..).zip(&sheet.rows) {
        for (x, value) in (0..=u16::MAX).zip(sheet.values(row)) {
            let too_long = value.as_i64().is_some_and(|n| n.unsigned_abs() >= TOO_LONG);
            match (&value, value.as_f64()) {
                (Value::String(text), _) => tab.write_string(y, x, printable(text))?,
                (Value::Bool(flag), _) => tab.write_boolean(y, x, *flag)?,
                _ if too_long => tab.write_string(y, x, value.to_string())?,
                (_, Some(number)) => tab.write_number(y, x, number)?,
                _ => continue,
            };
        }
    }
    tab.set_freeze_panes(1, 0)?.autofit();
    Ok(())
}

fn tab_name(name: &str) -> String {
    let mut units = 0;
    let fits = |c: &char| {
        units += c.len_utf16();
        units <= LONGEST_NAME
    };
    let name: String = printable(name).chars().take_while(fits).collect();
    match name.trim_matches(['\'', ' ']) {
        "" => "Sheet".to_owned(),
        name => name.replace(['[', ']', ':', '*', '?', '/', '\\'], "_"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use calamine::{Data, Reader, Xlsx};

    #[test]
    fn a_reader_finds_numbers_and_text_under_valid_names() {
        let sheet = |name: &str| Sheet::new(name, ["name", "p"], [vec!["=1+1".into(), 0.25.into()]]);
        let sheets = ["a/b", "A:B", "", "'x'", &"long".repeat(20)].map(sheet);
        let bytes = workbook(&sheets).unwrap();
        assert_eq!(bytes, workbook(&sheets).unwrap());

        let mut book = Xlsx::new(std::io::Cursor::new(bytes)).unwrap();
        assert_eq!(book.sheet_names()[..4], ["a_b", "A_B-2", "Sheet", "x"]);
        let cells = book.worksheet_range("a_b").unwrap();
        assert_eq!(cells[1], [Data::String("=1+1".into()), Data::Float(0.25)]);
        assert!(book.worksheet_formula("a_b").unwrap().is_empty());
    }
}

//! Excel's workbooks, cell by cell: a whole range would be as large as its farthest cell.

use super::cell::{Cell, Flaw};
use super::grid::{Block, Load, Sheet, check_sheet_count, damaged};
use calamine::{DataRef, Dimensions, Reader, SheetType, SheetVisible, Xlsx, XlsxError};
use model::Result;
use std::io::Cursor;

/// `stale` says that no spreadsheet program has worked the formulas out.
pub fn read(name: &str, bytes: &[u8], stale: bool, load: &mut Load) -> Result<Vec<Sheet>> {
    let failed = |error: XlsxError| damaged(name, error);
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(failed)?;
    let tabs = book.sheets_metadata().to_vec();
    check_sheet_count(name, tabs.len())?;
    let mut sheets = Vec::new();
    for tab in tabs.iter().filter(|tab| tab.typ == SheetType::WorkSheet) {
        let mut sheet = Sheet::new(name, Some(&tab.name));
        sheet.hidden = tab.visible != SheetVisible::Visible;
        let mut cells = book.worksheet_cells_reader(&tab.name).map_err(failed)?;
        while let Some(found) = cells.next_cell_with_formula_metadata().map_err(failed)? {
            let unworked = found.value == DataRef::Empty || (stale && found.value == DataRef::Float(0.0));
            let mut cell = match found.formula {
                Some(_) if unworked => Cell::flawed(Flaw::Formula, ""),
                _ => cell(found.value),
            };
            if found.formula.is_some() {
                load.note_formula(&mut cell);
            }
            sheet.put(found.pos.0 as usize, found.pos.1 as usize, cell, load)?;
        }
        drop(cells);
        for Dimensions { start, end } in book.merge_cells_by_sheet_name(&tab.name).map_err(failed)? {
            let span = |start: u32, end: u32| (end.saturating_sub(start) as usize).saturating_add(1);
            let (rows, columns) = (span(start.0, end.0), span(start.1, end.1));
            sheet.merge(Block { row: start.0 as usize, column: start.1 as usize, rows, columns }, load)?;
        }
        sheets.push(sheet);
    }
    Ok(sheets)
}

fn cell(value: DataRef) -> Cell {
    match value {
        DataRef::Empty => Cell::default(),
        DataRef::Int(number) => Cell::text(&number.to_string()),
        DataRef::Float(number) => Cell::number(number),
        DataRef::Bool(flag) => Cell::text(&flag.to_string()),
        DataRef::String(text) => Cell::text(&text),
        DataRef::SharedString(text) => Cell::text(text),
        DataRef::Error(error) => Cell::flawed(Flaw::Error, &error.to_string()),
        DataRef::DateTime(_) | DataRef::DateTimeIso(_) | DataRef::DurationIso(_) => {
            Cell::flawed(Flaw::Date, "")
        }
    }
}

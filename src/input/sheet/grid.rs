//! The filled cells of a sheet, whatever its format. Empty ones take no room.

use super::cell::Cell;
use crate::model::{Diagnostic, Place, Result};
use std::collections::BTreeMap;

const MOST_ROWS: usize = 100_000;
const MOST_COLUMNS: usize = 1_000;
const MOST_CELLS: usize = 3_000_000;
const MOST_TEXT: usize = 64 << 20;
const LONGEST_CELL: usize = 32_767;

/// Rows and columns count from 0.
#[derive(Debug, Default)]
pub struct Sheet {
    /// The file's name, and the sheet's if it has one.
    name: String,
    pub hidden: bool,
    pub rows: BTreeMap<usize, Row>,
}

#[derive(Debug, Default)]
pub struct Row {
    pub cells: BTreeMap<usize, Cell>,
    /// The fields of a line of text, empty ones too. A workbook's cells cannot slip, and are not counted.
    pub fields: Option<usize>,
}

/// How much of a file has been read. A few bytes of a workbook can stand for millions of cells.
#[derive(Default)]
pub struct Load {
    cells: usize,
    text: usize,
}

/// A block of cells: its first row and column, and how many of each it has.
#[derive(Clone, Copy)]
pub struct Block {
    pub row: usize,
    pub column: usize,
    pub rows: usize,
    pub columns: usize,
}

impl Sheet {
    pub fn new(file: &str, title: Option<&str>) -> Self {
        let name = title.map_or(file.into(), |title| {
            format!("{file}, sheet \"{}\"", title.chars().take(100).collect::<String>())
        });
        Self { name, ..Self::default() }
    }

    pub fn place(&self) -> Place {
        Place::named(&self.name)
    }

    pub fn describe(&self, row: usize) -> String {
        format!("{}, row {}", self.name, row.saturating_add(1))
    }

    pub fn at(&self, row: usize, column: usize) -> Place {
        Place::named(format!("{}, column {}", self.describe(row), letters(column)))
    }

    pub fn put(&mut self, row: usize, column: usize, cell: Cell, load: &mut Load) -> Result<()> {
        if cell.is_empty() {
            return Ok(());
        }
        load.cells += 1;
        load.text += cell.text.len();
        let limit = if row >= MOST_ROWS {
            format!("{MOST_ROWS} rows")
        } else if column >= MOST_COLUMNS {
            format!("{MOST_COLUMNS} columns")
        } else if cell.text.chars().nth(LONGEST_CELL).is_some() {
            format!("{LONGEST_CELL} characters in a cell")
        } else if load.cells > MOST_CELLS || load.text > MOST_TEXT {
            format!("{MOST_CELLS} filled cells and {} MB of text in a file", MOST_TEXT >> 20)
        } else {
            self.rows.entry(row).or_default().cells.insert(column, cell);
            return Ok(());
        };
        let (message, help) =
            (format!("this cell is past the limit of {limit}"), "clear it, or split the file");
        Err(Diagnostic::error(&self.at(row, column), message, help).into())
    }

    pub fn fill(&mut self, block: Block, cell: &Cell, load: &mut Load) -> Result<()> {
        if !cell.is_empty() && block.columns > 0 {
            for row in (0..block.rows).map(|down| block.row.saturating_add(down)) {
                for column in (0..block.columns).map(|across| block.column.saturating_add(across)) {
                    self.put(row, column, cell.clone(), load)?;
                }
            }
        }
        Ok(())
    }

    /// A merged cell is stored once, but to the eye it holds for each of its rows. A number holds
    /// for each of its columns too, where a text is a title.
    pub fn merge(&mut self, block: Block, load: &mut Load) -> Result<()> {
        let first = self.rows.get(&block.row).and_then(|row| row.cells.get(&block.column));
        let Some(cell) = first.cloned() else { return Ok(()) };
        self.fill(Block { columns: if cell.is_number() { block.columns } else { 1 }, ..block }, &cell, load)
    }
}

/// A column's name in a spreadsheet: A to Z, then AA.
pub fn letters(column: usize) -> String {
    let before = if column < 26 { String::new() } else { letters(column / 26 - 1) };
    format!("{before}{}", char::from(b'A' + (column % 26) as u8))
}

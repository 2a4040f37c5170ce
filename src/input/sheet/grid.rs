//! The filled cells of a sheet, whatever its format. Empty ones take no room.

use super::cell::Cell;
use model::{Diagnostic, Diagnostics, Place, Result, limits};
use std::collections::BTreeMap;
use std::fmt::Display;

pub const SAVE_AS: &str = "open it in its program, and save or export it as .xlsx, .ods or .csv";

/// Rows and columns count from 0.
#[derive(Debug, Default)]
pub struct Sheet {
    /// The file's name, and the sheet's if it has one.
    name: String,
    pub hidden: bool,
    pub is_parted_by_commas: bool,
    /// Its rows are the columns of the file.
    is_transposed: bool,
    pub rows: BTreeMap<usize, Row>,
}

#[derive(Debug, Default)]
pub struct Row {
    pub cells: BTreeMap<usize, Cell>,
    /// The fields of a line of text, empty ones too. A workbook's cells cannot shift, and are not counted.
    pub fields: Option<usize>,
}

/// How much of a file has been read. A few bytes of a workbook can stand for millions of cells.
#[derive(Default)]
pub struct Load {
    cells: usize,
    text: usize,
    /// Whether all formulas so far hold 0, if there were any.
    pub formulas_hold_zero: Option<bool>,
}

impl Load {
    pub fn note_formula(&mut self, cell: &mut Cell) {
        if cell.flaw.is_none() && !cell.is_empty() {
            cell.is_formula = true;
            *self.formulas_hold_zero.get_or_insert(true) &= cell.text == "0";
        }
    }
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
        format!("{}, {} {}", self.name, self.words().0, self.row_label(row))
    }

    pub fn at(&self, row: usize, column: usize) -> Place {
        let (row, column) = if self.is_transposed { (column, row) } else { (row, column) };
        Place::named(format!("{}, row {}, column {}", self.name, row.saturating_add(1), letters(column)))
    }

    /// What the file calls a row of this sheet, and a column.
    pub fn words(&self) -> (&'static str, &'static str) {
        if self.is_transposed { ("column", "row") } else { ("row", "column") }
    }

    pub fn row_label(&self, row: usize) -> String {
        if self.is_transposed { letters(row) } else { row.saturating_add(1).to_string() }
    }

    pub fn column_label(&self, column: usize) -> String {
        if self.is_transposed { (column + 1).to_string() } else { letters(column) }
    }

    /// Leaves out the rows that `skip` picks.
    pub fn transposed(&self, skip: fn(&Row) -> bool) -> Self {
        let mut rows = BTreeMap::<_, Row>::new();
        for (&number, row) in self.rows.iter().filter(|(_, row)| !skip(row)) {
            for (&column, cell) in &row.cells {
                rows.entry(column).or_default().cells.insert(number, cell.clone());
            }
        }
        Self { name: self.name.clone(), is_transposed: true, rows, ..*self }
    }

    pub fn put(&mut self, row: usize, column: usize, cell: Cell, load: &mut Load) -> Result<()> {
        if cell.is_empty() {
            return Ok(());
        }
        load.cells += 1;
        load.text += cell.text.len();
        let limit = if row >= limits::ROWS {
            format!("{} rows", limits::ROWS)
        } else if column >= limits::COLUMNS {
            format!("{} columns", limits::COLUMNS)
        } else if cell.text.chars().nth(limits::CELL).is_some() {
            format!("{} characters in a cell", limits::CELL)
        } else if load.cells > limits::CELLS || load.text > limits::CELL_TEXT {
            format!("{} filled cells and {} MB of text in a file", limits::CELLS, limits::CELL_TEXT >> 20)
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
fn letters(column: usize) -> String {
    let before = if column < 26 { String::new() } else { letters(column / 26 - 1) };
    format!("{before}{}", char::from(b'A' + (column % 26) as u8))
}

pub fn check_sheet_count(name: &str, count: usize) -> Result<()> {
    if count <= limits::SHEETS {
        return Ok(());
    }
    let message = format!("this workbook has more than the limit of {} sheets", limits::SHEETS);
    Err(Diagnostic::error(&Place::named(name), message, "split it").into())
}

pub fn damaged(name: &str, cause: impl Display) -> Diagnostics {
    let cause: String = cause.to_string().chars().take(200).collect();
    let message = format!("this is not a workbook, or it is damaged or has a password ({cause})");
    Diagnostic::error(&Place::named(name), message, SAVE_AS).into()
}

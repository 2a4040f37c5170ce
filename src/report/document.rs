//! What a command has to say, in a shape that no format owns.

use super::chart::Chart;
use crate::stats::Estimate;

/// The whole answer to one question. All its text is plain: each format escapes it.
#[derive(Clone, Debug, Default)]
pub struct Report {
    pub title: String,
    /// The answer, in a sentence or two.
    pub finding: String,
    /// The detail, most telling first.
    pub body: Vec<Block>,
    /// What the answer rests on: profiles, settings and the way to repeat it. A terminal leaves it out.
    pub background: Vec<Block>,
    /// The figures for other programs, a CSV file each. The first is the main one.
    pub sheets: Vec<Sheet>,
    /// Further files, by name, stored as they are.
    pub attachments: Vec<(String, String)>,
}

#[derive(Clone, Debug)]
pub enum Block {
    Heading(String),
    Text(String),
    List(Vec<String>),
    /// A command or TOML, to be copied as it stands.
    Code(String),
    Table(Table),
    Chart(Chart),
}

/// A table for people to read.
#[derive(Clone, Debug, Default)]
pub struct Table {
    pub caption: String,
    /// In a grid, what all columns after the first stand for: "Opponent's dice".
    pub across: Option<String>,
    pub columns: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
    pub note: Option<String>,
}

/// A table for programs to read: its figures are bare and unrounded.
#[derive(Clone, Debug)]
pub struct Sheet {
    /// The file's stem.
    pub name: String,
    pub columns: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Cell {
    Empty,
    Text(String),
    Whole(i64),
    Flag(bool),
    Number(f64),
    /// A probability, read as a percentage. Only an interval of exactly 0 or 1 is printed as 0% or 100%.
    Chance(Estimate),
    /// An average.
    Mean(Estimate),
    /// A change in a probability, read as signed percentage points.
    Shift(Estimate),
    /// A cell with a dagger, which the table's note explains.
    Marked(Box<Cell>),
}

//! What a command has to say, in a shape that no format owns.

use super::{Chart, Replay, StatBlock};
use indexmap::IndexSet;
use model::{Diagnostics, Part};
use stats::Estimate;

/// The caption of the table that lists them.
pub const HOUSE_RULES: &str = "Settings that differ from the defaults";

/// The whole answer to one question. All its text is plain: each format escapes it.
#[derive(Clone, Debug, Default)]
pub struct Report {
    pub title: String,
    /// The answer, in a sentence or two.
    pub finding: String,
    /// Those about the input. Only `report.html` holds them, since a frontend shows them as they come.
    pub warnings: Diagnostics,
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
    Unit(StatBlock),
    /// To be cut out.
    Cards(Vec<StatBlock>),
    Replay(Replay),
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

impl Report {
    /// The body, then the background.
    pub fn blocks(&self) -> impl Iterator<Item = &Block> {
        self.body.iter().chain(&self.background)
    }

    pub fn cards(&self) -> impl Iterator<Item = &StatBlock> {
        self.blocks().flat_map(|block| if let Block::Cards(cards) = block { &cards[..] } else { &[] })
    }

    /// One of its tables, for a reader who has nothing else: it says what it is of, and under which house rules.
    pub fn standing_alone(&self, table: &Table) -> Table {
        let tables =
            self.blocks().filter_map(|block| if let Block::Table(it) = block { Some(it) } else { None });
        let rows = tables
            .filter(|it| it.caption == HOUSE_RULES && table.caption != HOUSE_RULES)
            .flat_map(|it| &it.rows);
        let said = |cell: &Cell| cell.display(&Default::default());
        let rules =
            IndexSet::<_>::from_iter(rows.map(|row| format!("{} is {}", said(&row[0]), said(&row[1]))));
        let rules =
            (!rules.is_empty()).then(|| format!("House rules: {}.", Vec::from_iter(rules).join("; ")));
        let note =
            table.note.clone().into_iter().chain(rules).reduce(|note, rules| format!("{note} {rules}"));
        let has_sections = self.body.iter().any(|block| matches!(block, Block::Heading(_)));
        let is_telling = has_sections || table.caption.contains(&self.title);
        let caption =
            if is_telling { table.caption.clone() } else { format!("{}: {}", self.title, table.caption) };
        Table { caption, note, ..table.clone() }
    }

    pub fn charts(&self) -> impl Iterator<Item = &Chart> {
        self.blocks().filter_map(|block| match block {
            Block::Chart(chart) => Some(chart),
            _ => None,
        })
    }
}

impl Table {
    pub fn new(
        caption: impl Into<String>,
        columns: impl IntoIterator<Item = impl Into<String>>,
        rows: impl IntoIterator<Item = Vec<Cell>>,
    ) -> Self {
        Self {
            caption: caption.into(),
            columns: columns.into_iter().map(Into::into).collect(),
            rows: rows.into_iter().collect(),
            ..Self::default()
        }
    }

    pub fn across(self, heading: impl Into<String>) -> Self {
        Self { across: Some(heading.into()), ..self }
    }

    pub fn note(self, note: impl Into<String>) -> Self {
        Self { note: Some(note.into()), ..self }
    }
}

impl Sheet {
    pub fn new(
        name: impl Into<String>,
        columns: impl IntoIterator<Item = impl Into<String>>,
        rows: impl IntoIterator<Item = Vec<Cell>>,
    ) -> Self {
        Self {
            name: name.into(),
            columns: columns.into_iter().map(Into::into).collect(),
            rows: rows.into_iter().collect(),
        }
    }

    /// With one more column, at the end.
    pub fn with(mut self, column: &str, cells: impl IntoIterator<Item = impl Into<Cell>>) -> Self {
        for (row, cell) in self.rows.iter_mut().zip(cells) {
            row.resize(self.columns.len(), Cell::Empty);
            row.push(cell.into());
        }
        self.columns.push(column.into());
        self
    }
}

impl From<Table> for Block {
    fn from(table: Table) -> Self {
        Self::Table(table)
    }
}

impl From<Chart> for Block {
    fn from(chart: Chart) -> Self {
        Self::Chart(chart)
    }
}

macro_rules! cell_from {
    ($($source:ty => $make:expr),* $(,)?) => {$(
        impl From<$source> for Cell {
            fn from(value: $source) -> Self {
                $make(value)
            }
        }
    )*};
}

cell_from! {
    &str => |text: &str| Cell::Text(text.to_owned()),
    String => Cell::Text,
    Part<'_> => |part: Part| Cell::Text(part.to_string()),
    i32 => |n| Cell::Whole(i64::from(n)),
    i64 => Cell::Whole,
    // A seed may be too large to be `Whole`, and must keep every digit.
    u64 => |n| i64::try_from(n).map_or_else(|_| Cell::Text(format!("{n}")), Cell::Whole),
    usize => |n| Cell::from(n as u64),
    bool => Cell::Flag,
    f64 => Cell::Number,
}

//! A row of headings: whether a row is one, and what each of its columns means.

use super::cell::{Cell, Flaw};
use super::column::{Column, Columns, GEAR, ID, Layout, NAME, is_stand_in, spelling};
use super::grid::{Row, Sheet};
use model::{Diagnostics, Place, list};
use std::collections::{BTreeMap, BTreeSet};

/// Optional columns that only an armory has.
const ARMORY_MARKS: [&str; 7] =
    ["if", "pierce", "soak", "attackdr", "attackreroll", "defensereroll", "extradamage"];

#[derive(Clone)]
pub struct Header<'a> {
    pub layout: Layout,
    /// Where each column stands.
    pub columns: BTreeMap<Column<'a>, usize>,
    /// The text of every heading, known or not, and the row that it is in.
    headings: BTreeMap<usize, (usize, &'a Cell)>,
    pub fields: Option<usize>,
    /// Further columns that name items.
    pub gear: Vec<usize>,
    /// The columns, other than the known ones, that hold only whole numbers.
    pub numeric: BTreeSet<usize>,
    /// Its `Id` column only counts the rows.
    pub has_row_numbers: bool,
}

impl<'a> Header<'a> {
    /// A header has a column of names or ids, and one of values. With a `layout`, an optional one will do.
    pub fn find(number: usize, row: &'a Row, known: &Columns<'a>, layout: Option<Layout>) -> Option<Self> {
        let headings = row.cells.iter().map(|(at, cell)| (*at, (number, cell))).collect();
        Self::of(headings, row.fields, known, layout)
    }

    /// Takes in a second row of headings, as where `Attributes` stands over `Mind`, `Body` and `Spirit`.
    pub fn with_lower(&self, number: usize, row: &'a Row, known: &Columns<'a>) -> Option<Self> {
        let name = self.columns.get(&NAME).and_then(|at| row.cells.get(at));
        let headings = row.cells.values().filter(|cell| known.is_known(&cell.text)).count();
        let is_entry = name.is_some_and(|name| !known.is_known(&name.text));
        if headings < 2 || is_entry || row.cells.values().any(Cell::is_number) {
            return None;
        }
        let mut headings = self.headings.clone();
        headings.extend(row.cells.iter().map(|(at, cell)| (*at, (number, cell))));
        Self::of(headings, self.fields.max(row.fields), known, None)
    }

    fn of(
        headings: BTreeMap<usize, (usize, &'a Cell)>,
        fields: Option<usize>,
        known: &Columns<'a>,
        layout: Option<Layout>,
    ) -> Option<Self> {
        let texts = || headings.iter().map(|(at, (_, cell))| (*at, cell.text.as_str()));
        let [roster, armory] = [Layout::Roster, Layout::Armory].map(|layout| {
            let found = texts().rev().filter_map(|(at, text)| Some((known.find(text, layout)?, at)));
            (layout, found.collect::<BTreeMap<_, _>>())
        });
        let count = |words: &[&str]| {
            let words = texts()
                .filter(|(_, text)| known.meaning(text).is_none() && words.contains(&&*spelling(text)));
            words.count()
        };
        let marks = count(&ARMORY_MARKS);
        let is_armory =
            armory.1.len() + marks + count(&["defense"]) > roster.1.len() + count(&["health", "hp"]);
        let has_optional = layout.is_some_and(|layout| {
            texts().filter_map(|(_, text)| known.optional(text, layout)).any(|(_, column)| column != NAME)
        });
        let (layout, mut columns) =
            if layout.map_or(is_armory, |layout| layout == Layout::Armory) { armory } else { roster };
        let has_values = columns.keys().any(|column| ![NAME, ID].contains(column));
        if !(has_values || has_optional || is_armory && marks > 0) {
            return None;
        }
        if !columns.contains_key(&NAME) {
            let unknown = || {
                texts()
                    .filter(|(_, text)| known.meaning(text).is_none() && known.find(text, layout).is_none())
            };
            // A typo for `Name` still marks the header, which can then say what is wrong.
            let stand_in =
                unknown().find(|(_, text)| is_stand_in(text) || known.near_miss(text, layout) == Some(NAME));
            let model = unknown()
                .find(|(_, text)| known.optional(text, layout).is_some_and(|(_, column)| column == NAME));
            // Beside `Model`, `Weapon` is gear. Beside `Id`, the cells tell whether `Model` holds names.
            let name = stand_in
                .filter(|(_, text)| model.is_none() || !["weapon", "item"].contains(&&*spelling(text)));
            let name = name.or(model.filter(|_| !columns.contains_key(&ID)));
            columns.extend(name.map(|(at, _)| (NAME, at)));
        }
        let is_gear = |(at, text): &(usize, &str)| match known.find(text, layout) {
            Some(GEAR) => true,
            Some(list @ Column::Key("Equipment" | "Abilities")) => columns[&list] != *at,
            _ => false,
        };
        let gear = texts().filter(is_gear).map(|(at, _)| at).collect();
        let is_named = columns.contains_key(&NAME) || columns.contains_key(&ID);
        let (numeric, has_row_numbers) = (BTreeSet::new(), false);
        is_named.then_some(Self { layout, columns, headings, fields, gear, numeric, has_row_numbers })
    }

    pub fn headings(&self) -> impl Iterator<Item = (usize, &'a str)> {
        self.headings.iter().map(|(at, (_, cell))| (*at, cell.text.as_str()))
    }

    pub fn heading(&self, at: usize) -> &'a str {
        self.headings.get(&at).map_or("", |(_, cell)| &cell.text)
    }

    pub fn place(&self, sheet: &Sheet, at: usize) -> Place {
        self.headings.get(&at).map_or(sheet.place(), |(row, _)| sheet.at(*row, at))
    }

    /// Whether its names are headed `Name`, and not by a word that might be a value.
    pub fn has_plain_name(&self, known: &Columns<'a>) -> bool {
        self.headings.values().any(|(_, cell)| known.find(&cell.text, self.layout) == Some(NAME))
    }

    pub fn column_at(&self, at: usize) -> Option<Column<'a>> {
        self.columns.iter().find(|(_, place)| **place == at).map(|(column, _)| *column)
    }

    pub fn has_heading(&self, at: usize) -> bool {
        self.headings.contains_key(&at)
    }

    /// Refuses the headings that it would be unsafe to ignore, and returns where the other unread ones stand.
    pub fn check(&self, sheet: &Sheet, known: &Columns<'a>, diagnostics: &mut Diagnostics) -> Vec<usize> {
        let mut ignored = Vec::new();
        for (&at, &(row, cell)) in &self.headings {
            if known.is_ignored(&cell.text) || self.gear.contains(&at) {
                continue;
            }
            if let (Err((message, help)), Some(Flaw::Error | Flaw::Formula)) = (cell.value(), cell.flaw) {
                diagnostics.error(&sheet.at(row, at), message, help);
                continue;
            }
            let (text, column) = (&cell.text, known.find(&cell.text, self.layout));
            let (message, help) = match (column, self.meant(at, known)) {
                (Some(column), _) if self.columns[&column] == at => continue,
                (None, _)
                    if self.column_at(at).is_some() && known.near_miss(text, self.layout) != Some(NAME) =>
                {
                    continue;
                }
                (Some(column), _) => {
                    let both = list([self.columns[&column], at].map(|at| sheet.column_label(at)), "and");
                    (
                        format!("{}s {both} both mean `{}`", sheet.words().1, column.heading()),
                        "delete or rename one".into(),
                    )
                }
                (None, Some(column)) => (
                    format!("`{text}` is not a column, and ignoring it could change the result"),
                    format!(
                        "did you mean `{}`? If not, write columns = {{ \"{text}\" = \"ignore\" }} in the scenario",
                        column.heading()
                    ),
                ),
                (None, None) if known.stat(text).is_some() && known.optional(text, self.layout).is_none() => {
                    (
                        format!("in an armory, `{text}` could be a bonus or a requirement"),
                        format!("write `{text}: 2` in a `Bonus` or a `Requires` column"),
                    )
                }
                (None, None) => {
                    ignored.push(at);
                    continue;
                }
            };
            diagnostics.error(&sheet.at(row, at), message, help);
        }
        ignored
    }

    /// The column that an unknown heading was probably meant to be.
    fn meant(&self, at: usize, known: &Columns<'a>) -> Option<Column<'a>> {
        let heading = self.heading(at);
        let has_stats = self.columns.keys().any(|column| matches!(column, Column::Stat(_)));
        let is_missing = |column: &Column| match column {
            Column::Key("Attributes" | "Talents") if has_stats => false,
            Column::Stat(_) if !has_stats && self.columns.contains_key(&Column::Key("Talents")) => false,
            column => !self.columns.contains_key(column),
        };
        let optional = known.near_optional(heading, self.layout).filter(|_| self.numeric.contains(&at));
        let near = known.near_miss(heading, self.layout);
        near.or_else(|| known.hinted(heading, self.layout).chain(optional).find(is_missing))
    }
}

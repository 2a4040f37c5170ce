//! A row of headings: whether a row is one, and what each of its columns means.

use super::cell::{Cell, Flaw};
use super::column::{Column, Columns, ID, Layout, NAME, is_stand_in};
use super::grid::{Row, Sheet, letters};
use crate::model::{Diagnostics, list};
use std::collections::BTreeMap;

pub struct Header<'a> {
    pub layout: Layout,
    /// Where each column stands.
    pub columns: BTreeMap<Column<'a>, usize>,
    /// The text of every heading, known or not, and the row that it is in.
    headings: BTreeMap<usize, (usize, &'a Cell)>,
    pub fields: Option<usize>,
}

impl<'a> Header<'a> {
    /// A header has a column of names or ids, and one of values.
    pub fn find(number: usize, row: &'a Row, known: &Columns<'a>) -> Option<Self> {
        let headings = row.cells.iter().map(|(at, cell)| (*at, (number, cell))).collect();
        Self::of(headings, row.fields, known)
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
        Self::of(headings, self.fields.max(row.fields), known)
    }

    fn of(
        headings: BTreeMap<usize, (usize, &'a Cell)>,
        fields: Option<usize>,
        known: &Columns<'a>,
    ) -> Option<Self> {
        let texts = || headings.iter().map(|(at, (_, cell))| (*at, cell.text.as_str()));
        let [roster, armory] = [Layout::Roster, Layout::Armory].map(|layout| {
            let found = texts().rev().filter_map(|(at, text)| Some((known.find(text, layout)?, at)));
            (layout, found.collect::<BTreeMap<_, _>>())
        });
        let (layout, mut columns) = if armory.1.len() > roster.1.len() { armory } else { roster };
        if columns.keys().all(|column| [NAME, ID].contains(column)) {
            return None;
        }
        if !columns.contains_key(&NAME) {
            // A slip for `Name` still marks the header, which can then say what is wrong.
            let is_name = |text: &str| {
                known.find(text, layout).is_none()
                    && (is_stand_in(text) || known.near_miss(text, layout) == Some(NAME))
            };
            columns.extend(texts().find(|(_, text)| is_name(text)).map(|(at, _)| (NAME, at)));
        }
        let is_named = columns.contains_key(&NAME) || columns.contains_key(&ID);
        is_named.then_some(Self { layout, columns, headings, fields })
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

    /// Refuses the headings that it would be unsafe to ignore, and returns the others.
    pub fn check(&self, sheet: &Sheet, known: &Columns<'a>, diagnostics: &mut Diagnostics) -> Vec<String> {
        let mut ignored = Vec::new();
        for (&at, &(row, cell)) in &self.headings {
            if let (Err((message, help)), Some(Flaw::Error | Flaw::Formula)) = (cell.value(), cell.flaw) {
                diagnostics.error(&sheet.at(row, at), message, help);
                continue;
            }
            let (text, column) = (&cell.text, known.find(&cell.text, self.layout));
            let (message, help) = match (column, self.meant(text, known)) {
                (Some(column), _) if self.columns[&column] == at => continue,
                (None, _) if is_stand_in(text) && self.column_at(at).is_some() => continue,
                (Some(column), _) => {
                    let both = list([self.columns[&column], at].map(letters), "and");
                    (
                        format!("columns {both} both mean `{}`", column.heading()),
                        "delete or rename one".into(),
                    )
                }
                (None, Some(column)) => (
                    format!("`{text}` is not a column, and ignoring it could change the result"),
                    format!("did you mean `{}`? If not, give it a heading less like that", column.heading()),
                ),
                (None, None) if known.stat(text).is_some() => (
                    format!("in an armory, `{text}` could be a bonus or a requirement"),
                    format!("write `{text}: 2` in a `Bonus` or a `Requires` column"),
                ),
                (None, None) => {
                    ignored.push(format!("`{}`", if text.is_empty() { letters(at) } else { text.clone() }));
                    continue;
                }
            };
            diagnostics.error(&sheet.at(row, at), message, help);
        }
        ignored
    }

    fn meant(&self, heading: &str, known: &Columns<'a>) -> Option<Column<'a>> {
        let has_stats = self.columns.keys().any(|column| matches!(column, Column::Stat(_)));
        let is_missing = |column: &Column| match column {
            Column::Key("Attributes" | "Talents") if has_stats => false,
            Column::Stat(_) if !has_stats && self.columns.contains_key(&Column::Key("Talents")) => false,
            column => !self.columns.contains_key(column),
        };
        known.near_miss(heading, self.layout).or_else(|| known.hinted(heading, self.layout).find(is_missing))
    }
}

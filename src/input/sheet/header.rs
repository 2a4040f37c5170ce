//! A row of headings: whether a row is one, and what each of its columns means.

use super::cell::{Cell, Flaw, id};
use super::column::{Column, Columns, GEAR, ID, Layout, NAME, is_no_stat, is_stand_in, spelling};
use super::grid::{Row, Sheet};
use model::{Advice, Diagnostics, Part, list};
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
    /// The columns, other than the known ones, that hold numbers.
    pub numeric: BTreeSet<usize>,
    /// The one that its costs show, if any of them leaves no doubt.
    pub decimal_mark: Option<char>,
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
        is_named.then_some(Self {
            layout,
            columns,
            headings,
            fields,
            gear,
            numeric,
            decimal_mark: None,
            has_row_numbers,
        })
    }

    pub fn headings(&self) -> impl Iterator<Item = (usize, &'a str)> {
        self.headings.iter().map(|(at, (_, cell))| (*at, cell.text.as_str()))
    }

    pub fn heading(&self, at: usize) -> &'a str {
        self.headings.get(&at).map_or("", |(_, cell)| &cell.text)
    }

    /// Whether its names are headed `Name`, and not by a word that might be a value.
    pub fn has_plain_name(&self, known: &Columns<'a>) -> bool {
        self.headings.values().any(|(_, cell)| known.find(&cell.text, self.layout) == Some(NAME))
    }

    pub fn column_at(&self, at: usize) -> Option<Column<'a>> {
        self.columns.iter().find(|(_, place)| **place == at).map(|(column, _)| *column)
    }

    pub fn cost(&self, sheet: &Sheet, cell: &Cell) -> Option<model::Value> {
        let mark = cell.is_stored_as_number.then_some('.').or(self.decimal_mark);
        // A sheet that parts its cells by commas was hardly saved with a decimal comma, but `1.250` is in doubt.
        let likely = (sheet.is_parted_by_commas && !(cell.text.contains('.') && cell.text.ends_with('0')))
            .then_some('.');
        super::cell::cost(&cell.text, mark.or(likely)).filter(|_| cell.flaw.is_none())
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
                (None, _)
                    if self.numeric.contains(&at)
                        && !is_no_stat(text)
                        && (known.stat(text).is_none() || self.layout == Layout::Roster) =>
                {
                    self.unread_numbers(text, known)
                }
                (None, Some(column)) if !is_no_stat(text) => (
                    format!("`{text}` is not a column, and ignoring it could change the result"),
                    format!(
                        "did you mean `{}`? If not, write columns = {{ \"{text}\" = \"ignore\" }} in the scenario",
                        column.heading()
                    ),
                ),
                (None, _) if known.stat(text).is_some() && known.optional(text, self.layout).is_none() => (
                    format!("in an armory, `{text}` could be a bonus or a requirement"),
                    format!("write `{text}: 2` in a `Bonus` or a `Requires` column"),
                ),
                (None, _) => {
                    ignored.push(at);
                    continue;
                }
            };
            diagnostics.error(&sheet.at(row, at), message, help);
        }
        let unheaded = self.numeric.iter().filter(|at| !self.has_heading(**at) && !self.gear.contains(at));
        for &at in unheaded {
            let message =
                format!("the numbers in {} {} have no heading", sheet.words().1, sheet.column_label(at));
            diagnostics.error(&sheet.place(), message, "give them one, or clear them");
        }
        ignored
    }

    /// The message and the help for a column of numbers that nothing reads.
    fn unread_numbers(&self, heading: &str, known: &Columns<'a>) -> (String, String) {
        let line = |meaning: &str| {
            format!("columns = {{ {} = \"{meaning}\" }}", model::Value::from(heading).to_toml())
        };
        let to_read = match (known.optional(heading, self.layout), known.nearest(heading, self.layout)) {
            (Some((_, column)), _) if self.columns.contains_key(&column) => {
                format!("another column already gives `{}`, so delete one of the two", column.heading())
            }
            (Some((_, column)), _) => format!(
                "they could be bonuses, or not filled in; if each is the whole value, add {} to the scenario",
                line(&id(&column.heading()))
            ),
            (None, Some(column)) => {
                format!(
                    "did you mean `{}`? Then add {} to the scenario",
                    column.heading(),
                    line(&id(&column.heading()))
                )
            }
            (None, None) => format!(
                "to read them, say in the scenario which column this is, like {}; \
                a talent of your own goes under [rules.talents]",
                line(if self.layout == Layout::Roster { "health" } else { "armor" })
            ),
        };
        let message = format!(
            "the numbers under {} are not read, which could change the result",
            Part::Heading(heading)
        );
        (message, Advice::SayColumn.or(format!("{to_read}. To leave them out, add {}", line("ignore"))))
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
        let near = known.near_miss(heading, self.layout);
        near.or_else(|| known.hinted(heading, self.layout).find(is_missing))
    }
}

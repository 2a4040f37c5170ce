//! Reads the tables of one file into units and items.

use super::cell::{Cell, is_dash};
use super::column::{Column, ID, Layout, NAME};
use super::grid::{Row, Sheet};
use super::header::Header;
use super::names::Vocabulary;
use super::passed::Passed;
use super::record::Record;
use super::rows::{Section, is_entry, misfit, split, transposed};
use super::{content, item, unit};
use model::{Diagnostics, Node, Value};
use std::collections::BTreeMap;

/// All that has been read from one file.
#[derive(Default)]
pub struct Parsed {
    pub keys: Node,
    pub diagnostics: Diagnostics,
}

pub struct Tables<'a> {
    known: &'a Vocabulary<'a>,
    pub parsed: Parsed,
    /// Those of its ordinary tables.
    layouts: Vec<Layout>,
    /// Where each name and each id was first given, by the table of the tree that it is in.
    taken: BTreeMap<(&'static str, Column<'static>, String), String>,
}

impl<'a> Tables<'a> {
    pub fn new(known: &'a Vocabulary<'a>) -> Self {
        Self { known, parsed: Parsed::default(), layouts: Vec::new(), taken: BTreeMap::new() }
    }

    /// Reads a sheet, and says whether it has a table.
    pub fn read(&mut self, sheet: &Sheet) -> bool {
        let (tables, passed) = split(sheet, &self.known.columns, None);
        self.layouts.extend(tables.iter().map(|(header, _)| header.layout));
        self.read_all(sheet, &tables, passed)
    }

    /// Reads a sheet that has a column for each unit, or only optional columns. Beside an ordinary
    /// table of the same layout, it is more likely a summary or a template.
    pub fn read_unusual(&mut self, sheet: &Sheet) -> bool {
        let known = self.known;
        let is_item = |cell: &&Cell| known.names.as_ref().is_some_and(|names| names.items.has(&cell.text));
        let items = sheet.rows.values().filter_map(|row| row.cells.values().next()).filter(is_item).count();
        let layout = if items * 2 >= sheet.rows.len() { Layout::Armory } else { Layout::Roster };
        let transposed = transposed(sheet, &known.columns);
        [(&transposed, None), (sheet, Some(layout))].into_iter().any(|(sheet, layout)| {
            let (mut tables, passed) = split(sheet, &known.columns, layout);
            tables.retain(|(header, _)| !self.layouts.contains(&header.layout));
            self.read_all(sheet, &tables, passed)
        })
    }

    fn read_all(&mut self, sheet: &Sheet, tables: &[Section], mut passed: Passed) -> bool {
        for (header, rows) in tables.iter().filter(|(_, rows)| !rows.is_empty()) {
            self.table(sheet, header, rows, &mut passed);
        }
        if !tables.is_empty() {
            passed.mention(sheet, &mut self.parsed.diagnostics);
        }
        !tables.is_empty()
    }

    /// `plain` has only the columns that their headings settle. Those alone tell which rows are entries.
    fn table(&mut self, sheet: &Sheet, plain: &Header, rows: &[(usize, &Row)], passed: &mut Passed) {
        let (known, mut header, mut plain) = (self.known, plain.clone(), plain.clone());
        if plain.columns.keys().all(|column| [NAME, ID].contains(column)) {
            content::interpret(&mut plain, rows, known);
        }
        let (entries, others): (Vec<_>, Vec<_>) = rows.iter().partition(|(_, row)| is_entry(&plain, row));
        content::interpret(&mut header, &entries, known);
        let ignored = header.check(sheet, &known.columns, &mut self.parsed.diagnostics);
        passed.note_columns(sheet, &header, &ignored, &entries, &known.columns);
        let is_rule = |row: &Row| row.cells.values().all(|cell| is_dash(&cell.text));
        passed.rows.extend(others.iter().filter(|(_, row)| !is_rule(row)).map(|(number, _)| number));
        let is_even = entries.windows(2).all(|pair| pair[0].1.fields == pair[1].1.fields);
        for (number, row) in entries {
            let diagnostics = &mut self.parsed.diagnostics;
            if let Some((at, message, help)) = misfit(&plain, row, is_even) {
                diagnostics.error(&sheet.at(number, at), message, help);
                continue;
            }
            if header
                .columns
                .values()
                .chain(&header.gear)
                .any(|at| row.fields.is_some_and(|fields| *at >= fields))
            {
                passed.short_rows.push(number);
            }
            let before = diagnostics.0.len();
            let mut record = Record { sheet, header: &header, number, row, known, diagnostics };
            let Some((id, mut keys)) = record.identity() else { continue };
            let tables = match header.layout {
                Layout::Roster => unit::read(&mut record, &mut keys),
                Layout::Armory => item::read(&mut record, &mut keys),
            };
            if header.columns.contains_key(&Column::Key("Tier"))
                && keys.get("tier").or(keys.get("like")).is_none()
                && self.parsed.diagnostics.0.len() == before
            {
                passed.untiered_rows.push(number);
            }
            for table in tables {
                self.enter(table, &id, keys.clone(), sheet.describe(number));
            }
        }
    }

    fn enter(&mut self, table: &'static str, id: &str, keys: Node, row: String) {
        let name = keys.get("name").and_then(|name| Some((NAME, name.text()?, &name.place)));
        for (column, word, place) in name.into_iter().chain([(ID, id, &keys.key)]) {
            if let Some(first) = self.taken.insert((table, column, word.to_lowercase()), row.clone()) {
                let what = column.heading().to_lowercase();
                let message = format!("the {what} `{word}` is given twice: here, and in {first}");
                return self.parsed.diagnostics.error(place, message, "rename or delete one of the two");
            }
        }
        if self.parsed.keys.get(table).is_none() {
            self.parsed.keys.insert(table, Node::new(Value::default(), &keys.place));
        }
        if let Some(table) = self.parsed.keys.get_mut(table) {
            table.insert(id, keys);
        }
    }
}

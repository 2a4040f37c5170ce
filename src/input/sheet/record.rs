//! One row of a table, read by column. A bad cell leaves an error and no value.

use super::cell::{self, SyntaxError};
use super::column::{Column, ID, NAME, spelling};
use super::grid::{Row, Sheet};
use super::header::Header;
use super::names::{ROW_NUMBER, Vocabulary};
use model::{Diagnostics, Node, Place, Value, did_you_mean};

pub struct Record<'a> {
    pub sheet: &'a Sheet,
    pub header: &'a Header<'a>,
    pub number: usize,
    pub row: &'a Row,
    pub known: &'a Vocabulary<'a>,
    pub diagnostics: &'a mut Diagnostics,
}

impl<'a> Record<'a> {
    /// The text of a cell that is filled.
    pub fn text(&mut self, column: Column) -> Option<(&'a str, Place)> {
        self.text_at(*self.header.columns.get(&column)?)
    }

    /// The same, unless the cell says that there is nothing.
    pub fn filled(&mut self, column: &'static str) -> Option<(&'a str, Place)> {
        self.text(Column::Key(column)).filter(|(text, _)| !cell::is_none(text))
    }

    pub fn text_at(&mut self, at: usize) -> Option<(&'a str, Place)> {
        let (cell, place) = (self.row.cells.get(&at)?, self.sheet.at(self.number, at));
        Some((self.keep(cell.value(), &place)?, place))
    }

    pub fn read(
        &mut self,
        column: Column,
        read: impl FnOnce(&str) -> Result<Value, SyntaxError>,
    ) -> Option<Node> {
        let (text, place) = self.text(column)?;
        Some(Node::new(self.keep(read(text), &place)?, &place))
    }

    /// Reads a filled cell into the key of its column's name.
    pub fn copy(
        &mut self,
        column: &'static str,
        keys: &mut Node,
        read: impl FnOnce(&str) -> Result<Value, SyntaxError>,
    ) {
        if let Some((text, place)) = self.filled(column)
            && let Some(value) = self.keep(read(text), &place)
        {
            keys.insert(&cell::id(column), Node::new(value, &place));
        }
    }

    /// A cost that is no number stays text, which only a command that needs the cost refuses.
    pub fn cost(&mut self, keys: &mut Node) {
        let Some(&at) = self.header.columns.get(&Column::Key("Cost")) else { return };
        let filled = self.row.cells.get(&at).filter(|cell| cell.flaw.is_some() || !cell::is_none(&cell.text));
        if let Some(cell) = filled {
            let text = if cell.text.is_empty() { "no value" } else { &cell.text };
            let cost = self.header.cost(self.sheet, cell).unwrap_or(text.into());
            keys.insert("cost", Node::new(cost, &self.sheet.at(self.number, at)));
        }
    }

    /// A formula as people write one in a sheet, with capitals and mathematical signs.
    pub fn formula(&self, text: &str) -> Value {
        let text = text.trim_start_matches('+').replace('≥', ">=").replace('≤', "<=").replace('≠', "!=");
        let text = text.replace(['−', '–'], "-").replace('×', "*");
        let words = text.split_inclusive(|c: char| !c.is_alphanumeric() && c != '_').map(|part| {
            let word = part.trim_end_matches(|c: char| !c.is_alphanumeric() && c != '_');
            if self.known.is_own_name(word) { part.into() } else { part.to_lowercase() }
        });
        Value::Text(words.collect())
    }

    /// Whether a column is headed with just this word, whose meaning the scenario does not give.
    pub fn is_bare_heading(&self, at: usize, word: &str) -> bool {
        let heading = self.header.heading(at);
        spelling(heading) == word && self.known.columns.meaning(heading).is_none()
    }

    pub fn whole(&mut self, column: Column) -> Option<Node> {
        self.read(column, |text| cell::whole(text).map(Value::Whole))
    }

    pub fn keep<T>(&mut self, result: Result<T, SyntaxError>, place: &Place) -> Option<T> {
        result.map_err(|(message, help)| self.diagnostics.error(place, message, help)).ok()
    }

    /// The row's id, and its keys so far: at most a name.
    pub fn identity(&mut self) -> Option<(String, Node)> {
        let before = self.diagnostics.0.len();
        let [name, id] = [NAME, ID].map(|column| self.text(column).filter(|(text, _)| !cell::is_dash(text)));
        let (id, number) = if self.header.has_row_numbers { (None, id) } else { (id, None) };
        let name = name.map(|(name, place)| (name.split_whitespace().collect::<Vec<_>>().join(" "), place));
        let (id, place) = match (id, &name) {
            _ if self.diagnostics.0.len() > before => return None,
            (Some((id, place)), _) if !id.contains([' ', '\n']) => (id.to_string(), place),
            (Some((id, place)), _) => (cell::id(id), place),
            (None, Some((name, place))) => (cell::id(name), place.clone()),
            (None, None) => {
                let at = self.header.columns.get(&NAME).or(self.header.columns.get(&ID))?;
                let help = "name it or clear it; a row of totals is skipped if it is named Total";
                self.diagnostics.error(
                    &self.sheet.at(self.number, *at),
                    "this row has values but no name",
                    help,
                );
                return None;
            }
        };
        if id.is_empty() {
            let help = "give it a letter or a digit, or add an `Id` column";
            self.diagnostics.error(&place, "no id can be made of this name", help);
            return None;
        }
        let mut keys = Node::new(Value::default(), &place);
        if let Some((name, place)) = name {
            keys.insert("name", Node::new(Value::Text(name), &place));
        }
        if let Some((number, _)) = number.filter(|_| self.known.names.is_none()) {
            keys.insert(ROW_NUMBER, Value::from(number).into());
        }
        Some((id, keys))
    }

    /// Adds the amounts in a cell like `Mind: 4, Body: 5` to a table. They may name a stat, or one of `others`.
    pub fn amounts(&mut self, text: &str, place: &Place, others: &[&str], table: &mut Node) {
        let names: Vec<&str> = self.known.columns.stats.iter().chain(others).copied().collect();
        for amount in cell::amounts(text) {
            let entry = amount.and_then(|(name, number)| {
                let key = self
                    .known
                    .columns
                    .stat(name)
                    .or_else(|| others.iter().copied().find(|other| spelling(other) == spelling(name)));
                match key {
                    Some(key) if table.get(key).is_none() => Ok((key, number)),
                    Some(_) => {
                        Err((format!("this row gives `{name}` twice"), "delete one of the two".into()))
                    }
                    None => Err((format!("`{name}` cannot stand here"), did_you_mean(name, names.clone()))),
                }
            });
            if let Some((key, number)) = self.keep(entry, place) {
                table.insert(key, Node::new(Value::Whole(number), place));
            }
        }
    }
}

//! One row of a table, read by column. A bad cell leaves a fault and no value.

use super::cell::{self, SyntaxError};
use super::column::{Column, Columns, ID, NAME, spelling};
use super::grid::{Row, Sheet};
use super::header::Header;
use crate::model::{Diagnostics, Node, Place, Value, did_you_mean};

pub struct Record<'a> {
    pub sheet: &'a Sheet,
    pub header: &'a Header<'a>,
    pub number: usize,
    pub row: &'a Row,
    pub known: &'a Columns<'a>,
    pub diagnostics: &'a mut Diagnostics,
}

impl<'a> Record<'a> {
    /// The text of a cell that is filled.
    pub fn text(&mut self, column: Column) -> Option<(&'a str, Place)> {
        let at = *self.header.columns.get(&column)?;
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
        Some((id, keys))
    }

    /// Adds the amounts in a cell like `Mind: 4, Body: 5` to a table. They may name a stat, or one of `others`.
    pub fn amounts(&mut self, text: &str, place: &Place, others: &[&str], table: &mut Node) {
        let names: Vec<&str> = self.known.stats.iter().chain(others).copied().collect();
        for amount in cell::amounts(text) {
            let entry = amount.and_then(|(name, number)| {
                let key = self
                    .known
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

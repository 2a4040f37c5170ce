//! A TOML file that is being changed, which keeps its comments and its layout.

use crate::difference::keys_of;
use crate::folder::{Folder, slashed};
use crate::references::LIBRARIES;
use crate::writes::{self, Write};
use model::{Diagnostics, Node, Result, Value};
use std::path::{Path, PathBuf};
use toml_edit::{ArrayOfTables, DocumentMut, InlineTable, Item, Table};

const BYTE_ORDER_MARK: &str = "\u{feff}";

pub struct Document {
    pub path: PathBuf,
    before: String,
    toml: DocumentMut,
}

impl Document {
    pub fn open(folder: &Folder, path: &Path) -> Result<Self> {
        let refuse = || {
            let message = format!("{} is not plain TOML in UTF-8, so it cannot be updated", slashed(path));
            Diagnostics::plain(message, "save it as UTF-8 in a text editor, or use \"Save as\"")
        };
        let before = String::from_utf8(writes::read(folder, path)?).map_err(|_| refuse())?;
        let text = before.trim_start_matches(BYTE_ORDER_MARK).replace("\r\n", "\n");
        Ok(Self { path: path.into(), toml: text.parse().map_err(|_| refuse())?, before })
    }

    /// With the line ends and the mark that the file had.
    pub fn text(&self) -> String {
        let mark = if self.before.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK } else { "" };
        let line_end = if self.before.contains("\r\n") { "\r\n" } else { "\n" };
        format!("{mark}{}", self.toml).replace('\n', line_end)
    }

    pub fn write(&self) -> Write {
        Write {
            path: self.path.clone(),
            before: Some(self.before.clone().into()),
            after: Some(self.text().into()),
        }
    }

    /// A value, as it is written here.
    pub fn value(&self, path: &str) -> Option<Node> {
        keys_of(&self.toml.to_string())?.at(path).cloned()
    }

    /// Sets a value, or takes it away.
    pub fn change(&mut self, path: &str, value: &Value) {
        change(self.toml.as_item_mut(), &path.split('.').collect::<Vec<_>>(), 0, value);
    }

    /// Swaps an element of a top list with the one before it. Each keeps its comments.
    pub fn move_up(&mut self, list: &str, element: &str) -> Option<()> {
        let list = self.toml.get_mut(list)?;
        let above = position(list, element)?.checked_sub(1)?;
        if let Some(array) = list.as_array_mut() {
            let lower = array.get(above + 1)?.clone();
            let upper = array.replace(above, lower);
            array.replace(above + 1, upper);
            return Some(());
        }
        let mut tables = list.as_array_of_tables_mut()?.iter_mut().skip(above);
        let (upper, lower) = (tables.next()?, tables.next()?);
        // Headers are printed by their positions. Among equal ones, they follow the order of the tables.
        let first = upper.position();
        std::mem::swap(upper, lower);
        [upper, lower].into_iter().for_each(|table| place(table, first));
        Some(())
    }

    /// The texts of `include` or `unset`.
    pub fn texts(&self, path: &str) -> Vec<String> {
        let node = self.value(path).unwrap_or_default();
        node.items().iter().chain([&node]).filter_map(Node::text).map(String::from).collect()
    }

    /// Adds a text to `include` or `unset`, which may be one text or a list of them.
    pub fn list(&mut self, key: &str, text: &str) {
        let item = self.toml.entry(key).or_insert(toml_edit::value(toml_edit::Array::new()));
        if let Some(only) = item.as_str() {
            *item = toml_edit::value(toml_edit::Array::from_iter([only]));
        }
        if let Some(array) =
            item.as_array_mut().filter(|array| array.iter().all(|it| it.as_str() != Some(text)))
        {
            push(array, text.into());
        }
    }
}

fn change(item: &mut Item, steps: &[&str], at: usize, value: &Value) {
    let (step, is_last) = (steps[at], at + 1 == steps.len());
    if item.is_array() || item.is_array_of_tables() {
        match (position(item, step), item) {
            (Some(index), item) if !is_last => change(&mut item[index], steps, at + 1, value),
            (Some(index), Item::ArrayOfTables(tables)) => _ = tables.remove(index),
            (Some(index), Item::Value(toml_edit::Value::Array(array))) => _ = array.remove(index),
            (None, Item::ArrayOfTables(tables)) if is_last => tables.push(section(value)),
            (None, Item::Value(toml_edit::Value::Array(array))) if is_last => push(array, inline(value)),
            _ => {}
        }
        return;
    }
    // The top tables have headers, and so has each unit, item and group of rules.
    let has_header = item.as_table().is_some_and(|table| !table.is_dotted())
        && (at == 0 || at == 1 && (steps[0] == "rules" || LIBRARIES.contains(&steps[0])));
    let Some(table) = item.as_table_like_mut() else { return };
    let length = table.len();
    match (table.get_mut(step), value) {
        (Some(child), _) if !is_last => change(child, steps, at + 1, value),
        (_, Value::Unset) => _ = table.remove(step),
        (Some(Item::Value(old)), _) => {
            let decor = old.decor().clone();
            *old = inline(value);
            *old.decor_mut() = decor;
        }
        _ if is_last => _ = table.insert(step, new_item(value, has_header)),
        _ => {
            let mut child = new_item(&Value::default(), has_header);
            child.as_table_mut().into_iter().for_each(|table| table.set_implicit(true));
            change(&mut child, steps, at + 1, value);
            table.insert(step, child);
        }
    }
    // The space before a closing brace belongs to the value that was last.
    let is_resized = table.len() != length;
    if let Some(table) = item.as_inline_table_mut().filter(|_| is_resized) {
        let around = std::mem::take(table.decor_mut());
        if !table.to_string().contains('\n') {
            table.fmt();
        }
        *table.decor_mut() = around;
    }
}

/// Gives a table and all within it one position in the file.
fn place(table: &mut Table, position: Option<isize>) {
    table.set_position(position);
    for (_, item) in table.iter_mut() {
        match item {
            Item::Table(table) => place(table, position),
            Item::ArrayOfTables(tables) => tables.iter_mut().for_each(|table| place(table, position)),
            _ => {}
        }
    }
}

/// Where the element of a list stands that a path calls `step`.
fn position(list: &Item, step: &str) -> Option<usize> {
    (0..).map_while(|index: usize| Some((index, list.get(index)?))).position(|(index, element)| {
        let name = element.get("name");
        let name = name
            .and_then(|name| name.as_str().map(String::from).or(name.as_integer().map(|n| n.to_string())));
        name.unwrap_or((index + 1).to_string()) == step
    })
}

/// In a list with a line for each element, the new one gets a line too.
fn push(array: &mut toml_edit::Array, value: toml_edit::Value) {
    let prefix = array.iter().last().and_then(|last| last.decor().prefix()?.as_str());
    match prefix.and_then(|prefix| prefix.rsplit_once('\n')).map(|(_, indent)| format!("\n{indent}")) {
        Some(indent) => array.push_formatted(value.decorated(indent, "")),
        None => array.push(value),
    }
}

fn new_item(value: &Value, has_header: bool) -> Item {
    match value {
        Value::Table(_) if has_header => Item::Table(section(value)),
        Value::List(items) if has_header && items.first().is_some_and(|item| item.table().is_some()) => {
            Item::ArrayOfTables(ArrayOfTables::from_iter(items.iter().map(|item| section(&item.value))))
        }
        _ => Item::Value(inline(value)),
    }
}

fn section(value: &Value) -> Table {
    inline_table(value).into_table()
}

/// A name comes first, for the reader's sake.
fn inline_table(value: &Value) -> InlineTable {
    let node = Node::from(value.clone());
    let (name, others): (Vec<_>, Vec<_>) = node.entries().partition(|(key, _)| *key == "name");
    name.into_iter().chain(others).map(|(key, node)| (key, inline(&node.value))).collect()
}

fn inline(value: &Value) -> toml_edit::Value {
    match value {
        Value::Whole(number) => (*number).into(),
        Value::Fraction(number) => (*number).into(),
        Value::Flag(flag) => (*flag).into(),
        Value::Text(text) => text.into(),
        Value::List(items) => items.iter().map(|item| inline(&item.value)).collect(),
        Value::Table(_) | Value::Unset => inline_table(value).into(),
    }
}

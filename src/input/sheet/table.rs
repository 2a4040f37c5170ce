//! Finds the tables in a sheet, and tells their entries from titles, totals and remarks.

use super::cell::{Cell, id, is_dash, is_none};
use super::column::{Column, Columns, ID, Layout, NAME};
use super::grid::{Row, Sheet, letters};
use super::header::Header;
use super::record::Record;
use super::{item, unit};
use crate::model::{Diagnostics, Node, Place, Value, list};
use std::collections::{BTreeMap, BTreeSet};

const TOTALS: [&str; 9] =
    ["total", "totals", "subtotal", "grand_total", "sum", "average", "averages", "avg", "mean"];

/// All that has been read from one file.
pub struct Tables<'a> {
    known: &'a Columns<'a>,
    tree: Node,
    diagnostics: Diagnostics,
    /// Where each name and each id was first given, by the table of the tree that it is in.
    taken: BTreeMap<(&'static str, Column<'static>, String), String>,
}

/// What was passed over in one sheet, to be mentioned once.
#[derive(Default)]
struct Passed {
    columns: BTreeSet<String>,
    rows: Vec<usize>,
    short_rows: Vec<usize>,
    untiered_rows: Vec<usize>,
}

impl<'a> Tables<'a> {
    pub fn new(known: &'a Columns<'a>) -> Self {
        Self { known, tree: Node::default(), diagnostics: Diagnostics::default(), taken: BTreeMap::new() }
    }

    pub fn finish(self) -> (Node, Diagnostics) {
        (self.tree, self.diagnostics)
    }

    /// Reads a sheet, and says whether it has a table.
    pub fn read(&mut self, sheet: &'a Sheet) -> bool {
        let (mut tables, mut passed) = (Vec::<(Header, Vec<_>)>::new(), Passed::default());
        for (&number, row) in &sheet.rows {
            let numbers = row.cells.values().filter(|cell| cell.is_number()).count();
            let found = || Header::find(number, row, self.known).filter(|_| !is_comment(row));
            let Some((header, rows)) = tables.last_mut() else {
                tables.extend(found().map(|header| (header, Vec::new())));
                // A title goes without saying, but this may be a unit.
                passed.rows.extend((tables.is_empty() && numbers > 2).then_some(number));
                continue;
            };
            // An item named Armor, of the kind item, does not start a new table.
            let is_clear = |next: &Header| next.columns.len() > 2 || next.has_plain_name(self.known);
            if let Some(both) = rows.is_empty().then(|| header.with_lower(number, row, self.known)).flatten()
            {
                *header = both;
            } else if let Some(next) = (numbers == 0).then(found).flatten().filter(is_clear) {
                tables.push((next, Vec::new()));
            } else {
                rows.push((number, row));
            }
        }
        for (header, rows) in tables.iter().filter(|(_, rows)| !rows.is_empty()) {
            self.table(sheet, header, rows, &mut passed);
        }
        if !tables.is_empty() {
            passed.mention(&sheet.place(), &mut self.diagnostics);
        }
        !tables.is_empty()
    }

    fn table(&mut self, sheet: &Sheet, header: &Header<'a>, rows: &[(usize, &Row)], passed: &mut Passed) {
        passed.columns.extend(header.check(sheet, self.known, &mut self.diagnostics));
        let (entries, others): (Vec<_>, Vec<_>) = rows.iter().partition(|(_, row)| is_entry(header, row));
        let is_rule = |row: &Row| row.cells.values().all(|cell| is_dash(&cell.text));
        passed.rows.extend(others.iter().filter(|(_, row)| !is_rule(row)).map(|(number, _)| number));
        let is_even = entries.windows(2).all(|pair: &[(usize, &Row)]| pair[0].1.fields == pair[1].1.fields);
        for (number, row) in entries {
            if let Some((at, message, help)) = misfit(header, row, is_even) {
                self.diagnostics.error(&sheet.at(number, at), message, help);
                continue;
            }
            if header.columns.values().any(|at| row.fields.is_some_and(|fields| *at >= fields)) {
                passed.short_rows.push(number);
            }
            let unheaded = row.cells.keys().filter(|at| !header.has_heading(**at));
            passed.columns.extend(unheaded.map(|at| format!("{} (no heading)", letters(*at))));
            let before = self.diagnostics.0.len();
            let mut record =
                Record { sheet, header, number, row, known: self.known, diagnostics: &mut self.diagnostics };
            let Some((id, mut keys)) = record.identity() else { continue };
            let tables = match header.layout {
                Layout::Roster => unit::read(&mut record, &mut keys),
                Layout::Armory => item::read(&mut record, &mut keys),
            };
            if header.columns.contains_key(&Column::Key("Tier"))
                && keys.get("tier").or(keys.get("like")).is_none()
                && self.diagnostics.0.len() == before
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
                return self.diagnostics.error(place, message, "rename or delete one of the two");
            }
        }
        if self.tree.get(table).is_none() {
            self.tree.insert(table, Node::new(Value::default(), &keys.place));
        }
        if let Some(table) = self.tree.get_mut(table) {
            table.insert(id, keys);
        }
    }
}

/// `# Trooper` is a row that was commented out, but `#1` is a name.
fn is_comment(row: &Row) -> bool {
    row.cells.values().next().is_some_and(|cell| cell.text.starts_with("# ") || cell.text.starts_with("//"))
}

fn is_entry(header: &Header, row: &Row) -> bool {
    let cell = |column: &Column| header.columns.get(column).and_then(|at| row.cells.get(at));
    let says = |cell: &Cell| cell.flaw.is_some() || !is_none(&cell.text);
    let values = header.columns.keys().filter(|column| ![NAME, ID].contains(column));
    let values: Vec<_> =
        values.filter_map(|column| Some((column, cell(column).filter(|cell| says(cell))?))).collect();
    let label = cell(&NAME).or(cell(&ID)).or(row.cells.values().next());
    let is_total = label.is_some_and(|label| TOTALS.contains(&id(&label.text).as_str()));
    let has_words = |cell: &Cell| cell.flaw.is_none() && cell.text.contains(char::is_alphabetic);
    let is_named = [NAME, ID].iter().filter_map(cell).any(|cell| !is_dash(&cell.text));
    match values[..] {
        _ if is_comment(row) => false,
        // A unit may well be called Average, but a total carries nothing.
        _ if is_total => values.iter().any(|(column, cell)| column.is_list() && has_words(cell)) && is_named,
        // An item may have no effect, but a line with no delimiter is a remark, as is a unit with no values.
        [] => is_named && header.layout == Layout::Armory && row.fields != Some(1),
        // A footer stands in the first column, whichever that is.
        [(column, cell)] if !is_named => {
            column.is_list()
                || !has_words(cell)
                || header.columns.values().min() != header.columns.get(column)
        }
        _ => true,
    }
}

/// Where a line of text has too many or too few fields for its values to be trusted to their columns.
fn misfit(header: &Header, row: &Row, is_even: bool) -> Option<(usize, String, &'static str)> {
    let (fields, wanted) = (row.fields?, header.fields?);
    let message =
        || format!("this row has {fields} cells and the header has {wanted}, so values may have shifted");
    if fields > wanted {
        let has_spilled = |(column, at): (&Column, &usize)| {
            column.is_list() && header.column_at(at + 1).is_none() && row.cells.contains_key(&(at + 1))
        };
        // A delimiter at the end of every line shifts nothing.
        let is_harmless =
            is_even && row.cells.range(wanted..).next().is_none() && !header.columns.iter().any(has_spilled);
        let help = "put a cell that holds the delimiter in quotes, like \"Assault Rifle, Kevlar Vest\"";
        return (!is_harmless).then(|| (wanted, message(), help));
    }
    let lacks_value = header.columns.iter().any(|(column, at)| *at >= fields && !column.is_list());
    lacks_value.then(|| (fields, message(), "give it a delimiter for each empty cell too"))
}

impl Passed {
    fn mention(self, place: &Place, diagnostics: &mut Diagnostics) {
        if !self.columns.is_empty() {
            let message = format!("ignored columns: {}", some(self.columns.into_iter().collect()));
            diagnostics.warning(
                place,
                message,
                "a talent of your own is read once it is under [rules.talents]",
            );
        }
        let rows = [
            (self.rows, "skipped as titles, totals or remarks", "a unit has a name and at least one value"),
            (self.short_rows, "shorter than the header", "check that no equipment or ability was cut off"),
            (self.untiered_rows, "left at the default tier", "fill the `Tier` column in"),
        ];
        for (numbers, what, help) in rows.into_iter().filter(|(numbers, ..)| !numbers.is_empty()) {
            let numbers = numbers.iter().map(|number| (number + 1).to_string()).collect();
            diagnostics.warning(place, format!("rows {what}: {}", some(numbers)), help);
        }
    }
}

fn some(mut words: Vec<String>) -> String {
    const MOST: usize = 30;
    if words.len() > MOST {
        let rest = words.split_off(MOST);
        words.push(format!("{} more", rest.len()));
    }
    list(words, "and")
}

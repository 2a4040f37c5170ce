//! The warnings about what was passed over or guessed in a sheet. Each is given once.

use super::cell::is_none;
use super::column::Column::Key;
use super::column::Columns;
use super::content::is_gear_heading;
use super::grid::{Row, Sheet};
use super::header::Header;
use model::{Diagnostics, list};
use std::collections::BTreeSet;

#[derive(Default)]
pub struct Passed {
    columns: BTreeSet<String>,
    /// Columns that were read as gear for their cells alone.
    gear: BTreeSet<String>,
    pub rows: Vec<usize>,
    pub short_rows: Vec<usize>,
    pub untiered_rows: Vec<usize>,
    costless_rows: Vec<usize>,
}

impl Passed {
    pub fn note_columns(
        &mut self,
        sheet: &Sheet,
        header: &Header,
        ignored: &[usize],
        entries: &[(usize, &Row)],
        known: &Columns,
    ) {
        let name = |at: usize| match header.heading(at) {
            "" => format!("{} (no heading)", sheet.column_label(at)),
            heading => format!("`{heading}`"),
        };
        let filled: BTreeSet<_> = entries.iter().flat_map(|(_, row)| row.cells.keys().copied()).collect();
        let unheaded = filled.iter().filter(|at| !header.has_heading(**at) && !header.gear.contains(at));
        // An optional column that is still empty loses nothing.
        let is_lost = |at: &&usize| {
            filled.contains(at) || known.optional(header.heading(**at), header.layout).is_none()
        };
        self.columns.extend(ignored.iter().filter(is_lost).chain(unheaded).map(|at| name(*at)));
        let is_guess = |at: &&usize| {
            !is_gear_heading(header.heading(**at)) && known.meaning(header.heading(**at)).is_none()
        };
        self.gear.extend(header.gear.iter().filter(is_guess).map(|at| name(*at)));
        let cells =
            |at: usize| entries.iter().filter_map(move |(number, row)| Some((*number, row.cells.get(&at)?)));
        let costs = header.columns.get(&Key("Cost")).into_iter().flat_map(|at| cells(*at));
        let bad = costs.filter(|(_, cell)| {
            cell.flaw.is_some() || !is_none(&cell.text) && header.cost(sheet, cell).is_none()
        });
        self.costless_rows.extend(bad.map(|(number, _)| number));
    }

    pub fn mention(self, sheet: &Sheet, diagnostics: &mut Diagnostics) {
        const SAY: &str = "say what a heading means in the scenario, like columns = { Ddg = \"dodge\", Notes = \"ignore\" }; \
            a talent of your own is read once it is under [rules.talents]";
        let (row, column) = sheet.words();
        let columns = [
            (self.columns, format!("ignored {column}s"), SAY),
            (
                self.gear,
                format!("{column}s read as gear, since they name items"),
                "to pass one over, write columns = { Heading = \"ignore\" } in the scenario",
            ),
        ];
        for (names, what, help) in columns.into_iter().filter(|(names, ..)| !names.is_empty()) {
            diagnostics.warning(
                &sheet.place(),
                format!("{what}: {}", some(names.into_iter().collect())),
                help,
            );
        }
        let rows = [
            (self.rows, "skipped as titles, totals or remarks", "a unit has a name and at least one value"),
            (self.short_rows, "shorter than the header", "check that no equipment or ability was cut off"),
            (self.untiered_rows, "left at the default tier", "fill the `Tier` column in"),
            (
                self.costless_rows,
                "whose cost is no number",
                "write a plain number like 12, before a command needs it",
            ),
        ];
        for (numbers, what, help) in rows.into_iter().filter(|(numbers, ..)| !numbers.is_empty()) {
            let numbers = numbers.iter().map(|number| sheet.row_label(*number)).collect();
            diagnostics.warning(&sheet.place(), format!("{row}s {what}: {}", some(numbers)), help);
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

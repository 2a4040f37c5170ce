//! Rosters and armories from spreadsheets.
//!
//! Each format is read to a grid of text. Tables are found in it by their headings, and each row
//! becomes the keys of a unit or an item. Once all files are merged, [`reconcile`] holds them
//! against the rules.

mod cell;
mod column;
mod content;
mod delimited;
mod grid;
mod header;
mod headings;
mod item;
mod names;
mod ods;
mod passed;
mod reconcile;
mod record;
mod rows;
mod table;
#[cfg(test)]
mod tests;
mod unit;
mod workbook;
mod xlsx;

use super::text;
pub use column::{Columns, meanings};
use grid::SAVE_AS;
pub use grid::Sheet;
use model::{Diagnostic, Diagnostics, Node, Place, Result};
pub use names::{Names, Vocabulary, sort_items};
pub use reconcile::{SheetLayer, reconcile, stage};
pub use table::Parsed;

/// Formats that are known only so that they can be refused by name.
const FOREIGN: [&str; 6] = ["xls", "xlsb", "numbers", "fods", "gsheet", "xlt"];

/// Whether a file is for [`open`]. Excel saves "Unicode text" as `.txt`, but Notepad saves TOML so too.
pub fn is_spreadsheet(extension: &str, bytes: &[u8]) -> bool {
    let has_header = |text: String| delimited::sniff(&text, &Columns::new(&[])).is_some();
    match extension {
        "csv" | "tsv" | "tab" | "xlsx" | "xlsm" | "ods" => true,
        "txt" => text::decode("", bytes, &mut Diagnostics::default()).is_ok_and(has_header),
        _ => FOREIGN.contains(&extension),
    }
}

/// The `units`, `equipment` and `abilities` of a file's sheets.
pub fn parse(name: &str, sheets: &[Sheet], known: &Vocabulary) -> Parsed {
    let mut tables = table::Tables::new(known);
    let mut unused: Vec<_> = sheets.iter().filter(|sheet| sheet.hidden || !tables.read(sheet)).collect();
    unused.retain(|sheet| sheet.hidden || !tables.read_unusual(sheet));
    let Parsed { keys, mut diagnostics } = tables.parsed;
    let is_unread = unused.len() == sheets.len();
    for sheet in unused.iter().filter(|sheet| !sheet.rows.is_empty()) {
        let (problem, help) = match sheet.hidden {
            true => ("is hidden", "to have it read, show it"),
            false => ("has no row of headings with a `Name`", HEADINGS),
        };
        match is_unread {
            true => diagnostics.error(&sheet.place(), format!("this sheet {problem}"), help),
            false => {
                diagnostics.warning(&sheet.place(), format!("this sheet {problem}, and was skipped"), help)
            }
        }
    }
    if keys.entries().next().is_none() && !diagnostics.has_errors() {
        diagnostics.error(&Place::named(name), "this spreadsheet has no units and no items", HEADINGS);
    }
    Parsed { keys: Node::new(keys.value, &Place::named(name)), diagnostics }
}

const HEADINGS: &str = "a roster has a row like Name, Tier, Mind, Body, Spirit, Combat, with a row for each \
    unit below it; an armory, one like Name, Armor, Range, Dice, Damage. The scenario can say what \
    other headings mean: columns = { Who = \"name\" }";

/// The grids of a file. It goes by what the file holds, since renaming a file does not convert it.
pub fn open(
    name: &str,
    extension: &str,
    bytes: &[u8],
    columns: &Columns,
    warnings: &mut Diagnostics,
) -> Result<Vec<Sheet>> {
    let refuse =
        |problem: &str, help: &str| Err(Diagnostic::error(&Place::named(name), problem, help).into());
    if FOREIGN.contains(&extension) {
        refuse(&format!("ifsim does not read .{extension} files"), SAVE_AS)
    } else if bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        refuse("this is an old .xls workbook, or one with a password", "save it as .xlsx, with no password")
    } else if bytes.starts_with(b"PK\x03\x04") {
        workbook::read(name, bytes)
    } else {
        Ok(vec![delimited::read(name, &text::tidy(&text::decode(name, bytes, warnings)?), columns)?])
    }
}

//! Rosters and armories from spreadsheets.
//!
//! Each format is read to a grid of text. Tables are found in it by their headings, and each row
//! becomes the keys of a unit or an item. Once all files are merged, [`link`] turns names to ids.

mod cell;
mod column;
mod delimited;
mod grid;
mod header;
mod item;
mod link;
mod ods;
mod record;
mod table;
#[cfg(test)]
mod tests;
mod unit;
mod workbook;
mod xlsx;

pub use link::link;

use super::text;
use crate::model::{Diagnostic, Diagnostics, Node, Place, Result};
use column::Columns;
use grid::Sheet;

/// Formats that are known only so that they can be refused by name.
const FOREIGN: [&str; 6] = ["xls", "xlsb", "numbers", "fods", "gsheet", "xlt"];
const SAVE_AS: &str = "open it in its program, and save or export it as .xlsx, .ods or .csv";

/// Whether a file is for [`parse`]. Excel saves "Unicode text" as `.txt`, but Notepad saves TOML so too.
pub fn claims(extension: &str, bytes: &[u8]) -> bool {
    let has_header = |text: String| delimited::sniff(&text, &Columns::new(&[])).is_some();
    match extension {
        "csv" | "tsv" | "tab" | "xlsx" | "xlsm" | "ods" => true,
        "txt" => text::decode("", bytes, &mut Diagnostics::default()).is_ok_and(has_header),
        _ => FOREIGN.contains(&extension),
    }
}

/// The `units`, `equipment` and `abilities` of a spreadsheet. `talents` names those of the scenario.
pub fn parse(
    name: &str,
    extension: &str,
    bytes: &[u8],
    talents: &[String],
    warnings: &mut Diagnostics,
) -> Result<Node> {
    let columns = Columns::new(talents);
    let sheets = sheets(name, extension, bytes, &columns, warnings)?;
    let mut tables = table::Tables::new(&columns);
    let (used, unused): (Vec<_>, Vec<_>) =
        sheets.iter().partition(|sheet| !sheet.hidden && tables.read(sheet));
    let (tree, mut diagnostics) = tables.finish();
    for sheet in unused.iter().filter(|sheet| !sheet.rows.is_empty()) {
        let (problem, help) = match sheet.hidden {
            true => ("is hidden", "to have it read, show it"),
            false => ("has no row of headings with a `Name`", HEADINGS),
        };
        match used.is_empty() {
            true => diagnostics.error(&sheet.place(), format!("this sheet {problem}"), help),
            false => {
                diagnostics.warning(&sheet.place(), format!("this sheet {problem}, and was skipped"), help)
            }
        }
    }
    if tree.entries().next().is_none() && !diagnostics.has_errors() {
        diagnostics.error(&Place::named(name), "this spreadsheet has no units and no items", HEADINGS);
    }
    if diagnostics.has_errors() {
        return Err(diagnostics);
    }
    warnings.append(diagnostics);
    Ok(Node::new(tree.value, &Place::named(name)))
}

const HEADINGS: &str = "a roster has a row like Name, Tier, Mind, Body, Spirit, Combat, with a row for each \
    unit below it; an armory, one like Name, Armor, Range, Dice, Damage";

/// Goes by what the file holds, since renaming a file does not convert it.
fn sheets(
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
        Ok(vec![delimited::read(name, &text::decode(name, bytes, warnings)?, columns)?])
    }
}

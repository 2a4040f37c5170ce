//! Rosters and armories from spreadsheets.

use crate::model::{Fault, Faults, Node, Place, Result};

pub const EXTENSIONS: [&str; 4] = ["csv", "tsv", "xlsx", "ods"];

/// The `units`, `equipment` and `abilities` of a spreadsheet. `talents` names those of the scenario.
pub fn parse(
    name: &str,
    _extension: &str,
    _bytes: &[u8],
    _talents: &[String],
    _warnings: &mut Faults,
) -> Result<Node> {
    Err(Fault::error(&Place::named(name), "spreadsheets are not read yet", "use TOML").into())
}

//! `ifsim budget`.

use super::{NamedChance, Options, Respend};
use serde::Serialize;
use std::path::PathBuf;

#[derive(Debug, clap::Args, Serialize)]
#[command(mut_arg("trials", |flag| flag.help("The most trials against any one list [default: 200; on a map, 48]")))]
pub struct Budget {
    /// A battle whose side a is the party, and whose units have costs
    pub file: PathBuf,
    #[command(flatten)]
    #[serde(flatten)]
    pub encounters: Encounters,
    #[command(flatten)]
    #[serde(flatten)]
    pub options: Options,
}

/// What a table of budgets is for.
#[derive(Debug, Default, clap::Args, Serialize)]
pub struct Encounters {
    /// Each difficulty, and the party's score at it [default: Easy=95%,Fair=75%,Deadly=40%]
    #[arg(long, value_name = "NAME=CHANCE,...", value_delimiter = ',')]
    pub difficulty: Vec<NamedChance>,
    /// The faction that enemies are of [default: any one]
    #[arg(long, value_name = "ID")]
    pub faction: Option<String>,
    /// The only units that enemies are of [default: all that have a cost]
    #[arg(long, value_name = "ID,ID...", value_delimiter = ',')]
    pub units: Vec<String>,
    /// A value that gives the table of budgets its rows: a.units.marine=3..5
    #[arg(long, value_name = "PATH=RANGE")]
    pub vary: Vec<String>,
    #[command(flatten)]
    #[serde(flatten)]
    pub respend: Respend,
}

//! `ifsim league`.

use super::{Options, Whole};
use model::limits;
use serde::Serialize;
use std::path::PathBuf;

#[derive(Debug, clap::Args, Serialize)]
pub struct League {
    /// A scenario, a file of units, or a roster as a spreadsheet
    pub file: PathBuf,
    /// Only these units [default: all of the file's]
    #[arg(long, value_name = "ID,ID...", value_delimiter = ',')]
    pub units: Vec<String>,
    /// Field this many of each unit [default: 1]
    #[arg(long, value_name = "N")]
    pub size: Option<Whole<1, { limits::UNITS as u64 }>>,
    #[command(flatten)]
    #[serde(flatten)]
    pub options: Options,
}

//! `ifsim balance`.

use super::{Options, PointsLimit};
use serde::Serialize;
use std::path::PathBuf;

#[derive(Debug, clap::Args, Serialize)]
#[command(mut_arg("trials", |flag| flag.help("The most trials for any one fight [default: 20000]")))]
pub struct Balance {
    /// A scenario, a file of units, or a roster as a spreadsheet
    pub file: PathBuf,
    /// The most that a list may cost
    #[arg(long, value_name = "N")]
    pub points: PointsLimit,
    /// Units whose cost stays
    #[arg(long, value_name = "ID,ID...", value_delimiter = ',')]
    pub keep: Vec<String>,
    /// Only these units [default: all of the file's]
    #[arg(long, value_name = "ID,ID...", value_delimiter = ',')]
    pub units: Vec<String>,
    #[command(flatten)]
    #[serde(flatten)]
    pub options: Options,
}

//! `ifsim army`.

use super::{Options, PointsLimit, Whole};
use serde::Serialize;
use std::path::PathBuf;

#[derive(Debug, clap::Args, Serialize)]
#[command(mut_arg("trials", |flag| flag.help("Trials for each list shown, and the most for any in the search [default: 40000]")))]
pub struct Army {
    /// A battle whose units have costs. With --meta, a file of units or a roster will do
    pub file: PathBuf,
    /// The most that a list may cost
    #[arg(long, value_name = "N")]
    pub points: PointsLimit,
    /// Only these units [default: all of the file's]
    #[arg(long, value_name = "ID,ID...", value_delimiter = ',')]
    pub units: Vec<String>,
    /// Only this faction's lists [default: the best of any; with --meta, each faction meets each]
    #[arg(long, value_name = "ID")]
    pub faction: Option<String>,
    /// How many lists to show [default: 10]
    #[arg(long, value_name = "N")]
    pub top: Option<Whole<1, 1_000>>,
    /// Let both players choose a list, and find those that a tournament would settle on
    #[arg(long)]
    pub meta: bool,
    #[command(flatten)]
    #[serde(flatten)]
    pub options: Options,
}

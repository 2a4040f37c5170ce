//! `ifsim sensitivity`.

use super::Options;
use serde::Serialize;
use std::path::PathBuf;

#[derive(Debug, clap::Args, Serialize)]
pub struct Sensitivity {
    /// A scenario
    pub file: PathBuf,
    /// The figure to watch [default: score.a, success or goal]
    #[arg(long)]
    pub figure: Option<String>,
    /// Only this unit: the worth of a point in each stat, and of each item that it carries
    #[arg(long, value_name = "ID")]
    pub unit: Option<String>,
    #[command(flatten)]
    #[serde(flatten)]
    pub options: Options,
}

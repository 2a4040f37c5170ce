//! `ifsim trace`.

use super::{Input, SearchTrials, Seed};
use serde::Serialize;
use std::path::PathBuf;

#[derive(Debug, clap::Args, Serialize)]
pub struct Trace {
    /// A scenario file
    pub file: PathBuf,
    /// Each seed tells another trial [default: the scenario's, or 1]
    #[arg(long, value_name = "S")]
    pub seed: Option<Seed>,
    /// Trials in which a smart side searches for its plan [default: the scenario's, or up to 750000]
    #[arg(long, value_name = "N")]
    pub search: Option<SearchTrials>,
    /// Tell the first trial that ends this way: win.b, draw, loud, critical_failure, failed.STAGE...
    #[arg(long, value_name = "ENDING")]
    pub until: Option<String>,
    #[command(flatten)]
    #[serde(flatten)]
    pub input: Input,
}

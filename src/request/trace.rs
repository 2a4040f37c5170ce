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
    /// How units choose: by a fixed list, as competent players would, or by a long search [default: the scenario's, or sensible]
    #[arg(long, ignore_case = true, value_parser = ["simple", "sensible", "smart"])]
    pub play: Option<String>,
    /// The most trials in which a side searches for its plan [default: the scenario's, or by the battle's size]
    #[arg(long, value_name = "N")]
    pub search: Option<SearchTrials>,
    /// Tell the first trial that ends this way: win.b, draw, loud, critical_failure, failed.STAGE...
    #[arg(long, value_name = "ENDING")]
    pub until: Option<String>,
    #[command(flatten)]
    #[serde(flatten)]
    pub input: Input,
}

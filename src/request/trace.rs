//! `ifsim trace`.

use super::{Input, Seed};
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

#[derive(Debug, clap::Args, Deserialize, Serialize)]
pub struct Trace {
    /// A scenario file
    pub file: PathBuf,
    /// Each seed tells another trial [default: the scenario's, or 1]
    #[arg(long, value_name = "S")]
    pub seed: Option<Seed>,
    /// Tell the first trial that ends this way: win.b, draw, loud, critical_failure, failed.STAGE...
    #[arg(long, value_name = "ENDING")]
    pub until: Option<String>,
    #[command(flatten)]
    #[serde(flatten)]
    pub input: Input,
}

//! `ifsim run`.

use super::Options;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

#[derive(Clone, Debug, clap::Args, Deserialize, Serialize)]
pub struct Run {
    /// Scenario files, folders of them, or a stored result.json
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    #[serde(flatten)]
    pub options: Options,
}

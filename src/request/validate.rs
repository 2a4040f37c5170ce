//! `ifsim validate`.

use super::Input;
use serde::Serialize;
use std::path::PathBuf;

#[derive(Debug, clap::Args, Serialize)]
pub struct Validate {
    /// Scenarios, rosters, armories, or folders of scenarios
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    #[serde(flatten)]
    pub input: Input,
}

//! `ifsim run`.

use super::Options;
use serde::Serialize;
use std::path::PathBuf;

#[derive(Clone, Debug, clap::Args, Serialize)]
pub struct Run {
    /// Scenario files, folders of them, or a stored result.json
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// On a map, also play with the sides' starting zones exchanged, and say what the ground is worth
    #[arg(long)]
    pub swap: bool,
    #[command(flatten)]
    #[serde(flatten)]
    pub options: Options,
}

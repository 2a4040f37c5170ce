//! `ifsim book`.

use super::Options;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

#[derive(Debug, clap::Args, Deserialize, Serialize)]
pub struct Book {
    /// House rules, rosters, and the scenarios or folders of scenarios whose odds to print
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    #[serde(flatten)]
    pub options: Options,
}

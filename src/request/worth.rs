//! `ifsim worth`.

use super::Options;
use serde::Serialize;
use std::path::PathBuf;

#[derive(Debug, clap::Args, Serialize)]
pub struct Worth {
    /// A scenario
    pub file: PathBuf,
    #[command(flatten)]
    #[serde(flatten)]
    pub options: Options,
}

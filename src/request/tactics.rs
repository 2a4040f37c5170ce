//! `ifsim tactics`.

use super::Options;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

#[derive(Debug, clap::Args, Deserialize, Serialize)]
pub struct Tactics {
    /// A battle
    pub file: PathBuf,
    #[command(flatten)]
    #[serde(flatten)]
    pub options: Options,
}

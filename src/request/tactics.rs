//! `ifsim tactics`.

use super::Options;
use serde::Serialize;
use std::path::PathBuf;

#[derive(Debug, clap::Args, Serialize)]
pub struct Tactics {
    /// A battle or a campaign
    pub file: PathBuf,
    #[command(flatten)]
    #[serde(flatten)]
    pub options: Options,
}

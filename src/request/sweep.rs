//! `ifsim sweep`.

use super::{Options, Respend, Vary};
use serde::Serialize;
use std::path::PathBuf;

#[derive(Debug, clap::Args, Serialize)]
pub struct Sweep {
    /// A scenario
    pub file: PathBuf,
    #[command(flatten)]
    #[serde(flatten)]
    pub vary: Vary,
    /// The figure to show; the CSV has all of them [default: score.a, success or goal]
    #[arg(long)]
    pub figure: Option<String>,
    #[command(flatten)]
    #[serde(flatten)]
    pub respend: Respend,
    #[command(flatten)]
    #[serde(flatten)]
    pub options: Options,
}

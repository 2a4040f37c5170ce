//! `ifsim map`.

use super::Whole;
use model::limits;
use serde::Serialize;
use std::path::PathBuf;

#[derive(Debug, clap::Args, Serialize)]
pub struct Map {
    /// A Universal VTT file (.dd2vtt, .uvtt or .df2vtt), as Dungeondraft and other map makers export
    pub file: PathBuf,
    /// Each of its cells becomes N x N squares of one pace [default: 2]
    #[arg(long, value_name = "N")]
    pub paces: Option<Whole<1, { limits::MAP as u64 }>>,
}

//! `ifsim tune`.

use super::{Options, Respend, Tolerance};
use serde::Serialize;
use std::path::PathBuf;

#[derive(Debug, clap::Args, Serialize)]
#[command(mut_arg("trials", |trials| trials.help("The most trials for one choice of values [default: 16000000]")))]
pub struct Tune {
    /// Scenario files, or folders of them
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// A value to vary, and its range: b.units.raider=4..16, a.cover=light,heavy [default: any one of the scenario's numbers]
    #[arg(long, value_name = "PATH=RANGE")]
    pub vary: Vec<String>,
    /// What a figure should be: score.a=0.5, success=60%, rounds=3..5 [default: the files' [[expect]]s]
    #[arg(long, value_name = "FIGURE=X")]
    pub goal: Vec<String>,
    /// How far from a goal of one number will do [default: 0.02]
    #[arg(long, value_name = "T")]
    pub tolerance: Option<Tolerance>,
    #[command(flatten)]
    #[serde(flatten)]
    pub respend: Respend,
    #[command(flatten)]
    #[serde(flatten)]
    pub options: Options,
}

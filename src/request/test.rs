//! `ifsim test`.

use super::Options;
use serde::Serialize;
use std::path::PathBuf;

#[derive(Debug, clap::Args, Serialize)]
#[command(mut_arg("trials", |trials| trials.help("The most trials for one scenario [default: 16000000]")))]
pub struct Test {
    /// Scenario files, or folders of them
    #[arg(required = true, value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    #[command(flatten)]
    #[serde(flatten)]
    pub options: Options,
}

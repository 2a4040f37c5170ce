//! `ifsim builds`.

use super::{Options, Whole};
use serde::Serialize;
use std::path::PathBuf;

#[derive(Debug, clap::Args, Serialize)]
#[command(mut_arg("trials", |flag| flag.help("Trials for each listed build, and the most for any in the search [default: the scenario's, and no most]")))]
pub struct Builds {
    /// Scenarios, or folders of them. With several, a build's score is its mean over them
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// The unit to build. It keeps its tier, and without --gear its gear
    #[arg(long, value_name = "ID")]
    pub unit: String,
    /// How many builds to list [default: 10]
    #[arg(long, value_name = "N")]
    pub top: Option<Whole<1, 100_000>>,
    /// Pin or bound a stat: body=4, combat=1..3
    #[arg(long, value_name = "STAT=RANGE")]
    pub fix: Vec<String>,
    /// Choose its equipment and abilities too, within rules.build.gear_points: all of the file's, or only these
    #[arg(long, value_name = "ID,ID...", num_args = 0..=1, default_missing_value = "")]
    pub gear: Option<String>,
    /// Let both players choose a build, and find the mix that no build beats
    #[arg(long)]
    pub meta: bool,
    /// Search again at each value: rules.build.talent_points=13..17
    #[arg(long, value_name = "PATH=RANGE")]
    pub vary: Vec<String>,
    #[command(flatten)]
    #[serde(flatten)]
    pub options: Options,
}

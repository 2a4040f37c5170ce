//! `ifsim compare`.

use super::{Options, Respend};
use serde::Serialize;
use std::path::PathBuf;

#[derive(Debug, clap::Args, Serialize)]
pub struct Compare {
    /// Scenario files, or folders of them
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// The change, by its dotted path: rules.combat.armor=soak
    #[arg(long, value_name = "PATH=VALUE", required_unless_present_any = ["change_file", "change_unset", "before"])]
    pub change: Vec<String>,
    /// A value that the change takes away, before any --change: a.leader
    #[arg(long, value_name = "PATH")]
    pub change_unset: Vec<String>,
    /// A file of changes, written as in a scenario
    #[arg(long, value_name = "F")]
    pub change_file: Option<PathBuf>,
    /// An earlier version to compare with, in place of a change: a scenario, a folder of them, or stored results
    #[arg(long, value_name = "OLD", conflicts_with_all = ["change", "change_file", "change_unset", "respend"])]
    pub before: Option<PathBuf>,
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

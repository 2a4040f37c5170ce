//! `ifsim book`.

use super::table::Rungs;
use super::{Encounters, Options};
use serde::Serialize;
use std::path::PathBuf;

#[derive(Debug, clap::Args, Serialize)]
pub struct Book {
    /// House rules, rosters, and the scenarios or folders of scenarios whose odds to print
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// The successes that a check takes, with a table for each: 1..3 [default: 1]
    #[arg(long, value_name = "RANGE")]
    pub need: Option<String>,
    #[command(flatten)]
    #[serde(flatten)]
    pub rungs: Rungs,
    /// Print only these sections [default: all]
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', ignore_case = true)]
    pub sections: Vec<Section>,
    /// Add a table of encounter budgets, for side a of this battle
    #[arg(long, value_name = "FILE")]
    pub party: Option<PathBuf>,
    #[command(flatten)]
    #[serde(flatten)]
    pub encounters: Encounters,
    #[command(flatten)]
    #[serde(flatten)]
    pub options: Options,
}

/// In the order in which they are printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Section {
    Rules,
    Ladder,
    Checks,
    Opposed,
    Attacks,
    Morale,
    Units,
    League,
    Budgets,
    Encounters,
    Cards,
}

impl Book {
    pub fn has(&self, section: Section) -> bool {
        self.sections.is_empty() || self.sections.contains(&section)
    }
}

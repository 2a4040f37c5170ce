//! `ifsim book`.

use super::Options;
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
    /// Add a table of named difficulties, each a DR or a DR and a need: Easy=3,Hard=5,Heroic=5/3
    #[arg(long, value_name = "NAME=DR,...", value_delimiter = ',')]
    pub ladder: Vec<String>,
    /// Print only these sections [default: all]
    #[arg(long, value_name = "NAME,...", value_delimiter = ',', ignore_case = true)]
    pub sections: Vec<Section>,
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
    Encounters,
}

impl Book {
    pub fn has(&self, section: Section) -> bool {
        self.sections.is_empty() || self.sections.contains(&section)
    }
}

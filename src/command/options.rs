//! The options that the commands share.

use crate::engine::Engine;
use crate::input;
use crate::model::{Change, Diagnostics, Node, Place, Result, Value, limits};
use crate::report::Format;
use crate::study::PRECISIONS;
use std::path::PathBuf;

/// What is laid over and under the files.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Input")]
pub struct Input {
    /// Change a value, by its dotted path: a.cover=heavy, rules.dr.attack=5
    #[arg(long, value_name = "PATH=VALUE")]
    pub set: Vec<String>,
    /// Read house rules or an armory first, as if the files included it
    #[arg(long, value_name = "FILE")]
    pub rules: Vec<PathBuf>,
}

#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Playing")]
pub struct Options {
    /// Trials to play [default: the scenario's, or 1000000]
    #[arg(long, value_name = "N", value_parser = trials)]
    pub trials: Option<u64>,
    /// Play until the chance of each ending is known to within P, such as 0.001
    #[arg(long, value_name = "P", value_parser = precision, conflicts_with = "trials")]
    pub precision: Option<f64>,
    /// The same seed gives the same results [default: the scenario's, or 1]
    #[arg(long, value_name = "S", value_parser = clap::value_parser!(u64).range(..=i64::MAX as u64))]
    pub seed: Option<u64>,
    /// How the figures are worked out [default: fast for `run`, auto for the studies]
    #[arg(long, ignore_case = true)]
    pub engine: Option<Engine>,
    #[command(flatten)]
    pub input: Input,
    #[command(flatten)]
    pub output: Output,
}

/// What changes no figure.
#[derive(Clone, Debug, Default, clap::Args)]
#[command(next_help_heading = "Output")]
pub struct Output {
    /// Where the results' folders go [default: output]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// What to print [default: table]
    #[arg(long, ignore_case = true)]
    pub format: Option<Format>,
    /// Decimals in printed tables
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(..=12))]
    pub digits: Option<u8>,
    /// Also write the tables as one Excel workbook
    #[arg(long)]
    pub xlsx: bool,
    /// Show the report in a browser
    #[arg(long)]
    pub open: bool,
    /// Run again whenever one of the files is saved
    #[arg(long)]
    pub watch: bool,
    /// Threads to use [default: one for each core]
    #[arg(long, value_name = "T", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
}

impl Input {
    pub fn changes(&self) -> Result<Vec<Change>> {
        let mut diagnostics = Diagnostics::default();
        let changes =
            self.set.iter().filter_map(|text| diagnostics.keep(input::change("--set", text))).collect();
        diagnostics.or(changes)
    }
}

impl Options {
    /// Every `--set`, then `--trials` and `--seed`, which are keys of a scenario too.
    pub fn changes(&self) -> Result<Vec<Change>> {
        let mut changes = self.input.changes()?;
        for (path, value) in [("trials", self.trials), ("seed", self.seed)] {
            let node =
                value.map(|value| Node::new(Value::Whole(value as i64), &Place::named(format!("--{path}"))));
            changes.extend(node.map(|node| Change { path: path.into(), node }));
        }
        Ok(changes)
    }
}

fn trials(text: &str) -> std::result::Result<u64, String> {
    let trials = text.replace(['_', ','], "").parse::<f64>().ok().filter(|trials| trials.fract() == 0.0);
    let trials = trials.map(|trials| trials as u64).filter(|trials| (1..=limits::TRIALS).contains(trials));
    trials.ok_or(format!("give a whole number from 1 to {}", limits::TRIALS))
}

fn precision(text: &str) -> std::result::Result<f64, String> {
    let precision = text.parse().ok().filter(|precision| PRECISIONS.contains(precision));
    precision.ok_or("give a fraction from 0.00001 to 0.5; 0.001 is a tenth of a percentage point".into())
}

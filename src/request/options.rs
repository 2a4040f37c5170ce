//! The options that several requests share.

use super::{Precision, SearchTrials, Seed, Trials};
use engine::Engine;
use model::{Change, Diagnostics, Node, Place, Result, Value};
use serde::Serialize;
use std::path::PathBuf;

/// What is laid over and under the files.
#[derive(Clone, Debug, Default, clap::Args, Serialize)]
#[command(next_help_heading = "Input")]
pub struct Input {
    /// Change a value, by its dotted path: a.cover=heavy, rules.dr.attack=5
    #[arg(long, value_name = "PATH=VALUE")]
    pub set: Vec<String>,
    /// Take a value away, before any --set: a.leader, b.units
    #[arg(long, value_name = "PATH")]
    pub unset: Vec<String>,
    /// Read house rules or an armory first, as if the files included it
    #[arg(long, value_name = "FILE")]
    pub rules: Vec<PathBuf>,
}

#[derive(Clone, Debug, Default, clap::Args, Serialize)]
#[command(next_help_heading = "Playing")]
pub struct Options {
    /// Trials to play [default: the scenario's, or 1000000; on a map, 100000]
    #[arg(long, value_name = "N")]
    pub trials: Option<Trials>,
    /// Play until the chance of each ending is known to within P, such as 0.001
    #[arg(long, value_name = "P", conflicts_with = "trials")]
    pub precision: Option<Precision>,
    /// The same seed gives the same results [default: the scenario's, or 1]
    #[arg(long, value_name = "S")]
    pub seed: Option<Seed>,
    /// How units choose: by a fixed list, as competent players would, or by a long search [default: the scenario's, or sensible]
    #[arg(long, ignore_case = true, value_parser = ["simple", "sensible", "smart"])]
    pub play: Option<String>,
    /// The most trials in which a side searches for its plan [default: the scenario's, or by the battle's size]
    #[arg(long, value_name = "N")]
    pub search: Option<SearchTrials>,
    /// How the figures are worked out [default: fast for `run`, auto for the studies]
    #[arg(long, ignore_case = true)]
    pub engine: Option<Engine>,
    #[command(flatten)]
    #[serde(flatten)]
    pub input: Input,
}

#[derive(Debug, Default, clap::Args, Serialize)]
pub struct Vary {
    /// A value to vary, and its range: b.units.raider=4..16, field.distance=0..40:5, a.cover=light,heavy
    #[arg(long, required = true, value_name = "PATH=RANGE")]
    pub vary: Vec<String>,
}

#[derive(Debug, Default, clap::Args, Serialize)]
pub struct Respend {
    /// Bring these units, or `all`, to the point budgets at hand, spending where their side gains most
    #[arg(long, value_name = "ID,ID...", value_delimiter = ',')]
    pub respend: Vec<String>,
}

impl Input {
    pub fn changes(&self) -> Result<Vec<Change>> {
        let mut diagnostics = Diagnostics::default();
        let unset =
            self.unset.iter().map(|path| Change::unset(path, &Place::named(format!("--unset {path}"))));
        let set = self.set.iter().filter_map(|text| diagnostics.keep(input::change("--set", text)));
        let changes = unset.chain(set).collect();
        diagnostics.or(changes)
    }
}

impl Options {
    pub fn trials(&self) -> Option<u64> {
        self.trials.map(|trials| trials.0)
    }

    pub fn precision(&self) -> Option<f64> {
        self.precision.map(|precision| precision.0)
    }

    /// Every `--unset` and `--set`, then `--trials`, `--seed`, `--search` and `--play`, which are keys of a scenario too.
    pub fn changes(&self) -> Result<Vec<Change>> {
        let mut changes = self.input.changes()?;
        let (seed, search) = (self.seed.map(|seed| seed.0), self.search.map(|search| search.0));
        for (path, value) in [("trials", self.trials()), ("seed", seed), ("search", search)] {
            let node =
                value.map(|value| Node::new(Value::Whole(value as i64), &Place::named(format!("--{path}"))));
            changes.extend(node.map(|node| Change { path: path.into(), node }));
        }
        let play = self
            .play
            .as_ref()
            .map(|play| Node::new(Value::Text(play.to_lowercase()), &Place::named("--play")));
        changes.extend(play.map(|node| Change { path: "play".into(), node }));
        Ok(changes)
    }
}

//! Scenario in, summary out.

mod block;
mod campaign;
mod certain;
mod control;
mod dice;
mod driver;
pub mod equilibrium;
mod exact;
mod mission;
pub mod parallel;
mod planned;
pub mod race;
mod scalar;
pub mod search;
mod seed;
mod summary;
#[cfg(test)]
mod tests;
pub mod trace;

pub use block::Scorer;
pub use control::Control;
pub use driver::{Run, block_size, figure_names, is_chance, is_quick, scalar_parts};
pub use lanes::{InstructionSet, Refusal};
pub use ledger::{Distribution, Heat, Ledger};
use model::{Diagnostics, Scenario};
pub use planned::Planned;
pub use scalar::Draws;
pub use seed::{Stream, derive as derive_seed};
pub use summary::{Figure, Summary};

/// How a scenario's figures are worked out.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, clap::ValueEnum, serde::Deserialize, serde::Serialize,
)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Engine {
    /// Plays every trial on the vector kernel
    #[default]
    Fast,
    /// Plays every trial, rolling each die
    Dice,
    /// Works the probabilities out, if the scenario is small enough
    Exact,
    /// Exact where that is the cheaper, and otherwise fast
    Auto,
}

impl Engine {
    /// The name that the command line and the CSV files use.
    pub fn name(self) -> &'static str {
        match self {
            Self::Fast => "fast",
            Self::Dice => "dice",
            Self::Exact => "exact",
            Self::Auto => "auto",
        }
    }
}

/// How much to play.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effort {
    Trials(u64),
    /// Until the interval of each way to end is at most this far from its value.
    Precision(f64),
}

impl Effort {
    /// The most trials that this can take.
    pub fn most_trials(self) -> u64 {
        match self {
            Self::Trials(trials) => trials,
            Self::Precision(precision) => (1.0 / (precision * precision)).ceil() as u64,
        }
    }
}

/// All that a result depends on, apart from its scenario.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Method {
    pub engine: Engine,
    pub effort: Effort,
    pub seed: u64,
}

impl Method {
    pub fn stream(self, stream: Stream) -> Self {
        Self { seed: stream.seed(self.seed), ..self }
    }

    /// For one of many runs, each with dice of its own.
    pub fn part(self, number: u64) -> Self {
        Self { seed: seed::derive(self.seed, number), ..self }
    }

    pub fn with_trials(self, trials: u64) -> Self {
        Self { effort: Effort::Trials(trials), ..self }
    }

    pub fn at_most(self, trials: u64) -> Self {
        self.with_trials(self.effort.most_trials().min(trials))
    }

    /// For a run that has this weight in a blend.
    pub fn weighted(self, weight: f64) -> Self {
        self.with_trials((self.effort.most_trials() as f64 * weight).ceil() as u64)
    }
}

/// Why there is no result.
#[derive(Clone, Debug)]
pub enum Stop {
    Refused(Diagnostics),
    Cancelled,
}

pub type Result<T> = std::result::Result<T, Stop>;

impl<F: Into<Diagnostics>> From<F> for Stop {
    fn from(diagnostics: F) -> Self {
        Self::Refused(diagnostics.into())
    }
}

/// Plays a scenario. If it is cancelled once some trials are done, the summary is of those, and says so.
pub fn play(scenario: &Scenario, method: Method, control: &Control) -> Result<Summary> {
    play_planned(&Planned::new(scenario, method.seed, true, control)?, method, control)
}

pub fn play_planned(planned: &Planned, method: Method, control: &Control) -> Result<Summary> {
    let mut run = Run::new(&planned.scenario, method, control)?;
    run.luck = planned.luck;
    let played = run.fulfil(method.effort, control).and_then(|()| run.figures(control));
    let summary = match played {
        Err(Stop::Cancelled) if run.trials() > 0 => run.summary(run.own_figures(), true),
        figures => run.summary(figures?, false),
    };
    Ok(Summary { plans: planned.plans.clone(), ..summary })
}

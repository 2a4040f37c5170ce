//! The library's public surface, which is kept for good.

use engine::{Control, Engine, Stop};
use input::{Draft, Files};
use model::{Change, Diagnostics, Place, did_you_mean};
use request::PRECISIONS;
use std::fmt;
use std::path::Path;
use study::{Case, Settings};

/// A scenario file, with all that it includes.
#[derive(Clone, Debug)]
pub struct Scenario(Draft);

/// How to run a scenario. By default the `fast` engine plays the scenario's own trials and seed.
#[derive(Clone, Debug, Default)]
pub struct Options {
    settings: Settings,
    trials: Option<u64>,
    seed: Option<u64>,
}

/// What a run found.
#[derive(Clone, Debug)]
pub struct Results {
    figures: Vec<Figure>,
    warnings: Vec<String>,
}

/// One row of the summary.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Figure {
    /// The metric, then a dot and the subject if it has one: `goal`, `win.a`, `survival.a.trooper`.
    pub name: String,
    /// A probability as a fraction, or a mean.
    pub value: f64,
    /// The lower bound of the 95% interval; the value itself where that is exact.
    pub low: f64,
    /// The upper bound.
    pub high: f64,
    /// 0 where the figure is exact.
    pub trials: u64,
    /// The engine that gave it, which is never [`Engine::Auto`].
    pub engine: Engine,
}

/// Everything that is wrong with the input. It prints with each place and how to fix it.
pub struct Error(Diagnostics);

impl Scenario {
    /// Reads a TOML scenario or a stored `result.json`. Its values are checked when it is run.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Files::default().load(path.as_ref(), &[]).map(Self).map_err(Error)
    }

    /// Changes a value, as `--set PATH=VALUE` does.
    pub fn set(&mut self, path: &str, value: impl fmt::Display) -> Result<&mut Self, Error> {
        Files::default().apply(&mut self.0, &change(path, value)).map_err(Error)?;
        Ok(self)
    }

    /// Takes a value away, as `--unset PATH` does.
    pub fn unset(&mut self, path: &str) -> Result<&mut Self, Error> {
        let change = Change::unset(path, &Place::named(format!("unset {path}")));
        Files::default().apply(&mut self.0, &change).map_err(Error)?;
        Ok(self)
    }

    /// Checks the scenario and plays it. It writes no files.
    pub fn run(&self, options: &Options) -> Result<Results, Error> {
        if options.settings.precision.is_some_and(|precision| !PRECISIONS.contains(&precision)) {
            return Err(Error(Diagnostics::plain(
                "this precision is out of range",
                format!("use one in {PRECISIONS:?}"),
            )));
        }
        let mut draft = self.0.clone();
        for (path, value) in [("trials", options.trials), ("seed", options.seed)] {
            value
                .map_or(Ok(()), |value| draft.tree.apply(&change(path, value)))
                .map_err(|diagnostic| Error(diagnostic.into()))?;
        }
        let case = Case::new(&draft, options.settings).map_err(Error)?;
        let summary =
            engine::play(&case.scenario, case.method(), &Control::default()).map_err(|stop| match stop {
                Stop::Refused(diagnostics) => Error(diagnostics),
                Stop::Cancelled => unreachable!("nobody else has the control"),
            })?;
        let figures = summary.figures.iter().map(|figure| {
            let stats::Estimate { value, low, high } = figure.estimate();
            Figure { name: figure.name(), value, low, high, trials: figure.trials, engine: figure.engine }
        });
        let warnings = draft
            .warnings
            .0
            .into_iter()
            .chain(case.warnings().0)
            .map(|diagnostic| Diagnostics::from(diagnostic).to_string());
        Ok(Results { figures: figures.collect(), warnings: warnings.collect() })
    }
}

fn change(path: &str, value: impl fmt::Display) -> Change {
    let text = value.to_string();
    Change { path: path.into(), node: input::value(&text, &Place::named(format!("{path}={text}"))) }
}

impl Options {
    /// Chooses the engine.
    pub fn engine(mut self, engine: Engine) -> Self {
        self.settings.engine = engine;
        self
    }

    /// Plays this many trials, in place of any precision.
    pub fn trials(mut self, trials: u64) -> Self {
        (self.trials, self.settings.precision) = (Some(trials), None);
        self
    }

    /// Plays until the interval of each way to end is at most this far from its value.
    pub fn precision(mut self, precision: f64) -> Self {
        self.settings.precision = Some(precision);
        self
    }

    /// Chooses the seed, which is below 2^63.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = Some(seed);
        self
    }
}

impl Results {
    /// Every figure, in the order of `summary.csv`.
    pub fn figures(&self) -> &[Figure] {
        &self.figures
    }

    /// One figure, by its name.
    pub fn figure(&self, name: &str) -> Result<&Figure, Error> {
        self.figures.iter().find(|figure| figure.name == name).ok_or_else(|| {
            let help = did_you_mean(name, self.figures.iter().map(|figure| figure.name.as_str()));
            Error(Diagnostics::plain(format!("there is no figure `{name}`"), help))
        })
    }

    /// What did not stop the run but may not be meant, such as points left unspent.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// As it is displayed, since that is what `main` and `unwrap` show.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

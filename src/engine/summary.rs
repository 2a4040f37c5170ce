//! What a run found.

use super::Engine;
use super::search::Plans;
use ledger::{Distribution, Heat};
use stats::{Estimate, Measure};

#[derive(Clone, Debug)]
pub struct Summary {
    pub figures: Vec<Figure>,
    pub distributions: Vec<Distribution>,
    /// For each side of a battle on a map.
    pub heat: Vec<Heat>,
    /// The engine that did play it, which is never `Auto`.
    pub engine: Engine,
    pub trials: u64,
    /// The run was interrupted.
    pub partial: bool,
    /// See [`crate::Planned`].
    pub plans: Vec<Option<Plans>>,
}

#[derive(Clone, Debug)]
pub struct Figure {
    pub metric: &'static str,
    pub subject: String,
    pub measure: Measure,
    pub engine: Engine,
    pub trials: u64,
}

impl Figure {
    /// As it is written on a command line: `goal`, `win.a`.
    pub fn name(&self) -> String {
        if self.subject.is_empty() { self.metric.into() } else { format!("{}.{}", self.metric, self.subject) }
    }

    pub fn is(&self, name: &str) -> bool {
        name.split_once('.').unwrap_or((name, "")) == (self.metric, &self.subject)
    }

    pub fn estimate(&self) -> Estimate {
        self.measure.estimate()
    }

    pub fn named<'a>(figures: &'a [Self], name: &str) -> Option<&'a Self> {
        figures.iter().find(|figure| figure.is(name))
    }
}

impl Summary {
    /// Those of a battle that had a search.
    pub fn battle_plans(&self) -> Option<&Plans> {
        self.plans.first()?.as_ref()
    }

    /// A figure that this kind of scenario always has. Any other name is a fault of the caller.
    #[track_caller]
    pub fn get(&self, name: &str) -> Estimate {
        let Some(figure) = Figure::named(&self.figures, name) else { panic!("there is no figure {name}") };
        figure.estimate()
    }
}

//! What a run found.

use super::Engine;
use super::search::Plans;
use crate::stats::{Estimate, Measure};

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
    /// Those of a battle's smart sides.
    pub plans: Option<Box<Plans>>,
    /// By a campaign's stage, those of its last scene. It is empty without a smart side.
    pub stage_plans: Vec<Option<Plans>>,
}

#[derive(Clone, Debug)]
pub struct Figure {
    pub metric: &'static str,
    pub subject: String,
    pub measure: Measure,
    pub engine: Engine,
    pub trials: u64,
}

/// For each subject, a figure at each of some whole numbers.
#[derive(Clone, Debug)]
pub struct Distribution {
    pub name: &'static str,
    /// What the numbers count.
    pub over: &'static str,
    pub numbers: Vec<i32>,
    pub series: Vec<(String, Vec<Measure>)>,
}

/// For each square in reading order, a side's mean over the trials.
#[derive(Clone, Debug)]
pub struct Heat {
    /// The turns that its units began there.
    pub turns: Vec<f64>,
    /// Its units that went down there.
    pub downs: Vec<f64>,
    /// The armor and health that its units removed while they stood there.
    pub damage: Vec<f64>,
}

impl Heat {
    pub fn layers(&self) -> [&[f64]; 3] {
        [&self.turns, &self.downs, &self.damage]
    }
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
    /// A figure that this kind of scenario always has.
    pub fn get(&self, name: &str) -> Estimate {
        Figure::named(&self.figures, name).map(Figure::estimate).unwrap_or_default()
    }
}

impl Distribution {
    /// Leaves off the numbers at the end that never come up.
    pub(super) fn trimmed(mut self) -> Self {
        let last = |measures: &[Measure]| measures.iter().rposition(|measure| measure.value > 0.0);
        let length =
            self.series.iter().filter_map(|(_, measures)| last(measures)).max().map_or(0, |last| last + 1);
        self.numbers.truncate(length);
        self.series.iter_mut().for_each(|(_, measures)| measures.truncate(length));
        self
    }
}

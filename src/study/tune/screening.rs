//! Quick looks at many points, under the plans at hand, and a smooth fit of each goal's figure to them.

use super::space::{Point, Space};
use crate::regression::{Features, Regression, logit, logit_variance};
use crate::{Case, Goal, play_all, stalemate};
use engine::{Control, Figure, Planned, Result, Stream, parallel};
use indexmap::IndexMap;
use stats::Measure;

pub const GLANCE: u64 = 1_000;
/// A mean is fitted on a scale on which its goal is this wide, as one from 45% to 55% is in log-odds.
const WIDTH: f64 = 0.4;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Term {
    Always,
    /// What the plans at hand add, by their number.
    Plans(usize),
    Slope(usize),
    Bend(usize, usize),
    Value(usize, usize),
}

pub struct Screening<'a> {
    pub space: &'a Space,
    cases: &'a [Case],
    /// Each with the number of its case, and its fit.
    goals: Vec<(usize, &'a Goal, Regression<Term>)>,
    start: Point,
    /// Whether an illegal build will be mended.
    respends: bool,
    plans: Vec<Planned>,
    changes_of_plans: usize,
    /// Under the plans at hand: the largest miss of each point, in widths of the goal, and its trials.
    pub seen: IndexMap<Point, (f64, u64)>,
    control: &'a Control,
}

impl<'a> Screening<'a> {
    pub fn new(
        space: &'a Space,
        cases: &'a [Case],
        goals: &'a [Vec<Goal>],
        respends: bool,
        control: &'a Control,
    ) -> Self {
        let goals = goals
            .iter()
            .enumerate()
            .flat_map(|(case, goals)| goals.iter().map(move |goal| (case, goal, Regression::default())));
        let (start, goals) = (space.start(), goals.collect());
        Self {
            space,
            cases,
            goals,
            start,
            respends,
            plans: Vec::new(),
            changes_of_plans: 0,
            seen: IndexMap::new(),
            control,
        }
    }

    /// One for each case. What was seen under other plans still teaches the fit.
    pub fn adopt(&mut self, plans: Vec<Planned>) {
        if !plans.iter().map(Planned::most_played).eq(self.plans.iter().map(Planned::most_played)) {
            self.changes_of_plans += 1;
            self.seen.clear();
        }
        self.plans = plans;
    }

    /// Plays those that have had fewer trials.
    pub fn look(&mut self, points: Vec<Point>, trials: u64) -> Result<()> {
        let new =
            points.into_iter().filter(|point| self.seen.get(point).is_none_or(|(_, had)| *had < trials));
        let points = Vec::from_iter(indexmap::IndexSet::<Point>::from_iter(new));
        let scenarios = parallel::try_map(&points, |point| {
            self.control.check()?;
            let variants = self.space.variants(self.cases, point);
            let is_sound =
                variants.iter().all(|it| it.gap.is_none() && (it.breach.is_none() || self.respends));
            let planned = variants
                .iter()
                .zip(&self.plans)
                .map(|(it, plans)| (Planned::like(&it.scenario, plans).scenario, it.method));
            Ok(is_sound.then(|| Vec::from_iter(planned)))
        })?;
        let runs = scenarios.iter().flatten().flatten();
        let runs = runs.map(|(scenario, method)| {
            (scenario, method.stream(Stream::Choosing).part(trials).with_trials(trials))
        });
        let played = play_all(runs, self.control)?;
        let mut played = played.chunks(self.cases.len());
        for (point, scenarios) in points.into_iter().zip(&scenarios) {
            let figures = scenarios.as_ref().and_then(|_| played.next());
            let miss = figures.map_or(f64::INFINITY, |figures| self.observe(&point, figures));
            self.seen.insert(point, (miss, trials));
        }
        self.goals.iter_mut().for_each(|(.., fit)| fit.fit());
        Ok(())
    }

    /// Gives the largest miss.
    fn observe(&mut self, point: &[usize], figures: &[std::sync::Arc<[Figure]>]) -> f64 {
        let (features, mut largest) = (self.features(point), f64::NEG_INFINITY);
        for (case, goal, fit) in &mut self.goals {
            let measure = Figure::named(&figures[*case], &goal.figure)
                .map(|it| it.measure)
                .filter(|it| !it.value.is_nan());
            let is_stalemate = goal.figure.starts_with("score.")
                && stalemate::is_stalemate(stalemate::share(&figures[*case]));
            let Some(measure) = measure.filter(|_| !is_stalemate) else { return f64::INFINITY };
            largest = largest.max(goal.relative_miss(measure.value));
            let scale = WIDTH / goal.width();
            let variance = if measure.is_fraction {
                logit_variance(measure)
            } else {
                0.02 + measure.variance * scale * scale
            };
            fit.observe(&features, scaled(goal, measure), variance);
        }
        largest
    }

    /// By how much the fit misses the goals together. Below 0 it meets them all.
    pub fn expected_miss(&self, point: &[usize], bounds: &[[f64; 2]]) -> f64 {
        let features = self.features(point);
        let misses = self.goals.iter().zip(bounds).map(|((.., fit), [least, most])| {
            let value = fit.predict(&features);
            (least - value).max(value - most)
        });
        let (sum, largest) =
            misses.fold((0.0, f64::NEG_INFINITY), |(sum, largest), it| (sum + it.max(0.0), it.max(largest)));
        if sum > 0.0 { sum } else { largest }
    }

    /// Those of each goal, on the scale of its fit.
    pub fn bounds(&self) -> Vec<[f64; 2]> {
        let of = |(case, goal, _): &(usize, &Goal, _)| {
            let is_chance = engine::is_chance(&self.cases[*case].scenario, &goal.figure);
            [goal.least, goal.most].map(|bound| match bound {
                ..=0.0 if is_chance => f64::NEG_INFINITY,
                1.0.. if is_chance => f64::INFINITY,
                _ => scaled(goal, Measure::exact(bound, is_chance)),
            })
        };
        self.goals.iter().map(of).collect()
    }

    fn features(&self, point: &[usize]) -> Features<Term> {
        let mut features = vec![(Term::Always, 5.0), (Term::Plans(self.changes_of_plans), 0.3)];
        let moved = (0..point.len()).filter(|axis| point[*axis] != self.start[*axis]);
        let moved = Vec::from_iter(moved.map(|axis| {
            (
                axis,
                (point[axis] as f64 - self.start[axis] as f64)
                    / self.space.grid.axes[axis].values.len() as f64,
            )
        }));
        for (index, &(axis, by)) in moved.iter().enumerate() {
            features.extend([(Term::Slope(axis), 6.0 * by), (Term::Value(axis, point[axis]), 0.4)]);
            features.extend(
                moved[index..]
                    .iter()
                    .map(|(other, other_by)| (Term::Bend(axis, *other), 2.0 * by * other_by)),
            );
        }
        features
    }
}

fn scaled(goal: &Goal, measure: Measure) -> f64 {
    if measure.is_fraction {
        logit(measure.value)
    } else {
        (measure.value - goal.middle()) * WIDTH / goal.width()
    }
}

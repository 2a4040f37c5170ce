//! The race among the kinds of build, and its finals on fresh trials.

use super::kinds::Kinds;
use super::scores::Scores;
use super::space::Space;
use engine::race::{Field, Pooled, Race};
use engine::{Control, Result};
use stats::{Measure, z_for};

/// The chance that a race misses a kind which is better than its winner by more than the tolerance.
/// It is split over the kinds, and over the rounds that one kind can have.
const RISK: f64 = 0.01;
const ROUNDS: u32 = 20;
const FIRST_TRIALS: u64 = 256;
/// The trials of a kind that is out of contention, but too near a level to be counted above or below it.
const CLOSE_TRIALS: u64 = 4096;
/// Finalists beyond those that were asked for, since the race cannot order the last places.
const RESERVES: usize = 5;

/// How sure a race must be.
#[derive(Clone, Copy, Debug)]
pub struct StopRule {
    /// How far its winner may be from the true best.
    pub tolerance: f64,
    /// The trials after which it gives up telling kinds apart.
    pub most_trials: Option<u64>,
}

pub struct Standings<'a> {
    pub space: &'a Space,
    pub kinds: &'a Kinds,
    pub by_template: Vec<Scores<'a>>,
    pub stop_rule: StopRule,
    pub control: &'a Control,
}

pub struct Finish {
    /// Kinds and their scores, the best first. No trial that chose a finalist counts in its score.
    pub top: Vec<(u32, Measure)>,
    /// How much better than the first any entrant may be: the tolerance, unless the trials ran out.
    pub slack: f64,
}

impl Standings<'_> {
    /// The best `places` of one or more entrants.
    pub fn race(&mut self, entrants: &[u32], places: usize) -> Result<Finish> {
        let efforts = self.by_template.iter().map(|scores| scores.template.method.effort.most_trials());
        let z = z_for(RISK / (f64::from(ROUNDS) * entrants.len() as f64));
        let race = Race {
            reserves: RESERVES,
            tolerance: self.stop_rule.tolerance,
            // The last place is not worth more trials than its score will be given with.
            most_for_a_place: efforts.max().unwrap_or(0),
            ..Race::new(places, z, FIRST_TRIALS, self.most_trials())
        };
        let mut finalists = race.run(self, entrants)?;
        for scores in &mut self.by_template {
            scores.start_afresh(&finalists, self.space, self.control)?;
        }
        let mut finals = Finals { standings: self, finalists: &finalists };
        let winner = Race { places: 1, reserves: 0, ..race }.run(&mut finals, entrants)?[0];
        let leads =
            entrants.iter().filter(|kind| **kind != winner).map(|kind| race.lead(self, *kind, winner));
        let slack = leads.fold(race.tolerance, f64::max);
        finalists.sort_unstable();
        stats::rank(&mut finalists, |kind| self.fresh(*kind).value);
        Ok(Finish {
            top: finalists.iter().take(places).map(|&kind| (kind, self.fresh(kind))).collect(),
            slack,
        })
    }

    /// Plays on the kinds that could lie on either side of one of these levels.
    pub fn resolve_levels(&mut self, levels: &[f64]) -> Result<()> {
        let mut near = self.kinds.all();
        let mut trials = FIRST_TRIALS;
        while trials < CLOSE_TRIALS {
            trials *= 2;
            near.retain(|&kind| {
                levels.iter().any(|level| !self.pooled(kind).score.estimate().excludes(*level))
            });
            self.top_up(&near, trials.min(self.most_trials()))?;
        }
        Ok(())
    }

    fn fresh(&self, kind: u32) -> Measure {
        Measure::blend(self.by_template.iter().map(|scores| (scores.template.weight, scores.fresh(kind))))
    }

    fn most_trials(&self) -> u64 {
        self.stop_rule.most_trials.unwrap_or(FIRST_TRIALS << ROUNDS)
    }
}

impl Field for Standings<'_> {
    fn top_up(&mut self, kinds: &[u32], trials: u64) -> Result<()> {
        self.by_template
            .iter_mut()
            .try_for_each(|scores| scores.top_up(kinds, trials, self.space, self.control))
    }

    fn pooled(&self, kind: u32) -> Pooled {
        let parts = self.by_template.iter().map(|scores| (scores.template.weight, scores.pooled(kind)));
        let trials = parts.clone().map(|(_, part)| part.trials).min().unwrap_or(u64::MAX);
        Pooled { score: Measure::blend(parts.map(|(weight, part)| (weight, part.score))), trials }
    }
}

/// The same field, in which only a finalist can lead, and by its fresh score.
struct Finals<'s, 'a> {
    standings: &'s mut Standings<'a>,
    finalists: &'s [u32],
}

impl Field for Finals<'_, '_> {
    fn top_up(&mut self, kinds: &[u32], trials: u64) -> Result<()> {
        self.standings.top_up(kinds, trials)
    }

    fn pooled(&self, kind: u32) -> Pooled {
        self.standings.pooled(kind)
    }

    fn standing(&self, kind: u32, _: f64) -> f64 {
        if self.finalists.contains(&kind) { self.standings.fresh(kind).value } else { -1.0 }
    }
}

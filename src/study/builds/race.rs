//! Finds the best kinds: a few trials for all, and twice as many, again and again, for those in contention.

use super::kinds::Kinds;
use super::scores::Scores;
use super::space::Space;
use engine::parallel;
use engine::{Control, Result};
use stats::{Estimate, Measure, z_for};

/// The chance that a race misses a kind which is better than its winner by more than the tolerance.
/// It is split over the kinds, and over the looks that one kind can have.
const RISK: f64 = 0.01;
const LOOKS: u32 = 20;
const FIRST_LOOK: u64 = 256;
/// The trials of a kind that is out of contention, but too near a level to be counted above or below it.
const CLOSE_LOOK: u64 = 4096;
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

pub struct Race<'a> {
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

impl Race<'_> {
    /// The best `places` of one or more entrants.
    pub fn run(&mut self, entrants: &[u32], places: usize) -> Result<Finish> {
        let z = z_for(RISK / (f64::from(LOOKS) * entrants.len() as f64));
        let mut finalists = self.qualify(entrants, places, z)?;
        for scores in &mut self.by_template {
            scores.start_afresh(&finalists, self.space, self.control)?;
        }
        loop {
            finalists.sort_by(|a, b| self.fresh(*b).value.total_cmp(&self.fresh(*a).value).then(a.cmp(b)));
            let (winner, bar) = (finalists[0], self.pooled(finalists[0]).interval(z));
            let is_rival =
                |kind: &u32| *kind != winner && self.lead(*kind, bar, z) > self.stop_rule.tolerance;
            let rivals: Vec<_> = parallel::filter(&entrants, is_rival);
            if rivals.is_empty() || !self.look_again(&[&rivals[..], &[winner]].concat())? {
                let slack = rivals
                    .iter()
                    .map(|kind| self.lead(*kind, bar, z))
                    .fold(self.stop_rule.tolerance, f64::max);
                let top = finalists.iter().take(places).map(|&kind| (kind, self.fresh(kind))).collect();
                return Ok(Finish { top, slack });
            }
        }
    }

    /// Plays on the kinds that could lie on either side of one of these levels.
    pub fn look_closely(&mut self, levels: &[f64]) -> Result<()> {
        let mut near = self.kinds.all();
        loop {
            near.retain(|&kind| {
                let score = self.pooled(kind).estimate();
                self.trials(kind) < CLOSE_LOOK && levels.iter().any(|level| !score.excludes(*level))
            });
            if !self.look_again(&near)? {
                return Ok(());
            }
        }
    }

    pub fn pooled(&self, kind: u32) -> Measure {
        Measure::blend(self.by_template.iter().map(|scores| (scores.template.weight, scores.pooled(kind))))
    }

    fn fresh(&self, kind: u32) -> Measure {
        Measure::blend(self.by_template.iter().map(|scores| (scores.template.weight, scores.fresh(kind))))
    }

    fn trials(&self, kind: u32) -> u64 {
        self.by_template.iter().map(|scores| scores.trials(kind)).min().unwrap_or(u64::MAX)
    }

    fn most_trials(&self) -> u64 {
        self.stop_rule.most_trials.unwrap_or(FIRST_LOOK << LOOKS)
    }

    /// The most that a kind could be ahead of a score.
    fn lead(&self, kind: u32, bar: Estimate, z: f64) -> f64 {
        self.pooled(kind).interval(z).minus(bar).high
    }

    /// The finalists. No other kind can beat the first, nor take the last place, by more than the tolerance.
    fn qualify(&mut self, entrants: &[u32], places: usize, z: f64) -> Result<Vec<u32>> {
        self.top_up(entrants, FIRST_LOOK)?;
        // The last place is not worth more trials than its score will be given with.
        let enough = self
            .by_template
            .iter()
            .map(|scores| scores.template.method.effort.most_trials())
            .max()
            .unwrap_or(0);
        loop {
            // By what they are sure to reach, or a lucky kind with few trials would be the one to beat.
            let mut ranked: Vec<_> = parallel::map_init(
                &entrants,
                usize::MAX,
                || (),
                |(), &kind| (self.pooled(kind).interval(z).low, kind),
            );
            ranked.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
            let ranked: Vec<_> = ranked.into_iter().map(|(_, kind)| kind).collect();
            let (finalists, rest) = ranked.split_at(ranked.len().min(places + RESERVES));
            let [first, last] =
                [0, places.min(ranked.len()) - 1].map(|place| self.pooled(ranked[place]).interval(z));
            let contends = |kind: &u32| {
                let could_beat = |bar| self.lead(*kind, bar, z) > self.stop_rule.tolerance;
                could_beat(first) || self.trials(*kind) < enough && could_beat(last)
            };
            let contenders: Vec<_> = parallel::filter(rest, contends);
            if contenders.is_empty() || !self.look_again(&[&contenders, finalists].concat())? {
                return Ok(finalists.to_vec());
            }
        }
    }

    /// Doubles the trials of those that have had the fewest, and says whether any could have more.
    fn look_again(&mut self, kinds: &[u32]) -> Result<bool> {
        let fewest =
            kinds.iter().map(|kind| self.trials(*kind)).min().filter(|had| *had < self.most_trials());
        fewest.map_or(Ok(false), |fewest| self.top_up(kinds, (2 * fewest).max(FIRST_LOOK)).map(|()| true))
    }

    fn top_up(&mut self, kinds: &[u32], target: u64) -> Result<()> {
        let target = target.min(self.most_trials());
        self.by_template
            .iter_mut()
            .try_for_each(|scores| scores.top_up(kinds, target, self.space, self.control))
    }
}

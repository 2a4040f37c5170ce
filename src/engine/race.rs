//! Finds the best of many noisy scores by racing: a few trials for all, and twice as many, again and again, for
//! those still in contention. With a budget for each round, it is successive halving.

use crate::{Result, parallel};
use stats::{Measure, ROUNDING};
use std::collections::BTreeSet;

/// The entrants of a race, by their numbers.
pub trait Field: Sync {
    /// Plays on those that have had fewer trials than this.
    fn top_up(&mut self, entrants: &[u32], trials: u64) -> Result<()>;

    fn pooled(&self, entrant: u32) -> Pooled;

    /// What entrants are ranked by. It is what they are sure to reach, or a lucky one with few trials would be the
    /// one to beat.
    fn standing(&self, entrant: u32, z: f64) -> f64 {
        (self.pooled(entrant).score.interval(z).low / ROUNDING).round()
    }

    /// Near copies share a family. Only its best takes a place, so they crowd out no others.
    fn family(&self, entrant: u32) -> u128 {
        entrant.into()
    }
}

/// A score from all of its trials so far.
#[derive(Clone, Copy, Default)]
pub struct Pooled {
    pub score: Measure,
    /// An exact score is worth any number.
    pub trials: u64,
}

#[derive(Clone, Copy)]
pub struct Race {
    pub places: usize,
    /// Leaders beyond those places, which are played on with them.
    pub reserves: usize,
    /// An entrant is in contention while an interval of so many standard errors allows it a lead of more than
    /// the tolerance.
    pub z: f64,
    pub tolerance: f64,
    /// The trials that each entrant gets, and those after which the race gives up telling entrants apart.
    pub first_trials: u64,
    pub most_trials: u64,
    /// The same for any place but the first.
    pub most_for_a_place: u64,
    /// About the most trials of one round. Contenders past it are out, the lowest scores first.
    pub round_trials: Option<u64>,
}

impl Pooled {
    pub fn add(&mut self, score: Measure, trials: u64) {
        *self = match score.trials {
            0 => Self { score, trials: u64::MAX },
            _ if self.trials == 0 => Self { score, trials },
            _ => {
                let share = trials as f64 / (self.trials + trials) as f64;
                let score = Measure::blend([(1.0 - share, self.score), (share, score)]);
                Self { score, trials: self.trials + trials }
            }
        };
    }
}

impl Race {
    pub fn new(places: usize, z: f64, first_trials: u64, most_trials: u64) -> Self {
        let (reserves, tolerance, round_trials) = (0, ROUNDING, None);
        Self {
            places,
            reserves,
            z,
            tolerance,
            first_trials,
            most_trials,
            most_for_a_place: most_trials,
            round_trials,
        }
    }

    /// The leaders, the best first.
    pub fn run(self, field: &mut dyn Field, entrants: &[u32]) -> Result<Vec<u32>> {
        let mut entrants = entrants.to_vec();
        field.top_up(&entrants, self.first_trials.min(self.most_trials))?;
        loop {
            let leaders = leaders(field, &entrants, self.places + self.reserves, self.z);
            let mut contenders = self.contenders(field, &entrants, &leaders);
            let had = contenders.iter().chain(&leaders).map(|it| field.pooled(*it).trials).min();
            let Some(had) = had.filter(|had| *had < self.most_trials) else { return Ok(leaders) };
            if let Some(budget) = self.round_trials {
                stats::rank(&mut contenders, |it| field.pooled(*it).score.value);
                contenders.truncate(((budget / had) as usize).saturating_sub(leaders.len()));
                entrants = [&leaders[..], &contenders].concat();
            }
            if contenders.is_empty() {
                return Ok(leaders);
            }
            field.top_up(&[contenders, leaders].concat(), (2 * had).min(self.most_trials))?;
        }
    }

    /// The most that one entrant could be ahead of another.
    pub fn lead(self, field: &dyn Field, entrant: u32, over: u32) -> f64 {
        let [own, other] = [entrant, over].map(|it| field.pooled(it).score.interval(self.z));
        own.minus(other).high
    }

    fn contenders(self, field: &dyn Field, entrants: &[u32], leaders: &[u32]) -> Vec<u32> {
        let contends = |&entrant: &u32| {
            let could_beat = |leader: u32| self.lead(field, entrant, leader) > self.tolerance;
            let kin = leaders.iter().find(|leader| field.family(**leader) == field.family(entrant));
            let to_beat = *kin.unwrap_or(&leaders[self.places.min(leaders.len()) - 1]);
            to_beat != entrant
                && (could_beat(leaders[0])
                    || field.pooled(entrant).trials < self.most_for_a_place && could_beat(to_beat))
        };
        parallel::filter(entrants, contends)
    }
}

/// The best of each family, the best first. Of equals, the lowest number wins.
pub fn leaders(field: &dyn Field, entrants: &[u32], count: usize, z: f64) -> Vec<u32> {
    let mut ranked = parallel::map_init(entrants, usize::MAX, || (), |(), &it| (field.standing(it, z), it));
    ranked.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
    let mut families = BTreeSet::new();
    ranked.into_iter().map(|(_, it)| it).filter(|it| families.insert(field.family(*it))).take(count).collect()
}

/// It is given the entrants' numbers, the round's number and the trials.
type PlayRound<'a> = &'a mut (dyn FnMut(&[u32], u64, u64) -> Result<Vec<Measure>> + Sync);

/// A field of entrants that one function plays.
pub struct Scoreboard<'a> {
    scores: Vec<Pooled>,
    rounds: u64,
    play: PlayRound<'a>,
}

impl<'a> Scoreboard<'a> {
    pub fn new(entrants: usize, play: PlayRound<'a>) -> Self {
        Self { scores: vec![Pooled::default(); entrants], rounds: 0, play }
    }
}

impl Field for Scoreboard<'_> {
    fn top_up(&mut self, entrants: &[u32], trials: u64) -> Result<()> {
        let short = Vec::from_iter(entrants.iter().copied().filter(|it| self.pooled(*it).trials < trials));
        let Some(had) = short.iter().map(|it| self.pooled(*it).trials).min() else { return Ok(()) };
        self.rounds += 1;
        for (entrant, score) in short.iter().zip((self.play)(&short, self.rounds, trials - had)?) {
            self.scores[*entrant as usize].add(score, trials - had);
        }
        Ok(())
    }

    fn pooled(&self, entrant: u32) -> Pooled {
        self.scores[entrant as usize]
    }
}

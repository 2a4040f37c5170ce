//! Each faction meets each other one, with the mix of lists that suits that enemy.
//!
//! There are too many lists to play all, and a fight with plans of its own is slow. So quick fights teach a model of a
//! list's strength (`screening`), the lists that it thinks likely have an audition, and the best of those
//! play the `finals`.

mod finals;
mod pool;
mod screening;
mod strength;

use super::lists::Lists;
use super::{Member, ScoredList};
use crate::fights::Fights;
use crate::random::Random;
use crate::{List, Outcome, Roster};
use engine::{Control, Method, Result};
use indexmap::IndexMap;
use pool::Pool;
use stats::Measure;
use strength::Strength;

const SCREENING_ROUNDS: usize = 8;

/// Two factions by their numbers, the lower first. Where there are none, all units are of faction 0.
pub type Pair = [usize; 2];
/// Lists with their weights.
pub(crate) type Mix = Vec<(List, f64)>;

pub struct Tournament {
    pub meetings: Vec<Meeting>,
}

pub struct Meeting {
    pub pair: Pair,
    /// For the first faction.
    pub outcome: Outcome,
    pub mixes: [Vec<Member>; 2],
    /// Of each side, the lists of its mix and the best with each unit. Scores are against the enemy's mix.
    pub entries: [Vec<ScoredList>; 2],
}

/// All that has been played, and what has been learnt from it.
pub(crate) struct Arena<'a> {
    roster: &'a Roster,
    pub method: Method,
    control: &'a Control,
    fights: IndexMap<Pair, Fights<'a>>,
    pub strength: Strength,
    pub pools: Vec<Pool>,
    pub random: Random,
    rounds: u64,
}

impl Tournament {
    /// Each faction against each other one: both, and the first one's score.
    pub fn scores(&self) -> Vec<(Pair, Outcome)> {
        let mut all = Vec::new();
        for &Meeting { pair: [a, b], outcome, .. } in
            self.meetings.iter().filter(|it| it.pair[0] != it.pair[1])
        {
            all.extend([
                ([a, b], outcome),
                ([b, a], Outcome { score: outcome.score.complement(), ..outcome }),
            ]);
        }
        all.sort_by_key(|(pair, _)| *pair);
        all
    }

    /// The best list that has a unit, and the faction against whose mix it scores that.
    pub fn best_with(&self, unit: usize) -> Option<(&ScoredList, usize)> {
        let sides =
            self.meetings.iter().flat_map(|it| [0, 1].map(|side| (&it.entries[side], it.pair[1 - side])));
        let entries = sides.flat_map(|(entries, enemy)| entries.iter().map(move |entry| (entry, enemy)));
        entries
            .filter(|(it, _)| it.list.counts[unit] > 0)
            .max_by(|a, b| a.0.score.value.total_cmp(&b.0.score.value))
    }
}

impl<'a> Arena<'a> {
    pub fn new(roster: &'a Roster, control: &'a Control) -> Self {
        let method = roster.battlefield.method;
        Self {
            roster,
            method,
            control,
            fights: IndexMap::new(),
            strength: Strength::default(),
            pools: (0..roster.factions().0.len().max(1)).map(|_| Pool::default()).collect(),
            random: Random::new(method.seed),
            rounds: 0,
        }
    }

    /// A faction that has no other to meet, meets itself.
    pub fn pairs(&self) -> Vec<Pair> {
        let count = self.pools.len();
        let pairs = (0..count).flat_map(|a| (a + 1..count).map(move |b| [a, b]));
        pairs.chain((count == 1).then_some([0, 0])).collect()
    }

    /// `show` is given the best lists so far.
    pub fn tournament(&mut self, lists: &Lists, show: &dyn Fn(Vec<List>)) -> Result<Tournament> {
        self.control.steps.plan(3 * self.pairs().len() as u64);
        let meetings = self.pairs().into_iter().map(|pair| self.meet(pair, lists, show));
        Ok(Tournament { meetings: meetings.collect::<Result<_>>()? })
    }

    pub fn meet(&mut self, pair: Pair, lists: &Lists, show: &dyn Fn(Vec<List>)) -> Result<Meeting> {
        let lists = pair.map(|faction| lists.of_faction(faction));
        self.screen(pair, &lists, SCREENING_ROUNDS)?;
        self.control.steps.advance(1);
        show(self.expected(pair, &lists)?.into_iter().map(|mut mix| mix.swap_remove(0).0).collect());
        self.finals(pair, &lists).inspect(|_| self.control.steps.advance(2))
    }

    /// Learns from another's fights with plans of their own.
    pub fn learn_from(&mut self, other: &Self) {
        for (lists, played) in other.fights.values().flat_map(|it| &it.finals) {
            self.strength.observe(lists.each_ref(), played.score, true);
        }
        self.strength.fit();
    }

    /// Readies two factions for their fights, and says whether they had not met.
    fn introduce(&mut self, pair: Pair, lists: &[Lists; 2]) -> Result<bool> {
        let is_new = !self.fights.contains_key(&pair);
        if is_new {
            let fights = Fights::new(self.roster, pair[0] == pair[1], lists, self.method, self.control)?;
            self.fights.insert(pair, fights);
        }
        Ok(is_new)
    }
}

fn for_side(score: Measure, side: usize) -> Measure {
    if side == 0 { score } else { score.complement() }
}

/// The fights of one side's lists against each of a mix, with the first faction's list first.
fn against<'a>(
    side: usize,
    lists: impl IntoIterator<Item = &'a List>,
    mix: &[(List, f64)],
) -> Vec<[List; 2]> {
    let pairs = lists.into_iter().flat_map(|own| mix.iter().map(move |(other, _)| [own, other]));
    pairs.map(|pair| [pair[side].clone(), pair[1 - side].clone()]).collect()
}

//! The lists that the model thinks best meet with plans of their own, until none of them gains on the mixes.

use super::pool::champions;
use super::{Arena, Meeting, Mix, Pair, against, for_side};
use crate::army::lists::Lists;
use crate::army::{Member, ScoredList};
use crate::{List, Outcome};
use engine::equilibrium::{Game, Subgame, double_oracle};
use engine::{Method, Result, Stream, parallel};
use indexmap::IndexSet;
use model::spec::Play;
use rustc_hash::FxHashMap;
use stats::Measure;

/// The trials of a fight that is printed.
const CONFIRMING: u64 = 20_000;
/// A list joins its side's mix if it gains this much.
const GAIN: f64 = 0.01;
/// The rounds, and each side's challengers in one: where a fight takes a search, and where it takes none.
const ROUNDS: [usize; 2] = [4, 10];
const CHALLENGERS: [usize; 2] = [3, 6];

struct Finals<'a, 'b> {
    arena: &'a mut Arena<'b>,
    pair: Pair,
    lists: &'a [Lists; 2],
    rounds: usize,
    /// Of each side, those that have met the last mix, with their scores.
    met: [Vec<(List, f64)>; 2],
}

impl Arena<'_> {
    /// The mixes that two factions settle on. The figures are from fresh trials.
    pub fn finals(&mut self, pair: Pair, lists: &[Lists; 2]) -> Result<Meeting> {
        let first = self.expected(pair, lists)?.map(|mix| mix.into_iter().map(|(list, _)| list).collect());
        let mut finals = Finals { arena: self, pair, lists, rounds: 0, met: Default::default() };
        let subgame = double_oracle(&mut finals, first)?;
        let mixes = [0, 1].map(|side| subgame.mix(if pair[0] == pair[1] { 0 } else { side }));
        let shown = [0, 1].map(|side| {
            let mut met = finals.met[if pair[0] == pair[1] { 0 } else { side }].clone();
            stats::rank(&mut met, |it| it.1);
            let met = Vec::from_iter(met.into_iter().map(|(list, score)| (score, list)));
            let members = mixes[side].iter().map(|(list, _)| list.clone());
            IndexSet::<List>::from_iter(members.chain(champions(&met, &lists[side].units(), 1)))
        });
        self.confirm(pair, &mixes, &shown)
    }

    fn confirm(&mut self, pair: Pair, mixes: &[Mix; 2], shown: &[IndexSet<List>; 2]) -> Result<Meeting> {
        let fights = [0, 1].map(|side| against(side, &shown[side], &mixes[1 - side])).concat();
        let fights = Vec::from_iter(IndexSet::<[List; 2]>::from_iter(fights));
        let method = self.method.stream(Stream::Confirming).at_most(CONFIRMING);
        self.prepare(pair, &fights, false)?;
        let played = parallel::try_map(&fights, |lists| self.play(pair, lists, method))?;
        let played = FxHashMap::from_iter(fights.iter().zip(played));
        let entries = [0, 1].map(|side| {
            let entry = |list: &List| {
                let parts = against(side, [list], &mixes[1 - side]).into_iter().zip(&mixes[1 - side]);
                let parts = Vec::from_iter(parts.map(|(lists, (_, weight))| (*weight, played[&lists])));
                let Outcome { score, out_of_rounds } = Outcome::blend(&parts);
                ScoredList { list: list.clone(), score: for_side(score, side), out_of_rounds }
            };
            Vec::from_iter(shown[side].iter().map(entry))
        });
        let members = [0, 1].map(|side| {
            let weighed = entries[side].iter().zip(&mixes[side]);
            Vec::from_iter(weighed.map(|(entry, (_, weight))| Member {
                entry: entry.clone(),
                weight: *weight,
                counter: None,
            }))
        });
        let parts = members[0]
            .iter()
            .map(|it| (it.weight, Outcome { score: it.entry.score, out_of_rounds: it.entry.out_of_rounds }));
        let mut outcome = Outcome::blend(&Vec::from_iter(parts));
        if pair[0] == pair[1] {
            outcome.score = Measure::exact(0.5, true);
        }
        Ok(Meeting { pair, outcome, mixes: members, entries })
    }

    /// Searches these fights, unless that has been done, and learns from them.
    fn prepare(&mut self, pair: Pair, fights: &[[List; 2]], is_close: bool) -> Result<()> {
        let keys = fights.iter().filter(|[a, b]| !is_close || a != b).map(|lists| ordered(pair, lists).0);
        for lists in self.fights[&pair].search(keys.collect(), is_close, self.method)? {
            let played = &self.fights[&pair].finals[&lists];
            self.strength.observe(lists.each_ref(), played.score, true);
        }
        self.strength.fit();
        Ok(())
    }

    fn play(&self, pair: Pair, lists: &[List; 2], method: Method) -> Result<Outcome> {
        let (key, side) = ordered(pair, lists);
        let played = self.fights[&pair].replay(&key, method)?;
        Ok(Outcome { score: settled(lists, for_side(played.score, side)), ..played })
    }

    fn scores(&mut self, pair: Pair, fights: &[[List; 2]], is_close: bool) -> Result<Vec<Measure>> {
        self.prepare(pair, fights, is_close)?;
        let score = |lists| {
            let (key, side) = ordered(pair, lists);
            settled(lists, for_side(Measure { luck: 0.0, ..self.fights[&pair].finals[&key].score }, side))
        };
        Ok(fights.iter().map(score).collect())
    }
}

/// Within one faction, a fight and its mirror image are one. This gives the side that the first list has in it.
fn ordered(pair: Pair, [a, b]: &[List; 2]) -> ([List; 2], usize) {
    let key = |list: &List| (list.counts.clone(), list.leader, list.tactic as usize);
    if pair[0] == pair[1] && key(a) > key(b) {
        ([b.clone(), a.clone()], 1)
    } else {
        ([a.clone(), b.clone()], 0)
    }
}

/// A list is even with itself.
fn settled([a, b]: &[List; 2], score: Measure) -> Measure {
    if a == b { Measure::exact(0.5, true) } else { score }
}

impl Finals<'_, '_> {
    /// Plays lists against the enemy's mix. Gives those that gain on their own side's.
    fn challenge(&mut self, subgame: &Subgame<List>, picked: [Vec<List>; 2]) -> Result<[Vec<List>; 2]> {
        let is_mirror = self.pair[0] == self.pair[1];
        let mut gaining = [Vec::new(), Vec::new()];
        for (side, (gaining, lists)) in gaining.iter_mut().zip(picked).enumerate() {
            let enemy = subgame.mix(if is_mirror { 0 } else { 1 - side });
            let lists = Vec::from_iter(IndexSet::<List>::from_iter(lists));
            let scores = self.arena.scores(self.pair, &against(side, &lists, &enemy), false)?;
            let held = if side == 0 { subgame.value() } else { 1.0 - subgame.value() };
            for (list, scores) in lists.into_iter().zip(scores.chunks(enemy.len())) {
                let score = scores
                    .iter()
                    .zip(&enemy)
                    .map(|(score, (_, weight))| weight * for_side(*score, side).value)
                    .sum();
                gaining.extend(
                    (score > held + GAIN && !subgame.pools[side].contains(&list)).then(|| list.clone()),
                );
                self.met[side].push((list, score));
            }
        }
        if is_mirror {
            gaining[1] = gaining[0].clone();
        }
        Ok(gaining)
    }
}

impl Game for Finals<'_, '_> {
    type Strategy = List;
    const IS_SYMMETRIC: bool = false;
    const SCREENS: bool = true;

    fn play(
        &mut self,
        [own, other]: &[Vec<List>; 2],
        pairs: &[[usize; 2]],
        is_close: bool,
    ) -> Result<Vec<Measure>> {
        let fights = Vec::from_iter(pairs.iter().map(|[a, b]| [own[*a].clone(), other[*b].clone()]));
        let is_searched = self.arena.roster.plays != [Play::Simple; 2];
        self.arena.scores(self.pair, &fights, is_close && is_searched)
    }

    /// The best of an audition challenge first. When they do not gain, the best with each unit do.
    fn best_responses(&mut self, subgame: &Subgame<List>) -> Result<[Vec<List>; 2]> {
        let is_simple = usize::from(self.arena.roster.plays == [Play::Simple; 2]);
        (self.rounds, self.met) = (self.rounds + 1, Default::default());
        let (is_mirror, mut ranked) = (self.pair[0] == self.pair[1], [Vec::new(), Vec::new()]);
        for (side, ranked) in ranked.iter_mut().enumerate().take(if is_mirror { 1 } else { 2 }) {
            let enemy = subgame.mix(if is_mirror { 0 } else { 1 - side });
            *ranked = self.arena.audition(self.pair, side, &self.lists[side], &enemy)?;
        }
        let best = [0, 1].map(|side| {
            let outsiders =
                ranked[side].iter().map(|it| &it.1).filter(|it| !subgame.pools[side].contains(it));
            outsiders.take(CHALLENGERS[is_simple]).cloned().collect()
        });
        let is_last = self.rounds >= ROUNDS[is_simple];
        let mut gaining = if is_last { Default::default() } else { self.challenge(subgame, best)? };
        if gaining.iter().all(Vec::is_empty) {
            let with_each =
                [0, 1].map(|side| champions(&ranked[side], &self.lists[side].units(), 1 + is_simple));
            gaining = self.challenge(subgame, with_each)?;
        }
        Ok(if self.rounds > ROUNDS[is_simple] { Default::default() } else { gaining })
    }
}

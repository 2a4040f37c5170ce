//! Teaches the model with many quick fights, most of them between the lists that it thinks best.

use super::pool::{champions, first_of_each};
use super::{Arena, Mix, Pair, against, for_side};
use crate::List;
use crate::army::lists::Lists;
use crate::regression::logistic;
use engine::equilibrium::{Game, Subgame, double_oracle};
use engine::{Result, Stream};
use indexmap::IndexSet;
use model::spec::Points;
use stats::Measure;

/// The trials of a quick fight: on the line, and on a map.
const TRIALS: [f64; 2] = [448.0, 96.0];
/// The first fights are between random lists: so many for each unit.
const FIRST_FIGHTS: usize = 40;
/// In a round, each side fields so many of its best lists, of the best with each unit, and of the next best.
const BEST: usize = 16;
const WITH_EACH_UNIT: usize = 3;
const NEXT_BEST: usize = 10;
/// An audition has so many of the best lists, and of the best under each leader and order.
const AUDITIONED: usize = 32;
const UNDER_EACH_LEADER: usize = 4;
/// A fight of greater log-odds teaches little.
const LOPSIDED: f64 = 1.5;
const LEAST_GAIN: f64 = 0.02;

/// The game of two factions, as the model sees it.
struct Expected<'a, 'b> {
    arena: &'a Arena<'b>,
    pair: Pair,
    lists: &'a [Lists; 2],
}

impl Arena<'_> {
    pub fn screen(&mut self, pair: Pair, lists: &[Lists; 2], rounds: usize) -> Result<()> {
        if self.introduce(pair, lists)? {
            let count = FIRST_FIGHTS * (lists[0].units().len() + lists[1].units().len());
            let drawn = Vec::from_iter((0..count).filter_map(|_| self.random_pair(pair, lists)));
            self.learn(pair, &drawn, 1.0)?;
            self.strength.fit();
        }
        for _ in 0..rounds {
            let mixes = self.expected(pair, lists)?;
            let ranked = [0, 1].map(|side| self.ranked(pair[side], &lists[side], &mixes[1 - side]));
            let mut fights = Vec::new();
            for side in 0..if pair[0] == pair[1] { 1 } else { 2 } {
                let (own, others) = (&ranked[side], &ranked[1 - side]);
                let mut fielded = champions(own, &lists[side].units(), WITH_EACH_UNIT);
                fielded.extend(own.iter().take(BEST).map(|(_, list)| list.clone()));
                fielded.extend(
                    (0..NEXT_BEST).map(|_| own[self.random.below(own.len().min(10 * BEST))].1.clone()),
                );
                for list in fielded {
                    let mut both = [self.opponent(&list, others, pair[1 - side]), list];
                    both.rotate_left(1 - side);
                    fights.push(both);
                }
            }
            self.learn(pair, &fights, 1.0)?;
            self.strength.fit();
        }
        Ok(())
    }

    /// Of somewhat other budgets, so that the model learns what one more unit does.
    fn random_pair(&mut self, pair: Pair, lists: &[Lists; 2]) -> Option<[List; 2]> {
        let [a, b] = [0, 1].map(|side| {
            let budget = Points(lists[side].budget.0 * (80 + self.random.below(46) as u128) / 100);
            let list = Lists { budget, ..lists[side].clone() }.random(&mut self.random)?;
            self.pools[pair[side]].0.insert(list.clone());
            Some(list)
        });
        Some([a?, b?])
    }

    /// One of the enemy's best, unless the fight would be decided already.
    fn opponent(&mut self, list: &List, ranked: &[(f64, List)], faction: usize) -> List {
        let place = self.random.below(ranked.len().min(8)).min(self.random.below(ranked.len().min(8)));
        let (best, pool) = (&ranked[place].1, &self.pools[faction].0);
        let lead = |other: &&List| self.strength.odds([list, other]).abs().max(LOPSIDED);
        let drawn = Vec::from_iter((0..12).map(|_| &pool[self.random.below(pool.len())]));
        std::iter::once(best).chain(drawn).min_by(|a, b| lead(a).total_cmp(&lead(b))).unwrap_or(best).clone()
    }

    /// Plays quick fights, with so many times the usual trials.
    fn learn(&mut self, pair: Pair, fights: &[[List; 2]], times: f64) -> Result<Vec<Measure>> {
        self.rounds += 1;
        let trials = times * TRIALS[usize::from(self.roster.battlefield.spec.map.grid.is_some())];
        let method = self.method.stream(Stream::Choosing).part(self.rounds).at_most(trials.ceil() as u64);
        let scores = self.fights[&pair].screen(fights, method)?;
        for (lists, score) in fights.iter().zip(&scores) {
            self.strength.observe(lists.each_ref(), *score, false);
        }
        Ok(scores)
    }

    /// Ranks a side's likely lists by quick fights against the enemy's mix, since the model blurs what sets one apart.
    pub fn audition(
        &mut self,
        pair: Pair,
        side: usize,
        lists: &Lists,
        enemy: &Mix,
    ) -> Result<Vec<(f64, List)>> {
        self.pools[pair[side]].grow(lists, &self.strength, enemy, &mut self.random);
        let ranked = self.ranked(pair[side], lists, enemy);
        let led = self.pools[pair[side]].best_led(lists, &self.strength, enemy, UNDER_EACH_LEADER);
        let likely =
            ranked.iter().take(AUDITIONED).chain(led.iter().take(2 * AUDITIONED)).map(|it| it.1.clone());
        let likely =
            IndexSet::<List>::from_iter(likely.chain(champions(&ranked, &lists.units(), WITH_EACH_UNIT)));
        let mut scored: Vec<(f64, List)> = likely.into_iter().map(|list| (0.0, list)).collect();
        for (count, times) in [(scored.len(), 1.0), (scored.len().min(BEST), 4.0)] {
            let heat = &mut scored[..count];
            heat.iter_mut().for_each(|it| it.0 = 0.0);
            for member in enemy {
                let fights = against(side, heat.iter().map(|it| &it.1), std::slice::from_ref(member));
                for (it, score) in heat.iter_mut().zip(self.learn(pair, &fights, times * member.1)?) {
                    it.0 += member.1 * for_side(score, side).value;
                }
            }
            heat.sort_by(|a, b| b.0.total_cmp(&a.0));
        }
        self.strength.fit();
        Ok(first_of_each(scored.iter().map(|(score, list)| (*score, list)), 1, |list| &list.counts))
    }

    /// The mixes on which the model expects two factions to settle.
    pub fn expected(&mut self, pair: Pair, lists: &[Lists; 2]) -> Result<[Mix; 2]> {
        let mut mixes = lists.each_ref().map(|lists| vec![(lists.musters().swap_remove(0), 1.0)]);
        for _ in 0..2 {
            for side in 0..2 {
                self.pools[pair[side]].0.insert(mixes[side][0].0.clone());
                self.pools[pair[side]].grow(&lists[side], &self.strength, &mixes[1 - side], &mut self.random);
                mixes[side] =
                    vec![(self.ranked(pair[side], &lists[side], &mixes[1 - side]).swap_remove(0).1, 1.0)];
            }
        }
        let first = mixes.map(|mut mix| vec![mix.swap_remove(0).0]);
        let subgame = double_oracle(&mut Expected { arena: self, pair, lists }, first)?;
        Ok([0, 1].map(|side| subgame.mix(side)))
    }

    pub fn ranked(&self, faction: usize, lists: &Lists, mix: &Mix) -> Vec<(f64, List)> {
        self.pools[faction].ranked(lists, &self.strength, mix)
    }
}

impl Game for Expected<'_, '_> {
    type Strategy = List;
    const IS_SYMMETRIC: bool = false;

    fn play(&mut self, [own, other]: &[Vec<List>; 2], pairs: &[[usize; 2]], _: bool) -> Result<Vec<Measure>> {
        let odds = pairs.iter().map(|[a, b]| self.arena.strength.odds([&own[*a], &other[*b]]));
        Ok(odds.map(|odds| Measure::exact(logistic(odds), true)).collect())
    }

    fn best_responses(&mut self, subgame: &Subgame<List>) -> Result<[Vec<List>; 2]> {
        Ok([0, 1].map(|side| {
            let enemy = subgame.mix(1 - side);
            let held = self.arena.strength.against(&subgame.mix(side)[0].0, &enemy);
            let best = self.arena.ranked(self.pair[side], &self.lists[side], &enemy).into_iter().take(1);
            best.filter(|(odds, _)| *odds > held + LEAST_GAIN).map(|(_, list)| list).collect()
        }))
    }
}

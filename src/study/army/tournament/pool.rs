//! The lists of one faction that have come to mind, and the best of them by the model.

use super::Mix;
use super::strength::Strength;
use crate::List;
use crate::army::lists::Lists;
use crate::random::Random;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::hash::Hash;

/// Up to so many lists, all are kept in mind.
const ALL: usize = 5_000;
const DRAWN: usize = 100;
/// The changes that are tried on the best list, and on the best with each unit.
const CLIMB: usize = 120;

#[derive(Default)]
pub struct Pool(pub IndexSet<List, FxBuildHasher>);

impl Pool {
    /// Adds the lists that may be the best against a mix.
    pub fn grow(&mut self, lists: &Lists, strength: &Strength, mix: &Mix, random: &mut Random) {
        if let Some(all) = lists.all(ALL) {
            return self.0.extend(all);
        }
        self.0.extend((0..DRAWN).filter_map(|_| lists.random(random)));
        let ranked = self.ranked(lists, strength, mix);
        for unit in lists.units() {
            let lists = lists.with(unit);
            let known = ranked.iter().find(|(_, list)| list.counts[unit] > 0).cloned();
            let drawn = || lists.random(random).map(|list| (strength.against(&list, mix), list));
            let Some((mut odds, mut best)) = known.or_else(drawn) else { continue };
            self.0.insert(best.clone());
            for step in 0..CLIMB {
                let changed = (0..=step % 2).try_fold(best.clone(), |list, _| lists.mutated(&list, random));
                let Some((new_odds, list)) = changed.map(|list| (strength.against(&list, mix), list)) else {
                    continue;
                };
                if new_odds > odds - 0.3 {
                    self.0.insert(list.clone());
                }
                if new_odds > odds {
                    (odds, best) = (new_odds, list);
                }
            }
        }
    }

    /// The legal ones with their log-odds against a mix, the best first. Each has other models than the rest.
    pub fn ranked(&self, lists: &Lists, strength: &Strength, mix: &Mix) -> Vec<(f64, List)> {
        first_of_each(self.all_ranked(lists, strength, mix), 1, |list| &list.counts)
    }

    /// The best so many under each leader and order.
    pub fn best_led(&self, lists: &Lists, strength: &Strength, mix: &Mix, each: usize) -> Vec<(f64, List)> {
        first_of_each(self.all_ranked(lists, strength, mix), each, |list| (list.leader, list.tactic))
    }

    fn all_ranked(&self, lists: &Lists, strength: &Strength, mix: &Mix) -> Vec<(f64, &List)> {
        let legal = Vec::from_iter(self.0.iter().filter(|list| lists.is_legal(list)));
        let mut ranked = engine::parallel::map_init(
            &legal,
            usize::MAX,
            || (),
            |(), list| (strength.against(list, mix), *list),
        );
        stats::rank(&mut ranked, |it| it.0);
        ranked
    }
}

/// The first so many of a ranking that have each key.
pub fn first_of_each<'a, K: Hash + Eq>(
    ranked: impl IntoIterator<Item = (f64, &'a List)>,
    each: usize,
    key: impl Fn(&'a List) -> K,
) -> Vec<(f64, List)> {
    let mut seen = FxHashMap::<K, usize>::default();
    let is_early =
        |(_, list): &(f64, &'a List)| *seen.entry(key(list)).and_modify(|it| *it += 1).or_default() < each;
    ranked.into_iter().filter(is_early).map(|(odds, list)| (odds, list.clone())).collect()
}

/// The first so many of a ranking that have each unit.
pub fn champions(ranked: &[(f64, List)], units: &[usize], each: usize) -> Vec<List> {
    let with = |unit: usize| ranked.iter().filter(move |(_, list)| list.counts[unit] > 0).take(each);
    units.iter().flat_map(|unit| with(*unit)).map(|(_, list)| list.clone()).collect()
}

//! The lists that a budget allows.

use crate::battlefield::List;
use crate::random::Random;
use model::spec::{Points, Tactic};

/// A unit that a list may field.
#[derive(Clone, Copy, Debug)]
pub struct Offer {
    /// Its full cost.
    pub cost: Points,
    /// The copies that a list must have, and may have.
    pub least: i32,
    pub most: i32,
    pub may_lead: bool,
    pub may_follow: bool,
    /// A list has units of only one.
    pub faction: Option<usize>,
}

#[derive(Clone, Debug)]
pub struct Lists {
    pub offers: Vec<Offer>,
    pub budget: Points,
    /// The most models that there is room for.
    pub room: i32,
}

impl Lists {
    pub fn cost(&self, counts: &[i32]) -> Points {
        self.offers.iter().zip(counts).map(|(offer, count)| offer.cost.times(*count)).sum()
    }

    /// Only those that have this unit.
    pub fn with(&self, unit: usize) -> Self {
        let mut lists = self.clone();
        lists.offers[unit].least = 1;
        lists
    }

    pub fn of_faction(&self, faction: usize) -> Self {
        let mut lists = self.clone();
        let others = lists.offers.iter_mut().filter(|offer| offer.faction.is_some_and(|own| own != faction));
        others.for_each(|offer| (offer.most, offer.may_lead) = (0, false));
        lists
    }

    pub fn with_costs(&self, costs: &[Points]) -> Self {
        let offers = self.offers.iter().zip(costs).map(|(offer, cost)| Offer { cost: *cost, ..*offer });
        Self { offers: offers.collect(), ..*self }
    }

    /// Those that a list may have, if it can pay for them.
    pub fn units(&self) -> Vec<usize> {
        (0..self.offers.len()).filter(|unit| self.offers[*unit].most > 0).collect()
    }

    /// A list may leave points unspent: one more weak model can cost its side a morale check.
    pub fn is_legal(&self, list: &List) -> bool {
        let is_allowed = |(unit, (offer, count)): (usize, (&Offer, &i32))| {
            (offer.least..=self.most(unit, list.leader)).contains(count)
        };
        let is_led_well = match list.leader {
            Some(leader) => self.offers[leader].may_lead && list.counts[leader] > 0 && list.size() > 1,
            None => list.tactic == Tactic::None,
        };
        is_led_well
            && list.size() > 0
            && self.fits(&list.counts)
            && self.offers.iter().zip(&list.counts).enumerate().all(is_allowed)
    }

    /// Every legal list, unless there are more than `limit`.
    pub fn all(&self, limit: usize) -> Option<Vec<List>> {
        let (mut all, mut counts) = (Vec::new(), self.least());
        // The counts run like an odometer, whose wheels turn over where the budget does not reach.
        loop {
            let led = (0..counts.len()).flat_map(|unit| Tactic::ORDERS.map(|tactic| (Some(unit), tactic)));
            let commands = std::iter::once((None, Tactic::None)).chain(led);
            let lists = commands.map(|(leader, tactic)| List { counts: counts.clone(), leader, tactic });
            all.extend(lists.filter(|list| self.is_legal(list)));
            let turns = (0..counts.len()).any(|unit| {
                counts[unit] += 1;
                let fits = counts[unit] <= self.offers[unit].most && self.fits(&counts);
                if !fits {
                    counts[unit] = self.offers[unit].least;
                }
                fits
            });
            if all.len() > limit {
                return None;
            } else if !turns {
                return Some(all);
            }
        }
    }

    /// The cheapest list, which has only what it must.
    pub fn least(&self) -> Vec<i32> {
        self.offers.iter().map(|offer| offer.least).collect()
    }

    /// A few mixed lists without leaders, which between them field every unit that can be had.
    pub fn musters(&self) -> Vec<List> {
        let (mut all, mut unseen) = (Vec::<List>::new(), Vec::from_iter(0..self.offers.len()));
        while !unseen.is_empty() {
            let mut counts = self.least();
            let mut add = |unit: &usize| {
                counts[*unit] += 1;
                let fits = counts[*unit] <= self.offers[*unit].most && self.fits(&counts);
                counts[*unit] -= i32::from(!fits);
                fits
            };
            let mut fielded = Vec::from_iter(unseen.extract_if(.., |unit| add(unit)));
            if fielded.is_empty() {
                break;
            }
            while !fielded.is_empty() {
                fielded.retain(&mut add);
            }
            all.push(List { counts, ..List::default() });
        }
        all
    }

    pub fn random(&self, random: &mut Random) -> Option<List> {
        let mut list = List { counts: self.least(), ..List::default() };
        if random.one_in(2) {
            self.appoint(&mut list, random);
        }
        self.completed(list, random)
    }

    pub fn mutated(&self, list: &List, random: &mut Random) -> Option<List> {
        let (mut list, units) = (list.clone(), self.offers.len());
        let fielded: Vec<_> = (0..units).filter(|unit| list.counts[*unit] > 0).collect();
        let (old, new) = (random.pick(&fielded)?, random.below(units));
        match random.below(10) {
            0 => list.tactic = random.pick(&Tactic::ORDERS)?,
            1 => {
                list.leader.inspect(|leader| list.counts[*leader] -= random.below(2) as i32);
                self.appoint(&mut list, random);
            }
            2 => (list.leader, list.tactic) = (None, Tactic::None),
            3..=5 => list.counts[new] += 1,
            6..=7 => list.counts[old] -= 1,
            _ => list.counts[old] = random.below(list.counts[old] as usize) as i32,
        }
        if random.one_in(10) && self.is_legal(&list) {
            return Some(list);
        }
        self.completed(list, random)
    }

    fn fits(&self, counts: &[i32]) -> bool {
        let faction = self.faction(counts);
        self.cost(counts) <= self.budget
            && counts.iter().sum::<i32>() <= self.room
            && (0..counts.len()).all(|unit| counts[unit] == 0 || self.may_join(unit, faction))
    }

    fn faction(&self, counts: &[i32]) -> Option<usize> {
        self.offers.iter().zip(counts).find_map(|(offer, count)| offer.faction.filter(|_| *count > 0))
    }

    fn may_join(&self, unit: usize, faction: Option<usize>) -> bool {
        faction.zip(self.offers[unit].faction).is_none_or(|(faction, own)| faction == own)
    }

    /// The most copies of a unit under this leader.
    fn most(&self, unit: usize, leader: Option<usize>) -> i32 {
        let Offer { most, may_follow, .. } = self.offers[unit];
        if leader.is_none() || may_follow { most } else { most.min(i32::from(leader == Some(unit))) }
    }

    fn appoint(&self, list: &mut List, random: &mut Random) {
        let leaders: Vec<_> = (0..self.offers.len()).filter(|unit| self.offers[*unit].may_lead).collect();
        list.leader = random.pick(&leaders);
        list.tactic = list.leader.and(random.pick(&Tactic::ORDERS)).unwrap_or(Tactic::None);
    }

    /// Takes models away until the list is within its limits, and then spends what is left.
    fn completed(&self, mut list: List, random: &mut Random) -> Option<List> {
        let (units, leader) = (0..self.offers.len(), list.leader);
        let least = |unit: usize| self.offers[unit].least.max(i32::from(leader == Some(unit)));
        for unit in units.clone() {
            list.counts[unit] = list.counts[unit].max(least(unit)).min(self.most(unit, leader));
        }
        while !self.fits(&list.counts) {
            let spare: Vec<_> = units.clone().filter(|unit| list.counts[*unit] > least(*unit)).collect();
            list.counts[random.pick(&spare)?] -= 1;
        }
        loop {
            let left = self.budget.0 - self.cost(&list.counts).0;
            let more = |unit: usize| {
                let affordable = left.checked_div(self.offers[unit].cost.0).unwrap_or(u128::MAX);
                let allowed = (self.most(unit, leader) - list.counts[unit]).min(self.room - list.size());
                affordable.min(allowed as u128) as usize
            };
            let faction = self.faction(&list.counts);
            let open: Vec<_> =
                units.clone().filter(|unit| more(*unit) > 0 && self.may_join(*unit, faction)).collect();
            let Some(unit) = random.pick(&open) else { break };
            let added = if random.one_in(2) { more(unit) } else { 1 + random.below(more(unit)) };
            list.counts[unit] += added as i32;
        }
        Some(list).filter(|list| self.is_legal(list))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::HashSet;

    fn lists() -> Lists {
        let offer = |cost, most, may_lead, may_follow| Offer {
            cost: Points::new(cost),
            least: 0,
            most,
            may_lead,
            may_follow,
            faction: None,
        };
        let offers = vec![offer(0.1, 9, false, true), offer(0.2, 1, true, false), offer(0.0, 1, true, true)];
        Lists { offers, budget: Points::new(0.3), room: 3 }
    }

    #[test]
    fn every_legal_list_is_listed_once() {
        // Ten sets of models, and five ways to lead one of them, each with four tactics.
        let all = lists().all(1000).unwrap();
        assert_eq!(all.iter().filter(|list| list.leader.is_none()).count(), 10);
        assert_eq!((all.len(), all.iter().collect::<HashSet<_>>().len()), (30, 30));
        assert!(lists().all(29).is_none());
        assert!(lists().with(1).all(1000).unwrap().iter().all(|list| list.counts[1] == 1));
    }

    #[test]
    fn a_list_is_of_one_faction() {
        let (mut lists, mut random) = (lists(), Random::new(1));
        (lists.offers[0].faction, lists.offers[1].faction) = (Some(0), Some(1));
        let drawn = Vec::from_iter((0..200).filter_map(|_| lists.random(&mut random)));
        for all in [drawn, lists.all(1000).unwrap(), lists.musters()] {
            let fielded =
                HashSet::<_>::from_iter(all.iter().map(|list| [0, 1].map(|unit| list.counts[unit] > 0)));
            assert!(
                fielded.contains(&[true, false])
                    && fielded.contains(&[false, true])
                    && !fielded.contains(&[true; 2])
            );
        }
    }

    #[test]
    fn changes_reach_every_legal_list_and_no_other() {
        let (lists, mut random) = (lists(), Random::new(1));
        let mut list = (0..9).find_map(|_| lists.random(&mut random)).unwrap();
        let mut seen = HashSet::new();
        for _ in 0..50_000 {
            list = lists.mutated(&list, &mut random).unwrap_or(list);
            seen.insert(list.clone());
        }
        assert_eq!(seen, lists.all(1000).unwrap().into_iter().collect());
    }
}

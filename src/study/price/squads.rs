//! Random mixed squads, in which an aura, a leader or a medic has somebody to help.

use super::even::{self, Even};
use crate::Factions;
use crate::battlefield::{Battlefield, List};
use crate::random::Random;
use engine::{Control, Method, Result};
use model::spec::Tactic;

const SIZES: [i32; 6] = [3, 4, 5, 6, 7, 8];
/// A unit's companions cost at most so many times as much, or its own worth would be lost beside theirs.
const DEAREST_COMPANION: f64 = 4.0;

/// The units that squads are drawn from.
#[derive(Clone)]
pub struct Squads {
    /// A rough cost of each. A unit that has none takes no part.
    costs: Vec<Option<f64>>,
    may_lead: Vec<bool>,
    may_follow: Vec<bool>,
    most: Vec<Option<i32>>,
    factions: Vec<Option<usize>>,
    /// The most models on a side.
    room: i32,
}

/// Enemies in the order in which they join, until the fight is even.
pub struct Column {
    models: Vec<usize>,
    /// The first model's, if it leads.
    tactic: Option<Tactic>,
    /// About so many make the fight even.
    guess: i32,
}

impl Squads {
    pub fn new(battlefield: &Battlefield, ids: &[String], costs: Vec<Option<f64>>) -> Self {
        let spec = &battlefield.spec;
        let units = || ids.iter().map(|id| &spec.units.0[id]);
        let factions = Factions::of(units());
        Self {
            costs,
            factions: units().map(|unit| factions.number(unit)).collect(),
            may_lead: units().map(|unit| spec.may_lead(unit)).collect(),
            may_follow: units().map(|unit| spec.may_follow(unit)).collect(),
            most: units().map(|unit| unit.most.map(|most| most.max(1))).collect(),
            room: even::most_opponents(battlefield),
        }
    }

    pub fn units(&self) -> Vec<usize> {
        self.those(&|_| true)
    }

    /// What some models cost.
    pub fn points(&self, counts: &[f64]) -> f64 {
        counts.iter().enumerate().map(|(unit, count)| count * self.cost(unit)).sum()
    }

    /// A squad that has this unit, and enemies for it.
    pub fn draw(&self, unit: usize, random: &mut Random) -> (List, Column) {
        let own = self.of_one_faction(self.factions[unit], random).around(unit, random);
        let column = self.of_one_faction(None, random).column(self.points(&own.shares()), random);
        (own, column)
    }

    /// That of a random unit, unless one is given.
    fn of_one_faction(&self, faction: Option<usize>, random: &mut Random) -> Self {
        let all = Vec::from_iter(self.units().into_iter().filter_map(|unit| self.factions[unit]));
        let faction = if all.is_empty() { None } else { faction.or_else(|| random.pick(&all)) };
        let costs = self.costs.iter().zip(&self.factions);
        let costs = costs.map(|(cost, own)| cost.filter(|_| own.is_none() || *own == faction));
        Self { costs: costs.collect(), ..self.clone() }
    }

    fn cost(&self, unit: usize) -> f64 {
        self.costs[unit].unwrap_or(0.0)
    }

    fn those(&self, holds: &dyn Fn(usize) -> bool) -> Vec<usize> {
        (0..self.costs.len()).filter(|unit| self.costs[*unit].is_some() && holds(*unit)).collect()
    }

    fn around(&self, unit: usize, random: &mut Random) -> List {
        let is_near = |other: usize| self.cost(other) <= DEAREST_COMPANION * self.cost(unit);
        let leader = match random.below(3) {
            _ if self.those(&|it| self.may_follow[it]).is_empty() => None,
            0 | 1 if self.may_lead[unit] => Some(unit),
            0 if self.may_follow[unit] => random.pick(&self.those(&|it| self.may_lead[it] && is_near(it))),
            _ => None,
        };
        let may_join = |other: usize| leader.is_none() || self.may_follow[other];
        let choices = [
            self.those(&|it| may_join(it) && it != unit && is_near(it)),
            self.those(&|it| may_join(it) && it != unit),
            self.those(&may_join),
        ];
        let companions = choices.into_iter().find(|units| !units.is_empty()).unwrap_or_default();
        let mut kinds: Vec<_> = (0..2).filter_map(|_| random.pick(&companions)).collect();
        kinds.extend((may_join(unit) && leader != Some(unit)).then_some(unit));
        let mut counts = vec![0; self.costs.len()];
        [Some(unit), leader].into_iter().flatten().for_each(|unit| counts[unit] = 1);
        let size = random.pick(&SIZES).unwrap_or(0).min(self.room / 2);
        for _ in counts.iter().sum()..size {
            kinds.retain(|kind| self.most[*kind].is_none_or(|most| counts[*kind] < most));
            random.pick(&kinds).inspect(|kind| counts[*kind] += 1);
        }
        List { counts, leader, tactic: leader.and(random.pick(&Tactic::ORDERS[1..])).unwrap_or_default() }
    }

    /// Dear models come first and cheap ones last, so that the even fight falls between two small steps.
    fn column(&self, budget: f64, random: &mut Random) -> Column {
        let leaders = self.those(&|it| self.may_lead[it] && self.cost(it) <= budget / 2.0);
        let has_followers = !self.those(&|it| self.may_follow[it]).is_empty();
        let leader = random.pick(&leaders).filter(|_| has_followers && random.one_in(2));
        let may_join = |unit: usize| leader.is_none() || self.may_follow[unit];
        let (mut models, mut spent) = (Vec::from_iter(leader), leader.map_or(0.0, |it| self.cost(it)));
        for _ in 0..2 {
            let is_open = |it: usize| {
                let has = models.iter().filter(|model| **model == it).count() as i32;
                may_join(it)
                    && spent + self.cost(it) <= 0.6 * budget
                    && self.most[it].is_none_or(|most| has < most)
            };
            if let Some(unit) = random.pick(&self.those(&is_open)) {
                models.push(unit);
                spent += self.cost(unit);
            }
        }
        // The rest of the points should buy about five of them.
        let misfit = |it: &usize| {
            (5.0 * self.cost(*it) / (budget - spent)).max((budget - spent) / (5.0 * self.cost(*it)))
        };
        let mut fillers = self.those(&may_join);
        stats::rank(&mut fillers, |it| -misfit(it));
        if fillers.iter().any(|it| self.most[*it].is_none()) {
            fillers.retain(|it| self.most[*it].is_none());
        }
        fillers.truncate(fillers.partition_point(|it| misfit(it) <= 3.0).max(1));
        let fillers = [(); 2].map(|()| random.pick(&fillers));
        models.extend(fillers.into_iter().cycle().take(self.room as usize).flatten());
        models.truncate(self.room as usize);
        let mut left = budget;
        let affordable = models.iter().take_while(|model| {
            left -= self.cost(**model);
            left >= 0.0
        });
        let guess = affordable.count().max(1) as i32;
        Column { models, tactic: leader.and(random.pick(&Tactic::ORDERS[1..])), guess }
    }
}

impl Column {
    pub fn leader(&self) -> Option<usize> {
        self.tactic.map(|_| self.models[0])
    }

    /// The first so many, of `units` kinds.
    pub fn first(&self, count: usize, units: usize) -> List {
        let mut counts = vec![0; units];
        self.models.iter().take(count).for_each(|model| counts[*model] += 1);
        List { counts, leader: self.leader(), tactic: self.tactic.unwrap_or_default() }
    }

    /// How many of each unit make an even fight against a squad, the last of them only in part. There are none
    /// if it takes too many, or the fights stall. No fight gets more than `trials`.
    pub fn even_with(
        &self,
        own: &List,
        (battlefield, ids): (&mut Battlefield, &[String]),
        method: Method,
        trials: u64,
        control: &Control,
    ) -> Result<Option<Vec<f64>>> {
        let method = method.at_most(trials);
        let mut play = |count: i32, method| {
            battlefield.score_lists(ids, [own, &self.first(count as usize, ids.len())], method, control)
        };
        let Even::At { count, .. } = even::crossing(self.guess, self.models.len() as i32, method, &mut play)?
        else {
            return Ok(None);
        };
        let mut shares = self.first(count as usize, ids.len()).shares();
        self.models.get(count as usize).inspect(|last| shares[**last] += count.fract());
        Ok(Some(shares))
    }
}

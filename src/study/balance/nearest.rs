//! The nearest whole costs at which the model expects a balanced game, by threshold accepting.

use crate::army::lists::Lists;
use crate::army::tournament::{Arena, Pair};
use crate::random::Random;
use engine::Result;
use model::spec::Points;
use std::ops::RangeInclusive;

/// The model is trusted for costs within this share of those that it was taught at.
const TRUST: f64 = 0.35;
const ROUNDS: usize = 4;
const MOVES: usize = 12_000;
/// What it counts to change a cost at all, beside the share by which it changes.
const OF_A_CHANGE: f64 = 0.03;
/// What it counts to miss a goal by log-odds of 1: for two factions, and for a unit.
const OF_FACTIONS: f64 = 24.0;
const OF_A_UNIT: f64 = 8.0;
/// A unit that is further behind than this may be past saving, and must not drag the other costs along.
const FAR_BEHIND: f64 = 0.4;
const HOPELESS: f64 = -4.0;

/// What costs are sought.
pub struct Wish {
    pub listed: Vec<f64>,
    /// What each may be. One that is kept has a single value.
    pub bounds: Vec<RangeInclusive<f64>>,
    /// In log-odds: how far from even two factions may be, and how far below even a unit's best list.
    pub slack: [f64; 2],
}

/// One faction's lists against another's mix, the best first: log-odds, and units with their counts.
type Ladder = Vec<(f64, Vec<(usize, f64)>)>;

/// What the model expects at any costs near those at hand.
struct Outlook {
    /// For each pair, the first faction's log-odds with the mixes at hand, and both ladders.
    pairs: Vec<(f64, [Ladder; 2])>,
    /// Those that some list can have.
    units: Vec<usize>,
    budget: f64,
}

impl Wish {
    pub fn nearest(
        &self,
        arena: &mut Arena,
        pairs: &[Pair],
        lists: &Lists,
        costs: &[f64],
    ) -> Result<Vec<f64>> {
        let bounds = self.bounds.iter().zip(costs).map(|(bounds, cost)| {
            let reach = (TRUST * cost).max(2.0);
            let within = |it: f64| it.clamp(*bounds.start(), *bounds.end());
            within((cost - reach).ceil())..=within((cost + reach).floor())
        });
        let bounds = Vec::from_iter(bounds);
        let cheapest = priced(lists, &Vec::from_iter(bounds.iter().map(|it| *it.start())));
        let mut best = costs.to_vec();
        // Lists that come within reach may not have come to mind, so the costs are sought again once they have.
        for _ in 0..ROUNDS {
            let outlook = Outlook::new(arena, pairs, &priced(lists, &best), &cheapest)?;
            let found =
                [&self.listed, &best].map(|start| self.descend(&outlook, start, &bounds, &mut arena.random));
            let [(first, _), (second, _)] = &found;
            let next = found[usize::from(second <= first)].1.clone();
            if std::mem::replace(&mut best, next) == best {
                break;
            }
        }
        Ok(best)
    }

    /// Gives the penalty too.
    fn descend(
        &self,
        outlook: &Outlook,
        start: &[f64],
        bounds: &[RangeInclusive<f64>],
        random: &mut Random,
    ) -> (f64, Vec<f64>) {
        let within = |unit: usize, cost: f64| cost.round().clamp(*bounds[unit].start(), *bounds[unit].end());
        let mut costs = Vec::from_iter(start.iter().enumerate().map(|(unit, cost)| within(unit, *cost)));
        let mut penalty = self.penalty(outlook, &costs);
        let mut best = (penalty, costs.clone());
        for step in 0..MOVES {
            let mut changed = costs.clone();
            for _ in 0..=random.below(3) {
                let Some(unit) = random.pick(&outlook.units) else { return best };
                let by = 1.0 + random.below(1 + (0.12 * changed[unit]) as usize) as f64;
                let to = [changed[unit] + by, changed[unit] - by, self.listed[unit]][random.below(5) / 2];
                changed[unit] = within(unit, to);
            }
            let left = 1.0 - step as f64 / MOVES as f64;
            let new_penalty = self.penalty(outlook, &changed);
            if new_penalty < penalty + left * left * left {
                (penalty, costs) = (new_penalty, changed);
            }
            if penalty < best.0 {
                best = (penalty, costs.clone());
            }
        }
        best
    }

    fn penalty(&self, outlook: &Outlook, costs: &[f64]) -> f64 {
        let changes = costs.iter().zip(&self.listed).filter(|(cost, listed)| cost != listed);
        let mut penalty: f64 =
            changes.map(|(cost, listed)| OF_A_CHANGE + (cost - listed).abs() / listed.max(1.0)).sum();
        let mut best = vec![HOPELESS; costs.len()];
        for (odds, ladders) in &outlook.pairs {
            let [(a, of_a), (b, of_b)] =
                ladders.each_ref().map(|ladder| climb(ladder, costs, outlook.budget));
            // Each side has gained so much on its mix at hand.
            let gains = [a - odds, b + odds];
            penalty += OF_FACTIONS * ((odds + gains[0] - gains[1]).abs() - self.slack[0]).max(0.0);
            for unit in 0..costs.len() {
                best[unit] = best[unit].max(of_a[unit] - gains[1]).max(of_b[unit] - gains[0]);
            }
        }
        let behind = outlook.units.iter().map(|unit| (-self.slack[1] - best[*unit]).max(0.0));
        penalty + OF_A_UNIT * behind.map(|it| it.min(FAR_BEHIND) + 0.25 * it).sum::<f64>()
    }
}

impl Outlook {
    fn new(arena: &mut Arena, pairs: &[Pair], lists: &Lists, cheapest: &Lists) -> Result<Self> {
        let mut outlook = Self { pairs: Vec::new(), units: lists.units(), budget: lists.budget.value() };
        for &pair in pairs {
            let mixes = arena.expected(pair, &pair.map(|faction| lists.of_faction(faction)))?;
            let odds =
                mixes[0].iter().map(|(list, weight)| weight * arena.strength.against(list, &mixes[1])).sum();
            let ladders = [0, 1].map(|side| {
                let within_reach = cheapest.of_faction(pair[side]);
                arena.pools[pair[side]].grow(
                    &within_reach,
                    &arena.strength,
                    &mixes[1 - side],
                    &mut arena.random,
                );
                let ranked = arena.ranked(pair[side], &within_reach, &mixes[1 - side]);
                let fielded = |counts: Vec<f64>| {
                    counts.into_iter().enumerate().filter(|(_, count)| *count > 0.0).collect()
                };
                ranked.into_iter().map(|(odds, list)| (odds, fielded(list.shares()))).collect()
            });
            outlook.pairs.push((odds, ladders));
        }
        Ok(outlook)
    }
}

/// The log-odds of the best list that can be paid for, and of the best with each unit.
fn climb(ladder: &Ladder, costs: &[f64], budget: f64) -> (f64, Vec<f64>) {
    let (mut top, mut with) = (None, vec![f64::NEG_INFINITY; costs.len()]);
    for (odds, counts) in ladder {
        if top.is_some_and(|top| odds - top < HOPELESS) {
            break;
        } else if counts.iter().map(|(unit, count)| costs[*unit] * count).sum::<f64>() <= budget + 1e-9 {
            top.get_or_insert(*odds);
            counts.iter().for_each(|(unit, _)| with[*unit] = with[*unit].max(*odds));
        }
    }
    (top.unwrap_or(4.0 * HOPELESS), with)
}

pub fn priced(lists: &Lists, costs: &[f64]) -> Lists {
    lists.with_costs(&Vec::from_iter(costs.iter().map(|cost| Points::new(*cost))))
}

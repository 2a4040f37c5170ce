//! The `exact` engine: it runs the plain rules on every way that the dice can fall, merges equal
//! states into a graph, and pushes probability through that, round by round.
//!
//! Its budget is counted in steps, never timed. `auto` compares a bound on those with the trials that it would
//! otherwise play. A bound that is too low costs time, but never a wrong figure.

mod bound;
mod enumerator;
mod graph;
mod nodes;

use super::{Control, Result};
pub use bound::is_cheaper;
use enumerator::Slot;
use graph::Graph;
use ledger::Ledger;
use model::scenario::Battle;
use stats::{Odds, Record};
use std::collections::BTreeSet;

/// Once less than this is still being played, and every ending has come up, the rest counts as out of
/// rounds. So what is possible is never given a chance of 0, nor its opposite one of 1.
const TAIL: f64 = 1e-16;

/// The most edges that probability is pushed along, over all rounds.
const PUSH_BUDGET: usize = 400_000_000;

/// The odds of everything that the game's ledger counts, or `None` if it is past the budget.
pub fn solve<G: Ledger>(game: &G, control: &Control) -> Result<Option<Odds>> {
    let Some(graph) = Graph::explore(game, control)? else { return Ok(None) };
    let mut odds = Odds::new(&game.layout());
    let (order, size) = (graph.order_within_a_round(), graph.phases.len());
    let (mut mass, mut visits, mut pushed) = (vec![0.0; size], vec![0.0; size], 0);
    let mut push = |node: usize, chance: f64, mass: &mut [f64]| {
        visits[node] += chance;
        graph.edges(node).iter().for_each(|edge| mass[edge.to as usize] += chance * edge.chance);
        graph.edges(node).len() + 1
    };
    let mut unseen = BTreeSet::from_iter(graph.ends.iter().map(|(_, state)| G::ending(state)));
    mass[0] = 1.0;
    for round in 0.. {
        for &node in &order {
            let chance = std::mem::take(&mut mass[node as usize]);
            pushed += if chance > 0.0 { push(node as usize, chance, &mut mass) } else { 1 };
        }
        for (_, state, weight) in take(&graph.ends, &mut mass) {
            game.record_end(state, round, &mut Weighted { odds: &mut odds, weight });
            unseen.remove(&G::ending(state));
        }
        let going_on = take(&graph.starts, &mut mass);
        let is_tail = unseen.is_empty() && going_on.iter().map(|(.., chance)| chance).sum::<f64>() < TAIL;
        if is_tail || going_on.is_empty() || round == game.max_rounds() {
            for (_, state, weight) in going_on {
                game.record_end(state, round, &mut Weighted { odds: &mut odds, weight });
            }
            break;
        }
        for (node, state, weight) in going_on {
            game.record_round(state, round + 1, &mut Weighted { odds: &mut odds, weight });
            pushed += push(node, weight, &mut mass);
        }
        control.check()?;
        if pushed > PUSH_BUDGET {
            return Ok(None);
        }
    }
    for gain in &graph.gains {
        let total = match gain.slot {
            Slot::Amount(amount) => &mut odds.amounts[amount as usize],
            Slot::Bin(histogram, bin) => &mut odds.histograms[usize::from(histogram)][bin as usize],
        };
        *total += visits[gain.node as usize] * gain.mean;
    }
    Ok(Some(odds))
}

/// The same for a battle, over all pairs of its mix.
pub fn solve_battle(battle: &Battle, control: &Control) -> Result<Option<Odds>> {
    let (pairs, mut odds) = (battle.pairs(), Odds::new(&battle.layout()));
    let shares: usize = pairs.iter().map(|(_, share)| share).sum();
    for (battle, share) in pairs {
        let Some(own) = solve(battle, control)? else { return Ok(None) };
        odds.add(&own, share as f64 / shares as f64);
    }
    Ok(Some(odds))
}

/// Takes the probability off those of these nodes that have any.
fn take<'a, S>(nodes: &'a [(usize, S)], mass: &mut [f64]) -> Vec<(usize, &'a S, f64)> {
    let taken = nodes.iter().map(|(node, state)| (*node, state, std::mem::take(&mut mass[*node])));
    taken.filter(|(.., chance)| *chance > 0.0).collect()
}

struct Weighted<'a> {
    odds: &'a mut Odds,
    weight: f64,
}

impl Record for Weighted<'_> {
    fn add(&mut self, amount: usize, by: i32) {
        self.odds.amounts[amount] += self.weight * f64::from(by);
    }

    fn count_times(&mut self, histogram: usize, bin: usize, times: u32) {
        self.odds.histograms[histogram][bin] += self.weight * f64::from(times);
    }
}

//! Every state that a game can reach, and the chance of each step between them.

use super::enumerator::{Enumerator, Gains, Slot};
use crate::engine::ledger::Ledger;
use crate::engine::{Control, Result};
use crate::rules::Phase;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

/// The state budget, in steps taken on a small state. It is counted, never timed, so that a scenario
/// is within it on every machine or on none.
pub const BUDGET: i64 = 6_000_000;

/// What keeping a new state costs, in the same steps.
const STATE_COST: i64 = 3;

pub struct Graph<G: Ledger> {
    /// The first is where the game starts.
    pub states: IndexSet<G::State, FxBuildHasher>,
    phases: Vec<Phase>,
    /// Where each node's edges start.
    starts: Vec<usize>,
    edges: Vec<Edge>,
    pub gains: Vec<Gain>,
}

pub struct Edge {
    pub to: u32,
    pub chance: f64,
}

/// What a step from a node adds to one of the ledger's amounts, on average.
pub struct Gain {
    pub node: u32,
    pub slot: Slot,
    pub mean: f64,
}

impl<G: Ledger> Graph<G> {
    pub fn explore(game: &G, control: &Control) -> Result<Option<Self>> {
        let (mut state, mut next, mut gains) = (game.start(), game.start(), Gains::new());
        let states = IndexSet::from_iter([game.start()]);
        let mut graph =
            Self { states, phases: Vec::new(), starts: vec![0], edges: Vec::new(), gains: Vec::new() };
        let (mut chance, weight) = (Enumerator::new(game, BUDGET), game.weight());
        while let Some(unexplored) = graph.states.get_index(graph.phases.len()) {
            state.clone_from(unexplored);
            let (node, phase, start) = (graph.phases.len() as u32, G::phase(&state), graph.edges.len());
            if phase != Phase::Over {
                chance.explore(&mut gains, |chance| {
                    next.clone_from(&state);
                    game.step(&mut next, chance);
                    game.forget(&mut next);
                    chance.budget -= weight - 1;
                    // Answers that end alike mostly come in a row, as all the hits that kill do.
                    if let Some(last) = graph.edges[start..].last_mut()
                        && graph.states[last.to as usize] == next
                    {
                        return last.chance += chance.chance();
                    }
                    let to = graph.states.get_index_of(&next).unwrap_or_else(|| {
                        chance.budget -= STATE_COST;
                        graph.states.insert_full(next.clone()).0
                    });
                    graph.edges.push(Edge { to: to as u32, chance: chance.chance() });
                });
            }
            graph.gains.extend(gains.drain(..).map(|(slot, mean)| Gain { node, slot, mean }));
            graph.phases.push(phase);
            graph.starts.push(graph.edges.len());
            control.check()?;
            if chance.budget <= 0 {
                return Ok(None);
            }
        }
        Ok(Some(graph))
    }

    pub fn edges(&self, node: usize) -> &[Edge] {
        &self.edges[self.starts[node]..self.starts[node + 1]]
    }

    pub fn nodes_in(&self, phase: Phase) -> Vec<usize> {
        (0..self.phases.len()).filter(|node| self.phases[*node] == phase).collect()
    }

    /// The nodes inside a round, each after all that lead to it. No round comes back to a state.
    pub fn order_within_a_round(&self) -> Vec<u32> {
        let is_inside = |node: u32| matches!(self.phases[node as usize], Phase::SetUp | Phase::Playing);
        let inside = (0..self.phases.len() as u32).filter(|node| is_inside(*node));
        let mut waits_for = vec![0_u32; self.phases.len()];
        inside
            .clone()
            .flat_map(|node| self.edges(node as usize))
            .for_each(|edge| waits_for[edge.to as usize] += 1);
        let mut order: Vec<_> = inside.filter(|node| waits_for[*node as usize] == 0).collect();
        let mut done = 0;
        while let Some(&node) = order.get(done) {
            for edge in self.edges(node as usize) {
                waits_for[edge.to as usize] -= 1;
                order.extend(Some(edge.to).filter(|&to| waits_for[to as usize] == 0 && is_inside(to)));
            }
            done += 1;
        }
        order
    }
}

//! Every state that a game can reach, and the chance of each step between them.

use super::enumerator::{Enumerator, Gains, Slot};
use super::nodes::Nodes;
use crate::{Control, Result};
use ledger::Ledger;
use rules::Phase;
use std::collections::VecDeque;

/// The state budget, in steps taken on a small state. It is counted, never timed, so that a scenario
/// is within it on every machine or on none.
pub const BUDGET: i64 = 6_000_000;

/// What keeping a new state costs, in the same steps.
const STATE_COST: i64 = 3;

pub struct Graph<G: Ledger> {
    /// The nodes at which a round starts, and those at which the game is over, with their states.
    pub starts: Vec<(usize, G::State)>,
    pub ends: Vec<(usize, G::State)>,
    /// By node. The game begins at the first.
    pub phases: Vec<Phase>,
    /// Where each node's edges start.
    first_edges: Vec<usize>,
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
        let (mut nodes, mut next, mut gains) = (Nodes::default(), game.start(), Gains::new());
        // States that have been explored lend their memory to new ones.
        let (mut unexplored, mut spare) = (VecDeque::from([game.start()]), Vec::new());
        nodes.number(&next);
        let mut graph = Self {
            starts: Vec::new(),
            ends: Vec::new(),
            phases: Vec::new(),
            first_edges: vec![0],
            edges: Vec::new(),
            gains: Vec::new(),
        };
        let (mut chance, weight) = (Enumerator::new(game, BUDGET), game.weight());
        while let Some(state) = unexplored.pop_front() {
            let (node, phase, first) = (graph.phases.len() as u32, G::phase(&state), graph.edges.len());
            if phase != Phase::Over {
                chance.explore(&mut gains, |chance| {
                    next.clone_from(&state);
                    game.step(&mut next, chance);
                    game.forget(&mut next);
                    let (to, is_new) = nodes.number(&next);
                    chance.budget -= weight - 1 + i64::from(is_new) * STATE_COST;
                    if is_new {
                        let blank = spare.pop().unwrap_or_else(|| state.clone());
                        unexplored.push_back(std::mem::replace(&mut next, blank));
                    }
                    // Answers that end alike mostly come in a row, as all the hits that kill do.
                    match graph.edges[first..].last_mut() {
                        Some(last) if last.to == to => last.chance += chance.chance(),
                        _ => graph.edges.push(Edge { to, chance: chance.chance() }),
                    }
                });
            }
            match phase {
                Phase::NewRound => graph.starts.push((node as usize, state)),
                Phase::Over => graph.ends.push((node as usize, state)),
                Phase::SetUp | Phase::Playing => spare.push(state),
            }
            graph.gains.extend(gains.drain(..).map(|(slot, mean)| Gain { node, slot, mean }));
            graph.phases.push(phase);
            graph.first_edges.push(graph.edges.len());
            control.check()?;
            if chance.budget <= 0 {
                return Ok(None);
            }
        }
        Ok(Some(graph))
    }

    pub fn edges(&self, node: usize) -> &[Edge] {
        &self.edges[self.first_edges[node]..self.first_edges[node + 1]]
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

//! The game, written plainly. A rule is a step on a small state, which asks [`Chance`] for its dice
//! and tells an [`Observer`] what happened.

pub mod battle;
mod chance;
pub mod check;
pub mod infiltration;
#[cfg(test)]
mod script;

pub use chance::{Chance, Question, Verdict};

use crate::model::spec::DiceRules;
use std::hash::Hash;

pub trait Game: Sync + Sized {
    /// All that the rest of the game depends on. The round's number is not part of it.
    type State: Clone + Eq + Hash;
    type Event;

    fn dice(&self) -> DiceRules;

    fn max_rounds(&self) -> i32;

    fn start(&self) -> Self::State;

    fn phase(state: &Self::State) -> Phase;

    fn step(&self, state: &mut Self::State, table: &mut impl Table<Self>);

    /// Drops from a state what can no longer matter, so that states with one future become equal.
    fn forget(&self, _state: &mut Self::State) {}

    /// Plays to the end, and gives the last state and round.
    fn play(&self, table: &mut impl Table<Self>) -> (Self::State, i32) {
        let (mut state, mut round) = (self.start(), 0);
        loop {
            match Self::phase(&state) {
                Phase::Over => return (state, round),
                Phase::NewRound if round == self.max_rounds() => return (state, round),
                Phase::NewRound => {
                    round += 1;
                    table.see_round(&state, round);
                }
                Phase::SetUp | Phase::Playing => {}
            }
            self.step(&mut state, table);
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Phase {
    #[default]
    SetUp,
    NewRound,
    Playing,
    Over,
}

pub trait Observer<G: Game> {
    /// Hears of an event, with the state just after it.
    fn see(&mut self, state: &G::State, event: G::Event);

    fn see_round(&mut self, _state: &G::State, _round: i32) {}
}

/// Where a game is played: it has the dice, and it watches.
pub trait Table<G: Game>: Chance + Observer<G> {}

impl<G: Game, T: Chance + Observer<G>> Table<G> for T {}

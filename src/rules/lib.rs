//! The game, written plainly. A rule is a step on a small state, which asks [`Chance`] for its dice
//! and tells an [`Observer`] what happened.

pub mod battle;
pub mod campaign;
mod chance;
pub mod check;
pub mod infiltration;
pub mod odds;
pub mod play;
#[cfg(test)]
mod script;

pub use chance::{Chance, Question, Verdict};
use model::spec::DiceRules;
use std::hash::Hash;

pub trait Game: Sync + Sized {
    /// All that the rest of the game depends on. Two that feed a hasher the same are taken to be equal.
    type State: Clone + Hash;
    type Event;

    fn dice(&self) -> DiceRules;

    fn max_rounds(&self) -> i32;

    fn start(&self) -> Self::State;

    fn phase(state: &Self::State) -> Phase;

    fn step(&self, state: &mut Self::State, table: &mut impl Referee<Self>);

    /// Drops from a state what can no longer matter, so that states with one future become equal.
    fn forget(&self, _state: &mut Self::State) {}

    /// Plays a state from the start to the end, and gives the last round. `None` if the table stops it.
    #[inline(always)]
    fn play(&self, state: &mut Self::State, table: &mut impl Referee<Self>) -> Option<i32> {
        let mut round = 0;
        loop {
            match Self::phase(state) {
                Phase::Over => return Some(round),
                Phase::NewRound if round == self.max_rounds() => return Some(round),
                Phase::NewRound => {
                    round += 1;
                    table.see_round(state, round);
                }
                Phase::SetUp | Phase::Playing => {}
            }
            if table.stops() {
                return None;
            }
            self.step(state, table);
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

pub trait Observer<State, Event> {
    /// Hears of an event, with the state just after it.
    fn see(&mut self, state: &State, event: Event);

    fn see_round(&mut self, _state: &State, _round: i32) {}

    /// Asked before each step: whether to give the trial up.
    fn stops(&mut self) -> bool {
        false
    }
}

/// Has the dice of a game, and watches it.
pub trait Referee<G: Game>: Chance + Observer<G::State, G::Event> {}

impl<G: Game, T: Chance + Observer<G::State, G::Event>> Referee<G> for T {}

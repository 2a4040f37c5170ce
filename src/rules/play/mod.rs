//! The choices of a battle. The rules say what a unit may do, and its plan picks among that.

mod moves;
mod plan;
mod target;
mod weighing;

use crate::battle::{Event, State, View, advance, apply};
use crate::{Game, Phase, Referee};
use model::scenario::Battle;
use model::spec::DiceRules;
pub use moves::{Mover, Pick};
pub use plan::choose;

/// The law and the choices together make a game that an engine can play.
impl Game for Battle {
    type State = State;
    type Event = Event;

    fn dice(&self) -> DiceRules {
        self.dice
    }

    fn max_rounds(&self) -> i32 {
        self.combat.max_rounds
    }

    fn start(&self) -> State {
        State::new(self)
    }

    #[inline(always)]
    fn phase(state: &State) -> Phase {
        state.phase
    }

    #[inline(always)]
    fn step(&self, state: &mut State, table: &mut impl Referee<Self>) {
        match state.chooser() {
            Some(who) => apply(
                self,
                state,
                choose(View { battle: self, state }, who, &mut |count| table.pick(count)),
                table,
            ),
            None => advance(self, state, table),
        }
    }

    fn forget(&self, state: &mut State) {
        state.forget(self);
    }
}

//! Two sides on a line, played an action at a time.

mod attack;
mod event;
mod field;
mod initiative;
mod morale;
mod state;
mod stealth;
mod target;
#[cfg(test)]
mod tests;
mod turn;

pub use event::{Arm, Event};
pub use state::{Fate, Fighter, State};

use super::{Game, Phase, Table};
use crate::model::scenario::{Battle, Side, Unit};
use crate::model::spec::DiceRules;

/// A battle in play. Fighters go by their place in the turn order.
struct Fight<'a, T> {
    battle: &'a Battle,
    state: &'a mut State,
    table: &'a mut T,
}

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
        State::default()
    }

    fn phase(state: &State) -> Phase {
        state.phase
    }

    fn step(&self, state: &mut State, table: &mut impl Table<Self>) {
        let (phase, actor, actions) = (state.phase, state.actor, state.actions);
        let mut fight = Fight { battle: self, state, table };
        match phase {
            Phase::SetUp => fight.roll_initiative(),
            Phase::NewRound => fight.start_round(),
            Phase::Playing => {
                if actions == 0 {
                    fight.start_turn(actor)
                } else {
                    fight.act(actor)
                }
                if fight.state.actions == 0 {
                    fight.pass_turn(actor + 1);
                }
            }
            Phase::Over => {}
        }
    }

    fn forget(&self, state: &mut State) {
        state.forget();
    }
}

impl<'a, T: Table<Battle>> Fight<'a, T> {
    fn fighter(&self, who: usize) -> &Fighter {
        &self.state.fighters[who]
    }

    fn fighter_mut(&mut self, who: usize) -> &mut Fighter {
        &mut self.state.fighters[who]
    }

    fn side(&self, who: usize) -> &'a Side {
        &self.battle.sides[self.fighter(who).side()]
    }

    fn unit(&self, who: usize) -> &'a Unit {
        self.fighter(who).unit(self.battle)
    }

    fn tell(&mut self, event: Event) {
        self.table.see(self.state, event);
    }
}

/// An amount that counts only under a condition.
fn when(condition: bool, amount: i32) -> i32 {
    if condition { amount } else { 0 }
}

//! The law of a battle: what a unit may do, and what then happens. Whoever plays it calls
//! [`apply`] while the state has a [`State::chooser`], and [`advance`] otherwise.

mod action;
mod arms;
mod attack;
mod counters;
mod effects;
mod ending;
mod event;
mod field;
mod fight;
mod forget;
mod formula;
mod harm;
mod initiative;
mod map;
mod morale;
mod push;
mod round;
pub mod squares;
mod state;
mod stealth;
mod summon;
mod support;
#[cfg(test)]
mod tests;
mod triggers;
mod turn;
mod view;

use super::{Phase, Referee};
pub use action::Action;
pub use event::Event;
use fight::Fight;
pub use formula::Scene;
use model::scenario::Battle;
pub use state::{Fate, Fighter, How, State};
pub use view::View;

/// Plays what comes next, where nobody has a choice: initiative, or the start of a round or of a turn.
#[inline(always)]
pub fn advance(battle: &Battle, state: &mut State, referee: &mut impl Referee<Battle>) {
    let mut fight = Fight::new(battle, state, referee);
    match fight.state.phase {
        Phase::SetUp => fight.set_up(),
        Phase::NewRound => fight.start_round(),
        Phase::Playing => fight.start_turn(),
        Phase::Over => {}
    }
}

/// Plays a legal action of the unit whose turn it is, with all that it sets off.
#[inline(always)]
pub fn apply(battle: &Battle, state: &mut State, action: Action, referee: &mut impl Referee<Battle>) {
    Fight::new(battle, state, referee).apply(action);
}

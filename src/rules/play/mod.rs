//! The choices of a battle. The rules say what a unit may do, and a [`Policy`] picks among that.

mod moves;
mod simple;
pub mod smart;

use crate::battle::{Action, Event, State, View, advance, apply};
use crate::{Chance, Game, Phase, Referee};
use model::scenario::Battle;
use model::spec::DiceRules;
use simple::Simple;
use smart::Smart;

/// A way to play. It sees the state and may draw lots, but changes nothing.
pub trait Policy {
    /// A legal action for the unit whose turn it is.
    fn choose(&self, view: View, who: usize, chance: &mut impl Chance) -> Action;
}

/// The choice of the policy that this unit plays by.
#[inline(always)]
pub fn choose(battle: &Battle, state: &State, who: usize, chance: &mut impl Chance) -> Action {
    let side = state.fighters[who].side;
    let smart = battle.sides[side].strategy.as_ref().map(|strategy| Smart {
        plan: &strategy.mix.0[usize::from(state.sides[side].plan)].0,
        harm: &strategy.harm,
    });
    choose_by(battle, smart, state, who, chance)
}

/// The same with a plan for its side that need not be the battle's own.
#[inline(always)]
pub fn choose_by(
    battle: &Battle,
    smart: Option<Smart>,
    state: &State,
    who: usize,
    chance: &mut impl Chance,
) -> Action {
    let view = View { battle, state };
    match smart {
        Some(smart) if view.squad(who).is_smart() => smart.choose(view, who, chance),
        _ => Simple.choose(view, who, chance),
    }
}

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
            Some(who) => apply(self, state, choose(self, state, who, table), table),
            None => advance(self, state, table),
        }
    }

    fn forget(&self, state: &mut State) {
        state.forget(self);
    }
}

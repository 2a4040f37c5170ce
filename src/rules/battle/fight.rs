//! A battle while a step changes it. The other files of this folder each add a part of the rules.

use super::event::Event;
use super::state::{Fighter, State};
use super::view::View;
use crate::Referee;
use model::scenario::{Battle, Unit};

pub struct Fight<'a, T> {
    pub battle: &'a Battle,
    pub state: &'a mut State,
    pub referee: &'a mut T,
    pub cause: Cause,
    /// Whether the unit whose turn it is has been given its actions.
    pub is_acting: bool,
    /// The falls that are under way, each within the last, and whether a deeper one waits for them.
    pub falls: u16,
    pub has_waiting_fall: bool,
    /// A guard has stepped into the attack that is being answered.
    pub is_intercepted: bool,
}

/// What set off that which is happening.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    Play,
    Trigger,
    /// The `down` triggers of a chain of falls.
    Chain,
}

impl<'a, T: Referee<Battle>> Fight<'a, T> {
    pub fn new(battle: &'a Battle, state: &'a mut State, referee: &'a mut T) -> Self {
        Self {
            battle,
            state,
            referee,
            cause: Cause::Play,
            is_acting: false,
            falls: 0,
            has_waiting_fall: false,
            is_intercepted: false,
        }
    }

    pub fn view(&self) -> View<'_> {
        View { battle: self.battle, state: self.state }
    }

    pub fn fighter(&self, who: usize) -> &Fighter {
        &self.state.fighters[who]
    }

    pub fn fighter_mut(&mut self, who: usize) -> &mut Fighter {
        &mut self.state.fighters[who]
    }

    pub fn unit(&self, who: usize) -> &'a Unit {
        self.fighter(who).unit(self.battle)
    }

    #[inline(always)]
    pub fn tell(&mut self, event: Event) {
        self.referee.see(self.state, event);
    }
}

/// An amount that counts only under a condition.
#[inline]
pub fn when(condition: bool, amount: i32) -> i32 {
    if condition { amount } else { 0 }
}

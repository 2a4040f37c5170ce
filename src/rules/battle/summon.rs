//! Units that join in the middle of a round: the summoned, and the fallen who are got up.

use super::event::Event;
use super::fight::Fight;
use super::state::{Fate, Fighter};
use crate::Referee;
use model::scenario::Battle;

impl<T: Referee<Battle>> Fight<'_, T> {
    /// `unit` is an index into the units of the holder's side.
    pub(super) fn summon(&mut self, holder: usize, unit: usize) {
        let Fighter { side, rank, place, .. } = *self.fighter(holder);
        let mut copies = self.state.copies(side, &self.battle.sides[side].units[unit]);
        let Some(who) = copies.find(|who| self.fighter(*who).fate == Fate::Waiting) else { return };
        if self.join_near(who, place) {
            (self.fighter_mut(who).summoner, self.fighter_mut(who).sits_out) = (rank, true);
            self.tell(Event::Summoned { who });
        }
    }

    /// Those that a unit has summoned leave the fight with it.
    pub(super) fn dismiss_summons(&mut self, summoner: usize) {
        let Fighter { side, rank, .. } = *self.fighter(summoner);
        let (first, end) = self.state.sides[side].fighters;
        for who in first..end {
            let fighter = self.fighter(who);
            if fighter.is_summoned && fighter.fights() && fighter.summoner == rank {
                self.tell(Event::Dismissed { who });
                self.leave(who, Fate::Dismissed);
            }
        }
    }

    /// It has no health yet.
    pub(super) fn get_up(&mut self, who: usize) {
        let fighter = self.fighter_mut(who);
        (fighter.conditions, fighter.rattled) = (0, false);
        self.state.timers.clear_row(who);
        if self.join_near(who, self.fighter(who).place) {
            let side = &mut self.state.sides[self.state.fighters[who].side];
            (side.lost, side.has_revived) = (side.lost - 1, true);
            self.tell(Event::GotUp { who });
        }
    }

    /// Says whether there was room.
    fn join_near(&mut self, who: usize, place: i32) -> bool {
        let Some(place) = self.free_place_near(who, place) else { return false };
        self.fighter_mut(who).place = place;
        self.join(who);
        self.support_all();
        true
    }
}

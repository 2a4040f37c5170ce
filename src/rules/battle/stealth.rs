//! Staying hidden, and surprise.

use super::event::Event;
use super::fight::Fight;
use super::state::{Fate, Hiding};
use crate::Referee;
use model::SideId;
use model::scenario::{Battle, Concealment, Pool, Unit};

impl<T: Referee<Battle>> Fight<'_, T> {
    pub(super) fn start_hidden(&mut self) {
        let Some(stealth) = self.battle.stealth else { return };
        // Those who have yet to arrive count only on a side that has nobody else.
        let is_there = |side: SideId, unit: &Unit| {
            let fate = if self.state.sides[side].standing > 0 { Fate::InTheFight } else { Fate::Waiting };
            self.state.copies(side, unit).any(|who| self.fighter(who).fate == fate)
        };
        let pools = self.battle.stealth_pools(stealth.side, is_there);
        self.state.hiding = Some(Hiding { side: stealth.side, pools, has_moved: false, has_attacked: false });
    }

    pub(super) fn try_to_stay_hidden(&mut self) {
        let (Some(hiding), Some(stealth)) = (self.state.hiding, self.battle.stealth) else { return };
        if hiding.has_attacked {
            self.state.hiding = None;
            return self.tell(Event::Sprung);
        }
        let Concealment::Dice(cover) = self.view().concealment(stealth, hiding.has_moved) else {
            return self.tell(Event::Concealed);
        };
        let [sneak, spot] = hiding.pools;
        let stays_hidden =
            self.referee.hits(Pool::new(sneak.dice + cover, sneak.dr).into(), spot.into(), 0) > 0;
        if !stays_hidden {
            self.state.hiding = None;
        }
        self.tell(Event::Sneak { dice: [("sneak", sneak.dice), ("cover", cover)], stays_hidden });
    }

    /// Notes what counts as an attack, if the unit is hidden, and says whether it is.
    pub(super) fn give_away(&mut self, who: usize) -> bool {
        let side = self.fighter(who).side;
        let hiding = self.state.hiding.as_mut().filter(|hiding| hiding.side == side);
        hiding.map(|hiding| hiding.has_attacked = true).is_some()
    }

    /// Whether the attack that this unit now makes is its first from hiding.
    pub(super) fn surprises(&mut self, who: usize) -> bool {
        self.give_away(who) && !std::mem::replace(&mut self.fighter_mut(who).has_attacked, true)
    }
}

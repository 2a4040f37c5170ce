//! Staying hidden, and surprise.

use super::{Event, Fight};
use crate::model::scenario::{Battle, Concealment, Pool};
use crate::rules::Table;

impl<T: Table<Battle>> Fight<'_, T> {
    pub(super) fn try_to_stay_hidden(&mut self) {
        let (Some(hiding), Some(stealth)) = (self.state.hiding, self.battle.stealth) else { return };
        if hiding.attacker.is_some() {
            self.state.hiding = None;
            return self.tell(Event::Sprung);
        }
        let has_moved = self.state.in_the_fight(hiding.side).any(|(_, fighter)| fighter.advance > 0);
        let concealment = match stealth.concealment {
            _ if has_moved => 0,
            Concealment::Dice(dice) => dice,
            Concealment::Full => return self.tell(Event::Concealed),
        };
        let sneak = Pool::new(stealth.sneak.dice + concealment, stealth.sneak.dr);
        let stays_hidden = self.table.hits(sneak.into(), stealth.spot.into(), 0) > 0;
        if !stays_hidden {
            self.state.hiding = None;
        }
        self.tell(Event::Sneak { stays_hidden });
    }

    /// Whether the attack that this unit now makes is its first from hiding.
    pub(super) fn surprises(&mut self, who: usize) -> bool {
        self.state.hiding.as_mut().is_some_and(|hiding| hiding.attacker.replace(who) != Some(who))
    }
}

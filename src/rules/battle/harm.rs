//! Losing health, and joining and leaving the fight.

use super::event::Event;
use super::fight::{Fight, when};
use super::formula::Scene;
use super::state::Fate;
use crate::Referee;
use model::scenario::Battle;
use model::spec::On;

/// Each fall of a chain is a call within the last, and a thread's stack holds only so many.
const DEEPEST_FALL: u16 = 200;

impl<T: Referee<Battle>> Fight<'_, T> {
    /// Deals damage that meets ablative armor, and damage that does not. Gives the armor and the health removed.
    pub(super) fn take(&mut self, who: usize, at_armor: i32, at_health: i32) -> (i32, i32) {
        let victim = self.fighter_mut(who);
        let armor = at_armor.min(victim.armor);
        let health = (at_armor - armor + at_health).min(victim.health);
        victim.armor -= armor;
        victim.health -= health;
        (armor, health)
    }

    /// Gives back health and armor, up to full, and says how much of each.
    pub(super) fn restore(&mut self, who: usize, health: i32, armor: i32) -> (i32, i32) {
        let (unit, fighter) = (self.unit(who), &mut self.state.fighters[who]);
        let (health, armor) =
            (health.min(unit.health - fighter.health), armor.min(unit.armor - fighter.armor));
        (fighter.health, fighter.armor) = (fighter.health + health, fighter.armor + armor);
        (health, armor)
    }

    /// Deals with health that has reached 0, and says whether the unit is still in the fight.
    pub(super) fn survives(&mut self, who: usize) -> bool {
        if self.fighter(who).health == 0 {
            self.fall(who);
        }
        self.fighter(who).fights()
    }

    /// Before a chain ends, those fall who were too deep in it.
    pub(super) fn finish_chain(&mut self) {
        while std::mem::take(&mut self.has_waiting_fall) {
            for who in 0..self.state.fighters.len() {
                if self.fighter(who).fights() && !self.fighter(who).has_fallen {
                    self.survives(who);
                }
            }
        }
        self.state.fighters.iter_mut().for_each(|fighter| fighter.has_fallen = false);
    }

    fn fall(&mut self, who: usize) {
        if self.falls == DEEPEST_FALL && !self.fighter(who).has_fallen {
            self.has_waiting_fall = true;
            return;
        }
        self.falls += 1;
        self.raise(On::Down, Scene::alone(who));
        self.falls -= 1;
        // Its triggers may have saved it, or have led to its second fall.
        if self.fighter(who).health == 0 && self.fighter(who).fights() {
            self.go_down(who);
        }
    }

    pub(super) fn go_down(&mut self, who: usize) {
        self.tell(Event::Down { who });
        self.leave(who, Fate::Down);
        if self.unit(who).morale.loss_dr > 0 {
            let (first, end) = self.view().squad_state(who).fighters;
            self.state.fighters[first..end].iter_mut().for_each(|ally| ally.rattled = true);
        }
        self.falls += 1;
        self.raise_for_allies(On::AllyDown, who, who);
        self.falls -= 1;
    }

    pub(super) fn join(&mut self, who: usize) {
        self.fighter_mut(who).fate = Fate::InTheFight;
        self.count(who, 1);
    }

    pub(super) fn leave(&mut self, who: usize, fate: Fate) {
        self.fighter_mut(who).fate = fate;
        self.count(who, -1);
        if !self.fighter(who).is_summoned {
            self.count_as_lost(who);
        }
        self.support_after_leaving(who);
        self.end_gifts(who);
        if self.battle.memory.summons {
            self.dismiss_summons(who);
        }
    }

    fn count(&mut self, who: usize, by: i32) {
        let (unit, fighter) = (self.unit(who), *self.fighter(who));
        let (side, squad) =
            (&mut self.state.sides[fighter.side], &mut self.state.squads[usize::from(fighter.squad)]);
        side.standing += by;
        side.tiers += by * unit.tier;
        squad.standing += when(!unit.is_summoned, by);
        if unit.leads {
            (squad.is_led, squad.order) = (by > 0, Default::default());
        }
    }
}

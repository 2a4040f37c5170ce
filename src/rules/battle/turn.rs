//! A unit's turn.

use super::{Event, Fate, Fight};
use crate::model::scenario::Battle;
use crate::rules::{Question, Table};

impl<T: Table<Battle>> Fight<'_, T> {
    pub(super) fn start_turn(&mut self, who: usize) {
        let (unit, side) = (self.unit(who), self.fighter(who).side());
        if unit.leads {
            self.state.squads[side].order_holds = false;
        }
        self.bleed(who);
        if self.fighter(who).fights() {
            self.steady(who);
        }
        if self.fighter(who).fights() {
            let stunned = std::mem::take(&mut self.fighter_mut(who).stunned);
            self.state.actions = unit.ap - i32::from(stunned);
            self.tell(Event::Turn { who, stunned });
            self.give_order(who);
        }
    }

    fn bleed(&mut self, who: usize) {
        if self.fighter(who).bleeding {
            let health = self.battle.combat.bleed.min(self.fighter(who).health);
            self.fighter_mut(who).health -= health;
            self.tell(Event::Bled { who, health });
            if self.fighter(who).health == 0 {
                self.leave(who, Fate::Down);
            }
        }
    }

    fn give_order(&mut self, who: usize) {
        let Some(order) = self.side(who).order().filter(|_| self.unit(who).leads) else { return };
        let side = self.fighter(who).side();
        if self.state.in_the_fight(side).count() > 1 && self.state.actions >= order.cost {
            self.state.actions -= order.cost;
            let passes = |table: &mut T| [(table.successes(order.command) >= order.need).into(), 0];
            let holds = self.table.whole(Question::Passes(order.command, order.need), passes)[0] == 1;
            self.state.squads[side].order_holds = holds;
            self.tell(Event::Order { who, holds });
        }
    }

    pub(super) fn act(&mut self, who: usize) {
        self.state.actions -= 1;
        let (unit, fighter, nearest) = (self.unit(who), *self.fighter(who), self.nearest_gap(who));
        let reach = unit.reach(fighter.uses > 0);
        let needs_care = fighter.bleeding || 2 * fighter.health <= unit.health;
        if self.state.squads[fighter.side()].medkits > 0 && nearest > 0 && needs_care {
            self.use_medkit(who);
        } else if nearest <= reach {
            let target = self.choose_target(who, if nearest == 0 { 0 } else { reach });
            self.attack(who, target);
        } else if unit.speed > 0 {
            let paces = unit.speed.min(nearest - reach);
            self.fighter_mut(who).advance += paces;
            self.tell(Event::Move { paces, gap: nearest - paces });
        } else {
            // Nothing will change before its next action.
            self.state.actions = 0;
            self.tell(Event::Hold);
        }
    }

    fn use_medkit(&mut self, who: usize) {
        let (unit, fighter) = (self.unit(who), self.fighter_mut(who));
        let health = unit.heal.min(unit.health - fighter.health);
        fighter.health += health;
        fighter.bleeding = false;
        let side = fighter.side();
        self.state.squads[side].medkits -= 1;
        self.tell(Event::Medkit { who, health });
    }
}

//! A unit's turn, apart from the actions that it chooses.

use super::event::Event;
use super::fight::Fight;
use super::formula::Scene;
use crate::Referee;
use model::scenario::{BLEEDING, Battle, STUNNED};
use model::spec::{Occasion, On, Until};

impl<T: Referee<Battle>> Fight<'_, T> {
    pub(super) fn start_turn(&mut self) {
        let who = self.state.actor();
        let unit = self.unit(who);
        let fighter = &mut self.state.fighters[who];
        (fighter.moved, fighter.paces) = (false, 0);
        if unit.leads {
            self.state.squads[usize::from(fighter.squad)].order = Default::default();
        }
        self.tell(Event::Turn { who });
        self.end_gifts(who);
        if self.fighter(who).conditions != 0 || unit.abilities.is_some() {
            self.let_time_pass(who);
        }
        if self.fighter(who).fights() && self.state.sides[self.view().enemy_side(who)].standing > 0 {
            self.steady(who);
        }
        if self.look_for_end() {
            return;
        }
        if !self.fighter(who).fights() {
            return self.end_turn(who);
        }
        let added = self.modify(Occasion::Ap, Scene::alone(who), None).amount;
        let stunned = self.fighter(who).has(STUNNED);
        self.fighter_mut(who).conditions &= !STUNNED;
        self.state.actions = (unit.ap + added - i32::from(stunned)).max(0);
        self.tell(Event::Actions { who, stunned });
        if unit.leads {
            self.lead(who);
        }
        if self.state.chooser().is_none() {
            self.end_turn(who);
        }
    }

    /// Conditions run down, wounds bleed, and `turn` triggers fire.
    fn let_time_pass(&mut self, who: usize) {
        self.end_conditions(who, self.battle.conditions.until[Until::Turn as usize]);
        for slot in 0..self.battle.conditions.timed.len() {
            self.state.timers[(who, slot)] = self.state.timers[(who, slot)].saturating_sub(1);
        }
        if self.fighter(who).has(BLEEDING) {
            let (_, health) = self.take(who, 0, self.battle.combat.bleed);
            self.tell(Event::Bled { who, health });
            self.survives(who);
        }
        self.raise(On::Turn, Scene::alone(who));
    }

    /// A leader that has members and the actions gives its order.
    fn lead(&mut self, who: usize) {
        let Some(&order) = self.view().squad(who).order() else { return };
        if self.view().squad_state(who).standing == 1 || self.state.actions < order.cost {
            return;
        }
        self.state.actions -= order.cost;
        let holds = self.referee.passes(order.command, order.need);
        if holds {
            let squad = usize::from(self.fighter(who).squad);
            self.state.squads[squad].order = (order.tactic, order.amount);
        }
        self.tell(Event::Order { who, tactic: order.tactic, need: order.need, holds });
    }

    pub(super) fn end_turn(&mut self, who: usize) {
        self.state.actions = 0;
        for (slot, (condition, _)) in self.battle.conditions.timed.iter().enumerate() {
            if self.state.timers[(who, slot)] == 0 && self.fighter(who).fights() {
                self.end_conditions(who, *condition);
            }
        }
        self.pass_turn(self.state.turn + 1);
    }
}

//! A unit's turn.

use super::Fight;
use super::fighter::Fighter;
use crate::vector::{Lanes, Mask, Width};

impl<W: Width> Fight<'_, '_, W> {
    #[inline(always)]
    pub(super) fn start_turn(&mut self, lanes: Mask<W>) {
        // The current unit may have fallen while it waited.
        let (plan, lanes) = (self.own.plan, lanes & self.own.current.fights());
        if !lanes.any() {
            return;
        }
        if self.plan.sneak.is_some() {
            self.clock.has_attacked &= !lanes;
        }
        let stays = if self.has_abilities && plan.abilities.at_turn {
            self.get_actions_with_abilities(lanes)
        } else {
            self.get_actions(lanes)
        };
        if plan.has.is_stunned {
            self.clock.actions.lower(stays & self.own.current.is(Fighter::<W>::STUNNED), 1);
            self.own.current.remove_condition(Fighter::<W>::STUNNED, stays);
        }
        let kind = self.own.current.kind();
        self.own.squads.give_order(stays, kind, &mut self.clock.actions, &mut self.dice.random);
    }

    /// It bleeds, checks morale and gets its actions. Gives the lanes in which it is still in the fight.
    #[inline(always)]
    fn get_actions(&mut self, lanes: Mask<W>) -> Mask<W> {
        let [bleeds, down] = self.bleed(lanes);
        let broken = self.steady(lanes & !down);
        let (kind, stays) = (self.own.current.kind(), lanes & !(down | broken));
        self.clock.actions.raise(stays, self.own.plan.ap.at(kind));
        if (bleeds | broken).any() {
            self.own.current.leave(down, broken);
            self.own.lose(self.own.current.place, kind, down | broken, down, self.clock);
            self.own.units.put(&self.own.current, bleeds | broken);
        }
        stays
    }

    /// Gives the lanes in which it bleeds, and those in which it goes down.
    #[inline(always)]
    fn bleed(&mut self, lanes: Mask<W>) -> [Mask<W>; 2] {
        let (plan, current) = (self.own.plan, &mut self.own.current);
        if !plan.has.bleeds {
            return [Mask::none(lanes.width()); 2];
        }
        let (bleeding, loss) = (lanes & current.is(Fighter::<W>::BLEEDING), self.plan.battle.combat.bleed);
        let down = bleeding & current.health(plan).le(loss);
        current.key.lower(bleeding, loss);
        [bleeding, down]
    }

    /// One action, or several moves and the attack that follows them.
    #[inline(always)]
    pub(super) fn act(&mut self, mut lanes: Mask<W>) {
        let (plan, kind, mut nearest) = (self.own.plan, self.own.current.kind(), self.nearest_gap());
        let mut reach = plan.reach.at(kind);
        if plan.has.special {
            reach = reach.max(self.own.current.uses.gt(0).then(plan.special_range.at(kind)));
        }
        if plan.squads.has_medkits {
            lanes &= !self.use_medkit(lanes & nearest.gt(0));
        }
        if plan.has.moves {
            let way = lanes.then(nearest - reach).max(0);
            let paces = if self.has_abilities && plan.abilities.at_move {
                std::hint::cold_path();
                self.close_in_with_abilities(way)
            } else {
                self.close_in(way)
            };
            nearest -= paces;
            if self.plan.sneak.is_some() {
                self.clock.has_moved |= paces.gt(0);
            }
        } else if (lanes & nearest.gt(reach)).any() {
            // Nothing will change before its next action.
            self.clock.actions.set(lanes & nearest.gt(reach), 0);
        }
        let attacks = lanes & !nearest.gt(reach) & self.clock.actions.gt(0);
        if attacks.any() {
            self.clock.actions.lower(attacks, 1);
            let target = self.choose_target(attacks, nearest.gt(0).then(reach));
            self.attack(attacks, target);
        }
    }

    /// Spends actions on moving this far, and gives the paces made. No move makes a medkit due.
    #[inline(always)]
    pub(super) fn close_in(&mut self, way: Lanes<W>) -> Lanes<W> {
        let (plan, speed) = (self.own.plan, self.own.plan.speed.at(self.own.current.kind()));
        // The first move is sure of an action, and is often the only one.
        let mut paces = speed.min(way);
        self.clock.actions.lower(way.gt(0), 1);
        for _ in 1..plan.moves_in_a_step {
            let moves = way.gt(paces) & self.clock.actions.gt(0);
            self.clock.actions.lower(moves, 1);
            paces.raise(moves, speed.min(way - paces));
        }
        self.own.advance(paces);
        paces
    }

    /// Gives the lanes in which one was used.
    #[inline(always)]
    fn use_medkit(&mut self, lanes: Mask<W>) -> Mask<W> {
        let (plan, current) = (self.own.plan, &mut self.own.current);
        let (kind, health) = (current.kind(), current.health(plan));
        let is_due = current.is(Fighter::<W>::BLEEDING) | health.le(plan.half_health.at(kind));
        let uses = self.own.squads.take_medkit(lanes & is_due, kind);
        if uses.any() {
            self.clock.actions.lower(uses, 1);
            current.key.raise(uses, plan.heal.at(kind).min(plan.health.at(kind) - health));
            current.remove_condition(Fighter::<W>::BLEEDING, uses);
            self.own.units.put(current, uses);
        }
        uses
    }
}

//! A unit's turn.

use super::Fight;
use super::fighter::Fighter;
use crate::engine::fast::lanes::{Lanes, Mask, Width};
use crate::model::spec::Targeting;
use fearless_simd_macros::simd;

impl<W: Width> Fight<'_, '_, W> {
    #[simd]
    pub(super) fn start_turn(&mut self, lanes: Mask<W>) {
        // The current unit may have fallen while it waited.
        let (plan, lanes) = (self.own.plan, lanes & self.own.current.fights());
        if !lanes.any() {
            return;
        }
        if self.plan.sneak.is_some() {
            self.clock.has_attacked &= !lanes;
        }
        let stays = if plan.abilities.at_turn {
            self.get_actions_with_abilities(lanes)
        } else {
            self.get_actions(lanes)
        };
        if plan.has.is_stunned {
            self.clock.actions.lower(stays & self.own.current.is(Fighter::<W>::STUNNED), 1);
            self.own.current.remove_condition(Fighter::<W>::STUNNED, stays);
        }
        self.give_order(stays);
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

    /// The last order lapses here, since no order counts in a morale check.
    #[inline(always)]
    fn give_order(&mut self, lanes: Mask<W>) {
        let Some((cost, command)) = &self.own.plan.command else { return };
        let leads = lanes & self.own.current.place.eq(self.own.squad.leader_place);
        let mut orders = leads & self.own.standing.gt(1);
        if *cost > 0 {
            orders &= self.clock.actions.ge(*cost);
            self.clock.actions.lower(orders, *cost);
        }
        let squad = &mut self.own.squad;
        // Orders are rolled ahead, in all lanes at once.
        if (orders & squad.has_ordered).any() {
            let (none, case) = (Mask::none(lanes.width()), Lanes::splat(lanes.width(), 0));
            ([squad.next_holds], squad.has_ordered) =
                (command.below(!none, case, &mut self.dice.random), none);
        }
        squad.has_ordered |= orders;
        squad.order_holds = squad.order_holds & !leads | orders & squad.next_holds;
    }

    /// One action, or several moves and the attack that follows them.
    #[simd]
    pub(super) fn act(&mut self, mut lanes: Mask<W>) {
        let (plan, kind, mut nearest) = (self.own.plan, self.own.current.kind(), self.nearest_gap());
        let mut reach = plan.reach.at(kind);
        if plan.has.special {
            reach = reach.max(self.own.current.uses.gt(0).then(plan.special_range.at(kind)));
        }
        if plan.squad.medkits > 0 {
            lanes &= !self.use_medkit(lanes & nearest.gt(0));
        }
        if plan.has.moves {
            let way = lanes.then(nearest - reach).max(0);
            let paces = if plan.abilities.at_move {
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
            let mut target = self.choose_target(attacks, nearest.gt(0).then(reach));
            self.attack(attacks, &mut target);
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
        let (plan, current, medkits) = (self.own.plan, &mut self.own.current, &mut self.own.squad.medkits);
        let (kind, health) = (current.kind(), current.health(plan));
        let uses = lanes
            & medkits.gt(0)
            & (current.is(Fighter::<W>::BLEEDING) | health.le(plan.half_health.at(kind)));
        if uses.any() {
            medkits.lower(uses, 1);
            self.clock.actions.lower(uses, 1);
            current.key.raise(uses, plan.heal.at(kind).min(plan.health.at(kind) - health));
            current.remove_condition(Fighter::<W>::BLEEDING, uses);
            self.own.units.put(current, uses);
        }
        uses
    }

    /// Chooses among the enemies at this gap or nearer. The screen and the hunt for the leader are in their keys.
    #[inline(always)]
    fn choose_target(&mut self, lanes: Mask<W>, gap: Lanes<W>) -> Fighter<W> {
        let advance = self.advance_within(gap);
        let is_random = self.own.plan.squad.target == Targeting::Random;
        let mut target = Fighter::blank(lanes.width());
        if !is_random || self.enemy.plan.has.screen {
            target = self.enemy.units.weakest(lanes, advance, &self.enemy.current);
        }
        if is_random {
            self.enemy.units.pick(lanes, advance, &mut target, self.dice);
        }
        target
    }
}

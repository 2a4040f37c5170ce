//! A unit's turn.

use super::Fight;
use super::state::Fighter;
use crate::engine::fast::lanes::{Lanes, Mask, Width};
use crate::model::spec::Targeting;
use fearless_simd_macros::simd;

impl<W: Width> Fight<'_, '_, W> {
    #[simd]
    pub(super) fn start_turn(&mut self, lanes: Mask<W>) {
        // The unit that is up may have fallen while it waited.
        let (plan, lanes) = (self.own.plan, lanes & self.own.up.fights());
        if !lanes.any() {
            return;
        }
        let mut up = self.own.up;
        let leads = lanes & self.own.leads(&up);
        self.own.squad.order_holds &= !leads;
        self.clock.has_attacked &= !lanes;
        let down = self.bleed(&mut up, lanes);
        let broken = self.steady(&mut up, lanes & !down);
        if (down | broken).any() {
            self.own.leave(&mut up, down, broken, self.clock);
        }
        let stays = lanes & !(down | broken);
        self.clock.actions.set(stays, plan.ap.at(up.kind()));
        if plan.has.is_stunned {
            self.clock.actions.lower(stays & up.is(Fighter::<W>::STUNNED), 1);
            up.cease(Fighter::<W>::STUNNED, stays);
        }
        (self.own.up.key, self.own.up.status) = (up.key, up.status);
        self.give_order(leads & stays);
    }

    /// Gives the lanes in which it goes down.
    #[inline(always)]
    fn bleed(&mut self, up: &mut Fighter<W>, lanes: Mask<W>) -> Mask<W> {
        if !self.own.plan.has.bleeds {
            return Mask::none(lanes.width());
        }
        let (bleeding, loss) = (lanes & up.is(Fighter::<W>::BLEEDING), self.plan.battle.combat.bleed);
        let down = bleeding & up.health(self.own.plan).le(loss);
        up.key.lower(bleeding, loss);
        down
    }

    #[inline(always)]
    fn give_order(&mut self, leads: Mask<W>) {
        let (Some(order), Some(command)) = (self.own.plan.side.order(), &self.own.plan.command) else {
            return;
        };
        let orders = leads & self.own.standing.gt(1) & self.clock.actions.ge(order.cost);
        self.clock.actions.lower(orders, order.cost);
        let [holds] = command.below(orders, Lanes::splat(leads.width(), 0), &mut self.dice.random);
        self.own.squad.order_holds |= holds;
    }

    #[simd]
    pub(super) fn act(&mut self, mut lanes: Mask<W>) {
        self.clock.actions.lower(lanes, 1);
        let (plan, kind, nearest) = (self.own.plan, self.own.up.kind(), self.nearest_gap());
        let mut reach = plan.reach.at(kind);
        if plan.has.special {
            reach = reach.max(self.own.up.uses.gt(0).then(plan.special_range.at(kind)));
        }
        if plan.side.squad.medkits > 0 {
            lanes &= !self.use_medkit(lanes & nearest.gt(0));
        }
        let attacks = lanes & nearest.le(reach);
        let others = lanes & !attacks;
        if plan.has.moves {
            self.own.advance(others, plan.speed.at(kind).min(nearest - reach));
        } else {
            // Nothing will change before its next action.
            self.clock.actions.set(others, 0);
        }
        if attacks.any() {
            let target = self.choose_target(attacks, nearest.gt(0).then(reach));
            self.attack(attacks, target);
        }
    }

    /// Gives the lanes in which one was used.
    #[inline(always)]
    fn use_medkit(&mut self, lanes: Mask<W>) -> Mask<W> {
        let (plan, up, medkits) = (self.own.plan, &mut self.own.up, &mut self.own.squad.medkits);
        let (kind, health) = (up.kind(), up.health(plan));
        let uses =
            lanes & medkits.gt(0) & (up.is(Fighter::<W>::BLEEDING) | health.le(plan.half_health.at(kind)));
        medkits.lower(uses, 1);
        up.key.raise(uses, plan.heal.at(kind).min(plan.health.at(kind) - health));
        up.cease(Fighter::<W>::BLEEDING, uses);
        uses
    }

    /// Chooses among the enemies at this gap or nearer. The screen and the hunt for the leader are in their keys.
    #[inline(always)]
    fn choose_target(&mut self, lanes: Mask<W>, gap: Lanes<W>) -> Fighter<W> {
        let advance = self.advance_within(gap);
        let mut target = self.enemy.ranks.weakest(lanes, advance);
        if self.own.plan.side.target == Targeting::Random {
            self.enemy.ranks.pick(lanes, advance, &mut target, self.dice);
        }
        target
    }
}

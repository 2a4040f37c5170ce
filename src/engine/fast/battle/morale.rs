//! Morale, and leaving the fight.

use super::Fight;
use super::plan::Morale;
use super::state::{Clock, Fighter, Force};
use crate::engine::fast::dice::Dice;
use crate::engine::fast::lanes::{Lanes, Mask, Width};
use crate::model::scenario::Leader;

impl<W: Width> Fight<'_, '_, W> {
    /// The one check at the start of a turn, at the highest DR that applies. Gives the lanes in which it breaks.
    #[inline(always)]
    pub(super) fn steady(&mut self, lanes: Mask<W>) -> Mask<W> {
        let (kind, own) = (self.own.up.kind(), &mut *self.own);
        let Some(morale) = &own.plan.morale else { return Mask::none(lanes.width()) };
        let mut dr = own.up.is(Fighter::<W>::SHAKEN).then(morale.rally_dr.at(kind));
        if own.plan.has.losses {
            dr = dr.max(own.up.place.lt(own.rattled[0]).then(morale.loss_dr.at(kind)));
        }
        if own.plan.has.odds {
            let spared = self.clock.hidden | self.enemy.tiers.lt(own.outmatched_by);
            dr = dr.max((!spared).then(morale.odds_dr.at(kind)));
        }
        let lanes = lanes & dr.gt(0);
        if !lanes.any() {
            return lanes;
        }
        let [fails, breaks] = own.check_morale(morale, &own.up, lanes, dr, self.dice);
        own.up.steel(lanes, fails);
        breaks
    }

    /// The check after an attack that took this much health. Gives the lanes in which the target breaks.
    #[inline(always)]
    pub(super) fn wound(&mut self, target: &mut Fighter<W>, lanes: Mask<W>, health: Lanes<W>) -> Mask<W> {
        let Some(morale) = &self.enemy.plan.morale else { return Mask::none(lanes.width()) };
        let kind = target.kind();
        let (lanes, dr) = (lanes & health.gt(morale.unwounded.at(kind)), morale.wound_dr.at(kind));
        let [fails, breaks] = self.enemy.check_morale(morale, target, lanes, dr, self.dice);
        target.steel(lanes, fails);
        breaks
    }
}

impl<W: Width> Force<'_, W> {
    /// Gives the lanes in which the unit fails, and those in which it breaks.
    #[inline(always)]
    fn check_morale(
        &self,
        morale: &Morale,
        fighter: &Fighter<W>,
        lanes: Mask<W>,
        dr: Lanes<W>,
        dice: &mut Dice<W>,
    ) -> [Mask<W>; 2] {
        let mut pool = morale.dice.at(fighter.kind());
        pool.lower(fighter.is(Fighter::<W>::SHAKEN), morale.shaken_dice);
        self.add_aura(&mut pool, fighter, |aura| aura.morale);
        self.add_leader_dice(&mut pool, fighter, |leader| leader.morale_dice);
        morale.failure.below(lanes, dr + pool.max(0) + morale.first_case, &mut dice.random)
    }

    /// What a member gets from a leader that is in the fight.
    #[inline(always)]
    pub(super) fn add_leader_dice(
        &self,
        pool: &mut Lanes<W>,
        fighter: &Fighter<W>,
        dice: impl Fn(&Leader) -> i32,
    ) {
        if let Some(leader) = &self.plan.side.squad().leader {
            pool.raise(self.squad.led & !fighter.place.eq(self.squad.leader_place), dice(leader));
        }
    }

    /// What it does to the side that the unit of this place and kind is down or broken.
    #[inline(always)]
    pub(super) fn lose(
        &mut self,
        place: Lanes<W>,
        kind: Lanes<W>,
        down: Mask<W>,
        broken: Mask<W>,
        clock: &mut Clock<W>,
    ) {
        let (plan, lanes) = (self.plan, down | broken);
        self.standing.lower(lanes, 1);
        clock.playing &= self.standing.gt(0);
        if plan.tiers > 0 {
            self.tiers.lower(lanes, plan.tier.at(kind));
            self.outmatched_by.lower(lanes, plan.outmatched_by.at(kind));
        }
        if plan.leader.is_some() {
            self.squad.led &= !(lanes & place.eq(self.squad.leader_place));
            self.squad.order_holds &= self.squad.led;
        }
        for holder in &mut self.holders {
            holder.fights &= !(lanes & holder.place.eq(place));
        }
        if plan.has.losses {
            self.rattled[0] |= down.then(W::MAX);
            self.rattled[1].set(down, self.up.place);
        }
    }
}

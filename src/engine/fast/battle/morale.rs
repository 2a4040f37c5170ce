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
    pub(super) fn steady(&mut self, up: &mut Fighter<W>, lanes: Mask<W>) -> Mask<W> {
        let (own, kind) = (&*self.own, up.kind());
        let Some(morale) = &own.plan.morale else { return Mask::none(lanes.width()) };
        let mut dr = up.is(Fighter::<W>::SHAKEN).then(morale.rally_dr.at(kind));
        if own.plan.has.losses {
            dr.set(up.row.lt(own.rattled[0]), dr.max(morale.loss_dr.at(kind)));
        }
        if own.plan.has.odds {
            let outmatched = !self.clock.hidden & self.enemy.tiers.ge(own.outmatched_by);
            dr.set(outmatched, dr.max(morale.odds_dr.at(kind)));
        }
        own.check_morale(morale, up, lanes, dr, self.plan.battle.morale.shaken_dice, self.dice)
    }

    /// The check after an attack that took this much health. Gives the lanes in which the target breaks.
    #[inline(always)]
    pub(super) fn wound(&mut self, target: &mut Fighter<W>, lanes: Mask<W>, health: Lanes<W>) -> Mask<W> {
        let Some(morale) = &self.enemy.plan.morale else { return Mask::none(lanes.width()) };
        let (wounded, dr) =
            (lanes & health.ge(morale.wound.at(target.kind())), morale.wound_dr.at(target.kind()));
        self.enemy.check_morale(morale, target, wounded, dr, self.plan.battle.morale.shaken_dice, self.dice)
    }
}

impl<W: Width> Force<'_, W> {
    /// A DR of 0 stands for no check. Gives the lanes in which the unit breaks.
    #[inline(always)]
    fn check_morale(
        &self,
        morale: &Morale,
        fighter: &mut Fighter<W>,
        lanes: Mask<W>,
        dr: Lanes<W>,
        shaken_dice: i32,
        dice: &mut Dice<W>,
    ) -> Mask<W> {
        let lanes = lanes & dr.gt(0);
        let mut pool = morale.dice.at(fighter.kind()) + self.aura(fighter, |aura| aura.morale);
        pool += self.leader_dice(fighter, |leader| leader.morale_dice);
        pool.lower(fighter.is(Fighter::<W>::SHAKEN), shaken_dice);
        let case = dr + pool.max(0) - (morale.fewest_dice + 1);
        let [fails, breaks] = morale.failure.below(lanes, case, &mut dice.random);
        fighter.cease(Fighter::<W>::SHAKEN, lanes);
        fighter.suffer(Fighter::<W>::SHAKEN, fails);
        breaks
    }

    #[inline(always)]
    pub(super) fn leads(&self, fighter: &Fighter<W>) -> Mask<W> {
        self.squad.led & fighter.row.eq(self.squad.leader_row)
    }

    /// What a member gets from a leader that is in the fight.
    #[inline(always)]
    pub(super) fn leader_dice(&self, fighter: &Fighter<W>, dice: impl Fn(&Leader) -> i32) -> Lanes<W> {
        match &self.plan.side.squad.leader {
            Some(leader) => (self.squad.led & fighter.row.ne(self.squad.leader_row)).then(dice(leader)),
            None => Lanes::splat(self.due.width(), 0),
        }
    }

    #[inline(always)]
    pub(super) fn leave(
        &mut self,
        fighter: &mut Fighter<W>,
        down: Mask<W>,
        broken: Mask<W>,
        clock: &mut Clock<W>,
    ) {
        let (lanes, kind) = (down | broken, fighter.kind());
        fighter.key.set(lanes, Fighter::<W>::OUT);
        fighter.status.set(down, kind);
        self.standing.lower(lanes, 1);
        if self.plan.tiers > 0 {
            self.tiers.lower(lanes, self.plan.tier.at(kind));
            self.outmatched_by.lower(lanes, self.plan.outmatched_by.at(kind));
        }
        if self.plan.leader.is_some() {
            self.squad.led &= !(lanes & self.leads(fighter));
            self.squad.order_holds &= self.squad.led;
        }
        for holder in &mut self.holders {
            holder.fights &= !(lanes & holder.row.eq(fighter.row));
        }
        if self.plan.has.losses {
            self.rattled = [down.select(W::MAX, self.rattled[0]), down.select(self.up.row, self.rattled[1])];
        }
        let over = lanes & self.standing.eq(0);
        clock.playing &= !over;
        clock.actions.set(over, 0);
    }
}

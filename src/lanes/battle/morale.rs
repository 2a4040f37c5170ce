//! Morale, and leaving the fight.

use super::Fight;
use super::fighter::Fighter;
use super::morale_table::Morale;
use super::state::{Clock, SideState};
use crate::dice::Dice;
use crate::vector::{Lanes, Mask, Operand, Width};

impl<W: Width> Fight<'_, '_, W> {
    /// The one check at the start of a turn, at the highest DR that applies. Gives the lanes in which it breaks.
    #[inline(always)]
    pub(super) fn steady(&mut self, lanes: Mask<W>) -> Mask<W> {
        let own = &mut *self.own;
        let Some(morale) = &own.plan.morale else { return Mask::none(lanes.width()) };
        let dr = own.turn_dr(morale, &own.current, self.enemy, self.clock);
        let lanes = lanes & dr.gt(0);
        if !lanes.any() {
            return lanes;
        }
        let [fails, breaks] = own.check_morale(morale, &own.current, lanes, dr, 0, self.dice);
        own.current.set_shaken(lanes, fails);
        breaks
    }

    /// The check after an attack that took this much health. Gives the lanes in which the target breaks.
    #[inline(always)]
    pub(super) fn wound(&mut self, target: &mut Fighter<W>, lanes: Mask<W>, health: Lanes<W>) -> Mask<W> {
        let Some(morale) = &self.enemy.plan.morale else { return Mask::none(lanes.width()) };
        let kind = target.kind();
        let (lanes, dr) = (lanes & health.gt(morale.unwounded.at(kind)), morale.wound_dr.at(kind));
        let [fails, breaks] = self.enemy.check_morale(morale, target, lanes, dr, 0, self.dice);
        target.set_shaken(lanes, fails);
        breaks
    }
}

impl<W: Width> SideState<'_, W> {
    /// The offset of the highest DR that applies at the start of a unit's turn.
    #[inline(always)]
    pub(super) fn turn_dr(
        &self,
        morale: &Morale,
        fighter: &Fighter<W>,
        enemy: &Self,
        clock: &Clock<W>,
    ) -> Lanes<W> {
        let kind = fighter.kind();
        let mut dr = fighter.is(Fighter::<W>::SHAKEN).then(morale.rally_dr.at(kind));
        if self.plan.has.losses {
            dr = dr.max(self.squads.is_rattled(fighter).then(morale.loss_dr.at(kind)));
        }
        if self.plan.has.odds {
            let spared = clock.hidden | enemy.tiers.lt(self.outmatched_by);
            dr = dr.max((!spared).then(morale.odds_dr.at(kind)));
        }
        dr
    }

    /// Gives the lanes in which the unit fails, and those in which it breaks.
    #[inline(always)]
    pub(super) fn check_morale(
        &self,
        morale: &Morale,
        fighter: &Fighter<W>,
        lanes: Mask<W>,
        dr: Lanes<W>,
        added: impl Operand<W>,
        dice: &mut Dice<W>,
    ) -> [Mask<W>; 2] {
        let mut pool = morale.dice.at(fighter.kind()) + added;
        pool.lower(fighter.is(Fighter::<W>::SHAKEN), morale.shaken_dice);
        self.add_aura(&mut pool, fighter, |aura| aura.morale);
        self.squads.add_leader_dice(&mut pool, fighter.kind(), &self.plan.squads.leader_morale);
        morale.failure.below(lanes, dr + pool.max(0) + morale.first_case, &mut dice.random)
    }

    /// What it does to the side that the unit of this place and kind leaves the fight, or goes down.
    #[inline(always)]
    pub(super) fn lose(
        &mut self,
        place: Lanes<W>,
        kind: Lanes<W>,
        lanes: Mask<W>,
        down: Mask<W>,
        clock: &mut Clock<W>,
    ) {
        let plan = self.plan;
        self.standing.lower(lanes, 1);
        clock.playing &= self.standing.gt(plan.too_few);
        if let Some(group) = plan.protected {
            clock.playing &= !(lanes & plan.group.at(kind).eq(group));
        }
        if plan.tiers > 0 {
            self.tiers.lower(lanes, plan.tier.at(kind));
            self.outmatched_by.lower(lanes, plan.outmatched_by.at(kind));
        }
        self.squads.lose(lanes, kind);
        for holder in &mut self.aura_holders {
            holder.fights.set(lanes & holder.place.eq(place), 0);
        }
        if plan.has.losses {
            self.squads.rattle(down, kind, self.current.place);
        }
    }
}

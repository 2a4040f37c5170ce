//! The morale of a unit of the fight's own side. Each check gives the lanes in which the unit breaks.

use super::Fight;
use super::fighter::Fighter;
use crate::vector::{Lanes, Mask, Width};
use model::spec::Occasion;

impl<W: Width, const RICH: bool> Fight<'_, '_, W, RICH> {
    /// The one check at the start of a turn, at the highest DR that applies.
    #[inline(always)]
    pub fn steady(&mut self, lanes: Mask<W>, who: &mut Fighter<W>) -> Mask<W> {
        let (own, kind) = (&*self.own, who.kind());
        let Some(morale) = &own.setup.morale else { return Mask::none(lanes.width()) };
        let mut dr = who.is(Fighter::<W>::SHAKEN).then(morale.rally_dr.at(kind));
        if own.setup.has.losses {
            let mut is_rattled = own.squads.is_rattled(who);
            if RICH && let Some(revivals) = &own.setup.memory.revivals {
                is_rattled &= own.slots.get(who.place, &revivals.is_calm).eq(0);
            }
            dr = dr.max(is_rattled.then(morale.loss_dr.at(kind)));
        }
        if own.setup.has.odds {
            let spared = self.clock.hidden | self.enemy.tiers.lt(own.outmatched_by);
            dr = dr.max((!spared).then(morale.odds_dr.at(kind)));
        }
        let lanes = lanes & dr.gt(0);
        if lanes.any() { self.check_morale(lanes, who, dr) } else { lanes }
    }

    /// The check after an attack that took this much health.
    #[inline(always)]
    pub fn wound(&mut self, lanes: Mask<W>, who: &mut Fighter<W>, health: Lanes<W>) -> Mask<W> {
        let Some(morale) = &self.own.setup.morale else { return Mask::none(lanes.width()) };
        let lanes = lanes & health.gt(morale.unwounded.at(who.kind()));
        if RICH && !lanes.any() {
            lanes
        } else {
            self.check_morale(lanes, who, morale.wound_dr.at(who.kind()))
        }
    }

    /// `dr` is the offset of a DR.
    #[inline(always)]
    pub fn check_morale(&mut self, lanes: Mask<W>, who: &mut Fighter<W>, dr: Lanes<W>) -> Mask<W> {
        let setup = self.own.setup;
        let Some(morale) = &setup.morale else { return Mask::none(lanes.width()) };
        let added = self.added(lanes, lanes, Occasion::Morale, who);
        let mut pool = morale.dice.at(who.kind()) + added;
        pool.lower(who.is(Fighter::<W>::SHAKEN), morale.shaken_dice);
        self.own.add_aura(&mut pool, who, |aura| aura.morale);
        self.own.squads.add_leader_dice(&mut pool, who.kind(), &setup.squads.leader_morale);
        let case = dr + pool.max(0) + morale.first_case;
        let [fails, breaks] = morale.failure.below(lanes, case, &mut self.dice.random);
        who.remove_condition(Fighter::<W>::SHAKEN, lanes);
        who.add_condition(Fighter::<W>::SHAKEN, fails);
        breaks
    }
}

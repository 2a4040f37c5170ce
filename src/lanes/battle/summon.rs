//! Units that join in the middle of a round: the summoned, and the fallen who are got up.

use super::Fight;
use super::fighter::Fighter;
use super::state::SideState;
use crate::vector::{Lanes, Mask, Width};
use fearless_simd_macros::simd;

impl<W: Width, const RICH: bool> Fight<'_, '_, W, RICH> {
    #[simd]
    pub fn summon(&mut self, mut lanes: Mask<W>, holder: &Fighter<W>, kind: usize) {
        let (setup, zero) = (self.own.setup, Lanes::splat(lanes.width(), 0));
        let Some(summons) = &setup.memory.summons else { return };
        for copy in setup.side.units[kind].copies() {
            let waits = lanes & self.own.slots.of_copy(copy, &summons.summoner).eq(0);
            if waits.any() {
                let ((joins, advance), own) = (self.free_place_near(waits, holder), &mut *self.own);
                own.slots.of_copy(copy, &summons.summoner).set(joins, holder.place + 1);
                own.slots.of_copy(copy, &summons.sits_out).set(joins, 1);
                let mut who = Fighter::fresh(own.setup, zero + kind as i32, own.slots.places[copy]);
                own.join(joins, &mut who, advance);
                lanes &= !waits;
            }
        }
    }

    /// Those that the unit in this place has summoned leave the fight with it.
    #[inline(always)]
    pub fn dismiss_summons(&mut self, lanes: Mask<W>, summoner: Lanes<W>) {
        let setup = self.own.setup;
        let Some(summons) = &setup.memory.summons else { return };
        for (copy, _) in setup.side.each_copy().enumerate().filter(|(_, (_, unit))| unit.is_summoned) {
            let lanes = lanes & self.own.slots.of_copy(copy, &summons.summoner).eq(summoner + 1);
            if lanes.any() {
                let mut who = Fighter { place: self.own.slots.places[copy], ..Fighter::blank(lanes.width()) };
                self.own.refresh(lanes, &mut who);
                let leaves = lanes & who.fights();
                // One that is out and shaken would be taken for broken.
                who.remove_condition(Fighter::<W>::SHAKEN, leaves);
                self.leave(&mut who, Mask::none(lanes.width()), leaves);
            }
        }
    }

    /// It has no health yet.
    #[simd]
    pub fn get_up(&mut self, lanes: Mask<W>, who: &mut Fighter<W>) {
        let ((lanes, advance), own) = (self.free_place_near(lanes, who), &mut *self.own);
        let (fresh, [_, armor]) = (Fighter::fresh(own.setup, who.kind(), who.place), own.remains(who));
        who.key.set(lanes, fresh.key & W::MIN | armor);
        who.status.set(lanes, fresh.status);
        own.unmark(lanes, who, own.setup.marks.of(!0));
        own.join(lanes, who, advance);
        own.has_revived |= lanes;
        if let Some(revivals) = &own.setup.memory.revivals {
            own.slots.set(lanes, who.place, &revivals.is_calm, lanes.then(1));
        }
    }
}

impl<W: Width> SideState<'_, W> {
    #[inline(always)]
    pub fn join(&mut self, lanes: Mask<W>, who: &mut Fighter<W>, advance: Lanes<W>) {
        self.count::<true>(lanes, who);
        self.put(who, lanes);
        self.put_at(lanes, who, advance);
    }

    #[inline(always)]
    pub fn is_summoned(&self, who: &Fighter<W>) -> Mask<W> {
        match &self.setup.memory.summons {
            Some(summons) => summons.kinds.at(who.kind()).gt(0),
            None => Mask::none(who.place.width()),
        }
    }

    /// How many of those that it fielded are in the fight, or have yet to arrive.
    #[inline(always)]
    pub fn left(&self) -> Lanes<W> {
        self.standing - self.summoned + self.waiting
    }
}

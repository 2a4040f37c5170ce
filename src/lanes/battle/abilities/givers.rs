//! Conditions whose giver matters: those that end at its turn, and taunts.

use super::marks::MarkSet;
use crate::battle::Fight;
use crate::battle::fighter::Fighter;
use crate::battle::state::SideState;
use crate::vector::{Lanes, Mask, Width};
use fearless_simd_macros::simd;

impl<W: Width, const RICH: bool> Fight<'_, '_, W, RICH> {
    /// Ends the conditions that last until the turn of the unit in this place.
    #[simd]
    pub fn end_gifts(&mut self, lanes: Mask<W>, giver: Lanes<W>) {
        for side in [&mut *self.own, &mut *self.enemy] {
            for given in side.setup.memory.given.iter().filter(|it| it.ends_with_giver) {
                for row in 0..side.units.len() {
                    let who = &side.rows()[row];
                    let lanes = lanes & who.fights() & who.marks.has(given.mark);
                    if lanes.any() {
                        let (lanes, mut who) =
                            (lanes & side.slots.get(who.place, &given.slot).eq(giver), who.copy(Some(row)));
                        side.unmark(lanes, &mut who, given.mark);
                    }
                }
            }
        }
    }

    /// Where a unit must attack an enemy that has advanced this far, it exposes that one and shelters the rest.
    #[simd]
    pub fn heed_taunts(&mut self, advance: Lanes<W>, who: &Fighter<W>) {
        let mut is_bound = Mask::none(advance.width());
        for given in self.own.setup.memory.given.iter().filter(|it| it.must_attack) {
            let lanes = who.marks.has(given.mark) & !is_bound;
            if lanes.any() {
                is_bound |=
                    self.enemy.units.expose_only(lanes, self.own.slots.get(who.place, &given.slot), advance);
            }
        }
    }
}

impl<W: Width> SideState<'_, W> {
    /// Of the conditions that a unit has just been given.
    #[inline(always)]
    pub(super) fn note_giver(
        &mut self,
        lanes: Mask<W>,
        who: &mut Fighter<W>,
        marks: MarkSet,
        giver: &Fighter<W>,
    ) {
        for given in self.setup.memory.given.iter().filter(|it| it.mark & marks != 0) {
            self.slots.set(lanes, who.place, &given.slot, giver.place);
            if given.ends_with_giver {
                self.unmark(lanes & !giver.fights(), who, given.mark);
            }
        }
    }
}

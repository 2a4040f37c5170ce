//! Staying hidden, and surprise.

use super::state::SideState;
use super::{Battles, Fight};
use crate::vector::{Mask, Width};
use fearless_simd_macros::simd;

impl<W: Width> Battles<'_, W> {
    /// At the start of a round.
    #[simd]
    pub(super) fn try_to_stay_hidden(&mut self, lanes: Mask<W>) {
        let Some((side, sneak)) = &self.plan.sneak else { return };
        let hiding = lanes & self.clock.hidden;
        if hiding.any() {
            let has_moved = self.clock.has_moved.then(1);
            let [stays_hidden] = sneak.below(hiding & !self.clock.sprung, has_moved, &mut self.dice.random);
            self.clock.hidden.set(hiding, stays_hidden);
            self.sides[1 - side].due.set(stays_hidden, SideState::<W>::NOT_DUE);
        }
    }
}

impl<W: Width> Fight<'_, '_, W> {
    /// The lanes in which the attack that is now made is the unit's first from hiding.
    #[inline(always)]
    pub(super) fn surprises(&mut self, lanes: Mask<W>) -> Mask<W> {
        let (hidden, first) = (lanes & self.clock.hidden, !self.clock.has_attacked);
        self.clock.sprung |= hidden;
        self.clock.has_attacked |= hidden;
        hidden & first
    }
}

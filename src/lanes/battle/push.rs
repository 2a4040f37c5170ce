//! Being pushed, or pulled.

use super::Fight;
use super::fighter::Fighter;
use crate::vector::{Lanes, Mask, Width};
use fearless_simd_macros::simd;

impl<W: Width, const RICH: bool> Fight<'_, '_, W, RICH> {
    /// A unit of the fight's own side goes so many paces away from the holder, or below 0 towards it.
    #[simd]
    pub fn push(
        &mut self,
        lanes: Mask<W>,
        who: &mut Fighter<W>,
        holder: &Fighter<W>,
        is_enemy: bool,
        paces: Lanes<W>,
    ) {
        let (lanes, zero) =
            (lanes & paces.ne(0) & who.place.ne(holder.place), Lanes::splat(lanes.width(), 0));
        if let Some(field) = self.own.map() {
            let squares = self.pushed(lanes, &field.map, [holder, who], paces);
            return self.own.put_at(lanes, who, squares);
        }
        let mut forward = zero - paces;
        if !is_enemy {
            // An ally is pulled no further than to the holder.
            let ahead = who.advance - holder.advance;
            let paces = paces.max(zero - ahead.abs());
            forward = ahead.gt(0).then(paces) - ahead.lt(0).then(paces);
        }
        let advance = (who.advance + forward.min(self.furthest_advance() - who.advance)).max(0);
        self.own.put_at(lanes, who, advance);
        if let Some(slot) = &self.own.setup.memory.was_pushed {
            self.own.slots.set(lanes, who.place, slot, zero + 1);
        }
    }
}

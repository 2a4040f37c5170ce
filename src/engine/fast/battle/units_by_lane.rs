//! The units of a large side, kept battle by battle and visited a lane at a time.

use super::fighter::Fighter;
use super::unit_list::{ScalarFighter, UnitList};
use crate::engine::fast::lanes::{Lanes, Mask, Scalars, SetBits, Wide, Width};
use fearless_simd::ExtractToken;
use fearless_simd_macros::simd;

/// A list for each lane.
pub struct UnitsByLane(Vec<UnitList>);

/// Writes what has a line for each field of a [`Fighter`].
macro_rules! unpacked {
    ($($field:ident),*) => {
        /// A [`Fighter`] whose lanes can be reached one by one.
        struct Unpacked<W: Width> {
            $($field: Scalars<W>),*
        }

        impl<W: Width> Unpacked<W> {
            #[inline(always)]
            fn new(fighter: &Fighter<W>) -> Self {
                Self { $($field: fighter.$field.scalars()),* }
            }

            #[inline(always)]
            fn packed(&self, width: W) -> Fighter<W> {
                Fighter { $($field: self.$field.lanes(width)),* }
            }

            #[inline(always)]
            fn get(&self, lane: usize) -> ScalarFighter {
                ScalarFighter { $($field: self.$field.get(lane) as i16),* }
            }

            #[inline(always)]
            fn set(&mut self, lane: usize, fighter: ScalarFighter) {
                $(self.$field.set(lane, fighter.$field);)*
            }
        }
    };
}

unpacked!(place, key, status, advance, armor, uses);

impl UnitsByLane {
    pub fn new(lanes: usize, size: usize, places: usize) -> Self {
        Self(vec![UnitList::new(size, places); lanes])
    }

    #[simd]
    pub fn deploy<W: Width>(&mut self, lanes: Mask<W>, row: usize, fresh: &Fighter<W>) {
        let fresh = Unpacked::new(fresh);
        for lane in SetBits(lanes.bits()) {
            self.0[lane].deploy(row, fresh.get(lane));
        }
    }

    #[simd]
    pub fn row<W: Width>(&self, lanes: Mask<W>, row: usize) -> Fighter<W> {
        let mut found = Unpacked::new(&Fighter::blank(lanes.width()));
        for lane in SetBits(lanes.bits()) {
            found.set(lane, self.0[lane].fighter(row));
        }
        found.packed(lanes.width())
    }

    #[simd]
    pub fn pass<W: Width>(&mut self, lanes: Mask<W>, current: &mut Fighter<W>) {
        let mut found = Unpacked::new(current);
        for lane in SetBits(lanes.bits()) {
            found.set(lane, self.0[lane].pass(found.get(lane)));
        }
        *current = found.packed(lanes.width());
    }

    #[simd]
    pub fn put<W: Width>(&mut self, lanes: Mask<W>, fighter: &Fighter<W>) {
        let fighter = Unpacked::new(fighter);
        for lane in SetBits(lanes.bits()) {
            self.0[lane].put(fighter.get(lane));
        }
    }

    #[simd]
    pub fn front<W: Width>(&self, width: W) -> Lanes<W> {
        let mut fronts = Lanes::splat(width, 0).scalars();
        for (lane, list) in (0..W::LANES).zip(&self.0) {
            fronts.set(lane, list.front());
        }
        fronts.lanes(width)
    }

    #[simd]
    pub fn weakest<W: Width>(&mut self, lanes: Mask<W>, advance: Lanes<W>) -> Fighter<W> {
        let (mut found, advances) = (Unpacked::new(&Fighter::blank(lanes.width())), advance.max(0).scalars());
        for lane in SetBits(lanes.bits()) {
            found.set(lane, self.0[lane].weakest(Wide(lanes.token()), advances.get(lane) as i16));
        }
        found.packed(lanes.width())
    }

    #[simd]
    pub fn count_exposed<W: Width>(&self, lanes: Mask<W>, advance: Lanes<W>) -> Lanes<W> {
        let (mut counts, advances) = (Lanes::splat(lanes.width(), 0).scalars(), advance.scalars());
        for lane in SetBits(lanes.bits()) {
            counts.set(lane, self.0[lane].count_exposed(Wide(lanes.token()), advances.get(lane)));
        }
        counts.lanes(lanes.width())
    }

    #[simd]
    pub fn pick<W: Width>(&self, lanes: Mask<W>, advance: Lanes<W>, skip: Lanes<W>, target: &mut Fighter<W>) {
        let (mut found, advances, skips) = (Unpacked::new(target), advance.scalars(), skip.scalars());
        for lane in SetBits(lanes.bits()) {
            let picked = self.0[lane].nth_exposed(Wide(lanes.token()), advances.get(lane), skips.get(lane));
            found.set(lane, picked.unwrap_or(found.get(lane)));
        }
        *target = found.packed(lanes.width());
    }
}

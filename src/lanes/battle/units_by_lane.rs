//! The units of a large side, kept battle by battle and visited a lane at a time.

use super::fighter::Fighter;
use super::unit_list::{ScalarFighter, UnitList};
use crate::vector::{Lanes, Mask, Scalars, SetBits, Wide, Width};
use fearless_simd::ExtractToken;
use fearless_simd_macros::simd;

/// Visiting a lane is slow, so what the steps ask for most is also kept in lanes.
pub struct UnitsByLane<W: Width> {
    lists: Vec<UnitList>,
    /// The current unit as its list has it.
    listed: Fighter<W>,
    /// The weakest of those that have advanced as far as `searched`, which is `W::MAX` where that is not known.
    weakest: Fighter<W>,
    searched: Lanes<W>,
}

/// Writes what has a line for each field of a [`Fighter`] but its marks, which no large side has.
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
                Fighter { $($field: self.$field.lanes(width),)* ..Fighter::blank(width) }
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

unpacked!(place, key, status, advance, armor);

impl<W: Width> UnitsByLane<W> {
    #[inline(always)]
    pub fn new(width: W, size: usize, places: usize) -> Self {
        let blank = Fighter::blank(width);
        let lists = vec![UnitList::new(size, places); W::LANES];
        Self { lists, listed: blank, weakest: blank, searched: blank.advance }
    }

    #[simd]
    pub fn deploy(&mut self, lanes: Mask<W>, row: usize, fresh: &Fighter<W>) {
        if row == 0 {
            self.listed.set(lanes, fresh);
            self.searched.set(lanes, W::MAX);
        }
        let fresh = Unpacked::new(fresh);
        for lane in SetBits(lanes.bits()) {
            self.lists[lane].deploy(row, fresh.get(lane));
        }
    }

    #[simd]
    pub fn row(&self, lanes: Mask<W>, row: usize) -> Fighter<W> {
        let mut found = Unpacked::new(&Fighter::blank(lanes.width()));
        for lane in SetBits(lanes.bits()) {
            found.set(lane, self.lists[lane].fighter(row));
        }
        found.packed(lanes.width())
    }

    #[simd]
    pub fn pass(&mut self, lanes: Mask<W>, current: &mut Fighter<W>) {
        let Fighter { status, advance, .. } = self.listed;
        let has_changed = current.status.ne(status) | current.advance.ne(advance);
        self.contend(lanes & has_changed, current);
        let mut unpacked = Unpacked::new(current);
        for lane in SetBits((lanes & has_changed).bits()) {
            self.lists[lane].put_current(unpacked.get(lane));
        }
        for lane in SetBits(lanes.bits()) {
            unpacked.set(lane, self.lists[lane].pass());
        }
        *current = unpacked.packed(lanes.width());
        self.listed.set(lanes, current);
    }

    #[simd]
    pub fn put(&mut self, lanes: Mask<W>, fighter: &Fighter<W>) {
        self.listed.status.set(lanes & fighter.place.eq(self.listed.place), fighter.status);
        self.contend(lanes, fighter);
        let unpacked = Unpacked::new(fighter);
        for lane in SetBits(lanes.bits()) {
            self.lists[lane].put(unpacked.get(lane));
        }
        for lane in SetBits((lanes & !fighter.fights()).bits()) {
            self.lists[lane].lose(unpacked.get(lane).place);
        }
    }

    /// A unit that has changed may have become the weakest, or have ceased to be.
    #[inline(always)]
    fn contend(&mut self, lanes: Mask<W>, fighter: &Fighter<W>) {
        let Fighter { place, key, .. } = self.weakest;
        let is_weaker = fighter.key.lt(key) | fighter.key.eq(key) & fighter.place.lt(place);
        let is_it = lanes & fighter.place.eq(place);
        self.weakest.set(is_it | lanes & is_weaker & fighter.advance.ge(self.searched), fighter);
        self.searched.set(is_it & fighter.key.gt(key), W::MAX);
    }

    #[simd]
    pub fn front(&self, width: W) -> Lanes<W> {
        let mut fronts = Lanes::splat(width, 0).scalars();
        for (lane, list) in (0..W::LANES).zip(&self.lists) {
            fronts.set(lane, list.front());
        }
        fronts.lanes(width)
    }

    #[simd]
    pub fn weakest(&mut self, lanes: Mask<W>, advance: Lanes<W>) -> Fighter<W> {
        let advance = advance.max(0);
        let unknown = lanes & (advance.lt(self.searched) | advance.gt(self.weakest.advance));
        let (mut found, advances) = (Unpacked::new(&self.weakest), advance.scalars());
        for lane in SetBits(unknown.bits()) {
            found.set(lane, self.lists[lane].weakest(Wide(lanes.token()), advances.get(lane) as i16));
        }
        self.searched.set(unknown, advance);
        self.weakest = found.packed(lanes.width());
        self.weakest
    }

    #[simd]
    pub fn count_exposed(&self, lanes: Mask<W>, advance: Lanes<W>) -> Lanes<W> {
        let (mut counts, advances) = (Lanes::splat(lanes.width(), 0).scalars(), advance.scalars());
        for lane in SetBits(lanes.bits()) {
            counts.set(lane, self.lists[lane].count_exposed(Wide(lanes.token()), advances.get(lane)));
        }
        counts.lanes(lanes.width())
    }

    #[simd]
    pub fn pick(&self, lanes: Mask<W>, advance: Lanes<W>, skip: Lanes<W>, target: &mut Fighter<W>) {
        let (mut found, advances, skips) = (Unpacked::new(target), advance.scalars(), skip.scalars());
        for lane in SetBits(lanes.bits()) {
            let picked =
                self.lists[lane].nth_exposed(Wide(lanes.token()), advances.get(lane), skips.get(lane));
            found.set(lane, picked.unwrap_or(found.get(lane)));
        }
        *target = found.packed(lanes.width());
    }
}

//! One battle's units of a large side, in turn order. It remembers its front and who is in the fight,
//! so that few steps look at more than one. A search puts the units in the lanes.

use crate::vector::{Lanes, Mask, SetBits, Wide, Width};
use fearless_simd::Simd;

const OUT: i16 = i16::MAX;

/// The units that a search looks at together.
const STRIDE: usize = 32;

/// One lane of a [`Fighter`](super::fighter::Fighter).
#[derive(Clone, Copy, Default)]
pub struct ScalarFighter {
    pub place: i16,
    pub key: i16,
    pub status: i16,
    pub advance: i16,
    pub armor: i16,
}

#[derive(Clone)]
pub struct UnitList {
    rows: Vec<ScalarFighter>,
    row_at_place: Vec<u16>,
    /// A bit for each row that is in the fight.
    fighting: Vec<u64>,
    /// The row of the current unit.
    current: usize,
    /// The keys and the advances again, as a search reads them.
    strides: Vec<[[i16; STRIDE]; 2]>,
    /// The furthest advance in the fight, and how many units are there.
    front: (i16, i16),
}

impl UnitList {
    pub fn new(size: usize, places: usize) -> Self {
        Self {
            rows: vec![Default::default(); size],
            row_at_place: vec![0; places],
            fighting: vec![0; size / 64 + 1],
            current: 0,
            strides: vec![[[OUT; STRIDE], [0; STRIDE]]; size.div_ceil(STRIDE)],
            front: (0, 0),
        }
    }

    /// The rows come in order.
    #[inline(always)]
    pub fn deploy(&mut self, row: usize, fighter: ScalarFighter) {
        self.rows[row] = fighter;
        self.row_at_place[fighter.place as usize] = row as u16;
        self.fighting[row / 64] |= 1 << (row % 64);
        let [keys, advances] = &mut self.strides[row / STRIDE];
        (keys[row % STRIDE], advances[row % STRIDE]) = (fighter.key, 0);
        (self.current, self.front) = (0, (0, row as i16 + 1));
    }

    #[inline(always)]
    pub fn fighter(&self, row: usize) -> ScalarFighter {
        self.rows[row]
    }

    #[inline(always)]
    pub fn front(&self) -> i16 {
        self.front.0
    }

    /// Puts back the current unit's status and advance.
    #[inline(always)]
    pub fn put_current(&mut self, ScalarFighter { status, advance, .. }: ScalarFighter) {
        let (row, (front, count)) = (self.current, self.front);
        let fighter = &mut self.rows[row];
        let joins_front = (advance == front) & (fighter.advance != front);
        (fighter.status, fighter.advance) = (status, advance);
        self.strides[row / STRIDE][1][row % STRIDE] = advance;
        self.front = if advance > front { (advance, 1) } else { (front, count + i16::from(joins_front)) };
    }

    /// Makes the next unit that is in the fight current, after the last the first.
    #[inline(always)]
    pub fn pass(&mut self) -> ScalarFighter {
        let after = self.current + 1;
        self.current = match self.fighting[after / 64] >> (after % 64) {
            0 => {
                let words = (after / 64 + 1..self.fighting.len()).chain(0..=after / 64);
                let mut firsts = words.filter_map(|at| Some(at * 64 + SetBits(self.fighting[at]).next()?));
                firsts.next().unwrap_or(self.current)
            }
            later => after + later.trailing_zeros() as usize,
        };
        self.rows[self.current]
    }

    /// Puts back a unit's key, status and armor.
    #[inline(always)]
    pub fn put(&mut self, ScalarFighter { place, key, status, armor, .. }: ScalarFighter) {
        let row = usize::from(self.row_at_place[place as usize]);
        let fighter = &mut self.rows[row];
        (fighter.key, fighter.status, fighter.armor) = (key, status, armor);
        self.strides[row / STRIDE][0][row % STRIDE] = key;
    }

    /// After a unit that has just left the fight was put back.
    #[inline(always)]
    pub fn lose(&mut self, place: i16) {
        let row = usize::from(self.row_at_place[place as usize]);
        self.fighting[row / 64] &= !(1 << (row % 64));
        self.front.1 -= i16::from(self.rows[row].advance == self.front.0);
        if self.front.1 == 0 {
            let advances = self.rows.iter().filter(|it| it.key != OUT).map(|it| it.advance);
            let front = advances.clone().max().unwrap_or(0);
            self.front = (front, advances.filter(|advance| *advance == front).count() as i16);
        }
    }

    /// Of those that have advanced this far.
    #[inline(always)]
    pub fn weakest<S: Simd>(&self, width: Wide<S>, least: i16) -> ScalarFighter {
        let mut rows = Lanes::load(width, &std::array::from_fn::<_, STRIDE, _>(|row| row as i16));
        let (mut weakest, mut weakest_rows) = (Lanes::splat(width, OUT.into()), Lanes::splat(width, 0));
        for [keys, advances] in &self.strides {
            let keys = Lanes::load(width, advances)
                .lt(i32::from(least))
                .select(i32::from(OUT), Lanes::load(width, keys));
            weakest_rows.set(keys.lt(weakest), rows);
            weakest = weakest.min(keys);
            rows += STRIDE as i32;
        }
        self.rows[weakest_rows.least(weakest.eq(weakest.least(!Mask::none(width)))) as usize]
    }

    #[inline(always)]
    pub fn count_exposed<S: Simd>(&self, width: Wide<S>, least: i32) -> i16 {
        let mut count = 0;
        for stride in &self.strides {
            count += exposed(width, stride, least).count();
        }
        count as i16
    }

    #[inline(always)]
    pub fn nth_exposed<S: Simd>(&self, width: Wide<S>, least: i32, mut skip: i32) -> Option<ScalarFighter> {
        for (index, stride) in self.strides.iter().enumerate() {
            let exposed = exposed(width, stride, least);
            if skip < exposed.count() as i32 {
                return Some(self.fighter(index * STRIDE + SetBits(exposed.bits()).nth(skip as usize)?));
            }
            skip -= exposed.count() as i32;
        }
        None
    }
}

#[inline(always)]
fn exposed<W: Width<Element = i16>>(width: W, [keys, advances]: &[[i16; STRIDE]; 2], least: i32) -> Mask<W> {
    Lanes::load(width, keys).lt(0) & !Lanes::load(width, advances).lt(least)
}

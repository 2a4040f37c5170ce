//! One battle's units of a large side, in turn order. It remembers its front and its weakest unit, so
//! that few steps look at more than one. A search puts the units in the lanes.

use crate::engine::fast::lanes::{Lanes, Mask, SetBits, Wide, Width};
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
    pub uses: i16,
}

#[derive(Clone)]
pub struct UnitList {
    /// Each with a later row, with nobody in the fight between.
    rows: Vec<(ScalarFighter, u16)>,
    row_at_place: Vec<u16>,
    /// The row of the current unit.
    current: usize,
    /// The keys and the advances again, as a search reads them.
    strides: Vec<[[i16; STRIDE]; 2]>,
    /// The furthest advance in the fight, and how many units are there.
    front: (i16, i16),
    /// The advance that was last searched for, and the row of the weakest of those that far.
    weakest: Option<(i16, usize)>,
}

impl UnitList {
    pub fn new(size: usize, places: usize) -> Self {
        Self {
            rows: vec![Default::default(); size],
            row_at_place: vec![0; places],
            current: 0,
            strides: vec![[[OUT; STRIDE], [0; STRIDE]]; size.div_ceil(STRIDE)],
            front: (0, 0),
            weakest: None,
        }
    }

    /// The rows come in order.
    #[inline(always)]
    pub fn deploy(&mut self, row: usize, fighter: ScalarFighter) {
        self.rows[row] = (fighter, if row + 1 == self.rows.len() { 0 } else { row as u16 + 1 });
        self.row_at_place[fighter.place as usize] = row as u16;
        let [keys, advances] = &mut self.strides[row / STRIDE];
        (keys[row % STRIDE], advances[row % STRIDE]) = (fighter.key, 0);
        (self.current, self.front, self.weakest) = (0, (0, row as i16 + 1), None);
    }

    #[inline(always)]
    pub fn fighter(&self, row: usize) -> ScalarFighter {
        self.rows[row].0
    }

    #[inline(always)]
    pub fn front(&self) -> i16 {
        self.front.0
    }

    /// Puts a unit back after its turn, and gives the next that is in the fight.
    #[inline(always)]
    pub fn pass(&mut self, current: ScalarFighter) -> ScalarFighter {
        let row = self.current;
        let (fighter, next) = &mut self.rows[row];
        let (has_moved, mut next) = (fighter.advance != current.advance, usize::from(*next));
        (fighter.status, fighter.advance, fighter.uses) = (current.status, current.advance, current.uses);
        if has_moved {
            self.advance(row);
        }
        // With nobody at the front, nobody is left.
        while self.rows[next].0.key == OUT && self.front.1 > 0 {
            next = self.rows[next].1.into();
        }
        (self.rows[row].1, self.current) = (next as u16, next);
        self.rows[next].0
    }

    #[inline(always)]
    fn advance(&mut self, row: usize) {
        let to = self.rows[row].0.advance;
        self.strides[row / STRIDE][1][row % STRIDE] = to;
        let (front, count) = self.front;
        self.front = if to > front { (to, 1) } else { (front, count + i16::from(to == front)) };
        self.contend(row);
    }

    /// Puts back a unit's key, status and armor.
    #[inline(always)]
    pub fn put(&mut self, new: ScalarFighter) {
        let row = usize::from(self.row_at_place[new.place as usize]);
        let fighter = &mut self.rows[row].0;
        let old = *fighter;
        *fighter = ScalarFighter { key: new.key, status: new.status, armor: new.armor, ..old };
        self.strides[row / STRIDE][0][row % STRIDE] = new.key;
        if new.key <= old.key {
            return self.contend(row);
        }
        self.weakest = self.weakest.filter(|(_, weakest)| *weakest != row);
        self.front.1 -= i16::from(new.key == OUT && old.advance == self.front.0);
        if self.front.1 == 0 {
            self.find_front();
        }
    }

    /// A unit that was hurt or has advanced may now be the weakest.
    #[inline(always)]
    fn contend(&mut self, row: usize) {
        let ScalarFighter { key, advance, .. } = self.rows[row].0;
        if let Some((least, weakest)) = &mut self.weakest
            && advance >= *least
            && (key, row) < (self.rows[*weakest].0.key, *weakest)
        {
            *weakest = row;
        }
    }

    fn find_front(&mut self) {
        let advances =
            self.rows.iter().filter(|(fighter, _)| fighter.key != OUT).map(|(fighter, _)| fighter.advance);
        let front = advances.clone().max().unwrap_or(0);
        self.front = (front, advances.filter(|advance| *advance == front).count() as i16);
    }

    /// Of those that have advanced this far.
    #[inline(always)]
    pub fn weakest<S: Simd>(&mut self, width: Wide<S>, least: i16) -> ScalarFighter {
        if let Some((searched, row)) = self.weakest
            && (searched..=self.rows[row].0.advance).contains(&least)
        {
            return self.rows[row].0;
        }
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
        let row = weakest_rows.least(weakest.eq(weakest.least(!Mask::none(width)))) as usize;
        self.weakest = Some((least, row));
        self.rows[row].0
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

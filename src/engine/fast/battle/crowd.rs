//! The ranks of a large side, kept battle by battle and visited a lane at a time. Each battle
//! remembers its front and its weakest unit, so that few steps look at more than one unit.

use super::state::Fighter;
use crate::engine::fast::lanes::{Each, Lanes, Mask, Scalars, Width};
use fearless_simd_macros::simd;
use std::marker::PhantomData;

pub struct Crowd<W> {
    files: Vec<File>,
    width: PhantomData<W>,
}

/// One battle's units. What a search reads is kept apart, so that it runs in vectors.
#[derive(Clone, Default)]
struct File {
    keys: Vec<i16>,
    advances: Vec<i16>,
    rest: Vec<Rest>,
    /// The furthest advance in the fight, and how many units are there.
    front: (i16, i16),
    /// The advance that was last asked for, and the weakest of those that far.
    weakest: Option<(i16, usize)>,
}

#[derive(Clone, Copy, Default)]
struct Rest {
    status: i16,
    armor: i16,
    uses: i16,
    place: i16,
    /// A later row, with nobody in the fight between.
    next: u16,
}

const OUT: i16 = i16::MAX;

/// A [`Fighter`] whose lanes can be reached one by one.
struct Unpacked<W: Width> {
    row: Scalars<W>,
    key: Scalars<W>,
    status: Scalars<W>,
    advance: Scalars<W>,
    armor: Scalars<W>,
    uses: Scalars<W>,
    place: Scalars<W>,
}

/// Converts each field of a fighter, to or from scalars.
macro_rules! convert {
    ($to:ident, $from:expr, $how:ident($($argument:expr)?)) => {
        $to {
            row: $from.row.$how($($argument)?),
            key: $from.key.$how($($argument)?),
            status: $from.status.$how($($argument)?),
            advance: $from.advance.$how($($argument)?),
            armor: $from.armor.$how($($argument)?),
            uses: $from.uses.$how($($argument)?),
            place: $from.place.$how($($argument)?),
        }
    };
}

impl<W: Width> Crowd<W> {
    pub fn new(size: usize) -> Self {
        let file = File { keys: vec![0; size], advances: vec![0; size], rest: vec![Rest::default(); size], ..File::default() };
        Self { files: vec![file; W::LANES], width: PhantomData }
    }

    #[simd]
    pub fn deploy(&mut self, lanes: Mask<W>, row: usize, fresh: &Fighter<W>) {
        let fresh = convert!(Unpacked, fresh, scalars());
        for lane in Each(lanes.bits()) {
            let (file, at) = (&mut self.files[lane], |field: &Scalars<W>| field.get(lane) as i16);
            let next = if row + 1 == file.keys.len() { 0 } else { row as u16 + 1 };
            (file.keys[row], file.advances[row]) = (at(&fresh.key), 0);
            file.rest[row] = Rest { status: at(&fresh.status), armor: at(&fresh.armor), uses: at(&fresh.uses), place: at(&fresh.place), next };
            (file.front, file.weakest) = ((0, row as i16 + 1), None);
        }
    }

    /// Takes a unit out of each chosen lane's file, from the row that `choose` gives, into `fighter`.
    #[inline(always)]
    fn visit(&mut self, lanes: Mask<W>, fighter: &mut Fighter<W>, mut choose: impl FnMut(&mut File, &Unpacked<W>, usize) -> usize) {
        let mut unpacked = convert!(Unpacked, fighter, scalars());
        for lane in Each(lanes.bits()) {
            let row = choose(&mut self.files[lane], &unpacked, lane);
            self.files[lane].take(row, &mut unpacked, lane);
        }
        *fighter = convert!(Fighter, unpacked, lanes(lanes.width()));
    }

    #[simd]
    pub fn row(&self, lanes: Mask<W>, row: usize) -> Fighter<W> {
        let mut unpacked = convert!(Unpacked, Fighter::blank(lanes.width()), scalars());
        for lane in Each(lanes.bits()) {
            self.files[lane].take(row, &mut unpacked, lane);
        }
        convert!(Fighter, unpacked, lanes(lanes.width()))
    }

    #[simd]
    pub fn pass(&mut self, lanes: Mask<W>, up: &mut Fighter<W>) {
        self.visit(lanes, up, #[inline(always)] |file, up, lane| {
            let row = file.put(up, lane);
            file.next_after(row)
        });
    }

    #[simd]
    pub fn put(&mut self, lanes: Mask<W>, target: &Fighter<W>) {
        let target = convert!(Unpacked, target, scalars());
        for lane in Each(lanes.bits()) {
            self.files[lane].put(&target, lane);
        }
    }

    #[simd]
    pub fn front(&self, width: W) -> Lanes<W> {
        let mut fronts = Lanes::splat(width, 0).scalars();
        for (lane, file) in self.files.iter().enumerate() {
            fronts.set(lane, file.front.0);
        }
        fronts.lanes(width)
    }

    #[simd]
    pub fn weakest(&mut self, lanes: Mask<W>, advance: Lanes<W>) -> Fighter<W> {
        let (mut weakest, advances) = (Fighter::blank(lanes.width()), advance.max(0).scalars());
        self.visit(lanes, &mut weakest, #[inline(always)] |file, _, lane| file.weakest(advances.get(lane) as i16));
        weakest
    }

    #[simd]
    pub fn count_exposed(&self, lanes: Mask<W>, advance: Lanes<W>) -> Lanes<W> {
        let (mut counts, advances) = (Lanes::splat(lanes.width(), 0).scalars(), advance.scalars());
        for lane in Each(lanes.bits()) {
            counts.set(lane, self.files[lane].count_exposed(0..usize::MAX, advances.get(lane) as i16));
        }
        counts.lanes(lanes.width())
    }

    #[simd]
    pub fn pick(&mut self, lanes: Mask<W>, advance: Lanes<W>, skip: Lanes<W>, target: &mut Fighter<W>) {
        let (advances, skips) = (advance.scalars(), skip.scalars());
        self.visit(lanes, target, #[inline(always)] |file, target, lane| {
            file.nth_exposed(advances.get(lane) as i16, skips.get(lane) as i16).unwrap_or(target.row.get(lane) as usize)
        });
    }
}

impl File {
    #[inline(always)]
    fn take<W: Width>(&self, row: usize, into: &mut Unpacked<W>, lane: usize) {
        let rest = self.rest[row];
        into.row.set(lane, row as i16);
        into.key.set(lane, self.keys[row]);
        into.advance.set(lane, self.advances[row]);
        into.status.set(lane, rest.status);
        into.armor.set(lane, rest.armor);
        into.uses.set(lane, rest.uses);
        into.place.set(lane, rest.place);
    }

    /// Gives the row that it went to.
    #[inline(always)]
    fn put<W: Width>(&mut self, from: &Unpacked<W>, lane: usize) -> usize {
        let (row, at) = (from.row.get(lane) as usize, |field: &Scalars<W>| field.get(lane) as i16);
        let rest = &mut self.rest[row];
        (rest.status, rest.armor, rest.uses) = (at(&from.status), at(&from.armor), at(&from.uses));
        let (key, advance) = (at(&from.key), at(&from.advance));
        let (old_key, old_advance) = (std::mem::replace(&mut self.keys[row], key), std::mem::replace(&mut self.advances[row], advance));
        if key > old_key || advance != old_advance {
            self.move_front((old_key != OUT).then_some(old_advance), (key != OUT).then_some(advance));
        }
        match self.weakest {
            Some((_, weakest)) if weakest == row && key > old_key => self.weakest = None,
            Some((least, weakest)) if advance >= least && (key, row) < (self.keys[weakest], weakest) => self.weakest = Some((least, row)),
            _ => {}
        }
        row
    }

    /// A unit went from one advance to another. One that is out of the fight has none.
    #[inline(always)]
    fn move_front(&mut self, from: Option<i16>, to: Option<i16>) {
        let (front, count) = self.front;
        self.front = match to {
            Some(to) if to > front => (to, 1),
            _ => (front, count - i16::from(from == Some(front)) + i16::from(to == Some(front))),
        };
        if self.front.1 == 0 {
            let advances = self.units().map(|(key, advance)| if key == OUT { -1 } else { advance });
            let front = advances.clone().fold(0, i16::max);
            self.front = (front, advances.map(|advance| i16::from(advance == front)).sum());
        }
    }

    #[inline(always)]
    fn units(&self) -> impl Iterator<Item = (i16, i16)> + Clone {
        self.keys.iter().copied().zip(self.advances.iter().copied())
    }

    #[inline(always)]
    fn next_after(&mut self, row: usize) -> usize {
        let mut next = self.rest[row].next;
        // With nobody at the front, nobody is left.
        while self.keys[usize::from(next)] == OUT && self.front.1 > 0 {
            next = self.rest[usize::from(next)].next;
        }
        self.rest[row].next = next;
        next.into()
    }

    #[inline(always)]
    fn weakest(&mut self, least: i16) -> usize {
        if let Some((_, row)) = self.weakest.filter(|(asked, _)| *asked == least) {
            return row;
        }
        let ranked = (0..).zip(self.units()).map(|(row, (key, advance))| i32::from(if advance >= least { key } else { OUT }) << 16 | row);
        let row = (ranked.fold(i32::MAX, i32::min) & 0xffff) as usize;
        self.weakest = Some((least, row));
        row
    }

    #[inline(always)]
    fn count_exposed(&self, rows: std::ops::Range<usize>, least: i16) -> i16 {
        let rows = rows.start..rows.end.min(self.keys.len());
        self.keys[rows.clone()].iter().zip(&self.advances[rows]).map(|(key, advance)| i16::from((*key < 0) & (*advance >= least))).sum()
    }

    #[inline(always)]
    fn nth_exposed(&self, least: i16, mut skip: i16) -> Option<usize> {
        const STRIDE: usize = 32;
        for start in (0..self.keys.len()).step_by(STRIDE) {
            let here = self.count_exposed(start..start + STRIDE, least);
            if skip < here {
                return (start..).filter(|row| self.keys[*row] < 0 && self.advances[*row] >= least).nth(skip as usize);
            }
            skip -= here;
        }
        None
    }
}

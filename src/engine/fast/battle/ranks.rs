//! A side's units, in turn order: a row for each, and a lane for each battle. Lanes cannot index
//! memory, so reaching a different row in each lane is a walk over all rows that keeps the ones wanted.

use super::crowd::Crowd;
use super::plan::SidePlan;
use super::state::Fighter;
use crate::engine::fast::dice::Dice;
use crate::engine::fast::lanes::{Lanes, Mask, Width};
use fearless_simd_macros::simd;

/// From this many units on, a walk costs more than visiting each lane.
const CROWD: i32 = 48;

/// Where a lane wants no row.
const NO_ROW: i32 = -1;

pub struct Ranks<W: Width> {
    rows: Vec<Row<W>>,
    /// Each row's armor and uses, where those are kept.
    extras: Vec<[Lanes<W>; 2]>,
    /// Takes over from the rows between the start of a battle and its end.
    crowd: Option<Box<Crowd<W>>>,
}

/// The fields of a [`Fighter`] that every side has.
#[derive(Clone, Copy)]
pub struct Row<W: Width> {
    pub key: Lanes<W>,
    pub status: Lanes<W>,
    pub advance: Lanes<W>,
    pub place: Lanes<W>,
}

impl<W: Width> Ranks<W> {
    #[inline(always)]
    pub fn new(width: W, plan: &SidePlan) -> Self {
        let (zero, size) = (Lanes::splat(width, 0), plan.side.size() as usize);
        Self {
            rows: vec![Row { key: zero, status: zero, advance: zero, place: zero }; size],
            extras: vec![[zero; 2]; if plan.has.special || plan.has.separate_armor { size } else { 0 }],
            crowd: (Self::CAN_CROWD && plan.side.size() >= CROWD).then(|| Box::new(Crowd::new(size))),
        }
    }

    /// Narrow lanes hold too few units to gain by it.
    const CAN_CROWD: bool = W::SPARE_BITS > 0;

    #[inline(always)]
    fn crowd(&mut self) -> Option<&mut Crowd<W>> {
        if Self::CAN_CROWD { self.crowd.as_deref_mut() } else { None }
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// A row of the battles that are over. [`Self::gather`] comes first.
    #[inline(always)]
    pub fn row(&self, index: usize) -> Fighter<W> {
        let Row { key, status, advance, place } = self.rows[index];
        let row = Lanes::splat(key.width(), index as i32);
        let [armor, uses] = self.extras.get(index).copied().unwrap_or([row; 2]);
        Fighter { row, key, status, advance, armor, uses, place }
    }

    /// Brings the rows of these lanes up to date.
    #[simd]
    pub fn gather(&mut self, lanes: Mask<W>) {
        let Some(crowd) = self.crowd.as_deref().filter(|_| Self::CAN_CROWD) else { return };
        for (index, row) in self.rows.iter_mut().enumerate() {
            let fighter = crowd.row(lanes, index);
            (row.key, row.status) = (fighter.key, fighter.status);
            if let Some([armor, _]) = self.extras.get_mut(index) {
                *armor = fighter.armor;
            }
        }
    }

    /// Fills the chosen lanes with fresh units, from each row's kind and place.
    #[inline(always)]
    pub fn deploy(&mut self, lanes: Mask<W>, plan: &SidePlan, order: &[[Lanes<W>; 2]]) {
        for (index, &[kind, place]) in order.iter().enumerate() {
            let fresh = Fighter::fresh(plan, Lanes::splat(lanes.width(), index as i32), kind, place);
            if let Some(crowd) = self.crowd() {
                crowd.deploy(lanes, index, &fresh);
                continue;
            }
            let row = &mut self.rows[index];
            row.key.set(lanes, fresh.key);
            row.status.set(lanes, kind);
            row.advance.set(lanes, 0);
            row.place.set(lanes, place);
            if let Some([armor, uses]) = self.extras.get_mut(index) {
                armor.set(lanes, fresh.armor);
                uses.set(lanes, fresh.uses);
            }
        }
    }

    /// Puts a unit back after its turn, and takes out the next that is in the fight, after the last the first.
    #[inline(always)]
    pub fn pass(&mut self, up: &mut Fighter<W>, lanes: Mask<W>) {
        if let Some(crowd) = self.crowd() {
            return crowd.pass(lanes, up);
        }
        let (done, after) = (lanes.select(up.row, NO_ROW), up.row + 1);
        self.put_extras(up, done);
        if let [only] = &mut self.rows[..] {
            return *only = Row { key: up.key, status: up.status, advance: up.advance, place: up.place };
        }
        // Unsigned, the rows before this one are further on than all after it.
        let (mut ahead, was) = (Lanes::splat(lanes.width(), -1), *up);
        for (index, row) in (0..).zip(&mut self.rows) {
            let index = Lanes::splat(lanes.width(), index);
            let is_done = index.eq(done);
            ahead.set(row.key.ne(Fighter::<W>::OUT), ahead.min_unsigned(index - after));
            row.key.set(is_done, was.key);
            row.status.set(is_done, was.status);
            row.advance.set(is_done, was.advance);
        }
        let (mut next, wanted) = (was, lanes.select(after + ahead, NO_ROW));
        for (index, row) in (0..).zip(&self.rows) {
            let is_next = wanted.eq(index);
            next.key.set(is_next, row.key);
            next.status.set(is_next, row.status);
            next.advance.set(is_next, row.advance);
            next.place.set(is_next, row.place);
        }
        next.row.set(lanes, wanted);
        self.get_extras(&mut next, wanted);
        *up = next;
    }

    /// The furthest advance of those in the fight.
    #[inline(always)]
    pub fn front(&mut self, width: W) -> Lanes<W> {
        if let Some(crowd) = self.crowd() {
            return crowd.front(width);
        }
        let mut front = Lanes::splat(width, 0);
        for row in &self.rows {
            front = front.max(row.key.ne(Fighter::<W>::OUT).then(row.advance));
        }
        front
    }

    /// The unit with the least key of those that have advanced this far; among equals, the first.
    #[inline(always)]
    pub fn weakest(&mut self, lanes: Mask<W>, advance: Lanes<W>) -> Fighter<W> {
        if let Some(crowd) = self.crowd() {
            return crowd.weakest(lanes, advance);
        }
        let mut weakest = self.row(0);
        if self.rows.len() == 1 {
            return weakest;
        }
        weakest.key.set(weakest.advance.lt(advance), Fighter::<W>::OUT);
        for (index, row) in (1..).zip(&self.rows[1..]) {
            let key = row.advance.ge(advance).select(row.key, Fighter::<W>::OUT);
            let is_weaker = key.lt(weakest.key);
            weakest.key = weakest.key.min(key);
            weakest.row.set(is_weaker, index);
            weakest.status.set(is_weaker, row.status);
            weakest.advance.set(is_weaker, row.advance);
        }
        let row = weakest.row;
        self.get_extras(&mut weakest, row);
        weakest
    }

    /// Any unit that has advanced this far, uniformly. Where only a sheltered one has, `target` stays.
    #[simd]
    pub fn pick(&mut self, lanes: Mask<W>, advance: Lanes<W>, target: &mut Fighter<W>, dice: &mut Dice<W>) {
        if let Some(crowd) = self.crowd() {
            let skip = dice.up_to((crowd.count_exposed(lanes, advance) - 1).max(0));
            return crowd.pick(lanes, advance, skip, target);
        }
        let mut exposed = Lanes::splat(lanes.width(), 0);
        for row in &self.rows {
            exposed.raise(row.advance.ge(advance) & row.key.lt(0), 1);
        }
        let (mut skip, mut picked) = (dice.up_to(lanes.then(exposed - 1).max(0)), *target);
        for (index, row) in (0..).zip(&self.rows) {
            let is_exposed = row.advance.ge(advance) & row.key.lt(0);
            let is_picked = is_exposed & skip.eq(0);
            skip.lower(is_exposed, 1);
            picked.row.set(is_picked, index);
            picked.key.set(is_picked, row.key);
            picked.status.set(is_picked, row.status);
            picked.advance.set(is_picked, row.advance);
        }
        *target = picked;
        self.get_extras(target, picked.row);
    }

    /// Puts a unit back after an attack on it.
    #[inline(always)]
    pub fn put(&mut self, target: &Fighter<W>, lanes: Mask<W>) {
        if let Some(crowd) = self.crowd() {
            return crowd.put(lanes, target);
        }
        let wanted = lanes.select(target.row, NO_ROW);
        for (index, row) in (0..).zip(&mut self.rows) {
            let is_target = wanted.eq(index);
            row.key.set(is_target, target.key);
            row.status.set(is_target, target.status);
        }
        self.put_extras(target, wanted);
    }

    #[inline(always)]
    fn get_extras(&self, into: &mut Fighter<W>, row: Lanes<W>) {
        for (index, &[armor, uses]) in (0..).zip(&self.extras) {
            into.armor.set(row.eq(index), armor);
            into.uses.set(row.eq(index), uses);
        }
    }

    #[inline(always)]
    fn put_extras(&mut self, from: &Fighter<W>, row: Lanes<W>) {
        for (index, [armor, uses]) in (0..).zip(&mut self.extras) {
            armor.set(row.eq(index), from.armor);
            uses.set(row.eq(index), from.uses);
        }
    }
}

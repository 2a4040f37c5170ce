//! A side's units, in turn order: a row for each, and a lane for each battle. Lanes cannot index
//! memory, so reaching a different row in each lane is a walk over all rows that keeps the ones wanted.

use super::plan::SidePlan;
use super::state::Fighter;
use crate::engine::fast::dice::Dice;
use crate::engine::fast::lanes::{Lanes, Mask, Width};
use fearless_simd_macros::simd;

pub struct Ranks<W: Width> {
    rows: Vec<Fighter<W>>,
    /// Whether `armor` and `uses` are kept.
    has_extras: bool,
}

/// Where a lane wants no row.
const NO_ROW: i32 = -1;

impl<W: Width> Ranks<W> {
    #[inline(always)]
    pub fn new(width: W, plan: &SidePlan) -> Self {
        let mut rows = vec![Fighter::blank(width); plan.side.size() as usize];
        for (index, fighter) in (0..).zip(&mut rows) {
            fighter.row += index;
        }
        Self { rows, has_extras: plan.has.special || plan.has.separate_armor }
    }

    #[inline(always)]
    pub fn rows(&self) -> &[Fighter<W>] {
        &self.rows
    }

    /// Fills the chosen lanes with fresh units, from each row's kind and place.
    #[inline(always)]
    pub fn deploy(&mut self, plan: &SidePlan, lanes: Mask<W>, order: &[[Lanes<W>; 2]]) {
        for (fighter, &[kind, place]) in self.rows.iter_mut().zip(order) {
            fighter.set(lanes, &Fighter::fresh(plan, fighter.row, kind, place));
        }
    }

    /// Puts a unit back after its turn, and takes out the next that is in the fight, after the last the first.
    #[inline(always)]
    pub fn pass(&mut self, up: &mut Fighter<W>, lanes: Mask<W>) {
        if let [only] = &mut self.rows[..] {
            return only.set(lanes, up);
        }
        let (done, after) = (lanes.select(up.row, NO_ROW), up.row + 1);
        // Unsigned, the rows before this one are further on than all after it.
        let mut ahead = Lanes::splat(lanes.width(), -1);
        for fighter in &mut self.rows {
            let is_done = fighter.row.eq(done);
            fighter.key.set(is_done, up.key);
            fighter.status.set(is_done, up.status);
            fighter.advance.set(is_done, up.advance);
            ahead.set(fighter.fights(), ahead.min_unsigned(fighter.row - after));
        }
        self.put_extras(up, done);
        let (mut next, wanted) = (*up, lanes.select(after + ahead, NO_ROW));
        for fighter in &self.rows {
            let is_next = fighter.row.eq(wanted);
            next.key.set(is_next, fighter.key);
            next.status.set(is_next, fighter.status);
            next.advance.set(is_next, fighter.advance);
            next.place.set(is_next, fighter.place);
        }
        next.row.set(lanes, wanted);
        self.get_extras(&mut next, wanted);
        *up = next;
    }

    /// The furthest advance of those in the fight.
    #[inline(always)]
    pub fn front(&self, width: W) -> Lanes<W> {
        let mut front = Lanes::splat(width, 0);
        for fighter in &self.rows {
            front.set(fighter.fights(), front.max(fighter.advance));
        }
        front
    }

    /// The unit with the least key of those that have advanced this far; among equals, the first.
    #[simd]
    pub fn weakest(&self, advance: Lanes<W>) -> Fighter<W> {
        if let [only] = &self.rows[..] {
            return *only;
        }
        let mut weakest = Fighter {
            key: Lanes::splat(advance.width(), Fighter::<W>::OUT),
            ..Fighter::blank(advance.width())
        };
        for fighter in &self.rows {
            let is_near = fighter.advance.ge(advance);
            let is_weaker = is_near & fighter.key.lt(weakest.key);
            weakest.key.set(is_near, weakest.key.min(fighter.key));
            weakest.row.set(is_weaker, fighter.row);
            weakest.status.set(is_weaker, fighter.status);
            weakest.advance.set(is_weaker, fighter.advance);
        }
        let row = weakest.row;
        self.get_extras(&mut weakest, row);
        weakest
    }

    /// Any unit that has advanced this far, uniformly; a sheltered one only if there is no other.
    #[simd]
    pub fn any(&self, advance: Lanes<W>, lanes: Mask<W>, dice: &mut Dice<W>) -> Fighter<W> {
        let mut chosen = self.weakest(advance);
        let mut exposed = Lanes::splat(advance.width(), 0);
        for fighter in &self.rows {
            exposed.raise(fighter.advance.ge(advance) & fighter.key.lt(0), 1);
        }
        let mut skip = dice.up_to(lanes.then(exposed - 1).max(0));
        for fighter in &self.rows {
            let is_exposed = fighter.advance.ge(advance) & fighter.key.lt(0);
            chosen.set(is_exposed & skip.eq(0), fighter);
            skip.lower(is_exposed, 1);
        }
        chosen
    }

    /// Puts a unit back after an attack on it.
    #[inline(always)]
    pub fn put(&mut self, target: &Fighter<W>, lanes: Mask<W>) {
        let row = lanes.select(target.row, NO_ROW);
        for fighter in &mut self.rows {
            let is_target = fighter.row.eq(row);
            fighter.key.set(is_target, target.key);
            fighter.status.set(is_target, target.status);
        }
        self.put_extras(target, row);
    }

    #[inline(always)]
    fn get_extras(&self, into: &mut Fighter<W>, row: Lanes<W>) {
        for fighter in if self.has_extras { &self.rows[..] } else { &[] } {
            into.armor.set(fighter.row.eq(row), fighter.armor);
            into.uses.set(fighter.row.eq(row), fighter.uses);
        }
    }

    #[inline(always)]
    fn put_extras(&mut self, from: &Fighter<W>, row: Lanes<W>) {
        for fighter in if self.has_extras { &mut self.rows[..] } else { &mut [] } {
            fighter.armor.set(fighter.row.eq(row), from.armor);
            fighter.uses.set(fighter.row.eq(row), from.uses);
        }
    }
}

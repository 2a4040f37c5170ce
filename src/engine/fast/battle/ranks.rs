//! A side's units, in turn order: a row for each, and a lane for each battle. Lanes cannot index
//! memory, so reaching a different unit in each lane is a walk over all rows that keeps the ones wanted.

use super::crowd::Crowd;
use super::plan::SidePlan;
use super::state::Fighter;
use crate::engine::fast::dice::Dice;
use crate::engine::fast::lanes::{Lanes, Mask, Width};
use fearless_simd_macros::simd;

/// From this many units on, a walk in wide lanes costs more than visiting each lane.
const CROWD: i32 = 48;

/// Where a lane wants no unit.
const NO_PLACE: i32 = -1;

pub struct Ranks<W: Width> {
    rows: Vec<Row<W>>,
    /// Each row's armor and uses. Either is empty where it is not kept.
    armor: Vec<Lanes<W>>,
    uses: Vec<Lanes<W>>,
    moves: bool,
    /// Takes over from the rows between the start of a battle and its end.
    crowd: Option<Box<Crowd>>,
}

/// The fields of a [`Fighter`] that every side has.
#[derive(Clone, Copy)]
struct Row<W: Width> {
    place: Lanes<W>,
    key: Lanes<W>,
    status: Lanes<W>,
    advance: Lanes<W>,
}

impl<W: Width> Ranks<W> {
    #[inline(always)]
    pub fn new(width: W, plan: &SidePlan, places: usize) -> Self {
        let (zero, size) = (Lanes::splat(width, 0), plan.side.size() as usize);
        let is_crowd = !W::IS_NARROW && plan.side.size() >= CROWD;
        Self {
            rows: vec![Row { place: zero, key: zero, status: zero, advance: zero }; size],
            armor: vec![zero; size * usize::from(plan.has.separate_armor)],
            uses: vec![zero; size * usize::from(plan.has.special)],
            moves: plan.has.moves,
            crowd: is_crowd.then(|| Box::new(Crowd::new(W::LANES, size, places))),
        }
    }

    #[inline(always)]
    fn crowd(&mut self) -> Option<&mut Crowd> {
        if W::IS_NARROW { None } else { self.crowd.as_deref_mut() }
    }

    /// A unit that is alone stays up, and its row is not used before the end.
    #[inline(always)]
    fn is_alone(&self) -> bool {
        self.rows.len() == 1
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// A row of the battles that are over. [`Self::gather`] comes first.
    #[inline(always)]
    pub fn row(&self, index: usize) -> Fighter<W> {
        let Row { key, status, .. } = self.rows[index];
        let blank = Fighter::blank(key.width());
        Fighter { key, status, armor: self.armor.get(index).copied().unwrap_or(blank.armor), ..blank }
    }

    /// Brings the rows of these lanes up to date.
    #[simd]
    pub fn gather(&mut self, lanes: Mask<W>, up: &Fighter<W>) {
        if let [only] = &mut self.rows[..] {
            (only.key, only.status) = (up.key, up.status);
            return self.armor.fill(up.armor);
        }
        let Some(crowd) = self.crowd.as_deref().filter(|_| !W::IS_NARROW) else { return };
        for (index, row) in self.rows.iter_mut().enumerate() {
            let fighter = crowd.row(lanes, index);
            (row.key, row.status) = (fighter.key, fighter.status);
            if let Some(armor) = self.armor.get_mut(index) {
                *armor = fighter.armor;
            }
        }
    }

    /// Fills the chosen lanes with fresh units, from each row's kind and place.
    #[inline(always)]
    pub fn deploy(&mut self, lanes: Mask<W>, plan: &SidePlan, order: &[[Lanes<W>; 2]]) {
        if self.is_alone() {
            return;
        }
        for (index, &[kind, place]) in order.iter().enumerate() {
            let fresh = Fighter::fresh(plan, kind, place);
            if let Some(crowd) = self.crowd() {
                crowd.deploy(lanes, index, &fresh);
                continue;
            }
            let row = &mut self.rows[index];
            row.place.set(lanes, place);
            row.key.set(lanes, fresh.key);
            row.status.set(lanes, kind);
            row.advance.set(lanes, 0);
            if let Some(armor) = self.armor.get_mut(index) {
                armor.set(lanes, fresh.armor);
            }
            if let Some(uses) = self.uses.get_mut(index) {
                uses.set(lanes, fresh.uses);
            }
        }
    }

    /// Puts a unit back after its turn, and takes out the next that is in the fight, after the last
    /// the first. Its key is not put back: whatever changes a key calls [`Self::put`].
    #[inline(always)]
    pub fn pass(&mut self, up: &mut Fighter<W>, lanes: Mask<W>) {
        if let Some(crowd) = self.crowd() {
            crowd.pass(lanes, up);
        } else if !self.is_alone() {
            put(&self.rows, &mut self.uses, up.place, up.uses);
            if self.moves {
                self.walk_on::<true>(up, lanes)
            } else {
                self.walk_on::<false>(up, lanes)
            }
            get(&self.rows, &self.armor, up.place, &mut up.armor);
            get(&self.rows, &self.uses, up.place, &mut up.uses);
        }
    }

    #[inline(always)]
    fn walk_on<const MOVES: bool>(&mut self, up: &mut Fighter<W>, lanes: Mask<W>) {
        let Fighter { place, status, advance, .. } = *up;
        // Unsigned, the places before this one are further on than all after it.
        let (after, mut nearest) = (place + 1, Lanes::splat(lanes.width(), -1));
        for row in &mut self.rows {
            let (distance, is_up) = (row.place - after, row.place.eq(place));
            nearest = nearest.min_unsigned(distance | row.key.eq(Fighter::<W>::OUT).then(-1));
            row.status.set(is_up, status);
            if MOVES {
                row.advance.set(is_up, advance);
            }
        }
        let mut next = Row { place: lanes.select(after + nearest, place), key: up.key, status, advance };
        for row in &self.rows {
            let is_next = row.place.eq(next.place);
            next.key.set(is_next, row.key);
            next.status.set(is_next, row.status);
            if MOVES {
                next.advance.set(is_next, row.advance);
            }
        }
        Row { place: up.place, key: up.key, status: up.status, advance: up.advance } = next;
    }

    /// The furthest advance of those in the fight.
    #[inline(always)]
    pub fn front(&mut self, up: &Fighter<W>) -> Lanes<W> {
        if let Some(crowd) = self.crowd() {
            return crowd.front(up.place.width());
        }
        if self.is_alone() {
            return up.advance;
        }
        let mut front = Lanes::splat(up.place.width(), 0);
        for row in &self.rows {
            front = front.max(row.key.lt(Fighter::<W>::OUT).then(row.advance));
        }
        front
    }

    /// The unit with the least key of those that have advanced this far; among equals, the first.
    #[inline(always)]
    pub fn weakest(&mut self, lanes: Mask<W>, advance: Lanes<W>, up: &Fighter<W>) -> Fighter<W> {
        if let Some(crowd) = self.crowd() {
            return crowd.weakest(lanes, advance);
        }
        if self.is_alone() {
            return *up;
        }
        let mut weakest =
            if self.moves { self.search::<true>(advance) } else { self.search::<false>(advance) };
        get(&self.rows, &self.armor, weakest.place, &mut weakest.armor);
        weakest
    }

    #[inline(always)]
    fn search<const MOVES: bool>(&self, advance: Lanes<W>) -> Fighter<W> {
        let mut weakest = Fighter::blank(advance.width());
        weakest.key += Fighter::<W>::OUT;
        for row in &self.rows {
            let mut is_weaker = row.key.lt(weakest.key);
            if MOVES {
                is_weaker &= !row.advance.lt(advance);
                weakest.advance.set(is_weaker, row.advance);
                weakest.key.set(is_weaker, row.key);
            } else {
                weakest.key = weakest.key.min(row.key);
            }
            weakest.place.set(is_weaker, row.place);
            weakest.status.set(is_weaker, row.status);
        }
        weakest
    }

    /// Any unit that has advanced this far, uniformly. Where only a sheltered one has, `target` stays.
    #[inline(always)]
    pub fn pick(&mut self, lanes: Mask<W>, advance: Lanes<W>, target: &mut Fighter<W>, dice: &mut Dice<W>) {
        if let Some(crowd) = self.crowd() {
            let skip = dice.up_to((crowd.count_exposed(lanes, advance) - 1).max(0));
            return crowd.pick(lanes, advance, skip, target);
        }
        let mut exposed = Lanes::splat(lanes.width(), 0);
        for row in &self.rows {
            exposed.raise(row.is_exposed(advance), 1);
        }
        let mut skip = dice.up_to(lanes.then(exposed - 1).max(0));
        for row in &self.rows {
            let is_picked = row.is_exposed(advance) & skip.eq(0);
            skip.lower(row.is_exposed(advance), 1);
            target.place.set(is_picked, row.place);
            target.key.set(is_picked, row.key);
            target.status.set(is_picked, row.status);
            target.advance.set(is_picked, row.advance);
        }
        get(&self.rows, &self.armor, target.place, &mut target.armor);
    }

    /// Puts back a unit's key, status and armor.
    #[inline(always)]
    pub fn put(&mut self, fighter: &Fighter<W>, lanes: Mask<W>) {
        if let Some(crowd) = self.crowd() {
            crowd.put(lanes, fighter);
        } else if !self.is_alone() {
            let (Fighter { key, status, .. }, place) = (*fighter, lanes.select(fighter.place, NO_PLACE));
            put(&self.rows, &mut self.armor, place, fighter.armor);
            for row in &mut self.rows {
                let is_wanted = row.place.eq(place);
                row.key.set(is_wanted, key);
                row.status.set(is_wanted, status);
            }
        }
    }
}

impl<W: Width> Row<W> {
    #[inline(always)]
    fn is_exposed(&self, advance: Lanes<W>) -> Mask<W> {
        !self.advance.lt(advance) & self.key.lt(0)
    }
}

#[inline(always)]
fn get<W: Width>(rows: &[Row<W>], values: &[Lanes<W>], place: Lanes<W>, into: &mut Lanes<W>) {
    for (value, row) in values.iter().zip(rows) {
        into.set(row.place.eq(place), *value);
    }
}

#[inline(always)]
fn put<W: Width>(rows: &[Row<W>], values: &mut [Lanes<W>], place: Lanes<W>, new: Lanes<W>) {
    for (value, row) in values.iter_mut().zip(rows) {
        value.set(row.place.eq(place), new);
    }
}

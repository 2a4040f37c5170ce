//! A side's units, in turn order: a row for each, and a lane for each battle. Lanes cannot index
//! memory, so reaching a different unit in each lane is a walk over all rows that keeps the ones wanted.

use super::fighter::Fighter;
use super::plan::SidePlan;
use super::squad_table::SquadTable;
use super::units_by_lane::UnitsByLane;
use crate::dice::Dice;
use crate::vector::{Lanes, Mask, Width};
use fearless_simd_macros::simd;

/// From this many units on, a walk in wide lanes costs more than visiting each lane. Abilities and a changing
/// shelter need the rows.
const LARGE_SIDE: i32 = 48;

/// Where a lane wants no unit.
const NO_PLACE: i32 = -1;

pub struct Units<W: Width> {
    rows: Vec<Row<W>>,
    /// Each row's armor and uses. Either is empty where it is not kept.
    armor: Vec<Lanes<W>>,
    uses: Vec<Lanes<W>>,
    moves: bool,
    changing_gap: bool,
    /// Takes over from the rows between the start of a battle and its end.
    by_lane: Option<Box<UnitsByLane<W>>>,
}

/// The fields of a [`Fighter`] that every side has.
#[derive(Clone, Copy)]
struct Row<W: Width> {
    place: Lanes<W>,
    key: Lanes<W>,
    status: Lanes<W>,
    advance: Lanes<W>,
}

impl<W: Width> Units<W> {
    #[inline(always)]
    pub fn new(width: W, plan: &SidePlan, places: usize) -> Self {
        let (zero, size) = (Lanes::splat(width, 0), plan.side.size() as usize);
        let is_large = !W::IS_NARROW
            && plan.side.size() >= LARGE_SIDE
            && !plan.has.abilities
            && !plan.has.changing_shelter;
        Self {
            rows: vec![Row { place: zero, key: zero, status: zero, advance: zero }; size],
            armor: vec![zero; size * usize::from(plan.has.separate_armor)],
            uses: vec![zero; size * usize::from(plan.has.special)],
            moves: plan.has.moves,
            changing_gap: plan.has.changing_gap,
            by_lane: is_large.then(|| Box::new(UnitsByLane::new(width, size, places))),
        }
    }

    #[inline(always)]
    fn by_lane(&mut self) -> Option<&mut UnitsByLane<W>> {
        if W::IS_NARROW { None } else { self.by_lane.as_deref_mut() }
    }

    /// A unit that is alone stays current, and its row is not used before the end.
    #[inline(always)]
    pub fn is_alone(&self) -> bool {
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
    pub fn gather(&mut self, lanes: Mask<W>, current: &Fighter<W>) {
        if let [only] = &mut self.rows[..] {
            (only.key, only.status) = (current.key, current.status);
            return self.armor.fill(current.armor);
        }
        let Some(by_lane) = self.by_lane.as_deref().filter(|_| !W::IS_NARROW) else { return };
        for (index, row) in self.rows.iter_mut().enumerate() {
            let fighter = by_lane.row(lanes, index);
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
            if let Some(by_lane) = self.by_lane() {
                by_lane.deploy(lanes, index, &fresh);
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
    pub fn pass(&mut self, current: &mut Fighter<W>, lanes: Mask<W>) {
        if let Some(by_lane) = self.by_lane() {
            by_lane.pass(lanes, current);
        } else if !self.is_alone() {
            put(&self.rows, &mut self.uses, current.place, current.uses);
            if self.moves {
                self.walk_on::<true>(current, lanes)
            } else {
                self.walk_on::<false>(current, lanes)
            }
            get(&self.rows, &self.armor, current.place, &mut current.armor);
            get(&self.rows, &self.uses, current.place, &mut current.uses);
        }
    }

    /// It reads each row before it writes it, since a load waits long for a masked store.
    #[inline(always)]
    fn walk_on<const MOVES: bool>(&mut self, current: &mut Fighter<W>, lanes: Mask<W>) {
        let Fighter { place, key, status, advance, .. } = *current;
        // Unsigned, the places before this one are further on than all after it, and its own is the furthest.
        let (after, mut nearest) = (place + 1, Lanes::splat(lanes.width(), -1));
        let mut next = Row { place, key, status, advance };
        for row in &mut self.rows {
            let distance = row.key.eq(Fighter::<W>::OUT).select(-1, row.place - after);
            let (is_nearer, is_current) = (distance.lt_unsigned(nearest), row.place.eq(place));
            nearest = nearest.min_unsigned(distance);
            next.key.set(is_nearer, row.key);
            next.status.set(is_nearer, row.status);
            row.status.set(is_current, status);
            if MOVES {
                next.advance.set(is_nearer, row.advance);
                row.advance.set(is_current, advance);
            }
        }
        current.place = lanes.select(after + nearest, place);
        current.key = lanes.select(next.key, key);
        current.status = lanes.select(next.status, status);
        current.advance = lanes.select(next.advance, advance);
    }

    /// The furthest advance of those in the fight.
    #[inline(always)]
    pub fn front(&mut self, current: &Fighter<W>) -> Lanes<W> {
        if let Some(by_lane) = self.by_lane() {
            return by_lane.front(current.place.width());
        }
        if self.is_alone() {
            return current.advance;
        }
        let mut front = Lanes::splat(current.place.width(), 0);
        for row in &self.rows {
            front = front.max(row.key.lt(Fighter::<W>::OUT).then(row.advance));
        }
        front
    }

    /// Sets the keys' signs for one attack on those that have advanced this far. A leader is sheltered by a member
    /// among them, and in the lanes that hunt leaders, so is every member while a leader is not.
    #[inline(always)]
    pub fn shelter(&mut self, advance: Lanes<W>, squads: &SquadTable, hunts: Mask<W>) {
        let (mut screened, mut led) = (Lanes::splat(advance.width(), 0), Lanes::splat(advance.width(), 0));
        for row in &self.rows {
            let is_near = row.key.ne(Fighter::<W>::OUT) & !row.advance.lt(advance);
            screened |= is_near.then(squads.screens.at(row.status & Fighter::<W>::KIND));
            led |= is_near.then(squads.leads.at(row.status & Fighter::<W>::KIND));
        }
        let spares_members = hunts & (led & screened).ne(led);
        for row in &mut self.rows {
            let leads = squads.leads.at(row.status & Fighter::<W>::KIND);
            let is_sheltered = (leads & screened).ne(0) | spares_members & leads.eq(0);
            row.key = (row.key & W::MAX) | (!is_sheltered & row.key.ne(Fighter::<W>::OUT)).then(W::MIN);
        }
    }

    /// The unit with the least key of those that have advanced this far; among equals, the first.
    #[inline(always)]
    pub fn weakest(&mut self, lanes: Mask<W>, advance: Lanes<W>, current: &Fighter<W>) -> Fighter<W> {
        if let Some(by_lane) = self.by_lane() {
            return by_lane.weakest(lanes, advance);
        }
        if self.is_alone() {
            return *current;
        }
        let mut weakest =
            if self.changing_gap { self.search::<true>(advance) } else { self.search::<false>(advance) };
        get(&self.rows, &self.armor, weakest.place, &mut weakest.armor);
        weakest
    }

    #[inline(always)]
    fn search<const MOVES: bool>(&self, advance: Lanes<W>) -> Fighter<W> {
        let mut weakest = Fighter::blank(advance.width());
        weakest.key += Fighter::<W>::OUT;
        for row in &self.rows {
            // Only the `min` waits for the row before.
            let key =
                if MOVES { row.advance.lt(advance).select(Fighter::<W>::OUT, row.key) } else { row.key };
            let is_weaker = key.lt(weakest.key);
            weakest.key = weakest.key.min(key);
            if MOVES {
                weakest.advance.set(is_weaker, row.advance);
            }
            weakest.place.set(is_weaker, row.place);
            weakest.status.set(is_weaker, row.status);
        }
        weakest
    }

    /// Any unit that has advanced this far, uniformly. Where only a sheltered one has, `target` stays.
    #[inline(always)]
    pub fn pick(&mut self, lanes: Mask<W>, advance: Lanes<W>, target: &mut Fighter<W>, dice: &mut Dice<W>) {
        if let Some(by_lane) = self.by_lane() {
            let skip = dice.up_to((by_lane.count_exposed(lanes, advance) - 1).max(0));
            return by_lane.pick(lanes, advance, skip, target);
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
        if let Some(by_lane) = self.by_lane() {
            by_lane.put(lanes, fighter);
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

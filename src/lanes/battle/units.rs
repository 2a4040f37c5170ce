//! A side's units, in turn order: a row for each, and a lane for each battle. Lanes cannot index
//! memory, so reaching a different unit in each lane is a walk over all rows that keeps the ones wanted.

use super::abilities::MARK_WORDS;
use super::fighter::Fighter;
use super::setup::SideSetup;
use super::squad_table::SquadTable;
use super::units_by_lane::UnitsByLane;
use crate::dice::Dice;
use crate::vector::{Lanes, Mask, Width};
use fearless_simd_macros::simd;

/// From this many units on, a walk in wide lanes costs more than visiting each lane. A rich battle, a plan's
/// formulas and a changing shelter need the rows.
const LARGE_SIDE: i32 = 48;

/// Where a lane wants no unit.
const NO_PLACE: i32 = -1;

pub struct Units<W: Width> {
    rows: Vec<Fighter<W>>,
    /// What is kept, and so has to be read and written.
    has_armor: bool,
    mark_words: usize,
    moves: bool,
    changing_gap: bool,
    /// On a map, by row: the gap from the enemy whose turn it is, below 0 so that it reads as an advance.
    closeness: Vec<Lanes<W>>,
    /// Takes over from the rows between the start of a battle and its end.
    by_lane: Option<Box<UnitsByLane<W>>>,
}

impl<W: Width> Units<W> {
    #[inline(always)]
    pub fn new(width: W, setup: &SideSetup, places: usize) -> Self {
        let (blank, size) = (Fighter::blank(width), setup.side.size() as usize);
        let is_large = !W::IS_NARROW
            && setup.side.size() >= LARGE_SIDE
            && !setup.has.rich_rules
            && !setup.has.formulas
            && !setup.has.changing_shelter;
        Self {
            rows: (0..size).map(|row| Fighter { row: Some(row), ..blank }).collect(),
            has_armor: setup.has.separate_armor,
            mark_words: setup.marks.count().div_ceil(W::BITS as usize),
            moves: setup.has.moves,
            changing_gap: setup.has.changing_gap,
            closeness: vec![blank.advance; size * usize::from(setup.map.is_some())],
            by_lane: is_large.then(|| Box::new(UnitsByLane::new(width, size, places))),
        }
    }

    #[inline(always)]
    fn by_lane(&mut self) -> Option<&mut UnitsByLane<W>> {
        if W::IS_NARROW { None } else { self.by_lane.as_deref_mut() }
    }

    /// A unit that is alone stays current, and its row is not used.
    #[inline(always)]
    pub fn is_alone(&self) -> bool {
        self.rows.len() == 1
    }

    pub fn len(&self) -> usize {
        self.rows.len()
    }

    /// Of a large side, only once the battle is over and [`Self::gather`] has been called.
    #[inline(always)]
    pub fn rows(&self) -> &[Fighter<W>] {
        &self.rows
    }

    /// Reads a unit anew, by its place.
    #[inline(always)]
    pub fn refresh(&self, fighter: &mut Fighter<W>, lanes: Mask<W>) {
        if let Some(row) = fighter.row {
            return fighter.set(lanes, &self.rows[row]);
        }
        let place = lanes.select(fighter.place, NO_PLACE);
        let Fighter { mut key, mut status, mut advance, .. } = *fighter;
        for row in &self.rows {
            let is_wanted = row.place.eq(place);
            key.set(is_wanted, row.key);
            status.set(is_wanted, row.status);
            advance.set(is_wanted, row.advance);
        }
        (fighter.key, fighter.status, fighter.advance) = (key, status, advance);
        self.complete::<true>(fighter, place);
    }

    /// Reads what a walk leaves out: the armor and the marks of the unit in this place.
    #[inline(always)]
    pub fn complete<const RICH: bool>(&self, fighter: &mut Fighter<W>, place: Lanes<W>) {
        if self.is_alone() || !W::IS_NARROW && self.by_lane.is_some() {
            return;
        }
        if self.has_armor {
            fighter.armor = self.get(place, fighter.armor, |row| &row.armor);
        }
        for word in (0..MARK_WORDS).filter(|word| RICH && *word < self.mark_words) {
            fighter.marks.0[word] = self.get(place, fighter.marks.0[word], |row| &row.marks.0[word]);
        }
    }

    #[inline(always)]
    fn get(
        &self,
        place: Lanes<W>,
        mut found: Lanes<W>,
        field: impl Fn(&Fighter<W>) -> &Lanes<W>,
    ) -> Lanes<W> {
        for row in &self.rows {
            found.set(row.place.eq(place), *field(row));
        }
        found
    }

    /// The rows that a unit may be in.
    #[inline(always)]
    fn rows_of(&mut self, fighter: &Fighter<W>) -> &mut [Fighter<W>] {
        match fighter.row {
            Some(row) => std::slice::from_mut(&mut self.rows[row]),
            None => &mut self.rows,
        }
    }

    /// Brings the rows of a large side up to date in these lanes.
    #[simd]
    pub fn gather(&mut self, lanes: Mask<W>) {
        let Some(by_lane) = self.by_lane.as_deref().filter(|_| !W::IS_NARROW) else { return };
        for (index, row) in self.rows.iter_mut().enumerate() {
            let fighter = by_lane.row(lanes, index);
            (row.key, row.status, row.armor) = (fighter.key, fighter.status, fighter.armor);
        }
    }

    /// Fills the chosen lanes with fresh units, from each row's kind and place.
    #[inline(always)]
    pub fn deploy(&mut self, lanes: Mask<W>, setup: &SideSetup, order: &[[Lanes<W>; 2]]) {
        if self.is_alone() {
            return;
        }
        for (index, &[kind, place]) in order.iter().enumerate() {
            let fresh = Fighter::fresh(setup, kind, place);
            if let Some(by_lane) = self.by_lane() {
                by_lane.deploy(lanes, index, &fresh);
                continue;
            }
            let row = &mut self.rows[index];
            row.place.set(lanes, place);
            row.key.set(lanes, fresh.key);
            row.status.set(lanes, kind);
            row.advance.set(lanes, 0);
            if self.has_armor {
                row.armor.set(lanes, fresh.armor);
            }
            for marks in row.marks.0.iter_mut().take(self.mark_words) {
                marks.set(lanes, 0);
            }
        }
    }

    /// Puts a unit back after its turn, and takes out the next that is in the fight, after the last
    /// the first. Its key is not put back: whatever changes a key calls [`Self::put`].
    #[inline(always)]
    pub fn pass<const RICH: bool>(&mut self, current: &mut Fighter<W>, lanes: Mask<W>) {
        if let Some(by_lane) = self.by_lane() {
            by_lane.pass(lanes, current);
        } else if !self.is_alone() {
            if self.moves {
                self.walk_on::<true>(current, lanes)
            } else {
                self.walk_on::<false>(current, lanes)
            }
            self.complete::<RICH>(current, current.place);
        }
    }

    /// It reads each row before it writes it, since a load waits long for a masked store.
    #[inline(always)]
    fn walk_on<const MOVES: bool>(&mut self, current: &mut Fighter<W>, lanes: Mask<W>) {
        let Fighter { place, key, status, advance, .. } = *current;
        // Unsigned, the places before this one are further on than all after it, and its own is the furthest.
        let (after, mut nearest) = (place + 1, Lanes::splat(lanes.width(), -1));
        let mut next = current.copy(None);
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
    pub fn front(&self, current: &Fighter<W>) -> Lanes<W> {
        if let Some(by_lane) = self.by_lane.as_deref().filter(|_| !W::IS_NARROW) {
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

    #[inline(always)]
    pub fn note_gap(&mut self, row: usize, gap: Lanes<W>) {
        self.closeness[row] = Lanes::splat(gap.width(), 0) - gap;
    }

    /// On a map, where a row is not as close as this.
    #[inline(always)]
    fn is_far_on_map(&self, row: usize, advance: Lanes<W>) -> Option<Mask<W>> {
        if W::IS_NARROW || self.closeness.is_empty() { None } else { Some(self.closeness[row].lt(advance)) }
    }

    /// Where a row is in the fight, and has advanced this far.
    #[inline(always)]
    fn is_near(&self, row: usize, advance: Lanes<W>) -> Mask<W> {
        let who = &self.rows[row];
        who.fights() & !self.is_far_on_map(row, advance).unwrap_or(who.advance.lt(advance))
    }

    /// Sets the keys' signs for one attack on those that have advanced this far. A member among them shelters its leader.
    #[inline(always)]
    pub fn screen(&mut self, advance: Lanes<W>, squads: &SquadTable) {
        let mut screened = Lanes::splat(advance.width(), 0);
        for (index, row) in self.rows.iter().enumerate() {
            screened |= self.is_near(index, advance).then(squads.screens.at(row.kind()));
        }
        for index in 0..self.rows.len() {
            let row = &self.rows[index];
            let mut is_open = (squads.leads.at(row.kind()) & screened).eq(0) & row.fights();
            if let Some(is_far) = self.is_far_on_map(index, advance) {
                is_open &= !is_far;
            }
            self.rows[index].key = row.toughness() | is_open.then(W::MIN);
        }
    }

    /// Shelters every member, in those of the lanes where a leader is exposed.
    #[inline(always)]
    pub fn keep_leaders(&mut self, lanes: Mask<W>, advance: Lanes<W>, squads: &SquadTable) {
        let mut has_leader = Mask::none(lanes.width());
        for row in &self.rows {
            has_leader |= row.is_exposed(advance) & squads.leads.at(row.status & Fighter::<W>::KIND).ne(0);
        }
        for row in 0..self.rows.len() {
            let is_member = squads.leads.at(self.rows[row].status & Fighter::<W>::KIND).eq(0);
            self.shelter(row, lanes & has_leader & is_member);
        }
    }

    /// Shelters all but the unit in this place, in the lanes where that has advanced this far. Gives those.
    #[inline(always)]
    pub fn expose_only(&mut self, lanes: Mask<W>, place: Lanes<W>, advance: Lanes<W>) -> Mask<W> {
        let mut is_there = Mask::none(lanes.width());
        for (index, row) in self.rows.iter().enumerate() {
            is_there |= lanes & row.place.eq(place) & self.is_near(index, advance);
        }
        for row in &mut self.rows {
            row.key.set(is_there, row.key & W::MAX | row.place.eq(place).then(W::MIN));
        }
        is_there
    }

    #[inline(always)]
    pub fn shelter(&mut self, row: usize, lanes: Mask<W>) {
        let key = &mut self.rows[row].key;
        *key = *key & lanes.select(W::MAX, -1);
    }

    /// The unit with the least key of those that have advanced this far; among equals, the first.
    #[inline(always)]
    pub fn weakest(&mut self, lanes: Mask<W>, advance: Lanes<W>, current: &Fighter<W>) -> Fighter<W> {
        if let Some(by_lane) = self.by_lane() {
            return by_lane.weakest(lanes, advance);
        }
        if self.is_alone() {
            return current.copy(None);
        }
        if self.changing_gap { self.search::<true>(advance) } else { self.search::<false>(advance) }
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
        let mut skip = lanes.select(dice.up_to(lanes.then(exposed - 1).max(0)), -1);
        for row in &self.rows {
            let is_picked = row.is_exposed(advance) & skip.eq(0);
            skip.lower(row.is_exposed(advance), 1);
            target.place.set(is_picked, row.place);
            target.key.set(is_picked, row.key);
            target.status.set(is_picked, row.status);
            target.advance.set(is_picked, row.advance);
        }
    }

    #[inline(always)]
    pub fn put_advance(&mut self, place: Lanes<W>, advance: Lanes<W>) {
        for row in &mut self.rows {
            row.advance.set(row.place.eq(place), advance);
        }
    }

    #[inline(always)]
    pub fn put_marks(&mut self, word: usize, fighter: &Fighter<W>, lanes: Mask<W>) {
        let (place, marks) = (lanes.select(fighter.place, NO_PLACE), fighter.marks.0[word]);
        for row in self.rows_of(fighter) {
            row.marks.0[word].set(row.place.eq(place), marks);
        }
    }

    /// Puts back a unit's key, status and armor.
    #[inline(always)]
    pub fn put(&mut self, fighter: &Fighter<W>, lanes: Mask<W>) {
        if let Some(by_lane) = self.by_lane() {
            by_lane.put(lanes, fighter);
        } else if !self.is_alone() {
            let (Fighter { key, status, .. }, place) = (*fighter, lanes.select(fighter.place, NO_PLACE));
            if self.has_armor {
                for row in self.rows_of(fighter) {
                    row.armor.set(row.place.eq(place), fighter.armor);
                }
            }
            for row in self.rows_of(fighter) {
                let is_wanted = row.place.eq(place);
                row.key.set(is_wanted, key);
                row.status.set(is_wanted, status);
            }
        }
    }
}

impl<W: Width> Fighter<W> {
    #[inline(always)]
    fn is_exposed(&self, advance: Lanes<W>) -> Mask<W> {
        !self.advance.lt(advance) & self.key.lt(0)
    }
}

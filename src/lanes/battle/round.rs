//! The start of a round, and those who join the battle then.

use super::abilities::Scene;
use super::fighter::Fighter;
use super::state::SideState;
use super::{Battles, Fight};
use crate::vector::{Lanes, Mask, Width};
use fearless_simd_macros::simd;
use model::SideId;
use model::spec::On;
use smallvec::SmallVec;

impl<W: Width> Battles<'_, W> {
    /// In the lanes where every unit has had its turn.
    #[inline(always)]
    pub fn start_round(&mut self) {
        let [a, b] = &self.sides;
        let is_over = a.due.min(b.due).eq(SideState::<W>::NOT_DUE);
        if let Some(field) = a.map().filter(|_| self.setup.has_zones_to_take) {
            self.take_zones(self.clock.playing & is_over & self.clock.round.gt(0), &field.map);
        }
        let is_last = is_over & self.clock.round.eq(self.setup.last_round);
        self.clock.playing &= !is_last;
        let lanes = self.clock.playing & is_over;
        self.clock.round.raise(lanes, 1);
        if self.setup.battle.memory.stalled && lanes.any() {
            self.look_for_stall(lanes);
        }
        if self.setup.is_rich && lanes.any() {
            self.renew(lanes);
        }
        for state in &mut self.sides {
            state.due = state.due.min(is_over.select(state.current.place, SideState::<W>::NOT_DUE));
        }
        self.try_to_stay_hidden(lanes);
    }

    #[simd]
    #[inline(never)]
    fn look_for_stall(&mut self, lanes: Mask<W>) {
        let [a, b] = &self.sides;
        let mut gap = Lanes::splat(lanes.width(), W::MAX);
        if a.map().is_some() {
            for who in a.rows() {
                gap = gap.min(who.fights().select(a.nearest(who, b), W::MAX));
            }
        } else {
            let between_fronts = Lanes::splat(lanes.width(), a.setup.distance) - a.front() - b.front();
            gap.set(a.standing.gt(0) & b.standing.gt(0), between_fronts);
        }
        self.clock.stalled |= lanes & self.clock.is_quiet & gap.ge(self.clock.gap);
        self.clock.is_quiet |= lanes;
        self.clock.gap.set(lanes, gap);
    }

    /// Entries get their `per_round` back, and those who are due join.
    #[simd]
    #[inline(never)]
    fn renew(&mut self, lanes: Mask<W>) {
        let awaited = lanes & (self.sides[0].waiting | self.sides[1].waiting).gt(0);
        for side in &mut self.sides {
            for slot in &side.setup.slots.per_round {
                side.slots.clear(lanes, slot);
            }
            if side.setup.has.arrivals {
                // One that arrives, or was summoned, may come before the unit that was to be next.
                let first = side.rows()[0];
                side.current.set(if side.setup.summoned > 0 { lanes } else { awaited }, &first);
            }
        }
        if awaited.any() {
            self.bring_in(awaited);
        }
    }

    /// They join in the turn order of both sides, and then fire their `start` triggers.
    #[simd]
    fn bring_in(&mut self, mut lanes: Mask<W>) {
        let (mut place, mut arrivals) = (Lanes::splat(lanes.width(), -1), SmallVec::<[_; 8]>::new());
        while lanes.any() {
            let [a, b] = &self.sides;
            let next = [a.next_due(place, self.clock.round), b.next_due(place, self.clock.round)];
            place = next[0].min(next[1]);
            lanes &= place.lt(W::MAX);
            for (side, next) in SideId::each(next) {
                let lanes = lanes & next.eq(place);
                if lanes.any() {
                    arrivals.push((side, self.fight(side).arrive(lanes, place), place));
                }
            }
        }
        for (side, lanes, place) in arrivals {
            let lanes = lanes & self.clock.playing;
            self.fight(side).start(lanes, place);
        }
    }

    /// For those who are there from the start, in the turn order of both sides, until the battle ends.
    #[simd]
    #[inline(never)]
    pub fn fire_start(&mut self, mut lanes: Mask<W>) {
        let mut place = Lanes::splat(lanes.width(), -1);
        while lanes.any() {
            let [a, b] = &self.sides;
            let next = [a.next_after(place, &a.setup.starts), b.next_after(place, &b.setup.starts)];
            place = next[0].min(next[1]);
            lanes &= self.clock.playing & place.lt(W::MAX);
            for (side, next) in SideId::each(next) {
                self.fight(side).start(lanes & next.eq(place), place);
            }
        }
    }
}

impl<W: Width> Fight<'_, '_, W, true> {
    /// Gives the lanes in which there is room for the unit in this place.
    #[inline(always)]
    fn arrive(&mut self, lanes: Mask<W>, place: Lanes<W>) -> Mask<W> {
        let mut who = Fighter { place, ..Fighter::blank(lanes.width()) };
        self.own.refresh(lanes, &mut who);
        let (joins, advance) = match self.own.map() {
            Some(field) => self.free_in_zone(lanes, &field.map, who.kind()),
            None => (lanes, who.advance),
        };
        self.own.waiting.lower(joins, 1);
        self.own.join(joins, &mut Fighter::fresh(self.own.setup, who.kind(), place), advance);
        joins
    }

    /// Fires the `start` triggers of the unit in this place.
    #[simd]
    fn start(&mut self, lanes: Mask<W>, place: Lanes<W>) {
        if self.own.setup.abilities.answers(On::Start) && lanes.any() {
            let mut who = Fighter { place, ..Fighter::blank(lanes.width()) };
            self.own.refresh(lanes, &mut who);
            self.raise(lanes, On::Start, &mut Scene::alone(&mut who));
        }
    }
}

impl<W: Width> SideState<'_, W> {
    /// The place of the first unit after this one that is waiting, and whose round has come; or else `W::MAX`.
    #[inline(always)]
    fn next_due(&self, place: Lanes<W>, round: Lanes<W>) -> Lanes<W> {
        let mut next = Lanes::splat(place.width(), W::MAX);
        for who in self.rows().iter().rev() {
            let (arrives, waits) =
                (self.setup.arrives.at(who.kind()), !who.fights() & who.status.eq(who.kind()));
            next.set(waits & who.place.gt(place) & arrives.gt(0) & arrives.le(round), who.place);
        }
        next
    }

    /// Takes those who arrive later, or are summoned, out of battles that have just been set up.
    #[simd]
    pub fn hold_back(&mut self, lanes: Mask<W>) {
        self.waiting.set(lanes, 0);
        for row in 0..self.units.len() {
            let mut who = self.rows()[row];
            let arrives = lanes & self.setup.arrives.at(who.kind()).gt(0);
            let waits = arrives | lanes & self.is_summoned(&who);
            self.waiting.raise(arrives, 1);
            self.count::<false>(waits, &who);
            who.key.set(waits, Fighter::<W>::OUT);
            self.put(&who, waits);
        }
    }
}

//! The start of a round, and those who join the battle then.

use super::Battles;
use super::abilities::Scene;
use super::fighter::Fighter;
use super::state::SideState;
use crate::vector::{Lanes, Mask, Width};
use fearless_simd_macros::simd;
use model::SideId;
use model::spec::On;

impl<W: Width> Battles<'_, W> {
    /// In the lanes where every unit has had its turn.
    #[inline(always)]
    pub fn start_round(&mut self) {
        let [a, b] = &self.sides;
        let is_over = a.due.min(b.due).eq(SideState::<W>::NOT_DUE);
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
        let gap = Lanes::splat(lanes.width(), a.setup.distance) - a.front() - b.front();
        let gap = (a.standing.gt(0) & b.standing.gt(0)).select(gap, W::MAX);
        self.clock.stalled |= lanes & self.clock.is_quiet & gap.ge(self.clock.gap);
        self.clock.is_quiet |= lanes;
        self.clock.gap.set(lanes, gap);
    }

    /// Entries get their `per_round` back. Those who are due join together, and then fire their `start` triggers.
    #[simd]
    #[inline(never)]
    fn renew(&mut self, lanes: Mask<W>) {
        let mut arrivals = Mask::none(lanes.width());
        for side in &mut self.sides {
            for slot in &side.setup.slots.per_round {
                side.slots.clear(lanes, slot);
            }
            if side.setup.summoned > 0 {
                // One that was summoned may come before the unit that was to be next.
                let first = side.rows()[0];
                side.current.set(lanes, &first);
            }
            if !side.setup.has.arrivals || !(lanes & side.waiting.gt(0)).any() {
                continue;
            }
            let mut joined = Mask::none(lanes.width());
            for row in 0..side.units.len() {
                let Fighter { status, place, .. } = side.rows()[row];
                let who = Fighter::fresh(side.setup, status & Fighter::<W>::KIND, place);
                let joins = lanes & side.setup.arrives.at(who.kind()).eq(self.clock.round);
                if joins.any() {
                    side.waiting.lower(joins, 1);
                    side.count::<true>(joins, &who);
                    side.put(&who, joins);
                    joined |= joins;
                }
            }
            // The side's next turn may now be an earlier unit's.
            let first = side.rows()[0];
            side.current.set(joined, &first);
            arrivals |= joined;
        }
        if arrivals.any() {
            self.fire_start(arrivals);
        }
    }

    /// For those who have joined in this round, in the turn order of both sides, until the battle ends.
    #[simd]
    #[inline(never)]
    pub fn fire_start(&mut self, mut lanes: Mask<W>) {
        let mut who = Fighter::before_all(lanes.width());
        while self.setup.has_start_triggers && lanes.any() {
            let [a, b] = &self.sides;
            let next = [
                a.next_after(who.place, &a.setup.starts_in, self.clock.round),
                b.next_after(who.place, &b.setup.starts_in, self.clock.round),
            ];
            who.place = next[0].min(next[1]);
            lanes &= self.clock.playing & who.place.lt(W::MAX);
            for (side, next) in SideId::each(next) {
                let (mut fight, lanes) = (self.fight(side), lanes & next.eq(who.place));
                if lanes.any() {
                    fight.own.refresh(lanes, &mut who);
                    fight.raise(lanes, On::Start, &mut Scene::alone(&mut who));
                }
            }
        }
    }
}

impl<W: Width> SideState<'_, W> {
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

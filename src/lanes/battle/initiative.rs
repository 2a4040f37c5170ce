//! The turn order.

use super::Battles;
use super::fighter::Fighter;
use super::state::SideState;
use crate::vector::{Lanes, Mask, Width};
use fearless_simd_macros::simd;

impl<W: Width> Battles<'_, W> {
    /// Starts a battle in each of these lanes.
    #[simd]
    #[inline(never)]
    pub(super) fn set_up(&mut self, lanes: Mask<W>) {
        if (lanes & !self.has_order).any() {
            self.roll_initiative(lanes.width());
        }
        self.has_order &= !lanes;
        let (of_a, of_b) = self.rolled.split_at(self.sides[0].units.len());
        for (state, rolled) in self.sides.iter_mut().zip([of_a, of_b]) {
            state.deploy(lanes, rolled, self.setup.battle.morale.odds);
        }
        if let Some(field) = self.sides[0].map() {
            self.deploy_on_map(lanes, &field.map);
        }
        let clock = &mut self.clock;
        clock.playing |= lanes;
        clock.round.set(lanes, 0);
        clock.actions.set(lanes, 0);
        clock.actor.set(lanes, -1);
        clock.is_quiet &= !lanes;
        clock.stalled &= !lanes;
        if self.setup.sneak.is_some() {
            clock.hidden |= lanes;
            clock.sprung &= !lanes;
            clock.has_moved &= !lanes;
        }
    }

    /// Rolls a turn order in all lanes, which costs no more than in some. Each unit goes in among
    /// those before it: behind all higher scores, and anywhere among its equals.
    #[simd]
    fn roll_initiative(&mut self, width: W) {
        let zero = Lanes::splat(width, 0);
        for (index, &(pool, ap)) in self.setup.initiative.iter().enumerate() {
            let score = self.dice.successes(zero + pool.dice, pool.dr).saturating_add(ap);
            let (mut higher, mut equal) = (zero, zero);
            for [other, _] in &self.rolled[..index] {
                higher.raise(other.gt(score), 1);
                equal.raise(other.eq(score), 1);
            }
            let place = higher + self.dice.up_to(equal);
            for [_, other] in &mut self.rolled[..index] {
                other.raise(other.gt(place - 1), 1);
            }
            self.rolled[index] = [score, place];
        }
        let (of_a, of_b) = self.rolled.split_at(self.sides[0].units.len());
        for (state, rolled) in self.sides.iter_mut().zip([of_a, of_b]) {
            state.line_up(rolled);
        }
        self.has_order = !Mask::none(width);
    }
}

impl<W: Width> SideState<'_, W> {
    /// Sorts the side's units into rows, by their places.
    #[inline(always)]
    fn line_up(&mut self, rolled: &[[Lanes<W>; 2]]) {
        for (next, (&kind, &[_, place])) in self.next_rows.iter_mut().zip(self.setup.kinds.iter().zip(rolled))
        {
            *next = [Lanes::splat(place.width(), kind), place];
        }
        for &(first, second) in &self.setup.sorting {
            let ([kind_a, place_a], [kind_b, place_b]) = (self.next_rows[first], self.next_rows[second]);
            let swaps = place_a.gt(place_b);
            self.next_rows[first] = [swaps.select(kind_b, kind_a), place_a.min(place_b)];
            self.next_rows[second] = [swaps.select(kind_a, kind_b), place_a.max(place_b)];
        }
    }

    #[simd]
    fn deploy(&mut self, lanes: Mask<W>, rolled: &[[Lanes<W>; 2]], odds: i32) {
        let [kind, place] = self.next_rows[0];
        self.units.deploy(lanes, self.setup, &self.next_rows);
        self.current.set(lanes, &Fighter::fresh(self.setup, kind, place));
        self.due.set(lanes, Self::NOT_DUE);
        self.standing.set(lanes, self.next_rows.len() as i32);
        self.summoned.set(lanes, self.setup.summoned);
        self.has_revived &= !lanes;
        self.held.set(lanes, 0);
        self.tiers.set(lanes, self.setup.tiers);
        self.outmatched_by.set(lanes, self.setup.tiers * odds);
        self.squads.deploy(lanes, self.setup.side);
        for holder in &mut self.aura_holders {
            holder.place.set(lanes, rolled[holder.unit][1]);
            holder.advance.set(lanes, 0);
            holder.fights.set(lanes, -1);
        }
        if !self.setup.slots.is_empty() {
            self.slots.deploy(lanes, rolled);
            self.start_counters(lanes);
        }
        if self.setup.has.arrivals {
            self.hold_back(lanes);
        }
    }
}

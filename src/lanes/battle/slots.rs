//! Numbers that only some units have, or that few steps read: uses, counters, and the turns that a condition has left.

use crate::vector::{Lanes, Mask, Width};
use fearless_simd_macros::simd;
use model::scenario::Unit;
use std::ops::Range;

/// A number for each of some copies of a side's units. It is asked for only in lanes that mean one of those.
#[derive(Clone)]
pub struct Slot {
    copies: Range<usize>,
    first: usize,
}

/// How often something may happen, and where that is counted.
#[derive(Clone)]
pub struct Limit {
    pub slot: Slot,
    pub most: i32,
}

/// Hands out a side's slots.
#[derive(Default)]
pub struct SlotTable {
    length: usize,
    pub per_round: Vec<Slot>,
    /// What has `uses`, with the slot that the rules have for it.
    uses: Vec<(usize, Limit)>,
}

pub struct Slots<W: Width> {
    /// The place of each of the side's copies, by which its numbers are found.
    pub places: Vec<Lanes<W>>,
    values: Vec<Lanes<W>>,
}

impl SlotTable {
    pub fn is_empty(&self) -> bool {
        self.length == 0
    }

    /// For a run of the side's units.
    pub fn add(&mut self, units: &[Unit]) -> Slot {
        let copies = units[0].first..units[units.len() - 1].copies().end;
        self.length += copies.len();
        Slot { first: self.length - copies.len(), copies }
    }

    /// One number for the whole side.
    pub fn add_shared(&mut self) -> Slot {
        self.length += 1;
        Slot { first: self.length - 1, copies: 0..1 }
    }

    pub fn add_uses(&mut self, units: &[Unit], of_the_rules: usize, most: i32) -> Limit {
        let limit = Limit { slot: self.add(units), most };
        self.uses.push((of_the_rules, limit.clone()));
        limit
    }

    pub fn add_per_round(&mut self, units: &[Unit], most: i32) -> Limit {
        let slot = self.add(units);
        self.per_round.push(slot.clone());
        Limit { slot, most }
    }

    /// `None` for the uses of an entry that can never count.
    pub fn uses(&self, copy: usize, of_the_rules: usize) -> Option<&Limit> {
        let is_it =
            |(slot, limit): &&(usize, Limit)| *slot == of_the_rules && limit.slot.copies.contains(&copy);
        self.uses.iter().find(is_it).map(|(_, limit)| limit)
    }
}

impl<W: Width> Slots<W> {
    #[inline(always)]
    pub fn new(width: W, table: &SlotTable, copies: usize) -> Self {
        let zero = Lanes::splat(width, 0);
        Self { places: vec![zero; copies], values: vec![zero; table.length] }
    }

    /// For new battles, with each copy's initiative score and place.
    #[simd]
    pub fn deploy(&mut self, lanes: Mask<W>, rolled: &[[Lanes<W>; 2]]) {
        for (place, [_, new]) in self.places.iter_mut().zip(rolled) {
            place.set(lanes, *new);
        }
        for value in &mut self.values {
            value.set(lanes, 0);
        }
    }

    #[inline(always)]
    pub fn clear(&mut self, lanes: Mask<W>, slot: &Slot) {
        for value in &mut self.values[slot.first..][..slot.copies.len()] {
            value.set(lanes, 0);
        }
    }

    #[inline(always)]
    pub fn of_copy(&mut self, copy: usize, slot: &Slot) -> &mut Lanes<W> {
        &mut self.values[slot.first + copy - slot.copies.start]
    }

    #[inline(always)]
    pub fn get(&self, place: Lanes<W>, slot: &Slot) -> Lanes<W> {
        let mut found = self.values[slot.first];
        for (own, value) in self.places[slot.copies.clone()].iter().zip(&self.values[slot.first..]).skip(1) {
            found.set(own.eq(place), *value);
        }
        found
    }

    #[inline(always)]
    pub fn set(&mut self, lanes: Mask<W>, place: Lanes<W>, slot: &Slot, new: Lanes<W>) {
        for (own, value) in self.places[slot.copies.clone()].iter().zip(&mut self.values[slot.first..]) {
            value.set(lanes & own.eq(place), new);
        }
    }

    #[inline(always)]
    pub fn add(&mut self, lanes: Mask<W>, place: Lanes<W>, slot: &Slot, amount: i32) {
        let amount = lanes.then(amount);
        for (own, value) in self.places[slot.copies.clone()].iter().zip(&mut self.values[slot.first..]) {
            value.raise(own.eq(place), amount);
        }
    }

    #[inline(always)]
    pub fn has_left(&self, place: Lanes<W>, limit: &Limit) -> Mask<W> {
        self.get(place, &limit.slot).lt(limit.most)
    }
}

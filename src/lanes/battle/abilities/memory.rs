//! What a side keeps for its abilities: the slots of each unit, and how often each entry has counted.

use super::program::Program;
use crate::counter::Counter;
use crate::vector::{Lanes, Mask, Width};
use fearless_simd_macros::simd;
use model::scenario::Side;
use std::ops::Range;

pub struct Memory<W: Width> {
    /// The place of each of the side's copies, by which its slots are found.
    places: Vec<Lanes<W>>,
    /// Slot by slot, a number for each copy.
    slots: Vec<Lanes<W>>,
    /// By label, and by used item.
    pub counted: Vec<Counter<W>>,
    pub item_uses: Vec<Counter<W>>,
}

impl<W: Width> Memory<W> {
    #[inline(always)]
    pub fn new(width: W, side: &Side, program: &Program) -> Self {
        let (zero, size) = (Lanes::splat(width, 0), side.size() as usize);
        Self {
            places: vec![zero; size],
            slots: vec![zero; size * program.per_round.end],
            counted: vec![Counter::new(width); side.labels.len()],
            item_uses: vec![Counter::new(width); side.used_items.len()],
        }
    }

    /// For new battles, with each copy's initiative score and place.
    #[inline(always)]
    pub fn start(&mut self, lanes: Mask<W>, rolled: &[[Lanes<W>; 2]]) {
        for (place, [_, new]) in self.places.iter_mut().zip(rolled) {
            place.set(lanes, *new);
        }
        self.clear(lanes, 0..self.slots.len() / self.places.len());
    }

    #[simd]
    pub fn clear(&mut self, lanes: Mask<W>, slots: Range<usize>) {
        let size = self.places.len();
        for value in &mut self.slots[slots.start * size..slots.end * size] {
            value.set(lanes, 0);
        }
    }

    #[inline(always)]
    pub fn get(&self, place: Lanes<W>, slot: usize) -> Lanes<W> {
        let mut found = Lanes::splat(place.width(), 0);
        for (own, value) in self.places.iter().zip(&self.slots[slot * self.places.len()..]) {
            found.set(own.eq(place), *value);
        }
        found
    }

    #[inline(always)]
    pub fn set(&mut self, lanes: Mask<W>, place: Lanes<W>, slot: usize, new: Lanes<W>) {
        let place = lanes.select(place, -1);
        for (own, value) in self.places.iter().zip(&mut self.slots[slot * self.places.len()..]) {
            value.set(own.eq(place), new);
        }
    }

    #[simd]
    pub fn add(&mut self, lanes: Mask<W>, place: Lanes<W>, slot: usize, amount: i32) {
        self.set(lanes, place, slot, self.get(place, slot) + amount);
    }
}

//! Counters: what is spent of them, and what effects do to them.

use super::evaluate::{Scene, view};
use super::marks::{MARK_WORDS, Marks};
use super::program::{Amounts, Effects};
use crate::battle::Fight;
use crate::battle::fighter::Fighter;
use crate::battle::state::SideState;
use crate::vector::{Lanes, Mask, Width};
use fearless_simd_macros::simd;

impl<W: Width, const RICH: bool> Fight<'_, '_, W, RICH> {
    #[inline(always)]
    pub fn spend(&mut self, lanes: Mask<W>, amounts: &Amounts, scene: &Scene<W>) {
        for (counter, amount) in amounts {
            let had = self.own.counter(scene.holder, *counter);
            let spent = lanes.then(view!(self, scene).value(lanes, amount).max(0).min(had));
            self.own.set_counter(lanes, scene.holder, *counter, had - spent);
            self.own.totals.counters[*counter][0].add(spent);
        }
    }
}

impl<W: Width> SideState<'_, W> {
    /// For new battles.
    #[simd]
    pub fn start_counters(&mut self, lanes: Mask<W>) {
        for (index, counter) in self.setup.memory.counters.iter().enumerate() {
            let copies =
                self.setup.side.each_copy().enumerate().take(if counter.is_shared { 1 } else { usize::MAX });
            for (copy, (_, unit)) in copies {
                self.slots.of_copy(copy, &counter.slot).set(lanes, unit.gauges[index].start);
            }
        }
    }

    #[inline(always)]
    pub fn counter(&self, who: &Fighter<W>, counter: usize) -> Lanes<W> {
        self.slots.get(who.place, &self.setup.memory.counters[counter].slot)
    }

    #[inline(always)]
    fn set_counter(&mut self, lanes: Mask<W>, who: &Fighter<W>, counter: usize, value: Lanes<W>) {
        let counter = &self.setup.memory.counters[counter];
        let place = if counter.is_shared { self.slots.places[0] } else { who.place };
        self.slots.set(lanes, place, &counter.slot, value);
    }

    /// Changes either a unit's own counters, or those of its side. `amounts` are those of `add`, and then of `set`.
    #[simd]
    pub(super) fn change_counters(
        &mut self,
        lanes: Mask<W>,
        who: &Fighter<W>,
        effects: &Effects,
        amounts: &[Lanes<W>],
        are_shared: bool,
    ) {
        for (at, ((index, _), amount)) in effects.add.iter().chain(&effects.set).zip(amounts).enumerate() {
            let counter = &self.setup.memory.counters[*index];
            if counter.is_shared == are_shared {
                let (had, most) = (self.counter(who, *index), counter.most.at(who.kind()));
                let value =
                    if at < effects.add.len() { had + amount.min(most - had) } else { amount.min(most) }
                        .max(0);
                self.set_counter(lanes, who, *index, value);
                self.totals.counters[*index][1].add(lanes.then(value - had).max(0));
            }
        }
    }

    /// The marks of a unit's conditions, and of those of its counters that are above 0.
    #[inline(always)]
    pub fn sources(&self, who: &Fighter<W>) -> Marks<W> {
        let mut marks = who.marks;
        if self.setup.has.acting_counters {
            self.add_counters(who.place.width(), who, &mut marks);
        }
        marks
    }

    #[simd]
    fn add_counters(&self, _width: W, who: &Fighter<W>, marks: &mut Marks<W>) {
        for (index, counter) in self.setup.memory.counters.iter().enumerate().filter(|(_, it)| it.mark != 0) {
            let has = self.counter(who, index).gt(0);
            for word in 0..MARK_WORDS {
                marks.0[word] |= has.then(Marks::<W>::part(counter.mark, word));
            }
        }
    }
}

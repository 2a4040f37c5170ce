//! Counters: what is spent of them, and what effects do to them.

use super::event::Event;
use super::fight::Fight;
use super::formula::Scene;
use super::view::View;
use crate::Referee;
use model::scenario::{Amounts, Battle, ConditionSet, Effects};

impl View<'_> {
    #[inline]
    pub fn counter(self, who: usize, counter: usize) -> i32 {
        self.state.counter(self.battle, who, counter)
    }

    /// The conditions that a unit has, and those of its counters that are above 0.
    #[inline]
    pub(super) fn sources(self, who: usize) -> ConditionSet {
        let acting = self
            .battle
            .counters
            .iter()
            .enumerate()
            .filter(|(index, it)| it.bit != 0 && self.counter(who, *index) > 0);
        acting.fold(self.fighter(who).conditions, |all, (_, counter)| all | counter.bit)
    }
}

impl<T: Referee<Battle>> Fight<'_, T> {
    #[inline]
    pub(super) fn spend(&mut self, amounts: &Amounts, scene: &Scene) {
        for (counter, amount) in amounts {
            let left = self.view().counter(scene.holder, *counter) - self.view().value(amount, scene).max(0);
            self.count_to(scene.holder, *counter, left, true);
        }
    }

    /// Changes either a unit's own counters, or those of its side.
    pub(super) fn change_counters(&mut self, who: usize, effects: &Effects<i32>, are_shared: bool) {
        let counters = &self.battle.counters;
        let is_meant = |(counter, _): &&(usize, i32)| counters[*counter].is_shared == are_shared;
        for &(counter, amount) in effects.add.iter().filter(is_meant) {
            self.count_to(who, counter, self.view().counter(who, counter) + amount, false);
        }
        for &(counter, amount) in effects.set.iter().filter(is_meant) {
            self.count_to(who, counter, amount, false);
        }
    }

    fn count_to(&mut self, who: usize, counter: usize, value: i32, is_spent: bool) {
        let from = self.view().counter(who, counter);
        let to = self.state.set_counter(self.battle, who, counter, value);
        if to != from {
            self.tell(Event::Counted { who, counter, from, to, is_spent });
        }
    }
}

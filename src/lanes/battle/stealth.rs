//! Staying hidden, and surprise.

use super::state::SideState;
use super::{Battles, Fight};
use crate::vector::{Lanes, Mask, Width};
use fearless_simd_macros::simd;

impl<W: Width> Battles<'_, W> {
    /// Once a party has entered.
    #[inline(always)]
    pub fn choose_stealth_pools(&mut self, lanes: Mask<W>) {
        let Some(sneak) = &self.setup.sneak else { return };
        let mut case = Lanes::splat(lanes.width(), W::MAX);
        for who in self.sides[0].rows() {
            case = case.min(who.is_down().select(W::MAX, sneak.cases.at(who.kind())));
        }
        self.clock.sneak_case.set(lanes, case);
    }

    /// At the start of a round.
    #[simd]
    pub fn try_to_stay_hidden(&mut self, lanes: Mask<W>) {
        let Some(sneak) = &self.setup.sneak else { return };
        let hiding = lanes & self.clock.hidden;
        if hiding.any() {
            let concealment = match self.sides[0].map() {
                Some(field) => self.least_cover(hiding, field, sneak.side),
                None => self.clock.has_moved.then(1),
            };
            let case = self.clock.sneak_case + concealment;
            let [stays_hidden] =
                sneak.chances.below(hiding & !self.clock.sprung, case, &mut self.dice.random);
            self.clock.hidden.set(hiding, stays_hidden);
            self.sides[sneak.side.other()].due.set(stays_hidden, SideState::<W>::NOT_DUE);
        }
    }
}

impl<W: Width, const RICH: bool> Fight<'_, '_, W, RICH> {
    /// Notes what counts as an attack. No enemy has a turn while a side is hidden, so it is that side's.
    #[inline(always)]
    pub fn give_away(&mut self, lanes: Mask<W>) {
        self.clock.sprung |= lanes & self.clock.hidden;
    }

    /// The lanes in which the attack that a unit of the hidden side now makes is its first from hiding.
    #[inline(always)]
    pub fn surprises(&mut self, lanes: Mask<W>) -> Mask<W> {
        let (hidden, first) = (lanes & self.clock.hidden, !self.clock.has_attacked);
        self.give_away(lanes);
        self.clock.has_attacked |= hidden;
        hidden & first
    }
}

//! Staying hidden, and surprise.

use super::state::SideState;
use super::{Battles, Fight};
use crate::sampler::Thresholds;
use crate::vector::{ByKind, Lanes, Mask, Width};
use fearless_simd_macros::simd;
use model::SideId;
use model::scenario::{Battle, Concealment, Pool, Stealth, Unit};
use rules::odds;

/// The chances to stay hidden. They go by the first unit of each side, in an order of its own, that is not down.
pub struct Sneak {
    side: SideId,
    /// For each of side `a`'s kinds, the case in which it is that unit. The next case is for a side that has moved.
    cases: ByKind,
    chances: Thresholds<1>,
}

impl Sneak {
    /// Only a party can have units that are down from the start.
    pub fn new(battle: &Battle, stealth: Stealth, has_party: bool) -> Self {
        // Those who have yet to arrive count only on a side that has nobody else.
        let order = |side: SideId, unit: &Unit| {
            let sign = if side == stealth.side { 1 } else { -1 };
            (
                battle.sides[side].squads[unit.squad].arrives > 0,
                sign * unit.stealth.dice,
                -sign * unit.stealth.dr,
            )
        };
        let [a, b] = SideId::BOTH.map(|side| {
            let mut units = Vec::from_iter(&battle.sides[side].units);
            units.sort_unstable_by_key(|unit| (order(side, unit), unit.first));
            units
        });
        let chances = a.iter().take(if has_party { a.len() } else { 1 }).flat_map(|unit| {
            let pools = [unit.stealth, b[0].stealth];
            let (sneak, spot, sixes) = (pools[stealth.side], pools[stealth.side.other()], battle.dice.sixes);
            let with = |dice: i32| {
                let sneak = odds::successes(Pool::new(sneak.dice + dice, sneak.dr), sixes);
                odds::net_hits(&sneak, &odds::successes(spot, sixes))[1..].iter().sum()
            };
            match stealth.concealment {
                Concealment::Dice(dice) => [[with(dice)], [with(0)]],
                Concealment::Full => [[1.0], [with(0)]],
            }
        });
        let case = |unit: &Unit| 2 * a.iter().position(|it| it.first == unit.first).unwrap_or(0) as i32;
        Self {
            side: stealth.side,
            cases: ByKind(battle.sides[0].units.iter().map(case).collect()),
            chances: Thresholds::new(&Vec::from_iter(chances)),
        }
    }
}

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
            let case = self.clock.sneak_case + self.clock.has_moved.then(1);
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

//! The chances of every roll to stay hidden.

use crate::sampler::Thresholds;
use crate::vector::ByKind;
use model::SideId;
use model::scenario::{Battle, Concealment, Field, Pool, Stealth, Unit};
use rules::odds;

/// They go by the first unit of each side, in an order of its own, that is not down.
pub struct Sneak {
    pub side: SideId,
    /// For each of side `a`'s kinds, the case in which it is that unit. The next is for a side that has moved; on a
    /// map, the next two are for one that is seen only in light cover, and for one that is not seen.
    pub cases: ByKind,
    pub chances: Thresholds<1>,
}

impl Sneak {
    /// Only a party can have units that are down from the start.
    pub fn new(battle: &Battle, stealth: Stealth, has_party: bool) -> Self {
        // Those who have yet to arrive count only on a side that has nobody else.
        let order = |side: SideId, unit: &Unit| {
            let sign = if side == stealth.side { 1 } else { -1 };
            (
                unit.is_summoned,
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
        let concealments = match &battle.field {
            Field::Line { .. } => &[stealth.concealment, Concealment::Dice(0)][..],
            Field::Map(field) => &field.concealments()[..],
        };
        let chances = a.iter().take(if has_party { a.len() } else { 1 }).flat_map(|unit| {
            let pools = [unit.stealth, b[0].stealth];
            let (sneak, spot, sixes) = (pools[stealth.side], pools[stealth.side.other()], battle.dice.sixes);
            concealments.iter().map(move |concealment| {
                let Concealment::Dice(dice) = concealment else { return [1.0] };
                let sneak = odds::successes(Pool::new(sneak.dice + dice, sneak.dr), sixes);
                [odds::net_hits(&sneak, &odds::successes(spot, sixes))[1..].iter().sum()]
            })
        });
        let case = |unit: &Unit| {
            (concealments.len() * a.iter().position(|it| it.first == unit.first).unwrap_or(0)) as i32
        };
        Self {
            side: stealth.side,
            cases: ByKind(battle.sides[0].units.iter().map(case).collect()),
            chances: Thresholds::new(&Vec::from_iter(chances)),
        }
    }
}

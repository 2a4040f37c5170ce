//! The chances of every morale check that a side's units can make.

use super::bounds;
use crate::sampler::Thresholds;
use crate::vector::{ByKind, Lookup};
use model::SideId;
use model::scenario::{self, Battle, Pool};
use model::spec::Occasion;
use rules::odds;

/// A check's case is its DR's offset plus its dice. A higher DR has a higher offset, and no check has 0.
pub struct Morale {
    pub dice: ByKind,
    /// The most health that an attack can take without a check.
    pub unwounded: ByKind,
    pub wound_dr: ByKind,
    pub loss_dr: ByKind,
    pub odds_dr: ByKind,
    pub rally_dr: ByKind,
    /// The offsets by DR, for checks that a trigger forces.
    pub forced_dr: Lookup,
    pub shaken_dice: i32,
    /// Added to a case, since the table starts at the fewest dice that a check can have.
    pub first_case: i32,
    /// The chances to fail, and to break.
    pub failure: Thresholds<2>,
}

impl Morale {
    /// `None` for a side that never checks morale.
    pub fn new(battle: &Battle, index: SideId, aura: i32) -> Option<Self> {
        let (side, drs) = (&battle.sides[index], bounds::morale_drs(battle, index));
        let added = bounds::added(battle, index, Occasion::Morale).amount;
        let dice = side.units.iter().filter(|unit| unit.morale.rally_dr > 0).map(|unit| unit.morale.dice);
        let leaders = side.squads.iter().flat_map(|squad| &squad.leader).map(|leader| leader.morale_dice);
        let fewest = (dice.clone().min()? + leaders.clone().fold(0, i32::min) + added.0 as i32
            - battle.morale.shaken_dice)
            .max(0);
        let most = (dice.max()? + leaders.fold(0, i32::max) + added.1 as i32 + aura).max(0);
        let failure =
            drs.iter().flat_map(|dr| (fewest..=most).map(|dice| Pool::new(dice, *dr))).map(|pool| {
                let successes = odds::successes(pool, battle.dice.sixes);
                [
                    successes.iter().take(battle.morale.need as usize).sum(),
                    successes[0] * odds::botch(pool, battle.dice),
                ]
            });
        let offset = |dr: i32| {
            drs.iter()
                .position(|known| *known == dr)
                .map_or(0, |index| 1 + index as i32 * (most - fewest + 1))
        };
        let by_kind = |of: &dyn Fn(scenario::Morale) -> i32| {
            ByKind(side.units.iter().map(|unit| of(unit.morale)).collect())
        };
        Some(Self {
            dice: by_kind(&|morale| morale.dice),
            unwounded: ByKind(
                side.units
                    .iter()
                    .map(|unit| {
                        if unit.morale.wound_dr > 0 {
                            unit.health.min(unit.morale.wound - 1)
                        } else {
                            unit.health
                        }
                    })
                    .collect(),
            ),
            wound_dr: by_kind(&|morale| offset(morale.wound_dr)),
            loss_dr: by_kind(&|morale| offset(morale.loss_dr)),
            odds_dr: by_kind(&|morale| offset(morale.odds_dr)),
            rally_dr: by_kind(&|morale| offset(morale.rally_dr)),
            forced_dr: (0..=6).map(offset).collect(),
            shaken_dice: battle.morale.shaken_dice,
            first_case: -1 - fewest,
            failure: Thresholds::new(&failure.collect::<Vec<_>>()),
        })
    }
}

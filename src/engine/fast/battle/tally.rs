//! Enters finished battles in the ledger.

use super::Fights;
use super::state::Fighter;
use crate::engine::Ledger;
use crate::engine::fast::counter;
use crate::engine::fast::lanes::{Lanes, Mask, Width};
use crate::engine::ledger::ENDS;
use crate::engine::ledger::battle::{Amount, DRAW, HEALTH_LEFT, SURVIVORS};
use crate::model::scenario::Battle;
use crate::stats::Tally;
use fearless_simd_macros::simd;

impl<W: Width> Fights<'_, W> {
    #[simd]
    #[inline(never)]
    pub(super) fn record_end(&mut self, over: Mask<W>, tally: &mut Tally) {
        let (battle, zero) = (self.plan.battle, Lanes::splat(over.width(), 0));
        let wins = [over & self.forces[1].standing.eq(0), over & self.forces[0].standing.eq(0)];
        let ending = wins[0].select(0, wins[1].select(1, DRAW as i32));
        counter::count(
            over,
            self.clock.round - 1,
            Battle::ENDINGS.len(),
            ending,
            &mut tally.histograms[ENDS],
        );
        for (side, force) in self.forces.iter_mut().enumerate() {
            force.ranks.gather(over, &force.up);
            counter::count_values(over, force.standing, &mut tally.histograms[SURVIVORS[side]]);
            for row in 0..force.ranks.len() {
 let fighter = force.ranks.row(row);
                force.health_left.add((wins[side] & fighter.fights()).then(fighter.health(force.plan)));
            }
            force.health_left.close_into(
                wins[side],
                &mut tally.histograms[HEALTH_LEFT[side]],
                self.plan.health_shift,
            );
            for (group, damage) in force.damage.iter_mut().enumerate() {
                let (mut standing, mut broken) = (zero, zero);
                for row in 0..force.ranks.len() {
 let fighter = force.ranks.row(row);
                    let belongs = over & force.plan.group.at(fighter.kind()).eq(group as i32);
                    standing.raise(belongs & fighter.fights(), 1);
                    broken.raise(belongs & !fighter.fights() & fighter.is(Fighter::<W>::SHAKEN), 1);
                }
                counter::tally(standing, &mut tally.amounts[battle.amount(Amount::Survival, side, group)]);
                counter::tally(broken, &mut tally.amounts[battle.amount(Amount::Broken, side, group)]);
                damage.close(over, &mut tally.amounts[battle.amount(Amount::Damage, side, group)]);
            }
        }
    }
}

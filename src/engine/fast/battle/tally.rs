//! Enters finished battles in the ledger.

use super::Fights;
use super::state::{Fighter, Force};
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
            let bins = &mut tally.histograms[HEALTH_LEFT[side]];
            force.health_left.close_into(wins[side], bins, self.plan.health_shift);
            for group in 0..force.damage.len() {
                let amount = |amount| self.plan.battle.amount(amount, side, group);
                let [standing, broken] = force.fates(group, over.width());
                counter::tally(over.then(standing), &mut tally.amounts[amount(Amount::Survival)]);
                counter::tally(over.then(broken), &mut tally.amounts[amount(Amount::Broken)]);
                force.damage[group].close(over, &mut tally.amounts[amount(Amount::Damage)]);
            }
        }
    }
}

impl<W: Width> Force<'_, W> {
    /// How many of a group are in the fight, and how many are broken.
    #[inline(always)]
    fn fates(&self, group: usize, width: W) -> [Lanes<W>; 2] {
        let [mut standing, mut broken] = [Lanes::splat(width, 0); 2];
        for row in 0..self.ranks.len() {
            let fighter = self.ranks.row(row);
            let belongs = self.plan.group.at(fighter.kind()).eq(group as i32);
            standing.raise(belongs & fighter.fights(), 1);
            broken.raise(belongs & !fighter.fights() & fighter.is(Fighter::<W>::SHAKEN), 1);
        }
        [standing, broken]
    }
}

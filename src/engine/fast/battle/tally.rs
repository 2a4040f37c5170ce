//! Enters finished battles in the ledger.

use super::Fights;
use super::state::{Fighter, Force};
use crate::engine::Ledger;
use crate::engine::fast::counter;
use crate::engine::fast::lanes::{Each, Lanes, MOST_LANES, Mask, Width};
use crate::engine::ledger::ENDS;
use crate::engine::ledger::battle::{Amount, CASUALTY, DRAW, HEALTH_LEFT, HEALTH_UNDECIDED, HOW, SURVIVORS};
use crate::model::scenario::Battle;
use crate::rules::battle::How;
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
        let undecided = over & !(wins[0] | wins[1]);
        tally.histograms[HOW][How::WipedOut as usize] += u64::from((wins[0] | wins[1]).count());
        tally.histograms[HOW][How::OutOfRounds as usize] += u64::from(undecided.count());
        for (side, force) in self.forces.iter_mut().enumerate() {
            force.ranks.gather(over, &force.up);
            counter::count_values(over, force.standing, &mut tally.histograms[SURVIVORS[side]]);
            for (lanes, histograms) in [(wins[side], HEALTH_LEFT), (undecided, HEALTH_UNDECIDED)] {
                if lanes.any() {
                    force.add_up_health(lanes);
                    force.health_left.close_into(
                        lanes,
                        &mut tally.histograms[histograms[side]],
                        self.plan.health_shift,
                    );
                }
            }
            let mut not_down = force.standing;
            for group in 0..force.damage.len() {
                let amount = |amount| self.plan.battle.amount(amount, side, group);
                let [standing, broken] = force.fates(group, over.width());
                counter::tally(over.then(standing), &mut tally.amounts[amount(Amount::Survival)]);
                counter::tally(over.then(broken), &mut tally.amounts[amount(Amount::Broken)]);
                force.damage[group].close(over, &mut tally.amounts[amount(Amount::Damage)]);
                force.damage_taken[group].close(over, &mut tally.amounts[amount(Amount::DamageTaken)]);
                not_down += broken;
            }
            let casualties = u64::from((over & not_down.lt(force.ranks.len() as i32)).count());
            tally.amounts[CASUALTY[side]].add(casualties, casualties);
            let battle = self.plan.battle;
            if let Some(costs) = &battle.sides[side].costs {
                let mut lost = [0; MOST_LANES];
                for (group, (_, count)) in battle.sides[side].groups.iter().enumerate() {
                    let standing = force.fates(group, over.width())[0].scalars();
                    for lane in Each(over.bits()) {
                        lost[lane] += (count - standing.get(lane)) * costs.steps[group];
                    }
                }
                for lane in Each(over.bits()) {
                    tally.amounts[battle.points_amount(side)].add_one(lost[lane]);
                }
            }
        }
    }
}

impl<W: Width> Force<'_, W> {
    #[inline(always)]
    fn add_up_health(&mut self, lanes: Mask<W>) {
        for row in 0..self.ranks.len() {
            let fighter = self.ranks.row(row);
            self.health_left.add((lanes & fighter.fights()).then(fighter.health(self.plan)));
        }
    }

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

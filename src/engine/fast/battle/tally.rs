//! Enters finished battles in the ledger.

use super::Battles;
use super::fighter::Fighter;
use super::plan::Plan;
use super::state::SideState;
use crate::engine::Ledger;
use crate::engine::fast::counter;
use crate::engine::fast::lanes::{Lanes, MOST_LANES, Mask, SetBits, Width};
use crate::engine::ledger::ENDS;
use crate::engine::ledger::battle::{Amount, CASUALTY, DRAW, HEALTH_LEFT, HEALTH_UNDECIDED, HOW, SURVIVORS};
use crate::model::scenario::Battle;
use crate::rules::battle::How;
use crate::stats::Tally;
use fearless_simd_macros::simd;

impl<W: Width> Battles<'_, W> {
    #[simd]
    #[inline(never)]
    pub(super) fn record_end(&mut self, over: Mask<W>, tally: &mut Tally) {
        let [a_stands, b_stands] = [self.sides[0].standing.gt(0), self.sides[1].standing.gt(0)];
        let wins = [over & a_stands & !b_stands, over & b_stands & !a_stands];
        let ending = wins[0].select(0, wins[1].select(1, DRAW as i32));
        counter::count(
            over,
            self.clock.round - 1,
            Battle::ENDINGS.len(),
            ending,
            &mut tally.histograms[ENDS],
        );
        let undecided = over & a_stands & b_stands;
        tally.histograms[HOW][How::WipedOut as usize] += u64::from((over & !undecided).count());
        tally.histograms[HOW][How::OutOfRounds as usize] += u64::from(undecided.count());
        for (side, state) in self.sides.iter_mut().enumerate() {
            state.units.gather(over, &state.current);
            counter::count_values(over, state.standing, &mut tally.histograms[SURVIVORS[side]]);
            for (lanes, histograms) in [(wins[side], HEALTH_LEFT), (undecided, HEALTH_UNDECIDED)] {
                if lanes.any() {
                    state.add_up_health(lanes);
                    state.health_left.close_into(
                        lanes,
                        &mut tally.histograms[histograms[side]],
                        self.plan.health_shift,
                    );
                }
            }
            let mut not_down = state.standing;
            for group in 0..state.damage.len() {
                let amount = |amount| self.plan.battle.amount(amount, side, group);
                let [standing, broken] = state.fates(group, over.width());
                counter::tally(over.then(standing), &mut tally.amounts[amount(Amount::Survival)]);
                counter::tally(over.then(broken), &mut tally.amounts[amount(Amount::Broken)]);
                state.damage[group].close(over, &mut tally.amounts[amount(Amount::Damage)]);
                if let Some(taken) = state.damage_taken.get_mut(group) {
                    taken.close(over, &mut tally.amounts[amount(Amount::DamageTaken)]);
                }
                not_down += broken;
            }
            let casualties = u64::from((over & not_down.lt(state.units.len() as i32)).count());
            tally.amounts[CASUALTY[side]].add(casualties, casualties);
            let battle = self.plan.battle;
            if let Some(costs) = &battle.sides[side].costs {
                let mut lost = [0; MOST_LANES];
                for (group, (_, count)) in battle.sides[side].groups.iter().enumerate() {
                    let standing = state.fates(group, over.width())[0].scalars();
                    for lane in SetBits(over.bits()) {
                        lost[lane] += (count - standing.get(lane)) * costs.steps[group];
                    }
                }
                for lane in SetBits(over.bits()) {
                    tally.amounts[battle.points_amount(side)].add_one(lost[lane]);
                }
            }
            for (label, counter) in state.memory.counted.iter_mut().enumerate() {
                counter.close(over, &mut tally.amounts[self.plan.battle.entry_amount(side, label)]);
            }
            for (item, counter) in state.memory.item_uses.iter_mut().enumerate() {
                counter.close(over, &mut tally.amounts[self.plan.battle.item_amount(side, item)]);
            }
        }
    }
}

/// Fills in the damage taken where it was not counted, since it is the damage that the enemy dealt.
pub fn mirror_damage(plan: &Plan, tally: &mut Tally) {
    for side in (0..2).filter(|side| plan.sides[*side].has.mirrored_damage) {
        let dealt = tally.amounts[plan.battle.amount(Amount::Damage, 1 - side, 0)];
        tally.amounts[plan.battle.amount(Amount::DamageTaken, side, 0)] = dealt;
    }
}

impl<W: Width> SideState<'_, W> {
    #[inline(always)]
    fn add_up_health(&mut self, lanes: Mask<W>) {
        for row in 0..self.units.len() {
            let fighter = self.units.row(row);
            self.health_left.add((lanes & fighter.fights()).then(fighter.health(self.plan)));
        }
    }

    /// How many of a group are in the fight, and how many are broken.
    #[inline(always)]
    fn fates(&self, group: usize, width: W) -> [Lanes<W>; 2] {
        let [mut standing, mut broken] = [Lanes::splat(width, 0); 2];
        for row in 0..self.units.len() {
            let fighter = self.units.row(row);
            let belongs = self.plan.group.at(fighter.kind()).eq(group as i32);
            standing.raise(belongs & fighter.fights(), 1);
            broken.raise(belongs & !fighter.fights() & fighter.is(Fighter::<W>::SHAKEN), 1);
        }
        [standing, broken]
    }
}

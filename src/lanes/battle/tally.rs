//! Enters finished battles in the ledger.

use super::Battles;
use super::setup::Setup;
use super::state::SideState;
use crate::total;
use crate::vector::{Lanes, MOST_LANES, Mask, SetBits, Width};
use fearless_simd_macros::simd;
use ledger::battle::{
    Amount, CASUALTY, DRAW, HEALTH_LEFT, HEALTH_UNDECIDED, HOW, SURVIVORS, counter_amount, entry_amount,
    group_amount, item_amount, points_amount,
};
use ledger::{ENDS, Ledger};
use model::SideId;
use model::scenario::Battle;
use rules::battle::How;
use stats::Tally;

impl<W: Width> Battles<'_, W> {
    #[simd]
    #[inline(never)]
    pub(super) fn record_end(&mut self, over: Mask<W>, tally: &mut Tally) {
        for state in &mut self.sides {
            state.units.gather(over);
        }
        let (wins, undecided) = self.judge(over, &mut tally.histograms[HOW]);
        let ending = wins[0].select(0, wins[1].select(1, DRAW as i32));
        total::count(
            over,
            (self.clock.round - 1).max(0),
            Battle::ENDINGS.len(),
            ending,
            &mut tally.histograms[ENDS],
        );
        for (side, state) in SideId::BOTH.into_iter().zip(&mut self.sides) {
            total::count_values(
                over,
                state.standing - state.summoned,
                &mut tally.histograms[SURVIVORS[side]],
            );
            for (lanes, histograms) in [(wins[side], HEALTH_LEFT), (undecided, HEALTH_UNDECIDED)] {
                if lanes.any() {
                    state.add_up_health(lanes);
                    state.health_left.close_into(
                        lanes,
                        &mut tally.histograms[histograms[side]],
                        self.setup.health_shift,
                    );
                }
            }
            let mut has_casualty = state.has_revived;
            for fighter in state.rows() {
                has_casualty |= fighter.is_down() & !state.is_summoned(fighter);
            }
            for group in 0..state.totals.damage.len() {
                let amount = |amount| group_amount(self.setup.battle, amount, side, group);
                let [standing, broken] = state.fates(group, over.width());
                total::tally(over.then(standing), &mut tally.amounts[amount(Amount::Survival)]);
                total::tally(over.then(broken), &mut tally.amounts[amount(Amount::Broken)]);
                state.totals.damage[group].close(over, &mut tally.amounts[amount(Amount::Damage)]);
                if let Some(taken) = state.totals.damage_taken.get_mut(group) {
                    taken.close(over, &mut tally.amounts[amount(Amount::DamageTaken)]);
                }
            }
            let casualties = u64::from((over & has_casualty).count());
            tally.amounts[CASUALTY[side]].add(casualties, casualties);
            let battle = self.setup.battle;
            if let Some(costs) = &battle.sides[side].costs {
                let mut lost = [0; MOST_LANES];
                for (group, steps) in costs.steps.iter().enumerate() {
                    let count = state.lost(group, over.width()).scalars();
                    for lane in SetBits(over.bits()) {
                        lost[lane] += count.get(lane) * steps;
                    }
                }
                for lane in SetBits(over.bits()) {
                    tally.amounts[points_amount(battle, side)].add_one(lost[lane]);
                }
            }
            for (label, counter) in state.totals.counted.iter_mut().enumerate() {
                counter.close(over, &mut tally.amounts[entry_amount(self.setup.battle, side, label)]);
            }
            for (counter, totals) in state.totals.counters.iter_mut().enumerate() {
                for (total, amount) in totals.iter_mut().zip(counter_amount(battle, side, counter)..) {
                    total.close(over, &mut tally.amounts[amount]);
                }
            }
            for (item, counter) in state.totals.item_uses.iter_mut().enumerate() {
                counter.close(over, &mut tally.amounts[item_amount(self.setup.battle, side, item)]);
            }
        }
    }

    /// Counts how the battles ended. Gives those that each side won, and those in which the rounds ran out.
    #[inline(always)]
    pub fn judge(&self, over: Mask<W>, hows: &mut [u64]) -> ([Mask<W>; 2], Mask<W>) {
        let (none, mut uncounted) = (Mask::none(over.width()), over);
        let [a, b] = [self.sides[0].losses(over), self.sides[1].losses(over)];
        // Where two apply, the first counts.
        for (index, how) in [How::WipedOut, How::ProtectedLost, How::Withdrawn].into_iter().enumerate() {
            hows[how as usize] += u64::from((uncounted & (a[index] | b[index])).count());
            uncounted &= !(a[index] | b[index]);
        }
        let (a_took, b_took) =
            (uncounted & self.sides[0].has_taken_zone(), uncounted & self.sides[1].has_taken_zone());
        hows[How::ZoneTaken as usize] += u64::from((a_took | b_took).count());
        uncounted &= !(a_took | b_took);
        let (a_lost, b_lost) = (a[0] | a[1] | a[2] | b_took, b[0] | b[1] | b[2] | a_took);
        let holds_out =
            |side: SideId| self.setup.battle.sides[side].goal.survive == Some(self.setup.last_round);
        let (how, [a_holds, b_holds, undecided]) = match [holds_out(SideId::A), holds_out(SideId::B)] {
            [false, false] => (How::OutOfRounds, [none, none, uncounted]),
            [true, false] => (How::HeldOut, [uncounted, none, none]),
            [false, true] => (How::HeldOut, [none, uncounted, none]),
            [true, true] => (How::HeldOut, [none; 3]),
        };
        hows[how as usize] += u64::from(uncounted.count());
        ([b_lost & !a_lost | a_holds, a_lost & !b_lost | b_holds], undecided)
    }
}

/// Fills in the damage taken where it was not counted, since it is the damage that the enemy dealt.
pub fn mirror_damage(setup: &Setup, tally: &mut Tally) {
    for side in SideId::BOTH.into_iter().filter(|side| setup.sides[*side].has.mirrored_damage) {
        let dealt = tally.amounts[group_amount(setup.battle, Amount::Damage, side.other(), 0)];
        tally.amounts[group_amount(setup.battle, Amount::DamageTaken, side, 0)] = dealt;
    }
}

impl<W: Width> SideState<'_, W> {
    /// The lanes in which it is wiped out, has lost one that it protects, or withdraws. At most one holds.
    #[inline(always)]
    fn losses(&self, over: Mask<W>) -> [Mask<W>; 3] {
        let mut failed = Mask::none(over.width());
        if let Some(group) = self.setup.side.goal.protect {
            failed = over & self.lost(group, over.width()).gt(0);
        }
        let left = self.left();
        let (beaten, is_empty) = (over & !failed & left.le(self.setup.too_few), left.eq(0));
        [beaten & is_empty, failed, beaten & !is_empty]
    }

    #[inline(always)]
    fn add_up_health(&mut self, lanes: Mask<W>) {
        for row in 0..self.units.len() {
            let fighter = self.rows()[row];
            self.health_left.add(
                (lanes & fighter.fights() & !self.is_summoned(&fighter)).then(fighter.health(self.setup)),
            );
        }
    }

    /// How many of a group that it fielded are down or broken.
    #[inline(always)]
    fn lost(&self, group: usize, width: W) -> Lanes<W> {
        let mut lost = Lanes::splat(width, 0);
        for fighter in self.rows() {
            let counts = self.setup.group.at(fighter.kind()).eq(group as i32) & !self.is_summoned(fighter);
            lost.raise(counts & (fighter.is_broken() | fighter.is_down()), 1);
        }
        lost
    }

    /// How many of a group are in the fight, and how many are broken.
    #[inline(always)]
    fn fates(&self, group: usize, width: W) -> [Lanes<W>; 2] {
        let [mut standing, mut broken] = [Lanes::splat(width, 0); 2];
        for fighter in self.rows() {
            let belongs = self.setup.group.at(fighter.kind()).eq(group as i32);
            standing.raise(belongs & fighter.fights(), 1);
            broken.raise(belongs & fighter.is_broken(), 1);
        }
        [standing, broken]
    }
}

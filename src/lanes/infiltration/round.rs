//! Initiative, passes, and moving on.

use super::Runs;
use crate::vector::{Mask, SetBits, Width};
use ledger::infiltration::ROUNDS_FOLLOWED;
use rules::infiltration::{TARGET, TEAM};

impl<W: Width> Runs<'_, W> {
    /// Starts a round in the lanes where neither score is above 0.
    #[inline(always)]
    pub(super) fn roll_initiative(&mut self) {
        let mut lanes = self.playing & self.scores[TEAM].max(self.scores[TARGET]).le(0);
        let stalled = lanes & self.round.eq(self.setup.run.max_rounds);
        self.stalled |= stalled;
        self.playing &= !stalled;
        lanes &= !stalled;
        self.record_round(lanes);
        self.round.raise(lanes, 1);
        for bought in &mut self.bought {
            *bought &= !lanes;
        }
        for (target, initiative) in (-1..).zip(&self.setup.initiative) {
            let (side, rolls) =
                if target < 0 { (TEAM, lanes) } else { (TARGET, lanes & self.target.eq(target)) };
            if rolls.any() {
                self.scores[side].set(rolls, initiative.draw(rolls, &mut self.dice.random) - 1);
            }
        }
    }

    #[inline(always)]
    fn record_round(&mut self, lanes: Mask<W>) {
        // In the first round, all runs are alike.
        let (run, first) = (self.setup.run, lanes & self.round.eq(0));
        let (later, bins) = (lanes & !first & self.round.lt(ROUNDS_FOLLOWED), self.setup.box_bins);
        let [team, target] = &mut self.monitors;
        team[run.boxes as usize] += u64::from(first.count());
        target[run.targets[0].boxes as usize] += u64::from(first.count());
        let (rounds, boxes) =
            (self.round.scalars(), [self.boxes[TEAM].scalars(), self.boxes[TARGET].scalars()]);
        for lane in SetBits(later.bits()) {
            let round = rounds.get(lane) as usize;
            team[round * bins[TEAM] + boxes[TEAM].get(lane) as usize] += 1;
            target[round * bins[TARGET] + boxes[TARGET].get(lane) as usize] += 1;
        }
    }

    /// The target's turn comes before the team's in some lanes, and after it in the others.
    #[inline(always)]
    pub(super) fn play_pass(&mut self) {
        let ([team, target], mut in_pass) = (self.scores, self.playing);
        self.team_first = team.gt(target) | team.eq(target) & self.dice.toss(team.width());
        for (team_has_gone, order) in [(false, !self.team_first), (true, self.team_first)] {
            in_pass &= !self.target_turn(in_pass & order & self.scores[TARGET].gt(0));
            if !team_has_gone {
                in_pass &= !self.team_turn(in_pass & self.scores[TEAM].gt(0));
            }
        }
        for score in &mut self.scores {
            *score = (*score - self.setup.run.pass_cost).max(-1);
        }
        self.move_on(self.playing & !in_pass);
    }

    /// After a retreat or an empty monitor.
    #[inline(always)]
    fn move_on(&mut self, lanes: Mask<W>) {
        let last = self.setup.run.targets.len() as i32 - 1;
        let goes_on = lanes & self.boxes[TARGET].eq(0) & self.target.lt(last);
        self.playing.set(lanes, goes_on);
        if last > 0 {
            self.target.raise(goes_on, 1);
            self.boxes[TEAM].set(goes_on & self.setup.refresh.at(self.target).gt(0), self.setup.run.boxes);
            self.arrive(goes_on);
        }
    }

    /// The team stands before its target, at the start of a round.
    #[inline(always)]
    pub(super) fn arrive(&mut self, lanes: Mask<W>) {
        self.boxes[TARGET].set(lanes, self.setup.boxes.at(self.target));
        self.rotation.set(lanes, self.setup.first_plan.at(self.target));
        for score in &mut self.scores {
            score.set(lanes, 0);
        }
    }
}

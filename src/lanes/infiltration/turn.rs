//! The two sides' turns. Each gives the lanes in which it ended the round.

use super::Runs;
use super::setup::{Rolls, Span, Support};
use crate::vector::{Lanes, Mask, Width};
use fearless_simd_macros::simd;
use ledger::infiltration::{Amount, infiltrator_amount};
use rules::infiltration::{TARGET, TEAM};

/// Dice, and a limit that is 0 where there is none.
type Roll<W> = [Lanes<W>; 2];

impl Rolls {
    #[inline(always)]
    fn at<W: Width>(&self, index: Lanes<W>) -> Roll<W> {
        [self.dice.at(index), self.limit.at(index)]
    }
}

impl<W: Width> Runs<'_, W> {
    #[simd]
    pub(super) fn target_turn(&mut self, lanes: Mask<W>) -> Mask<W> {
        let (plan, lanes) = (self.setup, lanes & self.setup.watches.count.at(self.target).gt(0));
        if !lanes.any() {
            return lanes;
        }
        let watch = self.pick(&plan.watches, self.target, lanes);
        let defender = self.pick(&plan.defenders, watch, lanes);
        let (infiltrator, mut hide) = (plan.defender.at(defender), plan.hide.at(defender));
        for (index, listed) in plan.run.infiltrators.iter().enumerate() {
            if let Some(offer) = listed.offer {
                hide[0] += self.interrupt(lanes & infiltrator.eq(index as i32), TEAM, index, offer);
            }
        }
        let hits = self.hits(lanes, [plan.sensor.at(watch), hide]);
        let (boxes, sensor) = (self.mark(TEAM, hits), plan.sensor_amount.at(watch));
        self.credit(Amount::BoxesLost, infiltrator, boxes);
        for &amount in &plan.sensor_amounts {
            self.amounts[amount].add(sensor.eq(amount as i32).then(boxes));
        }
        lanes & self.boxes[TEAM].eq(0)
    }

    #[simd]
    pub(super) fn team_turn(&mut self, lanes: Mask<W>) -> Mask<W> {
        let (plan, rotation) = (self.setup, self.rotation);
        let retreats = lanes & self.boxes[TEAM].le(plan.run.retreat_at);
        let lanes = lanes & !retreats;
        let ([dice, limit], mut resist) = (plan.lead[0].at(rotation), plan.lead[1].at(rotation));
        for (index, target) in plan.run.targets.iter().enumerate() {
            if let Some(offer) = target.offer {
                let buyer = plan.run.infiltrators.len() + index;
                resist[0] += self.interrupt(lanes & self.target.eq(index as i32), TARGET, buyer, offer);
            }
        }
        let [given, helpers] = self.support(lanes);
        let hits = self.hits(lanes, [[dice + given, limit.gt(0).then(limit + helpers)], resist]);
        let boxes = self.mark(TARGET, hits);
        self.credit(Amount::BoxesTaken, plan.leader.at(rotation), boxes);
        self.rotation.set(lanes, plan.next_plan.at(rotation));
        retreats | lanes & self.boxes[TARGET].eq(0)
    }

    /// The dice that the supporters give the leader, and how many of them got net hits.
    #[inline(always)]
    fn support(&mut self, lanes: Mask<W>) -> [Lanes<W>; 2] {
        let (plan, zero) = (self.setup, Lanes::splat(lanes.width(), 0));
        let (mut given, mut helpers) = (zero, zero);
        let leader = plan.leader.at(self.rotation);
        for &Support { target, infiltrator, ref net_hits } in &plan.support {
            let supports = lanes & self.target.eq(target as i32) & !leader.eq(infiltrator as i32);
            if !supports.any() {
                continue;
            }
            let hits = net_hits.draw(supports, &mut self.dice.random);
            let dice = hits.min(zero + plan.most_support - given);
            self.amounts[infiltrator_amount(Amount::SupportDice, infiltrator)].add(dice);
            given += dice;
            helpers += hits.min(1);
        }
        [given, helpers]
    }

    /// The net hits of one roll against another, and 0 in the other lanes.
    #[inline(always)]
    fn hits(&mut self, lanes: Mask<W>, rolls: [Roll<W>; 2]) -> Lanes<W> {
        let mut counted = rolls[0];
        for (counted, [dice, limit]) in counted.iter_mut().zip(rolls) {
            *counted =
                self.dice.successes(lanes.then(dice), self.setup.dr).min(limit.eq(0).select(W::MAX, limit));
        }
        (counted[0] - counted[1]).max(0)
    }

    /// One of an owner's entries, uniformly.
    #[inline(always)]
    fn pick(&mut self, span: &Span, owner: Lanes<W>, lanes: Mask<W>) -> Lanes<W> {
        let (first, further) = (span.first.at(owner), lanes.then(span.count.at(owner) - 1));
        if further.gt(0).any() { first + self.dice.up_to(further) } else { first }
    }

    /// Takes net hits off a monitor, and gives the boxes that it lost.
    #[inline(always)]
    fn mark(&mut self, side: usize, hits: Lanes<W>) -> Lanes<W> {
        let boxes = hits.min(self.boxes[side]);
        self.boxes[side] -= boxes;
        boxes
    }

    #[inline(always)]
    fn credit(&mut self, amount: Amount, infiltrator: Lanes<W>, boxes: Lanes<W>) {
        let mut lanes = boxes.gt(0);
        for index in 0..self.setup.run.infiltrators.len() {
            if !lanes.any() {
                break;
            }
            let own = infiltrator.eq(index as i32);
            self.amounts[infiltrator_amount(amount, index)].add(own.then(boxes));
            lanes &= !own;
        }
    }
}

//! Defense dice bought with initiative.

use super::Runs;
use crate::vector::{Lanes, Mask, Width};
use fearless_simd_macros::simd;
use model::scenario::Offer;
use model::spec::{Interrupts, Lasts};
use rules::infiltration::TEAM;

impl<W: Width> Runs<'_, W> {
    /// The dice that one buyer adds to the defense that it is about to roll in these lanes.
    #[simd]
    pub(super) fn interrupt(&mut self, lanes: Mask<W>, side: usize, buyer: usize, offer: Offer) -> Lanes<W> {
        let (cost, has_it) = (offer.interrupt.cost, lanes & self.bought[buyer]);
        let mut buys = lanes & !has_it & self.scores[side].ge(cost);
        if offer.when == Interrupts::Spare {
            buys &= !self.costs_a_turn(side, cost, buys);
        }
        self.scores[side].lower(buys, cost);
        if offer.interrupt.lasts == Lasts::Round {
            self.bought[buyer] |= buys;
        }
        (buys | has_it).then(offer.interrupt.dice)
    }

    /// It does if it uses up the score of the side's last pass, unless that is this one and has gone by.
    #[inline(always)]
    fn costs_a_turn(&self, side: usize, cost: i32, lanes: Mask<W>) -> Mask<W> {
        let (score, pass_cost) = (self.scores[side], self.setup.run.pass_cost);
        let mut in_last_pass = lanes.then(score);
        while in_last_pass.gt(pass_cost).any() {
            in_last_pass.lower(in_last_pass.gt(pass_cost), pass_cost);
        }
        let has_gone = if side == TEAM { self.team_first } else { !self.team_first };
        score.gt(0) & in_last_pass.le(cost) & !(has_gone & score.le(pass_cost))
    }
}

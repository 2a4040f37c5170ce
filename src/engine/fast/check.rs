//! Checks in lanes.

use super::dice::Dice;
use super::lanes::{Lanes, Width};
use super::sampler::Thresholds;
use crate::engine::dice::Scorer;
use crate::engine::driver::Block;
use crate::engine::odds;
use crate::model::scenario::Check;
use crate::stats::Tally;
use fearless_simd_macros::simd;

#[simd]
pub fn play<W: Width>(width: W, check: &Check, block: Block) -> Option<Tally> {
    let (mut dice, mut scorer) = (Dice::new(width, block.seed, check.dice.sixes), Scorer::new(check));
    let (botch, zero) =
        (Thresholds::new(&[[odds::botch(check.pool, check.dice.botch)]]), Lanes::splat(width, 0));
    for first in (0..block.trials).step_by(W::LANES) {
        let own = dice.successes(zero + check.pool.dice, check.pool.dr);
        let [botched] = botch.below(own.eq(0), zero, &mut dice.random);
        let opposing = dice.successes(zero + check.against.dice, check.against.dr);
        let (own, opposing, botched) = (own.scalars(), opposing.scalars(), botched.bits());
        for lane in 0..W::LANES.min((block.trials - first) as usize) {
            scorer.close_trial(
                &Some(check.judge(own.get(lane), opposing.get(lane), botched >> lane & 1 == 1)),
                0,
            );
        }
    }
    Some(scorer.tally)
}

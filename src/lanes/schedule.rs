//! Keeps the lanes busy. Every lane that starts a trial finishes it, or short trials would be favoured.

use super::vector::{Mask, SetBits, Width};
use stats::Tally;

/// Some trials with a random stream of their own.
#[derive(Clone, Copy)]
pub struct Block<'a> {
    pub seed: u64,
    pub trials: u64,
    /// Hears now and then how many more trials are over, and says whether to go on.
    pub report: &'a dyn Fn(u64) -> bool,
}

/// Trials in lanes.
pub trait Trials<W: Width> {
    /// The lanes whose trials are not over.
    fn playing(&self) -> Mask<W>;

    fn start(&mut self, lanes: Mask<W>);

    fn step(&mut self);

    fn tally(&mut self, over: Mask<W>, tally: &mut Tally);

    /// A power of two. Threads that reported every trial would wait on one another.
    fn steps_between_reports(&self) -> u32 {
        1 << 10
    }
}

/// Plays a block. Tallying and starting cost as much for one lane as for all, so they wait until
/// idle lanes have wasted that much, which is `patience` whole steps, or until few are still playing.
#[inline(always)]
pub fn play<W: Width>(
    width: W,
    trials: &mut impl Trials<W>,
    mut tally: Tally,
    patience: usize,
    block: Block,
) -> Option<Tally> {
    let (mut waiting, mut started) = (block.trials, 0_u64);
    let mut unreported = 0;
    let (mut steps, between_reports) = (0_u32, trials.steps_between_reports());
    loop {
        let playing = trials.playing().bits();
        if started != playing {
            trials.tally(Mask::from_bits(width, started & !playing), &mut tally);
            unreported += u64::from((started & !playing).count_ones());
        }
        let mut idle = !playing & u64::MAX >> (u64::BITS as usize - W::LANES);
        if waiting < W::LANES as u64 {
            idle = SetBits(idle).take(waiting as usize).map(|lane| 1 << lane).sum();
        }
        (waiting, started) = (waiting - u64::from(idle.count_ones()), playing | idle);
        if started == 0 {
            (block.report)(unreported);
            return Some(Tally { trials: block.trials, ..tally });
        }
        trials.start(Mask::from_bits(width, idle));
        let (mut wasted, mut idle) = (0, 0);
        let (most_wasted, most_idle) =
            if waiting == 0 { (usize::MAX, W::LANES) } else { (patience * W::LANES, W::LANES * 4 / 5) };
        while wasted < most_wasted && idle < most_idle {
            steps = steps.wrapping_add(1);
            if steps & (between_reports - 1) == 0 && !(block.report)(std::mem::take(&mut unreported)) {
                return None;
            }
            trials.step();
            idle = W::LANES - trials.playing().count() as usize;
            wasted += idle;
        }
    }
}

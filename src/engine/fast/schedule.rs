//! Keeps the lanes busy. Every lane that starts a trial finishes it, or short trials would be favoured.

use super::lanes::{Mask, SetBits, Width};
use crate::engine::block::{Block, Meter};
use crate::stats::Tally;

/// Trials in lanes.
pub trait Trials<W: Width> {
    /// The lanes whose trials are not over.
    fn playing(&self) -> Mask<W>;

    fn start(&mut self, lanes: Mask<W>);

    fn step(&mut self);

    fn tally(&mut self, over: Mask<W>, tally: &mut Tally);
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
    let mut meter = Meter::new(block.control);
    loop {
        let playing = trials.playing().bits();
        if started != playing {
            trials.tally(Mask::from_bits(width, started & !playing), &mut tally);
            meter.finish((started & !playing).count_ones().into());
        }
        let mut idle = !playing & u64::MAX >> (u64::BITS as usize - W::LANES);
        if waiting < W::LANES as u64 {
            idle = SetBits(idle).take(waiting as usize).map(|lane| 1 << lane).sum();
        }
        (waiting, started) = (waiting - u64::from(idle.count_ones()), playing | idle);
        if started == 0 {
            return Some(Tally { trials: block.trials, ..tally });
        }
        trials.start(Mask::from_bits(width, idle));
        let (mut wasted, mut idle) = (0, 0);
        let (most_wasted, most_idle) =
            if waiting == 0 { (usize::MAX, W::LANES) } else { (patience * W::LANES, W::LANES * 4 / 5) };
        while wasted < most_wasted && idle < most_idle {
            if meter.step() {
                return None;
            }
            trials.step();
            idle = W::LANES - trials.playing().count() as usize;
            wasted += idle;
        }
    }
}

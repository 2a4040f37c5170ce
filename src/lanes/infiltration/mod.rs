//! Infiltrations in lanes, a pass at a step. The files and the steps are named as in `rules/infiltration/`.

mod interrupt;
mod round;
mod setup;
mod turn;

use super::dice::Dice;
use super::schedule::{self, Trials};
use super::total::{self, Total};
use super::vector::{Lanes, Mask, Width};
use crate::schedule::Block;
use fearless_simd_macros::simd;
use ledger::infiltration::{GOAL_BOXES, LOUD_AT, MONITORS};
use ledger::{ENDS, Ledger};
use model::scenario::Infiltration;
use rules::infiltration::{Outcome, TARGET, TEAM};
pub use setup::{Setup, size};
use stats::Tally;

/// What it costs to tally runs and start new ones, in steps.
const PATIENCE: usize = 1;

#[simd]
pub fn play<W: Width>(width: W, plan: &Setup, block: Block) -> Option<Tally> {
    let (zero, none, layout) = (Lanes::splat(width, 0), Mask::none(width), plan.run.layout());
    let mut runs = Runs {
        setup: plan,
        dice: Dice::new(width, block.seed, plan.run.dice.sixes),
        playing: none,
        stalled: none,
        round: zero,
        target: zero,
        rotation: zero,
        boxes: [zero; 2],
        scores: [zero; 2],
        team_first: none,
        bought: vec![none; plan.run.infiltrators.len() + plan.run.targets.len()],
        amounts: vec![Total::new(width); layout.amounts],
        monitors: MONITORS.map(|histogram| vec![0; layout.histograms[histogram]]),
    };
    let mut tally = schedule::play(width, &mut runs, Tally::new(&layout), PATIENCE, block)?;
    for (histogram, bins) in MONITORS.into_iter().zip(runs.monitors) {
        tally.histograms[histogram] = bins;
    }
    Some(tally)
}

/// An infiltration in each lane.
struct Runs<'a, W: Width> {
    setup: &'a Setup<'a>,
    dice: Dice<W>,
    playing: Mask<W>,
    /// Those that ran out of rounds.
    stalled: Mask<W>,
    round: Lanes<W>,
    target: Lanes<W>,
    /// The team's plan for its next turn, among those of all targets.
    rotation: Lanes<W>,
    boxes: [Lanes<W>; 2],
    scores: [Lanes<W>; 2],
    team_first: Mask<W>,
    /// Who has an interrupt for the rest of the round: each infiltrator, then each target.
    bought: Vec<Mask<W>>,
    amounts: Vec<Total<W>>,
    monitors: [Vec<u64>; 2],
}

impl<W: Width> Trials<W> for Runs<'_, W> {
    #[inline(always)]
    fn playing(&self) -> Mask<W> {
        self.playing
    }

    #[simd]
    fn start(&mut self, lanes: Mask<W>) {
        self.playing |= lanes;
        self.stalled &= !lanes;
        self.round.set(lanes, 0);
        self.target.set(lanes, 0);
        self.boxes[TEAM].set(lanes, self.setup.run.boxes);
        self.arrive(lanes);
    }

    #[inline(always)]
    fn step(&mut self) {
        self.dice.random.stock();
        self.roll_initiative();
        self.play_pass();
    }

    #[simd]
    fn tally(&mut self, over: Mask<W>, tally: &mut Tally) {
        let (goal, loud) = (over & self.boxes[TARGET].eq(0), over & self.boxes[TEAM].eq(0));
        let otherwise = self.stalled.select(Outcome::Stalemate as i32, Outcome::Retreat as i32);
        let ending = goal.select(Outcome::Goal as i32, loud.select(Outcome::Loud as i32, otherwise));
        total::count(over, self.round - 1, Infiltration::ENDINGS.len(), ending, &mut tally.histograms[ENDS]);
        total::count_values(goal, self.boxes[TEAM], &mut tally.histograms[GOAL_BOXES]);
        total::count(
            loud,
            self.target,
            self.setup.box_bins[TARGET],
            self.boxes[TARGET],
            &mut tally.histograms[LOUD_AT],
        );
        for side in [TEAM, TARGET] {
            self.amounts[side].add(over.then(self.boxes[side]));
        }
        for (counter, moments) in self.amounts.iter_mut().zip(&mut tally.amounts) {
            counter.close(over, moments);
        }
    }
}

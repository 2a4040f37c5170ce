//! The `dice` engine: the plain rules, with every die rolled.

use super::driver::Block;
use super::ledger::Ledger;
use crate::model::scenario::Pool;
use crate::model::spec::{Botch, DiceRules, Sixes};
use crate::rules::{Chance, Observer};
use crate::stats::{Record, Tally};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

/// Real dice on a table, with somebody looking on.
pub struct Dice<W> {
    pub generator: Xoshiro256PlusPlus,
    rules: DiceRules,
    /// The ones of the last roll.
    ones: i32,
    pub witness: W,
}

/// Sees the dice themselves. Only a trace cares to.
pub trait Witness {
    fn see_roll(&mut self, _pool: Option<Pool>) {}

    fn see_face(&mut self, _face: i32) {}
}

impl<W: Witness> Dice<W> {
    pub fn new(generator: Xoshiro256PlusPlus, rules: DiceRules, witness: W) -> Self {
        Self { generator, rules, ones: 0, witness }
    }

    fn roll_die(&mut self) -> i32 {
        let face = self.pick(6) as i32 + 1;
        self.witness.see_face(face);
        face
    }
}

impl<W: Witness> Chance for Dice<W> {
    fn successes(&mut self, pool: Pool) -> i32 {
        self.witness.see_roll(Some(pool));
        let (mut successes, mut left) = (0, pool.dice);
        self.ones = 0;
        while left > 0 {
            let face = self.roll_die();
            let six = face == 6;
            successes += i32::from(face >= pool.dr) + i32::from(six && self.rules.sixes == Sixes::Double);
            left -= i32::from(!(six && self.rules.sixes == Sixes::Explode));
            self.ones += i32::from(face == 1);
        }
        successes
    }

    fn botched(&mut self, pool: Pool) -> bool {
        match self.rules.botch {
            Botch::Confirm => self.face() == 1,
            Botch::MostOnes => 2 * self.ones > pool.dice.max(0),
        }
    }

    fn face(&mut self) -> i32 {
        self.witness.see_roll(None);
        self.roll_die()
    }

    /// Maps raw bits itself, since `rand`'s samplers may change between versions. The bias is under
    /// `count` in 2^64.
    fn pick(&mut self, count: usize) -> usize {
        ((u128::from(self.generator.next_u64()) * count as u128) >> 64) as usize
    }
}

/// Adds up one trial's amounts, and then tallies them.
pub struct Scorer<'a, G> {
    game: &'a G,
    totals: Vec<i32>,
    pub tally: Tally,
}

impl<'a, G: Ledger> Scorer<'a, G> {
    pub fn new(game: &'a G) -> Self {
        let layout = game.layout();
        Self { game, totals: vec![0; layout.amounts], tally: Tally::new(&layout) }
    }

    #[inline(always)]
    pub fn close_trial(&mut self, state: &G::State, round: i32) {
        self.game.record_end(state, round, self);
        self.tally.trials += 1;
        for (moments, total) in self.tally.amounts.iter_mut().zip(&mut self.totals) {
            moments.add_one(std::mem::take(total));
        }
    }
}

impl<G> Record for Scorer<'_, G> {
    #[inline(always)]
    fn add(&mut self, amount: usize, by: i32) {
        self.totals[amount] = self.totals[amount].saturating_add(by);
    }

    #[inline(always)]
    fn count(&mut self, histogram: usize, bin: usize) {
        self.tally.histograms[histogram][bin] += 1;
    }
}

impl<G> Witness for Scorer<'_, G> {}

impl<G: Ledger> Observer<G> for Dice<Scorer<'_, G>> {
    #[inline(always)]
    fn see(&mut self, state: &G::State, event: G::Event) {
        self.witness.game.record_event(state, &event, &mut self.witness);
    }

    fn see_round(&mut self, state: &G::State, round: i32) {
        self.witness.game.record_round(state, round, &mut self.witness);
    }
}

pub fn play<G: Ledger>(game: &G, block: Block) -> Option<Tally> {
    let mut dice = Dice::new(Xoshiro256PlusPlus::seed_from_u64(block.seed), game.dice(), Scorer::new(game));
    for _ in 0..block.trials {
        block.control.check().ok()?;
        let (state, round) = game.play(&mut dice);
        dice.witness.close_trial(&state, round);
    }
    Some(dice.witness.tally)
}

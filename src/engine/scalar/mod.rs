//! The scalar path: the plain rules, one trial at a time, with one draw from a table for each pool.

mod tables;

use crate::block::{Block, Scorer};
use crate::seed;
use ledger::Ledger;
use model::scenario::{Pool, Roll};
use model::spec::{DiceRules, Reroll, Sixes};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use rules::{Chance, Observer, odds};
use rustc_hash::FxHashMap;
use stats::Tally;

pub fn play<G: Ledger>(game: &G, block: Block) -> Option<Tally> {
    block.play(Draws::new(block.seed, Scorer::new(game, block.control)))
}

pub struct Draws<'a, G> {
    generator: Xoshiro256PlusPlus,
    rules: DiceRules,
    /// The chances of these rarer things, for the pools that have come up.
    botches: FxHashMap<Pool, f64>,
    glitches: FxHashMap<Pool, Vec<f64>>,
    scorer: Scorer<'a, G>,
}

impl<'a, G: Ledger> Draws<'a, G> {
    pub fn new(seed: u64, scorer: Scorer<'a, G>) -> Self {
        Self {
            generator: Xoshiro256PlusPlus::seed_from_u64(seed),
            rules: scorer.game.dice(),
            botches: FxHashMap::default(),
            glitches: FxHashMap::default(),
            scorer,
        }
    }

    pub fn reseed(&mut self, seed: u64) {
        self.generator = Xoshiro256PlusPlus::seed_from_u64(seed);
    }
}

impl<G> Draws<'_, G> {
    /// Whether each die of a pool is just a coin, and so a random bit.
    #[inline(always)]
    fn is_coins(&self, pool: Pool) -> bool {
        (pool.dr == 4) & (pool.reroll == Reroll::None) & (self.rules.sixes == Sixes::Normal)
    }

    /// The heads among fewer than 64 coins.
    #[inline(always)]
    fn heads(&mut self, coins: i32) -> i32 {
        (self.generator.next_u64() & ((1 << coins) - 1)).count_ones() as i32
    }

    fn happens(&mut self, chance: f64) -> bool {
        self.generator.next_u64() < (chance * 2_f64.powi(64)) as u64
    }
}

impl<G> Chance for Draws<'_, G> {
    #[inline(always)]
    fn successes(&mut self, pool: Pool) -> i32 {
        let (mut left, mut successes) = (pool.dice.max(0), 0);
        while left > tables::MOST_DICE {
            successes +=
                tables::of(tables::MOST_DICE, pool, self.rules.sixes).draw(self.generator.next_u64());
            left -= tables::MOST_DICE;
        }
        successes + tables::of(left, pool, self.rules.sixes).draw(self.generator.next_u64())
    }

    /// The defender's tails count for the attacker, so two pools of coins are tossed as one.
    #[inline(always)]
    fn hits(&mut self, roll: Roll, against: Roll, bonus: i32) -> i32 {
        let (own, other) = (roll.pool.dice.max(0), against.pool.dice.max(0));
        let is_unlimited = roll.limit.is_none() && against.limit.is_none();
        let lead =
            if is_unlimited & self.is_coins(roll.pool) & self.is_coins(against.pool) & (own + other < 64) {
                self.heads(own + other) - other
            } else {
                roll.counted(self.successes(roll.pool)) - against.counted(self.successes(against.pool))
            };
        (lead - bonus).max(0)
    }

    fn glitched(&mut self, pool: Pool, successes: i32) -> bool {
        let chances = self.glitches.entry(pool).or_insert_with(|| odds::glitches(pool, self.rules));
        let chance = chances.get(successes as usize).map_or(0.0, |chance| *chance);
        self.happens(chance)
    }

    fn botched(&mut self, pool: Pool) -> bool {
        let chance = *self.botches.entry(pool).or_insert_with(|| odds::botch(pool, self.rules));
        self.happens(chance)
    }

    fn total(&mut self, dice: i32, sides: i32) -> i32 {
        (0..dice).map(|_| self.pick(sides as usize) as i32 + 1).sum()
    }

    #[inline(always)]
    fn pick(&mut self, count: usize) -> usize {
        seed::pick(&mut self.generator, count)
    }
}

impl<G: Ledger> Observer<G::State, G::Event> for Draws<'_, G> {
    #[inline(always)]
    fn see(&mut self, state: &G::State, event: G::Event) {
        self.scorer.game.record_event(state, &event, &mut self.scorer);
    }

    #[inline(always)]
    fn see_round(&mut self, state: &G::State, round: i32) {
        self.scorer.game.record_round(state, round, &mut self.scorer);
    }

    #[inline(always)]
    fn stops(&mut self) -> bool {
        self.scorer.meter.step()
    }
}

impl<'a, G> AsMut<Scorer<'a, G>> for Draws<'a, G> {
    fn as_mut(&mut self) -> &mut Scorer<'a, G> {
        &mut self.scorer
    }
}

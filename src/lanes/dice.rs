//! Pools of dice, a different one in each lane.

use super::random::Random;
use super::sampler::Sampler;
use super::vector::{Lanes, Mask, SmallTable, Width};
use fearless_simd_macros::simd;
use model::scenario::Pool;
use model::spec::{Reroll, Sixes};
use rules::odds;
use std::sync::OnceLock;

/// The most dice that one draw stands for.
const HANDFUL: i32 = 16;

/// Wherever a DR is asked for here, this times a [`Reroll`] may be added to it.
pub const REROLL: i32 = 8;

/// The number with so many of its low bits set.
const LOW_BITS: SmallTable =
    SmallTable::new(&[0, 1, 3, 7, 15, 31, 63, 127, 255, 511, 1023, 2047, 4095, 8191, 16383, 32767]);

/// The least of those that is as large as a number.
const COVERING_BITS: SmallTable = SmallTable::new(&[0, 1, 3, 3, 7, 7, 7, 7, 15, 15, 15, 15, 15, 15, 15, 15]);

pub struct Dice<W: Width> {
    pub random: Random<W::S>,
    sixes: Sixes,
    /// The most draws that a contest of coins has taken, up to a few. Every later one takes as many, since
    /// a loop whose end can be foreseen is quicker than a shorter one.
    draws: u32,
}

impl<W: Width> Dice<W> {
    #[inline(always)]
    pub fn new(width: W, seed: u64, sixes: Sixes) -> Self {
        Self { random: Random::new(width.token(), seed), sixes, draws: 1 }
    }

    /// Whether a die at this DR is just a coin.
    #[inline(always)]
    fn is_coin(&self, dr: i32) -> bool {
        dr == 4 && self.sixes == Sixes::Normal
    }

    /// The heads among so many coins, none of them negative, and the draws that took. A coin is a bit.
    #[inline(always)]
    fn heads(&mut self, coins: Lanes<W>, fewest_draws: u32) -> (Lanes<W>, u32) {
        let (width, most) = (coins.width(), if W::IS_NARROW { 8 } else { 15 });
        let (mut left, mut heads, mut draws) = (coins, Lanes::splat(width, 0), 0);
        loop {
            let now = left.min(most);
            heads += (self.random.lanes(width) & LOW_BITS.at(now)).count_ones();
            (left, draws) = (left - now, draws + 1);
            if draws >= fewest_draws && !left.gt(0).any() {
                return (heads, draws);
            }
        }
    }

    /// The successes of so many dice at one DR. The dice that all lanes with any have in common are
    /// drawn together, and the rest by the bits of their number.
    #[simd]
    pub fn successes(&mut self, dice: Lanes<W>, dr: i32) -> Lanes<W> {
        // Checks and initiative roll outside any step, and a huge pool can outrun one.
        self.random.stock();
        let (mut left, mut successes) = (dice.max(0), Lanes::splat(dice.width(), 0));
        if self.is_coin(dr) {
            return self.heads(left, 1).0;
        }
        let (mut chosen, mut bit) = (left.gt(0), 1);
        let mut handful = left.least(chosen).min(HANDFUL);
        while chosen.any() {
            let drawn = sampler(handful, dr, self.sixes).draw(chosen, &mut self.random);
            successes = successes.saturating_add(drawn);
            left.lower(chosen, handful);
            if !left.gt(0).any() {
                break;
            }
            while bit < HANDFUL && !left.has(bit).any() {
                bit *= 2;
            }
            (handful, chosen) = (bit, if bit < HANDFUL { left.has(bit) } else { left.gt(0) });
        }
        successes
    }

    /// The successes of one pool less those of another, where the DRs differ from lane to lane too.
    #[simd]
    pub fn contest(&mut self, attack: Lanes<W>, defense: Lanes<W>, drs: [Lanes<W>; 2]) -> Lanes<W> {
        let mut left = [attack, defense];
        let mut lead = Lanes::splat(attack.width(), 0);
        if self.is_coin(4) {
            let coins = [drs[0].eq(4).then(attack), drs[1].eq(4).then(defense)];
            lead = self.heads(coins[0] + coins[1], 1).0 - coins[1];
            left = [attack - coins[0], defense - coins[1]];
        }
        for (side, drs) in drs.into_iter().enumerate() {
            let mut waiting = left[side].gt(0);
            while waiting.any() {
                let dr = drs.least(waiting);
                let successes = self.successes((waiting & drs.eq(dr)).then(left[side]), dr);
                lead = if side == 0 { lead.saturating_add(successes) } else { lead - successes };
                waiting &= drs.ne(dr);
            }
        }
        lead
    }

    /// The same for coins. The defender's tails count for the attacker, so both pools are tossed as one.
    #[inline(always)]
    pub fn contest_of_coins(&mut self, attack: Lanes<W>, defense: Lanes<W>) -> Lanes<W> {
        let (heads, draws) = self.heads(attack + defense, self.draws);
        self.draws = draws.min(4);
        heads - defense
    }

    /// A number from 0 to `most` in each lane, uniformly: the bits that `most` takes, until they fit.
    #[simd]
    pub fn up_to(&mut self, most: Lanes<W>) -> Lanes<W> {
        let width = most.width();
        let (mut bits, mut picked, mut open) =
            (COVERING_BITS.at(most.min(15)), Lanes::splat(width, 0), most.gt(0));
        while bits.lt(most).any() {
            bits.raise(bits.lt(most), bits + 1);
        }
        while open.any() {
            picked.set(open, self.random.lanes(width) & bits);
            open = picked.gt(most);
        }
        picked
    }

    #[inline(always)]
    pub fn toss(&mut self, width: W) -> Mask<W> {
        self.random.lanes(width).lt(0)
    }
}

/// Made once for all scenarios, since studies play thousands.
#[inline(always)]
fn sampler(dice: i32, dr: i32, sixes: Sixes) -> &'static Sampler {
    const DRS: usize = REROLL as usize * Reroll::ALL.len();
    static SAMPLERS: [[[OnceLock<Sampler>; HANDFUL as usize]; DRS]; 3] =
        [const { [const { [const { OnceLock::new() }; HANDFUL as usize] }; DRS] }; 3];
    SAMPLERS[sixes as usize][dr as usize][dice as usize - 1].get_or_init(|| {
        let pool = Pool::new(dice, dr % REROLL).rerolling(Reroll::ALL[(dr / REROLL) as usize]);
        Sampler::new(&odds::successes(pool, sixes))
    })
}

/// The most successes that so many dice can have. Exploding dice pass it less than once in 10^18
/// rolls, and then their count stops at the lane's largest number.
pub fn most_successes(dice: i64, sixes: Sixes) -> i64 {
    match sixes {
        Sixes::Normal => dice,
        Sixes::Double => 2 * dice,
        Sixes::Explode => 2 * dice + 30,
    }
}

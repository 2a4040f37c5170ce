//! Draws from distributions that are known beforehand. Both kinds settle nearly every lane with one
//! draw, and go on to a finer level only for the lanes that are left, so their bias is under 2^-50.

use super::random::Random;
use super::vector::{Lanes, Lookup, Mask, Scalars, SetBits, SmallTable, Width};

/// One distribution for all lanes, by the alias method.
#[derive(Clone, Debug)]
pub struct Sampler(Vec<Level>);

/// Sixteen columns of 256 cells. The cells of a column below its cut give its own value, and the
/// others its alias. Cells that no value has a whole claim to send the lane to the next level.
#[derive(Clone, Debug)]
struct Level {
    cuts: SmallTable,
    own: SmallTable,
    alias: SmallTable,
}

const CELLS: usize = 16 * 256;
const NEXT_LEVEL: i32 = -1;
const NEGLIGIBLE: f64 = 1e-18;

impl Sampler {
    /// `chances` are those of 0, 1, 2 and so on.
    pub fn new(chances: &[f64]) -> Self {
        let mut left: Vec<_> =
            (0..).zip(chances.iter().copied()).filter(|(_, chance)| *chance > NEGLIGIBLE).collect();
        let mut levels = Vec::new();
        loop {
            left.sort_by(|a, b| b.1.total_cmp(&a.1));
            let total: f64 = left.iter().map(|(_, chance)| chance).sum();
            let mut cells = Vec::new();
            for (value, chance) in left.iter_mut().take(15) {
                let whole = (*chance / total * CELLS as f64) as usize;
                *chance = (*chance - whole as f64 / CELLS as f64 * total).max(0.0);
                cells.push((*value, whole));
            }
            let unclaimed = CELLS - cells.iter().map(|(_, whole)| whole).sum::<usize>();
            let is_last = total * (unclaimed as f64 / CELLS as f64) < 100.0 * NEGLIGIBLE;
            cells.push((if is_last { cells[0].0 } else { NEXT_LEVEL }, unclaimed));
            levels.push(Level::new(cells));
            if is_last {
                return Self(levels);
            }
        }
    }

    /// A value in each chosen lane, and 0 in the others.
    #[inline(always)]
    pub fn draw<W: Width>(&self, chosen: Mask<W>, random: &mut Random<W::S>) -> Lanes<W> {
        let (width, mut open) = (chosen.width(), chosen);
        let mut values = Lanes::splat(width, 0);
        for level in &self.0 {
            let column = random.lanes(width) & 15;
            let is_own = random.byte(width).lt(level.cuts.at(column));
            values.set(open, is_own.select(level.own.at(column), level.alias.at(column)));
            open = values.eq(NEXT_LEVEL);
            if !open.any() {
                break;
            }
        }
        values
    }
}

impl Level {
    /// From at most sixteen values, and the cells of each.
    fn new(mut cells: Vec<(i32, usize)>) -> Self {
        cells.resize(16, (0, 0));
        let [mut cuts, mut own, mut alias] = [[0; 16]; 3];
        for column in 0..16 {
            // The poorest value never overfills a column, and the richest can always top it up.
            cells.sort_unstable_by_key(|(value, count)| (std::cmp::Reverse(*count), *value));
            let (value, count) = cells.pop().unwrap_or_default();
            let richest = cells.first_mut().filter(|_| count < 256);
            (own[column], cuts[column]) = (value, count.min(255) as i32 - 128);
            alias[column] = richest.map_or(value, |richest| {
                richest.1 -= 256 - count;
                richest.0
            });
        }
        Self { cuts: SmallTable::new(&cuts), own: SmallTable::new(&own), alias: SmallTable::new(&alias) }
    }
}

/// `N` chances for each of several cases, in 64 bits. One uniform number is held against them, and its
/// first byte nearly always decides.
#[derive(Clone, Debug)]
pub struct Thresholds<const N: usize> {
    first_bytes: [Lookup; N],
    whole: Vec<[u64; N]>,
}

impl<const N: usize> Thresholds<N> {
    pub fn new(cases: &[[f64; N]]) -> Self {
        let whole: Vec<_> =
            cases.iter().map(|case| case.map(|chance| (chance * 2_f64.powi(64)) as u64)).collect();
        let first_bytes =
            std::array::from_fn(|n| whole.iter().map(|case| (case[n] >> 56) as i32 - 128).collect());
        Self { first_bytes, whole }
    }

    /// For each chance of its case, the chosen lanes whose number fell below it.
    #[inline(always)]
    pub fn below<W: Width>(
        &self,
        chosen: Mask<W>,
        case: Lanes<W>,
        random: &mut Random<W::S>,
    ) -> [Mask<W>; N] {
        let (width, byte) = (chosen.width(), random.byte(chosen.width()));
        let (mut below, mut ties) = ([chosen; N], Mask::none(width));
        for (below, first_bytes) in below.iter_mut().zip(&self.first_bytes) {
            let threshold = first_bytes.at(case);
            *below &= byte.lt(threshold);
            ties |= byte.eq(threshold);
        }
        if (ties & chosen).any() {
            std::hint::cold_path();
            let won = self.break_ties((ties & chosen).bits(), &byte.scalars(), &case.scalars(), random);
            for (below, won) in below.iter_mut().zip(won) {
                *below |= Mask::from_bits(width, won);
            }
        }
        below
    }

    /// Rare, but inlined, for the reason that [`Random::stock`] gives.
    #[inline(always)]
    fn break_ties<W: Width>(
        &self,
        ties: u64,
        bytes: &Scalars<W>,
        cases: &Scalars<W>,
        random: &mut Random<W::S>,
    ) -> [u64; N] {
        let mut below = [0; N];
        for lane in SetBits(ties) {
            let number = ((bytes.get(lane) + 128) as u64) << 56 | random.word() >> 8;
            for (below, threshold) in below.iter_mut().zip(self.whole[cases.get(lane) as usize]) {
                *below |= u64::from(number < threshold) << lane;
            }
        }
        below
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::InstructionSet;
    use fearless_simd::ExtractToken;
    use model::scenario::Pool;
    use model::spec::Sixes;
    use rules::odds;

    /// The chance of each value, from counting the cells of every level.
    fn chances(sampler: &Sampler, length: usize) -> Vec<f64> {
        let (mut chances, mut reach) = (vec![0.0; length], 1.0);
        for level in &sampler.0 {
            let mut onward = 0.0;
            for column in 0..16 {
                let cut = level.cuts.get(column) + 128;
                for (value, cells) in [(level.own.get(column), cut), (level.alias.get(column), 256 - cut)] {
                    let share = reach * f64::from(cells) / CELLS as f64;
                    *usize::try_from(value).map_or(&mut onward, |value| &mut chances[value]) += share;
                }
            }
            reach = onward;
        }
        assert_eq!(reach, 0.0);
        chances
    }

    #[test]
    fn the_cells_add_up_to_the_distribution() {
        for (dice, dr, sixes) in
            [(0, 4, Sixes::Normal), (1, 5, Sixes::Double), (16, 2, Sixes::Explode), (300, 5, Sixes::Normal)]
        {
            let wanted = odds::successes(Pool::new(dice, dr), sixes);
            let drawn = chances(&Sampler::new(&wanted), wanted.len());
            assert!(wanted.iter().zip(&drawn).all(|(a, b)| (a - b).abs() < 1e-14), "{dice} {dr} {sixes}");
        }
    }

    #[test]
    fn a_chance_finer_than_a_byte_is_kept() {
        let chances = [0.3, 0.001];
        let counts = crate::on_set!(InstructionSet::best(), narrow, _wide => {
            let (thresholds, mut random) = (Thresholds::new(&[chances]), Random::new(narrow.token(), 1));
            (0..50_000).fold([0; 2], |counts, _| {
                random.stock();
                let below = thresholds.below(!Mask::none(narrow), Lanes::splat(narrow, 0), &mut random);
                [0, 1].map(|n| counts[n] + below[n].count())
            })
        });
        for (count, chance) in counts.into_iter().zip(chances) {
            let expected = chance * 64.0 * 50_000.0;
            assert!((f64::from(count) - expected).abs() < 3.0 * expected.sqrt(), "{count} for {chance}");
        }
    }
}

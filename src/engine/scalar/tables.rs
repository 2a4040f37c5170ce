//! The successes of a pool from one random number, by the alias method. The bias is under 2^-50.

use model::scenario::Pool;
use model::spec::{Reroll, Sixes};
use rules::odds;
use std::sync::OnceLock;

/// A larger pool takes several draws.
pub const MOST_DICE: i32 = 32;

/// A column for each number of successes. Its top byte is the alias, and the rest is the cut below which
/// the column gives its own number.
pub struct AliasTable(Box<[u64]>);

const CUT_BITS: u32 = 56;

/// The table for so many dice like those of this pool. Each is made once, for all scenarios.
#[inline(always)]
pub fn of(dice: i32, pool: Pool, sixes: Sixes) -> &'static AliasTable {
    const SIZES: usize = MOST_DICE as usize + 1;
    const KINDS: usize = Sixes::ALL.len() * Reroll::ALL.len() * 5;
    static TABLES: [OnceLock<AliasTable>; KINDS * SIZES] = [const { OnceLock::new() }; KINDS * SIZES];
    let kind = (sixes as usize * Reroll::ALL.len() + pool.reroll as usize) * 5 + pool.dr as usize - 2;
    TABLES[kind * SIZES + dice as usize]
        .get_or_init(|| AliasTable::new(&odds::successes(Pool { dice, ..pool }, sixes)))
}

impl AliasTable {
    fn new(chances: &[f64]) -> Self {
        let mut shares: Vec<_> = chances.iter().map(|chance| chance * chances.len() as f64).collect();
        let mut columns: Vec<_> = (0..shares.len() as u64).map(|own| own << CUT_BITS).collect();
        let (mut poor, mut rich): (Vec<_>, Vec<_>) =
            (0..shares.len()).partition(|column| shares[*column] < 1.0);
        while let (Some(column), Some(&alias)) = (poor.pop(), rich.last()) {
            columns[column] =
                (alias as u64) << CUT_BITS | (shares[column] * (1_u64 << CUT_BITS) as f64) as u64;
            shares[alias] -= 1.0 - shares[column];
            if shares[alias] < 1.0 {
                poor.extend(rich.pop());
            }
        }
        Self(columns.into())
    }

    #[inline(always)]
    pub fn draw(&self, random: u64) -> i32 {
        let scaled = u128::from(random) * self.0.len() as u128;
        let (own, fraction) = ((scaled >> 64) as u64, scaled as u64 >> (64 - CUT_BITS));
        let column = self.0[own as usize];
        std::hint::select_unpredictable(fraction < column & ((1 << CUT_BITS) - 1), own, column >> CUT_BITS)
            as i32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_holds_the_chances_of_its_pool() {
        for (dice, dr, sixes) in
            [(0, 4, Sixes::Normal), (7, 5, Sixes::Double), (MOST_DICE, 2, Sixes::Explode)]
        {
            let pool = Pool::new(dice, dr).rerolling(Reroll::Failures);
            let (AliasTable(columns), mut left) = (of(dice, pool, sixes), odds::successes(pool, sixes));
            for (own, column) in columns.iter().enumerate() {
                let cut = (column & ((1 << CUT_BITS) - 1)) as f64 / (1_u64 << CUT_BITS) as f64;
                left[own] -= cut / columns.len() as f64;
                left[(column >> CUT_BITS) as usize] -= (1.0 - cut) / columns.len() as f64;
            }
            assert!(
                columns.len() <= 256 && left.iter().all(|error| error.abs() < 1e-14),
                "{pool:?}: {left:?}"
            );
        }
    }
}

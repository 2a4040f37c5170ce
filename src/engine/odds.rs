//! The distributions of single rolls. Only + - * / are used, so every platform gets the same bits.

use crate::model::scenario::{Pool, Roll};
use crate::model::spec::{Botch, Sixes};

/// Where exploding dice are cut off.
const NEGLIGIBLE: f64 = 1e-20;

/// The chance of each number of successes, from 0 up.
pub fn successes(pool: Pool, sixes: Sixes) -> Vec<f64> {
    let (miss, plain, six) = (f64::from(pool.dr - 1) / 6.0, f64::from(6 - pool.dr) / 6.0, 1.0 / 6.0);
    let hit = f64::from(7 - pool.dr) / 6.0;
    (0..pool.dice).fold(vec![1.0], |before, _| {
        let fewer =
            |count: usize, by: usize| count.checked_sub(by).and_then(|at| before.get(at)).map_or(0.0, |p| *p);
        let mut after: Vec<f64> = Vec::with_capacity(before.len() + 2);
        loop {
            let count = after.len();
            let chance = fewer(count, 0) * miss
                + match sixes {
                    Sixes::Normal => fewer(count, 1) * hit,
                    Sixes::Double => fewer(count, 1) * plain + fewer(count, 2) * six,
                    Sixes::Explode => fewer(count, 1) * plain + after.last().unwrap_or(&0.0) * six,
                };
            let most = before.len() + usize::from(sixes == Sixes::Double);
            if if sixes == Sixes::Explode {
                count >= before.len() && chance < NEGLIGIBLE
            } else {
                count > most
            } {
                return after;
            }
            after.push(chance);
        }
    })
}

/// The same for a roll, whose limit holds back what lies past it.
pub fn counted(roll: Roll, sixes: Sixes) -> Vec<f64> {
    let mut chances = successes(roll.pool, sixes);
    if let Some(limit) = roll.limit.map(|limit| limit as usize).filter(|limit| *limit < chances.len()) {
        let past: f64 = chances.drain(limit..).sum();
        chances.push(past);
    }
    chances
}

/// The chance of each number of net hits, from 0 up.
pub fn net_hits(roll: &[f64], against: &[f64]) -> Vec<f64> {
    let mut chances = vec![0.0; roll.len()];
    for (own, p) in roll.iter().enumerate() {
        against.iter().enumerate().for_each(|(other, q)| chances[own.saturating_sub(other)] += p * q);
    }
    chances
}

/// The chance that a roll without successes is botched.
pub fn botch(pool: Pool, botch: Botch) -> f64 {
    if botch == Botch::Confirm {
        return 1.0 / 6.0;
    }
    // Each die shows one of the faces below the DR.
    let one = 1.0 / f64::from(pool.dr - 1);
    let ones = (0..pool.dice).fold(vec![1.0], |before: Vec<f64>, _| {
        let at = |count: Option<usize>| count.and_then(|count| before.get(count)).map_or(0.0, |p| *p);
        (0..=before.len())
            .map(|count| at(Some(count)) * (1.0 - one) + at(count.checked_sub(1)) * one)
            .collect()
    });
    ones.iter().enumerate().filter(|(count, _)| 2 * count >= ones.len()).fold(0.0, |sum, (_, p)| sum + p)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every way that `dice` dice can fall.
    fn throws(dice: u32) -> impl Iterator<Item = Vec<i32>> {
        (0..6_i32.pow(dice)).map(move |throw| (0..dice).map(|die| throw / 6_i32.pow(die) % 6 + 1).collect())
    }

    #[test]
    fn agrees_with_counting_every_throw() {
        for (dice, dr, sixes) in (0..5)
            .flat_map(|n| (2..=6).flat_map(move |dr| [Sixes::Normal, Sixes::Double].map(|s| (n, dr, s))))
        {
            let (pool, each) = (Pool::new(dice as i32, dr), 1.0 / f64::from(6_i32.pow(dice)));
            let worth =
                |face: &i32| usize::from(*face >= dr) + usize::from(*face == 6 && sixes == Sixes::Double);
            let (mut left, mut botched) = (successes(pool, sixes), 0.0);
            let expected = left[0] * botch(pool, Botch::MostOnes);
            for faces in throws(dice) {
                let count: usize = faces.iter().map(worth).sum();
                left[count] -= each;
                botched += if count == 0 && 2 * faces.iter().filter(|f| **f == 1).count() > faces.len() {
                    each
                } else {
                    0.0
                };
            }
            assert!(
                left.iter().all(|p| p.abs() < 1e-12) && (botched - expected).abs() < 1e-12,
                "{pool:?} {sixes}"
            );
        }
    }

    #[test]
    fn exploding_dice_are_worth_a_fifth_more() {
        let chances = successes(Pool::new(10, 5), Sixes::Explode);
        let mean: f64 = chances.iter().zip(0..).map(|(p, count)| p * f64::from(count)).sum();
        assert!((chances.iter().sum::<f64>() - 1.0).abs() < 1e-14 && (mean - 4.0).abs() < 1e-13);
    }
}

//! The distributions of single rolls. Only + - * / are used, so every platform gets the same bits.

use model::scenario::{Pool, Roll};
use model::spec::{Botch, DiceRules, Sixes};

/// Where exploding dice are cut off.
const NEGLIGIBLE: f64 = 1e-20;

/// The chances of how one die falls in the end.
#[derive(Clone, Copy)]
struct Die {
    one: f64,
    /// Any face below the DR, a one too.
    miss: f64,
    /// A success that is no six.
    plain: f64,
    six: f64,
}

impl Die {
    fn of(pool: Pool) -> Self {
        let rerolled = (1..=6).filter(|face| pool.rerolls(*face)).count() as i32;
        let chance = |faces: std::ops::RangeInclusive<i32>| {
            f64::from(faces.map(|face| 6 * i32::from(!pool.rerolls(face)) + rerolled).sum::<i32>()) / 36.0
        };
        Self {
            one: chance(1..=1),
            miss: chance(1..=pool.dr - 1),
            plain: chance(pool.dr..=5),
            six: chance(6..=6),
        }
    }

    /// The same die, given that it shows no one.
    fn without_ones(self) -> Self {
        let rest = 1.0 - self.one;
        Self { one: 0.0, miss: (self.miss - self.one) / rest, plain: self.plain / rest, six: self.six / rest }
    }

    /// The chances of each number of successes, once this die joins a roll that has those of `before`.
    fn join(self, before: &[f64], dr: i32, sixes: Sixes) -> Vec<f64> {
        let fewer =
            |count: usize, by: usize| count.checked_sub(by).and_then(|at| before.get(at)).map_or(0.0, |p| *p);
        // A six that explodes adds a die that is never rerolled: `exploded` is the chance of one success
        // fewer from the roll and that die.
        let (extra, mut exploded, mut after) =
            (Self::of(Pool::new(1, dr)), 0.0, Vec::with_capacity(before.len() + 2));
        loop {
            let count = after.len();
            let by_six = match sixes {
                Sixes::Normal => fewer(count, 1),
                Sixes::Double => fewer(count, 2),
                Sixes::Explode => exploded,
            };
            let chance =
                |die: Self| fewer(count, 0) * die.miss + fewer(count, 1) * die.plain + by_six * die.six;
            let is_past = match sixes {
                Sixes::Normal => count > before.len(),
                Sixes::Double => count > before.len() + 1,
                Sixes::Explode => count >= before.len() && chance(self) < NEGLIGIBLE,
            };
            if is_past {
                return after;
            }
            after.push(chance(self));
            exploded = chance(extra);
        }
    }
}

/// The chance of each number of successes, from 0 up.
pub fn successes(pool: Pool, sixes: Sixes) -> Vec<f64> {
    let die = Die::of(pool);
    (0..pool.dice).fold(vec![1.0], |before, _| die.join(&before, pool.dr, sixes))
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
pub fn botch(pool: Pool, rules: DiceRules) -> f64 {
    if rules.botch == Botch::Confirm {
        return 1.0 / 6.0;
    }
    // Each die shows one of the faces below the DR.
    let die = Die::of(pool);
    binomial(pool.dice, die.one / die.miss)
        .iter()
        .skip(rules.botch.ones_to_glitch(pool.dice) as usize)
        .fold(0.0, |sum, p| sum + p)
}

/// For each number of successes, the chance that a roll which has that many glitches.
pub fn glitches(pool: Pool, rules: DiceRules) -> Vec<f64> {
    let (die, all) = (Die::of(pool), successes(pool, rules.sixes));
    let (mut both, mut others) = (vec![0.0; all.len()], vec![1.0]);
    for ones in binomial(pool.dice, die.one).iter().skip(rules.botch.ones_to_glitch(pool.dice) as usize).rev()
    {
        both.iter_mut().zip(&others).for_each(|(both, successes)| *both += ones * successes);
        others = die.without_ones().join(&others, pool.dr, rules.sixes);
    }
    both.iter().zip(all).map(|(both, all)| if all > 0.0 { (both / all).min(1.0) } else { 0.0 }).collect()
}

/// The chance of each number of dice that fall in a way which has this chance.
fn binomial(dice: i32, chance: f64) -> Vec<f64> {
    let die = Die { one: 0.0, miss: 1.0 - chance, plain: chance, six: 0.0 };
    (0..dice).fold(vec![1.0], |before, _| die.join(&before, 4, Sixes::Normal))
}

#[cfg(test)]
mod tests {
    use super::*;
    use model::spec::Reroll;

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
            let expected = left[0] * botch(pool, DiceRules { sixes, botch: Botch::MostOnes });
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
    fn rerolls_and_glitches_agree_with_counting_both_faces_of_each_die() {
        for (dice, reroll, botch) in
            [(3, Reroll::Ones, Botch::MostOnes), (2, Reroll::Failures, Botch::HalfOnes)]
        {
            let (pool, sixes) = (Pool::new(dice as i32, 5).rerolling(reroll), Sixes::Double);
            let mut left = successes(pool, sixes);
            let mut glitched: Vec<_> =
                glitches(pool, DiceRules { sixes, botch }).iter().zip(&left).map(|(a, b)| a * b).collect();
            for faces in throws(2 * dice) {
                let faces: Vec<_> =
                    faces.chunks(2).map(|two| two[usize::from(pool.rerolls(two[0]))]).collect();
                let count = faces.iter().map(|face| (face - 4).max(0)).sum::<i32>() as usize;
                let ones = faces.iter().filter(|face| **face == 1).count() as u32;
                let each = 1.0 / f64::from(36_i32.pow(dice));
                left[count] -= each;
                glitched[count] -=
                    if 2 * ones + u32::from(botch == Botch::HalfOnes) > dice { each } else { 0.0 };
            }
            assert!(left.iter().chain(&glitched).all(|p| p.abs() < 1e-12), "{pool:?}: {left:?} {glitched:?}");
        }
    }

    #[test]
    fn exploding_dice_are_worth_a_fifth_more() {
        let chances = successes(Pool::new(10, 5), Sixes::Explode);
        let mean: f64 = chances.iter().zip(0..).map(|(p, count)| p * f64::from(count)).sum();
        assert!((chances.iter().sum::<f64>() - 1.0).abs() < 1e-14 && (mean - 4.0).abs() < 1e-13);
    }
}

//! The distributions of single rolls. Only + - * / are used, so every platform gets the same bits.

use model::scenario::{Pool, Roll};
use model::spec::{Botch, DiceRules, Sixes};
use std::ops::RangeInclusive;

/// Where exploding dice are cut off.
const NEGLIGIBLE: f64 = 1e-20;

/// What odds are worked out in. Nothing subtracts, so a small chance keeps its digits, and only what is
/// impossible comes to zero.
pub trait Amount: Clone + Default + Send + Sync {
    fn sixths(count: i32) -> Self;
    fn plus(self, other: &Self) -> Self;
    fn times(&self, other: &Self) -> Self;

    fn whole(number: i32) -> Self {
        Self::sixths(6 * number)
    }

    fn sum<'a>(amounts: impl IntoIterator<Item = &'a Self>) -> Self
    where
        Self: 'a,
    {
        amounts.into_iter().fold(Self::default(), Self::plus)
    }
}

impl Amount for f64 {
    fn sixths(count: i32) -> Self {
        f64::from(count) / 6.0
    }

    fn plus(self, other: &Self) -> Self {
        self + other
    }

    fn times(&self, other: &Self) -> Self {
        if *self == 0.0 || *other == 0.0 { 0.0 } else { (self * other).max(f64::MIN_POSITIVE) }
    }
}

/// The chances of how one die falls in the end.
pub struct Die<N> {
    pub one: N,
    pub other_miss: N,
    /// A success that is no six.
    pub plain: N,
    pub six: N,
    dr: i32,
}

impl<N: Amount> Die<N> {
    pub fn of(pool: Pool) -> Self {
        let rerolled = (1..=6).filter(|face| pool.rerolls(*face)).count() as i32;
        let chance = |faces: RangeInclusive<i32>| {
            let kept = N::sixths(faces.clone().filter(|face| !pool.rerolls(*face)).count() as i32);
            if rerolled == 0 {
                kept
            } else {
                kept.plus(&N::sixths(rerolled).times(&N::sixths(faces.count() as i32)))
            }
        };
        let dr = pool.dr;
        Self {
            one: chance(1..=1),
            other_miss: chance(2..=dr - 1),
            plain: chance(dr..=5),
            six: chance(6..=6),
            dr,
        }
    }

    /// The chance of each number of successes, once this die joins a roll that has those of `before`. Exploding
    /// dice have no most, so `ceiling` stands for that many or more.
    pub fn join(&self, before: &[N], sixes: Sixes, ceiling: usize) -> Vec<N> {
        let [miss, plain, six] =
            [N::sum([&self.one, &self.other_miss]), self.plain.clone(), self.six.clone()];
        match sixes {
            Sixes::Normal => add(before, &[miss, plain.plus(&six)]),
            Sixes::Double => add(before, &[miss, plain, six]),
            Sixes::Explode => {
                let mut after = add(&explode(before, self.dr, ceiling), &[N::default(), six]);
                after
                    .iter_mut()
                    .zip(add(before, &[miss, plain]))
                    .for_each(|(sum, more)| *sum = more.plus(sum));
                held_to(after, ceiling)
            }
        }
    }
}

/// The same for the die that a six adds, which is never rerolled.
fn explode<N: Amount>(before: &[N], dr: i32, ceiling: usize) -> Vec<N> {
    let [miss, plain, six, hit] = [dr - 1, 6 - dr, 1, 7 - dr].map(N::sixths);
    let last_success = plain.plus(&six.times(&miss));
    let at = |count: usize| before.get(count).cloned().unwrap_or_default();
    // The chance of being one short of a count, with the die still to roll.
    let mut short = N::default();
    let mut after = Vec::new();
    for count in 0..ceiling {
        after.push(at(count).times(&miss).plus(&short.times(&last_success)));
        short = at(count).plus(&short.times(&six));
    }
    after.push(at(ceiling).plus(&short.times(&hit)));
    after
}

/// The same chances, where any count past `most` counts as that.
pub fn held_to<N: Amount>(mut chances: Vec<N>, most: usize) -> Vec<N> {
    if most < chances.len() {
        let past = N::sum(&chances.split_off(most));
        chances.push(past);
    }
    chances
}

/// The chances of the sum of two counts.
pub fn add<N: Amount>(first: &[N], second: &[N]) -> Vec<N> {
    let mut sums = vec![N::default(); first.len() + second.len() - 1];
    for (i, p) in first.iter().enumerate() {
        for (j, q) in second.iter().enumerate() {
            sums[i + j] = p.times(q).plus(&sums[i + j]);
        }
    }
    sums
}

/// Exploding dice go this far past twice their number less than once in 1e40.
pub fn ceiling(dice: i32) -> usize {
    2 * dice.max(0) as usize + 60
}

/// The chance of each number of successes, from 0 up.
pub fn successes(pool: Pool, sixes: Sixes) -> Vec<f64> {
    let die = Die::of(pool);
    let mut chances =
        (0..pool.dice).fold(vec![1.0], |before, _| die.join(&before, sixes, ceiling(pool.dice)));
    while sixes == Sixes::Explode && chances.pop_if(|chance| *chance < NEGLIGIBLE).is_some() {}
    chances
}

/// The same for a roll, whose limit holds back what lies past it.
pub fn counted(roll: Roll, sixes: Sixes) -> Vec<f64> {
    held_to(successes(roll.pool, sixes), roll.limit.map_or(usize::MAX, |limit| limit as usize))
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
    let die = Die::<f64>::of(pool);
    binomial(pool.dice, die.one / (die.one + die.other_miss))
        .iter()
        .skip(rules.botch.ones_to_glitch(pool.dice) as usize)
        .fold(0.0, |sum, p| sum + p)
}

/// For each number of successes, the chance that a roll which has that many glitches.
pub fn glitches(pool: Pool, rules: DiceRules) -> Vec<f64> {
    let die = Die::<f64>::of(pool);
    let [other_miss, plain, six] =
        [die.other_miss, die.plain, die.six].map(|chance| chance / (1.0 - die.one));
    let without_ones = Die { one: 0.0, other_miss, plain, six, dr: pool.dr };
    let all = successes(pool, rules.sixes);
    let mut both = vec![0.0; all.len()];
    let mut others = vec![1.0];
    for ones in binomial(pool.dice, die.one).iter().skip(rules.botch.ones_to_glitch(pool.dice) as usize).rev()
    {
        both.iter_mut().zip(&others).for_each(|(both, successes)| *both += ones * successes);
        others = without_ones.join(&others, rules.sixes, ceiling(pool.dice));
    }
    both.iter().zip(all).map(|(both, all)| if all > 0.0 { (both / all).min(1.0) } else { 0.0 }).collect()
}

/// The chance of each number of dice that fall in a way which has this chance.
fn binomial(dice: i32, chance: f64) -> Vec<f64> {
    (0..dice).fold(vec![1.0], |before, _| add(&before, &[1.0 - chance, chance]))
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

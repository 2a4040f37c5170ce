//! The odds of every pool at one DR, each worked out from the one before.

use super::amount::Amount;
use model::scenario::Pool;
use model::spec::{Botch, DiceRules, Reroll, Sixes};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RollStyle {
    pub reroll: Reroll,
    pub limit: Option<usize>,
}

/// Each list is by the number of successes.
#[derive(Clone, Debug)]
pub struct Roll<N> {
    exactly: Vec<N>,
    at_least: Vec<N>,
    /// The mean of the successes beyond that number.
    beyond: Vec<N>,
    /// The chances of no successes, without a botch and with one.
    blank: [N; 2],
    pub glitch: N,
}

impl<N: Amount> Roll<N> {
    /// The pools from no dice up. Exploding dice have no most, so `ceiling` stands for that many or more.
    pub fn all(most_dice: i32, dr: i32, style: RollStyle, rules: DiceRules, ceiling: usize) -> Vec<Self> {
        let pool = Pool::new(1, dr).rerolling(style.reroll);
        let [one, other_miss, no_one] = [1..=1, 2..=dr - 1, 2..=6].map(|faces| chance::<N>(pool, faces));
        let (in_a_blank, in_any) = ([other_miss, one.clone()], [no_one, one]);
        // Besides the successes: the chance of each number of ones in a roll without successes, and in any roll.
        let add_a_die = |[successes, blank_ones, ones]: &[Vec<N>; 3]| {
            Some([
                with_a_die(successes, pool, rules.sixes, ceiling),
                add(blank_ones, &in_a_blank),
                add(ones, &in_any),
            ])
        };
        let pools = std::iter::successors(Some([(); 3].map(|()| vec![N::whole(1)])), add_a_die);
        let roll = |[exactly, blank_ones, ones]: [Vec<N>; 3]| {
            let glitches = rules.botch.ones_to_glitch(ones.len() as i32 - 1) as usize;
            let blank = match rules.botch {
                Botch::Confirm => [5, 1].map(|faces| exactly[0].times(&N::sixths(faces))),
                Botch::MostOnes | Botch::HalfOnes => {
                    [&blank_ones[..glitches], &blank_ones[glitches..]].map(N::sum)
                }
            };
            let exactly = held_to(exactly, style.limit.unwrap_or(usize::MAX));
            let at_least = sums_from_each(&exactly);
            Self {
                beyond: sums_from_each(&at_least[1..]),
                at_least,
                exactly,
                blank,
                glitch: N::sum(&ones[glitches..]),
            }
        };
        pools.take(most_dice as usize + 1).map(roll).collect()
    }

    pub fn at_least(&self, successes: i32) -> N {
        self.at_least.get(successes as usize).cloned().unwrap_or_default()
    }

    /// Enhanced success, basic success, partial failure and critical failure.
    pub fn outcomes(&self, need: i32) -> [N; 4] {
        let short = N::sum(self.exactly.iter().take(need as usize).skip(1));
        let basic = self.exactly.get(need as usize).cloned().unwrap_or_default();
        [self.at_least(need + 1), basic, short.plus(&self.blank[0]), self.blank[1].clone()]
    }

    /// The chance of beating another roll by this many successes or more.
    pub fn beats(&self, other: &Self, by: i32) -> N {
        other.weigh(&self.at_least, by)
    }

    /// The mean of the successes beyond another roll's, to which `bonus` is added.
    pub fn mean_hits(&self, other: &Self, bonus: i32) -> N {
        other.weigh(&self.beyond, bonus)
    }

    fn weigh(&self, amounts: &[N], offset: i32) -> N {
        let pairs = self.exactly.iter().zip(amounts.iter().skip(offset as usize));
        pairs.fold(N::default(), |sum, (chance, amount)| sum.plus(&chance.times(amount)))
    }
}

/// The chance that a die of this pool shows one of these faces in the end.
fn chance<N: Amount>(pool: Pool, faces: impl Iterator<Item = i32> + Clone) -> N {
    let count = |faces: &mut dyn Iterator<Item = i32>| N::sixths(faces.count() as i32);
    let kept = count(&mut faces.clone().filter(|face| !pool.rerolls(*face)));
    match pool.reroll {
        Reroll::None => kept,
        _ => kept
            .plus(&count(&mut (1..=6).filter(|face| pool.rerolls(*face))).times(&count(&mut faces.clone()))),
    }
}

/// The chance of each number of successes, with one die more.
fn with_a_die<N: Amount>(before: &[N], pool: Pool, sixes: Sixes, ceiling: usize) -> Vec<N> {
    let [miss, plain, six, hit] =
        [1..=pool.dr - 1, pool.dr..=5, 6..=6, pool.dr..=6].map(|faces| chance::<N>(pool, faces));
    match sixes {
        Sixes::Normal => add(before, &[miss, hit]),
        Sixes::Double => add(before, &[miss, plain, six]),
        // The die that a six adds is never rerolled.
        Sixes::Explode if pool.reroll != Reroll::None => {
            let exploded = with_a_die(before, pool.rerolling(Reroll::None), sixes, ceiling);
            let (mut after, without_six) =
                (add(&exploded, &[N::default(), six]), add(before, &[miss, plain]));
            after.iter_mut().zip(&without_six).for_each(|(sum, more)| *sum = more.clone().plus(sum));
            held_to(after, ceiling)
        }
        Sixes::Explode => {
            let at = |count: usize| before.get(count).cloned().unwrap_or_default();
            // `short` is the chance of being one short of a count, with the die still to roll.
            let (last_success, mut short) = (plain.plus(&six.times(&miss)), N::default());
            let mut after = Vec::new();
            for count in 0..ceiling {
                after.push(at(count).times(&miss).plus(&short.times(&last_success)));
                short = at(count).plus(&short.times(&six));
            }
            after.push(at(ceiling).plus(&short.times(&hit)));
            after
        }
    }
}

/// The same chances, where any count past `most` counts as that.
fn held_to<N: Amount>(mut chances: Vec<N>, most: usize) -> Vec<N> {
    if most < chances.len() {
        let past = N::sum(&chances.split_off(most));
        chances.push(past);
    }
    chances
}

/// The chances of the sum of two counts.
fn add<N: Amount>(first: &[N], second: &[N]) -> Vec<N> {
    let mut sums = vec![N::default(); first.len() + second.len() - 1];
    for (i, p) in first.iter().enumerate() {
        for (j, q) in second.iter().enumerate() {
            sums[i + j] = p.times(q).plus(&sums[i + j]);
        }
    }
    sums
}

fn sums_from_each<N: Amount>(amounts: &[N]) -> Vec<N> {
    let mut sums = amounts.to_vec();
    (1..sums.len()).rev().for_each(|at| sums[at - 1] = sums[at].clone().plus(&amounts[at - 1]));
    sums
}

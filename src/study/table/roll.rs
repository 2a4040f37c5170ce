//! The odds of every pool at one DR, each worked out from the one before.

use super::amount::Amount;
use crate::model::spec::{Botch, DiceRules, Sixes};

/// Each list is by the number of successes.
#[derive(Clone, Debug)]
pub struct Roll<N> {
    exactly: Vec<N>,
    at_least: Vec<N>,
    /// The mean of the successes beyond that number.
    beyond: Vec<N>,
    /// The chances of no successes, without a botch and with one.
    blank: [N; 2],
}

impl<N: Amount> Roll<N> {
    /// The pools from no dice up. Exploding dice have no most, so `ceiling` stands for that many or more.
    pub fn all(most_dice: i32, dr: i32, rules: DiceRules, ceiling: usize) -> Vec<Self> {
        let one_or_not = [N::sixths(dr - 2), N::sixths(1)];
        let add_a_die = |(successes, ones): &(Vec<N>, Vec<N>)| {
            Some((with_a_die(successes, dr, rules.sixes, ceiling), add(ones, &one_or_not)))
        };
        let pools = std::iter::successors(Some((vec![N::whole(1)], vec![N::whole(1)])), add_a_die);
        // `ones` is for a roll without successes: the chance that it shows each number of ones.
        let roll = |(exactly, ones): (Vec<N>, Vec<N>)| {
            let (few, most) = ones.split_at(rules.botch.ones_to_glitch(ones.len() as i32 - 1) as usize);
            let blank = match rules.botch {
                Botch::Confirm => [5, 1].map(|faces| exactly[0].times(&N::sixths(faces))),
                Botch::MostOnes | Botch::HalfOnes => [few, most].map(N::sum),
            };
            let at_least = sums_from_each(&exactly);
            Self { beyond: sums_from_each(&at_least[1..]), at_least, exactly, blank }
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

/// The chance of each number of successes, with one die more.
fn with_a_die<N: Amount>(before: &[N], dr: i32, sixes: Sixes, ceiling: usize) -> Vec<N> {
    let [miss, plain, six, hit] = [dr - 1, 6 - dr, 1, 7 - dr].map(N::sixths);
    match sixes {
        Sixes::Normal => add(before, &[miss, hit]),
        Sixes::Double => add(before, &[miss, plain, six]),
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

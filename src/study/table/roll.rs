//! The odds of every pool at one DR, each worked out from the one before.

use model::scenario::Pool;
use model::spec::{Botch, DiceRules, Reroll};
use rules::odds::{Amount, Die, add, held_to};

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
        let die = Die::<N>::of(Pool::new(1, dr).rerolling(style.reroll));
        let in_a_blank = [die.other_miss.clone(), die.one.clone()];
        let in_any = [N::sum([&die.other_miss, &die.plain, &die.six]), die.one.clone()];
        // Besides the successes: the chance of each number of ones in a roll without successes, and in any roll.
        let add_a_die = |[successes, blank_ones, ones]: &[Vec<N>; 3]| {
            Some([
                die.join(successes, rules.sixes, ceiling),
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

fn sums_from_each<N: Amount>(amounts: &[N]) -> Vec<N> {
    let mut sums = amounts.to_vec();
    (1..sums.len()).rev().for_each(|at| sums[at - 1] = sums[at].clone().plus(&amounts[at - 1]));
    sums
}

//! Finds good choices among too many to try: the best so far are changed at random, again and again.
//! All budgets are counts, so the same seed finds the same choices.

use super::random::Random;
use engine::parallel;
use engine::{Control, Effort, Method, Result, derive_seed};
use indexmap::IndexMap;
use stats::Measure;
use std::collections::{BTreeMap, BTreeSet};
use std::hash::Hash;

/// The trials that every choice gets.
const FIRST_LOOK: u64 = 128;
/// The random choices that a line of descent starts from, and the new ones in each generation.
const FOUNDERS: usize = 192;
const BROOD: usize = 96;
const PARENTS: usize = 10;
/// A choice is out of a race once its interval of so many standard errors lies below a leader's.
const DOUBT: f64 = 3.0;

/// What is chosen, and how it scores. Each thread plays on a copy.
pub trait Contest: Clone + Sync {
    type Choice: Clone + Eq + Hash + Send + Sync;

    /// `None` where this draw gave nothing legal.
    fn random(&self, random: &mut Random) -> Option<Self::Choice>;

    fn mutated(&self, choice: &Self::Choice, random: &mut Random) -> Option<Self::Choice>;

    /// Near copies share a family. Only its best is a parent or takes a place, so they crowd out no others.
    fn family(&mut self, choice: &Self::Choice) -> Result<u128>;

    fn score(&mut self, choice: &Self::Choice, method: Method, control: &Control) -> Result<Measure>;
}

/// The choices that have been tried.
pub struct Pool<'a, C: Contest> {
    contest: C,
    known: IndexMap<C::Choice, Known>,
    /// No choice gets more trials than its effort.
    method: Method,
    random: Random,
    looks: u64,
    control: &'a Control,
}

#[derive(Clone, Copy)]
struct Known {
    family: u128,
    score: Measure,
    trials: u64,
}

impl<'a, C: Contest> Pool<'a, C> {
    pub fn new(contest: C, method: Method, control: &'a Control) -> Self {
        let random = Random::new(method.seed, 0);
        Self { contest, known: IndexMap::new(), method, random, looks: 0, control }
    }

    pub fn choices(&self) -> impl ExactSizeIterator<Item = &C::Choice> {
        self.known.keys()
    }

    pub fn add(&mut self, choice: C::Choice) -> Result<()> {
        if !self.known.contains_key(&choice) {
            let family = self.contest.family(&choice)?;
            self.known.insert(choice, Known { family, score: Measure::default(), trials: 0 });
        }
        Ok(())
    }

    /// Breeds some lines apart, so that one early success cannot hide a better kind of choice, and then all
    /// that is known together.
    pub fn evolve(&mut self, lines: usize, generations: usize) -> Result<()> {
        for _ in 0..lines {
            let first = self.known.len();
            self.spawn(FOUNDERS, &[])?;
            self.breed(first, generations)?;
        }
        self.breed(0, generations)
    }

    /// The best choices of different families, the best first. Trials double from round to round, for fewer
    /// and fewer of them, and a round takes about `round_trials` at most.
    pub fn race(&mut self, places: usize, round_trials: u64) -> Result<Vec<C::Choice>> {
        let (mut live, mut trials): (Vec<_>, _) = ((0..self.known.len()).collect(), FIRST_LOOK);
        loop {
            self.top_up(&live, trials)?;
            // By what they are sure to reach, or a lucky choice with few trials would be the one to beat.
            let leaders = self.best(&live, places, 1.0);
            let bar = |index: &usize| self.known[*index].score.interval(DOUBT).low;
            let bars: BTreeMap<_, _> = leaders.iter().map(|it| (self.known[*it].family, bar(it))).collect();
            let last = bars.values().copied().fold(1.0, f64::min);
            live.retain(|index| {
                let Known { family, score, .. } = self.known[*index];
                !leaders.contains(index) && score.interval(DOUBT).high > *bars.get(&family).unwrap_or(&last)
            });
            stats::rank(&mut live, |it| self.known[*it].score.value);
            live.truncate(((round_trials / trials) as usize).saturating_sub(leaders.len()));
            if live.is_empty() || trials >= self.method.effort.most_trials() {
                return Ok(leaders.into_iter().map(|index| self.choice(index).clone()).collect());
            }
            live.extend(leaders);
            trials *= 2;
        }
    }

    fn choice(&self, index: usize) -> &C::Choice {
        self.known.get_index(index).expect("an index into the pool").0
    }

    /// Only the choices from `first` on are parents.
    fn breed(&mut self, first: usize, generations: usize) -> Result<()> {
        for _ in 0..generations {
            let line: Vec<_> = (first..self.known.len()).collect();
            self.top_up(&line, FIRST_LOOK)?;
            self.top_up(&self.best(&line, 2 * PARENTS, 0.0), 4 * FIRST_LOOK)?;
            self.top_up(&self.best(&line, PARENTS, 1.0), 16 * FIRST_LOOK)?;
            self.spawn(BROOD, &self.best(&line, PARENTS, 1.0))?;
        }
        Ok(())
    }

    /// Adds new choices: random ones, or changed parents, of which the first are the likeliest.
    fn spawn(&mut self, count: usize, parents: &[usize]) -> Result<()> {
        let wanted = self.known.len() + count;
        for attempt in 0..8 * count {
            let place = self.random.below(parents.len()).min(self.random.below(parents.len()));
            // Where near choices run out, later attempts go further.
            let changes = 1 + self.random.below(1 + attempt / count);
            let child = match parents.get(place).map(|parent| self.choice(*parent).clone()) {
                Some(parent) => {
                    (0..changes).try_fold(parent, |it, _| self.contest.mutated(&it, &mut self.random))
                }
                None => self.contest.random(&mut self.random),
            };
            child.into_iter().try_for_each(|child| self.add(child))?;
            if self.known.len() == wanted {
                break;
            }
        }
        self.control.check()
    }

    /// The best of each family, by the lower end of an interval of `z` standard errors.
    fn best(&self, among: &[usize], count: usize, z: f64) -> Vec<usize> {
        let mut ranked: Vec<_> = among.iter().map(|&it| (self.known[it].score.interval(z).low, it)).collect();
        stats::rank(&mut ranked, |it| -(it.1 as f64));
        stats::rank(&mut ranked, |it| it.0);
        let mut families = BTreeSet::new();
        let ranked = ranked.into_iter().map(|(_, index)| index);
        ranked.filter(|index| families.insert(self.known[*index].family)).take(count).collect()
    }

    fn top_up(&mut self, indices: &[usize], target: u64) -> Result<()> {
        let target = target.min(self.method.effort.most_trials());
        let short: Vec<_> = indices.iter().copied().filter(|it| self.known[*it].trials < target).collect();
        self.looks += 1;
        let seed = derive_seed(self.method.seed, self.looks);
        let play = |contest: &mut C, &index: &usize| {
            let effort = Effort::Trials(target - self.known[index].trials);
            let method = Method { effort, seed: derive_seed(seed, index as u64), ..self.method };
            contest.score(self.choice(index), method, self.control)
        };
        let scores: Vec<_> = parallel::map_init(&short, 16, || self.contest.clone(), play);
        for (index, new) in short.into_iter().zip(scores) {
            let (known, new) = (&mut self.known[index], new?);
            let share = known.trials as f64 / target as f64;
            (known.score, known.trials) = match new.trials {
                0 => (new, u64::MAX),
                _ => (Measure::blend([(share, known.score), (1.0 - share, new)]), target),
            };
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use engine::Engine;

    /// Eight digits, of which each costs a little for every step that it is from its place.
    #[derive(Clone)]
    struct Digits;

    impl Contest for Digits {
        type Choice = [usize; 8];

        fn random(&self, random: &mut Random) -> Option<[usize; 8]> {
            Some([0; 8].map(|_| random.below(10)))
        }

        fn mutated(&self, choice: &[usize; 8], random: &mut Random) -> Option<[usize; 8]> {
            let mut choice = *choice;
            choice[random.below(8)] = random.below(10);
            Some(choice)
        }

        fn family(&mut self, choice: &[usize; 8]) -> Result<u128> {
            Ok(choice.iter().fold(0, |number, digit| 10 * number + *digit as u128))
        }

        fn score(&mut self, choice: &[usize; 8], method: Method, _: &Control) -> Result<Measure> {
            let steps: usize = choice.iter().enumerate().map(|(place, digit)| digit.abs_diff(place)).sum();
            let (chance, trials) = (0.8 * 0.95_f64.powi(steps as i32), method.effort.most_trials());
            let mut random = Random::new(method.seed, 0);
            let noise = (0..12).map(|_| random.below(1000) as f64 / 999.0 - 0.5).sum::<f64>();
            let value = chance + noise * Measure::share(chance, trials).variance.sqrt();
            Ok(Measure::share(value.clamp(0.0, 1.0), trials))
        }
    }

    #[test]
    fn the_best_of_a_hundred_million_is_found_through_noise() {
        for seed in 0..3 {
            let (method, control) =
                (Method { engine: Engine::Fast, effort: Effort::Trials(40_000), seed }, Control::default());
            let mut pool = Pool::new(Digits, method, &control);
            pool.evolve(3, 8).unwrap();
            assert_eq!(pool.race(3, 250_000).unwrap()[0], [0, 1, 2, 3, 4, 5, 6, 7]);
            assert!(pool.choices().len() < 4_000);
        }
    }
}

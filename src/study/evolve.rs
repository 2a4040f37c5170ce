//! An evolutionary search among too many choices to try: the best so far are changed at random, again and again.
//! All budgets are counts, so the same seed finds the same choices.

use super::random::Random;
use engine::race::{Field, Pooled, Race, leaders};
use engine::{Control, Method, Result, parallel};
use indexmap::IndexMap;
use stats::Measure;
use std::hash::Hash;

/// The trials that every choice gets.
const FIRST_TRIALS: u64 = 128;
/// The random choices that a line of descent starts from, and the new ones in each generation.
const FOUNDERS: usize = 192;
const OFFSPRING: usize = 96;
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
pub struct Population<'a, C: Contest> {
    contest: C,
    known: IndexMap<C::Choice, Known>,
    /// No choice gets more trials than its effort.
    method: Method,
    random: Random,
    rounds: u64,
    control: &'a Control,
}

#[derive(Clone, Copy)]
struct Known {
    family: u128,
    pooled: Pooled,
}

impl<'a, C: Contest> Population<'a, C> {
    pub fn new(contest: C, method: Method, control: &'a Control) -> Self {
        let random = Random::new(method.seed);
        Self { contest, known: IndexMap::new(), method, random, rounds: 0, control }
    }

    pub fn choices(&self) -> impl ExactSizeIterator<Item = &C::Choice> {
        self.known.keys()
    }

    pub fn add(&mut self, choice: C::Choice) -> Result<()> {
        if !self.known.contains_key(&choice) {
            let family = self.contest.family(&choice)?;
            self.known.insert(choice, Known { family, pooled: Pooled::default() });
        }
        Ok(())
    }

    /// Evolves some lines apart, so that one early success cannot hide a better kind of choice, and then all
    /// that is known together. `show` is given the best so far.
    pub fn evolve(&mut self, lines: usize, generations: usize, show: &dyn Fn(&C::Choice)) -> Result<()> {
        for _ in 0..lines {
            let first = self.known.len();
            self.spawn(FOUNDERS, &[])?;
            self.select(first, generations)?;
            leaders(self, &self.since(0), 1, 1.0).into_iter().for_each(|best| show(self.choice(best)));
        }
        self.select(0, generations)
    }

    /// The best choices of different families, the best first. A round takes about `round_trials` at most.
    pub fn race(&mut self, places: usize, round_trials: u64) -> Result<Vec<C::Choice>> {
        let race = Race::new(places, DOUBT, FIRST_TRIALS, self.method.effort.most_trials());
        let all = self.since(0);
        let leaders = Race { round_trials: Some(round_trials), ..race }.run(self, &all)?;
        Ok(leaders.into_iter().map(|index| self.choice(index).clone()).collect())
    }

    fn since(&self, first: usize) -> Vec<u32> {
        (first as u32..self.known.len() as u32).collect()
    }

    fn choice(&self, index: u32) -> &C::Choice {
        self.known.get_index(index as usize).expect("an index into the population").0
    }

    /// Only the choices from `first` on are parents.
    fn select(&mut self, first: usize, generations: usize) -> Result<()> {
        for _ in 0..generations {
            let line = self.since(first);
            self.top_up(&line, FIRST_TRIALS)?;
            self.top_up(&leaders(self, &line, 2 * PARENTS, 0.0), 4 * FIRST_TRIALS)?;
            self.top_up(&leaders(self, &line, PARENTS, 1.0), 16 * FIRST_TRIALS)?;
            self.spawn(OFFSPRING, &leaders(self, &line, PARENTS, 1.0))?;
        }
        Ok(())
    }

    /// Adds new choices: random ones, or changed parents, of which the first are the likeliest.
    fn spawn(&mut self, count: usize, parents: &[u32]) -> Result<()> {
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
}

impl<C: Contest> Field for Population<'_, C> {
    fn top_up(&mut self, indices: &[u32], trials: u64) -> Result<()> {
        let trials = trials.min(self.method.effort.most_trials());
        let short = Vec::from_iter(indices.iter().copied().filter(|it| self.pooled(*it).trials < trials));
        self.rounds += 1;
        let play = |contest: &mut C, &index: &u32| {
            let method = self.method.part(self.rounds).part(index.into());
            contest.score(
                self.choice(index),
                method.with_trials(trials - self.pooled(index).trials),
                self.control,
            )
        };
        for (index, score) in short.iter().zip(parallel::map_init(&short, 16, || self.contest.clone(), play))
        {
            let pooled = &mut self.known[*index as usize].pooled;
            pooled.add(score?, trials - pooled.trials);
        }
        Ok(())
    }

    fn pooled(&self, index: u32) -> Pooled {
        self.known[index as usize].pooled
    }

    fn family(&self, index: u32) -> u128 {
        self.known[index as usize].family
    }

    /// One standard error is doubt enough to choose parents and leaders by.
    fn standing(&self, index: u32, z: f64) -> f64 {
        self.pooled(index).score.interval(z.min(1.0)).low
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use engine::{Effort, Engine};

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
            let mut random = Random::new(method.seed);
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
            let mut population = Population::new(Digits, method, &control);
            population.evolve(3, 8, &|_| ()).unwrap();
            assert_eq!(population.race(3, 250_000).unwrap()[0], [0, 1, 2, 3, 4, 5, 6, 7]);
            assert!(population.choices().len() < 4_000);
        }
    }
}

//! The points at which the median list gives a party its goal.

use super::Allowance;
use super::enemies::Enemies;
use crate::List;
use crate::fights::Fights;
use crate::regression::{logit, steady};
use engine::{Method, Result, Stream};
use indexmap::IndexMap;

/// About how far the party's log-odds fall as the logarithm of the enemies' points rises by one.
const SLOPE: f64 = 6.0;
/// The steps that find the neighbourhood, at most, and the lists in each.
const STRIDES: usize = 14;
const FEW: u64 = 12;
/// The lists that find a budget, and as many others that check it.
pub const LISTS: u64 = 1000;
const ROUGH: Pass = Pass { lists: 80, first_step: 0.08, close_enough: 0.03 };
const FINE: Pass = Pass { lists: LISTS, first_step: 0.02, close_enough: 0.01 };
/// A list plays once more for each time that it is drawn so often, since the median may be its score.
const DRAWS_TO_A_FIGHT: usize = 8;
/// The lists that get plans of their own, for each difficulty.
const SEARCHED: u64 = 4;

/// One bisection. Its distances are shares of the points.
#[derive(Clone, Copy)]
struct Pass {
    lists: u64,
    first_step: f64,
    close_enough: f64,
}

/// A party's scores against lists.
#[derive(Default)]
pub struct Scores {
    known: IndexMap<List, Vec<f64>>,
    fights: u64,
}

impl Scores {
    pub fn iter(&self) -> impl Iterator<Item = (&List, f64)> {
        self.known.iter().map(|(list, scores)| (list, mean(scores)))
    }

    /// Plays what it does not know well enough.
    fn of(&mut self, lists: &[List], fights: &Fights, method: Method) -> Result<Vec<f64>> {
        let mut draws = IndexMap::<&List, usize>::new();
        lists.iter().for_each(|list| *draws.entry(list).or_default() += 1);
        let due = Vec::from_iter(draws.into_iter().flat_map(|(list, draws)| {
            let played = self.known.get(list).map_or(0, Vec::len);
            (played..draws.div_ceil(DRAWS_TO_A_FIGHT)).map(|_| against_party(list.clone()))
        }));
        let scores = fights.screen(&due, method.part(self.fights))?;
        self.fights += due.len() as u64;
        for ([_, list], score) in due.into_iter().zip(scores) {
            self.known.entry(list).or_default().push(score.value);
        }
        Ok(lists.iter().map(|list| mean(&self.known[list])).collect())
    }
}

fn mean(scores: &[f64]) -> f64 {
    scores.iter().sum::<f64>() / scores.len() as f64
}

/// One party, and all the lists that it has met.
pub struct Party<'a> {
    pub fights: Fights<'a>,
    pub method: Method,
    /// Its scores under the plans at hand.
    pub met: Scores,
    drawn: u64,
}

impl<'a> Party<'a> {
    pub fn new(fights: Fights<'a>, method: Method) -> Self {
        Self { fights, method, met: Scores::default(), drawn: LISTS }
    }

    /// Finds plans in a few fights of about this difficulty, for all others to borrow. Gives their points.
    pub fn drill(&mut self, enemies: Enemies, goal: f64, start: f64) -> Result<f64> {
        let mut points = start;
        // Plans move the odds, and a search sees little in a fight that is decided.
        for _ in 0..2 {
            points = self.stride(enemies, goal.clamp(0.15, 0.85), points)?;
            let lists = self.draw(enemies, points, SEARCHED / 2);
            self.fights.search(lists.into_iter().map(against_party).collect(), false, self.method)?;
            self.met = Scores::default();
        }
        Ok(points)
    }

    pub fn stride(&mut self, enemies: Enemies, goal: f64, mut points: f64) -> Result<f64> {
        for _ in 0..STRIDES {
            let next = self.step(enemies, goal, points)?;
            let ratio = next / std::mem::replace(&mut points, next);
            if (0.85..1.18).contains(&ratio) {
                break;
            }
        }
        Ok(points)
    }

    pub fn allowance(&mut self, enemies: Enemies, goal: f64, guess: f64) -> Result<Allowance> {
        let (rough, _) = self.bisect(enemies, goal, guess, ROUGH)?;
        let (points, is_extreme) = self.bisect(enemies, goal, rough, FINE)?;
        // The check is on lists and trials that the search has not seen.
        let lists = self.draw(enemies, points, LISTS);
        let method = self.method.stream(Stream::Confirming).part(self.drawn);
        let scores = Scores::default().of(&lists, &self.fights, method)?;
        let mut scored = Vec::from_iter(lists.into_iter().zip(scores));
        stats::rank(&mut scored, |it| -it.1);
        Ok(Allowance { goal, points, is_extreme, scored })
    }

    /// The points, and whether they are at an end of the range. All points and goals get the same lists' numbers, so
    /// that more points are a harder fight.
    fn bisect(&mut self, enemies: Enemies, goal: f64, guess: f64, pass: Pass) -> Result<(f64, bool)> {
        let (least, most) = enemies.range().into_inner();
        let mut lead = |points: f64| {
            let lists = Vec::from_iter((0..pass.lists).map(|number| enemies.list(number, points)));
            self.median(&lists).map(|median| median - goal)
        };
        let guess = guess.round().clamp(least, most);
        let (mut low, mut high, mut step) = (guess, guess, (pass.first_step * guess).ceil());
        while low > least && lead(low)? < 0.0 {
            (high, low, step) = (low, (low - step).max(least), 2.0 * step);
        }
        while high < most && lead(high)? >= 0.0 {
            (low, high, step) = (high, (high + step).min(most), 2.0 * step);
        }
        while high - low > (pass.close_enough * low).max(1.0) {
            let middle = f64::midpoint(low, high).round();
            *if lead(middle)? < 0.0 { &mut high } else { &mut low } = middle;
        }
        Ok((if lead(low)?.abs() <= lead(high)?.abs() { low } else { high }, low == high))
    }

    fn step(&mut self, enemies: Enemies, goal: f64, points: f64) -> Result<f64> {
        let range = enemies.range();
        let within = |points: f64| points.clamp(*range.start(), *range.end());
        let lists = self.draw(enemies, within(points), FEW);
        let lead = logit(self.median(&lists)?) - logit(goal);
        Ok(within(steady(within(points) * (lead / SLOPE).exp())))
    }

    fn median(&mut self, lists: &[List]) -> Result<f64> {
        let method = self.method.stream(Stream::Choosing).part(self.drawn);
        let mut scores = self.met.of(lists, &self.fights, method)?;
        scores.sort_by(f64::total_cmp);
        Ok((scores[scores.len() / 2] + scores[(scores.len() - 1) / 2]) / 2.0)
    }

    fn draw(&mut self, enemies: Enemies, points: f64, count: u64) -> Vec<List> {
        self.drawn += count;
        (self.drawn - count..self.drawn).map(|number| enemies.list(number, points)).collect()
    }
}

fn against_party(list: List) -> [List; 2] {
    [List::default(), list]
}

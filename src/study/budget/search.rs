//! The points at which the median list gives a party its goal.

use super::Allowance;
use super::enemies::Enemies;
use crate::List;
use crate::fights::Fights;
use crate::regression::{logit, steady};
use engine::{Method, Result, Stream};
use indexmap::IndexSet;
use rustc_hash::FxHashMap;

/// About how far the party's log-odds fall as the logarithm of the enemies' points rises by one.
const SLOPE: f64 = 6.0;
/// The steps that find the neighbourhood, at most, and the lists in each.
const STRIDES: usize = 14;
const FEW: u64 = 12;
/// The lists that find a budget, and as many others that check it.
pub const LISTS: u64 = 240;
/// A budget is sought between this share above and below a guess at first, and is found to within this one.
const MARGIN: f64 = 0.08;
const CLOSE_ENOUGH: f64 = 0.01;
/// The lists that get plans of their own, for each difficulty.
const SEARCHED: u64 = 4;

/// One party, and all the lists that it has met.
pub struct Party<'a> {
    pub fights: Fights<'a>,
    pub method: Method,
    /// Its scores under the plans at hand.
    pub met: FxHashMap<List, f64>,
    drawn: u64,
}

impl<'a> Party<'a> {
    pub fn new(fights: Fights<'a>, method: Method) -> Self {
        Self { fights, method, met: FxHashMap::default(), drawn: LISTS }
    }

    /// Finds plans in a few fights of about this difficulty, for all others to borrow. Gives their points.
    pub fn drill(&mut self, enemies: Enemies, goal: f64, start: f64) -> Result<f64> {
        let mut points = start;
        // Plans move the odds, and a search sees little in a fight that is decided.
        for _ in 0..2 {
            points = self.stride(enemies, goal.clamp(0.15, 0.85), points)?;
            let lists = self.draw(enemies, points, SEARCHED / 2);
            self.fights.search(lists.into_iter().map(against_party).collect(), false, self.method)?;
            self.met.clear();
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

    /// By bisection around a guess. All points and goals get the same lists' numbers, so that more points are a
    /// harder fight.
    pub fn allowance(&mut self, enemies: Enemies, goal: f64, guess: f64) -> Result<Allowance> {
        let (least, most) = enemies.range().into_inner();
        let mut lead = |points: f64| {
            let lists = Vec::from_iter((0..LISTS).map(|number| enemies.list(number, points)));
            self.median(lists).map(|median| median - goal)
        };
        let guess = guess.round().clamp(least, most);
        let (mut low, mut high, mut step) = (guess, guess, (MARGIN * guess).ceil());
        while low > least && lead(low)? < 0.0 {
            (high, low, step) = (low, (low - step).max(least), 2.0 * step);
        }
        while high < most && lead(high)? >= 0.0 {
            (low, high, step) = (high, (high + step).min(most), 2.0 * step);
        }
        while high - low > (CLOSE_ENOUGH * low).max(1.0) {
            let middle = f64::midpoint(low, high).round();
            *if lead(middle)? < 0.0 { &mut high } else { &mut low } = middle;
        }
        let points = if lead(low)?.abs() <= lead(high)?.abs() { low } else { high };
        self.check(enemies, goal, points, low == high)
    }

    /// On lists and trials that the search has not seen.
    fn check(&mut self, enemies: Enemies, goal: f64, points: f64, is_extreme: bool) -> Result<Allowance> {
        let lists = self.draw(enemies, points, LISTS);
        // A list that is drawn often is played as often, so that its score is sharper.
        let method = self.method.stream(Stream::Confirming).part(self.drawn);
        let fights = Vec::from_iter(lists.iter().cloned().map(against_party));
        let mut pooled = FxHashMap::<_, (f64, f64)>::default();
        for (list, score) in lists.iter().zip(self.fights.screen(&fights, method)?) {
            let (sum, count) = pooled.entry(list).or_default();
            (*sum, *count) = (*sum + score.value, *count + 1.0);
        }
        let mut scored = Vec::from_iter(lists.iter().map(|it| (it.clone(), pooled[it].0 / pooled[it].1)));
        stats::rank(&mut scored, |it| -it.1);
        Ok(Allowance { goal, points, is_extreme, scored })
    }

    fn step(&mut self, enemies: Enemies, goal: f64, points: f64) -> Result<f64> {
        let range = enemies.range();
        let within = |points: f64| points.clamp(*range.start(), *range.end());
        let lists = self.draw(enemies, within(points), FEW);
        let lead = logit(self.median(lists)?) - logit(goal);
        Ok(within(steady(within(points) * (lead / SLOPE).exp())))
    }

    fn median(&mut self, lists: Vec<List>) -> Result<f64> {
        let new = IndexSet::<_>::from_iter(lists.iter().filter(|list| !self.met.contains_key(list)).cloned());
        let fights = Vec::from_iter(new.iter().cloned().map(against_party));
        let scores = self
            .fights
            .screen(&fights, self.method.stream(Stream::Choosing).part(self.drawn + self.met.len() as u64))?;
        self.met.extend(new.into_iter().zip(scores.iter().map(|it| it.value)));
        let mut scores = Vec::from_iter(lists.iter().map(|list| self.met[list]));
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

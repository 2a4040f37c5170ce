//! The points at which the median list gives a party its goal, by the method of Robbins and Monro.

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
/// The later steps: the lists in each, and how far it is followed.
const STEPS: [(u64, f64); 4] = [(24, 0.9), (48, 0.8), (96, 0.7), (192, 0.6)];
/// The lists that check a budget.
pub const CHECKED: u64 = 240;
/// Below so many points, one more or less matters, and the lists are few.
const LUMPY: f64 = 40.0;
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
        Self { fights, method, met: FxHashMap::default(), drawn: 0 }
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
            let next = self.step(enemies, goal, points, FEW, 1.0)?;
            let ratio = next / std::mem::replace(&mut points, next);
            if (0.85..1.18).contains(&ratio) {
                break;
            }
        }
        Ok(points)
    }

    /// `start` is near already.
    pub fn allowance(&mut self, enemies: Enemies, goal: f64, start: f64) -> Result<Allowance> {
        let (mut points, range) = (start, enemies.range());
        for (lists, gain) in STEPS {
            points = self.step(enemies, goal, points, lists, gain)?;
        }
        points = points.round();
        if points < LUMPY {
            let reach = if points < LUMPY / 2.0 { 4 } else { 2 };
            let near = (-reach..=reach).map(|by| points + f64::from(by)).filter(|it| range.contains(it));
            let (first, mut best) = (self.drawn, (f64::MAX, points));
            for near in Vec::from_iter(near) {
                self.drawn = first;
                let miss = (self.median(enemies, near, CHECKED)? - goal).abs() + 1e-6 * (near - points).abs();
                best = if miss < best.0 { (miss, near) } else { best };
            }
            points = best.1;
        }
        self.check(enemies, goal, points)
    }

    /// On lists and trials that the search has not seen.
    fn check(&mut self, enemies: Enemies, goal: f64, points: f64) -> Result<Allowance> {
        let lists = self.draw(enemies, points, CHECKED);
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
        let range = enemies.range();
        Ok(Allowance { goal, points, is_extreme: [range.start(), range.end()].contains(&&points), scored })
    }

    fn step(&mut self, enemies: Enemies, goal: f64, points: f64, lists: u64, gain: f64) -> Result<f64> {
        let range = enemies.range();
        let within = |points: f64| points.clamp(*range.start(), *range.end());
        let lead = logit(self.median(enemies, within(points), lists)?) - logit(goal);
        Ok(within(steady(within(points) * (gain * lead / SLOPE).exp())))
    }

    fn median(&mut self, enemies: Enemies, points: f64, count: u64) -> Result<f64> {
        let lists = self.draw(enemies, points, count);
        let new = IndexSet::<_>::from_iter(lists.iter().filter(|list| !self.met.contains_key(list)).cloned());
        let fights = Vec::from_iter(new.iter().cloned().map(against_party));
        let scores = self.fights.screen(&fights, self.method.stream(Stream::Choosing).part(self.drawn))?;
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

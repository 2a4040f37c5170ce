//! The ways to spend a budget, counted and numbered without being listed.

use crate::random::Random;
use model::Budget;
use std::ops::Range;

/// The points in each attribute, then in each talent, and then a flag for each open item.
pub type Build = Vec<i32>;

/// The ways to spend one budget to the last point.
#[derive(Clone, Debug)]
pub struct Spending {
    pub name: &'static str,
    pub points: i32,
    pub stats: Range<usize>,
    /// What each of its stats may be, from the lowest.
    pub values: Vec<Vec<i32>>,
    /// `ways[stat][points]` to spend those points on this stat and the ones after it.
    ways: Vec<Vec<u64>>,
}

impl Spending {
    pub fn new(budget: &Budget, values: &[Vec<i32>]) -> Self {
        let values = values[budget.stats.clone()].to_vec();
        let mut ways = vec![(0..=budget.points).map(|left| u64::from(left == 0)).collect::<Vec<_>>()];
        for values in values.iter().rev() {
            let with = |left: i32| {
                let rests =
                    values.iter().filter_map(|value| ways[0].get(usize::try_from(left - value).ok()?));
                rests.fold(0, |sum: u64, ways| sum.saturating_add(*ways))
            };
            ways.insert(0, (0..=budget.points).map(with).collect());
        }
        Self { name: budget.name, points: budget.points, stats: budget.stats.clone(), values, ways }
    }

    pub fn count(&self) -> u64 {
        self.ways(0, self.points)
    }

    /// Brings stats within their bounds, and then to the budget a random point at a time.
    pub fn mend(&self, build: &mut [i32], random: &mut Random) -> Option<()> {
        let stats = &mut build[self.stats.clone()];
        for (stat, values) in stats.iter_mut().zip(&self.values) {
            *stat = *values.iter().min_by_key(|value| value.abs_diff(*stat))?;
        }
        loop {
            let step = (self.points - stats.iter().sum::<i32>()).signum();
            if step == 0 {
                return Some(());
            }
            let open: Vec<_> =
                (0..stats.len()).filter(|it| self.values[*it].contains(&(stats[*it] + step))).collect();
            stats[random.pick(&open)?] += step;
        }
    }

    fn ways(&self, stat: usize, left: i32) -> u64 {
        usize::try_from(left).map_or(0, |left| self.ways[stat][left])
    }

    pub fn spend(&self, mut number: u64, build: &mut Build) {
        let mut left = self.points;
        for (stat, values) in self.values.iter().enumerate() {
            for &value in values {
                let Some(past) = number.checked_sub(self.ways(stat + 1, left - value)) else {
                    build.push(value);
                    left -= value;
                    break;
                };
                number = past;
            }
        }
    }

    pub fn number(&self, build: &[i32]) -> Option<u64> {
        let build = &build[self.stats.clone()];
        let is_allowed = self.values.iter().zip(build).all(|(values, value)| values.contains(value));
        (is_allowed && build.iter().sum::<i32>() == self.points).then(|| {
            let (mut number, mut left) = (0, self.points);
            for (stat, (values, value)) in self.values.iter().zip(build).enumerate() {
                let lower = values.iter().take_while(|lower| *lower < value);
                number =
                    lower.map(|lower| self.ways(stat + 1, left - lower)).fold(number, u64::saturating_add);
                left -= value;
            }
            number
        })
    }
}

//! Every legal build of a unit, counted and numbered without being listed.

use crate::input::Axis;
use crate::model::spec::slot;
use crate::model::{Budget, Diagnostic, Diagnostics, Result, Spec, Value, did_you_mean};
use crate::study::respend::narrowed;
use std::ops::{Range, RangeInclusive};

/// The points in each attribute, then in each talent.
pub type Build = Vec<i32>;

#[derive(Clone, Debug)]
pub struct Space {
    pub stats: Vec<String>,
    /// What the rules allow each stat, before `requires` and `--fix`.
    pub bounds: Vec<RangeInclusive<i32>>,
    pub budgets: [Spending; 2],
}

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

impl Space {
    /// The builds that are legal in all of these scenarios, and have the `fixed` values.
    pub fn new(first: &Spec, others: &[&Spec], id: &str, fixed: &[Axis]) -> Result<Self> {
        let budgets = first.budgets(first.units.0[id].tier)?;
        let bounds: Vec<_> = budgets.iter().flat_map(|budget| budget.bounds.clone()).collect();
        let mut values: Vec<Vec<_>> = bounds.iter().map(|bounds| bounds.clone().collect()).collect();
        for spec in std::iter::once(&first).chain(others) {
            let unit = &spec.units.0[id];
            check_tier(spec, id)?;
            for (budget, firsts) in spec.budgets(unit.tier)?.into_iter().zip(&budgets) {
                if spec.stats != first.stats || budget.points != firsts.points {
                    let message =
                        format!("{} and {} give {id} different budgets or talents", first.name, spec.name);
                    return Err(Diagnostic::error(&spec.place, message, "give them the same --rules").into());
                }
                for budget in [narrowed(budget.clone(), spec, unit, &[]), budget] {
                    for (stat, bounds) in budget.stats.zip(budget.bounds) {
                        values[stat].retain(|value| bounds.contains(value));
                    }
                }
            }
        }
        for axis in fixed {
            fix(axis, &first.stats, &mut values)?;
        }
        let budgets = budgets.map(|budget| Spending::new(&budget, &values));
        Ok(Self { stats: first.stats.clone(), bounds, budgets })
    }

    /// It stops at `u64::MAX`.
    pub fn count(&self) -> u64 {
        self.budgets[0].count().saturating_mul(self.budgets[1].count())
    }

    pub fn build(&self, number: u32) -> Build {
        let ([attributes, talents], number) = (&self.budgets, u64::from(number));
        let mut build = Vec::with_capacity(self.stats.len());
        attributes.spend(number / talents.count(), &mut build);
        talents.spend(number % talents.count(), &mut build);
        build
    }

    /// The number of a build, if it is one of these.
    pub fn number(&self, build: &[i32]) -> Option<u32> {
        let [attributes, talents] = &self.budgets;
        u32::try_from(attributes.number(build)? * talents.count() + talents.number(build)?).ok()
    }

    /// The builds that are one point away: moved to another stat, or spent if it was left over.
    pub fn neighbours(&self, build: &[i32]) -> Vec<u32> {
        let ends = || (0..build.len()).map(Some).chain([None]);
        let moves = ends().flat_map(|from| ends().filter(move |to| *to != from).map(move |to| (from, to)));
        let neighbours = moves.filter_map(|(from, to)| {
            let mut build = build.to_vec();
            from.into_iter().for_each(|stat| build[stat] -= 1);
            to.into_iter().for_each(|stat| build[stat] += 1);
            self.number(&build)
        });
        neighbours.collect()
    }
}

impl Spending {
    fn new(budget: &Budget, values: &[Vec<i32>]) -> Self {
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

    fn ways(&self, stat: usize, left: i32) -> u64 {
        usize::try_from(left).map_or(0, |left| self.ways[stat][left])
    }

    fn spend(&self, mut number: u64, build: &mut Build) {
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

    fn number(&self, build: &[i32]) -> Option<u64> {
        let build = &build[self.stats.clone()];
        let is_allowed = self.values.iter().zip(build).all(|(values, value)| values.contains(value));
        (is_allowed && build.iter().sum::<i32>() == self.points).then(|| {
            let (mut number, mut left) = (0, self.points);
            for (stat, (values, value)) in self.values.iter().zip(build).enumerate() {
                let lower = values.iter().take_while(|lower| *lower < value);
                number += lower.map(|lower| self.ways(stat + 1, left - lower)).sum::<u64>();
                left -= value;
            }
            number
        })
    }
}

/// No build can mend a tier that is too low for the unit's gear.
fn check_tier(spec: &Spec, id: &str) -> Result<()> {
    let (unit, mut diagnostics) = (&spec.units.0[id], Diagnostics::default());
    for (name, item) in spec.items(unit) {
        for (_, least) in item.requires.0.iter().filter(|(at, least)| *at == slot::TIER && unit.tier < *least)
        {
            let message = format!("{id} has 0 legal builds: `{}` requires tier {least}", **name);
            diagnostics.error(&name.place, message, format!("raise its tier, or take `{}` away", **name));
        }
    }
    diagnostics.or(())
}

fn fix(axis: &Axis, stats: &[String], values: &mut [Vec<i32>]) -> Result<()> {
    let place = axis.values.first().map(|node| node.place.clone()).unwrap_or_default();
    let Some(stat) = stats.iter().position(|stat| stat.eq_ignore_ascii_case(&axis.path)) else {
        let help = did_you_mean(&axis.path, stats.iter().map(String::as_str));
        return Err(Diagnostic::error(
            &place,
            format!("`{}` is not an attribute or a talent", axis.path),
            help,
        )
        .into());
    };
    if let Some(node) = axis.values.iter().find(|node| !matches!(node.value, Value::Whole(_))) {
        let message = format!("{} is not a whole number", node.value.describe());
        return Err(Diagnostic::error(&place, message, "write it like body=4 or body=2..4").into());
    }
    values[stat].retain(|value| axis.values.iter().any(|node| node.value == Value::from(*value)));
    Ok(())
}

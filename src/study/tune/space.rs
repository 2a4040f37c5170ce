//! The values that a tuning may change, and how large each change is.

use crate::variant::fitting;
use crate::{Case, Grid, Variant};
use indexmap::IndexMap;
use input::Axis;
use model::keys::Shape;
use model::{Change, Parameter, Result, Value};

/// Without a range, a number is tried so far either way, or as far as it is large, but at no more values than this.
const REACH: i64 = 3;
const MOST_VALUES: i64 = 12;
/// Numbers under these are the rules' or a build's, or say how to play.
const NOT_ITS_OWN: [&str; 5] = ["rules", "plan", "cost", "requires", "prefer"];

/// A place on every axis.
pub type Point = Vec<usize>;

/// How much is changed: the values, and the sum of their changes, each as a share of its range.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Size(pub usize, pub f64);

pub struct Space {
    pub grid: Grid,
    /// For each axis, what the files have, if they agree.
    pub values: Vec<Option<Value>>,
    /// For each value of each axis, the size of that change. What the files have is no change.
    sizes: Vec<Vec<Option<f64>>>,
    /// For each case, the axes that fit it.
    fits: Vec<Vec<bool>>,
}

impl Space {
    pub fn new(grid: Grid, cases: &[Case]) -> Result<Self> {
        let fits = fitting(cases, &Vec::from_iter(grid.axes.iter().map(|axis| axis.change(0))))?;
        let own = Vec::from_iter(cases.iter().map(values_of));
        let values = grid.axes.iter().enumerate().map(|(at, axis)| {
            let fitting = cases.iter().zip(&own).zip(&fits).filter(|(_, fits)| fits[at]);
            let mut values = fitting.map(|((case, own), _)| value_at(case, own, &axis.path));
            let first = values.next().flatten()?;
            values.all(|other| other.is_some_and(|other| is_same(&other, &first))).then_some(first)
        });
        let values = Vec::from_iter(values);
        let sizes = grid.axes.iter().zip(&values).map(|(axis, now)| sizes(axis, now.as_ref())).collect();
        Ok(Self { grid, values, sizes, fits })
    }

    /// The scenarios' own numbers: counts, gear, distances, and what a check asks. A change's size is its share of
    /// the number.
    pub fn of_own_numbers(cases: &[Case]) -> Result<Self> {
        let parameters = cases
            .iter()
            .flat_map(|case| Parameter::all(&case.tree, &case.spec).into_iter().map(move |it| (case, it)));
        let axes = IndexMap::<_, _>::from_iter(
            parameters.filter_map(|(case, it)| Some((it.path.clone(), own_axis(case, &it)?))),
        );
        let all = Self::new(Grid::of_any_size(axes.into_values().collect())?, cases)?;
        let agreed = all.grid.axes.into_iter().zip(all.values).filter_map(|(axis, now)| now.map(|_| axis));
        let mut space = Self::new(Grid::of_any_size(agreed.collect())?, cases)?;
        for ((axis, now), sizes) in space.grid.axes.iter().zip(&space.values).zip(&mut space.sizes) {
            let now = now.as_ref().and_then(number).unwrap_or_default();
            for (node, size) in axis.values.iter().zip(sizes) {
                *size = size.and(number(&node.value)).map(|value| (value - now).abs() / now.abs().max(1.0));
            }
        }
        Ok(space)
    }

    /// The least change.
    pub fn start(&self) -> Point {
        let least = |sizes: &Vec<Option<f64>>| {
            (0..sizes.len()).min_by(|a, b| sizes[*a].unwrap_or(-1.0).total_cmp(&sizes[*b].unwrap_or(-1.0)))
        };
        self.sizes.iter().filter_map(least).collect()
    }

    pub fn size(&self, point: &[usize]) -> Size {
        let sizes = self.sizes.iter().zip(point).filter_map(|(sizes, at)| sizes[*at]);
        // Sums that differ only by rounding are equal.
        Size(sizes.clone().count(), (1e9 * sizes.sum::<f64>()).round() / 1e9)
    }

    /// The axes on which a point is not what the files have.
    pub fn changed(&self, point: &[usize]) -> Vec<usize> {
        (0..point.len()).filter(|axis| self.sizes[*axis][point[*axis]].is_some()).collect()
    }

    pub fn changes(&self, point: &[usize]) -> Vec<Change> {
        self.changed(point).into_iter().map(|axis| self.grid.axes[axis].change(point[axis])).collect()
    }

    /// Each case at a point.
    pub fn variants(&self, cases: &[Case], point: &[usize]) -> Vec<Variant> {
        let variant = |(case, fits): (&Case, &Vec<bool>)| {
            let axes = self.changed(point).into_iter().filter(|axis| fits[*axis]);
            Variant::or_gap(case, axes.map(|axis| self.grid.axes[axis].change(point[axis])).collect())
        };
        cases.iter().zip(&self.fits).map(variant).collect()
    }
}

fn values_of(case: &Case) -> IndexMap<String, Value> {
    Parameter::all(&case.tree, &case.spec).into_iter().filter_map(|it| Some((it.path, it.value?))).collect()
}

/// A side has none of a unit that it does not list.
fn value_at(case: &Case, values: &IndexMap<String, Value>, path: &str) -> Option<Value> {
    let written = || case.tree.at(path).map(|node| node.value.clone());
    values.get(path).cloned().or_else(written).or(is_count(path).then_some(Value::Whole(0)))
}

fn is_count(path: &str) -> bool {
    path.rsplit('.').nth(1) == Some("units") && !path.starts_with("units.")
}

fn is_same(a: &Value, b: &Value) -> bool {
    let [a, b] = [a, b].map(|it| it.to_string().to_lowercase().replace(' ', ""));
    a == b
}

fn number(value: &Value) -> Option<f64> {
    value.to_string().trim().parse().ok().filter(|it: &f64| it.is_finite())
}

/// A change that is not from one number to another is as large as any.
fn sizes(axis: &Axis, now: Option<&Value>) -> Vec<Option<f64>> {
    let numbers = || axis.values.iter().filter_map(|node| number(&node.value));
    let range = numbers().fold(f64::MIN, f64::max) - numbers().fold(f64::MAX, f64::min);
    let size = |value: &Value| match (number(value), now.and_then(number)) {
        _ if now.is_some_and(|now| is_same(now, value)) => None,
        (Some(value), Some(now)) if range > 0.0 => Some((value - now).abs() / range),
        _ => Some(1.0),
    };
    axis.values.iter().map(|node| size(&node.value)).collect()
}

fn own_axis(case: &Case, Parameter { path, key, value }: &Parameter) -> Option<Axis> {
    let (Shape::Whole | Shape::Formula, Some(Value::Whole(now))) = (&key.shape, value) else { return None };
    let is_own = !path.starts_with("units.") && !path.split('.').any(|step| NOT_ITS_OWN.contains(&step));
    // Of the many numbers that are left at their defaults, these are the ones that a designer would think of.
    let is_usual = ["distance", "dr", "need", "damage", "dice"].contains(&key.name);
    let is_written = case.tree.at(path).is_some() || path.starts_with("stages.") && *now != 0;
    let reach = now.abs().max(REACH);
    let steps =
        (1..=reach.min(MOST_VALUES)).map(|step| step.max(step * step * reach / (MOST_VALUES * MOST_VALUES)));
    let least = if is_count(path) { 1 } else { key.bounds.0 };
    let values =
        steps.flat_map(|step| [now - step, now + step]).filter(|it| (least..=key.bounds.1).contains(it));
    let mut values = Vec::from_iter(values.chain([*now]));
    values.sort_unstable();
    (is_own && (is_usual || is_written)).then(|| Axis {
        path: path.clone(),
        values: values.into_iter().map(|it| Value::Whole(it).into()).collect(),
    })
}

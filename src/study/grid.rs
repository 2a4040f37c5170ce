//! Every combination of some values.

use input::Axis;
use model::{Change, Diagnostics, Part, Result, limits};

/// Its points are numbered as a counter runs: the last axis turns fastest.
#[derive(Clone, Debug)]
pub struct Grid {
    pub axes: Vec<Axis>,
    /// Only these points, each as its place on every axis.
    pub chosen: Option<Vec<Vec<usize>>>,
}

impl Grid {
    /// Each point will be played in this many `scenarios`.
    pub fn new(axes: Vec<Axis>, scenarios: usize) -> Result<Self> {
        within_limit(axes.iter().map(|axis| axis.values.len()).chain([scenarios]), limits::GRID)?;
        Self::of_any_size(axes)
    }

    pub fn of_any_size(axes: Vec<Axis>) -> Result<Self> {
        let paths = || axes.iter().map(|axis| &axis.path);
        if let Some((_, twice)) = paths().enumerate().find(|(at, path)| paths().take(*at).any(|p| p == *path))
        {
            let help = format!("give its values as one list: --vary {twice}=1..3,8");
            return Err(Diagnostics::plain(format!("`{twice}` is varied twice"), help));
        }
        Ok(Self { axes, chosen: None })
    }

    pub fn points(&self) -> usize {
        let all = self.axes.iter().map(|axis| axis.values.len()).fold(1, usize::saturating_mul);
        self.chosen.as_ref().map_or(all, Vec::len)
    }

    pub fn coordinates(&self, point: usize) -> Vec<usize> {
        match &self.chosen {
            Some(chosen) => chosen[point].clone(),
            None => coordinates(point, &Vec::from_iter(self.axes.iter().map(|axis| axis.values.len()))),
        }
    }

    pub fn changes(&self, point: usize) -> Vec<Change> {
        self.axes.iter().zip(self.coordinates(point)).map(|(axis, index)| axis.change(index)).collect()
    }

    /// Each value of each axis.
    pub fn all_changes(&self) -> impl Iterator<Item = Change> {
        self.axes.iter().flat_map(|axis| (0..axis.values.len()).map(|index| axis.change(index)))
    }

    /// "a.cover=light, field.distance=5"
    pub fn name(&self, point: usize) -> String {
        self.changes(point)
            .iter()
            .map(|change| Part::Change(&change.to_string()).to_string())
            .collect::<Vec<_>>()
            .join(", ")
    }
}

/// Where a point lies on each of some axes of these sizes.
pub fn coordinates(point: usize, sizes: &[usize]) -> Vec<usize> {
    (0..sizes.len()).map(|axis| point / sizes[axis + 1..].iter().product::<usize>() % sizes[axis]).collect()
}

/// The number of points on axes of these sizes.
pub fn within_limit(sizes: impl Iterator<Item = usize>, limit: usize) -> Result<usize> {
    match sizes.fold(1, usize::saturating_mul) {
        points if points <= limit => Ok(points),
        points => Err(Diagnostics::plain(
            format!("this grid has {points} combinations of values, and the limit is {limit}"),
            "narrow a range, or give it a step: 0..40:5",
        )),
    }
}

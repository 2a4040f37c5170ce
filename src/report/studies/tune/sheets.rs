//! A tuning as CSV.

use super::{most_stalled, steps, worst};
use crate::studies::cells::bounds;
use crate::studies::varying;
use crate::{Cell, Sheet};
use study::tune::{Candidate, Tuned, Tuning};

/// A row for each goal of each change that meets them. Of several scenarios, a figure is named with its own.
pub(super) fn single_changes(tuned: &Tuned) -> Sheet {
    let mut rows = Vec::new();
    for candidate in tuned.answers().into_iter().filter(|it| it.meets()) {
        for step in steps(tuned, candidate) {
            rows.extend(candidate.readings.iter().enumerate().map(|(goal, reading)| {
                [&step[..], &[super::goal_name(tuned, goal).into()], &bounds(reading.estimate)].concat()
            }));
        }
    }
    Sheet::new("tune", ["path", "from", "to", "figure", "value", "low", "high"], rows)
}

pub(super) fn sheets(tuned: &Tuned) -> Vec<Sheet> {
    let Tuning { candidates, goals } = &tuned.tuning;
    let lead = |candidate: &Candidate| {
        [varying::cells(&tuned.space.grid, candidate.point), vec![candidate.meets().into()]].concat()
    };
    let figures = candidates.iter().flat_map(|candidate| {
        goals.iter().zip(&candidate.readings).map(move |((case, goal), reading)| {
            let (metric, subject) = goal.figure.split_once('.').unwrap_or((&goal.figure, ""));
            [
                &lead(candidate)[..],
                &[tuned.cases[*case].name(), metric, subject].map(Cell::from),
                &bounds(reading.estimate),
                &[reading.out_of_rounds.value.into()],
            ]
            .concat()
        })
    });
    let points = candidates.iter().map(|candidate| {
        let worst = worst(tuned, candidate);
        let marks = vec![
            (candidate.breach.is_none() && !candidate.is_gap).into(),
            candidate.verdict().name().into(),
            goals[worst].1.miss(candidate.readings[worst].estimate.value).into(),
            candidate.misses[0].into(),
            most_stalled(tuned, candidate).1.value.into(),
        ];
        [lead(candidate), marks].concat()
    });
    let columns = ["meets", "scenario", "metric", "subject", "value", "low", "high", "out_of_rounds"];
    vec![
        Sheet::new("tune", varying::columns(&tuned.space.grid, &columns), figures),
        Sheet::new(
            "points",
            varying::columns(
                &tuned.space.grid,
                &["meets", "legal", "verdict", "largest_miss", "miss_in_widths", "out_of_rounds"],
            ),
            points,
        ),
    ]
}

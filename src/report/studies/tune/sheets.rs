//! A tuning as CSV.

use super::{most_stalled, worst};
use crate::studies::cells::bounds;
use crate::studies::varying;
use crate::{Cell, Sheet};
use study::tune::{Candidate, Tuned, Tuning};

pub(super) fn sheets(tuned: &Tuned) -> Vec<Sheet> {
    let Tuning { candidates, goals } = &tuned.tuning;
    let lead = |candidate: &Candidate| {
        [varying::cells(&tuned.grid, candidate.point), vec![candidate.meets().into()]].concat()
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
        Sheet::new("tune", varying::columns(&tuned.grid, &columns), figures),
        Sheet::new(
            "points",
            varying::columns(
                &tuned.grid,
                &["meets", "legal", "verdict", "largest_miss", "miss_in_widths", "out_of_rounds"],
            ),
            points,
        ),
    ]
}

//! A tuning as CSV.

use crate::report::studies::cells::bounds;
use crate::report::studies::varying;
use crate::report::{Cell, Sheet};
use crate::study::tune::{Candidate, Tuned, Tuning};

impl Tuned {
    pub(super) fn sheets(&self) -> Vec<Sheet> {
        let Tuning { candidates, goals } = &self.tuning;
        let lead = |candidate: &Candidate| {
            [varying::cells(&self.grid, candidate.point), vec![candidate.meets().into()]].concat()
        };
        let figures = candidates.iter().flat_map(|candidate| {
            goals.iter().zip(&candidate.readings).map(move |((case, goal), reading)| {
                let (metric, subject) = goal.figure.split_once('.').unwrap_or((&goal.figure, ""));
                [
                    &lead(candidate)[..],
                    &[self.cases[*case].name(), metric, subject].map(Cell::from),
                    &bounds(reading.estimate),
                ]
                .concat()
            })
        });
        let points = candidates.iter().map(|candidate| {
            let worst = self.worst(candidate);
            let marks = vec![
                candidate.breach.is_none().into(),
                candidate.verdict().name().into(),
                goals[worst].1.miss(candidate.readings[worst].estimate.value).into(),
                candidate.misses[0].into(),
                self.most_stalled(candidate).1.value.into(),
            ];
            [lead(candidate), marks].concat()
        });
        let columns = ["meets", "scenario", "metric", "subject", "value", "low", "high"];
        vec![
            Sheet::new("tune", varying::columns(&self.grid, &columns), figures),
            Sheet::new(
                "points",
                varying::columns(
                    &self.grid,
                    &["meets", "legal", "verdict", "largest_miss", "miss_in_widths", "out_of_rounds"],
                ),
                points,
            ),
        ]
    }
}

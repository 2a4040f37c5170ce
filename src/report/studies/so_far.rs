//! The best that an unfinished search has found.

use super::army::parts;
use crate::Report;
use model::{Part, list};
use study::so_far::SoFar;

pub fn report(so_far: &SoFar) -> Report {
    let best = match so_far {
        SoFar::Lists(roster, lists) => {
            Vec::from_iter(lists.iter().map(|it| parts::describe(roster, it))).join("; ")
        }
        SoFar::Costs(roster, costs) => {
            list(costs.iter().map(|(unit, cost)| format!("{} at {cost}", roster.name(*unit))), "and")
        }
        SoFar::Values(changes) => {
            list(changes.iter().map(|it| Part::Change(&it.to_string()).to_string()), "and")
        }
    };
    let best = if best.is_empty() { "no change" } else { &best };
    let finding = format!("PARTIAL, and not checked by fresh trials. The best so far: {best}.");
    Report { title: "An unfinished search".into(), finding, ..Report::default() }
}

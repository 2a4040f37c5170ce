//! What the reports on a roster share.

use super::background;
use crate::{Block, thousands};
use engine::Effort;
use model::Spec;
use stats::Measure;
use study::Roster;

/// The subtitle of a roster's charts.
pub fn subtitle(roster: &Roster) -> String {
    format!("{} · {}", roster.battlefield.spec.name, start(&roster.battlefield.spec))
}

pub fn start(spec: &Spec) -> String {
    match spec.map.get().map(|map| map.grid()) {
        Some(grid) => format!("on the map of {} x {} squares", grid.width(), grid.height()),
        None => format!("{} paces apart", *spec.field.distance),
    }
}

/// How these scores were come by, in a sentence or two.
pub fn method<'a>(roster: &Roster, scores: impl IntoIterator<Item = &'a Measure>) -> Block {
    let (method, start) = (roster.battlefield.method, start(&roster.battlefield.spec));
    let seats = if roster.battlefield.seats_are_alike() {
        ""
    } else {
        ", and each force takes both sides' places in turn"
    };
    let effort = match method.effort {
        Effort::Trials(trials) => format!("from {} trials", thousands(trials)),
        Effort::Precision(precision) => format!("played to a precision of {precision}"),
    };
    let source = match scores.into_iter().all(|score| score.trials == 0) {
        true => "The scores are exact.".into(),
        false => {
            format!("A score with a ± (its 95% interval) is {effort}, seed {}.", roster.battlefield.spec.seed)
        }
    };
    Block::Text(format!("Fights start {start}{seats}. A score is wins plus half the draws. {source}"))
}

pub fn background(roster: &Roster, command: &str) -> Vec<Block> {
    let spec = &roster.battlefield.spec;
    let units: Vec<_> = roster.ids.iter().map(|id| &spec.units.0[id]).collect();
    [
        vec![Block::Heading("What this rests on".into())],
        background::profiles(spec, &units),
        vec![background::house_rules(&roster.tree)],
        background::repeat(command, [spec.seed]),
    ]
    .concat()
}

//! A traced fight on a map, as the page steps through it.

use super::api::{Replay, Step};
use model::map::Square;
use report::{Block, Report, printable};

/// The page draws the map itself, so the report loses its pictures, and the map in letters before each.
pub fn take(report: &mut Report) -> Vec<Replay> {
    let replays = report
        .body
        .iter()
        .filter_map(|block| if let Block::Replay(it) = block { Some(of(it)) } else { None });
    let replays = Vec::from_iter(replays);
    while let Some(at) =
        report.body.iter().rposition(|it| !replays.is_empty() && matches!(it, Block::Chart(_)))
    {
        report.body.drain(at - 1..=at);
    }
    replays
}

fn of(report::Replay { stage, rows, pieces, steps }: &report::Replay) -> Replay {
    let square = |square: Square| [square.x, square.y].map(usize::from);
    let steps = steps.iter().map(|step| Step {
        round: step.round,
        lines: step.lines.iter().flat_map(|it| it.lines()).map(printable).collect(),
        places: step.places.iter().map(|(who, place)| (*who, place.map(square))).collect(),
        arrows: step.arrows.iter().map(|(who, ends, kind)| (*who, ends.map(square), *kind)).collect(),
    });
    let pieces = pieces.iter().map(|(tag, side)| (tag.clone(), side.index())).collect();
    Replay { stage: stage.clone(), rows: rows.clone(), pieces, steps: steps.collect() }
}

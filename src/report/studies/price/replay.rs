//! Whether a price list holds under smart play.

use crate::studies::cells::bounds;
use crate::studies::finals;
use crate::studies::wording::{FigureKind, count};
use crate::{Report, Sheet, Table};
use study::price::{PriceList, Replay};

/// Puts the replays in front of a report on costs.
pub fn add(report: &mut Report, list: &PriceList, replays: &[Replay]) {
    let (spec, kind) = (&list.roster.battlefield.spec, FigureKind::Chance);
    let names = |replay: &Replay| match &list.items {
        Some(items) => (&*items[replay.index].gear.id, items[replay.index].gear.name(spec)),
        None => (&*list.roster.ids[replay.index], list.roster.name(replay.index)),
    };
    let mut replays = Vec::from_iter(replays);
    stats::rank(&mut replays, |it| it.shift.value.abs());
    let moved = replays.iter().find(|it| it.has_moved());
    let smart = finals::with_play(list.roster.plays);
    let lead = match (moved, &list.items) {
        _ if replays.is_empty() => ": there was no even fight to play again with smart sides".into(),
        (Some(it), Some(_)) => format!(
            ", and do not hold under smart play. {smart}, {} adds {} to an even fight, and not {}",
            names(it).1,
            kind.say_shift(it.smart),
            kind.say_shift(it.sensible)
        ),
        (Some(it), None) => format!(
            ", and do not hold under smart play. {smart}, the mean score of {} at equal points is {}, and not {}",
            names(it).1,
            kind.say(it.smart),
            kind.say(it.sensible)
        ),
        (None, Some(_)) => format!(
            ". {smart}, {} had a few fights again, which would show only a large change, and show none",
            count(replays.len(), "finalist")
        ),
        (None, None) => {
            format!(". {smart}, no unit's mean score at equal points surely moves by 5 percentage points")
        }
    };
    report.finding.insert_str(0, &format!("These costs are for sensible play{lead}. "));

    let (thing, caption, note) = match list.items {
        Some(_) => (
            "Item",
            "What an item adds to the score of an even fight",
            "In percentage points. These finalists are the items that did least for some carrier.",
        ),
        None => (
            "Unit",
            "Mean score in the fights at equal points",
            "A unit that gains from smart play is worth more than its cost to a good player.",
        ),
    };
    let cell = |estimate| if list.items.is_some() { kind.shift(estimate) } else { kind.cell(estimate) };
    let rows = replays.iter().map(|it| vec![names(it).1.into(), cell(it.sensible), cell(it.smart)]);
    let table = Table::new(caption, [thing, "Sensible play", "Smart play"], rows)
        .note(format!("{note} {}", finals::METHOD));
    report.body.splice(1..1, (!replays.is_empty()).then(|| table.into()));
    let rows = replays.iter().map(|it| {
        [&[names(it).0.into(), it.sensible.value.into()][..], &bounds(it.smart), &[it.out_of_rounds.into()]]
            .concat()
    });
    report.sheets.push(Sheet::new(
        "finalists",
        [&thing.to_lowercase(), "sensible", "smart", "low", "high", "out_of_rounds"],
        rows,
    ));
}

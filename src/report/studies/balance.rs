//! The report on the costs that balance a game.

use super::army::factions;
use super::roster;
use super::wording::{even, pasted};
use crate::{Axis, Bar, Block, Cell, Chart, Plot, Report, Sheet, Table, ThemeColour, percent};
use model::list;
use study::Verdict;
use study::balance::Balanced;

pub fn report(balanced: &Balanced, command: &str) -> Report {
    let Balanced { roster, before, after, .. } = balanced;
    let (last, has_factions) = (balanced.last(), roster.factions().0.len() > 1);
    let tournaments = match after {
        Some(after) => vec![("Before", &before.tournament), ("After", &after.tournament)],
        None => vec![("Score", &before.tournament)],
    };
    let mut units = last.lists.units();
    units.sort_by_key(|unit| (last.lists.offers[*unit].faction, std::cmp::Reverse(balanced.cost(*unit))));
    let listed = |unit: usize| balanced.listed[unit].map_or(Cell::Empty, |cost| cost.value().into());
    let rows = units.iter().map(|&unit| {
        let new =
            if balanced.changed().contains(&unit) { balanced.cost(unit).value().into() } else { Cell::Empty };
        let scores = tournaments.iter().map(|(_, tournament)| factions::best_score(tournament, unit));
        [roster.name(unit).into(), listed(unit), new].into_iter().chain(scores).collect()
    });
    let columns = ["Unit", "Cost", "New cost"].into_iter().chain(tournaments.iter().map(|it| it.0));
    let table = Table::new("The units, and the score of the best list that has each", columns, rows)
        .note("Costs are with gear. A unit is worth fielding if its best list scores 45% or more against some faction's mix.");
    let mut body = Vec::from_iter(has_factions.then(|| factions::table(roster, &tournaments).into()));
    body.extend([table.into(), Block::Text(factions::METHOD.into())]);
    let subtitle = format!("{} · {} points", roster::subtitle(roster), last.lists.budget);
    body.extend(has_factions.then(|| factions::chart(roster, &tournaments, &subtitle).into()));
    body.push(chart(balanced, &units, &subtitle).into());
    if !balanced.changed().is_empty() {
        let lead =
            "To paste at the top of a file that includes this one. A unit's own cost leaves out its items:";
        body.extend([Block::Text(lead.into()), pasted(&balanced.proposal())]);
    }
    let costs =
        last.lists.units().into_iter().map(|unit| {
            vec![roster.ids[unit].as_str().into(), listed(unit), balanced.cost(unit).value().into()]
        });
    let mut sheets = vec![Sheet::new("balance", ["unit", "cost", "new_cost"], costs)];
    sheets.extend(has_factions.then(|| factions::sheet(roster, &last.tournament)));
    sheets.push(factions::units_sheet(roster, &last.tournament, &units, &|unit| balanced.cost(unit).value()));
    Report {
        title: format!("Balanced costs at {} points for {}", last.lists.budget, roster.battlefield.spec.name),
        finding: finding(balanced),
        body,
        background: roster::background(roster, command),
        sheets,
        ..Report::default()
    }
}

fn finding(balanced: &Balanced) -> String {
    let (roster, last) = (&balanced.roster, balanced.last());
    let change = |unit: usize| match balanced.listed[unit] {
        Some(listed) => format!("{} {listed} to {}", roster.name(unit), balanced.cost(unit)),
        None => format!("{} at {}", roster.name(unit), balanced.cost(unit)),
    };
    let changes = list(balanced.changed().into_iter().map(change), "and");
    let lead = match (last.verdict(), changes.is_empty()) {
        (Verdict::Fail, true) => {
            "No costs were found that balance this game, nor any that come nearer than these.".into()
        }
        (Verdict::Fail, false) => {
            format!("No costs were found that balance this game. The nearest: {changes}.")
        }
        (_, true) => "No cost needs to change.".into(),
        (_, false) => format!("{changes}."),
    };
    let weak = |verdict: Verdict| {
        let units = last.weak_units().into_iter().filter(|it| it.2 == verdict).map(|(unit, score, _)| {
            let kept = if balanced.kept.contains(&unit) { ", which is kept" } else { "" };
            let score = score.map_or("no list can pay for it".into(), |score| percent(score.estimate()));
            format!("{} at a cost of {}{kept} ({score})", roster.name(unit), balanced.cost(unit))
        });
        list(units, "and")
    };
    let units = match [Verdict::Fail, Verdict::Undecided].map(weak) {
        [failed, _] if !failed.is_empty() => format!("Not worth fielding: {failed}."),
        [_, close] if !close.is_empty() => {
            format!("Too close to call: {close}. Every other unit is worth fielding.")
        }
        _ => "Every unit is worth fielding.".into(),
    };
    let all = [lead, factions::standing(roster, &last.tournament), cause(balanced), units];
    Vec::from_iter(all.into_iter().filter(|it| !it.is_empty())).join(" ")
}

/// The units that carry the stronger of two uneven factions.
fn cause(balanced: &Balanced) -> String {
    let last = balanced.last();
    let Some(([weak, strong], ..)) = last.weak_factions().into_iter().find(|it| it.2 == Verdict::Fail) else {
        return String::new();
    };
    let meetings =
        last.tournament.meetings.iter().filter(|it| it.pair.contains(&weak) && it.pair.contains(&strong));
    let members = Vec::from_iter(meetings.flat_map(|it| &it.mixes[usize::from(it.pair[1] == strong)]));
    let units = last
        .lists
        .units()
        .into_iter()
        .filter(|unit| members.iter().any(|it| it.entry.list.counts[*unit] > 0));
    let name = |unit: usize| {
        format!(
            "{}{}",
            balanced.roster.name(unit),
            if balanced.kept.contains(&unit) { " (whose cost is kept)" } else { "" }
        )
    };
    format!("That lead comes from {}.", list(units.map(name), "and"))
}

fn chart(balanced: &Balanced, units: &[usize], subtitle: &str) -> Chart {
    let colours = [ThemeColour::Nth(0), ThemeColour::Nth(1)];
    let bars = units.iter().filter_map(|&unit| {
        let score = balanced.last().tournament.best_with(unit)?.0.score;
        let label = format!("{}, at {}", balanced.roster.name(unit), balanced.cost(unit));
        let has_failed = study::balance::verdict(score) == Verdict::Fail;
        Some(Bar { label, value: score.estimate(), colour: colours[usize::from(has_failed)] })
    });
    let legend = vec![("Worth fielding".into(), colours[0]), ("Not worth fielding".into(), colours[1])];
    let axis = Axis::chance("Score of the best list that has it");
    Chart::new(
        "units",
        "Which units are worth their points",
        subtitle,
        Plot::Bars { axis, bars: bars.collect(), legend, mark: Some(even()) },
    )
}

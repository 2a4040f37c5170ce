//! The wording that the reports on builds share.

use super::gear;
use crate::studies::cells::bounds;
use crate::studies::wording::{count, toml_key, toml_text};
use crate::studies::{stalemate, varying};
use crate::{
    Axis, Block, Categories, Cell, Chart, Panel, Plot, Series, Sheet, Style, Table, ThemeColour, thousands,
};
use model::spec::{Kind, Unit};
use model::{Placed, list};
use stats::Estimate;
use study::builds::{Point, ScoredBuild, Search, Survey, Worth, at_most};
use study::{Case, Grid};

pub fn unit<'a>(search: &Search<'a>) -> &'a Unit {
    &search.cases[0].spec.units.0[search.id]
}

pub fn scenarios(cases: &[Case]) -> String {
    if cases.len() > 3 {
        format!("{} scenarios", cases.len())
    } else {
        list(cases.iter().map(Case::name), "and")
    }
}

/// A figure that rests on the race's few trials, and so has no decimals.
pub fn roughly(chance: f64) -> String {
    let bounded = Estimate::exact(chance.clamp(1e-9, 1.0 - 1e-9));
    Cell::Chance(bounded).display(&Style { digits: Some(0), ..Style::default() })
}

/// The same in a sentence: "about 7%", "under 1%".
pub fn about(chance: f64) -> String {
    match roughly(chance).split_at(1) {
        ("<", rest) => format!("under {rest}"),
        (">", rest) => format!("over {rest}"),
        (first, rest) => format!("about {first}{rest}"),
    }
}

/// "body 6, combat 5 and defense 5": the stats that do something. Without `worths`, all that it has.
pub fn describe(search: &Search, build: &[i32], worths: &[Worth]) -> String {
    let stats = search.space.stats.iter().zip(build).zip(0..);
    let stats =
        stats.filter(|((_, value), at)| worths.get(*at).map_or(**value > 0, |worth: &Worth| !worth.is_idle));
    let stats = list(stats.map(|((name, value), _)| format!("{name} {value}")), "and");
    match gear::names(search, build) {
        None => stats,
        Some(items) => {
            let items = if items.is_empty() { "no items".into() } else { list(items, "and") };
            if stats.is_empty() { items } else { format!("{stats}, carrying {items}") }
        }
    }
}

/// A row for each kind, with these columns in front of the stats that do something.
pub fn table<'a>(
    caption: &str,
    front: &[&str],
    rows: impl Iterator<Item = (Vec<Cell>, &'a ScoredBuild)>,
    search: &Search,
    worths: &[Worth],
) -> Table {
    let shown = || (0..worths.len()).filter(|stat| !worths[*stat].is_idle);
    let columns =
        front.iter().copied().chain(["Alike"]).chain(shown().map(|stat| &*search.space.stats[stat]));
    let columns = columns.chain(search.space.gear.as_ref().map(|_| "Carries"));
    let rows: Vec<_> = rows.collect();
    let shares: Vec<_> = rows.iter().map(|(_, entry)| entry.out_of_rounds).collect();
    let rows = rows.into_iter().map(|(cells, entry)| {
        let items = gear::names(search, &entry.build).map(|names| names.join(", ").into());
        let stats = shown().map(|stat| entry.build[stat].into()).chain(items);
        cells.into_iter().chain([thousands(entry.equivalent.into()).into()]).chain(stats).collect()
    });
    stalemate::with_column(Table::new(caption, columns, rows), front.len(), shares)
}

pub fn ranked(entries: &[ScoredBuild]) -> impl Iterator<Item = (Vec<Cell>, &ScoredBuild)> {
    entries
        .iter()
        .zip(1..)
        .map(|(entry, rank)| (vec![Cell::Whole(rank), Cell::Chance(entry.score.estimate())], entry))
}

/// The main sheet. An entry has a weight only in a mix.
pub fn sheet<'a>(search: &Search, entries: impl Iterator<Item = (&'a ScoredBuild, Option<f64>)>) -> Sheet {
    let entries: Vec<_> = entries.collect();
    let weight = entries.iter().any(|(_, weight)| weight.is_some()).then_some("weight");
    let stats = search.space.stats.iter().map(String::as_str);
    let rows = entries.iter().zip(1..).map(|((entry, weight), rank)| {
        let figures =
            bounds(entry.score.estimate()).into_iter().chain([Cell::Whole(entry.equivalent.into())]);
        let stats = entry.build[..search.space.stats.len()].iter().map(|value| Cell::from(*value));
        let last = weight.map(Cell::from).into_iter().chain(gear::cells(search, &entry.build));
        std::iter::once(Cell::Whole(rank)).chain(figures).chain(stats).chain(last).collect()
    });
    Sheet::new(
        "builds",
        ["rank", "score", "low", "high", "equivalent"]
            .into_iter()
            .chain(stats)
            .chain(weight)
            .chain(gear::columns(search).iter().copied()),
        rows,
    )
    .with("out_of_rounds", entries.iter().map(|(entry, _)| entry.out_of_rounds.value))
}

/// The main sheets of all points as one.
pub fn sheet_by_point(grid: &Grid, points: &[Point], sheet: impl Fn(&Point) -> Sheet) -> Sheet {
    let rows = points.iter().enumerate().flat_map(|(at, point)| {
        sheet(point).rows.into_iter().map(move |row| [varying::cells(grid, at), row].concat())
    });
    Sheet::new("builds", [varying::columns(grid, &[]), sheet(&points[0]).columns].concat(), rows)
}

pub fn means_sheet(search: &Search, worths: &[Worth]) -> Sheet {
    let worths = if search.space.is_complete() { worths } else { &[] };
    let rows = search.space.stats.iter().zip(worths).flat_map(|(name, worth)| {
        worth.means.iter().map(|(value, mean)| vec![name.as_str().into(), (*value).into(), (*mean).into()])
    });
    Sheet::new("stats", ["stat", "value", "mean_score"], rows)
}

/// What the search shows about the game. `top` says which builds the `leaders` are.
pub fn lessons(
    search: &Search,
    survey: &Survey,
    worths: &[Worth],
    leaders: &[ScoredBuild],
    top: &str,
) -> Vec<Block> {
    let named = |which: fn(&Worth) -> bool| {
        list(
            search.space.stats.iter().zip(worths).filter(|(_, worth)| which(worth)).map(|(name, _)| name),
            "and",
        )
    };
    let (maxed, idle) = (named(|worth| worth.is_maxed && !worth.is_idle), named(|worth| worth.is_idle));
    let mut lessons = vec![
        if maxed.is_empty() {
            format!("No stat is maxed out in {top}.")
        } else {
            format!("Maxed out in {top}: {maxed}.")
        },
        if idle.is_empty() {
            "Every stat does something here.".into()
        } else {
            format!("No use here: {idle}.")
        },
        format!(
            "The median build scores {}. Kinds of build within five percentage points of the best: \
            about {} of {}.",
            about(survey.median),
            thousands(survey.near as u64),
            thousands(survey.kinds as u64)
        ),
    ];
    // Builds that were bred for their score say nothing of a typical one.
    lessons.truncate(lessons.len() - usize::from(!survey.is_complete));
    lessons.extend(gear::lessons(search, leaders, top));
    vec![Block::Text("What this shows about the game:".into()), Block::List(lessons)]
}

/// The mean score by each value of each stat that does something.
pub fn chart(search: &Search, worths: &[Worth], score: &str) -> Option<Block> {
    let shown =
        search.space.stats.iter().zip(worths).filter(|(_, worth)| !worth.is_idle && worth.means.len() > 1);
    let panels = shown.map(|(name, Worth { means, .. })| {
        let values = means.iter().map(|(_, mean)| Estimate::exact(*mean)).collect();
        let series = vec![Series { name: String::new(), colour: ThemeColour::Nth(0), values }];
        let (x, y) = (Categories::new("", means.iter().map(|(value, _)| value)), Axis::chance(score));
        Panel { title: name.clone(), plot: Plot::Curves { x, y, series, mark: None } }
    });
    let chart = Chart {
        name: "stats".into(),
        title: "What each stat is worth".into(),
        subtitle: format!(
            "{} · {} · the mean over all builds with that value",
            unit(search).name,
            scenarios(search.cases)
        ),
        panels: panels.collect(),
    };
    (!chart.panels.is_empty() && search.space.is_complete()).then(|| chart.into())
}

/// The unit with this build. Stats at 0 are written too, so that it can be laid over another.
pub fn toml(search: &Search, build: &[i32]) -> Block {
    let (unit, key, quoted) = (search.equipped(build), toml_key, toml_text);
    let ids = |ids: &[Placed<String>]| ids.iter().map(|id| quoted(id)).collect::<Vec<_>>().join(", ");
    let mut lines =
        vec![format!("[units.{}]\nname = {}\ntier = {}", key(&unit.id), quoted(&unit.name), unit.tier)];
    lines
        .extend(search.space.stats.iter().zip(build).map(|(name, value)| format!("{} = {value}", key(name))));
    let gear = [("equipment", &unit.equipment), ("abilities", &unit.abilities)];
    lines.extend(
        gear.iter()
            .filter(|(_, items)| !items.is_empty() || search.space.gear.is_some())
            .map(|(key, items)| format!("{key} = [{}]", ids(items))),
    );
    Block::Code(lines.join("\n"))
}

/// What the score is, and what became of the unit's copies on the other side.
pub fn meaning(search: &Search) -> String {
    let figure = |case: &Case| match case.spec.kind {
        Some(Kind::Check) => "its chance to win the check",
        Some(Kind::Infiltration) => "its team's chance to reach the goal",
        Some(Kind::Campaign) => "the chance that the campaign ends its way",
        _ => "its side's wins plus half the draws",
    };
    let faces_itself = search.cases.iter().any(|case| case.spec.faces_itself(search.id));
    let figures: std::collections::BTreeSet<_> = search.cases.iter().map(figure).collect();
    let mean = if search.cases.len() > 1 { ", as a mean over the files" } else { "" };
    let copies =
        if faces_itself { " Where it meets itself, the opposing copies keep the file's build." } else { "" };
    format!("A build's score is {}{mean}.{copies}", list(figures, "or"))
}

pub fn method(search: &Search, survey: &Survey) -> String {
    let is_exact = survey.top.iter().all(|entry| entry.score.trials == 0);
    format!(
        "Builds that play alike are of one kind, and Alike counts them. Here there are {} and {}. {} \
        With 99% confidence, no build{} beats the first by more than {}.",
        count(survey.builds as usize, if survey.is_complete { "legal build" } else { "tried build" }),
        count(survey.kinds, "kind"),
        match is_exact {
            true => "The listed scores are exact.".into(),
            false => format!(
                "The listed scores are from fresh trials, seed {}; each ± is a 95% interval.",
                search.cases[0].spec.seed
            ),
        },
        if survey.is_complete { "" } else { " that was tried" },
        at_most(survey.slack)
    )
}

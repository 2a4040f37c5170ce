//! The price list of units.

use super::costs::{self, Row};
use super::matchups::{Matchups, tidy};
use crate::studies::roster;
use crate::studies::wording::count;
use crate::{Block, Cell, Chart, Plot, Report, Sheet, Table};
use study::price::{Deal, Fight, Listed, PriceList, rounded};

const WORST_SHOWN: usize = 5;
const MOST_TOLD: usize = 12;

/// A mixed fight, with what each side costs.
type Costed<'a> = (&'a Fight, [f64; 2]);

pub fn report(list: &PriceList) -> Report {
    let PriceList { roster, prices, .. } = list;
    let matchups = Matchups::new(roster, prices);
    let rows = matchups.priced.iter().map(|&(unit, cost)| {
        let best = prices.best[unit].unwrap_or(cost);
        Row {
            id: &roster.ids[unit],
            name: roster.name(unit),
            cost,
            best,
            listed: list.listed_unit(unit, best),
        }
    });
    let rows: Vec<_> = rows.collect();
    let mut fights = prices.costed_fights();
    stats::rank(&mut fights, miss);
    let alone = matchups.priced.iter().zip(&rows).map(|(&(unit, _), row)| {
        vec![prices.alone[unit].map_or(Cell::Empty, |alone| row.like(alone.value).into())]
    });
    let mut body = vec![costs::table("Unit", &rows, &["Alone"], alone).note(note(&fights)).into()];
    body.extend(worst(list, &fights).into_iter().chain(matchups.blocks()));
    if rows.len() > 1 {
        body.extend(costs::toml(list));
        let charts = [
            Some(("costs", "What each unit should cost", costs::bars(&rows))),
            (!fights.is_empty()).then(|| ("squads", "How well the costs fit mixed squads", fit(&fights))),
        ];
        let charts = charts.into_iter().flatten().chain(matchups.charts());
        body.extend(
            charts.map(|(name, title, plot)| Chart::new(name, title, roster::subtitle(roster), plot).into()),
        );
    }
    let mut sheets = costs::sheets("unit", &rows, matchups.unpriced().map(|unit| &*roster.ids[unit]));
    sheets.extend(matchups.sheets().into_iter().chain([sheet(list, &fights)]));
    // The advice has named them, where it speaks of changes.
    let deals =
        if comparable(list, &rows).is_none() { costs::deals(&rows, list.scale) } else { String::new() };
    Report {
        title: format!("Point costs for {}", roster.battlefield.spec.name),
        finding: finding(list, &rows, &fights) + &deals + &matchups.stalemates(),
        body,
        sheets,
        ..Report::default()
    }
}

fn finding(list: &PriceList, rows: &[Row], fights: &[Costed]) -> String {
    if rows.len() < 2 {
        return format!(
            "No unit can be priced: none has an even fight with {}.",
            list.roster.name(list.prices.anchor)
        );
    }
    let misses =
        [2, 20].map(|part| fights.get(fights.len() / part).map(|it| (100.0 * (miss(it) - 1.0)).ceil()));
    let fit = match misses {
        [Some(typical), Some(rare)] => format!(
            "No one cost fits every fight: in half of {}, the sides' points differ by up to {typical}%, \
            and in one in twenty by {rare}% or more.",
            count(fights.len(), "even fight") + " of mixed squads"
        ),
        _ => "No mixed squads had an even fight, so each unit is priced among its own kind alone.".into(),
    };
    format!("{} {fit}", advice(list, rows))
}

/// The listed costs, if each unit has one and they are on the anchor's scale.
fn comparable(prices: &PriceList, rows: &[Row]) -> Option<Vec<Listed>> {
    Option::from_iter(rows.iter().map(|row| row.listed)).filter(|_| (prices.scale - 1.0).abs() < 1e-6)
}

/// What to change, or else what to charge.
fn advice(prices: &PriceList, rows: &[Row]) -> String {
    let cost = |row: &Row| rounded(row.cost.value, row.best);
    let listed = comparable(prices, rows);
    let mut told: Vec<_> = match &listed {
        None => rows.iter().map(|row| format!("{} for {}", cost(row), row.name)).collect(),
        Some(listed) => {
            let wrong = rows.iter().zip(listed).filter(|(_, listed)| listed.deal != Deal::Fair);
            Vec::from_iter(
                wrong.map(|(row, listed)| format!("{} from {} to {}", row.name, listed.cost, cost(row))),
            )
        }
    };
    if told.len() > MOST_TOLD {
        told.splice(MOST_TOLD - 1.., ["the others as in the table".into()]);
    }
    match (listed, told.is_empty()) {
        (None, _) => format!("Charge {}.", model::list(told, "and")),
        (_, false) => format!("Change {}.", model::list(told, "and")),
        (_, true) => "Keep the listed costs: none is surely more than 10% off.".into(),
    }
}

fn note(fights: &[Costed]) -> &'static str {
    if fights.is_empty() {
        return "Cost is with gear. Low to high is a 95% interval, which covers the disagreement between matchups.";
    }
    "Cost is with gear, in mixed squads. Low to high holds the doubt about it, and how far it misses in 19 of 20 \
    of the unit's fights. Alone is its cost among its own kind, without a leader. A verdict \
    holds a listed cost against the cost itself."
}

/// The factor by which the points miss an even fight.
fn miss((_, [own, enemy]): &Costed) -> f64 {
    (own / enemy).max(enemy / own)
}

fn sides(fight: &Fight, name: &dyn Fn(usize) -> String) -> [String; 2] {
    [(fight.own.shares(), fight.own.leader), (fight.enemy.clone(), fight.enemy_leader)].map(
        |(counts, leader)| {
            let fielded = counts.into_iter().enumerate().filter(|(_, count)| *count >= 0.05);
            let fielded = fielded.map(|(unit, count)| {
                let leads = if leader == Some(unit) { " (leads)" } else { "" };
                format!("{} × {}{leads}", (10.0 * count).round() / 10.0, name(unit))
            });
            fielded.collect::<Vec<_>>().join(", ")
        },
    )
}

fn worst(list: &PriceList, fights: &[Costed]) -> Option<Block> {
    let rows = fights.iter().take(WORST_SHOWN).map(|(fight, points)| {
        let (sides, cheap) =
            (sides(fight, &|unit| list.roster.name(unit).into()), usize::from(points[1] < points[0]));
        [cheap, 1 - cheap]
            .into_iter()
            .flat_map(|side| [sides[side].clone().into(), tidy(points[side]).into()])
            .collect()
    });
    let table = Table::new(
        "The mixed squads that the costs fit worst",
        ["Squad", "Points", "Is even with", "Points"],
        rows,
    );
    (!fights.is_empty()).then(|| table.note(format!("All {} are in squads.csv.", fights.len())).into())
}

fn fit(fights: &[Costed]) -> Plot {
    let points = fights.iter().map(|(_, [own, enemy])| (*own, *enemy, String::new())).collect();
    Plot::Fit {
        x: "Points of a squad".into(),
        y: "Points of the enemies that are even with it".into(),
        points,
    }
}

fn sheet(list: &PriceList, fights: &[Costed]) -> Sheet {
    let rows = fights.iter().map(|(fight, [own_points, enemy_points])| {
        let [own, enemy] = sides(fight, &|unit| list.roster.ids[unit].clone());
        vec![own.into(), (*own_points).into(), enemy.into(), (*enemy_points).into()]
    });
    Sheet::new("squads", ["squad", "points", "even_with", "even_points"], rows)
}

//! The report on a ladder of named difficulties.

use super::background::dice_rules;
use crate::{Axis, Block, Categories, Cell, Chart, Plot, Report, Series, Sheet, Table, ThemeColour, percent};
use model::list;
use model::spec::Rules;
use stats::Estimate;
use study::table::{Ladder, Rung};

/// A rung that is further from its goal is said to be.
const NEAR: f64 = 0.05;

pub fn page(ladder: &Ladder, rules: &Rules) -> Report {
    let Ladder { pools, typical, rungs } = ladder;
    let caption = "Chance to pass a check of each difficulty";
    let rows = pools.iter().enumerate().map(|(at, pool)| {
        std::iter::once((*pool).into()).chain(rungs.iter().map(|rung| cell(rung, at))).collect()
    });
    let columns = std::iter::once("Dice".into()).chain(rungs.iter().map(label));
    let by_pool = Table { note: dice_rules(rules), ..Table::new(caption, columns, rows) };
    let series = rungs.iter().enumerate().map(|(nth, rung)| Series {
        name: label(rung),
        colour: ThemeColour::Nth(nth),
        values: rung.odds.figures.iter().map(|row| Estimate::exact(row[0])).collect(),
    });
    let (x, y) = (Categories::new("Dice", pools), Axis::chance("Success"));
    let curves = Plot::Curves { x, y, series: series.collect(), mark: None };
    let mut body = Vec::from_iter(typical.map(|typical| chosen(rungs, typical)));
    body.extend([by_pool.into(), Chart::new("ladder", caption, "Exact", curves).into()]);
    Report {
        title: "Difficulties".into(),
        finding: finding(ladder),
        body,
        sheets: vec![sheet(ladder, "table", "rung")],
        ..Report::default()
    }
}

pub fn sheet(Ladder { pools, rungs, .. }: &Ladder, name: &str, first: &str) -> Sheet {
    let rows = rungs.iter().flat_map(|rung| {
        pools.iter().enumerate().map(move |(at, pool)| {
            vec![rung.name.as_str().into(), rung.dr.into(), rung.need.into(), (*pool).into(), cell(rung, at)]
        })
    });
    Sheet::new(name, [first, "dr", "need", "pool", "success"], rows)
}

fn cell(Rung { odds, .. }: &Rung, pool: usize) -> Cell {
    match &odds.fractions {
        Some(fractions) => fractions[pool][0].as_str().into(),
        None => Cell::Chance(Estimate::exact(odds.figures[pool][0])),
    }
}

fn label(Rung { name, dr, need, .. }: &Rung) -> String {
    match need {
        1 => format!("{name} (DR {dr})"),
        _ => format!("{name} (DR {dr}, need {need})"),
    }
}

fn chosen(rungs: &[Rung], typical: i32) -> Block {
    let rows = rungs.iter().map(|Rung { name, dr, need, goal, .. }| {
        let chance = Cell::Chance(Estimate::exact(goal.unwrap_or_default()[1]));
        vec![name.as_str().into(), (*dr).into(), (*need).into(), chance]
    });
    let columns = ["Difficulty", "DR", "Successes needed", &format!("Chance with {typical} dice")];
    Table::new("The difficulties", columns, rows).into()
}

fn finding(Ladder { typical, rungs, .. }: &Ladder) -> String {
    let Some(typical) = typical else {
        return format!("These are the odds of {}.", list(rungs.iter().map(label), "and"));
    };
    let said = rungs.iter().map(|rung| {
        let [goal, chance] = rung.goal.unwrap_or_default();
        let miss = (goal - chance).abs() > NEAR;
        let miss = if miss {
            format!(", the nearest to {:.0}% that keeps the order", 100.0 * goal)
        } else {
            String::new()
        };
        format!(
            "{} is DR {} with a need of {} ({}{miss})",
            rung.name,
            rung.dr,
            rung.need,
            percent(Estimate::exact(chance))
        )
    });
    format!("For {typical} dice, {}.", list(said, "and"))
}

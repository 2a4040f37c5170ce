//! The reports on builds where plans of their own matter. They lead with the finalists.

use super::parts;
use crate::studies::finals::{self, Told};
use crate::studies::stalemate;
use crate::studies::varying::{cells, columns};
use crate::{Block, Cell, Report, Sheet, Table, percent};
use study::builds::{Finals, Point, ScoredBuild, Search, Varied, Worth};

pub fn report(search: &Search, finals: &Finals, worths: &[Worth], screening: Report) -> Report {
    let told = told(search, finals, worths);
    let own = finals.own.map_or(String::new(), |own| {
        format!(" Your own scores {}{}.", percent(own.score.estimate()), stalemate::aside(own.out_of_rounds))
    });
    let finding = finals::finding(finals.plays, &told, "build") + &own + &finals::caveat("build");
    let mut body = Vec::from(finals::blocks(&told, "Build", &screening.title));
    body.push(Block::Text("The first, to paste into a file:".into()));
    body.push(parts::toml(search, &finals.finalists[0].entry.build));
    finals::over(screening, finals.plays, finding, body, vec![sheet(search, finals)])
}

/// A point at which they do not has the rows of its search.
pub fn varied(search: &Search, Varied { grid, points, .. }: &Varied, screening: Report) -> Report {
    let smart = points.iter().enumerate().filter_map(|(at, point)| Some((at, point.finals.as_ref()?)));
    let smart: Vec<_> =
        smart.map(|(at, finals)| (at, finals.plays, told(search, finals, &[]).swap_remove(0))).collect();
    let Some(((first, sides, _), (last, ..))) = smart.first().zip(smart.last()) else { return screening };
    let has_mix = points[0].mix.is_some();
    let chance = |it: &Told| it.weight.map_or(it.replayed.score.estimate(), stats::Estimate::exact);
    let [first, last] = [(first, &smart[0].2), (last, &smart[smart.len() - 1].2)]
        .map(|(at, best)| format!("{} at {}", percent(chance(best)), grid.name(*at)));
    let finding = format!(
        "{}, the {} {first}, and {last}.{}",
        if smart.iter().all(|it| it.1 == *sides) {
            finals::with_play(*sides)
        } else {
            "With plans made for each"
        },
        if has_mix { "most played finalist has a weight of" } else { "best finalist scores" },
        finals::caveat("build")
    );
    let rows = smart.iter().map(|(at, _, best)| {
        [cells(grid, *at), vec![Cell::Chance(chance(best)), best.entry.0.as_str().into()]].concat()
    });
    let names = columns(grid, &[if has_mix { "Weight" } else { "Score" }, "Build"]);
    let table = Table::new("The first finalist at each value, with plans of its own", names, rows);
    let table = stalemate::with_column(
        table,
        grid.axes.len() + 1,
        smart.iter().map(|it| it.2.replayed.out_of_rounds),
    );
    let of = |point: &Point| {
        point.finals.as_ref().map_or_else(|| super::vary::sheet(point, search), |it| sheet(search, it))
    };
    finals::over(
        screening,
        *sides,
        finding,
        vec![table.into()],
        vec![parts::sheet_by_point(grid, points, of)],
    )
}

fn told(search: &Search, finals: &Finals, worths: &[Worth]) -> Vec<Told> {
    finals::told(&finals.finalists, |entry| (parts::describe(search, &entry.build, worths), entry.score))
}

fn sheet(search: &Search, finals: &Finals) -> Sheet {
    let entries = finals.finalists.iter().map(|it| {
        (
            ScoredBuild {
                score: it.replayed.score,
                out_of_rounds: it.replayed.out_of_rounds,
                ..it.entry.clone()
            },
            it.weight,
        )
    });
    let entries: Vec<_> = entries.collect();
    parts::sheet(search, entries.iter().map(|(entry, weight)| (entry, *weight)))
}

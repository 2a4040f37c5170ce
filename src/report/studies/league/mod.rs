//! The report on a league.

mod finding;

use super::cells::bounds;
use super::wording::{even, marked};
use super::{finals, roster, stalemate};
use crate::{Axis, Bar, Block, Categories, Cell, Chart, Plot, Report, Sheet, Table, ThemeColour, percent};
pub use finding::{finding, stalemates};
use model::list;
use stats::Estimate;
use std::collections::HashSet;
use study::Roster;
use study::league::League;

const CYCLES_SHOWN: usize = 8;
const BETTERS_SHOWN: usize = 4;
const STALLED_NOTE: &str = "† Over 5% of these fights run out of rounds, and each of those scores a half.";

pub fn report((roster, league): &(Roster, League), command: &str) -> Report {
    let size = league.size;
    let subtitle = format!("{} · {size} against {size}", roster::subtitle(roster));
    let mut body = vec![ranking(league).into(), matchups(league).into()];
    body.extend(stalemates(roster, league));
    body.extend(rings(league, &league.cycles()));
    body.push(roster::method(roster, league.scores.iter().flatten()));
    body.extend([heat_map(league, &subtitle).into(), bars(league, &subtitle).into()]);
    let mut report = Report {
        title: format!("League of {}, {size} against {size}", roster.battlefield.spec.name),
        finding: finding(roster, league),
        body,
        background: vec![matrix(league).into()],
        sheets: sheets(league),
        ..Report::default()
    };
    if let Some(all) = &league.screening {
        let (title, finding) =
            (report.title, "The finalists are those of the equilibrium, and the best of the rest.".into());
        let screening = Report {
            title,
            finding,
            body: vec![ranking(all).into()],
            sheets: sheets(all),
            ..Report::default()
        };
        let whole = finals::over(screening, roster.plays, report.finding, report.body, report.sheets);
        report = Report { background: [report.background, whole.background].concat(), ..whole };
    } else if roster.is_smart() {
        report.body.push(Block::Text(finals::METHOD.into()));
    }
    report.background.extend(roster::background(roster, command));
    report
}

/// Gives the cell for one unit's score against another, with a mark where their fights stall.
fn score_cells(league: &League) -> impl Fn(usize, usize) -> Cell {
    let stalled: HashSet<_> = league.stalled.iter().map(|stalled| stalled.units).collect();
    move |a, b| marked(Cell::Chance(league.scores[a][b].estimate()), stalled.contains(&[a.min(b), a.max(b)]))
}

fn with_stalled_note(table: Table) -> Table {
    let is_marked = table.rows.iter().flatten().any(|cell| matches!(cell, Cell::Marked(_)));
    if is_marked { table.note(STALLED_NOTE) } else { table }
}

pub fn ranking(league: &League) -> Table {
    let rows = league.standings.iter().enumerate().map(|(index, unit)| {
        let rank = format!("{}{}", if league.is_tied(index) { "=" } else { "" }, unit.rank);
        let mut betters: Vec<_> =
            league.betters(index).into_iter().map(|other| league.name(other).to_string()).collect();
        if betters.len() > BETTERS_SHOWN {
            let rest = betters.split_off(BETTERS_SHOWN - 1);
            betters.push(format!("{} more", rest.len()));
        }
        let [score, weight] = [unit.score.estimate(), Estimate::exact(unit.weight)].map(Cell::Chance);
        vec![rank.into(), unit.name.as_str().into(), score, weight, list(betters, "and").into()]
    });
    let table = Table::new("Ranking", ["Rank", "Unit", "Mean score", "Equilibrium", "Outclassed by"], rows).note(
        "Units marked = cannot be told apart. Equilibrium: how often a player who wants to win would field it. \
        Outclassed: the other unit does at least as well against every opponent, as far as the trials can tell.",
);
    stalemate::with_column(table, 3, league.standings.iter().map(|unit| unit.out_of_rounds))
}

/// Each unit's score against each, by rank.
pub fn matrix(league: &League) -> Table {
    let score = score_cells(league);
    let rows = league.units().map(|unit| {
        std::iter::once(league.name(unit).into())
            .chain(league.units().map(|other| score(unit, other)))
            .collect()
    });
    let columns = std::iter::once("Unit").chain(league.units().map(|unit| league.name(unit)));
    with_stalled_note(Table::new("Each unit's score against each", columns, rows).across("Opponent"))
}

pub fn heat_map(league: &League, subtitle: &str) -> Chart {
    let axis = |label| Categories::new(label, league.units().map(|unit| league.name(unit)));
    let plot = Plot::Heat {
        x: axis("Opponent"),
        y: axis("Unit, by rank"),
        scale: Axis::chance("The unit's score"),
        cells: league.scores.iter().map(|row| row.iter().map(|score| score.estimate()).collect()).collect(),
        mark: Some(even()),
    };
    let stalling =
        if league.stalled.is_empty() { "" } else { " · some fights run out of rounds: see the table" };
    Chart::new("matrix", "Who beats whom", format!("{subtitle}{stalling}"), plot)
}

fn matchups(league: &League) -> Table {
    let score = score_cells(league);
    let rows = league.units().map(|unit| {
        let cells = league
            .best_and_worst(unit)
            .into_iter()
            .flat_map(|other| [league.name(other).into(), score(unit, other)]);
        std::iter::once(league.name(unit).into()).chain(cells).collect()
    });
    let columns = ["Unit", "Best against", "Score", "Worst against", "Score"];
    with_stalled_note(Table::new("Best and worst matchups", columns, rows))
}

fn rings(league: &League, cycles: &[Vec<usize>]) -> Vec<Block> {
    let lead = match cycles.len() {
        0 => return vec![Block::Text("No rock-paper-scissors cycle shows among these units.".into())],
        1 => "There is one rock-paper-scissors cycle:".into(),
        count @ ..=CYCLES_SHOWN => format!("There are {count} rock-paper-scissors cycles:"),
        count => format!("There are {count} rock-paper-scissors cycles. The clearest:"),
    };
    let tell = |cycle: &Vec<usize>| {
        let links =
            league.links(cycle).map(|(_, next, score)| format!("{} ({})", league.name(next), percent(score)));
        format!("{} beats {}", league.name(cycle[0]), links.collect::<Vec<_>>().join(", which beats "))
    };
    vec![Block::Text(lead), Block::List(cycles.iter().take(CYCLES_SHOWN).map(tell).collect())]
}

fn bars(league: &League, subtitle: &str) -> Chart {
    let bars = league.standings.iter().map(|unit| {
        let colour = if unit.weight > 0.0 { ThemeColour::Nth(0) } else { ThemeColour::Muted };
        Bar { label: unit.name.clone(), value: unit.score.estimate(), colour }
    });
    let plot = Plot::Bars {
        axis: Axis::chance("Mean score against the other units"),
        bars: bars.collect(),
        legend: vec![
            ("In the equilibrium".into(), ThemeColour::Nth(0)),
            ("Not in it".into(), ThemeColour::Muted),
        ],
        mark: Some(even()),
    };
    Chart::new("ranking", "The ranking", subtitle, plot)
}

fn sheets(league: &League) -> Vec<Sheet> {
    let pairs = league.standings.iter().zip(&league.scores).flat_map(|(unit, scores)| {
        league.standings.iter().zip(scores).map(|(other, score)| {
            [&unit.id, &other.id]
                .map(|id| id.as_str().into())
                .into_iter()
                .chain(bounds(score.estimate()))
                .collect()
        })
    });
    let ranks = league.standings.iter().map(|unit| {
        [
            &[unit.rank.into(), unit.id.as_str().into()][..],
            &bounds(unit.score.estimate()),
            &[unit.weight.into(), unit.out_of_rounds.value.into()],
        ]
        .concat()
    });
    vec![
        Sheet::new("league", ["unit", "opponent", "score", "low", "high"], pairs).with(
            "out_of_rounds",
            league.out_of_rounds.iter().flatten().map(|share| share.map_or(Cell::Empty, Cell::from)),
        ),
        Sheet::new("ranking", ["rank", "unit", "score", "low", "high", "weight", "out_of_rounds"], ranks),
    ]
}

//! The report on how many points of enemies a party can take on.

use super::wording::{FigureKind, marked};
use super::{background, labels, varying};
use crate::{Axis, Bar, Block, Cell, Chart, Plot, Report, Sheet, Table, ThemeColour};
use model::{SideId, Spec, list};
use stats::Estimate;
use study::budget::{Allowance, BANDS, Budgets, Factors, LISTS, band, width};

/// The chart shows so many budgets.
const MOST_DRAWN: usize = 30;

pub fn report(budgets: &Budgets, command: &str) -> Report {
    let Budgets { case, plain, corrected, .. } = budgets;
    let mut body = blocks(budgets);
    body.extend([Block::Text(method(budgets)), chart(budgets).into()]);
    let mut sheets = vec![sheet(budgets, "budget", plain)];
    if let Some((factors, table)) = corrected {
        let bands = BANDS
            .iter()
            .zip(factors.0)
            .map(|(it, by)| vec![(*it.start()).into(), (*it.end()).into(), by.into()]);
        sheets.extend([
            sheet(budgets, "corrected", table),
            Sheet::new("factors", ["from", "to", "factor"], bands),
        ]);
    }
    let medians = plain.iter().flatten().map(|it| it.score(0.5));
    sheets.push(sheet(budgets, "medians", plain).with("median", medians));
    Report {
        title: format!("Encounter budgets for {}", party(budgets)),
        finding: finding(budgets),
        body,
        background: background::of(std::slice::from_ref(case), command),
        sheets,
        ..Report::default()
    }
}

fn party(budgets: &Budgets) -> String {
    budgets.case.spec.a.name.clone().unwrap_or("the party".into())
}

/// The unit of the party whose number a path sets.
fn counted<'a>(spec: &'a Spec, path: &str) -> Option<&'a str> {
    Some(&spec.units.0.get(path.strip_prefix("a.units.")?)?.name)
}

fn label(spec: &Spec, path: &str) -> String {
    counted(spec, path).map_or_else(|| labels::path(spec, path), |name| format!("{name}: how many"))
}

/// What a rulebook prints.
pub fn blocks(budgets: &Budgets) -> Vec<Block> {
    let mut blocks =
        vec![Block::Text(setting(budgets)), table(budgets, "Points of enemies", &budgets.plain).into()];
    if let Some((factors, corrected)) = &budgets.corrected {
        let how =
            if factors.of(1) < 1.0 { "Many weak enemies are more" } else { "A few strong enemies are more" };
        blocks.extend([
            Block::Text(format!(
                "{how} dangerous than their points say. For a surer fight, multiply the enemies' points by the \
                factor for their number, and hold that against the corrected budget."
            )),
            factor_table(factors, corrected).into(),
            table(budgets, "Corrected points of enemies", corrected).into(),
        ]);
    }
    blocks
}

/// Who fights whom, and where.
fn setting(Budgets { case, grid, roster, .. }: &Budgets) -> String {
    let spec = &case.spec;
    let units = spec.a.fielded().map(|(id, count)| {
        let is_varied =
            grid.axes.iter().any(|it| it.path.starts_with("a.") && it.path.ends_with(&format!("units.{id}")));
        let name = &spec.units.0[id].name;
        if is_varied { format!("{name} (as many as the table says)") } else { format!("{count} × {name}") }
    });
    let enemies = match &roster.factions().0[..] {
        [] => list((0..roster.ids.len()).map(|unit| roster.name(unit)), "or"),
        factions => list(factions.iter().map(|it| &it.name), "or"),
    };
    format!(
        "The party: {}. Its enemies are drawn from {enemies}, and have no leader. Fights start {}.",
        list(units, "and"),
        super::roster::start(spec)
    )
}

fn table(budgets: &Budgets, caption: &str, table: &[Vec<Allowance>]) -> Table {
    let Budgets { case, grid, difficulties, .. } = budgets;
    let axes = grid.axes.iter().map(|axis| label(&case.spec, &axis.path));
    let goals =
        difficulties.iter().map(|it| format!("{} ({})", it.name, FigureKind::Chance.say_given(it.chance)));
    let rows = table.iter().enumerate().map(|(point, row)| {
        let cells = row.iter().map(|it| match (it.found(), it.range().map(whole_percent)) {
            (Some(points), [low, high]) => marked(format!("{points} ({low}–{high}%)").into(), it.misses()),
            (None, _) => "–".into(),
        });
        varying::cells(grid, point).into_iter().chain(cells).collect()
    });
    let all = || table.iter().flatten();
    let notes = [
        Some(
            "The party wins as often as the heading says against a typical list of so many points, a draw counting half. \
            In brackets is its chance against the hardest and the easiest tenth of such lists.",
        ),
        all()
            .any(|it| it.misses() && it.found().is_some())
            .then_some("† The nearest that there is: the typical list is over 5 percentage points off."),
        all()
            .any(|it| it.found().is_none())
            .then_some("A dash: no number of points gives a fight like that."),
    ];
    Table::new(caption, axes.chain(goals), rows).note(Vec::from_iter(notes.into_iter().flatten()).join(" "))
}

/// It is never 0 or 100, since no fight is known to be certain.
fn whole_percent(chance: f64) -> f64 {
    (100.0 * chance).round().clamp(1.0, 99.0)
}

/// For the numbers of enemies that the lists had.
fn factor_table(factors: &Factors, corrected: &[Vec<Allowance>]) -> Table {
    let most = corrected.iter().flatten().flat_map(|it| &it.scored).map(|it| it.0.size()).max();
    let bands = &BANDS[..=band(most.unwrap_or(1))];
    let names = bands.iter().map(|it| {
        if it.start() == it.end() { it.start().to_string() } else { format!("{}–{}", it.start(), it.end()) }
    });
    let row = std::iter::once("Factor".into())
        .chain(factors.0[..bands.len()].iter().map(|it| format!("{it:.2}").into()));
    Table::new("The factor for numbers", std::iter::once("Enemies".into()).chain(names), [row.collect()])
}

fn finding(budgets: &Budgets) -> String {
    let Budgets { case, grid, difficulties, plain, corrected, .. } = budgets;
    let middle = plain.len() / 2;
    let said = difficulties.iter().zip(&plain[middle]).map(|(difficulty, it)| {
        match (it.found(), it.range().map(whole_percent)) {
            (Some(points), [low, high]) => {
                let nearest = if it.misses() {
                    format!("{}% for the typical list, and ", whole_percent(it.score(0.5)))
                } else {
                    String::new()
                };
                format!("{} is {points} points ({nearest}{low} to {high}% by the list)", difficulty.name)
            }
            (None, _) => format!(
                "no points make it {} (at {}, the score is {}%)",
                difficulty.name,
                it.points,
                whole_percent(it.score(0.5))
            ),
        }
    });
    let changes = grid.changes(middle).into_iter().map(|it| match counted(&case.spec, &it.path) {
        Some(name) => format!("{} × {name}", it.node.value),
        None => format!("“{}” at {}", label(&case.spec, &it.path), it.node.value),
    });
    let row = Some(list(changes, "and"))
        .filter(|it| !it.is_empty())
        .map(|it| format!(", with {it}"))
        .unwrap_or_default();
    let narrower = corrected.as_ref().map(|(_, table)| {
        let [before, after] = [plain, table].map(|it| (100.0 * width(it)).round());
        format!(" A correction for the number of enemies narrows such ranges from {before} percentage points to {after}.")
    });
    format!("For {}{row}, {}.{}", party(budgets), list(said, "and"), narrower.unwrap_or_default())
}

fn method(Budgets { roster, .. }: &Budgets) -> String {
    let plans = match roster.plays[SideId::A].max(roster.plays[SideId::B]) {
        model::spec::Play::Simple => "",
        _ => " Each fight borrows its plans from the likest of a few that searched for theirs.",
    };
    format!(
        "Lists are made up at random. Each range is from {LISTS} that the search did not see, with {} trials or more each.{plans} \
        A list that is built to beat the party is harder than any range says.",
        roster.battlefield.method.effort.most_trials()
    )
}

fn chart(budgets: &Budgets) -> Chart {
    let Budgets { case, grid, difficulties, plain, .. } = budgets;
    let bars = plain.iter().enumerate().flat_map(|(point, row)| {
        let values = String::from_iter(grid.changes(point).iter().map(|it| format!("{}, ", it.node.value)));
        row.iter().enumerate().filter(|(_, it)| it.found().is_some()).map(move |(nth, it)| {
            let [low, high] = it.range();
            let label = format!("{values}{}: {} points", difficulties[nth].name, it.points);
            Bar { label, value: Estimate { value: it.score(0.5), low, high }, colour: ThemeColour::Nth(nth) }
        })
    });
    let axis = Axis::chance("The party's score: against the typical list, and the hardest and easiest tenth");
    let plot = Plot::Bars { axis, bars: bars.take(MOST_DRAWN).collect(), legend: Vec::new(), mark: None };
    let axes = grid.axes.iter().map(|axis| label(&case.spec, &axis.path));
    let subtitle = Vec::from_iter([case.name().to_string()].into_iter().chain(axes)).join(" · ");
    Chart::new("ranges", "How far the points can be trusted", subtitle, plot)
}

fn sheet(Budgets { grid, difficulties, .. }: &Budgets, name: &str, table: &[Vec<Allowance>]) -> Sheet {
    let rows = table.iter().enumerate().flat_map(|(point, row)| {
        difficulties.iter().zip(row).map(move |(difficulty, it)| {
            let [low, high] = it.range();
            let figures = it.found().into_iter().flat_map(|points| [points, low, high].map(Cell::from));
            let mut cells = varying::cells(grid, point);
            cells.extend([difficulty.name.as_str().into(), it.goal.into()].into_iter().chain(figures));
            cells.resize(grid.axes.len() + 5, Cell::Empty);
            cells
        })
    });
    Sheet::new(name, varying::columns(grid, &["difficulty", "goal", "points", "low", "high"]), rows)
}

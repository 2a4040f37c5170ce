//! What the reports say of finalists that were chosen under shared plans, and played again with plans of their own.

use super::stalemate;
use super::wording::{count, even};
use crate::{Axis, Bar, Block, Cell, Chart, Plot, Report, Sheet, Table, ThemeColour, percent};
use model::spec::Play;
use stats::{Estimate, Measure};
use study::finals::Finalist;

pub const METHOD: &str = "Each of these battles has a search of its own, which is shorter than that of `run` unless \
    --search is given, and its figures are from fresh trials.";

const MOST_DRAWN: usize = 20;

/// A finalist's name, and its score in the screening.
pub type Told = Finalist<(String, Measure)>;

pub fn told<T>(finalists: &[Finalist<T>], tell: impl Fn(&T) -> (String, Measure)) -> Vec<Told> {
    finalists
        .iter()
        .map(|it| Finalist { entry: tell(&it.entry), replayed: it.replayed, weight: it.weight })
        .collect()
}

/// To start a sentence.
pub fn with_play(plays: [Play; 2]) -> &'static str {
    match plays.map(|play| play == Play::Smart) {
        [true, false] => "With smart play for side a alone",
        [false, true] => "With smart play for side b alone",
        [true, true] => "With both sides smart",
        [false, false] => "With plans made for each",
    }
}

/// `thing` is what a finalist is: "build".
pub fn finding(plays: [Play; 2], finalists: &[Told], thing: &str) -> String {
    let Finalist { entry: (name, screened), replayed, weight } = &finalists[0];
    let (lead, among) = (with_play(plays), count(finalists.len(), "finalist"));
    let verdict = match finalists.iter().filter(|it| it.weight > Some(0.0)).count() {
        0 => format!(
            "the best of {among} scores {} ({} in the screening): {name}",
            percent(replayed.score.estimate()),
            percent(screened.estimate())
        ),
        1 => format!("one {thing} is unbeaten among {among}: {name}"),
        fielded => format!(
            "{fielded} of {among} share the game. The most played, at {}, is this: {name}",
            percent(Estimate::exact(weight.unwrap_or_default()))
        ),
    };
    format!("{lead}, {verdict}.{}", stalemate::sentence("With it, ", replayed.out_of_rounds, || None))
}

pub fn caveat(thing: &str) -> String {
    format!(" A {thing} that is good only under other plans may have been missed.")
}

/// A table and a chart.
pub fn blocks(finalists: &[Told], heading: &str, subtitle: &str) -> [Block; 2] {
    let has_mix = finalists[0].weight.is_some();
    let rows =
        finalists.iter().zip(1..).map(|(Finalist { entry: (name, screened), replayed, weight }, rank)| {
            let chances = [
                weight.map(Estimate::exact),
                Some(replayed.score.estimate()),
                (!has_mix).then(|| screened.estimate()),
            ];
            let chances = chances.into_iter().flatten().map(Cell::Chance);
            [Cell::Whole(rank)].into_iter().chain(chances).chain([name.as_str().into()]).collect()
        });
    let [first, second] = if has_mix { ["Weight", "Against the mix"] } else { ["Score", "In the screening"] };
    let table = Table::new("The finalists, with plans of their own", ["Rank", first, second, heading], rows);
    // A long name is shortened, and its rank then finds it in the table.
    let bars = finalists.iter().take(MOST_DRAWN).zip(1..).map(|(it, rank)| Bar {
        label: format!("{rank}. {}", it.entry.0),
        value: it.replayed.score.estimate(),
        colour: ThemeColour::Nth(0),
    });
    let axis = Axis::chance(if has_mix { "Score against the mix" } else { "Score" });
    let plot = Plot::Bars { axis, bars: bars.collect(), legend: Vec::new(), mark: Some(even()) };
    [
        stalemate::with_column(table, 3, finalists.iter().map(|it| it.replayed.out_of_rounds)).into(),
        Chart::new("finalists", "The finalists, with plans of their own", subtitle, plot).into(),
    ]
}

/// The report on the finals. That on the screening becomes its background, and each part of it says what it is.
pub fn over(
    screening: Report,
    plays: [Play; 2],
    finding: String,
    mut body: Vec<Block>,
    sheets: Vec<Sheet>,
) -> Report {
    // In sensible play, a file keeps its name whether or not there are finals, unless they have one of that name.
    let is_set_apart =
        |name: &String| plays.contains(&Play::Smart) || sheets.iter().any(|it| it.name == *name);
    let file = |name: String| if is_set_apart(&name) { format!("screening-{name}") } else { name };
    body.push(Block::Text(format!("{METHOD} The screening is in report.html.")));
    let blocks = screening.body.into_iter().map(|block| match block {
        Block::Chart(chart) => Block::Chart(Chart {
            name: file(chart.name),
            subtitle: format!("{} · shared plans", chart.subtitle),
            ..chart
        }),
        block => block,
    });
    let lead =
        [Block::Heading("The screening, under plans that all share".into()), Block::Text(screening.finding)];
    let screened = Vec::from_iter(screening.sheets.into_iter().map(|it| Sheet { name: file(it.name), ..it }));
    let background = lead.into_iter().chain(blocks).chain(screening.background).collect();
    Report {
        title: screening.title,
        finding,
        body,
        background,
        sheets: sheets.into_iter().chain(screened).collect(),
        ..Report::default()
    }
}

use super::charts::Charts;
use crate::{Axis, Block, Cell, Table, ThemeColour, mean, percent};
use engine::Summary;
use model::scenario::{Check, Roll};
use model::spec::Reroll;
use stats::Measure;
use study::Case;

const OUTCOMES: [(&str, &str, ThemeColour); 4] = [
    ("Enhanced success", "enhanced_success", ThemeColour::Nth(0)),
    ("Basic success", "basic_success", ThemeColour::Nth(0)),
    ("Partial failure", "partial_failure", ThemeColour::Nth(1)),
    ("Critical failure", "critical_failure", ThemeColour::Nth(1)),
];

const COUNTS_SHOWN: usize = 12;

pub fn describe(case: &Case, check: &Check, summary: &Summary) -> (String, Vec<Block>) {
    let dice = |Roll { pool, limit }: Roll| {
        let dice = match pool.dice {
            0 => return "no dice".into(),
            1 => format!("1 die at DR {}", pool.dr),
            dice => format!("{dice} dice at DR {}", pool.dr),
        };
        let reroll = (pool.reroll != Reroll::None).then(|| format!("rerolling {}", pool.reroll));
        let extras: Vec<_> = reroll.into_iter().chain(limit.map(|limit| format!("limit {limit}"))).collect();
        if extras.is_empty() { dice } else { format!("{dice} ({})", extras.join(", ")) }
    };
    let opposed = check.against.pool.dice > 0;
    let against = if opposed { format!(" against {}", dice(check.against)) } else { String::new() };
    let finding = format!(
        "The check succeeds {} of the time, with {}{against}, needing {}.",
        percent(summary.get("success")),
        dice(check.roll),
        check.need
    );
    let rows = OUTCOMES.map(|(label, figure, _)| vec![label.into(), Cell::Chance(summary.get(figure))]);
    let beyond = if opposed {
        format!(", and {} beyond the opponent's", mean(summary.get("net_hits")))
    } else {
        String::new()
    };
    let charts = Charts::new(case, summary);
    let outcomes = charts.bars(
        Axis::chance("Share of rolls"),
        OUTCOMES.map(|(label, figure, colour)| (label.into(), figure.into(), colour)),
    );
    let counts = |name: &str, title: &str, label: &str, colour: ThemeColour| {
        let plot = charts.columns_of(
            "successes",
            [label, "Share of rolls"],
            [ThemeColour::Nth(0), ThemeColour::Nth(2)],
            colour,
        );
        Block::from(charts.chart(name, title, plot))
    };
    let mut body = vec![
        Table::new(super::OUTCOMES, ["Outcome", "Chance"], rows).into(),
        at_least(summary, opposed).into(),
        Block::Text(format!(
            "The roll has {} successes on average{beyond}. It glitches {} of the time.",
            mean(summary.get("successes")),
            percent(summary.get("glitch"))
        )),
        charts.chart("outcomes", "How the check turns out", outcomes).into(),
        counts("successes", "Successes rolled", "Successes", ThemeColour::Nth(0)),
    ];
    body.extend(
        opposed
            .then(|| counts("net_hits", "Successes beyond the opponent's", "Net hits", ThemeColour::Nth(2))),
    );
    (finding, body)
}

/// The chance of each count or more. Of a large pool's counts, those around the middle are shown.
fn at_least(summary: &Summary, opposed: bool) -> Table {
    let series = summary.distributions.iter().flat_map(|distribution| &distribution.series);
    let series: Vec<_> =
        series.take(1 + usize::from(opposed)).map(|(_, chances)| Measure::at_least(chances)).collect();
    let median = series[series.len() - 1].iter().rposition(|chance| chance.value >= 0.5).unwrap_or(0);
    let counts = (median.saturating_sub(COUNTS_SHOWN / 2).max(1)..series[0].len()).take(COUNTS_SHOWN);
    let rows = counts.map(|count| {
        std::iter::once(count.into())
            .chain(series.iter().map(|it| Cell::Chance(it[count].estimate())))
            .collect()
    });
    Table::new(
        "Chance of at least so many",
        ["At least", "Successes", "Net hits"].into_iter().take(1 + series.len()),
        rows,
    )
}

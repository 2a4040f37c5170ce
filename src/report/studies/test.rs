//! The report on whether scenarios still do what their designer expects.

use super::cells::bounds;
use super::wording::{self, FigureKind, count};
use super::{background, stalemate};
use crate::{Axis, Bar, Block, Cell, Chart, Plot, Report, Sheet, Table, ThemeColour, thousands};
use model::{Advice, Part, list};
use stats::Estimate;
use study::test::Tested;
use study::{Case, Goal, Reading, Verdict};

const MOST_BARS: usize = 40;

type Row<'a> = (&'a Case, Goal, Reading);

pub fn report(Tested { cases, untested, readings, cap }: &Tested, command: &str) -> Report {
    let rows = cases.iter().zip(readings);
    let rows =
        rows.flat_map(|(case, all)| all.iter().map(move |(goal, reading)| (case, goal.clone(), *reading)));
    let rows: Vec<_> = rows.collect();
    let mut body = vec![table(&rows).into(), method(rows.iter().map(|(.., reading)| reading), *cap)];
    if !untested.is_empty() {
        let names = list(untested.iter().map(Case::name), "and");
        body.push(Block::Text(format!(
            "Not tested, for want of an {}: {names}.",
            Part::Advice(Advice::Expectation, "[[expect]]")
        )));
    }
    body.push(chart(&rows).into());
    Report {
        title: "Balance test".into(),
        finding: finding(&rows),
        body,
        background: background::of(cases, command),
        sheets: vec![sheet(&rows)],
        ..Report::default()
    }
}

/// "45% to 55%"
pub fn span(goal: &Goal, kind: FigureKind) -> String {
    format!("{} to {}", kind.say_given(goal.least), kind.say_given(goal.most))
}

pub fn method<'a>(mut readings: impl Iterator<Item = &'a Reading>, cap: u64) -> Block {
    if readings.all(|reading| reading.measure.trials == 0) {
        return wording::method(&[], false);
    }
    Block::Text(format!(
        "Each was played only as long as it took, {} trials at most. A ± here is wider than a 95% interval, \
        so that a verdict is wrong at most once in 100.",
        thousands(cap)
    ))
}

fn finding(rows: &[Row]) -> String {
    let with = |verdict: Verdict| rows.iter().filter(move |(.., reading)| reading.verdict == verdict);
    let Some((case, goal, reading)) = with(Verdict::Fail).chain(with(Verdict::Undecided)).next() else {
        let holds = match rows.len() {
            1 => "The expectation holds.".into(),
            all => format!("All {all} expectations hold."),
        };
        let worst = rows.iter().max_by(|a, b| a.2.out_of_rounds.value.total_cmp(&b.2.out_of_rounds.value));
        return worst.into_iter().fold(holds, |holds, (case, _, reading)| {
            holds + &stalling(&format!("In {}, ", case.name()), case, reading)
        });
    };
    let counts =
        [(Verdict::Pass, "passed"), (Verdict::Fail, "failed"), (Verdict::Undecided, "stayed undecided")];
    let counts = counts.map(|(verdict, word)| (with(verdict).count(), word));
    let counts = counts.iter().filter(|(count, _)| *count > 0).map(|(count, word)| format!("{count} {word}"));
    let kind = FigureKind::of([&reading.measure]);
    let (value, span) = (kind.say(reading.estimate), span(goal, kind));
    let outcome = match reading.verdict {
        _ if reading.is_stalemate => "but that is a stalemate, and no even fight".into(),
        Verdict::Fail => format!("and should be {span}"),
        _ => format!("too near an end of {span} to tell; more {} may decide it", Part::Flag("--trials")),
    };
    let (all, counts) = (count(rows.len(), "expectation"), list(counts, "and"));
    format!(
        "Of {all}, {counts}. In {}, {} is {value}, {outcome}.{}",
        case.name(),
        Part::Figure(&goal.figure),
        stalling("", case, reading)
    )
}

fn stalling(lead: &str, case: &Case, reading: &Reading) -> String {
    let sentence = stalemate::sentence(lead, reading.out_of_rounds, || case.stalemate_cause());
    match reading.is_stalemate {
        true => {
            format!("{sentence} If that is meant, add an {} for draw.", Advice::Expectation.or("[[expect]]"))
        }
        false => sentence,
    }
}

fn table(rows: &[Row]) -> Table {
    let shares = rows.iter().map(|(.., reading)| reading.out_of_rounds);
    let rows = rows.iter().map(|(case, goal, Reading { estimate, measure, verdict, .. })| {
        let kind = FigureKind::of([measure]);
        let verdict =
            if *verdict == Verdict::Pass { verdict.name().into() } else { verdict.name().to_uppercase() };
        vec![
            case.name().into(),
            Part::Figure(&goal.figure).into(),
            kind.cell(*estimate),
            span(goal, kind).into(),
            verdict.into(),
        ]
    });
    let table = Table::new("Expectations", ["Scenario", "Figure", "Is", "Should be", "Verdict"], rows);
    stalemate::with_column(table, 3, shares)
}

/// Each figure on the scale of its own bounds, so that chances and means can share a chart.
fn chart(rows: &[Row]) -> Chart {
    let colours = [
        (Verdict::Pass, ThemeColour::Nth(0)),
        (Verdict::Undecided, ThemeColour::Muted),
        (Verdict::Fail, ThemeColour::Nth(5)),
    ];
    let bars = rows.iter().filter(|(_, goal, _)| goal.least < goal.most).map(|(case, goal, reading)| {
        let scaled = |value: f64| (value - goal.middle()) / (goal.most - goal.middle());
        let Estimate { value, low, high } = reading.estimate;
        let value = Estimate { value: scaled(value), low: scaled(low), high: scaled(high) };
        Bar {
            label: format!("{}: {}", case.name(), Part::Figure(&goal.figure)),
            value,
            colour: colours[reading.verdict as usize].1,
        }
    });
    let mut bars: Vec<_> = bars.collect();
    stats::rank(&mut bars, |it| it.value.value.abs());
    bars.truncate(MOST_BARS);
    let legend = colours.map(|(verdict, colour)| (verdict.name().into(), colour)).into();
    let plot = Plot::Bars { axis: Axis::number("From the middle of the range"), bars, legend, mark: None };
    Chart::new(
        "expectations",
        "How near each figure is to its bounds",
        "-1 is the least expected, and 1 the most",
        plot,
    )
}

fn sheet(rows: &[Row]) -> Sheet {
    let rows = rows.iter().map(|(case, goal, reading)| {
        let (names, verdict) = ([case.name(), &goal.figure].map(Cell::from), reading.verdict.name().into());
        [
            &names[..],
            &bounds(reading.estimate),
            &[goal.least.into(), goal.most.into(), verdict, reading.out_of_rounds.value.into()],
        ]
        .concat()
    });
    Sheet::new(
        "test",
        ["scenario", "figure", "value", "low", "high", "least", "most", "verdict", "out_of_rounds"],
        rows,
    )
}

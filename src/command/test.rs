//! `ifsim test`: whether scenarios still do what their designer expects.

use super::cells::bounds;
use super::wording::{self, Sort, count};
use super::{Answer, Ask, Context, Options, Output, background};
use crate::engine::Result;
use crate::model::{Diagnostics, list};
use crate::report::{Axis, Bar, Block, Cell, Chart, Ink, Plot, Report, Sheet, Table, thousands};
use crate::stats::Estimate;
use crate::study::{self, Case, Goal, Reading, TRIAL_CAP, Verdict};
use std::path::PathBuf;

pub const HOW_TO_EXPECT: &str =
    r#"three lines to a scenario: [[expect]], figure = "score.a" and between = [0.45, 0.55]"#;
const MOST_BARS: usize = 40;

#[derive(Debug, clap::Args)]
#[command(mut_arg("trials", |trials| trials.help("The most trials for one scenario [default: 16000000]")))]
pub struct Args {
    /// Scenario files, or folders of them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    options: Options,
}

type Row<'a> = (&'a Case, Goal, Reading);

impl Ask for Args {
    fn ask(&self, context: &mut Context) -> Result<()> {
        let cases = context.cases(&self.paths, &self.options)?;
        let (cases, silent): (Vec<_>, Vec<_>) =
            cases.into_iter().partition(|case| !case.spec.expect.is_empty());
        if cases.is_empty() {
            let problem = "there is nothing to test: no [[expect]] says what is intended";
            return Err(Diagnostics::plain(problem, format!("add {HOW_TO_EXPECT}")).into());
        }
        let (folder, cap) =
            (context.study_folder(&self.paths[0], "test")?, self.options.trials.unwrap_or(TRIAL_CAP));
        let tested = cases.iter().zip(study::test(&cases, cap, context.control)?);
        let rows =
            tested.flat_map(|(case, all)| all.into_iter().map(move |(goal, reading)| (case, goal, reading)));
        let rows: Vec<_> = rows.collect();

        let mut body = vec![table(&rows).into(), method(rows.iter().map(|(.., reading)| reading), cap)];
        if !silent.is_empty() {
            body.push(Block::Text(format!(
                "Not tested, for want of an [[expect]]: {}.",
                list(silent.iter().map(Case::name), "and")
            )));
        }
        body.push(chart(&rows).into());
        let report = Report {
            title: "Balance test".into(),
            finding: finding(&rows),
            body,
            background: background::of(&cases, &context.command),
            sheets: vec![sheet(&rows)],
            ..Report::default()
        };
        let met = Verdict::of(rows.iter().map(|(.., reading)| reading)) == Verdict::Pass;
        Ok(context.frontend.deliver(Answer { met, ..Answer::stored(report, folder) })?)
    }

    fn output(&self) -> Option<&Output> {
        Some(&self.options.output)
    }
}

/// "45% to 55%"
pub fn span(goal: &Goal, sort: Sort) -> String {
    format!("{} to {}", sort.say_given(goal.least), sort.say_given(goal.most))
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
        return if rows.len() == 1 {
            "The expectation holds.".into()
        } else {
            format!("All {} expectations hold.", rows.len())
        };
    };
    let counts =
        [(Verdict::Pass, "passed"), (Verdict::Fail, "failed"), (Verdict::Undecided, "stayed undecided")];
    let counts = counts.map(|(verdict, word)| (with(verdict).count(), word));
    let counts = counts.iter().filter(|(count, _)| *count > 0).map(|(count, word)| format!("{count} {word}"));
    let sort = Sort::of([&reading.measure]);
    let (value, span) = (sort.say(reading.estimate), span(goal, sort));
    let outcome = match reading.verdict {
        Verdict::Fail => format!("and should be {span}"),
        _ => format!("too near an end of {span} to tell; more --trials may decide it"),
    };
    let (all, counts) = (count(rows.len(), "expectation"), list(counts, "and"));
    format!("Of {all}, {counts}. In {}, {} is {value}, {outcome}.", case.name(), goal.figure)
}

fn table(rows: &[Row]) -> Table {
    let rows = rows.iter().map(|(case, goal, Reading { estimate, measure, verdict })| {
        let sort = Sort::of([measure]);
        let verdict =
            if *verdict == Verdict::Pass { verdict.name().into() } else { verdict.name().to_uppercase() };
        vec![
            case.name().into(),
            goal.figure.as_str().into(),
            sort.cell(*estimate),
            span(goal, sort).into(),
            verdict.into(),
        ]
    });
    Table::new("Expectations", ["Scenario", "Figure", "Is", "Should be", "Verdict"], rows)
}

/// Each figure on the scale of its own bounds, so that chances and means can share a chart.
fn chart(rows: &[Row]) -> Chart {
    let inks = [(Verdict::Pass, Ink::Nth(0)), (Verdict::Undecided, Ink::Muted), (Verdict::Fail, Ink::Nth(5))];
    let bars = rows.iter().filter(|(_, goal, _)| goal.least < goal.most).map(|(case, goal, reading)| {
        let scaled = |value: f64| (value - goal.middle()) / (goal.most - goal.middle());
        let Estimate { value, low, high } = reading.estimate;
        let value = Estimate { value: scaled(value), low: scaled(low), high: scaled(high) };
        Bar {
            label: format!("{}: {}", case.name(), goal.figure),
            value,
            ink: inks[reading.verdict as usize].1,
        }
    });
    let mut bars: Vec<_> = bars.collect();
    bars.sort_by(|a, b| b.value.value.abs().total_cmp(&a.value.value.abs()));
    bars.truncate(MOST_BARS);
    let legend = inks.map(|(verdict, ink)| (verdict.name().into(), ink)).into();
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
        [&names[..], &bounds(reading.estimate), &[goal.least.into(), goal.most.into(), verdict]].concat()
    });
    Sheet::new("test", ["scenario", "figure", "value", "low", "high", "least", "most", "verdict"], rows)
}

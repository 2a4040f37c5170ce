//! `ifsim tune`: the values that meet some goals.

mod report;
mod sheets;

use super::test::HOW_TO_EXPECT;
use super::varying::{self, Respend, Vary};
use super::{Answer, Ask, Context, Options, Output, background};
use crate::engine::Result;
use crate::model::{self, Diagnostic, Diagnostics, Place, list};
use crate::study::{self, Candidate, Case, Goal, TRIAL_CAP, Variant};
use report::Tuned;
use std::path::PathBuf;

#[derive(Debug, clap::Args)]
#[command(mut_arg("trials", |trials| trials.help("The most trials for one point [default: 16000000]")))]
pub struct Args {
    /// Scenario files, or folders of them
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    vary: Vary,
    /// What a figure should be: score.a=0.5, success=60%, rounds=3..5 [default: the files' [[expect]]s]
    #[arg(long, value_name = "FIGURE=X")]
    goal: Vec<String>,
    /// How far from a goal of one number will do
    #[arg(long, value_name = "T", default_value = "0.02", value_parser = tolerance)]
    tolerance: f64,
    #[command(flatten)]
    respend: Respend,
    #[command(flatten)]
    options: Options,
}

impl Ask for Args {
    fn ask(&self, context: &mut Context) -> Result<()> {
        let given =
            self.goal.iter().map(|text| goal(text, self.tolerance)).collect::<model::Result<Vec<_>>>()?;
        let cases = context.cases(&self.files, &self.options)?;
        let grid = self.vary.grid(cases.len())?;
        let variants = study::across(&grid, &cases, context.control)?;
        let goals = goals(&given, &cases, &variants)?;
        let ids = self.respend.ids(context, &cases, &variants)?;
        let folder = context.study_folder(&self.files[0], "tune")?;
        let idle: Vec<_> = cases
            .iter()
            .zip(&goals)
            .filter(|(_, goals)| goals.is_empty())
            .map(|(case, _)| case.name())
            .collect();
        if !idle.is_empty() {
            let message = format!("no goal applies to {}", list(idle, "or"));
            context.frontend.warn(
                &Diagnostic::warning(&Place::default(), message, "the answer rests on the others").into(),
            );
        }
        let variants = study::respent(variants, &cases, &ids, context.control)?;
        let judged = variants.iter().zip(goals.iter().cycle()).filter(|(_, goals)| !goals.is_empty());
        varying::warn_of_idle_axes(context, &grid, judged.map(|(variant, _)| variant));
        let cap = self.options.trials.unwrap_or(TRIAL_CAP);
        let tuning = study::tune(&variants, &goals, cap, context.control)?;
        let mut report =
            Tuned { cases: &cases, grid: &grid, variants: &variants, tuning: &tuning }.report(cap);
        report.background = background::of(&cases, &context.command);
        let met = tuning.best().is_some_and(Candidate::meets);
        Ok(context.frontend.deliver(Answer { met, ..Answer::stored(report, folder) })?)
    }

    fn output(&self) -> Option<&Output> {
        Some(&self.options.output)
    }
}

/// For each case, those of the given goals that it has the figure for, or else its own expectations.
fn goals(given: &[Goal], cases: &[Case], variants: &[Variant]) -> model::Result<Vec<Vec<Goal>>> {
    given.iter().try_for_each(|goal| varying::check_figure(&goal.figure, "--goal", variants))?;
    let of = |(index, case): (usize, &Case)| {
        let fits = |goal: &&Goal| {
            variants[index..].iter().step_by(cases.len()).any(|at| at.has_figure(&goal.figure))
        };
        if given.is_empty() { Goal::all_of(case) } else { given.iter().filter(fits).cloned().collect() }
    };
    let goals: Vec<Vec<_>> = cases.iter().enumerate().map(of).collect();
    if goals.iter().all(Vec::is_empty) {
        let help = format!(
            "give one, like --goal {}=0.5, or add {HOW_TO_EXPECT}",
            cases[0].scenario.main_figure_name()
        );
        return Err(Diagnostics::plain("there is no goal to tune to", help));
    }
    Ok(goals)
}

fn goal(text: &str, tolerance: f64) -> model::Result<Goal> {
    let read = || {
        let (figure, wanted) = text.split_once('=')?;
        let (least, most) = match wanted.split_once("..") {
            Some((least, most)) => (number(least)?, number(most)?),
            None => (number(wanted)? - tolerance, number(wanted)? + tolerance),
        };
        (least <= most).then(|| Goal {
            figure: figure.trim().into(),
            least,
            most,
            is_centred: !wanted.contains(".."),
        })
    };
    let help = "write a figure and its value, like score.a=0.5 or success=60%, or a range from less to more: rounds=3..5";
    read().ok_or_else(|| {
        Diagnostic::error(&Place::named(format!("--goal {text}")), "this is not a goal", help).into()
    })
}

/// 0.6, or 60%.
fn number(text: &str) -> Option<f64> {
    let (digits, scale) = text.trim().strip_suffix('%').map_or((text, 1.0), |digits| (digits, 100.0));
    digits.trim().parse().ok().filter(|number: &f64| number.is_finite()).map(|number| number / scale)
}

fn tolerance(text: &str) -> std::result::Result<f64, String> {
    number(text)
        .filter(|number| *number >= 0.0)
        .ok_or("give a number from 0 up; 0.02 is two percentage points".into())
}

//! The values that meet some goals.

pub(super) mod search;

use super::test::HOW_TO_EXPECT;
use super::verdict::TRIAL_CAP;
use super::{Case, Context, Goal, Grid, Variant, across, respent, varying};
use engine::Result;
use model::{Advice, Diagnostic, Diagnostics, Part, Place, list};
use request::fraction;
pub use search::{Candidate, Tuning};

/// How far from a goal of one number will do, unless the designer says otherwise.
const TOLERANCE: f64 = 0.02;

pub struct Tuned {
    pub cases: Vec<Case>,
    pub grid: Grid,
    /// Every case at each point in turn.
    pub variants: Vec<Variant>,
    pub tuning: Tuning,
    /// The most trials that a point could have.
    pub cap: u64,
}

impl Tuned {
    pub fn meets(&self) -> bool {
        self.tuning.best().is_some_and(Candidate::meets)
    }
}

pub fn run(request: &request::Tune, context: &mut Context) -> Result<Tuned> {
    let tolerance = request.tolerance.map_or(TOLERANCE, |tolerance| tolerance.0);
    let given = request.goal.iter().map(|text| goal(text, tolerance)).collect::<model::Result<Vec<_>>>()?;
    let mut cases = context.cases(&request.files, &request.options)?;
    let grid = varying::grid(&request.vary, cases.len())?;
    context.prepare(&mut cases, grid.all_changes())?;
    let variants = across(&grid, &cases, context.control)?;
    let goals = goals(&given, &cases, &variants)?;
    check_chances(&cases, &goals, given.is_empty())?;
    let ids = varying::units_to_respend(&request.respend, context, &cases, &variants)?;
    let idle = cases.iter().zip(&goals).filter(|(_, goals)| goals.is_empty());
    let idle: Vec<_> = idle.map(|(case, _)| case.name()).collect();
    if !idle.is_empty() {
        context.warn_plainly(
            format!("no goal applies to {}", list(idle, "or")),
            "the answer rests on the others",
        );
    }
    let variants = respent(variants, &cases, &ids, context.control)?;
    let judged = variants.iter().zip(goals.iter().cycle()).filter(|(_, goals)| !goals.is_empty());
    varying::warn_of_idle_axes(context, &grid, judged.map(|(variant, _)| variant));
    varying::warn_of_gaps(context, &grid, &variants);
    let cap = request.options.trials().unwrap_or(TRIAL_CAP);
    let tuning = search::tune(&cases, &variants, &goals, cap, context.control)?;
    Ok(Tuned { cases, grid, variants, tuning, cap })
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
        let help = Advice::ChooseGoal.or(format!(
            "give one, like --goal {}=0.5, or add {HOW_TO_EXPECT}",
            cases[0].scenario.main_figure_name()
        ));
        return Err(Diagnostics::plain("there is no goal to tune to", help));
    }
    Ok(goals)
}

/// Refuses a goal that no chance can have. It is most likely a percentage without its sign.
fn check_chances(cases: &[Case], goals: &[Vec<Goal>], are_expectations: bool) -> model::Result<()> {
    let mut diagnostics = Diagnostics::default();
    for (case, goal) in
        cases.iter().zip(goals).flat_map(|(case, goals)| goals.iter().map(move |goal| (case, goal)))
    {
        let Goal { figure, least, most, .. } = goal;
        let given = match goal.is_centred {
            true => vec![(goal.middle() * 1e10).round() / 1e10],
            false if are_expectations && *least <= 1.0 => continue,
            false => vec![*least, *most],
        };
        let Some(wrong) = given.iter().find(|number| !(0.0..=1.0).contains(*number)) else { continue };
        if engine::is_chance(&case.scenario, figure) {
            let place = if are_expectations { case.spec.place.clone() } else { Place::named("--goal") };
            let percentages = given.iter().map(|number| format!("{number}%")).collect::<Vec<_>>().join("..");
            let help = match !are_expectations && (0.0..=100.0).contains(wrong) {
                true => Advice::WritePercentage.or(format!("for a percentage, write {figure}={percentages}")),
                false => "a chance is a fraction from 0 to 1".into(),
            };
            diagnostics.error(
                &place,
                format!("{} is a chance, so it cannot be {wrong}", Part::Figure(figure)),
                help,
            );
        }
    }
    diagnostics.or(())
}

fn goal(text: &str, tolerance: f64) -> model::Result<Goal> {
    let read = || {
        let (figure, wanted) = text.split_once('=')?;
        let (least, most) = match wanted.split_once("..") {
            Some((least, most)) => (fraction(least)?, fraction(most)?),
            None => (fraction(wanted)? - tolerance, fraction(wanted)? + tolerance),
        };
        (least <= most).then(|| Goal {
            figure: figure.trim().into(),
            least,
            most,
            is_centred: !wanted.contains(".."),
        })
    };
    let help = Advice::WriteGoal.or("write a figure and its value, like score.a=0.5 or success=60%, or a range from less to more: rounds=3..5");
    read().ok_or_else(|| {
        Diagnostic::error(&Place::named(format!("--goal {text}")), "this is not a goal", help).into()
    })
}

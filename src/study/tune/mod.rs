//! The least change that meets some goals.

mod explore;
mod screening;
pub(super) mod search;
pub(super) mod space;

use super::fingerprint::fingerprint;
use super::so_far::{Show, SoFar};
use super::test::HOW_TO_EXPECT;
use super::verdict::TRIAL_CAP;
use super::{Case, Context, Goal, Grid, Variant, across, respent, varying};
use engine::{Control, Planned, Result, parallel};
use indexmap::IndexMap;
use model::{Advice, Change, Diagnostic, Diagnostics, Part, Place, limits, list};
use request::fraction;
use screening::Screening;
pub use search::{Candidate, Tuning};
use space::Point;
pub use space::Space;

/// How far from a goal of one number will do, unless the designer says otherwise.
const TOLERANCE: f64 = 0.02;
/// The most battles of a grid, where each takes a search for plans.
const PLANNED_GRID: usize = 300;
/// The most trials of a search's finalist, unless the designer says otherwise.
const FINALIST_TRIALS: u64 = 200_000;
/// A search's most finalists, and how far inside its goals each must seem, in their widths: where they take a search
/// for plans, and where they take none.
const FINALISTS: [(usize, f64); 2] = [(5, 0.15), (12, 0.05)];
pub const SINGLE_CHANGES: usize = 5;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Way {
    /// Every point was played.
    Grid,
    Search,
    /// One number at a time, of the scenario's own.
    SingleChanges,
}

pub struct Tuned {
    pub cases: Vec<Case>,
    pub way: Way,
    /// The points of its grid are those that were judged.
    pub space: Space,
    /// Every case at each point in turn, with its plans.
    pub variants: Vec<Variant>,
    pub tuning: Tuning,
    /// The most trials that a point could have.
    pub cap: u64,
}

/// Judges points.
struct Judge<'a> {
    cases: &'a [Case],
    goals: &'a [Vec<Goal>],
    respent: &'a [String],
    cap: u64,
    /// By the fingerprint of a scenario and its seed.
    planned: IndexMap<u128, Planned>,
    points: Vec<Point>,
    variants: Vec<Variant>,
    control: &'a Control,
}

impl Tuned {
    pub fn meets(&self) -> bool {
        self.tuning.best().is_some_and(Candidate::meets)
    }

    /// Those of its values that are not the files'.
    pub fn changes(&self, candidate: &Candidate) -> Vec<Change> {
        self.space.changes(&self.space.grid.coordinates(candidate.point))
    }

    /// For each case, what a point changes in it, new builds included.
    pub fn changes_by_case(&self, candidate: &Candidate) -> Vec<Vec<Change>> {
        let (all, changed) = (self.space.grid.changes(candidate.point), self.changes(candidate));
        let own = |variant: &Variant| {
            variant.changes.iter().filter(|it| changed.contains(it) || !all.contains(it)).cloned().collect()
        };
        self.variants[candidate.point * self.cases.len()..].iter().take(self.cases.len()).map(own).collect()
    }

    /// The same for all cases together.
    pub fn proposal(&self, candidate: &Candidate) -> Vec<Change> {
        let changes = self.changes_by_case(candidate).into_iter().flatten().map(|it| (it.path.clone(), it));
        IndexMap::<_, _>::from_iter(changes).into_values().collect()
    }

    /// Those that the answer names: the best, or else the least change of each number that meets the goals.
    pub fn answers(&self) -> Vec<&Candidate> {
        let is_one = self.way != Way::SingleChanges
            || self.tuning.best().is_some_and(|it| it.size.0 == 0 || !it.meets());
        match is_one {
            true => Vec::from_iter(self.tuning.best()),
            false => self.tuning.candidates.iter().filter(|it| it.meets()).take(SINGLE_CHANGES).collect(),
        }
    }
}

pub fn run(request: &request::Tune, context: &mut Context, show: Show) -> Result<Tuned> {
    let tolerance = request.tolerance.map_or(TOLERANCE, |tolerance| tolerance.0);
    let given = request.goal.iter().map(|text| goal(text, tolerance)).collect::<model::Result<Vec<_>>>()?;
    let mut cases = context.cases(&request.files, &request.options)?;
    let (mut space, way) = space(&request.vary, &cases)?;
    context.prepare(&mut cases, space.grid.all_changes())?;
    let control = context.control;
    let variants = match way {
        Way::Grid => across(&space.grid, &cases, control)?,
        _ => space.variants(&cases, &space.start()),
    };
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
    let cap = request.options.trials().unwrap_or(if way == Way::Grid { TRIAL_CAP } else { FINALIST_TRIALS });
    let (planned, points) = Default::default();
    let mut judge = Judge {
        cases: &cases,
        goals: &goals,
        respent: &ids,
        cap,
        planned,
        points,
        variants: Vec::new(),
        control,
    };
    let tuning = if way == Way::Grid {
        let variants = respent(variants, &cases, &ids, control)?;
        let judged = variants.iter().zip(goals.iter().cycle()).filter(|(_, goals)| !goals.is_empty());
        varying::warn_of_idle_axes(context, &space.grid, judged.map(|(variant, _)| variant));
        varying::warn_of_gaps(context, &space.grid, &variants);
        judge.points = (0..space.grid.points()).map(|point| space.grid.coordinates(point)).collect();
        judge.plan(variants)?;
        judge.rank(&space, 0)?
    } else {
        let tuning = judge.search(&space, way, show)?;
        space.grid.chosen = Some(judge.points.clone());
        tuning
    };
    let variants = judge.variants;
    Ok(Tuned { cases, way, space, variants, tuning, cap })
}

fn space(vary: &[String], cases: &[Case]) -> model::Result<(Space, Way)> {
    if vary.is_empty() {
        return Ok((Space::of_own_numbers(cases)?, Way::SingleChanges));
    } else if vary.len() > limits::VARIED {
        let message = format!("{} values are varied, and the limit is {}", vary.len(), limits::VARIED);
        let help = format!("{} shows which of them matter", Part::Command("sensitivity"));
        return Err(Diagnostics::plain(message, help));
    }
    let grid = Grid::of_any_size(varying::axes(vary)?)?;
    let most = if cases.iter().any(|case| case.scenario.needs_plans()) { PLANNED_GRID } else { limits::GRID };
    let way = if grid.points().saturating_mul(cases.len()) <= most { Way::Grid } else { Way::Search };
    Ok((Space::new(grid, cases)?, way))
}

impl Judge<'_> {
    /// Gives the variants the plans that `run` would find for them, so that its figures will be these.
    fn plan(&mut self, variants: Vec<Variant>) -> Result<Vec<Planned>> {
        let key = |variant: &Variant| fingerprint(&(&variant.scenario, variant.method.seed));
        let judged = variants
            .iter()
            .zip(self.goals.iter().cycle())
            .filter(|(it, goals)| it.gap.is_none() && !goals.is_empty());
        let new = judged
            .map(|(it, _)| it)
            .filter(|it| it.scenario.needs_plans() && !self.planned.contains_key(&key(it)));
        let new = IndexMap::<_, _>::from_iter(new.map(|it| (key(it), it)));
        self.control.steps.plan(new.len() as u64);
        let planned = parallel::try_map(new, |(key, it)| {
            let planned = Planned::new(&it.scenario, it.method.seed, false, self.control)?;
            self.control.steps.advance(1);
            Ok((key, planned))
        });
        self.planned.extend(planned?);
        let mut last = Vec::new();
        for mut variant in variants {
            let planned = self.planned.get(&key(&variant)).cloned();
            planned.iter().for_each(|it| variant.scenario.clone_from(&it.scenario));
            last.truncate(last.len() % self.cases.len());
            last.push(planned.unwrap_or_else(|| Planned {
                scenario: variant.scenario.clone(),
                plans: Vec::new(),
                luck: 0.0,
            }));
            self.variants.push(variant);
        }
        Ok(last)
    }

    /// Gives the point's plans, for each case.
    fn add(&mut self, space: &Space, point: Point) -> Result<Vec<Planned>> {
        let variants = respent(space.variants(self.cases, &point), self.cases, self.respent, self.control)?;
        self.points.push(point);
        self.plan(variants)
    }

    fn rank(&self, space: &Space, shown: usize) -> Result<Tuning> {
        let sizes = Vec::from_iter(self.points.iter().map(|point| space.size(point)));
        search::tune(self.cases, (&self.variants, &sizes), self.goals, (self.cap, shown), self.control)
    }

    /// Whether the latest point meets the goals.
    fn is_met(&self, space: &Space) -> Result<bool> {
        let (variants, size) = (
            &self.variants[self.variants.len() - self.cases.len()..],
            space.size(&self.points[self.points.len() - 1]),
        );
        Ok(search::tune(self.cases, (variants, &[size]), self.goals, (self.cap, 0), self.control)?.candidates
            [0]
        .meets())
    }

    /// Quick looks under the plans at hand choose the finalists, which are judged with plans of their own.
    fn search(&mut self, space: &Space, way: Way, show: Show) -> Result<Tuning> {
        let (most, margin) =
            FINALISTS[usize::from(self.cases.iter().all(|case| !case.scenario.needs_plans()))];
        let mut screening =
            Screening::new(space, self.cases, self.goals, !self.respent.is_empty(), self.control);
        screening.adopt(self.add(space, space.start())?);
        if self.is_met(space)? {
            return self.rank(space, 0);
        } else if way == Way::SingleChanges {
            let mut met = Vec::new();
            for point in screening.single_changes(margin)? {
                let axis = space.changed(&point);
                if !met.contains(&axis) && met.len() < SINGLE_CHANGES && self.points.len() <= 2 * most {
                    if met.is_empty() {
                        show(SoFar::Values(space.changes(&point)));
                    }
                    self.add(space, point)?;
                    met.extend(self.is_met(space)?.then_some(axis));
                }
            }
            return self.rank(space, SINGLE_CHANGES);
        }
        screening.survey(self.cases[0].spec.seed)?;
        while self.points.len() <= most
            && let Some(point) = screening.finalist(&self.points, margin)?
        {
            show(SoFar::Values(space.changes(&point)));
            screening.adopt(self.add(space, point)?);
            if self.is_met(space)? {
                break;
            }
        }
        self.rank(space, 0)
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

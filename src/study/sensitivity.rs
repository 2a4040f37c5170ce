//! What one step in each value does to a figure.

use super::{Case, Context, Difference, Variant, play_all};
use crate::engine::{Control, Figure, Result};
use crate::model::{self, Change, Diagnostic, Parameter, Place, Value, did_you_mean};
use crate::request;
use crate::stats::Measure;
use rayon::prelude::*;

#[derive(Clone, Debug)]
pub struct Step {
    pub parameter: Parameter,
    pub to: Value,
    /// The item that this step takes away.
    pub without: Option<String>,
    /// Whether the step makes a build illegal.
    pub breaches: bool,
    pub difference: Difference,
    /// Whether the difference is more than noise.
    pub is_real: bool,
}

#[derive(Clone, Debug)]
pub struct Sensitivity {
    pub case: Case,
    pub figure: String,
    /// The name of the one unit that was asked about.
    pub unit: Option<String>,
    /// The figure as the scenario stands.
    pub base: Measure,
    /// Largest first.
    pub steps: Vec<Step>,
}

pub fn run(request: &request::Sensitivity, context: &mut Context) -> Result<Sensitivity> {
    let (case, id) = (context.case(&request.file, &request.options)?, request.unit.as_deref());
    let figure = request.figure.clone().unwrap_or(case.scenario.main_figure_name().into());
    case.check_figure(&figure, &Place::named("--figure"))?;
    let unit = id.map(|id| name_of_fielded(&case, id)).transpose()?.map(String::from);
    let (base, steps) = steps(&case, &figure, id, context.control)?;
    Ok(Sensitivity { case, figure, unit, base, steps })
}

fn name_of_fielded<'a>(case: &'a Case, id: &str) -> model::Result<&'a str> {
    let (place, fielded) = (Place::named("--unit"), case.spec.fielded());
    match case.spec.units.0.get(id).filter(|_| fielded.contains(&id)) {
        Some(unit) => Ok(&unit.name),
        None => Err(Diagnostic::error(
            &place,
            format!("no unit `{id}` takes part in {}", case.name()),
            did_you_mean(id, fielded),
        )
        .into()),
    }
}

/// Of every value, or else of one fielded unit's stats and items. A step that cannot be played is left out.
fn steps(case: &Case, figure: &str, unit: Option<&str>, control: &Control) -> Result<(Measure, Vec<Step>)> {
    let case = &case.pruned();
    let is_of_the_build =
        |parameter: &Parameter| !parameter.path.ends_with(".tier") && !parameter.path.ends_with(".exempt");
    let parameters = match unit {
        Some(id) => {
            Parameter::of_unit(&case.tree, &case.spec, id).into_iter().filter(is_of_the_build).collect()
        }
        None => Parameter::all(&case.tree, &case.spec),
    };
    let tries = parameters.iter().flat_map(|parameter| {
        let steps = parameter.neighbours().into_iter().map(|to| (to, None));
        let items = unit.map(|_| without_each_item(parameter)).unwrap_or_default();
        steps.chain(items).map(move |(to, without)| (parameter, to, without))
    });
    let playable = tries.collect::<Vec<_>>().into_par_iter().filter_map(|(parameter, to, without)| {
        let variant = Variant::new(case, vec![Change::new(&parameter.path, to.clone())]).ok()?;
        variant.has_figure(figure).then_some((variant, parameter, to, without))
    });
    let playable: Vec<_> = playable.collect();
    let runs = playable.iter().map(|(variant, ..)| variant.run());
    let played = play_all([(&case.scenario, case.method())].into_iter().chain(runs), control)?;
    let base = Figure::named(&played[0], figure);
    let steps =
        playable.into_iter().zip(&played[1..]).filter_map(|((variant, parameter, to, without), figures)| {
            let difference =
                Difference::new(base?, Figure::named(figures, figure)?, variant.plays_like(case, figure));
            let breaches = variant.breach.is_some();
            Some(Step { parameter: parameter.clone(), to, without, breaches, difference, is_real: false })
        });
    let mut steps: Vec<_> = steps.collect();
    let sampled = steps.iter().filter(|step| step.difference.is_sampled()).count();
    steps.iter_mut().for_each(|step| step.is_real = step.difference.is_real(sampled));
    steps.sort_by(|a, b| b.difference.size().total_cmp(&a.difference.size()));
    Ok((base.map(|figure| figure.measure).unwrap_or_default(), steps))
}

/// A list of equipment or abilities, less each of its items in turn.
fn without_each_item(parameter: &Parameter) -> Vec<(Value, Option<String>)> {
    let is_carried = parameter.path.ends_with(".equipment") || parameter.path.ends_with(".abilities");
    let (Some(Value::List(items)), true) = (&parameter.value, is_carried) else { return Vec::new() };
    let without = |at: usize| Value::List([&items[..at], &items[at + 1..]].concat());
    items.iter().enumerate().map(|(at, item)| (without(at), Some(item.value.to_string()))).collect()
}

impl Step {
    /// Whether it moves a rule that we assumed, and that the designer has not settled.
    pub fn is_assumption(&self) -> bool {
        self.parameter.is_assumed() && self.parameter.is_default()
    }
}

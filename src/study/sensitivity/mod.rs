//! What one step in each value does to a figure.

mod screen;
mod step;

use super::{Case, Context, Difference, Variant, play_all, stalemate};
use engine::{Control, Figure, Method, Result, parallel};
use model::{Change, Diagnostic, Parameter, Place, Value, did_you_mean};
use stats::Measure;
pub use step::{List, Step, VALUES_SHOWN};

#[derive(Clone, Debug)]
pub struct Sensitivity {
    pub case: Case,
    pub figure: String,
    /// The name of the one unit that was asked about.
    pub unit: Option<String>,
    /// The figure as the scenario stands.
    pub base: Measure,
    /// The share of its fights that run out of rounds.
    pub out_of_rounds: Measure,
    /// Largest first.
    pub steps: Vec<Step>,
}

pub fn run(request: &request::Sensitivity, context: &mut Context) -> Result<Sensitivity> {
    let (case, id) = (context.case(&request.file, &request.options)?, request.unit.as_deref());
    let figure = request.figure.clone().unwrap_or(case.scenario.main_figure_name().into());
    case.check_figure(&figure, &Place::named("--figure"))?;
    let unit = id.map(|id| name_of_fielded(&case, id)).transpose()?.map(String::from);
    let played = play_all([(&case.scenario, case.method())], context.control)?.remove(0);
    let Some(base) = Figure::named(&played, &figure) else { unreachable!("the figure was checked") };
    let steps = steps(&case, base, id, context.control)?;
    Ok(Sensitivity {
        base: base.measure,
        out_of_rounds: stalemate::share(&played),
        case,
        figure,
        unit,
        steps,
    })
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
fn steps(case: &Case, base: &Figure, unit: Option<&str>, control: &Control) -> Result<Vec<Step>> {
    let (case, figure) = (&case.pruned(), &base.name());
    let is_of_the_build =
        |parameter: &Parameter| !parameter.path.ends_with(".tier") && !parameter.path.ends_with(".exempt");
    let parameters = match unit {
        Some(id) => {
            Parameter::of_unit(&case.tree, &case.spec, id).into_iter().filter(is_of_the_build).collect()
        }
        None => Parameter::all(&case.tree, &case.spec),
    };
    // Smart play is no step in a value, and its search would take longer than all the rest.
    let tries = parameters.iter().filter(|parameter| parameter.key.name != "play").flat_map(|parameter| {
        let steps = parameter.neighbours().into_iter().map(|to| (to, None));
        let items = unit.map(|_| without_each_item(parameter)).unwrap_or_default();
        steps.chain(items).map(move |(to, without)| (parameter, to, without))
    });
    let playable = parallel::map(tries, |(parameter, to, without)| {
        control.check().ok()?;
        let variant = Variant::new(case, vec![Change::new(&parameter.path, to.clone())]).ok()?;
        variant.has_figure(figure).then_some((variant, parameter, to, without))
    });
    let playable: Vec<_> = playable.into_iter().flatten().collect();
    control.check()?;
    // A step that leaves the figure alone is not played.
    let untouched: Vec<_> = playable.iter().map(|(variant, ..)| variant.plays_like(case, figure)).collect();
    let play = |which: &[usize], method_of: &dyn Fn(usize, Method) -> Method| -> Result<Vec<Step>> {
        let runs = which.iter().filter(|at| !untouched[**at]).map(|&at| {
            let (scenario, method) = playable[at].0.run_beside(case);
            (scenario, method_of(at, method))
        });
        control.steps.reset();
        let mut played = play_all(runs, control)?.into_iter();
        let steps = which.iter().map(|&at| {
            let ((variant, parameter, to, without), untouched) = (&playable[at], untouched[at]);
            let figures = if untouched { None } else { played.next() }.unwrap_or_default();
            Step {
                parameter: (*parameter).clone(),
                to: to.clone(),
                without: without.clone(),
                breaches: variant.breach.is_some(),
                difference: Difference::new(base, Figure::named(&figures, figure).unwrap_or(base), untouched),
                is_real: false,
                out_of_rounds: stalemate::share(&figures),
                is_rough: false,
            }
        });
        Ok(steps.collect())
    };
    // Every step of one unit is shown, an exact figure gains nothing from fewer trials, and a step that needs plans
    // would search twice.
    let screens = unit.is_none()
        && base.trials > 0
        && !case.scenario.needs_plans()
        && case.method().effort.most_trials() >= screen::FEWEST_TRIALS;
    let (all, mut is_rough) = (Vec::from_iter(0..playable.len()), vec![false; playable.len()]);
    for pass in screen::PASSES.into_iter().filter(|_| screens) {
        let open: Vec<_> = all.iter().copied().filter(|at| !is_rough[*at]).collect();
        let too_small = pass.too_small(&play(&open, &|_, method| pass.method(method))?);
        open.into_iter().zip(too_small).for_each(|(at, is_small)| is_rough[at] = is_small);
    }
    let mut steps = play(&all, &|at, method| if is_rough[at] { screen::rough(method) } else { method })?;
    for (step, is_rough) in steps.iter_mut().zip(is_rough) {
        step.is_rough = is_rough && step.difference.is_sampled();
    }
    let sampled = steps.iter().filter(|step| step.difference.is_sampled()).count();
    steps.iter_mut().for_each(|step| step.is_real = step.difference.is_real(sampled));
    stats::rank(&mut steps, |it| it.difference.size());
    Ok(steps)
}

/// A list of equipment or abilities, less each of its items in turn.
fn without_each_item(parameter: &Parameter) -> Vec<(Value, Option<String>)> {
    let is_carried = parameter.path.ends_with(".equipment") || parameter.path.ends_with(".abilities");
    let (Some(Value::List(items)), true) = (&parameter.value, is_carried) else { return Vec::new() };
    let without = |at: usize| Value::List([&items[..at], &items[at + 1..]].concat());
    items.iter().enumerate().map(|(at, item)| (without(at), Some(item.value.to_string()))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Settings;
    use engine::Engine;
    use input::Files;

    #[test]
    fn small_steps_take_few_trials_and_the_largest_are_as_sharp_as_was_asked() {
        let mut draft = Files::default().load("../../tests/cases/squads.toml".as_ref(), &[]).unwrap();
        draft.tree.apply(&model::Change::new("play", "simple")).unwrap();
        let case = Case::new(&draft, Settings { engine: Engine::Auto, precision: Some(0.002) }).unwrap();
        let control = Control::default();
        let played = play_all([(&case.scenario, case.method())], &control).unwrap().remove(0);
        let base = Figure::named(&played, "score.a").unwrap();
        let steps = steps(&case, base, None, &control).unwrap();

        // A chance p is known to 0.002 after p(1 - p) times 960,000 trials.
        let mut in_full: Vec<_> = steps.iter().filter(|step| step.difference.is_sampled()).collect();
        in_full.dedup_by_key(|step| step.difference.after);
        let spreads =
            in_full.iter().map(|step| step.difference.after.value * (1.0 - step.difference.after.value));
        let (needed, taken) = (960_000.0 * spreads.sum::<f64>(), control.trials.read().0 as f64);
        assert!(taken < needed / 3.0, "{taken} trials, against {needed} for every step in full");
        for list in List::ALL {
            let largest = steps.iter().find(|step| step.list() == list).unwrap();
            assert!(largest.difference.after.estimate().margin() <= 0.002, "{largest:?}");
        }
    }
}

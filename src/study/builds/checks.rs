//! Checks a request for builds against its files.

use super::gear::Gear;
use super::legal::Legal;
use super::space::Space;
use crate::{Case, Context};
use input::Axis;
use model::spec::Kind;
use model::{Advice, Diagnostics, Place, limits, list, thousands};
use request::Builds;

/// With gear to choose, all builds are tried up to so many, in so many sets of items.
const MOST_WITH_GEAR: u64 = 10_000_000;
const MOST_LOADOUTS: usize = 5_000;

/// The cases in which the unit's build can matter. The others would only water its score down.
pub fn with_the_unit(request: &Builds, cases: Vec<Case>, context: &mut Context) -> model::Result<Vec<Case>> {
    let id = request.unit.as_str();
    if let Some(case) = cases.first().filter(|_| cases.iter().all(|case| !case.spec.units.0.contains_key(id)))
    {
        case.spec.unit(id, &Place::named("--unit"))?;
    }
    let (cases, others): (Vec<_>, Vec<_>) = cases.into_iter().partition(|case| match request.meta {
        true => case.spec.kind == Some(Kind::Battle) && case.spec.units.0.contains_key(id),
        false => case.spec.fielded().contains(&id),
    });
    let (names, mut notes) = (list(others.iter().map(Case::name), "or"), Diagnostics::default());
    let problem = match request.meta {
        true => format!("there is no battle for {id} and its mirror in {names}"),
        false => format!("{id} takes no part in {names}"),
    };
    if cases.is_empty() {
        let fielded = list(others.iter().take(1).flat_map(|case| case.spec.fielded()), "or");
        return Err(Diagnostics::plain(
            problem,
            match request.meta || fielded.is_empty() {
                true => Advice::DropMeta
                    .or("give a scenario that has it, or drop --meta for a check or an infiltration"),
                false => format!("field it there, or choose {fielded}"),
            },
        ));
    } else if !others.is_empty() {
        notes.warning(&Place::default(), problem, "the score is the mean over the other files");
    }
    let unit = &cases[0].spec.units.0[id];
    if unit.exempt {
        let help = "only builds within the budgets are searched, so its own may beat them all";
        notes.warning(&unit.place, format!("{id} is exempt from the point budgets"), help);
    }
    context.warn(&notes);
    Ok(cases)
}

pub fn legal<'a>(request: &'a Builds, cases: &'a [Case], fixed: &[Axis]) -> model::Result<Legal<'a>> {
    let specs: Vec<_> = cases.iter().map(|case| &case.spec).collect();
    let gear =
        request.gear.as_ref().map(|ids| Gear::new(&specs, &request.unit, &Vec::from_iter(ids.split(','))));
    Legal::new(specs, &request.unit, gear.transpose()?.unwrap_or_default(), fixed)
}

/// All legal builds, of which there must be some. `None` where the gear makes them too many.
pub fn whole_space(legal: &Legal) -> model::Result<Option<Space>> {
    let Some(loadouts) = legal.loadouts(MOST_LOADOUTS) else { return Ok(None) };
    let (id, space) = (legal.id, Space::all(legal, loadouts));
    if space.count() == 0 {
        let bare = legal.loadout(&vec![0; legal.gear.open.len()])?;
        let budget = bare.budgets.iter().find(|budget| budget.count() == 0).unwrap_or(&bare.budgets[0]);
        let sum = |end: fn(&[i32]) -> Option<&i32>| {
            budget.values.iter().filter_map(|values| end(values)).sum::<i32>()
        };
        let why = match budget.values.iter().position(Vec::is_empty) {
            Some(stat) => format!("no value of {} is allowed", space.stats[budget.stats.start + stat]),
            None => format!(
                "its {} can add up to between {} and {}, and never to the budget of {}",
                budget.name,
                sum(<[_]>::first),
                sum(<[_]>::last),
                budget.points
            ),
        };
        let help = Advice::CheckBudgets.or("check rules.build, any --fix, and what its gear requires");
        return Err(Diagnostics::plain(format!("{id} has 0 legal builds: {why}"), help));
    } else if !legal.gear.open.is_empty() && space.count() > MOST_WITH_GEAR {
        return Ok(None);
    } else if space.count() > limits::BUILDS {
        let count =
            format!("{}{}", if space.count() == u64::MAX { "over " } else { "" }, thousands(space.count()));
        let message =
            format!("{id} has {count} legal builds, and the limit is {}", thousands(limits::BUILDS));
        return Err(Diagnostics::plain(
            message,
            Advice::FewerBuilds.or("pin some stats, like --fix charisma=1"),
        ));
    }
    Ok(Some(space))
}

//! Brings builds to their budgets, a point at a time: a changed budget does nothing until it is spent.

use super::Case;
use super::outcome::main_figure;
use crate::finals;
use engine::race::{Race, Scoreboard};
use engine::{Control, Method, Result, Stream, parallel};
use indexmap::IndexMap;
use model::spec::{Unit, slot};
use model::{Budget, Change, Scenario, SideId, Spec};

const FIRST_TRIALS: u64 = 8192;
/// A build that trails the best by this many standard errors is played no further.
const OUT_OF_THE_RACE: f64 = 2.5;

/// The changes that bring each of these units as near to its budgets as its bounds and `requires` allow.
/// A unit that is exempt, or not fielded here, is left as it is. So is a stat whose path is `held`,
/// since it is what the study asks about.
pub fn respending(case: &Case, ids: &[String], held: &[&str], control: &Control) -> Result<Vec<Change>> {
    let mut spec = case.spec.clone();
    let mut spenders = Vec::new();
    for id in case.spec.fielded().into_iter().filter(|id| ids.iter().any(|named| named == id)) {
        let unit = &case.spec.units.0[id];
        for budget in case.spec.budgets(unit.tier)?.into_iter().filter(|_| !unit.exempt) {
            let budget = narrowed(budget, &case.spec, unit, held);
            for (stat, bounds) in budget.stats.clone().zip(&budget.bounds) {
                let value = unit.stats[stat].value.clamp(*bounds.start(), *bounds.end());
                set(&mut spec, id, stat, value);
            }
            spenders.push((id, budget));
        }
    }
    if !spenders.is_empty() {
        finals::screen(&mut spec, finals::sensible_plans(&case.spec, control)?);
    }
    let method = case.method().stream(Stream::Choosing);
    // They take turns, or the first could make the fight so one-sided that no later point shows its worth.
    while !spenders.is_empty() {
        let mut unfinished = Vec::new();
        for (id, budget) in spenders {
            if let Some((stat, value)) = best_step(&spec, id, &budget, method, control)? {
                set(&mut spec, id, stat, value);
                unfinished.push((id, budget));
            }
        }
        spenders = unfinished;
    }
    changes_to(case, &spec)
}

fn set(spec: &mut Spec, id: &str, stat: usize, value: i32) {
    spec.units.0.entry(id.into()).and_modify(|unit| unit.stats[stat].value = value);
}

fn path(spec: &Spec, id: &str, stat: usize) -> String {
    format!("units.{id}.{}", spec.stats[stat])
}

/// The budget with the bounds that hold for this one unit.
pub fn narrowed(mut budget: Budget, spec: &Spec, unit: &Unit, held: &[&str]) -> Budget {
    let battles = spec.stages().iter().map(|stage| &stage.spec).chain([spec]);
    let mut squads = battles.flat_map(Spec::sides).flat_map(|side| side.fielded_squads());
    let leads = squads.any(|squad| squad.leader.is_some_and(|id| **id == *unit.id));
    for (stat, bounds) in budget.stats.clone().zip(&mut budget.bounds) {
        // An automatic ability binds nothing: a build that misses its `requires` just goes without.
        let requires = spec.listed_items(unit).flat_map(|(_, item)| &item.requires.0);
        let required = requires.filter(|(at, _)| *at == slot::STATS + stat).map(|(_, least)| *least);
        let bonuses = spec.listed_items(unit).flat_map(|(_, item)| &item.bonus.stats);
        let bonus: i32 = bonuses.filter(|(at, _)| *at == slot::STATS + stat).map(|(_, bonus)| bonus).sum();
        let to_lead = if leads && spec.stats[stat] == "leadership" { 1 - bonus } else { 0 };
        let least = required.fold(to_lead.max(*bounds.start()), i32::max);
        *bounds = match held.contains(&path(spec, &unit.id, stat).as_str()) {
            true => unit.stats[stat].value..=unit.stats[stat].value,
            false => least..=least.max(*bounds.end()),
        };
    }
    budget
}

/// The stat and its new value for one point towards the budget, if any can be moved.
fn best_step(
    spec: &Spec,
    id: &str,
    budget: &Budget,
    method: Method,
    control: &Control,
) -> Result<Option<(usize, i32)>> {
    let build = spec.units.0[id].build();
    let step = (budget.points - build[budget.stats.clone()].iter().sum::<i32>()).signum();
    if step == 0 {
        return Ok(None);
    }
    let mut trial = spec.clone();
    if spec.faces_itself(id) {
        trial.set_apart(id, SideId::B);
    }
    let mut steps = IndexMap::new();
    for (stat, bounds) in budget.stats.clone().zip(&budget.bounds) {
        set(&mut trial, id, stat, build[stat] + step);
        if let Some(Ok(scenario)) = bounds.contains(&(build[stat] + step)).then(|| trial.resolve_main()) {
            steps.entry(scenario).or_insert((stat, build[stat] + step));
        }
        set(&mut trial, id, stat, build[stat]);
    }
    let best = race(steps.keys().collect(), spec.is_enemy(id), method, control)?;
    Ok(steps.get_index(best).map(|(_, step)| *step))
}

/// Which scenario has the highest main figure, or the lowest for an enemy. They are played on the same dice.
fn race(scenarios: Vec<&Scenario>, is_enemy: bool, method: Method, control: &Control) -> Result<usize> {
    if scenarios.len() < 2 {
        return Ok(0);
    }
    let mut play = |entrants: &[u32], round: u64, trials: u64| {
        parallel::try_map(entrants, |index| {
            let figure =
                main_figure(scenarios[*index as usize], method.part(round).with_trials(trials), control)?;
            Ok(if is_enemy { figure.complement() } else { figure })
        })
    };
    let race = Race::new(1, OUT_OF_THE_RACE, FIRST_TRIALS, method.effort.most_trials());
    let entrants = Vec::from_iter(0..scenarios.len() as u32);
    Ok(race.run(&mut Scoreboard::new(scenarios.len(), &mut play), &entrants)?[0] as usize)
}

/// What gives a case the builds of `wanted`. A change to one unit reaches those that are `like` it,
/// which then need changes of their own.
fn changes_to(case: &Case, wanted: &Spec) -> Result<Vec<Change>> {
    let (mut changes, mut now) = (Vec::new(), case.spec.clone());
    loop {
        let stats =
            wanted.fielded().into_iter().flat_map(|id| (0..wanted.stats.len()).map(move |stat| (id, stat)));
        let value = |spec: &Spec, id: &str, stat: usize| spec.units.0[id].stats[stat].value;
        let wrong = stats.filter(|&(id, stat)| value(&now, id, stat) != value(wanted, id, stat));
        let more: Vec<_> =
            wrong.map(|(id, stat)| Change::new(path(wanted, id, stat), value(wanted, id, stat))).collect();
        if more.iter().all(|change| changes.contains(change)) {
            return Ok(changes);
        }
        changes.extend(more);
        now = case.vary(&changes)?.spec;
    }
}

//! The controls of a scenario, on cards. They come from the description of its keys.

mod control;

use super::folder::{self, Folder};
use super::notice;
use super::query::Query;
use crate::input::Draft;
use crate::model::spec::{Rules, Unit};
use crate::model::{Diagnostics, Parameter, Result, Scenario, Spec};
use control::Controls;
use indexmap::IndexMap;
use serde_json::{Value as Json, json};

/// A file that cannot be read has no controls, but has a stamp, to tell when it is mended.
pub fn of(folder: &Folder, query: &Query) -> Json {
    let loaded = folder.load(&query.file);
    let stamp = folder::stamp(&loaded);
    json!({ "stamp": stamp, "form": loaded.and_then(|file| describe(folder, &file, query)).ok() })
}

fn describe(folder: &Folder, file: &Draft, query: &Query) -> Result<Json> {
    // A change that does not fit is left to the view to report, so that the controls stay.
    let (mut files, mut changed) = (folder.files()?, file.clone());
    let changes = query.input().and_then(|input| input.changes()).unwrap_or_default();
    changes.iter().for_each(|change| _ = files.apply(&mut changed, change));
    let ((spec, mut diagnostics), (original, _)) = (Spec::read(&changed.tree), Spec::read(&file.tree));
    let scenario =
        spec.resolve_after(&mut diagnostics).or_else(|| original.resolve_after(&mut Diagnostics::default()));

    let parameters = Parameter::all(&changed.tree, &spec);
    let controls = Controls::new(&spec, &file.tree);
    let mut cards = IndexMap::<_, Vec<_>>::new();
    for parameter in &parameters {
        let (card, label) = split(&parameter.path);
        cards.entry(card).or_default().extend(controls.of(parameter, label));
    }
    let cards = cards.into_iter().map(|(path, controls)| card(&spec, path, controls));
    let units = spec.fielded().into_iter().map(|id| json!([id, spec.units.0[id].name]));
    Ok(json!({
        "name": spec.name,
        "kind": spec.kind.map(|kind| kind.to_string()),
        "trials": original.trials,
        "seed": original.seed.to_string(),
        "expects": !spec.expect.is_empty(),
        "mainFigure": scenario.as_ref().map(Scenario::main_figure_name),
        "figures": scenario.as_ref().map(Scenario::figure_names).unwrap_or_default(),
        "units": units.collect::<Json>(),
        "cards": cards.collect::<Json>(),
    }))
}

/// The path of a value's card, and the rest of its own.
fn split(path: &str) -> (&str, &str) {
    let steps: Vec<_> = path.split('.').collect();
    let depth = match steps[..] {
        ["stages", name, _, ..] => {
            let (card, _) = split(&path["stages..".len() + name.len()..]);
            2 + card.split('.').count()
        }
        ["targets", _, "sensors" | "objectives", _, _, ..] => 4,
        ["units" | "equipment" | "abilities" | "rules" | "infiltrators" | "targets", _, _, ..] => 2,
        ["check", "against", _, ..] => 2,
        _ => 1,
    };
    let length = steps[..depth].join(".").len();
    (&path[..length], path.get(length + 1..).unwrap_or(path))
}

fn card(spec: &Spec, path: &str, controls: Vec<Json>) -> Json {
    let whole: Vec<_> = path.split('.').collect();
    let (stage, steps) = control::within_stage(spec, &whole);
    let spec = stage.map_or(spec, |stage| &stage.spec);
    let last = control::words(steps[steps.len() - 1]);
    let unit = if let ["units", id] = steps { spec.units.0.get(*id) } else { None };
    let side = ["a", "b"].iter().position(|side| steps == [*side]);
    let (section, title, note) = match steps[..] {
        ["a" | "b"] => {
            ("Scenario", spec.side_names()[side.unwrap_or(0)].clone(), format!("Side {}", steps[0]))
        }
        ["party"] => ("Scenario", spec.party_name().into(), "Party".into()),
        ["units", _] => ("Units", unit.map_or(last, |unit| unit.name.clone()), String::new()),
        ["equipment", _] => ("Gear", last, "Equipment".into()),
        ["abilities", _] => ("Gear", last, "Ability".into()),
        ["rules", group] => {
            let help = Rules::keys().iter().find(|key| key.name == group).map_or("", |key| key.help);
            ("Rules", last, help.into())
        }
        ["infiltrators", _] => ("Scenario", last, "Infiltrator".into()),
        ["targets", _] => ("Scenario", last, "Target".into()),
        ["targets", target, "sensors", _] => ("Scenario", last, format!("Sensor of {target}")),
        ["targets", target, "objectives", _] => ("Scenario", last, format!("Objective in {target}")),
        _ => ("Scenario", last, String::new()),
    };
    let (section, note) = match stage {
        Some(stage) if note.is_empty() => ("Scenario", format!("Stage {}", stage.name)),
        Some(stage) => ("Scenario", format!("Stage {}: {note}", stage.name)),
        None => (section, note),
    };
    // In a stage, side a is the party.
    let counts = side.filter(|side| stage.is_none() || *side == 1).map(|side| &spec.sides()[side].units);
    let absent = counts.or((path == "party").then_some(&spec.party.units)).into_iter().flat_map(|counts| {
        let units = spec.units.0.iter().filter(move |(id, _)| !counts.contains_key(*id));
        units.map(|(id, unit)| json!([format!("{path}.units.{id}"), unit.name]))
    });
    json!({
        "path": path,
        "section": section,
        "title": title,
        "note": note,
        "controls": controls,
        "recruits": absent.collect::<Json>(),
        "budgets": unit.map(|unit| budgets(spec, unit)).unwrap_or_default(),
        "breaches": notice::all(&unit.map(|unit| spec.breaches_of(unit)).unwrap_or_default()),
    })
}

/// What a unit has spent of each budget, and the control that the budget starts at.
fn budgets(spec: &Spec, unit: &Unit) -> Vec<Json> {
    let budgets = spec.budgets(unit.tier).into_iter().flatten().filter(|_| !unit.exempt && !unit.misread);
    let described = budgets.map(|budget| {
        json!({
            "name": control::words(budget.name),
            "points": budget.points,
            "spent": unit.build()[budget.stats.clone()].iter().sum::<i32>(),
            "first": format!("units.{}.{}", unit.id, spec.stats[budget.stats.start]),
        })
    });
    described.collect()
}

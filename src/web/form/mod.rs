//! The controls of a scenario, on cards. They come from the description of its keys.

mod cards;
mod control;

use super::difference::split;
use super::folder::{self, Folder};
use super::notice;
use super::query::Query;
use crate::input::Draft;
use crate::model::keys::Scope;
use crate::model::spec::{SIDES, Unit};
use crate::model::{Diagnostic, Diagnostics, Node, Result, Scenario, Spec};
use crate::report::studies::sentences;
use cards::Card;
use control::Controls;
use serde_json::{Value as Json, json};

const SECTIONS: [&str; 4] = ["Scenario", "Units", "Gear", "Rules"];

/// A file that cannot be read has no controls, but has a stamp, to tell when it is mended.
pub fn of(folder: &Folder, query: &Query) -> Json {
    let loaded = folder.load(&query.file);
    let stamp = folder::stamp(&loaded);
    json!({ "stamp": stamp, "form": loaded.and_then(|file| describe(folder, &file, query)).ok() })
}

fn describe(folder: &Folder, file: &Draft, query: &Query) -> Result<Json> {
    // A change that does not fit is left to the view to report, so that the controls stay.
    let (mut files, mut changed) = (folder.files()?, file.clone());
    query.changes().unwrap_or_default().iter().for_each(|change| _ = files.apply(&mut changed, change));
    let ((spec, mut diagnostics), (original, _)) = (Spec::read(&changed.tree), Spec::read(&file.tree));
    let scenario =
        spec.resolve_after(&mut diagnostics).or_else(|| original.resolve_after(&mut Diagnostics::default()));
    let figures = scenario.as_ref().map(Scenario::figure_names).unwrap_or_default();

    let battles = if spec.targets.is_empty() { Vec::new() } else { battles(folder, file)? };
    let (tree, diagnostics) = (&changed.tree, &diagnostics);
    let controls = Controls { spec: &spec, tree, file, diagnostics, figures: &figures, battles };
    let cards = cards::of(&controls);
    let mut described: Vec<_> = cards[1..].iter().collect();
    described.sort_by_key(|card| {
        (SECTIONS.iter().position(|it| *it == section(&card.path)), card.path.starts_with("expect"))
    });
    let offers = cards[0].offers.iter().map(|offer| {
        let mut offer = offer.clone();
        offer["group"] = section(offer["path"].as_str().unwrap_or_default()).into();
        offer
    });
    let named = |id: &str| json!([id, spec.units.0[id].name]);
    Ok(json!({
        "name": spec.name,
        "kind": spec.kind.map(|kind| kind.to_string()),
        "trials": original.trials,
        "seed": original.seed.to_string(),
        "expects": !spec.expect.is_empty(),
        "mainFigure": scenario.as_ref().map(Scenario::main_figure_name),
        "figures": figures,
        "units": spec.fielded().into_iter().map(named).collect::<Json>(),
        "roster": spec.units.0.keys().map(|id| named(id)).collect::<Json>(),
        "cards": described.into_iter().map(|it| card(&controls, &cards, it)).collect::<Json>(),
        "offers": offers.collect::<Json>(),
        "names": names(&spec),
        "map": spec.map.get().map(|map| map.grid().rows().collect::<Json>()),
    }))
}

fn section(path: &str) -> &'static str {
    SECTIONS[match path.split('.').next() {
        Some("units") => 1,
        Some("equipment" | "abilities" | "conditions") => 2,
        Some("rules") => 3,
        _ => 0,
    }]
}

fn card(controls: &Controls, cards: &[Card], card: &Card) -> Json {
    let Controls { spec, tree, diagnostics, .. } = *controls;
    let path = card.path.as_str();
    let unit = path.strip_prefix("units.").and_then(|id| spec.units.0.get(id));
    let title = title(spec, tree, card);
    // A formula with an error reads as a stand-in, which a sentence must not repeat.
    let is_at_fault =
        |it: &Diagnostic| it.is_error && notice::changed_path(it).is_some_and(|at| at.starts_with(path));
    let note = if SIDES.contains(&path) { format!("Side {path}") } else { card.noun.clone() };
    let counts = tree.at(&format!("{path}.units"));
    let absent =
        spec.units.0.iter().filter(|(id, _)| card.recruits && counts.is_none_or(|it| it.get(id).is_none()));
    json!({
        "path": path,
        "parent": cards[card.parent].path,
        "section": section(path),
        "note": if title.to_lowercase().starts_with(&note.to_lowercase()) { "" } else { &note },
        "title": title,
        "owner": owner(spec, tree, cards, card),
        "sentence": sentence(spec, path).filter(|_| !diagnostics.0.iter().any(is_at_fault)),
        "controls": card.controls,
        "offers": card.offers,
        "actions": card.actions,
        "counts": card.recruits,
        "recruits": absent.map(|(id, unit)| json!([format!("{path}.units.{id}"), unit.name])).collect::<Json>(),
        "budgets": unit.map(|unit| budgets(spec, unit)).unwrap_or_default(),
        "breaches": notice::all(&unit.map(|unit| spec.breaches_of(unit)).unwrap_or_default()),
    })
}

/// What an item or a condition does.
fn sentence(spec: &Spec, path: &str) -> Option<String> {
    match split(path) {
        ("equipment", id) => Some(sentences::item(spec, spec.equipment.get(id)?)),
        ("abilities", id) => Some(sentences::item(spec, spec.abilities.get(id)?)),
        ("conditions", id) => Some(sentences::condition(spec, spec.conditions.get(id)?)),
        _ => None,
    }
}

fn title(spec: &Spec, tree: &Node, card: &Card) -> String {
    let (step, name) = (split(&card.path).1, tree.at(&card.path).and_then(|node| node.get("name")));
    match (SIDES.iter().position(|side| *side == card.path), name.map(|name| name.value.to_string())) {
        (Some(side), _) => spec.side_names()[side].clone(),
        (_, Some(name)) if name != step => name,
        _ if step.parse::<usize>().is_ok() => format!("{} {step}", card.noun),
        _ => control::words(step),
    }
}

/// Its title after those of the cards that it lies in: "Pistol, Weapon".
fn owner(spec: &Spec, tree: &Node, cards: &[Card], card: &Card) -> String {
    match card.parent {
        _ if SIDES.contains(&card.path.as_str()) => format!("Side {}", card.path),
        0 => title(spec, tree, card),
        parent => format!("{}, {}", owner(spec, tree, cards, &cards[parent]), title(spec, tree, card)),
    }
}

/// The folder's battles as `file` would name them, and what they are called.
fn battles(folder: &Folder, file: &Draft) -> Result<Vec<(String, String)>> {
    let battles = folder.list(&["toml"])?.into_iter().filter_map(|path| {
        let tree = folder.files().ok()?.load(&path, &[]).ok()?.tree;
        tree.get("kind")?.text().filter(|kind| kind.eq_ignore_ascii_case("battle"))?;
        Some((folder::relative(&path, &file.path), tree.get("name")?.value.to_string()))
    });
    Ok(battles.collect())
}

/// For each scope, the names that a formula may use.
fn names(spec: &Spec) -> [Vec<String>; 5] {
    [Scope::Vars, Scope::Tier, Scope::Stats, Scope::Profile, Scope::Play].map(|scope| {
        let mut names = spec.names.all(scope, false);
        names.extend((scope == Scope::Play).then(|| spec.names.all(scope, true)).into_iter().flatten());
        names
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

//! Holds a roster's numbers against the rules, which are known only once all files are merged.

use model::spec::{Derived, Roster, Unit};
use model::{Diagnostics, Node, Spec, Value};
use std::collections::BTreeMap;

/// What one spreadsheet brought to a scenario.
pub struct SheetLayer {
    /// Its own units, as its rows give them.
    pub rows: Node,
    /// All units, before later files changed them.
    pub units: Node,
}

/// The keys of a tree that a unit's health, armor and the like are worked out from.
pub fn stage(tree: &Node) -> Node {
    let keys = tree.entries().filter(|(key, _)| ["rules", "vars", "equipment", "abilities"].contains(key));
    Value::Table(keys.map(|(key, node)| (key.into(), node.clone())).collect()).into()
}

pub fn reconcile(tree: &mut Node, sheets: &[SheetLayer], stages: &[Node], diagnostics: &mut Diagnostics) {
    let mut repeats = Vec::new();
    for sheet in sheets {
        let is_given = |key: &&str| sheet.rows.entries().any(|(_, row)| row.get(key).is_some());
        let keys: Vec<_> = own_keys(tree).filter(is_given).collect();
        if keys.is_empty() {
            continue;
        }
        let (as_written, last) = (spec(tree, &sheet.units, tree), spec(tree, &Node::default(), tree));
        let book = Node::default();
        let earlier = stages.iter().chain([&book]);
        let earlier: Vec<_> = earlier.map(|stage| spec(tree, &sheet.units, stage)).collect();
        for key in keys {
            let cells = repeated(&sheet.rows, key, [&as_written, &last], &earlier, diagnostics);
            repeats.extend(cells.into_iter().map(|(id, cell)| (id, key, cell)));
        }
    }
    if let Some(units) = tree.get_mut("units") {
        remove(units, repeats);
    }
    if sheets.iter().flat_map(|sheet| sheet.rows.entries()).any(|(_, row)| row.get("tags").is_some()) {
        remove_unusable_tags(tree, diagnostics);
    }
}

/// A sheet's keywords were not written for formulas, so one that clashes with a name is only a warning.
fn remove_unusable_tags(tree: &mut Node, diagnostics: &mut Diagnostics) {
    let errors = Spec::read(tree).1;
    let errors: BTreeMap<_, _> = errors
        .0
        .iter()
        .filter(|error| !error.place.has_lines())
        .map(|error| (error.place.name(), error))
        .collect();
    let units = tree.get_mut("units").and_then(Node::table_mut).into_iter().flat_map(BTreeMap::values_mut);
    for tags in units.filter_map(|unit| unit.get_mut("tags")) {
        let Value::List(tags) = &mut tags.value else { continue };
        tags.retain(|tag| {
            let error = errors.get(&tag.place.name());
            error
                .inspect(|error| {
                    diagnostics.warning(&tag.place, &error.message, "it is left out until it is renamed")
                })
                .is_none()
        });
    }
}

/// The keys by which a unit overrides a formula or adds armor. A talent of such a name wins.
fn own_keys(tree: &Node) -> impl Iterator<Item = &'static str> {
    let talents = tree.at("rules.talents");
    Derived::names().chain(["armor"]).filter(move |key| talents.is_none_or(|own| own.get(key).is_none()))
}

/// The scenario with these units, none of which overrides anything, and the formulas and items of a stage.
fn spec(tree: &Node, units: &Node, then: &Node) -> Spec {
    let mut view = stage(tree);
    view.get_mut("rules").and_then(|rules| rules.remove("formulas"));
    view.merge(stage(then));
    let mut all = tree.get("units").and_then(Node::table).cloned().unwrap_or_default();
    all.extend(units.table().cloned().unwrap_or_default());
    all.values_mut().for_each(|unit| own_keys(tree).for_each(|key| _ = unit.remove(key)));
    view.insert("units", Value::Table(all).into());
    Spec::read(&view).0
}

/// The cells of a column that only repeat what the formula or the items give. They are left out, so
/// that the unit's numbers still follow its stats in a study.
fn repeated<'a>(
    rows: &'a Node,
    key: &str,
    current: [&Spec; 2],
    earlier: &[Spec],
    diagnostics: &mut Diagnostics,
) -> Vec<(&'a str, &'a Node)> {
    let cells: Vec<_> = rows.entries().filter_map(|(id, row)| Some((id, row.get(key)?))).collect();
    let is_among = |values: Vec<i32>, cell: &Node| values.into_iter().any(|value| cell.value == value.into());
    let gives = |spec: &Spec, (id, cell): &(&str, &Node)| is_among(worked_out(spec, id, key), cell);
    let (mut same, other): (Vec<_>, Vec<_>) = cells.iter().partition(|cell| {
        current.into_iter().chain(earlier.iter().filter(|_| key == "armor")).any(|spec| gives(spec, cell))
    });
    let with_weapon = |(id, cell): &(&str, &Node)| is_among(attack_with_weapons(current[0], id), cell);
    if key == "armor" {
        for (id, cell) in other.into_iter().filter(|(_, cell)| cell.value != Value::Whole(0)) {
            if let Some(worn @ 1..) = worked_out(current[1], id, key).first() {
                let message = format!("{id}'s armor of {} adds to the {worn} of its items", cell.value);
                diagnostics.warning(
                    &cell.place,
                    message,
                    "if it is the total, write only what the items lack",
                );
            }
        }
    } else if let Some((_, first)) = other.first() {
        // One cell may match other rules by chance, but hardly a whole column.
        let cause = match earlier.iter().any(|spec| cells.iter().all(|cell| gives(spec, cell))) {
            true => "gave before another file changed the rules",
            false if key == "attack" && cells.iter().all(with_weapon) => "gives with each unit's weapon",
            false => return same,
        };
        let message = format!("this column is what the formula for {key} {cause}, so the formula is used");
        diagnostics.warning(&first.place, message, format!("to fix a unit's {key}, give it in the scenario"));
        same.extend(other);
    }
    same
}

/// What a sheet may show for a key that is not overridden: the value with its items' bonuses, and without.
fn worked_out(spec: &Spec, id: &str, key: &str) -> Vec<i32> {
    let Some((unit, Ok(profile))) = spec.units.0.get(id).map(|unit| (unit, spec.profile(unit))) else {
        return Vec::new();
    };
    let Some(slot) = Derived::names().position(|name| name == key) else { return vec![profile.armor] };
    let formula = &spec.rules.formulas.0[slot];
    let bare = Unit { equipment: Vec::new(), abilities: Vec::new(), ..unit.clone() };
    let bare = spec.profile(&bare).and_then(|profile| profile.value(formula));
    [Ok(profile.at(slot)), profile.value(formula), bare].into_iter().flatten().collect()
}

fn attack_with_weapons(spec: &Spec, id: &str) -> Vec<i32> {
    let items = spec.units.0.get(id).into_iter().flat_map(|unit| spec.items(unit));
    let mut dice: Vec<_> = items.filter_map(|(_, item)| Some(item.weapon.as_ref()?.dice)).collect();
    dice.extend(dice.is_empty().then_some(0));
    let pools = worked_out(spec, id, "attack");
    pools.iter().flat_map(|pool| dice.iter().map(move |dice| pool + dice)).collect()
}

/// Takes these cells out of the units, unless a later file has replaced them.
fn remove(units: &mut Node, mut cells: Vec<(&str, &str, &Node)>) {
    cells.retain(|(id, key, cell)| {
        let is_cell =
            |unit: &&mut Node| unit.get(key).is_some_and(|node| node.place.name() == cell.place.name());
        units.get_mut(id).filter(is_cell).and_then(|unit| unit.remove(key)).is_some()
    });
    for (id, key, cell) in cells {
        // Without its cell, a unit would take the override of the unit that it is like.
        let unfolded = units.get(id).and_then(|unit| Roster::unfold(units, unit).ok());
        if let (Some(_), Some(unit)) = (unfolded.as_ref().and_then(|unit| unit.get(key)), units.get_mut(id)) {
            unit.insert(key, if key == "armor" { Node::new(0, &cell.place) } else { cell.clone() });
        }
    }
}

//! One value as a control: its kind, its choices, how far its slider goes, and what a sweep of it tries.

use crate::model::keys::Shape;
use crate::model::spec::{ATTRIBUTES, Item, Stage};
use crate::model::{Node, Parameter, Spec, Value, limits};
use serde_json::{Value as Json, json};
use std::collections::BTreeMap;

/// Bounds that are no further apart than this are a slider's ends. Wider ones only guard against slips.
const NARROW: i64 = 12;
/// A sweep that nobody has narrowed has about this many points at most.
const POINTS: i64 = 20;

pub struct Controls<'a> {
    spec: &'a Spec,
    tree: &'a Node,
    /// What the file gives each path.
    unchanged: BTreeMap<String, Option<Value>>,
}

impl<'a> Controls<'a> {
    /// `spec` has the changes, and the file's `tree` does not.
    pub fn new(spec: &'a Spec, tree: &'a Node) -> Self {
        // Going by the changed spec takes in the units and the gear that the changes brought on.
        let parameters = Parameter::all(tree, spec);
        Self {
            spec,
            tree,
            unchanged: parameters.into_iter().map(|parameter| (parameter.path, parameter.value)).collect(),
        }
    }

    /// `label` is its path within its card. A name has no control, since paths are made of names.
    pub fn of(&self, parameter: &Parameter, label: &str) -> Option<Json> {
        let whole: Vec<_> = parameter.path.split('.').collect();
        let (stage, steps) = within_stage(self.spec, &whole);
        let spec = stage.map_or(self.spec, |stage| &stage.spec);
        let is_unused_twin =
            matches!(steps[..], ["check", .., "pool" | "talent"]) && parameter.value.is_none();
        let choices = Self::choices(spec, parameter, steps);
        if parameter.key.name == "name" || is_unused_twin || choices.as_ref().is_some_and(Vec::is_empty) {
            return None;
        }
        let counted =
            if let ["a" | "b" | "party", "units", id] = steps[..] { spec.units.0.get(id) } else { None };
        let unchanged = match self.unchanged.get(&parameter.path) {
            None if counted.is_some() => Some(Value::Whole(0)),
            known => known.cloned().flatten(),
        };
        let mut control = match (&parameter.key.shape, choices) {
            (Shape::Flag, _) => json!({ "kind": "flag", "range": "false,true" }),
            (Shape::List(_), Some(items)) => {
                json!({ "kind": "list", "range": toggles(parameter, &items), "choices": items })
            }
            (_, Some(choices)) => {
                let range = choices.iter().map(|(word, _)| word.as_str()).collect::<Vec<_>>().join(",");
                json!({ "kind": "choice", "range": range, "choices": choices })
            }
            (Shape::Whole | Shape::Formula, _) => self.number(parameter, unchanged.as_ref(), steps),
            _ => json!({ "kind": "text", "range": text(parameter, parameter.value.as_ref()) }),
        };
        control["path"] = parameter.path.as_str().into();
        control["label"] = counted.map_or_else(|| words(label), |unit| unit.name.clone()).into();
        control["help"] = parameter.key.help.into();
        control["origin"] = parameter.key.origin.map(|origin| origin.name()).into();
        control["value"] = text(parameter, parameter.value.as_ref()).into();
        control["unchanged"] = text(parameter, unchanged.as_ref()).into();
        let is_copy = |id| self.tree.at(&format!("units.{id}.like")).is_some();
        let inherits =
            matches!(steps[..], ["units", id, _] if is_copy(id)) && self.tree.at(&parameter.path).is_none();
        control["inherits"] = inherits.into();
        Some(control)
    }

    /// Each word that it may be, and its label.
    fn choices(spec: &Spec, parameter: &Parameter, steps: &[&str]) -> Option<Vec<(String, String)>> {
        let plain = |word: &str| (word.to_string(), words(word));
        let unit = |id: &String| Some((id.clone(), spec.units.0.get(id)?.name.clone()));
        let gear = |items: &BTreeMap<String, Item>| {
            items.iter().map(|(id, item)| (id.clone(), item.name.clone().unwrap_or(words(id)))).collect()
        };
        Some(match (&parameter.key.shape, steps) {
            (Shape::Choice(choices), _) => choices.iter().copied().map(plain).collect(),
            (_, ["units", _, "equipment"]) => gear(&spec.equipment),
            (_, ["units", _, "abilities"]) => gear(&spec.abilities),
            (_, ["a", "leader"]) => spec.a.units.keys().filter_map(unit).collect(),
            (_, ["party", "leader"]) => spec.party.units.keys().filter_map(unit).collect(),
            (_, ["b", "leader"]) => spec.b.units.keys().filter_map(unit).collect(),
            (Shape::Text, [.., "unit"]) => spec.units.0.keys().filter_map(unit).collect(),
            (Shape::Text, [.., "talent"]) => {
                spec.stats.iter().skip(ATTRIBUTES.len()).map(|talent| plain(talent)).collect()
            }
            _ => return None,
        })
    }

    /// A slider's ends go by the unchanged value, so that they stay put while it is dragged.
    fn number(&self, parameter: &Parameter, unchanged: Option<&Value>, steps: &[&str]) -> Json {
        // An initiative has no bounds of its own.
        let (least, most) = if parameter.key.bounds == (0, 0) {
            (0, limits::INITIATIVE.into())
        } else {
            parameter.key.bounds
        };
        let around = match (unchanged, &parameter.value) {
            (Some(Value::Whole(number)), _) | (_, Some(Value::Whole(number))) => {
                *number.max(&least).min(&most)
            }
            (_, None) => 10,
            (_, Some(formula)) => {
                let mut values: Vec<_> = parameter.neighbours().iter().map(Value::to_string).collect();
                values.insert(values.len() / 2, formula.to_string());
                return json!({ "kind": "number", "range": values.join(",") });
            }
        };
        let reach = around.abs().max(4);
        let (ends, swept) = match self.legal(steps) {
            Some((from, to)) => ((0, to.max(around) + 2), (from, to.max(from))),
            None if most - least <= NARROW => ((least, most), (least, most)),
            None => {
                let floor = if around > 0 { 0 } else { around - reach };
                let (from, to) = (floor.max(least), (around + reach).min(most));
                // A side without units cannot be played, and a weapon without a range is of another kind.
                let is_never_zero =
                    matches!(steps, ["a" | "b" | "party", "units", _] | [.., "count" | "range"]);
                ((from, to), (if is_never_zero { from.max(1) } else { from }, to))
            }
        };
        let range = match (swept.1 - swept.0 + POINTS - 1) / POINTS {
            ..=1 => format!("{}..{}", swept.0, swept.1),
            // The steps pass through the unchanged value.
            step => format!("{}..{}:{step}", swept.0 + (around - swept.0).rem_euclid(step), swept.1),
        };
        json!({ "kind": "number", "ends": ends, "range": range })
    }

    /// What the rules allow, if this is a stat of a unit that is built from points.
    fn legal(&self, steps: &[&str]) -> Option<(i64, i64)> {
        let ["units", id, name] = steps else { return None };
        let unit = self.spec.units.0.get(*id).filter(|unit| !unit.exempt)?;
        let stat = self.spec.stats.iter().position(|stat| stat == name)?;
        let bounds =
            self.spec.budgets(unit.tier).ok()?.into_iter().flat_map(|budget| budget.bounds).nth(stat)?;
        Some(((*bounds.start()).into(), (*bounds.end()).into()))
    }
}

/// "max_rounds" reads "Max rounds".
pub fn words(key: &str) -> String {
    let word = |word: &str| if matches!(word, "dr" | "ap") { word.to_uppercase() } else { word.into() };
    let text = key.split(['_', '.']).map(word).collect::<Vec<_>>().join(" ");
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A value as it would follow `--set`, in the one spelling that the page knows. A list is JSON too.
fn text(parameter: &Parameter, value: Option<&Value>) -> String {
    match (&parameter.key.shape, value) {
        (Shape::List(_), value) => json!(ids(value)).to_string(),
        (Shape::Flag | Shape::Choice(_), Some(value)) => value.to_string().trim().to_lowercase(),
        (_, value) => value.map(Value::to_string).unwrap_or_default(),
    }
}

fn ids(list: Option<&Value>) -> Vec<String> {
    match list {
        Some(Value::List(items)) => items.iter().map(|item| item.value.to_string()).collect(),
        one => one.iter().map(ToString::to_string).collect(),
    }
}

/// The list as it is, and then without each thing in it. An empty one is tried with each thing instead.
fn toggles(parameter: &Parameter, items: &[(String, String)]) -> String {
    let held = ids(parameter.value.as_ref());
    let mut lists = vec![held.clone()];
    lists.extend(held.iter().map(|out| held.iter().filter(|id| *id != out).cloned().collect()));
    lists.extend(items.iter().filter(|_| held.is_empty()).map(|(id, _)| vec![id.clone()]));
    lists.iter().map(|list| format!("[{}]", list.join(","))).collect::<Vec<_>>().join(",")
}

/// The stage of a campaign that a path leads into, if any, and the steps within it.
pub fn within_stage<'a, 'b>(spec: &'a Spec, steps: &'b [&'b str]) -> (Option<&'a Stage>, &'b [&'b str]) {
    match steps {
        ["stages", name, within @ ..] => (spec.stages().iter().find(|stage| stage.name == *name), within),
        _ => (None, steps),
    }
}

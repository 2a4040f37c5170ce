//! One value as a control: its kind, its choices, how far its slider goes, and what a sweep of it tries.

use crate::api::{Control, ControlKind};
use crate::difference::{as_written, in_stage, split};
use crate::references;
use crate::wording::words;
use input::Draft;
use model::keys::Shape;
use model::spec::{ATTRIBUTES, CORE_CONDITIONS, Roster};
use model::{Node, Parameter, Spec, Value, limits};
use serde_json::json;

/// Bounds that are no further apart than this are a slider's ends. Wider ones only guard against slips.
const NARROW: i64 = 12;
/// A sweep that nobody has narrowed has about this many points at most.
const POINTS: i64 = 20;

const USUAL_TESTS: [(&str, &str); 9] = [
    ("health_left < health / 2", "Below half health"),
    ("wounds > 0", "Wounded"),
    ("wounds == 0", "Unhurt"),
    ("nearest == 0", "Engaged"),
    ("nearest > 0", "Not engaged"),
    ("moved", "Has moved this turn"),
    ("not moved", "Has stood still"),
    ("round == 1", "In the first round"),
    ("enemies > allies + 1", "Outnumbered"),
];
const TESTS_OF_ANOTHER: [(&str, &str); 6] = [
    ("gap == 0", "In melee with the other"),
    ("gap > 0", "At range from the other"),
    ("other.wounds > 0", "The other is wounded"),
    ("other.health_left < other.health / 2", "The other is below half health"),
    ("other.leads", "The other is a leader"),
    ("other.tier > tier", "The other is of a higher tier"),
];

pub struct Controls<'a> {
    /// The scenario with its changes.
    pub spec: &'a Spec,
    pub tree: &'a Node,
    /// The scenario as its files have it.
    pub file: &'a Draft,
    /// The name and the label of each figure.
    pub figures: Vec<(String, String)>,
    /// The battles that a target could go loud into, and their names.
    pub battles: Vec<(String, String)>,
}

impl<'a> Controls<'a> {
    /// The scenario that a path lies in, and the path within it. A stage has a map, sides and units of its own.
    pub fn scene<'p>(&self, path: &'p str) -> (&'a Spec, &'a Node, &'p str) {
        let staged = in_stage(path).and_then(|(stage, within)| {
            let stage =
                self.spec.stages().iter().find(|it| stage.strip_prefix("stages.") == Some(&it.name))?;
            Some((&stage.spec, &stage.tree, within))
        });
        staged.unwrap_or((self.spec, self.tree, path))
    }

    /// `label` is its path within its card. There is no control where there is nothing to choose from.
    pub fn of(&self, parameter: &Parameter, label: &str) -> Option<Control> {
        let Parameter { path, key, value } = parameter;
        let steps: Vec<_> = path.split('.').collect();
        let mut choices = self.choices(parameter, &steps);
        // A menu shows what the file says, even where that is none of its choices.
        if let (Some(choices), Shape::Text, Some(Value::Text(word))) = (&mut choices, &key.shape, value)
            && choices.iter().all(|(known, _)| known != word)
        {
            choices.push((word.clone(), word.clone()));
        }
        if choices.as_ref().is_some_and(Vec::is_empty) && value.is_none() {
            return None;
        }
        let counted =
            if let [.., "units", id] = steps[..] { self.scene(path).0.units.0.get(id) } else { None };
        let unchanged = self.unchanged(parameter, &steps).or(counted.map(|_| Value::Whole(0)));
        let (kind, range, ends) = match (&key.shape, &choices) {
            (Shape::Flag, _) => (ControlKind::Flag, "false,true".into(), None),
            (Shape::List(_), Some(items)) => (ControlKind::List, toggles(parameter, items), None),
            (_, Some(all)) => {
                (ControlKind::Choice, Vec::from_iter(all.iter().map(|it| it.0.as_str())).join(","), None)
            }
            (Shape::Whole | Shape::Formula, _) => {
                let (range, ends) = self.number(parameter, unchanged.as_ref(), &steps);
                (ControlKind::Number, range, ends)
            }
            (Shape::List(_), _) => (ControlKind::Text, String::new(), None),
            _ => (ControlKind::Text, text(parameter, value.as_ref()), None),
        };
        let is_given = self.tree.at(path).is_some();
        let is_copy = |id| self.file.tree.at(&format!("units.{id}.like")).is_some();
        let inherits =
            matches!(steps[..], ["units", id, _] if is_copy(id)) && self.file.tree.at(path).is_none();
        Some(Control {
            kind,
            path: path.clone(),
            label: counted.map_or_else(|| words(label), |unit| unit.name.clone()),
            help: counted.map_or(key.help, |_| "How many of them there are."),
            origin: key.origin.map(|origin| origin.name()),
            value: text(parameter, value.as_ref()),
            unchanged: text(parameter, unchanged.as_ref()),
            inherits,
            // A sweep reads no battle, and an expectation changes no figure.
            range: if key.name == "loud" || steps[0] == "expect" { String::new() } else { range },
            is_optional: !key.required && key.default.is_none(),
            is_removable: is_given && !key.required,
            is_list: matches!(key.shape, Shape::List(_)) && choices.is_none(),
            absent: absence(key.help),
            scope: key.scope as usize,
            error: None,
            ends,
            choices: choices.unwrap_or_default(),
            tests: self.usual_tests(parameter),
        })
    }

    fn usual_tests(&self, Parameter { path, key, .. }: &Parameter) -> Vec<(String, String)> {
        if key.name != "if" && !key.name.ends_with("_if") {
            return Vec::new();
        }
        let entry = self.tree.at(split(path).0);
        let word = |key: &str| entry.and_then(|it| it.get(key)?.text());
        let has_other = match path.rsplit('.').nth(2) {
            Some("modifiers") => {
                ["morale", "ap", "speed"].iter().all(|key| entry.is_none_or(|it| it.get(key).is_none()))
            }
            Some("triggers") => !matches!(word("on"), Some("start" | "turn" | "down")),
            Some("actions") => word("at").is_some_and(|at| at != "self"),
            _ => false,
        };
        let tests = USUAL_TESTS.into_iter().chain(TESTS_OF_ANOTHER.into_iter().filter(|_| has_other));
        let spent = self
            .spec
            .counters
            .keys()
            .map(|id| (format!("{id} == 0"), format!("Out of {}", self.spec.counter_name(id))));
        tests.map(|(formula, words)| (formula.into(), words.into())).chain(spent).collect()
    }

    /// What the files give it, or else its default.
    fn unchanged(&self, Parameter { path, key, .. }: &Parameter, steps: &[&str]) -> Option<Value> {
        let tree = &self.file.tree;
        let given = match steps {
            ["units", id, name] => {
                tree.get("units").and_then(|units| Roster::unfold(units, units.get(id)?).ok()?.remove(name))
            }
            _ => tree.at(path).map(|node| as_written(key.name, node, &self.file.path)),
        };
        given.or(key.default.clone()).map(|node| node.value)
    }

    /// Each word that it may be, and its label.
    pub fn choices(&self, parameter: &Parameter, steps: &[&str]) -> Option<Vec<(String, String)>> {
        let (spec, tree, _) = self.scene(&parameter.path);
        let plain = |word: &str| (word.to_string(), words(word));
        let named = |table: &str, id: &str| {
            let name = tree.get(table).and_then(|things| things.get(id)?.get("name"));
            (id.to_string(), name.map_or(words(id), |name| name.value.to_string()))
        };
        let ids = |table: Option<&'a Node>| table.into_iter().flat_map(Node::entries).map(|(id, _)| id);
        let library = references::libraries(parameter.key.name);
        let things = library.iter().flat_map(|table| ids(tree.get(table)).map(move |id| named(table, id)));
        Some(match (&parameter.key.shape, steps) {
            (Shape::Choice(choices), _) => choices.iter().copied().map(plain).collect(),
            (Shape::Text, ["stages", stage, "next", _]) => {
                let names = self.tree.get("stages").into_iter().flat_map(Node::item_names);
                let later = names.skip_while(|name| name != stage).skip(1).map(|name| plain(&name));
                later.chain(["success", "failure"].map(plain)).collect()
            }
            (Shape::Text, [squad @ .., "leader"]) => ids(self.tree.at(&format!("{}.units", squad.join("."))))
                .map(|id| named("units", id))
                .collect(),
            (Shape::List(_), [.., "apply" | "remove"]) => {
                CORE_CONDITIONS.into_iter().map(plain).chain(things).collect()
            }
            (Shape::Text | Shape::List(_), _) if !library.is_empty() => things.collect(),
            (Shape::Text, [.., "talent"]) => {
                spec.stats.iter().skip(ATTRIBUTES.len()).map(|talent| plain(talent)).collect()
            }
            (Shape::Text, [.., "at" | "goes_to" | "take"]) => {
                let zones = spec.map.get().into_iter().flat_map(|map| map.zones());
                zones.map(|zone| (zone.name.into(), format!("Zone {}", zone.name))).collect()
            }
            (Shape::Text, [.., "figure"]) => self.figures.clone(),
            (Shape::Text, [.., "loud"]) => self.battles.clone(),
            _ => return None,
        })
    }

    /// A sweep's range, and a slider's ends. Those go by the unchanged value, so that they stay put while it is dragged.
    fn number(
        &self,
        parameter: &Parameter,
        unchanged: Option<&Value>,
        steps: &[&str],
    ) -> (String, Option<(i32, i32)>) {
        // An initiative has no bounds of its own.
        let (least, most) = if parameter.key.bounds == (0, 0) {
            (0, limits::INITIATIVE.into())
        } else {
            parameter.key.bounds
        };
        let around = match (unchanged, &parameter.value) {
            // A condition holds or not, so a slider would say nothing.
            _ if matches!(parameter.key.name, "if" | "prefer") => {
                return (String::new(), None);
            }
            (Some(Value::Whole(number)), _) | (_, Some(Value::Whole(number))) => {
                *number.max(&least).min(&most)
            }
            (_, None) => 10.clamp(least, most),
            (_, Some(formula)) => {
                let mut values: Vec<_> = parameter.neighbours().iter().map(Value::to_string).collect();
                values.insert(values.len() / 2, formula.to_string());
                return (values.join(","), None);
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
                let is_never_zero = matches!(steps, [.., "units", _] | [.., "count" | "range"]);
                ((from, to), (if is_never_zero { from.max(1) } else { from }, to))
            }
        };
        let range = match (swept.1 - swept.0 + POINTS - 1) / POINTS {
            ..=1 => format!("{}..{}", swept.0, swept.1),
            // The steps pass through the unchanged value.
            step => format!("{}..{}:{step}", swept.0 + (around - swept.0).rem_euclid(step), swept.1),
        };
        (range, Some((ends.0 as i32, ends.1 as i32)))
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

/// What a value that is left out stands for, as its help says.
fn absence(help: &str) -> &str {
    let meaning = help.strip_suffix(" if left out.").and_then(|rest| rest.rsplit_once("; "));
    match meaning.map(|(_, meaning)| meaning) {
        Some("unlimited" | "any number" | "any distance") => "no limit",
        meaning => meaning.unwrap_or("none"),
    }
}

/// A value as it would follow `--set`, in the one spelling that the page knows. A list is JSON too.
fn text(parameter: &Parameter, value: Option<&Value>) -> String {
    match (&parameter.key.shape, value) {
        (Shape::List(item), Some(value)) if !matches!(**item, Shape::Text) => value.to_string(),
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

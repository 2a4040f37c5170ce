//! Every value of a scenario that can be set, found by walking the description of its keys.

use super::keys::{Key, Origin, Scope, Shape};
use super::spec::{Keys, Kind, Roster, Rules, StageKeys, Unit};
use super::stages::{OF_THE_PARTY, is_handed_down};
use super::{Node, Spec, Value};
use indexmap::IndexMap;

#[derive(Clone, Debug)]
pub struct Parameter {
    pub path: String,
    /// Its `shape` is that of this one value, and its `origin` is inherited.
    pub key: Key,
    /// What the file says, or else the default. A value such as `sight` may have neither.
    pub value: Option<Value>,
}

impl Parameter {
    /// The rules' settings, with the values that a tree gives them.
    pub fn settings(tree: &Node) -> Vec<Self> {
        let mut parameters = Vec::new();
        for key in Rules::keys() {
            walk(
                &format!("rules.{}", key.name),
                key,
                tree.get("rules").and_then(|rules| rules.get(key.name)),
                &mut parameters,
            );
        }
        parameters
    }

    /// The scenario's own values, those of the units that it fields and of their gear, then the settings.
    pub fn all(tree: &Node, spec: &Spec) -> Vec<Self> {
        let (mut parameters, empty) = (Vec::new(), Node::default());
        let key = |name: &str| Keys::keys().iter().find(|key| key.name == name).cloned().unwrap_or_default();
        let tables: &[&str] = match spec.kind {
            Some(Kind::Battle) => &["vars", "field", "a", "b"],
            Some(Kind::Check) => &["vars", "check"],
            Some(Kind::Infiltration) => &["vars", "team", "infiltrators", "targets"],
            Some(Kind::Campaign) => return Self::of_campaign(tree, spec),
            None => &["vars"],
        };
        tables
            .iter()
            .for_each(|name| walk(name, &key(name), tree.get(name).or(Some(&empty)), &mut parameters));
        let mut gear = Vec::new();
        for id in spec.fielded() {
            parameters.extend(Self::of_unit(tree, spec, id));
            let unit = &spec.units.0[id];
            gear.extend(unit.equipment.iter().map(|id| ("equipment", id.as_str())));
            gear.extend(
                spec.items(unit).skip(unit.equipment.len()).map(|(id, _)| ("abilities", id.as_str())),
            );
        }
        for sources in spec.sources(false) {
            gear.extend(sources.conditions.into_iter().map(|id| ("conditions", id)));
            gear.extend(sources.counters.into_iter().map(|id| ("counters", id)));
        }
        gear.sort_unstable();
        gear.dedup();
        for (table, id) in gear {
            walk(
                &format!("{table}.{id}"),
                &inner(&key(table)),
                tree.get(table).and_then(|items| items.get(id)),
                &mut parameters,
            );
        }
        parameters.extend(Self::settings(tree));
        parameters
    }

    /// The party, each stage's own values and its rest, and then what the stages share.
    fn of_campaign(tree: &Node, spec: &Spec) -> Vec<Self> {
        let (mut own, mut shared, empty) = (Vec::new(), IndexMap::new(), Node::default());
        let party = Keys::keys().iter().filter(|key| key.name == "party");
        party.for_each(|key| walk(key.name, key, tree.get(key.name).or(Some(&empty)), &mut own));
        for (stage, written) in spec.stages().iter().zip(tree.stages()) {
            let mut all = Self::all(&stage.tree, &stage.spec);
            all.retain(|it| !OF_THE_PARTY.iter().any(|key| it.path.split('.').take(2).eq(["a", key])));
            // A rest after the last stage is never taken.
            let leads_on = spec.stages().last().is_some_and(|last| last.name != stage.name);
            for key in StageKeys::keys().iter().filter(|key| key.name == "rest" && leads_on) {
                walk(key.name, key, stage.tree.get(key.name).or(Some(&empty)), &mut all);
            }
            for it in all {
                if is_handed_down(&it.path)
                    && written.at(&it.path).is_none()
                    && !is_only_of(written, tree, &it)
                {
                    shared.entry(it.path.clone()).or_insert(it);
                } else {
                    own.push(Self { path: format!("stages.{}.{}", stage.name, it.path), ..it });
                }
            }
        }
        let mut shared: Vec<_> = shared.into_values().collect();
        let tables = ["vars", "units", "equipment", "abilities", "conditions", "counters", "rules"];
        shared.sort_by_key(|it| tables.iter().position(|table| it.path.starts_with(table)));
        let vars = shared.partition_point(|it| it.path.starts_with("vars"));
        shared.splice(vars..vars, own);
        shared
    }

    /// A unit's tier, lists and stats, with `like` followed.
    pub fn of_unit(tree: &Node, spec: &Spec, id: &str) -> Vec<Self> {
        let whole = spec.campaign.is_some().then(|| tree.with_those_of_stages());
        let tree = whole.as_ref().unwrap_or(tree);
        let unit = tree
            .get("units")
            .and_then(|units| Roster::unfold(units, units.get(id)?).ok())
            .unwrap_or_default();
        let mut parameters = Vec::new();
        for key in
            Unit::keys().iter().filter(|key| key.name != "like" && !spec.stats.iter().any(|s| s == key.name))
        {
            // A unit has a formula of its own only where the file gives it one.
            if key.scope > Scope::Vars && unit.get(key.name).is_none() {
                continue;
            }
            walk(&format!("units.{id}.{}", key.name), key, unit.get(key.name), &mut parameters);
        }
        let listed = &spec.units.0[id];
        let least = spec.budgets(listed.tier).map_or(0, |[attributes, _]| *attributes.bounds[0].start());
        for (index, name) in spec.stats.iter().enumerate() {
            let left_out = if listed.exempt && index < super::spec::ATTRIBUTES.len() { least } else { 0 };
            walk(
                &format!("units.{id}.{name}"),
                &Unit::stat_key().or(left_out),
                unit.get(name),
                &mut parameters,
            );
        }
        parameters
    }

    pub fn is_default(&self) -> bool {
        let spelling = |value: &Value| value.to_string().to_lowercase().replace(' ', "");
        self.value.as_ref().map(spelling) == self.key.default.as_ref().map(|default| spelling(&default.value))
    }

    /// Whether the default is ours, and not the books'.
    pub fn is_assumed(&self) -> bool {
        matches!(self.key.origin, Some(Origin::Assumed | Origin::Reading))
    }

    /// A step either way from a number or a formula, and each other choice.
    pub fn neighbours(&self) -> Vec<Value> {
        let Some(value) = &self.value else { return Vec::new() };
        match (&self.key.shape, value) {
            // A step in these says something else, and not a little more of the same.
            _ if ["if", "prefer", "on", "at", "to", "automatic"].contains(&self.key.name) => Vec::new(),
            (Shape::Flag, value) => vec![value.to_string().eq_ignore_ascii_case("false").into()],
            (Shape::Choice(words), value) => {
                let others = words.iter().filter(|word| !word.eq_ignore_ascii_case(value.to_string().trim()));
                others.map(|word| Value::from(*word)).collect()
            }
            (Shape::Whole | Shape::Formula, value) => {
                [-1, 1].iter().filter_map(|by| self.step(value, *by)).collect()
            }
            _ => Vec::new(),
        }
    }

    fn step(&self, value: &Value, by: i64) -> Option<Value> {
        let (least, most) = self.key.bounds;
        match value {
            Value::Whole(number) => {
                Some(number + by).filter(|to| (least..=most).contains(to)).map(Value::Whole)
            }
            Value::Text(formula) => {
                Some(Value::Text(format!("{formula} {} 1", if by < 0 { '-' } else { '+' })))
            }
            Value::List(tiers) => {
                let stepped =
                    tiers.iter().map(|tier| self.step(&tier.value, by).unwrap_or(tier.value.clone()).into());
                Some(Value::List(stepped.collect()))
            }
            _ => None,
        }
    }
}

/// Whether a value is of a unit or an item that a stage's own keys describe, and the campaign does not know.
fn is_only_of(stage: &Node, campaign: &Node, parameter: &Parameter) -> bool {
    let owner = parameter.path.split('.').take(2).collect::<Vec<_>>().join(".");
    !owner.starts_with("rules")
        && stage.at(&owner).is_some()
        && campaign.handed_to(stage).at(&owner).is_none()
}

/// The key of a list's elements, or of a map's values.
fn inner(key: &Key) -> Key {
    match &key.shape {
        Shape::List(shape) | Shape::Table(_, Some(shape)) => {
            Key { shape: (**shape).clone(), default: None, ..key.clone() }
        }
        _ => key.clone(),
    }
}

fn walk(path: &str, key: &Key, node: Option<&Node>, parameters: &mut Vec<Parameter>) {
    let mut descend = |name: &str, key: &Key, node| walk(&format!("{path}.{name}"), key, node, parameters);
    match &key.shape {
        // A target's battle is a scenario of its own.
        Shape::Either(short, _) if matches!(**short, Shape::Text) => {}
        Shape::Either(_, long) if node.is_some_and(|node| node.table().is_some()) => {
            walk(path, &Key { shape: (**long).clone(), ..key.clone() }, node, parameters);
        }
        Shape::Either(_, long) if node.is_some() => walk(path, &long.keys()[0], node, parameters),
        Shape::Either(..) => {}
        Shape::List(shape) if matches!(**shape, Shape::Table(..)) => {
            for (name, item) in node.into_iter().flat_map(|list| list.item_names().zip(list.items())) {
                descend(&name, &inner(key), Some(item));
            }
        }
        // A table that was left out is a thing that is not there, unless it is one of the rules.
        Shape::Table(..) if node.is_none() && !path.starts_with("rules") => {}
        Shape::Table(keys, _) => {
            // Of an ability's many keys, an entry means only those that it has.
            let is_entry = keys().iter().any(|key| key.name == "if");
            for known in
                keys().iter().filter(|key| !is_entry || node.is_some_and(|it| it.get(key.name).is_some()))
            {
                let default =
                    key.default.as_ref().and_then(|table| table.get(known.name)).or(known.default.as_ref());
                let known =
                    Key { origin: known.origin.or(key.origin), default: default.cloned(), ..known.clone() };
                descend(known.name, &known, node.and_then(|node| node.get(known.name)));
            }
            let others = node
                .into_iter()
                .flat_map(Node::entries)
                .filter(|(name, _)| keys().iter().all(|k| k.name != *name));
            others.for_each(|(name, node)| descend(name, &inner(key), Some(node)));
        }
        _ => {
            let value = node.or(key.default.as_ref()).map(|node| node.value.clone());
            parameters.push(Parameter { path: path.into(), key: key.clone(), value });
        }
    }
}

//! Lays a scenario's keys out on cards, and lists what each card could still be given. It goes by the
//! declarations of the keys, so a new key appears by itself.

use super::control::Controls;
use crate::api::{Card, Offer};
use crate::difference::{as_written, in_stage, join, split};
use crate::edit::element;
use crate::references::{LIBRARIES, endings};
use crate::wording::words;
use model::keys::{Key, Shape};
use model::spec::{Derived, Keys, Rules, Talents, Unit};
use model::{Change, Node, Parameter, Value};
use std::collections::BTreeSet;

/// A longer library shows only what is in use or changed.
const MOST_UNUSED: usize = 40;
/// The page has other ways to set these, or they are about the file and not the game.
const ELSEWHERE: [&str; 12] = [
    "format", "kind", "name", "like", "include", "unset", "columns", "trials", "seed", "search", "rules",
    "map",
];
/// These have a control even without a value.
const ALWAYS: [&str; 6] = ["sight", "leader", "equipment", "abilities", "unit", "loud"];

struct Layout<'a> {
    controls: &'a Controls<'a>,
    cards: Vec<Card>,
}

/// Card 0 is the scenario as a whole.
pub fn of(controls: &Controls) -> Vec<Card> {
    let mut layout = Layout { controls, cards: vec![Card::default()] };
    layout.table(0, "", Keys::keys(), controls.tree);
    let settings = Parameter::settings(controls.tree);
    for group in Rules::keys() {
        let path = join("rules", group.name);
        let card = layout.card(0, &path, group.help.into(), &[]);
        let added = element(group).map_or(Vec::new(), |talent| layout.talents(card, &path, &talent));
        let own = settings
            .iter()
            .filter(|it| !added.iter().any(|talent| talent == split(&it.path).0))
            .filter_map(|it| Some((it, it.path.strip_prefix(&path)?.strip_prefix('.')?)));
        layout.cards[card].controls.extend(own.filter_map(|(setting, label)| controls.of(setting, label)));
    }
    layout.cards
}

impl Layout<'_> {
    fn card(&mut self, parent: usize, path: &str, noun: String, actions: &'static [&'static str]) -> usize {
        self.cards.push(Card {
            path: path.into(),
            parent: self.cards[parent].path.clone(),
            note: noun,
            actions: actions.into(),
            ..Card::default()
        });
        self.cards.len() - 1
    }

    fn table(&mut self, card: usize, path: &str, keys: &[Key], node: &Node) {
        // Of an ability's many keys, an entry means only those that it has.
        let is_entry = ["if", "name"].iter().all(|name| keys.iter().any(|key| key.name == *name));
        let has_stage_keys = keys.iter().any(|key| key.name == "next");
        let is_party = is_party(path);
        let mut keys: Vec<_> =
            keys.iter().filter(|key| !ELSEWHERE.contains(&key.name) && fits(node, key)).collect();
        keys.sort_by_key(|key| key.name == "rest");
        for key in keys {
            let (path, child) = (join(path, key.name), node.get(key.name));
            let is_moot = match key.name {
                "automatic" => path.starts_with("equipment."),
                "distance" | "cover" => self.controls.scene(&path).0.map.grid.is_some(),
                // A campaign hands these to its stages, and its party is their side a.
                name if LIBRARIES.contains(&name) && has_stage_keys => true,
                "vars" => has_stage_keys,
                "rounds" => path.ends_with(".goal.rounds") && node.get("take").is_none(),
                "by" => node.get("take").is_none(),
                "range" | "intercept" if path.contains(".triggers.") => {
                    node.get("on").and_then(Node::text) != Some("ally_attacked")
                }
                "loud" => path.starts_with("stages."),
                "units" | "squads" | "leader" | "tactic" | "medkits" => is_party,
                _ => false,
            };
            if is_moot && child.is_none() {
                continue;
            } else if is_entry && child.is_none() && !key.required && element(key).is_none() {
                self.offer(card, &path, key, "");
            } else {
                self.key(card, &path, key, child);
            }
        }
    }

    fn key(&mut self, card: usize, path: &str, key: &Key, node: Option<&Node>) {
        // The tables of a scenario, or of a stage, are always there.
        let is_fixed = card == 0
            || in_stage(path).is_some_and(|(_, within)| Keys::keys().iter().any(|it| it.name == within));
        match (&key.shape, element(key), node) {
            (Shape::Either(short, _), ..) if matches!(**short, Shape::Text) => {
                let file = node.map(|node| as_written(key.name, node, &self.controls.file.path));
                self.value(card, path, &Key { shape: Shape::Text, ..key.clone() }, file.map(|it| it.value));
            }
            (Shape::Either(_, long), _, Some(short)) if short.table().is_none() => {
                let label = self.label(card, path);
                self.value(
                    card,
                    path,
                    &Key { required: false, ..long.keys()[0].clone() },
                    Some(short.value.clone()),
                );
                long.keys()[1..].iter().for_each(|key| self.offer(card, &join(path, key.name), key, &label));
            }
            (_, Some(element), _) if matches!(element.shape, Shape::Table(..)) => {
                self.things(card, path, &element, node)
            }
            (_, Some(element), _) => self.values(card, path, &element, node),
            (Shape::Table(..) | Shape::Either(..), _, None) if !is_fixed => self.offer(card, path, key, ""),
            (Shape::Table(..) | Shape::Either(..), ..) => {
                let is_named = key.shape.keys().iter().any(|key| key.name == "name") && !is_party(path);
                let actions: &[_] = match is_fixed {
                    true if is_named => &["rename"],
                    true => &[],
                    false => &["remove"],
                };
                let own = self.card(card, path, String::new(), actions);
                self.table(own, path, key.shape.keys(), node.unwrap_or(&Node::default()));
            }
            _ => self.value(card, path, key, node.or(key.default.as_ref()).map(|node| node.value.clone())),
        }
    }

    /// A card for each unit, squad or sensor.
    fn things(&mut self, card: usize, path: &str, key: &Key, node: Option<&Node>) {
        let (keys, noun) = (key.shape.keys(), noun(key.name));
        let has = |name: &str| keys.iter().any(|key| key.name == name);
        let listed = node.into_iter().flat_map(|list| list.item_names().zip(list.items()));
        let by_id = node.into_iter().flat_map(Node::entries).map(|(id, thing)| (id.to_string(), thing));
        let mut things: Vec<_> = listed.chain(by_id).collect();
        if LIBRARIES.contains(&path) {
            let is_idle = |id: &str, thing: &Node| self.is_idle(path, id, thing);
            things.sort_by_cached_key(|(id, thing)| is_idle(id, thing));
            let used = things.partition_point(|(id, thing)| !is_idle(id, thing));
            things.truncate(used + MOST_UNUSED);
        }
        for (at, (id, thing)) in things.into_iter().enumerate() {
            let actions: &[_] = match has("name") {
                true if path == "stages" && at > 0 => &["move up", "rename", "copy", "remove"],
                true => &["rename", "copy", "remove"],
                false => &["remove"],
            };
            let (is_unit, path) = (path == "units", join(path, &id));
            let own = self.card(card, &path, noun.clone(), actions);
            if is_unit { self.unit(own, &id) } else { self.table(own, &path, keys, thing) }
        }
        if key.name == "plan" {
            return self.offer_plans(card, path, key, node);
        }
        let asks = has("name") && !has("if");
        self.cards[card].offers.push(Offer { asks, ..named_offer(path, key) });
    }

    /// One for each kind of unit of the side or the squad that has none yet.
    fn offer_plans(&mut self, card: usize, path: &str, key: &Key, plans: Option<&Node>) {
        let (spec, tree, within) = self.controls.scene(path);
        let owner = tree.at(split(within).0);
        let squads =
            owner.and_then(|it| it.get("squads")).into_iter().flat_map(Node::entries).map(|(_, it)| it);
        let lists = owner.into_iter().chain(squads).filter_map(|it| it.get("units"));
        for id in BTreeSet::from_iter(lists.flat_map(Node::entries).map(|(id, _)| id)) {
            if let Some(unit) = spec.units.0.get(id).filter(|_| plans.is_none_or(|it| it.get(id).is_none())) {
                let (path, label) = (join(path, id), unit.name.clone());
                let offer =
                    Offer { path, label, help: key.help, group: "A plan for".into(), ..Offer::default() };
                self.cards[card].offers.push(offer);
            }
        }
    }

    /// A card for each talent that the book lacks. Gives their paths.
    fn talents(&mut self, card: usize, path: &str, key: &Key) -> Vec<String> {
        let all = self.controls.tree.at(path).into_iter().flat_map(Node::entries);
        let mut paths = Vec::new();
        for (id, talent) in all.filter(|(id, _)| !Talents::is_in_book(id)) {
            let (path, noun) = (join(path, id), noun(key.name));
            let own = self.card(card, &path, noun, &["remove"]);
            self.table(own, &path, key.shape.keys(), talent);
            paths.push(path);
        }
        self.cards[card].offers.push(named_offer(path, key));
        paths
    }

    /// Whether a thing of a library is as its file has it, and takes no part.
    fn is_idle(&self, library: &str, id: &str, thing: &Node) -> bool {
        let Controls { spec, file, .. } = self.controls;
        let is_used = spec.fielded().into_iter().any(|fielded| match library {
            "units" => fielded == id,
            _ => spec.items(&spec.units.0[fielded]).any(|(item, _)| item.value == id),
        });
        !is_used && file.tree.get(library).and_then(|things| things.get(id)) == Some(thing)
    }

    fn unit(&mut self, card: usize, id: &str) {
        let Controls { tree, spec, .. } = self.controls;
        let parameters = Parameter::of_unit(tree, spec, id);
        for key in Unit::keys().iter().filter(|key| !ELSEWHERE.contains(&key.name)) {
            let path = format!("units.{id}.{}", key.name);
            if parameters.iter().all(|parameter| parameter.path != path) {
                self.offer(card, &path, key, "In place of the rules' formula");
            }
        }
        for Parameter { path, key, value } in parameters.into_iter().filter(|it| it.key.name != "name") {
            self.value(card, &path, &key, value);
        }
    }

    /// A row for each count, bonus or plane.
    fn values(&mut self, parent: usize, path: &str, key: &Key, node: Option<&Node>) {
        let entries: Vec<_> = node.into_iter().flat_map(Node::entries).collect();
        let card =
            if parent == 0 && !entries.is_empty() { self.card(0, path, String::new(), &[]) } else { parent };
        entries.into_iter().for_each(|(id, entry)| self.key(card, &join(path, id), key, Some(entry)));
        let stats = self.controls.spec.stats.iter().map(String::as_str);
        let ids: Vec<_> = match key.name {
            "units" => return self.cards[card].counts = true,
            "next" => endings(self.controls.tree.at(split(path).0)).into(),
            "use" => {
                let spec = self.controls.scene(path).0;
                let items =
                    spec.units.0.get(split(split(path).0).1).into_iter().flat_map(|unit| spec.items(unit));
                items.filter(|(_, item)| item.is_optional()).map(|(id, _)| id.as_str()).collect()
            }
            "spend" | "add" | "set" => self.controls.spec.counters.keys().map(String::as_str).collect(),
            "bonus" => stats.chain(Derived::names()).collect(),
            "requires" => ["tier"].into_iter().chain(stats).collect(),
            _ => return self.cards[parent].offers.push(named_offer(path, key)),
        };
        for id in ids.into_iter().filter(|id| node.is_none_or(|node| node.get(id).is_none())) {
            let group = if key.name == "next" { "Where it leads".into() } else { words(key.name) };
            self.offer(card, &join(path, id), key, &group);
        }
    }

    fn value(&mut self, card: usize, path: &str, key: &Key, value: Option<Value>) {
        if value.is_none() && !key.required && !ALWAYS.contains(&key.name) {
            return self.offer(card, path, key, "");
        }
        let control = self
            .controls
            .of(&Parameter { path: path.into(), key: key.clone(), value }, &self.label(card, path));
        self.cards[card].controls.extend(control);
    }

    /// A key that names something starts with the first that it could name, and waits until there is one.
    fn offer(&mut self, card: usize, path: &str, key: &Key, group: &str) {
        let parameter = Parameter { path: path.into(), key: key.clone(), value: None };
        let choices = self.controls.choices(&parameter, &path.split('.').collect::<Vec<_>>());
        let value = match (&key.shape, choices.as_deref()) {
            (_, Some([])) => return,
            (Shape::Text, Some([(first, _), ..])) => Some(first.clone()),
            _ => None,
        };
        let label = match (element(key), key.alternative) {
            _ if key.name == "next" => self.label(card, path),
            (Some(_), _) => noun(key.name),
            (None, Some(other)) => format!("{}, in place of a {other}", words(key.name)),
            (None, None) => words(split(path).1),
        };
        let offer =
            Offer { path: path.into(), label, help: key.help, group: group.into(), asks: false, value };
        self.cards[card].offers.push(offer);
    }

    fn label(&self, card: usize, path: &str) -> String {
        let within = path[self.cards[card].path.len()..].trim_start_matches('.');
        words(&within.strip_prefix("next.").map_or(within.into(), |ending| format!("on {ending}")))
    }
}

/// Of one more thing under a key.
fn named_offer(path: &str, key: &Key) -> Offer {
    Offer { path: path.into(), label: noun(key.name), help: key.help, asks: true, ..Offer::default() }
}

/// In a stage, the party is side a.
fn is_party(path: &str) -> bool {
    in_stage(path).is_some_and(|(_, within)| within == "a")
}

/// Whether a scenario of this table's kind can have the key. Any other table can have all of its keys.
fn fits(table: &Node, key: &Key) -> bool {
    let Some(kind) = table.get("kind").filter(|_| Keys::keys().iter().any(|it| it.name == key.name)) else {
        return true;
    };
    let mut bare = Node::from(Value::Table([("kind".to_string(), kind.clone())].into()));
    bare.apply(&Change::new(key.name, Value::default())).is_ok()
}

/// What one of the things under a key is called.
fn noun(key: &str) -> String {
    match key {
        "abilities" => "Ability".into(),
        "expect" => "Expectation".into(),
        "vars" => "Named number".into(),
        "hide" | "act" => format!("Plane to {key} on"),
        _ => words(key.strip_suffix('s').unwrap_or(key)),
    }
}

//! A scenario without the part of its roster and armory that it does not use.

use super::{Node, Value};
use std::collections::BTreeMap;

impl Node {
    /// The same scenario, which now takes no longer to read for a long roster than for a short one.
    pub fn pruned(&self) -> Self {
        let units = self.named_units();
        let entries = self.entries().map(|(key, node)| {
            let node = match key {
                "units" => node.holding(Value::Table(units.clone())),
                "equipment" | "abilities" => {
                    let carried = units.values().filter_map(|unit| unit.get(key)).flat_map(ids);
                    let items = carried.filter_map(|id| Some((id.clone(), node.get(&id)?.clone())));
                    node.holding(Value::Table(items.collect()))
                }
                "targets" => node.holding(Value::List(node.items().iter().map(with_pruned_battle).collect())),
                _ => node.clone(),
            };
            (key.into(), node)
        });
        self.holding(Value::Table(entries.collect()))
    }

    /// Those with a count of 0 or an inactive infiltrator are among them, since a study may bring them in.
    fn named_units(&self) -> BTreeMap<String, Node> {
        let sides =
            ["a.units", "b.units"].into_iter().filter_map(|path| self.at(path)).flat_map(Node::entries);
        let rollers = ["check", "check.against"].into_iter().filter_map(|path| self.at(path));
        let rollers = rollers.chain(self.get("infiltrators").into_iter().flat_map(Node::items));
        let rollers = rollers.filter_map(|roller| roller.get("unit")).flat_map(ids);
        let mut wanted: Vec<_> = sides.map(|(id, _)| id.to_string()).chain(rollers).collect();
        let mut units = BTreeMap::new();
        while let Some(id) = wanted.pop() {
            if let Some(unit) = self.get("units").and_then(|all| all.get(&id))
                && units.insert(id, unit.clone()).is_none()
            {
                wanted.extend(unit.get("like").into_iter().flat_map(ids));
            }
        }
        units
    }

    fn holding(&self, value: Value) -> Self {
        Self { value, place: self.place.clone(), key: self.key.clone() }
    }
}

fn with_pruned_battle(target: &Node) -> Node {
    let entries = target.entries().map(|(key, node)| {
        (key.into(), if key == "loud" && node.table().is_some() { node.pruned() } else { node.clone() })
    });
    target.holding(Value::Table(entries.collect()))
}

/// One id, or a list of them.
fn ids(node: &Node) -> Vec<String> {
    match &node.value {
        Value::List(items) => items.iter().map(|item| item.value.to_string()).collect(),
        id => vec![id.to_string()],
    }
}

//! A scenario without the part of its roster and armory that it does not use.

use super::formula::is_in_word;
use super::{Node, Value};
use std::collections::{BTreeMap, BTreeSet};

impl Node {
    /// The same scenario, which now takes no longer to read for a long roster than for a short one.
    pub fn pruned(&self) -> Self {
        let used = self.used();
        let entries = self.entries().map(|(key, node)| {
            let node = match key {
                "units" | "equipment" | "abilities" => {
                    let kept = used.iter().filter_map(|id| Some((id.clone(), node.get(id)?.clone())));
                    node.holding(Value::Table(crate::map_of(kept)))
                }
                "targets" => node.holding(Value::List(node.items().iter().map(with_pruned_battle).collect())),
                _ => node.clone(),
            };
            (key.into(), node)
        });
        self.holding(Value::Table(crate::map_of(entries)))
    }

    /// The ids of the units and items that the scenario names, or that those name in their turn. Any word
    /// counts, so units with a count of 0 and those that a formula asks for are among them.
    fn used(&self) -> BTreeSet<String> {
        const LIBRARIES: [&str; 3] = ["units", "equipment", "abilities"];
        let mut wanted = Vec::new();
        self.entries()
            .filter(|(key, _)| !LIBRARIES.contains(key))
            .for_each(|(_, node)| node.words(&mut wanted));
        let mut tagged = BTreeMap::new();
        for (id, entry) in LIBRARIES.iter().filter_map(|table| self.get(table)).flat_map(Node::entries) {
            wanted.extend(entry.get("automatic").map(|_| id.into()));
            // A tag is a name only while some unit has it.
            let mut tags = Vec::new();
            entry.get("tags").into_iter().for_each(|node| node.words(&mut tags));
            tagged.extend(tags.into_iter().map(|tag| (tag, id)));
        }
        let mut used = BTreeSet::new();
        while let Some(word) = wanted.pop() {
            if used.insert(word.clone()) {
                LIBRARIES
                    .iter()
                    .filter_map(|table| self.get(table)?.get(&word))
                    .for_each(|it| it.words(&mut wanted));
                wanted.extend(tagged.get(&word).map(|id| id.to_string()));
            }
        }
        used
    }

    /// Every key and value in it, and every word of those.
    fn words(&self, words: &mut Vec<String>) {
        match &self.value {
            Value::List(items) => items.iter().for_each(|item| item.words(words)),
            Value::Table(table) => {
                words.extend(table.keys().cloned());
                table.values().for_each(|node| node.words(words));
            }
            value => {
                let text = value.to_string();
                words.extend(text.split(|c| !is_in_word(c)).map(String::from));
                words.push(text);
            }
        }
    }

    fn holding(&self, value: Value) -> Self {
        Self { value, place: self.place.clone(), key: self.key.clone() }
    }
}

fn with_pruned_battle(target: &Node) -> Node {
    let entries = target.entries().map(|(key, node)| {
        (key.into(), if key == "loud" && node.table().is_some() { node.pruned() } else { node.clone() })
    });
    target.holding(Value::Table(crate::map_of(entries)))
}

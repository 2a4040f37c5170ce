//! The keys of a campaign's stages: how they lie over the campaign's own, and how a change reaches both.
//!
//! A stage holds what its files say, merged, except in the tables that the campaign hands down. What its
//! included files add to those stays apart, under `included`, because a change to the campaign wins over it.

use super::{Node, Value};

/// The tables that a campaign hands to its stages.
pub const HANDED_DOWN: [&str; 7] =
    ["rules", "vars", "units", "equipment", "abilities", "conditions", "counters"];

/// The keys of side `a` that the party replaces.
pub const OF_THE_PARTY: [&str; 5] = ["units", "squads", "leader", "tactic", "medkits"];

/// The keys that only a whole campaign has a use for.
pub const OF_THE_CAMPAIGN: [&str; 5] = ["trials", "seed", "expect", "party", "stages"];

pub const INCLUDED: &str = "included";

pub fn is_handed_down(path: &str) -> bool {
    HANDED_DOWN.contains(&path.split('.').next().unwrap_or(path).trim())
}

impl Node {
    pub fn is_of_kind(&self, kind: &str) -> bool {
        self.get("kind").and_then(Node::text).is_some_and(|own| own.trim().eq_ignore_ascii_case(kind))
    }

    pub fn stages(&self) -> &[Node] {
        self.get("stages").map_or(&[], Node::items)
    }

    pub fn stages_mut(&mut self) -> &mut [Node] {
        match self.get_mut("stages").map(|stages| &mut stages.value) {
            Some(Value::List(stages)) => stages,
            _ => &mut [],
        }
    }

    /// A table with only the keys that pass a test.
    pub fn only(&self, keeps: impl Fn(&str) -> bool) -> Node {
        let entries = self.entries().filter(|(key, _)| keeps(key));
        let value = Value::Table(crate::map_of(entries.map(|(key, node)| (key.into(), node.clone()))));
        Node { value, place: self.place.clone(), key: self.key.clone() }
    }

    /// What this campaign hands to a stage, with what the stage's files add to it and take away.
    pub fn handed_to(&self, stage: &Node) -> Node {
        let mut tree = self.only(is_handed_down);
        for path in stage.get("unset").into_iter().flat_map(Node::items).filter_map(Node::text) {
            let (parent, key) = path.rsplit_once('.').unwrap_or(("", path));
            let mut steps = parent.split_terminator('.');
            steps.try_fold(&mut tree, |node, step| node.get_mut(step)).and_then(|table| table.remove(key));
        }
        if let Some(included) = stage.get(INCLUDED).filter(|included| included.table().is_some()) {
            tree.merge(included.clone());
        }
        tree
    }

    /// All the keys of one of this campaign's stages, without the party.
    pub fn whole_stage(&self, stage: &Node) -> Node {
        let mut tree = self.handed_to(stage);
        tree.merge(stage.only(|key| key != "unset"));
        if tree.get(INCLUDED).is_some_and(|included| included.table().is_some()) {
            tree.remove(INCLUDED);
        }
        tree
    }

    /// This campaign, with the vars, talents, units, items and conditions that only its stages have.
    pub fn with_those_of_stages(&self) -> Node {
        let mut under = Node::default();
        for source in
            self.stages().iter().rev().flat_map(|stage| stage.get(INCLUDED).into_iter().chain([stage]))
        {
            for path in HANDED_DOWN.map(|table| if table == "rules" { "rules.talents" } else { table }) {
                for (id, node) in source.at(path).into_iter().flat_map(Node::entries) {
                    let steps: Vec<_> = path.split('.').chain([id]).collect();
                    let is_included = source.get("kind").is_none();
                    if is_included || self.at(path).is_none_or(|own| own.get(id).is_none()) {
                        under.table_at(&steps, node).merge(node.clone());
                    }
                }
            }
        }
        under.merge(self.clone());
        under
    }

    /// Copies the value at a path from another tree. A list on the way is copied whole.
    pub fn copy_from(&mut self, source: &Node, steps: &[&str]) {
        let (mut node, mut depth) = (source, 0);
        while let Some(child) = steps.get(depth).and_then(|step| node.get(step)) {
            (node, depth) = (child, depth + 1);
        }
        *self.table_at(&steps[..depth], node) = node.clone();
    }

    /// The node at a path of tables, which are made where they are missing.
    pub fn table_at(&mut self, steps: &[&str], cause: &Node) -> &mut Node {
        steps.iter().fold(self, |node, step| {
            if node.table().is_none() {
                node.value = Value::default();
            }
            let table = node.table_mut().expect("it was just made a table");
            table.entry(step.to_string()).or_insert_with(|| Node::new(Value::default(), &cause.key))
        })
    }
}

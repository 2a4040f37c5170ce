//! Merges the files of a campaign's stage with the campaign's own.

use super::layers::{self, Layer};
use model::stages::{INCLUDED, OF_THE_CAMPAIGN, OF_THE_PARTY, is_handed_down};
use model::{Change, Diagnostics, Node, Value};

/// A campaign's files, with only what they hand to its stages.
pub struct Campaign {
    layers: Vec<Layer>,
    house_rules: usize,
    /// The first layer that wins over a stage's included files: that of the file which lists the stages.
    own: usize,
    tree: Node,
}

impl Campaign {
    pub fn new(layers: &[Layer], house_rules: usize, tree: &Node) -> Self {
        let lists_stages =
            |layer: &Layer| matches!(layer, Layer::Keys { keys, .. } if keys.get("stages").is_some());
        let own = layers.iter().rposition(lists_stages).unwrap_or(layers.len());
        let layers = layers.iter().map(|layer| layer.only(|key| is_handed_down(key) || key == "columns"));
        Self { layers: layers.collect(), house_rules, own, tree: tree.only(is_handed_down) }
    }

    /// A stage that stands alone, from its `own` keys, the files that it includes and what it takes away.
    pub fn stage(
        &self,
        own: &Node,
        included: &[Layer],
        unset: Vec<Change>,
        diagnostics: &mut Diagnostics,
    ) -> Node {
        let (before, after) = self.layers.split_at(self.own);
        let included = included.iter().map(|layer| {
            let mut layer = layer.only(|key| key != "name" && !OF_THE_CAMPAIGN.contains(&key));
            if let Layer::Keys { keys, .. } = &mut layer {
                let side = keys.get_mut("a");
                side.into_iter().for_each(|side| *side = side.only(|key| !OF_THE_PARTY.contains(&key)));
            }
            layer
        });
        let mut all: Vec<_> = before.iter().cloned().chain(included).chain(after.iter().cloned()).collect();
        all.push(Layer::Keys { keys: own.clone(), unset });
        let merged = layers::merge(&all, self.house_rules.min(self.own));
        diagnostics.append_new(merged.unset_errors, None);
        diagnostics.append_new(merged.diagnostics, None);

        let (whole, mut stage) = (merged.tree.only(is_handed_down), own.only(is_handed_down));
        stage.merge(merged.tree.only(|key| !is_handed_down(key)));
        let mut under = self.tree.clone();
        under.merge(own.only(is_handed_down));
        let added = beyond(&whole, &under);
        if added.entries().next().is_some() {
            let mut included = stage.remove(INCLUDED).unwrap_or_default();
            included.merge(added);
            stage.insert(INCLUDED, included);
        }
        let gone: Vec<_> =
            missing(&self.tree, &whole).into_iter().map(|path| Value::Text(path).into()).collect();
        if !gone.is_empty() {
            stage.insert("unset", Value::List(gone).into());
        }
        Node { value: stage.value, ..own.clone() }
    }
}

/// The keys that make `tree` when they are laid over `under`.
fn beyond(tree: &Node, under: &Node) -> Node {
    let entries = tree.entries().filter_map(|(key, node)| match under.get(key) {
        Some(old) if old.table().is_some() && node.table().is_some() => {
            Some(beyond(node, old)).filter(|it| it.entries().next().is_some()).map(|it| (key.into(), it))
        }
        old => (old != Some(node)).then(|| (key.into(), node.clone())),
    });
    Node { value: Value::Table(entries.collect()), place: tree.place.clone(), key: tree.key.clone() }
}

/// The paths that `tree` has, and `other` lacks.
fn missing(tree: &Node, other: &Node) -> Vec<String> {
    let paths = tree.entries().flat_map(|(key, node)| match other.get(key) {
        Some(kept) => missing(node, kept).into_iter().map(|path| format!("{key}.{path}")).collect(),
        None => vec![key.to_string()],
    });
    paths.collect()
}

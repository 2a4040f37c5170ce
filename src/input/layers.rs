//! Merges the files of a scenario, each over those before it, into one tree.

use super::sheet::{self, Columns, Names, Parsed, Sheet, SheetLayer, Vocabulary};
use model::spec::Talents;
use model::{Change, Diagnostics, Node};
use std::collections::BTreeSet;

/// One file. A spreadsheet is read last, since its meaning depends on the talents and the armory.
#[derive(Clone)]
pub enum Layer {
    Keys { keys: Node, unset: Vec<Change> },
    Spreadsheet { name: String, extension: String, bytes: Vec<u8> },
}

impl Layer {
    /// With only the keys that pass a test, and only the paths that start with those taken away.
    pub fn only(&self, keeps: impl Fn(&str) -> bool) -> Self {
        let Self::Keys { keys, unset } = self else { return self.clone() };
        let unset = unset.iter().filter(|change| change.path.split('.').next().is_some_and(&keeps));
        Self::Keys { unset: unset.cloned().collect(), keys: keys.only(&keeps) }
    }
}

#[derive(Default)]
pub struct Merged {
    pub tree: Node,
    /// The units that only the house rules describe.
    pub borrowed: BTreeSet<String>,
    pub diagnostics: Diagnostics,
    /// The errors of each `unset` that found nothing to take away.
    pub unset_errors: Diagnostics,
    sheets: Vec<SheetLayer>,
    /// The rules and the items after each file that changed them.
    stages: Vec<Node>,
}

/// The first `house_rules` layers are those of `--rules`.
pub fn merge(layers: &[Layer], house_rules: usize) -> Merged {
    let (mut written, mut diagnostics) = (Node::default(), Diagnostics::default());
    for layer in layers {
        if let Layer::Keys { keys, .. } = layer {
            written.merge(keys.clone());
        }
    }
    let talents: Vec<_> = Talents::names(written.at("rules.talents")).map(String::from).collect();
    let columns = Columns::new(&talents).with_meanings(written.get("columns"), &mut diagnostics);
    let grids = layers.iter().map(|layer| match layer {
        Layer::Keys { .. } => Vec::new(),
        Layer::Spreadsheet { name, extension, bytes } => {
            let sheets = sheet::open(name, extension, bytes, &columns, &mut diagnostics);
            diagnostics.keep(sheets).unwrap_or_default()
        }
    });
    let grids: Vec<_> = grids.collect();
    let mut vocabulary = Vocabulary::new(columns, &written);
    if grids.iter().any(|sheets| !sheets.is_empty()) {
        // A cell may name a unit or an item of any file, so a first pass finds the names.
        vocabulary.names = Some(Names::of(&pass(layers, &grids, house_rules, &vocabulary).tree));
    }
    let mut merged = pass(layers, &grids, house_rules, &vocabulary);
    merged.tree.remove("columns");
    merged.diagnostics.append(diagnostics);
    sheet::sort_items(&mut merged.tree, &mut merged.diagnostics);
    if !merged.diagnostics.has_errors() {
        sheet::reconcile(&mut merged.tree, &merged.sheets, &merged.stages, &mut merged.diagnostics);
    }
    merged
}

fn pass(layers: &[Layer], grids: &[Vec<Sheet>], house_rules: usize, vocabulary: &Vocabulary) -> Merged {
    let mut merged = Merged::default();
    let has_sheets = grids.iter().any(|sheets| !sheets.is_empty());
    for (index, (layer, sheets)) in layers.iter().zip(grids).enumerate() {
        let (mut keys, sheet) = match layer {
            Layer::Keys { keys, unset } => {
                let errors = unset.iter().filter_map(|change| merged.tree.take_away(change).err());
                merged.unset_errors.0.extend(errors);
                (keys.clone(), None)
            }
            Layer::Spreadsheet { .. } if sheets.is_empty() => continue,
            Layer::Spreadsheet { name, .. } => {
                let Parsed { keys, diagnostics } = sheet::parse(name, sheets, vocabulary);
                merged.diagnostics.append(diagnostics);
                let rows = keys.get("units").cloned().unwrap_or_default();
                (keys, Some(rows))
            }
        };
        if index < house_rules {
            keys.remove("name");
        }
        for (id, _) in keys.get("units").into_iter().flat_map(Node::entries) {
            if index < house_rules {
                merged.borrowed.insert(id.to_string());
            } else if merged.borrowed.remove(id) && sheet.is_some() {
                // A row is a whole unit, and must not inherit from a namesake among the house rules.
                merged.tree.get_mut("units").and_then(|units| units.remove(id));
            }
        }
        let is_stage = has_sheets && sheet::stage(&keys).entries().next().is_some();
        merged.tree.merge(keys);
        merged.stages.extend(is_stage.then(|| sheet::stage(&merged.tree)));
        if let Some(rows) = sheet {
            let units = merged.tree.get("units").cloned().unwrap_or_default();
            merged.sheets.push(SheetLayer { rows, units });
        }
    }
    merged
}

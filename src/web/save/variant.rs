//! "Save as": a new scenario beside the original, which it includes.

use super::document::Document;
use super::scenarios::file_for;
use crate::api::{SaveAs, Written};
use crate::difference::{self, as_written, battle_file, list_around, split};
use crate::folder::Folder;
use crate::paths::relative;
use crate::workbench::Workbench;
use crate::writes::Write;
use model::{Change, Diagnostics, Node, Result, Value};
use std::path::{Path, PathBuf};
use study::{Case, Settings};

pub fn save_as(workbench: &Workbench, SaveAs { subject, name }: SaveAs) -> Result<Written> {
    let folder = &workbench.folder;
    let original = folder.load(&subject.file)?;
    let name = name.trim();
    let mut changed = folder.changed(&original, &subject.changes()?)?;
    changed.tree.insert("name", Value::from(name).into());
    // A scenario that no command would play is not worth keeping.
    Case::new(&changed, Settings::default())?;

    let path = file_for(name, &original.path)?;
    let mut writes = changed_battles(folder, &mut changed.tree, &path)?;
    if let Some(stages) = written_stages(folder, &original.tree, &changed.tree, &path) {
        changed.tree.insert("stages", stages);
    }
    writes.push(variant(path.clone(), &original.path, &original.tree, &changed.tree)?);
    workbench.write(&path, writes)
}

/// A campaign's changed stages with their `include`s, so that they still follow those files. `None` if
/// they have not changed, or can only be written out in full.
fn written_stages(folder: &Folder, before: &Node, after: &Node, scenario: &Path) -> Option<Node> {
    let file =
        folder.plain(before.get("stages")?.key.name()?).filter(|it| it.parent() == scenario.parent())?;
    let (mut document, mut changes) =
        (Document::open(folder, &file).ok()?, difference::between(before, after));
    changes.retain(|change| change.path.starts_with("stages."));
    let takes_from_a_stage = |it: &Change| it.node.value == Value::Unset && split(&it.path).0 != "stages";
    if changes.is_empty() || changes.iter().any(takes_from_a_stage) {
        return None;
    }
    changes.iter().for_each(|change| document.change(&change.path, &change.node.value));
    document.value("stages")
}

/// A target's battle that has changed becomes a variant too, so that it still follows its own file.
fn changed_battles(folder: &Folder, tree: &mut Node, scenario: &Path) -> Result<Vec<Write>> {
    let mut writes = Vec::new();
    for (index, loud) in tree.battles_mut().enumerate() {
        let Some(file) = battle_file(loud) else { continue };
        let battle = folder.files()?.load(Path::new(file), &[])?;
        if battle.tree != *loud {
            let path = scenario.with_extension(format!("battle-{}.toml", index + 1));
            let name = Value::Text(relative(&path, scenario));
            writes.push(variant(path, &battle.path, &battle.tree, loud)?);
            *loud = name.into();
        }
    }
    Ok(writes)
}

/// The file that makes `after` when it is laid over `original`. A list is whole, as it is in a merge.
fn variant(path: PathBuf, original: &Path, before: &Node, after: &Node) -> Result<Write> {
    let (mut keys, mut unset) = (Node::default(), Vec::new());
    for Change { path: changed, .. } in difference::between(before, after) {
        let whole = list_around(after, &changed).unwrap_or(&changed);
        match after.at(whole) {
            Some(node) => {
                keys.merge(whole.rsplit('.').fold(as_written(split(whole).1, node, &path), |inner, key| {
                    Value::Table([(key.to_string(), inner)].into()).into()
                }))
            }
            None => unset.push(Value::from(whole).into()),
        }
    }
    keys.insert("include", Value::List(vec![Value::Text(relative(original, &path)).into()]).into());
    if !unset.is_empty() {
        keys.insert("unset", Value::List(unset).into());
    }
    let text = toml::to_string(&keys.value.to_toml())
        .map_err(|error| Diagnostics::plain(format!("cannot write these changes: {error}"), ""))?;
    Ok(Write::new_file(path, text))
}

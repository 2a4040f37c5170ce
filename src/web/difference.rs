//! The changes that turn one tree of keys into another.

use super::paths::relative;
use super::references::LIBRARIES;
use model::{Change, Node, Place, Value};
use std::path::Path;

/// Tables that are no things of their own, so that each key in a new one is a change by itself.
const GROUPS: [&str; 7] = ["a", "b", "party", "field", "team", "map", "next"];

/// What is taken away comes first, as on a command line, and a thing is made before anything names it.
pub fn between(before: &Node, after: &Node) -> Vec<Change> {
    let mut changes = Vec::new();
    compare(["", ""], before, after, &mut changes);
    changes.sort_by_key(|change| {
        let top = change.path.split('.').next().unwrap_or_default();
        (change.node.value != Value::Unset, top != "rules", !LIBRARIES.contains(&top))
    });
    changes
}

/// A path in `paths` is first as it stands before anything is taken away, and then as it stands after.
fn compare(paths: [&str; 2], before: &Node, after: &Node, changes: &mut Vec<Change>) {
    let mut replace = || changes.push(Change { path: paths[1].into(), node: after.clone() });
    match (&before.value, &after.value) {
        _ if paths[1].ends_with(".loud") && battle_file(before) != battle_file(after) => replace(),
        _ if before == after => {}
        (Value::Table(_), Value::Table(_)) => tables(paths, before, after, changes),
        (Value::List(old), Value::List(new)) => match kept(old, new) {
            Some(kept) => lists(paths, before, after, &kept, changes),
            None => replace(),
        },
        _ => replace(),
    }
}

fn tables(paths: [&str; 2], before: &Node, after: &Node, changes: &mut Vec<Change>) {
    let gone = before.entries().filter(|(key, _)| after.get(key).is_none());
    changes.extend(gone.map(|(key, _)| Change::unset(&join(paths[0], key), &Place::default())));
    // A path finds an element of a list by its name, so that is changed last.
    let (names, others): (Vec<_>, Vec<_>) = after.entries().partition(|(key, _)| *key == "name");
    for (key, new) in others.into_iter().chain(names) {
        let [old_path, path] = paths.map(|path| join(path, key));
        let is_group =
            path.split('.').any(|step| step == "rules") || LIBRARIES.contains(&key) || GROUPS.contains(&key);
        match before.get(key) {
            Some(old) => compare([&old_path, &path], old, new, changes),
            None if is_group && new.entries().next().is_some() => {
                tables([&old_path, &path], &Node::default(), new, changes);
            }
            None => changes.push(Change { path, node: new.clone() }),
        }
    }
}

/// Where each of the first new elements stood, if all others were added behind those.
fn kept(old: &[Node], new: &[Node]) -> Option<Vec<usize>> {
    let mut kept = Vec::new();
    for (at, item) in new.iter().enumerate() {
        item.table()?;
        let is_same = |other: &Node| {
            let is_namesake = item.get("name").is_some() && item.get("name") == other.get("name");
            item == other
                || is_namesake
                || item.place.has_lines() && item.place.position() == other.place.position()
        };
        match (kept.last().map_or(0, |last| last + 1)..old.len()).find(|index| is_same(&old[*index])) {
            Some(index) if kept.len() == at => kept.push(index),
            Some(_) => return None,
            None => {}
        }
    }
    (!kept.is_empty()).then_some(kept)
}

fn lists(paths: [&str; 2], before: &Node, after: &Node, kept: &[usize], changes: &mut Vec<Change>) {
    let (old, names): (_, Vec<_>) = (before.items(), before.item_names().collect());
    // From the last, so that taking one away moves none that is yet to come.
    for (index, name) in names.iter().enumerate().rev() {
        let old_path = join(paths[0], name);
        let Some(at) = kept.iter().position(|kept| *kept == index) else {
            changes.push(Change::unset(&old_path, &Place::default()));
            continue;
        };
        let step = old[index].get("name").map_or((at + 1).to_string(), |_| name.clone());
        compare([&old_path, &join(paths[1], &step)], &old[index], &after.items()[at], changes);
    }
    let added = after.item_names().zip(after.items()).skip(kept.len());
    changes.extend(added.map(|(name, item)| Change { path: join(paths[1], &name), node: item.clone() }));
}

pub fn join(path: &str, step: &str) -> String {
    if path.is_empty() { step.into() } else { format!("{path}.{step}") }
}

/// The path of a value's table, and its key there.
pub fn split(path: &str) -> (&str, &str) {
    path.rsplit_once('.').unwrap_or(("", path))
}

/// The file that a target's `loud` was read from, unless it was written out in place.
pub fn battle_file(loud: &Node) -> Option<&str> {
    loud.place
        .name()
        .filter(|name| loud.table().is_some() && !loud.place.has_lines() && !name.starts_with("--"))
}

/// The value of `key` for the file `within`: each battle in it gives way to the name of its file again.
pub fn as_written(key: &str, node: &Node, within: &Path) -> Node {
    let value = match (battle_file(node).filter(|_| key == "loud"), &node.value) {
        (Some(file), _) => Value::Text(relative(Path::new(file), within)),
        (_, Value::List(items)) => {
            Value::List(items.iter().map(|item| as_written("", item, within)).collect())
        }
        (_, Value::Table(table)) => Value::Table(
            table.iter().map(|(key, node)| (key.clone(), as_written(key, node, within))).collect(),
        ),
        (_, value) => value.clone(),
    };
    value.into()
}

/// A value as it would follow `--set PATH=`, in quotes only where it needs them.
pub fn spelled(value: &Value) -> String {
    let bare = value.to_string();
    match value {
        Value::Text(text) if input::value(&bare, &Place::default()).value != *value => {
            serde_json::Value::from(text.as_str()).to_string()
        }
        _ => bare,
    }
}

/// The keys of a TOML text.
pub fn keys_of(toml: &str) -> Option<Node> {
    Some(input::value(&toml::Value::Table(toml.parse().ok()?).to_string(), &Place::default()))
}

/// The outermost list that a path leads into.
pub fn list_around<'a>(tree: &Node, path: &'a str) -> Option<&'a str> {
    let mut parents = path.match_indices('.').map(|(at, _)| &path[..at]);
    parents.find(|parent| tree.at(parent).is_some_and(|node| node.table().is_none()))
}

/// The path of the stage that a path leads into, and the path within that stage.
pub fn in_stage(path: &str) -> Option<(&str, &str)> {
    let (_, within) = path.strip_prefix("stages.")?.split_once('.')?;
    Some((&path[..path.len() - within.len() - 1], within))
}

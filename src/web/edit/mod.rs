//! Adds, copies, renames and removes things. Nothing is written: the answer is the page's new changes.

pub mod cookbook;
pub mod starter;

use super::api::{Action, Changes, Edit};
use super::difference::{self, as_written, join, spelled, split};
use super::folder::Folder;
use super::references::{self, LIBRARIES};
use input::Draft;
use model::keys::{Field, Key, Shape};
use model::spec::Keys;
use model::stages::INCLUDED;
use model::{Change, Diagnostics, Node, Place, Result, Spec, Value};

const LONGEST_NAME: usize = 100;
const TALENTS: &str = "rules.talents";

pub fn edit(folder: &Folder, Edit { subject, command, path, name, content }: &Edit) -> Result<Changes> {
    let file = folder.load(&subject.file)?;
    let mut tree = folder.changed(&file, &subject.changes()?)?.tree;
    let made = match command {
        Action::Add if !content.is_empty() && cookbook::TABLES.contains(&&**path) => {
            folder.cookbook.copy(&mut tree, content, name.trim())?
        }
        Action::Add => add(&mut tree, path, name.trim(), content)?,
        Action::Copy => copy(&mut tree, path, name.trim())?,
        Action::Rename => rename(&mut tree, path, name.trim())?,
        Action::Remove => remove(&mut tree, path)?,
        Action::TakeBack => take_back(folder, &file, &mut tree, subject.changes()?, path)?,
    };
    as_changes(folder, &file, &tree, made)
}

/// A tree as the page holds it: what is taken away from the file, and what is then set.
pub fn as_changes(folder: &Folder, file: &Draft, tree: &Node, about: String) -> Result<Changes> {
    let tree = &references::without_stale_expectations(&file.tree, tree.clone());
    let (unset, set): (Vec<_>, Vec<_>) =
        changes(folder, file, tree)?.into_iter().partition(|change| change.node.value == Value::Unset);
    Ok(Changes {
        unset: unset.into_iter().map(|change| change.path).collect(),
        set: set.into_iter().map(|change| (change.path, spelled(&change.node.value))).collect(),
        about,
    })
}

/// The fewest changes that make `tree` of the file.
fn changes(folder: &Folder, file: &Draft, tree: &Node) -> Result<Vec<Change>> {
    let (mut files, mut draft, mut changes) = (folder.files()?, file.clone(), Vec::new());
    let written = |path: &str, node: &Node| Change {
        path: path.into(),
        node: as_written(split(path).1, node, &file.path),
    };
    for Change { path, node } in difference::between(&file.tree, tree) {
        // A change to a rule has reached each target's battle already.
        if draft.tree.at(&path).map_or(node.value == Value::Unset, |now| *now == node) {
            continue;
        }
        // What was added and removed again may leave an empty table, which says nothing.
        let is_empty = node.value == Value::default() || node.value == Value::List(Vec::new());
        let holds_things = !path.contains('.') || key_at(&path).is_some_and(|key| element(&key).is_some());
        if is_empty && holds_things && file.tree.at(&path).is_none() {
            continue;
        }
        let (mut change, parent) = (written(&path, &node), split(&path).0);
        if let Err(misfit) = files.apply(&mut draft, &change) {
            // No path adds a var, but the whole table of them does.
            change = written(parent, tree.at(parent).ok_or(misfit)?);
            files.apply(&mut draft, &change)?;
        }
        changes.push(change);
    }
    Ok(changes)
}

/// Gives a key its first value, or adds one more to the things that it holds.
fn add(tree: &mut Node, path: &str, name: &str, content: &str) -> Result<String> {
    let (key, spec) = (key_at(path).ok_or_else(|| nothing_at(path))?, Spec::read(tree).0);
    let Some(element) = element(&key) else {
        let given = Some(content).filter(|value| !value.is_empty());
        put(tree, path, given.map_or_else(|| starter::of(&key, &spec), |it| Value::from(it).into()))?;
        if let Some((table, other)) = tree.at_mut(split(path).0).zip(key.alternative) {
            table.remove(other);
        }
        return Ok(path.into());
    };
    let mut thing = match path {
        "units" => starter::unit(&spec),
        "stages" => starter::stage(content)?,
        TALENTS if spec.stats.contains(&id(name)?) => return Err(taken(name)),
        _ => starter::of(&element, &spec),
    };
    if tree.at(path).is_none() {
        let empty =
            if matches!(key.shape, Shape::List(_)) { Value::List(Vec::new()) } else { Value::default() };
        put(tree, path, empty.into())?;
    }
    if !name.is_empty() && element.shape.keys().iter().any(|key| key.name == "name") {
        thing.insert("name", Value::from(name).into());
    }
    insert(tree, path, thing, name)
}

fn copy(tree: &mut Node, path: &str, name: &str) -> Result<String> {
    let mut thing = Node::from(tree.at(path).ok_or_else(|| nothing_at(path))?.value.clone());
    if !name.is_empty() {
        thing.insert("name", Value::from(name).into());
    }
    if split(path).0 == "stages" {
        // The copy comes last, so no stage is left for it to lead to. It has what its files gave the original.
        thing.remove("next");
        let mut whole = thing.remove(INCLUDED).unwrap_or_default();
        whole.merge(thing);
        thing = whole;
    }
    insert(tree, split(path).0, thing, name)
}

/// A thing with an id keeps it, so that whatever names it, in any file, still finds it. Without a name, it
/// is called by that id again.
fn rename(tree: &mut Node, path: &str, name: &str) -> Result<String> {
    let parent = split(path).0;
    let is_listed = tree.at(parent).is_some_and(|parent| parent.table().is_none());
    if name.is_empty() && !is_listed {
        tree.at_mut(path).and_then(|thing| thing.remove("name"));
        return Ok(path.into());
    }
    let id = step(name)?;
    let renamed = if is_listed { join(parent, &id) } else { path.into() };
    if renamed != path && tree.at(&renamed).is_some() {
        return Err(taken(name));
    }
    put(tree, &join(path, "name"), Value::from(if is_listed { &id } else { name }).into())?;
    if parent == "stages" {
        references::rename_stage(tree, split(path).1, &id);
    }
    Ok(renamed)
}

fn remove(tree: &mut Node, path: &str) -> Result<String> {
    let (parent, id) = split(path);
    if parent == "stages" {
        references::bypass_stage(tree, id);
    }
    tree.apply(&Change::unset(path, &Place::default()))?;
    if LIBRARIES.contains(&parent) {
        references::forget(tree, parent, id);
    } else if parent == TALENTS {
        references::forget_talent(tree, id);
    } else if let (squad, "units") = split(parent)
        && let Some(squad) = tree.at_mut(squad)
    {
        references::forget(squad, "units", id);
    }
    Ok(parent.into())
}

/// Takes back a renaming or a removal, with all that it changed elsewhere.
fn take_back(
    folder: &Folder,
    file: &Draft,
    tree: &mut Node,
    mut made: Vec<Change>,
    path: &str,
) -> Result<String> {
    let mut alone = file.tree.clone();
    match made.iter().find(|change| change.path == path).and_then(|change| change.node.text()) {
        Some(name) => {
            let (list, old) = split(split(path).0);
            return rename(tree, &join(list, name), old);
        }
        None => _ = remove(&mut alone, path)?,
    }
    let effects = changes(folder, file, &references::without_stale_expectations(&file.tree, alone))?;
    made.retain(|change| !effects.contains(change) && change.path != path);
    *tree = folder.changed(file, &made)?.tree;
    Ok(path.into())
}

/// Puts a thing at the end of a list, or into a table under an id. Gives its path.
fn insert(tree: &mut Node, path: &str, mut thing: Node, name: &str) -> Result<String> {
    let things = tree.at_mut(path).ok_or_else(|| nothing_at(path))?;
    let id = match things.table() {
        Some(_) => id(name)?,
        None if name.is_empty() => (things.items().len() + 1).to_string(),
        None => step(name)?,
    };
    if things.at(&id).is_some() {
        return Err(taken(name));
    }
    if let Value::List(items) = &mut things.value {
        thing.get_mut("name").into_iter().for_each(|name| name.value = id.as_str().into());
        items.push(thing);
    } else {
        things.insert(&id, thing);
    }
    Ok(join(path, &id))
}

/// Sets a value, with any tables that it needs around it.
fn put(tree: &mut Node, path: &str, node: Node) -> Result<()> {
    let (parent, key) = split(path);
    if !parent.is_empty() && tree.at(parent).is_none_or(|parent| parent.table().is_none()) {
        // The short form of a roll is its pool.
        let pool = tree.at(parent).map(|pool| ("pool".to_string(), pool.clone()));
        put(tree, parent, Value::Table(pool.into_iter().collect()).into())?;
    }
    let table = if parent.is_empty() { Some(tree) } else { tree.at_mut(parent) };
    table.ok_or_else(|| nothing_at(path))?.insert(key, node);
    Ok(())
}

/// The declaration of the key at a path.
pub fn key_at(path: &str) -> Option<Key> {
    path.split('.').try_fold(Key { shape: Keys::shape(), ..Key::default() }, |key, step| {
        key.shape.keys().iter().find(|key| key.name == step).cloned().or_else(|| element(&key))
    })
}

/// The key of each thing in a list of tables, or in a table of ids.
pub fn element(key: &Key) -> Option<Key> {
    let shape = match &key.shape {
        Shape::List(shape) if !shape.keys().is_empty() => shape,
        Shape::Table(_, Some(shape)) => shape,
        _ => return None,
    };
    Some(Key { shape: (**shape).clone(), default: None, required: false, ..key.clone() })
}

/// A thing in a list goes by its name as it was typed, less the signs that a path cannot hold.
pub fn step(name: &str) -> Result<String> {
    id(name)?;
    let words = name.split(|c: char| c.is_whitespace() || ".=".contains(c)).filter(|word| !word.is_empty());
    Ok(Vec::from_iter(words).join(" "))
}

/// "Iron will" is `iron_will`, which a path and a formula can both hold.
pub fn id(name: &str) -> Result<String> {
    let words: Vec<_> = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() || name.chars().count() > LONGEST_NAME {
        let message = format!("a name has a letter or a digit, and at most {LONGEST_NAME} characters");
        return Err(Diagnostics::plain(message, "name it like \"Heavy cover\""));
    }
    Ok(words.join("_").to_lowercase())
}

fn taken(name: &str) -> Diagnostics {
    Diagnostics::plain(format!("the name `{name}` is taken"), "choose another")
}

fn nothing_at(path: &str) -> Diagnostics {
    Diagnostics::plain(format!("the scenario has no `{path}`"), "reload the page")
}

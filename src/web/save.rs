//! "Save as": a new scenario beside the original, which it includes.

use super::folder::{Folder, slashed};
use super::query::Query;
use crate::input::Files;
use crate::model::{Diagnostics, Node, Result, Value};
use crate::report::file_name;
use crate::study::{Case, Settings};
use serde_json::{Value as Json, json};
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Component, Path, PathBuf};

const LONGEST_NAME: usize = 100;

pub fn save(folder: &Folder, query: &Query) -> Result<Json> {
    let (original, name) = (folder.load(&query.file)?, query.name.trim());
    let mut changed = folder.changed(&original, &query.input()?.changes()?)?;
    changed.tree.insert("name", Value::from(name).into());
    // A scenario that no command would play is not worth keeping.
    Case::new(&changed, Settings::default())?;

    let (beside, stem) = (original.path.parent().unwrap_or(Path::new("")), stem(name)?);
    let mut keys = difference(&original.tree, &changed.tree);
    name_battles(&mut keys, beside, &mut folder.files()?);
    let included = original.path.file_name().unwrap_or_default().to_string_lossy();
    keys.insert("include", Value::List(vec![Value::from(&*included).into()]).into());
    let text = toml::to_string(&keys.value.to_toml())
        .map_err(|error| Diagnostics::plain(format!("cannot write these changes: {error}"), ""))?;

    let new = format!("{stem}.toml");
    let file = slashed(&beside.join(&new));
    create(&folder.real(beside)?.join(new), &text).map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => Diagnostics::plain(
            format!("{file} is there already"),
            "choose another name: no file is ever replaced",
        ),
        _ => Diagnostics::plain(format!("cannot write {file}: {error}"), "check that you may write there"),
    })?;
    Ok(json!({ "file": file }))
}

/// "Heavy cover, DR 5" is kept as `heavy-cover-dr-5`.
fn stem(name: &str) -> Result<String> {
    let words: Vec<_> = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() || name.chars().count() > LONGEST_NAME {
        let message = format!("a name has a letter or a digit, and at most {LONGEST_NAME} characters");
        return Err(Diagnostics::plain(message, "name it like \"Heavy cover\""));
    }
    Ok(file_name(&words.join("-").to_lowercase()))
}

/// The keys that make `after` when they are laid over `before`. A list is whole, as it is in a merge.
fn difference(before: &Node, after: &Node) -> Node {
    let entries = after.entries().filter_map(|(key, new)| match before.get(key) {
        Some(old) if old == new => None,
        Some(old) if old.table().is_some() && new.table().is_some() => {
            Some((key.into(), difference(old, new)))
        }
        _ => Some((key.into(), new.clone())),
    });
    Value::Table(entries.collect()).into()
}

/// A target's battle was read in place of its file's name, which goes back so that no copy is kept.
fn name_battles(keys: &mut Node, beside: &Path, files: &mut Files) {
    let Some(Value::List(targets)) = keys.get_mut("targets").map(|targets| &mut targets.value) else {
        return;
    };
    for loud in targets.iter_mut().filter_map(|target| target.get_mut("loud")) {
        let source = loud.place.name().and_then(|file| files.load(Path::new(file), &[]).ok());
        if let Some(battle) = source.filter(|battle| battle.tree == *loud) {
            *loud = Value::Text(slashed(&relative(&battle.path, beside))).into();
        }
    }
}

/// The way to `file` from the folder `from`. Both start at the same place.
fn relative(file: &Path, from: &Path) -> PathBuf {
    let shared = file.components().zip(from.components()).take_while(|(a, b)| a == b).count();
    let up = from.components().skip(shared).map(|_| Component::ParentDir);
    up.chain(file.components().skip(shared)).collect()
}

/// Fails if anything has the name, even a link that leads nowhere.
fn create(path: &Path, text: &str) -> io::Result<()> {
    let written = File::create_new(path)?.write_all(text.as_bytes());
    written.inspect_err(|_| _ = fs::remove_file(path))
}

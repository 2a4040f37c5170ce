//! Makes, copies, removes and brings back whole files.

use super::document::Document;
use super::stages;
use crate::api::{FileAction, Written};
use crate::edit;
use crate::folder::{Folder, REMOVED};
use crate::paths::{relative, slashed};
use crate::workbench::Workbench;
use crate::writes::{self, Write};
use model::{Diagnostics, Result, Spec, Value, list};
use report::file_name;
use std::path::{Path, PathBuf};

const LIBRARY: &str = "library.toml";
const EMPTY_LIBRARY: &str = "# The units and the gear that the scenarios share.\n\n\
    [units]\n\n[equipment]\n\n[abilities]\n\n[conditions]\n";

pub fn manage(workbench: &Workbench, action: FileAction) -> Result<Written> {
    let folder = &workbench.folder;
    let in_place = |write: Write| (write.path.clone(), vec![write]);
    let (file, writes) = match action {
        FileAction::Create { name, kind, path } => create(folder, &name, &kind, &path)?,
        FileAction::Copy { file, name } => copy(folder, folder.scenario(&file)?, name.trim())?,
        FileAction::Remove { file } => remove(folder, folder.scenario(&file)?)?,
        FileAction::Restore { file } => restore(folder, file.as_ref())?,
        FileAction::Include { file, path } => {
            folder.real(path.as_ref())?;
            in_place(include(folder, &file, path.as_ref())?)
        }
        FileAction::Exclude { file, path } => in_place(exclude(folder, &file, &path)?),
        FileAction::Column { file, heading, meaning } => {
            let mut document = Document::open(folder, folder.scenario(&file)?)?;
            // A heading may have a dot, which a path cannot hold.
            let mut columns = document.value("columns").unwrap_or_default();
            columns.insert(&heading, Value::Text(meaning).into());
            document.change("columns", &columns.value);
            in_place(document.write())
        }
        FileAction::Stage { subject, path, name } => in_place(stages::add(folder, &subject, &path, &name)?),
        FileAction::MoveUp { subject, path } => in_place(stages::move_up(folder, &subject, &path)?),
    };
    workbench.write(&file, writes)
}

/// "Heavy cover, DR 5" is kept as `heavy-cover-dr-5.toml`.
pub fn file_for(name: &str, beside: &Path) -> Result<PathBuf> {
    Ok(beside.with_file_name(format!("{}.toml", file_name(&edit::id(name)?.replace('_', "-")))))
}

/// It includes the library that is `given`, or else the usual one, which is made if need be.
fn create(folder: &Folder, name: &str, kind: &str, given: &str) -> Result<(PathBuf, Vec<Write>)> {
    let keys = edit::starter::scenario(kind)?;
    let (path, mut writes) = (file_for(name, Path::new(""))?, Vec::new());
    let library = Path::new(if given.is_empty() { LIBRARY } else { given });
    match folder.real(library) {
        Err(_) if given.is_empty() => writes.push(Write::new_file(library.into(), EMPTY_LIBRARY)),
        found => _ = found?,
    }
    let sides = if kind == "battle" {
        let tree = writes::staged(folder, &writes)?.load(library, &[]).map(|it| it.tree).unwrap_or_default();
        edit::starter::sides(&Spec::read(&tree).0)
    } else {
        String::new()
    };
    let [name, library] = [name.trim(), &slashed(library)].map(|text| Value::from(text).to_toml());
    let text = format!("kind = \"{kind}\"\nname = {name}\ninclude = [{library}]\n{keys}{sides}");
    writes.push(Write::new_file(path.clone(), text));
    Ok((path, writes))
}

fn copy(folder: &Folder, original: &Path, name: &str) -> Result<(PathBuf, Vec<Write>)> {
    let (path, mut document) = (file_for(name, original)?, Document::open(folder, original)?);
    document.change("name", &name.into());
    Ok((path.clone(), vec![Write::new_file(path, document.text())]))
}

/// The file stays, as `duel.toml.1.removed`. One that another scenario needs is refused.
fn remove(folder: &Folder, path: &Path) -> Result<(PathBuf, Vec<Write>)> {
    let real = folder.place_for(path)?;
    let needs_it = |other: &PathBuf| {
        let Ok(mut files) = folder.files() else { return false };
        _ = files.load(other, &[]);
        other != path
            && files
                .touched
                .iter()
                .any(|file| input::volume::canonicalize(file).is_ok_and(|file| file == real))
    };
    let users: Vec<_> = folder.list(&["toml"])?.into_iter().filter(needs_it).map(|it| slashed(&it)).collect();
    if !users.is_empty() {
        let message = format!("{} is needed by {}", slashed(path), list(users, "and"));
        return Err(Diagnostics::plain(message, "remove or change those first"));
    }
    let mut names = (1..).map(|number| path.with_added_extension(format!("{number}.{REMOVED}")));
    let kept = names.find(|name| folder.real(name).is_err()).unwrap_or_default();
    Ok((PathBuf::new(), moved(folder, path, kept)?))
}

fn restore(folder: &Folder, kept: &Path) -> Result<(PathBuf, Vec<Write>)> {
    if kept.extension().is_none_or(|extension| extension != REMOVED) {
        return Err(Diagnostics::plain(format!("{} was not removed", slashed(kept)), ""));
    }
    let path = kept.with_extension("").with_extension("").with_extension("toml");
    Ok((path.clone(), moved(folder, kept, path)?))
}

fn moved(folder: &Folder, from: &Path, to: PathBuf) -> Result<Vec<Write>> {
    let bytes = writes::read(folder, from)?;
    Ok(vec![
        Write::new_file(to, bytes.clone()),
        Write { path: from.into(), before: Some(bytes), after: None },
    ])
}

pub fn include(folder: &Folder, scenario: &str, library: &Path) -> Result<Write> {
    let mut document = Document::open(folder, folder.scenario(scenario)?)?;
    document.list("include", &relative(library, Path::new(scenario)));
    Ok(document.write())
}

/// `library` is as the scenario's file names it.
fn exclude(folder: &Folder, scenario: &str, library: &str) -> Result<Write> {
    let mut document = Document::open(folder, folder.scenario(scenario)?)?;
    let others = document.texts("include").into_iter().filter(|file| file != library);
    document.change("include", &Value::List(others.map(|file| Value::Text(file).into()).collect()));
    Ok(document.write())
}

/// The files that a scenario's own file includes.
pub fn includes(folder: &Folder, scenario: &Path) -> Vec<String> {
    Document::open(folder, scenario).map(|document| document.texts("include")).unwrap_or_default()
}

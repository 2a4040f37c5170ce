//! Takes in the files that are dropped on the page.

use super::document::Document;
use super::scenarios::{file_for, include};
use crate::folder::{Folder, SHEETS, slashed};
use crate::query::Query;
use crate::references::LIBRARIES;
use crate::workbench::Workbench;
use crate::writes::{self, Write};
use indexmap::IndexMap;
use input::{Draft, vtt};
use model::{Change, Diagnostics, Node, Result, Value, limits, list};
use serde_json::{Value as Json, json};
use std::path::{Path, PathBuf};

/// A value of a TOML file that wins over another in a sheet.
struct Override {
    file: PathBuf,
    own: Change,
    sheet: Value,
}

/// A VTT map becomes rows of squares. A spreadsheet is kept as it is, and the scenario includes it.
pub fn import(Workbench { folder, journal, .. }: &Workbench, query: &Query) -> Result<Json> {
    let bytes: Vec<_> = query.content.chars().map(|byte| byte as u8).collect();
    let extension = Path::new(&query.name).extension().unwrap_or_default().to_string_lossy().to_lowercase();
    if extension.ends_with("vtt") {
        let map = vtt::parse(&query.name, &bytes, query.paces.clamp(1, limits::MAP))?;
        return Ok(json!({ "rows": map.grid.rows().collect::<Json>() }));
    } else if !SHEETS.contains(&extension.as_str()) {
        let help =
            format!("bring in a spreadsheet ({}) or a map (dd2vtt, uvtt or df2vtt)", list(SHEETS, "or"));
        return Err(Diagnostics::plain(
            format!("{} is neither a spreadsheet nor a VTT map", query.name),
            help,
        ));
    }
    let path = file_for(query.name.rsplit_once('.').unwrap_or_default().0, Path::new(&query.file))?;
    let path = path.with_extension(extension);
    let before = writes::read(folder, &path).ok();
    let exists = before.is_some();
    let mut writes = vec![Write { path: path.clone(), before, after: Some(bytes) }];
    if !query.file.is_empty() {
        writes.push(include(folder, &query.file, &path)?);
    }
    // A sheet that cannot be read would leave the page without controls.
    let reader = if folder.load(&query.file).is_ok() { Path::new(&query.file) } else { &path };
    writes::staged(folder, &writes)?.load(reader, &[])?;
    let mut overrides = IndexMap::new();
    for [_, draft] in writes::readers(folder, &writes)? {
        let found = overrides_in(folder, &draft, &writes, &path)?;
        overrides.extend(found.into_iter().map(|it| ((it.file.clone(), it.own.path.clone()), it)));
    }
    if query.command.is_empty() && (exists || !overrides.is_empty()) {
        let overrides = overrides.values().map(|Override { file, own, sheet }| {
            json!({ "file": slashed(file), "path": own.path, "own": own.node.value.to_string(), "sheet": sheet.to_string() })
        });
        return Ok(
            json!({ "file": slashed(&path), "exists": exists, "overrides": overrides.collect::<Json>() }),
        );
    } else if query.command == "take" {
        writes = without(folder, writes, overrides.keys().map(|(file, path)| (file, path)))?;
    }
    Ok(json!({ "file": slashed(&path), "undo": journal.write(folder, writes)? }))
}

/// They are found by taking away all that TOML files say of the sheet's things, and seeing what comes up.
fn overrides_in(folder: &Folder, draft: &Draft, writes: &[Write], sheet: &Path) -> Result<Vec<Override>> {
    let name = sheet.file_name().unwrap_or_default().to_string_lossy();
    let is_of_sheet = |node: &Node| node.place.name().is_some_and(|source| source.contains(&*name));
    let all = Change::all_of(&draft.tree.only(|key| LIBRARIES.contains(&key)));
    let thing = |path: &str| path.split('.').take(2).map(String::from).collect::<Vec<_>>();
    let things = std::collections::BTreeSet::from_iter(
        all.iter().filter(|it| is_of_sheet(&it.node)).map(|it| thing(&it.path)),
    );
    let typed = all.iter().filter(|it| things.contains(&thing(&it.path))).filter_map(|own| {
        let file =
            folder.plain(own.node.key.name()?).filter(|file| file.extension() == Some("toml".as_ref()))?;
        Some((file, own))
    });
    let typed = Vec::from_iter(typed);
    let stripped = without(folder, writes.to_vec(), typed.iter().map(|(file, own)| (file, &own.path)))?;
    let Ok(bare) = writes::staged(folder, &stripped)?.load(&draft.path, &[]) else { return Ok(Vec::new()) };
    let overrides = typed.into_iter().filter_map(|(file, own)| {
        let sheet = bare.tree.at(&own.path).filter(|node| is_of_sheet(node) && **node != own.node)?;
        Some(Override { file, own: own.clone(), sheet: sheet.value.clone() })
    });
    Ok(overrides.collect())
}

/// The writes, and after them the taking away of these values, each from its file.
fn without<'a>(
    folder: &Folder,
    mut writes: Vec<Write>,
    values: impl Iterator<Item = (&'a PathBuf, &'a String)>,
) -> Result<Vec<Write>> {
    for (file, path) in values {
        let earlier = writes.iter().position(|write| write.path == *file).map(|at| writes.remove(at));
        let mut document = Document::open(folder, file)?.after(earlier);
        document.change(path, &Value::Unset);
        writes.push(document.write());
    }
    Ok(writes)
}

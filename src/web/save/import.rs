//! Takes in the files that are dropped on the page.

use super::document::Document;
use super::scenarios::{file_for, include};
use crate::api::{DroppedMap, DroppedSheet, Imported, Override};
use crate::folder::{Folder, SHEETS};
use crate::paths::slashed;
use crate::references::LIBRARIES;
use crate::workbench::Workbench;
use crate::writes::{self, Write};
use input::{Draft, vtt};
use model::{Change, Diagnostics, Node, Result, Value, limits, list};
use std::path::Path;

pub fn import_map(DroppedMap { name, content, paces }: &DroppedMap) -> Result<Vec<String>> {
    Ok(vtt::parse(name, &bytes(content), (*paces).clamp(1, limits::MAP))?.grid.rows().collect())
}

fn bytes(content: &str) -> Vec<u8> {
    content.chars().map(|byte| byte as u8).collect()
}

/// A spreadsheet is kept as it is, and the scenario includes it.
pub fn import_sheet(
    Workbench { folder, journal, .. }: &Workbench,
    dropped: DroppedSheet,
) -> Result<Imported> {
    let (stem, extension) = dropped.name.rsplit_once('.').unwrap_or_default();
    if !SHEETS.contains(&extension.to_lowercase().as_str()) {
        let help =
            format!("bring in a spreadsheet ({}) or a map (dd2vtt, uvtt or df2vtt)", list(SHEETS, "or"));
        return Err(Diagnostics::plain(
            format!("{} is neither a spreadsheet nor a VTT map", dropped.name),
            help,
        ));
    }
    let path = file_for(stem, dropped.file.as_ref())?.with_extension(extension.to_lowercase());
    let before = writes::read(folder, &path).ok();
    let exists = before.is_some();
    let mut writes = vec![Write { path: path.clone(), before, after: Some(bytes(&dropped.content)) }];
    if !dropped.file.is_empty() {
        writes.push(include(folder, &dropped.file, &path)?);
    }
    // A sheet that cannot be read would leave the page without controls.
    let reader = if folder.load(&dropped.file).is_ok() { Path::new(&dropped.file) } else { &path };
    writes::staged(folder, &writes)?.load(reader, &[])?;
    let mut overrides = Vec::new();
    for [_, draft] in writes::readers(folder, &writes)? {
        overrides.extend(overrides_in(folder, &draft, &writes, &path)?);
    }
    overrides.sort_by_key(|it| (it.file.clone(), it.path.clone()));
    overrides.dedup_by_key(|it| (it.file.clone(), it.path.clone()));
    let undo = match dropped.wins {
        None if exists || !overrides.is_empty() => None,
        Some(true) => Some(journal.write(folder, without(folder, writes, &overrides)?)?),
        _ => Some(journal.write(folder, writes)?),
    };
    Ok(Imported { file: slashed(&path), undo, exists, overrides })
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
    let typed =
        all.iter().filter(|it| things.contains(&thing(&it.path))).filter_map(|Change { path, node }| {
            let file =
                folder.plain(node.key.name()?).filter(|file| file.extension() == Some("toml".as_ref()))?;
            Some(Override {
                file: slashed(&file),
                path: path.clone(),
                own: node.value.to_string(),
                sheet: String::new(),
            })
        });
    let typed = Vec::from_iter(typed);
    let stripped = without(folder, writes.to_vec(), &typed)?;
    let Ok(bare) = writes::staged(folder, &stripped)?.load(&draft.path, &[]) else { return Ok(Vec::new()) };
    let overrides = typed.into_iter().filter_map(|typed| {
        let sheet = bare.tree.at(&typed.path).filter(|node| is_of_sheet(node))?.value.to_string();
        (sheet != typed.own).then_some(Override { sheet, ..typed })
    });
    Ok(overrides.collect())
}

/// The writes, and after them the taking away of these values, each from its file.
fn without(folder: &Folder, mut writes: Vec<Write>, values: &[Override]) -> Result<Vec<Write>> {
    for Override { file, path, .. } in values {
        let earlier =
            writes.iter().position(|write| write.path == Path::new(file)).map(|at| writes.remove(at));
        let mut document = Document::open(folder, file.as_ref())?.after(earlier);
        document.change(path, &Value::Unset);
        writes.push(document.write());
    }
    Ok(writes)
}

//! "Save": each change goes into the file that its value came from.

use super::document::{BYTE_ORDER_MARK, Document};
use crate::api::{Save, SavePlan, SavedValue, Written};
use crate::difference::{self, as_written, battle_file, in_stage, join, list_around, split};
use crate::edit::key_at;
use crate::folder::Folder;
use crate::paths::slashed;
use crate::references::LIBRARIES;
use crate::workbench::Workbench;
use crate::writes::{self, Write};
use indexmap::IndexMap;
use input::Files;
use model::spec::Talents;
use model::stages::is_handed_down;
use model::{Change, Diagnostics, Node, Place, Result, Value, list};
use std::path::{Path, PathBuf};
use study::{Case, Settings};

/// Taking a value out of one file can uncover that of another, so a plan is made in passes.
const MOST_PASSES: usize = 8;

struct Edits<'a> {
    folder: &'a Folder,
    /// Included files are left alone, and the scenario's own file overrides them.
    here: bool,
    documents: IndexMap<PathBuf, Document>,
    maps: IndexMap<PathBuf, Write>,
    /// The values that change in each file, by their paths.
    values: IndexMap<PathBuf, IndexMap<String, SavedValue>>,
}

/// What saving would write, and which other scenarios would then differ.
pub fn plan(folder: &Folder, asked: &Save) -> Result<SavePlan> {
    let plan = Edits::new(folder, asked)?;
    let own = folder.plain(&asked.subject.file);
    let others = writes::readers(folder, &plan.writes())?.into_iter().filter_map(|[before, after]| {
        let differs = Some(&before.path) != own.as_ref() && before.tree.pruned() != after.tree.pruned();
        before.tree.get("name").filter(|_| differs).map(|name| name.value.to_string())
    });
    Ok(SavePlan {
        files: plan.files(),
        others: others.collect(),
        here: plan.here,
        stamp: writes::stamp(&plan.writes()),
    })
}

/// Writes the plan that the request has the stamp of.
pub fn write(workbench: &Workbench, asked: Save) -> Result<Written> {
    let writes = Edits::new(&workbench.folder, &asked)?.writes();
    if writes::stamp(&writes) != asked.stamp {
        let help = "nothing was written; look over what would be saved now, and save again";
        return Err(Diagnostics::plain("a file has changed on disk meanwhile", help));
    }
    workbench.write(asked.subject.file.as_ref(), writes)
}

/// The same for a terminal: saves changes to some scenarios, which lie over the files `under`, and says what it changed.
pub fn save_in_place(
    scenarios: &[(PathBuf, Vec<Change>)],
    under: &[PathBuf],
) -> Result<Vec<(String, Vec<SavedValue>)>> {
    let (mut files, scenarios) =
        (Files::default(), Vec::from_iter(scenarios.iter().filter(|it| !it.1.is_empty())));
    scenarios.iter().try_for_each(|(file, _)| files.load(file, under).map(drop))?;
    let read = Vec::from_iter(files.touched.iter().filter_map(|file| file.canonicalize().ok()));
    let Some(root) = read
        .first()
        .and_then(|first| first.ancestors().skip(1).find(|it| read.iter().all(|file| file.starts_with(it))))
    else {
        return Ok(Vec::new());
    };
    let folder = Folder::open(root, Default::default())?;
    let within = |file: &PathBuf| {
        file.canonicalize()
            .ok()
            .and_then(|real| Some(real.strip_prefix(root).ok()?.into()))
            .unwrap_or(file.clone())
    };
    let (mut edits, under) = (Edits::none(&folder), Vec::from_iter(under.iter().map(within)));
    scenarios.iter().try_for_each(|(file, changes)| edits.add_all(&within(file), &under, changes, None))?;
    writes::Journal::new().write(&folder, edits.writes())?;
    Ok(edits.files())
}

impl<'a> Edits<'a> {
    fn none(folder: &'a Folder) -> Self {
        let (documents, maps, values) = Default::default();
        Self { folder, here: false, documents, maps, values }
    }

    fn new(folder: &'a Folder, asked: &Save) -> Result<Self> {
        let mut edits = Self::none(folder);
        edits.add_all(folder.scenario(&asked.subject.file)?, &[], &asked.subject.changes()?, asked.here)?;
        Ok(edits)
    }

    /// It is done only once the files, read again, give just the changed scenario.
    fn add_all(
        &mut self,
        scenario: &Path,
        under: &[PathBuf],
        changes: &[Change],
        here: Option<bool>,
    ) -> Result<()> {
        let folder = self.folder;
        let mut draft = writes::staged(folder, &self.writes())?.load(scenario, under)?;
        let wanted = folder.changed(&draft, changes)?;
        // Work on a scenario that cannot be played yet is worth keeping. Here an error leads to its control.
        if Case::new(&draft, Settings::default()).is_ok() {
            Case::new(&wanted, Settings::default())?;
        }
        let own = folder.plain(&scenario.to_string_lossy()).unwrap_or(draft.path.clone());
        // A variant has its `kind` from the scenario that it includes, which is not to change with it.
        let is_variant = draft
            .tree
            .get("kind")
            .and_then(|kind| folder.plain(kind.key.name()?))
            .is_some_and(|file| file != own);
        self.here = here.unwrap_or(is_variant);
        for _ in 0..MOST_PASSES {
            let changes = difference::between(&draft.tree, &wanted.tree);
            if changes.is_empty() {
                return Ok(());
            }
            for change in &changes {
                let (file, path) =
                    (self.add(&own, [&draft.tree, &wanted.tree], change)?, change.path.clone());
                let [before, after] =
                    [&draft, &wanted].map(|it| it.tree.at(&path).map(|node| node.value.to_string()));
                self.values.entry(file).or_default().entry(path.clone()).or_insert(SavedValue {
                    path,
                    before,
                    after,
                });
            }
            draft = writes::staged(folder, &self.writes())?.load(&draft.path, under)?;
        }
        let paths =
            difference::between(&draft.tree, &wanted.tree).into_iter().map(|it| format!("`{}`", it.path));
        let message = format!("{} would not read the same once saved", list(paths, "and"));
        Err(Diagnostics::plain(message, "tick “Only for this scenario”, or take that change back"))
    }

    /// `own` is the file of the scenario that the trees are of. Gives the file that the change goes into.
    fn add(&mut self, own: &Path, [now, wanted]: [&Node; 2], change: &Change) -> Result<PathBuf> {
        let Change { path, node } = change;
        if let Some(end) = path.find(".loud.").map(|at| at + ".loud".len())
            && let (Some(now), Some(wanted)) = (now.at(&path[..end]), wanted.at(&path[..end]))
            && let Some(battle) = battle_file(now).and_then(|file| self.folder.plain(file))
        {
            return self.add(
                &battle,
                [now, wanted],
                &Change { path: path[end + 1..].into(), node: node.clone() },
            );
        }
        let drawn = now.at(path).filter(|_| path.ends_with("map.grid") && !self.here);
        if let (Some(file), Some(rows)) =
            (drawn.and_then(|it| self.file(&it.place, &["txt", "map"])), node.text())
        {
            let before = writes::read(self.folder, &file)?;
            let mark = if before.starts_with(BYTE_ORDER_MARK.as_bytes()) { BYTE_ORDER_MARK } else { "" };
            let rows = rows.replace('\n', if before.contains(&b'\r') { "\r\n" } else { "\n" });
            let after = Some(format!("{mark}{rows}").into());
            self.maps.insert(file.clone(), Write { path: file.clone(), before: Some(before), after });
            return Ok(file);
        }
        if let Some((stage, within)) = in_stage(path)
            && let (Some(old), Some(new)) = (now.at(stage), wanted.at(stage))
            && let Some(campaign) = self.home(own, now, "stages").filter(|home| !self.here || home == own)
            && let part = list_around(old, within).unwrap_or(within)
            && let Some(source) = self.home(own, old, part).filter(|file| *file != campaign)
            && (old.at(part).is_some() || !is_handed_down(part))
        {
            // The value is of a scenario that the stage includes.
            if !self.here {
                return self.add(&source, [old, new], &Change { path: within.into(), node: node.clone() });
            }
            let (document, unset) = (self.document(&campaign)?, join(stage, "unset"));
            match new.at(part) {
                Some(node) => document.change(&join(stage, part), &as_written(part, node, &campaign).value),
                None => document.list(&unset, part),
            }
            return Ok(campaign);
        }
        // A list comes whole from one file.
        let list = list_around(now, path);
        let home = self.home(own, now, list.unwrap_or(path)).filter(|home| !self.here || home == own);
        let (path, node) =
            match list.filter(|_| home.is_none()).and_then(|list| Some((list, wanted.at(list)?))) {
                Some(whole) => whole,
                None => (path.as_str(), node),
            };
        let file = home.clone().unwrap_or(own.into());
        let document = self.document(&file)?;
        match (&node.value, home) {
            (Value::Unset, None) => document.list("unset", path),
            _ => document.change(path, &as_written(split(path).1, node, &file).value),
        }
        Ok(file)
    }

    fn document(&mut self, file: &Path) -> Result<&mut Document> {
        if !self.documents.contains_key(file) {
            self.documents.insert(file.into(), Document::open(self.folder, file)?);
        }
        Ok(&mut self.documents[file])
    }

    /// The TOML file that has a value, or that a new one belongs in. A spreadsheet is never one.
    fn home(&self, own: &Path, tree: &Node, path: &str) -> Option<PathBuf> {
        let file = |node: &Node| self.file(&node.key, &["toml"]);
        let steps: Vec<_> = path.split('.').collect();
        // A new thing joins the shared ones, since one of those may come to name it.
        let shared = |library: &str| {
            let tables = [library].into_iter().chain(LIBRARIES.into_iter().rev());
            let tables = tables.filter_map(|name| tree.get(name));
            let nodes = tables.flat_map(|table| table.entries().map(|(_, it)| it).chain([table]));
            nodes.filter_map(file).find(|file| file != own)
        };
        match (tree.at(path), &steps[..]) {
            (Some(node), _) => file(node),
            (None, [library, id, ..]) if LIBRARIES.contains(library) => {
                tree.at(&join(library, id)).map_or_else(|| shared(library), file)
            }
            (None, ["rules", "talents", id, ..]) if !Talents::is_in_book(id) => {
                tree.at(&join("rules.talents", id)).map_or_else(|| shared("units"), file)
            }
            // A key that takes another's place stands where that one did.
            (None, _) => file(tree.at(&join(split(path).0, key_at(path)?.alternative?))?),
        }
    }

    fn file(&self, place: &Place, extensions: &[&str]) -> Option<PathBuf> {
        let name = place.name().filter(|_| place.has_lines())?;
        let extension = Path::new(name).extension()?;
        extensions
            .iter()
            .find(|known| extension.eq_ignore_ascii_case(known))
            .and_then(|_| self.folder.plain(name))
    }

    fn files(&self) -> Vec<(String, Vec<SavedValue>)> {
        self.values.iter().map(|(file, values)| (slashed(file), values.values().cloned().collect())).collect()
    }

    fn writes(&self) -> Vec<Write> {
        self.documents.values().map(Document::write).chain(self.maps.values().cloned()).collect()
    }
}

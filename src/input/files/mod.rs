//! Reads a file and all that it includes into one tree.

mod disk;

use super::draft::Draft;
use super::layers::{self, Layer};
use super::stored::{self, Replay};
use super::{sheet, stages, text, toml};
use crate::volume;
pub use disk::{Times, times};
use model::stages::is_handed_down;
use model::{Change, Diagnostics, Node, Place, Result, Source, Value, limits};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

/// Reads files, and remembers which.
#[derive(Debug, Default)]
pub struct Files {
    /// A folder that paths start from, and that nothing outside of may be read.
    root: Option<PathBuf>,
    /// Every file that was asked for, found or not, for those who watch them.
    pub touched: BTreeSet<PathBuf>,
    /// What is read in place of files, by real path, to try a change before it is written. `None` is no file.
    pub staged: BTreeMap<PathBuf, Option<Vec<u8>>>,
}

/// How to read one scenario.
#[derive(Clone, Copy, Default)]
struct Mode {
    /// It is a target's `loud` or a campaign's stage, whose own targets are not followed.
    is_battle: bool,
    /// It is a file of changes, whose `unset` is meant for other files.
    is_changes: bool,
    /// Characters that look like plain ones are replaced by those.
    tidies: bool,
}

#[derive(Default)]
struct Stack {
    mode: Mode,
    under: Vec<PathBuf>,
    /// The first file that tidying changes.
    untidy: Option<Place>,
    layers: Vec<Layer>,
    /// The files that are being included right now, outermost first.
    open: Vec<PathBuf>,
    /// All files that were read, and those that the campaign has read where this is one of its stages.
    files: BTreeSet<PathBuf>,
    of_campaign: BTreeSet<PathBuf>,
    reads: usize,
    diagnostics: Diagnostics,
    replay: Option<Replay>,
}

impl Files {
    /// Reads a file, laid over the files in `under`.
    pub fn load(&mut self, path: &Path, under: &[PathBuf]) -> Result<Draft> {
        self.load_at(path, under, &Place::default(), Mode::default())
    }

    /// Reads a file of changes to other scenarios. What it takes away is in [`Draft::unset`].
    pub fn load_changes(&mut self, path: &Path) -> Result<Draft> {
        self.load_at(path, &[], &Place::default(), Mode { is_changes: true, ..Mode::default() })
    }

    /// Reads the named files, and for each folder its scenarios, at any depth.
    pub fn load_all(&mut self, paths: &[PathBuf], under: &[PathBuf]) -> Result<Vec<Draft>> {
        let (mut drafts, mut diagnostics) = (Vec::new(), Diagnostics::default());
        for path in paths {
            if !volume::is_dir(&self.on_disk(path)) {
                drafts.extend(diagnostics.keep(self.load(path, under)));
                continue;
            }
            let found = self.load_folder(path, under, &mut diagnostics);
            if found.is_empty() && !diagnostics.has_errors() {
                let place = Place::named(path.display().to_string());
                diagnostics.error(
                    &place,
                    "this folder holds no scenario",
                    "a scenario is a .toml file with a `kind`",
                );
            }
            drafts.extend(found);
        }
        let mut seen = BTreeSet::new();
        drafts.retain(|draft| {
            seen.insert(volume::canonicalize(self.on_disk(&draft.path)).unwrap_or(draft.path.clone()))
        });
        diagnostics.or(drafts)
    }

    /// Reads each file. One without a `kind` is for others to include, so this also gives the strays: those that
    /// look like scenarios, and that none includes.
    pub fn load_each(
        &mut self,
        files: &[PathBuf],
        under: &[PathBuf],
    ) -> (Vec<Result<Draft>>, BTreeSet<PathBuf>) {
        let mut included = BTreeSet::new();
        let drafts = Vec::from_iter(files.iter().map(|file| {
            let before = std::mem::take(&mut self.touched);
            let draft = self.load(file, under);
            let others = self.touched.iter().filter(|other| **other != self.on_disk(file));
            included.extend(others.filter_map(|other| volume::canonicalize(other).ok()));
            self.touched.extend(before);
            draft
        }));
        let kindless = drafts
            .iter()
            .flatten()
            .filter(|it| it.tree.get("kind").is_none() && it.sign_of_a_scenario().is_some());
        let is_stray = |path: &PathBuf| {
            volume::canonicalize(self.on_disk(path)).is_ok_and(|real| !included.contains(&real))
        };
        let strays = kindless.map(|draft| draft.path.clone()).filter(is_stray).collect();
        (drafts, strays)
    }

    fn load_folder(&mut self, folder: &Path, under: &[PathBuf], diagnostics: &mut Diagnostics) -> Vec<Draft> {
        let (drafts, strays) = self.load_each(&self.list(folder, &["toml"]), under);
        let mut drafts = Vec::from_iter(drafts.into_iter().filter_map(|draft| diagnostics.keep(draft)));
        for (key, node) in
            drafts.iter().filter(|it| strays.contains(&it.path)).filter_map(Draft::sign_of_a_scenario)
        {
            let help = "write kind = \"battle\", \"check\", \"infiltration\" or \"campaign\" at its top, \
                or move the file out of this folder";
            diagnostics.error(
                &node.key,
                format!("this file has `{key}` but no `kind`, and no file here includes it"),
                help,
            );
        }
        drafts.retain(|draft| draft.tree.get("kind").is_some());
        drafts
    }

    /// Applies a change, and reads the battle or the map if it names one.
    pub fn apply(&mut self, draft: &mut Draft, change: &Change) -> Result<()> {
        draft.tree.apply(change)?;
        draft.ensure_name();
        let mut diagnostics = self.embed(&mut draft.tree, &draft.path, &draft.under, Mode::default());
        if !diagnostics.has_errors() {
            draft.warnings.0.append(&mut diagnostics.0);
        }
        diagnostics.or(())
    }

    /// TOML is read as it is written. Text pasted from a word processor or typed on an East Asian
    /// keyboard may be valid only once it is tidied.
    fn load_at(&mut self, path: &Path, under: &[PathBuf], place: &Place, mode: Mode) -> Result<Draft> {
        let (as_written, untidy) = self.load_once(path, under, place, mode);
        let Some(untidy) = untidy else { return as_written };
        let errors = |draft: &Result<Draft>| match draft {
            Ok(draft) => (0, draft.count_errors()),
            Err(diagnostics) => (diagnostics.0.len(), 0),
        };
        let (mut tidied, _) = self.load_once(path, under, place, Mode { tidies: true, ..mode });
        if errors(&as_written) <= errors(&tidied) {
            return as_written;
        }
        if let Ok(draft) = &mut tidied {
            let message =
                "this file has special spaces or full-width characters, which were read as plain ones";
            draft.warnings.warning(&untidy, message, "retype them in a plain text editor");
        }
        tidied
    }

    fn load_once(
        &mut self,
        path: &Path,
        under: &[PathBuf],
        place: &Place,
        mode: Mode,
    ) -> (Result<Draft>, Option<Place>) {
        let mut stack = Stack { mode, under: under.into(), ..Stack::default() };
        under.iter().for_each(|file| self.include(file, place, &mut stack));
        let house_rules = stack.layers.len();
        self.include(path, place, &mut stack);
        let Stack { layers, mut diagnostics, replay, under, mut untidy, files, .. } = stack;
        let mut merged = layers::merge(&layers, house_rules);
        if !mode.is_changes && !diagnostics.has_errors() {
            diagnostics.append(merged.unset_errors);
        }
        diagnostics.append(merged.diagnostics);
        if !merged.tree.stages().is_empty() && !diagnostics.has_errors() {
            let campaign = stages::Campaign::new(&layers, house_rules, &merged.tree);
            let mode = Mode { is_battle: true, ..mode };
            let mut stack = Stack { mode, of_campaign: files, diagnostics, untidy, ..Stack::default() };
            for stage in merged.tree.stages_mut().iter_mut().take(limits::STAGES) {
                self.complete(stage, &campaign, &mut stack);
            }
            (diagnostics, untidy) = (stack.diagnostics, stack.untidy);
        }
        let unset = layers.into_iter().flat_map(|layer| match layer {
            Layer::Keys { unset, .. } => unset,
            Layer::Spreadsheet { .. } => Vec::new(),
        });
        let (tree, borrowed, warnings) = (merged.tree, merged.borrowed, diagnostics.clone());
        let mut draft =
            Draft { path: path.into(), tree, warnings, replay, under, borrowed, unset: unset.collect() };
        draft.ensure_name();
        (diagnostics.or(draft), untidy)
    }

    /// Merges a stage's included files into it.
    fn complete(&mut self, stage: &mut Node, campaign: &stages::Campaign, stack: &mut Stack) {
        let files = take_list(stage, "include", ("files", "boss.toml"), &mut stack.diagnostics);
        files.iter().for_each(|(file, place)| self.include(Path::new(file), place, stack));
        let (unset, layers) = (take_unset(stage, &mut stack.diagnostics), std::mem::take(&mut stack.layers));
        if !(files.is_empty() && unset.is_empty() || stack.diagnostics.has_errors()) {
            *stage = campaign.stage(stage, &layers, unset, &mut stack.diagnostics);
        }
    }

    /// Stacks up what a file includes, then the file itself. `place` is where it was named.
    fn include(&mut self, path: &Path, place: &Place, stack: &mut Stack) {
        stack.reads += 1;
        let read = self.read(path, place, stack);
        let Some((real, bytes)) = stack.diagnostics.keep(read) else { return };
        let (name, extension) = (path.display().to_string(), extension(path));
        // What the campaign has included, it hands down with its own changes.
        let is_new = !stack.of_campaign.contains(&real);
        stack.files.insert(real.clone());
        if sheet::is_spreadsheet(&extension, &bytes) {
            return stack.layers.extend(is_new.then_some(Layer::Spreadsheet { name, extension, bytes }));
        }
        let keys = text::decode(&name, &bytes, &mut stack.diagnostics).and_then(|written| {
            if extension == "json" {
                let (keys, replay) = stored::parse(&name, &written, &mut stack.diagnostics)?;
                stack.replay = Some(replay).filter(|_| stack.open.is_empty());
                return Ok(keys);
            }
            let tidied = text::tidy(&written);
            if tidied != written {
                stack.untidy.get_or_insert(Place::named(&name));
            }
            toml::parse(&name, if stack.mode.tidies { &tidied } else { &written })
        });
        let Some(mut keys) = stack.diagnostics.keep(keys) else { return };
        stack.open.push(real);
        for (other, place) in
            take_list(&mut keys, "include", ("files", "armory.toml"), &mut stack.diagnostics)
        {
            self.include(&beside(path, &other), &place, stack);
        }
        stack.open.pop();
        let unset = take_unset(&mut keys, &mut stack.diagnostics);
        for include in keys.stages_mut().iter_mut().filter_map(|stage| stage.get_mut("include")) {
            locate(include, path);
        }
        stack.diagnostics.append(self.embed(&mut keys, path, &stack.under, stack.mode));
        let layer = Layer::Keys { keys, unset };
        stack.layers.push(if is_new { layer } else { layer.only(|key| !is_handed_down(key)) });
    }

    /// Puts each `loud` battle and each map in place of the name of its file, which is relative to `path`.
    fn embed(&mut self, keys: &mut Node, path: &Path, under: &[PathBuf], mode: Mode) -> Diagnostics {
        let mut diagnostics = self.embed_map(keys, path);
        keys.stages_mut().iter_mut().for_each(|stage| diagnostics.append(self.embed_map(stage, path)));
        for loud in keys.battles_mut().filter(|_| !mode.is_battle) {
            diagnostics.append(self.embed_map(loud, path));
            let Some(file) = loud.text().map(|name| beside(path, name)) else { continue };
            let battle = self.load_at(&file, under, &loud.place, Mode { is_battle: true, ..Mode::default() });
            if let Some(battle) = diagnostics.keep(battle) {
                *loud = Node { key: loud.place.clone(), ..battle.tree };
                diagnostics.append(battle.warnings);
            }
        }
        diagnostics
    }

    fn embed_map(&mut self, keys: &mut Node, path: &Path) -> Diagnostics {
        let grid = keys.get_mut("map").and_then(|map| map.get_mut("grid"));
        grid.map(|grid| self.read_map(grid, path)).unwrap_or_default()
    }

    /// Where a `grid` names a file, relative to `path`, puts that file's text in its place.
    pub fn read_map(&mut self, grid: &mut Node, path: &Path) -> Diagnostics {
        let mut diagnostics = Diagnostics::default();
        let file = grid.text().filter(|name| !name.contains('\n')).map(|name| beside(path, name));
        let Some(file) = file.filter(|file| matches!(extension(file).as_str(), "txt" | "map")) else {
            return diagnostics;
        };
        let name = file.display().to_string();
        let read = self.read_up_to(limits::MAP_FILE, &file, &grid.place, &Stack::default());
        let read = read.and_then(|(_, bytes)| text::decode(&name, &bytes, &mut diagnostics));
        if let Some(text) = diagnostics.keep(read) {
            // With a line end, it cannot be taken for the name of a file again.
            let text = format!("{}\n", text::tidy(&text).trim_end());
            grid.place = Source::file(name, &text).at(0..text.len());
            grid.value = Value::Text(text);
        }
        diagnostics
    }
}

fn take_unset(keys: &mut Node, diagnostics: &mut Diagnostics) -> Vec<Change> {
    let paths = take_list(keys, "unset", ("paths", "a.leader"), diagnostics);
    paths.iter().map(|(path, place)| Change::unset(path, place)).collect()
}

/// Makes the names of files, which are written in `file`, into paths that need it no longer.
fn locate(names: &mut Node, file: &Path) {
    match &mut names.value {
        Value::Text(name) => *name = beside(file, name).to_string_lossy().into(),
        Value::List(items) => items.iter_mut().for_each(|name| locate(name, file)),
        _ => {}
    }
}

/// Removes a key that holds one text or a list of them.
fn take_list(
    keys: &mut Node,
    key: &str,
    (what, example): (&str, &str),
    diagnostics: &mut Diagnostics,
) -> Vec<(String, Place)> {
    let Some(node) = keys.remove(key) else { return Vec::new() };
    let entries = if let Value::List(items) = node.value { items } else { vec![node] };
    let texts = entries.into_iter().filter_map(|entry| {
        if entry.text().is_none() {
            diagnostics.error(
                &entry.place,
                format!("`{key}` lists {what}"),
                format!("write {key} = [\"{example}\"]"),
            );
        }
        Some((entry.text()?.into(), entry.place))
    });
    texts.collect()
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// A path written in a file, with either kind of slash.
fn beside(file: &Path, other: &str) -> PathBuf {
    file.parent().unwrap_or(Path::new("")).join(other.replace('\\', "/"))
}

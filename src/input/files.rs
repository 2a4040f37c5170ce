//! Reads a file and all that it includes into one tree.

use super::stored::{self, Replay};
use super::{sheet, text, toml};
use crate::model::spec::Talents;
use crate::model::{Change, Diagnostic, Diagnostics, Node, Place, Result, Value};
use std::collections::BTreeSet;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::{fs, io};

const LARGEST_FILE: u64 = 32 << 20;
const DEEPEST_INCLUDE: usize = 32;
const MOST_FILES: usize = 1_000;

/// A scenario's merged keys, not yet checked.
#[derive(Clone, Debug, Default)]
pub struct Draft {
    pub path: PathBuf,
    pub tree: Node,
    pub warnings: Diagnostics,
    /// Only a stored result has one.
    pub replay: Option<Replay>,
    /// The files of house rules that it was laid over.
    pub under: Vec<PathBuf>,
    /// The units that only the files laid under it describe.
    pub borrowed: BTreeSet<String>,
}

/// The way to the disk.
#[derive(Debug, Default)]
pub struct Files {
    /// A folder that paths start from, and that nothing outside of may be read.
    root: Option<PathBuf>,
    /// Every file that was asked for, found or not, for those who watch them.
    pub touched: BTreeSet<PathBuf>,
}

/// One file's own keys. A spreadsheet's are read last, once all talents are known.
enum Layer {
    Keys(Node),
    Sheet { name: String, extension: String, bytes: Vec<u8> },
}

#[derive(Default)]
struct Stack {
    under: Vec<PathBuf>,
    layers: Vec<Layer>,
    /// The files that are being included right now, outermost first.
    open: Vec<PathBuf>,
    reads: usize,
    diagnostics: Diagnostics,
    replay: Option<Replay>,
}

impl Files {
    pub fn within(root: &Path) -> io::Result<Self> {
        Ok(Self { root: Some(root.canonicalize()?), ..Self::default() })
    }

    /// Reads a file, laid over the files in `under`.
    pub fn load(&mut self, path: &Path, under: &[PathBuf]) -> Result<Draft> {
        self.load_at(path, under, &Place::default(), true)
    }

    /// Reads the named files, and for each folder its scenarios, at any depth.
    pub fn load_all(&mut self, paths: &[PathBuf], under: &[PathBuf]) -> Result<Vec<Draft>> {
        let (mut drafts, mut diagnostics) = (Vec::new(), Diagnostics::default());
        for path in paths {
            if !self.on_disk(path).is_dir() {
                drafts.extend(diagnostics.keep(self.load(path, under)));
                continue;
            }
            let found = self
                .list(path, &["toml"])
                .into_iter()
                .filter_map(|file| diagnostics.keep(self.load(&file, under)));
            let found: Vec<_> = found.filter(|draft| draft.tree.get("kind").is_some()).collect();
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
            seen.insert(self.on_disk(&draft.path).canonicalize().unwrap_or(draft.path.clone()))
        });
        diagnostics.or(drafts)
    }

    /// The files with these extensions in a folder, at any depth, sorted. Links to folders are not followed.
    pub fn list(&self, folder: &Path, extensions: &[&str]) -> Vec<PathBuf> {
        let entries = fs::read_dir(self.on_disk(folder)).into_iter().flatten().flatten();
        let visible = entries.filter(|entry| !entry.file_name().to_string_lossy().starts_with(['.', '~']));
        let files = visible.flat_map(|entry| match folder.join(entry.file_name()) {
            path if entry.file_type().is_ok_and(|kind| kind.is_dir()) => self.list(&path, extensions),
            path if extensions.contains(&extension(&path).as_str()) => vec![path],
            _ => Vec::new(),
        });
        files.collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// Applies a change, and reads the battle if it names one.
    pub fn apply(&mut self, draft: &mut Draft, change: &Change) -> Result<()> {
        draft.tree.apply(change)?;
        self.embed_battles(&mut draft.tree, &draft.path, &draft.under).or(())
    }

    fn on_disk(&self, path: &Path) -> PathBuf {
        self.root.as_ref().map_or(path.into(), |root| root.join(path))
    }

    fn load_at(
        &mut self,
        path: &Path,
        under: &[PathBuf],
        place: &Place,
        with_battles: bool,
    ) -> Result<Draft> {
        let mut stack = Stack { under: under.into(), ..Stack::default() };
        under.iter().for_each(|file| self.include(file, place, with_battles, &mut stack));
        let first_own = stack.layers.len();
        self.include(path, place, with_battles, &mut stack);
        let Stack { layers, mut diagnostics, replay, under, .. } = stack;
        let mut talents = Node::default();
        for layer in &layers {
            if let Layer::Keys(keys) = layer {
                talents.merge(keys.at("rules.talents").cloned().unwrap_or_default());
            }
        }
        let talents: Vec<_> = Talents::names(Some(&talents)).map(String::from).collect();
        let (mut tree, mut borrowed) = (Node::default(), BTreeSet::new());
        for (index, layer) in layers.into_iter().enumerate() {
            let is_sheet = matches!(layer, Layer::Sheet { .. });
            let keys = match layer {
                Layer::Keys(keys) => Ok(keys),
                Layer::Sheet { name, extension, bytes } => {
                    sheet::parse(&name, &extension, &bytes, &talents, &mut diagnostics)
                }
            };
            let mut keys = diagnostics.keep(keys).unwrap_or_default();
            if index < first_own {
                keys.remove("name");
            }
            for (id, _) in keys.get("units").into_iter().flat_map(Node::entries) {
                if index < first_own {
                    borrowed.insert(id.to_string());
                } else if borrowed.remove(id) && is_sheet {
                    // A row is a whole unit, and must not inherit from a namesake among the house rules.
                    tree.get_mut("units").and_then(|units| units.remove(id));
                }
            }
            tree.merge(keys);
        }
        sheet::link(&mut tree, &mut diagnostics);
        let mut draft =
            Draft { path: path.into(), tree, warnings: diagnostics.clone(), replay, under, borrowed };
        if draft.tree.get("name").is_none() {
            draft.tree.insert("name", Value::Text(draft.stem()).into());
        }
        diagnostics.or(draft)
    }

    /// Stacks up what a file includes, then the file itself. `place` is where it was named.
    fn include(&mut self, path: &Path, place: &Place, with_battles: bool, stack: &mut Stack) {
        let read = self.read(path, place, stack);
        let Some((real, bytes)) = stack.diagnostics.keep(read) else { return };
        let (name, extension) = (path.display().to_string(), extension(path));
        if sheet::claims(&extension, &bytes) {
            return stack.layers.push(Layer::Sheet { name, extension, bytes });
        }
        let keys =
            text::decode(&name, &bytes, &mut stack.diagnostics).and_then(|text| match extension.as_str() {
                "json" => stored::parse(&name, &text).map(|(keys, replay)| {
                    stack.replay = Some(replay).filter(|_| stack.open.is_empty());
                    keys
                }),
                _ => toml::parse(&name, &text),
            });
        let Some(mut keys) = stack.diagnostics.keep(keys) else { return };
        stack.open.push(real);
        if let Some(include) = keys.remove("include") {
            let entries = if let Value::List(items) = &include.value {
                &items[..]
            } else {
                std::slice::from_ref(&include)
            };
            for entry in entries {
                match entry.text() {
                    Some(other) => self.include(&beside(path, other), &entry.place, with_battles, stack),
                    None => stack.diagnostics.error(
                        &entry.place,
                        "`include` lists files",
                        "write include = [\"armory.toml\"]",
                    ),
                }
            }
        }
        stack.open.pop();
        if with_battles {
            stack.diagnostics.append(self.embed_battles(&mut keys, path, &stack.under));
        }
        stack.layers.push(Layer::Keys(keys));
    }

    /// Puts the keys of each target's `loud` battle in place of its file's name.
    fn embed_battles(&mut self, keys: &mut Node, path: &Path, under: &[PathBuf]) -> Diagnostics {
        let mut diagnostics = Diagnostics::default();
        for loud in keys.battles_mut() {
            let Some(file) = loud.text().map(|name| beside(path, name)) else { continue };
            if let Some(battle) = diagnostics.keep(self.load_at(&file, under, &loud.place, false)) {
                *loud = Node { key: loud.place.clone(), ..battle.tree };
                diagnostics.append(battle.warnings);
            }
        }
        diagnostics
    }

    fn read(&mut self, path: &Path, place: &Place, stack: &mut Stack) -> Result<(PathBuf, Vec<u8>)> {
        let refuse = |problem: &str, help: &str| {
            Diagnostics::from(Diagnostic::error(
                place,
                format!("cannot read {}: {problem}", path.display()),
                help,
            ))
        };
        let failed = |error: io::Error| match error.kind() {
            io::ErrorKind::NotFound => {
                refuse("there is no such file", "check its name, and the folder that it is in")
            }
            _ => refuse(&error.to_string(), "check that it is a file that you may read"),
        };
        self.touched.insert(self.on_disk(path));
        let real = self.on_disk(path).canonicalize().map_err(failed)?;
        stack.reads += 1;
        if self.root.as_ref().is_some_and(|root| !real.starts_with(root)) {
            return Err(refuse("it is outside the folder that is served", "move it into that folder"));
        } else if stack.open.contains(&real) {
            return Err(refuse("it includes itself, in a cycle", "take this include out"));
        } else if stack.open.len() > DEEPEST_INCLUDE || stack.reads > MOST_FILES {
            let problem = format!("the limit is {MOST_FILES} includes, {DEEPEST_INCLUDE} deep");
            return Err(refuse(&problem, "include fewer files"));
        } else if !real.is_file() {
            return Err(refuse("it is not a file", "name a scenario file"));
        }
        let mut bytes = Vec::new();
        fs::File::open(&real)
            .and_then(|file| file.take(LARGEST_FILE + 1).read_to_end(&mut bytes))
            .map_err(failed)?;
        if bytes.len() as u64 > LARGEST_FILE {
            return Err(refuse(
                &format!("it is larger than the limit of {} MB", LARGEST_FILE >> 20),
                "split it",
            ));
        }
        Ok((real, bytes))
    }
}

impl Draft {
    /// What its results' folder is named after.
    pub fn stem(&self) -> String {
        let stored = self.replay.as_ref().and_then(|replay| replay.stem.clone());
        stored.unwrap_or_else(|| self.path.file_stem().unwrap_or_default().to_string_lossy().into())
    }
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// A path written in a file, with either kind of slash.
fn beside(file: &Path, other: &str) -> PathBuf {
    file.parent().unwrap_or(Path::new("")).join(other.replace('\\', "/"))
}

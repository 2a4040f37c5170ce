//! The folder that is served, and the scenarios in it.

use super::api::{Listed, Listing};
use crate::edit::cookbook::Cookbook;
use crate::paths::slashed;
use input::{Draft, Files, volume};
use model::spec::Kind;
use model::{Change, Diagnostics, Result, Spec};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::BufRead;
use std::path::{Component, Path, PathBuf};
use study::{Case, Settings};

const MOST_LISTED: usize = 1_000;
const LONGEST_BLURB: u64 = 400;
pub const SHEETS: [&str; 4] = ["csv", "tsv", "xlsx", "ods"];
/// The extension that a removed scenario is kept under.
pub const REMOVED: &str = "removed";

pub struct Folder {
    pub cookbook: Cookbook,
    root: PathBuf,
    /// As the user named it, so that a command line works where the server was started.
    named: PathBuf,
}

impl Folder {
    pub fn open(dir: &Path, cookbook: Cookbook) -> Result<Self> {
        let root = volume::canonicalize(dir).ok().filter(|root| volume::is_dir(root)).ok_or_else(|| {
            Diagnostics::plain(
                format!("{} is not a folder", dir.display()),
                "name the folder of your scenarios",
            )
        })?;
        Ok(Self {
            cookbook,
            root,
            named: dir.components().filter(|part| *part != Component::CurDir).collect(),
        })
    }

    /// The same for a user who types in it.
    pub fn unnamed(self) -> Self {
        Self { named: PathBuf::new(), ..self }
    }

    /// Every file that a scenario with these changes reads.
    pub fn needs(&self, file: &str, changes: &[Change]) -> Result<Vec<String>> {
        let mut files = self.files()?;
        let mut draft = files.load(self.scenario(file)?, &[])?;
        changes.iter().try_for_each(|change| files.apply(&mut draft, change))?;
        let plain = files.touched.iter().filter_map(|file| self.plain(&file.to_string_lossy()));
        Ok(std::collections::BTreeSet::from_iter(plain).iter().map(|file| slashed(file)).collect())
    }

    pub fn files(&self) -> Result<Files> {
        Files::within(&self.root).map_err(|error| {
            Diagnostics::plain(format!("cannot read the folder that is served: {error}"), "")
        })
    }

    /// Where a file or a folder that the page named really is, if that is in here.
    pub fn real(&self, path: &Path) -> Result<PathBuf> {
        let is_plain = path.components().all(|part| matches!(part, Component::Normal(_)));
        let real = is_plain.then(|| volume::canonicalize(self.root.join(path)).ok()).flatten();
        real.filter(|real| real.starts_with(&self.root)).ok_or_else(|| missing(path))
    }

    /// A command would take a folder for all the scenarios in it, so the page may name only a file.
    pub fn scenario<'a>(&self, file: &'a str) -> Result<&'a Path> {
        let path = Path::new(file);
        let is_toml = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"));
        if is_toml && volume::is_file(&self.real(path)?) { Ok(path) } else { Err(missing(path)) }
    }

    pub fn load(&self, file: &str) -> Result<Draft> {
        self.files()?.load(self.scenario(file)?, &[])
    }

    pub fn changed(&self, draft: &Draft, changes: &[Change]) -> Result<Draft> {
        let (mut files, mut changed, mut diagnostics) =
            (self.files()?, draft.clone(), Diagnostics::default());
        changes.iter().for_each(|change| _ = diagnostics.keep(files.apply(&mut changed, change)));
        // A typo in the file can make a good change seem not to fit.
        diagnostics.or(changed).or_else(|misfits| Spec::read(&draft.tree).1.or(()).and(Err(misfits)))
    }

    /// The path in here of a file that a place names, which may lead through `..` or a link.
    pub fn plain(&self, name: &str) -> Option<PathBuf> {
        let real = volume::canonicalize(self.root.join(name)).ok().filter(|real| volume::is_file(real))?;
        Some(real.strip_prefix(&self.root).ok()?.into())
    }

    /// Where a file in here is, or would be.
    pub fn place_for(&self, path: &Path) -> Result<PathBuf> {
        let (parent, name) = path.parent().zip(path.file_name()).ok_or_else(|| missing(path))?;
        Ok(self.real(parent)?.join(name))
    }

    /// The files with these extensions, at any depth.
    pub fn list(&self, extensions: &[&str]) -> Result<Vec<PathBuf>> {
        let mut files = self.files()?.list(Path::new(""), extensions);
        files.truncate(MOST_LISTED);
        files.retain(|path| self.real(path).is_ok_and(|real| volume::is_file(&real)));
        Ok(files)
    }

    /// Tells this folder from any other that is served at the same address.
    pub fn id(&self) -> String {
        digest(&self.root.to_string_lossy())
    }

    /// The file as the user would type it.
    pub fn typed(&self, file: &str) -> String {
        self.named.join(file).display().to_string()
    }

    /// Its name and its scenarios. A file that cannot be read may be one, and is listed without a kind.
    pub fn listing(&self) -> Result<Listing> {
        let files = self.files()?.list(Path::new(""), &["toml"]);
        let mut libraries = Vec::new();
        let (drafts, strays) = self.files()?.load_each(&files[..files.len().min(MOST_LISTED)], &[]);
        let scenarios = files.iter().zip(drafts).filter_map(|(path, draft)| {
            let (file, real) = (slashed(path), self.real(path).ok().filter(|real| volume::is_file(real))?);
            let text = |draft: &Draft, key| draft.tree.get(key).map(|node| node.value.to_string());
            let (name, kind) = match draft {
                Ok(draft) if draft.tree.get("kind").is_none() && strays.contains(path) => {
                    (file.clone(), None)
                }
                Ok(draft) if draft.tree.get("kind").is_none() => {
                    libraries.push(file);
                    return None;
                }
                Ok(draft) => (text(&draft, "name")?, Some(text(&draft, "kind")?.to_lowercase())),
                Err(_) => (file.clone(), None),
            };
            Some(Listed { file, name, kind, blurb: blurb(&real) })
        });
        let name = self.root.file_name().unwrap_or(self.root.as_os_str()).to_string_lossy();
        let scenarios = scenarios.collect();
        // The CSV files of results are no rosters.
        let sheets = self.list(&SHEETS)?.into_iter().filter(|path| path.iter().all(|part| part != "output"));
        libraries.extend(sheets.map(|path| slashed(&path)));
        Ok(Listing {
            name: name.trim().into(),
            scenarios,
            partial: files.len() > MOST_LISTED,
            libraries,
            removed: self.list(&[REMOVED])?.iter().map(|path| slashed(path)).collect(),
            results: self
                .list(&["json"])?
                .iter()
                .filter(|it| it.ends_with("result.json"))
                .map(|it| slashed(it))
                .collect(),
            kinds: Kind::ALL.iter().map(Kind::to_string).collect(),
        })
    }
}

/// It differs once a scenario, or anything that it includes, says something else.
pub fn stamp(loaded: &Result<Draft>) -> String {
    let said = |draft: &Draft| {
        // An error's line moves with the lines above it, though no key has changed.
        let diagnostics =
            Case::new(draft, Settings::default()).map_or_else(|errors| errors, |case| case.warnings());
        format!("{}{diagnostics}", draft.tree.to_json())
    };
    digest(&loaded.as_ref().map_or_else(Diagnostics::to_string, said))
}

pub fn digest(text: &str) -> String {
    format!("{:016x}", BuildHasherDefault::<DefaultHasher>::new().hash_one(text))
}

/// The whole sentences of the comment that a file starts with, up to any indented example.
fn blurb(file: &Path) -> String {
    let start = volume::read(file, LONGEST_BLURB).unwrap_or_default();
    let lines = start.lines().map_while(std::result::Result::ok);
    let comment = lines
        .filter(|line| !line.starts_with("#:"))
        .map_while(|line| Some(line.strip_prefix("# ").filter(|rest| !rest.starts_with(' '))?.to_string()));
    let mut text = comment.collect::<Vec<_>>().join(" ");
    text.truncate(text.rfind(['.', '?', '!']).map_or(text.len(), |end| end + 1));
    text
}

fn missing(path: &Path) -> Diagnostics {
    Diagnostics::plain(
        format!("there is no scenario {} in the folder that is served", path.display()),
        "pick one from the list; a link that leads out of the folder is not followed",
    )
}

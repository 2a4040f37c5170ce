//! Messages and reports are written for a terminal. This puts them in the page's own words: a control's label
//! for its path, a box's label for its flag, and a tab for its command.

mod figures;
mod phrases;
mod report;
mod words;

pub use figures::figure_label;
pub use words::{capitalised, words};

use super::difference::join;
use super::edit::key_at;
use super::folder::SHEETS;
use super::references::LIBRARIES;
use model::{Node, Place};
use std::collections::HashMap;

/// A change's value that is longer than this is not repeated.
const LONGEST_VALUE: usize = 30;

/// The default knows no scenario, and so makes its labels from the paths alone.
#[derive(Default)]
pub struct Wording {
    /// What the page calls each card and control, by its path.
    pub labels: HashMap<String, String>,
    /// What it calls each figure, by its name.
    pub figures: HashMap<String, String>,
    /// The scenario with its changes.
    pub tree: Node,
    /// Each as it would follow `--set`.
    pub changes: Vec<String>,
}

impl Wording {
    pub fn text(&self, text: &str) -> String {
        if let Some(label) = self.figures.get(text) {
            return capitalised(label);
        }
        let long = self.changes.iter().filter(|change| text.contains(*change));
        let text = long.fold(text.into(), |text: String, change| text.replace(change, &brief(change)));
        let values = text.split('=').map(|part| plain_list(part).unwrap_or(part.into()));
        self.with_labels(&phrases::reworded(&values.collect::<Vec<_>>().join("=")))
    }

    /// Any path has one, even where the page shows nothing for it.
    pub fn label(&self, path: &str) -> String {
        let ends = path.match_indices('.').map(|(at, _)| at).chain([path.len()]).rev();
        let known = ends.into_iter().find_map(|end| Some((self.labels.get(&path[..end])?.clone(), end)));
        let (outer, end) = known.unzip();
        let steps = path[end.unwrap_or(0)..].split('.').filter(|step| !step.is_empty());
        let steps = steps.filter(|step| !LIBRARIES.contains(step) || path.ends_with(step));
        outer.into_iter().chain(steps.map(words)).collect::<Vec<_>>().join(": ")
    }

    /// The path of the card or the control that a fault is about.
    pub fn path_at(&self, place: &Place) -> Option<String> {
        let (name, offset) = place.position()?;
        if let Some((flag, change)) = name.split_once(' ').filter(|(flag, _)| flag.starts_with("--")) {
            let is_change = matches!(flag, "--set" | "--unset" | "--change" | "--change-unset");
            return change.split('=').next().filter(|_| is_change).map(|path| without_name(path).into());
        }
        let mut keys = Vec::new();
        find_keys(&self.tree, "", name, &mut keys);
        let before = keys.into_iter().filter(|(_, at, _)| *at <= offset);
        let (path, _, key) = before.max_by_key(|(_, at, _)| *at)?;
        let path = without_name(&path);
        (self.labels.contains_key(path) && key.describe() == place.describe()).then(|| path.into())
    }

    /// The label of the box that a fault is about, if it is about a flag.
    pub fn box_at(&self, place: &Place) -> Option<String> {
        phrases::box_label(place.name()?.split(' ').next()?).map(String::from)
    }

    fn with_labels(&self, text: &str) -> String {
        let is_in_name = |c: char| c.is_alphanumeric() || "_./".contains(c);
        let (mut worded, mut rest) = (String::new(), text);
        while let Some(start) = rest.find(char::is_alphanumeric) {
            worded += &rest[..start];
            let name = rest[start..].split(|c| !is_in_name(c)).next().unwrap_or_default();
            let name = name.trim_end_matches('.');
            rest = &rest[start + name.len()..];
            let figure = self.figures.get(name).filter(|_| name.contains(['.', '_']));
            let Some(label) = figure.cloned().or_else(|| self.path_label(name)) else {
                let is_subject = worded.is_empty() && self.figures.contains_key(name);
                let own = self.name_of(name).filter(|_| !worded.ends_with('`'));
                worded += &own.unwrap_or_else(|| if is_subject { capitalised(name) } else { name.into() });
                continue;
            };
            if let (Some(before), Some(after)) = (worded.strip_suffix('`'), rest.strip_prefix('`')) {
                (worded, rest) = (before.into(), after);
            }
            let starts_sentence = worded.is_empty() || worded.ends_with(". ");
            worded += &match figure {
                Some(_) if starts_sentence => capitalised(&label),
                Some(_) if worded.ends_with("the ") || worded.ends_with("its ") => label,
                Some(_) => format!("the {label}"),
                None if worded.is_empty() && (rest.is_empty() || rest.starts_with(" →")) => label,
                None => format!("“{label}”"),
            };
            if let Some(value) = rest.strip_prefix('=') {
                (worded, rest) = (worded + " = ", value);
            }
        }
        worded + rest
    }

    /// The name of a unit or an item whose id is not one already.
    fn name_of(&self, id: &str) -> Option<String> {
        let mut tables = ["units", "equipment", "abilities"].into_iter().filter(|_| id.contains('_'));
        let label = tables.find_map(|table| self.labels.get(&join(table, id)))?;
        Some(if *label == words(id) { id.replace('_', " ") } else { label.clone() })
    }

    /// `None` for a word that is no path. A chart leaves out the table that a path starts with.
    fn path_label(&self, word: &str) -> Option<String> {
        let (_, last) = word.rsplit_once('.')?;
        let whole = LIBRARIES.iter().chain(&["rules"]).map(|table| join(table, word));
        let known = std::iter::once(word.into()).chain(whole).find_map(|path| self.labels.get(&path));
        let is_file = SHEETS.iter().chain(&["toml", "txt"]).any(|extension| last == *extension);
        known.cloned().or_else(|| (!is_file && key_at(word).is_some()).then(|| self.label(word)))
    }
}

/// A fault at a thing's name is about the thing.
fn without_name(path: &str) -> &str {
    path.strip_suffix(".name").unwrap_or(path)
}

/// A list of ids at the start of a text, without its brackets and quotes, and then the rest of the text.
fn plain_list(text: &str) -> Option<String> {
    let (list, rest) = text.strip_prefix('[')?.split_once(']')?;
    let ids =
        list.strip_prefix('"').and_then(|ids| ids.strip_suffix('"')).or(list.is_empty().then_some("none"))?;
    Some(ids.replace("\", \"", " + ") + rest)
}

/// Lists each key that stands in a source: its path, how far into the source it is, and its place.
fn find_keys<'a>(node: &'a Node, path: &str, source: &str, found: &mut Vec<(String, usize, &'a Place)>) {
    let listed = node.item_names().zip(node.items()).filter(|(_, item)| item.table().is_some());
    for (step, child) in node.entries().map(|(key, child)| (key.to_string(), child)).chain(listed) {
        let (path, key) = (join(path, &step), child.key.or(&child.place));
        found.extend(
            key.position().filter(|(name, _)| *name == source).map(|(_, at)| (path.clone(), at, key)),
        );
        find_keys(child, &path, source, found);
    }
}

/// A change, without its value if that is long.
pub fn brief(change: &str) -> String {
    match change.split_once('=') {
        Some((path, value)) if value.len() > LONGEST_VALUE => format!("{path} changed"),
        _ => change.into(),
    }
}

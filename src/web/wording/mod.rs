//! Words a message's typed parts for the page: a control's label for a path, a box's for a flag, and a tab for a command.

mod advice;

use super::difference::join;
use super::references::LIBRARIES;
use advice::box_label;
use model::message::worded;
use model::{Node, Part, Place, Value};
pub use report::studies::labels::{capitalised, figure as figure_label, words};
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
}

impl Wording {
    pub fn text(&self, message: &str) -> String {
        worded(message, |part, before| {
            let is_alone = message == part.to_string();
            match part {
                Part::Path(path) if is_alone || before.ends_with('`') || message.contains('→') => {
                    self.path_label(path)
                }
                Part::Path(path) => format!("“{}”", self.path_label(path)),
                Part::Change(change) => self.change(change),
                Part::Setting(setting) => {
                    match setting.split_once(" = ").map(|(key, it)| (words(key), it.trim_matches(['"', '.'])))
                    {
                        Some((key, "")) => format!("“{key}”"),
                        Some((key, "true")) => format!("“{key}” on"),
                        Some((key, "false")) => format!("“{key}” off"),
                        Some((key, value)) => format!("“{key}: {}”", words(value)),
                        None => part.in_a_terminal(),
                    }
                }
                Part::Id(id) => LIBRARIES
                    .iter()
                    .find_map(|table| self.labels.get(&join(table, id)))
                    .map_or(id, String::as_str)
                    .into(),
                Part::Heading(_) => part.in_a_terminal(),
                Part::Figure(name) => match self
                    .figures
                    .get(report::studies::labels::figure_name(name))
                    .cloned()
                    .unwrap_or(name.into())
                {
                    label if before.is_empty() || before.ends_with(". ") => capitalised(&label),
                    label
                        if before.ends_with("the ")
                            || before.ends_with("its ")
                            || !name.contains(['.', '_']) =>
                    {
                        label
                    }
                    label => format!("the {label}"),
                },
                Part::Flag(flag) => box_label(flag).map_or(flag.into(), |label| format!("“{label}”")),
                Part::Command(name) => {
                    let tab =
                        format!("the {} tab", if name == "run" { "Result".into() } else { words(name) });
                    if before.ends_with(". ") { capitalised(&tab) } else { tab }
                }
                Part::Advice(advice, words) => advice::on_the_page(advice, words),
            }
        })
    }

    /// A long value is not repeated.
    pub fn change(&self, change: &str) -> String {
        let (path, text) = change.split_once('=').unwrap_or((change, ""));
        let value = match input::value(text, &Place::default()).value {
            _ if text.len() > LONGEST_VALUE => return format!("“{}” changed", self.label(path)),
            Value::List(ids) if ids.is_empty() => "none".into(),
            Value::List(ids) => Vec::from_iter(ids.iter().map(|id| id.value.to_string())).join(" + "),
            _ => text.to_string(),
        };
        format!("“{}” = {value}", self.label(path))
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
        box_label(place.name()?.split(' ').next()?).map(String::from)
    }

    /// A chart leaves out the table that a path starts with.
    fn path_label(&self, path: &str) -> String {
        let whole = LIBRARIES.iter().chain(&["rules"]).map(|table| join(table, path));
        let known = std::iter::once(path.into()).chain(whole).find_map(|path| self.labels.get(&path));
        known.cloned().unwrap_or_else(|| self.label(path))
    }
}

/// A fault at a thing's name is about the thing.
fn without_name(path: &str) -> &str {
    path.strip_suffix(".name").unwrap_or(path)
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

//! A scenario as it was read, before it is checked.

use super::stored::Replay;
use model::{Change, Diagnostics, Node, Spec, Value};
use std::collections::BTreeSet;
use std::path::PathBuf;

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
    /// What its files take away.
    pub unset: Vec<Change>,
}

impl Draft {
    /// What its results' folder is named after.
    pub fn stem(&self) -> String {
        let stored = self.replay.as_ref().and_then(|replay| replay.stem.clone());
        stored.unwrap_or_else(|| self.path.file_stem().unwrap_or_default().to_string_lossy().into())
    }

    /// A key that only a scenario has, or that was meant to be its `kind`.
    pub fn sign_of_a_scenario(&self) -> Option<(&str, &Node)> {
        const SIGNS: [&str; 8] = ["a", "b", "expect", "check", "infiltrators", "targets", "party", "stages"];
        let is_kind = |(key, _): &(&str, &Node)| model::nearest(key, ["kind"]).is_some();
        self.tree.entries().find(is_kind).or_else(|| self.tree.entries().find(|(key, _)| SIGNS.contains(key)))
    }

    pub(super) fn ensure_name(&mut self) {
        if self.tree.get("name").is_none() {
            self.tree.insert("name", Value::Text(self.stem()).into());
        }
    }

    pub(super) fn count_errors(&self) -> usize {
        let (spec, mut diagnostics) = Spec::read(&self.tree);
        spec.resolve_after(&mut diagnostics);
        diagnostics.append(spec.breaches());
        diagnostics.0.iter().filter(|diagnostic| diagnostic.is_error).count()
    }
}

//! Faults, as the page shows them.

use crate::model::{Diagnostic, Diagnostics};
use serde_json::{Value as Json, json};
use std::collections::HashSet;

const MOST_SHOWN: usize = 20;

pub fn event(diagnostics: &Diagnostics) -> Json {
    json!({ "notices": all(diagnostics) })
}

/// Errors first, and each only once.
pub fn all(diagnostics: &Diagnostics) -> Json {
    let (errors, warnings): (Vec<_>, Vec<_>) =
        diagnostics.0.iter().partition(|diagnostic| diagnostic.is_error);
    let mut seen = HashSet::new();
    let notices = errors.into_iter().chain(warnings).map(one);
    notices.filter(|notice| seen.insert(notice.to_string())).take(MOST_SHOWN).collect()
}

fn one(diagnostic: &Diagnostic) -> Json {
    let unworded = Diagnostics::from(Diagnostic::error(&diagnostic.place, "", "")).to_string();
    let source = unworded.split_once('\n').map_or("", |(_, source)| source);
    json!({ "severe": diagnostic.is_error, "message": diagnostic.message, "mend": diagnostic.help, "source": source, "path": changed_path(diagnostic) })
}

/// The path of the change that a diagnostic is about.
pub fn changed_path(diagnostic: &Diagnostic) -> Option<&str> {
    let (flag, change) = diagnostic.place.name()?.split_once(' ')?;
    change.split('=').next().filter(|_| matches!(flag, "--set" | "--unset" | "--vary" | "--change"))
}

//! Faults, as the page shows them.

use super::wording::Wording;
use model::{Diagnostic, Diagnostics};
use serde_json::{Value as Json, json};
use std::collections::HashSet;

const MOST_SHOWN: usize = 20;

pub fn event(diagnostics: &Diagnostics, wording: &Wording) -> Json {
    json!({ "notices": all(diagnostics, wording) })
}

/// Errors first, and each only once.
pub fn all(diagnostics: &Diagnostics, wording: &Wording) -> Json {
    let (errors, warnings): (Vec<_>, Vec<_>) =
        diagnostics.0.iter().partition(|diagnostic| diagnostic.is_error);
    let mut seen = HashSet::new();
    let notices = errors.into_iter().chain(warnings).map(|diagnostic| one(diagnostic, wording));
    notices.filter(|notice| seen.insert(notice.to_string())).take(MOST_SHOWN).collect()
}

fn one(Diagnostic { message, help, place, is_error, .. }: &Diagnostic, wording: &Wording) -> Json {
    let unworded = Diagnostics::from(Diagnostic::error(place, "", "")).to_string();
    let path = wording.path_at(place);
    json!({
        "severe": is_error,
        "message": wording.text(message),
        "mend": wording.text(help),
        "source": unworded.split_once('\n').map_or("", |(_, source)| source),
        "file": place.describe().filter(|name| !name.starts_with("--")),
        "label": path.as_deref().map(|path| wording.label(path)).or_else(|| wording.box_at(place)),
        "path": path,
    })
}

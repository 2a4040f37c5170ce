//! Faults, as the page shows them.

use crate::model::{Fault, Faults};
use serde_json::{Value as Json, json};
use std::collections::HashSet;

const MOST_SHOWN: usize = 20;

pub fn event(faults: &Faults) -> Json {
    json!({ "notices": all(faults) })
}

/// Errors first, and each only once.
pub fn all(faults: &Faults) -> Json {
    let (errors, warnings): (Vec<_>, Vec<_>) = faults.0.iter().partition(|fault| fault.is_error);
    let mut seen = HashSet::new();
    let notices = errors.into_iter().chain(warnings).map(one);
    notices.filter(|notice| seen.insert(notice.to_string())).take(MOST_SHOWN).collect()
}

fn one(fault: &Fault) -> Json {
    let unworded = Faults::from(Fault::error(&fault.place, "", "")).to_string();
    let source = unworded.split_once('\n').map_or("", |(_, source)| source);
    json!({ "severe": fault.is_error, "message": fault.message, "mend": fault.mend, "source": source })
}

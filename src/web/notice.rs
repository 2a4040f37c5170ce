//! Faults, as the page shows them.

use super::api::Notice;
use super::wording::Wording;
use model::message::worded;
use model::{Diagnostic, Diagnostics, Part};

const MOST_SHOWN: usize = 20;

/// Errors first, and each only once.
pub fn all(diagnostics: &Diagnostics, wording: &Wording) -> Vec<Notice> {
    let (errors, warnings): (Vec<_>, Vec<_>) =
        diagnostics.0.iter().partition(|diagnostic| diagnostic.is_error);
    let mut notices = Vec::new();
    for notice in errors.into_iter().chain(warnings).map(|diagnostic| one(diagnostic, wording)) {
        if notices.len() == MOST_SHOWN {
            break;
        } else if !notices.contains(&notice) {
            notices.push(notice);
        }
    }
    notices
}

fn one(Diagnostic { message, help, place, is_error, .. }: &Diagnostic, wording: &Wording) -> Notice {
    let unworded = Diagnostics::from(Diagnostic::error(place, "", "")).to_string();
    let path = wording.path_at(place);
    let mut heading = None;
    worded(message, |part, _| {
        if let Part::Heading(text) = part {
            heading = Some((text.into(), input::meanings(&wording.tree)));
        }
        String::new()
    });
    Notice {
        severe: *is_error,
        message: wording.text(message),
        mend: wording.text(help),
        source: unworded.split_once('\n').map_or("", |(_, source)| source).into(),
        file: place.describe().filter(|name| !name.starts_with("--")),
        label: path.as_deref().map(|path| wording.label(path)).or_else(|| wording.box_at(place)),
        path,
        heading,
    }
}

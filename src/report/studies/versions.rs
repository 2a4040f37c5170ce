//! A note on what has changed between two versions of a game, to be sent round as it is.

use super::labels;
use super::wording::{FigureKind, count};
use super::{stalemate, varying};
use crate::{Block, Cell, Report, Sheet};
use model::{Value, list};
use study::Case;
use study::compare::Row;
use study::versions::{Edit, Versions};

/// The first sentence tells so many edits, and a value of so many characters.
const MOST_TOLD: usize = 3;
const LONGEST_VALUE: usize = 60;

/// The report of a comparison, with the edits in front.
pub fn note(cases: &[Case], versions: &Versions, rows: &[Row], mut report: Report) -> Report {
    let (mut changed, mut added, mut removed) = (Vec::new(), Vec::new(), Vec::new());
    for edit in &versions.edits {
        let what = label(cases, versions, edit);
        match [&edit.before, &edit.after].map(|value| value.as_ref().map(brief)) {
            [Some(Some(before)), Some(Some(after))] => {
                changed.push(format!("{what} from {before} to {after}"))
            }
            [Some(_), Some(_)] => changed.push(what),
            [None, value] => {
                added.push(value.flatten().map_or(what.clone(), |value| format!("{what}, at {value}")))
            }
            [value, None] => removed
                .push(value.flatten().map_or(what.clone(), |value| format!("{what}, which was {value}"))),
        }
    }
    for (names, edits) in [(&versions.added, &mut added), (&versions.removed, &mut removed)] {
        edits.extend(names.iter().map(|name| format!("The scenario {name}")));
    }
    let kinds = [("Changed", changed), ("Added", added), ("Taken away", removed)];
    let kinds = Vec::from_iter(kinds.into_iter().filter(|(_, edits)| !edits.is_empty()));
    let all = kinds.iter().map(|(_, edits)| edits.len()).sum();
    let lead = match all {
        0 => "Nothing has changed between these versions.".into(),
        1..=MOST_TOLD => {
            Vec::from_iter(kinds.iter().map(|(kind, edits)| format!("{kind}: {}.", edits.join("; "))))
                .join(" ")
        }
        _ => format!("This version has {}.", count(all, "change")),
    };
    let mut lists = Vec::new();
    if all > MOST_TOLD {
        lists.extend(
            kinds.into_iter().flat_map(|(kind, edits)| [Block::Text(format!("{kind}:")), Block::List(edits)]),
        );
    }
    report.body.splice(0..0, lists);
    report.sheets.insert(1, sheet(cases, versions));
    let title = match &versions.later[..] {
        [only] => format!("What has changed in {}", only.name()),
        _ => "What has changed".into(),
    };
    Report {
        title,
        finding: format!("{lead}{}", if versions.edits.is_empty() { String::new() } else { effect(rows) }),
        ..report
    }
}

/// An edit that only some scenarios have names them.
fn label(cases: &[Case], versions: &Versions, edit: &Edit) -> String {
    let case = &(if edit.after.is_some() { &versions.later[..] } else { cases })[edit.cases[0]];
    let what = labels::path(&case.spec, &edit.path);
    match &edit.cases[..] {
        [_] if cases.len() > 1 => format!("{}, {what}", case.name()),
        _ => what,
    }
}

/// `None` for what is too much for a line.
fn brief(value: &Value) -> Option<String> {
    let text = match value {
        Value::Table(_) => return None,
        Value::List(items) if items.is_empty() => "nothing".into(),
        Value::List(items) => {
            list(items.iter().map(|it| brief(&it.value)).collect::<Option<Vec<_>>>()?, "and")
                .replace('_', " ")
        }
        value => value.to_string(),
    };
    Some(text).filter(|text| text.len() <= LONGEST_VALUE && !text.contains('\n'))
}

fn effect(rows: &[Row]) -> String {
    let real = Vec::from_iter(rows.iter().filter(|row| row.is_real));
    let Some(most) = real.first() else {
        let is_untouched = rows.iter().all(|row| row.difference.is_zero());
        return if is_untouched {
            " No scenario's odds are touched."
        } else {
            " No odds move by more than luck could move them."
        }
        .into();
    };
    let (case, kind) = (most.later.unwrap_or(most.case), FigureKind::of([&most.difference.before]));
    let place = match rows.len() {
        1 => "With that,".into(),
        all => format!(
            "That moves the odds of {} of {}. In {}, where they move most,",
            real.len(),
            count(all, "scenario"),
            case.name()
        ),
    };
    let [before, after] =
        [(most.difference.before, 0), (most.difference.after, 1)].map(|(measure, version)| {
            kind.say(measure.estimate()) + &stalemate::aside(most.out_of_rounds[version])
        });
    format!(" {place} the {} goes from {before} to {after}.", labels::figure(&case.spec, most.figure))
}

/// Of several scenarios, a last column says which have each edit.
fn sheet(cases: &[Case], versions: &Versions) -> Sheet {
    let rows = versions.edits.iter().map(|Edit { path, before, after, .. }| {
        [path.as_str().into()]
            .into_iter()
            .chain([before, after].map(|it| it.as_ref().map_or(Cell::Empty, varying::cell)))
            .collect()
    });
    let sheet = Sheet::new("changes", ["path", "before", "after"], rows);
    let names = versions
        .edits
        .iter()
        .map(|edit| Vec::from_iter(edit.cases.iter().map(|at| versions.later[*at].name())).join("; "));
    if cases.len() > 1 { sheet.with("scenarios", names) } else { sheet }
}

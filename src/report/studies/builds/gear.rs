//! What the reports on builds say of the items that were searched. Without `--gear`, that is nothing.

use crate::{Cell, thousands};
use model::{Part, list};
use study::GearId;
use study::builds::{ScoredBuild, Search, Survey};

/// The names of all that a build carries.
pub fn names(search: &Search, build: &[i32]) -> Option<Vec<String>> {
    search.space.gear.as_ref()?;
    let (spec, unit) = (&search.cases[0].spec, search.equipped(build));
    Some(spec.listed_items(&unit).map(|(id, item)| item.name.as_ref().unwrap_or(id).clone()).collect())
}

pub fn columns(search: &Search) -> &'static [&'static str] {
    if search.space.gear.is_some() { &["equipment", "abilities"] } else { &[] }
}

pub fn cells(search: &Search, build: &[i32]) -> Vec<Cell> {
    let unit = search.equipped(build);
    let lists = [unit.equipment, unit.abilities].into_iter().take(columns(search).len());
    lists.map(|ids| Vec::from_iter(ids.iter().map(|id| id.as_str())).join(" ").into()).collect()
}

/// To follow another sentence.
pub fn completeness(search: &Search, survey: &Survey) -> String {
    match (&search.space.gear, survey.is_complete) {
        (None, _) => String::new(),
        (_, true) => " The search was complete.".into(),
        (_, false) => format!(
            " The search was not complete: it tried {} of far more builds, and may have missed a better one.",
            thousands(survey.builds)
        ),
    }
}

/// `top` says which builds these `entries` are.
pub fn lessons(search: &Search, entries: &[ScoredBuild], top: &str) -> Vec<String> {
    let Some(gear) = &search.space.gear else { return Vec::new() };
    let (spec, first) = (&search.cases[0].spec, search.space.stats.len());
    let names = |items: Vec<&GearId>| match &items[..] {
        [] => "no item".into(),
        _ => list(items.iter().map(|item| item.name(spec)), "and"),
    };
    let where_all = |holds: fn(&ScoredBuild, usize) -> bool| {
        let open =
            gear.open.iter().zip(first..).filter(|(_, at)| entries.iter().all(|entry| holds(entry, *at)));
        names(open.map(|(item, _)| item).collect())
    };
    let mut lessons = vec![
        format!("Taken by {top}: {}.", where_all(|entry, at| entry.least[at] == 1)),
        format!("Taken by none of them: {}.", where_all(|entry, at| entry.build[at] == 0)),
        match gear.budget {
            Some(budget) => format!("A build's items may cost {budget} points."),
            None => {
                format!("Items are free here, since {} is not set.", Part::Path("rules.build.gear_points"))
            }
        },
    ];
    if !gear.barred.is_empty() {
        lessons.push(format!("Beyond its tier or its points: {}.", names(gear.barred.iter().collect())));
    }
    lessons
}

//! The units that a side may summon. All are there from the start, and wait.

use super::Sources;
use crate::spec::{Entries, Side};
use crate::{Diagnostic, Placed, Result, Spec, limits};
use std::collections::BTreeMap;

/// For each squad, or for none, the ids of the units that it can summon, and how many of each.
pub fn by_squad<'a>(
    spec: &'a Spec,
    side: &'a Side,
    sources: &Sources<'a>,
) -> Result<Vec<Vec<(&'a str, i32)>>> {
    let of_unit = |id: &str| {
        let items = spec.units.0.get(id).into_iter().flat_map(|unit| spec.items(unit));
        items.flat_map(|(_, item)| summons(item.entries()))
    };
    if let Some((unit, (id, _))) =
        sources.summoned.iter().find_map(|unit| Some((unit, of_unit(unit).next()?)))
    {
        let message = format!("`{unit}` is summoned, and so cannot summon");
        return Err(Diagnostic::error(
            &id.place,
            message,
            format!("give `{unit}` its own `abilities`, without this"),
        )
        .into());
    }
    let (mut all, mut total) = (Vec::new(), 0);
    for squad in side.fielded_squads().filter(|_| !sources.summoned.is_empty()) {
        let mut counts = BTreeMap::<&str, i32>::new();
        for (unit, copies) in squad.fielded() {
            for (id, uses) in of_unit(unit).chain(sources.entries(spec).flat_map(|(.., it)| summons(it))) {
                total += copies * uses;
                if total > limits::SUMMONS {
                    let message =
                        format!("one side could summon {total} units, and the limit is {}", limits::SUMMONS);
                    return Err(Diagnostic::error(
                        &id.place,
                        message,
                        "lower `uses`, or field fewer who have this",
                    )
                    .into());
                }
                *counts.entry(id).or_default() += copies * uses;
            }
        }
        all.push(counts.into_iter().collect());
    }
    Ok(all)
}

/// Each with its `uses`.
fn summons(entries: Entries<'_>) -> impl Iterator<Item = (&Placed<String>, i32)> {
    entries.listed().filter_map(|(entry, _)| entry.summon.as_ref().zip(entry.uses))
}

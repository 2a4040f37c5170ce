//! The report on a valid file, with its units' profiles.

use super::wording::count;
use super::{background, map, sentences};
use crate::report::Report;
use crate::study::validate::Valid;

pub fn report(Valid { path, spec, has_warnings }: &Valid) -> Report {
    let units: Vec<_> = spec.units.0.values().collect();
    let kind = spec.kind.map_or("file to include".into(), |kind| kind.to_string());
    let (units_and, items) =
        (count(units.len(), "unit"), count(spec.equipment.len() + spec.abilities.len(), "item"));
    let caveat = if *has_warnings { " See the warnings." } else { "" };
    Report {
        title: path.display().to_string(),
        finding: format!("This is a valid {kind}, with {units_and} and {items}.{caveat}"),
        body: [
            [background::profiles(spec, &units), Vec::from_iter(sentences::of_all(spec))].concat(),
            spec.map.get().map_or(Vec::new(), |it| map::text(spec, it)),
        ]
        .concat(),
        ..Report::default()
    }
}

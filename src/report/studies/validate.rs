//! The report on a valid file, with its units' profiles.

use super::wording::count;
use super::{background, map, sentences};
use crate::{Block, Report, Table};
use model::{Scenario, Spec};
use study::validate::Valid;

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
            stages(spec),
            [background::profiles(spec, &units), Vec::from_iter(sentences::of_all(spec))].concat(),
            spec.map.get().map_or(Vec::new(), |it| map::text(spec, it)),
        ]
        .concat(),
        ..Report::default()
    }
}

/// Where each ending of a campaign's stages leads, with the defaults filled in.
fn stages(spec: &Spec) -> Vec<Block> {
    let Some(Ok(Scenario::Campaign(campaign))) = spec.campaign.as_ref().map(|_| spec.resolve_main()) else {
        return Vec::new();
    };
    let rows = campaign.stages.iter().zip(spec.stages()).map(|(stage, listed)| {
        let exits =
            stage.exits.iter().map(|exit| format!("{}: {}", exit.ending, campaign.name_of(exit.next)));
        let kind = listed.spec.kind.unwrap_or_default().to_string();
        vec![stage.name.as_str().into(), kind.into(), exits.collect::<Vec<_>>().join(", ").into()]
    });
    vec![Table::new("Stages", ["Stage", "Kind", "Where each ending leads"], rows).into()]
}

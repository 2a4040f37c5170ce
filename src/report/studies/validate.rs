//! The report on a valid file, with its units' profiles.

use super::wording::count;
use super::{background, map, sentences};
use crate::{Block, Report, Table};
use engine::Refusal;
use model::{Scenario, Spec, thousands};
use study::validate::Valid;

pub fn report(Valid { path, spec, scenario, has_warnings }: &Valid) -> Report {
    let units: Vec<_> = spec.units.0.values().collect();
    let kind = spec.kind.map_or("file to include".into(), |kind| kind.to_string());
    let (units_and, items) =
        (count(units.len(), "unit"), count(spec.equipment.len() + spec.abilities.len(), "item"));
    let caveat = if *has_warnings { " See the warnings." } else { "" };
    Report {
        title: path.display().to_string(),
        finding: format!("This is a valid {kind}, with {units_and} and {items}.{caveat}"),
        body: [
            Vec::from_iter(scenario.as_ref().and_then(speed)),
            stages(spec, scenario.as_ref()),
            [
                background::profiles(spec, &units),
                Vec::from_iter(sentences::of_all(spec)),
                Vec::from_iter(sentences::of_plans(spec)),
            ]
            .concat(),
            spec.map.get().map_or(Vec::new(), |it| map::text(spec, it)),
        ]
        .concat(),
        ..Report::default()
    }
}

/// Whether it plays on the lanes, and why not.
fn speed(scenario: &Scenario) -> Option<Block> {
    let sentences = engine::scalar_parts(scenario).into_iter().map(|(stage, refusal)| {
        let subject = stage.map_or("It".into(), |name| format!("The stage `{name}`"));
        format!("{subject} takes the slower scalar path, since {}.", reason(refusal))
    });
    let text = match (Vec::from_iter(sentences), scenario) {
        (sentences, _) if !sentences.is_empty() => sentences.join(" "),
        (_, Scenario::Check(_)) => return None,
        (_, Scenario::Campaign(campaign)) => {
            campaign.battles().next().map(|_| "Its battles play on the vector kernel.")?.into()
        }
        _ => "It plays on the vector kernel.".into(),
    };
    Some(Block::Text(text))
}

fn reason(refusal: Refusal) -> String {
    match refusal {
        Refusal::Weights => "units on a map move by weights, as in smart play".into(),
        Refusal::Crowd(most) => format!("more than {most} units fight on a map"),
        Refusal::Numbers(most) => {
            format!(
                "a distance, a pool, health, damage or a formula in it could pass {}",
                thousands(most as u64)
            )
        }
        Refusal::Squads(most) => format!("a side has more than {most} squads"),
        Refusal::Conditions(most) => {
            format!("a side can get more than {most} of the scenario's own conditions")
        }
        Refusal::Chain(most) => format!("more than {most} units harm others when they go down"),
    }
}

/// Where each ending of a campaign's stages leads, with the defaults filled in.
fn stages(spec: &Spec, scenario: Option<&Scenario>) -> Vec<Block> {
    let Some(Scenario::Campaign(campaign)) = scenario else {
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

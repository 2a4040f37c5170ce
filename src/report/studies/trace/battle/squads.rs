//! A round in short, squad by squad, so that one unit among many can be followed.

use super::super::count;
use crate::Block;
use engine::trace::Moment;
use indexmap::IndexMap;
use model::scenario::Battle;
use model::{SideId, Spec, list};
use rules::battle::{Event, Fate, State};

/// What one unit did in a round.
#[derive(Clone, Default)]
struct Deeds {
    moved: bool,
    /// For each enemy that it attacked or harmed: its attacks, and the armor and health removed.
    targets: IndexMap<usize, (i32, i32)>,
}

/// `names` go by fighter. Those who were already out of the fight `before` these moments are left out.
pub fn summary(
    spec: &Spec,
    battle: &Battle,
    names: &[String],
    tags: &[String],
    [before, after]: [&State; 2],
    moments: &[Moment<Battle>],
) -> Block {
    let mut deeds = vec![Deeds::default(); names.len()];
    for moment in moments {
        match moment.event {
            Event::Move { who, .. } => deeds[who].moved = true,
            Event::Attack { who, target, .. } => deeds[who].targets.entry(target).or_default().0 += 1,
            event if let Some(dealt) = event.dealt(after) => {
                deeds[dealt.by].targets.entry(dealt.to).or_default().1 += dealt.amount;
            }
            _ => {}
        }
    }
    let label =
        |who: usize| tags.get(who).map_or(names[who].clone(), |tag| format!("{tag:3} {}", names[who]));
    let width = (0..names.len()).map(|who| label(who).chars().count()).max().unwrap_or(0);
    let line = |who: usize| {
        let fighter = &after.fighters[who];
        let status = match fighter.fate {
            Fate::InTheFight => format!("health {} of {}", fighter.health, fighter.unit(battle).health),
            Fate::Waiting => "yet to arrive".into(),
            Fate::Down => "down".into(),
            Fate::Broken => "fled".into(),
            Fate::Dismissed => "gone".into(),
        };
        let moved = deeds[who].moved.then(|| match battle.field.map() {
            Some(_) => format!("moved to {}", fighter.square()),
            None => {
                format!("advanced {}", count(fighter.place - before.fighters[who].place, "pace", "paces"))
            }
        });
        let attacks =
            deeds[who].targets.iter().map(|(&target, &(attacks, damage))| match (attacks, damage) {
                (1.., 0) => format!("did no damage to {}", names[target]),
                _ => format!("dealt {damage} to {}", names[target]),
            });
        format!("  {:width$}  {status:15}  {}", label(who), list(moved.into_iter().chain(attacks), "and"))
            .trim_end()
            .to_string()
    };
    let side_names = spec.side_names();
    let listed = SideId::BOTH
        .into_iter()
        .flat_map(|side| spec.sides()[side].fielded_squads().map(move |squad| (side, squad.name)));
    let mut lines = Vec::new();
    for ((side, name), squad) in listed.zip(&after.squads) {
        let mut units: Vec<_> = before
            .among(squad.fighters)
            .filter(|(who, it)| {
                it.fights()
                    || it.fate != after.fighters[*who].fate
                    || it.fate == Fate::Waiting && !it.is_summoned
            })
            .collect();
        units.sort_by_key(|(_, it)| (!it.leads, it.unit, it.rank));
        let title = format!(
            "{}: {}{}",
            side.key(),
            side_names[side],
            name.map_or(String::new(), |name| format!(", {name}"))
        );
        lines.extend(
            (!units.is_empty()).then_some(title).into_iter().chain(units.iter().map(|(who, _)| line(*who))),
        );
    }
    Block::Code(lines.join("\n"))
}

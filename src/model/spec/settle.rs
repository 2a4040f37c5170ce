//! What follows from several keys together.

use super::{Keys, Kind, Side, Squad, Tactic, planes};
use crate::{Diagnostics, Node, Place, list};
use std::collections::BTreeSet;

pub fn settle(keys: &mut Keys, tree: &Node, diagnostics: &mut Diagnostics) {
    planes::settle(keys, diagnostics);
    list_items_once(keys, tree);
    if tree.at("rules.combat.max_rounds").is_none() {
        let goals = [&keys.a, &keys.b].map(|side| side.goal.survive.as_deref().copied().unwrap_or(0));
        keys.rules.combat.max_rounds = goals.into_iter().fold(keys.rules.combat.max_rounds, i32::max);
    }
    if keys.kind == Some(Kind::Battle) {
        hand_down(&mut keys.a.value, "a", diagnostics);
        hand_down(&mut keys.b.value, "b", diagnostics);
    }
}

/// A sheet that does not say which an item is offers it as both equipment and ability.
fn list_items_once(keys: &mut Keys, tree: &Node) {
    let listed: BTreeSet<_> =
        keys.units.0.values().flat_map(|unit| &unit.abilities).map(|id| id.value.clone()).collect();
    let node = |table: &str, id: &str| tree.get(table).and_then(|items| items.get(id));
    keys.abilities.retain(|id, _| listed.contains(id) || node("abilities", id) != node("equipment", id));
}

/// A side that has only squads gives its leader, tactic and medkits to the one squad that can be meant.
fn hand_down(side: &mut Side, key: &str, diagnostics: &mut Diagnostics) {
    if !side.units.is_empty() || side.squads.is_empty() {
        return;
    }
    let mut give = |name: &str, place: &Place, fits: &dyn Fn(&Squad) -> bool, take: &dyn Fn(&mut Squad)| {
        let ids = list(side.squads.keys().map(|id| format!("[{key}.squads.{id}]")), "or");
        match &mut side.squads.values_mut().filter(|squad| fits(squad)).collect::<Vec<_>>()[..] {
            [squad] => take(&mut squad.value),
            _ => {
                let message = format!(
                    "side {key} has no units of its own, and it is not plain which squad `{name}` is for"
                );
                diagnostics.error(place, message, format!("move it under {ids}"));
            }
        }
    };
    if let Some(leader) = side.leader.take() {
        let fits = |squad: &Squad| {
            squad.leader.as_ref().map_or(squad.units.contains_key(&*leader), |own| **own == *leader)
        };
        give("leader", &leader.place, &fits, &|squad| squad.leader = Some(leader.clone()));
    }
    let (tactic, medkits) = (&side.tactic, &side.medkits);
    if **tactic != Tactic::None {
        let fits = |squad: &Squad| squad.leader.is_some() && [Tactic::None, **tactic].contains(&squad.tactic);
        give("tactic", &tactic.place, &fits, &|squad| squad.tactic = tactic.clone());
    }
    if **medkits > 0 {
        give("medkits", &medkits.place, &|squad| *squad.medkits == 0, &|squad| {
            squad.medkits = medkits.clone()
        });
    }
    side.tactic.value = Tactic::None;
}

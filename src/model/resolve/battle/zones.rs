//! The field, and the zones that squads and goals name.

use crate::map::{Map, Zone};
use crate::scenario::{Field, MapField};
use crate::spec::{FullSquad, Stance};
use crate::{Advice, Diagnostics, Place, Placed, SideId, Spec, list};
use std::collections::BTreeMap;

pub fn field(spec: &Spec) -> Field {
    let Some(map) = spec.map.get() else { return Field::Line { distance: *spec.field.distance } };
    let cover = &spec.rules.cover;
    Field::Map(MapField {
        map: map.clone(),
        sight: spec.field.sight.unwrap_or(i32::MAX),
        cover: [0, cover.light, cover.heavy],
        light_concealment: cover.light_concealment,
    })
}

/// The zone that a key names, if the map has it.
pub fn named<'a>(spec: &'a Spec, name: &str) -> Option<&'a Zone> {
    spec.map.get()?.zone(name.trim().parse().ok()?)
}

/// The zone in which a squad starts.
pub fn start<'a>(spec: &'a Spec, side: SideId, squad: FullSquad) -> Option<&'a Zone> {
    named(spec, squad.at.map_or(side.key(), |at| at))
}

pub fn check(spec: &Spec) -> Diagnostics {
    let mut errors = Diagnostics::default();
    for (index, side) in SideId::each(spec.sides()) {
        let of_squads = side.listed_squads().flat_map(|squad| [("at", squad.at), ("goes_to", squad.goes_to)]);
        let plans = side.listed_squads().flat_map(|squad| squad.plans[0].values());
        let of_plans = plans.map(|plan| ("goes_to", plan.goes_to.as_ref().filter(|zone| !zone.is_empty())));
        for (key, name) in of_squads.chain(of_plans).chain([("take", side.goal.take.as_ref())]) {
            name.inspect(|name| check_name(spec, key, name, &mut errors));
        }
        if side.goal.take.is_none() && side.goal.rounds.place.is_known() {
            let help = Advice::SetTake
                .or("add the zone, as in take = \"X\"; to last so many rounds, write `survive`");
            errors.error(&side.goal.rounds.place, "`rounds` says how long to hold the zone of `take`", help);
        }
        if let Some(by) = side.goal.by.as_ref().filter(|_| side.goal.take.is_none()) {
            errors.error(
                &by.place,
                "`by` says who can take the zone of `take`",
                Advice::SetTake.or("add the zone, as in take = \"X\""),
            );
        }
        for squad in side.fielded_squads() {
            let has_zone = |id: &str| squad.goes_to_of(id).is_some_and(|zone| !zone.is_empty());
            let rushers =
                squad.fielded().map(|(id, _)| id).filter(|id| **squad.stance_of(id) == Stance::Rush);
            let Some(id) = rushers.min_by_key(|id| has_zone(id)) else { continue };
            let (subject, place) = (squad.subject(index.key()), &squad.stance_of(id).place);
            if spec.map.grid.is_none() {
                errors.error(
                    place,
                    "the stance `rush` needs a map",
                    Advice::DrawMap.or("draw one in `map.grid`") + ", or use `charge`",
                );
            } else if !has_zone(id) {
                errors.error(
                    place,
                    format!("{subject} rushes, but has no zone to rush to"),
                    "add goes_to = \"X\"",
                );
            }
        }
    }
    spec.map.get().inspect(|map| check_room(spec, map, &mut errors));
    errors
}

fn check_name(spec: &Spec, key: &str, name: &Placed<String>, errors: &mut Diagnostics) {
    if spec.map.grid.is_none() {
        let message = format!("`{key}` names a zone of a map, and this battle has none");
        errors.error(
            &name.place,
            message,
            Advice::DrawMap.or("draw one in `map.grid`") + ", or take this away",
        );
    } else if let Some(map) = spec.map.get().filter(|_| named(spec, name).is_none()) {
        errors.error(&name.place, format!("the map has no zone `{}`", **name), missing_zone_help(map, name));
    }
}

fn missing_zone_help(map: &Map, name: &str) -> String {
    let other_case = map.zones().iter().find(|zone| zone.name.to_lowercase().eq(name.to_lowercase().chars()));
    let zones = list(map.zones().iter().map(|zone| format!("`{}`", zone.name)), "or");
    let draw = match name.trim().parse::<char>() {
        Ok(sign) if sign.is_alphanumeric() => {
            Advice::PaintZone.or(format!("write `{sign}`")) + " on some of its open squares"
        }
        _ => "a zone is one letter or digit, written on open squares".into(),
    };
    match other_case {
        Some(zone) => format!("case matters: did you mean `{}`, at {}?", zone.name, zone.squares[0]),
        None if zones.is_empty() => draw,
        None => format!("{draw}, or name {zones}"),
    }
}

/// Every unit that is there from the start needs a square. Those that arrive later can wait for one.
fn check_room(spec: &Spec, map: &Map, errors: &mut Diagnostics) {
    let mut starters = BTreeMap::<char, (i64, Place)>::new();
    let grid_place = spec.map.grid.as_ref().map(|grid| grid.place.clone()).unwrap_or_default();
    for (side, key) in SideId::each(["a", "b"]) {
        for squad in spec.sides()[side].fielded_squads() {
            match start(spec, side, squad) {
                Some(zone) if squad.arrives.is_none() => {
                    let (count, place) = starters.entry(zone.name).or_default();
                    *count += squad.fielded().map(|(_, count)| i64::from(count)).sum::<i64>();
                    *place = squad.units.place.or(&grid_place).clone();
                }
                None if squad.at.is_none() => {
                    let message = format!("the map has no zone `{key}`, where {} starts", squad.subject(key));
                    let help = missing_zone_help(map, key)
                        + if map.zones().is_empty() { "" } else { " (`at` sets the zone)" };
                    errors.error(&grid_place, message, help);
                }
                _ => {}
            }
        }
    }
    for (zone, (count, place)) in starters.iter().filter_map(|(&name, units)| Some((map.zone(name)?, units)))
    {
        let (name, room) = (zone.name, zone.squares.len());
        if *count > room as i64 {
            let message = format!(
                "{count} units start in zone `{name}`, at {}, which has room for {room}",
                zone.squares[0]
            );
            errors.error(
                place,
                message,
                format!(
                    "{} on {} more of the map's squares, or field fewer",
                    Advice::PaintZone.or(format!("write `{name}`")),
                    count - room as i64
                ),
            );
        }
    }
}

//! What a battle on a map may say, but can hardly mean.

use super::zones;
use crate::map::{Map, Square, Terrain};
use crate::scenario::{Battle, PlanKey, Unit};
use crate::spec::{FullSquad, Stance};
use crate::{Advice, Diagnostics, Place, SideId, Spec};

pub fn add(spec: &Spec, battle: &Battle, warnings: &mut Diagnostics) {
    let Some(map) = battle.field.map() else { return };
    // What an included file sets may be meant for the line, in other scenarios.
    let is_own =
        |place: &Place| place.is_known() && (!place.has_lines() || place.name() == spec.place.name());
    if is_own(&spec.field.distance.place) {
        let help = "take it away; the zones say where the sides start";
        warnings.warning(&spec.field.distance.place, "`field.distance` does nothing on a map", help);
    }
    for (index, side) in SideId::each(spec.sides()) {
        for squad in side.listed_squads().filter(|squad| is_own(&squad.cover.place)) {
            warnings.warning(
                &squad.cover.place,
                "`cover` does nothing on a map",
                Advice::DrawCover.or("take it away, and draw `-` or `=` in the grid"),
            );
        }
        let goes_there = |zone: char| {
            let may_choose =
                |unit: &Unit| unit.freedom.as_ref().is_some_and(|it| it.allows(&PlanKey::GoesTo));
            battle.sides[index].units.iter().any(|unit| may_choose(unit) || unit.plan.goes_to == Some(zone))
        };
        if let Some((take, goal)) = side.goal.take.as_ref().zip(battle.sides[index].goal.take)
            && !goes_there(goal.zone)
        {
            let message =
                format!("side {} must take `{}`, but none of its squads goes there", index.key(), goal.zone);
            warnings.warning(
                &take.place,
                message,
                Advice::SetGoesTo.or(format!("give the side or a squad goes_to = \"{}\"", goal.zone)),
            );
        }
        for (number, squad) in side.fielded_squads().enumerate() {
            let units = battle.sides[index].units.iter().filter(|unit| unit.squad == number);
            let reach = units.map(|unit| unit.reach(true)).fold(0, i32::max);
            warn_of_walks(spec, map, index, squad, reach, warnings);
        }
    }
}

fn warn_of_walks(
    spec: &Spec,
    map: &Map,
    side: SideId,
    squad: FullSquad,
    reach: i32,
    warnings: &mut Diagnostics,
) {
    let Some(zone) = zones::start(spec, side, squad) else { return };
    let (subject, starts) = (squad.subject(side.key()), one_of_each_region(map, &zone.squares));
    let place = squad
        .at
        .map(|at| &at.place)
        .or(spec.map.grid.as_ref().map(|grid| &grid.place))
        .unwrap_or(&spec.place);
    let help =
        "open a way in the grid: a diagonal step needs both squares beside it to be free of `#` and `~`";
    let enemies = spec.sides()[side.other()].fielded_squads();
    let enemies = enemies
        .filter_map(|enemy| Some((zones::start(spec, side.other(), enemy)?, **enemy.stance == Stance::Hold)));
    let enemies: Vec<_> =
        enemies.map(|(zone, holds)| (zone.name, one_of_each_region(map, &zone.squares), holds)).collect();
    let can_hold_enemy = |square: Square| {
        let is_at = |(zone, starts, holds): &(char, Vec<Square>, bool)| match holds {
            true => map.grid().sign(square) == *zone,
            false => starts.iter().any(|&start| map.connects(start, square)),
        };
        enemies.iter().any(is_at)
    };
    let enemy_starts = enemies.iter().flat_map(|(_, starts, _)| starts);
    let meets_enemy = |start: Square| enemy_starts.clone().any(|&enemy| map.connects(start, enemy));
    if let Some(start) =
        starts.iter().find(|&&start| !meets_enemy(start) && !shoots_across(map, start, reach, can_hold_enemy))
    {
        let message = format!(
            "no walk leads {subject} from zone `{}` ({start}) to a place where it could attack",
            zone.name
        );
        warnings.warning(place, message, help);
    }
    if let Some((name, goal)) = squad.goes_to.and_then(|name| Some((name, zones::named(spec, name)?)))
        && let Some(start) =
            starts.iter().find(|&&start| !goal.squares.iter().any(|&square| map.connects(start, square)))
    {
        let message =
            format!("no walk leads {subject} from zone `{}` ({start}) to zone `{}`", zone.name, goal.name);
        warnings.warning(&name.place, message, help);
    }
}

fn one_of_each_region(map: &Map, squares: &[Square]) -> Vec<Square> {
    let mut kept: Vec<Square> = Vec::new();
    for &square in squares {
        if !kept.iter().any(|&other| map.connects(square, other)) {
            kept.push(square);
        }
    }
    kept
}

/// Sight passes between squares that have no way between them only over water, so the shores are tried.
fn shoots_across(map: &Map, start: Square, reach: i32, is_target: impl Fn(Square) -> bool) -> bool {
    let grid = map.grid();
    let water = grid.squares().filter(|&square| grid.terrain(square) == Terrain::Water);
    let shore: std::collections::BTreeSet<_> =
        water.flat_map(|water| grid.within(water, 0)).filter(|&square| map.connects(start, square)).collect();
    shore
        .into_iter()
        .any(|own| grid.within(own, reach).any(|other| map.in_sight(own, other) && is_target(other)))
}

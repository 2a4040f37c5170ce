//! Simple play on a map: when a unit moves, and to which square.

use crate::model::map::{Map, Options, Square};
use crate::model::spec::{Stance, Tactic};
use crate::rules::Chance;
use crate::rules::battle::{Action, View};

/// The move of a unit that rushes, or that is cautious, where it comes before attacking.
pub fn before_attacking(view: View, map: &Map, who: usize, chance: &mut impl Chance) -> Option<Action> {
    let square = match view.squad(who).stance {
        Stance::Rush if !view.is_engaged(who) => rush(view, map, who, &mut |count| chance.pick(count)),
        Stance::Cautious if !view.fighter(who).moved => {
            take_cover(view, map, who, &mut |count| chance.pick(count))
        }
        _ => None,
    };
    square.map(|square| Action::Move(square.place()))
}

/// The move of a unit that has no enemy within reach.
pub fn advance(view: View, map: &Map, who: usize, chance: &mut impl Chance) -> Action {
    let square = approach(view, map, who, &mut |count| chance.pick(count));
    square
        .filter(|&square| square != view.square(who))
        .map_or(Action::End, |square| Action::Move(square.place()))
}

/// Draws one of so many lots.
type Pick<'a> = &'a mut dyn FnMut(usize) -> usize;

fn rush(view: View, map: &Map, who: usize, pick: Pick) -> Option<Square> {
    let zone = map.zone(view.squad(who).goes_to.filter(|&zone| !view.is_in_zone(who, zone))?)?;
    let enemies = view.squares(view.enemy_side(who));
    let mut options = view.options(map, who, &enemies);
    options.keep_nearest_to(zone);
    (!options.contains(view.square(who))).then(|| {
        options.keep_least_exposed();
        settle(&mut options, pick)
    })
}

fn take_cover(view: View, map: &Map, who: usize, pick: Pick) -> Option<Square> {
    const WITHOUT_COVER: i32 = 3;
    let (here, enemies, reach) = (view.square(who), view.squares(view.enemy_side(who)), view.reach(who));
    let (mut exposure, mut is_bare, mut nearest) = (0, false, i32::MAX);
    for &enemy in &enemies {
        let added = map.sight(enemy).exposure(here);
        exposure += added;
        is_bare |= added == WITHOUT_COVER;
        nearest = nearest.min(if added > 0 { enemy.gap(here) } else { i32::MAX });
    }
    if !is_bare || nearest == 0 || nearest > reach {
        return None;
    }
    let mut options = view.options(map, who, &enemies);
    options.keep_firing(reach);
    options.keep_less_exposed(exposure).then(|| fire(view, who, &mut options, pick))
}

fn approach(view: View, map: &Map, who: usize, pick: Pick) -> Option<Square> {
    let squad = view.squad(who);
    if squad.stance == Stance::Hold || squad.goes_to.is_some_and(|zone| view.is_in_zone(who, zone)) {
        return None;
    }
    let enemies = view.squares(view.enemy_side(who));
    let mut options = view.options(map, who, &enemies);
    if options.keep_firing(view.reach(who)) {
        return Some(fire(view, who, &mut options, pick));
    } else if let Some(zone) = squad.goes_to {
        options.keep_nearest_to(map.zone(zone)?);
        options.keep_least_exposed();
    } else if enemies.is_empty() {
        return None;
    } else {
        options.keep_nearest_to_enemies();
        options.keep_least_exposed();
        options.keep_least_by(|square| {
            enemies.iter().map(|&enemy| square.straight(enemy)).fold(i32::MAX, i32::min)
        });
    }
    Some(settle(&mut options, pick))
}

/// The best of some firing options.
fn fire(view: View, who: usize, options: &mut Options, pick: Pick) -> Square {
    if view.order(who, Tactic::Flank).is_some() {
        options.keep_flanking(view.reach(who), view.allies_with_reach(who));
    }
    options.keep_least_exposed();
    settle(options, pick)
}

/// Any of the options that take the fewest steps.
fn settle(options: &mut Options, pick: Pick) -> Square {
    options.keep_fewest_steps();
    options.iter().nth(pick(options.iter().count())).expect("one is picked of so many")
}

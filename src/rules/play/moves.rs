//! Simple play on a map: when a unit moves, and to which square. Smart play has the same moves, and more.

use crate::Chance;
use crate::battle::{Action, View};
use model::map::{Map, Options, Square};
use model::spec::{Stance, Tactic};
use smallvec::SmallVec;

/// The move of a unit that rushes, or that is cautious, where it comes before attacking. `range` is its
/// [`View::attack_range`], which is 0 only if it is engaged.
#[inline]
pub fn before_attacking(
    view: View,
    map: &Map,
    who: usize,
    range: Option<i32>,
    chance: &mut impl Chance,
) -> Option<Action> {
    let pick = &mut |count| chance.pick(count);
    let square = match (view.squad(who).stance, range) {
        (Stance::Rush, None | Some(1..)) => rush(view, map, who, view.squad(who).goes_to?, pick),
        (Stance::Cautious, Some(reach @ 1..)) if !view.fighter(who).moved => {
            take_cover(view, map, who, reach, pick)
        }
        _ => None,
    };
    square.map(|square| Action::Move(square.place()))
}

/// The move of a unit that has no enemy within reach.
pub fn advance(view: View, map: &Map, who: usize, chance: &mut impl Chance) -> Action {
    let square =
        approach(view, map, who, view.squad(who).goes_to, view.reach(who), &mut |count| chance.pick(count));
    square
        .filter(|&square| square != view.square(who))
        .map_or(Action::End, |square| Action::Move(square.place()))
}

/// Draws one of so many lots.
pub type Pick<'a> = &'a mut dyn FnMut(usize) -> usize;

pub fn rush(view: View, map: &Map, who: usize, zone: char, pick: Pick) -> Option<Square> {
    let zone = map.zone(Some(zone).filter(|&zone| !view.is_in_zone(who, zone))?)?;
    let enemies = view.squares(view.enemy_side(who));
    let mut options = view.options(map, who, &enemies);
    options.keep_nearest_to(zone);
    (!options.contains(view.square(who))).then(|| {
        options.keep_least_exposed();
        settle(&mut options, pick)
    })
}

/// For a unit that is not engaged, and has an enemy within `reach`.
pub fn take_cover(view: View, map: &Map, who: usize, reach: i32, pick: Pick) -> Option<Square> {
    const WITHOUT_COVER: i32 = 3;
    let (here, enemies) = (view.square(who), view.squares(view.enemy_side(who)));
    let (mut exposure, mut worst) = (0, 0);
    for &enemy in &enemies {
        let added = map.sight(enemy).exposure(here);
        (exposure, worst) = (exposure + added, added.max(worst));
    }
    if worst < WITHOUT_COVER {
        return None;
    }
    let mut options = view.options(map, who, &enemies);
    (options.keep_less_exposed(exposure) && options.keep_firing(reach))
        .then(|| fire(view, who, &mut options, pick))
}

pub fn approach(
    view: View,
    map: &Map,
    who: usize,
    goes_to: Option<char>,
    reach: i32,
    pick: Pick,
) -> Option<Square> {
    if view.squad(who).stance == Stance::Hold || goes_to.is_some_and(|zone| view.is_in_zone(who, zone)) {
        return None;
    }
    let enemies = view.squares(view.enemy_side(who));
    let mut options = view.options(map, who, &enemies);
    if options.keep_firing(reach) {
        return Some(fire(view, who, &mut options, pick));
    } else if let Some(zone) = goes_to {
        options.keep_nearest_to(map.zone(zone)?);
        options.keep_least_exposed();
    } else if enemies.is_empty() {
        return None;
    } else {
        options.keep_nearest_to_enemies();
        options.keep_least_exposed();
        if options.only().is_none() {
            options.keep_least_by(|square| {
                enemies.iter().map(|&enemy| square.straight(enemy)).fold(i32::MAX, i32::min)
            });
        }
    }
    Some(settle(&mut options, pick))
}

/// The best of some firing options.
fn fire(view: View, who: usize, options: &mut Options, pick: Pick) -> Square {
    if view.order(who, Tactic::Flank).is_some() {
        let mut allies = SmallVec::<[_; 32]>::new();
        view.allies_with_reach(who).for_each(|ally| allies.push(ally));
        options.keep_flanking(view.reach(who), &allies);
    }
    options.keep_least_exposed();
    settle(options, pick)
}

/// Any of the options that take the fewest steps.
pub fn settle(options: &mut Options, pick: Pick) -> Square {
    options.keep_fewest_steps();
    options.draw(pick)
}

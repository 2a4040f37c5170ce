//! On a map: when a unit moves, and to which square.

use crate::battle::{Action, View};
use model::map::{Map, Options, Square};
use model::scenario::Decision;
use model::spec::{Stance, Tactic};
use smallvec::SmallVec;

/// Draws one of so many lots.
pub type Pick<'a> = &'a mut dyn FnMut(usize) -> usize;

/// For a unit that is not engaged.
#[inline]
pub fn rush(view: View, map: &Map, who: usize, pick: Pick) -> Option<Action> {
    let plan = &view.unit(who).plan;
    let zone = plan.goes_to.filter(|&zone| plan.stance == Stance::Rush && !view.is_in_zone(who, zone))?;
    let zone = map.zone(zone).filter(|_| view.allows(who, Decision::AdvanceIf))?;
    let enemies = view.squares(view.enemy_side(who));
    head_for(view, who, &zone.squares, view.options(map, who, &enemies), pick, &|options| {
        options.keep_nearest_to(zone);
        if !options.contains(view.square(who)) {
            options.keep_least_exposed();
        }
    })
}

/// For a unit that is not engaged, and has an enemy within `reach`.
#[inline]
pub fn take_cover(view: View, map: &Map, who: usize, reach: i32, pick: Pick) -> Option<Action> {
    const WITHOUT_COVER: i32 = 3;
    if view.unit(who).plan.stance != Stance::Cautious || view.fighter(who).moved {
        return None;
    }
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
        .then(|| Action::Move(fire(view, who, &mut options, pick).place()))
}

/// For a unit that has no enemy within `stop`.
pub fn advance(view: View, map: &Map, who: usize, stop: i32, pick: Pick) -> Option<Action> {
    let plan = &view.unit(who).plan;
    let has_arrived = plan.goes_to.is_some_and(|zone| view.is_in_zone(who, zone));
    if plan.stance == Stance::Hold || has_arrived || !view.allows(who, Decision::AdvanceIf) {
        return None;
    }
    let enemies = view.squares(view.enemy_side(who));
    let mut options = view.options(map, who, &enemies);
    if options.keep_firing(stop) {
        return Some(Action::Move(fire(view, who, &mut options, pick).place()));
    }
    match plan.goes_to.and_then(|zone| map.zone(zone)) {
        Some(zone) => head_for(view, who, &zone.squares, options, pick, &|options| {
            options.keep_nearest_to(zone);
            options.keep_least_exposed();
        }),
        None if enemies.is_empty() => None,
        None => head_for(view, who, &enemies, options, pick, &|options| {
            options.keep_nearest_to_enemies();
            options.keep_least_exposed();
            if options.only().is_none() {
                options.keep_least_by(|square| {
                    enemies.iter().map(|&enemy| square.straight(enemy)).fold(i32::MAX, i32::min)
                });
            }
        }),
    }
}

/// A move by the `short_way`, unless that is blocked and the unit goes round. Once it does, it keeps to its way,
/// or it would be drawn back to the queue. `None` if it stays.
#[inline(always)]
fn head_for(
    view: View,
    who: usize,
    targets: &[Square],
    mut options: Options,
    pick: Pick,
    short_way: &impl Fn(&mut Options),
) -> Option<Action> {
    let (here, is_going_round) = (view.square(who), view.fighter(who).is_going_round);
    let all = view.unit(who).plan.goes_round.then(|| options.clone());
    let way_round = |mut options: Options, pick: Pick| {
        let others = view.state.fighters.iter().filter(|it| it.fights() && it.square() != here);
        let in_the_way = others.filter(|it| !it.is_going_round || it.side != view.fighter(who).side);
        options
            .keep_nearest_round(targets, in_the_way.map(|it| it.square()))
            .then(|| settle(&mut options, pick))
    };
    let detour = |square: Square| (square != here).then_some(Action::GoRound(square.place()));
    if is_going_round && let Some(square) = way_round(options.clone(), pick) {
        return detour(square);
    }
    short_way(&mut options);
    match settle(&mut options, pick) {
        square if square != here => Some(Action::Move(square.place())),
        _ => detour(way_round(all.filter(|_| !is_going_round)?, pick)?),
    }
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

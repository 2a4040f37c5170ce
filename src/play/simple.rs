//! Simple play: the first thing that applies, from a fixed list.

use super::{Policy, moves};
use crate::model::scenario::{BLEEDING, Expr};
use crate::model::spec::{At, Targeting};
use crate::rules::Chance;
use crate::rules::battle::{Action, Fighter, Scene, View};

pub struct Simple;

impl Policy for Simple {
    #[inline(always)]
    fn choose(&self, view: View, who: usize, chance: &mut impl Chance) -> Action {
        let (fighter, unit) = (view.fighter(who), view.unit(who));
        if let Some(action) = unit.abilities.as_ref().and_then(|_| own_action(view, who)) {
            return action;
        }
        if view.may_use_medkit(who) && (fighter.has(BLEEDING) || 2 * fighter.health <= unit.health) {
            return Action::Medkit;
        }
        let map = view.battle.field.map();
        let action = map.and_then(|map| moves::before_attacking(view, map, who, chance));
        action.or_else(|| attack(view, who, chance)).unwrap_or_else(|| match map {
            Some(map) => moves::advance(view, map, who, chance),
            None => advance(view, who),
        })
    }
}

/// The first that it has somebody to use on, and of those the weakest.
#[inline(never)]
fn own_action(view: View, who: usize) -> Option<Action> {
    view.own_actions(who).filter(|(_, own)| !own.is_skipped).find_map(|(action, own)| {
        let side = view.fighter(who).side() ^ usize::from(own.at == At::Enemy);
        let on = match own.at {
            At::Holder => view.may_use_on(who, own, who).then_some(who),
            At::Ally | At::Enemy => view.weakest(side, |on, _| view.may_use_on(who, own, on)),
        };
        Some(Action::Use { action, on: on? })
    })
}

#[inline(always)]
fn attack(view: View, who: usize, chance: &mut impl Chance) -> Option<Action> {
    let (fighter, range) = (view.fighter(who), view.attack_range(who)?);
    let target = match &view.unit(who).prefer {
        None if view.squad(who).target == Targeting::Weakest => view.weakest_candidate(who, range),
        prefer => pick_preferred(view, who, range, prefer.as_ref(), chance),
    }?;
    Some(Action::Attack { target, arm: view.usual_arm(who, view.gap(fighter, view.fighter(target))) })
}

#[inline(never)]
fn pick_preferred(
    view: View,
    who: usize,
    range: i32,
    prefer: Option<&Expr>,
    chance: &mut impl Chance,
) -> Option<usize> {
    let Some(prefer) = prefer else {
        return pick(view, who, chance, |_, enemy| view.is_candidate(view.fighter(who), range, enemy));
    };
    let worth = |index: usize, enemy: &Fighter| {
        view.is_candidate(view.fighter(who), range, enemy)
            .then(|| view.value(prefer, &Scene::facing(who, index)))
    };
    let best = view
        .state
        .in_the_fight(view.enemy_side(who))
        .filter_map(|(index, enemy)| worth(index, enemy))
        .max()?;
    pick(view, who, chance, |index, enemy| worth(index, enemy) == Some(best))
}

/// The candidate that the squad's `target` picks.
#[inline(always)]
fn pick(
    view: View,
    who: usize,
    chance: &mut impl Chance,
    is_candidate: impl Fn(usize, &Fighter) -> bool,
) -> Option<usize> {
    let side = view.enemy_side(who);
    let leader = match view.squad(who).target {
        Targeting::Weakest => None,
        Targeting::Leader => view.weakest(side, |index, enemy| enemy.leads && is_candidate(index, enemy)),
        Targeting::Random => {
            let enemies = view.state.among(view.state.sides[side].fighters);
            let mut candidates = enemies.filter(|(index, enemy)| is_candidate(*index, enemy));
            return candidates.nth(chance.pick(candidates.clone().count())).map(|(index, _)| index);
        }
    };
    leader.or_else(|| view.weakest(side, &is_candidate))
}

/// On the line: forward, until the nearest enemy is within reach.
#[inline(always)]
fn advance(view: View, who: usize) -> Action {
    match view.nearest(who).map_or(0, |gap| view.speed(who).min(gap - view.reach(who))) {
        0 => Action::End,
        paces => Action::Move(view.fighter(who).place + paces),
    }
}

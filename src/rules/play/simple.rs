//! Simple play: the first thing that applies, from a fixed list.

use super::{Policy, moves};
use crate::Chance;
use crate::battle::{Action, Scene, View};
use model::map::Map;
use model::scenario::{BLEEDING, Expr};
use model::spec::{At, Targeting};
use smallvec::SmallVec;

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
        match view.battle.field.map() {
            Some(map) => on_map(view, map, who, chance),
            None => attack(view, who, chance).unwrap_or_else(|| advance(view, who)),
        }
    }
}

fn on_map(view: View, map: &Map, who: usize, chance: &mut impl Chance) -> Action {
    let in_range = view.weakest_in_range(map, who);
    if let Some(action) = moves::before_attacking(view, map, who, in_range.map(|(range, _)| range), chance) {
        return action;
    }
    let Some((range, target)) = in_range else { return moves::advance(view, map, who, chance) };
    let (fighter, enemy) = (view.fighter(who), view.fighter(target));
    let takes_weakest = view.squad(who).target == Targeting::Weakest && view.unit(who).prefer.is_none();
    if takes_weakest && (!enemy.leads || view.is_candidate(fighter, range, enemy)) {
        return Action::Attack { target, arm: view.usual_arm(who, view.gap(fighter, enemy)) };
    }
    attack_within(view, who, range, chance).unwrap_or(Action::End)
}

/// The first that it has somebody to use on, and of those the weakest.
fn own_action(view: View, who: usize) -> Option<Action> {
    view.own_actions(who).filter(|(_, own)| !own.is_skipped).find_map(|(action, own)| {
        let side = view.fighter(who).side.other_if(own.at == At::Enemy);
        let on = match own.at {
            At::Holder => view.may_use_on(who, own, who).then_some(who),
            At::Ally | At::Enemy => view.weakest(side, |on, _| view.may_use_on(who, own, on)),
        };
        Some(Action::Use { action, on: on? })
    })
}

#[inline]
fn attack(view: View, who: usize, chance: &mut impl Chance) -> Option<Action> {
    attack_within(view, who, view.attack_range(who)?, chance)
}

#[inline]
fn attack_within(view: View, who: usize, range: i32, chance: &mut impl Chance) -> Option<Action> {
    let fighter = view.fighter(who);
    let target = match &view.unit(who).prefer {
        None if view.squad(who).target == Targeting::Weakest => {
            view.weakest(view.enemy_side(who), |_, enemy| view.is_candidate(fighter, range, enemy))
        }
        prefer => pick_preferred(view, who, range, prefer.as_ref(), chance),
    }?;
    Some(Action::Attack { target, arm: view.usual_arm(who, view.gap(fighter, view.fighter(target))) })
}

/// Of the candidates with the highest `prefer`, the one that the squad's `target` picks.
fn pick_preferred(
    view: View,
    who: usize,
    range: i32,
    prefer: Option<&Expr>,
    chance: &mut impl Chance,
) -> Option<usize> {
    let (fighter, targeting) = (view.fighter(who), view.squad(who).target);
    let (mut highest, mut equals) = ((i32::MIN, false), SmallVec::<[usize; 16]>::new());
    for (index, enemy) in view.state.in_the_fight(view.enemy_side(who)) {
        if view.is_candidate(fighter, range, enemy) {
            let preferred = prefer.map_or(0, |prefer| view.value(prefer, &Scene::facing(who, index)));
            let rank = (preferred, targeting == Targeting::Leader && enemy.leads);
            if rank > highest {
                highest = rank;
                equals.clear();
            }
            if rank == highest {
                equals.push(index);
            }
        }
    }
    match targeting {
        Targeting::Random => equals.get(chance.pick(equals.len())).copied(),
        _ => equals.iter().copied().min_by_key(|index| view.fighter(*index).strength()),
    }
}

/// On the line: forward, until the nearest enemy is within reach.
#[inline(always)]
fn advance(view: View, who: usize) -> Action {
    match view.nearest(who).map_or(0, |gap| view.speed(who).min(gap - view.reach(who))) {
        0 => Action::End,
        paces => Action::Move(view.fighter(who).place + paces),
    }
}

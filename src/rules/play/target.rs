//! Whom a unit attacks, and with what.

use super::moves::Pick;
use crate::battle::{Action, Scene, View};
use model::scenario::{Arm, Decision};
use model::spec::Targeting;
use smallvec::SmallVec;

/// `range` is its [`View::attack_range`]. `weakest` is the weakest enemy within that, if that is known.
pub fn attack(view: View, who: usize, range: i32, weakest: Option<usize>, pick: Pick) -> Option<Action> {
    let (fighter, plan) = (view.fighter(who), &view.unit(who).plan);
    let is_candidate = |enemy: usize| view.is_candidate(fighter, range, view.fighter(enemy));
    let takes_weakest = plan.target == Targeting::Weakest
        && plan.formula(Decision::Prefer).is_none()
        && !fighter.has(view.battle.conditions.must_attack);
    let target = match weakest {
        _ if !view.allows(who, Decision::AttackIf) => return None,
        Some(enemy) if takes_weakest && (!view.fighter(enemy).leads || is_candidate(enemy)) => enemy,
        _ => preferred(view, who, &is_candidate, pick)?,
    };
    Some(Action::Attack { target, arm: view.usual_arm(who, view.gap(fighter, view.fighter(target))) })
}

/// With the first special attack that it has saved for such an enemy as there now is.
#[inline]
pub fn saved_attack(view: View, who: usize, pick: Pick) -> Option<Action> {
    let mut saved = view
        .unit(who)
        .plan
        .saved
        .iter()
        .filter(|(slot, _)| view.is_loaded(who, *slot) && view.allows(who, Decision::AttackIf));
    saved.find_map(|(slot, when)| {
        let suits = |index: usize| {
            view.may_use_saved(who, *slot, view.fighter(index))
                && view.holds(when, &Scene::facing(who, index))
        };
        Some(Action::Attack { target: preferred(view, who, &suits, pick)?, arm: Arm::Special(*slot as u8) })
    })
}

/// Of the candidates with the highest `prefer`, the one that its `target` picks.
fn preferred(view: View, who: usize, is_candidate: &dyn Fn(usize) -> bool, pick: Pick) -> Option<usize> {
    let plan = &view.unit(who).plan;
    let prefer = plan.formula(Decision::Prefer);
    let (mut highest, mut equals) = ((i32::MIN, false), SmallVec::<[usize; 16]>::new());
    for (index, enemy) in
        view.state.in_the_fight(view.enemy_side(who)).filter(|(index, _)| is_candidate(*index))
    {
        let preferred = prefer.map_or(0, |prefer| view.value(prefer, &Scene::facing(who, index)));
        let rank = (preferred, plan.target == Targeting::Leader && enemy.leads);
        if rank > highest {
            highest = rank;
            equals.clear();
        }
        if rank == highest {
            equals.push(index);
        }
    }
    match plan.target {
        Targeting::Random if !equals.is_empty() => Some(equals[pick(equals.len())]),
        _ => equals.iter().copied().min_by_key(|index| view.fighter(*index).strength()),
    }
}

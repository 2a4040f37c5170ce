//! A unit does the first thing that applies, from a fixed list. Its plan says when each applies.

use super::moves::{self, Pick};
use super::{target, weighing};
use crate::battle::{Action, Scene, View};
use model::map::Map;
use model::scenario::{BLEEDING, Decision};
use model::spec::At;

/// A legal action for the unit whose turn it is.
pub fn choose(view: View, who: usize, pick: Pick) -> Action {
    if let Some(action) = view.unit(who).abilities.as_ref().and_then(|_| own_action(view, who)) {
        return action;
    }
    if view.may_use_medkit(who) && needs_medkit(view, who) {
        return Action::Medkit;
    }
    match view.battle.field.map() {
        Some(map) => on_map(view, map, who, pick),
        None => on_line(view, who, pick),
    }
}

/// The first that it has somebody to use on, and of those the weakest.
fn own_action(view: View, who: usize) -> Option<Action> {
    view.own_actions(who).find_map(|(action, own)| {
        let side = view.fighter(who).side.other_if(own.at == At::Enemy);
        let on = match own.at {
            At::Holder => view.may_use_on(who, own, who).then_some(who),
            At::Fallen => {
                let fallen = view
                    .state
                    .among(view.state.sides[side].fighters)
                    .filter(|(on, _)| view.may_use_on(who, own, *on));
                fallen.min_by_key(|(_, fighter)| fighter.strength()).map(|(on, _)| on)
            }
            At::Ally | At::Enemy => view.weakest(side, |on, _| view.may_use_on(who, own, on)),
        };
        Some(Action::Use { action, on: on? })
    })
}

fn needs_medkit(view: View, who: usize) -> bool {
    let fighter = view.fighter(who);
    let is_in_need = fighter.has(BLEEDING) || 2 * fighter.health <= view.unit(who).health;
    view.decide(who, Decision::MedkitIf).map_or(is_in_need, |holds| holds != 0)
}

fn on_line(view: View, who: usize, pick: Pick) -> Action {
    let Some(nearest) = view.nearest(who) else { return Action::End };
    let close_to = view.decide(who, Decision::CloseTo);
    let way = match view.decide(who, Decision::Bait) {
        Some(paces @ 1..) if nearest > 0 && is_level_at_the_front(view, who) => paces.min(nearest),
        _ if view.allows(who, Decision::AdvanceIf) => {
            nearest - close_to.unwrap_or_else(|| view.reach(who)).max(0)
        }
        _ => 0,
    };
    let paces = if way > 0 { way.min(view.speed(who)) } else { 0 };
    let moves = (paces > 0).then_some(Action::Move(view.fighter(who).place + paces));
    (moves.filter(|_| close_to.is_some()))
        .or_else(|| target::saved_attack(view, who, pick))
        .or(moves)
        .or_else(|| target::attack(view, who, view.attack_range(who)?, None, pick))
        .unwrap_or(Action::End)
}

/// No ally is further on, and some ally is as far.
fn is_level_at_the_front(view: View, who: usize) -> bool {
    let allies = view.state.in_the_fight(view.fighter(who).side).filter(|(ally, _)| *ally != who);
    allies.map(|(_, ally)| ally.place).max() == Some(view.fighter(who).place)
}

fn on_map(view: View, map: &Map, who: usize, pick: Pick) -> Action {
    let (range, weakest) = view.weakest_in_range(map, who).unzip();
    let attack = |pick: Pick| target::attack(view, who, range?, weakest, pick);
    let close_to =
        view.decide(who, Decision::CloseTo).map(|gap| gap.clamp(0, view.battle.field.widest_gap()));
    if let Some(weights) = view.unit(who).plan.weights {
        let saved = target::saved_attack(view, who, pick);
        return saved.unwrap_or_else(|| weighing::choose(view, map, who, weights, &attack, pick));
    }
    let is_there = close_to.map_or(range.is_some(), |gap| view.has_enemy_within(who, gap));
    let stop = close_to.unwrap_or_else(|| view.reach(who));
    let (hurries, advances) = (range != Some(0), !is_there);
    let advance = |pick: Pick| advances.then(|| moves::advance(view, map, who, stop, pick))?;
    (hurries.then(|| moves::rush(view, map, who, pick)).flatten())
        .or_else(|| close_to.and_then(|_| advance(pick)))
        .or_else(|| (hurries && is_there).then(|| moves::take_cover(view, map, who, stop, pick))?)
        .or_else(|| target::saved_attack(view, who, pick))
        .or_else(|| attack(pick))
        .or_else(|| close_to.is_none().then(|| advance(pick))?)
        .unwrap_or(Action::End)
}

impl View<'_> {
    /// `None` where the unit's plan has no formula for it.
    #[inline]
    pub(super) fn decide(self, who: usize, decision: Decision) -> Option<i32> {
        Some(self.value(self.unit(who).plan.formula(decision)?, &Scene::alone(who)))
    }

    #[inline]
    pub(super) fn allows(self, who: usize, decision: Decision) -> bool {
        self.decide(who, decision) != Some(0)
    }
}

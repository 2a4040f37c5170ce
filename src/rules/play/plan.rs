//! A unit does the first thing that applies, from a fixed list. Its plan says when each applies.

use super::moves::{Mover, Pick};
use super::{target, weighing};
use crate::battle::{Action, Scene, View};
use model::map::{Map, Squares};
use model::scenario::{BLEEDING, Decision};
use model::spec::{At, Stance, Tactic};
use smallvec::SmallVec;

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
    let (stance, hurries) = (view.unit(who).plan.stance, range != Some(0));
    let may_advance = || stance != Stance::Hold && view.allows(who, Decision::AdvanceIf);
    let rushes = hurries && stance == Stance::Rush && may_advance();
    let takes_cover = hurries && is_there && stance == Stance::Cautious && !view.fighter(who).moved;
    let advance = |pick: Pick| {
        (!is_there && may_advance()).then(|| as_mover(view, map, who, |it| it.advance(stop, pick)))?
    };
    (rushes.then(|| as_mover(view, map, who, |it| it.rush(pick))).flatten())
        .or_else(|| close_to.and_then(|_| advance(pick)))
        .or_else(|| takes_cover.then(|| as_mover(view, map, who, |it| it.take_cover(stop, pick)))?)
        .or_else(|| target::saved_attack(view, who, pick))
        .or_else(|| attack(pick))
        .or_else(|| close_to.is_none().then(|| advance(pick))?)
        .unwrap_or(Action::End)
}

#[inline(always)]
fn as_mover(
    view: View,
    map: &Map,
    who: usize,
    choose: impl FnOnce(&Mover) -> Option<Action>,
) -> Option<Action> {
    let (fighter, plan) = (view.fighter(who), &view.unit(who).plan);
    let side = || view.state.in_the_fight(fighter.side);
    let (mut going_round, mut flankers) = (Squares::new(), SmallVec::<[_; 32]>::new());
    if plan.goes_round {
        going_round.extend(side().filter(|(_, it)| it.is_going_round).map(|(_, it)| it.square()));
    }
    let flanks = view.order(who, Tactic::Flank).is_some();
    for (ally, it) in side().take_while(|_| flanks).filter(|(ally, _)| *ally != who) {
        flankers.push((it.square(), view.reach(ally)));
    }
    choose(&Mover {
        map,
        plan,
        here: fighter.square(),
        speed: view.speed(who),
        allies: &view.squares(fighter.side),
        enemies: &view.squares(fighter.side.other()),
        going_round: &going_round,
        flank: flanks.then(|| (view.reach(who), &flankers[..])),
    })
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

//! A policy chooses only what the law allows.

use super::invent::{self, Sort};
use super::{Control, Scenario, read};
use crate::block::Scorer;
use crate::derive_seed;
use crate::dice::Dice;
use crate::search::harm;
use model::SideId;
use model::choices::{Choice, Setting, SidePlan, kinds, tweaks};
use model::map::Map;
use model::scenario::{Battle, Harm, PlanKey};
use rayon::prelude::*;
use rules::battle::{Action, State, View};
use rules::{Chance, Game, Phase};
use std::sync::Arc;

#[test]
fn every_choice_is_legal_in_any_state_that_legal_play_reaches() {
    for sort in [
        Sort::Skirmish,
        Sort::Melee,
        Sort::Squads,
        Sort::Map,
        Sort::PlannedSquads,
        Sort::PlannedMap,
        Sort::TrickySquads,
        Sort::TrickyMap,
    ] {
        (0..150).into_par_iter().for_each(|seed| {
            let (Scenario::Battle(_), keys) = invent::scenario(sort, seed) else { unreachable!() };
            assert_choices_are_legal(&read(&keys).unerased_battle().unwrap(), sort, seed);
        });
    }
}

/// Each side follows a plan of many random changes, so that every kind of choice comes up.
#[test]
fn every_choice_of_any_plan_is_legal() {
    for sort in [Sort::Skirmish, Sort::Melee, Sort::Squads, Sort::Map] {
        (0..150).into_par_iter().for_each(|seed| {
            let mut keys = invent::scenario(sort, seed).1;
            for side in ["a", "b"] {
                keys[side]["play"] = "smart".into();
                if keys[side].get("leader").is_some() && seed % 2 == 0 {
                    keys[side]["tactic"] = "any".into();
                }
            }
            let mut battle = read(&keys).unerased_battle().unwrap();
            if sort == Sort::Map {
                for (side, harm) in SideId::each(harm::measure(&battle, seed, &Control::default()).unwrap()) {
                    battle.sides[side].harm =
                        Some(harm.into()).filter(|harm: &Arc<Harm>| !harm.attack.is_empty());
                }
            }
            let plans = SideId::BOTH.map(|side| {
                let mut start = SidePlan::new();
                for (kind, unit) in kinds(&battle, side) {
                    if seed % 3 == 0
                        && battle.sides[side].harm.is_some()
                        && battle.sides[side].units[unit].may_move()
                    {
                        let weight = |concern: usize| derive_seed(seed, (100 * unit + concern) as u64) as i8;
                        let setting = Setting::Weights(std::array::from_fn(weight));
                        start.insert((kind, PlanKey::Weights), Choice { setting, words: String::new() });
                    }
                }
                (0..seed % 30).fold(start, |plan, step| {
                    let tweaks = tweaks(&battle, side, &plan, true);
                    let tweak = tweaks.get(derive_seed(seed, step) as usize % tweaks.len().max(1));
                    tweak.map_or(plan.clone(), |tweak| tweak.of(&plan))
                })
            });
            let battle = battle.with_plans(plans.each_ref());
            assert_choices_are_legal(&battle, sort, seed);
        });
    }
}

/// Some actions are drawn from all the legal ones, which leads to states that the policy would never reach.
fn assert_choices_are_legal(battle: &Battle, sort: Sort, seed: u64) {
    let control = Control::default();
    let (mut dice, mut state) = (Dice::new(seed, Scorer::new(battle, &control)), battle.start());
    for _ in 0..1_000 {
        match state.chooser() {
            _ if state.phase == Phase::Over => state = battle.start(),
            None => rules::battle::advance(battle, &mut state, &mut dice),
            Some(who) => {
                let legal = View { battle, state: &state }.legal(who);
                let chosen =
                    rules::play::choose(View { battle, state: &state }, who, &mut |lots| dice.pick(lots));
                let as_law = if let Action::GoRound(place) = chosen { Action::Move(place) } else { chosen };
                assert!(legal.contains(&as_law), "{sort:?} {seed}: {chosen:?} is not among {legal:?}");
                let action = if dice.pick(4) == 0 { legal[dice.pick(legal.len())] } else { chosen };
                rules::battle::apply(battle, &mut state, action, &mut dice);
                battle.field.map().inspect(|map| assert_squares_are_free(map, &state));
            }
        }
    }
}

/// No unit stands in a wall, in water or on another.
fn assert_squares_are_free(map: &Map, state: &State) {
    let mut taken = std::collections::BTreeSet::new();
    for square in state.fighters.iter().filter(|fighter| fighter.fights()).map(|fighter| fighter.square()) {
        assert!(map.grid().terrain(square).can_be_entered() && taken.insert(square), "{square} of {map:#?}");
    }
}

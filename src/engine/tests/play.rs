//! The plans that a search finds: against every plain instruction, on every engine, and as keys.

use super::agreement::differences;
use super::invent::{self, Sort};
use super::{Engine, Scenario, play, read, resolve};
use crate::derive_seed;
use model::SideId;
use model::choices::{self, SidePlan};
use rayon::prelude::*;
use serde_json::{Value as Json, json};
use stats::Estimate;

/// Sets a key of side `a`, for all its squads.
fn with(keys: &Json, key: &str, value: Json) -> Json {
    let mut keys = keys.clone();
    let squads = keys["a"].get_mut("squads").and_then(Json::as_object_mut);
    squads.into_iter().flat_map(|squads| squads.values_mut()).for_each(|squad| squad[key] = value.clone());
    keys["a"][key] = value;
    keys
}

/// The files in which side `a` plays simply: in each way, and without each weapon, action or its medkits.
fn simple_ways(keys: &Json) -> Vec<Json> {
    let mut ways = vec![keys.clone(), with(keys, "medkits", 0.into())];
    for stance in ["advance", "charge", "cautious"] {
        let keys = with(keys, "stance", stance.into());
        ways.extend(["weakest", "leader", "random"].map(|target| with(&keys, "target", target.into())));
    }
    let items = ["equipment", "abilities"].into_iter().filter_map(|table| keys[table].as_object()).flatten();
    for (id, item) in items {
        ways.extend(item.get("actions").map(|_| with(keys, "skips", json!([id]))));
        // The law makes a unit use its blade at gap 0, and counts the modifiers of all that it carries.
        let is_optional = item.as_object().is_some_and(|item| item.len() == 1) && !id.ends_with("_blade");
        if let Some((unit @ ("a0" | "a1" | "a2"), _)) =
            id.split_once('_').filter(|_| is_optional && item.get("weapon").is_some())
        {
            let mut without = keys.clone();
            without["units"][unit]["equipment"].as_array_mut().unwrap().retain(|carried| carried != id);
            ways.push(without);
        }
    }
    ways
}

fn score(scenario: &Scenario, trials: u64, seed: u64) -> Estimate {
    play(scenario, Engine::Fast, trials, seed).unwrap().get("score.a")
}

/// A random battle that leaves every choice to its sides.
fn open_battle(sort: Sort, seed: u64) -> Json {
    let mut keys = invent::scenario(sort, seed).1;
    for side in ["a", "b"] {
        for table in [format!("/{side}"), format!("/{side}/squads/wing")] {
            if let Some(Json::Object(table)) = keys.pointer_mut(&table) {
                table.retain(|key, _| !["stance", "target", "prefer", "skips", "goes_to"].contains(&&**key));
            }
        }
    }
    keys["play"] = "sensible".into();
    keys
}

/// Side `a` plays so, against a simple enemy. No plain instruction may beat that by so much.
fn assert_beats_simple_ways(play: &str, sort: Sort, seed: u64, most: f64) {
    let (mut keys, trials) = (open_battle(sort, seed), if sort == Sort::Map { 4_000 } else { 16_000 });
    keys["play"] = "simple".into();
    let ways: indexmap::IndexSet<_> = simple_ways(&keys).iter().filter_map(resolve).collect();
    let ways = ways.iter().map(|way| (score(way, trials / 8, 1).value, way));
    let best = score(ways.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap().1, trials, 3);
    let found = score(&resolve(&with(&keys, "play", play.into())).unwrap(), trials, 2);
    let noise = 2.0 * (0.5 / trials as f64).sqrt();
    assert!(best.value - found.value < most + noise, "{play} {sort:?} {seed}: {found:?} against {best:?}");
}

#[test]
fn no_plain_instruction_beats_sensible_play() {
    for seed in 0..4 {
        assert_beats_simple_ways("sensible", Sort::Skirmish, seed, 0.03);
    }
}

#[test]
#[ignore = "slow"]
fn no_plain_instruction_beats_a_search_in_any_sort_of_battle() {
    for (sort, most) in [
        (Sort::Duel, 0.03),
        (Sort::Skirmish, 0.03),
        (Sort::Melee, 0.03),
        (Sort::Squads, 0.03),
        (Sort::Map, 0.05),
    ] {
        (4..10).into_par_iter().for_each(|seed| assert_beats_simple_ways("sensible", sort, seed, most));
        (0..2).into_par_iter().for_each(|seed| assert_beats_simple_ways("smart", sort, seed, 0.02));
    }
}

#[test]
#[ignore = "slow"]
fn the_interval_covers_what_other_searches_find() {
    let pairs = [Sort::Skirmish, Sort::Melee, Sort::Squads]
        .into_iter()
        .flat_map(|sort| (0..8).map(move |seed| (sort, seed)));
    let apart = pairs.filter(|(sort, seed)| {
        let scenario = resolve(&open_battle(*sort, *seed)).unwrap();
        let gap = score(&scenario, 20_000, 1).minus(score(&scenario, 20_000, 2));
        gap.low > 0.0 || gap.high < 0.0
    });
    let apart = Vec::from_iter(apart);
    assert!(apart.len() <= 3, "{apart:?}");
}

#[test]
fn the_keys_of_a_plan_give_the_battle_that_it_does() {
    for sort in [Sort::Skirmish, Sort::Melee, Sort::Squads, Sort::Map, Sort::TrickySkirmish] {
        (0..40).into_par_iter().for_each(|seed| {
            let mut keys = open_battle(sort, seed);
            keys["play"] = if seed % 3 == 0 { "smart" } else { "sensible" }.into();
            let Some(Scenario::Battle(open)) = resolve(&keys) else { unreachable!() };
            let plans = SideId::BOTH.map(|side| {
                (0..seed % 12).fold(SidePlan::new(), |plan, step| {
                    let tweaks = choices::tweaks(&open, side, &plan, true);
                    let tweak = tweaks.get(derive_seed(seed, step) as usize % tweaks.len().max(1));
                    tweak.map_or(plan.clone(), |tweak| tweak.of(&plan))
                })
            });
            let written = choices::keys(&read(&keys), plans.each_ref()).value.to_toml();
            let mut written: Json = toml::from_str(&format!("keys = {written}")).unwrap();
            lay_over(&mut keys, written["keys"].take());
            let battles = [
                read(&keys).resolve().unwrap_or_else(|it| panic!("{sort:?} {seed}: {it}")),
                Scenario::Battle(Box::new(open.with_plans(plans.each_ref()))),
            ];
            let [written, planned] =
                battles.each_ref().map(|it| play(it, Engine::Fast, 1_500, seed).unwrap());
            let differences = differences(&written, &planned);
            assert!(
                differences.is_empty(),
                "{sort:?} {seed}: {differences:#?}\n{}",
                toml::to_string(&keys).unwrap()
            );
        });
    }
}

fn lay_over(keys: &mut Json, more: Json) {
    match more {
        Json::Object(more) => more.into_iter().for_each(|(key, value)| lay_over(&mut keys[key], value)),
        value => *keys = value,
    }
}

#[test]
fn all_engines_play_the_same_plans() {
    let mut solved = 0;
    for seed in 0..8 {
        let mut keys = invent::scenario(Sort::Duel, seed).1;
        (keys["a"]["play"], keys["b"]["play"], keys["search"]) =
            ("smart".into(), "smart".into(), 1_000.into());
        keys["rules"]["combat"]["max_rounds"] = 6.into();
        let scenario = resolve(&keys).unwrap();
        let Some(exact) = play(&scenario, Engine::Exact, 1, seed) else { continue };
        solved += 1;
        for engine in [Engine::Fast, Engine::Dice] {
            let error = play(&scenario, engine, 4_000, seed).unwrap().get("score.a").value
                - exact.get("score.a").value;
            assert!(error.abs() < 4.0 * 0.5 / 4_000_f64.sqrt(), "{seed} on {engine:?}: {error}");
        }
    }
    assert!(solved >= 4);
}

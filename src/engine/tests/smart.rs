//! Smart play against every simple way, and on every engine.

use super::invent::{self, Sort};
use super::{Engine, Scenario, play, resolve};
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
    for stance in ["advance", "hold", "charge", "cautious"] {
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

/// The scores of smart play and of the best simple way, in a random scenario whose side `a` may move.
pub fn smart_and_simple(sort: Sort, seed: u64, search: u64, trials: u64) -> [Estimate; 2] {
    let mut keys = with(&invent::scenario(sort, seed).1, "stance", "advance".into());
    keys["search"] = search.into();
    let ways: indexmap::IndexSet<_> = simple_ways(&keys).iter().filter_map(resolve).collect();
    let ways = ways.iter().map(|way| (score(way, trials / 8, 1).value, way));
    let best = ways.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap().1;
    [score(&resolve(&with(&keys, "play", "smart".into())).unwrap(), trials, 2), score(best, trials, 3)]
}

#[test]
#[ignore = "slow"]
fn smart_play_is_never_two_points_worse_than_a_simple_way() {
    for sort in [Sort::Duel, Sort::Skirmish, Sort::Melee, Sort::Squads, Sort::Map] {
        (0..4).into_par_iter().for_each(|seed| {
            let [smart, simple] = smart_and_simple(sort, seed, 100_000, 8_000);
            assert!(smart.minus(simple).high > -0.02, "{sort:?} {seed}: {smart:?} against {simple:?}");
        });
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

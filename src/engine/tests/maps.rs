//! What must hold on any map, and single rules of a map held against the line.

use super::agreement::differences;
use super::invent::{self, Sort};
use super::{Effort, Engine, InstructionSet, Method, Summary, measures, play, play_on, resolve};
use model::Scenario;
use rayon::prelude::*;
use serde_json::{Value as Json, json};
use std::collections::BTreeMap;

fn exact(keys: &Json) -> Summary {
    play(&resolve(keys).unwrap(), Engine::Exact, 1, 0).unwrap()
}

#[track_caller]
fn assert_same(one: &Summary, other: &Summary, keys: &Json) {
    let names = |summary: &Summary| Vec::from_iter(summary.figures.iter().map(|figure| figure.name()));
    assert_eq!(names(one), names(other), "for {keys:#}");
    let [one, other] = [one, other].map(|summary| BTreeMap::from_iter(measures(summary)));
    for name in one.keys().chain(other.keys()) {
        // A distribution leaves off the numbers that never come up.
        let [a, b] = [&one, &other].map(|all| all.get(name).map_or(0.0, |it| it.value));
        assert!((a - b).abs() < 1e-9, "{name}: {a} and {b} for {keys:#}");
    }
}

#[test]
fn a_corridor_is_the_line() {
    let compared = (0..40).into_par_iter().filter(|&seed| {
        let (_, mut keys) = invent::scenario(if seed % 2 == 0 { Sort::Duel } else { Sort::GiftedDuel }, seed);
        for side in ["a", "b"] {
            (keys[side]["cover"], keys[side]["stealth"]) = ("none".into(), false.into());
        }
        let Some(line) = play(&resolve(&keys).unwrap(), Engine::Exact, 1, 0) else { return false };
        keys["map"] = json!({ "grid": format!("a{}b", ".".repeat(keys["field"]["distance"].as_u64().unwrap() as usize)) });
        let corridor = play(&resolve(&keys).unwrap(), Engine::Exact, 1, 0);
        corridor.inspect(|corridor| assert_same(&line, corridor, &keys)).is_some()
    });
    assert!(compared.count() >= 30);
}

#[test]
fn a_map_and_its_mirror_images_give_the_same_figures() {
    (0..12).into_par_iter().for_each(|seed| {
        let (scenario, mut keys) = invent::scenario(Sort::Map, seed);
        let rows: Vec<Vec<char>> =
            keys["map"]["grid"].as_str().unwrap().lines().map(|row| row.chars().collect()).collect();
        let mirrored: Vec<String> = match seed % 3 {
            0 => rows.iter().map(|row| row.iter().rev().collect()).collect(),
            1 => rows.iter().rev().map(String::from_iter).collect(),
            _ => (0..rows[0].len()).map(|x| rows.iter().map(|row| row[x]).collect()).collect(),
        };
        keys["map"]["grid"] = mirrored.join("\n").into();
        let [one, other] =
            [scenario, resolve(&keys).unwrap()].map(|it| play(&it, Engine::Fast, 4_000, seed).unwrap());
        assert_eq!(differences(&one, &other), [""; 0], "{keys:#}");
    });
}

/// A heat map has no intervals, so this goes by how several runs differ: in each layer's sum, and in where it lies.
fn assert_same_heat(scenario: &Scenario, keys: &Json) {
    const RUNS: u64 = 24;
    let sums = |set: Option<InstructionSet>, seed: u64| {
        let method = Method { engine: Engine::Fast, effort: Effort::Trials(64), seed };
        let heat = play_on(set, scenario, method).unwrap().heat;
        let weighted = |layer: &[f64], period: usize| {
            layer.iter().enumerate().map(|(square, value)| value * (square % period + 1) as f64).sum::<f64>()
        };
        let layers = heat.iter().flat_map(|side| side.layers());
        Vec::from_iter(layers.flat_map(|layer| [1, 3, layer.len()].map(|period| weighted(layer, period))))
    };
    let paths =
        [Some(InstructionSet::best()), None].map(|set| Vec::from_iter((0..RUNS).map(|seed| sums(set, seed))));
    for index in 0..paths[0][0].len() {
        let [(a, of_a), (b, of_b)] = paths.each_ref().map(|runs| {
            let mean = runs.iter().map(|run| run[index]).sum::<f64>() / RUNS as f64;
            (
                mean,
                runs.iter().map(|run| (run[index] - mean).powi(2)).sum::<f64>() / (RUNS * (RUNS - 1)) as f64,
            )
        });
        assert!((a - b).abs() <= 6.0 * (of_a + of_b).sqrt() + 1e-9, "{index}: {a} and {b} for {keys:#}");
    }
}

#[test]
fn the_lanes_draw_the_heat_maps_of_the_rules() {
    (0..16).into_par_iter().for_each(|seed| {
        let (scenario, keys) =
            invent::scenario(if seed % 2 == 0 { Sort::Map } else { Sort::TrickyMap }, seed);
        assert_same_heat(&scenario, &keys);
    });
}

#[test]
fn the_lanes_go_round_a_queue_as_the_rules_do() {
    let mut keys = duel(Some("aa.#...\naa.b...\naa.#.#.\n.###.#.\n......."));
    keys["units"]["brawler"] = json!({ "exempt": true, "tier": 1, "combat": 2 });
    keys["equipment"]["rifle"]["bonus"] = json!({ "health": 40 });
    let [queues, goes_round] = [false, true].map(|goes_round| {
        keys["a"] = json!({ "units": { "brawler": 6 }, "plan": { "brawler": { "goes_round": goes_round } } });
        keys["play"] = "simple".into();
        let scenario = resolve(&keys).unwrap();
        assert_same_heat(&scenario, &keys);
        play(&scenario, Engine::Fast, 500, 1).unwrap().heat[0].turns[28..].iter().sum::<f64>()
    });
    assert!(queues == 0.0 && goes_round > 1.0, "{queues} and {goes_round} turns in the last row");
}

fn duel(grid: Option<&str>) -> Json {
    let mut keys = json!({
        "kind": "battle", "a": { "units": { "gun": 1 }, "stance": "hold" }, "b": { "units": { "gun": 1 }, "stance": "hold" },
        "equipment": { "rifle": { "weapon": { "range": 9 } } }, "field": { "distance": 4 },
        "units": { "gun": { "exempt": true, "tier": 1, "combat": 3, "equipment": ["rifle"] } },
    });
    grid.inspect(|grid| keys["map"] = json!({ "grid": grid }));
    keys
}

#[test]
fn what_stands_next_to_a_unit_covers_and_conceals_it_as_on_the_line() {
    for (grid, cover) in [("a-...b", "light"), ("a=...b", "heavy"), ("a.=~.b", "none")] {
        for stealth in [false, true] {
            let [mut line, mut map] = [None, Some(grid)].map(duel);
            (line["a"]["cover"], line["a"]["stealth"], map["a"]["stealth"]) =
                (cover.into(), stealth.into(), stealth.into());
            assert_same(&exact(&line), &exact(&map), &map);
        }
    }
}

#[test]
fn a_zone_is_taken_after_its_rounds_and_before_the_other_side_has_survived() {
    let mut keys = duel(Some("a..X#b"));
    keys["a"] = json!({ "units": { "gun": 1 }, "goes_to": "X", "goal": { "take": "X", "rounds": 2 } });
    let ending = |keys: &Json| {
        ["win.a", "rounds", "ending.zone_taken"].map(|name| exact(keys).get(name).value.round())
    };
    // It has two steps a round.
    assert_eq!(ending(&keys), [1.0, 3.0, 1.0]);
    keys["b"]["goal"] = json!({ "survive": 3 });
    assert_eq!(ending(&keys), [1.0, 3.0, 1.0]);
    keys["b"]["goal"] = json!({ "survive": 2 });
    assert_eq!(ending(&keys), [0.0, 2.0, 0.0]);
}

#[test]
fn arrivals_that_find_no_free_square_wait_a_round() {
    let mut keys = duel(Some("a.XX#b"));
    keys["rules"] = json!({ "combat": { "max_rounds": 4 } });
    keys["a"] = json!({ "squads": { "late": { "units": { "gun": 2 }, "arrives": 2, "goes_to": "X" } } });
    let turns = &exact(&keys).heat[0].turns;
    // The first takes the one square in round 2, and the second in round 3.
    assert!((turns[0] - 2.0).abs() < 1e-9 && (turns.iter().sum::<f64>() - 5.0).abs() < 1e-9, "{turns:?}");
}

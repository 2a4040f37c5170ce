//! The engines give the same figures and distributions, within their sampling errors.

use super::invent::{self, Sort};
use super::{Effort, Engine, Method, Summary, measures, play, play_on};
use rayon::prelude::*;
use stats::Measure;
use std::collections::{BTreeMap, BTreeSet};

/// Plays so many scenarios on each engine, with so many trials, and on the scalar path.
/// `IFSIM_SOAK=20` plays twenty times as many.
fn agree(sort: Sort, scenarios: u64, engines: &[(Engine, u64)]) {
    let soak = std::env::var("IFSIM_SOAK").map_or(1, |times| times.parse().unwrap());
    let compared = (0..scenarios * soak).into_par_iter().filter(|&seed| {
        let (scenario, keys) = invent::scenario(sort, seed);
        let played = engines.iter().filter_map(|&(engine, trials)| play(&scenario, engine, trials, seed));
        let played: Vec<_> = played.collect();
        let method = Method { engine: Engine::Fast, effort: Effort::Trials(engines[0].1 / 4), seed: !seed };
        let scalar = play_on(None, &scenario, method);
        for other in played[1..].iter().chain(&scalar) {
            let differences = differences(&played[0], other);
            assert!(
                differences.is_empty(),
                "{sort:?} {seed}: {differences:#?}\n{}",
                toml::to_string(&keys).unwrap()
            );
        }
        played.len() == engines.len()
    });
    assert!(compared.count() as u64 * 4 >= scenarios * soak * 3, "too many were past the exact budget");
}

/// What lies further apart than chance explains.
pub fn differences(one: &Summary, other: &Summary) -> Vec<String> {
    let names = |summary: &Summary| Vec::from_iter(summary.figures.iter().map(|figure| figure.name()));
    assert_eq!(names(one), names(other));
    let (engines, trials) = ([one.engine, other.engine], [one.trials, other.trials]);
    let [one, other] = [one, other].map(|summary| BTreeMap::from_iter(measures(summary)));
    let differ = |name: &String| {
        // A distribution leaves off the numbers that never came up.
        let [a, b] = [(&one, trials[0]), (&other, trials[1])]
            .map(|(all, trials)| all.get(name).copied().unwrap_or(Measure::share(0.0, trials)));
        // A mean over the runs that reach a round rests on those alone, and is left out if they are few.
        let is_conditional = name.starts_with("monitors.") || name.starts_with("party.");
        if is_conditional && !(one.contains_key(name) && other.contains_key(name)) {
            return None;
        }
        let gap = a.cautious_interval(5.5).minus(b.cautious_interval(5.5));
        (gap.low > 1e-9 || gap.high < -1e-9)
            .then(|| format!("{name}: {engines:?} {} and {}", a.value, b.value))
    };
    BTreeSet::from_iter(one.keys().chain(other.keys())).into_iter().filter_map(differ).collect()
}

const ALL_THREE: &[(Engine, u64)] = &[(Engine::Fast, 100_000), (Engine::Exact, 1), (Engine::Dice, 10_000)];

#[test]
fn on_checks() {
    agree(Sort::Check, 40, ALL_THREE);
}

#[test]
fn on_duels() {
    agree(Sort::Duel, 60, ALL_THREE);
}

#[test]
fn on_infiltrations() {
    agree(Sort::Infiltration, 40, ALL_THREE);
}

#[test]
fn on_infiltrations_of_huge_pools() {
    agree(Sort::Fortress, 6, &[(Engine::Fast, 10_000), (Engine::Dice, 3_000)]);
}

#[test]
fn on_skirmishes() {
    agree(Sort::Skirmish, 80, &[(Engine::Fast, 30_000), (Engine::Dice, 6_000)]);
}

#[test]
fn on_duels_with_abilities() {
    agree(Sort::GiftedDuel, 40, &[(Engine::Fast, 40_000), (Engine::Exact, 1), (Engine::Dice, 5_000)]);
}

#[test]
fn on_skirmishes_with_abilities() {
    agree(Sort::GiftedSkirmish, 50, &[(Engine::Fast, 8_000), (Engine::Dice, 3_000)]);
    agree(Sort::Melee, 15, &[(Engine::Fast, 4_000), (Engine::Dice, 2_000)]);
}

/// Holds the lanes against the scalar path.
fn agree_in_the_lanes(sort: Sort, scenarios: u64, trials: u64) {
    for seed in 0..scenarios {
        assert_eq!(crate::scalar_parts(&invent::scenario(sort, seed).0), [], "{sort:?} {seed}");
    }
    agree(sort, scenarios, &[(Engine::Fast, trials)]);
}

#[test]
fn on_abilities_in_the_lanes() {
    for (sort, scenarios) in [(Sort::GiftedDuel, 80), (Sort::GiftedSkirmish, 40), (Sort::GiftedGiants, 12)] {
        agree_in_the_lanes(sort, scenarios, 30_000);
    }
}

#[test]
fn on_actions_blasts_and_reactions_in_the_lanes() {
    agree_in_the_lanes(Sort::Melee, 80, 20_000);
}

#[test]
fn on_chains_of_falls_in_the_lanes() {
    agree_in_the_lanes(Sort::Chain, 25, 8_000);
}

#[test]
fn on_squads_and_goals_in_the_lanes() {
    agree_in_the_lanes(Sort::Wings, 60, 16_000);
    agree_in_the_lanes(Sort::GiftedWings, 20, 12_000);
    agree_in_the_lanes(Sort::Squads, 60, 12_000);
}

#[test]
fn on_campaigns_in_the_lanes() {
    agree_in_the_lanes(Sort::Campaign, 40, 8_000);
}

#[test]
fn on_duels_with_plans() {
    agree(Sort::PlannedDuel, 20, &[(Engine::Fast, 40_000), (Engine::Exact, 1), (Engine::Dice, 4_000)]);
}

#[test]
fn on_plans_in_the_lanes() {
    agree_in_the_lanes(Sort::PlannedSkirmish, 50, 16_000);
    agree_in_the_lanes(Sort::PlannedSquads, 40, 12_000);
}

#[test]
fn on_duels_with_tricks() {
    agree(Sort::TrickyDuel, 12, &[(Engine::Fast, 30_000), (Engine::Dice, 4_000)]);
}

#[test]
fn on_tricks_in_the_lanes() {
    agree_in_the_lanes(Sort::TrickySkirmish, 50, 10_000);
    agree_in_the_lanes(Sort::TrickySquads, 30, 8_000);
    agree_in_the_lanes(Sort::TrickyCampaign, 12, 4_000);
}

#[test]
#[ignore = "slow"]
fn on_tricks_that_can_be_solved() {
    let solved = (0..40).into_par_iter().filter(|&seed| {
        let mut keys = invent::scenario(Sort::TrickyDuel, seed).1;
        keys["rules"]["combat"]["max_rounds"] = 2.into();
        let scenario = super::resolve(&keys).unwrap();
        let Some(exact) = play(&scenario, Engine::Exact, 1, seed) else { return false };
        let differences = differences(&exact, &play(&scenario, Engine::Fast, 40_000, seed).unwrap());
        assert!(differences.is_empty(), "{seed}: {differences:#?}\n{}", toml::to_string(&keys).unwrap());
        true
    });
    assert!(solved.count() >= 15);
}

#[test]
fn on_maps() {
    agree(Sort::TrickyMap, 6, &[(Engine::Fast, 1_500), (Engine::Dice, 800)]);
    agree(Sort::PlannedMap, 6, &[(Engine::Fast, 2_000), (Engine::Dice, 1_000)]);
    agree(Sort::Map, 15, &[(Engine::Fast, 3_000), (Engine::Dice, 1_500)]);
}

#[test]
fn on_maps_in_the_lanes() {
    for sort in [Sort::Map, Sort::PlannedMap, Sort::TrickyMap] {
        agree_in_the_lanes(sort, 20, 3_000);
    }
}

#[test]
fn on_squads_with_goals() {
    agree(Sort::Squads, 15, &[(Engine::Fast, 4_000), (Engine::Dice, 2_000)]);
}

#[test]
fn on_many_kinds_of_unit() {
    agree(Sort::Motley, 8, &[(Engine::Fast, 5_000), (Engine::Dice, 2_000)]);
}

#[test]
fn on_giants() {
    agree(Sort::Giants, 12, &[(Engine::Fast, 10_000), (Engine::Dice, 3_000)]);
}

#[test]
fn on_crowds() {
    agree(Sort::Crowd, 10, &[(Engine::Fast, 1_500), (Engine::Dice, 600)]);
}

#[test]
fn one_die_more_is_noticed() {
    let check =
        |pool| super::resolve(&serde_json::json!({ "kind": "check", "check": { "pool": pool, "dr": 5 } }));
    let [nine, ten] = [9, 10].map(|pool| play(&check(pool).unwrap(), Engine::Dice, 10_000, 1).unwrap());
    assert!(differences(&nine, &ten).iter().any(|difference| difference.starts_with("successes:")));
}

//! About 95 intervals in 100 hold the exact value.

use super::{Engine, play, resolve};
use rayon::prelude::*;
use serde_json::json;

const SEEDS: u64 = 2_000;

#[test]
fn intervals_hold_the_exact_value_as_often_as_they_claim() {
    let unit =
        json!({ "exempt": true, "tier": 2, "body": 4, "spirit": 4, "combat": 3, "equipment": ["gun"] });
    let duel = json!({
        "kind": "battle", "play": "simple", "units": { "duellist": unit }, "equipment": { "gun": { "weapon": { "range": 10 } } },
        "a": { "units": { "duellist": 1 } }, "b": { "units": { "duellist": 1 } },
    });
    let check = json!({ "kind": "check", "check": { "pool": 5, "dr": 4 } });
    for (keys, figure, size) in [
        (&duel, "win.a", 0.49..0.51),
        (&check, "critical_failure", 0.001..0.01),
        (&duel, "rounds", 1.5..5.0),
        (&duel, "damage.a.duellist", 1.5..8.0),
    ] {
        let scenario = resolve(keys).unwrap();
        let truth = play(&scenario, Engine::Exact, 1, 0).unwrap().get(figure).value;
        assert!(size.contains(&truth), "{figure} is {truth}");
        let holds =
            |seed: &u64| !play(&scenario, Engine::Fast, 2_500, *seed).unwrap().get(figure).excludes(truth);
        let share = (0..SEEDS).into_par_iter().filter(holds).count() as f64 / SEEDS as f64;
        assert!((0.932..0.968).contains(&share), "{share} of the intervals hold {figure}");
    }
}

#[test]
fn a_mean_that_is_seldom_above_zero_is_held_too() {
    let against = json!({ "pool": 18, "dr": 5 });
    let check =
        resolve(&json!({ "kind": "check", "check": { "pool": 1, "dr": 6, "against": against } })).unwrap();
    let truth = play(&check, Engine::Exact, 1, 0).unwrap().get("net_hits").value;
    assert!((truth - 0.000_113).abs() < 5e-7, "{truth}");
    // It comes up 0.1 to 10 times.  Where one sighting is a surprise, Wilson's interval holds it 89% of the time.
    for trials in [1_000, 4_096, 20_000, 90_000] {
        let holds =
            |seed: &u64| !play(&check, Engine::Fast, trials, *seed).unwrap().get("net_hits").excludes(truth);
        let held = (0..400).into_par_iter().filter(holds).count();
        assert!(held >= 340, "{held} of 400 intervals hold the mean of {trials} trials");
    }
}

//! Seeded random plans, laid over a random battle.

use super::draw::Draw;
use serde_json::{Value as Json, json};

const OWN_TESTS: [&str; 8] = [
    "0",
    "round > 2 or threatened",
    "stalled or nearest - reach <= speed * (actions - 1)",
    "stalled",
    "actions == 1",
    "wounds * 3 >= health",
    "not hidden or round > 1",
    "not moved or nearest > reach",
];
const TESTS_OF_ANOTHER: [&str; 4] = ["crowd >= 2", "other.wounds > 0", "other.leads", "gap < reach"];

impl Draw {
    pub fn add_plans(&mut self, keys: &mut Json) {
        for side in ["a", "b"] {
            for id in Vec::from_iter(keys[side]["units"].as_object().unwrap().keys().cloned()) {
                keys[side]["plan"][&id] = self.plan(keys, &id);
            }
        }
    }

    fn plan(&mut self, keys: &Json, id: &str) -> Json {
        let plan = json!({
            "close_to": self.pick(&["0", "3", "reach / 2", "wounds", "reach + 2"]),
            "advance_if": self.pick(&OWN_TESTS), "attack_if": self.pick(&OWN_TESTS[1..]),
            "medkit_if": self.pick(&OWN_TESTS), "bait": self.pick(&["1", "3 * (round <= 2)"]),
            "prefer": self.pick(&["-gap", "crowd", "other.leads * 4 - gap", "other.health_left"]),
            "target": self.pick(&["weakest", "leader", "random"]), "stance": self.pick(&["advance", "charge"]),
        });
        let mut plan = self.some(3, plan);
        let listed = ["equipment", "abilities"].map(|list| keys["units"][id][list].as_array());
        for item in listed.into_iter().flatten().flatten().filter_map(Json::as_str) {
            let entry = keys["equipment"].get(item).unwrap_or(&keys["abilities"][item]);
            if (entry.get("actions").is_some() || entry["weapon"].get("uses").is_some()) && self.one_in(2) {
                plan["use"][item] = self.pick(&[&OWN_TESTS[..], &TESTS_OF_ANOTHER].concat()).into();
            }
        }
        plan
    }
}

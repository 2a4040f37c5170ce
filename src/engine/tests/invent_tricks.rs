//! Seeded random counters, guards, taunts, pushes, summons and revivals, laid over a random battle with abilities.

use super::draw::Draw;
use super::invent_abilities::{Reach, merged};
use serde_json::{Value as Json, json};

const COUNTERS: [&str; 3] = ["ammo", "heat", "luck"];

impl Draw {
    pub fn add_tricks(&mut self, keys: &mut Json) {
        keys["counters"] = json!({
            "ammo": { "start": self.pick(&["2", "tier"]), "carries": self.one_in(2) },
            "heat": merged(self.source(Reach::Any, false), json!({ "most": self.among(1..=4), "carries": self.one_in(2) })),
            "luck": merged(self.some(3, json!({ "modifiers": [{ "defense": 1 }] })), json!({ "of": "side", "start": 3, "carries": true })),
        });
        let gifts = json!({ "until": "giver_turn", "must_attack": true });
        for id in ["hexed", "primed"] {
            keys["conditions"][id] = merged(keys["conditions"][id].take(), self.some(2, gifts.clone()));
        }
        for item in
            keys["equipment"].as_object_mut().unwrap().values_mut().filter(|it| it.get("weapon").is_some())
        {
            let test = self.pick(&["round > 1", "heat < 2", "nearest > 2", "wounds or paces"]);
            let terms = json!({ "if": test, "spend": { self.pick(&COUNTERS): 1 } });
            item["weapon"] = merged(item["weapon"].take(), self.some(4, terms));
        }
        let mut imp = keys["units"]["b0"].clone();
        imp["health"] = self.among(2..=6).into();
        let tricks = ["trick0", "trick1", "trick2", "trick3"];
        for id in tricks {
            keys["abilities"][id] = self.trick();
        }
        for unit in keys["units"].as_object_mut().unwrap().values_mut() {
            unit["abilities"]
                .as_array_mut()
                .unwrap()
                .extend(tricks.into_iter().filter(|_| self.one_in(3)).map(Json::from));
        }
        keys["units"]["imp"] = imp;
    }

    fn trick(&mut self) -> Json {
        let spend = json!({ self.pick(&COUNTERS): self.among(1..=2) });
        let modifier = match self.among(0..=2) {
            0 => json!({ "attack": 2, "spend": spend }),
            1 => json!({ "defense_reroll": "failures", "spend": spend }),
            _ => {
                json!({ "damage": self.pick(&["paces / 2", "other.heat", "luck - other.luck", "other.paces > 0"]) })
            }
        };
        let on =
            self.pick(&["attack", "ally_attacked", "ally_down", "hit", "struck", "turn", "down", "start"]);
        let mut trigger = self.tricky_entry(!["turn", "down", "start"].contains(&on));
        trigger["on"] = on.into();
        if on == "ally_attacked" {
            (trigger["range"], trigger["intercept"]) = (self.among(0..=6).into(), (!self.one_in(4)).into());
        }
        let at = self.pick(&["self", "ally", "enemy", "fallen"]);
        let mut action = self.tricky_entry(at != "self");
        if at == "fallen" {
            (action["to"], action["heal"]) = ("other".into(), self.pick(&["3", "1d4 - 1"]).into());
        }
        let action =
            merged(action, json!({ "at": at, "range": self.among(0..=14), "uses": self.among(1..=2) }));
        self.some(2, json!({ "modifiers": [modifier], "triggers": [trigger], "actions": [action] }))
    }

    fn tricky_entry(&mut self, has_other: bool) -> Json {
        let keys = json!({
            "spend": { self.pick(&COUNTERS): 1 }, "if": self.pick(&["ammo < 2", "not heat", "luck > 1"]),
            "add": { self.pick(&COUNTERS): self.pick(&["1", "-1", "1d3 - 2"]) }, "set": { self.pick(&COUNTERS): self.among(0..=5) },
            "push": self.pick(&["3", "-2", "1d4 - 2"]), "apply": [self.pick(&["hexed", "primed"])],
            "damage": "1d3", "radius": self.among(0..=6), "per_round": 1,
        });
        let (mut entry, near) = (self.some(3, keys), if has_other { "other" } else { "self" });
        entry["to"] = self.pick(&[near, near, near, "self", "side", "enemies", "allies"]).into();
        if self.one_in(5) {
            (entry["summon"], entry["uses"]) = ("imp".into(), self.among(1..=2).into());
        }
        entry
    }
}

//! Seeded random abilities, squads and goals, laid over a random battle.

use super::draw::Draw;
use model::spec::On;
use serde_json::{Value as Json, json};

const CONDITIONS: [&str; 5] = ["hexed", "primed", "shaken", "stunned", "bleeding"];
const ABILITIES: [&str; 4] = ["knack0", "knack1", "knack2", "knack3"];

/// How far an entry's effects may reach.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    /// Modifiers, conditions, and triggers that touch only the holder or the other unit.
    Near,
    Any,
}

impl Draw {
    pub fn add_abilities(&mut self, keys: &mut Json, reach: Reach) {
        for id in ABILITIES {
            keys["abilities"][id] = self.source(reach, true);
        }
        keys["abilities"]["knack3"]["automatic"] = self.one_in(3).into();
        for id in &CONDITIONS[..2] {
            let ends =
                json!({ "turns": self.among(1..=2), "until": self.pick(&["turn", "attack", "defense"]) });
            keys["conditions"][id] = merged(self.source(reach, false), self.some(2, ends));
        }
        for (id, unit) in keys["units"].as_object_mut().unwrap() {
            unit["abilities"] = ABILITIES.into_iter().filter(|_| self.one_in(3)).collect();
            unit["tags"] = json!([if id == "a0" || self.one_in(2) { "machine" } else { "beast" }]);
        }
        for item in
            keys["equipment"].as_object_mut().unwrap().values_mut().filter(|it| it.get("weapon").is_some())
        {
            if self.one_in(4) {
                *item = merged(item.take(), self.source(reach, false));
            }
            if reach == Reach::Any && self.one_in(3) {
                (item["weapon"]["targets"], item["weapon"]["radius"]) =
                    (self.among(2..=3).into(), self.among(0..=4).into());
            }
        }
        for side in ["a", "b"].into_iter().filter(|_| reach == Reach::Any) {
            let choices = json!({ "prefer": self.pick(&["-gap", "other.machine", "other.wounds", "other.moved - other.hexed"]), "skips": ["knack0"] });
            keys[side] = merged(keys[side].take(), self.some(3, choices));
        }
    }

    pub fn add_chains(&mut self, keys: &mut Json) {
        let blasts = ["allies", "enemies"].map(|to| {
            let blast = json!({ "on": "down", "to": to, "radius": self.among(0..=20), "damage": "2d6" });
            merged(blast, self.some(4, json!({ "morale": 6, "uses": 1 })))
        });
        let stand = json!({ "on": "down", "heal": "1d4 - 1", "uses": self.among(1..=3) });
        let fear = json!({ "on": "down", "morale": 6 });
        let mut triggers = vec![stand, fear];
        triggers.retain(|_| !self.one_in(3));
        for blast in blasts {
            triggers.insert(self.among(0..=triggers.len() as i32) as usize, blast);
        }
        keys["abilities"]["knack1"] = json!({ "automatic": self.one_in(2), "triggers": triggers });
    }

    pub fn add_squads(&mut self, keys: &mut Json) {
        for side in ["a", "b"] {
            let id = format!("{side}0");
            let own = json!({
                "arrives": self.among(1..=3), "morale": false, "cover": "heavy", "stance": "hold", "medkits": 1,
                "target": self.pick(&["leader", "random"]),
            });
            let led = json!({ "units": { &id: self.among(1..=3) }, "leader": id, "tactic": self.pick(&["flank", "suppress"]) });
            keys[side]["squads"] = json!({ "wing": merged(led, self.some(3, own)) });
            let goal = json!({ "survive": self.among(2..=6), "protect": id, "losses": self.among(2..=4) });
            self.give_goal(keys, side, goal);
        }
    }

    pub fn source(&mut self, reach: Reach, has_actions: bool) -> Json {
        let mut lists =
            json!({ "modifiers": [self.modifier(), self.modifier()], "triggers": [self.trigger(reach)] });
        if has_actions && reach == Reach::Any {
            lists["actions"] = json!([self.action()]);
        }
        self.some(2, lists)
    }

    fn test(&mut self, has_other: bool) -> Json {
        let own = [
            "wounds * 2 >= health",
            "not moved",
            "hexed or shaken",
            "round <= 2",
            "allies < enemies",
            "nearest > 3",
            "armor_left and not leads",
            "wounds * 100 < 33 * health",
            "max(round, allies) != 2 * enemies or bleeding",
        ];
        let other = [
            "gap == 0",
            "other.machine",
            "other.wounds > 1 or other.primed",
            "other.tier >= tier",
            "other.health_left < 6",
            "other.shaken and other.armor_left < 2",
            "other.moved or other.stunned",
            "other.nearest > nearest - other.allies",
            "(wounds - other.wounds) / (other.tier + 1) == -1",
        ];
        let test = if has_other && self.one_in(2) { self.pick(&other) } else { self.pick(&own) };
        self.some(2, json!({ "if": test }))
    }

    fn modifier(&mut self) -> Json {
        let (has_other, reroll) = (!self.one_in(3), self.pick(&["ones", "failures"]));
        let keys = if has_other {
            json!({
                "attack": self.pick(&["2", "-(wounds / 3)", "-gap / 5"]), "attack_dr": self.among(-1..=1), "attack_reroll": reroll,
                "damage": self.pick(&["1", "-1", "1d3"]), "pierce": self.pick(&["1", "other.armor_left"]),
                "defense": self.among(-2..=2), "defense_dr": self.among(-1..=1), "defense_reroll": reroll, "soak": self.among(-1..=1),
            })
        } else {
            json!({ "morale": self.among(-3..=2), "ap": self.among(-2..=1), "speed": self.among(-4..=3) })
        };
        merged(self.test(has_other), self.some(if has_other { 5 } else { 2 }, keys))
    }

    fn trigger(&mut self, reach: Reach) -> Json {
        let on = loop {
            match self.pick(On::ALL) {
                On::EnemyMoves if reach == Reach::Near => {}
                on => break on,
            }
        };
        let mut trigger = self.entry(reach, on.is_attack() || on == On::EnemyMoves, on.is_attack());
        trigger["on"] = on.to_string().into();
        trigger
    }

    fn action(&mut self) -> Json {
        let at = self.pick(&["self", "ally", "enemy"]);
        let mut action = self.entry(Reach::Any, at != "self", false);
        action["attack"] = (at == "enemy" && self.one_in(3)).into();
        merged(
            action,
            json!({ "at": at, "range": self.among(0..=14), "cost": self.among(0..=2), "uses": self.among(1..=2) }),
        )
    }

    fn entry(&mut self, reach: Reach, has_other: bool, is_attack: bool) -> Json {
        let effects = json!({
            "damage": self.pick(&["1d3", "2", if is_attack { "hits" } else { "tier" }]), "wound": 1,
            "heal": self.pick(&["1", if is_attack { "dealt / 2" } else { "2" }]), "armor": 1, "morale": self.among(3..=6),
            "remove": [self.pick(&CONDITIONS)], "actions": 1, "attack": has_other && reach == Reach::Any,
            "uses": self.among(1..=2), "per_round": 1, "radius": self.among(0..=6),
        });
        let mut entry = merged(self.test(has_other), self.some(4, effects));
        if self.one_in(2) {
            entry["apply"] = json!([self.pick(&CONDITIONS)]);
        }
        if entry.get("actions").is_some() {
            entry["per_round"] = 1.into();
        }
        if self.one_in(4) {
            entry["roll"] = json!({ "pool": "mind", "dr": self.among(3..=5), "need": self.among(1..=2), "against": self.among(0..=2) });
            entry[self.pick(&["heal", "damage"])] = "successes".into();
        }
        let near = ["self", if has_other { "other" } else { "self" }];
        entry["to"] = if reach == Reach::Any && self.one_in(2) {
            self.pick(&["allies", "enemies"])
        } else {
            self.pick(&near)
        }
        .into();
        entry
    }
}

pub fn merged(mut keys: Json, more: Json) -> Json {
    let Json::Object(more) = more else { unreachable!() };
    keys.as_object_mut().unwrap().extend(more);
    keys
}

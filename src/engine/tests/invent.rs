//! Seeded random scenarios that mix all the rules.

use super::draw::Draw;
use super::invent_abilities::Reach;
use model::Scenario;
use model::spec::{Action, CombatRules, DiceRules, Effect, Modifier, MoraleRules, Trigger, Weapon};
use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;
use serde_json::{Value as Json, json};
use std::ops::RangeInclusive;

/// Each takes its own way through the kernel.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sort {
    Check,
    Duel,
    Skirmish,
    /// More kinds of unit than one shuffle can read.
    Motley,
    /// Numbers too large for a byte.
    Giants,
    Crowd,
    Infiltration,
    /// An infiltration with numbers too large for a byte.
    Fortress,
    /// A duel and a skirmish with abilities that touch only their holder or the other unit.
    GiftedDuel,
    GiftedSkirmish,
    /// A skirmish with abilities of every sort.
    Melee,
    /// The same with several squads, and goals.
    Squads,
    /// The same on a map.
    Map,
    /// Giants with the abilities of a gifted skirmish.
    GiftedGiants,
    /// A skirmish and a gifted skirmish with several squads, and goals.
    Wings,
    GiftedWings,
    /// A skirmish with squads, in which many units harm others as they fall, and some get up again.
    Chain,
    /// A party that fights several battles with abilities of every sort.
    Campaign,
    /// A duel, a skirmish, one with squads and abilities, and one on a map, whose units have plans.
    PlannedDuel,
    PlannedSkirmish,
    PlannedSquads,
    PlannedMap,
    /// The same four and a campaign, with counters, guards, taunts, pushes, summons and revivals.
    TrickyDuel,
    TrickySkirmish,
    TrickySquads,
    TrickyMap,
    TrickyCampaign,
}

/// The first playable scenario that this seed gives, and its keys. Its play is simple.
pub fn scenario(sort: Sort, seed: u64) -> (Scenario, Json) {
    let mut draw = Draw(Xoshiro256PlusPlus::seed_from_u64(seed << 8 | sort as u64));
    loop {
        let mut keys = draw.keys(sort);
        keys["play"] = "simple".into();
        if let Some(scenario) = super::resolve(&keys) {
            return (scenario, keys);
        }
    }
}

impl Draw {
    fn keys(&mut self, sort: Sort) -> Json {
        let mut keys = match sort {
            Sort::Check => self.check(),
            Sort::Infiltration | Sort::Fortress => self.infiltration(sort),
            Sort::GiftedDuel => self.battle_with_abilities(Sort::Duel, Reach::Near),
            Sort::GiftedSkirmish => self.battle_with_abilities(Sort::Skirmish, Reach::Near),
            Sort::GiftedGiants => self.battle_with_abilities(Sort::Giants, Reach::Near),
            Sort::Melee | Sort::Chain => self.battle_with_abilities(Sort::Skirmish, Reach::Any),
            Sort::Squads => self.keys(Sort::Melee),
            Sort::Map | Sort::PlannedSquads => self.keys(Sort::Squads),
            Sort::Wings | Sort::PlannedSkirmish => self.keys(Sort::Skirmish),
            Sort::GiftedWings => self.keys(Sort::GiftedSkirmish),
            Sort::PlannedDuel => self.keys(Sort::GiftedDuel),
            Sort::PlannedMap => self.keys(Sort::Map),
            Sort::TrickyDuel => self.keys(Sort::GiftedDuel),
            Sort::TrickySkirmish => self.keys(Sort::GiftedSkirmish),
            Sort::TrickySquads => self.keys(Sort::PlannedSquads),
            Sort::TrickyMap => self.keys(Sort::Map),
            Sort::Campaign | Sort::TrickyCampaign => self.campaign(),
            Sort::Duel | Sort::Skirmish | Sort::Motley | Sort::Giants | Sort::Crowd => self.battle(sort),
        };
        match sort {
            Sort::Squads => self.add_squads(&mut keys),
            Sort::Map => self.add_map(&mut keys),
            Sort::Wings | Sort::GiftedWings => self.add_wings(&mut keys),
            Sort::Chain => {
                self.add_chains(&mut keys);
                self.add_wings(&mut keys);
            }
            Sort::PlannedDuel | Sort::PlannedSkirmish | Sort::PlannedSquads | Sort::PlannedMap => {
                self.add_plans(&mut keys);
            }
            Sort::TrickyDuel
            | Sort::TrickySkirmish
            | Sort::TrickySquads
            | Sort::TrickyMap
            | Sort::TrickyCampaign => {
                self.add_tricks(&mut keys);
            }
            _ => {}
        }
        keys
    }

    fn dice(&mut self) -> Json {
        let dice = json!({ "sixes": self.pick(&["normal", "double", "explode"]), "botch": self.pick(&["most-ones", "half-ones"]) });
        self.some(2, dice)
    }

    fn check(&mut self) -> Json {
        let mut check =
            json!({ "pool": self.among(0..=40), "dr": self.among(2..=6), "need": self.among(1..=4) });
        if self.one_in(2) {
            check["against"] = json!({ "pool": self.among(0..=20), "dr": self.among(2..=6) });
        }
        for roll in ["", "/against"] {
            let rare = json!({ "reroll": self.pick(&["ones", "failures"]), "limit": self.among(1..=9) });
            let (Json::Object(rare), Some(Json::Object(roll))) =
                (self.some(3, rare), check.pointer_mut(roll))
            else {
                continue;
            };
            roll.extend(rare);
        }
        json!({ "kind": "check", "check": check, "rules": { "dice": self.dice() } })
    }

    fn battle(&mut self, sort: Sort) -> Json {
        let mut keys = json!({ "kind": "battle", "rules": self.battle_rules(sort) });
        keys["field"] = json!({ "distance": self.among(0..=if sort == Sort::Duel { 10 } else { 24 }) });
        if self.one_in(3) {
            keys["field"]["sight"] = self.among(1..=12).into();
        }
        let hidden = self.pick(&["a", "b", "", ""]);
        for side in ["a", "b"] {
            keys[side] = self.side(side == hidden);
            let (kinds, copies) = match sort {
                Sort::Duel => (1, 1..=1),
                Sort::Motley => (self.among(9..=20), 1..=1),
                Sort::Crowd => (3, 14..=22),
                _ => (self.among(1..=3), 1..=3),
            };
            let is_led = self.one_in(2);
            for kind in 0..kinds {
                let (id, leads) = (format!("{side}{kind}"), is_led && kind == 0);
                let tiers = if leads { 2..=4 } else { 1..=if is_led { 2 } else { 3 } };
                keys["units"][&id] = self.unit(&id, tiers);
                keys["equipment"][format!("{id}_gun")] = self.weapon(4..=20, None);
                keys["equipment"][format!("{id}_blade")] = self.weapon(0..=0, None);
                keys["equipment"][format!("{id}_bomb")] = self.weapon(0..=12, Some(1..=2));
                keys["equipment"][format!("{id}_rocket")] = self.weapon(6..=16, Some(1..=1));
                keys["equipment"][format!("{id}_gear")] = self.gear(sort);
                keys[side]["units"][&id] = if leads { 1 } else { self.among(copies.clone()) }.into();
                if leads {
                    keys[side]["leader"] = id.into();
                    keys[side]["tactic"] = self.pick(&["none", "flank", "suppress", "assault"]).into();
                }
            }
        }
        keys
    }

    fn battle_with_abilities(&mut self, sort: Sort, reach: Reach) -> Json {
        let mut keys = self.battle(sort);
        self.add_abilities(&mut keys, reach);
        keys
    }

    fn campaign(&mut self) -> Json {
        let mut keys = self.battle_with_abilities(Sort::Skirmish, Reach::Any);
        let mut stages = Vec::new();
        for index in 0..3 {
            if self.one_in(2) {
                self.add_squads(&mut keys);
            }
            let hidden = self.pick(&["a", "b", ""]);
            let mut stage =
                json!({ "name": format!("fight{index}"), "kind": "battle", "a": keys["a"], "b": keys["b"] });
            ["a", "b"].into_iter().for_each(|side| stage[side]["stealth"] = (side == hidden).into());
            for of_the_party in ["units", "medkits", "leader", "tactic"] {
                stage["a"].as_object_mut().unwrap().remove(of_the_party);
            }
            let rest = json!({ "heal": self.among(1..=9), "revive": true, "armor": true, "uses": true, "medkits": true });
            stage["rest"] = self.some(3, rest);
            if index < 2 {
                let next = format!("fight{}", index + 1);
                stage["next"] = json!({ "win": next, "draw": next, "loss": next });
            }
            stages.push(stage);
        }
        let table = keys.as_object_mut().unwrap();
        let (mut party, _) = (table.remove("a").unwrap(), table.remove("b"));
        party
            .as_object_mut()
            .unwrap()
            .retain(|key, _| ["units", "medkits", "leader", "tactic"].contains(&&**key));
        (keys["kind"], keys["party"], keys["stages"]) = ("campaign".into(), party, stages.into());
        keys
    }

    /// Up to three more squads a side, each with ways of its own, and goals.
    fn add_wings(&mut self, keys: &mut Json) {
        for side in ["a", "b"] {
            let ids = Vec::from_iter(keys[side]["units"].as_object().unwrap().keys().cloned());
            let (leader, member) = (&ids[0], &ids[ids.len() - 1]);
            for index in 0..self.among(0..=3) {
                let mut squad = self.side(false);
                squad.as_object_mut().unwrap().remove("stealth");
                squad["morale"] = (!self.one_in(5)).into();
                squad["units"][leader] = 1.into();
                squad["units"][member] = self.among(1..=3).into();
                if !self.one_in(3) {
                    squad["leader"] = json!(leader);
                    squad["tactic"] = self.pick(&["none", "flank", "suppress", "assault"]).into();
                }
                keys[side]["squads"][format!("wing{index}")] = squad;
            }
            let goal =
                json!({ "survive": self.among(3..=9), "protect": member, "losses": self.among(1..=6) });
            self.give_goal(keys, side, goal);
        }
    }

    /// Some of these goals. A side must be able to survive within the limit of rounds.
    pub(super) fn give_goal(&mut self, keys: &mut Json, side: &str, mut goal: Json) {
        goal["survive"] = goal["survive"].as_i64().min(keys["rules"]["combat"]["max_rounds"].as_i64()).into();
        keys[side]["goal"] = self.some(4, goal);
    }

    fn side(&mut self, stealth: bool) -> Json {
        let side = json!({
            "target": self.pick(&["leader", "random"]), "cover": self.pick(&["light", "heavy"]),
            "stance": self.pick(&["hold", "charge"]), "medkits": self.among(0..=2),
        });
        let mut side = self.some(2, side);
        side["stealth"] = stealth.into();
        side
    }

    fn unit(&mut self, id: &str, tiers: RangeInclusive<i32>) -> Json {
        let items =
            ["gun", "gun", "blade", "bomb", "rocket", "gear", "gear"].into_iter().filter(|_| self.one_in(2));
        let mut items: Vec<_> = items.map(|item| format!("{id}_{item}")).collect();
        items.dedup();
        let mut unit = json!({ "exempt": true, "tier": self.among(tiers), "equipment": items });
        unit["leadership"] = self.among(1..=5).into();
        for attribute in ["mind", "body", "spirit"] {
            unit[attribute] = self.among(1..=5).into();
        }
        for talent in ["combat", "endurance", "perception", "stealth", "dodge", "defense", "willpower"] {
            unit[talent] = self.among(0..=3).into();
        }
        unit
    }

    fn weapon(&mut self, range: RangeInclusive<i32>, uses: Option<RangeInclusive<i32>>) -> Json {
        let rare = json!({
            "defense_dr": self.among(-1..=2), "effect": self.pick(&Effect::ALL[1..]).to_string(),
            "effect_hits": self.among(1..=3), "pool": "mind + 2",
        });
        let mut weapon = self.some(3, rare);
        weapon["range"] = self.among(range).into();
        weapon["dice"] = self.among(-1..=3).into();
        weapon["damage"] = self.among(0..=3).into();
        if let Some(uses) = uses {
            weapon["uses"] = self.among(uses).into();
        }
        json!({ "weapon": weapon })
    }

    fn gear(&mut self, sort: Sort) -> Json {
        let [attack, defense, morale, radius] = [2, 2, 2, 6].map(|most| self.among(0..=most));
        let aura =
            self.some(2, json!({ "attack": attack, "defense": defense, "morale": morale, "radius": radius }));
        let gear = json!({ "armor": self.among(1..=3), "aura": aura });
        let mut gear = self.some(2, gear);
        if sort == Sort::Giants {
            gear["bonus"] = json!({ "health": self.among(100..=200), "attack": self.among(10..=70) });
        }
        gear
    }

    fn battle_rules(&mut self, sort: Sort) -> Json {
        let rolls = ["attack", "defense", "sneak", "spot", "initiative", "command"];
        let checks = ["morale_wound", "morale_loss", "morale_odds", "morale_rally"];
        let dr = rolls
            .into_iter()
            .chain(checks)
            .map(|roll| (roll, if self.one_in(4) { json!("6 - tier") } else { json!(self.among(2..=6)) }));
        let tables = json!({
            "dr": dr.collect::<Json>(),
            "combat": {
                "damage_per_hit": self.among(0..=3), "armor": "soak", "surprise_dice": self.among(0..=4),
                "bleed": self.among(0..=3), "point_blank": self.one_in(2),
            },
            "cover": {
                "light": self.among(0..=2), "heavy": self.among(0..=4), "light_concealment": self.among(0..=3),
                "mode": self.pick(&["face", "successes"]),
            },
            "morale": {
                "enabled": self.one_in(2), "need": self.among(1..=3), "wound_percent": self.among(0..=60),
                "odds": self.among(1..=3), "shaken_dice": self.among(0..=3),
            },
            "squad": {
                "screen": false, "need": self.among(1..=3), "order_cost": self.among(0..=2),
                "flank_dice": self.among(0..=4), "suppress_dice": self.among(0..=6),
                "assault_damage": self.among(0..=3), "defense_dice": "leadership",
            },
        });
        let Json::Object(tables) = tables else { unreachable!() };
        let mut rules: Json = tables.into_iter().map(|(name, table)| (name, self.some(3, table))).collect();
        rules["dice"] = self.dice();
        rules["combat"]["max_rounds"] = self.among(1..=if sort == Sort::Crowd { 8 } else { 20 }).into();
        rules
    }

    fn roll(&mut self, most: i32) -> Json {
        let pool = self.among(0..=most);
        if self.one_in(2) { pool.into() } else { json!({ "pool": pool, "limit": self.among(1..=most / 2) }) }
    }

    fn interrupt(&mut self) -> Json {
        json!({ "dice": self.among(1..=5), "cost": self.among(1..=11), "lasts": self.pick(&["roll", "round"]) })
    }

    fn initiative(&mut self) -> String {
        format!("{}+{}d6", self.among(0..=14), self.among(1..=3))
    }

    fn infiltration(&mut self, sort: Sort) -> Json {
        const PLANES: [&str; 3] = ["physical", "matrix", "astral"];
        const BUYING: [&str; 3] = ["never", "always", "spare"];
        let most = if sort == Sort::Fortress { 140 } else { 12 };
        let infiltrators = Vec::from_iter((0..self.among(1..=4)).map(|index| {
            let [hide, act] =
                [(); 2].map(|()| PLANES.map(|plane| (plane, self.roll(most))).into_iter().collect());
            let rare = json!({ "interrupt": self.interrupt(), "enters": index == 0 });
            let mut infiltrator = self.some(3, rare);
            infiltrator["name"] = format!("runner{index}").into();
            infiltrator["stealth"] = self.among(2..=most).into();
            infiltrator["initiative"] = self.initiative().into();
            (infiltrator["hide"], infiltrator["act"]) = (self.some(2, hide), self.some(2, act));
            infiltrator
        }));
        let targets = Vec::from_iter((0..self.among(1..=2)).map(|index| {
            let sensors = Vec::from_iter((0..self.among(1..=3)).map(|index| {
                let (plane, pool, count) = (self.pick(&PLANES), self.among(1..=most * 3 / 4), self.among(0..=8));
                let mut sensor = json!({ "name": format!("eye{index}"), "plane": plane, "pool": pool, "count": count });
                if self.one_in(2) {
                    sensor["limit"] = self.among(1..=most / 2).into();
                }
                sensor
            }));
            let objectives = [
                json!({ "name": "door", "plane": sensors[0]["plane"], "resist": self.roll(most) }),
                json!({ "name": "safe", "plane": sensors[sensors.len() - 1]["plane"] }),
            ];
            let rare = json!({
                "interrupt": self.interrupt(), "interrupts": self.pick(&BUYING), "refresh": true, "objectives": objectives,
            });
            let mut target = self.some(2, rare);
            target["name"] = format!("site{index}").into();
            (target["initiative"], target["sensors"]) = (self.initiative().into(), sensors.into());
            target
        }));
        let rules = json!({
            "dr": self.among(2..=6), "pass_cost": self.among(4..=12), "max_support_dice": self.among(0..=3),
            "defender": self.pick(&["best", "worst"]), "sensor": "random", "max_rounds": self.among(1..=6),
        });
        let team = json!({ "retreat_at": self.among(0..=3), "interrupts": self.pick(&BUYING) });
        json!({
            "kind": "infiltration", "infiltrators": infiltrators, "targets": targets, "team": self.some(2, team),
            "rules": { "dice": self.dice(), "infiltration": self.some(3, rules) },
        })
    }
}

/// No other code has to read these keys before the rules do, so nothing else would miss one.
#[test]
fn every_key_that_reaches_the_rules_as_it_is_gets_drawn() {
    let drawn = Vec::from_iter((0..200).map(|seed| scenario(Sort::TrickySquads, seed).1));
    for (table, keys) in [
        ("rules/dice", DiceRules::keys()),
        ("rules/combat", CombatRules::keys()),
        ("rules/morale", MoraleRules::keys()),
        ("equipment/a0_bomb/weapon", Weapon::keys()),
        ("abilities/knack0/modifiers/0", Modifier::keys()),
        ("abilities/knack0/triggers/0", Trigger::keys()),
        ("abilities/knack0/actions/0", Action::keys()),
    ] {
        for path in keys.iter().filter(|key| key.name != "name").map(|key| format!("/{table}/{}", key.name)) {
            let has = |path: &str| drawn.iter().any(|keys| keys.pointer(path).is_some());
            assert!(has(&path) || has(&path.replace("knack", "trick")), "no scenario has {path}");
        }
    }
}

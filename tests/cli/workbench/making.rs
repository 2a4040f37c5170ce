//! Making, removing and saving in place.

use super::serve;
use super::server::Server;
use crate::common::Project;
use serde_json::{Value as Json, json};

/// The query's file, with the changes of an answer.
pub fn with_changes(query: &Json, answer: &Json) -> Json {
    let pairs: Vec<(String, String)> = serde_json::from_value(answer["set"].clone()).unwrap();
    let set: Vec<_> = pairs.iter().map(|(path, value)| format!("{path}={value}")).collect();
    json!({ "file": query["file"], "set": set, "unset": answer["unset"] })
}

impl Server {
    /// The query with the changes that an edit leaves.
    pub(super) fn edit(&self, query: &Json, command: &str, path: &str, name: &str) -> Json {
        let mut asked = query.clone();
        (asked["command"], asked["path"], asked["name"]) = (command.into(), path.into(), name.into());
        with_changes(query, &self.json("edit", &asked))
    }

    /// Gives the plan, with the stamp that undoes it.
    pub(super) fn save(&self, query: &Json) -> Json {
        let (mut plan, mut asked) = (self.json("plan", query), query.clone());
        asked["stamp"] = plan["stamp"].clone();
        plan["stamp"] = self.json("write", &asked)["undo"].clone();
        plan
    }
}

#[test]
fn a_value_goes_to_the_file_that_it_came_from_and_nothing_else_moves() {
    let project = Project::new();
    let windows = format!("\u{feff}{}", project.read("scenarios/squads.toml").replace('\n', " # why\r\n"));
    project.write("scenarios/squads.toml", &windows);
    let (server, before) = (serve(&project), project.files("scenarios"));
    let armory = project.read("scenarios/library/armory.toml");
    let set = ["field.distance=9", "equipment.assault_rifle.weapon.damage=2", "b.units.trooper=1"];
    let plan = server.save(&json!({ "file": "squads.toml", "set": set, "unset": ["a.cover"] }));
    assert_eq!(
        project.read("scenarios/squads.toml"),
        windows
            .replace("= 16", "= 9")
            .replace("raider = 4", "raider = 4, trooper = 1")
            .replace("cover = \"light\" # why\r\n", "")
    );
    assert_eq!(
        project.read("scenarios/library/armory.toml"),
        armory.replace("range = 24, dice = 1, damage = 1", "range = 24, dice = 1, damage = 2")
    );
    let others = plan["others"].to_string();
    assert!(others.contains("Open ground") && !others.contains("Vault heist"), "{others}");
    server.json("undo", &json!({ "stamp": plan["stamp"] }));
    assert_eq!(project.files("scenarios"), before);
}

#[test]
fn a_file_that_changed_meanwhile_is_neither_saved_nor_undone() {
    let project = Project::new();
    let (server, mut query) = (serve(&project), json!({ "file": "duel.toml", "set": ["b.cover=heavy"] }));
    let edit = || _ = project.write("scenarios/duel.toml", project.read("scenarios/duel.toml") + "# more\n");
    query["stamp"] = server.json("plan", &query)["stamp"].clone();
    edit();
    server.post("write", &query).says(422, "changed on disk");
    assert!(!project.read("scenarios/duel.toml").contains("heavy\""));
    let saved = server.save(&query);
    edit();
    server.post("undo", &json!({ "stamp": saved["stamp"] })).says(422, "changed on disk");
}

#[test]
fn a_sheet_is_never_rewritten_and_neither_is_a_library_that_is_to_be_left_alone() {
    let project = Project::new();
    project.write("scenarios/folk.csv", "Name,Tier,Exempt,Body\nOgre,2,yes,5\nImp,1,yes,2\n");
    let own = "kind = \"battle\"\ninclude = [\"library/roster.toml\", \"folk.csv\"]\na.units.ogre = 1\nb.units.raider = 1\n";
    project.write("scenarios/own.toml", own);
    let (server, mut before) = (serve(&project), project.files("scenarios"));
    server.save(&json!({ "file": "own.toml", "set": ["units.ogre.body=6"], "unset": ["units.imp"] }));
    server.save(&json!({ "file": "own.toml", "set": ["units.raider.tier=2"], "here": true }));
    let saved =
        format!("{own}unset = [\"units.imp\"]\n\n[units.ogre]\nbody = 6\n\n[units.raider]\ntier = 2\n");
    assert_eq!(project.read("scenarios/own.toml"), saved);
    before.insert("own.toml".into(), saved.into());
    assert_eq!(project.files("scenarios"), before);
}

#[test]
fn all_that_a_card_offers_can_be_added_saved_and_removed() {
    let project = Project::new();
    let server = serve(&project);
    for kind in server.json("folder", &json!({}))["kinds"].as_array().unwrap() {
        let file = &server.json("file", &json!({ "command": "create", "kind": kind, "name": kind }))["file"];
        let (clean, mut tried) = (json!({ "file": file }), std::collections::HashSet::new());
        // A file that cannot be played may be saved, so no starter is refused for what it lacks.
        let path = format!("scenarios/{}", file.as_str().unwrap());
        project.write(&path, format!("trials = 0\n{}", project.read(&path)));
        let (mut query, mut made) = (clean.clone(), Vec::new());
        for _ in 0..3 {
            let form = &server.json("form", &query)["form"];
            let cards = form["cards"].as_array().unwrap().iter().chain([form]);
            for offer in cards.flat_map(|card| card["offers"].as_array().unwrap()) {
                let path = offer["path"].as_str().unwrap();
                let is_first_of_its_kind =
                    kind == "battle" || !matches!(path, "units" | "equipment" | "abilities" | "conditions");
                // It would take the talent away again.
                let is_undoing = offer["label"] == "Pool, in place of a talent";
                if is_first_of_its_kind
                    && !is_undoing
                    && tried.insert(path.rsplit('.').next().unwrap().to_string())
                {
                    let name =
                        if offer["asks"] == true { format!("New {}", tried.len()) } else { String::new() };
                    query = server.edit(&query, "add", path, &name);
                    made.push(path.to_string());
                }
            }
        }
        let cards = |query: &Json| {
            let form = server.json("form", query);
            let cards = form["form"]["cards"].as_array().unwrap().iter();
            let controls = cards.flat_map(|card| card["controls"].as_array().unwrap());
            controls
                .map(|it| format!("{}={}", it["path"], it["value"]))
                .collect::<std::collections::BTreeSet<_>>()
        };
        let shown = cards(&query);
        server.save(&query);
        assert_eq!(cards(&clean), shown, "{kind}");
        made.sort();
        let gone =
            made.iter().rev().fold(clean.clone(), |query, path| server.edit(&query, "remove", path, ""));
        server.save(&gone);
        assert!(
            !project.read(&path).contains("new_") && !project.read("scenarios/library.toml").contains("new_")
        );
    }
}

#[test]
fn a_list_keeps_its_lines_and_its_battle_through_copying_renaming_and_removing() {
    let project = Project::new();
    let (server, file) = (serve(&project), "scenarios/heist-gone-loud.toml");
    let before = project.read(file);
    let mut query = json!({ "file": "heist-gone-loud.toml" });
    for (command, path, name) in [
        ("add", "targets.vault.sensors", "Dogs"),
        ("rename", "targets.vault.sensors.guards", "Watch"),
        ("remove", "targets.vault.sensors.spider", ""),
        ("remove", "targets.vault.sensors.Watch.limit", ""),
    ] {
        query = server.edit(&query, command, path, name);
    }
    server.save(&query);
    let after = before
        .replace(
            "\"guards\", plane = \"physical\", pool = 11, limit = 6",
            "\"Watch\", plane = \"physical\", pool = 11",
        )
        .replace(
            "\"spider\", plane = \"matrix\", pool = 11, limit = 6",
            "\"Dogs\", plane = \"physical\", pool = 8",
        );
    assert_eq!(project.read(file), after);
    server.save(&server.edit(&json!({ "file": "heist-gone-loud.toml" }), "copy", "targets.vault", "Safe"));
    assert_eq!(project.read(file).matches("loud = \"lobby-fight.toml\"").count(), 2);
}

#[test]
fn a_removed_unit_leaves_its_side_and_is_not_saved_where_others_need_it() {
    let project = Project::new();
    let server = serve(&project);
    let query = server.edit(
        &json!({ "file": "squads.toml", "set": ["a.tactic=none"] }),
        "remove",
        "units.vanguard",
        "",
    );
    assert_eq!(query["unset"], json!(["units.vanguard", "a.leader", "a.units.vanguard"]));
    server.post("plan", &query).says(422, "there is no unit `vanguard`");
}

#[test]
fn a_painted_map_goes_back_to_its_own_file() {
    let project = Project::new();
    let rows = project.read("scenarios/maps/meadow.txt");
    project.write("scenarios/maps/meadow.txt", rows.replace('\n', "\r\n"));
    let rows = rows.replacen('.', "=", 1);
    let before = project.read("scenarios/open-ground.toml");
    serve(&project)
        .save(&json!({ "file": "open-ground.toml", "set": [format!("map.grid={}", json!(rows))] }));
    assert_eq!(
        (project.read("scenarios/maps/meadow.txt"), project.read("scenarios/open-ground.toml")),
        (rows.replace('\n', "\r\n"), before)
    );
}

#[test]
fn a_removed_scenario_comes_back_after_a_restart_and_one_that_is_needed_stays() {
    let project = Project::new();
    let before = project.files("scenarios");
    let remove = |file| json!({ "command": "remove", "file": file });
    serve(&project).json("file", &remove("boss.toml"));
    let server = serve(&project);
    server.post("file", &remove("lobby-fight.toml")).says(422, "is needed by heist-gone-loud.toml");
    let kept = &server.json("folder", &json!({}))["removed"][0];
    server.json("file", &json!({ "command": "restore", "file": kept }));
    assert_eq!(project.files("scenarios"), before);
}

#[test]
fn a_stage_saves_into_the_scenario_that_it_includes_unless_that_is_to_be_left_alone() {
    let project = Project::new();
    let (server, file) = (serve(&project), "long-night.toml");
    server.json(
        "file",
        &json!({ "command": "stage", "file": file, "path": "negotiation.toml", "name": "Talk" }),
    );
    let [night, talk] = [file, "negotiation.toml"].map(|file| project.read(&format!("scenarios/{file}")));
    let mut query = server.edit(&json!({ "file": file }), "add", "stages.Talk.check.pool", "");
    assert_eq!(query["unset"], json!(["stages.Talk.check.talent"]));

    let saved = server.save(&query);
    assert_eq!(project.read("scenarios/long-night.toml"), night);
    assert!(project.read("scenarios/negotiation.toml").contains("pool = 8"));
    server.json("undo", &json!({ "stamp": saved["stamp"] }));

    query["here"] = true.into();
    server.save(&query);
    assert_eq!(project.read("scenarios/negotiation.toml"), talk);
    assert!(project.read("scenarios/long-night.toml").contains("unset = [\"check.talent\"]"));
}

#[test]
fn a_stage_moves_up_with_its_comments_and_its_tables() {
    let project = Project::new();
    let stage = |name: &str| {
        format!(
            "\n# {name}\n[[stages]]\nname = \"{name}\"\nkind = \"check\"\n[stages.check]\npool = {}\ndr = 4\n",
            name.len()
        )
    };
    let campaign =
        |names: [&str; 3]| format!("kind = \"campaign\"\n{}\n[party]\n", names.map(stage).concat());
    project.write("scenarios/night.toml", campaign(["x", "yy", "zzz"]));
    serve(&project).json("file", &json!({ "command": "moveUp", "file": "night.toml", "path": "stages.yy" }));
    assert_eq!(project.read("scenarios/night.toml"), campaign(["yy", "x", "zzz"]));
}

#[test]
fn a_variant_saves_into_itself_unless_told_otherwise() {
    let project = Project::new();
    let (server, library) = (serve(&project), project.files("scenarios/library"));
    server.json("save", &json!({ "file": "duel.toml", "name": "Mine" }));
    let mut query = json!({ "file": "mine.toml", "set": ["equipment.pistol.weapon.damage=3"] });
    assert_eq!(server.save(&query)["files"][0][0], "mine.toml");
    assert_eq!(project.files("scenarios/library"), library);
    query = json!({ "file": "mine.toml", "set": ["equipment.pistol.weapon.range=9"], "here": false });
    assert_eq!(server.save(&query)["files"][0][0], "library/armory.toml");
}

#[test]
fn no_write_spoils_a_file_that_plays() {
    let project = Project::new();
    project.write("scenarios/new.toml", "kind = 'battle'\ninclude = ['library/roster.toml']\n");
    let (server, before) = (serve(&project), project.files("scenarios"));
    let query = json!({ "file": "new.toml", "set": ["equipment.pistol.weapon.range=abc"] });
    server.post("plan", &query).says(422, "would no longer play");
    let stage = |name, next| {
        format!("[[stages]]\nname = '{name}'\nkind = 'check'\ncheck = {{ pool = 3, dr = 4 }}\n{next}\n")
    };
    assert_eq!(project.files("scenarios"), before);
    let night = format!("kind = 'campaign'\n{}{}", stage("x", "next.failure = 'y'"), stage("y", ""));
    project.write("scenarios/night.toml", &night);
    let moved = json!({ "command": "moveUp", "file": "night.toml", "path": "stages.y" });
    server.post("file", &moved).says(422, "would no longer play");
    assert_eq!(project.read("scenarios/night.toml"), night);
}

#[test]
fn a_newer_sheet_asks_about_the_values_that_would_win_over_it() {
    let project = Project::new();
    let sheet = |body| format!("Name,Tier,Exempt,Body\nOgre,2,yes,{body}\n");
    let own = "kind = 'battle'\ninclude = ['folk.csv']\na.units.ogre = 1\nb.units.ogre = 1\n";
    project.write("scenarios/folk.csv", sheet(5)).write("scenarios/own.toml", own);
    let server = serve(&project);
    server.save(&json!({ "file": "own.toml", "set": ["units.ogre.body=6", "units.ogre.mind=2"] }));
    let mut dropped = json!({ "file": "own.toml", "name": "folk.csv", "content": sheet(7) });
    let asked = server.json("sheet", &dropped);
    assert_eq!(
        asked["overrides"],
        json!([{ "file": "own.toml", "path": "units.ogre.body", "own": "6", "sheet": "7" }])
    );
    assert_eq!(project.read("scenarios/folk.csv"), sheet(5));
    dropped["wins"] = true.into();
    server.json("sheet", &dropped);
    assert_eq!(project.read("scenarios/own.toml"), format!("{own}\n[units.ogre]\nmind = 2\n"));
    assert_eq!(project.read("scenarios/folk.csv"), sheet(7));
}

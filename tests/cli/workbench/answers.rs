//! The workbench's answers are the command line's.

use super::{query, serve};
use crate::common::{Project, figure, number};
use serde_json::{Value as Json, json};
use std::collections::HashSet;

#[test]
fn each_view_has_the_files_that_its_command_line_writes() {
    let project = Project::new();
    let server = serve(&project);
    for (folder, query) in [
        ("squads", query("run", "squads.toml", &["rules.dr.attack=5"], "trials=20000 seed=7")),
        (
            "duel.sweep",
            query("sweep", "duel.toml", &["b.cover=heavy"], "vary=field.distance=0..4 trials=2000"),
        ),
        (
            "boss.tune",
            query("tune", "boss.toml", &[], "vary=b.units.raider=7..9 goal=score.a=30% trials=9000"),
        ),
        ("duel.league", query("league", "duel.toml", &[], "trials=500")),
        ("negotiation.builds", query("builds", "negotiation.toml", &[], "unit=warlord top=3")),
        ("negotiation.sensitivity", query("sensitivity", "negotiation.toml", &[], "")),
        ("opposed.table", query("table opposed", "cover-house-rules.toml", &[], "pools=1..3 against=2")),
    ] {
        let answer = server.ask(&query);
        assert_eq!(answer["done"], true, "{answer}");
        project.run(answer["command"].as_str().unwrap().strip_prefix("ifsim ").unwrap());
        let written = project.files(&format!("output/{folder}"));
        let offered = answer["report"]["files"].as_array().unwrap();
        assert_eq!(offered.len(), written.keys().filter(|name| !name.starts_with('.')).count(), "{folder}");
        for file in offered {
            let (name, url) = (file["name"].as_str().unwrap(), file["url"].as_str().unwrap());
            // The page has words of its own for charts and reports, but not for figures.
            let is_same = server.get(url).bytes() == written[name];
            assert!(
                is_same || !name.ends_with(".csv") && !name.ends_with(".json"),
                "{folder}/{name} differs"
            );
        }
    }
}

#[test]
fn an_estimate_sharpens_into_the_result_beside_the_unchanged_one() {
    let project = Project::new();
    let server = serve(&project);
    let query = query("run", "squads.toml", &["a.cover=heavy"], "trials=64000");
    let boards: Vec<_> = server.post("ask", &query).events("scoreboard").collect();
    assert_eq!(
        Json::from_iter(boards.iter().map(|board| board["trials"].clone())),
        json!(["1,000", "8,000", "64,000"])
    );

    let [before, now] = ["", "--set a.cover=heavy"]
        .map(|set| project.csv(&format!("run scenarios/squads.toml --trials 64000 {set}")));
    for shown in boards[2]["figures"].as_array().unwrap() {
        let name = shown["name"].as_str().unwrap();
        assert_eq!(shown["before"]["value"], number(figure(&before, name), "value"));
        assert_eq!(shown["now"]["value"], number(figure(&now, name), "value"));
    }
    assert_eq!(boards[2]["stalemate"], "");
    assert_eq!(boards[2]["figures"][0]["difference"]["value"], 1.0);
}

#[test]
fn an_illegal_build_is_played_and_marked_and_its_command_line_still_works() {
    let project = Project::new();
    let answer = serve(&project).ask(&query("run", "duel.toml", &["units.vanguard.body=6"], "trials=5000"));
    assert_eq!(answer["scoreboard"]["legal"], false);
    assert_eq!(
        answer["notices"][0]["message"],
        "Vanguard Guard's attributes add up to 13, and the budget is 12"
    );
    let rows = project.csv(answer["command"].as_str().unwrap().strip_prefix("ifsim ").unwrap());
    assert_eq!(answer["scoreboard"]["figures"][0]["now"]["value"], number(figure(&rows, "score.a"), "after"));
}

#[test]
fn the_scoreboard_says_when_fights_run_out_of_rounds() {
    let set = ["rules.combat.armor=soak", "equipment.kevlar_vest.armor=30"];
    let answer = serve(&Project::new()).ask(&query("run", "duel.toml", &set, "trials=500"));
    let words = answer["scoreboard"]["stalemate"].as_str().unwrap();
    assert!(words.contains("of fights run out of rounds") && words.contains("30 soak"), "{words}");
}

fn controls(form: &Json) -> impl Iterator<Item = &Json> {
    form["form"]["cards"].as_array().unwrap().iter().flat_map(|card| card["controls"].as_array().unwrap())
}

#[test]
fn every_setting_has_a_control_with_its_help_and_origin() {
    let project = Project::new();
    let form = serve(&project).json("form", &json!({ "file": "duel.toml" }));
    let settings = project.csv("rules");
    assert!(settings.len() > 50);
    for setting in settings {
        let control = controls(&form).find(|control| control["path"] == setting["path"]).expect("a control");
        assert_eq!(control["origin"], setting["origin"]);
        assert!(
            control["help"]
                .as_str()
                .is_some_and(|help| !help.is_empty() && setting["help"].starts_with(help))
        );
    }
}

#[test]
#[ignore = "slow"]
fn one_click_sweeps_any_control() {
    let project = Project::new();
    let server = serve(&project);
    // One of each kind will do: one unit's body, and one weapon's range.
    let mut kinds = HashSet::new();
    for (file, part) in [
        ("terminal-hack.toml", ""),
        ("squads.toml", ""),
        ("heist.toml", ""),
        ("escort.toml", "a."),
        ("long-night.toml", "stages.hall.a.goal"),
    ] {
        let form = server.json("form", &json!({ "file": file }));
        let has_plans = !["terminal-hack.toml", "heist.toml"].contains(&file);
        for control in controls(&form) {
            let [path, range] = ["path", "range"].map(|key| control[key].as_str().unwrap());
            // Without a range, it has no button.
            if range.is_empty()
                || !path.starts_with(part)
                || !kinds.insert(
                    [path.split('.').next(), path.rsplit('.').next()].map(|step| step.map(String::from)),
                )
            {
                continue;
            }
            let vary = format!("{path}={range}");
            let flags = [("vary", vary.as_str()), ("trials", "1")];
            let set = Vec::from_iter((has_plans && path != "search").then_some("search=1000"));
            let answer = server.ask(&json!({ "command": "sweep", "file": file, "set": set, "flags": flags }));
            assert_eq!(answer["done"], true, "{file} {vary}: {}", answer["notices"]);
        }
    }
}

#[test]
fn an_edit_to_an_included_file_changes_the_stamp_and_an_error_has_its_line() {
    let project = Project::new();
    let (server, duel) = (serve(&project), query("run", "duel.toml", &[], ""));
    let stamp = server.json("stamp", &duel);
    assert_eq!(server.json("stamp", &duel), stamp);
    project.write("scenarios/library/armory.toml", "\n\n[equipment.pistol\n");
    assert_ne!(server.json("stamp", &duel), stamp);
    let source = server.ask(&duel)["notices"][0]["source"].to_string();
    assert!(source.contains("armory.toml:3:") && source.contains("[equipment.pistol"), "{source}");
}

#[test]
fn the_list_has_scenarios_and_broken_files_but_no_libraries() {
    let project = Project::new();
    project.write("scenarios/act 1/broken.toml", "kind = ").write("scenarios/typo.toml", "knid = 'check'");
    let folder = serve(&project).json("folder", &json!({}));
    let listed =
        |file: &str| folder["scenarios"].as_array().unwrap().iter().find(|entry| entry["file"] == file);
    assert_eq!(listed("squads.toml").unwrap()["name"], "Checkpoint");
    assert_eq!(listed("act 1/broken.toml").unwrap()["kind"], Json::Null);
    assert_eq!(listed("typo.toml").unwrap()["kind"], Json::Null);
    assert_eq!(listed("library/roster.toml"), None);
}

#[test]
fn a_point_that_cannot_be_played_is_marked_in_its_place() {
    let answer = serve(&Project::new()).ask(&query("sweep", "negotiation.toml", &[], "vary=check.dr=5,7,6"));
    assert_eq!(answer["command"], "ifsim sweep scenarios/negotiation.toml --vary check.dr=5,7,6");
    let table = answer["report"]["tables"][0]["formats"][0][1].as_str().unwrap();
    let rows = table.lines().filter_map(|line| Some(line.strip_prefix('|')?.split('|').next()?.trim()));
    assert_eq!(rows.skip(2).collect::<Vec<_>>(), ["5", "7", "6"], "{table}");
    assert!(table.contains("= 7 cannot be played") && table.contains("Check: DR"), "{table}");
}

#[test]
fn a_smart_side_has_the_figures_of_its_command_line_after_any_number_of_estimates() {
    let project = Project::new();
    let server = serve(&project);
    for (file, change) in [("duel.toml", "a.play=smart"), ("long-night.toml", "stages.hall.b.play=smart")] {
        let query = query("run", file, &[change, "search=2000"], "trials=8200");
        let boards: Vec<_> = server.post("ask", &query).events("scoreboard").collect();
        let rows = project.csv(&format!("run scenarios/{file} --set {change} --search 2000 --trials 8200"));
        assert!(boards.len() > 1);
        let printed = project.ok(&format!("run scenarios/{file} --set {change} --search 2000 --trials 8200"));
        let page = server.ask(&query)["report"]["html"].to_string();
        assert!(printed.contains("plan") && page.contains("plan"), "{page}");
        for shown in boards[boards.len() - 1]["figures"].as_array().unwrap() {
            assert_eq!(
                shown["now"]["value"],
                number(figure(&rows, shown["name"].as_str().unwrap()), "value")
            );
        }
    }
}

#[test]
fn an_error_names_its_own_control_within_a_new_thing_and_within_a_file() {
    let project = Project::new();
    let server = serve(&project);
    let asked = query("run", "duel.toml", &["abilities.rage={ modifiers = [{ attack = foo }] }"], "");
    assert_eq!(server.ask(&asked)["notices"][0]["label"], "Rage, Modifier 1: Attack");
    let form = server.json("form", &asked);
    let faulty: Vec<_> = controls(&form).filter(|it| it["error"].is_string()).map(|it| &it["path"]).collect();
    assert_eq!(faulty, ["abilities.rage.modifiers.1.attack"]);

    project.write("scenarios/odd.toml", "include = [\"duel.toml\"]\na = { cover = \"light\", medkits = -1 }");
    let notice = &server.ask(&query("run", "odd.toml", &[], ""))["notices"][0];
    assert_eq!([&notice["label"], &notice["file"]], ["Side a: Medkits", "odd.toml, line 2"]);
}

#[test]
fn downloads_of_two_maps_have_two_names() {
    let project = Project::new();
    let server = serve(&project);
    let [one, other] = ["=", "-"].map(|cover| {
        let change = format!(r#"map.grid="a.........{cover}..........b\n......................""#);
        let report = &server.ask(&query("trace", "duel.toml", &[&change], ""))["report"];
        let head = server.get(report["files"][0]["url"].as_str().unwrap()).head;
        head.into_iter().find(|line| line.contains("filename")).unwrap()
    });
    assert!(one != other && one.contains("duel.trace.map.grid"), "{one} {other}");
}

#[test]
fn a_typo_in_the_file_is_blamed_and_not_the_change() {
    let project = Project::new();
    project
        .write("scenarios/typo.toml", "kind = \"check\"\ncheck = { pool = 3, dr = 4 }\n[var]\nalert = 1\n");
    let server = serve(&project);
    for command in ["run", "trace"] {
        let answer = server.ask(&query(command, "typo.toml", &["vars.alert=2"], ""));
        assert!(answer["notices"][0]["source"].to_string().contains("typo.toml:3"), "{answer}");
    }
}

#[test]
fn a_labelled_download_says_what_was_changed_and_a_table_can_be_pasted() {
    let project = Project::new();
    let server = serve(&project);
    let report = &server.ask(&query("run", "negotiation.toml", &["check.dr=5"], "trials=100"))["report"];
    for file in report["files"].as_array().unwrap() {
        if [".svg", ".html"].iter().any(|ending| file["name"].as_str().unwrap().ends_with(ending)) {
            server.get(file["url"].as_str().unwrap()).says(200, "with “Check: DR” = 5");
        }
    }
    for (format, mark) in ["|", "tabular", "\t"].into_iter().enumerate() {
        assert!(report["tables"][0]["formats"][format][1].as_str().unwrap().contains(mark), "{format}");
    }
}

#[test]
fn a_point_can_be_moved_in_a_battle_that_was_never_saved() {
    let project = Project::new();
    project.write("scenarios/new.toml", "kind = \"battle\"\ninclude = [\"library/roster.toml\"]\n");
    let set = ["a.units.vanguard=1", "b.units.sentinel=1", "units.vanguard.body=6"];
    let answer = serve(&project).ask(&query("run", "new.toml", &set, "trials=200"));
    assert_eq!(answer["scoreboard"]["legal"], false);
    let rows = project.csv(answer["command"].as_str().unwrap().strip_prefix("ifsim ").unwrap());
    assert_eq!(answer["scoreboard"]["figures"][0]["now"]["value"], number(figure(&rows, "score.a"), "value"));
}

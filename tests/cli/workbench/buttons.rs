//! A button gives the figure of its report, and leaves a scenario that can be saved.

use super::making::with_changes;
use super::server::Server;
use super::{query, serve};
use crate::common::{Project, Row, figure, number, rows};
use serde_json::{Value as Json, json};

/// Presses a study's first button and saves. Gives the study's main CSV.
fn press(server: &Server, asked: &Json) -> Vec<Row> {
    let answer = server.ask(asked);
    assert!(answer["suggestions"][0].is_object(), "{}", answer["notices"]);
    server.save(&with_changes(asked, &answer["suggestions"][0]));
    rows(&server.get(answer["report"]["files"][1]["url"].as_str().unwrap()).text())
}

#[track_caller]
fn assert_scores(project: &Project, file: &str, promised: &Row) {
    let played = project.csv(&format!("run scenarios/{file} --trials 20000"));
    let (score, promised) = (number(figure(&played, "score.a"), "value"), number(promised, "score"));
    assert!((score - promised).abs() < 0.03, "{promised} was promised, and it is {score}");
}

#[test]
fn a_build_is_tried_against_copies_that_keep_the_old_one() {
    let project = Project::new();
    let mirror = "include = ['library/roster.toml']\nkind = 'battle'\nunits.veteran.like = 'trooper'\n\
        a.units.trooper = 2\nb.units = { trooper = 1, veteran = 1 }\n";
    project.write("scenarios/mirror.toml", mirror);
    let builds =
        press(&serve(&project), &query("builds", "mirror.toml", &[], "unit=trooper top=1 trials=4000"));
    assert!(number(&builds[0], "score") > 0.6);
    assert_scores(&project, "mirror.toml", &builds[0]);
}

#[test]
fn an_army_takes_the_place_of_side_a_at_the_cost_of_side_b() {
    let project = Project::new();
    let server = serve(&project);
    assert_eq!(server.json("form", &json!({ "file": "points-match.toml" }))["form"]["enemyCost"], "152");
    let lists = press(
        &server,
        &query("army", "points-match.toml", &[], "points=120 units=trooper,raider trials=4000"),
    );
    assert_scores(&project, "points-match.toml", &lists[0]);
}

#[test]
fn a_unit_costs_what_the_price_list_says_even_where_its_gear_cost_more() {
    let project = Project::new();
    let asked = query("price", "points-match.toml", &[], "anchor=trooper=2 units=trooper,raider trials=500");
    let server = serve(&project);
    let prices = press(&server, &asked);
    let form = server.json("form", &json!({ "file": "points-match.toml" }));
    let costs: Vec<(String, String)> = serde_json::from_value(form["form"]["costs"].clone()).unwrap();
    for price in &prices {
        let cost: f64 = costs.iter().find(|(id, _)| *id == price["unit"]).unwrap().1.parse().unwrap();
        assert!((cost / number(price, "cost") - 1.0).abs() < 0.05, "{price:?} costs {cost}");
    }
}

#[test]
fn new_costs_of_gear_leave_every_unit_within_its_budget() {
    let project = Project::new();
    press(
        &serve(&project),
        &query("price", "points-match.toml", &[], "anchor=trooper=200 items units=trooper,raider trials=60"),
    );
    project.ok("validate scenarios/points-match.toml");
}

#[test]
fn a_removal_or_a_renaming_is_taken_back_whole() {
    let project = Project::new();
    let server = serve(&project);
    let clean = |file| json!({ "file": file, "set": ["seed=4"], "unset": [] });
    let removed = server.edit(&clean("squads.toml"), "remove", "units.vanguard", "");
    assert_eq!(server.edit(&removed, "takeBack", "units.vanguard", ""), clean("squads.toml"));
    project.write("scenarios/night.toml", NIGHT);
    let renamed = server.edit(&clean("night.toml"), "rename", "stages.vault", "Safe");
    assert_eq!(server.edit(&renamed, "takeBack", "stages.vault.name", ""), clean("night.toml"));
}

const NIGHT: &str = "kind = 'campaign'
expect = [{ figure = 'reached.vault', between = [0, 1] }]
stages = [
  { name = 'gate', kind = 'check', check = { pool = 1, dr = 4 }, next = { success = 'vault', failure = 'cell' } },
  { name = 'cell', kind = 'check', check = { pool = 0, dr = 4 } },
  { name = 'vault', kind = 'check', check = { pool = 60, dr = 2 } },
]
";

#[test]
fn a_stage_is_renamed_in_its_expectations_and_bypassed_when_it_is_removed() {
    let project = Project::new();
    project.write("scenarios/night.toml", NIGHT);
    let (server, clean) = (serve(&project), json!({ "file": "night.toml" }));
    server.save(&server.edit(&clean, "rename", "stages.vault", "Safe"));
    assert_eq!(project.read("scenarios/night.toml").matches("Safe").count(), 3);
    server.save(&server.edit(&clean, "remove", "stages.Safe", ""));
    let success = number(figure(&project.csv("run scenarios/night.toml --trials 20000"), "success"), "value");
    assert!((success - 0.5).abs() < 0.02, "{success}");
}

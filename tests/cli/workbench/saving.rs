//! "Save as".

use super::serve;
use crate::common::Project;
use serde_json::json;

#[test]
fn a_saved_scenario_includes_the_original_and_holds_only_the_changes() {
    let project = Project::new();
    let (server, before) = (serve(&project), project.files("scenarios"));
    let set = ["a.cover=heavy", "rules.dr.attack=5", "field.distance=16"];
    let saved = server.json("save", &json!({ "file": "squads.toml", "set": set, "name": "Dug in, DR 5" }));
    assert_eq!(saved["file"], "dug-in-dr-5.toml");
    assert_eq!(
        project.read("scenarios/dug-in-dr-5.toml"),
        "include = [\"squads.toml\"]\nname = \"Dug in, DR 5\"\n\n[a]\ncover = \"heavy\"\n\n[rules.dr]\nattack = 5\n"
    );
    let mut after = project.files("scenarios");
    after.remove("dug-in-dr-5.toml");
    assert_eq!(after, before);
}

#[test]
fn a_change_inside_a_list_plays_the_same_once_saved_and_its_battle_stays_a_file() {
    let project = Project::new();
    project.write("scenarios/act 2/heist.toml", "include = [\"../heist-gone-loud.toml\"]");
    let change = "targets.vault.sensors.guards.count=20";
    serve(&project).json("save", &json!({ "file": "act 2/heist.toml", "set": [change], "name": "Crowded" }));
    assert!(project.read("scenarios/act 2/crowded.toml").contains("loud = \"../lobby-fight.toml\""));
    assert_eq!(
        project.csv("run 'scenarios/act 2/crowded.toml' --trials 2000"),
        project.csv(&format!(
            "run 'scenarios/act 2/heist.toml' --trials 2000 --set {change} --set name=Crowded"
        ))
    );
}

#[test]
fn nothing_is_replaced_and_nothing_unplayable_is_written() {
    let project = Project::new();
    let (server, before) = (serve(&project), project.files("scenarios"));
    for (name, change, words) in [
        ("Duel", "a.cover=heavy", "duel.toml is there already"),
        (" ../.. ", "a.cover=heavy", "a name has a letter"),
        ("Strong", "units.vanguard.body=6", "add up to 13"),
        ("Odd", "a.colour=red", "has no `colour`"),
    ] {
        server
            .post("save", &json!({ "file": "squads.toml", "set": [change], "name": name }))
            .says(422, words);
    }
    assert_eq!(project.files("scenarios"), before);
}

#[test]
fn a_saved_rule_reaches_the_battle_which_still_follows_its_file() {
    let project = Project::new();
    let set = "rules.dr.attack=5";
    serve(&project).json("save", &json!({ "file": "heist-gone-loud.toml", "set": [set], "name": "Hard" }));
    let battle = project.read("scenarios/lobby-fight.toml");
    project.write("scenarios/lobby-fight.toml", battle + "\n[rules.dr]\ndefense = 6\n");
    assert_eq!(
        project.csv("run scenarios/hard.toml --trials 200"),
        project.csv(&format!("run scenarios/heist-gone-loud.toml --trials 200 --set {set} --set name=Hard"))
    );
}

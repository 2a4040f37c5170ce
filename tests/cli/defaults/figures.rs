//! What would be a wrong figure is the right one, or an error.

use super::{project, value};
use crate::common::Project;

#[test]
fn a_scenario_without_its_kind_is_not_skipped_unless_another_includes_it() {
    let project = Project::new();
    project.write(
        "game/good.toml",
        "kind = 'check'\ncheck = { pool = 9, dr = 2 }\nexpect = [{ figure = 'success', between = [0.9, 1] }]",
    );
    for stray in ["Kind = 'check'", "a.units.x = 1", "expect = [{ figure = 'success', between = [0, 1] }]"] {
        project.write("game/stray.toml", stray).refuses("test game", &["stray.toml", "no `kind`"]);
    }
    project
        .write("game/whole.toml", "kind = 'check'\ninclude = ['stray.toml']\ncheck = { pool = 3, dr = 4 }");
    project.ok("test game");
}

#[test]
fn a_unit_that_is_down_fails_its_check() {
    let project = project(
        "kind = 'campaign'\nparty.units.hacker = 1\nstages = [
          { name = 'fight', kind = 'battle', b.units.juggernaut = 2, next = { win = 'hack', loss = 'hack' } },
          { name = 'hack', kind = 'check', check = { unit = 'hacker', talent = 'hacking', dr = 2 } }]",
    );
    for engine in ["fast", "dice"] {
        let line = format!("run it.toml --engine {engine}");
        assert!(value(&project, &line, "success") <= value(&project, &line, "survival.hacker"));
    }
    assert!(project.ok("trace it.toml --until failure").contains("Its unit is down, so the check fails"));
}

#[test]
fn a_side_of_squads_hands_its_leader_to_the_one_that_can_be_meant() {
    let project =
        project("kind = 'battle'\nb.units.raider = 6\na.squads.one.units = { vanguard = 1, trooper = 4 }");
    let led = |by: &str| {
        format!("run it.toml --set {by}.leader=vanguard --set {by}.tactic=suppress --set {by}.medkits=2")
    };
    assert_eq!(project.csv(&led("a")), project.csv(&led("a.squads.one")));
    project.refuses(
        &format!("{} --set a.squads.two={{units={{vanguard=1}}}}", led("a")),
        &["which squad `leader` is for"],
    );
}

#[test]
fn surviving_past_the_last_round_raises_it_unless_the_file_sets_both() {
    let project = project(
        "kind = 'battle'\nfield.distance = 99\na = { units.raider = 1, stance = 'hold', goal.survive = 70 }\nb = { units.raider = 1, stance = 'hold' }",
    );
    assert_eq!(["win.a", "rounds"].map(|name| value(&project, "run it.toml", name)), [1.0, 70.0]);
    project.refuses("run it.toml --set rules.combat.max_rounds=50", &["must survive round 70"]);
}

#[test]
fn a_plane_is_a_known_one_in_any_case_or_is_declared() {
    let project = Project::new();
    let heist = "run scenarios/heist.toml --trials 2000 --set targets.vault.sensors.guards.plane";
    assert_eq!(project.csv(&format!("{heist}=Physical")), project.csv(&format!("{heist}=physical")));
    project.refuses(&format!("{heist}=Physical_space"), &["the plane `physical_space`", "planes = ["]);
    project.ok(&format!("{heist}=dream --set planes=[dream]"));
}

#[test]
fn a_unit_with_no_speed_or_no_actions_has_none() {
    let project = Project::new();
    project.write("still.csv", "Name,Exempt,Speed,AP\nPost,yes,0,\nBox,yes,,0\n");
    project.write(
        "it.toml",
        "kind = 'battle'\ninclude = ['still.csv']\ntrials = 100\na.units.post = 1\nb.units.box = 1",
    );
    for engine in ["fast", "dice", "exact"] {
        assert_eq!(value(&project, &format!("run it.toml --engine {engine}"), "draw"), 1.0);
    }
}

#[test]
fn five_is_under_half_of_eleven() {
    let project = project(
        "kind = 'battle'\nrules.morale.enabled = false\nrules.combat.max_rounds = 1\nfield.distance = 99
        abilities.rage.triggers = [{ on = 'start', wound = 6 }, { on = 'turn', if = 'health_left < health / 2', wound = 5 }]
        abilities.rage.modifiers = [{ attack = 'body / 2' }]
        units.hero = { exempt = true, health = 11, abilities = ['rage'] }\na.units.hero = 1\nb.units.raider = 1",
    );
    for engine in ["fast", "dice"] {
        assert_eq!(value(&project, &format!("run it.toml --engine {engine}"), "win.b"), 1.0);
    }
    let told = project.ok("validate it.toml").split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(
        told.contains("is under its full health / 2") && told.contains("its body / 2, rounded down"),
        "{told}"
    );
}

#[test]
fn a_table_that_is_set_is_replaced() {
    let project = Project::new();
    let rows = project.csv("run cases/duel.toml --trials 10 --set a.units={sentinel=1}");
    assert!(
        rows.iter().any(|row| row["subject"] == "a.sentinel")
            && rows.iter().all(|row| row["subject"] != "a.vanguard")
    );
}

#[test]
fn a_column_of_numbers_is_read_or_ignored_by_name_or_an_error() {
    let project = Project::new();
    project.write("it.toml", "kind = 'battle'\ninclude = ['folk.csv']\na.units.ann = 1\nb.units.bob = 1");
    let sheet = |heading: &str| format!("Name,Exempt,Body,Combat,{heading}\nAnn,yes,3,3,30\nBob,yes,3,3,8\n");
    let score =
        |heading| value(project.write("folk.csv", sheet(heading)), "run it.toml --engine exact", "score.a");
    assert!(score("Life") > 0.9 && (score("Page") - 0.5).abs() < 1e-9);
    project.write("folk.csv", sheet("Grit")).refuses("run it.toml", &["Grit", "columns"]);
    project.write("folk.csv", sheet("Attack").replace(",8", ",+1")).refuses("run it.toml", &["Attack"]);
}

#[test]
fn a_cost_is_read_as_people_write_it() {
    let project = Project::new();
    for (cell, cost) in [("\"1,250\"", 1250.0), ("1 250", 1250.0), ("2.5", 2.5), ("null", 0.0)] {
        project.write("folk.csv", format!("Name,Exempt,Body,Cost\nAnn,yes,3,{cell}\nBob,yes,3,1.5\n"));
        project.write(
            "it.toml",
            "kind = 'battle'\ninclude = ['folk.csv']\ntrials = 10\na.units.ann = 1\nb.units.bob = 1",
        );
        assert_eq!(value(&project, "run it.toml", "points.a"), cost, "{cell}");
    }
}

#[test]
fn a_ruler_is_no_row_of_a_map() {
    let project = project("kind = 'battle'\na.units.raider = 1\nb.units.raider = 1\nmap.grid = 'map.txt'");
    project.write("map.txt", "1234567890\na........b\n").refuses("run it.toml", &["map.txt", "ruler"]);
}

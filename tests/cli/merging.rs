//! Includes, `like`, vars and `--set`, as the merged input in `result.json` shows them.

use crate::common::{Project, figure, number};
use serde_json::{Value as Json, json};

#[test]
fn later_includes_win_then_the_file_then_set() {
    let project = Project::new();
    project.write(
        "lib/one.toml",
        "kind = 'check'\nname = 'one'\nseed = 1\ntrials = 1\ncheck = { pool = 1, dr = 2 }",
    );
    project.write(
        "lib/two.toml",
        "name = 'two'\nseed = 2\ntrials = 2\nexpect = [{ figure = 'x', between = [0, 1] }]",
    );
    project
        .write("top.toml", "include = ['lib/one.toml', 'lib\\two.toml']\nseed = 3\ntrials = 3\nexpect = []");
    project.ok("run top.toml --set trials=4 --set check.dr=5");
    let stored: Json = serde_json::from_str(&project.read("output/top/result.json")).unwrap();
    assert_eq!(
        stored["input"],
        json!({ "kind": "check", "name": "two", "seed": 3, "trials": 4, "check": { "pool": 1, "dr": 5 }, "expect": [], "play": "sensible" })
    );
}

#[test]
fn a_copy_follows_its_original_and_vars_feed_formulas() {
    let project = Project::new();
    project.write(
        "copy.toml",
        "kind = 'check'
        vars = { alert = 1, edge = '2 * alert' }
        units.first = { exempt = true, mind = 3, hacking = 1 }
        units.second = { like = 'first', hacking = 'edge' }
        check = { unit = 'second', pool = 'mind + hacking + alert', dr = 4 }",
    );
    assert!(project.ok("trace copy.toml").contains("6 dice"));
    assert!(project.ok("trace copy.toml --set units.first.mind=5 --set vars.alert=2").contains("11 dice"));
    project.refuses("trace copy.toml --set units.first.like=second", &["circle"]);
    project.refuses("trace copy.toml --set vars.alert=edge", &["circle"]);
}

#[test]
fn each_reading_of_sixes_and_botches_gives_its_odds_on_real_dice() {
    let project = Project::new();
    for (change, name, chance) in [
        ("sixes=Normal", "enhanced_success", 1.0 / 4.0),
        ("sixes=double", "enhanced_success", 1.0 / 4.0 + 2.0 / 6.0 / 2.0),
        ("sixes=explode", "enhanced_success", 1.0 / 4.0 + 2.0 / 6.0 / 2.0 / 2.0),
        ("botch=confirm", "critical_failure", 1.0 / 4.0 / 6.0),
        ("botch=most-ones", "critical_failure", 1.0 / 36.0),
    ] {
        let rows = project.csv(&format!(
            "run scenarios/terminal-hack.toml --set check.pool=2 --set rules.dice.{change} --engine dice"
        ));
        assert!((number(figure(&rows, name), "value") - chance).abs() < 0.002, "{change}");
    }
}

//! Factions, `balance`, the least change of `tune`, and `compare --before`.

use crate::common::{Project, Row, number, rows};

/// Two factions of one and the same unit, and a duel between them.
fn twins(costs: [u32; 2], more: &str) -> Project {
    let [red, blue] = costs;
    let project = Project::new();
    project.write(
        "game.toml",
        format!(
            "kind = \"battle\"\nplay = \"simple\"\na.units.red = 2\nb.units.blue = 2\n\n\
             [units.red]\nname = \"Red\"\nfaction = \"Reds\"\ntier = 1\nexempt = true\ncost = {red}\n\n\
             [units.blue]\nname = \"Blue\"\nlike = \"red\"\nfaction = \"Blues\"\ncost = {blue} # a guess\n\n{more}"
        ),
    );
    project
}

fn new_cost(costs: &[Row], unit: &str) -> f64 {
    number(costs.iter().find(|row| row["unit"] == unit).unwrap(), "new_cost")
}

#[test]
fn factions_that_differ_only_in_cost_get_the_nearest_that_buys_as_many() {
    let project = twins([10, 20], "");
    let before = project.ok("army game.toml --points 40 --meta");
    assert!(before.contains("The factions are not even: the score of Reds against Blues"), "{before}");

    let answer = project.ok("balance game.toml --points 40 --keep red --write");
    assert!(answer.contains("\n\nBlue 20 to 10. The factions are even"), "{answer}");
    assert!(project.read("game.toml").contains("cost = 10 # a guess"));
    project.ok("army game.toml --points 40 --meta --seed 7");
    let factions = rows(&project.read("output/game.army/factions.csv"));
    assert!(factions.len() == 2 && factions.iter().all(|row| (number(row, "score") - 0.5).abs() < 0.02));
}

#[test]
fn costs_that_are_balanced_already_stay() {
    // Both buy four.
    let project = twins([10, 9], "");
    let file = project.read("game.toml");
    let answer = project.ok("balance game.toml --points 40 --write");
    assert!(
        answer.contains("No cost needs to change.") && answer.contains("No file was changed."),
        "{answer}"
    );
    assert_eq!(project.read("game.toml"), file);
    let costs = project.csv("balance game.toml --points 40");
    assert_eq!(["red", "blue"].map(|unit| new_cost(&costs, unit)), [10.0, 9.0]);
}

#[test]
fn a_unit_that_no_cost_can_save_is_named() {
    // It does nothing, and its fall shakes the rest.
    let dud = "[units.dud]\nname = \"Dud\"\nlike = \"red\"\ncost = 5\nmost = 3\nap = 0\nhealth = 1\n";
    let outcome = twins([10, 10], dud).run("balance game.toml --points 40 --keep red,blue");
    let answer = outcome.stdout.replace('\n', " ");
    assert_eq!(outcome.status, 1, "{answer}");
    assert!(answer.contains("No costs were found") && answer.contains("Not worth fielding: Dud"), "{answer}");
}

#[test]
fn an_army_is_of_one_faction() {
    let project = twins([10, 7], "");
    for (flag, faction) in [("", "blue"), ("--faction Reds", "red")] {
        let lists = project.csv(&format!("army game.toml --points 27 --trials 2000 {flag}"));
        let kinds = |list: &Row| {
            ["red", "blue"].into_iter().filter(|it| list.get(*it).is_some_and(|n| n != "0")).count()
        };
        assert!(lists.iter().all(|list| kinds(list) == 1), "{lists:?}");
        assert!(number(&lists[0], faction) > 0.0);
    }
    project.refuses("army game.toml --points 27 --faction red", &["no faction `red`", "reds"]);
}

const CHECK: &str = "kind = \"check\"\n\n[check]\npool = 6 # as printed\ndr = 4\nneed = 3\n";

#[test]
fn tune_changes_the_fewest_values_or_none() {
    let project = Project::new();
    project.write("check.toml", CHECK);
    let vary = "--vary check.pool=1..12 --vary check.dr=2..6 --vary check.need=1..6";
    let met = project.ok(&format!("tune check.toml {vary} --goal success=60%..70% --write"));
    assert!(met.contains("already") && project.read("check.toml") == CHECK, "{met}");

    // Seven dice give 99/128.
    project.ok(&format!("tune check.toml {vary} --goal success=76%..79% --write"));
    assert_eq!(project.read("check.toml"), CHECK.replace("pool = 6", "pool = 7"));
}

#[test]
fn tune_without_values_lists_single_changes_from_the_smallest() {
    let project = Project::new();
    project.write("check.toml", CHECK);
    let changes = project.csv("tune check.toml --goal success=85%..92%");
    let told =
        Vec::from_iter(changes.iter().map(|row| format!("{} {} {}", row["path"], row["from"], row["to"])));
    for change in ["check.pool 6 8", "check.dr 4 3", "check.need 3 2"] {
        assert!(told.contains(&change.into()), "{told:?}");
    }
    assert!(changes.iter().all(|row| (0.85..=0.92).contains(&number(row, "value"))));
}

#[test]
fn tune_searches_what_no_grid_can_hold() {
    let project = Project::new();
    let names = Vec::from_iter((0..12).map(|number| format!("v{number}")));
    let vars = String::from_iter(names.iter().map(|name| format!("{name} = 1\n")));
    project.write(
        "check.toml",
        format!(
            "kind = \"check\"\ncheck = {{ pool = \"{}\", dr = 4, need = 8 }}\n[vars]\n{vars}",
            names.join("+")
        ),
    );
    let vary = String::from_iter(names.iter().map(|name| format!(" --vary vars.{name}=0..5")));
    let line = format!("tune check.toml{vary} --goal success=48%..52%");
    assert!(project.ok(&line).contains("search"));
    // It takes 15 dice, which one value can add.
    let best = &project.csv(&line)[0];
    let mut values = Vec::from_iter(names.iter().map(|name| number(best, &format!("vars.{name}"))));
    values.retain(|value| *value != 1.0);
    assert_eq!(values, [4.0]);
}

#[test]
fn two_versions_are_told_apart_by_their_values_and_their_odds() {
    let project = Project::new();
    for (folder, check) in [("old", CHECK.into()), ("new", CHECK.replace("dr = 4", "dr = 5\nlimit = 5"))] {
        project.write(&format!("{folder}/lock.toml"), check).write(&format!("{folder}/same.toml"), CHECK);
    }
    project.write("new/added.toml", CHECK);
    let note = project.ok("compare new --before old").replace('\n', " ");
    assert!(["65.6%", "32.0%", "added"].iter().all(|words| note.contains(words)), "{note}");
    let changes = rows(&project.read("output/new.compare/changes.csv"));
    let told = Vec::from_iter(
        changes.iter().map(|row| format!("{} {}>{}", row["path"], row["before"], row["after"])),
    );
    assert_eq!(told, ["check.dr 4>5", "check.limit >5"]);
}

#[test]
fn a_cost_moves_the_points_and_no_odds() {
    let project = Project::new();
    let figures = project.csv(
        "compare scenarios/frontier/skirmish.toml --change units.marine.cost=9 --trials 500 --search 2000",
    );
    let moved = figures.iter().filter(|row| row["before"] != row["after"]);
    let moved = std::collections::BTreeSet::from_iter(moved.map(|row| row["metric"].as_str()));
    assert_eq!(moved, ["points", "points_lost"].into());
}

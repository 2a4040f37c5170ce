//! Past a limit the refusal names it, and up to it all works.

use crate::common::{Project, figure, number};

#[test]
fn a_number_past_its_limit_is_refused() {
    let project = Project::new();
    for (file, change, limit) in [
        ("terminal-hack", "check.pool=501", "500"),
        ("duel", "rules.formulas.attack=body*101", "500"),
        ("duel", "a.units.vanguard=2001", "2000"),
        ("duel", "a.units={vanguard=2000,raider=1}", "2000"),
        ("duel", "units.vanguard.body=1001", "1000"),
        ("duel", "rules.combat.max_rounds=10001", "10000"),
        ("duel", "rules.formulas.health=body*20001", "100000"),
        ("duel", "rules.formulas.ap=tier*34", "100"),
        ("duel", "rules.combat.damage_per_hit=10001", "10000"),
        ("duel", "field.distance=100001", "100000"),
        ("duel", "trials=100000000001", "100000000000"),
        ("heist", "vars.alert=1000001", "1000000"),
        ("heist", "targets.vault.sensors.guards.count=10000", "2000"),
    ] {
        project.refuses(
            &format!("run scenarios/{file}.toml --set {change}"),
            &[&format!("the limit is {limit}\n")],
        );
    }
    project
        .refuses("run scenarios/heist.toml --set targets.vault.initiative=1+21d6", &["up to 20 six-sided"]);
    let endless = "--set a.units.vanguard=500 --set b.units.sentinel=500 --set rules.combat.max_rounds=10000 \
        --set rules.combat.armor=soak --set equipment.kevlar_vest.armor=99 --set rules.morale.enabled=false";
    project.refuses(&format!("trace scenarios/duel.toml {endless}"), &["the limit is 1000000 events"]);
}

#[test]
fn a_formula_past_its_limits_is_refused() {
    let project = Project::new();
    let nested = |depth| format!("{}1{}", "(".repeat(depth), ")".repeat(depth));
    project.ok(&format!("trace scenarios/terminal-hack.toml --set check.pool={}", nested(50)));
    for (formula, words) in
        [(nested(51), "50"), ("1+".repeat(500) + "1", "1000"), ("9999*9999*9999".into(), "too large")]
    {
        project.refuses(&format!("run scenarios/terminal-hack.toml --set check.pool={formula}"), &[words]);
    }
}

#[test]
fn a_list_past_its_limit_is_refused() {
    let project = Project::new();
    for (entry, limit) in [
        ("[[infiltrators]]\nstealth = 9\ninitiative = 9\n", "30 infiltrators"),
        ("[[targets]]\ninitiative = 9\nsensors = []\n", "20 targets"),
        ("[[targets.sensors]]\nplane = 'x'\npool = 1\n", "100 sensors"),
        ("[[targets.objectives]]\nplane = 'x'\n", "100 objectives"),
    ] {
        project.write("long.toml", format!("kind = 'infiltration'\n[[targets]]\n{}", entry.repeat(101)));
        project.refuses("run long.toml", &[&format!("{limit} at most")]);
    }
    let talents: String = (0..55).map(|n| format!("rules.talents.t{n}.attribute = 'mind'\n")).collect();
    project.write("long.toml", talents).refuses("validate long.toml", &["64 talents at most"]);
    let vars: String =
        (0..1001).map(|n| format!("vars.v{n} = 1\n")).chain(["seed = 'v999'".into()]).collect();
    let said = project.write("long.toml", vars).refuses("validate long.toml", &["1000 vars at most"]);
    assert_eq!(said.matches("error: ").count(), 1, "{said}");
}

#[test]
fn files_past_their_limits_are_refused() {
    let project = Project::new();
    project.write("a.toml", "include = ['b.toml']").write("b.toml", "include = ['a.toml']");
    project.refuses("run a.toml", &["b.toml:1:", "cycle"]);
    for depth in 0..34 {
        project.write(&format!("{depth}.toml"), format!("include = ['{}.toml']", depth + 1));
    }
    project.refuses("run 0.toml", &["32 deep"]);
    project.write("a.toml", format!("include = [{}]", "'b.toml',".repeat(1001))).write("b.toml", "");
    project.refuses("run a.toml", &["1000 includes"]);
    std::fs::File::create(project.path("huge.toml")).unwrap().set_len((32 << 20) + 1).unwrap();
    project.refuses("run huge.toml", &["limit of 32 MB"]);
    project.write("deep.toml", format!("x = {}", "[".repeat(100_000)));
    project.refuses("run deep.toml", &["is never closed"]);
}

#[test]
fn the_largest_pool_and_the_largest_side_are_played() {
    let project = Project::new();
    let check = project.csv("run scenarios/terminal-hack.toml --set check.pool=500 --engine exact");
    assert!((number(figure(&check, "successes"), "value") - 250.0).abs() < 1e-6);
    let battle = project.csv("run scenarios/duel.toml --set a.units.vanguard=2000 --trials 10");
    assert_eq!(number(figure(&battle, "win.a"), "value"), 1.0);
}

#[test]
fn the_unused_part_of_a_long_roster_changes_nothing_in_the_report() {
    let project = Project::new();
    let unit =
        |n| format!("units.u{n} = {{ like = 'raider', equipment = 'i{n}' }}\nequipment.i{n}.armor = 1\n");
    project.write("long.toml", (0..2000).map(unit).collect::<String>());
    let report = |options: &str| {
        project.ok(&format!("run scenarios/tier-ladder.toml --trials 100 {options}"));
        let page = project.read("output/tier-ladder/report.html");
        page.split_once("To repeat this").unwrap().0.to_string()
    };
    let short = report("");
    assert!(short.contains("Combat: armor") && short == report("--rules long.toml"));
}

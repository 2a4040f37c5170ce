//! `builds` with items to choose, and with abilities that follow from the stats.

use crate::common::{Project, Row, figure, number, rows};

/// The hero has one point to spend, on one of ten talents.
const DUEL: &str = "
kind = 'battle'
field.distance = 0
a.units.hero = 1
b.units.foe = 1
rules.build = { attribute_points = 6, attribute_max = 2, talent_points = 7, talent_max = 2 }
rules.formulas = { health = 4, ap = 1 }
rules.morale.enabled = false
[units]
foe = { exempt = true, attack = 5 }
hero = { mind = 2, body = 2, spirit = 2, combat = 1, endurance = 1, perception = 1, leadership = 1, hacking = 1, charisma = 2, equipment = ['knife'] }
[equipment]
knife = { cost = 1, weapon = { dice = 1 } }
axe = { cost = 2, weapon = { dice = 3, damage = 1 }, requires = { hacking = 2 } }
vest = { cost = 1, armor = 2 }
anvil = { cost = 1, bonus = { attack = -1 } }
crown = { cost = 0, armor = 9, requires = { tier = 5 } }
[abilities]
focus = { cost = 2, modifiers = [{ attack = 1 }] }
";
const LINE: &str = "builds small.toml --unit hero --set rules.build.gear_points=3";

fn project(more: &str) -> Project {
    let project = Project::new();
    project.write("small.toml", format!("{DUEL}{more}"));
    project
}

fn gear(row: &Row) -> (Vec<&str>, &str) {
    let mut equipment: Vec<_> = row["equipment"].split(' ').collect();
    equipment.sort_unstable();
    (equipment, &row["abilities"])
}

#[test]
fn the_best_gear_within_the_points_is_found_with_the_stats_that_it_requires() {
    let project = project("");
    let text = project.ok(&format!("{LINE} --gear --top 1000")).replace('\n', " ");
    let csv = project.read("output/small.builds/builds.csv");
    assert!(csv.lines().next().unwrap().ends_with(",willpower,equipment,abilities,out_of_rounds"), "{csv}");
    let listed = rows(&csv);
    assert_eq!((gear(&listed[0]), &*listed[0]["hacking"]), ((vec!["axe", "vest"], ""), "2"));
    // Twelve sets of items without the axe, each with ten builds, and three with it.
    assert_eq!(listed.iter().map(|row| number(row, "equivalent")).sum::<f64>(), 123.0);
    let by_hand =
        "--set units.hero.hacking=2 --set units.hero.charisma=1 --set units.hero.equipment=[axe,vest]";
    let truth = project.csv(&format!("run small.toml --engine exact {by_hand}"));
    assert!((number(figure(&truth, "score.a"), "value") - number(&listed[0], "score")).abs() < 1e-9);
    for words in
        ["The search was complete", ": axe and vest.", "none of them: anvil, knife and focus", "crown"]
    {
        assert!(text.split_whitespace().collect::<Vec<_>>().join(" ").contains(words), "{words}: {text}");
    }
}

#[test]
fn named_items_are_chosen_and_the_others_kept() {
    let project = project("");
    assert_eq!(gear(&project.csv(&format!("{LINE} --gear focus,anvil"))[0]), (vec!["knife"], "focus"));
    assert_eq!(gear(&project.csv(&format!("{LINE} --gear axe"))[0]), (vec!["axe"], ""));
    assert_eq!(gear(&project.csv(&format!("{LINE} --gear --meta"))[0]), (vec!["axe", "vest"], ""));
    project.refuses(&format!("{LINE} --gear vets"), &["did you mean `vest`"]);
    project
        .refuses(&format!("{LINE} --gear --set equipment.vest.cost=free"), &["the cost of vest is `free`"]);
}

#[test]
fn too_many_sets_of_items_are_explored_and_that_is_said() {
    let trinkets: String =
        (0..16).map(|n| format!("trinket_{n} = {{ cost = 0, bonus = {{ sneak = 1 }} }}\n")).collect();
    let project = project(&trinkets);
    assert!(
        project
            .ok(&format!("{LINE} --gear --top 1 --trials 512"))
            .replace('\n', " ")
            .contains("not complete")
    );
    assert_eq!(gear(&rows(&project.read("output/small.builds/builds.csv"))[0]).0, ["axe", "vest"]);
}

#[test]
fn an_automatic_ability_binds_no_build_and_makes_its_stat_matter() {
    let project =
        project("rage = { automatic = true, requires = { willpower = 1 }, modifiers = [{ attack = 4 }] }");
    let listed = project.csv("builds small.toml --unit hero --top 100");
    assert_eq!(listed[0]["willpower"], "1");
    assert_eq!(listed.iter().map(|row| number(row, "equivalent")).sum::<f64>(), 10.0);
    // A unit that has it now may still give it up.
    let has_it = "--set units.hero.willpower=1 --set units.hero.charisma=1";
    let again = project.csv(&format!("builds small.toml --unit hero --top 100 {has_it}"));
    assert_eq!(again.iter().map(|row| number(row, "equivalent")).sum::<f64>(), 10.0);
}

#[test]
fn a_stat_that_a_formula_reads_matters() {
    let project = project("taunt = { modifiers = [{ if = 'wounds > 0', attack = '6 * stealth' }] }");
    let text =
        project.ok("builds small.toml --unit hero --set units.hero.abilities=[taunt]").replace('\n', " ");
    let idle = text.split("No use here: ").nth(1).unwrap().split('.').next().unwrap();
    assert!(idle.contains("hacking") && !idle.contains("stealth"), "{idle}");
    assert_eq!(rows(&project.read("output/small.builds/builds.csv"))[0]["stealth"], "1");
}

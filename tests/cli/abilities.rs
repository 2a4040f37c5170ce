//! A designer's own abilities, through every command.

use crate::common::{Project, Row, figure, number, source};

const DUEL: &str = "cases/rich/powers-duel.toml";

/// Two of one unit, a step apart, whose only item is this ability.
fn gifted(keys: &str) -> Project {
    let project = Project::new();
    let unit = "[units]\nhero = { exempt = true, tier = 1, body = 3, abilities = ['gift'] }";
    let sides = "kind = 'battle'\nfield.distance = 0\na.units.hero = 1\nb.units.hero = 1";
    project.write("gift.toml", format!("{sides}\n{unit}\n[abilities.gift]\n{keys}"));
    project
}

fn words(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn the_exact_engine_solves_a_duel_with_abilities() {
    let summary = Project::new().csv(&format!("run {DUEL} --engine exact"));
    for (name, value, error) in [("win.a", 0.69487, 0.00066), ("uses.b.sentinel.flamer", 2.107988, 0.002)] {
        assert!((number(figure(&summary, name), "value") - value).abs() < 4.0 * error, "{name}");
    }
}

#[test]
fn each_item_is_said_in_plain_words() {
    let said = words(&Project::new().ok("validate scenarios/library/powers.toml"));
    for sentence in [
        "While it has lost half its health: +2 attack dice, -1 defense die.",
        "When an attack misses it, if it is in melee, once a round: it attacks the attacker.",
        "When this weapon hits: the target is now burning.",
        "Lasts for 2 turns of its holder. At the start of its turn: it loses 1 health.",
        "if that enemy is a machine and that enemy is not offline",
        "Always: -(its lost health / 3, rounded down) attack dice",
    ] {
        assert!(said.contains(sentence), "{sentence}\n{said}");
    }
}

#[test]
fn the_cookbook_holds_the_library_as_it_is_shipped() {
    let read = |name: &str| std::fs::read_to_string(source(name)).unwrap().replace('\r', "");
    let (page, library) = (
        read("docs/cookbook.md"),
        read("scenarios/library/armory.toml") + &read("scenarios/library/powers.toml"),
    );
    let recipes: Vec<_> =
        page.split("```toml\n").skip(1).filter_map(|rest| Some(rest.split_once("```")?.0)).collect();
    assert!(recipes.len() >= 20);
    recipes.iter().for_each(|recipe| assert!(library.contains(recipe), "{recipe}"));
}

#[test]
fn a_trace_names_modifiers_triggers_and_conditions() {
    let project = gifted(
        "modifiers = [{ name = 'edge', attack = 9, attack_reroll = 'failures' }]
        triggers = [{ on = 'start', to = 'enemies', apply = 'hexed' }]
        [conditions.hexed]
        until = 'defense'",
    );
    let told = project.ok("trace gift.toml");
    for part in [
        "+ gift (edge) 9 = 12 dice",
        "rerolls failures",
        "'s gift fires.",
        "is hexed.",
        "is no longer hexed.",
    ] {
        assert!(told.contains(part), "{part}\n{told}");
    }
}

#[test]
fn a_run_names_the_entries_that_never_came_up() {
    let project = gifted("modifiers = [{ attack = 1 }, { if = 'gap > 0', attack = 1 }]");
    let said = words(&project.ok("run gift.toml --engine exact"));
    assert!(
        said.contains("Never used: gift, modifier 2 (a: hero) and gift, modifier 2 (b: hero)."),
        "{said}"
    );
}

#[test]
fn an_entrys_number_is_reached_by_its_name_or_position() {
    let project = gifted("modifiers = [{ soak = 0 }, { name = 'edge', if = 'leads', attack = 0 }]");
    let points = project.csv("sweep gift.toml --vary abilities.gift.modifiers.1.soak=0..1 --vary abilities.gift.modifiers.edge.attack=0..1");
    let rounds: Vec<_> =
        points.iter().filter(|row| row["metric"] == "rounds").map(|row| number(row, "value")).collect();
    assert!(rounds[0] == rounds[1] && rounds[2] == rounds[3] && rounds[2] > rounds[0], "{rounds:?}");
}

#[test]
fn worth_takes_an_item_from_one_side_though_both_field_the_unit() {
    for automatic in [false, true] {
        let project = gifted(&format!("automatic = {automatic}\nmodifiers = [{{ attack = 2 }}]"));
        let plain =
            "--set units.plain.like=hero --set units.plain.abilities=[] --set abilities.gift.automatic=false";
        let without =
            project.csv(&format!("run gift.toml --engine exact {plain} --set a.units={{hero=0,plain=1}}"));
        let (without, worths) =
            (number(figure(&without, "score.a"), "value"), project.csv("worth gift.toml --engine exact"));
        assert!(without < 0.4 && worths.len() == 2);
        let is_right = |row: &Row| (number(row, "worth") - (0.5 - without)).abs() < 1e-9;
        assert!(worths.iter().all(is_right), "{worths:?}");
    }
}

#[test]
fn tables_with_rerolls_and_limits_agree_with_the_exact_engine() {
    let project = Project::new();
    project.write("check.toml", "kind = 'check'\ncheck = { pool = 4, dr = 5, need = 2, limit = 3 }");
    for (reroll, rule) in
        [("ones", "sixes=explode"), ("failures", "botch=half-ones"), ("failures", "sixes=double")]
    {
        let run =
            format!("run check.toml --engine exact --set check.reroll={reroll} --set rules.dice.{rule}");
        let table = |kind: &str| {
            project.csv(&format!(
                "table {kind} --pools 4 --dr 5 --need 2 --limit 3 --reroll {reroll} --set rules.dice.{rule}"
            ))
        };
        let agree = |row: &Row, summary: &[Row], names: &[(&str, &str)]| {
            for (column, name) in names {
                assert!(
                    (number(row, column) - number(figure(summary, name), "value")).abs() < 1e-12,
                    "{name} {rule}"
                );
            }
        };
        let names = ["success", "enhanced_success", "critical_failure", "glitch"].map(|name| (name, name));
        agree(&table("check")[0], &project.csv(&run), &names);
        let opposed = project.csv(&format!("{run} --set check.against.pool=3"));
        agree(
            &table("opposed --against 3")[0],
            &opposed,
            &[("success", "success"), ("mean_hits", "net_hits")],
        );
    }
    project.refuses("table check --reroll failure", &["--reroll", "did you mean `failures`?"]);
}

#[test]
fn an_error_points_into_the_formula() {
    let error = gifted("modifiers = [{ if = \"wounds > 1 and shakn\", attack = 1 }]")
        .refuses("run gift.toml", &["did you mean `shaken`?"]);
    assert!(error.contains(" ^^^^^\n"), "{error}");
}

#[test]
fn a_study_keeps_the_names_that_only_an_unfielded_unit_gives() {
    let others = "[units.bot]\ntags = 'machine'\n[units.ogre]\ntier = 4";
    let project =
        gifted(&format!("modifiers = [{{ if = 'other.machine or other.ogre', attack = 1 }}]\n{others}"));
    let steps = project.csv("sensitivity gift.toml --unit hero");
    assert!(steps.iter().any(|step| step["path"] == "units.hero.body"), "{steps:?}");
}

/// The compiler cannot tell that a new effect is missing from these lists.
#[test]
fn every_formula_of_a_trigger_is_checked_and_said() {
    let schema: serde_json::Value = serde_json::from_str(&Project::new().ok("schema")).unwrap();
    let keys = &schema["properties"]["abilities"]["additionalProperties"]["properties"]["triggers"]["items"];
    let formulas = keys["properties"].as_object().unwrap().iter();
    let formulas = Vec::from_iter(formulas.filter(|(_, key)| key["anyOf"][1]["maxItems"] == 5));
    assert!(formulas.len() >= 7);
    for (key, _) in formulas {
        let with = |name| {
            gifted(&format!(
                "triggers = [{{ on = 'turn', uses = 1, apply = ['stunned'], {key} = '{name}' }}]"
            ))
        };
        with("hits").refuses("validate gift.toml", &["`hits`"]);
        assert_ne!(with("round").ok("validate gift.toml"), with("enemies").ok("validate gift.toml"), "{key}");
    }
}

#[test]
fn validate_says_what_takes_the_scalar_path_and_why() {
    let project = Project::new();
    for (line, words) in [
        ("cases/game/line.toml", "It plays on the vector kernel."),
        ("cases/rich/campaign.toml", "Its battles play on the vector kernel."),
        ("cases/rich/map-yard.toml", "It plays on the vector kernel."),
        ("cases/rich/map-yard.toml --set play=smart", "scalar path, since units on a map move by weights"),
        ("cases/duel.toml --set field.distance=40000", "could pass 32,766"),
        ("cases/rich/powers-chain.toml --set b.units.drone=65", "more than 64 units harm others"),
    ] {
        let said = project.run(&format!("validate {line}")).stdout.replace('\n', " ");
        assert!(said.contains(words), "{line}: {said}");
    }
}

#[test]
fn the_longest_chains_of_falls_fit_the_stack() {
    let blast = "abilities.self_destruct.triggers=[{on='down',to='allies',wound=99},{on='down',to='enemies',wound=99}]";
    for drones in [32, 2000] {
        let project = Project::new();
        let sides = format!("a.units = {{ drone = {drones} }}\nb.units = {{ drone = {drones} }}");
        project.write(
            "cases/it.toml",
            format!("kind = 'battle'\ninclude = ['library/powers.toml']\n{sides}\n{blast}"),
        );
        let summary =
            project.csv("run cases/it.toml --trials 3 --threads 2 --play simple --set field.distance=0");
        assert_eq!(number(figure(&summary, "draw"), "value"), 1.0);
    }
}

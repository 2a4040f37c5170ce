//! Searches on budgets so small that every build can be solved exactly, to check them against.

use crate::common::{Project, Row, number, rows};
use ifsim::{Engine, Options, Scenario};

/// Each stat with its least and its most.
const STATS: [(&str, i32, i32); 13] = [
    ("mind", 2, 3),
    ("body", 2, 3),
    ("spirit", 2, 3),
    ("combat", 1, 2),
    ("endurance", 1, 2),
    ("perception", 1, 2),
    ("leadership", 1, 2),
    ("hacking", 1, 2),
    ("charisma", 1, 2),
    ("stealth", 0, 2),
    ("dodge", 0, 2),
    ("defense", 0, 2),
    ("willpower", 0, 2),
];

const UNITS: &str = "
rules.build = { attribute_points = 7, attribute_max = 3, talent_points = 8, talent_max = 2 }
equipment.gun.weapon = { range = 12, damage = 2 }
[units.hero]
tier = 1
equipment = ['gun']
mind = 3
body = 2
spirit = 2
combat = 1
endurance = 1
perception = 1
leadership = 2
hacking = 2
charisma = 1
";

const DUEL: &str = "kind = 'battle'\na.units.foe = 1\nb.units.hero = 1";

fn project(head: &str) -> Project {
    let project = Project::new();
    let foe = UNITS[UNITS.find("[units.hero]").unwrap()..].replace("hero", "foe");
    project.write("units.toml", format!("{UNITS}{foe}"));
    project.write("small.toml", format!("include = ['units.toml']\n{head}"));
    project
}

fn all_builds() -> Vec<Vec<i32>> {
    let builds = STATS.iter().fold(vec![vec![]], |builds: Vec<Vec<i32>>, &(_, least, most)| {
        builds
            .iter()
            .flat_map(|build| (least..=most).map(move |value| [&build[..], &[value]].concat()))
            .collect()
    });
    let is_legal =
        |build: &Vec<i32>| build[..3].iter().sum::<i32>() == 7 && build[3..].iter().sum::<i32>() == 8;
    builds.into_iter().filter(is_legal).collect()
}

fn build(row: &Row) -> Vec<i32> {
    STATS.iter().map(|(stat, ..)| number(row, stat) as i32).collect()
}

/// A figure of a file, with these builds for these units.
fn solve(project: &Project, file: &str, builds: &[(&str, &[i32])], figure: &str) -> f64 {
    let units = builds.iter().map(|(id, build)| {
        let stats = STATS.iter().zip(*build).map(|((stat, ..), value)| format!("{stat} = {value}\n"));
        format!("[units.{id}]\n{}", stats.collect::<String>())
    });
    project.write("one.toml", format!("include = ['{file}']\n{}", units.collect::<String>()));
    let results =
        Scenario::load(project.path("one.toml")).unwrap().run(&Options::default().engine(Engine::Exact));
    results.unwrap().figure(figure).unwrap().value
}

/// Checks a search against every build's true score, and gives its rows.
fn assert_finds_the_best(project: &Project, arguments: &str, truth: impl Fn(&[i32]) -> f64) -> Vec<Row> {
    let best = all_builds().iter().map(|build| truth(build)).fold(0.0, f64::max);
    let listed = project.csv(&format!("builds {arguments} --unit hero"));
    assert!(truth(&build(&listed[0])) >= best - 0.001, "{best} {:?}", listed[0]);
    assert!(listed.is_sorted_by(|a, b| number(a, "score") >= number(b, "score")));
    for row in &listed {
        let reach = number(row, "high") - number(row, "low") + 1e-9;
        assert!((truth(&build(row)) - number(row, "score")).abs() <= reach, "{row:?}");
    }
    listed
}

#[test]
fn the_race_finds_the_true_best_by_sampling_alone() {
    let project = project(&format!("{DUEL}\ntrials = 20000"));
    let truth = |build: &[i32]| solve(&project, "small.toml", &[("hero", build)], "score.b");
    assert_finds_the_best(&project, "small.toml --engine fast --top 3", truth);
    let line = "builds small.toml --unit hero --trials 3000 --engine fast";
    let files = ["1", "3"].map(|threads| {
        (project.ok(&format!("{line} --threads {threads}")), project.files("output/small.builds"))
    });
    assert!(files[0] == files[1]);
}

#[test]
fn house_formulas_can_make_an_idle_stat_the_best_and_a_good_one_harmful() {
    let formulas = "rules.formulas = { attack = '5 + 2 * charisma - combat', ranged_defense = '2 + min(stealth, dodge)' }";
    let project = project(&format!("{DUEL}\n{formulas}"));
    let truth = |build: &[i32]| solve(&project, "small.toml", &[("hero", build)], "score.b");
    let listed = assert_finds_the_best(&project, "small.toml --top 1000", truth);
    assert_eq!((&*listed[0]["charisma"], &*listed[0]["combat"]), ("2", "1"));
    assert_eq!(listed.iter().map(|row| number(row, "equivalent")).sum::<f64>(), all_builds().len() as f64);
    assert!(
        project.ok("builds small.toml --unit hero").contains("No use here: leadership, hacking and defense.")
    );
}

#[test]
fn several_files_are_judged_by_their_mean_from_the_units_own_side() {
    let project = project("kind = 'battle'\na.units.hero = 1\nb.units.hero = 1");
    project.write("mirror.toml", format!("include = ['units.toml']\n{DUEL}"));
    let check = "check = { pool = 4, dr = 4, against = { unit = 'hero', talent = 'willpower' } }";
    project.write("talk.toml", format!("include = ['units.toml']\nkind = 'check'\n{check}"));
    let truth = |build: &[i32]| {
        let solve = |file, figure| solve(&project, file, &[("hero", build)], figure);
        (solve("mirror.toml", "score.b") + 1.0 - solve("talk.toml", "success")) / 2.0
    };
    assert_finds_the_best(&project, "small.toml talk.toml scenarios/terminal-hack.toml", truth);
}

#[test]
fn no_build_gains_on_the_mix_from_both_seats() {
    let project = project(&format!("{DUEL}\nb.cover = 'heavy'\na.stealth = true"));
    let mix = project.csv("builds small.toml --unit hero --meta");
    assert!((mix.iter().map(|row| number(row, "weight")).sum::<f64>() - 1.0).abs() < 1e-9);
    for own in all_builds() {
        let scores = mix.iter().map(|row| {
            let seat = |a: &[i32], b: &[i32], figure| {
                solve(&project, "small.toml", &[("foe", a), ("hero", b)], figure)
            };
            number(row, "weight") * (seat(&own, &build(row), "score.a") + seat(&build(row), &own, "score.b"))
                / 2.0
        });
        assert!(scores.sum::<f64>() <= 0.505, "{own:?}");
    }
}

#[test]
fn the_winner_can_be_pasted_and_fixes_and_requires_hold() {
    let project = project(&format!("{DUEL}\nequipment.gun.requires.hacking = 2"));
    let text = project.ok("builds small.toml --unit hero --fix body=2 --fix dodge=0..1");
    let listed = rows(&project.read("output/small.builds/builds.csv"));
    assert!(listed.iter().all(|row| row["body"] == "2" && row["hacking"] == "2"));
    let toml: Vec<_> = text
        .lines()
        .skip_while(|line| !line.contains("[units.hero]"))
        .take_while(|line| !line.is_empty())
        .collect();
    project.write("pasted.toml", format!("include = ['small.toml']\n{}", toml.join("\n")));
    assert!((solve(&project, "pasted.toml", &[], "score.b") - number(&listed[0], "score")).abs() < 1e-9);
}

#[test]
fn each_budget_gets_a_search_against_respent_opponents() {
    let project = project(DUEL);
    let line = "builds small.toml --unit hero --top 1 --vary rules.build.talent_points=6..7 --format csv";
    let csv = project.ok(line);
    assert!(
        csv.starts_with("rules.build.talent_points,rank,score,low,high,equivalent,mind,body,spirit,combat,")
    );
    let listed = rows(&csv);
    assert_eq!(listed.iter().map(|row| build(row)[3..].iter().sum()).collect::<Vec<i32>>(), [6, 7]);
    let respent = [3, 2, 2, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0];
    let truth = solve(&project, "small.toml", &[("hero", &build(&listed[0])), ("foe", &respent)], "score.b");
    assert!((truth - number(&listed[0], "score")).abs() < 1e-9);
    assert!(project.ok(&format!("{line} --meta")).contains(",willpower,weight,out_of_rounds\n"));
}

#[test]
fn budgets_with_no_build_or_too_many_are_refused_with_the_count() {
    let project = Project::new();
    let refuses = |arguments: &str, words| {
        project.refuses(&format!("builds cases/duel.toml --unit {arguments}"), words)
    };
    refuses("sentinel --fix body=2 --fix mind=2", &["0 legal builds", "budget of 12"]);
    refuses("sentinel --vary rules.build.talent_points=15,5", &["0 legal builds", "talent_points=5"]);
    refuses(
        "sentinel --set rules.build.talent_points=30 --set rules.build.talent_max=8",
        &["413,220,626", "limit"],
    );
    refuses("sentinel --fix bdy=2", &["did you mean `body`"]);
    refuses(
        "sentinel --set rules.formulas.attack=12/dodge --set units.vanguard.dodge=1 --set units.vanguard.hacking=1",
        &["--fix", "dodge 0"],
    );
    refuses("trooper", &["takes no part"]);
}

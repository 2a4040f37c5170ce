//! A stalemate scores 50%, and no command lets that pass for an even fight.

use crate::common::{Project, figure, number, rows};

const CAUSE: &str = "can get through 12 soak";

/// What a command printed, with single spaces, and its exit status.
pub fn said(project: &Project, line: &str) -> (String, i32) {
    let outcome = project.run(line);
    ((outcome.stdout + &outcome.stderr).split_whitespace().collect::<Vec<_>>().join(" "), outcome.status)
}

pub fn faults() -> Project {
    Project::copy_of("tests/faults")
}

#[test]
fn a_stalemate_passes_no_expectation_on_score_unless_draws_are_expected() {
    let project = faults();
    for engine in ["exact", "fast"] {
        let (words, status) = said(&project, &format!("test stalemate.toml --engine {engine}"));
        assert!(status == 1 && words.contains("that is a stalemate") && words.contains(CAUSE), "{words}");
    }
    let expect = "[{ figure = 'score.a', between = [0.45, 0.55] }, { figure = 'draw', between = [0.9, 1] }]";
    project.write("meant.toml", format!("include = ['stalemate.toml']\nexpect = {expect}"));
    let (words, status) = said(&project, "test meant.toml");
    assert!(status == 0 && words.contains("100% of fights run out of rounds"), "{words}");
}

#[test]
fn tune_recommends_only_points_where_fights_end() {
    let (project, line) = (faults(), "tune stalemate.toml --vary equipment.kevlar_vest.armor=0..12");
    let (words, _) = said(&project, line);
    assert!(words.contains("are ruled out as stalemates"), "{words}");
    let points = rows(&project.read("output/stalemate.tune/points.csv"));
    assert!(number(&points[0], "out_of_rounds") <= 0.5 && number(&points[12], "out_of_rounds") > 0.5);
    assert!(points.iter().all(|point| point["meets"] == "false" || number(point, "out_of_rounds") <= 0.5));

    let only_stalemates = "tune stalemate.toml --vary equipment.kevlar_vest.armor=11..12";
    let (words, status) = said(&project, only_stalemates);
    assert!(
        status == 1 && words.contains("No value can be recommended") && !words.contains("--set"),
        "{words}"
    );
    project.ok(&format!("{only_stalemates} --goal score.a=0.5 --goal draw=0.9..1"));
}

#[test]
fn every_study_says_so_beside_the_score() {
    let project = faults();
    let few_builds =
        "--fix mind=4 --fix hacking=1 --fix charisma=1 --fix leadership=1 --fix stealth=0 --fix dodge=3";
    for line in [
        "run stalemate.toml",
        "sweep stalemate.toml --vary equipment.kevlar_vest.armor=0,12",
        "sweep stalemate.toml --vary equipment.kevlar_vest.armor=0,12 --vary a.cover=none,light",
        "compare clean.toml --change rules.combat.armor=soak --change equipment.kevlar_vest.armor=12",
        "sensitivity stalemate.toml",
        "sensitivity stalemate.toml --unit vanguard",
        "league stalemate.toml",
        "league stalemate.toml --set units.twin.like=sentinel --units twin,sentinel",
        "price stalemate.toml --anchor sentinel=10 --set rules.morale.enabled=false",
        "book stalemate.toml --sections encounters",
        &format!("builds stalemate.toml --unit sentinel {few_builds} --fix combat=0..3"),
        &format!("builds stalemate.toml --unit sentinel {few_builds} --fix combat=0..3 --meta"),
    ] {
        let (words, status) = said(&project, &format!("{line} --trials 200 --engine fast"));
        assert!(
            status == 0 && words.contains("run out of rounds") && words.contains(CAUSE),
            "{line}: {words}"
        );
    }
    assert!(!said(&project, "league clean.toml").0.contains("ut of rounds"));
}

#[test]
fn a_sweep_offers_no_stalemate_as_the_even_fight() {
    let line = "sweep stalemate.toml --vary equipment.kevlar_vest.armor=0,12 --vary units.sentinel.body=4,6";
    let (words, _) = said(&faults(), line);
    let even = words.split_once("The nearest to an even fight is").unwrap().1;
    assert!(even.split_once(", units").unwrap().0.ends_with("armor=0"), "{words}");
}

#[test]
fn an_ending_that_cannot_happen_is_no_small_chance() {
    let project = faults();
    let summary = project.csv("run stalemate.toml --trials 1000");
    let bounds = |name| ["low", "high"].map(|bound| number(figure(&summary, name), bound));
    assert_eq!(["win.a", "win.b", "draw", "score.a"].map(bounds), [[0.0; 2], [0.0; 2], [1.0; 2], [0.5; 2]]);
    let (words, _) = said(&project, "run shared-dice.toml --set check.need=5 --trials 1000");
    assert!(words.contains("Enhanced success 0% "), "{words}");
}

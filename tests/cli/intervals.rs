//! What few trials, rare events and ties may not be made to say.

use crate::common::{figure, number, rows};
use crate::stalemates::{faults, said};

#[test]
fn a_rare_mean_fails_no_test() {
    let project = faults();
    for (flags, verdict) in [("", "pass"), ("--trials 4096", "undecided")] {
        let tested = project.run(&format!("test rare-mean.toml --engine fast --seed 3 --format csv {flags}"));
        let row = &rows(&tested.stdout)[0];
        assert!(
            row["verdict"] == verdict && (number(row, "low")..number(row, "high")).contains(&0.000_113),
            "{row:?}"
        );
    }
}

#[test]
fn one_trial_gives_wide_intervals() {
    let summary = faults().csv("run clean.toml --trials 1");
    let width = |name| number(figure(&summary, name), "high") - number(figure(&summary, name), "low");
    assert!(
        width("rounds") > 20.0 && width("survivors.a") > 0.5 && width("damage.a.vanguard") > 5.0,
        "{summary:?}"
    );
}

#[test]
fn a_tie_in_a_league_is_one_under_any_seed() {
    let project = faults();
    for seed in 1..=4 {
        let (words, _) =
            said(&project, &format!("league tied-league.toml --engine fast --trials 20000 --seed {seed}"));
        assert!(words.contains("either will do") && !words.contains("field only"), "{words}");
        let ranking = rows(&project.read("output/tied-league.league/ranking.csv"));
        assert_eq!(Vec::from_iter(ranking.iter().map(|row| number(row, "weight"))), [0.5, 0.5, 0.0]);
    }
}

#[test]
fn builds_that_the_trials_cannot_tell_apart_will_all_do() {
    let fixed =
        "--fix mind=4 --fix hacking=1 --fix charisma=1 --fix leadership=1 --fix stealth=0 --fix dodge=3";
    for meta in ["", "--meta"] {
        let line = format!(
            "builds clean.toml --unit sentinel {fixed} --engine fast --trials 300 --play simple {meta}"
        );
        let (words, _) = said(&faults(), &line);
        assert!(words.contains("cannot be told") && words.contains("will do"), "{words}");
    }
}

#[test]
fn tune_weighs_a_miss_by_the_width_of_its_goal() {
    // Two dice miss the mean by 1, which is half a width. Four miss the chance by 0.14, which is 1.4 widths.
    let line = "tune shared-dice.toml --set check.dr=4 --set check.need=1 --vary check.pool=1..4 \
        --goal success=0.7..0.8 --goal successes=2..4 --format csv";
    assert_eq!(rows(&faults().run(line).stdout)[0]["check.pool"], "2");
}

#[test]
fn tune_refuses_a_chance_that_is_no_fraction() {
    let (project, line) = (faults(), "tune clean.toml --vary a.medkits=0,1");
    project.refuses(&format!("{line} --goal score.a=32"), &["is a chance", "score.a=32%"]);
    project.refuses(&format!("{line} --goal survival.a.vanguard=0..40"), &["0%..40%"]);
    assert!(!project.path("output").exists());
    for goal in ["rounds=32", "win.b=0", "score.a=100%"] {
        assert_eq!(project.run(&format!("{line} --goal {goal}")).status, 1);
    }
}

#[test]
fn a_distribution_has_the_chance_of_at_least_each_number() {
    let project = faults();
    let (words, _) = said(&project, "run shared-dice.toml --engine exact");
    assert!(words.contains("3 79.0%"), "{words}");
    let counts = rows(&project.read("output/shared-dice/successes.csv"));
    for (count, chance) in [(0, 1.0), (3, 192.0 / 243.0), (5, 32.0 / 243.0)] {
        assert!((number(&counts[count], "at_least") - chance).abs() < 1e-12, "{:?}", counts[count]);
    }
}

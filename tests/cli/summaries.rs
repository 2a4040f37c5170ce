//! What `run` and `validate` print.

use crate::common::{Project, figure, number, rows};

/// The text with all its spacing made single, so that no test depends on where lines break.
fn prose(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn a_battle_gives_the_answer_first_and_the_files_last() {
    let outcome = Project::new().run("run scenarios/duel.toml --engine auto");
    let said = prose(&outcome.stdout);
    assert!(said.starts_with("Vanguard against Sentinel Vanguard Guard would win 64.5% of fights"), "{said}");
    assert!(said.contains("the exact engine") && said.ends_with("to see the charts."), "{said}");
    assert!(!said.contains('\x1b') && outcome.stderr.is_empty(), "{outcome:?}");
}

#[test]
fn a_check_names_its_dice() {
    let said = prose(&Project::new().ok("run scenarios/negotiation.toml --engine exact"));
    assert!(said.contains("succeeds 50.0% of the time, with 7 dice at DR 4 against 6 dice"), "{said}");
}

#[test]
fn an_infiltration_names_its_endings_its_monitors_and_its_weak_link() {
    let said = prose(&Project::new().ok("run scenarios/in-and-out.toml --trials 5000"));
    for words in [
        "The team retreats in 6",
        "The weak link is seer",
        "team 12 best stealth 14 - 2 with stealth under 10",
        "way_in 15 largest pool 9 + 2 for units (10) + 4 for planes (2)",
        "way_out: response_team 4.",
    ] {
        assert!(said.contains(words), "{words}: {said}");
    }
}

#[test]
fn a_mission_whose_battles_were_played_is_not_called_exact() {
    let project = Project::new();
    let said = prose(&project.ok("run scenarios/heist-gone-loud.toml --engine exact --trials 1000"));
    assert!(said.contains("The mission's battles were played on the fast engine"), "{said}");
    let summary = rows(&project.read("output/heist-gone-loud/summary.csv"));
    let [goal, mission] = ["goal", "mission"].map(|name| figure(&summary, name));
    assert_eq!([&goal["engine"], &mission["engine"]], ["exact", "fast"]);
    assert!(
        number(goal, "value") < number(mission, "low") && number(mission, "low") < number(mission, "high")
    );
    assert!(project.read("output/heist-gone-loud/outcomes.svg").contains("Goal, or the fight won"));
}

#[test]
fn a_rule_change_reaches_the_battle_that_follows() {
    let project = Project::new();
    project.write("soak.toml", "rules.combat.armor = 'soak'");
    let mission = |change: &str| {
        let summary = project.csv(&format!("run scenarios/heist-gone-loud.toml --trials 5000 {change}"));
        number(figure(&summary, "mission"), "value")
    };
    let with_soak = mission("--set targets.vault.loud.rules.combat.armor=soak");
    assert_ne!(with_soak, mission(""));
    assert_eq!([with_soak; 2], ["--set rules.combat.armor=soak", "--rules soak.toml"].map(mission));
    let changes = project.csv("compare scenarios/heist-gone-loud.toml --change-file soak.toml --trials 5000");
    assert_eq!(["low", "high"].map(|bound| number(figure(&changes, "goal"), bound)), [0.0; 2]);
    assert_ne!(number(figure(&changes, "mission"), "difference"), 0.0);
}

#[test]
fn a_wide_distribution_is_drawn_in_bands() {
    let project = Project::new();
    project.ok("run scenarios/squads.toml --trials 2000");
    assert!(project.read("output/squads/health_left.svg").contains("in bands of 2"));
}

#[test]
fn validate_shows_each_units_pools() {
    let said = prose(&Project::new().ok("validate scenarios/library/roster.toml"));
    assert!(said.contains("10 units and 12 items") && said.contains("hacking 5+2"), "{said}");
    assert!(
        said.contains("Health Armor AP Speed Attack") && said.contains("Vanguard Guard 14 3 3 5 9"),
        "{said}"
    );
}

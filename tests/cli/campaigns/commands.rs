//! The commands that take a campaign.

use super::{END, campaign, thorn, value};
use crate::common::{Project, number};

const NIGHT: &str = "scenarios/long-night.toml";

/// The hero falls to the fourth thorn, unless it has had a rest of 3.
fn gauntlet() -> Project {
    let stages = ["one", "two", "three", "four"].map(|name| thorn(name, ""));
    let top = "party.units.hero = 1\nexpect = [{ figure = 'success', between = [0.5, 1] }]";
    campaign(top, &stages.each_ref().map(String::as_str))
}

#[test]
fn the_report_leads_with_where_runs_end() {
    let project = Project::new();
    let told = project.ok(&format!("run {NIGHT} --trials 500"));
    assert!(told.contains("The crew would succeed in") && told.contains("fail at getaway"), "{told}");
    assert!(project.read("output/long-night/flow.svg").contains("ambush"));
    assert!(project.read("output/long-night/health.svg").contains("after patrol"));
    let rows = project.csv(&format!("run {NIGHT} --trials 500"));
    let failed: f64 =
        rows.iter().filter(|row| row["metric"] == "failed").map(|row| number(row, "value")).sum();
    assert!((failed + value(&rows, "success") - 1.0).abs() < 1e-9);
}

#[test]
fn threads_do_not_change_the_bytes() {
    let run =
        |threads| Project::new().ok(&format!("run {NIGHT} --trials 4500 --format csv --threads {threads}"));
    assert_eq!(run(1), run(3));
}

#[test]
fn the_exact_engine_says_that_it_cannot() {
    let project = gauntlet();
    project.refuses("run c.toml --engine exact", &["does not work out campaigns", "--engine fast"]);
    assert_eq!(project.csv("run c.toml --engine auto")[0]["engine"], "fast");
}

#[test]
fn a_trace_tells_a_whole_run() {
    let told = Project::new().ok(&format!("trace {NIGHT} --until ending.ambush.win"));
    for words in
        ["Stage 1: door", "Stage 2: ambush", "ambush: Round 1", "The run goes on to patrol", "As it ends"]
    {
        assert!(told.contains(words), "{words}: {told}");
    }
    let told = gauntlet().ok("trace c.toml");
    assert!(told.contains("The party failed at four") && told.contains("health 4 of 10"), "{told}");
    gauntlet().refuses("trace c.toml --until failed.for", &["did you mean `failed.four`?"]);
}

#[test]
fn studies_take_a_campaign() {
    let project = gauntlet();
    let swept = project.csv("sweep c.toml --vary stages.two.rest.heal=2..3");
    let success = swept.iter().filter(|row| row["metric"] == "success").map(|row| number(row, "value"));
    assert_eq!(success.collect::<Vec<_>>(), [0.0, 1.0]);
    let tuned = project
        .ok("tune c.toml --vary stages.two.rest.heal=0..3 --goal success=0.9..1 --goal casualty=0..0.1");
    assert!(tuned.contains("stages.two.rest.heal=3"), "{tuned}");
    assert_eq!(project.run("test c.toml").status, 1);
    project.ok("test c.toml --set stages.one.rest.heal=3");
    let compared = project.ok("compare c.toml --change units.hero.health=13");
    assert!(compared.contains("+100"), "{compared}");
    let steps = project.ok("sensitivity c.toml --set units.hero.health=12 --format csv");
    for path in ["stages.one.rest.heal", "stages.four.b.units.thorn", "party.units.hero", "units.hero.health"]
    {
        assert!(steps.contains(path), "{path}: {steps}");
    }
    assert!(project.ok("validate c.toml").contains("win: two, loss: failure"));
}

#[test]
fn respent_points_reach_the_stages() {
    // The Sentinel falls to a thorn, unless the point goes to its body.
    let top = "party.units.sentinel = 1\nunits.sentinel = { health = 'body - 1', equipment = [] }";
    let project = campaign(top, &[&thorn("one", ""), END]);
    project.write(
        "c.toml",
        project.read("c.toml").replace("'sure.toml'", "'sure.toml', 'cases/library/units.toml'"),
    );
    assert_eq!(value(&project.csv("run c.toml"), "success"), 0.0);
    let rows =
        project.csv("sweep c.toml --vary rules.build.attribute_points=13 --respend sentinel --trials 50");
    assert_eq!(value(&rows, "success"), 1.0, "{rows:?}");
}

#[test]
fn a_stage_takes_a_map_and_a_unit_that_is_down_takes_no_square() {
    let yard = "name = 'yard', kind = 'battle', map.grid = 'yard.txt', b.units.squire = 1, rules.combat.max_rounds = 2";
    let project =
        campaign("party.units = { hero = 1, squire = 1 }", &[&thorn("one", ""), &thorn("two", ""), yard]);
    project.write("yard.txt", "a....b\na.....\n");
    assert_eq!(value(&project.csv("run c.toml"), "health_left.yard"), 4.0);
    let told = project.ok("trace c.toml");
    assert!(told.contains("yard: Round 1"), "{told}");
}

#[test]
fn a_party_plans_each_stage() {
    // Simple play takes the useless action for ever, and never attacks.
    let top = "party.units.hero = 1\nunits.hero.attack = 20\nunits.hero.abilities = ['dither']\n\
        abilities.dither.actions = [{ if = 'round > 0', heal = 1 }]\nunits.squire.attack = 0";
    let duel =
        "name = 'duel', kind = 'battle', field.distance = 0, b.units.squire = 1, rules.combat.max_rounds = 3";
    let (project, smart) = (campaign(top, &[duel]), "--set stages.duel.a.play=smart");
    assert_eq!(value(&project.csv("run c.toml --play simple"), "success"), 0.0);
    assert!(value(&project.csv("run c.toml"), "success") > 0.9);
    assert!(value(&project.csv(&format!("run c.toml --play simple {smart}")), "success") > 0.9);
    assert!(project.ok("tactics c.toml").contains("succeed"));
    assert!(project.ok(&format!("trace c.toml {smart}")).contains("The party succeeded"));
}

#[test]
fn a_study_changes_the_partys_unit_and_not_the_enemys_copies() {
    let stage = "name = 'mirror', kind = 'battle', field.distance = 10, b.units.trooper = 1";
    let project = Project::new();
    let top = "kind = 'campaign'\ninclude = ['scenarios/library/roster.toml']\nparty.units.trooper = 1";
    project.write("m.toml", format!("{top}\nstages = [{{ {stage} }}]"));
    let worths = project.csv("worth m.toml --trials 2000");
    let armor = worths.iter().find(|row| row["item"] == "kevlar_vest").unwrap();
    assert!(number(armor, "low") > 0.05, "{armor:?}");
    let builds =
        project.csv("builds m.toml --unit trooper --fix mind=2 --fix body=6 --fix combat=3 --trials 500");
    assert!(number(&builds[0], "low") > 0.6, "{builds:?}");
}

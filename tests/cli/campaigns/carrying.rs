//! What the party takes from one stage to the next.

use super::{END, campaign, thorn, value};
use crate::common::{Project, figure, number};

const HERO: &str = "party.units.hero = 1";
const BOTH: &str = "party.units = { hero = 1, squire = 1 }";

/// The party's health after two thorns, with these keys in the two stages.
fn health_after(top: &str, [first, second]: [&str; 2]) -> f64 {
    let project = campaign(top, &[&thorn("one", first), &thorn("two", second), END]);
    let [fast, dice] = ["fast", "dice"]
        .map(|engine| value(&project.csv(&format!("run c.toml --engine {engine}")), "health_left.end"));
    assert_eq!(fast, dice);
    fast
}

#[test]
fn wounds_stay_until_a_rest_heals_them() {
    assert_eq!(health_after(HERO, ["", ""]), 4.0);
    assert_eq!(health_after(HERO, ["rest.heal = 'endurance'", ""]), 6.0);
    assert_eq!(health_after(HERO, ["rest.heal = 50", ""]), 7.0);
}

#[test]
fn a_unit_stays_down_until_it_is_revived() {
    assert_eq!(health_after(BOTH, ["", "rest.heal = 2"]), 6.0);
    assert_eq!(health_after(BOTH, ["", "rest = { revive = true, heal = 2 }"]), 6.0 + 3.0);
    let rows =
        campaign(BOTH, &[&thorn("one", ""), &thorn("two", "rest.revive = true"), END]).csv("run c.toml");
    assert_eq!(["casualty", "survival.squire"].map(|name| value(&rows, name)), [1.0, 1.0]);
    // No rest follows the stage at which a run ends.
    let rows = campaign(BOTH, &[&thorn("one", ""), &thorn("two", "rest.revive = true")]).csv("run c.toml");
    assert_eq!(
        ["success", "survival.squire", "survival.hero"].map(|name| value(&rows, name)),
        [1.0, 0.0, 1.0]
    );
}

#[test]
fn lost_armor_stays_lost() {
    let armored = format!("{HERO}\nunits.hero.armor = 4");
    assert_eq!(health_after(&armored, ["", ""]), 8.0);
    assert_eq!(health_after(&armored, ["rest.armor = true", ""]), 10.0);
    let soaked = thorn("soak", "rules.combat.armor = 'soak', rest.heal = 10");
    let rows = campaign(&armored, &[&thorn("one", ""), &soaked, &thorn("two", ""), END]).csv("run c.toml");
    assert_eq!(value(&rows, "health_left.end"), 8.0);
}

#[test]
fn a_unit_has_one_health_where_a_stage_gives_it_less_than_its_wounds() {
    let frail = format!("{END}, units.hero.health = 2");
    assert_eq!(
        value(&campaign(HERO, &[&thorn("one", ""), &frail]).csv("run c.toml"), "health_left.end"),
        1.0
    );
}

#[test]
fn uses_are_carried_by_what_they_belong_to() {
    let top = format!(
        "{HERO}\nunits.hero.abilities = ['charm']\n\
        abilities.charm.triggers = [{{ on = 'start', to = 'self', wound = 1, uses = 1 }}]\n\
        abilities.burst.triggers = [{{ on = 'start', to = 'enemies', damage = 3 }}, {{ on = 'turn', wound = 1 }}]\n\
        abilities.dart.weapon = {{ range = 5, uses = 3 }}"
    );
    assert_eq!(health_after(&top, ["", ""]), 3.0);
    assert_eq!(health_after(&top, ["rest.uses = true", ""]), 2.0);
    // The dart takes the counter that the charm had.
    assert_eq!(health_after(&top, ["", "units.hero.abilities = ['dart', 'charm']"]), 3.0);
}

#[test]
fn medkits_run_out() {
    let wait = |name: &str, more: &str| {
        let keys = "kind = 'battle', field.distance = 50, rules.combat.max_rounds = 1, a.goal.survive = 1";
        format!("name = '{name}', {keys}, b = {{ units.squire = 1, stance = 'hold' }}{more}")
    };
    let health = |rest: &str| {
        let stages = [&thorn("one", ""), &thorn("two", ""), &wait("a", rest), &wait("b", ""), END];
        let top = format!("{HERO}\nparty.medkits = 1\nunits.hero.heal = 1");
        value(&campaign(&top, &stages).csv("run c.toml"), "health_left.end")
    };
    assert_eq!([health(""), health(", rest.medkits = true")], [5.0, 6.0]);
}

#[test]
fn a_battle_that_is_lost_as_it_begins_is_a_loss() {
    for goal in ["a.goal.protect = 'squire'", "a.goal.losses = 1"] {
        let rows =
            campaign(BOTH, &[&thorn("one", ""), &thorn("two", ""), &thorn("three", goal)]).csv("run c.toml");
        assert_eq!(
            ["ending.three.loss", "survival.hero"].map(|name| value(&rows, name)),
            [1.0, 1.0],
            "{goal}"
        );
    }
}

const HEIST: &str = r#"
kind = "campaign"
party.units = { assassin = 1, marksman = 1, hacker = 1 }

[[stages]]
name = "heist"
include = ["heist-gone-loud.toml"]
next = { goal = "success", loud = "lobby" }

[[stages]]
name = "lobby"
include = ["lobby-fight.toml"]
"#;

#[test]
fn an_infiltration_and_its_battle_give_the_mission() {
    let project = Project::new();
    // With more guards, the boxes that are left decide the fight.
    let harder =
        project.read("scenarios/lobby-fight.toml").replace("2 + target_boxes / 4", "3 + target_boxes / 2");
    project.write("scenarios/lobby-fight.toml", harder).write("scenarios/pair.toml", HEIST);
    let alone = project.csv("run scenarios/heist-gone-loud.toml --trials 10000");
    let (mission, goal) = (value(&alone, "mission"), value(&alone, "goal"));
    assert!(goal + 0.1 < mission && mission < 0.9, "{goal} {mission}");
    for engine in ["fast", "dice"] {
        let pair = project.csv(&format!("run scenarios/pair.toml --trials 10000 --engine {engine}"));
        let margin = |row| number(row, "high") - number(row, "value");
        let slack = 2.0 * margin(figure(&alone, "mission")).hypot(margin(figure(&pair, "success")));
        assert!((value(&pair, "success") - mission).abs() < slack, "{pair:?}, not {mission}");
    }
}

#[test]
fn a_side_that_the_boxes_leave_without_units_has_lost() {
    let project = Project::new();
    project.write("scenarios/pair.toml", HEIST.replace("goal = \"success\", ", ""));
    let rows = project.csv(
        "run scenarios/pair.toml --trials 300 --set stages.lobby.b.units.trooper=40*min(1,target_boxes)",
    );
    assert!(value(&rows, "success") > 0.2);
    assert_eq!(value(&rows, "success"), value(&rows, "ending.heist.goal"));
}

use super::{BRUTE, WIRE, run};

/// Initiatives that leave only one side a turn.
const TEAM_ALONE: &str = "targets.lab.initiative = 0";
const TARGET_ALONE: &str =
    "infiltrators.ghost.initiative = 0; infiltrators.wire.initiative = 0; infiltrators.brute.initiative = 0";

#[test]
fn net_hits_come_off_the_other_monitor_at_the_one_dr() {
    assert_eq!(run(&[]).round("10d:5 6d:2  6d:1 7d:4").boxes(), [12, 5]);
    assert_eq!(run(&["rules.infiltration.dr = 3"]).round("10d@3:1 6d@3:2  6d@3:4 7d@3:2").boxes(), [10, 8]);
}

#[test]
fn limits_hold_before_the_two_sides_are_compared() {
    let mut run = run(&[
        "infiltrators.ghost.act.physical.limit = 5; infiltrators.ghost.hide.physical.limit = 1",
        "targets.lab.sensors.guards.limit = 3",
    ]);
    assert_eq!(run.round("10d:9 6d:6  6d:6 7d:7").boxes(), [12 - 2, 8 - 2]);
}

#[test]
fn the_defender_is_anyone_in_purview_or_the_best_or_the_worst() {
    for (defender, script) in [("random", "of2:1 6d:1 3d:0"), ("best", "6d:1 7d:0"), ("worst", "6d:1 3d:0")] {
        let mut run = run(&[TARGET_ALONE, BRUTE, &format!("rules.infiltration.defender = '{defender}'")]);
        assert_eq!(run.round(script).boxes()[0], 11);
    }
}

#[test]
fn one_who_acts_on_a_plane_without_hiding_there_has_no_dice() {
    let mut run =
        run(&[TARGET_ALONE, "targets.lab.sensors.spider.count = 1; infiltrators.ghost.act.matrix = 1"]);
    assert_eq!(run.round("5d:2").boxes()[0], 10);
}

#[test]
fn the_best_sensor_leads_its_defenders_mean_by_most_and_the_first_wins_a_tie() {
    // The guards' 6 dice lead a mean of 5, and the spider's 5 lead wire's.
    let watched =
        |hide| run(&[TARGET_ALONE, WIRE, BRUTE, &format!("infiltrators.wire.hide.matrix = {hide}")]);
    assert_eq!(watched(4).round("of2:0 6d:1 7d:0").boxes()[0], 11);
    assert_eq!(watched(3).round("5d:1 3d:0").boxes()[0], 11);
}

#[test]
fn a_random_sensor_is_any_with_someone_in_purview() {
    let all = "targets.lab.sensors.spider.count = 1; targets.lab.sensors.dogs.count = 1";
    let mut run = run(&[TARGET_ALONE, all, "rules.infiltration.sensor = 'random'"]);
    assert_eq!(run.round("of2:1 2d:1 7d:0").boxes()[0], 11);
}

#[test]
fn the_largest_margin_leads_and_the_others_support() {
    assert_eq!(run(&[TEAM_ALONE, WIRE]).round("8d:3 5d:1  12d:1 6d:0").boxes()[1], 9);
    let mut run = run(&[TEAM_ALONE, WIRE, "targets.lab.sensors.spider.pool = 3"]);
    assert_eq!(run.round("10d:1 6d:4  8d:1 3d:0").boxes()[1], 9);
}

#[test]
fn among_equal_margins_the_first_infiltrator_and_the_first_sensor_win() {
    let mut run =
        run(&[TEAM_ALONE, WIRE, "infiltrators.ghost.act.matrix = 9; infiltrators.wire.act.matrix = 9"]);
    assert_eq!(run.round("9d:0 5d:0  10d:1 6d:0").boxes()[1], 9);
}

#[test]
fn a_planes_guard_is_its_largest_sensor() {
    let mut run = run(&[TEAM_ALONE, "targets.lab.sensors.dogs = { pool = 8, count = 1 }"]);
    assert_eq!(run.round("10d:1 8d:0").boxes()[1], 9);
}

#[test]
fn an_outsider_supports_but_never_leads_and_is_never_perceived() {
    let mut run = run(&[WIRE, "infiltrators.wire = { enters = false, act.matrix = 20, hide.matrix = 1 }"]);
    assert_eq!(run.round("20d:4 5d:0  14d:1 6d:0  6d:1 7d:0").boxes(), [11, 9]);
}

#[test]
fn support_dice_are_capped_but_each_helper_still_raises_the_limit() {
    let capped = "rules.infiltration.max_support_dice = 2; infiltrators.ghost.act.physical.limit = 3";
    let helped = || run(&[TEAM_ALONE, WIRE, BRUTE, capped]);
    assert_eq!(helped().round("8d:3 5d:0  9d:1 6d:0  12d:9 6d:0").boxes()[1], 10 - 5);
    assert_eq!(helped().round("8d:1 5d:0  9d:1 6d:1  11d:9 6d:0").boxes()[1], 10 - 4);
}

#[test]
fn objectives_come_in_rotation_however_they_go() {
    let objectives = "targets.lab.objectives = [{ plane = 'matrix', resist = 2 }, { plane = 'physical' }]";
    let mut run = run(&[TEAM_ALONE, WIRE, objectives]);
    run.round("10d:0 6d:0  8d:0 2d:2").round("8d:0 5d:0  10d:1 6d:0");
    assert_eq!(run.round("10d:2 6d:0  10d:3 2d:0").boxes()[1], 10 - 1 - 3);
}

#[test]
fn pools_may_be_formulas_of_a_unit() {
    let mut run = run(&[
        "units.spy = { exempt = true, mind = 6, stealth = 5, hacking = 2 }",
        "infiltrators.ghost = { unit = 'spy', stealth = 'sneak', hide.physical = 'mind', act.physical = 'hacking' }",
    ]);
    assert_eq!(run.round("2d:1 6d:0  6d:1 6d:0").boxes(), [10, 7]);
}

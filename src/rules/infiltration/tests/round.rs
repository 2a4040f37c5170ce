use super::{BREAK_IN, BRUTE, Run, WIRE, run};
use crate::infiltration::Outcome;
use crate::script::Script;

/// The break-in, and then a way out with 6 boxes.
fn in_and_out(changes: &[&str]) -> Run {
    let exit = "name = 'exit'\ninitiative = 5\nsensors = [{ plane = 'physical', pool = 4 }]";
    Run::of(&format!("{BREAK_IN}\n[[targets]]\n{exit}"), changes)
}

#[test]
fn the_teams_monitor_is_its_best_stealth_less_its_weak_members() {
    let boxes = |changes: &str| run(&[WIRE, BRUTE, changes]).boxes()[0];
    assert_eq!(boxes(""), 12);
    assert_eq!(boxes("infiltrators.brute.stealth = 9"), 11);
    assert_eq!(boxes("rules.infiltration.weak_pool = 13"), 9);
    assert_eq!(
        boxes("infiltrators.ghost.enters = false; infiltrators.wire = { enters = false, stealth = 1 }"),
        10
    );
    assert_eq!(run(&["infiltrators.ghost.stealth = 1"]).boxes()[0], 1);
}

#[test]
fn a_targets_monitor_counts_its_largest_pool_its_units_and_its_planes() {
    let boxes = |changes: &str| run(&[changes]).boxes()[1];
    assert_eq!(boxes("targets.lab.sensors.spider.pool = 20"), 6 + 2);
    assert_eq!(boxes("targets.lab.sensors.dogs.count = 8"), 6 + 1 + 2);
    assert_eq!(boxes("targets.lab.sensors.spider = { pool = 7, count = 9 }"), 7 + 2 + 4);
}

#[test]
fn the_team_scores_its_highest_initiative_even_an_outsiders() {
    let mut run = run(&[
        "infiltrators.ghost.initiative = '1+1d6'; targets.lab.initiative = '2+1d6'",
        "infiltrators.wire = { active = true, enters = false, initiative = '3+2d6' }",
    ]);
    assert_eq!(
        run.round("face:1  face:6 face:2  face:6  10d:1 6d:0  6d:1 7d:0  10d:1 6d:0").boxes(),
        [11, 6]
    );
}

#[test]
fn passes_go_on_until_neither_score_is_above_0() {
    let mut run = run(&["infiltrators.ghost.initiative = 20; targets.lab.initiative = 21"]);
    assert_eq!(run.round(&("6d:1 7d:0  10d:1 6d:0  ".repeat(2) + "6d:1 7d:0")).boxes(), [9, 6]);
}

#[test]
fn equal_scores_toss_a_coin_in_each_pass() {
    let mut run = run(&["targets.lab.initiative = 9; rules.infiltration.pass_cost = 5"]);
    assert_eq!(run.round("of2:0 10d:1 6d:0 6d:1 7d:0  of2:1 6d:1 7d:0 10d:1 6d:0").boxes(), [10, 6]);
}

#[test]
fn an_empty_monitor_ends_the_run_at_once() {
    assert_eq!(run(&[]).round("10d:9 6d:0").state.outcome(), Outcome::Goal);
    let mut loud = run(&["infiltrators.ghost = { stealth = 3, initiative = 19 }"]);
    assert_eq!((loud.round("10d:1 6d:0  6d:5 7d:0").state.outcome(), loud.boxes()), (Outcome::Loud, [0, 7]));
}

#[test]
fn the_team_retreats_when_its_turn_comes() {
    let mut run = run(&["team.retreat_at = 10"]);
    run.round("10d:0 6d:0  6d:1 7d:0").round("10d:0 6d:0  6d:1 7d:0");
    assert_eq!(run.round("").state.outcome(), Outcome::Retreat);
}

#[test]
fn the_next_target_starts_a_new_round_on_the_same_monitor_unless_it_refreshes() {
    for (refresh, boxes) in [(false, 9), (true, 12)] {
        let mut run = in_and_out(&[&format!("targets.exit.refresh = {refresh}")]);
        assert_eq!(run.round("10d:0 6d:0  6d:3 7d:0").round("10d:10 6d:0").boxes(), [boxes, 6]);
        assert_eq!(run.round("10d:6 4d:0").state.outcome(), Outcome::Goal);
    }
}

#[test]
fn the_rounds_at_all_targets_count_towards_a_stalemate() {
    let run = in_and_out(&["rules.infiltration.max_rounds = 2"]).infiltration;
    let (last, rounds) = Script::play(&run, "10d:8 6d:0  10d:1 4d:0 4d:0 7d:0", 5);
    assert_eq!((last.outcome(), rounds), (Outcome::Stalemate, 2));
}

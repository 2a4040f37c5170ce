use super::{BRUTE, Run, run};

/// Ghost can buy 4 dice for 5 initiative.
fn ghost_at(initiative: i32, changes: &str) -> Run {
    run(&[&format!("infiltrators.ghost = {{ initiative = {initiative}, interrupt.dice = 4 }}"), changes])
}

#[test]
fn a_spare_interrupt_is_bought_only_if_it_costs_no_turn() {
    assert_eq!(ghost_at(16, "").round("10d:1 6d:0  6d:1 11d:0  10d:1 6d:0").boxes(), [11, 6]);
    assert_eq!(ghost_at(15, "").round("10d:1 6d:0  6d:1 7d:0  10d:1 6d:0").boxes(), [11, 6]);
}

#[test]
fn a_place_that_has_gone_by_is_no_turn_to_lose() {
    assert_eq!(ghost_at(5, "targets.lab.initiative = 4").round("10d:1 6d:0  6d:1 11d:0").boxes(), [11, 7]);
    assert_eq!(ghost_at(5, "targets.lab.initiative = 6").round("6d:1 7d:0  10d:1 6d:0").boxes(), [11, 7]);
}

#[test]
fn one_that_is_always_bought_can_cost_the_turn_in_this_pass_but_must_be_paid_for() {
    let always = "team.interrupts = 'always'; targets.lab.initiative = 6";
    assert_eq!(ghost_at(5, always).round("6d:1 11d:0").boxes(), [11, 8]);
    assert_eq!(ghost_at(4, always).round("6d:1 7d:0  10d:1 6d:0").boxes(), [11, 7]);
}

#[test]
fn a_side_may_never_buy() {
    assert_eq!(ghost_at(9, "team.interrupts = 'never'").round("10d:1 6d:0  6d:1 7d:0").boxes(), [11, 7]);
}

#[test]
fn the_dice_last_for_a_roll_or_for_the_round() {
    for (lasts, second) in [("roll", "7d:0"), ("round", "11d:0")] {
        let mut run = ghost_at(
            9,
            &format!("targets.lab.initiative = 11; infiltrators.ghost.interrupt.lasts = '{lasts}'"),
        );
        assert_eq!(run.round(&format!("6d:0 11d:0  10d:0 6d:0  6d:1 {second}")).boxes(), [11, 8]);
        assert_eq!(run.state.bought, 0);
    }
}

#[test]
fn only_the_buyer_has_the_dice() {
    let lasting =
        format!("{BRUTE}; targets.lab.initiative = 11; infiltrators.ghost.interrupt.lasts = 'round'");
    let script = "of2:0 6d:0 11d:0  9d:0 6d:0 10d:0 6d:0  of2:1 6d:1 3d:0";
    assert_eq!(ghost_at(9, &lasting).round(script).boxes(), [11, 8]);
}

#[test]
fn a_target_interrupts_the_leader_and_never_the_support() {
    let mut run = run(&[
        BRUTE,
        "infiltrators.ghost.initiative = 11",
        "targets.lab = { interrupts = 'always', interrupt = { dice = 3, lasts = 'round' } }",
    ]);
    assert_eq!(run.round(&"9d:0 6d:0  10d:1 9d:0  ".repeat(2)).boxes(), [12, 6]);
}

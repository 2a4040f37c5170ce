use super::Fight;
use crate::battle::Fate::{Broken, Down, InTheFight};
use model::SideId;
use model::scenario::SHAKEN;

fn fight(changes: &str) -> Fight {
    super::fight(&format!("rules.morale.enabled = true; {changes}"))
}

fn shaken(fight: &Fight) -> Vec<bool> {
    fight.each(|fighter| fighter.has(SHAKEN))
}

#[test]
fn a_wound_of_a_third_of_full_health_forces_a_check() {
    assert_eq!(shaken(fight("").turn("9d:3 5d:0")), [false, false]);
    assert_eq!(shaken(fight("").turn("9d:4 5d:0 2d@5:1")), [false, false]);
    assert_eq!(shaken(fight("").turn("9d:4 5d:0 2d@5:0 botch:0")), [false, true]);
    assert_eq!(shaken(fight("rules.morale.wound_percent = 30").turn("9d:3 5d:0 2d@5:1")), [false, false]);
}

#[test]
fn what_armor_stops_is_no_wound() {
    let mut fight = fight(
        "rules.morale.wound_percent = 0; units.blue.equipment = ['gun', 'kit']; equipment.kit.armor = 5",
    );
    fight.turn("9d:5 5d:0").turn("8d:0 7d:0");
    assert_eq!(fight.turn("9d:1 5d:0 2d@5:1").health(), [10, 9]);
}

#[test]
fn a_check_needs_so_many_successes() {
    assert_eq!(shaken(fight("rules.morale.need = 2").turn("9d:4 5d:0 2d@5:1")), [false, true]);
}

#[test]
fn a_shaken_unit_loses_dice_from_every_pool_until_it_rallies() {
    let mut fight = fight("rules.dr.morale_rally = 3");
    fight.turn("9d:4 5d:0 2d@5:0 botch:0").turn("1d@3:0 botch:0  7d:0 7d:0");
    assert_eq!(shaken(fight.turn("9d:0 4d:0")), [false, true]);
    assert_eq!(shaken(fight.turn("1d@3:1  8d:0 7d:0")), [false, false]);
}

#[test]
fn a_botch_breaks_a_unit_which_rattles_nobody() {
    let mut fight = fight("b.units.blue = 2");
    fight.turn("9d:4 5d:0 2d@5:0 botch:1").turn("8d:0 7d:0");
    assert_eq!(fight.each(|f| f.fate), [InTheFight, Broken, InTheFight]);
}

#[test]
fn a_unit_that_breaks_in_its_turn_does_not_act_and_can_lose_the_battle() {
    let mut fight = fight("");
    fight.turn("9d:4 5d:0 2d@5:0 botch:0").turn("1d@5:0 botch:1");
    assert_eq!(fight.state.winner(), Some(SideId::A));
}

#[test]
fn a_unit_that_goes_down_rattles_its_allies_for_one_check() {
    let mut fight = fight("b.units.blue = 2");
    fight.turn("9d:10 5d:0").turn("2d:1  8d:0 7d:0").turn("9d:0 5d:0").turn("8d:0 7d:0");
    assert_eq!(fight.each(|f| f.fate), [InTheFight, Down, InTheFight]);
}

#[test]
fn so_does_one_that_bleeds_out() {
    let mut fight = fight("b.units.blue = 2; equipment.gun.weapon.effect = 'bleed'");
    assert_eq!(fight.turn("9d:9 5d:0 2d@5:1").turn("").each(|f| f.rattled).pop(), Some(true));
}

#[test]
fn a_side_is_outmatched_by_the_tiers_that_are_in_the_fight() {
    assert_eq!(shaken(fight("units.blue.tier = 2").turn("9d:0 5d:0")), [false, false]);
    assert_eq!(shaken(fight("units.blue.tier = 3").turn("3d@5:0 botch:0  8d:0 5d:0")), [true, false]);
    let mut fight = fight("b.units.blue = 3");
    fight.turn("3d@5:1  9d:10 5d:0").turn("2d:1  8d:0 7d:0").turn("2d:1  8d:0 7d:0");
    assert_eq!(fight.turn("9d:1 5d:0").health(), [10, 0, 9, 10]);
}

#[test]
fn several_causes_make_one_check_at_the_highest_dr() {
    for (loss, odds) in [(6, 3), (3, 6)] {
        let mut fight = fight(&format!(
            "b.units.blue = 2; rules.morale.odds = 1; rules.dr = {{ morale_loss = {loss}, morale_odds = {odds} }}"
        ));
        fight.turn(&format!("3d@{odds}:1  9d:10 5d:0")).turn("2d@6:1  8d:0 7d:0");
        assert_eq!(shaken(&fight), [false; 3]);
    }
}

#[test]
fn without_morale_nobody_checks() {
    let mut fight = fight("rules.morale.enabled = false; b.units.blue = 4");
    assert_eq!(fight.turn("9d:10 5d:0").turn("8d:9 7d:0").health(), [1, 0, 10, 10, 10]);
}

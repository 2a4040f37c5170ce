//! What a unit's numbers come to, and what is refused before a die is rolled.

use super::{DUEL, battle};
use crate::script::spec;

/// The book's example profile, which spends both budgets exactly.
const VANGUARD: &str = "units.guard = { mind = 4, body = 5, spirit = 3, combat = 4, endurance = 3, \
    perception = 2, leadership = 3, hacking = 2, charisma = 1 }; a.units = { red = 0, guard = 1 }";

/// Asserts the one breach that these changes to the book's unit make, and whether it is an error.
#[track_caller]
fn assert_breach(changes: &str, words: &str, is_error: bool) {
    let breaches = spec(DUEL, &format!("{VANGUARD}; {changes}")).breaches();
    assert!(
        matches!(&breaches.0[..], [one] if one.message.contains(words) && one.is_error == is_error),
        "{breaches}"
    );
}

#[test]
fn the_books_unit_is_legal_and_has_the_default_numbers() {
    assert!(spec(DUEL, VANGUARD).breaches().0.is_empty());
    let unit = &battle(VANGUARD).sides[0].units[0];
    assert_eq!([unit.health, unit.ap, unit.speed, unit.attack.dice, unit.initiative.dice], [14, 3, 5, 9, 6]);
}

#[test]
fn overspending_is_an_error_and_underspending_a_warning() {
    assert_breach("units.guard.mind = 5", "attributes add up to 13, and the budget is 12", true);
    assert_breach("units.guard.dodge = 1", "talents add up to 16", true);
    assert_breach("units.guard.combat = 3", "talents add up to 14", false);
    assert_breach("rules.build.attribute_points = '10 + tier'", "the budget is 13", false);
}

#[test]
fn each_stat_keeps_to_its_bounds() {
    assert_breach("units.guard = { body = 7, mind = 2 }", "body is 7, and must be from 2 to 6", true);
    assert_breach(
        "units.guard = { charisma = 0, combat = 5 }",
        "charisma is 0, and must be from 1 to 5",
        true,
    );
}

#[test]
fn a_requirement_is_met_before_any_bonus() {
    let gift =
        "units.guard.abilities = ['gift']; abilities.gift = { requires.hacking = 3, bonus.hacking = 5 }";
    assert_breach(gift, "requires hacking 3, and guard has 2", true);
}

#[test]
fn a_squad_keeps_to_its_tiers() {
    assert_breach("a.leader = 'guard'; units.guard.tier = 1", "a leader is at least tier 2", true);
    assert_breach("a.leader = 'guard'; a.units.guard = 2", "member is at most tier 2", true);
    assert_breach("b.leader = 'blue'; units.blue.tier = 2", "blue has no leadership", true);
}

#[test]
fn bonuses_add_up_on_stats_before_the_formulas_and_on_their_results() {
    let battle = battle(
        "units.red = { equipment = ['kit'], abilities = ['gift'] };
         equipment.kit = { armor = 1, bonus = { body = 1, attack = 2 } };
         abilities.gift = { armor = 2, bonus = { body = 1, speed = -4 } }",
    );
    let red = &battle.sides[0].units[0];
    assert_eq!([red.attack.dice, red.health, red.speed, red.armor], [13, 12, 3, 3]);
}

#[test]
fn formulas_round_down_go_by_tier_and_have_floors() {
    let battle = battle(
        "units.red = { tier = 4, equipment = [] }; a.medkits = 1; rules.formulas = { ap = [1, 2, 2, 3, 4], \
         attack = '(1 - 4) / 2 + max(tier, min(9, body))', health = 'body - 9', speed = 0, heal = '0 - 2' }",
    );
    let red = &battle.sides[0].units[0];
    assert_eq!([red.ap, red.attack.dice, red.health, red.speed, red.heal], [3, 3, 1, 1, 0]);
}

#[test]
fn an_exempt_unit_has_the_least_in_an_attribute_that_it_leaves_out() {
    assert_eq!(battle("a.units = { red = 0, any = 1 }").sides[0].units[0].attack.dice, 2 + 4);
}

#[test]
fn a_battle_that_cannot_be_played_is_refused() {
    for (changes, words) in [
        ("a.units.red = 0", "side a has no units"),
        ("a.stealth = true; b.stealth = true", "both sides set `stealth`"),
        ("a.tactic = 'flank'", "no leader"),
        ("a.leader = 'chief'", "not among side a's units"),
        ("units.red.equipment = ['gun', 'kit']; equipment.kit.weapon.range = 3", "only one ranged weapon"),
        ("rules.formulas.speed = 'body / dodge'", "zero"),
    ] {
        let diagnostics = spec(DUEL, changes).resolve().unwrap_err().to_string();
        assert!(diagnostics.contains(words), "{diagnostics}");
    }
}

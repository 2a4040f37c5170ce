use super::{Fight, battle, fight};
use crate::Phase;
use crate::battle::Fate;
use crate::script::Script;
use model::SideId;
use model::scenario::BLEEDING;

const CUTTING: &str = "equipment.gun.weapon.effect = 'bleed'";

#[test]
fn the_turn_order_goes_by_ap_and_successes_and_ties_by_lot() {
    let sides = |changes, script| Fight::after_initiative(battle(changes), script).each(|f| f.side.index());
    assert_eq!(sides("", "3d:1 2d:2"), [1, 0]);
    assert_eq!(sides("units.red.tier = 3; rules.dr.initiative = 5", "3d@5:1 2d@5:2"), [0, 1]);
    assert_eq!([sides("", "3d:1 2d:1 of2:0"), sides("", "3d:1 2d:1 of2:1")], [[1, 0], [0, 1]]);
}

#[test]
fn three_tied_units_can_stand_in_any_order() {
    let order = |first, second| {
        let script = format!("3d:0 3d:0 2d:0 of2:{first} of3:{second}");
        let battle = battle("a.units.chief = 1; units.chief.endurance = 4; units.blue.endurance = 0");
        Fight::after_initiative(battle, &script).health()
    };
    let orders: std::collections::BTreeSet<_> = (0..6).map(|lot| order(lot / 3, lot % 3)).collect();
    assert_eq!(orders.len(), 6);
}

#[test]
fn a_unit_has_its_ap_in_actions_and_a_stun_costs_one_once() {
    let mut fight = fight("units.any.tier = 2; equipment.gun.weapon.effect = 'stun'");
    fight.turn("9d:1 5d:0  9d:1 5d:0").turn("8d:0 7d:0");
    fight.turn("9d:0 5d:0  9d:0 5d:0").turn("8d:0 7d:0  8d:0 7d:0");
    assert_eq!(fight.health(), [12, 10]);
}

#[test]
fn a_unit_advances_by_its_speed_and_stops_once_in_reach() {
    let mut fight = fight("field.distance = 31");
    assert_eq!(fight.turn("").turn("").advances(), [5, 4]);
    assert_eq!(fight.turn("").turn("8d:0 7d:0").advances(), [7, 4]);
}

#[test]
fn sight_shortens_reach() {
    assert_eq!(fight("field.sight = 7").turn("").turn("8d:0 7d:0").advances(), [3, 0]);
}

#[test]
fn a_special_attack_gives_reach_only_while_it_has_uses() {
    let mut fight = fight(
        "units.red = { tier = 2, equipment = [], abilities = ['gift'] };
         abilities.gift.weapon = { range = 10, uses = 1 }",
    );
    assert_eq!(fight.turn("9d:0 5d:0").advances(), [5, 0]);
}

#[test]
fn a_side_that_holds_never_moves() {
    assert_eq!(fight("field.distance = 30; a.stance = 'hold'").turn("").turn("").advances(), [0, 4]);
}

#[test]
fn only_a_unit_with_a_melee_weapon_charges() {
    let mut fight = fight(
        "a.stance = 'charge'; b.stance = 'charge'; units.red.equipment = ['gun', 'kit'];
         equipment.kit.weapon.dice = 1",
    );
    assert_eq!(fight.turn("").turn("8d:0 7d:0").turn("").advances(), [10, 0]);
}

#[test]
fn bleeding_ignores_armor_and_does_not_stack() {
    let mut fight = fight(&format!(
        "{CUTTING}; rules.combat.bleed = 2; units.blue.equipment = ['gun', 'kit']; equipment.kit.armor = 9"
    ));
    assert_eq!(fight.turn("9d:1 5d:0").turn("8d:0 7d:0").health(), [10, 8]);
    assert_eq!(fight.turn("9d:1 5d:0").turn("8d:0 7d:0").health(), [10, 6]);
}

#[test]
fn a_unit_that_bleeds_out_does_not_act() {
    let mut fight = fight(CUTTING);
    assert_eq!(fight.turn("9d:9 5d:0").turn("").each(|f| f.fate), [Fate::InTheFight, Fate::Down]);
    assert_eq!(fight.state.winner(), Some(SideId::A));
}

#[test]
fn a_medkit_is_used_at_half_health_and_heals_up_to_full() {
    assert_eq!(fight("b.medkits = 1").turn("9d:4 5d:0").turn("8d:0 7d:0").health(), [10, 6]);
    assert_eq!(fight("b.medkits = 1").turn("9d:5 5d:0").turn("").health(), [10, 10]);
    assert_eq!(fight("b.medkits = 1").turn("9d:8 5d:0").turn("").health(), [10, 2 + 6]);
}

#[test]
fn a_medkit_stops_bleeding_and_is_used_up() {
    let mut fight = fight(&format!("{CUTTING}; b.medkits = 1"));
    assert_eq!(fight.turn("9d:1 5d:0").turn("").each(|f| (f.health, f.has(BLEEDING)))[1], (10, false));
    assert_eq!(fight.turn("9d:1 5d:0").turn("8d:0 7d:0").each(|f| (f.health, f.has(BLEEDING)))[1], (8, true));
}

#[test]
fn no_medkit_is_used_in_melee() {
    assert_eq!(
        fight("b.medkits = 1; field.distance = 0").turn("9d:8 4d:0").turn("8d:0 6d:0").health(),
        [10, 2]
    );
}

#[test]
fn the_battle_ends_the_moment_that_a_side_is_out() {
    let mut fight = fight("units.red.tier = 3");
    fight.turn("9d:15 5d:0");
    assert_eq!(
        (fight.state.phase, fight.state.winner(), fight.health()[1]),
        (Phase::Over, Some(SideId::A), 0)
    );
}

#[test]
fn after_the_last_round_it_is_a_draw() {
    let battle = battle("rules.combat.max_rounds = 2");
    let script = format!("3d:1 2d:0 {}", "9d:1 5d:0 8d:1 7d:0 ".repeat(2));
    let (last, rounds) = Script::play(&battle, &script, 4);
    assert_eq!((last.winner(), rounds), (None, 2));
}

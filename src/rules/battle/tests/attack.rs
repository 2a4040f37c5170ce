use super::fight;
use model::scenario::STUNNED;

const KITTED: &str = "units.blue.equipment = ['gun', 'kit']; equipment.kit.armor = 3";

#[test]
fn the_books_worked_attack() {
    // Body 5 and combat 4 against body 4 and dodge 3.
    let mut fight = fight("field.distance = 0; units.blue.dodge = 3");
    assert_eq!(fight.turn("9d:6 7d:3").health(), [10, 10 - 3]);
}

#[test]
fn a_tie_is_a_miss_whatever_the_weapons_damage() {
    assert_eq!(
        fight("equipment.gun.weapon.damage = 5").turn("9d:3 5d:3").turn("8d:1 7d:4").health(),
        [10, 10]
    );
}

#[test]
fn a_weapon_adds_its_dice_and_damage_to_those_of_the_hits() {
    let mut fight =
        fight("equipment.gun.weapon = { dice = -2, damage = 1 }; rules.combat.damage_per_hit = 2");
    assert_eq!(fight.turn("7d:4 5d:1").health(), [10, 10 - 1 - 3 * 2]);
}

#[test]
fn the_defense_dr_is_the_attackers_and_is_held_to_its_bounds_once() {
    let drs =
        "rules.dr.attack = 'body - 2'; rules.dr.defense = 'body + 3'; equipment.gun.weapon.defense_dr = -2";
    assert_eq!(fight(drs).turn("9d@3:1 5d@6:0").turn("8d@2:2 7d@5:0").health(), [8, 9]);
    assert_eq!(fight("equipment.gun.weapon.defense_dr = 9").turn("9d:1 5d@6:0").health(), [10, 9]);
}

#[test]
fn ablative_armor_takes_damage_first_and_wears_out() {
    let mut fight = fight(KITTED);
    assert_eq!(fight.turn("9d:2 5d:0").each(|f| (f.armor, f.health))[1], (1, 10));
    assert_eq!(fight.turn("8d:0 7d:0").turn("9d:4 5d:0").each(|f| (f.armor, f.health))[1], (0, 7));
}

#[test]
fn soak_armor_comes_off_every_attack() {
    let mut fight = fight(&format!("{KITTED}; rules.combat.armor = 'soak'"));
    assert_eq!(fight.turn("9d:2 5d:0").health(), [10, 10]);
    assert_eq!(fight.turn("8d:0 7d:0").turn("9d:5 5d:0").health(), [10, 8]);
}

#[test]
fn cover_adds_dice_or_lowers_the_dr_or_adds_successes() {
    for (cover, mode, defense, health) in [
        ("light", "dice", "6d:1", 6),
        ("heavy", "dice", "7d:1", 6),
        ("light", "face", "5d@3:1", 6),
        ("heavy", "face", "5d@2:1", 6),
        ("heavy", "successes", "5d:1", 8),
    ] {
        let mut fight = fight(&format!("b.cover = '{cover}'; rules.cover.mode = '{mode}'"));
        assert_eq!(fight.turn(&format!("9d:5 {defense}")).turn("8d:0 7d:0").health(), [10, health]);
    }
}

#[test]
fn cover_is_lost_by_moving_and_is_no_help_in_melee() {
    let mut moving = fight("a.cover = 'heavy'; field.distance = 21");
    assert_eq!(moving.turn("").turn("8d:1 7d:0").health(), [9, 10]);
    let mut melee = fight("b.cover = 'heavy'; field.distance = 5; units.red.equipment = []");
    assert_eq!(melee.turn("").turn("8d:0 6d:0").turn("9d:1 4d:0").health(), [10, 9]);
}

#[test]
fn a_special_attack_goes_first_and_a_miss_spends_a_use() {
    let burst = "units.red.abilities = ['gift']; abilities.gift.weapon = { range = 10, dice = 3, uses = 2 }";
    let mut near = fight(&format!("{burst}; units.red.tier = 3"));
    assert_eq!(near.turn("12d:0 5d:0  12d:1 5d:0  9d:1 5d:0").state.uses[(0, 0)], 2);
    let mut far = fight(&format!("{burst}; field.distance = 11"));
    assert_eq!(far.turn("9d:1 5d:0").state.uses[(0, 0)], 0);
    let mut melee = fight(&format!("{burst}; field.distance = 0"));
    assert_eq!(melee.turn("12d:1 4d:0").state.uses[(0, 0)], 1);
}

#[test]
fn at_gap_0_a_unit_uses_its_melee_weapon_or_else_none() {
    let mut fight = fight(
        "field.distance = 0; equipment.gun.weapon.dice = 5;
         units.red.equipment = ['gun', 'kit']; equipment.kit.weapon = { dice = 2, damage = 3 }",
    );
    assert_eq!(fight.turn("11d:1 4d:0").turn("8d:1 6d:0").health(), [9, 6]);
}

#[test]
fn at_point_blank_only_a_unit_without_a_melee_weapon_shoots() {
    let mut fight = fight(
        "field.distance = 0; equipment.gun.weapon.dice = 5; rules.combat.point_blank = true;
         units.red.equipment = ['gun', 'kit']; equipment.kit.weapon.dice = 2",
    );
    assert_eq!(fight.turn("11d:1 4d:0").turn("13d:1 6d:0").health(), [9, 9]);
}

#[test]
fn an_effect_takes_enough_hits_whatever_the_armor_stopped() {
    let stunning = format!("{KITTED}; equipment.gun.weapon = {{ effect = 'stun', effect_hits = 2 }}");
    assert_eq!(fight(&stunning).turn("9d:1 5d:0").each(|f| f.has(STUNNED)), [false, false]);
    assert_eq!(fight(&stunning).turn("9d:2 5d:0").each(|f| (f.has(STUNNED), f.health))[1], (true, 10));
}

#[test]
fn the_weakest_counts_armor_and_the_earliest_wins_a_tie() {
    assert_eq!(fight("b.units.blue = 3").turn("9d:1 5d:0").health(), [10, 9, 10, 10]);
    let mut armored = fight(&format!("{KITTED}; units.blue.endurance = 2; b.units.red = 1"));
    assert_eq!(armored.turn("9d:1 7d:0").health(), [10, 8, 9]);
}

#[test]
fn a_random_target_is_any_candidate() {
    assert_eq!(
        fight("b.units.blue = 3; a.target = 'random'").turn("of3:2 9d:1 5d:0").health(),
        [10, 10, 10, 9]
    );
}

#[test]
fn an_enemy_at_gap_0_comes_before_a_weaker_one_in_reach() {
    let mut fight = fight(
        "field.distance = 5; a.units.chief = 1; units.chief.equipment = []; units.red.endurance = 0;
         units.chief.endurance = 3",
    );
    assert_eq!(fight.turn("").turn("9d:0 5d:0").turn("8d:1 6d:0").health(), [9, 7, 10]);
}

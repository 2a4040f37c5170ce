use super::Fight;

fn hidden(changes: &str) -> Fight {
    super::fight(&format!("a.stealth = true; {changes}"))
}

#[test]
fn a_hidden_side_acts_alone_and_its_attack_reveals_it_next_round() {
    let mut fight = hidden("");
    assert_eq!(fight.turn("3d:2 2d:1  11d:1 5d:0").turn("9d:1 5d:0").turn("8d:1 7d:0").health(), [9, 8]);
}

#[test]
fn a_tie_reveals_it_before_the_first_turn() {
    let mut fight = hidden("rules.dr = { sneak = 3, spot = 5 }");
    assert_eq!(fight.turn("3d@3:1 2d@5:1  9d:1 5d:0").turn("8d:1 7d:0").health(), [9, 9]);
}

#[test]
fn the_other_sides_turn_is_skipped_even_if_it_comes_first() {
    assert_eq!(super::fight("b.stealth = true").turn("2d:1 3d:0  10d:1 7d:0").health(), [9, 10]);
}

#[test]
fn each_unit_surprises_only_with_its_first_attack() {
    let mut fight = hidden("a.units.red = 2; units.red.tier = 2");
    fight.turn("3d:1 2d:0  11d:1 5d:0  9d:1 5d:0").turn("11d:1 5d:0  9d:1 5d:0");
    assert_eq!(fight.health(), [12, 12, 6]);
}

#[test]
fn the_worst_sneaker_rolls_against_the_best_spotter() {
    let mixed = "a.units.chief = 1; b.units.chief = 1; field.distance = 99";
    let mut by_pool = hidden(&format!("{mixed}; units.chief.mind = 6"));
    assert!(by_pool.turn("3d:1 6d:0").state.hiding.is_some());
    let mut by_dr = hidden(&format!(
        "{mixed}; units.blue.mind = 3; rules.dr = {{ sneak = '3 + leadership', spot = '5 - leadership' }}"
    ));
    assert!(by_dr.turn("3d@6:1 3d@2:0").state.hiding.is_some());
}

#[test]
fn cover_conceals_until_a_unit_moves() {
    let approach = |cover| hidden(&format!("a.cover = '{cover}'; field.distance = 40"));
    assert_eq!(approach("light").turn("4d:1 2d:0").turn("3d:1 2d:0").advances(), [10, 0]);
    assert_eq!(approach("heavy").turn("").turn("3d:0 2d:0").turn("").advances(), [10, 4]);
}

#[test]
fn a_hidden_side_is_not_outmatched() {
    let mut fight = hidden("rules.morale.enabled = true; b.units.blue = 3; a.cover = 'heavy'");
    assert_eq!(fight.turn("11d:1 5d:0").turn("3d@5:1  9d:1 5d:0").health(), [10, 8, 10, 10]);
}

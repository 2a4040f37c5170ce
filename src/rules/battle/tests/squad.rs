use super::Fight;

/// The chief and a red, against blue.
fn squad(changes: &str) -> Fight {
    super::fight(&format!("a.units.chief = 1; a.leader = 'chief'; {changes}"))
}

#[test]
fn members_get_the_leaders_dice() {
    let mut fight = squad("rules.morale.enabled = true");
    assert_eq!(fight.turn("9d:0 5d:0").turn("9d:0 5d:0").turn("8d:4 9d:0 6d@5:1").health(), [10, 6, 10]);
}

#[test]
fn the_leader_gets_none_and_gives_none_once_it_is_down() {
    let mut fight = squad("rules.squad.screen = false");
    fight.turn("9d:0 5d:0").turn("9d:0 5d:0").turn("8d:10 7d:0");
    assert_eq!(fight.turn("9d:0 5d:0").turn("8d:1 7d:0").health(), [0, 9, 10]);
}

#[test]
fn only_one_copy_of_the_leaders_unit_leads() {
    let mut fight = squad("a.units = { chief = 2, red = 0 }; a.tactic = 'flank'");
    assert_eq!(fight.turn("10d@5:0 9d:0 5d:0").turn("9d:0 5d:0").turn("8d:1 9d:0").health(), [10, 9, 10]);
}

#[test]
fn members_screen_the_leader_only_while_they_are_candidates() {
    let mut screened = squad("b.target = 'leader'; units.blue.tier = 2");
    screened.turn("9d:0 5d:0").turn("9d:0 5d:0");
    assert_eq!(screened.turn("8d:10 9d:0  8d:1 7d:0").health(), [9, 0, 12]);
    let mut ahead = squad("field.distance = 5; units.chief.equipment = []");
    assert_eq!(ahead.turn("").turn("9d:0 5d:0").turn("8d:1 6d:0").health(), [9, 10, 10]);
}

#[test]
fn without_a_screen_a_side_may_go_for_the_leader() {
    for (target, attack, health) in
        [("leader", "8d:1 7d:0", [11, 10, 10]), ("weakest", "8d:1 9d:0", [12, 9, 10])]
    {
        let mut fight =
            squad(&format!("rules.squad.screen = false; units.chief.endurance = 5; b.target = '{target}'"));
        assert_eq!(fight.turn("9d:0 5d:0").turn("9d:0 5d:0").turn(attack).health(), health);
    }
}

#[test]
fn an_order_needs_its_successes_and_lapses_at_the_leaders_next_turn() {
    let mut fight = squad("a.tactic = 'assault'");
    assert_eq!(fight.turn("10d@5:2 9d:1 5d:0").turn("9d:1 5d:0").health(), [10, 10, 10 - 3 - 3]);
    fight.turn("8d:1 9d:0");
    assert_eq!(fight.turn("10d@5:1 9d:1 5d:0").turn("9d:1 5d:0").health(), [10, 9, 2]);
}

#[test]
fn suppression_takes_dice_from_the_enemy() {
    let mut fight = squad("a.tactic = 'suppress'");
    assert_eq!(fight.turn("10d@5:2 9d:0 5d:0").turn("9d:0 5d:0").turn("6d:1 9d:0").health(), [10, 9, 10]);
}

#[test]
fn flanking_adds_dice_and_takes_cover_from_both_sides() {
    let flanking = || squad("a.tactic = 'flank'; a.cover = 'heavy'; b.cover = 'light'");
    assert_eq!(
        flanking().turn("10d@5:2 11d:0 5d:0").turn("11d:1 5d:0").turn("8d:1 9d:0").health(),
        [10, 9, 9]
    );
    assert_eq!(
        flanking().turn("10d@5:1 9d:0 6d:0").turn("9d:1 6d:0").turn("8d:1 11d:0").health(),
        [10, 9, 9]
    );
}

#[test]
fn an_order_ends_with_its_leader() {
    let mut fight = squad("a.tactic = 'flank'; rules.squad.screen = false");
    fight.turn("10d@5:2 11d:0 5d:0").turn("11d:0 5d:0").turn("8d:10 7d:0");
    assert_eq!(fight.turn("9d:1 5d:0").health(), [0, 10, 9]);
}

#[test]
fn a_leader_without_members_gives_no_order() {
    let mut fight = squad("a.tactic = 'flank'");
    fight.turn("10d@5:2 11d:0 5d:0").turn("11d:0 5d:0").turn("8d:10 9d:0");
    assert_eq!(fight.turn("9d:1 5d:0").health(), [10, 0, 9]);
}

#[test]
fn an_order_costs_actions_if_the_leader_has_them() {
    let costing = |cost| squad(&format!("a.tactic = 'flank'; rules.squad.order_cost = {cost}"));
    assert_eq!(costing(1).turn("10d@5:2").turn("11d:1 5d:0").health(), [10, 10, 9]);
    assert_eq!(costing(2).turn("9d:1 5d:0").turn("9d:1 5d:0").health(), [10, 10, 8]);
}

#[test]
fn an_aura_helps_the_others_and_only_the_highest_of_each_kind_counts() {
    let mut fight = super::fight(
        "rules.morale.enabled = true; a.units.chief = 1; units.chief.endurance = 9;
         units.chief.abilities = ['gift']; abilities.gift.aura = { attack = 1, defense = 4, morale = 2 };
         units.chief.equipment = ['gun', 'kit']; equipment.kit.aura = { attack = 3, defense = 1 }",
    );
    assert_eq!(fight.turn("9d:0 5d:0").turn("12d:0 5d:0").turn("8d:4 11d:0 5d@5:1").health(), [16, 6, 10]);
}

#[test]
fn an_aura_ends_at_its_radius_and_with_its_holder() {
    let aura = |radius| {
        super::fight(&format!(
            "a.units.chief = 1; units.chief = {{ equipment = [], abilities = ['gift'] }};
             abilities.gift.aura = {{ attack = 3, radius = {radius} }}"
        ))
    };
    assert_eq!(aura(4).turn("").turn("9d:0 5d:0").advances(), [5, 0, 0]);
    assert_eq!(aura(5).turn("").turn("12d:0 5d:0").turn("8d:10 7d:0").turn("9d:1 5d:0").health(), [0, 10, 9]);
}

//! Modifiers, triggers, actions and conditions.

use super::{DUEL, Fight, fight};
use crate::battle::Fate::{Down, InTheFight};
use crate::script::tree;
use model::Spec;

/// Red, or blue, has an ability with these keys.
fn red(keys: &str) -> Fight {
    fight(&format!("units.red.abilities = ['gift']; abilities.gift.{keys}"))
}

fn blue(keys: &str) -> Fight {
    fight(&format!("units.blue.abilities = ['gift']; abilities.gift.{keys}"))
}

const PLATED: &str = "units.blue.equipment = ['gun', 'kit']; equipment.kit.armor = 5";

#[test]
fn modifiers_add_up_while_their_ifs_hold() {
    let mut fight = red(
        "modifiers = [{ if = 'wounds * 2 >= health', attack = 2, defense = -1 }, { attack = 'gap / 5' }]",
    );
    fight.turn("11d:0 5d:0").turn("8d:5 7d:0");
    assert_eq!(fight.turn("13d:1 5d:0").turn("8d:1 6d:0").health(), [4, 9]);
}

#[test]
fn rerolls_take_the_better_and_drs_add_up_before_their_bounds() {
    let modifiers = "modifiers = [{ attack_reroll = 'failures', attack_dr = -5 }, { attack_reroll = 'ones', attack_dr = 4 }]";
    assert_eq!(red(modifiers).turn("9d@3~failures:1 5d:0").health(), [10, 9]);
}

#[test]
fn pierce_passes_ablative_armor_and_lessens_soak() {
    let mut ablative = red(&format!("modifiers = [{{ pierce = 2, damage = '1d6' }}]; {PLATED}"));
    assert_eq!(ablative.turn("face:2 9d:3 5d:0").each(|f| (f.armor, f.health))[1], (2, 8));
    let mut soak = red(&format!("modifiers = [{{ pierce = 2 }}]; {PLATED}; rules.combat.armor = 'soak'"));
    assert_eq!(soak.turn("9d:4 5d:0").health(), [10, 9]);
}

#[test]
fn a_weapons_modifiers_count_only_for_its_own_attacks() {
    let mut fight = fight("equipment.gun.modifiers = [{ attack = 3, defense = 1 }]; field.distance = 0");
    assert_eq!(fight.turn("9d:1 5d:0").health(), [10, 9]);
}

#[test]
fn an_automatic_ability_goes_by_what_it_requires() {
    let mut fight =
        fight("abilities.gift = { automatic = true, requires.body = 5, modifiers = [{ attack = 1 }] }");
    assert_eq!(fight.turn("10d:1 5d:0").turn("8d:1 7d:0").health(), [9, 9]);
}

#[test]
fn a_blast_strikes_each_target_for_one_action_and_one_use() {
    let mut fight = red("weapon = { range = 10, uses = 1, targets = 2, pool = 'mind' }; b.units.blue = 3");
    assert_eq!(fight.turn("3d:1 5d:0  3d:2 5d:0").health(), [10, 9, 8, 10]);
    assert_eq!(fight.state.uses[(0, 0)], 1);
}

#[test]
fn what_a_trigger_causes_fires_no_other() {
    let mut fight =
        fight("units.any.abilities = ['gift']; abilities.gift.triggers = [{ on = 'evaded', attack = true }]");
    assert_eq!(fight.turn("9d:0 5d:0  8d:0 7d:0").health(), [10, 10]);
}

#[test]
fn per_round_comes_back_and_uses_do_not() {
    let mut fight = red(
        "triggers = [{ on = 'hit', to = 'other', wound = 'hits', per_round = 1, uses = 2 }]; units.red.tier = 2",
    );
    assert_eq!(fight.turn("9d:1 5d:0  9d:1 5d:0").turn("8d:0 7d:0").health()[1], 7);
    assert_eq!(fight.turn("9d:1 5d:0  9d:1 5d:0").turn("8d:0 7d:0").health()[1], 4);
    assert_eq!(fight.turn("9d:1 5d:0  9d:1 5d:0").health()[1], 2);
}

#[test]
fn a_down_trigger_can_save_its_holder() {
    let last_stand = || blue("triggers = [{ on = 'down', roll.pool = 3, heal = 'successes' }]");
    assert_eq!(last_stand().turn("9d:12 5d:0  3d:2").each(|f| (f.fate, f.health))[1], (InTheFight, 2));
    assert_eq!(last_stand().turn("9d:12 5d:0  3d:0").each(|f| f.fate)[1], Down);
}

#[test]
fn when_both_sides_fall_it_is_a_draw() {
    let mut fight = blue("triggers = [{ on = 'down', to = 'enemies', wound = 10 }]");
    assert_eq!(fight.turn("9d:10 5d:0").each(|f| f.fate), [Down, Down]);
    assert!(fight.state.ending.is_some() && fight.state.winner().is_none());
}

#[test]
fn falls_chain() {
    let blast =
        "triggers = [{ on = 'down', to = 'allies', wound = 10 }, { on = 'down', to = 'enemies', wound = 2 }]";
    assert_eq!(blue(&format!("{blast}; b.units.blue = 3")).turn("9d:10 5d:0").health(), [4, 0, 0, 0]);
}

#[test]
fn a_unit_that_falls_twice_in_a_chain_is_down_at_once() {
    let stand = "triggers = [{ on = 'down', heal = 1 }, { on = 'down', to = 'allies', wound = 10 }]";
    let mut fight = blue(&format!("{stand}; b.units.blue = 2"));
    assert_eq!(fight.turn("9d:10 5d:0").each(|f| (f.fate, f.health))[1..], [(Down, 0), (InTheFight, 1)]);
    // The next fall starts a new chain.
    assert_eq!(fight.turn("8d:0 7d:0").turn("9d:10 5d:0").health(), [10, 0, 1]);
}

#[test]
fn overwatch_answers_a_move_that_ends_within_reach() {
    let mut fight =
        blue("triggers = [{ on = 'enemy_moves', attack = true }]; field.distance = 27; b.stance = 'hold'");
    assert_eq!(fight.turn("").turn("").turn("8d:2 7d:0").health(), [8, 10]);
}

#[test]
fn a_condition_lasts_its_turns() {
    let mut fight = red("triggers = [{ on = 'hit', to = 'other', apply = 'burning' }];
        conditions.burning = { turns = 2, triggers = [{ on = 'turn', wound = 1 }] }");
    fight.turn("9d:1 5d:0").turn("8d:0 7d:0");
    for _ in 0..2 {
        fight.turn("9d:0 5d:0").turn("8d:0 7d:0");
    }
    assert_eq!(fight.health(), [10, 7]);
}

#[test]
fn an_action_comes_first_unless_the_squad_skips_it() {
    let aim = "actions = [{ if = 'not aiming', per_round = 1, apply = 'aiming' }]; units.red.tier = 3;
        conditions.aiming = { until = 'attack', modifiers = [{ attack = 3 }] }";
    assert_eq!(red(aim).turn("12d:1 5d:0  9d:1 5d:0").health()[1], 8);
    assert_eq!(red(&format!("{aim}; a.skips = ['gift']")).turn(&"9d:1 5d:0 ".repeat(3)).health()[1], 7);
}

#[test]
fn an_action_at_an_ally_goes_to_the_weakest_that_fits() {
    let mut fight = blue(
        "actions = [{ at = 'ally', if = 'other.wounds > 0', heal = 3, actions = 1, uses = 1 }]; b.units.blue = 2",
    );
    assert_eq!(fight.turn("9d:8 5d:0").turn("8d:0 7d:0").turn("").health(), [10, 8, 10]);
}

#[test]
fn prefer_comes_before_the_weakest() {
    let mut fight =
        fight("b.units.red = 1; units.red = { tags = ['medic'], endurance = 5 }; a.prefer = 'other.medic'");
    assert_eq!(fight.turn("9d:1 7d:0").health(), [12, 10, 11]);
}

#[test]
fn a_unit_may_have_formulas_and_armor_of_its_own() {
    let fight = red("bonus.health = 'body / 2'; units.red = { health = 3, armor = 4 }");
    assert_eq!(fight.each(|f| (f.health, f.armor)), [(5, 4), (10, 0)]);
}

#[test]
fn what_cannot_be_meant_is_refused() {
    for (keys, words) in [
        ("modifiers = [{ ap = 'other.tier' }]", "no other unit"),
        ("modifiers = [{ attack = 'hits' }]", "no meaning here"),
        ("modifiers = [{ attack = '1d6' }]", "dice cannot be rolled here"),
        ("modifiers = [{ attack = '6 / wounds' }]", "a divisor"),
        ("modifiers = [{ attack = 'body / other.dodge' }]", "divides by zero"),
        ("modifiers = [{ attack = 'woudns' }]", "did you mean `wounds`?"),
        ("modifiers = [{ attack = 'other.helth' }]", "did you mean `other.health`?"),
        ("modifiers = [{ attack = 'round * 20' }]", "the limit is 500"),
        ("modifiers = [{ if = 'gap = 0', attack = 1 }]", "compare with `==`"),
        ("triggers = [{ on = 'turn', heal = 'successes' }]", "no meaning here"),
        ("triggers = [{ on = 'turn', apply = 'stuned' }]", "did you mean `stunned`?"),
        ("triggers = [{ on = 'turn', attack = true }]", "no other unit"),
        ("triggers = [{ on = 'kill', actions = 1 }]", "repeat for ever"),
        ("triggers = [{ heal = 1 }]", "`on` is missing"),
        ("triggers = [{ on = 'turn', heal = '101d6' }]", "1 to 100 dice"),
        ("actions = [{ cost = 0, heal = 1 }]", "repeat for ever"),
        ("actions = [{ on = 'turn' }]", "not a key of an action"),
        ("name = 'x'; units.red.tags = ['wounds']", "a tag cannot be named"),
    ] {
        let (spec, mut errors) =
            Spec::read(&tree(DUEL, &format!("units.red.abilities = ['gift']; abilities.gift.{keys}")));
        spec.resolve_after(&mut errors);
        assert!(errors.has_errors() && errors.to_string().contains(words), "{keys}: {errors}");
    }
}

#[test]
fn what_is_hardly_ever_meant_draws_a_warning() {
    for (changes, words) in [
        ("abilities.gift.actions = [{ heal = 1 }]", "for ever, and never attack"),
        ("abilities.gift.triggers = [{ on = 'turn', actions = 1, uses = 1 }]", "use a modifier"),
        ("conditions.hexed = { turns = 1 }", "nothing applies `hexed`"),
        ("a.target = 'leader'", "side b has none"),
        ("a.stance = 'charge'", "none charges"),
    ] {
        let warnings =
            Spec::read(&tree(DUEL, &format!("units.red.abilities = ['gift']; {changes}"))).0.doubts();
        assert!(warnings.0.len() == 1 && warnings.to_string().contains(words), "{changes}: {warnings}");
    }
}

//! Counters, guards, taunts, pushes, summons and revivals, in fights whose ends can be worked out by hand.

use crate::common::{Project, figure, number};

/// A hitter all but never misses, and deals its weapon's damage. Those with more actions go first.
const PIECES: &str = "
    kind = 'battle'
    play = 'simple'
    field.distance = 0
    rules = { morale.enabled = false, combat = { damage_per_hit = 0, max_rounds = 4 } }
    equipment.stick.weapon.damage = 2
    [units]
    dummy = { exempt = true, attack = 0, melee_defense = 0, ranged_defense = 0, initiative = 0, health = 50, ap = 1, speed = 2 }
    frail = { like = 'dummy', health = 4 }
    hitter = { like = 'dummy', attack = 60, initiative = 60, equipment = ['stick'] }
    hero = { like = 'hitter', abilities = ['gift'] }
    helper = { like = 'dummy', abilities = ['gift'] }";

fn fight(keys: &str) -> Project {
    let project = Project::new();
    project.write("pieces.toml", PIECES).write("it.toml", format!("include = ['pieces.toml']\n{keys}"));
    project
}

#[track_caller]
fn gives(keys: &str, figures: &[(&str, f64)]) {
    let project = fight(keys);
    for engine in ["exact", "fast", "dice"] {
        let summary = project.csv(&format!("run it.toml --trials 200 --engine {engine}"));
        for (name, value) in figures {
            let got = number(figure(&summary, name), "value");
            assert!((got - value).abs() < 1e-6, "{name} is {got} on {engine}, and not {value}");
        }
    }
}

const HERO: &str = "a.units.hero = 1\nb = { units.dummy = 1, stance = 'hold' }";

#[test]
fn a_weapon_spends_and_gives_way_to_the_next() {
    let keys = "counters.shells.start = 'tier - 1'\nunits.hero.equipment = []\nunits.hero.abilities = ['gift', 'fist']
        abilities.gift.weapon = { damage = 5, spend = { shells = 1 } }\nabilities.fist.weapon.damage = 1";
    gives(&format!("{HERO}\n{keys}"), &[("damage.a.hero", 12.0), ("spent.a.shells", 2.0)]);
}

#[test]
fn a_gun_that_is_dry_gives_no_reach() {
    let keys = "field.distance = 2\ncounters.shells.start = 1
        abilities.gift.weapon = { range = 9, damage = 7, spend = { shells = 1 } }";
    // A shot, a move and two blows.
    gives(&format!("{HERO}\n{keys}"), &[("damage.a.hero", 11.0)]);
}

#[test]
fn a_counter_stops_at_its_most_and_acts_while_it_is_above_0() {
    let keys = "counters.rot = { most = 2, triggers = [{ on = 'turn', wound = 'rot * 5' }] }
        abilities.gift.triggers = [{ on = 'attack', to = 'other', add = { rot = 1 } }]";
    // It loses 7, 12, 12 and 12, and so is still there.
    gives(
        &format!("{HERO}\n{keys}"),
        &[("gained.b.rot", 2.0), ("counted.b.counters.rot.triggers.1", 4.0), ("draw", 1.0)],
    );
}

#[test]
fn a_sides_counter_is_shared_and_changes_once() {
    let keys = "a.units.hero = 2\nb.units.dummy = 1\ncounters.zeal = { of = 'side', start = 1, most = 9 }
        abilities.gift.modifiers = [{ damage = 1, spend = { zeal = 1 } }]
        abilities.gift.triggers = [{ on = 'start', to = 'side', add = { zeal = 1 } }]";
    gives(keys, &[("damage_taken.b.dummy", 19.0), ("spent.a.zeal", 3.0), ("gained.a.zeal", 2.0)]);
}

#[test]
fn a_guard_takes_the_blows_that_it_may() {
    let keys = "a.units = { helper = 1, frail = 1 }\nb.units.hitter = 1
        abilities.gift.triggers = [{ on = 'ally_attacked', uses = 3, intercept = true }]";
    gives(keys, &[("damage_taken.a.helper", 6.0), ("damage_taken.a.frail", 2.0)]);
}

#[test]
fn a_taunt_passes_the_screen_and_ends_at_its_givers_turn() {
    let keys = "a = { units = { helper = 1, dummy = 1 }, leader = 'helper' }\nb.units.hitter = 1\nunits.helper.leadership = 3
        units.dummy.tier = 2
        units.helper.tier = 4
        conditions.riled = { must_attack = true, until = 'giver_turn' }
        abilities.gift.actions = [{ at = 'enemy', uses = 1, apply = ['riled'] }]";
    gives(keys, &[("damage_taken.a.helper", 2.0), ("damage_taken.a.dummy", 6.0)]);
}

#[test]
fn a_pull_stops_at_gap_0_and_takes_cover_away() {
    let keys =
        "field.distance = 5\nabilities.gift.actions = [{ at = 'enemy', range = 9, uses = 1, push = -8 }]";
    gives(&format!("{HERO}\n{keys}"), &[("damage.a.hero", 6.0)]);
}

#[test]
fn on_a_map_a_push_stops_before_a_taken_square() {
    let keys = "map.grid = \"ab..c.\\n\"\na = { units.hero = 1, stance = 'hold' }\nunits.hero.equipment = ['bow']
        equipment.bow.weapon.range = 9\nb = { units.dummy = 1, stance = 'hold', squads.back = { units.helper = 1, at = 'c' } }
        units.helper = { abilities = [], health = 90 }\nabilities.gift.modifiers = [{ damage = 'gap' }]
        abilities.gift.triggers = [{ on = 'start', to = 'enemies', radius = 0, push = 9 }]";
    gives(keys, &[("damage.a.hero", 8.0)]);
}

#[test]
fn paces_count_from_the_start_of_a_turn() {
    let keys =
        "units.hero.ap = 3\nabilities.gift.modifiers = [{ damage = 'paces' }]\nrules.combat.max_rounds = 2";
    gives(&format!("{HERO}\n{keys}\nfield.distance = 3"), &[("damage.a.hero", 11.0)]);
    gives(&format!("{HERO}\n{keys}\nmap.grid = \"a...b\\n\""), &[("damage.a.hero", 11.0)]);
}

#[test]
fn a_summoned_unit_waits_a_round_and_leaves_with_its_summoner() {
    let keys = "a.units = { helper = 1, dummy = 1 }\nb.units.hitter = 1\nunits.helper.health = 6
        units.imp = { like = 'hitter', ap = 2, initiative = 200 }\nabilities.gift.actions = [{ uses = 1, summon = 'imp' }]";
    let figures =
        [("damage.a.imp", 8.0), ("survival.a.imp", 0.0), ("broken.a.imp", 0.0), ("survivors.a", 1.0)];
    gives(keys, &figures);
}

#[test]
fn the_fallen_get_up_and_their_fall_is_answered() {
    let keys = "a.units = { helper = 1, frail = 1 }\nb.units.hitter = 1\ncounters.grief = {}
        abilities.gift.triggers = [{ on = 'ally_down', add = { grief = 1 } }]
        abilities.gift.actions = [{ at = 'fallen', heal = 3 }]";
    gives(
        keys,
        &[("gained.a.grief", 2.0), ("survival.a.frail", 1.0), ("casualty.a", 1.0), ("damage.b.hitter", 7.0)],
    );
}

#[test]
fn only_the_unit_that_a_goal_names_takes_its_zone() {
    let keys = "map.grid = \"cXa......b\\n\"\nb = { units.dummy = 1, stance = 'hold' }\nabilities.gift = {}
        a = { units.dummy = 1, goes_to = 'X', goal = { take = 'X', by = 'BY' }, squads.rest = { units.frail = 1, at = 'c', stance = 'hold' } }";
    gives(&keys.replace("BY", "dummy"), &[("win.a", 1.0)]);
    gives(&keys.replace("BY", "frail"), &[("draw", 1.0)]);
}

#[test]
fn a_party_carries_a_counter_until_it_rests() {
    let stage =
        "[[stages]]\nkind = 'battle'\nfield.distance = 0\nb.units.frail = 1\nrules.combat.max_rounds = 1";
    let project = fight("");
    let pieces = PIECES
        .replace("kind = 'battle'", "kind = 'campaign'")
        .replace("field.distance = 0", "party.units.hero = 1");
    let gift = "[abilities.gift]\nmodifiers = [{ damage = 2, spend = { might = 1 } }]\n[counters.might]\nstart = 1\ncarries = true";
    project.write("it.toml", format!("{pieces}\n{gift}\n{stage}\n{stage}"));
    for engine in ["fast", "dice"] {
        let success = |more: &str| {
            number(
                figure(&project.csv(&format!("run it.toml --trials 99 --engine {engine} {more}")), "success"),
                "value",
            )
        };
        assert_eq!(
            ["", "--set stages.1.rest.uses=true", "--set counters.might.carries=false"].map(success),
            [0.0, 1.0, 1.0]
        );
    }
}

#[test]
fn sensible_play_reloads_only_when_it_must_and_keeps_luck_for_the_real_threat() {
    let score = |project: &Project, play: &str| {
        number(figure(&project.csv(&format!("run it.toml --trials 2000 --play {play}")), "score.a"), "value")
    };
    let magazine = fight(
        "a.units.hero = 1\nb.units.dummy = 1\nunits.dummy.health = 15\ncounters.shells.start = 3\nunits.hero.equipment = []
        abilities.gift = { weapon = { damage = 5, spend = { shells = 1 } }, actions = [{ if = 'shells < 3', set = { shells = 3 } }] }",
    );
    assert_eq!(["simple", "sensible"].map(|play| score(&magazine, play)), [0.5, 1.0]);
    let luck = fight(
        "a = { units.helper = 1, goal.survive = 1 }\nb.units = { hitter = 1, ogre = 1 }\nunits.helper.health = 9
        equipment.maul.weapon.damage = 9\nunits.ogre = { like = 'hitter', initiative = 0, equipment = ['maul'] }
        counters.luck = { of = 'side', start = 1 }\nabilities.gift.modifiers = [{ soak = 9, spend = { luck = 1 } }]",
    );
    assert_eq!(["simple", "sensible"].map(|play| score(&luck, play)), [0.0, 1.0]);
}

#[test]
fn what_cannot_be_meant_is_refused_with_its_mend() {
    for (keys, words) in [
        ("actions = [{ spend = { amo = 1 }, heal = 1 }]\ncounters.ammo = {}", "did you mean `ammo`?"),
        ("actions = [{ summon = 'dummy' }]", "add `uses`"),
        ("actions = [{ summon = 'helper', uses = 1 }]", "is summoned, and so cannot summon"),
        ("actions = [{ summon = 'dummy', uses = 201 }]", "the limit is 200"),
        ("triggers = [{ on = 'hit', intercept = true }]", "ally_attacked"),
        (
            "modifiers = [{ ap = 1, spend = { ammo = 1 } }]\ncounters.ammo = {}",
            "an attack or a defense can spend",
        ),
        ("modifiers = [{ attack = 1, spend = { ammo = 1 } }]\ncounters.ammo.start = 10001", "10000"),
        (
            "modifiers = [{ attack = 1, spend = { ammo = 1 } }]\ncounters.ammo = { start = 3, most = 2 }",
            "raise `most`",
        ),
        ("modifiers = [{ attack = 1 }]\ncounters.ammo = { of = 'side', start = 'tier' }", "no one holder"),
        ("weapon = { damage = 1, if = 'round > 1' }", "give `stick` an `if`"),
        ("weapon = { range = 3, if = 'other.leads' }", "no other unit"),
        ("modifiers = [{ attack = 1, if = 'hp < 3' }]", "`health_left` is what it has now"),
        ("modifiers = [{ attack = 1, if = 'wounds = 3' }]", "compare with `==`"),
        ("modifiers = [{ attack = 1, if = 'health_left < 50%' }]", "50 * health"),
    ] {
        fight(&format!("{HERO}\nabilities.gift.{keys}")).refuses("run it.toml", &[words]);
    }
}

#[test]
fn a_files_own_name_wins_over_paces() {
    let keys = "conditions.paces = {}\nabilities.gift = { modifiers = [{ damage = 'paces' }], triggers = [{ on = 'start', apply = ['paces'] }] }";
    gives(&format!("{HERO}\n{keys}"), &[("damage.a.hero", 12.0)]);
}

#[test]
fn each_effect_is_told_and_a_description_takes_the_place_of_the_sentences() {
    let (project, file) = (Project::new(), "cases/vocabulary.toml --play simple");
    let said = |line: &str| project.ok(line).split_whitespace().collect::<Vec<_>>().join(" ");
    // Against fewer raiders, nobody falls.
    let harder = "--set b.stance=charge --set b.units.raider=6";
    let traces =
        String::from_iter((1..=12).map(|seed| said(&format!("trace {file} --seed {seed} {harder}"))));
    for words in ["spends 1 shells", "now has", "is forced", "is summoned", "gets up", "in its ally's place"]
    {
        assert!(traces.contains(words), "{words}");
    }
    assert!(said(&format!("run {file} --trials 200")).contains("Counter Spent Gained"));
    let (report, validated) =
        (project.read("output/vocabulary/report.html"), said("validate cases/vocabulary.toml"));
    assert!(report.contains("It sees red.") && !report.contains("Its holder must attack"));
    assert!(validated.contains("It sees red.") && validated.contains("must attack"), "{validated}");
}

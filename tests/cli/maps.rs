//! Battles on maps, as a designer meets them.

use crate::common::{Project, figure, number, rows};

const DUEL: &str =
    "kind = 'battle'\ninclude = ['library/roster.toml']\na.units.trooper = 1\nb.units.trooper = 1\n";

/// A project whose `scenarios/it.toml` is a duel with these further keys.
fn duel(keys: &str) -> Project {
    let project = Project::new();
    project.write("scenarios/it.toml", format!("{DUEL}{keys}"));
    project
}

#[test]
fn bad_maps_and_zones_are_refused() {
    for (keys, words) in [
        ("map.grid = '''\na...\n..?b\n'''", &["unknown sign `?` at row 2, column 3", "it.toml:7:3"][..]),
        ("map.grid = '''\na...\n..b\n....'''", &["row 2 has 3: column 4 is missing"]),
        (
            "map.grid = 'a...B'",
            &["no zone `b`, where side b starts", "did you mean `B`, at row 1, column 5?"],
        ),
        (
            "map.grid = '.a..b'\na.units.raider = 2",
            &["3 units start in zone `a`, at row 1, column 2", "2 more"],
        ),
        ("map.grid = 'a...b'\nb.at = 'a'", &["2 units start in zone `a`"]),
        ("map.grid = 'a...b'\na.goal.take = 'X'", &["no zone `X`", "it.toml:6:15"]),
        ("map.grid = 'a...b'\na.stance = 'rush'", &["no zone to rush to"]),
        ("map.grid = 'a...b'\na.goal.rounds = 2", &["the zone of `take`"]),
        (
            "a.stance = 'rush'\na.at = 'a'\na.goes_to = 'X'\na.goal.take = 'X'",
            &["`rush` needs", "`at` names", "`goes_to` names", "`take` names"],
        ),
        (&format!("map.grid = 'ab{}'", ".".repeat(199)), &["200 x 200"]),
    ] {
        duel(keys).refuses("run scenarios/it.toml", words);
    }
    duel("").refuses("run scenarios/it.toml --swap", &["this has none"]);
}

#[test]
fn what_can_hardly_be_meant_draws_a_warning() {
    for (keys, warning) in [
        ("map.grid = 'a...b'\nfield.distance = 4", "`field.distance` does nothing"),
        ("map.grid = 'a...b'\nb.cover = 'light'", "`cover` does nothing"),
        ("map.grid = 'a.X.b'\na.goal.take = 'X'\nplay = 'simple'", "none of its squads goes there"),
        ("map.grid = 'a.X.b'\na.goal.take = 'X'", ""),
        ("map.grid = 'a.#.b'", "to a place where it could attack"),
        ("map.grid = 'a.~~~.b'\nfield.sight = 2", "to a place where it could attack"),
        ("map.grid = 'a.~X.b'\na.goes_to = 'X'", "to zone `X`"),
        ("map.grid = 'a.~~~.b'\nfield.sight = 3", ""),
    ] {
        let outcome = duel(keys).run("validate scenarios/it.toml");
        assert!(outcome.status == 0 && outcome.stderr.contains(warning), "{keys}\n{}", outcome.stderr);
        assert_eq!(outcome.stderr.is_empty(), warning.is_empty(), "{keys}\n{}", outcome.stderr);
    }
    // The distance that it includes is meant for the line.
    assert_eq!(Project::new().run("validate cases/rich/map-corridor.toml").stderr, "");
}

#[test]
fn validate_prints_the_map_and_what_its_zones_are_for() {
    let printed = Project::new().ok("validate scenarios/hold-the-door.toml");
    for part in [" 5 #.XX....a=", "Zone r, 4 squares: arrival of relief in round 4", "to be taken by"] {
        assert!(printed.contains(part), "{part}\n{printed}");
    }
}

#[test]
fn heat_adds_up_to_the_figures() {
    for engine in ["exact", "fast", "dice"] {
        let project = duel("map.grid = 'a-....b'\nrules.morale.enabled = false\nplay = 'simple'");
        let summary = project.csv(&format!("run scenarios/it.toml --trials 500 --engine {engine}"));
        let heat = rows(&project.read("output/it/heat.csv"));
        let squares: Vec<_> =
            heat.iter().map(|row| [&row["side"], &row["row"], &row["column"]].map(String::as_str)).collect();
        assert_eq!(squares, [["a", "1", "1"], ["b", "1", "7"]]);
        for (column, name) in [("downs", "win.b"), ("damage", "damage.a.trooper")] {
            assert!(
                (number(&heat[0], column) - number(figure(&summary, name), "value")).abs() < 1e-9,
                "{engine} {column}"
            );
        }
        let files = project.files("output/it");
        assert!(
            ["map.svg", "heat_turns.png", "heat_downs.svg", "heat_damage.png", "endings.svg"]
                .iter()
                .all(|it| files.contains_key(*it))
        );
    }
}

#[test]
fn swap_says_what_the_ground_is_worth() {
    let project = duel("map.grid = 'a=...b'\nplay = 'simple'");
    let summary = project.csv("run scenarios/it.toml --swap --engine exact");
    let [score, swapped, ground] =
        ["score.a", "swapped_score.a", "ground.a"].map(|name| number(figure(&summary, name), "value"));
    assert!(score > 0.7 && (score + swapped - 1.0).abs() < 1e-9 && (score - swapped - ground).abs() < 1e-9);
    assert!(
        project.ok("run scenarios/it.toml --swap --trials 2000").contains("The ground favours Trooper (a)")
    );
    assert!(
        project
            .ok("run scenarios/open-ground.toml --swap --trials 2000 --seed 2 --play simple")
            .contains("No advantage of ground shows")
    );
}

#[test]
fn a_trace_has_the_grid_and_a_picture_of_each_round() {
    let project = duel("map.grid = '''\na.#.b\n.....\n'''");
    let printed = project.ok("trace scenarios/it.toml");
    assert!(printed.contains("1 T . ##. t") && printed.contains("Moves from row 1"), "{printed}");
    let files = project.files("output/it.trace");
    assert!(["round-00.svg", "round-01.png", "report.html"].iter().all(|it| files.contains_key(*it)));
}

#[test]
fn a_long_trace_on_the_line_is_summed_up_by_squad() {
    let printed = Project::new().ok("trace cases/rich/wings.toml");
    assert!(printed.contains("a: Side A, blades\n") && printed.contains("  Enforcer 2 "), "{printed}");
}

#[test]
fn studies_of_a_roster_use_its_map() {
    // On the line a blade would cross the gap, and sometimes win.
    let project = duel("map.grid = '''\naa~~bb\naa~~bb\n'''\nrules.morale.enabled = false");
    let league = project.csv("league scenarios/it.toml --units assassin,trooper --trials 200");
    let row = league.iter().find(|row| row["unit"] == "trooper" && row["opponent"] == "assassin").unwrap();
    assert!(number(row, "score") > 0.99, "{row:?}");
    let prices = project.ok(
        "price scenarios/it.toml --units juggernaut,raider --anchor trooper=10 --trials 200 --play simple",
    );
    assert!(prices.contains("zones hold no more"), "{prices}");
    assert!(
        project
            .ok("league scenarios/hold-the-door.toml --units raider,trooper --trials 200 --search 2000")
            .contains("on the map")
    );
}

#[test]
fn one_map_is_tried_against_another() {
    let project = Project::new();
    let compared = project
        .csv("compare scenarios/open-ground.toml --change map.grid=maps/meadow-ruin.txt --trials 2000 --play simple");
    let [before, after] = ["before", "after"].map(|column| number(figure(&compared, "score.a"), column));
    assert!((before - 0.5).abs() < 0.05 && (after - 0.5).abs() > 0.05, "{before} {after}");
    let swept = project.csv(
        "sweep scenarios/open-ground.toml --vary map.grid=maps/meadow.txt,maps/meadow-ruin.txt --trials 2000 --play simple",
    );
    let last = swept.iter().rfind(|row| row["metric"] == "score" && row["subject"] == "a").unwrap();
    assert!(
        last["map.grid"] == "maps/meadow-ruin.txt" && (number(last, "value") - after).abs() < 0.06,
        "{last:?}"
    );
}

#[test]
fn an_imported_map_can_be_played_once_it_has_zones() {
    let project = Project::new();
    let toml = project.ok("map scenarios/maps/cellar.dd2vtt");
    assert!(toml.contains("left open: row 5, column 9\n") && toml.contains("#.......#...##...#"), "{toml}");
    project.write(
        "scenarios/it.toml",
        DUEL.to_string() + &toml.replacen("#.......#........#", "#a......#.......b#", 1),
    );
    assert!(number(figure(&project.csv("run scenarios/it.toml --trials 100"), "draw"), "value") < 0.1);
    project.refuses("map scenarios/duel.toml", &["not a Universal VTT file"]);
    std::fs::File::create(project.path("huge.dd2vtt")).unwrap().set_len((256 << 20) + 1).unwrap();
    project.refuses("map huge.dd2vtt", &["256 MB"]);
}

#[test]
fn a_wall_stops_an_effect_that_does_harm_and_no_other() {
    let taken = |grid: &str, effect: &str| {
        let keys = format!(
            "map.grid = '{grid}'\nrules.combat.max_rounds = 1\nfield.sight = 1\na.stance = 'hold'\nb.stance = 'hold'\n\
            units.trooper.abilities = ['burst']\nabilities.burst.triggers = [{{ on = 'start', to = 'enemies', {effect} }}]\n\
            conditions.cursed.triggers = [{{ on = 'turn', to = 'self', damage = 1000 }}]"
        );
        number(figure(&duel(&keys).csv("run scenarios/it.toml --trials 1000"), "casualty.b"), "value")
    };
    assert!(taken("a..b", "wound = 100") > 0.4);
    assert_eq!(taken("a#.b", "wound = 100"), 0.0);
    assert!(taken("a#.b", "apply = ['cursed']") > 0.4);
}

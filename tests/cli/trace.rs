//! `ifsim trace`.

use crate::common::Project;

/// Every roll that a trace shows: its dice, its DR, its faces, and the successes that it claims.
fn rolls(trace: &str) -> Vec<(usize, u32, Vec<u32>, u32)> {
    let roll = |line: &str| {
        let (before, rest) = line.split_once(" at DR ")?;
        let ((dr, rest), dice) = (rest.split_once(" [")?, before.rsplit(' ').nth(1)?);
        let (faces, rest) = rest.split_once("]: ")?;
        let faces = faces.split(' ').map(|face| face.parse().unwrap()).collect();
        Some((dice.parse().unwrap(), dr.parse().unwrap(), faces, rest.split(' ').next()?.parse().unwrap()))
    };
    trace.lines().filter_map(roll).collect()
}

#[test]
fn the_faces_bear_out_every_roll_under_each_reading_of_sixes() {
    let project = Project::new();
    for file in ["night-raid", "in-and-out", "negotiation"] {
        for (sixes, extra_dice, extra_successes) in [("normal", 0, 0), ("double", 0, 1), ("explode", 1, 0)] {
            let trace = project.ok(&format!("trace scenarios/{file}.toml --set rules.dice.sixes={sixes}"));
            assert_eq!(trace.contains("Each six"), sixes != "normal");
            assert!(rolls(&trace).len() >= 2, "{trace}");
            for (dice, dr, faces, successes) in rolls(&trace) {
                let at_least = |least| faces.iter().filter(|face| **face >= least).count();
                assert_eq!(faces.len(), dice + extra_dice * at_least(6));
                assert_eq!(successes as usize, at_least(dr) + extra_successes * at_least(6));
            }
        }
    }
}

#[test]
fn each_pool_says_where_its_dice_came_from() {
    let project = Project::new();
    for (file, words) in [
        ("duel", "attack (body + combat) 9 + weapon 1 = 10 dice"),
        ("duel", "3 AP + initiative (mind + perception) 6 dice"),
        ("squads", "command (spirit + leadership) = 6 dice at DR 5"),
        ("squads", "+ aura 2 + leader 1 + cover 1"),
        ("ambush", "sneak (mind + stealth) 9 + cover 1 = 10 dice"),
        ("negotiation", "Warlord rolls spirit + charisma"),
        ("heist", "The team starts with 12 boxes"),
        ("heist", "from support)"),
    ] {
        let trace = project.ok(&format!("trace scenarios/{file}.toml"));
        assert!(trace.contains(words), "{words}:\n{trace}");
    }
}

#[test]
fn a_seed_tells_one_story() {
    let project = Project::new();
    let [first, again, other] =
        [7, 7, 8].map(|seed| project.ok(&format!("trace scenarios/duel.toml --seed {seed}")));
    assert!(first == again && rolls(&first) != rolls(&other));
}

#[test]
fn until_finds_an_ending() {
    let project = Project::new();
    for (line, words) in [
        ("duel.toml --until win.a", "Vanguard Guard won"),
        ("duel.toml --until win.b", "Sentinel Unit won"),
        ("negotiation.toml --until critical_failure", "the botch die shows 1"),
        ("in-and-out.toml --until retreat", "The team retreats"),
        ("heist-gone-loud.toml --until loud", "A battle follows"),
    ] {
        assert!(project.ok(&format!("trace scenarios/{line}")).contains(words), "{line}");
    }
    project.refuses("trace scenarios/duel.toml --until loud", &["`win.a`, `win.b` or `draw`"]);
}

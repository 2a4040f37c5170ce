//! Several squads, late arrivals, and goals.

use super::{Fight, fight};
use crate::battle::{Fate, How};
use model::SideId;

fn ending(fight: &Fight) -> Option<(Option<SideId>, How)> {
    fight.state.ending.map(|ending| (ending.winner, ending.how))
}

/// A lone red, then the chief and a red as a squad, against blue.
const WING: &str = "a.squads.wing = { units = { chief = 1, red = 1 }, leader = 'chief' }";

#[test]
fn a_leaders_dice_and_order_stay_in_its_squad() {
    let mut fight = fight(&format!("{WING}; a.squads.wing.tactic = 'flank'"));
    fight.turn("9d:0 5d:0").turn("10d@5:2 11d:0 5d:0").turn("11d:0 5d:0").turn("8d:1 7d:0");
    assert_eq!(fight.turn("9d:0 5d:0").health(), [9, 10, 10, 10]);
}

#[test]
fn a_loss_rattles_only_its_own_squad() {
    let mut fight = fight("rules.morale.enabled = true; b.squads.wing = { units.blue = 1 }");
    assert_eq!(fight.turn("9d:10 5d:0").turn("8d:1 7d:0").health(), [9, 0, 10]);
}

#[test]
fn a_leader_is_screened_only_by_its_own_members() {
    let mut fight = fight(&format!("{WING}; a.squads.wing.units.red = 0; b.target = 'leader'"));
    assert_eq!(fight.turn("9d:0 5d:0").turn("9d:0 5d:0").turn("8d:1 7d:0").health(), [10, 9, 10]);
}

#[test]
fn a_squad_without_morale_never_checks() {
    let mut fight = fight("rules.morale.enabled = true; b.morale = false");
    assert_eq!(fight.turn("9d:6 5d:0").turn("8d:4 7d:0 3d@5:1").health(), [6, 4]);
}

#[test]
fn a_side_has_not_lost_while_a_squad_is_yet_to_arrive() {
    let mut fight = fight("b.squads.late = { units.blue = 1, arrives = 3 }");
    assert_eq!(
        fight.turn("9d:10 5d:0").turn("").each(|f| f.fate),
        [Fate::InTheFight, Fate::Down, Fate::Waiting]
    );
    assert_eq!(fight.turn("9d:1 5d:0").turn("8d:2 7d:0").health(), [8, 0, 9]);
}

#[test]
fn a_side_loses_with_the_unit_that_it_protects_or_by_its_losses() {
    for (goal, how) in [("protect = 'blue'", How::ProtectedLost), ("losses = 1", How::Withdrawn)] {
        let mut fight = fight(&format!("b.units.blue = 2; b.goal.{goal}"));
        assert_eq!(ending(fight.turn("9d:10 5d:0")), Some((Some(SideId::A), how)));
    }
}

#[test]
fn surviving_wins_at_the_end_of_its_round_and_for_both_is_a_draw() {
    for (goals, winner) in
        [("b.goal.survive = 1", Some(SideId::B)), ("a.goal.survive = 1; b.goal.survive = 1", None)]
    {
        let mut fight = fight(goals);
        assert_eq!(ending(fight.turn("9d:0 5d:0")), None);
        assert_eq!(ending(fight.turn("8d:0 7d:0")), Some((winner, How::HeldOut)));
    }
}

//! One battle, round by round.

mod lines;
mod names;

use super::{Story, by_round, count};
use crate::engine::trace::Trace;
use crate::model::scenario::Battle;
use crate::rules::battle::How;
use crate::study::Case;
use lines::Narrator;

pub fn tell(case: &Case, battle: &Battle, trace: &Trace<Battle>) -> Story {
    let mut narrator = Narrator::new(&case.spec, battle, trace);
    (finding(case, battle, trace), by_round(trace, |moment| narrator.lines(moment)))
}

fn finding(case: &Case, battle: &Battle, trace: &Trace<Battle>) -> String {
    let (last, names) = (&trace.last, case.spec.side_names());
    let when = if trace.rounds == 0 {
        "before the first round".into()
    } else {
        format!("in round {}", trace.rounds)
    };
    let Some(side) = last.winner() else {
        return match last.how() {
            How::OutOfRounds => {
                format!("A draw: both sides still stand after {}.", count(trace.rounds, "round", "rounds"))
            }
            How::WipedOut | How::ProtectedLost | How::Withdrawn => {
                format!("A draw: both sides lose at once, {when}.")
            }
            _ => format!("A draw: both sides reach their goals {when}."),
        };
    };
    let (loser, enemy) = (&names[1 - side], &battle.sides[1 - side]);
    let why = match (last.how(), enemy.goal.protect) {
        (How::ProtectedLost, Some(group)) => {
            format!(" {loser} has lost {}.", case.spec.units.0[&*enemy.groups[group].0].name)
        }
        (How::Withdrawn, _) => format!(" {loser} withdraws."),
        (How::HeldOut, _) => " It has held out.".into(),
        _ => String::new(),
    };
    format!(
        "{} wins {when}, with {} in the fight.{why}",
        names[side],
        count(last.sides[side].standing, "unit", "units")
    )
}

//! One battle, round by round.

mod board;
mod lines;
mod names;
mod squads;
mod steps;

use super::{Story, count, heading};
use crate::{Block, Replay};
use board::Board;
use engine::trace::Trace;
use lines::Narrator;
use model::limits;
use model::scenario::Battle;
use rules::battle::{Event, How};
use steps::Steps;
use study::Case;

/// A battle of more units than this gets a summary of each round.
const FEW_UNITS: i32 = 4;

pub fn tell(case: &Case, battle: &Battle, trace: &Trace<Battle>) -> Story {
    let mut narrator = Narrator::new(&case.spec, battle, trace);
    let board = battle.field.map().map(|map| Board::new(&case.spec, map, &narrator.names, &trace.last));
    let (tags, subtitle) = (
        board.as_ref().map_or(&[][..], |board| &board.tags),
        format!("{}, seed {}", case.name(), case.spec.seed),
    );
    let (mut blocks, mut pictures) = (Vec::new(), 0);
    let mut steps = board.is_some().then(|| Steps::new(trace.round_starts.first().unwrap_or(&trace.last)));
    for moments in trace.moments.chunk_by(|a, b| a.round == b.round) {
        let round = moments[0].round;
        let states = [(round - 1).max(0), round]
            .map(|index| trace.round_starts.get(index as usize).unwrap_or(&trace.last));
        let mut lines = Vec::new();
        for moment in moments {
            let told = narrator.lines(moment);
            steps.iter_mut().for_each(|steps| steps.add(moment, &told));
            lines.extend(told);
        }
        steps.iter_mut().for_each(|steps| steps.catch_up(states[1]));
        blocks.extend([heading(round), Block::Code(lines.join("\n"))]);
        if board.is_some() || battle.size() > FEW_UNITS && round > 0 {
            blocks.push(squads::summary(&case.spec, battle, &narrator.names.units, tags, states, moments));
        }
        let shows = |event: &Event| matches!(event, Event::Move { .. } | Event::Attack { .. });
        let is_eventful =
            round == 0 || moments.iter().any(|it| shows(&it.event)) || states[0].sides != states[1].sides;
        if let Some(board) = board.as_ref().filter(|_| is_eventful) {
            pictures += 1;
            if pictures <= limits::PICTURES {
                blocks
                    .extend([board.text(states[1]), board.picture(round, &subtitle, states, moments).into()]);
            } else if pictures == limits::PICTURES + 1 {
                blocks.push(Block::Text(format!(
                    "The map is drawn for only the first {} rounds that change it.",
                    limits::PICTURES
                )));
            }
        }
    }
    if let Some((map, steps)) = battle.field.map().zip(steps) {
        let pieces = tags.iter().cloned().zip(trace.last.fighters.iter().map(|it| it.side)).collect();
        let (rows, steps) = (map.grid().rows().collect(), steps.finish());
        blocks.push(Block::Replay(Replay { stage: String::new(), rows, pieces, steps }));
    }
    (finding(case, battle, trace), blocks)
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
    let (loser, enemy) = (&names[side.other()], &battle.sides[side.other()]);
    let why = match (last.how(), enemy.goal.protect) {
        (How::ProtectedLost, Some(group)) => {
            format!(" {loser} lost {}.", case.spec.units.0[&*enemy.groups[group].0].name)
        }
        (How::Withdrawn, _) => format!(" {loser} withdrew."),
        (How::ZoneTaken, _) => " That side took its zone.".into(),
        (How::HeldOut, _) => " That side held out.".into(),
        _ => String::new(),
    };
    format!(
        "{} won {when}, with {} in the fight.{why}",
        names[side],
        count(last.sides[side].standing, "unit", "units")
    )
}

//! One trial, told as a game master would.

mod battle;
mod campaign;
mod check;
mod infiltration;

use super::plans;
use crate::{Block, Report, thousands};
use engine::Ledger;
use engine::trace::{Moment, Throw, Trace};
use model::spec::Sixes;
use model::{Part, Scenario};
use rules::Game;
use study::trace::{Traced, Trial};

/// How a trial ended, and the way there.
type Story = (String, Vec<Block>);

pub fn report(Traced { case, until, trial, plans }: &Traced) -> Report {
    let title = format!("{}, seed {}", case.name(), case.spec.seed);
    let ((finding, mut body), rule, trials) = match (&case.scenario, trial) {
        (Scenario::Battle(game), Some(Trial::Battle(trace))) => {
            (battle::tell(case, game, trace), game.dice().sixes, trace.trials)
        }
        (Scenario::Check(game), Some(Trial::Check(trace))) => {
            (check::tell(case, game, trace), game.dice().sixes, trace.trials)
        }
        (Scenario::Infiltration(game), Some(Trial::Infiltration(trace))) => {
            (infiltration::tell(case, game, trace), game.dice().sixes, trace.trials)
        }
        // Each stage has its own rule for sixes.
        (Scenario::Campaign(game), Some(Trial::Campaign(trace))) => {
            (campaign::tell(case, game, trace), Sixes::Normal, trace.trials)
        }
        _ => {
            let until = until.as_deref().unwrap_or_default();
            let finding = format!(
                "No trial ended in {until} before the search gave up. {} gives its chance.",
                Part::Command("run")
            );
            return Report { title, finding, ..Report::default() };
        }
    };
    body.splice(0..0, sixes(rule));
    if let Some(plans) = plans.as_ref().filter(|plans| plans.mixes.iter().any(|mix| !mix[0].plan.is_empty()))
    {
        body.splice(0..0, plans::blocks(&case.spec, plans, true));
    }
    let title = if until.is_some() { format!("{title}, trial {}", thousands(trials)) } else { title };
    Report { title, finding, body, ..Report::default() }
}

/// What a reader of the dice has to know.
fn sixes(rule: Sixes) -> Option<Block> {
    match rule {
        Sixes::Normal => None,
        Sixes::Double => Some(Block::Text("Each six counts as two successes.".into())),
        Sixes::Explode => Some(Block::Text("Each six adds one more die to its roll.".into())),
    }
}

/// A heading and the lines of each round.
fn by_round<G: Ledger>(trace: &Trace<G>, mut lines: impl FnMut(&Moment<G>) -> Vec<String>) -> Vec<Block> {
    let rounds = trace.moments.chunk_by(|a, b| a.round == b.round).flat_map(|moments| {
        [
            heading(moments[0].round),
            Block::Code(moments.iter().flat_map(&mut lines).collect::<Vec<_>>().join("\n")),
        ]
    });
    rounds.collect()
}

fn heading(round: i32) -> Block {
    Block::Heading(if round == 0 { "Initiative".into() } else { format!("Round {round}") })
}

fn count(number: i32, one: &str, many: &str) -> String {
    format!("{number} {}", if number == 1 { one } else { many })
}

/// "attack 9 + weapon 1 - shaken 1". Only the first part is named when it is 0.
fn sum(parts: &[(&str, i32)]) -> String {
    let rest = parts[1..].iter().filter(|(_, amount)| *amount != 0);
    let rest = rest
        .map(|(name, amount)| format!(" {} {name} {}", if *amount < 0 { '-' } else { '+' }, amount.abs()));
    format!("{} {}{}", parts[0].0, parts[0].1, rest.collect::<String>())
}

/// A die that was rolled once more shows both faces: "1>5".
fn faces(throw: &Throw) -> String {
    let mut faces: Vec<_> = throw.faces.iter().map(i32::to_string).collect();
    throw.rerolled.iter().for_each(|(index, first)| faces[*index] = format!("{first}>{}", faces[*index]));
    faces.join(" ")
}

fn successes(throw: &Throw, sixes: Sixes) -> i32 {
    let dr = throw.pool.map_or(7, |pool| pool.dr);
    throw
        .faces
        .iter()
        .map(|face| i32::from(*face >= dr) + i32::from(*face == 6 && sixes == Sixes::Double))
        .sum()
}

/// "9 dice at DR 4 [6 1 4 ...]: 5 successes".
fn rolled(throw: &Throw, sixes: Sixes) -> String {
    match throw.pool {
        Some(pool) if pool.dice > 0 => {
            let (dice, successes) =
                (count(pool.dice, "die", "dice"), count(successes(throw, sixes), "success", "successes"));
            format!("{dice} at DR {} [{}]: {successes}", pool.dr, faces(throw))
        }
        _ => "no dice: 0 successes".into(),
    }
}

/// A roll, and the die that confirms a botch if one was rolled.
fn checked(throws: &[Throw], sixes: Sixes) -> String {
    // Dice that an effect's amounts rolled may come before it.
    let throws = &throws[throws.iter().rposition(|throw| throw.pool.is_some()).unwrap_or(0)..];
    let confirmation = throws.get(1).map(|die| format!("; the botch die shows {}", faces(die)));
    rolled(&throws[0], sixes) + &confirmation.unwrap_or_default()
}

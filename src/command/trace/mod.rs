//! `ifsim trace`: one trial, told as a game master would.

mod battle;
mod check;
mod infiltration;

use super::{Answer, Ask, Context, Input, Options};
use crate::engine::trace::{Moment, Throw, Trace, trace};
use crate::engine::{Ledger, Result};
use crate::model::scenario::Side;
use crate::model::spec::Sixes;
use crate::model::{Diagnostic, Scenario};
use crate::report::{Block, Report, thousands};
use crate::study::Case;
use std::path::PathBuf;

/// A trace keeps every unit's state at every event, so its memory grows with the square of this.
const MOST_UNITS: i32 = 2_000;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A scenario file
    file: PathBuf,
    /// Each seed tells another trial [default: the scenario's, or 1]
    #[arg(long, value_name = "S", value_parser = clap::value_parser!(u64).range(..=i64::MAX as u64))]
    seed: Option<u64>,
    /// Tell the first trial that ends this way: win.b, draw, loud, critical_failure...
    #[arg(long, value_name = "ENDING")]
    until: Option<String>,
    #[command(flatten)]
    input: Input,
}

impl Ask for Args {
    fn ask(&self, context: &mut Context) -> Result<()> {
        let options = Options { seed: self.seed, input: self.input.clone(), ..Options::default() };
        let case = context.case(&self.file, &options)?;
        let answer = match &case.scenario {
            Scenario::Battle(game) if game.sides.iter().map(Side::size).sum::<i32>() > MOST_UNITS => {
                let message =
                    format!("this battle is too large to tell: the limit is {MOST_UNITS} units in all");
                Err(Diagnostic::error(&case.spec.place, message, "field fewer, or use `ifsim run`").into())
            }
            Scenario::Battle(game) => self.tell(&case, &**game, context, battle::tell),
            Scenario::Check(game) => self.tell(&case, game, context, check::tell),
            Scenario::Infiltration(game) => self.tell(&case, game, context, infiltration::tell),
        }?;
        Ok(context.frontend.deliver(answer)?)
    }
}

/// How a trial ended, and the way there.
type Story = (String, Vec<Block>);

impl Args {
    fn tell<G: Ledger>(
        &self,
        case: &Case,
        game: &G,
        context: &Context,
        tell: fn(&Case, &G, &Trace<G>) -> Story,
    ) -> Result<Answer> {
        let title = format!("{}, seed {}", case.name(), case.spec.seed);
        let Some(trace) = trace(game, case.spec.seed, self.until.as_deref(), context.control)? else {
            let until = self.until.as_deref().unwrap_or_default();
            let finding =
                format!("No trial ended in {until} before the search gave up. `ifsim run` gives its chance.");
            return Ok(Answer {
                met: false,
                ..Answer::shown(Report { title, finding, ..Report::default() })
            });
        };
        let (finding, mut body) = tell(case, game, &trace);
        let sixes = match game.dice().sixes {
            Sixes::Normal => None,
            Sixes::Double => Some("Each six counts as two successes."),
            Sixes::Explode => Some("Each six adds one more die to its roll."),
        };
        body.splice(0..0, sixes.map(|sixes| Block::Text(sixes.into())));
        let title =
            if self.until.is_some() { format!("{title}, trial {}", thousands(trace.trials)) } else { title };
        Ok(Answer::shown(Report { title, finding, body, ..Report::default() }))
    }
}

/// A heading and the lines of each round.
fn by_round<G: Ledger>(trace: &Trace<G>, mut lines: impl FnMut(&Moment<G>) -> Vec<String>) -> Vec<Block> {
    let rounds = trace.moments.chunk_by(|a, b| a.round == b.round).flat_map(|moments| {
        let heading =
            if moments[0].round == 0 { "Initiative".into() } else { format!("Round {}", moments[0].round) };
        [
            Block::Heading(heading),
            Block::Code(moments.iter().flat_map(&mut lines).collect::<Vec<_>>().join("\n")),
        ]
    });
    rounds.collect()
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

fn faces(throw: &Throw) -> String {
    throw.faces.iter().map(i32::to_string).collect::<Vec<_>>().join(" ")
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
    let confirmation = throws.get(1).map(|die| format!("; the botch die shows {}", faces(die)));
    rolled(&throws[0], sixes) + &confirmation.unwrap_or_default()
}

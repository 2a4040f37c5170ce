//! One trial of the `dice` engine, with everything that happened in it.

mod campaign;

use super::block::{Scorer, play_trial};
use super::dice::{Dice, Log};
pub use super::dice::{Moment, Throw};
use super::{Control, Result, Stop, seed};
pub use campaign::{CampaignTrace, Chapter, GameTrace, trace_campaign};
use ledger::Ledger;
use model::{Diagnostics, Part, did_you_mean, limits};

/// The search for an ending gives up after this many rolls and events.
const PATIENCE: u64 = 100_000_000;

pub struct Trace<G: Ledger> {
    pub moments: Vec<Moment<G>>,
    /// The state as each round began.
    pub round_starts: Vec<G::State>,
    pub last: G::State,
    pub rounds: i32,
    /// The trials that it took to find this one, itself included.
    pub trials: u64,
}

/// The first trial of a seed, or the first that has the ending `until`. `None` if that is not found.
pub fn trace<G: Ledger>(
    game: &G,
    seed: u64,
    until: Option<&str>,
    control: &Control,
) -> Result<Option<Trace<G>>> {
    let wanted = |ending: &str| {
        until.is_none_or(|until| until == ending || until == "success" && ending.ends_with("_success"))
    };
    if let Some(until) = until.filter(|_| !G::ENDINGS.iter().any(|ending| wanted(ending))) {
        return Err(no_such_ending(until, G::ENDINGS.iter().copied()).into());
    }
    let (mut dice, mut trials) = (Dice::new(seed::derive(seed, 0), Scorer::new(game, control)), 1);
    while until.is_some() {
        let (before, mut state) = (dice.generator.clone(), game.start());
        play_trial(game, &mut state, &mut dice).ok_or(Stop::Cancelled)?;
        if wanted(G::ENDINGS[G::ending(&state)]) {
            dice.generator = before;
            break;
        } else if dice.work + trials > PATIENCE {
            return Ok(None);
        }
        trials += 1;
    }
    let before = dice.generator.clone();
    let mut tell = |keeps: bool| -> Result<Trace<G>> {
        let mut last = game.start();
        dice.generator = before.clone();
        dice.log = Some(Log::new(limits::EVENTS, keeps));
        let rounds = play_trial(game, &mut last, &mut dice);
        control.check()?;
        let (rounds, log) = rounds.zip(dice.log.take().filter(|log| log.room > 0)).ok_or_else(too_long)?;
        Ok(Trace { moments: log.moments, round_starts: log.round_starts, last, rounds, trials })
    };
    tell(false)?;
    tell(true).map(Some)
}

fn no_such_ending<'a>(until: &str, known: impl Iterator<Item = &'a str>) -> Diagnostics {
    Diagnostics::plain(format!("`{until}` is not a way for this scenario to end"), did_you_mean(until, known))
}

fn too_long() -> Diagnostics {
    let message = format!("this trial is too long to tell: the limit is {} events", limits::EVENTS);
    Diagnostics::plain(message, format!("field fewer, lower `max_rounds`, or use {}", Part::Command("run")))
}

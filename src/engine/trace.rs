//! One trial of the `dice` engine, with everything that happened in it.

use super::dice::{Dice, Witness};
use super::ledger::Ledger;
use super::{Control, Result, seed};
use crate::model::scenario::Pool;
use crate::model::{Diagnostics, did_you_mean};
use crate::rules::{Game, Observer};
use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

/// The search for an ending gives up after this many events.
const PATIENCE: u64 = 100_000_000;

pub struct Trace<G: Game> {
    pub moments: Vec<Moment<G>>,
    pub last: G::State,
    pub rounds: i32,
    /// The trials that it took to find this one, itself included.
    pub trials: u64,
}

pub struct Moment<G: Game> {
    pub round: i32,
    pub event: G::Event,
    pub state: G::State,
    /// What was rolled since the moment before.
    pub throws: Vec<Throw>,
}

#[derive(Clone, Debug)]
pub struct Throw {
    /// A die that is rolled for its face belongs to no pool.
    pub pool: Option<Pool>,
    pub faces: Vec<i32>,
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
        let help = did_you_mean(until, G::ENDINGS.iter().copied());
        return Err(
            Diagnostics::plain(format!("`{until}` is not a way for this scenario to end"), help).into()
        );
    }
    let mut dice =
        Dice::new(Xoshiro256PlusPlus::seed_from_u64(seed::derive(seed, 0)), game.dice(), Events(0));
    let mut trials = 0;
    while dice.witness.0 < PATIENCE {
        control.check()?;
        let before = dice.generator.clone();
        (trials, dice.witness.0) = (trials + 1, dice.witness.0 + 1);
        if wanted(G::ENDINGS[G::ending(&game.play(&mut dice).0)]) {
            let mut dice =
                Dice::new(before, game.dice(), Notes { round: 0, throws: Vec::new(), moments: Vec::new() });
            let (last, rounds) = game.play(&mut dice);
            return Ok(Some(Trace { moments: dice.witness.moments, last, rounds, trials }));
        }
    }
    Ok(None)
}

struct Events(u64);

impl Witness for Events {
    fn see_roll(&mut self, _: Option<Pool>) {
        self.0 += 1;
    }
}

impl<G: Game> Observer<G> for Dice<Events> {
    fn see(&mut self, _: &G::State, _: G::Event) {
        self.witness.0 += 1;
    }
}

struct Notes<G: Game> {
    round: i32,
    throws: Vec<Throw>,
    moments: Vec<Moment<G>>,
}

impl<G: Game> Witness for Notes<G> {
    fn see_roll(&mut self, pool: Option<Pool>) {
        self.throws.push(Throw { pool, faces: Vec::new() });
    }

    fn see_face(&mut self, face: i32) {
        self.throws.last_mut().into_iter().for_each(|throw| throw.faces.push(face));
    }
}

impl<G: Game> Observer<G> for Dice<Notes<G>> {
    fn see(&mut self, state: &G::State, event: G::Event) {
        let Notes { round, throws, moments } = &mut self.witness;
        moments.push(Moment { round: *round, event, state: state.clone(), throws: std::mem::take(throws) });
    }

    fn see_round(&mut self, _: &G::State, round: i32) {
        self.witness.round = round;
    }
}

//! The `dice` engine: the plain rules, with every die rolled. A trace is one of its trials, with a log.

use super::block::{Block, Scorer};
use super::seed;
use ledger::Ledger;
use model::scenario::Pool;
use model::spec::{Botch, Sixes};
use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;
use rules::{Chance, Observer};
use stats::Tally;

pub struct Dice<'a, G: Ledger> {
    pub generator: Xoshiro256PlusPlus,
    /// The ones among the last pool's own dice.
    ones: i32,
    pub scorer: Scorer<'a, G>,
    pub log: Option<Log<G>>,
    /// The pools rolled and the events seen so far: a measure of work that no clock has a part in.
    pub work: u64,
}

/// All that has happened in a trial.
pub struct Log<G: Ledger> {
    pub moments: Vec<Moment<G>>,
    /// The state as each round began.
    pub round_starts: Vec<G::State>,
    /// The moments that it can still take. Once that is none, it stops the trial.
    pub room: i64,
    /// Otherwise it only counts, so that a trial which is too long is refused before it fills the memory.
    keeps: bool,
    throws: Vec<Throw>,
}

pub struct Moment<G: Ledger> {
    pub round: i32,
    pub event: G::Event,
    pub state: G::Snapshot,
    /// What was rolled since the moment before.
    pub throws: Vec<Throw>,
}

#[derive(Clone, Debug)]
pub struct Throw {
    /// Dice that are rolled for their faces belong to no pool.
    pub pool: Option<Pool>,
    pub faces: Vec<i32>,
    /// The first face of each die that was rolled once more, with its index among the faces.
    pub rerolled: Vec<(usize, i32)>,
}

pub fn play<G: Ledger>(game: &G, block: Block) -> Option<Tally> {
    block.play(Dice::new(block.seed, Scorer::new(game, block.control)))
}

impl<G: Ledger> Log<G> {
    pub fn new(room: i64, keeps: bool) -> Self {
        Self { moments: Vec::new(), round_starts: Vec::new(), room, keeps, throws: Vec::new() }
    }
}

impl<'a, G: Ledger> Dice<'a, G> {
    pub fn new(seed: u64, scorer: Scorer<'a, G>) -> Self {
        Self { generator: Xoshiro256PlusPlus::seed_from_u64(seed), ones: 0, scorer, log: None, work: 0 }
    }

    fn start_throw(&mut self, pool: Option<Pool>) {
        self.work += 1;
        if let Some(log) = self.log.as_mut().filter(|log| log.keeps) {
            log.throws.push(Throw { pool, faces: Vec::new(), rerolled: Vec::new() });
        }
    }

    #[inline(always)]
    fn roll_die(&mut self, sides: i32, is_rerolled: impl Fn(i32) -> bool) -> i32 {
        let first = self.pick(sides as usize) as i32 + 1;
        let face = if is_rerolled(first) { self.pick(sides as usize) as i32 + 1 } else { first };
        if let Some(throw) = self.log.as_mut().and_then(|log| log.throws.last_mut()) {
            throw.rerolled.extend(is_rerolled(first).then_some((throw.faces.len(), first)));
            throw.faces.push(face);
        }
        face
    }
}

impl<G: Ledger> Chance for Dice<'_, G> {
    fn successes(&mut self, pool: Pool) -> i32 {
        self.start_throw(Some(pool));
        let (mut successes, sixes) = (0, self.scorer.game.dice().sixes);
        self.ones = 0;
        for _ in 0..pool.dice {
            let mut face = self.roll_die(6, |face| pool.rerolls(face));
            self.ones += i32::from(face == 1);
            while face == 6 && sixes == Sixes::Explode {
                (successes, face) = (successes + 1, self.roll_die(6, |_| false));
            }
            successes += i32::from(face >= pool.dr) + i32::from(face == 6 && sixes == Sixes::Double);
        }
        successes
    }

    fn glitched(&mut self, pool: Pool, _successes: i32) -> bool {
        self.ones >= self.scorer.game.dice().botch.ones_to_glitch(pool.dice)
    }

    fn botched(&mut self, pool: Pool) -> bool {
        match self.scorer.game.dice().botch {
            Botch::Confirm => self.total(1, 6) == 1,
            Botch::MostOnes | Botch::HalfOnes => self.glitched(pool, 0),
        }
    }

    fn total(&mut self, dice: i32, sides: i32) -> i32 {
        self.start_throw(None);
        (0..dice).map(|_| self.roll_die(sides, |_| false)).sum()
    }

    #[inline(always)]
    fn pick(&mut self, count: usize) -> usize {
        seed::pick(&mut self.generator, count)
    }
}

impl<G: Ledger> Observer<G::State, G::Event> for Dice<'_, G> {
    #[inline(always)]
    fn see(&mut self, state: &G::State, event: G::Event) {
        self.work += 1;
        self.scorer.game.record_event(state, &event, &mut self.scorer);
        if let Some(log) = self.log.as_mut().filter(|log| log.room > 0) {
            log.room -= 1;
            if !log.keeps {
                return;
            }
            let state = self.scorer.game.snapshot(state, &event);
            let throws = std::mem::take(&mut log.throws);
            log.moments.push(Moment { round: log.round_starts.len() as i32, event, state, throws });
        }
    }

    fn see_round(&mut self, state: &G::State, round: i32) {
        self.scorer.game.record_round(state, round, &mut self.scorer);
        if let Some(log) = &mut self.log {
            log.room -= self.scorer.game.weight();
            log.round_starts.extend(log.keeps.then(|| state.clone()));
        }
    }

    fn stops(&mut self) -> bool {
        self.scorer.meter.step() || self.log.as_ref().is_some_and(|log| log.room <= 0)
    }
}

impl<'a, G: Ledger> AsMut<Scorer<'a, G>> for Dice<'a, G> {
    fn as_mut(&mut self) -> &mut Scorer<'a, G> {
        &mut self.scorer
    }
}

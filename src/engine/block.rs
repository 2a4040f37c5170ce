//! Some trials with a random stream of their own: what one thread plays at a time.

use super::control::Control;
use super::seed::{self, Stream};
use lanes::{InstructionSet, Kernel};
use ledger::Ledger;
use model::scenario::Battle;
use rules::Referee;
use stats::{Record, Tally};

#[derive(Clone, Copy)]
pub struct Block<'a> {
    pub seed: u64,
    pub trials: u64,
    pub control: &'a Control,
}

/// Tells the control of finished trials now and then, since threads that did so for each would wait on one another.
pub struct Meter<'a> {
    control: &'a Control,
    trials: u64,
    steps: u32,
}

/// Adds up one trial's amounts, and then tallies them.
pub struct Scorer<'a, G> {
    pub game: &'a G,
    pub meter: Meter<'a>,
    totals: Vec<i32>,
    tally: Tally,
}

impl<'a> Meter<'a> {
    const STEPS_BETWEEN_REPORTS: u32 = 1 << 12;

    pub fn new(control: &'a Control) -> Self {
        Self { control, trials: 0, steps: 0 }
    }

    /// Counts a step, and says whether the work is cancelled.
    #[inline(always)]
    pub fn step(&mut self) -> bool {
        self.steps = self.steps.saturating_add(1);
        self.control.is_cancelled()
    }

    #[inline(always)]
    pub fn finish(&mut self, trials: u64) {
        self.trials += trials;
        if self.steps >= Self::STEPS_BETWEEN_REPORTS {
            self.steps = 0;
            self.control.count_trials(std::mem::take(&mut self.trials));
        }
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.control.count_trials(self.trials);
    }
}

impl<'a, G: Ledger> Scorer<'a, G> {
    pub fn new(game: &'a G, control: &'a Control) -> Self {
        let layout = game.layout();
        Self { game, meter: Meter::new(control), totals: vec![0; layout.amounts], tally: Tally::new(&layout) }
    }

    #[inline(always)]
    fn close_trial(&mut self, state: &G::State, round: i32) {
        self.game.record_end(state, round, self);
        self.tally.trials += 1;
        for (moments, total) in self.tally.amounts.iter_mut().zip(&mut self.totals) {
            moments.add_one(std::mem::take(total));
        }
        self.meter.finish(1);
    }
}

impl<G> Record for Scorer<'_, G> {
    #[inline(always)]
    fn add(&mut self, amount: usize, by: i32) {
        self.totals[amount] = self.totals[amount].saturating_add(by);
    }

    #[inline(always)]
    fn count_times(&mut self, histogram: usize, bin: usize, times: u32) {
        self.tally.histograms[histogram][bin] += u64::from(times);
    }
}

impl<'a> Block<'a> {
    /// Plays it one trial at a time, on a table that keeps a scorer. `None` if it is cancelled.
    #[inline(always)]
    pub fn play<G: Ledger + 'a, T: Referee<G> + AsMut<Scorer<'a, G>>>(self, table: T) -> Option<Tally> {
        self.play_with(table, |_, _, _| {})
    }

    /// `prepare` is given the number of each trial, before it begins.
    #[inline(always)]
    pub fn play_with<G: Ledger + 'a, T: Referee<G> + AsMut<Scorer<'a, G>>>(
        self,
        mut table: T,
        prepare: impl Fn(u64, &mut T, &mut G::State),
    ) -> Option<Tally> {
        let game = table.as_mut().game;
        let (start, mut state) = (game.start(), game.start());
        for trial in 0..self.trials {
            state.clone_from(&start);
            prepare(trial, &mut table, &mut state);
            let round = play_trial(game, &mut state, &mut table)?;
            table.as_mut().close_trial(&state, round);
        }
        Some(table.as_mut().tally.clone())
    }

    pub fn play_on(self, kernel: &Kernel) -> Option<Tally> {
        let report = |trials| {
            self.control.count_trials(trials);
            !self.control.is_cancelled()
        };
        kernel.play(lanes::Block { seed: self.seed, trials: self.trials, report: &report })
    }

    /// For each of a battle's pairs of plans, the trials that draw it.
    pub fn shared_by(self, battle: &Battle) -> Vec<Self> {
        if battle.mix.is_empty() {
            return vec![self];
        }
        let part = |pair: usize| Self { seed: seed::derive(self.seed, pair as u64), trials: 0, ..self };
        let mut parts = Vec::from_iter((0..battle.mix.len()).map(part));
        let lots = Stream::Lots.seed(self.seed);
        (0..self.trials).for_each(|trial| parts[battle.draw(seed::derive(lots, trial))].trials += 1);
        parts
    }
}

/// For each of a battle's pairs of plans, where the lanes play it.
pub fn kernels(battle: &Battle, has_party: bool, set: Option<InstructionSet>) -> Vec<Option<Kernel<'_>>> {
    battle.pairs().into_iter().map(|(battle, _)| Kernel::battle(battle, has_party, set?).ok()).collect()
}

/// The one place where the rules are compiled for each kind of table.
#[inline(never)]
pub fn play_trial<G: Ledger>(game: &G, state: &mut G::State, table: &mut impl Referee<G>) -> Option<i32> {
    game.play(state, table)
}

//! Plays plans against each other. Plans that are compared get the same dice, and no later question gets those.

use crate::block::Scorer;
use crate::scalar::Draws;
use crate::{Control, Result, Stop, parallel, seed};
use model::SideId;
use model::scenario::{Battle, Harm, Mix, SidePlan};
use rules::battle::{Action, State};
use rules::play::smart::{LAST_TIMED_ROUND, Smart};
use rules::{Chance, Phase};
use stats::{Measure, Paired};
use std::sync::Arc;

/// The trials that one thread plays at a time.
const CHUNK: u64 = 128;

/// A trial's result for one side: [`WIN`], half of that or 0, plus up to [`MARGIN`] for the health that is left.
/// That part guides the search where every plan loses, or every plan wins.
pub type Outcome = i32;
const WIN: Outcome = 10_000;
const MARGIN: f64 = 100.0;

pub type Dice<'a> = Draws<'a, Battle>;

pub struct Arena<'a> {
    pub battle: &'a Battle,
    pub control: &'a Control,
    pub harm: [Arc<Harm>; 2],
    /// The trials so far, of all plans.
    pub played: u64,
    seed: u64,
    questions: u64,
}

impl<'a> Arena<'a> {
    pub fn new(battle: &'a Battle, harm: [Arc<Harm>; 2], seed: u64, control: &'a Control) -> Self {
        Self { battle, control, harm, played: 0, seed, questions: 0 }
    }

    /// A seed that has not been used.
    pub fn fresh_seed(&mut self) -> u64 {
        self.questions += 1;
        seed::derive(self.seed, self.questions)
    }

    pub fn table(&self) -> Dice<'a> {
        Draws::new(0, Scorer::new(self.battle, self.control))
    }

    /// The outcomes of each of a side's mixes, trial by trial. A simple enemy's mix is empty.
    pub fn play(
        &mut self,
        side: SideId,
        mixes: &[&Mix],
        enemy: &Mix,
        trials: u64,
    ) -> Result<Vec<Vec<Outcome>>> {
        let (seed, chunks) = (self.fresh_seed(), trials.div_ceil(CHUNK) as usize);
        self.played += trials * mixes.len() as u64;
        let play = |job: usize| {
            let (mut pair, first) = ([enemy; 2], (job % chunks) as u64 * CHUNK);
            pair[side] = mixes[job / chunks];
            let (mut table, start, mut state) = (self.table(), State::new(self.battle), State::default());
            let outcomes = (first..trials.min(first + CHUNK)).map(|trial| {
                let seed = seed::derive(seed, trial);
                state.clone_from(&start);
                table.reseed(seed);
                self.finish(draw(pair, seed), &mut state, &mut table)?;
                Ok(self.outcome(side, &state))
            });
            let outcomes = outcomes.collect::<Result<Vec<_>>>()?;
            self.control.trials.advance(outcomes.len() as u64);
            Ok(outcomes)
        };
        let played = parallel::try_map(0..mixes.len() * chunks, play)?;
        Ok(played.chunks(chunks).map(<[_]>::concat).collect())
    }

    /// Plays on to the end, or until it is plain that both sides will wait for ever.
    pub fn finish(&self, plans: [Option<&SidePlan>; 2], state: &mut State, table: &mut Dice) -> Result<()> {
        let (battle, mut last_deed, mut health) = (self.battle, state.round, 0);
        loop {
            if let Some(who) = state.chooser() {
                let action = self.choose(plans, state, who, table);
                last_deed =
                    if matches!(action, Action::End | Action::Order(_)) { last_deed } else { state.round };
                apply(battle, state, action, table);
                continue;
            }
            if is_over(battle, state) {
                return Ok(());
            } else if self.control.is_cancelled() {
                return Err(Stop::Cancelled);
            }
            if state.phase == Phase::NewRound && state.round > LAST_TIMED_ROUND && !battle.memory.round {
                let before = std::mem::replace(
                    &mut health,
                    health_left(state, SideId::A) + health_left(state, SideId::B),
                );
                last_deed = if before == health && state.hiding.is_none() { last_deed } else { state.round };
                if state.round > last_deed + 2 {
                    return Ok(());
                }
            }
            advance(battle, state, table);
        }
    }

    #[inline(always)]
    pub fn choose(
        &self,
        plans: [Option<&SidePlan>; 2],
        state: &State,
        who: usize,
        chance: &mut impl Chance,
    ) -> Action {
        let side = state.fighters[who].side;
        let smart = plans[side].map(|plan| Smart { plan, harm: &self.harm[side] });
        rules::play::choose_by(self.battle, smart, state, who, chance)
    }

    pub fn outcome(&self, side: SideId, state: &State) -> Outcome {
        let share = |side: SideId| {
            let full = self.battle.sides[side].sum(|unit| unit.health + unit.armor);
            f64::from(health_left(state, side)) / f64::from(full)
        };
        let result = state.winner().map_or(WIN / 2, |winner| WIN * i32::from(winner == side));
        result + (MARGIN * (share(side) - share(side.other()))) as Outcome
    }
}

/// Each side's plan for a trial. The lots are apart from the dice, which are then the same for any mix.
pub fn draw(mixes: [&Mix; 2], seed: u64) -> [Option<&SidePlan>; 2] {
    SideId::BOTH.map(|side| {
        let index = mixes[side].draw(|count| (seed::derive(seed, side as u64) % count as u64) as usize);
        mixes[side].0.get(index).map(|(plan, _)| plan)
    })
}

pub fn is_over(battle: &Battle, state: &State) -> bool {
    state.phase == Phase::Over || state.phase == Phase::NewRound && state.round == battle.combat.max_rounds
}

// One copy of the rules serves the whole search.

#[inline(never)]
pub fn apply(battle: &Battle, state: &mut State, action: Action, table: &mut Dice) {
    rules::battle::apply(battle, state, action, table);
}

#[inline(never)]
pub fn advance(battle: &Battle, state: &mut State, table: &mut Dice) {
    rules::battle::advance(battle, state, table);
}

fn health_left(state: &State, side: SideId) -> i32 {
    state.in_the_fight(side).map(|(_, fighter)| fighter.health + fighter.armor).sum()
}

/// 1, 0.5 or 0.
pub fn score(outcome: Outcome) -> f64 {
    f64::from((outcome + WIN / 4) / (WIN / 2)) / 2.0
}

pub fn mean_score(outcomes: &[Outcome]) -> f64 {
    outcomes.iter().map(|outcome| score(*outcome)).sum::<f64>() / outcomes.len() as f64
}

/// What plans are raced by: the score, with a little for the health that is left.
pub fn merit(outcomes: &[Outcome]) -> Measure {
    let mean = outcomes.iter().copied().map(f64::from).sum::<f64>() / outcomes.len() as f64;
    Measure::share((mean + MARGIN) / (f64::from(WIN) + 2.0 * MARGIN), outcomes.len() as u64)
}

/// What the first outcomes score beyond the second.
pub fn gain(after: &[Outcome], before: &[Outcome]) -> Paired {
    after.iter().zip(before).fold(Paired::default(), |sum, (a, b)| sum.with(score(*a) - score(*b)))
}

//! The yardstick for what plans miss: a slow player that tries each legal action, with the plan playing on.

use super::arena::{Arena, Outcome, advance, apply, draw, gain, is_over};
use super::find;
use crate::engine::{Control, Result, seed};
use crate::model::scenario::{Battle, SidePlan};
use crate::rules::battle::{Action, State, View};
use crate::stats::{Estimate, Paired};
use rayon::prelude::*;

/// The standard errors by which an action must beat the plan's own.
const SURE: f64 = 2.0;

pub struct Rollouts {
    /// What the slow player scores beyond the plan.
    pub gain: Estimate,
    /// Each time that it left the plan: the plan's action, its own, and what that gained.
    pub departures: Vec<(String, f64)>,
}

/// Plays `fights`, in which each choice of a smart side races the legal actions on `rollouts` trials and more.
/// A fight's gain is the sum of those of its departures, each measured afresh. That has the mean of the
/// difference in score, and far less noise.
pub fn rollouts(battle: &Battle, side: usize, fights: u64, rollouts: u64, seed: u64) -> Result<Rollouts> {
    let control = Control::default();
    let (mut arena, mixes, _) = find(battle, seed, &control)?;
    let seed = arena.fresh_seed();
    let fights = (0..fights).into_par_iter().map(|fight| {
        let seed = seed::derive(seed, fight);
        Player { arena: &arena, side, plans: draw(mixes.each_ref(), seed), rollouts, seed }.fight()
    });
    let fights = fights.collect::<Result<Vec<_>>>()?;
    let gains = fights.iter().map(|departures| departures.iter().map(|(_, gain)| gain).sum());
    Ok(Rollouts { gain: gains.fold(Paired::default(), Paired::with).estimate(), departures: fights.concat() })
}

struct Player<'a> {
    arena: &'a Arena<'a>,
    side: usize,
    plans: [Option<&'a SidePlan>; 2],
    rollouts: u64,
    seed: u64,
}

impl Player<'_> {
    fn fight(mut self) -> Result<Vec<(String, f64)>> {
        let (battle, mut table, mut departures) = (self.arena.battle, self.arena.table(), Vec::new());
        let mut state = State::new(battle);
        table.reseed(self.seed);
        while !is_over(battle, &state) {
            let Some(who) = state.chooser() else {
                advance(battle, &mut state, &mut table);
                continue;
            };
            let (view, mut action) =
                (View { battle, state: &state }, self.arena.choose(self.plans, &state, who, &mut table));
            if view.fighter(who).side() == self.side
                && let Some((better, gain)) = self.improve(&state, action, view.legal(who))?
            {
                departures.push((format!("{} for {}", kind(better), kind(action)), gain));
                action = better;
            }
            apply(battle, &mut state, action, &mut table);
        }
        Ok(departures)
    }

    /// An action that is surely better than the planned one, and its gain.
    fn improve(
        &mut self,
        state: &State,
        planned: Action,
        legal: Vec<Action>,
    ) -> Result<Option<(Action, f64)>> {
        let mut field: Vec<_> = legal.into_iter().filter(|it| *it != planned).map(|it| (it, 0)).collect();
        let mut trials = self.rollouts;
        while field.len() > 1 {
            let outcomes = self.try_each(state, &field.iter().map(|it| it.0).collect::<Vec<_>>(), trials)?;
            for ((_, total), outcomes) in field.iter_mut().zip(outcomes) {
                *total += outcomes.into_iter().map(i64::from).sum::<i64>();
            }
            field.sort_by_key(|(_, total)| -total);
            field.truncate(field.len().div_ceil(3));
            trials *= 2;
        }
        let Some(&(rival, _)) = field.first() else { return Ok(None) };
        let mut lead =
            || self.try_each(state, &[rival, planned], 8 * self.rollouts).map(|it| gain(&it[0], &it[1]));
        Ok(if lead()?.z() > SURE { Some((rival, lead()?.mean())) } else { None })
    }

    /// The outcomes of each action, on the same dice. The fight's own dice are never among them.
    fn try_each(&mut self, state: &State, actions: &[Action], trials: u64) -> Result<Vec<Vec<Outcome>>> {
        self.seed = seed::derive(self.seed, u64::MAX);
        let (mut table, mut after) = (self.arena.table(), state.clone());
        let mut play = |action: Action, trial: u64| {
            after.clone_from(state);
            table.reseed(seed::derive(self.seed, trial));
            apply(self.arena.battle, &mut after, action, &mut table);
            self.arena
                .finish(self.plans, &mut after, &mut table)
                .map(|()| self.arena.outcome(self.side, &after))
        };
        actions.iter().map(|action| (0..trials).map(|trial| play(*action, trial)).collect()).collect()
    }
}

fn kind(action: Action) -> String {
    match action {
        Action::Attack { arm, .. } => format!("attack ({arm:?})").to_lowercase(),
        Action::Move(_) => "move".into(),
        Action::Medkit => "medkit".into(),
        Action::Use { action, .. } => format!("action {}", action + 1),
        Action::Order(tactic) => format!("order ({tactic})"),
        Action::End => "end".into(),
    }
}

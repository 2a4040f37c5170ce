//! The yardstick for what plans miss: a slow player that tries each legal action, with the plan playing on.

use super::arena::{Arena, Outcome, advance, apply, draw, gain, is_over, mean_score};
use super::find;
use crate::parallel;
use crate::{Control, Result, seed};
use model::scenario::{Battle, SidePlan};
use rules::battle::{Action, State, View};
use stats::{Estimate, Paired};

/// An action that the plan wins with in so many trials of so many is left as it is.
const SAFE: u64 = 64;
/// The first heat of a race shares so many trials, but gives each action at least the fewest.
const FIRST_HEAT: u64 = 200;
const FEWEST_TRIALS: u64 = 8;
/// The race's winner meets the plan's action: the trials that each look adds, and the z that it must pass.
const LOOKS: [(u64, f64); 3] = [(48, 0.0), (144, 1.0), (384, 2.0)];
/// The trials that then measure its gain.
const MEASURE: u64 = 384;
const BATCH: u32 = 8;
const MOST_FIGHTS: u64 = 400;

pub struct Rollouts {
    pub fights: u64,
    /// What the slow player scores beyond the plan.
    pub gain: Estimate,
    /// Each time that it left the plan: the plan's action, its own, and what that gained.
    pub departures: Vec<(String, f64)>,
}

/// Plays fights in which each choice of a smart side races the legal actions, until that has taken `effort` times
/// the trials of the search. A fight's gain is the sum of those of its departures, each measured afresh. That has
/// the mean of the difference in score, and far less noise.
pub fn rollouts(battle: &Battle, side: usize, effort: u64, seed: u64) -> Result<Rollouts> {
    let control = Control::default();
    let (mut arena, mixes, _) = find(battle, seed, &control)?;
    let (seed, mut played) = (arena.fresh_seed(), 0);
    let (mut fights, mut gain, mut departures) = (0, Paired::default(), Vec::new());
    while played < effort * battle.search && fights < MOST_FIGHTS {
        let batch = parallel::try_map(0..BATCH, |fight| {
            let seed = seed::derive(seed, fights + u64::from(fight));
            let mut player =
                Player { arena: &arena, side, plans: draw(mixes.each_ref(), seed), played: 0, seed };
            player.fight().map(|fight| (fight, player.played))
        });
        for (own, trials) in batch? {
            (fights, played, gain) =
                (fights + 1, played + trials, gain.with(own.iter().map(|it| it.1).sum()));
            departures.extend(own);
        }
    }
    Ok(Rollouts { fights, gain: gain.estimate(), departures })
}

struct Player<'a> {
    arena: &'a Arena<'a>,
    side: usize,
    plans: [Option<&'a SidePlan>; 2],
    played: u64,
    seed: u64,
}

impl Player<'_> {
    fn fight(&mut self) -> Result<Vec<(String, f64)>> {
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
        if legal.len() < 2 || mean_score(&self.try_each(state, &[planned], SAFE)?[0]) == 1.0 {
            return Ok(None);
        }
        let others = legal.into_iter().filter(|it| *it != planned);
        let mut field: Vec<_> = [planned].into_iter().chain(others).map(|it| (it, 0)).collect();
        let mut trials = (FIRST_HEAT / field.len() as u64).max(FEWEST_TRIALS);
        while field.len() > 1 {
            let outcomes = self.try_each(state, &field.iter().map(|it| it.0).collect::<Vec<_>>(), trials)?;
            for ((_, total), outcomes) in field.iter_mut().zip(outcomes) {
                *total += outcomes.into_iter().map(i64::from).sum::<i64>();
            }
            field.sort_by_key(|(_, total)| -total);
            field.truncate(field.len().div_ceil(3));
            trials *= 2;
        }
        let (rival, mut looked) = (field[0].0, [Vec::new(), Vec::new()]);
        if rival == planned {
            return Ok(None);
        }
        for (trials, z) in LOOKS {
            looked
                .iter_mut()
                .zip(self.try_each(state, &[rival, planned], trials)?)
                .for_each(|(all, new)| all.extend(new));
            if gain(&looked[0], &looked[1]).z() <= z {
                return Ok(None);
            }
        }
        let outcomes = self.try_each(state, &[rival, planned], MEASURE)?;
        Ok(Some((rival, gain(&outcomes[0], &outcomes[1]).mean())))
    }

    /// The outcomes of each action, on the same dice. The fight's own dice are never among them.
    fn try_each(&mut self, state: &State, actions: &[Action], trials: u64) -> Result<Vec<Vec<Outcome>>> {
        self.seed = seed::derive(self.seed, u64::MAX);
        self.played += trials * actions.len() as u64;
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

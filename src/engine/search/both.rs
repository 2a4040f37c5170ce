//! Each side answers the other, and the plans so far are mixed so that neither would switch. The sides look
//! roughly at first, and more closely whenever that finds nothing.

use super::Mix;
use super::answer::{Answer, LONGEST_TEST, Look, PASS_COST, best_answer};
use super::arena::Arena;
use crate::Result;
use crate::equilibrium::{Game, Subgame, double_oracle};
use model::SideId;
use model::choices::{SidePlan, tweaks};
use model::spec::Play;
use stats::Measure;

const MOST_ROUNDS: usize = 12;
/// The first trials of each change at the roughest look: on the scalar path, and on the lanes.
const ROUGHEST: [u64; 2] = [32, 64];
/// The same at the closest: in sensible play, and in smart play.
const CLOSEST: [u64; 2] = [512, 1024];
/// A mix is in twentieths.
const SHARES: f64 = 20.0;
/// A side that could still gain this much has not settled.
const UNSETTLED: f64 = 0.05;

pub struct Solution {
    pub mixes: [Mix; 2],
    pub luck: f64,
    pub is_unsettled: bool,
}

struct Answers<'s, 'a> {
    arena: &'s mut Arena<'a>,
    look: Look,
    rounds: usize,
    /// Each side's last two that had a fair look.
    latest: [Vec<Answer>; 2],
}

pub fn solve(arena: &mut Arena) -> Result<Solution> {
    let look = Look { trials: ROUGHEST[usize::from(arena.is_on_lanes)], is_rough: true };
    let mut game = Answers { arena, look, rounds: 0, latest: Default::default() };
    let subgame = double_oracle(&mut game, [vec![SidePlan::new()], vec![SidePlan::new()]])?;
    let close_calls = game.latest.iter().flatten().flat_map(|answer| &answer.close_calls);
    let left =
        game.latest.iter().filter_map(|answers| answers.last()).map(|answer| answer.gain).fold(0.0, f64::max);
    let luck = close_calls.map(|gain| gain * gain).sum::<f64>().sqrt().max(left);
    if std::env::var("DBG").is_ok() {
        eprintln!(
            "rounds {} look {} left {} played {} luck {luck:.3} lastgain {left:.3} pools {:?}",
            game.rounds,
            game.look.trials,
            game.arena.left(),
            game.arena.played,
            subgame.pools.each_ref().map(Vec::len)
        );
    }
    Ok(Solution { mixes: mixes(&subgame), luck, is_unsettled: left > UNSETTLED })
}

fn mixes(subgame: &Subgame<SidePlan>) -> [Mix; 2] {
    SideId::BOTH.map(|side| {
        let shares = subgame
            .mix(side.index())
            .into_iter()
            .map(|(plan, weight)| (plan, (SHARES * weight).round() as usize));
        shares.filter(|(_, share)| *share > 0).collect()
    })
}

impl Answers<'_, '_> {
    /// Says whether the trials that are left allow a closer look.
    fn look_closer(&mut self, mixes: &[Mix; 2]) -> bool {
        let battle = self.arena.battle;
        let changes: usize =
            SideId::BOTH.map(|side| tweaks(battle, side, &mixes[side][0].0).len()).iter().sum();
        let is_smart = battle.sides.iter().any(|side| side.open_play() == Some(Play::Smart));
        // Two rounds: one to find a gain, and one to see that there is no more.
        let affordable = self.arena.left() / (2 * (PASS_COST * changes as u64 / 2 + 2 * LONGEST_TEST));
        let closest = CLOSEST[usize::from(is_smart)]
            .max(self.arena.budget / self.arena.usual_budget.max(1) * CLOSEST[0]);
        let trials = affordable.min(closest).min(8 * self.look.trials);
        let is_closer =
            trials > self.look.trials * 3 / 2 || self.look.is_rough && trials >= self.look.trials / 2;
        if is_closer {
            self.look = Look { trials: trials.max(self.look.trials), is_rough: false };
        }
        is_closer
    }
}

impl Game for Answers<'_, '_> {
    type Strategy = SidePlan;
    const IS_SYMMETRIC: bool = false;
    const SCREENS: bool = true;

    fn play(
        &mut self,
        pools: &[Vec<SidePlan>; 2],
        pairs: &[[usize; 2]],
        is_close: bool,
    ) -> Result<Vec<Measure>> {
        let trials =
            (self.arena.budget / if is_close { 100 } else { 1200 }).max(if is_close { 128 } else { 32 });
        let rivals = pairs.iter().map(|[a, b]| {
            self.arena.rival(SideId::A, pools[0][*a].clone(), &vec![(pools[1][*b].clone(), 1)])
        });
        let rivals = Vec::from_iter(rivals);
        Ok(self.arena.play(&Vec::from_iter(&rivals), trials)?.iter().map(|it| it.score).collect())
    }

    fn best_responses(&mut self, subgame: &Subgame<SidePlan>) -> Result<[Vec<SidePlan>; 2]> {
        let (mixes, mut responses) = (mixes(subgame), [Vec::new(), Vec::new()]);
        self.rounds += 1;
        while self.rounds <= MOST_ROUNDS && self.arena.left() > 0 {
            let battle = self.arena.battle;
            for side in SideId::BOTH.into_iter().filter(|side| battle.sides[*side].open_play().is_some()) {
                let answer =
                    best_answer(self.arena, side, &mixes[side][0].0, &mixes[side.other()], self.look)?;
                if std::env::var("DBG").is_ok() {
                    eprintln!(
                        "  r{} {side} look {} gain {:.3} close {:.3?} left {}",
                        self.rounds,
                        self.look.trials,
                        answer.gain,
                        answer.close_calls,
                        self.arena.left()
                    );
                }
                responses[side]
                    .extend(answer.plan.clone().filter(|plan| !subgame.pools[side].contains(plan)));
                self.latest[side].push(answer);
                if self.latest[side].len() > 2 {
                    self.latest[side].remove(0);
                }
            }
            if responses.iter().any(|plans| !plans.is_empty()) || !self.look_closer(&mixes) {
                break;
            }
        }
        Ok(responses)
    }
}

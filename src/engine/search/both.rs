//! Two smart sides: each answers the other in turn, and the plans so far are mixed so that neither would switch.

use super::answer::best_answer;
use super::arena::{Arena, gain, mean_score};
use crate::Result;
use crate::equilibrium::{Game, Subgame, double_oracle};
use model::SideId;
use model::scenario::{Mix, SidePlan};
use rules::play::smart::as_written;
use stats::{Estimate, Measure};

const MOST_ROUNDS: u64 = 5;
/// A side that can gain no more than this is content.
const TOLERANCE: f64 = 0.01;
/// A mix is in twentieths.
const SHARES: f64 = 20.0;

struct Plans<'s, 'a> {
    arena: &'s mut Arena<'a>,
    budget: u64,
    rounds: u64,
    steadiest: Option<([Mix; 2], [Estimate; 2])>,
}

/// Each side's mix, and what its last answer to the other's mix would still gain.
pub fn solve(arena: &mut Arena, budget: u64) -> Result<([Mix; 2], [Estimate; 2])> {
    let mut first = [Vec::new(), Vec::new()];
    for (side, pool) in SideId::BOTH.into_iter().zip(&mut first) {
        let enemy = Mix::pure(as_written(arena.battle, side.other()));
        pool.push(best_answer(arena, side, &enemy, &[], budget / 3)?);
    }
    let mut game = Plans { arena, budget, rounds: 0, steadiest: None };
    double_oracle(&mut game, first)?;
    Ok(game.steadiest.expect("there is at least one round"))
}

/// The most trials that [`solve`] plays, roughly.
pub fn most_trials(budget: u64) -> u64 {
    budget * (MOST_ROUNDS + 1)
}

impl Game for Plans<'_, '_> {
    type Strategy = SidePlan;
    const IS_SYMMETRIC: bool = false;

    fn play(&mut self, pools: &[Vec<SidePlan>; 2], pairs: &[[usize; 2]], _: bool) -> Result<Vec<Measure>> {
        let trials = (self.budget / 50).max(100);
        let play = |pair: &[usize; 2]| {
            let [a, b] = SideId::BOTH.map(|side| Mix::pure(pools[side][pair[side]].clone()));
            Ok(Measure::share(mean_score(&self.arena.play(SideId::A, &[&a], &b, trials)?[0]), trials))
        };
        pairs.iter().map(play).collect()
    }

    fn best_responses(&mut self, subgame: &Subgame<SidePlan>) -> Result<[Vec<SidePlan>; 2]> {
        let mixes = SideId::BOTH.map(|side| {
            let shares = subgame
                .mix(side.index())
                .into_iter()
                .map(|(plan, weight)| (plan, (SHARES * weight).round() as usize));
            Mix(shares.filter(|(_, share)| *share > 0).collect())
        });
        let mut gains = [Estimate::default(); 2];
        let mut responses = [Vec::new(), Vec::new()];
        self.rounds += 1;
        for side in SideId::BOTH {
            let enemy = &mixes[side.other()];
            let answer = best_answer(self.arena, side, enemy, &subgame.pools[side], self.budget / 2)?;
            let rivals = [&Mix::pure(answer.clone()), &mixes[side]];
            let outcomes = self.arena.play(side, &rivals, enemy, (self.budget / 50).max(100))?;
            gains[side] = gain(&outcomes[0], &outcomes[1]).estimate();
            if gains[side].value > TOLERANCE && gains[side].low > 0.0 && self.rounds < MOST_ROUNDS {
                responses[side].push(answer);
            }
        }
        // A later mix has been tried against more, so it gives way only to one that is clearly steadier.
        let most = |gains: &[Estimate; 2]| gains[0].value.max(gains[1].value);
        if self.steadiest.as_ref().is_none_or(|(_, least)| most(&gains) < most(least) + 2.0 * TOLERANCE) {
            self.steadiest = Some((mixes, gains));
        }
        Ok(responses)
    }
}

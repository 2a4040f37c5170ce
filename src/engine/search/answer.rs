//! One side's best answer to what the other does: the best simple way, improved a change at a time.

use super::arena::{Arena, mean_score, merit};
use super::weights;
use crate::race::{Field, Race, Scoreboard};
use crate::{Result, seed};
use model::SideId;
use model::scenario::{Mix, SidePlan, UnitPlan};
use rules::play::smart::{Tweak, changed, changes, simple_ways, weighers};
use stats::Paired;
use std::collections::BTreeSet;

/// The budget is spent in about so many passes. The first races the simple ways, and the last races the
/// best of those against what has been made of them.
const PASSES: u64 = 8;
/// On a map, so many of them go to weights for the squares, and one more to changes of that plan.
const WEIGHING_PASSES: u64 = 3;
/// A trial takes about so many times as long where the enemy weighs squares, and so there are fewer.
const WEIGHING_COST: u64 = 4;
const FINALISTS: usize = 3;
/// The changes that a pass tests one by one.
const SHORTLIST: usize = 8;
/// A plan is not judged on fewer trials. If there are too many changes for that, a pass tries some of them.
const FEWEST_TRIALS: u64 = 32;
/// A test's looks: the trials that each adds, and the z above which it accepts and below which it rejects.
const LOOKS: [(u64, f64, f64); 3] = [(1, 3.0, -0.5), (3, 2.5, 0.5), (8, 1.5, 1.5)];
/// A score that is not worth improving.
const CERTAIN: f64 = 0.999;

struct Search<'s, 'a> {
    arena: &'s mut Arena<'a>,
    side: SideId,
    enemy: &'s Mix,
    /// The trials of one pass, and the arena's count at which only the last pass is left.
    pass: u64,
    end: u64,
}

/// `known` are plans that earlier answers found. It plays about `budget` trials at most.
pub fn best_answer(
    arena: &mut Arena,
    side: SideId,
    enemy: &Mix,
    known: &[SidePlan],
    budget: u64,
) -> Result<SidePlan> {
    let starts = known.iter().cloned().chain(simple_ways(arena.battle, side));
    let (starts, plain) = (starts.map(Mix::pure).collect::<Vec<_>>(), arena.battle.plain_plan(side));
    let budget = if enemy.weighs() { budget / WEIGHING_COST } else { budget };
    let (pass, weighers) = (budget / PASSES, weighers(arena.battle, side, &arena.harm[side]));
    let kept = if weighers.is_empty() { 1 } else { 2 + WEIGHING_PASSES };
    let mut search = Search { pass, end: arena.played + budget - kept * pass, arena, side, enemy };
    let leaders = search.race(&starts, search.pass, FINALISTS)?;
    let mut finalists: Vec<_> = leaders.into_iter().map(|index| starts[index].clone()).collect();
    let start = finalists[0].0[0].0.clone();
    finalists.insert(0, Mix::pure(search.climb(start.clone())?));
    // The best start may be a dead end, as waiting for a draw is.
    if start != plain && search.has_passes(2) {
        finalists.insert(1, Mix::pure(search.climb(plain)?));
    }
    if !weighers.is_empty() && !search.is_certain(&finalists[0].0[0].0)? {
        finalists.insert(0, Mix::pure(search.weigh(&finalists[0].0[0].0, &weighers)?));
    }
    let winner = search.race(&finalists, search.pass, 1)?[0];
    Ok(finalists.swap_remove(winner).0.remove(0).0)
}

impl Search<'_, '_> {
    fn has_passes(&self, passes: u64) -> bool {
        self.arena.played + passes * self.pass * 2 / 3 < self.end
    }

    /// A pass that finds nothing is followed by one that looks closer. If that finds nothing either, it ends.
    fn climb(&mut self, mut best: SidePlan) -> Result<SidePlan> {
        let (mut fruitless, usual) = (0, self.pass);
        while fruitless < 2 && self.has_passes(1) && !self.is_certain(&best)? {
            if fruitless > 0 {
                self.pass = (3 * usual).min(self.end.saturating_sub(self.arena.played));
            }
            fruitless += 1;
            let changes = self.some_changes(&best);
            let plans = [best.clone()].into_iter().chain(changes.iter().map(|change| changed(&best, change)));
            let ranking =
                self.race(&plans.map(Mix::pure).collect::<Vec<_>>(), self.pass * 3 / 5, SHORTLIST)?;
            for index in ranking.into_iter().take_while(|index| *index > 0) {
                let plan = changed(&best, &changes[index - 1]);
                if plan != best && self.is_better(&plan, &best)? {
                    (best, fruitless) = (plan, 0);
                }
            }
            self.pass = usual;
        }
        Ok(best)
    }

    /// The plan with weights in place of these units' other ways to move, where they pay.
    fn weigh(&mut self, plan: &SidePlan, units: &[usize]) -> Result<SidePlan> {
        let plan =
            weights::learn(self.arena, self.side, self.enemy, plan, units, WEIGHING_PASSES * self.pass)?;
        self.end = self.arena.played + self.pass;
        Ok(self.climb(plan)?.into_iter().map(UnitPlan::tidied).collect())
    }

    fn is_certain(&mut self, plan: &SidePlan) -> Result<bool> {
        let trials = (self.pass / 50).max(FEWEST_TRIALS);
        Ok(mean_score(&self.arena.play(self.side, &[&Mix::pure(plan.clone())], self.enemy, trials)?[0])
            >= CERTAIN)
    }

    fn some_changes(&mut self, plan: &SidePlan) -> Vec<Tweak> {
        let all = changes(self.arena.battle, self.side, plan, &self.arena.harm[self.side]);
        let (most, count) = ((self.pass / 6 / FEWEST_TRIALS).max(2 * SHORTLIST as u64), all.len() as u64);
        let seed = self.arena.fresh_seed();
        all.into_iter()
            .zip(0..)
            .filter(|(_, index)| seed::derive(seed, *index) % count < most)
            .map(|it| it.0)
            .collect()
    }

    /// The indices of at most `places` plans, the best first. Of plans that play alike, only the first goes on.
    fn race(&mut self, plans: &[Mix], budget: u64, places: usize) -> Result<Vec<usize>> {
        let round_trials = budget / u64::from((plans.len() / places).max(1).ilog2() + 1);
        let first_trials = (round_trials / plans.len() as u64).max(FEWEST_TRIALS);
        let mut play = |entrants: &[u32], _, trials: u64| {
            let runners = Vec::from_iter(entrants.iter().map(|index| &plans[*index as usize]));
            Ok(self.arena.play(self.side, &runners, self.enemy, trials)?.iter().map(|it| merit(it)).collect())
        };
        let mut field = Scoreboard::new(plans.len(), &mut play);
        let mut entrants = Vec::from_iter(0..plans.len() as u32);
        field.top_up(&entrants, first_trials)?;
        let mut seen = BTreeSet::new();
        entrants.retain(|it| seen.insert(field.pooled(*it).score.value.to_bits()));
        let race = Race { round_trials: Some(round_trials), ..Race::new(places, 3.0, first_trials, budget) };
        Ok(race.run(&mut field, &entrants)?.into_iter().map(|index| index as usize).collect())
    }

    /// On trials that did not pick it, since the winner of a race was partly lucky.
    fn is_better(&mut self, plan: &SidePlan, than: &SidePlan) -> Result<bool> {
        let ([plan, than], mut lead) = ([plan, than].map(|it| Mix::pure(it.clone())), Paired::default());
        for (size, accept, reject) in LOOKS {
            let trials = size * (self.pass / 160).max(FEWEST_TRIALS);
            let outcomes = self.arena.play(self.side, &[&plan, &than], self.enemy, trials)?;
            lead = outcomes[0].iter().zip(&outcomes[1]).fold(lead, |lead, (a, b)| lead.with((a - b).into()));
            if lead.z() > accept || lead.z() < reject || lead.z() == 0.0 {
                return Ok(lead.z() > accept);
            }
        }
        Ok(false)
    }
}

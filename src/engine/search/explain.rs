//! Which choices of a plan matter.

use super::arena::{Arena, gain};
use crate::Result;
use indexmap::IndexMap;
use model::SideId;
use model::scenario::{Choice, Mix, SidePlan};
use rules::play::smart::{Tweak, changed};
use stats::Estimate;

/// A choice that is worth less is not told.
const LEAST_WORTH: f64 = 0.01;

#[derive(Clone, Debug)]
pub struct Explained {
    /// The share of the battles in which the plan is followed.
    pub share: f64,
    /// The choices that matter, the greatest first, each with the score that is lost if it alone is undone.
    pub choices: Vec<(Tweak, Estimate)>,
}

/// Each plan of a side's mix, in about `budget` trials.
pub fn explain(arena: &mut Arena, side: SideId, mixes: &[Mix; 2], budget: u64) -> Result<Vec<Explained>> {
    let (mix, mut all) = (&mixes[side], Vec::new());
    for (plan, share) in &mix.0 {
        let choices = choices(arena, side, plan, &mixes[side.other()], budget / mix.0.len() as u64)?;
        all.push(Explained { share: *share as f64 / mix.shares() as f64, choices });
    }
    Ok(all)
}

fn choices(
    arena: &mut Arena,
    side: SideId,
    plan: &SidePlan,
    enemy: &Mix,
    budget: u64,
) -> Result<Vec<(Tweak, Estimate)>> {
    let mut made = IndexMap::<_, Vec<usize>>::new();
    for (unit, (own, plain)) in plan.iter().zip(arena.battle.plain_plan(side)).enumerate() {
        for (choice, usual) in own.choices().zip(plain.choices()).filter(|(choice, usual)| choice != usual) {
            // A weapon or an action is named by its place in a unit, so it is another thing in another group.
            let is_own = matches!(choice, Choice::Special(..) | Choice::Action(..) | Choice::Closing(_));
            let group = is_own.then_some(arena.battle.sides[side].units[unit].group);
            // Units that weigh their squares are told together, whatever their weights.
            let choice = if let Choice::Weights(_) = choice {
                Choice::Weights(Some(Default::default()))
            } else {
                choice
            };
            made.entry((choice, usual, group)).or_default().push(unit);
        }
    }
    let undone =
        made.iter().map(|(&(_, choice, _), units)| changed(plan, &Tweak { units: units.clone(), choice }));
    let plans: Vec<_> = [plan.clone()].into_iter().chain(undone).map(Mix::pure).collect();
    let trials = (budget / plans.len().max(8) as u64).max(100);
    let outcomes = arena.play(side, &plans.iter().collect::<Vec<_>>(), enemy, trials)?;
    let worths = outcomes[1..].iter().map(|without| gain(&outcomes[0], without).estimate());
    let changes = made.into_iter().map(|((choice, ..), units)| Tweak { units, choice });
    let mut choices: Vec<_> =
        changes.zip(worths).filter(|(_, it)| it.value >= LEAST_WORTH && it.low > 0.0).collect();
    stats::rank(&mut choices, |it| it.1.value);
    Ok(choices)
}

//! What each choice of a plan is worth.

use super::Mix;
use super::arena::Arena;
use crate::Result;
use indexmap::IndexMap;
use model::SideId;
use model::choices::{Choice, Kind, Setting, SidePlan, Tweak};
use model::scenario::PlanKey;
use stats::Estimate;

/// The choices of a plan take about one part in so many of a side's search.
const PARTS: u64 = 12;

#[derive(Clone, Debug)]
pub struct Explained {
    pub plan: SidePlan,
    /// The share of the battles in which the plan is followed.
    pub share: f64,
    /// The greatest first. There are none unless they were asked for.
    pub choices: Vec<Told>,
}

/// A choice that some kinds share, with the score that is lost if it alone is undone.
#[derive(Clone, Debug)]
pub struct Told {
    pub kinds: Vec<Kind>,
    pub key: PlanKey,
    pub choice: Choice,
    pub worth: Estimate,
}

impl Told {
    pub fn matters(&self) -> bool {
        self.worth.value >= super::answer::LEAST_GAIN && self.worth.low > 0.0
    }
}

pub fn mix(arena: &mut Arena, side: SideId, mixes: &[Mix; 2], explains: bool) -> Result<Vec<Explained>> {
    let (shares, mut all) = (mixes[side].iter().map(|(_, share)| share).sum::<usize>(), Vec::new());
    for (plan, share) in &mixes[side] {
        let budget = arena.budget / PARTS / mixes[side].len() as u64;
        let choices = if explains && !plan.is_empty() {
            choices(arena, side, plan, &mixes[side.other()], budget)?
        } else {
            Vec::new()
        };
        all.push(Explained { plan: plan.clone(), share: *share as f64 / shares as f64, choices });
    }
    Ok(all)
}

fn choices(arena: &mut Arena, side: SideId, plan: &SidePlan, enemy: &Mix, budget: u64) -> Result<Vec<Told>> {
    let mut made = IndexMap::<_, Vec<Kind>>::new();
    for ((kind, key), choice) in plan {
        // Units that weigh their squares are told together, whatever their weights.
        let setting = if *key == PlanKey::Weights {
            Setting::Weights(Default::default())
        } else {
            choice.setting.clone()
        };
        made.entry((key.clone(), Choice { setting, ..choice.clone() })).or_default().push(kind.clone());
    }
    let undone = made.iter().map(|((key, _), kinds)| Tweak::new(kinds, &vec![(key.clone(), None)]).of(plan));
    let rivals = arena.rivals(side, [plan.clone()].into_iter().chain(undone).collect(), enemy);
    let outcomes = arena.play(&Vec::from_iter(&rivals), (budget / rivals.len().max(4) as u64).max(32))?;
    let worths =
        outcomes[1..].iter().map(|without| outcomes[0].score.estimate().minus(without.score.estimate()));
    let told = made.into_iter().zip(worths).map(|(((key, choice), kinds), worth)| Told {
        kinds,
        key,
        choice,
        worth,
    });
    let mut told = Vec::from_iter(told);
    stats::rank(&mut told, |it| it.worth.value);
    Ok(told)
}

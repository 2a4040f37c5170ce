//! The search for the plans of smart sides. It runs once for a battle, on trials of its own, and any
//! engine then plays the plans. Its budget is in trials, so no clock and no thread has a part in it.

mod answer;
mod arena;
mod duel;
mod explain;
pub(super) mod harm;
mod rollout;
mod weights;

pub use explain::Explained;
pub use rollout::{Rollouts, rollouts};

use super::{Control, Result, seed};
use arena::Arena;
use model::scenario::{Battle, Campaign, Mix, Play, Strategy};
use stats::Estimate;
use std::borrow::Cow;
use std::sync::Arc;

/// The stream of the search's trials, far from those of blocks.
const STREAM: u64 = 1 << 62;

/// What a search found, for a designer to read.
#[derive(Clone, Debug)]
pub struct Plans {
    /// With the plans in it.
    pub battle: Battle,
    /// By side. A simple side has none.
    pub explained: [Vec<Explained>; 2],
    /// Where both sides are smart, the most that each was found to gain by another plan.
    pub gains: Option<[Estimate; 2]>,
    pub trials: u64,
}

/// The battle with a plan for each smart side. One that needs none comes back as it is.
pub fn planned<'a>(battle: &'a Battle, seed: u64, control: &Control) -> Result<Cow<'a, Battle>> {
    if !battle.needs_plans() {
        return Ok(Cow::Borrowed(battle));
    }
    let (arena, mixes, _) = find(battle, seed, control)?;
    Ok(Cow::Owned(adopt(&arena, mixes)))
}

/// The campaign with plans for each of its battles, as if that were fought alone by a fresh party.
pub fn planned_campaign(campaign: &Campaign, seed: u64, control: &Control) -> Result<Campaign> {
    let mut campaign = campaign.clone();
    for scene in &mut campaign.scenes {
        if let Play::Battle(battle, _) = &mut scene.play {
            **battle = planned(battle, seed, control)?.into_owned();
        }
    }
    Ok(campaign)
}

/// The same, and for each stage what the choices in its last scene are worth.
pub fn campaign_plans(
    campaign: &Campaign,
    seed: u64,
    control: &Control,
) -> Result<(Campaign, Vec<Option<Plans>>)> {
    let (mut planned, mut told) = (campaign.clone(), Vec::new());
    for scene in campaign.stages.iter().filter_map(|stage| stage.scenes.values().next_back()) {
        let found = match &campaign.scenes[*scene].play {
            Play::Battle(battle, _) => plans(battle, seed, control)?,
            _ => None,
        };
        if let (Some(found), Play::Battle(battle, _)) = (&found, &mut planned.scenes[*scene].play) {
            (**battle).clone_from(&found.battle);
        }
        told.push(found);
    }
    Ok((planned_campaign(&planned, seed, control)?, told))
}

/// The same plans as [`planned`] gives, with what their choices are worth.
pub fn plans(battle: &Battle, seed: u64, control: &Control) -> Result<Option<Plans>> {
    if !battle.needs_plans() {
        return Ok(None);
    }
    let (mut arena, mixes, gains) = find(battle, seed, control)?;
    let (trials, budget) = (arena.played, battle.search / 8);
    let explained = in_view(&mut arena, 2 * budget, |arena| {
        Ok([explain::explain(arena, 0, &mixes, budget)?, explain::explain(arena, 1, &mixes, budget)?])
    })?;
    Ok(Some(Plans { battle: adopt(&arena, mixes), explained, gains, trials }))
}

type Found<'a> = (Arena<'a>, [Mix; 2], Option<[Estimate; 2]>);

fn find<'a>(battle: &'a Battle, seed: u64, control: &'a Control) -> Result<Found<'a>> {
    let (seed, budget) = (seed::derive(seed, STREAM), battle.search);
    let mut arena = Arena::new(battle, harm::measure(battle, seed, control)?.map(Arc::new), seed, control);
    if battle.sides.iter().all(|side| side.is_smart()) {
        let (mixes, gains) =
            in_view(&mut arena, duel::most_trials(budget), |arena| duel::solve(arena, budget))?;
        return Ok((arena, mixes, Some(gains)));
    }
    let (side, mut mixes) = (usize::from(battle.sides[1].is_smart()), <[Mix; 2]>::default());
    let plan =
        in_view(&mut arena, budget, |arena| answer::best_answer(arena, side, &Mix::default(), &[], budget))?;
    mixes[side] = Mix::pure(plan);
    Ok((arena, mixes, None))
}

/// Shows the progress of work that plays about so many trials, and may end early.
fn in_view<T>(arena: &mut Arena, trials: u64, work: impl FnOnce(&mut Arena) -> Result<T>) -> Result<T> {
    let (progress, before) = (&arena.control.trials, arena.played);
    progress.plan(trials);
    let result = work(arena);
    progress.replan(trials, arena.played - before);
    result
}

fn adopt(arena: &Arena, mixes: [Mix; 2]) -> Battle {
    let mut battle = arena.battle.clone();
    for (side, mix) in mixes.into_iter().enumerate().filter(|(_, mix)| !mix.0.is_empty()) {
        battle.adopt(side, Strategy { mix, harm: arena.harm[side].clone() });
    }
    battle
}

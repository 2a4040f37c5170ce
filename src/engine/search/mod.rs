//! The search for the plans of smart sides. It runs once for a battle, on trials of its own, and any
//! engine then plays the plans. Its budget is in trials, so no clock and no thread has a part in it.

mod answer;
mod arena;
mod both;
mod explain;
pub(super) mod harm;
mod weights;

use super::{Control, Result, Stream};
use arena::Arena;
pub use explain::Explained;
use model::SideId;
use model::scenario::{Battle, Mix, Strategy};
use stats::Estimate;
use std::sync::Arc;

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

/// `None` for a battle that needs none. The plans are the same whether they are explained or not.
pub fn plans(battle: &Battle, seed: u64, explains: bool, control: &Control) -> Result<Option<Plans>> {
    if !battle.needs_plans() {
        return Ok(None);
    }
    let (mut arena, mixes, gains) = find(battle, seed, control)?;
    let (trials, budget) = (arena.played, battle.search / 8);
    let explain = |arena: &mut Arena| {
        Ok([
            explain::explain(arena, SideId::A, &mixes, budget)?,
            explain::explain(arena, SideId::B, &mixes, budget)?,
        ])
    };
    let explained = if explains { in_view(&mut arena, 2 * budget, explain)? } else { Default::default() };
    Ok(Some(Plans { battle: adopt(&arena, mixes), explained, gains, trials }))
}

type Found<'a> = (Arena<'a>, [Mix; 2], Option<[Estimate; 2]>);

fn find<'a>(battle: &'a Battle, seed: u64, control: &'a Control) -> Result<Found<'a>> {
    let (seed, budget) = (Stream::Planning.seed(seed), battle.search);
    let mut arena = Arena::new(battle, harm::measure(battle, seed, control)?.map(Arc::new), seed, control);
    if battle.sides.iter().all(|side| side.is_smart()) {
        let (mixes, gains) =
            in_view(&mut arena, both::most_trials(budget), |arena| both::solve(arena, budget))?;
        return Ok((arena, mixes, Some(gains)));
    }
    let (side, mut mixes) = (SideId::A.other_if(battle.sides[1].is_smart()), <[Mix; 2]>::default());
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
    for (side, mix) in SideId::each(mixes).filter(|(_, mix)| !mix.0.is_empty()) {
        battle.adopt(side, Strategy { mix, harm: arena.harm[side].clone() });
    }
    battle
}

//! The search for plans. It runs once for a battle, on trials of its own, and any engine then plays the plans.
//! Its budget is in trials, so no clock and no thread has a part in it.

mod answer;
mod arena;
mod both;
mod explain;
pub(super) mod harm;
mod survey;
mod weights;

use super::{Control, Result};
use arena::Arena;
pub use arena::Parties;
pub use explain::{Explained, Told};
use model::SideId;
use model::choices::SidePlan;
use model::scenario::Battle;
use model::spec::Play;
use std::sync::Arc;

/// Plans, each with its share in twentieths. The most played is first.
type Mix = Vec<(SidePlan, usize)>;

/// What a search found.
#[derive(Clone, Debug)]
pub struct Plans {
    /// As it was before the search.
    pub battle: Battle,
    /// Each side's mix, the most played plan first.
    pub mixes: [Vec<Explained>; 2],
    /// How far another search could move the score, at 95%.
    pub luck: f64,
    /// The trials ran out while a side still gained much by answering the other.
    pub is_unsettled: bool,
    pub trials: u64,
    /// What each side was given, and what it would usually be.
    pub budget: u64,
    pub usual_budget: u64,
}

impl Plans {
    pub fn play(&self, side: SideId) -> Play {
        self.battle.sides[side].open_play().unwrap_or(Play::Simple)
    }

    pub fn most_played(&self) -> [SidePlan; 2] {
        self.mixes.each_ref().map(|mix| mix[0].plan.clone())
    }

    /// Leaves the plans of one of the battle's pairs.
    pub(super) fn keep_pair(&mut self, pair: usize) {
        let columns = self.mixes[1].len();
        for (mix, index) in self.mixes.iter_mut().zip([pair / columns, pair % columns]) {
            *mix = vec![mix.swap_remove(index)];
        }
    }
}

/// Gives a battle that needs plans the best that it finds, starting from those at hand.
pub fn plan(
    battle: &mut Battle,
    start: [Vec<SidePlan>; 2],
    parties: Option<Parties>,
    seed: u64,
    explains: bool,
    control: &Control,
) -> Result<Plans> {
    let mut open = battle.clone();
    if open.field.map().is_some() && open.sides.iter().any(|side| side.open_play() == Some(Play::Smart)) {
        for (side, harm) in SideId::each(harm::measure(battle, seed, control)?) {
            open.sides[side].harm = Some(Arc::new(harm)).filter(|harm| !harm.attack.is_empty());
        }
    }
    let mut arena = Arena::new(&open, parties, seed, control);
    let planned = arena.left();
    control.trials.plan(planned);
    let solution = both::solve(&mut arena, start)?;
    let trials = arena.played;
    let [a, b] = SideId::BOTH.map(|side| explain::mix(&mut arena, side, &solution.mixes, explains));
    control.trials.replan(planned, arena.played);

    let [of_a, of_b] = &solution.mixes;
    let pairs = of_a.iter().flat_map(|a| of_b.iter().map(move |b| (a, b)));
    let mix = Vec::from_iter(pairs.map(|(a, b)| (open.clone().with_plans([&a.0, &b.0]), a.1 * b.1)));
    *battle = mix[0].0.clone();
    if mix.iter().any(|(other, _)| other != battle) {
        battle.mix = mix;
    }
    let (budget, usual_budget) = (arena.budget, arena.usual_budget);
    Ok(Plans {
        battle: open,
        mixes: [a?, b?],
        luck: solution.luck,
        is_unsettled: solution.is_unsettled,
        trials,
        budget,
        usual_budget,
    })
}

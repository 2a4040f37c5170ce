//! The small changes that a search tries on a plan. What is tried follows from what a unit can do, and what it
//! is worth from playing it.

use super::options::Options;
use super::{Choice, Kind, SidePlan};
use crate::SideId;
use crate::scenario::{Battle, PlanKey};
use indexmap::{IndexMap, IndexSet};

/// Only so many kinds of a side are tried one by one.
const MOST_KINDS: usize = 24;

/// Keys that change together. One without a choice goes back to the fixed list.
pub type Edit = Vec<(PlanKey, Option<Choice>)>;

/// One edit for some of a side's kinds.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tweak {
    pub kinds: Vec<Kind>,
    pub edit: Edit,
}

impl Tweak {
    pub fn of(&self, plan: &SidePlan) -> SidePlan {
        let mut plan = plan.clone();
        for kind in &self.kinds {
            for (key, choice) in &self.edit {
                match choice {
                    Some(choice) => plan.insert((kind.clone(), key.clone()), choice.clone()),
                    None => plan.remove(&(kind.clone(), key.clone())),
                };
            }
        }
        plan
    }
}

/// Each with the index of one of its units.
pub fn kinds(battle: &Battle, side: SideId) -> Vec<(Kind, usize)> {
    let side = &battle.sides[side];
    let kinds =
        side.units.iter().map(|unit| Kind { squad: unit.squad, id: side.groups[unit.group].0.clone() });
    let mut kinds = Vec::from_iter(kinds.zip(0..));
    kinds.dedup_by(|later, first| later.0 == first.0);
    kinds
}

/// Whether either side has anything to choose.
pub fn has_any(battle: &Battle) -> bool {
    let plan = SidePlan::new();
    let chooses = |side| {
        kinds(battle, side)
            .iter()
            .any(|(kind, unit)| !Options::all(battle, side, kind, *unit, &plan).is_empty())
    };
    SideId::BOTH.into_iter().any(chooses)
}

/// Each edit for all who can take it, then each for a squad, and then each for one kind.
pub fn tweaks(battle: &Battle, side: SideId, plan: &SidePlan) -> Vec<Tweak> {
    let mut takers = IndexMap::<(Edit, bool), Vec<Kind>>::new();
    for (kind, unit) in kinds(battle, side) {
        for option in Options::all(battle, side, &kind, unit, plan) {
            takers.entry(option).or_default().push(kind.clone());
        }
    }
    let mut all = IndexSet::new();
    let breadths: [fn(&Kind, &Kind) -> bool; 3] = [|_, _| true, |a, b| a.squad == b.squad, |_, _| false];
    for (breadth, go_together) in breadths.into_iter().enumerate() {
        for ((edit, _), kinds) in takers.iter().filter(|((_, is_for_all), _)| breadth == 0 || !is_for_all) {
            let groups = kinds.chunk_by(go_together).take(MOST_KINDS);
            all.extend(groups.map(|kinds| Tweak { kinds: kinds.to_vec(), edit: edit.clone() }));
        }
    }
    all.into_iter().collect()
}

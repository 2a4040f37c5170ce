//! The small changes that a search tries on a plan. What is tried follows from what a unit can do, and what it
//! is worth from playing it.

use super::options::{Edit, Options};
use super::{Choice, Kind, SidePlan};
use crate::SideId;
use crate::scenario::{Battle, Decision, PlanKey};
use indexmap::{IndexMap, IndexSet};

/// Only so many kinds of a side are tried one by one.
const MOST_KINDS: usize = 24;

/// A small change of a side's plan.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tweak(Vec<((Kind, PlanKey), Option<Choice>)>);

impl Tweak {
    pub fn new(kinds: &[Kind], edit: &Edit) -> Self {
        let of = |kind: &Kind| {
            Vec::from_iter(edit.iter().map(|(key, choice)| ((kind.clone(), key.clone()), choice.clone())))
        };
        Self(kinds.iter().flat_map(of).collect())
    }

    /// Whether both set one key of one kind.
    pub fn clashes_with(&self, other: &Self) -> bool {
        self.0.iter().any(|(own, _)| other.0.iter().any(|(key, _)| own == key))
    }

    /// Whether it changes a choice that the plan has made.
    pub fn revises(&self, plan: &SidePlan) -> bool {
        self.0.iter().all(|(key, _)| plan.contains_key(key))
    }

    pub fn apply(&self, plan: &mut SidePlan) {
        for (key, choice) in &self.0 {
            match choice {
                Some(choice) => plan.insert(key.clone(), choice.clone()),
                None => plan.remove(key),
            };
        }
    }

    pub fn of(&self, plan: &SidePlan) -> SidePlan {
        let mut plan = plan.clone();
        self.apply(&mut plan);
        plan
    }
}

/// Each with the index of one of its units.
pub fn kinds(battle: &Battle, side: SideId) -> Vec<(Kind, usize)> {
    let side = &battle.sides[side];
    let kinds =
        side.units.iter().map(|unit| Kind { squad: unit.squad, id: side.groups[unit.group].0.clone() });
    let mut kinds = Vec::from_iter(kinds.zip(0..));
    let mut seen = IndexSet::new();
    kinds.retain(|(kind, _)| seen.insert(kind.clone()));
    kinds
}

/// Whether either side has anything to choose.
pub fn has_any(battle: &Battle) -> bool {
    let plan = SidePlan::new();
    let chooses = |side| {
        kinds(battle, side)
            .iter()
            .any(|(kind, unit)| !Options::all(battle, side, kind, *unit, &plan, true).is_empty())
    };
    SideId::BOTH.into_iter().any(chooses)
}

/// Each edit for all who can take it, then each for a squad, then each for one kind, and then each handed from one
/// kind to another. Without `tricks`, a smart side has only those of sensible play.
pub fn tweaks(battle: &Battle, side: SideId, plan: &SidePlan, tricks: bool) -> Vec<Tweak> {
    let mut takers = IndexMap::<(Edit, bool), Vec<Kind>>::new();
    for (kind, unit) in kinds(battle, side) {
        for option in Options::all(battle, side, &kind, unit, plan, tricks) {
            takers.entry(option).or_default().push(kind.clone());
        }
    }
    let mut all = IndexSet::new();
    let breadths: [fn(&Kind, &Kind) -> bool; 3] = [|_, _| true, |a, b| a.squad == b.squad, |_, _| false];
    for (breadth, go_together) in breadths.into_iter().enumerate() {
        for ((edit, _), kinds) in takers.iter().filter(|((_, is_for_all), _)| breadth == 0 || !is_for_all) {
            let groups = kinds.chunk_by(go_together).take(MOST_KINDS);
            all.extend(groups.map(|kinds| Tweak::new(kinds, edit)));
        }
    }
    // A part such as going first may suit another kind better, and yet not suit both.
    let is_part = |key: &PlanKey| {
        !matches!(key, PlanKey::Target | PlanKey::Use(_) | PlanKey::Formula(Decision::Prefer))
    };
    for ((edit, _), kinds) in
        takers.iter().filter(|((edit, _), _)| edit.iter().all(|(key, it)| is_part(key) && it.is_some()))
    {
        let has_it = |kind: &&Kind| {
            edit.iter().all(|(key, choice)| plan.get(&((*kind).clone(), key.clone())) == choice.as_ref())
        };
        let (holders, others): (Vec<_>, Vec<_>) = kinds.iter().take(MOST_KINDS).partition(has_it);
        let undone = edit.iter().map(|(key, _)| (key.clone(), None)).collect();
        for (holder, other) in
            holders.iter().flat_map(|holder| others.iter().map(move |other| (*holder, *other)))
        {
            let [Tweak(leaves), Tweak(takes)] = [(holder, &undone), (other, edit)]
                .map(|(kind, edit)| Tweak::new(std::slice::from_ref(kind), edit));
            all.insert(Tweak([leaves, takes].concat()));
        }
    }
    all.into_iter().collect()
}

//! How a kind of unit fights, and what of that is left to a search.

use super::expr::Expr;
use super::weights::Weights;
use crate::spec::{Play, Stance, Targeting};
use std::sync::Arc;

/// The default is the fixed list of simple play.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Plan {
    /// Never `Charge`: a unit that charges simply has no ranged weapon.
    pub stance: Stance,
    pub goes_to: Option<char>,
    pub goes_round: bool,
    pub target: Targeting,
    /// Sorted, and only those that differ from the fixed list.
    pub formulas: Vec<(Decision, Expr)>,
    /// The special attacks that it saves, by their slots, each with when to use it. They give it no reach.
    pub saved: Vec<(usize, Expr)>,
    /// On a map, it moves by these alone.
    pub weights: Option<Weights>,
}

/// What a plan may have a formula for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Decision {
    CloseTo,
    AdvanceIf,
    AttackIf,
    Bait,
    Prefer,
    MedkitIf,
}

/// One thing that a plan settles.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum PlanKey {
    Stance,
    GoesTo,
    Target,
    Formula(Decision),
    /// By the item's id.
    Use(Arc<str>),
    /// Of a leader whose squad has the tactic `any`.
    Tactic,
    Weights,
}

/// What a search needs to know of a unit whose plan it is to finish.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Freedom {
    pub play: Play,
    /// By the file.
    pub settled: Vec<PlanKey>,
    /// The ids of the items of its special attacks.
    pub specials: Vec<Arc<str>>,
}

/// The search that a battle is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Search {
    /// For each side that chooses. Without them it gets one part in `parts` of the usual number.
    pub trials: Option<u64>,
    pub parts: u64,
    /// Whether the battle is erased once it has its plans.
    pub erases: bool,
}

impl Decision {
    pub const ALL: [Self; 6] =
        [Self::CloseTo, Self::AdvanceIf, Self::AttackIf, Self::Bait, Self::Prefer, Self::MedkitIf];

    pub fn key(self) -> &'static str {
        ["close_to", "advance_if", "attack_if", "bait", "prefer", "medkit_if"][self as usize]
    }
}

impl Plan {
    #[inline]
    pub fn formula(&self, decision: Decision) -> Option<&Expr> {
        self.formulas.iter().find(|(own, _)| *own == decision).map(|(_, formula)| formula)
    }

    pub fn set(&mut self, decision: Decision, formula: Option<Expr>) {
        self.formulas.retain(|(own, _)| *own != decision);
        let at = self.formulas.partition_point(|(own, _)| *own < decision);
        self.formulas.splice(at..at, formula.map(|formula| (decision, formula)));
    }

    #[inline]
    pub fn saves(&self, slot: usize) -> bool {
        self.saved.iter().any(|(own, _)| *own == slot)
    }

    pub fn all_formulas(&self) -> impl Iterator<Item = &Expr> {
        self.formulas.iter().map(|(_, it)| it).chain(self.saved.iter().map(|(_, it)| it))
    }
}

impl Freedom {
    pub fn allows(&self, key: &PlanKey) -> bool {
        if self.play == Play::Simple { *key == PlanKey::Tactic } else { !self.settled.contains(key) }
    }
}

//! What an observer of a battle is told.

use super::state::State;
use crate::Verdict;
use model::scenario::{Arm, ConditionSet};
use model::spec::{Adjustment, Occasion, Tactic};

/// The parts of a pool or of damage, by where they came from. Modifiers are told on their own, just before.
pub type Parts<const N: usize> = [(&'static str, i32); N];

/// A `label` is an index into those of `who`'s side.
#[derive(Clone, Copy, Debug)]
pub enum Event {
    Initiative {
        who: usize,
        score: i32,
    },
    Arrived {
        who: usize,
    },
    Concealed,
    Sneak {
        dice: Parts<2>,
        stays_hidden: bool,
    },
    Sprung,
    Turn {
        who: usize,
    },
    Bled {
        who: usize,
        health: i32,
    },
    Morale {
        who: usize,
        cause: &'static str,
        dice: Parts<4>,
        verdict: Verdict,
    },
    Actions {
        who: usize,
        stunned: bool,
    },
    Order {
        who: usize,
        tactic: Tactic,
        need: i32,
        holds: bool,
    },
    Medkit {
        who: usize,
        health: i32,
    },
    Move {
        who: usize,
        from: i32,
    },
    Hold {
        who: usize,
    },
    Modified {
        who: usize,
        label: usize,
        occasion: Occasion,
        by: Adjustment<i32>,
    },
    Attack {
        who: usize,
        target: usize,
        arm: Arm,
        gap: i32,
        attack: Parts<7>,
        defense: Parts<5>,
        cover: i32,
        hits: i32,
    },
    Damage {
        who: usize,
        target: usize,
        damage: Parts<4>,
        armor: i32,
        health: i32,
    },
    /// A trigger fires, or an action is taken.
    Used {
        who: usize,
        other: usize,
        label: usize,
    },
    /// The roll of that entry.
    Rolled {
        successes: i32,
        need: i32,
    },
    /// An effect that takes armor or health.
    Harm {
        from: usize,
        who: usize,
        amount: i32,
        armor: i32,
        health: i32,
    },
    Restored {
        who: usize,
        health: i32,
        armor: i32,
    },
    Applied {
        who: usize,
        conditions: ConditionSet,
    },
    Ended {
        who: usize,
        conditions: ConditionSet,
    },
    /// One of its counters has changed, by `spend` or by an effect.
    Counted {
        who: usize,
        counter: usize,
        from: i32,
        to: i32,
        is_spent: bool,
    },
    Pushed {
        who: usize,
        from: i32,
    },
    Summoned {
        who: usize,
    },
    Dismissed {
        who: usize,
    },
    GotUp {
        who: usize,
    },
    Intercepted {
        who: usize,
    },
    MoreActions {
        who: usize,
        actions: i32,
    },
    Down {
        who: usize,
    },
}

/// Armor and health that one unit took from an enemy.
pub struct Dealt {
    pub by: usize,
    pub to: usize,
    pub amount: i32,
}

impl Event {
    /// What counts as damage in figures, on heat maps and in traces.
    #[inline(always)]
    pub fn dealt(&self, state: &State) -> Option<Dealt> {
        let (Self::Damage { who: by, target: to, armor, health, .. }
        | Self::Harm { from: by, who: to, armor, health, .. }) = *self
        else {
            return None;
        };
        (state.fighters[by].side != state.fighters[to].side).then_some(Dealt {
            by,
            to,
            amount: armor + health,
        })
    }

    /// The unit that acts, or else the one that something happens to.
    pub fn subject(&self) -> Option<usize> {
        use Event::*;
        match *self {
            Concealed | Sneak { .. } | Sprung | Rolled { .. } => None,
            Damage { target, .. } => Some(target),
            Initiative { who, .. }
            | Arrived { who }
            | Turn { who }
            | Bled { who, .. }
            | Morale { who, .. }
            | Actions { who, .. }
            | Order { who, .. }
            | Medkit { who, .. }
            | Move { who, .. }
            | Hold { who }
            | Modified { who, .. }
            | Attack { who, .. }
            | Used { who, .. }
            | Harm { who, .. }
            | Restored { who, .. }
            | Applied { who, .. }
            | Ended { who, .. }
            | Counted { who, .. }
            | Pushed { who, .. }
            | Summoned { who }
            | Dismissed { who }
            | GotUp { who }
            | Intercepted { who }
            | MoreActions { who, .. }
            | Down { who } => Some(who),
        }
    }
}

#[inline]
pub fn total<const N: usize>(parts: Parts<N>) -> i32 {
    parts.iter().map(|(_, amount)| amount).sum()
}

//! What an observer of a battle is told.

use crate::rules::Verdict;

/// The dice of a pool, by where they came from.
pub type Dice<const N: usize> = [(&'static str, i32); N];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arm {
    Melee,
    Ranged,
    Special,
}

#[derive(Clone, Copy, Debug)]
pub enum Event {
    /// Told in turn order, of the `rolled`th unit to roll.
    Initiative {
        who: usize,
        rolled: usize,
        score: i32,
    },
    Concealed,
    Sneak {
        stays_hidden: bool,
    },
    Sprung,
    Bled {
        who: usize,
        health: i32,
    },
    Morale {
        who: usize,
        cause: &'static str,
        dice: Dice<4>,
        verdict: Verdict,
    },
    Turn {
        who: usize,
        stunned: bool,
    },
    Order {
        who: usize,
        holds: bool,
    },
    Medkit {
        who: usize,
        health: i32,
    },
    Move {
        paces: i32,
        gap: i32,
    },
    Hold,
    Attack {
        who: usize,
        target: usize,
        arm: Arm,
        gap: i32,
        attack: Dice<7>,
        defense: Dice<5>,
        cover: i32,
        hits: i32,
    },
    Damage {
        who: usize,
        target: usize,
        damage: Dice<4>,
        armor: i32,
        health: i32,
    },
    Stunned {
        who: usize,
    },
    Bleeding {
        who: usize,
    },
    Down {
        who: usize,
    },
}

pub fn total<const N: usize>(dice: Dice<N>) -> i32 {
    dice.iter().map(|(_, amount)| amount).sum()
}

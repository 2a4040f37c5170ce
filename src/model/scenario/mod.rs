//! A scenario as plain numbers. Whatever cannot matter has been erased, so that scenarios which
//! must give the same results are equal.

mod battle;
mod infiltration;

pub use battle::*;
pub use infiltration::*;

use super::spec::DiceRules;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Scenario {
    Battle(Box<Battle>),
    Check(Check),
    Infiltration(Infiltration),
}

/// Dice, and the face that each needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pool {
    pub dice: i32,
    pub dr: i32,
}

impl Pool {
    pub fn new(dice: i32, dr: i32) -> Self {
        Self { dice, dr: dr.clamp(2, 6) }
    }

    /// The pool as it is rolled, after all modifiers. All empty pools are the same.
    pub fn settled(dice: i32, dr: i32) -> Self {
        if dice > 0 { Self::new(dice, dr) } else { Self::default() }
    }
}

impl Default for Pool {
    fn default() -> Self {
        Self { dice: 0, dr: 4 }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Check {
    pub dice: DiceRules,
    pub pool: Pool,
    pub against: Pool,
    pub need: i32,
}

//! Dice, as they are rolled.

use crate::spec::Reroll;

/// Dice, the face that each needs, and which of them are rolled once more.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pool {
    pub dice: i32,
    pub dr: i32,
    pub reroll: Reroll,
}

/// A pool, and the most of its successes that count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Roll {
    pub pool: Pool,
    pub limit: Option<i32>,
}

impl Pool {
    #[inline(always)]
    pub fn new(dice: i32, dr: i32) -> Self {
        Self { dice, dr: dr.clamp(2, 6), reroll: Reroll::None }
    }

    /// The pool as it is rolled, after all modifiers. All empty pools are the same.
    pub fn settled(dice: i32, dr: i32) -> Self {
        if dice > 0 { Self::new(dice, dr) } else { Self::default() }
    }

    #[inline(always)]
    pub fn rerolling(self, reroll: Reroll) -> Self {
        Self { reroll, ..self }
    }

    /// Whether a die that shows this face is rolled once more.
    #[inline(always)]
    pub fn rerolls(self, face: i32) -> bool {
        match self.reroll {
            Reroll::None => false,
            Reroll::Ones => face == 1,
            Reroll::Failures => face < self.dr,
        }
    }
}

impl Default for Pool {
    fn default() -> Self {
        Self::new(0, 4)
    }
}

impl Roll {
    pub fn with_dice(self, dice: i32) -> Self {
        Self { pool: Pool { dice: self.pool.dice + dice, ..self.pool }, ..self }
    }

    #[inline(always)]
    pub fn counted(self, successes: i32) -> i32 {
        successes.min(self.limit.unwrap_or(i32::MAX))
    }
}

impl From<Pool> for Roll {
    #[inline(always)]
    fn from(pool: Pool) -> Self {
        Self { pool, limit: None }
    }
}

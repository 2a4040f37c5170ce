//! A formula in play, with all that is known before the battle worked out.

use crate::formula::{Changing, Operator, Situation};

/// A set of conditions, a bit for each: the three of the rules, then those of [`super::Conditions`].
pub type ConditionSet = u64;

pub const SHAKEN: ConditionSet = 1;
pub const STUNNED: ConditionSet = 2;
pub const BLEEDING: ConditionSet = 4;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Expr {
    Number(i32),
    /// A number for each of the units of the other unit's side.
    ByOther(Box<[i32]>),
    Read(Input),
    Dice {
        count: i32,
        sides: i32,
    },
    Apply(Operator, Box<[Expr; 2]>),
}

/// A number of the battle's state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Input {
    Holder(Fact),
    Other(Fact),
    Situation(Situation),
    Crowd(Crowd),
}

/// How many a use would catch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Crowd {
    pub of_enemies: bool,
    /// It is counted around the other unit, and not around the holder.
    pub is_blast: bool,
    pub needs_sight: bool,
    pub radius: i32,
    pub most: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fact {
    Changing(Changing),
    Has(ConditionSet),
    /// By its index.
    Counter(usize),
}

/// The least and the most that a number can be.
pub type Bounds = (i64, i64);

impl Default for Expr {
    fn default() -> Self {
        Self::Number(0)
    }
}

impl Expr {
    /// The bounds of its value, given those of what it reads. `None` if some part may not fit an `i32`.
    pub fn bounds(&self, of_input: &dyn Fn(Input) -> Bounds) -> Option<Bounds> {
        let span = |values: &[i64]| Some((*values.iter().min()?, *values.iter().max()?));
        let (least, most) = match self {
            Self::Number(number) => (i64::from(*number), i64::from(*number)),
            Self::ByOther(numbers) => ((*numbers.iter().min()?).into(), (*numbers.iter().max()?).into()),
            Self::Read(input) => of_input(*input),
            Self::Dice { count, sides } => ((*count).into(), (count * sides).into()),
            Self::Apply(operator, operands) => {
                let (a, b) = (operands[0].bounds(of_input)?, operands[1].bounds(of_input)?);
                let corners =
                    || [(a.0, b.0), (a.0, b.1), (a.1, b.0), (a.1, b.1)].map(|(a, b)| operator.of(a, b));
                match operator {
                    Operator::Divide if b.0 < 0 && b.1 > 0 => span(&[a.0, a.1, -a.0, -a.1])?,
                    Operator::Add
                    | Operator::Subtract
                    | Operator::Multiply
                    | Operator::Divide
                    | Operator::Min
                    | Operator::Max => span(&corners())?,
                    _ => (0, 1),
                }
            }
        };
        (i32::try_from(least).is_ok() && i32::try_from(most).is_ok()).then_some((least, most))
    }

    /// Holds where both tests do.
    pub fn and(self, other: Self) -> Self {
        match (self, other) {
            (Self::Number(0), _) | (_, Self::Number(0)) => Self::Number(0),
            (Self::Number(_), test) | (test, Self::Number(_)) => test,
            (one, other) => Self::Apply(Operator::And, Box::new([one, other])),
        }
    }

    /// Whether it reads an input for which this holds.
    pub fn reads(&self, is_meant: &dyn Fn(Input) -> bool) -> bool {
        match self {
            Self::Read(input) => is_meant(*input),
            Self::Apply(_, operands) => operands.iter().any(|operand| operand.reads(is_meant)),
            Self::Number(_) | Self::ByOther(_) | Self::Dice { .. } => false,
        }
    }
}

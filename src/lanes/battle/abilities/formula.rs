//! A formula in play, in the form that lanes work out.

use crate::battle::bounds::{Holder, UNBOUNDED, magnitude};
use crate::vector::{ByKind, Lookup};
use model::formula::Operator;
use model::scenario::{Expr, Input};

/// The most that an input can be, for a formula of it to become a table.
const LONGEST_TABLE: i64 = 127;

pub enum Formula {
    Number(i32),
    ByOther(ByKind),
    /// An input, or a table by it. Any formula of one small input is such a table, so `wounds * 100 >= 33 * health`
    /// is one shuffle, and its products need not fit a lane.
    Read(Input, Option<Lookup>),
    Dice {
        count: i32,
        sides: i32,
    },
    Apply(Operator, Box<[Formula; 2]>),
}

impl Formula {
    /// Raises `largest` to the largest number that lanes hold while they work it out.
    pub fn new(expr: &Expr, holder: &Holder, largest: &mut i64) -> Self {
        let bounds = holder.bounds(expr);
        *largest = magnitude(bounds).max(*largest);
        match expr {
            Expr::Number(number) => Self::Number(*number),
            Expr::ByOther(numbers) => Self::ByOther(ByKind(numbers.iter().copied().collect())),
            Expr::Read(input) => Self::Read(*input, None),
            Expr::Dice { count, sides } => Self::Dice { count: *count, sides: *sides },
            Expr::Apply(operator, operands) => {
                (bounds != UNBOUNDED).then(|| Self::table(expr, holder)).flatten().unwrap_or_else(|| {
                    Self::Apply(
                        *operator,
                        Box::new(operands.each_ref().map(|it| Self::new(it, holder, largest))),
                    )
                })
            }
        }
    }

    fn table(expr: &Expr, holder: &Holder) -> Option<Self> {
        let input = first_input(expr).filter(|input| holder.most(*input) <= LONGEST_TABLE)?;
        let values = (0..=holder.most(input)).map(|number| Some(value(expr, input, number)? as i32));
        Some(Self::Read(input, Some(values.collect::<Option<_>>()?)))
    }
}

fn first_input(expr: &Expr) -> Option<Input> {
    match expr {
        Expr::Read(input) => Some(*input),
        Expr::Apply(_, operands) => operands.iter().find_map(first_input),
        _ => None,
    }
}

/// Where the input is this number. `None` if anything else matters too.
fn value(expr: &Expr, input: Input, number: i64) -> Option<i64> {
    match expr {
        Expr::Number(constant) => Some((*constant).into()),
        Expr::Read(read) if *read == input => Some(number),
        Expr::Apply(operator, operands) => {
            Some(operator.of(value(&operands[0], input, number)?, value(&operands[1], input, number)?))
        }
        _ => None,
    }
}

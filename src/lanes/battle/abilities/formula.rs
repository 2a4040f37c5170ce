//! A formula in play, in the form that lanes work out.

use super::marks::{MarkSet, MarkTable};
use crate::battle::bounds::{Holder, UNBOUNDED, magnitude};
use crate::vector::{ByKind, Lookup};
use model::formula::{Changing, Operator, Situation};
use model::scenario::{BLEEDING, ConditionSet, Crowd, Expr, Fact, Input, SHAKEN, STUNNED};

/// The most that an input can be, for a formula of it to become a table.
const LONGEST_TABLE: i64 = 127;

pub enum Formula {
    Number(i32),
    ByOther(ByKind),
    /// An input, or a table by it. Any formula of one small input is such a table, so `wounds * 100 >= 33 * health`
    /// is one shuffle, and its products need not fit a lane.
    Read(Reading, Option<Lookup>),
    Dice {
        count: i32,
        sides: i32,
    },
    Apply(Operator, Box<[Formula; 2]>),
}

#[derive(Clone, Copy)]
pub enum Reading {
    Has(Role, Conditions),
    Number(Role, Changing),
    Counter(Role, usize),
    Situation(Situation),
    Crowd(Crowd),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Holder,
    Other,
}

/// Some conditions, as a unit keeps them: those of the rules in its status, and the others as marks.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Conditions {
    pub status: ConditionSet,
    pub marks: MarkSet,
}

/// One of the parts of an `if` that `and` joins. The later ones are skipped once no lane is left.
pub enum Clause {
    Has(Role, Conditions),
    Lacks(Role, Conditions),
    Holds(Formula),
}

/// Compiles the formulas of one holder.
pub struct Compiler<'a> {
    pub holder: Holder<'a>,
    /// By side.
    pub marks: &'a [MarkTable; 2],
    /// The largest number that lanes hold while they work them out.
    pub largest: &'a mut i64,
}

impl Conditions {
    pub fn new(conditions: ConditionSet, table: &MarkTable) -> Self {
        Self { status: conditions & (SHAKEN | STUNNED | BLEEDING), marks: table.of(conditions) }
    }
}

impl Clause {
    pub fn reads_other(&self) -> bool {
        match self {
            Self::Has(role, _) | Self::Lacks(role, _) => *role == Role::Other,
            Self::Holds(formula) => formula.reads_other(),
        }
    }
}

impl Formula {
    fn reads_other(&self) -> bool {
        match self {
            Self::Number(_) | Self::Dice { .. } => false,
            Self::ByOther(_) => true,
            Self::Read(Reading::Has(role, _) | Reading::Number(role, _) | Reading::Counter(role, _), _) => {
                *role == Role::Other
            }
            Self::Read(Reading::Situation(situation), _) => *situation == Situation::Gap,
            Self::Read(Reading::Crowd(crowd), _) => crowd.is_blast,
            Self::Apply(_, operands) => operands.iter().any(Self::reads_other),
        }
    }
}

impl Compiler<'_> {
    pub fn formula(&mut self, expr: &Expr) -> Formula {
        let bounds = self.holder.bounds(expr);
        self.hold(magnitude(bounds));
        match expr {
            Expr::Number(number) => Formula::Number(*number),
            Expr::ByOther(numbers) => Formula::ByOther(ByKind(numbers.iter().copied().collect())),
            Expr::Read(input) => Formula::Read(self.reading(*input), None),
            Expr::Dice { count, sides } => Formula::Dice { count: *count, sides: *sides },
            Expr::Apply(operator, operands) => {
                match (bounds != UNBOUNDED).then(|| self.table(expr)).flatten() {
                    Some(table) => table,
                    None => Formula::Apply(*operator, Box::new([0, 1].map(|at| self.formula(&operands[at])))),
                }
            }
        }
    }

    pub fn test(&mut self, expr: &Expr) -> Vec<Clause> {
        let condition = |expr: &Expr| match expr {
            Expr::Read(input) => Some(self.reading(*input)),
            _ => None,
        };
        match expr {
            Expr::Number(number) if *number != 0 => Vec::new(),
            Expr::Apply(Operator::And, operands) => operands.iter().flat_map(|it| self.test(it)).collect(),
            Expr::Apply(Operator::Equal, operands)
                if let (Some(Reading::Has(role, it)), Expr::Number(0)) =
                    (condition(&operands[0]), &operands[1]) =>
            {
                vec![Clause::Lacks(role, it)]
            }
            _ if let Some(Reading::Has(role, it)) = condition(expr) => vec![Clause::Has(role, it)],
            _ => vec![Clause::Holds(self.formula(expr))],
        }
    }

    /// Notes that lanes must hold a number as large as this.
    pub fn hold(&mut self, number: i64) {
        *self.largest = number.max(*self.largest);
    }

    fn reading(&self, input: Input) -> Reading {
        let (role, side, fact) = match input {
            Input::Holder(fact) => (Role::Holder, self.holder.side, fact),
            Input::Other(fact) => (Role::Other, self.holder.other, fact),
            Input::Situation(situation) => return Reading::Situation(situation),
            Input::Crowd(crowd) => return Reading::Crowd(crowd),
        };
        let table = &self.marks[side];
        match fact {
            Fact::Has(conditions) => Reading::Has(role, Conditions::new(conditions, table)),
            Fact::Changing(Changing::Moved) => {
                Reading::Has(role, Conditions { status: 0, marks: table.moved })
            }
            Fact::Counter(counter) => Reading::Counter(role, counter),
            Fact::Changing(changing) => Reading::Number(role, changing),
        }
    }

    fn table(&self, expr: &Expr) -> Option<Formula> {
        let input = first_input(expr).filter(|input| self.holder.most(*input) <= LONGEST_TABLE)?;
        let values = (0..=self.holder.most(input)).map(|number| Some(value(expr, input, number)? as i32));
        Some(Formula::Read(self.reading(input), Some(values.collect::<Option<_>>()?)))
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

//! A formula as a tree.

use std::ops::Range;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq)]
pub enum Term {
    Number(i32),
    /// One of a unit's values, by its slot.
    Slot(usize),
    Apply(Operator, Box<[Term; 2]>),
    ByTier(Vec<Term>),
    /// What only a battle can tell, and where the text names it.
    InPlay(PlayName, Range<usize>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Min,
    Max,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Equal,
    Unequal,
    And,
    Or,
}

/// What a formula in play may name, beyond the holder's own stats.
#[derive(Clone, Debug, PartialEq)]
pub enum PlayName {
    Holder(Property),
    Other(Property),
    Situation(Situation),
    Dice { count: i32, sides: i32 },
}

/// Something about one unit.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Property {
    Slot(usize),
    Leads,
    Tag(Arc<str>),
    Id(Arc<str>),
    Condition(Arc<str>),
    Counter(Arc<str>),
    Changing(Changing),
}

/// The numbers of a unit that change during a battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Changing {
    HealthLeft,
    Wounds,
    ArmorLeft,
    Moved,
    Paces,
    Allies,
    Enemies,
    Nearest,
    Reach,
    Threatened,
}

/// The numbers that belong to the moment, and to neither unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Situation {
    Round,
    Gap,
    Hits,
    Dealt,
    Successes,
    Actions,
    Crowd,
    Stalled,
    Hidden,
}

impl Default for Term {
    fn default() -> Self {
        Self::Number(0)
    }
}

impl Term {
    pub fn apply(operator: Operator, a: Self, b: Self) -> Self {
        Self::Apply(operator, Box::new([a, b]))
    }

    /// A division that is a whole side of `<`, `<=`, `>` or `>=` is not rounded. Where that makes a difference,
    /// this gives the comparison that says the same in whole numbers.
    pub fn unrounded(operator: Operator, [left, right]: &[Self; 2]) -> Option<Self> {
        use Operator::{AtLeast, AtMost, Divide, Greater, Less, Multiply, Subtract};
        let negated = |term: Self| Self::apply(Subtract, Self::Number(0), term);
        let rounded_up = |[a, b]: &[Self; 2]| negated(Self::apply(Divide, negated(a.clone()), b.clone()));
        let product = |a: &Self, b: &Self| Self::apply(Multiply, a.clone(), b.clone());
        let [left, right] = match (operator, left, right) {
            (Less | AtMost | Greater | AtLeast, Self::Apply(Divide, one), Self::Apply(Divide, other)) => {
                let ([a, b], [c, d]) = (&**one, &**other);
                let difference = [Self::apply(Subtract, product(a, d), product(c, b)), product(b, d)];
                [Self::Apply(Divide, Box::new(difference)), Self::Number(0)]
            }
            (Greater | AtMost, Self::Apply(Divide, division), _) => [rounded_up(division), right.clone()],
            (Less | AtLeast, _, Self::Apply(Divide, division)) => [left.clone(), rounded_up(division)],
            _ => return None,
        };
        Some(Self::apply(operator, left, right))
    }

    /// Calls a function on this term and on all within it.
    pub fn visit<'a>(&'a self, see: &mut dyn FnMut(&'a Self)) {
        see(self);
        match self {
            Self::Apply(_, terms) => terms.iter().for_each(|term| term.visit(see)),
            Self::ByTier(terms) => terms.iter().for_each(|term| term.visit(see)),
            Self::Number(_) | Self::Slot(_) | Self::InPlay(..) => {}
        }
    }
}

impl Operator {
    /// The numbers are those of an `i32`, so that nothing overflows. A divisor is not 0.
    #[inline(always)]
    pub fn of(self, a: i64, b: i64) -> i64 {
        match self {
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a * b,
            Self::Divide => (a * b.signum()).div_euclid(b.abs()),
            Self::Min => a.min(b),
            Self::Max => a.max(b),
            Self::Less => (a < b).into(),
            Self::AtMost => (a <= b).into(),
            Self::Greater => (a > b).into(),
            Self::AtLeast => (a >= b).into(),
            Self::Equal => (a == b).into(),
            Self::Unequal => (a != b).into(),
            Self::And => (a != 0 && b != 0).into(),
            Self::Or => (a != 0 || b != 0).into(),
        }
    }
}

impl Changing {
    pub const NAMES: [(&str, Self); 7] = [
        ("health_left", Self::HealthLeft),
        ("wounds", Self::Wounds),
        ("armor_left", Self::ArmorLeft),
        ("moved", Self::Moved),
        ("allies", Self::Allies),
        ("enemies", Self::Enemies),
        ("nearest", Self::Nearest),
    ];
    pub const IN_PLANS: [(&str, Self); 2] = [("reach", Self::Reach), ("threatened", Self::Threatened)];
}

impl Situation {
    pub const NAMES: [(&str, Self); 5] = [
        ("round", Self::Round),
        ("gap", Self::Gap),
        ("hits", Self::Hits),
        ("dealt", Self::Dealt),
        ("successes", Self::Successes),
    ];
    pub const IN_PLANS: [(&str, Self); 4] = [
        ("actions", Self::Actions),
        ("crowd", Self::Crowd),
        ("stalled", Self::Stalled),
        ("hidden", Self::Hidden),
    ];
}

//! Compiles a formula in play for one holder. What is known before the battle is folded into numbers.
//!
//! So `tier > 2` is gone, and `other.machine` is a table by kind. Bounds on
//! the rest refuse what could overflow.

use crate::choices::is_id;
use crate::formula::{
    Changing, DIVIDES_BY_ZERO, Operator, PlayName, Problem, Property, Situation, TOO_LARGE, Term,
};
use crate::resolve::Profile;
use crate::scenario::{Battle, Bounds, Expr, Fact, Input, Unit};
use crate::spec::{Derived, slot};
use crate::{Diagnostic, Diagnostics, Formula, SideId};

/// A side and one of its units.
pub type Holder = (SideId, usize);

pub struct Compiler<'a> {
    pub battle: &'a Battle,
    /// By side and group. A search has none, and its formulas name only what the battle knows.
    pub profiles: Option<[&'a [Profile<'a>]; 2]>,
    pub holder: Holder,
    /// The side of the other unit.
    pub other: SideId,
    /// What `crowd` stands for.
    pub crowd: Expr,
    pub diagnostics: Diagnostics,
}

impl<'a> Compiler<'a> {
    /// The other unit is an enemy.
    pub fn new(battle: &'a Battle, profiles: Option<[&'a [Profile<'a>]; 2]>, holder: Holder) -> Self {
        let (other, crowd) = (holder.0.other(), Expr::Number(1));
        Self { battle, profiles, holder, other, crowd, diagnostics: Diagnostics::default() }
    }

    /// The formula, whose value must stay within this far of 0.
    pub fn compile(&mut self, formula: &Formula, most: i32) -> Expr {
        let compiled =
            self.term(&formula.term).and_then(|expr| Ok((self.bounds(&expr).ok_or(TOO_LARGE)?, expr)));
        let error = match compiled {
            Ok(((least, highest), expr)) if highest <= most.into() && least >= -i64::from(i32::MAX >> 10) => {
                return expr;
            }
            Ok(((_, highest), _)) if highest > most.into() => {
                let message =
                    format!("the formula `{}` can come to {highest}, and the limit is {most}", formula.text);
                Diagnostic::error(
                    &formula.place,
                    message,
                    format!("hold it down: \"min({}, {most})\"", formula.text),
                )
            }
            Ok(_) => formula.error(TOO_LARGE),
            Err(problem) => formula.error(problem),
        };
        let message = format!("for {}, {}", self.id(self.holder), error.message);
        self.diagnostics.0.push(Diagnostic { message, ..error });
        Expr::default()
    }

    pub fn bounds(&self, expr: &Expr) -> Option<Bounds> {
        let own = std::slice::from_ref(self.unit(self.holder));
        expr.bounds(&|input| (0, self.battle.most(self.holder.0, own, self.other, input).into()))
    }

    fn unit(&self, (side, index): Holder) -> &Unit {
        &self.battle.sides[side].units[index]
    }

    fn id(&self, holder: Holder) -> &str {
        &self.battle.sides[holder.0].groups[self.unit(holder).group].0
    }

    fn term(&self, term: &Term) -> Result<Expr, Problem> {
        Ok(match term {
            Term::Number(number) => Expr::Number(*number),
            Term::Slot(slot) => Expr::Number(self.fixed(&Property::Slot(*slot), self.holder)),
            Term::ByTier(terms) => {
                self.term(&terms[self.fixed(&Property::Slot(slot::TIER), self.holder) as usize - 1])?
            }
            Term::Apply(operator, terms) if let Some(exact) = Term::unrounded(*operator, terms) => {
                self.term(&exact)?
            }
            Term::Apply(operator, terms) => fold(*operator, self.term(&terms[0])?, self.term(&terms[1])?)?,
            Term::InPlay(PlayName::Dice { count, sides }, _) => Expr::Dice { count: *count, sides: *sides },
            Term::InPlay(PlayName::Situation(Situation::Crowd), _) => self.crowd.clone(),
            Term::InPlay(PlayName::Situation(situation), _) => Expr::Read(Input::Situation(*situation)),
            Term::InPlay(PlayName::Holder(property), _) => {
                match self.fact(property, std::slice::from_ref(self.unit(self.holder))) {
                    Some(fact) => Expr::Read(Input::Holder(fact)),
                    None => Expr::Number(self.fixed(property, self.holder)),
                }
            }
            Term::InPlay(PlayName::Other(property), _) => {
                match self.fact(property, &self.battle.sides[self.other].units) {
                    Some(fact) => Expr::Read(Input::Other(fact)),
                    None => {
                        let others = 0..self.battle.sides[self.other].units.len();
                        by_other(others.map(|index| self.fixed(property, (self.other, index))).collect())
                    }
                }
            }
        })
    }

    /// `None` for what never changes in these units.
    fn fact(&self, property: &Property, units: &[Unit]) -> Option<Fact> {
        match property {
            Property::Changing(Changing::Reach) if units.iter().all(|unit| unit.specials.is_empty()) => None,
            Property::Changing(changing) => Some(Fact::Changing(*changing)),
            Property::Condition(id) => {
                Some(self.battle.conditions.set_of(id)).filter(|set| *set != 0).map(Fact::Has)
            }
            Property::Counter(id) => {
                self.battle.counters.iter().position(|it| it.id == *id).map(Fact::Counter)
            }
            _ => None,
        }
    }

    fn fixed(&self, property: &Property, holder: Holder) -> i32 {
        let unit = self.unit(holder);
        match (property, self.profiles.map(|profiles| &profiles[holder.0][unit.group])) {
            (Property::Leads, _) => unit.leads.into(),
            (Property::Changing(Changing::Reach), _) => unit.reach(false),
            (Property::Slot(slot), Some(profile)) => profile.at(*slot),
            (Property::Slot(slot), None) if *slot == Derived::Health as usize => unit.health,
            (Property::Slot(slot), None) if *slot == Derived::Speed as usize => unit.speed,
            (Property::Slot(slot), None) if *slot == Derived::Heal as usize => unit.heal,
            (Property::Counter(id), Some(profile)) => profile.gauge(id).map_or(0, |gauge| gauge.start),
            (Property::Tag(tag), Some(profile)) => profile.tags().iter().any(|own| **own == **tag).into(),
            (Property::Id(id), Some(profile)) => profile.is(id).into(),
            (Property::Id(id), None) => is_id(self.id(holder), id).into(),
            _ => 0,
        }
    }
}

fn by_other(numbers: Box<[i32]>) -> Expr {
    if numbers.iter().all(|number| *number == numbers[0]) {
        Expr::Number(numbers[0])
    } else {
        Expr::ByOther(numbers)
    }
}

fn fold(operator: Operator, a: Expr, b: Expr) -> Result<Expr, Problem> {
    fn known(expr: &Expr) -> Option<&[i32]> {
        match expr {
            Expr::Number(number) => Some(std::slice::from_ref(number)),
            Expr::ByOther(numbers) => Some(numbers),
            _ => None,
        }
    }
    match (operator, known(&a), known(&b)) {
        (Operator::Divide, _, divisors) if divisors.is_none_or(|divisors| divisors.contains(&0)) => {
            Err(DIVIDES_BY_ZERO)
        }
        (_, Some(a), Some(b)) => {
            let pairs = a.iter().cycle().zip(b.iter().cycle()).take(a.len().max(b.len()));
            let results =
                pairs.map(|(a, b)| i32::try_from(operator.of((*a).into(), (*b).into())).or(Err(TOO_LARGE)));
            results.collect::<Result<_, _>>().map(by_other)
        }
        (Operator::And | Operator::Multiply, Some([0]), _)
        | (Operator::And | Operator::Multiply, _, Some([0])) => Ok(Expr::Number(0)),
        _ => Ok(Expr::Apply(operator, Box::new([a, b]))),
    }
}

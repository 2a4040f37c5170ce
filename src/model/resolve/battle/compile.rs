//! Compiles a formula in play for one holder. What is known before the battle is folded into numbers.
//!
//! So `tier > 2` is gone, and `other.machine` is a table by kind. Bounds on
//! the rest refuse what could overflow.

use crate::formula::{
    Changing, DIVIDES_BY_ZERO, Operator, PlayName, Problem, Property, Situation, TOO_LARGE, Term,
};
use crate::resolve::Profile;
use crate::scenario::{Battle, Bounds, Expr, Fact, Input, Unit};
use crate::{Diagnostic, Diagnostics, Formula, SideId};

/// What `hits` and `successes` are taken to reach. Exploding dice have no bound, so the rules saturate.
const MANY_HITS: i64 = 100;

/// A side and one of its units.
pub type Holder = (SideId, usize);

pub struct Compiler<'a> {
    pub battle: &'a Battle,
    /// By side and group.
    pub profiles: [&'a [Profile<'a>]; 2],
    pub holder: Holder,
    /// The side of the other unit.
    pub other: SideId,
    pub diagnostics: Diagnostics,
}

impl Compiler<'_> {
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
        let message = format!("for {}, {}", self.profile(self.holder).unit_id(), error.message);
        self.diagnostics.0.push(Diagnostic { message, ..error });
        Expr::default()
    }

    pub fn bounds(&self, expr: &Expr) -> Option<Bounds> {
        let (battle, others) = (self.battle, &self.battle.sides[self.other].units[..]);
        let (own, gap) = (std::slice::from_ref(self.unit(self.holder)), battle.field.widest_gap());
        let of_units = |side: SideId, units: &[Unit], fact: Fact| {
            let most = |of: fn(&Unit) -> i32| units.iter().map(of).max().unwrap_or(0);
            match fact {
                Fact::Has(_) | Fact::Changing(Changing::Moved) => 1,
                Fact::Changing(Changing::HealthLeft | Changing::Wounds) => most(|unit| unit.health),
                Fact::Changing(Changing::ArmorLeft) => most(|unit| unit.armor),
                Fact::Changing(Changing::Allies) => battle.sides[side].size(),
                Fact::Changing(Changing::Enemies) => battle.sides[side.other()].size(),
                Fact::Changing(Changing::Nearest) => gap,
            }
        };
        expr.bounds(&|input| {
            let most = match input {
                Input::Holder(fact) => of_units(self.holder.0, own, fact),
                Input::Other(fact) => of_units(self.other, others, fact),
                Input::Situation(Situation::Round) => battle.combat.max_rounds,
                Input::Situation(Situation::Gap) => gap,
                Input::Situation(Situation::Hits | Situation::Successes) => return (0, MANY_HITS),
                Input::Situation(Situation::Dealt) => {
                    own.iter().chain(others).map(|unit| unit.health + unit.armor).max().unwrap_or(0)
                }
            };
            (0, most.into())
        })
    }

    fn unit(&self, (side, index): Holder) -> &Unit {
        &self.battle.sides[side].units[index]
    }

    fn profile(&self, holder: Holder) -> &Profile<'_> {
        &self.profiles[holder.0][self.unit(holder).group]
    }

    fn term(&self, term: &Term) -> Result<Expr, Problem> {
        Ok(match term {
            Term::Number(number) => Expr::Number(*number),
            Term::Slot(slot) => Expr::Number(self.profile(self.holder).at(*slot)),
            Term::ByTier(terms) => self.term(&terms[self.profile(self.holder).tier() as usize - 1])?,
            Term::Apply(operator, terms) if let Some(exact) = Term::unrounded(*operator, terms) => {
                self.term(&exact)?
            }
            Term::Apply(operator, terms) => fold(*operator, self.term(&terms[0])?, self.term(&terms[1])?)?,
            Term::InPlay(PlayName::Dice { count, sides }, _) => Expr::Dice { count: *count, sides: *sides },
            Term::InPlay(PlayName::Situation(situation), _) => Expr::Read(Input::Situation(*situation)),
            Term::InPlay(PlayName::Holder(property), _) => match self.fact(property) {
                Some(fact) => Expr::Read(Input::Holder(fact)),
                None => Expr::Number(self.fixed(property, self.holder)),
            },
            Term::InPlay(PlayName::Other(property), _) => match self.fact(property) {
                Some(fact) => Expr::Read(Input::Other(fact)),
                None => {
                    let others = 0..self.battle.sides[self.other].units.len();
                    by_other(others.map(|index| self.fixed(property, (self.other, index))).collect())
                }
            },
        })
    }

    /// `None` for what never changes.
    fn fact(&self, property: &Property) -> Option<Fact> {
        match property {
            Property::Changing(changing) => Some(Fact::Changing(*changing)),
            Property::Condition(id) => {
                Some(self.battle.conditions.set_of(id)).filter(|set| *set != 0).map(Fact::Has)
            }
            _ => None,
        }
    }

    fn fixed(&self, property: &Property, holder: Holder) -> i32 {
        let profile = self.profile(holder);
        match property {
            Property::Slot(slot) => profile.at(*slot),
            Property::Leads => self.unit(holder).leads.into(),
            Property::Tag(tag) => profile.tags().iter().any(|own| **own == **tag).into(),
            Property::Id(id) => profile.is(id).into(),
            Property::Condition(_) | Property::Changing(_) => 0,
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

//! Whole-number formulas: parsed once, then worked out for any unit.

mod parse;
mod term;

use super::{Diagnostic, Place};
pub use parse::is_in_word;
pub(super) use parse::parse;
pub use term::{Changing, Operator, PlayName, Property, Situation, Term};

/// The slot of a unit's tier, which picks from a list by tier.
pub const TIER_SLOT: usize = 12;

#[derive(Clone, Debug, Default)]
pub struct Formula {
    pub term: Term,
    /// As it was written.
    pub text: String,
    pub place: Place,
}

/// What is wrong with a formula, and the help for it.
pub type Problem = (&'static str, &'static str);

pub const DIVIDES_BY_ZERO: Problem = ("divides by zero", "divide by `max(1, ...)`");
pub const TOO_LARGE: Problem = ("gives a number that is too large", "use smaller numbers");

impl Formula {
    /// Works the formula out from a unit's values. Without a unit there are none.
    #[inline]
    pub fn value(&self, values: &[i32]) -> Result<i32, Diagnostic> {
        value(&self.term, values).map_err(|problem| self.error(problem))
    }

    #[cold]
    pub fn error(&self, (problem, help): Problem) -> Diagnostic {
        Diagnostic::error(&self.place, format!("the formula `{}` {problem}", self.text), help)
    }

    /// All that it names which only a battle can tell, each with its place.
    pub fn play_names(&self) -> Vec<(&PlayName, Place)> {
        let mut names = Vec::new();
        self.term.visit(&mut |term| {
            if let Term::InPlay(name, span) = term {
                names.push((name, self.place.within(&self.text, span.clone())));
            }
        });
        names
    }
}

/// Most terms are a number or a stat, which take no call.
#[inline(always)]
fn value(term: &Term, values: &[i32]) -> Result<i32, Problem> {
    match term {
        Term::Number(number) => Ok(*number),
        Term::Slot(slot) if *slot < values.len() => Ok(values[*slot]),
        _ => work_out(term, values),
    }
}

fn work_out(term: &Term, values: &[i32]) -> Result<i32, Problem> {
    let get = |slot: usize| {
        values.get(slot).copied().ok_or(("is about a unit, and none is named", "add `unit = \"...\"`"))
    };
    match term {
        Term::Number(number) => Ok(*number),
        Term::Slot(slot) => get(*slot),
        Term::ByTier(terms) => value(&terms[get(TIER_SLOT)?.clamp(1, 5) as usize - 1], values),
        Term::Apply(operator, terms) if let Some(exact) = Term::unrounded(*operator, terms) => {
            value(&exact, values)
        }
        Term::Apply(operator, terms) => match (value(&terms[0], values)?, value(&terms[1], values)?) {
            (_, 0) if *operator == Operator::Divide => Err(DIVIDES_BY_ZERO),
            (a, b) => i32::try_from(operator.of(a.into(), b.into())).map_err(|_| TOO_LARGE),
        },
        Term::InPlay(..) => Err(("can be worked out only in a battle", "")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn value(text: &str) -> Result<i32, String> {
        let names = |name: &str, _| match name {
            "x" => Ok(Term::Slot(0)),
            _ => Err((name.into(), String::new())),
        };
        let term = parse(text, false, &names).map_err(|error| error.message)?;
        super::value(&term, &[7]).map_err(|(problem, _)| problem.into())
    }

    #[test]
    fn follows_the_rules_of_arithmetic() {
        assert_eq!(value("1 + 2 * x - (3 - 1)"), Ok(13));
        assert_eq!(value("10 - 3 - 2"), Ok(5));
        assert_eq!(value("min(x, 3) + max(-x, 1)"), Ok(4));
    }

    #[test]
    fn comparisons_bind_before_not_and_that_before_and_and_or() {
        assert_eq!(
            ["x > 6", "x < 7", "x <= 7", "x >= 8", "x == 3 + 4", "x != 7"].map(value),
            [1, 0, 1, 0, 1, 0].map(Ok)
        );
        assert_eq!(
            ["not x == 3", "not x and 0", "1 or x and 0", "not not x", "(x > 1) * 5"].map(value),
            [1, 0, 1, 1, 5].map(Ok)
        );
        assert_eq!(value("1 < x < 9"), Err("comparisons do not chain".into()));
    }

    #[test]
    fn division_rounds_down() {
        assert_eq!(["x / 2", "-x / 2", "x / -2", "-x / -2"].map(value), [3, -4, -4, 3].map(Ok));
    }

    #[test]
    fn a_division_that_is_a_whole_side_of_an_ordering_is_not_rounded() {
        assert_eq!(
            ["3 < x / 2", "3 >= x / 2", "x / 2 > 3", "x / 2 <= 3", "-4 < -x / 2"].map(value),
            [1, 0, 1, 0, 1].map(Ok)
        );
        assert_eq!(
            ["x / 2 > 13 / 4", "x / 2 < 15 / 4", "x / -2 < -13 / 4", "x / 2 >= 14 / 4"].map(value),
            [1; 4].map(Ok)
        );
        assert_eq!(["3 == x / 2", "3 < x / 2 + 0"].map(value), [1, 0].map(Ok));
    }

    #[test]
    fn refuses_what_it_cannot_work_out() {
        assert_eq!(value("1 / (x - 7)"), Err("divides by zero".into()));
        assert!(value("2000000000 + 2000000000").unwrap_err().contains("too large"));
        assert!(value("1 +").unwrap_err().contains("ends where a number"));
        assert!(value("1.5").unwrap_err().contains("has `.`"));
        assert!(value(&"(".repeat(200)).unwrap_err().contains("nest"));
    }
}

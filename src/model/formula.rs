//! Whole-number formulas: parsed once, then worked out for any unit.

use super::{Diagnostic, Place, limits, spec::slot};
use std::ops::Range;

#[derive(Clone, Debug, Default)]
pub struct Formula {
    pub(super) term: Term,
    /// As it was written.
    pub text: String,
    pub place: Place,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Term {
    Number(i32),
    /// One of a unit's values, by its slot.
    Slot(usize),
    Apply(Operator, Box<[Term; 2]>),
    ByTier(Vec<Term>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Min,
    Max,
}

impl Default for Term {
    fn default() -> Self {
        Self::Number(0)
    }
}

impl Formula {
    /// Works the formula out from a unit's values. Without a unit there are none.
    pub fn value(&self, values: &[i32]) -> Result<i32, Diagnostic> {
        self.term.value(values).map_err(|(problem, help)| {
            Diagnostic::error(&self.place, format!("the formula `{}` {problem}", self.text), help)
        })
    }
}

impl Term {
    fn value(&self, values: &[i32]) -> Result<i32, (&'static str, &'static str)> {
        let get = |slot: usize| {
            values.get(slot).copied().ok_or(("is about a unit, and none is named", "add `unit = \"...\"`"))
        };
        match self {
            Self::Number(number) => Ok(*number),
            Self::Slot(slot) => get(*slot),
            Self::ByTier(terms) => terms[get(slot::TIER)?.clamp(1, 5) as usize - 1].value(values),
            Self::Apply(operator, terms) => {
                let (a, b) = (i64::from(terms[0].value(values)?), i64::from(terms[1].value(values)?));
                let result = match operator {
                    Operator::Add => a + b,
                    Operator::Subtract => a - b,
                    Operator::Multiply => a * b,
                    Operator::Divide if b == 0 => return Err(("divides by zero", "divide by `max(1, ...)`")),
                    Operator::Divide => (a * b.signum()).div_euclid(b.abs()),
                    Operator::Min => a.min(b),
                    Operator::Max => a.max(b),
                };
                i32::try_from(result).map_err(|_| ("gives a number that is too large", "use smaller numbers"))
            }
        }
    }
}

/// Why a text is no formula.
#[derive(Debug)]
pub(super) struct SyntaxError {
    pub span: Range<usize>,
    pub message: String,
    pub help: String,
}

/// Gives the meaning of a name, or the message and the mend for one that has none.
pub(super) type Names<'a> = &'a dyn Fn(&str) -> Result<Term, (String, String)>;

pub(super) fn parse(text: &str, names: Names) -> Result<Term, SyntaxError> {
    let mut parser = Parser { text, at: 0, depth: 0, names };
    if text.len() > limits::FORMULA_LENGTH {
        let message = format!("a formula may have {} characters at most", limits::FORMULA_LENGTH);
        return Err(SyntaxError { span: 0..text.len(), message, help: "shorten it".into() });
    }
    let term = parser.sum()?;
    if parser.peek().is_some() { Err(parser.expected("one of + - * /")) } else { Ok(term) }
}

struct Parser<'a> {
    text: &'a str,
    at: usize,
    depth: usize,
    names: Names<'a>,
}

impl Parser<'_> {
    fn peek(&mut self) -> Option<char> {
        let rest = self.text[self.at..].trim_start();
        self.at = self.text.len() - rest.len();
        rest.chars().next()
    }

    fn eat(&mut self, symbol: char) -> bool {
        let found = self.peek() == Some(symbol);
        self.at += usize::from(found);
        found
    }

    fn expected(&mut self, what: &str) -> SyntaxError {
        let next = self.peek();
        let found = next.map_or("ends".into(), |symbol| format!("has `{symbol}`"));
        SyntaxError {
            span: self.at..self.at + next.map_or(0, char::len_utf8),
            message: format!("the formula `{}` {found} where {what} should come", self.text),
            help: "a formula has whole numbers, names, + - * /, brackets, min(a, b) and max(a, b)".into(),
        }
    }

    fn sum(&mut self) -> Result<Term, SyntaxError> {
        self.chain([('+', Operator::Add), ('-', Operator::Subtract)], Self::product)
    }

    fn product(&mut self) -> Result<Term, SyntaxError> {
        self.chain([('*', Operator::Multiply), ('/', Operator::Divide)], Self::atom)
    }

    fn chain(
        &mut self,
        operators: [(char, Operator); 2],
        operand: fn(&mut Self) -> Result<Term, SyntaxError>,
    ) -> Result<Term, SyntaxError> {
        let mut term = operand(self)?;
        while let Some((_, operator)) = operators.into_iter().find(|(symbol, _)| self.eat(*symbol)) {
            term = Term::Apply(operator, Box::new([term, operand(self)?]));
        }
        Ok(term)
    }

    fn sum_before(&mut self, closer: char) -> Result<Term, SyntaxError> {
        let term = self.sum()?;
        if self.eat(closer) { Ok(term) } else { Err(self.expected(&format!("`{closer}`"))) }
    }

    fn atom(&mut self) -> Result<Term, SyntaxError> {
        if self.depth > limits::FORMULA_DEPTH {
            let message = format!("a formula may nest {} deep at most", limits::FORMULA_DEPTH);
            return Err(SyntaxError { span: 0..self.text.len(), message, help: "use fewer brackets".into() });
        }
        self.depth += 1;
        let term = if self.eat('-') {
            Term::Apply(Operator::Subtract, Box::new([Term::Number(0), self.atom()?]))
        } else if self.eat('+') {
            self.atom()?
        } else if self.eat('(') {
            self.sum_before(')')?
        } else {
            self.word()?
        };
        self.depth -= 1;
        Ok(term)
    }

    fn word(&mut self) -> Result<Term, SyntaxError> {
        let rest = &self.text[self.at..];
        let word = &rest[..rest.find(|c| !is_in_word(c)).unwrap_or(rest.len())];
        let span = self.at..self.at + word.len();
        self.at = span.end;
        match word {
            "" => Err(self.expected("a number or a name")),
            "min" | "max" if self.eat('(') => {
                let operator = if word == "min" { Operator::Min } else { Operator::Max };
                Ok(Term::Apply(operator, Box::new([self.sum_before(',')?, self.sum_before(')')?])))
            }
            _ if word.bytes().all(|byte| byte.is_ascii_digit()) => {
                word.parse().map(Term::Number).map_err(|_| SyntaxError {
                    span,
                    message: format!("{word} is too large"),
                    help: "use a smaller number".into(),
                })
            }
            _ => (self.names)(word).map_err(|(message, help)| SyntaxError { span, message, help }),
        }
    }
}

pub(super) fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

#[cfg(test)]
mod tests {
    use super::*;

    fn value(text: &str) -> Result<i32, String> {
        let names =
            |name: &str| if name == "x" { Ok(Term::Slot(0)) } else { Err((name.into(), String::new())) };
        let term = parse(text, &names).map_err(|error| error.message)?;
        term.value(&[7]).map_err(|(problem, _)| problem.into())
    }

    #[test]
    fn follows_the_rules_of_arithmetic() {
        assert_eq!(value("1 + 2 * x - (3 - 1)"), Ok(13));
        assert_eq!(value("10 - 3 - 2"), Ok(5));
        assert_eq!(value("min(x, 3) + max(-x, 1)"), Ok(4));
    }

    #[test]
    fn division_rounds_down() {
        assert_eq!(["x / 2", "-x / 2", "x / -2", "-x / -2"].map(value), [3, -4, -4, 3].map(Ok));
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

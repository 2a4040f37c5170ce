//! From a formula's text to its tree.

use super::term::{Operator, PlayName, Term};
use crate::limits;
use std::ops::Range;

/// Why a text is no formula.
#[derive(Debug)]
pub struct SyntaxError {
    pub span: Range<usize>,
    pub message: String,
    pub help: String,
}

/// Gives the meaning of the name at a span, or the message and the help for one that has none.
pub type Meanings<'a> = &'a dyn Fn(&str, Range<usize>) -> Result<Term, (String, String)>;

type Parsed = Result<Term, SyntaxError>;

/// The longer of two that start alike comes first.
const COMPARISONS: [(&str, Operator); 6] = [
    ("<=", Operator::AtMost),
    (">=", Operator::AtLeast),
    ("==", Operator::Equal),
    ("!=", Operator::Unequal),
    ("<", Operator::Less),
    (">", Operator::Greater),
];

pub fn parse(text: &str, has_dice: bool, meanings: Meanings) -> Parsed {
    let mut parser = Parser { text, at: 0, depth: 0, has_dice, dice_terms: 0, meanings };
    if text.len() > limits::FORMULA_LENGTH {
        let message = format!("a formula may have {} characters at most", limits::FORMULA_LENGTH);
        return Err(SyntaxError { span: 0..text.len(), message, help: "shorten it".into() });
    }
    let term = parser.disjunction()?;
    if parser.peek().is_some() { Err(parser.expected("one of + - * /")) } else { Ok(term) }
}

pub fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

struct Parser<'a> {
    text: &'a str,
    at: usize,
    depth: usize,
    has_dice: bool,
    dice_terms: usize,
    meanings: Meanings<'a>,
}

impl<'a> Parser<'a> {
    fn peek(&mut self) -> Option<char> {
        let rest = self.text[self.at..].trim_start();
        self.at = self.text.len() - rest.len();
        rest.chars().next()
    }

    /// Steps over a sign or a whole word, if it comes next.
    fn eat(&mut self, token: &str) -> bool {
        self.peek();
        let runs_on = |rest: &str| token.starts_with(is_in_word) && rest.starts_with(is_in_word);
        let found = self.text[self.at..].strip_prefix(token).is_some_and(|rest| !runs_on(rest));
        self.at += if found { token.len() } else { 0 };
        found
    }

    fn eat_any(&mut self, operators: &[(&str, Operator)]) -> Option<Operator> {
        operators.iter().find(|(token, _)| self.eat(token)).map(|(_, operator)| *operator)
    }

    fn expected(&mut self, what: &str) -> SyntaxError {
        let next = self.peek();
        let help = match next {
            Some('=') => "compare with `==`, `<=` or `>=`",
            Some('≤' | '≥' | '≠') => "compare with `<=`, `>=` or `!=`",
            Some('%') => "write a share as a comparison: `health_left * 100 < 50 * health` is under 50%",
            Some('&' | '|' | '!') => "write `and`, `or` and `not` as words",
            _ => {
                "a formula has whole numbers, names, + - * /, brackets, min(a, b) and max(a, b); \
                and < <= > >= == !=, `not`, `and` and `or`"
            }
        };
        let found = next.map_or("ends".into(), |symbol| format!("has `{symbol}`"));
        SyntaxError {
            span: self.at..self.at + next.map_or(0, char::len_utf8),
            message: format!("the formula `{}` {found} where {what} should come", self.text),
            help: help.into(),
        }
    }

    fn disjunction(&mut self) -> Parsed {
        self.chain(&[("or", Operator::Or)], |this| this.chain(&[("and", Operator::And)], Self::negation))
    }

    fn negation(&mut self) -> Parsed {
        // A scenario's own var or talent may be called `not`.
        let start = self.at;
        if self.eat("not") && (self.meanings)("not", 0..0).is_err() {
            return Ok(Term::apply(Operator::Equal, self.nested(Self::negation)?, Term::Number(0)));
        }
        self.at = start;
        self.comparison()
    }

    fn comparison(&mut self) -> Parsed {
        let left = self.sum()?;
        let Some(operator) = self.eat_any(&COMPARISONS) else { return Ok(left) };
        let term = Term::apply(operator, left, self.sum()?);
        self.peek();
        let start = self.at;
        if self.eat_any(&COMPARISONS).is_some() {
            let (message, help) = ("comparisons do not chain", "write it like `1 < gap and gap < 5`");
            return Err(SyntaxError { span: start..self.at, message: message.into(), help: help.into() });
        }
        Ok(term)
    }

    fn sum(&mut self) -> Parsed {
        self.chain(&[("+", Operator::Add), ("-", Operator::Subtract)], |this| {
            this.chain(&[("*", Operator::Multiply), ("/", Operator::Divide)], |this| this.nested(Self::atom))
        })
    }

    fn chain(&mut self, operators: &[(&str, Operator)], operand: fn(&mut Self) -> Parsed) -> Parsed {
        let mut term = operand(self)?;
        while let Some(operator) = self.eat_any(operators) {
            term = Term::apply(operator, term, operand(self)?);
        }
        Ok(term)
    }

    fn formula_before(&mut self, closer: &str) -> Parsed {
        let term = self.disjunction()?;
        if self.eat(closer) { Ok(term) } else { Err(self.expected(&format!("`{closer}`"))) }
    }

    fn nested(&mut self, parse: fn(&mut Self) -> Parsed) -> Parsed {
        if self.depth > limits::FORMULA_DEPTH {
            let message = format!("a formula may nest {} deep at most", limits::FORMULA_DEPTH);
            return Err(SyntaxError { span: 0..self.text.len(), message, help: "use fewer brackets".into() });
        }
        self.depth += 1;
        let term = parse(self);
        self.depth -= 1;
        term
    }

    fn atom(&mut self) -> Parsed {
        if self.eat("-") {
            Ok(Term::apply(Operator::Subtract, Term::Number(0), self.nested(Self::atom)?))
        } else if self.eat("+") {
            self.nested(Self::atom)
        } else if self.eat("(") {
            self.formula_before(")")
        } else {
            self.word()
        }
    }

    /// The next word, of which `other.` is a part.
    fn take_word(&mut self) -> &'a str {
        let rest = &self.text[self.at..];
        let name = rest.strip_prefix("other.").unwrap_or(rest);
        let word = &rest[..rest.len() - name.trim_start_matches(is_in_word).len()];
        self.at += word.len();
        word
    }

    fn word(&mut self) -> Parsed {
        let word = self.take_word();
        let span = self.at - word.len()..self.at;
        let error = |message: String, help: String| SyntaxError { span: span.clone(), message, help };
        let is_number = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
        match (word, word.split_once(['d', 'D'])) {
            ("", _) => Err(self.expected("a number or a name")),
            ("min" | "max", _) if self.eat("(") => {
                let operator = if word == "min" { Operator::Min } else { Operator::Max };
                Ok(Term::apply(operator, self.formula_before(",")?, self.formula_before(")")?))
            }
            _ if is_number(word) => word
                .parse()
                .map(Term::Number)
                .map_err(|_| error(format!("{word} is too large"), "use a smaller number".into())),
            (_, Some((count, sides))) if is_number(count) && is_number(sides) && !self.has_dice => Err(
                error("this formula may not roll dice".into(), "use a number: a pool of 2d6 is `2`".into()),
            ),
            (_, Some((count, sides))) if is_number(count) && is_number(sides) => {
                let dice = self.dice(count, sides).map_err(|message| error(message, "roll fewer".into()))?;
                Ok(Term::InPlay(dice, span))
            }
            _ => (self.meanings)(word, span.clone()).map_err(|(message, help)| error(message, help)),
        }
    }

    fn dice(&mut self, count: &str, sides: &str) -> Result<PlayName, String> {
        let within =
            |number: &str, most: i32| number.parse().ok().filter(|number| (1..=most).contains(number));
        self.dice_terms += 1;
        match (within(count, limits::TERM_DICE), within(sides, limits::SIDES)) {
            _ if self.dice_terms > limits::DICE_TERMS => {
                Err(format!("a formula may have {} terms of dice at most", limits::DICE_TERMS))
            }
            (Some(count), Some(sides)) => Ok(PlayName::Dice { count, sides }),
            _ => Err(format!("a term has 1 to {} dice, of 1 to {} sides", limits::TERM_DICE, limits::SIDES)),
        }
    }
}

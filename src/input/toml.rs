//! TOML to a tree.

use model::{Diagnostics, Node, Place, Result, Source, Value};
use std::ops::Range;
use toml::Spanned;
use toml::de::{DeTable, DeValue};
use toml_parser::lexer::TokenKind;

const CURLY_QUOTES: [char; 6] = ['“', '”', '„', '‘', '’', '‚'];

pub fn parse(name: &str, text: &str) -> Result<Node> {
    let source = Source::file(name, text);
    let (table, errors) = DeTable::parse_recoverable(source.text());
    let mut diagnostics = Diagnostics::default();
    let mut last_line = None;
    let mut errors: Vec<_> =
        errors.iter().map(|error| (error.span().unwrap_or(0..0), error.message())).collect();
    errors.sort_by_key(|(span, _)| span.start);
    // A quote that is wrong hides the brackets after it.
    let is_cause = |bracket: &Range<usize>| {
        let line = text[bracket.start..].lines().next().unwrap_or("");
        bracket.start <= errors[0].0.start
            && !line.contains(CURLY_QUOTES)
            && line.matches('"').count().is_multiple_of(2)
    };
    if let Some(bracket) = errors.first().and_then(|_| unclosed(text)).filter(is_cause) {
        let message = format!("this `{}` is never closed", &text[bracket.clone()]);
        diagnostics.error(&source.at(bracket), message, "end the list with `]`, or the table with `}`");
        return Err(diagnostics);
    }
    let mut has_tripped = false;
    for (span, message) in errors {
        let at = text.floor_char_boundary(span.start);
        let start = text[..at].rfind('\n').map_or(0, |newline| newline + 1);
        // One mistake often trips the parser several times on its line.
        if last_line.replace(start) != Some(start) {
            let line = text[start..].lines().next().unwrap_or("");
            match line.char_indices().find(|(_, c)| CURLY_QUOTES.contains(c)) {
                Some((at, quote)) => diagnostics.error(
                    &source.at(start + at..start + at + quote.len_utf8()),
                    format!("this line has curly quotes ({quote}), which TOML does not read"),
                    "retype them as straight quotes (\"), in a plain text editor",
                ),
                // After a mistake of syntax, the parser may blame lines that are right.
                None if std::mem::replace(&mut has_tripped, !message.contains("duplicate")) => break,
                None => diagnostics.error(
                    &source.at(span),
                    format!("this is not valid TOML: {message}"),
                    help(message),
                ),
            }
        }
    }
    let whole = Spanned::new(0..0, DeValue::Table(table.into_inner()));
    let tree = node(&whole, &|span| source.at(span), &mut diagnostics);
    diagnostics.or(Node::new(tree.value, &Place::named(name)))
}

/// The first bracket or brace that lacks its partner.
fn unclosed(text: &str) -> Option<Range<usize>> {
    let mut open: Vec<(TokenKind, Range<usize>)> = Vec::new();
    for token in toml_parser::Source::new(text).lex() {
        let opener = match token.kind() {
            kind @ (TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket) => {
                open.push((kind, token.span().start()..token.span().end()));
                continue;
            }
            TokenKind::RightSquareBracket => TokenKind::LeftSquareBracket,
            TokenKind::RightCurlyBracket => TokenKind::LeftCurlyBracket,
            _ => continue,
        };
        if let Some((_, span)) = open.pop().filter(|(kind, _)| *kind != opener) {
            return Some(span);
        }
    }
    open.into_iter().next().map(|(_, span)| span)
}

/// Reads one value as TOML would after `=`.
pub fn parse_value(text: &str, place: &Place) -> Option<Node> {
    let mut diagnostics = Diagnostics::default();
    let node = node(&DeValue::parse(text).ok()?, &|_| place.clone(), &mut diagnostics);
    diagnostics.or(node).ok()
}

fn help(message: &str) -> &'static str {
    if message.contains("duplicate") {
        "give each key and each [table] once"
    } else {
        "write `key = value`, with text in straight quotes and every bracket closed"
    }
}

fn node(
    value: &Spanned<DeValue>,
    place_of: &dyn Fn(Range<usize>) -> Place,
    diagnostics: &mut Diagnostics,
) -> Node {
    let place = place_of(value.span());
    let value = match value.get_ref() {
        DeValue::String(text) => Value::Text(text.to_string()),
        DeValue::Boolean(flag) => Value::Flag(*flag),
        DeValue::Datetime(date) => Value::Text(date.to_string()),
        DeValue::Float(number) => Value::Fraction(number.as_str().parse().unwrap_or(f64::NAN)),
        DeValue::Integer(number) => {
            Value::Whole(i64::from_str_radix(number.as_str(), number.radix()).unwrap_or_else(|_| {
                diagnostics.error(&place, "this number is too large", "use a smaller one");
                0
            }))
        }
        DeValue::Array(items) => {
            Value::List(items.iter().map(|item| node(item, place_of, diagnostics)).collect())
        }
        DeValue::Table(table) => {
            let entries = table.iter().map(|(key, value)| {
                (
                    key.get_ref().to_string(),
                    Node { key: place_of(key.span()), ..node(value, place_of, diagnostics) },
                )
            });
            Value::Table(entries.collect())
        }
    };
    Node::new(value, &place)
}

//! Formulas and initiative dice.

use super::{seeded, soup};
use model::keys::{Field, Names, Reader, Scope, formula, key};
use model::spec::Initiative;
use model::{Node, Source};
use proptest::prelude::*;

const X: i32 = 7;
const WORDS: &[&str] = &[
    "x",
    "tier",
    "min",
    "max",
    "(",
    ")",
    ",",
    "+",
    "-",
    "*",
    "/",
    " ",
    "0",
    "1",
    "2147483647",
    "99999999999",
    "d6",
    "D6",
    "2d6",
    "é",
    ".",
    "<",
    ">=",
    "==",
    "=",
    "not ",
    " and ",
    " or ",
    "other.",
    "wounds",
    "gap",
    "paces",
    "hp",
    "%",
    "999d9999",
];

/// A formula's text, how tightly it binds, and its value if it has one.
type Worked = (String, u8, Option<i32>);

/// Writes formulas with only the brackets that they need, and works them out in floats.
fn worked() -> impl Strategy<Value = Worked> {
    let number = prop_oneof![9 => 0..12, 1 => 0..i32::MAX].prop_map(|n: i32| (n.to_string(), 7, Some(n)));
    let leaf = prop_oneof![number, Just(("x".into(), 7, Some(X)))];
    leaf.prop_recursive(5, 24, 2, |inner| {
        (inner.clone(), inner, 0..12, " ?").prop_map(|(a, b, operator, gap)| {
            let text = |(text, binds, _): &Worked, least| match *binds < least {
                true => format!("({text})"),
                false => text.clone(),
            };
            let infix =
                |sign, binds| (format!("{}{gap}{sign}{gap}{}", text(&a, binds), text(&b, binds + 1)), binds);
            let [x, y] = [a.2, b.2].map(|value| value.map_or(f64::NAN, f64::from));
            let both = if x.is_nan() || y.is_nan() { f64::NAN } else { 1.0 };
            let truth = |holds: bool| f64::from(holds) * both;
            // Comparisons do not chain, so neither side of one may be another.
            let compare = |sign| (format!("{}{gap}{sign}{gap}{}", text(&a, 5), text(&b, 5)), 4);
            let ((text, binds), value) = match operator {
                0 => (infix("+", 5), x + y),
                1 => (infix("-", 5), x - y),
                2 => (infix("*", 6), x * y),
                3 => (infix("/", 6), (x / y).floor()),
                4 => ((format!("min({},{gap}{})", a.0, b.0), 7), x.min(y) * both),
                5 => ((format!("max{gap}({},{})", a.0, b.0), 7), x.max(y) * both),
                6 => (compare("<="), truth(x <= y)),
                7 => (compare("!="), truth(x != y)),
                8 => (infix(" and ", 2), truth(x != 0.0 && y != 0.0)),
                9 => (infix(" or ", 1), truth(x != 0.0 || y != 0.0)),
                10 => ((format!("not {}", text(&a, 3)), 3), f64::from(x == 0.0) + 0.0 * x),
                _ => ((format!("-{}", text(&a, 7)), 7), -x),
            };
            (
                text,
                binds,
                (f64::from(i32::MIN)..=f64::from(i32::MAX)).contains(&value).then_some(value as i32),
            )
        })
    })
}

fn reader() -> Reader {
    Reader { names: Names { vars: [("x".into(), X)].into(), ..Names::default() }, ..Reader::default() }
}

/// A text as it stands in a file, so that a fault can point into it.
fn quoted(text: &str) -> Node {
    Node::new(text, &Source::file("file", format!("\"{text}\"")).at(0..text.len() + 2))
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_formula_agrees_with_floats((text, _, value) in worked()) {
        let mut reader = reader();
        let formula = reader.formula(&quoted(&format!("({text})")), &formula(Scope::Vars, i32::MAX));
        prop_assert!(reader.diagnostics.0.is_empty(), "{}", reader.diagnostics);
        prop_assert_eq!(formula.value(&[]).ok(), value);
    }

    #[test]
    fn any_text_is_a_formula_or_a_fault(text in soup(WORDS, 16)) {
        let mut reader = reader();
        let formula = reader.formula(&quoted(&text), &formula(Scope::Profile, 100));
        reader.formula(&quoted(&text), &model::keys::formula(Scope::Play, 100)).play_names();
        let _ = (formula.value(&[i32::MIN; 16]), Initiative::read(&quoted(&text), &key(), &mut reader));
        prop_assert_eq!(reader.diagnostics.has_errors(), reader.diagnostics.to_string().contains("help"));
    }

    #[test]
    fn initiative_adds_its_terms_up(
        terms in prop::collection::vec((0..5, 0..3), 1..5), less in 0..3, gap in " ?", die in "[dD]6",
    ) {
        let write = |&(number, form): &(i32, i32)| match form {
            0 => (format!("{number}{die}"), 0, number),
            1 => (die.clone(), 0, 1),
            _ => (format!("(x+{number})"), X + number, 0),
        };
        let terms: Vec<_> = terms.iter().map(write).collect();
        let text = terms.iter().map(|term| term.0.as_str()).collect::<Vec<_>>().join(&format!("{gap}+{gap}"));
        let mut reader = reader();
        let read = Initiative::read(&quoted(&format!("{text}{gap}-{less}")), &key(), &mut reader);
        prop_assert!(reader.diagnostics.0.is_empty(), "{}", reader.diagnostics);
        prop_assert_eq!(read.base.value(&[]).ok(), Some(terms.iter().map(|term| term.1).sum::<i32>() - less));
        prop_assert_eq!(read.dice, terms.iter().map(|term| term.2).sum::<i32>());
    }
}

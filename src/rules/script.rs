//! Scripted dice, for the tests of the rules.
//!
//! A script lists every question that the rules are to ask of chance, each with its answer. Any other
//! question fails the test, so a script pins the pools as well.
//!
//! | Word | Meaning |
//! | --- | --- |
//! | `9d:6` | 9 dice at the game's usual DR have 6 successes |
//! | `3d@5:1` | The same at DR 5 |
//! | `botch:1`, `botch:0` | The roll just made is botched, or is not |
//! | `face:4` | A die shows 4 |
//! | `of3:0` | The first of three things is picked |

use super::{Chance, Game, Observer};
use crate::model::scenario::Pool;
use crate::model::{Change, Node, Spec, Value};

pub struct Script<'a> {
    words: std::str::SplitWhitespace<'a>,
    usual_dr: i32,
}

impl<'a> Script<'a> {
    /// Lets `play` use the dice, which it must use up.
    #[track_caller]
    pub fn run<T>(text: &'a str, usual_dr: i32, play: impl FnOnce(&mut Self) -> T) -> T {
        let mut script = Self { words: text.split_whitespace(), usual_dr };
        let result = play(&mut script);
        assert_eq!(script.words.next(), None, "the rules never asked for this part of `{text}`");
        result
    }

    fn answer(&mut self, question: &str) -> i32 {
        let word = self.words.next().unwrap_or_else(|| panic!("the script ends before `{question}`"));
        let (scripted, answer) = word.split_once(':').unwrap();
        assert_eq!(question, scripted, "the rules ask one thing, and the script has `{word}`");
        answer.parse().unwrap()
    }
}

impl Chance for Script<'_> {
    fn successes(&mut self, pool: Pool) -> i32 {
        match pool {
            Pool { dice: ..=0, .. } => 0,
            Pool { dice, dr } if dr == self.usual_dr => self.answer(&format!("{dice}d")),
            Pool { dice, dr } => self.answer(&format!("{dice}d@{dr}")),
        }
    }

    fn botched(&mut self, _: Pool) -> bool {
        self.answer("botch") == 1
    }

    fn face(&mut self) -> i32 {
        self.answer("face")
    }

    fn pick(&mut self, count: usize) -> usize {
        if count == 1 { 0 } else { self.answer(&format!("of{count}")) as usize }
    }
}

impl<G: Game> Observer<G> for Script<'_> {
    fn see(&mut self, _: &G::State, _: G::Event) {}
}

/// A scenario in TOML, after changes such as `a.cover = 'light'; field.sight = 3`.
pub fn spec(scenario: &str, changes: &str) -> Spec {
    let mut tree = node(toml::Value::Table(scenario.parse().unwrap()));
    for (path, value) in changes.split(';').filter_map(|change| change.split_once('=')) {
        tree.apply(&Change { path: path.trim().into(), node: node(value.trim().parse().unwrap()) }).unwrap();
    }
    let (spec, diagnostics) = Spec::read(&tree);
    assert!(!diagnostics.has_errors(), "{diagnostics}");
    spec
}

fn node(value: toml::Value) -> Node {
    Node::from(match value {
        toml::Value::Integer(number) => Value::Whole(number),
        toml::Value::Boolean(flag) => Value::Flag(flag),
        toml::Value::String(text) => Value::Text(text),
        toml::Value::Array(items) => Value::List(items.into_iter().map(node).collect()),
        toml::Value::Table(table) => Value::Table(table.into_iter().map(|(k, v)| (k, node(v))).collect()),
        other => panic!("no rule takes {other}"),
    })
}

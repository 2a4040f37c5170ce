//! Scripted dice, for the tests of the rules.
//!
//! A script lists every question that the rules are to ask of chance, each with its answer. Any other
//! question fails the test, so a script pins the pools as well.
//!
//! | Word | Meaning |
//! | --- | --- |
//! | `9d:6` | 9 dice at the game's usual DR have 6 successes |
//! | `3d@5:1` | The same at DR 5 |
//! | `3d~ones:1` | The same with a reroll |
//! | `glitch:1` | The roll just made glitches. Without this word it does not |
//! | `botch:1`, `botch:0` | The roll just made is botched, or is not |
//! | `face:4` | A die shows 4 |
//! | `of3:0` | The first of three things is picked |

use super::{Chance, Game, Observer};
use model::scenario::Pool;
use model::spec::Reroll;
use model::{Change, Node, Spec, Value};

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

    /// Plays a whole game, and gives its last state and round.
    #[track_caller]
    pub fn play<G: Game>(game: &G, text: &'a str, usual_dr: i32) -> (G::State, i32) {
        let mut state = game.start();
        let round = Self::run(text, usual_dr, |dice| game.play(&mut state, dice)).unwrap();
        (state, round)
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
        let dr = if pool.dr == self.usual_dr { String::new() } else { format!("@{}", pool.dr) };
        let reroll = if pool.reroll == Reroll::None { String::new() } else { format!("~{}", pool.reroll) };
        if pool.dice > 0 { self.answer(&format!("{}d{dr}{reroll}", pool.dice)) } else { 0 }
    }

    fn botched(&mut self, _: Pool) -> bool {
        self.answer("botch") == 1
    }

    fn glitched(&mut self, _: Pool, _: i32) -> bool {
        self.words.clone().next().is_some_and(|word| word.starts_with("glitch")) && self.answer("glitch") == 1
    }

    fn total(&mut self, dice: i32, _: i32) -> i32 {
        (0..dice).map(|_| self.answer("face")).sum()
    }

    fn pick(&mut self, count: usize) -> usize {
        if count == 1 { 0 } else { self.answer(&format!("of{count}")) as usize }
    }
}

impl<State, Event> Observer<State, Event> for Script<'_> {
    fn see(&mut self, _: &State, _: Event) {}
}

/// A scenario in TOML, after changes such as `a.cover = 'light'; field.sight = 3`.
pub fn spec(scenario: &str, changes: &str) -> Spec {
    let (spec, diagnostics) = Spec::read(&tree(scenario, changes));
    assert!(!diagnostics.has_errors(), "{diagnostics}");
    spec
}

pub fn tree(scenario: &str, changes: &str) -> Node {
    let mut tree = node(toml::Value::Table(scenario.parse().unwrap()));
    for (path, value) in changes.split(';').filter_map(|change| change.split_once('=')) {
        // A table is laid over the old one, so that a test need name only what differs.
        let mut merged = tree.at(path.trim()).cloned().unwrap_or_default();
        merged.merge(node(value.trim().parse().unwrap()));
        tree.apply(&Change { path: path.trim().into(), node: merged }).unwrap();
    }
    tree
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

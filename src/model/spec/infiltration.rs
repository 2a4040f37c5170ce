//! A team, and the targets that it works through.

use super::Keys;
use crate::formula::is_in_word;
use crate::keys::{Field, Key, Reader, Scope, Shape, choice, dice, formula, key, pool, table, whole};
use crate::{Advice, Formula, Node, Placed, Value, limits};
use std::collections::BTreeMap;

choice! {
    pub enum Interrupts { Spare = "spare", Never = "never", Always = "always" }
    pub enum Lasts { Roll = "roll", Round = "round" }
}

table! {
    pub struct Team as "a key of the team" {
        /// The team retreats with this many boxes or fewer.
        retreat_at: i32 = whole(0, limits::BOXES).or(0),
        /// When it buys an interrupt: if that costs no turn (spare), never or always.
        interrupts: Interrupts = key().or("spare"),
    }

    pub struct Infiltrator as "a key of an infiltrator" {
        /// Its name, in paths and in the results.
        name: Option<Placed<String>> = key(),
        /// The unit that its pools are formulas of.
        unit: Option<Placed<String>> = key(),
        /// The pool that sizes the team's monitor; needed of those who enter.
        stealth: Option<Formula> = pool(),
        /// One who does not enter only supports, and is never perceived.
        enters: bool = key().or(true),
        /// False leaves it out of the run altogether.
        active: bool = key().or(true),
        /// A base and dice, such as "9+2d6".
        initiative: Initiative = key().required(),
        /// Its roll against sensors, by plane.
        hide: BTreeMap<String, Roll> = key(),
        /// Its roll to lead or to support, by plane.
        act: BTreeMap<String, Roll> = key(),
        /// Defense dice that it can buy with the team's initiative.
        interrupt: Option<Interrupt> = key(),
    }

    pub struct Target as "a key of a target" {
        /// Its name, in paths and in the results.
        name: Option<Placed<String>> = key(),
        /// Its leader's base and dice, such as "8+1d6".
        initiative: Initiative = key().required(),
        /// When it buys an interrupt: if that costs no turn (spare), never or always.
        interrupts: Interrupts = key().or("spare"),
        /// Defense dice that it can buy with its initiative.
        interrupt: Option<Interrupt> = key(),
        /// Whether the team starts on it with a full monitor.
        refresh: bool = key().or(false),
        /// What watches it.
        sensors: Vec<Placed<Sensor>> = key().required(),
        /// What the team's turns go against, in rotation.
        objectives: Vec<Placed<Objective>> = key(),
        /// The battle file that is played if the run goes loud here.
        loud: Option<Loud> = key(),
    }

    pub struct Sensor as "a key of a sensor" {
        /// Its name, in paths and in the results.
        name: Option<Placed<String>> = key(),
        /// The plane that it watches: physical, matrix, astral or any other.
        plane: Placed<String> = key().required(),
        /// Its dice.
        pool: i32 = dice().required(),
        /// The most successes that count.
        limit: Option<i32> = whole(1, limits::DICE),
        /// Its units; with 0 it is not there.
        count: i32 = whole(0, 10_000).or(1),
    }

    pub struct Objective as "a key of an objective" {
        /// Its name, in paths and in a trace.
        name: Option<Placed<String>> = key(),
        /// A covered plane.
        plane: Placed<String> = key().required(),
        /// Its own roll, in place of the guard's.
        resist: Option<Roll> = key(),
    }

    #[derive(Copy, PartialEq, Eq, Hash)]
    pub struct Interrupt as "a key of an interrupt" {
        /// Defense dice added.
        dice: i32 = dice().required(),
        /// Initiative that it costs the whole side.
        cost: i32 = whole(0, limits::INITIATIVE).or(5),
        /// Whether the dice last for one roll or for the round.
        lasts: Lasts = key().or("roll"),
    }

    pub struct LimitedRoll as "a key of a roll" {
        /// The dice.
        pool: Formula = pool().required(),
        /// The most successes that count.
        limit: Option<Formula> = Key { scope: Scope::Profile, ..whole(1, limits::DICE) },
    }
}

/// A pool, or a pool with a limit.
#[derive(Clone, Debug, Default)]
pub struct Roll(pub LimitedRoll);

impl Field for Roll {
    fn shape() -> Shape {
        Shape::Either(Box::new(Shape::Formula), Box::new(LimitedRoll::shape()))
    }

    fn read(node: &Node, key: &Key, reader: &mut Reader) -> Self {
        Self(match node.table() {
            Some(_) => LimitedRoll::read(node, key, reader),
            None => LimitedRoll { pool: reader.formula(node, &LimitedRoll::keys()[0]), limit: None },
        })
    }
}

/// A base, which may be a formula, plus the faces of some dice.
#[derive(Clone, Debug, Default)]
pub struct Initiative {
    pub base: Formula,
    pub dice: i32,
}

impl Field for Initiative {
    fn shape() -> Shape {
        Shape::Formula
    }

    fn read(node: &Node, key: &Key, reader: &mut Reader) -> Self {
        let (base, dice) = take_dice(&node.value.to_string());
        let base_key = Key { name: key.name, ..formula(Scope::Profile, limits::INITIATIVE) };
        let before = reader.diagnostics.0.len();
        let base = reader.formula(&Node::new(Value::Text(base), &node.place), &base_key);
        if reader.diagnostics.0.len() > before || dice > limits::INITIATIVE_DICE {
            reader.diagnostics.0.truncate(before);
            let help = format!(
                "write a base of up to {} and up to {} six-sided dice, like \"9+2d6\"",
                limits::INITIATIVE,
                limits::INITIATIVE_DICE
            );
            reader.diagnostics.error(
                &node.place,
                format!("{} is not an initiative", node.value.describe()),
                help,
            );
            return Self::default();
        }
        Self { base, dice }
    }
}

/// Replaces each added term like `2d6` with 0, and counts those dice.
fn take_dice(text: &str) -> (String, i32) {
    let (mut dice, mut depth) = (0_i32, 0);
    let terms = text.split('+').map(|term| {
        let term = term.trim();
        let (word, rest) = term.split_at(term.find(|c| !is_in_word(c)).unwrap_or(term.len()));
        let count = word.strip_suffix("d6").or(word.strip_suffix("D6"));
        let count = count.and_then(|count| if count.is_empty() { Some(1) } else { count.parse().ok() });
        let is_added = depth == 0 && (rest.is_empty() || rest.trim_start().starts_with('-'));
        depth += term.matches('(').count() as isize - term.matches(')').count() as isize;
        match count.filter(|_| is_added) {
            Some(count) => {
                dice = dice.saturating_add(count);
                format!("0{rest}")
            }
            None => term.into(),
        }
    });
    (terms.collect::<Vec<_>>().join("+"), dice)
}

/// The keys of a whole battle. They stay a tree, since its vars depend on how the run went loud.
#[derive(Clone, Debug, Default)]
pub struct Loud(pub Node);

impl Field for Loud {
    fn shape() -> Shape {
        Shape::Either(Box::new(Shape::Text), Box::new(Keys::shape()))
    }

    fn read(node: &Node, _: &Key, reader: &mut Reader) -> Self {
        if node.table().is_none() {
            let help = Advice::ChooseBattle
                .or("name a battle file in the scenario, or with --set: loud = \"fight.toml\"");
            reader.diagnostics.error(
                &node.place,
                format!("no battle was read from {}", node.value.describe()),
                help,
            );
        }
        Self(node.clone())
    }
}

/// The name of a list's element: its own, or else its position.
pub fn name_or_number(name: &Option<Placed<String>>, index: usize) -> String {
    name.as_ref().map_or_else(|| (index + 1).to_string(), |name| name.value.clone())
}

#[cfg(test)]
mod tests {
    use super::take_dice;

    #[test]
    fn takes_only_dice_that_are_added() {
        assert_eq!(take_dice("9+2d6"), ("9+0".into(), 2));
        assert_eq!(take_dice("d6 - 1 + alert + 2D6"), ("0 - 1+alert+0".into(), 3));
        for other in ["9-2d6", "2d6*2", "2*(1+2d6+1)", "9+d", "9+2d8"] {
            assert_eq!(take_dice(other).1, 0, "{other}");
        }
    }
}

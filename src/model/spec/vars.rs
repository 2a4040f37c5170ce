//! The names that formulas use: the scenario's vars, and its talents.

use super::{ATTRIBUTES, Derived, Talents, unit::UnitKeys};
use crate::model::keys::{Field, Key, Reader, Shape, whole};
use crate::model::{Node, formula::is_in_word, limits};

/// The `[vars]` table, which [`read_names`] has read before any other key.
#[derive(Clone, Debug, Default)]
pub struct Vars;

impl Field for Vars {
    fn shape() -> Shape {
        Shape::map_of(Shape::Whole)
    }

    fn read(node: &Node, key: &Key, reader: &mut Reader) -> Self {
        reader.expect_table(node, key);
        Self
    }
}

/// Teaches the reader every name, since any other key may use them.
pub fn read_names(tree: &Node, reader: &mut Reader) {
    let talents = tree.get("rules").and_then(|rules| rules.get("talents"));
    for (name, talent) in talents.into_iter().flat_map(Node::entries) {
        check_name(name, talent, "a talent", reader);
    }
    let talents = Talents::names(talents).filter(|name| clash(name).is_none());
    reader.stats = ATTRIBUTES.into_iter().chain(talents).map(String::from).collect();

    let mut waiting: Vec<_> = tree.get("vars").into_iter().flat_map(Node::entries).collect();
    if let Some((_, extra)) = waiting.get(limits::VARS) {
        reader.diagnostics.error(
            &extra.key,
            format!("there may be {} vars at most", limits::VARS),
            "take some out",
        );
        // Stand-ins, so that errors about unknown names do not bury this one.
        reader.vars.extend(waiting.drain(limits::VARS..).map(|(name, _)| (name.into(), 1)));
    }
    waiting.retain(|(name, var)| check_name(name, var, "a var", reader));
    let key = whole(-limits::VAR, limits::VAR).describing("a var", Shape::Whole, "");
    while !waiting.is_empty() {
        let waits = |var: &Node| {
            let words = var.text().unwrap_or("").split(|c| !is_in_word(c));
            words.into_iter().any(|word| waiting.binary_search_by_key(&word, |(name, _)| name).is_ok())
        };
        let (later, ready): (Vec<_>, Vec<_>) = waiting.iter().partition(|(_, var)| waits(var));
        if ready.is_empty() {
            for (name, var) in later {
                let message = format!("`{name}` goes round in a circle of vars");
                reader.diagnostics.error(&var.place, message, "make one of them a plain number");
                reader.vars.insert(name.into(), 1);
            }
            return;
        }
        for (name, var) in ready {
            let value = i32::read(var, &key, reader);
            reader.vars.insert(name.into(), value);
        }
        waiting = later;
    }
}

fn check_name(name: &str, node: &Node, what: &str, reader: &mut Reader) -> bool {
    let problem = clash(name).or(reader.stats.iter().any(|stat| stat == name).then_some("it is a talent"));
    if let Some(problem) = problem {
        reader.diagnostics.error(
            &node.key,
            format!("{what} cannot be named `{name}`: {problem}"),
            "choose another name",
        );
    }
    problem.is_none()
}

fn clash(name: &str) -> Option<&'static str> {
    if !name.chars().all(is_in_word) || !name.starts_with(|c: char| !c.is_ascii_digit()) {
        Some("a name in a formula has letters, digits and `_`, and starts with no digit")
    } else if Derived::names().chain(["min", "max"]).any(|formula| formula == name) {
        Some("it is a formula")
    } else if ATTRIBUTES.contains(&name) {
        Some("it is an attribute")
    } else {
        UnitKeys::keys().iter().any(|key| key.name == name).then_some("it is a key of a unit")
    }
}

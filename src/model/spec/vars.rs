//! The names that formulas use: the scenario's vars, talents, conditions, counters, tags and units.

use super::{ATTRIBUTES, Derived, Talents};
use crate::formula::is_in_word;
use crate::keys::{Field, Key, Reader, Shape, whole};
use crate::{Node, Place, limits};

/// The keys that a unit has always had. A talent or a var wins over any that was added since.
const FIRST_UNIT_KEYS: [&str; 6] = ["name", "like", "tier", "exempt", "equipment", "abilities"];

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
    read_talents(tree, reader);
    read_vars(tree, reader);
    read_labels(tree, reader);
}

fn read_talents(tree: &Node, reader: &mut Reader) {
    let talents = tree.get("rules").and_then(|rules| rules.get("talents"));
    for (name, talent) in talents.into_iter().flat_map(Node::entries) {
        check_name(name, talent, "a talent", reader);
    }
    let talents = Talents::names(talents).filter(|name| clash(name).is_none());
    reader.names.stats = ATTRIBUTES.into_iter().chain(talents).map(String::from).collect();
}

fn read_vars(tree: &Node, reader: &mut Reader) {
    let mut waiting: Vec<_> = tree.get("vars").into_iter().flat_map(Node::entries).collect();
    if let Some((_, extra)) = waiting.get(limits::VARS) {
        reader.diagnostics.error(
            &extra.key,
            format!("there may be {} vars at most", limits::VARS),
            "take some out",
        );
        // Stand-ins, so that errors about unknown names do not bury this one.
        reader.names.vars.extend(waiting.drain(limits::VARS..).map(|(name, _)| (name.into(), 1)));
    }
    waiting.retain(|(name, var)| check_name(name, var, "a var", reader));
    let key = whole(-limits::VAR, limits::VAR).describing("a var", Shape::Whole, "");
    // Kahn's algorithm: a var is read once all that it names have been.
    let (mut needs, mut users) = (vec![0; waiting.len()], vec![Vec::new(); waiting.len()]);
    for (index, (_, var)) in waiting.iter().enumerate() {
        for word in var.text().unwrap_or("").split(|c| !is_in_word(c)) {
            if let Ok(named) = waiting.binary_search_by_key(&word, |(name, _)| name) {
                needs[index] += 1;
                users[named].push(index);
            }
        }
    }
    let mut ready = Vec::from_iter((0..waiting.len()).rev().filter(|index| needs[*index] == 0));
    while let Some(index) = ready.pop() {
        let (name, var) = waiting[index];
        let value = i32::read(var, &key, reader);
        reader.names.vars.insert(name.into(), value);
        for &user in &users[index] {
            needs[user] -= 1;
            ready.extend((needs[user] == 0).then_some(user));
        }
    }
    for ((name, var), _) in waiting.into_iter().zip(needs).filter(|(_, needs)| *needs > 0) {
        let message = format!("`{name}` goes round in a circle of vars");
        reader.diagnostics.error(&var.place, message, "make one of them a plain number");
        reader.names.vars.insert(name.into(), 1);
    }
}

/// The names of what a unit is, or has.
fn read_labels(tree: &Node, reader: &mut Reader) {
    let entries = |table: &str| tree.get(table).into_iter().flat_map(Node::entries);
    let is_free = |name: &str, place: &Place, what: &str, reader: &mut Reader| {
        let problem =
            misspelling(name).or(reader.names.is_taken(name).then_some("a formula knows that name already"));
        problem.inspect(|problem| refuse(name, place, what, problem, reader)).is_none()
    };
    for (id, condition) in entries("conditions") {
        if is_free(id, &condition.key, "a condition", reader) {
            reader.names.conditions.insert(id.into());
        }
    }
    for (id, counter) in entries("counters") {
        if is_free(id, &counter.key, "a counter", reader) {
            reader.names.counters.insert(id.into());
        }
    }
    for tag in entries("units")
        .filter_map(|(_, unit)| unit.get("tags"))
        .flat_map(|tags| tags.items().iter().chain([tags]))
    {
        let is_talent = reader.names.stats.iter().any(|stat| stat == "tags");
        let Some(name) = tag.text().filter(|name| !is_talent && !reader.names.tags.contains(*name)) else {
            continue;
        };
        if is_free(name, &tag.place, "a tag", reader) {
            reader.names.tags.insert(name.into());
        }
    }
    reader.names.units = entries("units").map(|(id, _)| id.into()).collect();
}

fn check_name(name: &str, node: &Node, what: &str, reader: &mut Reader) -> bool {
    let problem =
        clash(name).or(reader.names.stats.iter().any(|stat| stat == name).then_some("it is a talent"));
    problem.inspect(|problem| refuse(name, &node.key, what, problem, reader)).is_none()
}

fn refuse(name: &str, place: &Place, what: &str, problem: &str, reader: &mut Reader) {
    reader.diagnostics.error(
        place,
        format!("{what} cannot be named `{name}`: {problem}"),
        "choose another name",
    );
}

fn misspelling(name: &str) -> Option<&'static str> {
    let is_word = name.chars().all(is_in_word) && name.starts_with(|c: char| !c.is_ascii_digit());
    (!is_word).then_some("a name in a formula has letters, digits and `_`, and starts with no digit")
}

fn clash(name: &str) -> Option<&'static str> {
    if let Some(problem) = misspelling(name) {
        Some(problem)
    } else if Derived::names().chain(["min", "max"]).any(|formula| formula == name) {
        Some("it is a formula")
    } else if ATTRIBUTES.contains(&name) {
        Some("it is an attribute")
    } else {
        FIRST_UNIT_KEYS.contains(&name).then_some("it is a key of a unit")
    }
}

//! Dotted paths into a scenario's keys, such as `targets.lab.sensors.guards.count`.

mod campaign;

use super::diagnostic::Vagueness;
use super::keys::{Field, Shape};
use super::spec::{ATTRIBUTES, Keys, Kind, Talents};
use super::{Diagnostic, Node, Place, Value, did_you_mean, nearest};
use crate::Part;

/// A value to put at a path, or to take away from it.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    pub path: String,
    pub node: Node,
}

impl Change {
    pub fn new(path: impl Into<String>, value: impl Into<Value>) -> Self {
        Self { path: path.into(), node: value.into().into() }
    }

    /// Takes away what the files give at a path.
    pub fn unset(path: &str, place: &Place) -> Self {
        Self { path: path.trim().into(), node: Node::new(Value::Unset, place) }
    }

    /// The `map.grid` that this change gives, if it gives one.
    pub fn grid_mut(&mut self) -> Option<&mut Node> {
        match self.path.rsplit('.').map(str::trim).collect::<Vec<_>>()[..] {
            ["grid", "map", ..] => Some(&mut self.node),
            ["map", ..] => self.node.get_mut("grid"),
            _ => None,
        }
    }

    /// Every value of a tree as a change of its own. Lists stay whole, as they do in a merge.
    pub fn all_of(tree: &Node) -> Vec<Self> {
        let changes = tree.entries().flat_map(|(key, node)| match node.table() {
            Some(_) => Self::all_of(node)
                .into_iter()
                .map(|c| Self { path: format!("{key}.{}", c.path), ..c })
                .collect(),
            None => vec![Self { path: key.into(), node: node.clone() }],
        });
        changes.collect()
    }
}

impl std::fmt::Display for Change {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        match &self.node.value {
            Value::Unset => write!(f, "unset {}", self.path),
            value => write!(f, "{}={value}", self.path),
        }
    }
}

impl Node {
    /// Lays a change over the tree. A path that does not fit this scenario leaves it as it was.
    pub fn apply(&mut self, change: &Change) -> Result<(), Diagnostic> {
        let steps: Vec<_> = change.path.split('.').map(str::trim).collect();
        match self.is_of_kind("campaign") {
            true => campaign::apply(self, &steps, change),
            false => self.apply_within(&steps, &Keys::shape(), change),
        }
    }

    /// The same for the last `steps` of its path, in a tree of this shape.
    fn apply_within(&mut self, steps: &[&str], shape: &Shape, change: &Change) -> Result<(), Diagnostic> {
        // A rule of play holds in the battle that follows going loud too. Its builds keep their own budgets.
        let is_rule = matches!(steps[..], ["rules", table, ..] if !["build", "talents"].contains(&table));
        if change.node.value == Value::Unset {
            self.unset(steps, 0).map_err(|misfit| misfit.of(change))?;
            self.battles_mut().filter(|_| is_rule).for_each(|loud| _ = loud.take_away(change));
            return Ok(());
        }
        if let Some(items) = self.list_to_extend(&steps.join("."), &change.node) {
            items.push(change.node.clone());
            return Ok(());
        }
        let walk = Walk { root: self, steps, adds_whole: change.node.table().is_some() };
        walk.check(0, Some(self), shape).map_err(|misfit| misfit.of(change))?;
        self.battles_mut()
            .filter(|loud| is_rule && loud.table().is_some())
            .try_for_each(|loud| loud.apply(change))?;
        let mut node = self;
        for step in steps {
            node = node.child_mut(step, &change.node);
        }
        *node = change.node.clone();
        Ok(())
    }

    /// The list that a change adds to: its path ends in the name that its table would have there.
    fn list_to_extend(&mut self, path: &str, table: &Node) -> Option<&mut Vec<Node>> {
        let (list, step) = path.rsplit_once('.').filter(|_| self.at(path).is_none())?;
        let Value::List(items) = &mut self.at_mut(list)?.value else { return None };
        let name = table.table()?.get("name").map(|name| name.value.to_string());
        (name.unwrap_or((items.len() + 1).to_string()) == step).then_some(items)
    }

    /// Removes the value at a change's path from this tree alone, and not from the battles in it.
    pub fn take_away(&mut self, change: &Change) -> Result<(), Diagnostic> {
        let steps: Vec<_> = change.path.split('.').map(str::trim).collect();
        self.unset(&steps, 0).map_err(|misfit| misfit.of(change))
    }

    /// Removes a key of a table, or an element of a list. An id in a list goes by itself.
    fn unset(&mut self, steps: &[&str], at: usize) -> Result<(), Misfit> {
        let (step, is_last) = (steps[at], at + 1 == steps.len());
        let elements = self.items().iter().zip(self.item_names());
        let elements = elements.map(|(item, name)| item.text().map_or(name, String::from));
        let names: Vec<_> = self.entries().map(|(key, _)| key.to_string()).chain(elements).collect();
        let Some(position) = names.iter().position(|name| name == step) else {
            let misfit = Misfit::unknown(steps, at, &names);
            let help = match misfit.vagueness {
                Vagueness::Typo => misfit.help,
                _ => "only a value that a file gives can be taken away".into(),
            };
            return Err(Misfit { help, ..misfit });
        };
        match &mut self.value {
            Value::List(items) if is_last => _ = items.remove(position),
            Value::List(items) => items[position].unset(steps, at + 1)?,
            _ if is_last => _ = self.remove(step),
            _ => self.get_mut(step).map_or(Ok(()), |child| child.unset(steps, at + 1))?,
        }
        Ok(())
    }

    /// Each target's `loud`.
    pub fn battles_mut(&mut self) -> impl Iterator<Item = &mut Node> {
        let targets = match self.get_mut("targets").map(|targets| &mut targets.value) {
            Some(Value::List(targets)) => &mut targets[..],
            _ => &mut [],
        };
        targets.iter_mut().filter_map(|target| target.get_mut("loud"))
    }

    /// The value that the file gives at a path.
    pub fn at(&self, path: &str) -> Option<&Node> {
        path.split('.').try_fold(self, |node, step| node.child(step))
    }

    pub fn at_mut(&mut self, path: &str) -> Option<&mut Node> {
        path.split('.').try_fold(self, |node, step| {
            node.child(step)?;
            Some(node.child_mut(step, &Node::default()))
        })
    }

    /// What a path calls each element of a list: its `name`, or else its position from 1.
    pub fn item_names(&self) -> impl Iterator<Item = String> {
        let name = |(index, item): (usize, &Node)| {
            item.get("name").map_or((index + 1).to_string(), |n| n.value.to_string())
        };
        self.items().iter().enumerate().map(name)
    }

    fn child(&self, step: &str) -> Option<&Node> {
        self.get(step).or_else(|| self.items().get(self.item_names().position(|name| name == step)?))
    }

    fn child_mut(&mut self, step: &str, cause: &Node) -> &mut Node {
        let position = self.item_names().position(|name| name == step);
        if position.is_none() && self.table().is_none() {
            // Only a roll has keys that its short form hides.
            let pool = std::mem::replace(self, Node::new(Value::default(), &cause.key));
            self.insert("pool", pool);
        }
        match (&mut self.value, position) {
            (Value::List(items), Some(position)) => &mut items[position],
            (Value::Table(table), _) => {
                table.entry(step.into()).or_insert_with(|| Node::new(Value::default(), &cause.key))
            }
            _ => unreachable!("anything but a list with this element was made a table"),
        }
    }
}

/// Follows a path through a tree and the description of its keys, side by side.
struct Walk<'a> {
    root: &'a Node,
    steps: &'a [&'a str],
    adds_whole: bool,
}

/// Why a path does not fit.
struct Misfit {
    problem: String,
    help: String,
    vagueness: Vagueness,
}

impl Misfit {
    fn new(problem: impl Into<String>, help: impl Into<String>) -> Self {
        Self { problem: problem.into(), help: help.into(), vagueness: Vagueness::Ordinary }
    }

    fn of(self, change: &Change) -> Diagnostic {
        let message =
            format!("the change to `{path}` does not fit: {}", self.problem, path = Part::Path(&change.path));
        Diagnostic { vagueness: self.vagueness, ..Diagnostic::error(&change.node.key, message, self.help) }
    }

    /// The step at `at` is none of the `known` ones.
    fn unknown(steps: &[&str], at: usize, known: &[String]) -> Self {
        let (step, known) = (steps[at], known.iter().map(String::as_str));
        let within =
            if at == 0 { "a scenario".into() } else { format!("`{}`", Part::Path(&steps[..at].join("."))) };
        let vagueness = nearest(step, known.clone()).map_or(Vagueness::Ordinary, |_| Vagueness::Typo);
        Self { problem: format!("{within} has no `{step}`"), help: did_you_mean(step, known), vagueness }
    }
}

impl Walk<'_> {
    fn check(&self, at: usize, node: Option<&Node>, shape: &Shape) -> Result<(), Misfit> {
        let Some(&step) = self.steps.get(at) else { return Ok(()) };
        let (child, parent) = (node.and_then(|node| node.child(step)), self.steps[..at].join("."));
        let unknown = |known: Vec<String>| Err(Misfit::unknown(self.steps, at, &known));
        match shape {
            Shape::Either(short, long) => match (&**short, node) {
                (Shape::Text, Some(battle)) => {
                    Walk { root: battle, steps: &self.steps[at..], ..*self }.check(0, node, long)
                }
                (Shape::Text, None) => unknown(Vec::new()),
                _ => self.check(at, node, long),
            },
            Shape::List(element) if child.is_some() && matches!(**element, Shape::Table(..)) => {
                self.check(at + 1, child, element)
            }
            Shape::List(element) if matches!(**element, Shape::Table(..)) => {
                unknown(node.into_iter().flat_map(Node::item_names).collect())
            }
            Shape::Table(keys, rest) => {
                if at == 0 {
                    self.check_kind(step)?;
                }
                if let Some(key) = keys().iter().find(|key| key.name == step) {
                    return self.check(at + 1, child, &key.shape);
                }
                let ids = rest.as_ref().map_or(Some(Vec::new()), |_| self.ids(at, node));
                match (ids, rest) {
                    (ids, Some(rest)) if ids.as_ref().is_none_or(|ids| ids.iter().any(|id| id == step)) => {
                        self.check(at + 1, child, rest)
                    }
                    (ids, _) => unknown(
                        keys().iter().map(|key| key.name.into()).chain(ids.into_iter().flatten()).collect(),
                    ),
                }
            }
            _ => Err(Misfit::new(
                format!("`{parent}` is one value, with no keys in it"),
                format!("end the path at `{parent}`"),
            )),
        }
    }

    /// The ids that may stand at this step, unless any may. A misspelt id must not add a new thing
    /// that nothing uses, so only a path that says what the new thing is may add one.
    fn ids(&self, at: usize, node: Option<&Node>) -> Option<Vec<String>> {
        let ids_of =
            |node: Option<&Node>| node.into_iter().flat_map(Node::entries).map(|(id, _)| id.into()).collect();
        let adds = matches!(self.steps[at + 1..], ["like" | "attribute"])
            || self.adds_whole && at + 1 == self.steps.len();
        match self.steps[..at] {
            ["a" | "b" | "party", "units"] | ["a" | "b", "squads", _, "units"] => {
                Some(ids_of(self.root.get("units")))
            }
            ["units", _] => Some(
                ATTRIBUTES
                    .into_iter()
                    .chain(Talents::names(self.root.at("rules.talents")))
                    .map(String::from)
                    .collect(),
            ),
            ["units" | "equipment" | "abilities" | "conditions" | "counters" | "vars"]
            | ["rules", "talents"]
            | ["a" | "b", "squads"]
                if !adds =>
            {
                Some(ids_of(node))
            }
            _ => None,
        }
    }

    fn check_kind(&self, step: &str) -> Result<(), Misfit> {
        let owner = match step {
            "a" | "b" | "field" => Kind::Battle,
            "check" => Kind::Check,
            "team" | "infiltrators" | "targets" | "planes" => Kind::Infiltration,
            "party" | "stages" => Kind::Campaign,
            "include" | "unset" | "columns" => {
                return Err(Misfit::new(format!("`{step}` is read before any change"), "edit the file"));
            }
            _ => return Ok(()),
        };
        match self.root.get("kind").and_then(Node::text) {
            Some(kind) if !kind.eq_ignore_ascii_case(&owner.to_string()) => Err(Misfit {
                problem: format!("a scenario of the kind `{kind}` has no `{step}`"),
                help: match self.root.is_of_kind("campaign") {
                    true => format!("name its stage first: stages.NAME.{}", self.steps.join(".")),
                    false => format!("use it on a scenario with kind = \"{owner}\""),
                },
                vagueness: Vagueness::OtherKind,
            }),
            _ => Ok(()),
        }
    }
}

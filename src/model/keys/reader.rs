//! Reads values out of a tree. A bad one leaves a fault and a stand-in, so that reading goes on.

use super::{Field, Key, Names, Scope};
use crate::formula::{self, Term};
use crate::{Diagnostics, Formula, Node, Value, did_you_mean};

#[derive(Default)]
pub struct Reader {
    pub diagnostics: Diagnostics,
    pub names: Names,
}

impl Reader {
    /// The value of one key of a table, or its default.
    #[inline(never)]
    pub fn field<T: Field>(&mut self, table: &Node, key: &Key) -> T {
        if let Some(node) = table.get(key.name) {
            let before = self.diagnostics.0.len();
            let value = T::read(node, key, self);
            // The default stands in for a bad value, so that one mistake does not draw a second error.
            return match &key.default {
                Some(default) if self.diagnostics.0.len() > before => T::read(default, key, self),
                _ => value,
            };
        }
        if key.required {
            self.missing(table, key);
            return T::default();
        }
        match &key.default {
            Some(default) => T::read(default, key, self),
            None => T::absent(key, self),
        }
    }

    fn missing(&mut self, table: &Node, key: &Key) {
        let help = format!("add `{} = ...`. {}", key.name, key.help);
        self.diagnostics.error(&table.key, format!("`{}` is missing here", key.name), help);
    }

    /// Reads a stand-in, whose own faults would only confuse.
    pub fn quietly<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.diagnostics.0.len();
        let value = read(self);
        self.diagnostics.0.truncate(before);
        value
    }

    pub fn mismatch<T: Default>(&mut self, node: &Node, key: &Key, wanted: &str, example: &str) -> T {
        let message = format!("{} must be {wanted}, and this is {}", subject(key), node.value.describe());
        self.diagnostics.error(&node.place, message, format!("write it like {example}"));
        T::default()
    }

    pub fn expect_table(&mut self, node: &Node, key: &Key) -> bool {
        node.table().is_some() || self.mismatch(node, key, "a table", "{ key = value }")
    }

    pub fn refuse_unknown(&mut self, table: &Node, noun: &str, known: &mut dyn Iterator<Item = &str>) {
        let known = Vec::from_iter(known);
        for (name, node) in table.entries().filter(|(name, _)| !known.contains(name)) {
            self.diagnostics.error(
                &node.key,
                format!("`{name}` is not {noun}"),
                did_you_mean(name, known.iter().copied()),
            );
        }
    }

    /// A table without the keys that are not among these, each of which is an error.
    pub fn only_known(&mut self, table: &Node, noun: &str, keys: &[Key]) -> Node {
        self.refuse_unknown(table, noun, &mut keys.iter().map(|key| key.name));
        let mut known = table.clone();
        known
            .table_mut()
            .into_iter()
            .for_each(|it| it.retain(|name, _| keys.iter().any(|key| key.name == name)));
        known
    }

    /// The index of the word that was chosen, in any letter case.
    pub fn choice(&mut self, node: &Node, key: &Key, words: &[&str]) -> usize {
        let word = node.value.to_string();
        words.iter().position(|known| known.eq_ignore_ascii_case(word.trim())).unwrap_or_else(|| {
            let message = format!("`{}` cannot be {}", key.name, node.value.describe());
            self.diagnostics.error(&node.place, message, did_you_mean(&word, words.iter().copied()));
            0
        })
    }

    pub fn whole(&mut self, node: &Node, key: &Key) -> i64 {
        let number = match &node.value {
            Value::Whole(number) => Some(*number),
            Value::Text(text) => self.parse(node, text, Scope::Vars).and_then(|term| {
                let formula = Formula { term, text: text.clone(), place: node.place.clone() };
                self.diagnostics.keep(formula.value(&[]).map(i64::from).map_err(Diagnostics::from))
            }),
            _ => self.mismatch(node, key, "a whole number", "3"),
        };
        number.map_or(key.bounds.0.max(0), |number| self.bounded(number, node, key))
    }

    fn bounded(&mut self, number: i64, node: &Node, key: &Key) -> i64 {
        let (least, most) = key.bounds;
        if !(least..=most).contains(&number) {
            let limit =
                if number < least { format!("the least is {least}") } else { format!("the limit is {most}") };
            let message = format!("{} is {number}, and {limit}", subject(key));
            self.diagnostics.error(&node.place, message, format!("use a number from {least} to {most}"));
        }
        number.clamp(least, most)
    }

    pub fn formula(&mut self, node: &Node, key: &Key) -> Formula {
        let term = match &node.value {
            Value::List(items) if key.scope > Scope::Vars && items.len() == 5 => {
                Term::ByTier(items.iter().map(|item| self.term(item, key)).collect())
            }
            Value::List(items) if key.scope > Scope::Vars => {
                let message = format!("a list by tier has five values, and this has {}", items.len());
                self.diagnostics.error(&node.place, message, "give one for each tier: [1, 2, 2, 3, 4]");
                Term::default()
            }
            _ => self.term(node, key),
        };
        Formula { term, text: node.value.to_string(), place: node.place.clone() }
    }

    fn term(&mut self, node: &Node, key: &Key) -> Term {
        let plain = match &node.value {
            Value::Whole(number) => *number,
            Value::Text(text) => match text.trim().parse() {
                Ok(number) => number,
                Err(_) => return self.parse(node, text, key.scope).unwrap_or(Term::Number(1)),
            },
            _ => return self.mismatch(node, key, "a whole number or a formula", "3 or \"body + 1\""),
        };
        Term::Number(self.bounded(plain, node, key) as i32)
    }

    fn parse(&mut self, node: &Node, text: &str, scope: Scope) -> Option<Term> {
        let parsed =
            formula::parse(text, scope >= Scope::Play, &|name, span| self.names.meaning(name, span, scope));
        parsed
            .map_err(|error| {
                self.diagnostics.error(&node.place.within(text, error.span), error.message, error.help)
            })
            .ok()
    }
}

/// A key that the file names itself goes by a phrase, such as "a talent".
fn subject(key: &Key) -> String {
    if key.name.contains(' ') { key.name.into() } else { format!("`{}`", key.name) }
}

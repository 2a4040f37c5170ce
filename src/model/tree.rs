//! The keys of a scenario as they were written, each with its place, whatever the file's format.

use super::Place;
use std::collections::BTreeMap;
use std::fmt;

#[derive(Clone, Debug, Default)]
pub struct Node {
    pub value: Value,
    /// Where the value stands.
    pub place: Place,
    /// Where its key stands.
    pub key: Place,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Whole(i64),
    Fraction(f64),
    Flag(bool),
    Text(String),
    List(Vec<Node>),
    /// Sorted, so that the order in which keys were written cannot change a result.
    Table(BTreeMap<String, Node>),
    /// Only in a change, which then takes a value away. No scenario holds it.
    Unset,
}

impl Default for Value {
    fn default() -> Self {
        Self::Table(BTreeMap::new())
    }
}

impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

impl Node {
    pub fn new(value: impl Into<Value>, place: &Place) -> Self {
        Self { value: value.into(), place: place.clone(), key: place.clone() }
    }

    pub fn table(&self) -> Option<&BTreeMap<String, Node>> {
        if let Value::Table(table) = &self.value { Some(table) } else { None }
    }

    pub fn table_mut(&mut self) -> Option<&mut BTreeMap<String, Node>> {
        if let Value::Table(table) = &mut self.value { Some(table) } else { None }
    }

    /// The elements of a list. Anything else has none.
    pub fn items(&self) -> &[Node] {
        if let Value::List(items) = &self.value { items } else { &[] }
    }

    /// The keys and values of a table. Anything else has none.
    pub fn entries(&self) -> impl Iterator<Item = (&str, &Node)> {
        self.table().into_iter().flatten().map(|(key, node)| (key.as_str(), node))
    }

    pub fn text(&self) -> Option<&str> {
        if let Value::Text(text) = &self.value { Some(text) } else { None }
    }

    pub fn get(&self, key: &str) -> Option<&Node> {
        self.table()?.get(key)
    }

    pub fn get_mut(&mut self, key: &str) -> Option<&mut Node> {
        self.table_mut()?.get_mut(key)
    }

    pub fn insert(&mut self, key: &str, node: Node) {
        self.table_mut().map(|table| table.insert(key.into(), node));
    }

    pub fn remove(&mut self, key: &str) -> Option<Node> {
        self.table_mut()?.remove(key)
    }

    /// Lays `over` on this node: tables merge key by key, and all else is replaced whole.
    pub fn merge(&mut self, over: Node) {
        match (&mut self.value, over.value) {
            (Value::Table(table), Value::Table(entries)) => {
                for (key, node) in entries {
                    table.entry(key).or_default().merge(node);
                }
            }
            (value, replacement) => *value = replacement,
        }
        (self.place, self.key) = (over.place.or(&self.place).clone(), over.key.or(&self.key).clone());
    }

    pub fn to_json(&self) -> serde_json::Value {
        match &self.value {
            Value::Whole(number) => (*number).into(),
            Value::Fraction(number) => (*number).into(),
            Value::Flag(flag) => (*flag).into(),
            Value::Text(text) => text.as_str().into(),
            Value::List(items) => items.iter().map(Node::to_json).collect(),
            Value::Table(table) => table.iter().map(|(key, node)| (key.clone(), node.to_json())).collect(),
            Value::Unset => serde_json::Value::Null,
        }
    }
}

impl Value {
    pub fn to_toml(&self) -> toml::Value {
        match self {
            Self::Whole(number) => (*number).into(),
            Self::Fraction(number) => (*number).into(),
            Self::Flag(flag) => (*flag).into(),
            Self::Text(text) => text.as_str().into(),
            Self::List(items) => toml::Value::Array(items.iter().map(|item| item.value.to_toml()).collect()),
            Self::Table(table) => toml::Value::Table(
                table.iter().map(|(key, node)| (key.clone(), node.value.to_toml())).collect(),
            ),
            Self::Unset => "unset".into(),
        }
    }

    /// What kind of value this is, for a message.
    pub fn describe(&self) -> String {
        match self {
            Self::List(_) => "a list".into(),
            Self::Table(_) => "a table".into(),
            value => format!("`{}`", value.to_toml()),
        }
    }
}

/// As it would be typed after `--set PATH=`.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Text(text) => f.write_str(text),
            value => write!(f, "{}", value.to_toml()),
        }
    }
}

impl From<i32> for Value {
    fn from(number: i32) -> Self {
        Self::Whole(number.into())
    }
}

impl From<bool> for Value {
    fn from(flag: bool) -> Self {
        Self::Flag(flag)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<Value> for Node {
    fn from(value: Value) -> Self {
        Self { value, ..Self::default() }
    }
}

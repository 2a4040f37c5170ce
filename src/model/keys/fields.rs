//! How each plain type is read.

use super::{Key, Reader, Shape};
use crate::{Formula, Node, Placed, Value};
use std::collections::BTreeMap;

/// A type that a key's value can be read into.
pub trait Field: Default {
    fn shape() -> Shape;

    fn read(node: &Node, key: &Key, reader: &mut Reader) -> Self;

    /// The value of a key that was left out and has no default.
    fn absent(_key: &Key, _reader: &mut Reader) -> Self {
        Self::default()
    }
}

macro_rules! plain_fields {
    ($($type:ty: $shape:expr, |$node:ident, $key:ident, $reader:ident| $read:expr;)*) => {$(
        impl Field for $type {
            fn shape() -> Shape {
                $shape
            }

            fn read($node: &Node, $key: &Key, $reader: &mut Reader) -> Self {
                $read
            }
        }
    )*};
}

plain_fields! {
    i32: Shape::Whole, |node, key, reader| reader.whole(node, key) as i32;
    u64: Shape::Whole, |node, key, reader| reader.whole(node, key) as u64;
    Formula: Shape::Formula, |node, key, reader| reader.formula(node, key);
    f64: Shape::Fraction, |node, key, reader| match node.value {
        Value::Whole(number) => number as f64,
        Value::Fraction(number) if number.is_finite() => number,
        _ => reader.mismatch(node, key, "a number", "0.45"),
    };
    bool: Shape::Flag, |node, key, reader| match &node.value {
        Value::Flag(flag) => *flag,
        Value::Text(text) if text.eq_ignore_ascii_case("true") => true,
        Value::Text(text) if text.eq_ignore_ascii_case("false") => false,
        _ => reader.mismatch(node, key, "true or false", "true"),
    };
    String: Shape::Text, |node, key, reader| match &node.value {
        Value::Text(_) | Value::Whole(_) => node.value.to_string(),
        _ => reader.mismatch(node, key, "a text", "\"this\", in straight quotes"),
    };
}

impl<T: Field> Field for Option<T> {
    fn shape() -> Shape {
        T::shape()
    }

    fn read(node: &Node, key: &Key, reader: &mut Reader) -> Self {
        Some(T::read(node, key, reader))
    }
}

impl<T: Field> Field for Placed<T> {
    fn shape() -> Shape {
        T::shape()
    }

    fn read(node: &Node, key: &Key, reader: &mut Reader) -> Self {
        let place = if node.table().is_some() { &node.key } else { &node.place };
        Self { value: T::read(node, key, reader), place: place.clone() }
    }

    fn absent(key: &Key, reader: &mut Reader) -> Self {
        Self { value: T::absent(key, reader), place: Default::default() }
    }
}

impl<T: Field> Field for Vec<T> {
    fn shape() -> Shape {
        Shape::List(Box::new(T::shape()))
    }

    fn read(node: &Node, key: &Key, reader: &mut Reader) -> Self {
        match (&node.value, T::shape()) {
            (Value::List(items), _) => items.iter().map(|item| T::read(item, key, reader)).collect(),
            // `equipment = "pistol"` can mean only one thing.
            (Value::Text(_), Shape::Text) => vec![T::read(node, key, reader)],
            (_, Shape::Table(..)) => {
                reader.mismatch(node, key, "a list", &format!("[[{}]], with double brackets", key.name))
            }
            _ => reader.mismatch(node, key, "a list", "[first, second]"),
        }
    }
}

/// A table whose keys are ids of the file's own choosing.
impl<T: Field> Field for BTreeMap<String, T> {
    fn shape() -> Shape {
        Shape::map_of(T::shape())
    }

    fn read(node: &Node, key: &Key, reader: &mut Reader) -> Self {
        reader.expect_table(node, key);
        let entries = node.entries().map(|(id, entry)| {
            if id.contains('.') || id.trim().is_empty() {
                let message = format!("`{id}` cannot be an id");
                reader.diagnostics.error(
                    &entry.key,
                    message,
                    "an id is not empty and holds no dot; use `_` instead",
                );
            }
            (id.to_string(), T::read(entry, key, reader))
        });
        crate::map_of(entries)
    }
}

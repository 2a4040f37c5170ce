//! What a unit or an item costs.

use crate::keys::{Field, Key, Reader, Shape};
use crate::{Node, Value, limits, thousands};

/// A number of points, in millionths, so that 0.1 and 0.2 fit a budget of 0.3.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Points(pub u128);

#[derive(Clone, Debug, PartialEq)]
pub enum Cost {
    Points(Points),
    /// A text that is no number, such as a sheet's "varies". Only a command that needs it refuses it.
    Unusable(String),
}

impl Points {
    pub fn new(points: f64) -> Self {
        Self((points * 1e6).round() as u128)
    }

    pub fn value(self) -> f64 {
        self.0 as f64 / 1e6
    }

    pub fn times(self, count: i32) -> Self {
        Self(self.0 * count as u128)
    }
}

impl std::iter::Sum for Points {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        Self(all.map(|points| points.0).sum())
    }
}

impl From<Points> for Value {
    fn from(points: Points) -> Self {
        let value = points.value();
        if value.fract() == 0.0 { Self::Whole(value as i64) } else { Self::Fraction(value) }
    }
}

impl std::fmt::Display for Points {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.value().fmt(formatter)
    }
}

impl Default for Cost {
    fn default() -> Self {
        Self::Points(Points::default())
    }
}

impl Field for Cost {
    fn shape() -> Shape {
        Shape::Fraction
    }

    fn read(node: &Node, key: &Key, reader: &mut Reader) -> Self {
        let points = match &node.value {
            Value::Text(text) => match text.trim().parse::<f64>() {
                Ok(points) if points.is_finite() => points,
                _ => return Self::Unusable(text.clone()),
            },
            _ => f64::read(node, key, reader),
        };
        if points < 0.0 {
            let message = format!("`cost` is {points}, and the least is 0");
            reader.diagnostics.error(&node.place, message, "use a number of at least 0");
        } else if points > limits::COST as f64 {
            let message = format!("this `cost` is past the limit of {}", thousands(limits::COST));
            reader.diagnostics.error(&node.place, message, "count in larger units");
        }
        Self::Points(Points::new(points.clamp(0.0, limits::COST as f64)))
    }
}

//! What a unit or an item costs.

use crate::model::keys::{Field, Key, Reader, Shape};
use crate::model::{Node, Value};

#[derive(Clone, Debug, PartialEq)]
pub enum Cost {
    Points(f64),
    /// A text that is no number, such as a sheet's "varies". Only a command that needs it refuses it.
    Unusable(String),
}

impl Default for Cost {
    fn default() -> Self {
        Self::Points(0.0)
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
        }
        Self::Points(points.max(0.0))
    }
}

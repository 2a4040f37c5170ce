//! The map of a battle.

use crate::keys::{Field, Key, Reader, Shape, key, table};
use crate::map::{Grid, Map};
use crate::{Node, Placed};
use std::sync::Arc;

table! {
    pub struct MapKeys as "a key of the map" {
        /// Rows of squares, or a .txt file of them: `.` open, `-` and `=` cover, `~` water, `#` wall, a letter a zone.
        grid: Option<Placed<Drawing>> = key(),
    }
}

/// A grid that has been read. It is `None` where the grid has errors.
#[derive(Clone, Debug, Default)]
pub struct Drawing(pub Option<Arc<Map>>);

impl Field for Drawing {
    fn shape() -> Shape {
        Shape::Text
    }

    fn read(node: &Node, key: &Key, reader: &mut Reader) -> Self {
        match node.text() {
            Some(text) => Self(reader.diagnostics.keep(Grid::parse(text, &node.place)).map(Map::shared)),
            None => reader.mismatch(node, key, "a text", "\"\"\", a row on each line, and \"\"\" again"),
        }
    }
}

impl MapKeys {
    /// The map, if there is one without errors.
    pub fn get(&self) -> Option<&Arc<Map>> {
        self.grid.as_ref()?.0.as_ref()
    }
}

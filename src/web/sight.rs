//! What a square of a map sees.

use super::query::Query;
use model::map::{Grid, Square, cover, in_sight};
use model::{Diagnostics, Place, Result};
use serde_json::{Value as Json, json};

/// For each square in reading order: null if it is out of sight, or else the cover that the chosen square
/// has against it.
pub fn from_square(query: &Query) -> Result<Json> {
    let grid = Grid::parse(&query.content, &Place::default())?;
    let (x, y) = query.square;
    if x >= grid.width() || y >= grid.height() {
        return Err(Diagnostics::plain("that square is not on the map", ""));
    }
    let from = Square::new(x, y);
    let covers = grid.squares().map(|other| {
        let can_stand = [from, other].iter().all(|square| grid.terrain(*square).can_be_entered());
        (can_stand && other != from && in_sight(&grid, from, other))
            .then(|| cover(&grid, from, other).to_string())
    });
    Ok(json!({ "covers": covers.collect::<Vec<_>>() }))
}

//! What a square of a map sees.

use super::query::Query;
use model::map::{Grid, Map, Square};
use model::{Diagnostics, Place, Result};
use serde_json::{Value as Json, json};

/// For each square in reading order: null if it is out of sight, or else the cover that the chosen square
/// has against it.
pub fn from_square(query: &Query) -> Result<Json> {
    let (map, (x, y)) = (Map::shared(Grid::parse(&query.content, &Place::default())?), query.square);
    if x >= map.grid().width() || y >= map.grid().height() {
        return Err(Diagnostics::plain("that square is not on the map", ""));
    }
    let from = Square::new(x, y);
    let covers = map.grid().squares().map(|other| {
        let can_stand = [from, other].iter().all(|square| map.grid().terrain(*square).can_be_entered());
        (can_stand && other != from && map.in_sight(from, other)).then(|| map.cover(from, other).to_string())
    });
    Ok(json!({ "covers": covers.collect::<Vec<_>>() }))
}

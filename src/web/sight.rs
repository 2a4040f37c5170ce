//! What a square of a map sees.

use super::api::Look;
use model::map::{Grid, Square, cover, in_sight};
use model::{Diagnostics, Place, Result};

/// For each square in reading order: null if it is out of sight, or else the cover that the chosen square
/// has against it.
pub fn from_square(look: &Look) -> Result<Vec<Option<String>>> {
    let grid = Grid::parse(&look.rows, &Place::default())?;
    let (x, y) = look.square;
    if x >= grid.width() || y >= grid.height() {
        return Err(Diagnostics::plain("that square is not on the map", ""));
    }
    let from = Square::new(x, y);
    let covers = grid.squares().map(|other| {
        let can_stand = [from, other].iter().all(|square| grid.terrain(*square).can_be_entered());
        (can_stand && other != from && in_sight(&grid, from, other))
            .then(|| cover(&grid, from, other).to_string())
    });
    Ok(covers.collect())
}

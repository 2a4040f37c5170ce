//! A fight on a map, action by action, for a page that can step through it. No other format shows it.

use model::SideId;
use model::map::Square;

#[derive(Clone, Debug, Default)]
pub struct Replay {
    /// A campaign's stage.
    pub stage: String,
    pub rows: Vec<String>,
    /// Each fighter's tag and side.
    pub pieces: Vec<(String, SideId)>,
    /// The first puts the pieces on the map.
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug, Default)]
pub struct Step {
    pub round: i32,
    pub lines: Vec<String>,
    /// The pieces that it moves, or takes off the map.
    pub places: Vec<(usize, Option<Square>)>,
    /// Who does it, from where to where, and what it is: a "move", a "hit" or a "miss".
    pub arrows: Vec<(usize, [Square; 2], &'static str)>,
}

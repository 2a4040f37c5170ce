//! Fights that run out of rounds. They score 50%, which is not to be taken for an even fight.

use engine::Figure;
use stats::Measure;

/// A share above this is told beside the score.
const NOTABLE: f64 = 0.05;
/// A share above this makes a stalemate of the whole.
pub const MOST: f64 = 0.5;

pub const FIGURE: &str = "ending.out_of_rounds";

/// The share of fights that ran out of rounds. It is 0 for anything but a battle.
pub fn share(figures: &[Figure]) -> Measure {
    Figure::named(figures, FIGURE).map_or(Measure::exact(0.0, true), |figure| figure.measure)
}

pub fn is_notable(share: Measure) -> bool {
    share.value > NOTABLE
}

pub fn is_stalemate(share: Measure) -> bool {
    share.value > MOST
}

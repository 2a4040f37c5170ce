//! The costs that a file lists, held against what things are worth.

use stats::Estimate;

/// A listed cost is fair within this share of the worth, and wherever the worth may lie.
const TOLERANCE: f64 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Deal {
    Bargain,
    Fair,
    Overpriced,
}

#[derive(Clone, Copy, Debug)]
pub struct Listed {
    pub cost: f64,
    pub deal: Deal,
}

/// What a thing of this worth surely does for its side.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Use {
    Helps,
    Unsure,
    Harms,
}

impl Use {
    pub fn of(worth: Estimate) -> Self {
        match worth.excludes(0.0) {
            true if worth.value > 0.0 => Self::Helps,
            true => Self::Harms,
            false => Self::Unsure,
        }
    }
}

impl Listed {
    /// `scale` is the anchor's listed cost over its given one: a bargain is one next to the anchor.
    pub fn new(cost: f64, worth: Estimate, scale: f64) -> Self {
        let [low, value, high] = [worth.low, worth.value, worth.high].map(|worth| worth.max(0.0) * scale);
        let deal = match cost {
            _ if cost < low.min(value * (1.0 - TOLERANCE)) => Deal::Bargain,
            _ if cost > high.max(value * (1.0 + TOLERANCE)) => Deal::Overpriced,
            _ => Deal::Fair,
        };
        Self { cost, deal }
    }
}

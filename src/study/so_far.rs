//! The best that a long search has found, while it goes on. It has no figures, since no fresh trials have checked it.

use super::{List, Roster};
use model::Change;
use model::spec::Points;

pub type Show<'a> = &'a dyn Fn(SoFar);

pub enum SoFar<'a> {
    Lists(&'a Roster, Vec<List>),
    /// Full costs, by unit.
    Costs(&'a Roster, Vec<(usize, Points)>),
    Values(Vec<Change>),
}

impl SoFar<'_> {
    /// Those that bring it about.
    pub fn changes(&self) -> Vec<Change> {
        match self {
            Self::Lists(..) => Vec::new(),
            Self::Costs(roster, costs) => roster.with_costs(costs),
            Self::Values(changes) => changes.clone(),
        }
    }
}

//! A team against a series of targets, played a turn at a time.

mod interrupt;
mod round;
#[cfg(test)]
mod tests;
mod turn;

use super::{Game, Phase, Referee};
use model::scenario::{Infiltration, Target};
use model::spec::DiceRules;
pub use round::score_step;

/// The two sides, as indices.
pub const TEAM: usize = 0;
pub const TARGET: usize = 1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct State {
    pub phase: Phase,
    /// The target that the team has reached, and its plan for the next turn.
    pub target: usize,
    pub plan: usize,
    pub boxes: [i32; 2],
    pub scores: [i32; 2],
    /// The side whose place in this pass has gone by.
    pub gone: Option<usize>,
    /// Who has an interrupt for the rest of the round: a bit for the target, then one for each infiltrator.
    pub bought: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Goal,
    Loud,
    Retreat,
    Stalemate,
}

#[derive(Clone, Copy, Debug)]
pub enum Event {
    /// An infiltrator's, or else the target's.
    Initiative {
        infiltrator: Option<usize>,
        score: i32,
    },
    Pass {
        first: usize,
    },
    Interrupt {
        infiltrator: Option<usize>,
        dice: i32,
        cost: i32,
    },
    Perception {
        watch: usize,
        infiltrator: usize,
        hits: i32,
        boxes: i32,
    },
    Unwatched,
    Support {
        supporter: usize,
        infiltrator: usize,
        hits: i32,
        dice: i32,
    },
    Lead {
        plan: usize,
        infiltrator: usize,
        hits: i32,
        boxes: i32,
    },
    NextTarget,
}

/// An infiltration in play.
struct Run<'a, T> {
    infiltration: &'a Infiltration,
    target: &'a Target,
    state: &'a mut State,
    table: &'a mut T,
}

impl Game for Infiltration {
    type State = State;
    type Event = Event;

    fn dice(&self) -> DiceRules {
        self.dice
    }

    fn max_rounds(&self) -> i32 {
        self.max_rounds
    }

    fn start(&self) -> State {
        State { phase: Phase::NewRound, boxes: [self.boxes, self.targets[0].boxes], ..State::default() }
    }

    fn phase(state: &State) -> Phase {
        state.phase
    }

    fn step(&self, state: &mut State, table: &mut impl Referee<Self>) {
        let mut run = Run { infiltration: self, target: &self.targets[state.target], state, table };
        match run.state.phase {
            Phase::NewRound => run.roll_initiative(),
            Phase::Playing => run.take_place(),
            Phase::SetUp | Phase::Over => {}
        }
    }

    fn forget(&self, state: &mut State) {
        state.scores = round::simplest_scores(self, state);
    }
}

impl State {
    pub fn outcome(&self) -> Outcome {
        match self.boxes {
            _ if self.phase != Phase::Over => Outcome::Stalemate,
            [0, _] => Outcome::Loud,
            [_, 0] => Outcome::Goal,
            _ => Outcome::Retreat,
        }
    }
}

impl<T: Referee<Infiltration>> Run<'_, T> {
    fn tell(&mut self, event: Event) {
        self.table.see(self.state, event);
    }
}

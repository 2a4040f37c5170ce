//! A skill check, plain or opposed.

use super::{Game, Phase, Table};
use crate::model::scenario::Check;
use crate::model::spec::DiceRules;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    EnhancedSuccess,
    BasicSuccess,
    PartialFailure,
    CriticalFailure,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rolled {
    pub successes: i32,
    pub net_hits: i32,
    pub outcome: Outcome,
}

#[derive(Clone, Copy, Debug)]
pub enum Event {
    Rolled,
    Opposed,
}

impl Check {
    pub fn judge(&self, successes: i32, opposing: i32, botched: bool) -> Rolled {
        let net_hits = (successes - opposing).max(0);
        let outcome = match net_hits.cmp(&self.need) {
            std::cmp::Ordering::Greater => Outcome::EnhancedSuccess,
            std::cmp::Ordering::Equal => Outcome::BasicSuccess,
            std::cmp::Ordering::Less if botched => Outcome::CriticalFailure,
            std::cmp::Ordering::Less => Outcome::PartialFailure,
        };
        Rolled { successes, net_hits, outcome }
    }
}

impl Game for Check {
    type State = Option<Rolled>;
    type Event = Event;

    fn dice(&self) -> DiceRules {
        self.dice
    }

    fn max_rounds(&self) -> i32 {
        0
    }

    fn start(&self) -> Self::State {
        None
    }

    fn phase(state: &Self::State) -> Phase {
        state.map_or(Phase::SetUp, |_| Phase::Over)
    }

    fn step(&self, state: &mut Self::State, table: &mut impl Table<Self>) {
        let successes = table.successes(self.pool);
        let botched = successes == 0 && table.botched(self.pool);
        table.see(state, Event::Rolled);
        let opposing = table.successes(self.against);
        table.see(state, Event::Opposed);
        *state = Some(self.judge(successes, opposing, botched));
    }
}

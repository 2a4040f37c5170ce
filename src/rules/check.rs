//! A skill check, plain or opposed.

use super::{Game, Phase, Referee};
use model::scenario::Check;
use model::spec::{Botch, DiceRules};
use std::cmp::Ordering;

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
    pub glitched: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Event {
    Rolled,
    Opposed,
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

    fn step(&self, state: &mut Self::State, table: &mut impl Referee<Self>) {
        let rolled = table.successes(self.roll.pool);
        let glitched = table.glitched(self.roll.pool, rolled);
        let botched = rolled == 0
            && if self.dice.botch == Botch::Confirm { table.botched(self.roll.pool) } else { glitched };
        table.see(state, Event::Rolled);
        let opposing = self.against.counted(table.successes(self.against.pool));
        table.see(state, Event::Opposed);
        let successes = self.roll.counted(rolled);
        let net_hits = (successes - opposing).max(0);
        let outcome = match net_hits.cmp(&self.need) {
            Ordering::Greater => Outcome::EnhancedSuccess,
            Ordering::Equal => Outcome::BasicSuccess,
            Ordering::Less if botched => Outcome::CriticalFailure,
            Ordering::Less => Outcome::PartialFailure,
        };
        *state = Some(Rolled { successes, net_hits, outcome, glitched });
    }
}

#[cfg(test)]
mod tests {
    use super::Outcome::{self, *};
    use crate::script::{Script, spec};
    use model::Scenario;

    const CHECK: &str = "
        kind = 'check'
        check = { unit = 'hacker', dr = 4 }
        units.hacker = { exempt = true, mind = 4, hacking = 3, body = 2, combat = 1 }
        units.guard = { exempt = true, mind = 3, perception = 2 }
        equipment.deck.bonus.hacking = 2";

    #[track_caller]
    fn roll(changes: &str, script: &str) -> (Outcome, i32) {
        let Ok(Scenario::Check(check)) = spec(CHECK, changes).resolve() else { panic!("{changes}") };
        let rolled = Script::play(&check, script, 4).0.unwrap();
        (rolled.outcome, rolled.net_hits)
    }

    #[test]
    fn the_books_terminal_hack() {
        assert_eq!(roll("check.talent = 'hacking'", "7d:5"), (EnhancedSuccess, 5));
    }

    #[test]
    fn the_outcome_goes_by_the_need_and_only_a_blank_roll_can_be_botched() {
        let outcome = |script| roll("check.pool = 5; check.need = 2", script).0;
        assert_eq!(
            ["5d:3", "5d:2", "5d:1", "5d:0 botch:0", "5d:0 botch:1"].map(outcome),
            [EnhancedSuccess, BasicSuccess, PartialFailure, PartialFailure, CriticalFailure]
        );
    }

    #[test]
    fn a_limit_holds_each_roll_back_before_they_are_compared() {
        let limited = "check = { pool = 9, limit = 3, reroll = 'ones', against = { pool = 5, limit = 1 } }";
        assert_eq!(roll(limited, "9d~ones:7 5d:4"), (EnhancedSuccess, 2));
    }

    #[test]
    fn a_glitch_is_a_botch_only_without_successes_and_under_those_rules() {
        let outcome =
            |botch, script| roll(&format!("check.pool = 4; rules.dice.botch = '{botch}'"), script).0;
        assert_eq!(outcome("half-ones", "4d:0 glitch:1"), CriticalFailure);
        assert_eq!(outcome("half-ones", "4d:1 glitch:1"), BasicSuccess);
        assert_eq!(outcome("confirm", "4d:0 glitch:1 botch:0"), PartialFailure);
    }

    #[test]
    fn an_empty_pool_has_no_successes() {
        assert_eq!(roll("check.pool = 'body - 5'", "botch:0"), (PartialFailure, 0));
    }

    #[test]
    fn a_pool_may_name_a_formula_and_counts_bonuses() {
        assert_eq!(roll("check.pool = 'attack + 1'; check.dr = 'mind + 9'", "4d@6:1").0, BasicSuccess);
        assert_eq!(roll("check.talent = 'hacking'; units.hacker.equipment = 'deck'", "9d:1").0, BasicSuccess);
    }

    #[test]
    fn the_opponents_successes_come_off_first() {
        let opposed =
            "check.pool = 6; check.dr = 5; check.against = { unit = 'guard', talent = 'perception' }";
        assert_eq!(roll(opposed, "6d@5:3 5d@5:2"), (BasicSuccess, 1));
        assert_eq!(roll(opposed, "6d@5:1 5d@5:4"), (PartialFailure, 0));
        assert_eq!(
            roll(&format!("{opposed}; check.against.dr = 3"), "6d@5:0 botch:1 5d@3:0").0,
            CriticalFailure
        );
    }
}

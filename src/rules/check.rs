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

#[cfg(test)]
mod tests {
    use super::Outcome::{self, *};
    use crate::model::Scenario;
    use crate::rules::Game;
    use crate::rules::script::{Script, spec};

    const CHECK: &str = "
        kind = 'check'
        check = { unit = 'hacker', dr = 4 }
        units.hacker = { exempt = true, mind = 4, hacking = 3, body = 2, combat = 1 }
        units.guard = { exempt = true, mind = 3, perception = 2 }
        equipment.deck.bonus.hacking = 2";

    #[track_caller]
    fn roll(changes: &str, script: &str) -> (Outcome, i32) {
        let Ok(Scenario::Check(check)) = spec(CHECK, changes).resolve() else { panic!("{changes}") };
        let rolled = Script::run(script, 4, |dice| check.play(dice)).0.unwrap();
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

//! The turn order, which holds for the whole battle.

use super::state::{Hiding, Squad};
use super::{Event, Fight, Fighter};
use crate::model::scenario::Battle;
use crate::rules::{Phase, Table};
use std::cmp::Reverse;

impl<T: Table<Battle>> Fight<'_, T> {
    pub(super) fn roll_initiative(&mut self) {
        let mut scored = Vec::new();
        for (side, listed) in self.battle.sides.iter().enumerate() {
            for (index, unit) in listed.each_copy() {
                let score = unit.ap + self.table.successes(unit.initiative);
                scored.push((score, scored.len(), Fighter::new(side, index, unit)));
            }
            self.state.squads[side] = Squad { order_holds: false, medkits: listed.squad.medkits };
        }
        scored.sort_by_key(|(score, ..)| Reverse(*score));
        for tied in scored.chunk_by_mut(|a, b| a.0 == b.0) {
            for last in 1..tied.len() {
                tied.swap(last, self.table.pick(last + 1));
            }
        }
        self.state.fighters.extend(scored.iter().map(|(.., fighter)| *fighter));
        self.state.hiding = self.battle.stealth.map(|stealth| Hiding { side: stealth.side, attacker: None });
        self.state.phase = Phase::NewRound;
        for (who, (score, rolled, _)) in scored.into_iter().enumerate() {
            self.tell(Event::Initiative { who, rolled, score });
        }
    }

    pub(super) fn start_round(&mut self) {
        self.try_to_stay_hidden();
        self.state.phase = Phase::Playing;
        self.pass_turn(0);
    }

    /// Gives the turn to the first unit from this place on that takes one.
    pub(super) fn pass_turn(&mut self, from: usize) {
        if self.state.phase == Phase::Over {
            return;
        }
        let hiding = self.state.hiding;
        let takes_turn =
            |fighter: &Fighter| fighter.fights() && hiding.is_none_or(|hiding| hiding.side == fighter.side());
        match self.state.fighters[from..].iter().position(takes_turn) {
            Some(skipped) => self.state.actor = from + skipped,
            None => (self.state.actor, self.state.phase) = (0, Phase::NewRound),
        }
    }
}

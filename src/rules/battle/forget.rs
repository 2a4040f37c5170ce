//! Drops from a state what can no longer matter, so that the exact engine finds states with one future equal.

use super::fight::when;
use super::state::{Fate, Fighter, SquadState, State};
use crate::model::scenario::Battle;
use crate::rules::Phase;

impl State {
    pub fn forget(&mut self, battle: &Battle) {
        let over = self.phase == Phase::Over;
        self.round = when(battle.memory.round && !over, self.round);
        for (who, fighter) in self.fighters.iter_mut().enumerate() {
            fighter.moved &= battle.memory.moved;
            fighter.has_attacked &= self.hiding.is_some();
            if over || matches!(fighter.fate, Fate::Down | Fate::Broken) {
                let Fighter { unit, squad, group, is_of_b, leads, fate, rank, health, .. } = *fighter;
                let health = when(fighter.fights(), health);
                *fighter =
                    Fighter { unit, squad, group, is_of_b, leads, fate, rank, health, ..Fighter::default() };
                for counters in [&mut self.uses, &mut self.this_round, &mut self.timers] {
                    if !counters.is_empty() {
                        counters.row_mut(who).fill(0);
                    }
                }
            }
        }
        if over {
            (self.turn, self.hiding) = Default::default();
            self.sides.iter_mut().for_each(|side| (side.front, side.weakest) = (0, 0));
            self.sides.iter_mut().for_each(|side| (side.held, side.plan) = (0, 0));
            self.squads.fill(SquadState::default());
        }
        self.sort_copies();
    }

    /// Copies of a unit differ in nothing but their states, so they can stand in the order of their ranks.
    fn sort_copies(&mut self) {
        let is_out_of_order =
            |a: &Fighter, b: &Fighter| (a.is_of_b, a.unit) == (b.is_of_b, b.unit) && a.rank > b.rank;
        while let Some(who) = self.fighters.windows(2).position(|pair| is_out_of_order(&pair[0], &pair[1])) {
            self.turn_order.swap(self.fighters[who].rank.into(), self.fighters[who + 1].rank.into());
            self.fighters.swap(who, who + 1);
            for counters in [&mut self.uses, &mut self.this_round, &mut self.timers] {
                counters.swap_rows(who, who + 1);
            }
        }
    }
}

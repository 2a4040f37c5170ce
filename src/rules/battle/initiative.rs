//! The start of a battle: places, the turn order, and `start` triggers.

use super::event::Event;
use super::fight::Fight;
use super::formula::Scene;
use super::state::Fate;
use crate::{Phase, Referee};
use model::scenario::Battle;
use model::spec::On;

/// The low bits of a key in the turn order hold a fighter's index, and the rest its score, negated.
const INDEX_BITS: u32 = 16;
const HIGHEST_SCORE: i32 = i16::MAX as i32;

impl<T: Referee<Battle>> Fight<'_, T> {
    pub(super) fn set_up(&mut self) {
        for who in 0..self.state.fighters.len() {
            if self.fighter(who).fate == Fate::Down {
                self.fighter_mut(who).sits_out = true;
                self.count_as_lost(who);
            } else if !self.fighter(who).is_summoned
                && self.view().squad(who).arrives == 0
                && self.deploy(who)
            {
                self.join(who);
            }
        }
        self.roll_initiative();
        self.support_all();
        self.start_hidden();
        self.state.phase = Phase::NewRound;
        if self.look_for_end() || self.battle.abilities().all(|it| it.triggers[On::Start as usize].is_empty())
        {
            return;
        }
        for rank in 0..self.state.turn_order.len() {
            self.raise(On::Start, Scene::alone(self.state.turn_order[rank] as usize));
            if self.look_for_end() {
                return;
            }
        }
        self.state.this_round.clear();
    }

    fn roll_initiative(&mut self) {
        let mut keys = std::mem::take(&mut self.state.turn_order);
        keys.clear();
        for who in 0..self.state.fighters.len() {
            let (unit, mut score) = (self.unit(who), 0);
            if self.fighter(who).fate != Fate::Down {
                score = (unit.ap + self.referee.successes(unit.initiative)).min(HIGHEST_SCORE);
                self.tell(Event::Initiative { who, score });
            }
            keys.push((HIGHEST_SCORE - score).cast_unsigned() << INDEX_BITS | who as u32);
        }
        keys.sort_unstable();
        let mut first_tied = 0;
        for last in 1..keys.len() {
            if keys[last] >> INDEX_BITS == keys[first_tied] >> INDEX_BITS {
                keys.swap(last, first_tied + self.referee.pick(last - first_tied + 1));
            } else {
                first_tied = last;
            }
        }
        for (rank, key) in keys.iter_mut().enumerate() {
            *key &= (1 << INDEX_BITS) - 1;
            self.state.fighters[*key as usize].rank = rank as u16;
        }
        self.state.turn_order = keys;
    }
}

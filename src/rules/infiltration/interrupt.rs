//! Defense dice bought with initiative.

use super::{Event, Run, TARGET, TEAM};
use crate::Referee;
use model::scenario::Infiltration;
use model::spec::{Interrupts, Lasts};

impl<T: Referee<Infiltration>> Run<'_, T> {
    /// The dice that an infiltrator, or else the target, adds to the defense that it is about to roll.
    pub(super) fn interrupt(&mut self, infiltrator: Option<usize>) -> i32 {
        let (side, offer, bit) = match infiltrator {
            Some(index) => (TEAM, self.infiltration.infiltrators[index].offer, 2 << index),
            None => (TARGET, self.target.offer, 1),
        };
        let Some(offer) = offer else { return 0 };
        let (dice, cost, score) = (offer.interrupt.dice, offer.interrupt.cost, self.state.scores[side]);
        if self.state.bought & bit != 0 {
            return dice;
        }
        let costs_a_turn = self.turns_left(side, score - cost) < self.turns_left(side, score);
        if score < cost || offer.when == Interrupts::Spare && costs_a_turn {
            return 0;
        }
        self.state.scores[side] -= cost;
        if offer.interrupt.lasts == Lasts::Round {
            self.state.bought |= bit;
        }
        self.tell(Event::Interrupt { infiltrator, dice, cost });
        dice
    }

    fn turns_left(&self, side: usize, score: i32) -> i32 {
        let pass_cost = self.infiltration.pass_cost;
        ((score + pass_cost - 1) / pass_cost - i32::from(self.state.gone == Some(side))).max(0)
    }
}

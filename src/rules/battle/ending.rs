//! How a battle ends.

use super::fight::{Fight, Table, when};
use super::state::{Ending, How};
use crate::rules::Phase;

impl<T: Table> Fight<'_, T> {
    /// Ends the battle if a side has lost, and says whether one has.
    #[inline(always)]
    pub(super) fn look_for_end(&mut self) -> bool {
        // A side's loss is the other's win.
        let wins = [self.loss(1), self.loss(0)];
        wins != [None; 2] && self.end(wins)
    }

    #[inline(always)]
    fn loss(&self, index: usize) -> Option<How> {
        let (side, goal) = (&self.state.sides[index], &self.battle.sides[index].goal);
        if side.failed_to_protect {
            Some(How::ProtectedLost)
        } else if side.lost as usize == side.fighters.1 - side.fighters.0 {
            Some(How::WipedOut)
        } else {
            goal.losses.is_some_and(|losses| side.lost >= losses).then_some(How::Withdrawn)
        }
    }

    /// At the end of a round.
    pub(super) fn look_for_goals(&mut self) {
        let taken = [0, 1].map(|side| self.takes_zone(side).then_some(How::ZoneTaken));
        if self.end(taken) {
            return;
        }
        let round = Some(self.state.round);
        self.end(
            self.battle.sides.each_ref().map(|side| (side.goal.survive == round).then_some(How::HeldOut)),
        );
    }

    /// Counts the round that has ended toward a side's `take`, and says whether that is enough.
    fn takes_zone(&mut self, side: usize) -> bool {
        let Some(take) = self.battle.sides[side].goal.take else { return false };
        let held = when(self.view().holds_zone(side, take.zone), self.state.sides[side].held + 1);
        self.state.sides[side].held = held;
        held >= take.rounds
    }

    /// Ends the battle if either side has won, and says whether one has. If both have, it is a draw.
    fn end(&mut self, wins: [Option<How>; 2]) -> bool {
        let (winner, how) = match wins {
            [None, None] => return false,
            [Some(how), None] => (Some(0), how),
            [None, Some(how)] => (Some(1), how),
            [Some(a), Some(b)] => (None, a.min(b)),
        };
        (self.state.ending, self.state.phase, self.state.actions) =
            (Some(Ending { winner, how }), Phase::Over, 0);
        true
    }
}

//! How a battle ends.

use super::fight::{Fight, when};
use super::state::{Ending, How};
use crate::{Phase, Referee};
use model::SideId;
use model::scenario::Battle;

impl<T: Referee<Battle>> Fight<'_, T> {
    /// Ends the battle if a side has lost, and says whether one has.
    pub(super) fn look_for_end(&mut self) -> bool {
        // A side's loss is the other's win.
        let [a, b] = &self.state.sides;
        (a.loss.is_some() || b.loss.is_some()) && self.end([b.loss, a.loss])
    }

    /// Counts a unit that is down or broken against its side's goal.
    pub(super) fn count_as_lost(&mut self, who: usize) {
        let (group, index) = (self.unit(who).group, self.fighter(who).side);
        let (side, goal) = (&mut self.state.sides[index], &self.battle.sides[index].goal);
        side.lost += 1;
        side.loss = if goal.protect == Some(group) || side.loss == Some(How::ProtectedLost) {
            Some(How::ProtectedLost)
        } else if side.lost == side.fielded {
            Some(How::WipedOut)
        } else {
            goal.losses.is_some_and(|losses| side.lost >= losses).then_some(How::Withdrawn)
        };
    }

    /// At the end of a round.
    pub(super) fn look_for_goals(&mut self) {
        if self.battle.sides.iter().any(|side| side.goal.take.is_some() || side.goal.survive.is_some()) {
            self.judge_goals();
        }
    }

    fn judge_goals(&mut self) {
        let taken = SideId::BOTH.map(|side| self.takes_zone(side).then_some(How::ZoneTaken));
        if self.end(taken) {
            return;
        }
        let round = Some(self.state.round);
        self.end(
            self.battle.sides.each_ref().map(|side| (side.goal.survive == round).then_some(How::HeldOut)),
        );
    }

    /// Counts the round that has ended toward a side's `take`, and says whether that is enough.
    fn takes_zone(&mut self, side: SideId) -> bool {
        let Some(take) = self.battle.sides[side].goal.take else { return false };
        let held = when(self.view().holds_zone(side, take), self.state.sides[side].held + 1);
        self.state.sides[side].held = held;
        held >= take.rounds
    }

    /// Ends the battle if either side has won, and says whether one has. If both have, it is a draw.
    fn end(&mut self, wins: [Option<How>; 2]) -> bool {
        let (winner, how) = match wins {
            [None, None] => return false,
            [Some(how), None] => (Some(SideId::A), how),
            [None, Some(how)] => (Some(SideId::B), how),
            [Some(a), Some(b)] => (None, a.min(b)),
        };
        (self.state.ending, self.state.phase, self.state.actions) =
            (Some(Ending { winner, how }), Phase::Over, 0);
        true
    }
}

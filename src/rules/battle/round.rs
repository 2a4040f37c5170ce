//! A round: who joins at its start, and whose turn comes next.

use super::event::Event;
use super::fight::Fight;
use super::formula::Scene;
use super::state::{Fate, Lull};
use crate::{Phase, Referee};
use model::SideId;
use model::scenario::Battle;
use model::spec::On;
use smallvec::SmallVec;

impl<T: Referee<Battle>> Fight<'_, T> {
    pub(super) fn start_round(&mut self) {
        // The exact engine explores past the last round, and must come to an end.
        self.state.round = (self.state.round + 1).min(self.battle.combat.max_rounds);
        self.state.phase = Phase::Playing;
        if self.battle.memory.stalled {
            self.look_for_stall();
        }
        let has_summons = self.battle.memory.summons;
        if has_summons {
            self.state.fighters.iter_mut().for_each(|fighter| fighter.sits_out &= !fighter.is_summoned);
        }
        if has_summons || self.state.sides.iter().any(|side| side.standing + side.lost < side.fielded) {
            self.bring_in();
        }
        if self.state.phase == Phase::Playing {
            self.try_to_stay_hidden();
            self.pass_turn(0);
        }
    }

    /// A round without an attack, in which the sides came no nearer, stalls the fight for good.
    fn look_for_stall(&mut self) {
        let gaps = self.state.in_the_fight(SideId::A).filter_map(|(who, _)| self.view().nearest(who));
        let gap = gaps.min().unwrap_or(i32::MAX);
        self.state.lull = match self.state.lull {
            Lull::Stalled => Lull::Stalled,
            Lull::Since(before) if gap >= before => Lull::Stalled,
            _ => Lull::Since(gap),
        };
    }

    /// Those who are due join together, and then fire their `start` triggers in turn order.
    fn bring_in(&mut self) {
        let mut arrivals = SmallVec::<[usize; 16]>::new();
        for rank in 0..self.state.turn_order.len() {
            let who = self.state.turn_order[rank] as usize;
            let is_due =
                self.fighter(who).fate == Fate::Waiting && self.view().squad(who).arrives <= self.state.round;
            if is_due && !self.fighter(who).is_summoned && self.deploy(who) {
                self.join(who);
                self.tell(Event::Arrived { who });
                arrivals.push(who);
            }
        }
        if !arrivals.is_empty() {
            self.support_all();
        }
        for who in arrivals {
            self.raise(On::Start, Scene::alone(who));
            if self.look_for_end() {
                return;
            }
        }
    }

    /// Gives the turn to the first unit from this rank on that takes one.
    pub(super) fn pass_turn(&mut self, from: usize) {
        let (fighters, hiding) = (&self.state.fighters, self.state.hiding.map(|hiding| hiding.side));
        let takes_turn = |who: &u32| {
            let fighter = &fighters[*who as usize];
            fighter.fights() & !fighter.sits_out && hiding.is_none_or(|side| side == fighter.side)
        };
        match self.state.turn_order[from..].iter().position(takes_turn) {
            Some(skipped) => self.state.turn = from + skipped,
            None => {
                (self.state.turn, self.state.phase) = (0, Phase::NewRound);
                self.state.this_round.clear();
                self.look_for_goals();
            }
        }
    }
}

//! Morale.

use super::event::{Event, total};
use super::fight::{Fight, when};
use super::formula::Scene;
use super::state::Fate;
use crate::{Referee, Verdict};
use model::SideId;
use model::scenario::{Battle, Pool, SHAKEN};
use model::spec::Occasion;

impl<T: Referee<Battle>> Fight<'_, T> {
    /// The one check at the start of a turn, at the highest DR that applies.
    pub(super) fn steady(&mut self, who: usize) {
        let (morale, outmatched) = (&self.unit(who).morale, self.is_outmatched(self.fighter(who).side));
        let fighter = self.fighter_mut(who);
        if !(fighter.rattled | outmatched | fighter.has(SHAKEN)) {
            return;
        }
        let rattled = when(std::mem::take(&mut fighter.rattled), morale.loss_dr);
        let (outmatched, shaken) =
            (when(outmatched, morale.odds_dr), when(fighter.has(SHAKEN), morale.rally_dr));
        let dr = rattled.max(outmatched).max(shaken);
        let cause = if dr == shaken {
            "shaken"
        } else if dr == outmatched {
            "outmatched"
        } else {
            "rattled"
        };
        self.check_morale(who, cause, dr);
    }

    pub(super) fn is_outmatched(&self, side: SideId) -> bool {
        let sides = &self.state.sides;
        (sides[side.other()].tiers >= self.battle.morale.odds * sides[side].tiers)
            & self.state.hiding.is_none()
    }

    /// A DR of 0 stands for no check.
    pub(super) fn check_morale(&mut self, who: usize, cause: &'static str, dr: i32) {
        if dr == 0 {
            return;
        }
        let added = self.modify(Occasion::Morale, Scene::alone(who), None).amount;
        let (view, fighter) = (self.view(), self.fighter(who));
        let dice = [
            ("morale", fighter.unit(self.battle).morale.dice),
            ("aura", fighter.support.aura[2].into()),
            ("leader", fighter.support.leader[1].into()),
            ("shaken", -view.shaken_dice(fighter)),
        ];
        let verdict = self.referee.verdict(Pool::new(total(dice) + added, dr), self.battle.morale.need);
        let conditions = &mut self.fighter_mut(who).conditions;
        *conditions = if verdict == Verdict::Success { *conditions & !SHAKEN } else { *conditions | SHAKEN };
        self.tell(Event::Morale { who, cause, dice, verdict });
        match verdict {
            // It is in the midst of its fall.
            Verdict::CriticalFailure if self.fighter(who).health == 0 => self.go_down(who),
            Verdict::CriticalFailure => self.leave(who, Fate::Broken),
            _ => {}
        }
    }
}

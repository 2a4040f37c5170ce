//! Morale.

use super::event::{Event, total};
use super::fight::{Fight, Table, when};
use super::formula::Scene;
use super::state::Fate;
use crate::model::scenario::{Pool, SHAKEN};
use crate::model::spec::Occasion;
use crate::rules::Verdict;

impl<T: Table> Fight<'_, T> {
    /// The one check at the start of a turn, at the highest DR that applies.
    #[inline(always)]
    pub(super) fn steady(&mut self, who: usize) {
        let morale = &self.unit(who).morale;
        let rattled = when(std::mem::take(&mut self.fighter_mut(who).rattled), morale.loss_dr);
        let outmatched = when(self.is_outmatched(who), morale.odds_dr);
        let shaken = when(self.fighter(who).has(SHAKEN), morale.rally_dr);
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

    #[inline(always)]
    fn is_outmatched(&self, who: usize) -> bool {
        let [own, enemy] =
            [self.fighter(who).side(), self.view().enemy_side(who)].map(|side| self.state.sides[side].tiers);
        self.state.hiding.is_none() && enemy >= self.battle.morale.odds * own
    }

    /// A DR of 0 stands for no check.
    #[inline(always)]
    pub(super) fn check_morale(&mut self, who: usize, cause: &'static str, dr: i32) {
        if dr == 0 {
            return;
        }
        let (added, view) = (self.modify(Occasion::Morale, Scene::alone(who), None).amount, self.view());
        let dice = [
            ("morale", view.unit(who).morale.dice),
            ("aura", view.aura(who, |aura| aura.morale)),
            ("leader", view.leader_dice(who, |leader| leader.morale_dice)),
            ("shaken", -view.shaken_dice(who)),
        ];
        let verdict = self.table.verdict(Pool::new(total(dice) + added, dr), self.battle.morale.need);
        let conditions = &mut self.fighter_mut(who).conditions;
        *conditions = if verdict == Verdict::Success { *conditions & !SHAKEN } else { *conditions | SHAKEN };
        self.tell(Event::Morale { who, cause, dice, verdict });
        if verdict == Verdict::CriticalFailure {
            self.leave(who, Fate::Broken);
        }
    }
}

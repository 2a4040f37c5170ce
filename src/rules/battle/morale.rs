//! Morale, and leaving the fight.

use super::event::total;
use super::{Event, Fate, Fight, when};
use crate::model::scenario::{Battle, Leader, Pool};
use crate::rules::{Phase, Table, Verdict};

impl<T: Table<Battle>> Fight<'_, T> {
    /// The one check at the start of a turn, at the highest DR that applies.
    pub(super) fn steady(&mut self, who: usize) {
        let nerve = self.unit(who).nerve;
        let causes = [
            ("rattled", when(std::mem::take(&mut self.fighter_mut(who).rattled), nerve.loss_dr)),
            ("outmatched", when(nerve.odds_dr > 0 && self.is_outmatched(who), nerve.odds_dr)),
            ("shaken", when(self.fighter(who).shaken, nerve.rally_dr)),
        ];
        if let Some((cause, dr)) = causes.into_iter().max_by_key(|(_, dr)| *dr) {
            self.check_morale(who, cause, dr);
        }
    }

    fn is_outmatched(&self, who: usize) -> bool {
        let side = self.fighter(who).side();
        let tiers = |side| self.state.in_the_fight(side).map(|(unit, _)| self.unit(unit).tier).sum::<i32>();
        self.state.hiding.is_none() && tiers(1 - side) >= self.battle.morale.odds * tiers(side)
    }

    /// A DR of 0 stands for no check.
    pub(super) fn check_morale(&mut self, who: usize, cause: &'static str, dr: i32) {
        if dr == 0 {
            return;
        }
        let dice = [
            ("morale", self.unit(who).nerve.dice),
            ("aura", self.aura(who, |aura| aura.morale)),
            ("leader", self.leader_dice(who, |leader| leader.morale_dice)),
            ("shaken", -self.shaken_dice(who)),
        ];
        let verdict = self.table.verdict(Pool::new(total(dice), dr), self.battle.morale.need);
        self.fighter_mut(who).shaken = verdict != Verdict::Success;
        self.tell(Event::Morale { who, cause, dice, verdict });
        if verdict == Verdict::CriticalFailure {
            self.leave(who, Fate::Broken);
        }
    }

    pub(super) fn shaken_dice(&self, who: usize) -> i32 {
        when(self.fighter(who).shaken, self.battle.morale.shaken_dice)
    }

    /// What a member gets from a leader that is in the fight.
    pub(super) fn leader_dice(&self, who: usize, dice: impl Fn(&Leader) -> i32) -> i32 {
        let Some(leader) = &self.side(who).squad.leader else { return 0 };
        let mut allies = self.state.in_the_fight(self.fighter(who).side());
        when(allies.any(|(ally, _)| ally != who && self.unit(ally).leads), dice(leader))
    }

    pub(super) fn leave(&mut self, who: usize, fate: Fate) {
        let side = self.fighter(who).side();
        self.fighter_mut(who).fate = fate;
        if self.unit(who).leads {
            self.state.squads[side].order_holds = false;
        }
        if fate == Fate::Down {
            for ally in self.state.fighters.iter_mut().filter(|ally| ally.side() == side) {
                ally.rattled = ally.unit(self.battle).nerve.loss_dr > 0;
            }
            self.tell(Event::Down { who });
        }
        if self.state.in_the_fight(side).next().is_none() {
            (self.state.phase, self.state.actions) = (Phase::Over, 0);
        }
    }
}

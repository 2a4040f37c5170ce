//! When a smart unit spends an action of its own, a medkit or a special attack.

use super::Chooser;
use crate::battle::{Action, Fighter};
use model::scenario::{Arm, BLEEDING, ConditionSet, OwnAction, Spend, When, Whom};
use model::spec::{At, To};

impl Chooser<'_> {
    pub(super) fn own_action(&self) -> Option<Action> {
        self.unit.abilities.as_ref()?;
        self.view.own_actions(self.who).find_map(|(action, own)| {
            let spend = self.plan.actions[action];
            let reveals = own.at == At::Enemy || own.entry.to == To::Enemies;
            if !self.is_time(spend.when, own.cost) || reveals && self.holds_fire {
                return None;
            }
            let worth = |on: usize, other: &Fighter| {
                self.view.may_use_on(self.who, own, on).then_some(())?;
                self.worth(spend, other, own.entry.effects.apply, || self.recipients(own))
            };
            let on = match own.at {
                At::Holder => worth(self.who, self.fighter).map(|_| self.who),
                At::Ally | At::Enemy => self.best(self.fighter.side.other_if(own.at == At::Enemy), worth),
            };
            Some(Action::Use { action, on: on? })
        })
    }

    pub(super) fn medkit(&self) -> Option<Action> {
        if !self.view.may_use_medkit(self.who) {
            return None;
        }
        let is_in_need = self.fighter.has(BLEEDING) || self.is_hurt(self.fighter, 50);
        let is_due = match self.plan.medkit {
            When::Hurt(percent) => self.is_hurt(self.fighter, percent),
            When::Idle => self.range.is_none() && (is_in_need || self.is_hurt(self.fighter, 80)),
            when => is_in_need && self.is_time(when, 1),
        };
        is_due.then_some(Action::Medkit)
    }

    /// Its special attacks that have uses left, with their ranges.
    #[inline]
    pub(super) fn specials(&self) -> impl Iterator<Item = (Arm, i32, Spend)> {
        self.view.specials(self.who).filter_map(|(arm, range)| match arm {
            Arm::Special(slot) => Some((arm, range, self.plan.specials[usize::from(slot)])),
            Arm::Melee | Arm::Ranged => None,
        })
    }

    /// A special attack that it has saved for a moment or a target, if that has come.
    pub(super) fn saved_special(&self) -> Option<Action> {
        let (view, side) = (self.view, self.view.enemy_side(self.who));
        let attack_range = self.range.filter(|_| !self.holds_fire)?;
        let mut saved =
            self.specials().filter(|(.., it)| *it != Spend::default() && self.is_time(it.when, 1));
        saved.find_map(|(arm, range, spend)| {
            let weapon = self.unit.weapon(arm);
            let target = self.best(side, |_, enemy| {
                (view.gap(self.fighter, enemy) <= range
                    && view.is_candidate(self.fighter, attack_range, enemy))
                .then_some(())?;
                self.worth(spend, enemy, 0, || {
                    let near = view
                        .state
                        .in_the_fight(side)
                        .filter(|(_, it)| view.is_within(enemy, it, weapon.radius));
                    (near.count() as i32).min(1 + weapon.further_targets)
                })
            })?;
            Some(Action::Attack { target, arm })
        })
    }

    /// The part of `when` that is the same whomever it is spent on.
    pub(super) fn is_time(&self, when: When, cost: i32) -> bool {
        match when {
            When::Never => false,
            When::Idle => self.range.is_none(),
            When::InReach => self.range.is_some(),
            When::Engaged => self.view.is_engaged(self.who),
            When::LastAction => self.view.state.actions <= cost.max(1),
            When::NotLastAction => self.view.state.actions > cost.max(1),
            When::FromRound(round) => self.view.state.round >= round,
            When::Always | When::Hurt(_) | When::Crowd(_) | When::Fresh => true,
        }
    }

    pub(super) fn is_hurt(&self, fighter: &Fighter, percent: i32) -> bool {
        100 * fighter.health <= percent * fighter.unit(self.view.battle).health
    }

    /// `None` for a unit that it is not to be spent on. `crowd` counts those that it would catch.
    fn worth(
        &self,
        spend: Spend,
        on: &Fighter,
        applies: ConditionSet,
        crowd: impl Fn() -> i32,
    ) -> Option<i64> {
        let unit = on.unit(self.view.battle);
        let suits = match spend.when {
            When::Hurt(percent) => self.is_hurt(on, percent),
            When::Crowd(least) => crowd() >= least,
            When::Fresh => applies & !on.conditions != 0,
            _ => true,
        };
        let worth = match spend.whom {
            Whom::Weakest => 0,
            Whom::Toughest => on.health + on.armor,
            Whom::MostHurt => unit.health + unit.armor - on.health - on.armor,
            Whom::Mightiest => self.might(on),
            Whom::Crowded => crowd(),
            Whom::Group(group) => (unit.group == group).then_some(0)?,
        };
        suits.then_some(worth.into())
    }

    /// How many are near enough for an action that goes to all allies, or to all enemies.
    fn recipients(&self, action: &OwnAction) -> i32 {
        let side = self.fighter.side.other_if(action.entry.to == To::Enemies);
        let is_near = |it| action.entry.radius.is_none_or(|radius| self.view.gap(self.fighter, it) <= radius);
        self.view.state.in_the_fight(side).filter(|(who, it)| *who != self.who && is_near(it)).count() as i32
    }
}

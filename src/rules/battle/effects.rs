//! What a trigger or an action does, and how conditions begin and end.

use super::event::Event;
use super::fight::Fight;
use super::formula::Scene;
use crate::Referee;
use model::limits;
use model::scenario::{Battle, ConditionSet, Conditions, Effects, Entry, EntryRoll, Pool};
use model::spec::{To, Until};
use smallvec::SmallVec;

impl<T: Referee<Battle>> Fight<'_, T> {
    /// Spends an entry's use, and plays its effects.
    pub(super) fn perform(&mut self, entry: &Entry, mut scene: Scene) {
        let Scene { holder, other, .. } = scene;
        entry.uses.inspect(|limit| self.state.uses[(holder, limit.slot)] += 1);
        entry.per_round.inspect(|limit| self.state.this_round[(holder, limit.slot)] += 1);
        self.tell(Event::Used { who: holder, other, label: entry.source.label });
        self.spend(&entry.spend, &scene);
        if let Some(roll) = &entry.roll {
            let Some(successes) = self.roll_for(roll, &scene) else { return };
            scene.successes = successes;
        }
        let effects = entry.effects.map(|amount| self.roll(amount, &scene));
        if entry.revives && effects.heal > 0 {
            self.get_up(other);
        }
        let recipients = self.recipients(scene, entry);
        recipients.iter().for_each(|who| self.receive(holder, *who, &effects));
        if let Some(who) = recipients.first() {
            self.change_counters(*who, &effects, true);
        }
        if let Some(unit) = entry.summon.filter(|_| self.fighter(holder).fights()) {
            self.summon(holder, unit);
        }
        let (view, [attacker, target]) = (self.view(), [holder, other].map(|who| self.fighter(who)));
        if entry.attack
            && attacker.fights()
            && target.fights()
            && view.is_within(attacker, target, view.reach(holder))
        {
            self.attack(holder, other, view.usual_arm(holder, view.gap(attacker, target)));
        }
        self.is_intercepted |= entry.intercept && self.fighter(holder).fights();
    }

    /// The successes of an entry's roll, if they are enough.
    fn roll_for(&mut self, roll: &EntryRoll, scene: &Scene) -> Option<i32> {
        let view = self.view();
        let [dice, dr, need, against] =
            [&roll.pool, &roll.dr, &roll.need, &roll.against].map(|it| view.value(it, scene));
        let [pool, against] = [dice, against].map(|dice| Pool::new(dice.min(limits::DICE), dr).into());
        let (successes, need) = (self.referee.hits(pool, against, 0), need.max(1));
        self.tell(Event::Rolled { successes, need });
        (successes >= need).then_some(successes)
    }

    fn recipients(&self, Scene { holder, other, .. }: Scene, entry: &Entry) -> SmallVec<[usize; 16]> {
        if !entry.to.is_area() {
            let who = if entry.to == To::Other { other } else { holder };
            return self.fighter(who).fights().then_some(who).into_iter().collect();
        }
        let (view, center) = (self.view(), self.fighter(holder));
        let side = center.side.other_if(entry.to == To::Enemies);
        let radius = entry.radius.unwrap_or(i32::MAX);
        let is_near = |it| {
            if entry.harms { view.is_within(center, it, radius) } else { view.gap(center, it) <= radius }
        };
        let all = self.state.in_turn_order().filter(|(who, it)| {
            (*who != holder || entry.to == To::Side) && it.side == side && it.fights() && is_near(it)
        });
        all.map(|(who, _)| who).collect()
    }

    /// Gives a unit the effects in their order, for as long as it is in the fight.
    fn receive(&mut self, from: usize, who: usize, effects: &Effects<i32>) {
        let unit = self.unit(who);
        for (amount, at_armor) in [(effects.damage, true), (effects.wound, false)] {
            if amount > 0 && self.fighter(who).fights() && self.fighter(who).health > 0 {
                let (armor, health) = if at_armor {
                    self.take(who, (amount - unit.soak).max(0), 0)
                } else {
                    self.take(who, 0, amount)
                };
                self.tell(Event::Harm { from, who, amount, armor, health });
                self.survives(who);
            }
        }
        if !self.fighter(who).fights() {
            return;
        }
        if effects.heal > 0 || effects.armor > 0 {
            let (health, armor) = self.restore(who, effects.heal.max(0), effects.armor.max(0));
            self.tell(Event::Restored { who, health, armor });
        }
        self.end_conditions(who, effects.remove);
        self.give_conditions(from, who, effects.apply);
        self.change_counters(who, effects, false);
        self.push(from, who, effects.push);
        if let Some(dr) = effects.morale.filter(|_| unit.morale.rally_dr > 0) {
            self.check_morale(who, "forced", dr.clamp(2, 6));
        }
        if effects.actions > 0 && self.is_acting && self.state.actor() == who && self.fighter(who).fights() {
            self.state.actions = self.state.actions.saturating_add(effects.actions);
            self.tell(Event::MoreActions { who, actions: effects.actions });
        }
    }

    fn give_conditions(&mut self, from: usize, who: usize, conditions: ConditionSet) {
        if conditions == 0 {
            return;
        }
        for (slot, _) in
            self.battle.conditions.given.iter().enumerate().filter(|(_, it)| conditions & **it != 0)
        {
            self.state.givers[(who, slot)] = self.fighter(from).rank;
        }
        self.start_conditions(who, conditions);
        if !self.fighter(from).fights() {
            self.end_conditions(who, conditions & self.battle.conditions.until[Until::GiverTurn as usize]);
        }
    }

    /// Ends the conditions that last until this giver's turn.
    #[inline]
    pub(super) fn end_gifts(&mut self, giver: usize) {
        let Conditions { given, until, .. } = &self.battle.conditions;
        for (slot, condition) in
            given.iter().enumerate().filter(|(_, it)| until[Until::GiverTurn as usize] & **it != 0)
        {
            for who in 0..self.state.fighters.len() {
                if self.fighter(who).fights() && self.state.givers[(who, slot)] == self.fighter(giver).rank {
                    self.end_conditions(who, *condition);
                }
            }
        }
    }

    pub(super) fn start_conditions(&mut self, who: usize, conditions: ConditionSet) {
        self.fighter_mut(who).conditions |= conditions;
        self.set_timers(who, conditions, true);
        self.tell(Event::Applied { who, conditions });
    }

    #[inline(always)]
    pub(super) fn end_conditions(&mut self, who: usize, conditions: ConditionSet) {
        let conditions = conditions & self.fighter(who).conditions;
        if conditions == 0 {
            return;
        }
        self.fighter_mut(who).conditions &= !conditions;
        self.set_timers(who, conditions, false);
        for (slot, _) in
            self.battle.conditions.given.iter().enumerate().filter(|(_, it)| conditions & **it != 0)
        {
            self.state.givers[(who, slot)] = 0;
        }
        self.tell(Event::Ended { who, conditions });
    }

    fn set_timers(&mut self, who: usize, conditions: ConditionSet, starts: bool) {
        for (slot, (condition, turns)) in self.battle.conditions.timed.iter().enumerate() {
            if conditions & condition != 0 {
                self.state.timers[(who, slot)] = if starts { *turns } else { 0 };
            }
        }
    }
}

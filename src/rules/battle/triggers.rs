//! When a trigger fires.

use super::fight::{Cause, Fight};
use super::formula::Scene;
use super::view::View;
use crate::Referee;
use model::scenario::{Arm, Battle, ConditionSet, Entry};
use model::spec::On;

impl View<'_> {
    /// Whether an entry has `uses` and `per_round` left.
    #[inline]
    pub fn has_uses(self, who: usize, entry: &Entry) -> bool {
        entry.uses.is_none_or(|limit| self.state.uses[(who, limit.slot)] < limit.most)
            && entry.per_round.is_none_or(|limit| self.state.this_round[(who, limit.slot)] < limit.most)
    }
}

impl<T: Referee<Battle>> Fight<'_, T> {
    /// Fires the holder's triggers for an event that is no attack.
    pub(super) fn raise(&mut self, on: On, scene: Scene) {
        if self.unit(scene.holder).answers(on) {
            self.fire(on, scene, self.view().sources(scene.holder), None);
        }
    }

    /// Lets a unit's allies answer what befalls it, in turn order. Gives the one that intercepts, if any does.
    #[inline]
    pub(super) fn raise_for_allies(&mut self, on: On, who: usize, other: usize) -> Option<usize> {
        let side = self.fighter(who).side;
        if !self.battle.memory.heeds_allies {
            return None;
        }
        for rank in 0..self.state.turn_order.len() {
            let (view, ally) = (self.view(), self.state.turn_order[rank] as usize);
            let [own, ward] = [ally, who].map(|it| view.fighter(it));
            let is_over = on == On::AllyAttacked && !(ward.fights() && view.fighter(other).fights());
            if own.side == side && ally != who && own.fights() && !is_over {
                let apart = if view.is_within(own, ward, i32::MAX) { view.gap(own, ward) } else { i32::MAX };
                self.raise(on, Scene { apart, ..Scene::facing(ally, other) });
                if std::mem::take(&mut self.is_intercepted) {
                    return Some(ally);
                }
            }
        }
        None
    }

    /// Fires the triggers of the holder's items and of these conditions and counters. `arm` is the weapon of its own attack.
    #[inline(always)]
    pub(super) fn fire(&mut self, on: On, scene: Scene, conditions: ConditionSet, arm: Option<Arm>) {
        if let Some(triggers @ [_, ..]) =
            self.unit(scene.holder).abilities.as_ref().map(|it| &it.triggers[on as usize][..])
        {
            self.fire_each(triggers, on, scene, conditions, arm);
        }
    }

    fn fire_each(
        &mut self,
        triggers: &[Entry],
        on: On,
        scene: Scene,
        conditions: ConditionSet,
        arm: Option<Arm>,
    ) {
        let cause = self.cause;
        self.cause = match (cause, on) {
            (_, On::Down | On::AllyDown) => Cause::Chain,
            (Cause::Play, _) => Cause::Trigger,
            _ => return,
        };
        // A unit that falls a second time in a chain is down at once.
        if on == On::Down && std::mem::replace(&mut self.fighter_mut(scene.holder).has_fallen, true) {
            return;
        }
        for trigger in triggers {
            let view = self.view();
            if !view.fighter(scene.holder).fights()
                || on == On::EnemyMoves && !view.fighter(scene.other).fights()
                || on == On::AllyAttacked && self.is_intercepted
            {
                break;
            }
            if trigger.source.counts(conditions, arm)
                && (on != On::AllyAttacked || scene.apart <= trigger.range)
                && view.has_uses(scene.holder, trigger)
                && view.holds(&trigger.test, &scene)
            {
                self.perform(trigger, scene);
            }
        }
        if self.cause == Cause::Chain && cause != Cause::Chain {
            self.finish_chain();
        }
        self.cause = cause;
    }

    /// Lets the enemies answer a move, in turn order.
    pub(super) fn watch_move(&mut self, mover: usize) {
        let side = self.view().enemy_side(mover);
        if self.battle.sides[side].abilities().all(|it| it.triggers[On::EnemyMoves as usize].is_empty()) {
            return;
        }
        for rank in 0..self.state.turn_order.len() {
            let (view, enemy) = (self.view(), self.state.turn_order[rank] as usize);
            let watcher = view.fighter(enemy);
            if watcher.side == side && view.is_within(watcher, view.fighter(mover), view.reach(enemy)) {
                self.raise(On::EnemyMoves, Scene::facing(enemy, mover));
            }
        }
    }
}

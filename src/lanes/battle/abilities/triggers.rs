//! When a trigger fires.

use super::evaluate::{Scene, view};
use super::marks::Marks;
use crate::battle::Fight;
use crate::battle::fighter::Fighter;
use crate::battle::state::Cause;
use crate::vector::{Lanes, Mask, Width};
use fearless_simd_macros::simd;
use model::spec::On;

impl<W: Width, const RICH: bool> Fight<'_, '_, W, RICH> {
    /// Fires the holder's triggers for an event that is no attack.
    #[inline(always)]
    pub fn raise(&mut self, lanes: Mask<W>, on: On, scene: &mut Scene<W>) {
        self.fire(lanes, on, scene, &{ scene.holder.marks });
    }

    /// Fires the triggers of the holder's items, and of the conditions that have these marks.
    #[inline(always)]
    pub fn fire(&mut self, lanes: Mask<W>, on: On, scene: &mut Scene<W>, marks: &Marks<W>) {
        if self.own.setup.abilities.answers(on) && self.clock.cause == Cause::Play && lanes.any() {
            self.clock.cause = Cause::Trigger;
            self.fire_each(lanes, on, scene, marks);
            self.clock.cause = Cause::Play;
        }
    }

    /// Fires the `down` triggers of a unit at 0 health, unless it has fallen before in this chain.
    #[simd]
    pub fn fire_down(&mut self, lanes: Mask<W>, who: &mut Fighter<W>) {
        let mut is_first = lanes;
        if let Some(has_fallen) = &self.own.setup.abilities.has_fallen {
            is_first &= self.own.slots.get(who.place, has_fallen).eq(0);
            self.own.slots.add(is_first, who.place, has_fallen, 1);
        }
        self.own.put(who, lanes);
        self.clock.chains = self.clock.chains.wrapping_add(1);
        let (cause, marks) = (std::mem::replace(&mut self.clock.cause, Cause::Chain), who.marks);
        self.fire_each(is_first, On::Down, &mut Scene::alone(who), &marks);
        self.clock.cause = cause;
        if cause != Cause::Chain {
            for side in [&mut *self.own, &mut *self.enemy] {
                if let Some(has_fallen) = &side.setup.abilities.has_fallen {
                    side.slots.clear(lanes, has_fallen);
                }
            }
        }
    }

    #[simd]
    fn fire_each(&mut self, lanes: Mask<W>, on: On, scene: &mut Scene<W>, marks: &Marks<W>) {
        for trigger in &self.own.setup.abilities.triggers[on as usize] {
            let mut lanes = trigger.source.counts(lanes & scene.holder.fights(), scene, marks);
            if let (On::EnemyMoves, Some(mover)) = (on, &scene.other) {
                lanes &= mover.fights();
            }
            if !lanes.any() {
                continue;
            }
            for limit in &trigger.limits {
                lanes &= self.own.slots.has_left(scene.holder.place, limit);
            }
            lanes = view!(self, scene).holds(lanes, &trigger.source.test);
            if lanes.any() {
                self.perform(lanes, trigger, scene);
            }
        }
    }

    /// Lets this side's units answer an enemy's move, in turn order.
    #[simd]
    pub fn watch_move(&mut self, mut lanes: Mask<W>, mover: &mut Fighter<W>) {
        let (mut watcher, one) = (Fighter::before_all(lanes.width()), Lanes::splat(lanes.width(), 1));
        for _ in 0..self.own.setup.watchers {
            watcher.place = self.own.next_after(watcher.place, &self.own.setup.watches, one);
            lanes &= watcher.place.lt(W::MAX) & mover.fights();
            if !lanes.any() {
                break;
            }
            self.own.refresh(lanes, &mut watcher);
            let is_near = self.own.gap(&watcher, mover).le(self.own.reach(&watcher));
            self.raise(lanes & is_near, On::EnemyMoves, &mut Scene::facing(&mut watcher, mover, None));
        }
    }
}

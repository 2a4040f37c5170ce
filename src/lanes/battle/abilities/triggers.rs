//! When a trigger fires.

use super::evaluate::{Scene, view};
use super::marks::Marks;
use crate::battle::Fight;
use crate::battle::fighter::Fighter;
use crate::battle::state::Cause;
use crate::vector::{Mask, Width};
use fearless_simd_macros::simd;
use model::spec::On;

impl<W: Width, const RICH: bool> Fight<'_, '_, W, RICH> {
    /// Fires the holder's triggers for an event that is no attack.
    #[inline(always)]
    pub fn raise(&mut self, lanes: Mask<W>, on: On, scene: &mut Scene<W>) {
        self.fire(lanes, on, scene, &self.own.sources(scene.holder));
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
        self.fire_in_chain(lanes, is_first, On::Down, &mut Scene::alone(who));
    }

    /// The chain is under way in all of the lanes, and the triggers fire in some.
    #[inline(always)]
    fn fire_in_chain(&mut self, lanes: Mask<W>, fires: Mask<W>, on: On, scene: &mut Scene<W>) {
        let cause = std::mem::replace(&mut self.clock.cause, Cause::Chain);
        self.fire_each(fires, on, scene, &self.own.sources(scene.holder));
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
            if on == On::AllyAttacked {
                lanes &= self.clock.apart.le(trigger.range) & !self.clock.intercepted;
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

    /// Goes on to the next unit in the fight that has triggers for an event. Gives the lanes in which there is one.
    #[inline(always)]
    fn next_to_answer(&self, lanes: Mask<W>, on: On, who: &mut Fighter<W>) -> Mask<W> {
        let (kinds, _) = &self.own.setup.answering[on as usize];
        who.place = self.own.next_after(who.place, kinds);
        let lanes = lanes & who.place.lt(W::MAX);
        if lanes.any() {
            self.own.refresh(lanes, who);
        }
        lanes
    }

    /// Lets a unit's allies answer an attack on it, or else its fall, in turn order. One that intercepts takes its place.
    #[simd]
    #[inline(never)]
    pub fn raise_for_allies(
        &mut self,
        mut lanes: Mask<W>,
        who: &mut Fighter<W>,
        mut attacker: Option<&mut Fighter<W>>,
    ) {
        let on = if attacker.is_some() { On::AllyAttacked } else { On::AllyDown };
        let mut ally = Fighter::before_all(lanes.width());
        for _ in 0..self.own.setup.answering[on as usize].1 {
            lanes = self.next_to_answer(lanes, on, &mut ally);
            if !lanes.any() {
                break;
            }
            let Some(attacker) = attacker.as_deref_mut() else {
                self.fire_in_chain(
                    lanes,
                    lanes,
                    on,
                    &mut Scene { is_ally: true, ..Scene::facing(&mut ally, who, None) },
                );
                continue;
            };
            self.clock.apart =
                self.own.in_sight(lanes, &ally, who).select(self.own.apart(&ally, who, true), W::MAX);
            self.clock.intercepted = Mask::none(lanes.width());
            self.raise(lanes & ally.place.ne(who.place), on, &mut Scene::facing(&mut ally, attacker, None));
            self.own.refresh(lanes, who);
            who.set(self.clock.intercepted, &ally);
            lanes &= !self.clock.intercepted & who.fights() & attacker.fights();
        }
    }

    /// Lets this side's units answer an enemy's move, in turn order.
    #[simd]
    pub fn watch_move(&mut self, mut lanes: Mask<W>, mover: &mut Fighter<W>) {
        let mut watcher = Fighter::before_all(lanes.width());
        for _ in 0..self.own.setup.answering[On::EnemyMoves as usize].1 {
            lanes = self.next_to_answer(lanes & mover.fights(), On::EnemyMoves, &mut watcher);
            if !lanes.any() {
                break;
            }
            let reach = view!(self, &watcher, &watcher, true, None).reach::<RICH>();
            let is_near = self.own.in_sight(lanes & self.own.gap(&watcher, mover).le(reach), &watcher, mover);
            self.raise(is_near, On::EnemyMoves, &mut Scene::facing(&mut watcher, mover, None));
        }
    }
}

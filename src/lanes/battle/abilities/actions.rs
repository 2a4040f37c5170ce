//! A unit's own actions, as simple play takes them.

use super::evaluate::{Scene, view};
use super::program::Action;
use crate::battle::Fight;
use crate::battle::fighter::Fighter;
use crate::battle::state::SideState;
use crate::vector::{Lanes, Mask, Width};
use fearless_simd_macros::simd;
use model::spec::{At, To};

impl<W: Width, const RICH: bool> Fight<'_, '_, W, RICH> {
    /// The current unit takes the first that it has somebody to use on. Gives the lanes in which there was one.
    #[simd]
    pub fn take_own_action(&mut self, lanes: Mask<W>) -> Mask<W> {
        let (mut open, mut actor) = (lanes, self.own.current.copy(None));
        for action in &self.own.setup.abilities.actions {
            let mut lanes = open & action.entry.source.holders.at(actor.kind()).gt(0);
            if !lanes.any() {
                continue;
            }
            lanes &= self.clock.actions.ge(action.cost);
            for limit in &action.entry.limits {
                lanes &= self.own.slots.has_left(actor.place, limit);
            }
            lanes = view!(self, &actor, &actor, true, None).holds(lanes, &action.entry.source.test);
            if action.at == At::Holder {
                self.use_action(lanes, action, &mut Scene::alone(&mut actor));
            } else if lanes.any() {
                let mut other = Fighter::before_all(lanes.width());
                other.place = self.weakest_for(lanes, action, &actor);
                lanes &= other.place.ge(0);
                let is_ally = action.at.is_ally();
                self.towards(is_ally).own.refresh(lanes, &mut other);
                self.use_action(
                    lanes,
                    action,
                    &mut Scene { is_ally, ..Scene::facing(&mut actor, &mut other, None) },
                );
            }
            open &= !lanes;
        }
        lanes & !open
    }

    /// The place of the weakest unit that an action can be used on. It is below 0 where there is none.
    #[inline(always)]
    fn weakest_for(&mut self, lanes: Mask<W>, action: &Action, actor: &Fighter<W>) -> Lanes<W> {
        let is_ally = action.at.is_ally();
        let mut least = Lanes::splat(lanes.width(), Fighter::<W>::OUT);
        let mut place = Lanes::splat(lanes.width(), -1);
        for other in if is_ally { self.own.rows() } else { self.enemy.rows() } {
            let is_near = self.own.apart(actor, other, is_ally).le(action.range);
            let toughness =
                if action.at == At::Fallen { self.own.toughness_of_fallen(other) } else { other.toughness() };
            let lanes = self.own.in_sight(lanes & toughness.lt(least) & is_near, actor, other);
            let lanes = view!(self, actor, other, is_ally, None).holds(lanes, &action.test_of_other);
            least.set(lanes, toughness);
            place.set(lanes, other.place);
        }
        place
    }

    #[inline(always)]
    fn use_action(&mut self, lanes: Mask<W>, action: &Action, scene: &mut Scene<W>) {
        if lanes.any() {
            self.clock.actions.lower(lanes, action.cost);
            if action.at == At::Enemy || action.entry.to == To::Enemies {
                self.give_away(lanes);
            }
            self.perform(lanes, &action.entry, scene);
        }
    }
}

impl<W: Width> SideState<'_, W> {
    /// The armor that is left to a unit that is down and can be got up. For any other it is `OUT`.
    #[inline(always)]
    fn toughness_of_fallen(&self, who: &Fighter<W>) -> Lanes<W> {
        let mut can_get_up = who.is_down() & !self.is_summoned(who);
        if !can_get_up.any() {
            return Lanes::splat(can_get_up.width(), Fighter::<W>::OUT);
        }
        if let Some(revivals) = &self.setup.memory.revivals {
            can_get_up &= self.slots.get(who.place, &revivals.is_absent).eq(0);
        }
        can_get_up.select(self.remains(who)[1], Fighter::<W>::OUT)
    }
}

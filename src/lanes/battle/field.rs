//! Geometry: every distance of a battle is worked out here, or on a map in `map/`.

use super::Fight;
use super::fighter::Fighter;
use super::map;
use super::state::SideState;
use crate::vector::{Lanes, Mask, Width};
use model::scenario::Aura;
use model::spec::Tactic;

impl<W: Width, const RICH: bool> Fight<'_, '_, W, RICH> {
    /// From the current unit. It is past any reach while all enemies have yet to arrive.
    #[inline(always)]
    pub fn nearest_gap(&self) -> Lanes<W> {
        let (enemy, mut gap) = (&*self.enemy, self.own.way(&self.own.current));
        if enemy.setup.has.changing_gap {
            gap -= enemy.front();
        }
        if RICH && enemy.setup.has.arrivals {
            gap.set(enemy.standing.eq(0), W::MAX);
        }
        gap
    }

    /// Where a unit would be at gap 0 to its nearest enemy.
    #[inline(always)]
    pub fn furthest_advance(&self) -> Lanes<W> {
        let front = self.enemy.standing.gt(0).then(self.enemy.front());
        Lanes::splat(front.width(), self.own.setup.distance) - front
    }

    /// For a unit that joins near another: the lanes in which there is room, and its advance.
    #[inline(always)]
    pub fn free_place_near(&mut self, lanes: Mask<W>, center: &Fighter<W>) -> (Mask<W>, Lanes<W>) {
        match self.own.map() {
            Some(field) => self.free_near(lanes, &field.map, center),
            None => (lanes, center.advance.min(self.furthest_advance())),
        }
    }

    /// The bonus of the target's cover, where that counts.
    #[inline(always)]
    pub fn cover(&self, lanes: Mask<W>, who: &Fighter<W>, target: &Fighter<W>, gap: Lanes<W>) -> Lanes<W> {
        if RICH && let Some(field) = self.own.map() {
            return map::cover(lanes & gap.gt(0), field, who, target);
        }
        let mut covered = gap.gt(0) & target.advance.eq(0);
        if RICH && let Some(slot) = &self.enemy.setup.memory.was_pushed {
            covered &= self.enemy.slots.get(target.place, slot).eq(0);
        }
        for (state, kind) in [(&self.own, who.kind()), (&self.enemy, target.kind())] {
            if let Some((flanks, _)) = state.squads.order(kind, Tactic::Flank) {
                covered &= !flanks;
            }
        }
        covered.then(self.enemy.setup.squads.cover.at(target.kind()))
    }

    /// Moves the current unit so many paces, which add `step` to its advance.
    #[inline(always)]
    pub fn advance(&mut self, paces: Lanes<W>, step: Lanes<W>) {
        let own = &mut *self.own;
        own.current.advance += step;
        for holder in &mut own.aura_holders {
            holder.advance.set(holder.place.eq(own.current.place), own.current.advance);
        }
        if own.setup.has.stealth {
            self.clock.has_moved |= paces.gt(0);
        }
        if RICH && paces.gt(0).any() {
            own.units.put_advance(own.current.place, own.current.advance);
            if let Some(slot) = &own.setup.memory.paces {
                let before = own.slots.get(own.current.place, slot);
                let room = Lanes::splat(paces.width(), self.setup.battle.field.most_paces()) - before;
                own.slots.set(paces.gt(0), own.current.place, slot, before + paces.min(room));
            }
            own.mark(paces.gt(0), &mut own.current.copy(None), 0, own.setup.marks.moved);
        }
    }
}

impl<W: Width> SideState<'_, W> {
    /// From a unit to where its enemies started.
    #[inline(always)]
    pub fn way(&self, who: &Fighter<W>) -> Lanes<W> {
        Lanes::splat(who.place.width(), self.setup.distance) - who.advance
    }

    #[inline(always)]
    pub fn gap(&self, who: &Fighter<W>, enemy: &Fighter<W>) -> Lanes<W> {
        if self.map().is_some() {
            map::gap(who.advance, enemy.advance)
        } else {
            self.way(who) - enemy.advance
        }
    }

    /// The gap between two enemies, or how far apart two allies are.
    #[inline(always)]
    pub fn apart(&self, who: &Fighter<W>, other: &Fighter<W>, is_ally: bool) -> Lanes<W> {
        if is_ally { self.between_allies(who.advance, other.advance) } else { self.gap(who, other) }
    }

    #[inline(always)]
    fn between_allies(&self, one: Lanes<W>, other: Lanes<W>) -> Lanes<W> {
        if self.map().is_some() { map::gap(one, other) } else { (one - other).abs() }
    }

    /// Those of the lanes in which two units see each other.
    #[inline(always)]
    pub fn in_sight(&self, lanes: Mask<W>, one: &Fighter<W>, other: &Fighter<W>) -> Mask<W> {
        match self.map() {
            Some(field) if lanes.any() => map::in_sight(lanes, &field.map, one, other),
            _ => lanes,
        }
    }

    /// From one of its units to the nearest enemy in the fight, in sight or not. It needs one to be there.
    #[inline(always)]
    pub fn nearest(&self, who: &Fighter<W>, enemy: &Self) -> Lanes<W> {
        if self.map().is_none() {
            return self.way(who) - enemy.front();
        }
        let mut nearest = Lanes::splat(who.place.width(), W::MAX);
        for other in enemy.rows() {
            nearest = nearest.min(other.fights().select(self.gap(who, other), W::MAX));
        }
        nearest
    }

    /// The furthest advance of those in the fight.
    #[inline(always)]
    pub fn front(&self) -> Lanes<W> {
        self.units.front(&self.current)
    }

    /// The distance and the place of the unit in the fight that is the next nearest to `center` and in its sight,
    /// after the last one that was found. Of equals, the earlier in turn order is the nearer.
    #[inline(always)]
    pub fn next_nearest(
        &self,
        lanes: Mask<W>,
        center: &Fighter<W>,
        [last, last_place]: [Lanes<W>; 2],
    ) -> [Lanes<W>; 2] {
        let [mut nearest, mut place] = [Lanes::splat(last.width(), W::MAX); 2];
        for who in self.rows() {
            let distance = self.apart(who, center, true);
            let is_later = distance.gt(last) | distance.eq(last) & who.place.gt(last_place);
            let is_next = lanes & who.fights() & who.place.ne(center.place) & is_later & distance.lt(nearest);
            let is_next = self.in_sight(is_next, center, who);
            nearest.set(is_next, distance);
            place.set(is_next, who.place);
        }
        [nearest, place]
    }

    /// The highest aura of one kind that reaches a unit from its allies.
    #[inline(always)]
    pub(super) fn add_aura(&self, pool: &mut Lanes<W>, fighter: &Fighter<W>, kind: impl Fn(&Aura) -> i32) {
        if kind(&self.setup.has.aura) == 0 {
            return;
        }
        let without = *pool;
        for holder in &self.aura_holders {
            let mut reaches = holder.place.ne(fighter.place);
            if let Some(radius) = holder.aura.radius {
                reaches &= self.between_allies(holder.advance, fighter.advance).le(radius);
            }
            *pool = pool.max(without + reaches.then(holder.fights & kind(&holder.aura)));
        }
    }
}

//! Geometry: every distance of a battle is worked out here.

use super::Fight;
use super::fighter::Fighter;
use super::state::SideState;
use crate::vector::{Lanes, Mask, Width};
use model::scenario::Aura;

impl<W: Width> Fight<'_, '_, W> {
    /// From the current unit to where the enemy started.
    #[inline(always)]
    fn way(&self) -> Lanes<W> {
        Lanes::splat(self.own.due.width(), self.plan.distance) - self.own.current.advance
    }

    #[inline(always)]
    pub(super) fn gap(&self, enemy: &Fighter<W>) -> Lanes<W> {
        self.way() - enemy.advance
    }

    #[inline(always)]
    pub(super) fn nearest_gap(&mut self) -> Lanes<W> {
        if self.enemy.plan.has.changing_gap { self.way() - self.enemy.front() } else { self.way() }
    }

    /// How far an enemy must have advanced to be at this gap or nearer.
    #[inline(always)]
    pub(super) fn advance_within(&self, gap: Lanes<W>) -> Lanes<W> {
        self.way() - gap
    }
}

impl<W: Width> Fighter<W> {
    #[inline(always)]
    pub(super) fn is_in_cover(&self) -> Mask<W> {
        self.advance.eq(0)
    }
}

impl<W: Width> SideState<'_, W> {
    /// The furthest advance of those in the fight.
    #[inline(always)]
    pub(super) fn front(&mut self) -> Lanes<W> {
        self.units.front(&self.current)
    }

    /// Moves the current unit.
    #[inline(always)]
    pub(super) fn advance(&mut self, paces: Lanes<W>) {
        self.current.advance += paces;
        for holder in &mut self.aura_holders {
            holder.advance.set(holder.place.eq(self.current.place), self.current.advance);
        }
    }

    /// The highest aura of one kind that reaches a unit from its allies.
    #[inline(always)]
    pub(super) fn add_aura(&self, pool: &mut Lanes<W>, fighter: &Fighter<W>, kind: impl Fn(&Aura) -> i32) {
        if kind(&self.plan.has.aura) == 0 {
            return;
        }
        let without = *pool;
        for holder in &self.aura_holders {
            let mut reaches = holder.place.ne(fighter.place);
            if let Some(radius) = holder.aura.radius {
                reaches &= (holder.advance - fighter.advance).abs().le(radius);
            }
            *pool = pool.max(without + reaches.then(holder.fights & kind(&holder.aura)));
        }
    }
}

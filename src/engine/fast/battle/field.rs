//! Geometry: every distance of a battle is worked out here.

use super::Fight;
use super::state::{Fighter, Force};
use crate::engine::fast::lanes::{Lanes, Mask, Width};
use crate::model::spec::Aura;

impl<W: Width> Fight<'_, '_, W> {
    /// From the unit that is up to where the enemy started.
    #[inline(always)]
    fn way(&self) -> Lanes<W> {
        Lanes::splat(self.own.due.width(), self.plan.battle.distance) - self.own.up.advance
    }

    #[inline(always)]
    pub(super) fn gap(&self, enemy: &Fighter<W>) -> Lanes<W> {
        self.way() - enemy.advance
    }

    #[inline(always)]
    pub(super) fn nearest_gap(&mut self) -> Lanes<W> {
        if self.enemy.plan.has.moves {
            self.way() - self.enemy.ranks.front(self.own.due.width())
        } else {
            self.way()
        }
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

impl<W: Width> Force<'_, W> {
    /// Moves the unit that is up.
    #[inline(always)]
    pub(super) fn advance(&mut self, lanes: Mask<W>, paces: Lanes<W>) {
        self.up.advance.raise(lanes, paces);
        for holder in &mut self.holders {
            holder.advance.set(holder.row.eq(self.up.row), self.up.advance);
        }
    }

    /// The highest aura of one kind that reaches a unit from its allies.
    #[inline(always)]
    pub(super) fn aura(&self, fighter: &Fighter<W>, kind: impl Fn(&Aura) -> i32) -> Lanes<W> {
        let mut highest = Lanes::splat(self.due.width(), 0);
        for holder in if kind(&self.plan.has.aura) > 0 { &self.holders[..] } else { &[] } {
            let mut reaches = holder.fights & holder.row.ne(fighter.row);
            if let Some(radius) = holder.aura.radius {
                reaches &= (holder.advance - fighter.advance).abs().le(radius);
            }
            highest.set(reaches, highest.max(kind(&holder.aura)));
        }
        highest
    }
}

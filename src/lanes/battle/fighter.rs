//! A unit during a battle, in lanes.

use super::plan::SidePlan;
use crate::vector::{Lanes, Mask, Width};
use model::scenario::{BLEEDING, ConditionSet, SHAKEN, STUNNED};

/// One unit of a side in each lane.
#[derive(Clone, Copy)]
pub struct Fighter<W: Width> {
    /// Its place in the turn order of both sides, which also tells it from the others.
    pub place: Lanes<W>,
    /// Its health plus its armor, with the sign bit set unless it is sheltered; or `OUT`. So the
    /// least key is the enemy's choice of the weakest.
    pub key: Lanes<W>,
    /// Its kind and its conditions. One that is out and shaken is broken.
    pub status: Lanes<W>,
    pub advance: Lanes<W>,
    /// Kept only where it cannot be told from the key.
    pub armor: Lanes<W>,
    pub uses: Lanes<W>,
}

impl<W: Width> Fighter<W> {
    pub const OUT: i32 = W::MAX;
    pub const SHAKEN: i32 = (W::MAX + 1) / 2;
    pub const STUNNED: i32 = Self::SHAKEN / 2;
    pub const BLEEDING: i32 = Self::SHAKEN / 4;
    pub const KIND: i32 = Self::BLEEDING - 1;

    /// Those of the three conditions of the rules that are in a set.
    #[inline(always)]
    pub fn status_bits(conditions: ConditionSet) -> i32 {
        let bit = |condition: ConditionSet, bit: i32| if conditions & condition != 0 { bit } else { 0 };
        bit(SHAKEN, Self::SHAKEN) | bit(STUNNED, Self::STUNNED) | bit(BLEEDING, Self::BLEEDING)
    }

    #[inline(always)]
    pub fn blank(width: W) -> Self {
        let zero = Lanes::splat(width, 0);
        Self { place: zero, key: zero, status: zero, advance: zero, armor: zero, uses: zero }
    }

    /// As it enters the battle.
    #[inline(always)]
    pub fn fresh(plan: &SidePlan, kind: Lanes<W>, place: Lanes<W>) -> Self {
        let armor = plan.armor.at(kind);
        let key = (plan.health.at(kind) + armor) | plan.sheltered.at(kind).eq(0).then(W::MIN);
        Self { place, key, status: kind, armor, uses: plan.uses.at(kind), ..Self::blank(kind.width()) }
    }

    #[inline(always)]
    pub fn kind(&self) -> Lanes<W> {
        self.status & Self::KIND
    }

    #[inline(always)]
    pub fn fights(&self) -> Mask<W> {
        self.key.lt(Self::OUT)
    }

    #[inline(always)]
    pub fn toughness(&self) -> Lanes<W> {
        self.key & W::MAX
    }

    #[inline(always)]
    pub fn health(&self, plan: &SidePlan) -> Lanes<W> {
        if plan.has.separate_armor {
            self.toughness() - self.armor
        } else {
            self.toughness().min(plan.health.at(self.kind()))
        }
    }

    #[inline(always)]
    pub fn is(&self, condition: i32) -> Mask<W> {
        (self.status & condition).eq(condition)
    }

    #[inline(always)]
    pub fn add_condition(&mut self, condition: i32, lanes: Mask<W>) {
        self.status |= lanes.then(condition);
    }

    #[inline(always)]
    pub fn remove_condition(&mut self, condition: i32, lanes: Mask<W>) {
        self.status -= lanes.then(self.status & condition);
    }

    /// After a morale check in these lanes.
    #[inline(always)]
    pub fn set_shaken(&mut self, lanes: Mask<W>, fails: Mask<W>) {
        self.remove_condition(Self::SHAKEN, lanes);
        self.add_condition(Self::SHAKEN, fails);
    }

    #[inline(always)]
    pub fn leave(&mut self, down: Mask<W>, broken: Mask<W>) {
        self.key.set(down | broken, Self::OUT);
        self.remove_condition(Self::SHAKEN, down);
    }

    #[inline(always)]
    pub fn set(&mut self, lanes: Mask<W>, other: &Self) {
        self.key.set(lanes, other.key);
        self.status.set(lanes, other.status);
        self.advance.set(lanes, other.advance);
        self.armor.set(lanes, other.armor);
        self.uses.set(lanes, other.uses);
        self.place.set(lanes, other.place);
    }
}

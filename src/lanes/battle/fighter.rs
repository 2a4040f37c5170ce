//! A unit during a battle, in lanes.

use super::abilities::{MARK_WORDS, Marks};
use super::setup::SideSetup;
use crate::vector::{Lanes, Mask, Width};
use model::scenario::{BLEEDING, ConditionSet, SHAKEN, STUNNED};
use model::spec::Effect;

/// One unit of a side in each lane. It is a copy of its row, so a change to it must be put back.
#[derive(Clone, Copy)]
pub struct Fighter<W: Width> {
    /// Its place in the turn order of both sides, which also tells it from the others.
    pub place: Lanes<W>,
    /// Its health plus its armor, with the sign bit set unless it is sheltered; or `OUT`. So the
    /// least key is the enemy's choice of the weakest.
    pub key: Lanes<W>,
    /// Its kind and its conditions. One that is out is `DOWN`, or is broken and shaken, or has yet to arrive.
    pub status: Lanes<W>,
    pub advance: Lanes<W>,
    /// Kept only where it cannot be told from the key.
    pub armor: Lanes<W>,
    pub marks: Marks<W>,
    /// Its row, where that is the same in all lanes.
    pub row: Option<usize>,
}

impl<W: Width> Fighter<W> {
    pub const OUT: i32 = W::MAX;
    pub const DOWN: i32 = W::MIN;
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
        Self {
            place: zero,
            key: zero,
            status: zero,
            advance: zero,
            armor: zero,
            marks: Marks([zero; MARK_WORDS]),
            row: None,
        }
    }

    /// Field by field, since a copy of the whole becomes a call.
    #[inline(always)]
    pub fn copy(&self, row: Option<usize>) -> Self {
        Self { row, ..*self }
    }

    /// Where a walk through the turn order starts.
    #[inline(always)]
    pub fn before_all(width: W) -> Self {
        Self { place: Lanes::splat(width, -1), ..Self::blank(width) }
    }

    /// As it enters the battle.
    #[inline(always)]
    pub fn fresh(setup: &SideSetup, kind: Lanes<W>, place: Lanes<W>) -> Self {
        let armor = setup.armor.at(kind);
        let key = (setup.health.at(kind) + armor) | setup.sheltered.at(kind).eq(0).then(W::MIN);
        Self { place, key, status: kind, armor, ..Self::blank(kind.width()) }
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
    pub fn health(&self, setup: &SideSetup) -> Lanes<W> {
        if setup.has.separate_armor {
            self.toughness() - self.armor
        } else {
            self.toughness().min(setup.health.at(self.kind()))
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

    /// `effects` holds an [`Effect`] in each lane.
    #[inline(always)]
    pub fn inflict(&mut self, effects: Lanes<W>) {
        for &effect in Effect::ALL {
            let condition = match effect {
                Effect::None => continue,
                Effect::Stun => Self::STUNNED,
                Effect::Bleed => Self::BLEEDING,
            };
            self.add_condition(condition, effects.eq(effect as i32));
        }
    }

    #[inline(always)]
    pub fn is_down(&self) -> Mask<W> {
        self.status.lt(0)
    }

    #[inline(always)]
    pub fn is_broken(&self) -> Mask<W> {
        !self.fights() & self.status.ge(Self::SHAKEN)
    }

    #[inline(always)]
    pub fn set(&mut self, lanes: Mask<W>, other: &Self) {
        self.key.set(lanes, other.key);
        self.status.set(lanes, other.status);
        self.advance.set(lanes, other.advance);
        self.armor.set(lanes, other.armor);
        for (own, other) in self.marks.0.iter_mut().zip(other.marks.0) {
            own.set(lanes, other);
        }
        self.place.set(lanes, other.place);
    }
}

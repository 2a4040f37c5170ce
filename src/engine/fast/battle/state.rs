//! All that changes during a battle, in lanes.

use super::plan::SidePlan;
use super::ranks::Ranks;
use crate::engine::fast::counter::Counter;
use crate::engine::fast::lanes::{Lanes, Mask, Width};
use crate::model::scenario::Aura;
use fearless_simd_macros::simd;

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
    pub fn suffer(&mut self, condition: i32, lanes: Mask<W>) {
        self.status |= lanes.then(condition);
    }

    #[inline(always)]
    pub fn cease(&mut self, condition: i32, lanes: Mask<W>) {
        self.status -= lanes.then(self.status & condition);
    }

    /// After a morale check in these lanes.
    #[inline(always)]
    pub fn steel(&mut self, lanes: Mask<W>, fails: Mask<W>) {
        self.cease(Self::SHAKEN, lanes);
        self.suffer(Self::SHAKEN, fails);
    }

    #[inline(always)]
    pub fn leave(&mut self, down: Mask<W>, broken: Mask<W>) {
        self.key.set(down | broken, Self::OUT);
        self.cease(Self::SHAKEN, down);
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

/// A side, in lanes.
pub struct Force<'a, W: Width> {
    pub plan: &'a SidePlan<'a>,
    pub ranks: Ranks<W>,
    /// The unit whose turn it is, or whose turn is the side's next. It goes back to the ranks after that turn.
    pub up: Fighter<W>,
    /// Its place in this round, or `NOT_DUE` once all of the side have had their turns.
    pub due: Lanes<W>,
    pub standing: Lanes<W>,
    /// The tiers of those in the fight, and the enemy tiers that would outmatch them.
    pub tiers: Lanes<W>,
    pub outmatched_by: Lanes<W>,
    /// A loss rattles all who have not had a turn since. They are the places below the first of these
    /// in this walk through the ranks, and below the second in the next.
    pub rattled: [Lanes<W>; 2],
    pub squad: Squad<W>,
    pub holders: Vec<Holder<W>>,
    /// By group.
    pub damage: Vec<Counter<W>>,
    pub damage_taken: Vec<Counter<W>>,
    pub health_left: Counter<W>,
    /// The turn order that was rolled ahead: each row's kind and place.
    pub next_rows: Vec<[Lanes<W>; 2]>,
}

pub struct Squad<W: Width> {
    pub leader_place: Lanes<W>,
    /// The leader is in the fight.
    pub led: Mask<W>,
    pub order_holds: Mask<W>,
    /// Whether the next order will, and the lanes that have used that roll up.
    pub next_holds: Mask<W>,
    pub has_ordered: Mask<W>,
    pub medkits: Lanes<W>,
}

/// An aura, and where its holder is.
pub struct Holder<W: Width> {
    pub aura: Aura,
    /// Which of the side's copies holds it.
    pub unit: usize,
    pub place: Lanes<W>,
    pub advance: Lanes<W>,
    pub fights: Mask<W>,
}

/// What belongs to neither side.
pub struct Clock<W: Width> {
    pub playing: Mask<W>,
    pub round: Lanes<W>,
    /// Of the unit whose turn it is: none before its turn has begun.
    pub actions: Lanes<W>,
    pub hidden: Mask<W>,
    /// Any hidden unit has attacked, and the one whose turn it is has.
    pub sprung: Mask<W>,
    pub has_attacked: Mask<W>,
}

impl<'a, W: Width> Force<'a, W> {
    pub const NOT_DUE: i32 = W::MAX;

    #[simd]
    pub fn new(width: W, plan: &'a SidePlan, places: usize) -> Self {
        let (zero, none, size) = (Lanes::splat(width, 0), Mask::none(width), plan.side.size() as usize);
        let mut holders = Vec::new();
        for (unit, (_, listed)) in plan.side.each_copy().enumerate() {
            for &aura in &listed.auras {
                holders.push(Holder { aura, unit, place: zero, advance: zero, fights: none });
            }
        }
        Self {
            plan,
            ranks: Ranks::new(width, plan, places),
            up: Fighter::blank(width),
            due: zero,
            standing: zero,
            tiers: zero,
            outmatched_by: zero,
            rattled: [zero; 2],
            squad: Squad {
                leader_place: zero,
                led: none,
                order_holds: none,
                next_holds: none,
                has_ordered: !none,
                medkits: zero,
            },
            holders,
            damage: vec![Counter::new(width); plan.side.groups.len()],
            damage_taken: vec![Counter::new(width); plan.side.groups.len()],
            health_left: Counter::new(width),
            next_rows: vec![[zero; 2]; size],
        }
    }
}

impl<W: Width> Clock<W> {
    #[simd]
    pub fn new(width: W) -> Self {
        let (zero, none) = (Lanes::splat(width, 0), Mask::none(width));
        Self { playing: none, round: zero, actions: zero, hidden: none, sprung: none, has_attacked: none }
    }
}

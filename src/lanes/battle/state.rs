//! All that changes during a battle, in lanes.

use super::abilities::Memory;
use super::fighter::Fighter;
use super::plan::SidePlan;
use super::squads::Squads;
use super::units::Units;
use crate::counter::Counter;
use crate::vector::{Lanes, Mask, Width};
use fearless_simd_macros::simd;
use model::scenario::Aura;

/// A side, in lanes.
pub struct SideState<'a, W: Width> {
    pub plan: &'a SidePlan<'a>,
    pub units: Units<W>,
    /// The unit whose turn it is, or whose turn is the side's next. It goes back to its row after that turn.
    pub current: Fighter<W>,
    /// Its place in this round, or `NOT_DUE` once all of the side have had their turns. Steps change it
    /// with `min` and `max`, since `set` becomes a masked store, which stalls the load that follows it.
    pub due: Lanes<W>,
    pub standing: Lanes<W>,
    /// The tiers of those in the fight, and the enemy tiers that would outmatch them.
    pub tiers: Lanes<W>,
    pub outmatched_by: Lanes<W>,
    pub squads: Squads<'a, W>,
    pub aura_holders: Vec<AuraHolder<W>>,
    pub memory: Memory<W>,
    /// By group.
    pub damage: Vec<Counter<W>>,
    pub damage_taken: Vec<Counter<W>>,
    pub health_left: Counter<W>,
    /// The turn order that was rolled ahead: each row's kind and place.
    pub next_rows: Vec<[Lanes<W>; 2]>,
}

/// An aura, and where its holder is.
pub struct AuraHolder<W: Width> {
    pub aura: Aura,
    /// Which of the side's copies holds it.
    pub unit: usize,
    pub place: Lanes<W>,
    pub advance: Lanes<W>,
    /// All bits are set while it is in the fight, and none after.
    pub fights: Lanes<W>,
}

/// What belongs to neither side.
pub struct Clock<W: Width> {
    pub playing: Mask<W>,
    pub round: Lanes<W>,
    /// Of the unit whose turn it is: none before its turn has begun.
    pub actions: Lanes<W>,
    pub hidden: Mask<W>,
    /// Any unit has moved.
    pub has_moved: Mask<W>,
    /// Any hidden unit has attacked, and the one whose turn it is has.
    pub sprung: Mask<W>,
    pub has_attacked: Mask<W>,
}

impl<'a, W: Width> SideState<'a, W> {
    pub const NOT_DUE: i32 = W::MAX;

    #[simd]
    pub fn new(width: W, plan: &'a SidePlan<'a>, places: usize) -> Self {
        let (zero, size) = (Lanes::splat(width, 0), plan.side.size() as usize);
        let mut aura_holders = Vec::new();
        for (unit, (_, listed)) in plan.side.each_copy().enumerate() {
            for &aura in &listed.auras {
                aura_holders.push(AuraHolder { aura, unit, place: zero, advance: zero, fights: zero });
            }
        }
        Self {
            plan,
            units: Units::new(width, plan, places),
            current: Fighter::blank(width),
            due: zero,
            standing: zero,
            tiers: zero,
            outmatched_by: zero,
            squads: Squads::new(width, plan.side, &plan.squads),
            aura_holders,
            damage: vec![Counter::new(width); plan.side.groups.len()],
            damage_taken: vec![
                Counter::new(width);
                if plan.has.mirrored_damage { 0 } else { plan.side.groups.len() }
            ],
            memory: Memory::new(width, plan.side, &plan.abilities),
            health_left: Counter::new(width),
            next_rows: vec![[zero; 2]; size],
        }
    }
}

impl<W: Width> Clock<W> {
    #[simd]
    pub fn new(width: W) -> Self {
        let (zero, none) = (Lanes::splat(width, 0), Mask::none(width));
        Self {
            playing: none,
            round: zero,
            actions: zero,
            hidden: none,
            has_moved: none,
            sprung: none,
            has_attacked: none,
        }
    }
}

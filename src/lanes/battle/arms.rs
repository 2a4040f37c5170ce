//! A side's weapons, as tables by arm. An arm is a unit's kind for its ranged weapon, and that plus the number of
//! kinds for its melee weapon. The special attacks follow.

use super::bounds;
use super::slots::{Limit, SlotTable};
use crate::vector::{ByKind, Lookup};
use model::SideId;
use model::scenario::{Arm, Battle, Unit, Weapon};

pub struct Arms {
    /// What a kind's arm is raised by at gap 0.
    pub at_no_gap: ByKind,
    /// Those of one kind are in the order in which it takes them.
    pub specials: Vec<Special>,
    /// The unit's attack dice with the weapon's.
    pub dice: Lookup,
    pub defense_dr: Lookup,
    pub damage: Lookup,
    pub effect: Lookup,
    pub effect_hits: Lookup,
    pub further_targets: Lookup,
    pub radius: Lookup,
    /// More hits than this make no difference.
    pub most_hits: i32,
    /// `None` where nobody can get to gap 0.
    first_melee: Option<i32>,
}

#[derive(Clone)]
pub struct Special {
    pub kind: i32,
    pub arm: i32,
    /// Held to the field, and as a plan reads it.
    pub range: i32,
    pub full_range: i32,
    pub least_gap: i32,
    pub uses: Option<Limit>,
    /// An index into the program's `arms`, if that has any.
    pub index: usize,
    /// Its plan saves it.
    pub is_saved: bool,
}

impl Arms {
    pub fn new(battle: &Battle, index: SideId, slots: &mut SlotTable) -> Self {
        let (units, distance) = (&battle.sides[index].units, battle.field.widest_gap());
        let first_melee = battle.can_melee().then_some(units.len() as i32);
        let mut all = Vec::from_iter(units.iter().map(|unit| (unit, unit.weapon(Arm::Ranged))));
        all.extend(
            units.iter().filter(|_| first_melee.is_some()).map(|unit| (unit, unit.weapon(Arm::Melee))),
        );
        let mut specials = Vec::new();
        for (kind, unit) in (0..).zip(units) {
            for (slot, weapon) in unit.specials.iter().enumerate() {
                let uses =
                    (weapon.uses > 0).then(|| slots.add_uses(std::slice::from_ref(unit), slot, weapon.uses));
                specials.push(Special {
                    kind,
                    arm: all.len() as i32,
                    range: weapon.range.min(distance),
                    full_range: weapon.range,
                    least_gap: weapon.least_gap,
                    uses,
                    index: specials.len(),
                    is_saved: unit.plan.saves(slot),
                });
                all.push((unit, weapon));
            }
        }
        let by_arm =
            |of: &dyn Fn(&Unit, &Weapon) -> i32| all.iter().map(|(unit, weapon)| of(unit, weapon)).collect();
        let keeps_its_gun =
            |unit: &Unit| battle.combat.point_blank && unit.melee.is_none() && unit.ranged.is_some();
        let at_no_gap = units.iter().map(|unit| if keeps_its_gun(unit) { 0 } else { units.len() as i32 });
        Self {
            at_no_gap: ByKind(at_no_gap.collect()),
            specials,
            dice: by_arm(&|unit, weapon| unit.attack_dice(weapon)),
            defense_dr: by_arm(&|unit, weapon| unit.defense_dr + weapon.defense_dr),
            damage: by_arm(&|_, weapon| weapon.damage),
            effect: by_arm(&|_, weapon| weapon.effect as i32),
            effect_hits: by_arm(&|_, weapon| weapon.effect_hits),
            further_targets: by_arm(&|_, weapon| weapon.further_targets),
            radius: by_arm(&|_, weapon| weapon.radius.min(distance)),
            most_hits: most_hits(battle, index),
            first_melee,
        }
    }

    /// Below 0 for a weapon that is never used.
    pub fn index(&self, kind: usize, arm: Arm) -> i32 {
        match arm {
            Arm::Ranged => kind as i32,
            Arm::Melee => self.first_melee.map_or(-1, |first| first + kind as i32),
            Arm::Special(index) => {
                let mut own = self.specials.iter().filter(|special| special.kind == kind as i32);
                own.nth(index.into()).map_or(-1, |special| special.arm)
            }
        }
    }
}

/// Without abilities, hits count only until they are enough for the toughest enemy.
fn most_hits(battle: &Battle, side: SideId) -> i32 {
    if battle.abilities().next().is_some() {
        return bounds::hits(battle, side).min(i32::MAX.into()) as i32;
    }
    let toughness = battle.sides[side.other()].units.iter().map(|unit| unit.health + unit.armor + unit.soak);
    let per_hit = battle.combat.damage_per_hit.max(1);
    (toughness.max().unwrap_or(0) + per_hit - 1) / per_hit
}

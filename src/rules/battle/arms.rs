//! Which of its weapons a unit can use, and how far they reach.

use super::formula::Scene;
use super::view::View;
use model::scenario::Arm;

impl View<'_> {
    #[inline]
    pub fn is_loaded(self, who: usize, slot: usize) -> bool {
        let (unit, spent) = (self.unit(who), i32::from(self.state.uses[(who, slot)]));
        spent < unit.specials[slot].uses.max(1)
            && unit.terms(slot).is_none_or(|it| self.holds(&it.test, &Scene::alone(who)))
    }

    /// Its `specials` that it can use now, with their ranges, but for those that its plan saves.
    #[inline]
    pub fn specials(self, who: usize) -> impl Iterator<Item = (Arm, i32)> {
        let unit = self.unit(who);
        let slots = (0..unit.specials.len())
            .filter(move |slot| self.is_loaded(who, *slot) && !unit.plan.saves(*slot));
        slots.map(|slot| (Arm::Special(slot as u8), unit.specials[slot].range))
    }

    #[inline]
    pub fn reach(self, who: usize) -> i32 {
        self.specials(who).fold(self.unit(who).reach(false), |reach, (_, range)| reach.max(range))
    }

    /// The weapon for an enemy within reach at this gap: the first special attack that will do, or else the plain one.
    #[inline]
    pub fn usual_arm(self, who: usize, gap: i32) -> Arm {
        self.specials(who)
            .find(|(arm, range)| (self.unit(who).weapon(*arm).least_gap..=*range).contains(&gap))
            .map_or_else(|| self.plain_arm(who, gap), |(arm, _)| arm)
    }

    #[inline]
    pub fn plain_arm(self, who: usize, gap: i32) -> Arm {
        let has_only_a_gun = || self.unit(who).melee.is_none() && self.unit(who).ranged.is_some();
        if gap > 0 || self.battle.combat.point_blank && has_only_a_gun() { Arm::Ranged } else { Arm::Melee }
    }
}

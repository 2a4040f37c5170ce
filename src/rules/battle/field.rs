//! Geometry: every distance of a battle is worked out here.

use super::Fight;
use crate::model::scenario::Battle;
use crate::model::spec::Aura;
use crate::rules::Table;

impl<T: Table<Battle>> Fight<'_, T> {
    pub(super) fn gap(&self, who: usize, enemy: usize) -> i32 {
        self.battle.distance - self.fighter(who).advance - self.fighter(enemy).advance
    }

    pub(super) fn nearest_gap(&self, who: usize) -> i32 {
        let enemies = self.state.in_the_fight(1 - self.fighter(who).side());
        enemies.map(|(enemy, _)| self.gap(who, enemy)).min().unwrap_or(0)
    }

    pub(super) fn is_in_cover(&self, who: usize) -> bool {
        self.fighter(who).advance == 0
    }

    /// The highest aura of one kind that reaches a unit from its allies.
    pub(super) fn aura(&self, who: usize, kind: impl Fn(&Aura) -> i32) -> i32 {
        let (fighter, mut highest) = (self.fighter(who), 0);
        for (_, ally) in self.state.in_the_fight(fighter.side()).filter(|(ally, _)| *ally != who) {
            let apart = (ally.advance - fighter.advance).abs();
            let reaching =
                ally.unit(self.battle).auras.iter().filter(|aura| aura.radius.is_none_or(|r| apart <= r));
            highest = reaching.map(&kind).fold(highest, i32::max);
        }
        highest
    }
}

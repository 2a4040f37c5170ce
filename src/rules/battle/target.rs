//! Whom a unit attacks.

use super::Fight;
use crate::model::scenario::Battle;
use crate::model::spec::Targeting;
use crate::rules::Table;

impl<T: Table<Battle>> Fight<'_, T> {
    /// Chooses among the enemies at this gap or nearer, of which there is at least one.
    pub(super) fn choose_target(&mut self, who: usize, gap: i32) -> usize {
        let enemy_side = 1 - self.fighter(who).side();
        let near = self
            .state
            .in_the_fight(enemy_side)
            .map(|(enemy, _)| enemy)
            .filter(|&enemy| self.gap(who, enemy) <= gap);
        let leads = |enemy: usize| self.unit(enemy).leads;
        let has_screen =
            self.battle.sides[enemy_side].squad.leader.as_ref().is_some_and(|leader| leader.screened);
        let screened = has_screen && near.clone().any(|enemy| !leads(enemy));
        let candidates = near.filter(|&enemy| !(screened && leads(enemy)));
        let weakest =
            || candidates.clone().min_by_key(|&enemy| self.fighter(enemy).health + self.fighter(enemy).armor);
        let target = match self.side(who).target {
            Targeting::Weakest => weakest(),
            Targeting::Leader => candidates.clone().find(|&enemy| leads(enemy)).or_else(weakest),
            Targeting::Random => {
                let candidates: Vec<_> = candidates.collect();
                Some(candidates[self.table.pick(candidates.len())])
            }
        };
        target.expect("a unit attacks only with an enemy in reach")
    }
}

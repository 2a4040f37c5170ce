//! Whom to attack.

use super::Fight;
use super::fighter::Fighter;
use crate::vector::{Lanes, Mask, Width};
use model::spec::Targeting;

impl<W: Width> Fight<'_, '_, W> {
    /// Chooses among the enemies at this gap or nearer. As a rule, the screen and the hunt for the leader are
    /// in their keys.
    #[inline(always)]
    pub(super) fn choose_target(&mut self, lanes: Mask<W>, gap: Lanes<W>) -> Fighter<W> {
        let (advance, own, enemy) = (self.advance_within(gap), &self.own.plan.squads, &mut *self.enemy);
        if enemy.plan.has.changing_shelter {
            let way = own.target.at(self.own.current.kind());
            let (hunts, picks) = (way.eq(Targeting::Leader as i32), lanes & way.eq(Targeting::Random as i32));
            enemy.units.shelter(advance, &enemy.plan.squads, hunts);
            let mut target = enemy.units.weakest(lanes, advance, &enemy.current);
            if picks.any() {
                let mut picked = target;
                enemy.units.pick(picks, advance, &mut picked, self.dice);
                target.set(picks, &picked);
            }
            return target;
        }
        let is_random = own.common_target == Some(Targeting::Random);
        let mut target = Fighter::blank(lanes.width());
        if !is_random || enemy.plan.has.screen {
            target = enemy.units.weakest(lanes, advance, &enemy.current);
        }
        if is_random {
            enemy.units.pick(lanes, advance, &mut target, self.dice);
        }
        target
    }
}

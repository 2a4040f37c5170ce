//! Geometry: all that depends on where units stand. On the line, a place is how far a unit has advanced.

use super::fight::{Fight, Table, when};
use super::state::Fighter;
use super::view::View;
use crate::model::scenario::{Concealment, Field, Stealth};
use crate::model::spec::Tactic;

impl View<'_> {
    /// The gap between two enemies, or how far apart two allies are.
    #[inline(always)]
    pub fn gap(self, a: &Fighter, b: &Fighter) -> i32 {
        match self.battle.field {
            Field::Line { .. } if a.is_of_b == b.is_of_b => (a.place - b.place).abs(),
            Field::Line { distance } => distance - a.place - b.place,
        }
    }

    /// Whether two units are in sight of each other, and at most this far apart.
    #[inline(always)]
    pub fn is_within(self, a: &Fighter, b: &Fighter, range: i32) -> bool {
        self.gap(a, b) <= range
    }

    /// The least gap to an enemy in the fight.
    #[inline(always)]
    pub fn nearest(self, who: usize) -> Option<i32> {
        let enemies = &self.state.sides[self.enemy_side(who)];
        match self.battle.field {
            Field::Line { distance } => {
                (enemies.standing > 0).then_some(distance - self.fighter(who).place - enemies.front)
            }
        }
    }

    #[inline(always)]
    pub fn has_enemy_within(self, who: usize, range: i32) -> bool {
        self.nearest(who).is_some_and(|gap| gap <= range)
    }

    #[inline(always)]
    pub fn is_engaged(self, who: usize) -> bool {
        self.has_enemy_within(who, 0)
    }

    /// The bonus of a target's cover against a ranged attack.
    #[inline(always)]
    pub fn cover(self, target: usize, attacker: usize) -> i32 {
        let flanking = self.order(attacker, Tactic::Flank).or(self.order(target, Tactic::Flank)).is_some();
        when(self.fighter(target).place == 0 && !flanking, self.squad(target).cover)
    }

    /// The dice that a flank order gives this attack.
    #[inline(always)]
    pub fn flank_dice(self, attacker: usize, _target: usize) -> i32 {
        self.order(attacker, Tactic::Flank).unwrap_or(0)
    }

    pub fn concealment(self, stealth: Stealth, has_moved: bool) -> Concealment {
        if has_moved { Concealment::Dice(0) } else { stealth.concealment }
    }

    /// The places to which a unit can move at this speed.
    pub fn moves(self, who: usize, speed: i32) -> impl Iterator<Item = i32> {
        let here = self.fighter(who).place;
        here + 1..=here + speed.min(self.nearest(who).unwrap_or(0))
    }
}

impl<T: Table> Fight<'_, T> {
    /// Gives a unit its place as it joins the battle, and says whether there was one.
    #[inline(always)]
    pub(super) fn deploy(&mut self, who: usize) -> bool {
        self.fighter_mut(who).place = 0;
        true
    }

    #[inline(always)]
    pub(super) fn relocate(&mut self, who: usize, place: i32) {
        self.fighter_mut(who).place = place;
        let side = &mut self.state.sides[self.state.fighters[who].side()];
        side.front = side.front.max(place);
    }

    /// Frees the place of a unit that has left the fight.
    #[inline(always)]
    pub(super) fn vacate(&mut self, who: usize) {
        let (side, place) = (self.fighter(who).side(), self.fighter(who).place);
        if place > 0 && place == self.state.sides[side].front {
            let places =
                self.state.among(self.state.sides[side].fighters).map(|(_, it)| when(it.fights(), it.place));
            self.state.sides[side].front = places.fold(0, i32::max);
        }
    }
}

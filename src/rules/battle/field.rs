//! Geometry: all that depends on where units stand. On the line, a place is how far a unit has advanced.
//! What is particular to a map is in `map.rs` and `squares.rs`.

use super::fight::{Fight, when};
use super::squares;
use super::state::Fighter;
use super::view::{Combatant, View};
use crate::Referee;
use model::map::Square;
use model::scenario::{Battle, Concealment, Field, Stealth};
use model::spec::Tactic;

#[derive(Clone, Copy)]
pub struct Bearing {
    pub gap: i32,
    /// The bonus of the target's cover, and the dice that a flank order gives the attack.
    pub cover: i32,
    pub flank_dice: i32,
}

impl View<'_> {
    /// The gap between two enemies, or how far apart two allies are.
    #[inline]
    pub fn gap(self, a: &Fighter, b: &Fighter) -> i32 {
        match self.battle.field {
            Field::Line { .. } if a.side == b.side => (a.place - b.place).abs(),
            Field::Line { distance } => distance - a.place - b.place,
            Field::Map(_) => a.square().gap(b.square()),
        }
    }

    /// Whether two units are in sight of each other, and at most this far apart.
    #[inline]
    pub fn is_within(self, a: &Fighter, b: &Fighter, range: i32) -> bool {
        match &self.battle.field {
            Field::Line { .. } => self.gap(a, b) <= range,
            Field::Map(field) => self.gap(a, b) <= range && field.map.in_sight(a.square(), b.square()),
        }
    }

    /// The least gap to an enemy in the fight.
    #[inline]
    pub fn nearest(self, who: usize) -> Option<i32> {
        self.state
            .in_the_fight(self.enemy_side(who))
            .map(|(_, enemy)| self.gap(self.fighter(who), enemy))
            .min()
    }

    #[inline]
    pub fn has_enemy_within(self, who: usize, range: i32) -> bool {
        match &self.battle.field {
            Field::Line { .. } => self.nearest(who).is_some_and(|gap| gap <= range),
            Field::Map(field) => self.sees_enemy_within(&field.map, who, range),
        }
    }

    #[inline]
    pub fn is_engaged(self, who: usize) -> bool {
        self.has_enemy_within(who, 0)
    }

    /// On the line, where a unit would be at gap 0 to its nearest enemy.
    pub(super) fn furthest_place(self, who: usize) -> i32 {
        self.nearest(who).map_or(self.battle.field.widest_gap(), |gap| self.fighter(who).place + gap)
    }

    /// How an attacker stands to its target. An attack that was intercepted keeps the gap that it had.
    #[inline(always)]
    pub fn bearing(self, attacker: Combatant, target: Combatant, kept_gap: Option<i32>) -> Bearing {
        let flank_order = attacker.squad.order(Tactic::Flank);
        match &self.battle.field {
            Field::Line { distance } => {
                let gap = kept_gap.unwrap_or(distance - attacker.fighter.place - target.fighter.place);
                let is_flanked = flank_order.is_some() | target.squad.order(Tactic::Flank).is_some();
                let cover = when(
                    (gap > 0) & (target.fighter.place == 0) & !target.fighter.was_pushed & !is_flanked,
                    target.squad.cover,
                );
                Bearing { gap, cover, flank_dice: flank_order.unwrap_or(0) }
            }
            Field::Map(field) => {
                let (own, other) = (attacker.fighter.square(), target.fighter.square());
                let gap = kept_gap.unwrap_or(own.gap(other));
                let cover = if gap > 0 { field.cover[field.map.cover(other, own) as usize] } else { 0 };
                let flank_dice =
                    flank_order.filter(|_| self.flanks(&field.map, attacker.who, target.who)).unwrap_or(0);
                Bearing { gap, cover, flank_dice }
            }
        }
    }

    pub fn concealment(self, stealth: Stealth, has_moved: bool) -> Concealment {
        match &self.battle.field {
            Field::Line { .. } if has_moved => Concealment::Dice(0),
            Field::Line { .. } => stealth.concealment,
            Field::Map(field) => {
                let [hidden, enemies] = [stealth.side, stealth.side.other()].map(|side| self.squares(side));
                field.concealments()[squares::least_cover(field, &hidden, &enemies) as usize]
            }
        }
    }

    /// The places to which a unit can move.
    pub fn moves(self, who: usize) -> Vec<i32> {
        let here = self.fighter(who).place;
        let Some(map) = self.battle.field.map() else {
            return (here + 1..=here + self.speed(who).min(self.nearest(who).unwrap_or(0))).collect();
        };
        let enemies = self.squares(self.enemy_side(who));
        self.options(map, who, &enemies).iter().map(Square::place).filter(|&place| place != here).collect()
    }
}

impl<T: Referee<Battle>> Fight<'_, T> {
    /// The place itself on the line, if no enemy has passed it. On a map, one of the nearest free squares.
    pub(super) fn free_place_near(&mut self, who: usize, place: i32) -> Option<i32> {
        let view = View { battle: self.battle, state: self.state };
        let Some(map) = self.battle.field.map() else { return Some(place.min(view.furthest_place(who))) };
        squares::free_near(map, Square::at(place), &view.taken(), |count| self.referee.pick(count))
            .map(Square::place)
    }

    /// The paces of a move to a place, or on a map its steps.
    pub(super) fn paces_to(&self, who: usize, place: i32) -> i32 {
        let view = self.view();
        let Some(map) = self.battle.field.map() else { return place - view.fighter(who).place };
        squares::steps(
            map,
            view.square(who),
            Square::at(place),
            view.speed(who),
            &view.squares(view.enemy_side(who)),
        )
    }

    /// Gives a unit its place as it joins the battle, and says whether there was one.
    pub(super) fn deploy(&mut self, who: usize) -> bool {
        let Some(map) = self.battle.field.map() else {
            self.fighter_mut(who).place = 0;
            return true;
        };
        let view = View { battle: self.battle, state: self.state };
        let zone = view.squad(who).at.and_then(|name| map.zone(name));
        let square = zone
            .and_then(|zone| squares::free_in(map, zone, &view.taken(), |count| self.referee.pick(count)));
        square.inspect(|square| self.fighter_mut(who).place = square.place()).is_some()
    }
}

//! The one or two units that a step concerns, unpacked so that abilities can read and change them.

use super::program::{MARKS, Program};
use crate::battle::Fight;
use crate::battle::fighter::Fighter;
use crate::battle::state::{Clock, SideState};
use crate::dice::Dice;
use crate::vector::{Lanes, Mask, Width};
use fearless_simd_macros::simd;
use model::scenario::Battle;

/// Indices into a scene's parties: the unit whose turn it is, and its target.
pub const ACTOR: usize = 0;
pub const TARGET: usize = 1;

pub struct Scene<'s, 'a, W: Width> {
    pub battle: &'a Battle,
    pub parties: [Party<'s, 'a, W>; 2],
    pub clock: &'s mut Clock<W>,
    pub dice: &'s mut Dice<W>,
    /// Of an attack: the kind of its weapon, its hits, and the armor and health that it removed.
    pub weapon: Lanes<W>,
    pub hits: Lanes<W>,
    pub dealt: Lanes<W>,
    /// Of the roll of the trigger that is firing.
    pub successes: Lanes<W>,
    /// The actor has been given its actions.
    pub is_acting: bool,
    /// `down` triggers are firing, so no more of them do.
    pub is_falling: bool,
}

/// A unit, with what formulas can still read of it once it has left the fight.
pub struct Party<'s, 'a, W: Width> {
    pub side: &'s mut SideState<'a, W>,
    pub program: &'a Program,
    /// Its key is out of date, and its armor is always kept.
    pub unit: Fighter<W>,
    pub kind: Lanes<W>,
    pub health: Lanes<W>,
    pub marks: Lanes<W>,
    stored_marks: Lanes<W>,
    pub fights: Mask<W>,
    pub is_down: Mask<W>,
    /// The lanes in which its health, armor or status may differ from its row's.
    pub has_changed: Mask<W>,
}

impl<'a, W: Width> Fight<'_, 'a, W> {
    /// Without a target, the enemy's current unit fills that place, and nothing touches it.
    #[inline(always)]
    pub(super) fn scene(&mut self, target: Option<&Fighter<W>>) -> Scene<'_, 'a, W> {
        let (actor, other) = (self.own.current, *target.unwrap_or(&self.enemy.current));
        let zero = Lanes::splat(actor.place.width(), 0);
        Scene {
            battle: self.plan.battle,
            parties: [Party::new(self.own, actor, true), Party::new(self.enemy, other, target.is_some())],
            clock: self.clock,
            dice: self.dice,
            weapon: zero,
            hits: zero,
            dealt: zero,
            successes: zero,
            is_acting: target.is_some(),
            is_falling: false,
        }
    }
}

impl<'s, 'a, W: Width> Party<'s, 'a, W> {
    #[inline(always)]
    fn new(side: &'s mut SideState<'a, W>, unit: Fighter<W>, is_there: bool) -> Self {
        let (plan, width) = (side.plan, unit.place.width());
        let (health, none) = (unit.health(plan), Mask::none(width));
        let has_marks = is_there && plan.abilities.marks != 0;
        let marks = if has_marks { side.memory.get(unit.place, MARKS) } else { Lanes::splat(width, 0) };
        Self {
            side,
            program: &plan.abilities,
            unit: Fighter { armor: unit.toughness() - health, ..unit },
            kind: unit.kind(),
            health,
            marks,
            stored_marks: marks,
            fights: unit.fights(),
            is_down: none,
            has_changed: none,
        }
    }

    /// Writes back what has changed.
    #[inline(always)]
    pub fn store(&mut self) {
        let marked = self.marks.ne(self.stored_marks);
        if (self.has_changed | marked).any() {
            self.store_changes(marked);
        }
    }

    #[simd]
    fn store_changes(&mut self, marked: Mask<W>) {
        if marked.any() {
            self.side.memory.set(marked, self.unit.place, MARKS, self.marks);
            self.stored_marks = self.marks;
        }
        if self.has_changed.any() {
            let mut unit =
                Fighter { key: (self.unit.key & W::MIN) | (self.health + self.unit.armor), ..self.unit };
            unit.leave(self.is_down, !self.fights);
            self.side.put(&unit, self.has_changed);
            self.has_changed = Mask::none(marked.width());
        }
    }

    /// Ends the conditions that have these marks.
    #[inline(always)]
    pub fn unmark(&mut self, lanes: Mask<W>, marks: i32) {
        self.marks.lower(lanes, self.marks & marks);
    }
}

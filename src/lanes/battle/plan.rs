//! The current unit works out its plan's formulas.

use super::Fight;
use super::abilities::{Saved, view};
use crate::vector::{Lanes, Mask, Width};
use fearless_simd_macros::simd;
use model::scenario::Decision;

impl<W: Width, const RICH: bool> Fight<'_, '_, W, RICH> {
    /// `usual` stands where its plan has no such formula.
    #[simd]
    #[inline(never)]
    pub fn decide(&mut self, lanes: Mask<W>, decision: Decision, usual: Lanes<W>) -> Lanes<W> {
        let who = &self.own.current;
        view!(self, who, who, true, None).decision(lanes, decision, usual)
    }

    /// It moves, uses a saved attack or ends its turn. Gives the lanes in which it is to attack instead.
    #[simd]
    #[inline(never)]
    pub fn deliberate(&mut self, mut lanes: Mask<W>, nearest: Lanes<W>, reach: Lanes<W>) -> Mask<W> {
        let (program, one) = (&self.own.setup.abilities, Lanes::splat(lanes.width(), 1));
        let (who, has_enemy) = (&self.own.current, self.enemy.standing.gt(0));
        let mut view = view!(self, who, who, true, None);
        let stop = view.decision(lanes, Decision::CloseTo, reach).max(0);
        let is_far = lanes & has_enemy & nearest.gt(stop);
        let mut way = (is_far & view.decision(is_far, Decision::AdvanceIf, one).ne(0)).then(nearest - stop);
        let may_attack = view.decision(lanes, Decision::AttackIf, one).ne(0);
        if program.decides(Decision::Bait) {
            let paces = view.decision(lanes, Decision::Bait, one - 1).min(nearest);
            way.set(has_enemy & paces.gt(0) & self.is_level_at_the_front(lanes), paces);
        }
        let moves = self.speed(lanes).min(way).gt(0);
        if RICH {
            let closes = moves & program.closes.at(self.own.current.kind()).gt(0);
            lanes &= !self.use_any_saved(lanes & may_attack & !closes, nearest, reach);
        }
        let attacks = lanes & may_attack & !moves & nearest.le(reach);
        if (lanes & !attacks).any() {
            self.move_once(lanes & !attacks, way);
        }
        attacks
    }

    /// No ally is further on, and some ally is as far.
    #[inline(always)]
    fn is_level_at_the_front(&self, lanes: Mask<W>) -> Mask<W> {
        let (who, mut front) = (&self.own.current, Lanes::splat(lanes.width(), -1));
        for ally in self.own.rows() {
            front = front.max((ally.fights() & ally.place.ne(who.place)).select(ally.advance, -1));
        }
        front.eq(who.advance)
    }

    /// The first that it has saved for such an enemy as there now is. Gives the lanes in which there was one.
    #[inline(always)]
    pub fn use_any_saved(&mut self, lanes: Mask<W>, nearest: Lanes<W>, reach: Lanes<W>) -> Mask<W> {
        let mut open = lanes;
        for saved in &self.own.setup.abilities.saved {
            open &= !self.use_saved(open, saved, nearest.gt(0).then(reach.max(saved.special.range)));
        }
        lanes & !open
    }

    /// Gives the lanes in which an enemy at this gap or nearer suited it.
    #[simd]
    fn use_saved(&mut self, mut lanes: Mask<W>, saved: &Saved, gap: Lanes<W>) -> Mask<W> {
        let mut who = self.own.current.copy(None);
        lanes &= view!(self, &who, &who, true, None).is_loaded::<RICH>(&saved.special);
        if !lanes.any() {
            return lanes;
        }
        let (advance, mut has_target) = (self.screen(&who, gap), Mask::none(lanes.width()));
        for row in 0..self.enemy.units.len() {
            let other = &self.enemy.rows()[row];
            let is_exposed = if self.enemy.units.is_alone() { other.fights() } else { other.key.lt(0) };
            let is_near = self.own.gap(&who, other).le(gap.min(saved.special.range));
            let is_within = self.own.in_sight(lanes & is_exposed & is_near, &who, other);
            let suits = view!(self, &who, other, false, None).holds(is_within, &saved.when);
            self.enemy.units.shelter(row, !suits);
            has_target |= suits;
        }
        if has_target.any() {
            let mut target = self.choose_among(has_target, &who, advance);
            self.clock.actions.lower(has_target, 1);
            self.own.use_up(has_target, &who, &saved.special);
            self.attack_with(
                has_target,
                &mut who,
                &mut target,
                Lanes::splat(lanes.width(), saved.special.arm),
            );
        }
        has_target
    }
}

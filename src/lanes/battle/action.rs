//! What the current unit does with an action, in the order of simple play.

use super::Fight;
use super::abilities::view;
use super::fighter::Fighter;
use crate::vector::{Lanes, Mask, Width};
use fearless_simd_macros::simd;
use model::scenario::Decision;
use model::spec::{Occasion, On, Stance};

impl<W: Width, const RICH: bool> Fight<'_, '_, W, RICH> {
    /// One action or more: where nothing can come between them, several moves and the attack that follows.
    #[inline(always)]
    pub fn act(&mut self, mut lanes: Mask<W>) {
        let setup = self.own.setup;
        if RICH && !setup.abilities.actions.is_empty() {
            lanes &= !self.take_own_action(lanes);
        }
        let who = &self.own.current;
        let reach = view!(self, who, who, true, None).reach::<RICH>();
        let on_map = match self.own.map() {
            Some(field) if RICH => Some((field, self.towards(true).look(lanes, &field.map, reach))),
            _ => None,
        };
        let mut nearest = if let Some((_, outlook)) = on_map { outlook.nearest } else { self.nearest_gap() };
        if setup.squads.has_medkits {
            lanes &= !self.use_medkit(lanes & nearest.gt(0));
        }
        let mut stop = reach;
        if setup.has.stops {
            let fixed = setup.stop.at(self.own.current.kind());
            stop.set(fixed.ge(0), fixed);
        }
        let is_far = lanes & nearest.gt(stop);
        if let Some((field, outlook)) = on_map {
            (lanes, stop) = (self.towards(true).deliberate_on_map(lanes, &field.map, outlook, reach), reach);
        } else if setup.has.deliberates {
            (lanes, stop) = (self.towards(true).deliberate(lanes, nearest, reach), reach);
        } else if RICH && setup.has.moves && setup.has.eventful_moves {
            if is_far.any() {
                self.move_once(is_far, self.enemy.standing.gt(0).then(nearest - stop));
            }
        } else if setup.has.moves {
            nearest -= self.close_in(is_far.then(nearest - stop));
        } else if is_far.any() {
            // Nothing will change before its next action.
            self.clock.actions.set(is_far, 0);
        }
        let attacks = lanes & !nearest.gt(stop) & self.clock.actions.gt(0);
        if attacks.any() {
            let mut who = self.own.current.copy(None);
            let mut target = self.choose_target(attacks, &who, nearest.gt(0).then(reach));
            self.clock.actions.lower(attacks, 1);
            self.attack(attacks, &mut who, &mut target);
        }
    }

    /// The lanes in which the current unit's turn goes on.
    #[inline(always)]
    pub fn can_act(&self) -> Mask<W> {
        let can_act = self.clock.playing & self.clock.actions.gt(0);
        if RICH { can_act & self.own.current.fights() } else { can_act }
    }

    /// Spends actions on moving this far, and gives the paces made. No move makes a medkit due.
    #[inline(always)]
    fn close_in(&mut self, way: Lanes<W>) -> Lanes<W> {
        let (setup, speed) = (self.own.setup, self.own.setup.speed.at(self.own.current.kind()));
        // The first move is sure of an action, and is often the only one.
        let mut paces = speed.min(way);
        self.clock.actions.lower(way.gt(0), 1);
        for _ in 1..setup.moves_in_a_step {
            let moves = way.gt(paces) & self.clock.actions.gt(0);
            self.clock.actions.lower(moves, 1);
            paces.raise(moves, speed.min(way - paces));
        }
        self.advance(paces, paces);
        paces
    }

    /// One move of at most this far. A unit that makes no way ends its turn.
    #[simd]
    pub fn move_once(&mut self, lanes: Mask<W>, way: Lanes<W>) {
        let speed = self.speed(lanes);
        let paces = lanes.then(speed.min(way));
        self.make_move(lanes, speed, paces, paces);
    }

    /// `step` is what it adds to the unit's advance.
    #[inline(always)]
    pub fn make_move(&mut self, lanes: Mask<W>, speed: Lanes<W>, paces: Lanes<W>, step: Lanes<W>) {
        let mut who = self.own.current.copy(None);
        let usual = self.own.setup.speed.at(who.kind());
        // Modifiers have counted if the unit moves, or if they keep it from moving.
        let counted = paces.gt(0) | lanes & speed.eq(0) & usual.gt(0);
        self.added(counted, counted, Occasion::Speed, &mut who);
        self.clock.actions.set(lanes, paces.gt(0).then(self.clock.actions - 1));
        self.advance(paces, step);
        if RICH && self.enemy.setup.abilities.answers(On::EnemyMoves) {
            let (is_seen, mut mover) = (paces.gt(0) & !self.clock.hidden, self.own.current.copy(None));
            self.turned().watch_move(is_seen, &mut mover);
        }
    }

    /// Of the current unit.
    #[inline(always)]
    pub fn speed(&mut self, lanes: Mask<W>) -> Lanes<W> {
        let (setup, mut who) = (self.own.setup, self.own.current.copy(None));
        let added = self.added(lanes, Mask::none(lanes.width()), Occasion::Speed, &mut who);
        let may_move = setup.squads.stance.at(who.kind()).ne(Stance::Hold as i32);
        may_move.then(setup.speed.at(who.kind()) + added).max(0)
    }

    /// Gives the lanes in which one was used.
    #[inline(always)]
    fn use_medkit(&mut self, lanes: Mask<W>) -> Mask<W> {
        let (setup, current) = (self.own.setup, &self.own.current);
        let kind = current.kind();
        let mut is_due =
            current.is(Fighter::<W>::BLEEDING) | current.health(setup).le(setup.half_health.at(kind));
        if setup.abilities.decides(Decision::MedkitIf) {
            is_due = self.towards(true).decide(lanes, Decision::MedkitIf, is_due.then(1)).ne(0);
        }
        let current = &mut self.own.current;
        let uses = self.own.squads.take_medkit(lanes & is_due, kind);
        if uses.any() {
            self.clock.actions.lower(uses, 1);
            current.heal(setup, uses, setup.heal.at(kind));
            current.remove_condition(Fighter::<W>::BLEEDING, uses);
            self.own.units.put(current, uses);
        }
        uses
    }
}

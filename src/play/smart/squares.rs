//! The squares that a smart unit picks on a map, beyond those of simple play.

use super::Chooser;
use crate::model::map::{Map, Options, Square, Squares};
use crate::model::scenario::{Refuge, When};
use crate::play::moves::{self, Pick};
use crate::rules::battle::Fighter;
use smallvec::SmallVec;

/// What an attack counts for, by the exposure of its target. One that is out of sight may be got at by a move.
const BY_EXPOSURE: [i32; 4] = [2, 2, 3, 4];

impl Chooser<'_> {
    /// Those of its quarry that are in the fight.
    pub(super) fn quarry(&self) -> impl Iterator<Item = &Fighter> {
        let enemies = self.view.state.in_the_fight(self.view.enemy_side(self.who)).map(|(_, enemy)| enemy);
        enemies.filter(|enemy| Some(enemy.unit(self.view.battle).group) == self.plan.quarry)
    }

    pub(super) fn hunt(&self, map: &Map, stop: i32, pick: Pick) -> Option<Square> {
        self.plan.quarry?;
        let quarry: Squares = self.quarry().map(Fighter::square).collect();
        quarry.first()?;
        let enemies = self.view.squares(self.view.enemy_side(self.who));
        let mut options = self.view.options(map, self.who, &enemies);
        options.face(&quarry);
        if !options.keep_firing(stop) {
            options.keep_nearest_to_enemies();
        }
        options.face(&enemies);
        options.keep_least_exposed();
        Some(moves::settle(&mut options, pick))
    }

    /// The square that is least exposed to the enemies where they stand, and where their next moves may take them.
    pub(super) fn hide(&self, map: &Map, creeps: bool, pick: Pick) -> Option<Square> {
        let (view, side) = (self.view, self.view.enemy_side(self.who));
        let (enemies, allies) = (view.squares(side), view.squares(1 - side));
        let goal = view.battle.sides[side].goal.take.and_then(|take| map.zone(take.zone));
        let mut threats = enemies.clone();
        for (enemy, _) in view.state.in_the_fight(side) {
            let mut next = view.options(map, enemy, &allies);
            match goal {
                Some(zone) => next.keep_nearest_to(zone),
                None => next.keep_nearest_to_enemies(),
            }
            threats.extend(next.iter().next());
        }
        let mut options = view.options(map, self.who, &enemies);
        options.face(&threats);
        options.keep_least_exposed();
        options.face(&enemies);
        if self.zone().is_some() || creeps && !enemies.is_empty() {
            self.keep_furthest_on(map, &mut options);
        }
        Some(moves::settle(&mut options, pick))
    }

    /// A unit that has reached its zone stays in it.
    pub(super) fn fall_back(&self, map: &Map, (when, refuge): (When, Refuge), pick: Pick) -> Option<Square> {
        let enemies = self.view.squares(self.view.enemy_side(self.who));
        let mut options = self.view.options(map, self.who, &enemies);
        if let Some(zone) = self.zone().filter(|&zone| self.view.is_in_zone(self.who, zone)) {
            options.keep_nearest_to(map.zone(zone)?);
        }
        if refuge == Refuge::LongRange && !options.keep_firing(self.view.reach(self.who)) {
            return None;
        }
        if refuge == Refuge::LeastExposed {
            let danger = self.danger(map);
            let (here, least) = (danger(self.fighter.square()), options.keep_least_by(&danger));
            // It gives up an attack only for a good deal more safety.
            if when == When::LastAction && 3 * least >= 2 * here {
                return None;
            }
        } else {
            options.keep_least_by(|square| -enemies.iter().map(|&it| square.gap(it)).min().unwrap_or(0));
        }
        options.keep_least_exposed();
        Some(moves::settle(&mut options, pick))
    }

    /// The safest square to fire from, if it has an action left for that. Otherwise one of the safest of all: that
    /// which gets it furthest on its way, or that which has the best cover.
    pub(super) fn advance_safely(
        &self,
        map: &Map,
        stop: i32,
        seeks_cover: bool,
        pick: Pick,
    ) -> Option<Square> {
        let enemies = self.view.squares(self.view.enemy_side(self.who));
        if enemies.is_empty() || self.zone().is_some_and(|zone| self.view.is_in_zone(self.who, zone)) {
            return None;
        }
        let mut options = self.view.options(map, self.who, &enemies);
        let fires = self.view.state.actions > 1 && options.keep_firing(stop);
        if !fires && self.view.state.actions > 1 && self.way(stop) > self.view.speed(self.who) {
            return moves::approach(self.view, map, self.who, self.zone(), stop, pick);
        }
        options.keep_least_by(self.danger(map));
        if seeks_cover {
            options.keep_least_exposed();
        }
        if !fires {
            self.keep_furthest_on(map, &mut options);
        }
        options.keep_least_exposed();
        Some(moves::settle(&mut options, pick))
    }

    fn keep_furthest_on(&self, map: &Map, options: &mut Options) {
        match self.zone().and_then(|zone| map.zone(zone)) {
            Some(zone) => options.keep_nearest_to(zone),
            None => options.keep_nearest_to_enemies(),
        }
    }

    /// Roughly, the harm that the enemies could do to a square in their next turns.
    fn danger<'a>(&self, map: &'a Map) -> impl Fn(Square) -> i32 + 'a {
        let view = self.view;
        let threats = view.state.in_the_fight(view.enemy_side(self.who)).map(|(index, enemy)| {
            let (unit, square) = (view.unit(index), enemy.square());
            let (ap, might) =
                (unit.ap.clamp(1, 8), if self.harm.attack.is_empty() { 8 } else { self.might(enemy) });
            (map.sight(square), square, view.reach(index), unit.speed, ap, (might / ap).clamp(1, 10_000))
        });
        let threats: SmallVec<[_; 8]> = threats.collect();
        move |square| {
            let harms = threats.iter().map(|&(sight, from, reach, speed, ap, each)| {
                let way = square.gap(from) - reach;
                if way > speed.saturating_mul(ap - 1) {
                    return 0;
                }
                let exposure = sight.exposure(square);
                let moves = match way {
                    ..=0 if exposure > 0 => 0,
                    _ if speed == 0 => ap,
                    _ => 1 + (way - 1).max(0) / speed,
                };
                (ap - moves) * each * BY_EXPOSURE[exposure as usize]
            });
            harms.sum()
        }
    }
}

//! On a map: the square to which a unit moves. The lanes ask here too, for one battle at a time.

use crate::battle::Action;
use model::map::{Map, Options, Square, WITHOUT_COVER};
use model::scenario::Plan;

/// Draws one of so many lots.
pub type Pick<'a> = &'a mut dyn FnMut(usize) -> usize;

/// A unit that may move, and all that its choice of a square goes by.
pub struct Mover<'a> {
    pub map: &'a Map,
    pub plan: &'a Plan,
    pub here: Square,
    pub speed: i32,
    /// Where those of each side who are in the fight stand.
    pub allies: &'a [Square],
    pub enemies: &'a [Square],
    /// Those of its side who keep to a way round. They matter only if its plan `goes_round`.
    pub going_round: &'a [Square],
    /// Under a flank order: its reach, and the square and the reach of each ally.
    pub flank: Option<(i32, &'a [(Square, i32)])>,
}

impl Mover<'_> {
    /// For a unit that is not engaged.
    pub fn rush(&self, pick: Pick) -> Option<Action> {
        let zone = self.map.zone(self.plan.goes_to.filter(|_| !self.has_arrived())?)?;
        self.head_for(&zone.squares, self.options(), pick, &|options| {
            options.keep_nearest_to(zone);
            if !options.contains(self.here) {
                options.keep_least_exposed();
            }
        })
    }

    /// For a unit that is not engaged, and has an enemy within `reach`.
    pub fn take_cover(&self, reach: i32, pick: Pick) -> Option<Action> {
        let sight = self.map.sight(self.here);
        let (mut exposure, mut worst) = (0, 0);
        for &enemy in self.enemies {
            let added = sight.exposure_to(enemy);
            (exposure, worst) = (exposure + added, added.max(worst));
        }
        if worst < WITHOUT_COVER {
            return None;
        }
        self.fire(&mut self.options(), reach, exposure, pick)
    }

    /// For a unit that has no enemy within `stop`.
    pub fn advance(&self, stop: i32, pick: Pick) -> Option<Action> {
        if self.has_arrived() {
            return None;
        }
        let (mut options, enemies) = (self.options(), self.enemies);
        if let Some(action) = self.fire(&mut options, stop, i32::MAX, pick) {
            return Some(action);
        }
        match self.plan.goes_to.and_then(|zone| self.map.zone(zone)) {
            Some(zone) => self.head_for(&zone.squares, options, pick, &|options| {
                options.keep_nearest_to(zone);
                options.keep_least_exposed();
            }),
            None if enemies.is_empty() => None,
            None => self.head_for(enemies, options, pick, &|options| {
                options.keep_nearest_to_enemies();
                options.keep_least_exposed();
                if options.only().is_none() {
                    options.keep_least_by(|square| {
                        enemies.iter().map(|&enemy| square.straight(enemy)).fold(i32::MAX, i32::min)
                    });
                }
            }),
        }
    }

    #[inline(always)]
    fn options(&self) -> Options<'_> {
        Options::new(self.map, self.here, self.speed, self.allies, self.enemies)
    }

    fn has_arrived(&self) -> bool {
        self.plan.goes_to.is_some_and(|zone| self.map.grid().sign(self.here) == zone)
    }

    /// A move by the `short_way`, unless that is blocked and the unit goes round. Once it does, it keeps to its way,
    /// or it would be drawn back to the queue. `None` if it stays.
    #[inline(always)]
    fn head_for(
        &self,
        targets: &[Square],
        mut options: Options,
        pick: Pick,
        short_way: &impl Fn(&mut Options),
    ) -> Option<Action> {
        let (here, is_going_round) = (self.here, self.going_round.contains(&self.here));
        let all = self.plan.goes_round.then(|| options.clone());
        let way_round = |mut options: Options, pick: Pick| {
            let others = self.allies.iter().chain(self.enemies).copied();
            let in_the_way = others.filter(|it| *it != here && !self.going_round.contains(it));
            options.keep_nearest_round(targets, in_the_way).then(|| settle(&mut options, pick))
        };
        let detour = |square: Square| (square != here).then_some(Action::GoRound(square.place()));
        if is_going_round && let Some(square) = way_round(options.clone(), pick) {
            return detour(square);
        }
        short_way(&mut options);
        match settle(&mut options, pick) {
            square if square != here => Some(Action::Move(square.place())),
            _ => detour(way_round(all.filter(|_| !is_going_round)?, pick)?),
        }
    }

    /// To the best of the options that have an enemy within `stop`, and less exposure than `limit`.
    fn fire(&self, options: &mut Options, stop: i32, limit: i32, pick: Pick) -> Option<Action> {
        if let Some((reach, allies)) = self.flank {
            if limit < i32::MAX && !options.keep_less_exposed(limit) || !options.keep_firing(stop) {
                return None;
            }
            options.keep_flanking(reach, allies);
            options.keep_least_exposed();
        } else if options.keep_safest_firing(stop) >= limit {
            return None;
        }
        Some(Action::Move(settle(options, pick).place()))
    }
}

/// Any of the options that take the fewest steps.
pub fn settle(options: &mut Options, pick: Pick) -> Square {
    options.keep_fewest_steps();
    options.draw(pick)
}

//! The squares of units that do not move there: those that are deployed, summoned, got up or pushed.

use super::standing;
use crate::battle::fighter::Fighter;
use crate::battle::state::SideState;
use crate::battle::{Battles, Fight};
use crate::vector::{Lanes, Mask, Width};
use fearless_simd_macros::simd;
use model::SideId;
use model::map::{Map, Square, Squares};
use rules::battle::squares;

/// No map is so large as to have this square.
const NO_SQUARE: i32 = -1;

impl<W: Width> Battles<'_, W> {
    /// Those who are there from the start. A scenario has room for them all.
    #[simd]
    #[inline(never)]
    pub fn deploy_on_map(&mut self, lanes: Mask<W>, map: &Map) {
        let mut taken = vec![Squares::new(); W::LANES];
        for side in SideId::BOTH {
            let own = &mut self.sides[side];
            for row in 0..own.units.len() {
                let (mut who, random) = (own.rows()[row], &mut self.dice.random);
                let (lanes, kinds) = (lanes & who.fights(), who.kind());
                let squares = lanes.map(|lane| {
                    let square =
                        own.free_in_zone(map, kinds.get(lane), &taken[lane], |count| random.pick(count));
                    taken[lane].extend(square);
                    square.map_or(0, Square::place)
                });
                own.put_at(lanes, &mut who, squares);
            }
        }
    }
}

impl<W: Width, const RICH: bool> Fight<'_, '_, W, RICH> {
    /// For a unit that arrives: the lanes in which its zone has a free square, and that.
    #[simd]
    pub fn free_in_zone(&mut self, lanes: Mask<W>, map: &Map, kinds: Lanes<W>) -> (Mask<W>, Lanes<W>) {
        let squares = lanes.map(|lane| {
            let (taken, random) = (self.taken(lane), &mut self.dice.random);
            let square = self.own.free_in_zone(map, kinds.get(lane), &taken, |count| random.pick(count));
            square.map_or(NO_SQUARE, Square::place)
        });
        (lanes & squares.ne(NO_SQUARE), squares)
    }

    /// The lanes in which a square near a unit is free, and that.
    #[simd]
    pub fn free_near(&mut self, lanes: Mask<W>, map: &Map, center: &Fighter<W>) -> (Mask<W>, Lanes<W>) {
        let squares = lanes.map(|lane| {
            let (taken, random) = (self.taken(lane), &mut self.dice.random);
            let square = squares::free_near(map, center.square(lane), &taken, |count| random.pick(count));
            square.map_or(NO_SQUARE, Square::place)
        });
        (lanes & squares.ne(NO_SQUARE), squares)
    }

    #[simd]
    pub fn pushed(
        &self,
        lanes: Mask<W>,
        map: &Map,
        [holder, who]: [&Fighter<W>; 2],
        paces: Lanes<W>,
    ) -> Lanes<W> {
        lanes.map(|lane| {
            squares::pushed(map, holder.square(lane), who.square(lane), paces.get(lane), &self.taken(lane))
                .place()
        })
    }

    fn taken(&self, lane: usize) -> Squares {
        let mut taken = standing(self.own.rows(), lane);
        taken.extend_from_slice(&standing(self.enemy.rows(), lane));
        taken
    }
}

impl<W: Width> SideState<'_, W> {
    fn free_in_zone(
        &self,
        map: &Map,
        kind: i32,
        taken: &[Square],
        pick: impl FnOnce(usize) -> usize,
    ) -> Option<Square> {
        let side = self.setup.side;
        squares::free_in(map, map.zone(side.squads[side.units[kind as usize].squad].at?)?, taken, pick)
    }
}

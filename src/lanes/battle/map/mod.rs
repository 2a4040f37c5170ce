//! The rules of a map. There, a fighter's `advance` is its square. A gap is worked out in all lanes at once, and
//! whatever needs the map's tables lane by lane. A battle on a map is rich, and has wide lanes.

mod moves;
mod placing;

use super::abilities::view;
use super::fighter::Fighter;
use super::state::SideState;
use super::{Battles, Fight};
use crate::vector::{Lanes, Mask, SetBits, Width};
use fearless_simd_macros::simd;
use ledger::heat::Layer;
use model::SideId;
use model::map::{Map, Square, Squares};
use model::scenario::{MapField, Take};
use rules::battle::squares;

/// Between two squares.
#[inline(always)]
pub fn gap<W: Width>(one: Lanes<W>, other: Lanes<W>) -> Lanes<W> {
    let across = (one & 0xff) - (other & 0xff);
    let down = (one.high_byte() & 0xff) - (other.high_byte() & 0xff);
    (across.abs().max(down.abs()) - 1).max(0)
}

/// Those of the lanes in which two units see each other.
#[simd]
pub fn in_sight<W: Width>(lanes: Mask<W>, map: &Map, one: &Fighter<W>, other: &Fighter<W>) -> Mask<W> {
    lanes.filter(|lane| map.in_sight(one.square(lane), other.square(lane)))
}

/// The bonus of the target's cover.
#[simd]
pub fn cover<W: Width>(lanes: Mask<W>, field: &MapField, who: &Fighter<W>, target: &Fighter<W>) -> Lanes<W> {
    lanes.map(|lane| field.cover[field.map.cover(target.square(lane), who.square(lane)) as usize])
}

/// The square of each of some units, and whether it is in the fight.
#[inline(always)]
fn in_lane<W: Width>(units: &[Fighter<W>], lane: usize) -> impl ExactSizeIterator<Item = (Square, bool)> {
    units.iter().map(move |it| (it.square(lane), it.key.get(lane) < Fighter::<W>::OUT))
}

fn standing<W: Width>(units: &[Fighter<W>], lane: usize) -> Squares {
    squares::list_standing(in_lane(units, lane))
}

impl<W: Width> Fighter<W> {
    #[inline(always)]
    fn square(&self, lane: usize) -> Square {
        Square::at(self.advance.get(lane))
    }
}

impl<W: Width, const RICH: bool> Fight<'_, '_, W, RICH> {
    /// Those of the lanes in which an ally has the target within reach, from a right angle or more away.
    #[simd]
    pub fn flanks(&mut self, lanes: Mask<W>, map: &Map, who: &Fighter<W>, target: &Fighter<W>) -> Mask<W> {
        let mut open = lanes;
        for ally in self.own.rows() {
            let reach = view!(self, ally, ally, true, None).reach::<RICH>();
            let is_near = open & ally.fights() & gap(ally.advance, target.advance).le(reach);
            open &= !is_near.filter(|lane| {
                let (center, ally) = (target.square(lane), ally.square(lane));
                center.is_between(who.square(lane), ally) && map.in_sight(center, ally)
            });
        }
        lanes & !open
    }
}

impl<W: Width> Battles<'_, W> {
    /// Counts the round that has ended toward each side's `take`, and ends the battles in which that is enough.
    #[simd]
    #[inline(never)]
    pub fn take_zones(&mut self, lanes: Mask<W>, map: &Map) {
        for side in SideId::BOTH {
            let Some(Take { zone, by, .. }) = self.setup.battle.sides[side].goal.take else { continue };
            let is_there = self.sides[side].is_in_zone(lanes, map, zone, by);
            let holds = is_there & !self.sides[side.other()].is_in_zone(is_there, map, zone, None);
            let own = &mut self.sides[side];
            own.held.set(lanes, holds.then(own.held + 1));
            self.clock.playing &= !(lanes & own.has_taken_zone());
        }
    }

    /// Of the hidden side, as an index into [`MapField::concealments`].
    #[simd]
    pub fn least_cover(&self, lanes: Mask<W>, field: &MapField, hidden: SideId) -> Lanes<W> {
        let (own, enemies) = (self.sides[hidden].rows(), self.sides[hidden.other()].rows());
        lanes.map(|lane| squares::least_cover(field, &standing(own, lane), &standing(enemies, lane)) as i32)
    }
}

impl<'a, W: Width> SideState<'a, W> {
    #[inline(always)]
    pub fn map(&self) -> Option<&'a MapField> {
        if W::IS_NARROW { None } else { self.setup.map }
    }

    /// Those of the lanes in which it has a unit in a zone, of one group or of any. The summoned do not count.
    #[simd]
    fn is_in_zone(&self, lanes: Mask<W>, map: &Map, zone: char, group: Option<usize>) -> Mask<W> {
        let mut open = lanes;
        for who in self.rows() {
            let mut counts = open & who.fights() & !self.is_summoned(who);
            if let Some(group) = group {
                counts &= self.setup.group.at(who.kind()).eq(group as i32);
            }
            open &= !counts.filter(|lane| map.grid().sign(who.square(lane)) == zone);
        }
        lanes & !open
    }

    #[inline(always)]
    pub fn has_taken_zone(&self) -> Mask<W> {
        self.held.ge(self.setup.side.goal.take.map_or(W::MAX, |take| take.rounds.min(W::MAX)))
    }

    /// Counts something for the square on which a unit stands.
    #[inline(always)]
    pub fn add_heat(&mut self, layer: Layer, who: &Fighter<W>, times: Lanes<W>) {
        let Some(field) = self.map() else { return };
        for lane in SetBits(times.gt(0).bits()) {
            self.heat[layer as usize][field.map.grid().number(who.square(lane))] += times.get(lane) as u64;
        }
    }
}

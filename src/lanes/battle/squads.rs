//! A side's squads, in lanes: their leaders, orders and medkits, and who is rattled.

use super::fighter::Fighter;
use super::squad_table::SquadTable;
use crate::random::Random;
use crate::vector::{ByKind, Lanes, Mask, Width};
use model::scenario::Side;
use model::spec::Tactic;

pub struct Squads<'a, W: Width> {
    table: &'a SquadTable,
    /// The squads whose leaders are in the fight, and those whose orders hold.
    led: Lanes<W>,
    ordered: Lanes<W>,
    each: Vec<SquadState<W>>,
}

#[derive(Clone)]
struct SquadState<W: Width> {
    standing: Lanes<W>,
    medkits: Lanes<W>,
    /// A loss rattles all who have not had a turn since. They are the places below the first of these
    /// in this walk through the rows, and below the second in the next.
    rattled: [Lanes<W>; 2],
}

/// Runs a block for each squad, with those of the lanes in which a unit of this kind belongs to it.
macro_rules! for_own_squad {
    ($squad:ident in $each:expr, $table:expr, $lanes:ident, $kind:expr, $block:block) => {
        if let [$squad] = $each {
            $block
        } else {
            let index = $table.index.at($kind);
            for (at, $squad) in (0..).zip($each) {
                let $lanes = $lanes & index.eq(at);
                $block
            }
        }
    };
}

impl<'a, W: Width> Squads<'a, W> {
    #[inline(always)]
    pub fn new(width: W, side: &Side, table: &'a SquadTable) -> Self {
        let zero = Lanes::splat(width, 0);
        let squad = SquadState { standing: zero, medkits: zero, rattled: [zero; 2] };
        Self { table, led: zero, ordered: zero, each: vec![squad; side.squads.len()] }
    }

    #[inline(always)]
    pub fn deploy(&mut self, lanes: Mask<W>, side: &Side) {
        self.led.set(lanes, self.table.led);
        self.ordered.set(lanes, 0);
        for (state, squad) in self.each.iter_mut().zip(&side.squads) {
            state.standing.set(lanes, 0);
            state.medkits.set(lanes, squad.medkits);
            state.rattled = [(!lanes).then(state.rattled[0]), (!lanes).then(state.rattled[1])];
        }
        for unit in side.units.iter().filter(|unit| !unit.is_summoned) {
            self.each[unit.squad].standing.raise(lanes, unit.count);
        }
    }

    /// What a member gets from a leader that is in the fight.
    #[inline(always)]
    pub fn add_leader_dice(&self, pool: &mut Lanes<W>, kind: Lanes<W>, dice: &ByKind) {
        if self.table.led != 0 {
            pool.raise((self.led & self.table.bit.at(kind)).ne(0), dice.at(kind));
        }
    }

    /// The lanes in which a unit's squad is under this order, and its dice or damage.
    #[inline(always)]
    pub fn order(&self, kind: Lanes<W>, tactic: Tactic) -> Option<(Mask<W>, i32)> {
        let (bit, amount) = self.table.orders[tactic as usize].as_ref()?;
        Some(((self.ordered & bit.at(kind)).ne(0), *amount))
    }

    /// As a unit of this kind gets its actions. The last order lapses only now, since none counts in a morale check.
    #[inline(always)]
    pub fn give_order(
        &mut self,
        lanes: Mask<W>,
        kind: Lanes<W>,
        actions: &mut Lanes<W>,
        random: &mut Random<W::S>,
    ) {
        let Some(command) = &self.table.command else { return };
        let (bit, mut orders) = (lanes.then(command.gives.at(kind)), Mask::none(lanes.width()));
        let leads = bit.ne(0);
        for_own_squad!(squad in &self.each[..], self.table, leads, kind, { orders |= leads & squad.standing.gt(1) });
        if command.cost > 0 {
            orders &= actions.ge(command.cost);
            actions.lower(orders, command.cost);
        }
        let [holds] = command.holds.below(orders, self.table.index.at(kind), random);
        self.ordered = (self.ordered - (self.ordered & bit)) | holds.then(bit);
    }

    /// Takes a medkit for a unit of this kind, and gives the lanes in which there was one.
    #[inline(always)]
    pub fn take_medkit(&mut self, lanes: Mask<W>, kind: Lanes<W>) -> Mask<W> {
        let mut taken = Mask::none(lanes.width());
        for_own_squad!(squad in &mut self.each[..], self.table, lanes, kind, {
            let takes = lanes & squad.medkits.gt(0);
            squad.medkits.lower(takes, 1);
            taken |= takes;
        });
        taken
    }

    /// Those of the first squad, which is a campaign's party.
    #[inline(always)]
    pub fn medkits_of_first(&mut self) -> &mut Lanes<W> {
        &mut self.each[0].medkits
    }

    /// A unit of this kind joins the fight, or leaves it.
    #[inline(always)]
    pub fn count<const JOINS: bool>(&mut self, lanes: Mask<W>, kind: Lanes<W>) {
        if self.table.led == 0 {
            return;
        }
        self.led.shift::<JOINS>(lanes, self.table.leads.at(kind));
        self.ordered = self.ordered & self.led;
        for_own_squad!(squad in &mut self.each[..], self.table, lanes, kind, { squad.standing.shift::<JOINS>(lanes, 1) });
    }

    /// A unit of this kind goes down, while the side's next turn is that of the unit in this place.
    #[inline(always)]
    pub fn rattle(&mut self, down: Mask<W>, kind: Lanes<W>, current: Lanes<W>) {
        for_own_squad!(squad in &mut self.each[..], self.table, down, kind, {
            squad.rattled = [squad.rattled[0] | down.then(W::MAX), down.select(current, squad.rattled[1])];
        });
    }

    #[inline(always)]
    pub fn is_rattled(&self, fighter: &Fighter<W>) -> Mask<W> {
        let mut is_rattled = Mask::none(fighter.place.width());
        let lanes = !is_rattled;
        for_own_squad!(squad in &self.each[..], self.table, lanes, fighter.kind(), {
            is_rattled |= lanes & fighter.place.lt(squad.rattled[0]);
        });
        is_rattled
    }

    /// In these lanes the turn has gone from the last of the rows to the first.
    #[inline(always)]
    pub fn go_round(&mut self, lanes: Mask<W>) {
        for SquadState { rattled, .. } in &mut self.each {
            *rattled = [lanes.select(rattled[1], rattled[0]), (!lanes).then(rattled[1])];
        }
    }
}

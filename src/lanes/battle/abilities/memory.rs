//! The slots in which a side keeps what only some battles need of each unit.

use super::marks::{MarkSet, MarkTable};
use crate::battle::slots::{Slot, SlotTable};
use crate::vector::ByKind;
use model::SideId;
use model::scenario::Battle;
use model::spec::Until;

pub struct Memory {
    pub counters: Vec<Counter>,
    pub given: Vec<Given>,
    pub paces: Option<Slot>,
    pub was_pushed: Option<Slot>,
    pub summons: Option<Summons>,
    pub revivals: Option<Revivals>,
}

pub struct Counter {
    /// A side keeps one that is shared as that of its first copy.
    pub slot: Slot,
    pub is_shared: bool,
    pub most: ByKind,
    /// It is never put on a unit, and stands only in its sources.
    pub mark: MarkSet,
}

/// A condition whose giver matters.
pub struct Given {
    pub mark: MarkSet,
    /// The giver's place.
    pub slot: Slot,
    pub must_attack: bool,
    pub ends_with_giver: bool,
}

pub struct Summons {
    /// 1 for the kinds that are summoned.
    pub kinds: ByKind,
    /// One more than its summoner's place, or 0 while it waits.
    pub summoner: Slot,
    /// 1 in the round in which it joins.
    pub sits_out: Slot,
}

pub struct Revivals {
    /// 1 for a unit that has been down since before the battle.
    pub is_absent: Slot,
    /// 1 for one that has got up since its squad's last loss.
    pub is_calm: Slot,
}

impl Memory {
    pub fn new(battle: &Battle, side: SideId, marks: &MarkTable, slots: &mut SlotTable) -> Self {
        let (units, conditions) = (&battle.sides[side].units, &battle.conditions);
        let counters = battle.counters.iter().enumerate().map(|(index, counter)| Counter {
            slot: if counter.is_shared { slots.add_shared() } else { slots.add(units) },
            is_shared: counter.is_shared,
            most: ByKind(units.iter().map(|unit| unit.gauges[index].most).collect()),
            mark: marks.of(counter.bit),
        });
        let counters = counters.collect();
        let given = conditions.given.iter().filter(|bit| marks.of(**bit) != 0).map(|bit| Given {
            mark: marks.of(*bit),
            slot: slots.add(units),
            must_attack: conditions.must_attack & bit != 0,
            ends_with_giver: conditions.until[Until::GiverTurn as usize] & bit != 0,
        });
        Self {
            counters,
            given: given.collect(),
            paces: battle.memory.paces.then(|| slots.add(units)),
            was_pushed: battle.memory.pushes.then(|| slots.add(units)),
            summons: units.iter().any(|unit| unit.is_summoned).then(|| Summons {
                kinds: ByKind(units.iter().map(|unit| unit.is_summoned.into()).collect()),
                summoner: slots.add(units),
                sits_out: slots.add_per_round(units, 1).slot,
            }),
            revivals: battle
                .memory
                .revives
                .then(|| Revivals { is_absent: slots.add(units), is_calm: slots.add(units) }),
        }
    }
}

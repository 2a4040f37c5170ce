//! A battle, as plain numbers.

use super::ability::{Abilities, Conditions, Label};
use super::costs::Costs;
use super::dice::Pool;
use super::plan::Strategy;
use super::unit::Unit;
use crate::map::Map;
use crate::spec::{CombatRules, CoverMode, DiceRules, Effect, MoraleRules, Play, Stance, Tactic, Targeting};
use crate::{SideId, limits};
use std::sync::Arc;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Battle {
    pub dice: DiceRules,
    pub combat: CombatRules,
    pub morale: MoraleRules,
    pub cover_mode: CoverMode,
    pub field: Field,
    pub sides: [Side; 2],
    pub stealth: Option<Stealth>,
    pub conditions: Conditions,
    pub memory: Memory,
    /// The trials in which a smart side searches for its plan; 0 without one.
    pub search: u64,
}

/// Where a battle is fought.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Field {
    /// The sides start so many paces apart.
    Line {
        distance: i32,
    },
    Map(MapField),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MapField {
    pub map: Arc<Map>,
    /// The gap beyond which a hidden unit cannot be seen.
    pub sight: i32,
    /// The bonus of no, light and heavy cover.
    pub cover: [i32; 3],
    pub light_concealment: i32,
}

/// What a battle's state has to keep, beyond what every battle needs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Memory {
    /// The most counters that a unit has for `uses`, and for `per_round`. Special attacks have the first.
    pub uses: usize,
    pub per_round: usize,
    /// Whether anything goes by the round's number, or by whether a unit has moved.
    pub round: bool,
    pub moved: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Side {
    pub squads: Vec<Squad>,
    pub goal: Goal,
    /// The id and the count of each unit, over all squads: what the results are given for.
    pub groups: Vec<(Arc<str>, i32)>,
    /// Squad by squad. A leader is listed apart from the other copies of its unit.
    pub units: Vec<Unit>,
    /// One for each modifier, trigger and action.
    pub labels: Vec<Label>,
    /// Each group's items that have triggers or actions.
    pub used_items: Vec<(usize, Arc<str>)>,
    /// What its smart squads play by, once the engine has searched.
    pub strategy: Option<Arc<Strategy>>,
    /// Both sides have them, or neither.
    pub costs: Option<Costs>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Goal {
    pub survive: Option<i32>,
    /// A group.
    pub protect: Option<usize>,
    pub losses: Option<i32>,
    pub take: Option<Take>,
}

/// A zone to hold for so many rounds running.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Take {
    pub zone: char,
    pub rounds: i32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Squad {
    pub leader: Option<Leader>,
    /// The bonus of its cover on the line.
    pub cover: i32,
    pub medkits: i32,
    /// The round at whose start it joins; 0 if it is there from the start.
    pub arrives: i32,
    /// Never `Charge` in simple play: a unit that charges simply has no ranged weapon.
    pub stance: Stance,
    /// Zones of the map.
    pub at: Option<char>,
    pub goes_to: Option<char>,
    pub target: Targeting,
    pub play: Play,
    /// The orders among which its leader chooses each turn. It then has no order of its own.
    pub orders: Vec<Order>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Leader {
    pub defense_dice: i32,
    pub morale_dice: i32,
    pub screened: bool,
    pub order: Option<Order>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Order {
    pub tactic: Tactic,
    /// The tactic's dice or damage.
    pub amount: i32,
    pub command: Pool,
    pub need: i32,
    pub cost: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stealth {
    pub side: SideId,
    /// What the side's cover on the line does until one of its units moves.
    pub concealment: Concealment,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Concealment {
    Dice(i32),
    Full,
}

impl Default for Field {
    fn default() -> Self {
        Self::Line { distance: 0 }
    }
}

impl Field {
    /// No two units are ever further apart.
    #[inline(always)]
    pub fn widest_gap(&self) -> i32 {
        match self {
            Self::Line { distance } => *distance,
            Self::Map(field) => field.map.grid().width().max(field.map.grid().height()) as i32,
        }
    }

    #[inline(always)]
    pub fn map(&self) -> Option<&Arc<Map>> {
        match self {
            Self::Line { .. } => None,
            Self::Map(field) => Some(&field.map),
        }
    }
}

impl Battle {
    /// The same fight, with sides `a` and `b` called by each other's letter.
    pub fn mirrored(mut self) -> Self {
        self.sides.swap(0, 1);
        self.stealth.iter_mut().for_each(|stealth| stealth.side = stealth.side.other());
        self
    }

    pub fn size(&self) -> i32 {
        self.sides[0].size() + self.sides[1].size()
    }

    /// One part in so many of the default search. A trial takes longer with more units and on a map, so those get fewer.
    pub fn usual_search(&self, parts: u64) -> u64 {
        let trials = 3_000_000 / self.size().clamp(4, 200) as u64 / parts;
        limits::LEAST_SEARCH.max(if self.field.map().is_some() { trials * 4 / 5 } else { trials })
    }

    pub fn units(&self) -> impl Iterator<Item = &Unit> + Clone {
        self.sides.iter().flat_map(|side| &side.units)
    }

    pub fn abilities(&self) -> impl Iterator<Item = &Abilities> {
        self.sides.iter().flat_map(Side::abilities)
    }

    /// The worst sneak pool of the hidden side and the best spot pool of the other, among the units for
    /// which `is_there` holds. It is asked with a side and a unit.
    pub fn stealth_pools(&self, hidden: SideId, is_there: impl Fn(SideId, &Unit) -> bool) -> [Pool; 2] {
        let is_there = &is_there;
        let pools = |side: SideId| {
            self.sides[side].units.iter().filter(move |unit| is_there(side, unit)).map(|unit| unit.stealth)
        };
        let strength = |pool: &Pool| (pool.dice, -pool.dr);
        [pools(hidden).min_by_key(strength), pools(hidden.other()).max_by_key(strength)]
            .map(Option::unwrap_or_default)
    }
}

impl Side {
    pub fn size(&self) -> i32 {
        self.sum(|_| 1)
    }

    /// A sum over every copy of every unit.
    pub fn sum(&self, of: impl Fn(&Unit) -> i32) -> i32 {
        self.units.iter().map(|unit| unit.count * of(unit)).sum()
    }

    /// Every copy of every unit, with the unit's index.
    pub fn each_copy(&self) -> impl Iterator<Item = (usize, &Unit)> {
        self.units.iter().enumerate().flat_map(|unit| std::iter::repeat_n(unit, unit.1.count as usize))
    }

    pub fn abilities(&self) -> impl Iterator<Item = &Abilities> {
        self.units.iter().filter_map(|unit| unit.abilities.as_deref())
    }

    pub fn moves(&self) -> bool {
        self.units.iter().any(|unit| unit.speed > 0)
    }

    /// Whether one of its weapons has this effect.
    pub fn inflicts(&self, effect: Effect) -> bool {
        self.units.iter().flat_map(Unit::weapons).any(|weapon| weapon.effect == effect)
    }
}

impl Squad {
    #[inline(always)]
    pub fn order(&self) -> Option<&Order> {
        self.leader.as_ref()?.order.as_ref()
    }

    pub fn has_screen(&self) -> bool {
        self.leader.as_ref().is_some_and(|leader| leader.screened)
    }
}

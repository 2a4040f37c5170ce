//! A unit's marks: a bit for each of the scenario's own conditions that its side can get, one for each counter
//! that has entries, one for `moved`, and one for a unit that keeps to a way round.

use crate::battle::bounds;
use crate::vector::{Lanes, Mask, Width};
use model::SideId;
use model::formula::Changing;
use model::scenario::{Battle, ConditionSet, Fact};
use model::spec::{CORE_CONDITIONS, Stance, Until};

/// The lanes that a unit's marks take.
pub const MARK_WORDS: usize = 2;

pub type MarkSet = u64;

#[derive(Clone, Copy)]
pub struct Marks<W: Width>(pub [Lanes<W>; MARK_WORDS]);

/// What the marks of one side stand for.
#[derive(Clone)]
pub struct MarkTable {
    conditions: Vec<ConditionSet>,
    /// Each is empty where nothing reads it.
    pub moved: MarkSet,
    pub going_round: MarkSet,
    /// Those that end in each way, by [`Until`].
    pub until: [MarkSet; Until::ALL.len()],
}

impl MarkTable {
    pub fn new(battle: &Battle, side: SideId) -> Self {
        let applied = battle.counters.iter().fold(bounds::conditions(battle, side), |all, it| all | it.bit);
        let own = (CORE_CONDITIONS.len() as u32..ConditionSet::BITS).map(|bit| 1 << bit);
        let conditions = Vec::from_iter(own.filter(|condition| condition & applied != 0));
        let plans = || {
            battle.sides[side].units.iter().map(|unit| &unit.plan).filter(|_| battle.field.map().is_some())
        };
        let is_read = bounds::is_read(battle, side, Fact::Changing(Changing::Moved))
            || plans().any(|plan| plan.stance == Stance::Cautious);
        let moved = MarkSet::from(is_read) << conditions.len();
        let going_round =
            MarkSet::from(plans().any(|plan| plan.goes_round)) << (conditions.len() + usize::from(is_read));
        let table = Self { moved, going_round, conditions, until: [0; _] };
        Self { until: battle.conditions.until.map(|until| table.of(until)), ..table }
    }

    pub fn count(&self) -> usize {
        self.conditions.len() + (self.moved | self.going_round).count_ones() as usize
    }

    pub fn of(&self, conditions: ConditionSet) -> MarkSet {
        self.conditions.iter().enumerate().map(|(bit, it)| MarkSet::from(it & conditions != 0) << bit).sum()
    }
}

impl<W: Width> Marks<W> {
    /// The part of a set that lies in one word.
    #[inline(always)]
    pub fn part(set: MarkSet, word: usize) -> i32 {
        (set >> (word as u32 * W::BITS) & ((1 << W::BITS) - 1)) as i32
    }

    /// Whether it has this one mark.
    #[inline(always)]
    pub fn has(&self, set: MarkSet) -> Mask<W> {
        let word = usize::from(set >> W::BITS != 0);
        self.0[word].has(Self::part(set, word))
    }
}

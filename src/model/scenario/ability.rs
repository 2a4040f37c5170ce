//! A unit's abilities, compiled.

use super::expr::{ConditionSet, Expr};
use crate::spec::{Adjustment, At, CORE_CONDITIONS, Occasion, On, To};
use std::sync::Arc;

/// All entries of one unit in the order in which they count, with those of each condition that it can get.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Abilities {
    /// By [`Occasion`].
    pub modifiers: [Vec<Modifier>; Occasion::ALL.len()],
    /// By [`On`].
    pub triggers: [Vec<Entry>; On::ALL.len()],
    pub actions: Vec<OwnAction>,
}

/// One of a unit's weapons.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Arm {
    Melee,
    Ranged,
    /// An index into its special attacks.
    Special(u8),
}

/// What an entry takes from its source.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Source {
    /// An index into its side's labels.
    pub label: usize,
    /// It counts only while the holder has this condition, or only for attacks with this weapon.
    pub condition: ConditionSet,
    pub arm: Option<Arm>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Modifier {
    pub source: Source,
    pub test: Expr,
    pub adjustment: Adjustment<Expr>,
}

/// A trigger, or what an action does.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Entry {
    pub source: Source,
    pub test: Expr,
    pub uses: Option<Limit>,
    pub per_round: Option<Limit>,
    pub roll: Option<Box<EntryRoll>>,
    pub to: To,
    pub radius: Option<i32>,
    /// It has `damage` or `wound`, which walls stop.
    pub harms: bool,
    pub effects: Effects,
    pub attack: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct OwnAction {
    pub entry: Entry,
    pub at: At,
    /// Held to the field's sight.
    pub range: i32,
    pub cost: i32,
}

/// How often something may happen, and which of its holder's counters counts that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Limit {
    pub slot: usize,
    pub most: u16,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct EntryRoll {
    pub pool: Expr,
    pub dr: Expr,
    pub need: Expr,
    pub against: Expr,
}

/// An amount that an entry lacks is 0.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Effects<T = Expr> {
    pub damage: T,
    pub wound: T,
    pub heal: T,
    pub armor: T,
    pub remove: ConditionSet,
    pub apply: ConditionSet,
    pub morale: Option<T>,
    pub actions: T,
}

/// The scenario's own conditions that can come up in a battle, by id.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Conditions {
    pub ids: Vec<Arc<str>>,
    /// Each one that has `turns`, and those. Its place here is that of its timer.
    pub timed: Vec<(ConditionSet, u16)>,
    /// Those that end in each way, by [`crate::spec::Until`].
    pub until: [ConditionSet; 3],
}

/// Says where in the file an entry is written, for figures and traces.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Label {
    /// "equipment", "abilities" or "conditions", and the id there.
    pub table: &'static str,
    pub id: Arc<str>,
    /// "modifiers", "triggers" or "actions", and the index there.
    pub list: &'static str,
    pub index: usize,
    /// Its `name`, or its position from 1.
    pub name: Arc<str>,
    /// The group that holds it. Anybody may have a condition.
    pub group: Option<usize>,
    /// For an item's trigger or action, an index into its side's `used_items`.
    pub item: Option<usize>,
}

impl Abilities {
    pub fn all_modifiers(&self) -> impl Iterator<Item = &Modifier> {
        self.modifiers.iter().flatten()
    }

    /// The triggers and the actions.
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.triggers.iter().flatten().chain(self.actions.iter().map(|action| &action.entry))
    }

    pub fn formulas(&self) -> impl Iterator<Item = &Expr> {
        let modifiers =
            self.all_modifiers().flat_map(|it| it.adjustment.amounts().into_iter().chain([&it.test]));
        modifiers.chain(self.entries().flat_map(Entry::formulas))
    }
}

impl Entry {
    pub fn formulas(&self) -> impl Iterator<Item = &Expr> {
        let roll = self.roll.iter().flat_map(|roll| [&roll.pool, &roll.dr, &roll.need, &roll.against]);
        roll.chain([&self.test]).chain(self.effects.amounts())
    }
}

impl Source {
    /// Whether its entries count for a holder with these conditions, that attacks with this weapon.
    #[inline(always)]
    pub fn counts(self, conditions: ConditionSet, arm: Option<Arm>) -> bool {
        conditions & self.condition == self.condition && (self.arm.is_none() || self.arm == arm)
    }
}

impl<T> Effects<T> {
    pub fn amounts(&self) -> impl Iterator<Item = &T> {
        let Self { damage, wound, heal, armor, remove: _, apply: _, morale, actions } = self;
        [damage, wound, heal, armor, actions].into_iter().chain(morale)
    }

    #[inline(always)]
    pub fn map<U>(&self, mut of: impl FnMut(&T) -> U) -> Effects<U> {
        let Self { damage, wound, heal, armor, remove, apply, morale, actions } = self;
        Effects {
            damage: of(damage),
            wound: of(wound),
            heal: of(heal),
            armor: of(armor),
            remove: *remove,
            apply: *apply,
            morale: morale.as_ref().map(&mut of),
            actions: of(actions),
        }
    }
}

impl Conditions {
    /// The ids of all conditions, by their bits.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        CORE_CONDITIONS.into_iter().chain(self.ids.iter().map(|id| &**id))
    }

    /// The set of this one condition. It is empty for one that cannot come up.
    pub fn set_of(&self, id: &str) -> ConditionSet {
        self.names().position(|known| known == id).map_or(0, |bit| 1 << bit)
    }
}

//! A unit's abilities, compiled.

use super::expr::{BLEEDING, ConditionSet, Expr, SHAKEN};
use crate::spec::{Adjustment, At, CORE_CONDITIONS, Occasion, On, To, Until};
use std::sync::Arc;

/// All entries of one unit in the order in which they count, with those of each condition that it can get.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Abilities {
    /// By [`Occasion`].
    pub modifiers: [Vec<Modifier>; Occasion::ALL.len()],
    /// By [`On`].
    pub triggers: [Vec<Entry>; On::ALL.len()],
    pub actions: Vec<OwnAction>,
    /// For each of the unit's `specials`, or for none.
    pub arms: Vec<Terms>,
}

/// By the index of a counter.
pub type Amounts<T = Expr> = Vec<(usize, T)>;

/// When a weapon can be used, and what that takes. Like every test, this one also asks for what is spent.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Terms {
    pub test: Expr,
    pub spend: Amounts,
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
    pub spend: Amounts,
    pub adjustment: Adjustment<Expr>,
}

/// A trigger, or what an action does.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Entry {
    pub source: Source,
    pub test: Expr,
    pub spend: Amounts,
    /// How near the ally must be, on `ally_attacked`.
    pub range: i32,
    pub uses: Option<Limit>,
    pub per_round: Option<Limit>,
    pub roll: Option<Box<EntryRoll>>,
    pub to: To,
    pub radius: Option<i32>,
    /// It has `damage` or `wound`, which walls stop.
    pub harms: bool,
    pub effects: Effects,
    /// Its `heal` gets the other unit up.
    pub revives: bool,
    /// An index into its side's units.
    pub summon: Option<usize>,
    pub intercept: bool,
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

/// How often something may happen, and which of its holder's slots counts that.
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
    pub add: Amounts<T>,
    pub set: Amounts<T>,
    pub push: T,
    pub morale: Option<T>,
    pub actions: T,
}

/// The scenario's own conditions that can come up in a battle, by id.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Conditions {
    pub ids: Vec<Arc<str>>,
    /// Each one that has `turns`, and those. Its place here is that of its timer.
    pub timed: Vec<(ConditionSet, u16)>,
    /// Those that end in each way, by [`Until`].
    pub until: [ConditionSet; Until::ALL.len()],
    pub must_attack: ConditionSet,
    /// Each one whose giver matters. Its place here is that in which the giver is kept.
    pub given: Vec<ConditionSet>,
}

/// A counter that can change in a battle.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Counter {
    pub id: Arc<str>,
    /// A side has one for all its units.
    pub is_shared: bool,
    pub carries: bool,
    /// If it has entries, the bit that stands for it in a [`Source`], after those of the conditions.
    pub bit: ConditionSet,
}

/// What a counter begins at for one unit, and the most that it can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Gauge {
    pub start: i32,
    pub most: i32,
}

/// Says where in the file an entry is written, for figures and traces.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Label {
    /// "equipment", "abilities", "conditions" or "counters", and the id there.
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

    /// The triggers that may be part of a chain of falls.
    pub fn answers_to_falls(&self) -> impl Iterator<Item = &Entry> {
        [On::Down, On::AllyDown].into_iter().flat_map(|on| &self.triggers[on as usize])
    }

    /// The triggers and the actions.
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.triggers.iter().flatten().chain(self.actions.iter().map(|action| &action.entry))
    }

    pub fn formulas(&self) -> impl Iterator<Item = &Expr> {
        let modifiers =
            self.all_modifiers().flat_map(|it| it.adjustment.amounts().into_iter().chain([&it.test]));
        let spent = self.all_modifiers().map(|it| &it.spend).chain(self.arms.iter().map(|it| &it.spend));
        let others = spent.flatten().map(|(_, amount)| amount).chain(self.arms.iter().map(|it| &it.test));
        modifiers.chain(others).chain(self.entries().flat_map(Entry::formulas))
    }
}

impl Entry {
    pub fn formulas(&self) -> impl Iterator<Item = &Expr> {
        let roll = self.roll.iter().flat_map(|roll| [&roll.pool, &roll.dr, &roll.need, &roll.against]);
        roll.chain([&self.test])
            .chain(self.spend.iter().map(|(_, amount)| amount))
            .chain(self.effects.amounts())
    }
}

impl Source {
    /// Whether its entries count for a holder with these conditions, that attacks with this weapon.
    #[inline(always)]
    pub fn counts(self, conditions: ConditionSet, arm: Option<Arm>) -> bool {
        conditions & self.condition == self.condition && (self.arm.is_none() || self.arm == arm)
    }
}

/// What some effects may do, for all that is decided before a battle is played.
pub struct Potential {
    /// Bring a unit nearer to leaving the fight.
    pub wears_down: bool,
    pub restores: bool,
    /// Change health or armor otherwise than by damage, which takes armor first.
    pub separates_armor: bool,
}

impl Effects {
    pub fn potential(&self) -> Potential {
        let Self {
            damage,
            wound,
            heal,
            armor,
            remove: _,
            apply,
            add: _,
            set: _,
            push: _,
            morale,
            actions: _,
        } = self;
        let has = |amount: &Expr| *amount != Expr::Number(0);
        Potential {
            wears_down: has(damage) || has(wound) || morale.is_some() || apply & (BLEEDING | SHAKEN) != 0,
            restores: has(heal) || has(armor),
            separates_armor: has(wound) || has(armor),
        }
    }
}

impl<T> Effects<T> {
    pub fn amounts(&self) -> impl Iterator<Item = &T> {
        let Self { damage, wound, heal, armor, remove: _, apply: _, add, set, push, morale, actions } = self;
        let counted = add.iter().chain(set).map(|(_, amount)| amount);
        [damage, wound, heal, armor, push, actions].into_iter().chain(morale).chain(counted)
    }

    #[inline(always)]
    pub fn map<U>(&self, mut of: impl FnMut(&T) -> U) -> Effects<U> {
        let Self { damage, wound, heal, armor, remove, apply, add, set, push, morale, actions } = self;
        Effects {
            damage: of(damage),
            wound: of(wound),
            heal: of(heal),
            armor: of(armor),
            remove: *remove,
            apply: *apply,
            add: add.iter().map(|(counter, amount)| (*counter, of(amount))).collect(),
            set: set.iter().map(|(counter, amount)| (*counter, of(amount))).collect(),
            push: of(push),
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

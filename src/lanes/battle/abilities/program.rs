//! The modifiers and triggers of all of a side's units, compiled for the lanes.
//!
//! Each unit remembers a few numbers, its slots: its marks, a timer for each condition that has `turns`, and a
//! count for each `uses` and `per_round`. Its marks are a bit for `moved`, and one for each of the scenario's
//! own conditions.

use super::formula::Formula;
use crate::battle::bounds::{self, Holder};
use crate::dice::most_successes;
use model::formula::Changing;
use model::limits;
use model::scenario::{self, Arm, Battle, ConditionSet, Entry, Expr, Fact, Input};
use model::spec::{CORE_CONDITIONS, Occasion, On, Reroll, To, Until};
use std::ops::Range;

/// The slot of the marks, and the mark of a unit that has moved.
pub const MARKS: usize = 0;
pub const MOVED: i32 = 1;

/// A number for each kind of weapon.
pub const RANGED: i32 = 0;
pub const MELEE: i32 = 1;
pub const SPECIAL: i32 = 2;

#[derive(Default)]
pub struct Program {
    /// By [`Occasion`], and by [`On`]. Those of one kind of unit are in the order in which they count.
    pub modifiers: [Vec<Modifier>; Occasion::ALL.len()],
    pub triggers: [Vec<Trigger>; On::ALL.len()],
    /// The marks that the side's units can get, and those of them that end in each way, by [`Until`].
    pub marks: i32,
    pub until: [i32; 3],
    pub timers: Vec<Timer>,
    /// The slots that count `per_round`. They are the last.
    pub per_round: Range<usize>,
    /// The steps that it concerns. The others are played as if there were no abilities.
    pub at_turn: bool,
    pub at_move: bool,
    pub at_attack: bool,
    pub at_defense: bool,
    /// The most hits that an attack of the side can have.
    pub most_hits: i32,
    /// The largest number that lanes hold for it.
    pub largest: i64,
}

pub struct Timer {
    pub mark: i32,
    pub slot: usize,
    pub turns: i32,
}

/// Whose an entry is, and when it counts at all.
pub struct Source {
    pub kind: i32,
    /// The mark of its condition, or 0.
    pub mark: i32,
    pub weapon: Option<i32>,
    /// Indices into the side's labels, and into its used items.
    pub label: usize,
    pub item: Option<usize>,
    /// `None` where it always holds.
    pub test: Option<Formula>,
}

pub struct Modifier {
    pub source: Source,
    /// Each with its index in [`model::spec::Adjustment::amounts`].
    pub amounts: Vec<(usize, Formula)>,
    pub reroll: Reroll,
}

pub struct Trigger {
    pub source: Source,
    /// A slot, and the most that it may count.
    pub limits: Vec<(usize, i32)>,
    pub roll: Option<Roll>,
    pub to_other: bool,
    /// In the order in which they are given, each with its amount.
    pub effects: Vec<(Effect, Formula)>,
}

pub struct Roll {
    pub pool: Formula,
    pub dr: Formula,
    pub need: Formula,
    pub against: Formula,
    pub most_successes: i32,
}

#[derive(Clone, Copy)]
pub enum Effect {
    Damage,
    Wound,
    Heal,
    Armor,
    Remove(ConditionSet),
    Apply(ConditionSet),
    Morale,
    Actions,
}

pub const MOST_EFFECTS: usize = 8;

/// The marks of the scenario's own conditions in a set.
#[inline(always)]
pub fn marks(conditions: ConditionSet) -> i32 {
    ((conditions >> CORE_CONDITIONS.len()) << 1) as i32
}

impl Program {
    pub fn new(battle: &Battle, side: usize) -> Self {
        let mut program = Self::default();
        if battle.abilities().next().is_none() {
            return program;
        }
        program.add_slots(battle, side);
        program.most_hits = bounds::hits(battle, side).min(i32::MAX.into()) as i32;
        for (kind, unit) in (0..).zip(&battle.sides[side].units) {
            let Some(abilities) = &unit.abilities else { continue };
            for (occasion, modifiers) in abilities.modifiers.iter().enumerate() {
                for modifier in modifiers {
                    let modifier = program.modifier(modifier, kind, &Holder::new(battle, side, unit));
                    program.modifiers[occasion].push(modifier);
                }
            }
            for (on, entries) in abilities.triggers.iter().enumerate() {
                for entry in entries {
                    let trigger = program.trigger(entry, kind, &Holder::of_entry(battle, side, unit, entry));
                    program.triggers[on].push(trigger);
                }
            }
        }
        program.find_steps();
        program
    }

    fn add_slots(&mut self, battle: &Battle, side: usize) {
        let reads = |side: usize, input: Input| {
            battle.sides[side]
                .abilities()
                .flat_map(|it| it.formulas())
                .any(|it| it.reads(&|read| read == input))
        };
        let (moved, conditions) = (Fact::Changing(Changing::Moved), bounds::conditions(battle, side));
        let reads_moved = reads(side, Input::Holder(moved)) || reads(1 - side, Input::Other(moved));
        self.marks = marks(conditions) | if reads_moved { MOVED } else { 0 };
        self.until = battle.conditions.until.map(|until| marks(until & conditions));
        let timed = battle.conditions.timed.iter().filter(|(condition, _)| condition & conditions != 0);
        self.timers = (MARKS + 1..)
            .zip(timed)
            .map(|(slot, (condition, turns))| Timer { mark: marks(*condition), slot, turns: (*turns).into() })
            .collect();
        let first = self.first_use() + battle.memory.uses;
        self.per_round = first..first + battle.memory.per_round;
        let highest_mark = 1 << battle.conditions.ids.len();
        self.largest = self.timers.iter().map(|timer| timer.turns.into()).fold(highest_mark, i64::max);
    }

    fn first_use(&self) -> usize {
        MARKS + 1 + self.timers.len()
    }

    fn find_steps(&mut self) {
        let modifies = |occasion: Occasion| !self.modifiers[occasion as usize].is_empty();
        let answers = |events: &[On]| events.iter().any(|on| !self.triggers[*on as usize].is_empty());
        let ends = |until: Until| self.until[until as usize] != 0;
        let when_hurt = modifies(Occasion::Morale) || answers(&[On::Down]);
        let forgets = self.marks & MOVED != 0 || ends(Until::Turn) || !self.timers.is_empty();
        [self.at_turn, self.at_move, self.at_attack, self.at_defense] = [
            when_hurt || forgets || modifies(Occasion::Ap) || answers(&[On::Turn]),
            self.marks & MOVED != 0 || modifies(Occasion::Speed),
            modifies(Occasion::Attack) || answers(&[On::Hit, On::Miss, On::Kill]) || ends(Until::Attack),
            when_hurt
                || modifies(Occasion::Defense)
                || answers(&[On::Struck, On::Evaded])
                || ends(Until::Defense),
        ];
    }

    fn formula(&mut self, expr: &Expr, holder: &Holder) -> Formula {
        Formula::new(expr, holder, &mut self.largest)
    }

    fn source(&mut self, source: scenario::Source, test: &Expr, kind: i32, holder: &Holder) -> Source {
        Source {
            kind,
            mark: marks(source.condition),
            weapon: source.arm.map(|arm| match arm {
                Arm::Ranged => RANGED,
                Arm::Melee => MELEE,
                Arm::Special(_) => SPECIAL,
            }),
            label: source.label,
            item: holder.battle.sides[holder.side].labels[source.label].item,
            test: (*test != Expr::Number(1)).then(|| self.formula(test, holder)),
        }
    }

    fn modifier(&mut self, modifier: &scenario::Modifier, kind: i32, holder: &Holder) -> Modifier {
        let scenario::Modifier { source, test, adjustment } = modifier;
        let amounts = adjustment.amounts().into_iter().enumerate().filter(|(_, it)| **it != Expr::Number(0));
        Modifier {
            amounts: amounts.map(|(index, amount)| (index, self.formula(amount, holder))).collect(),
            source: self.source(*source, test, kind, holder),
            reroll: adjustment.reroll,
        }
    }

    fn trigger(&mut self, entry: &Entry, kind: i32, holder: &Holder) -> Trigger {
        let limits = [(self.first_use(), entry.uses), (self.per_round.start, entry.per_round)].into_iter();
        let limits: Vec<(usize, i32)> =
            limits.filter_map(|(first, limit)| Some((first + limit?.slot, limit?.most.into()))).collect();
        self.largest = limits.iter().map(|(_, most)| (*most).into()).fold(self.largest, i64::max);

        let (it, none) = (&entry.effects, Expr::Number(0));
        let unless_none = |amount| (amount != &none).then_some(amount);
        let effects: [_; MOST_EFFECTS] = [
            (Effect::Damage, unless_none(&it.damage)),
            (Effect::Wound, unless_none(&it.wound)),
            (Effect::Heal, unless_none(&it.heal)),
            (Effect::Armor, unless_none(&it.armor)),
            (Effect::Remove(it.remove), (it.remove != 0).then_some(&none)),
            (Effect::Apply(it.apply), (it.apply != 0).then_some(&none)),
            (Effect::Morale, it.morale.as_ref()),
            (Effect::Actions, unless_none(&it.actions)),
        ];
        Trigger {
            source: self.source(entry.source, &entry.test, kind, holder),
            limits,
            roll: entry.roll.as_ref().map(|roll| self.roll(roll, holder)),
            to_other: entry.to == To::Other,
            effects: effects
                .into_iter()
                .filter_map(|(effect, amount)| Some((effect, self.formula(amount?, holder))))
                .collect(),
        }
    }

    fn roll(&mut self, roll: &scenario::EntryRoll, holder: &Holder) -> Roll {
        let dice = [&roll.pool, &roll.against].map(|dice| holder.bounds(dice).1.max(0));
        // The rules hold a pool to the limit, and the lanes do not.
        let is_held = dice[0].max(dice[1]) > limits::DICE.into();
        let successes = most_successes(dice[0].max(dice[1]), holder.battle.dice.sixes);
        self.largest = if is_held { i64::MAX } else { self.largest.max(dice[0] + dice[1]).max(successes) };
        Roll {
            pool: self.formula(&roll.pool, holder),
            dr: self.formula(&roll.dr, holder),
            need: self.formula(&roll.need, holder),
            against: self.formula(&roll.against, holder),
            most_successes: holder.successes as i32,
        }
    }
}

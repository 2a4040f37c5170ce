//! The entries of all of a side's units, compiled for the lanes.

use super::formula::{Clause, Compiler, Conditions, Formula};
use super::marks::{MarkSet, MarkTable};
use crate::battle::arms::{Arms, Special};
use crate::battle::bounds::Holder;
use crate::battle::slots::{Limit, Slot, SlotTable};
use crate::dice::most_successes;
use crate::vector::ByKind;
use model::formula::Changing;
use model::scenario::{self, Abilities, Battle, Decision, Expr, Fact, Unit};
use model::spec::{At, Occasion, On, Reroll, To};
use model::{SideId, limits};

#[derive(Default)]
pub struct Program {
    /// By [`Occasion`], and by [`On`]. Those of one kind of unit are in the order in which they count.
    pub modifiers: [Vec<Modifier>; Occasion::ALL.len()],
    pub triggers: [Vec<Entry>; On::ALL.len()],
    pub actions: Vec<Action>,
    /// The formulas of plans, by [`Decision`]; the kinds that have a `close_to`; and the attacks that plans save.
    pub decisions: [Vec<(Holders, Formula)>; Decision::ALL.len()],
    pub closes: Holders,
    pub saved: Vec<Saved>,
    /// For each of the side's `specials`, or for none.
    pub arms: Vec<Terms>,
    pub timers: Vec<Timer>,
    /// 1 for a unit that has fallen in the chain that is under way, where one may be saved and fall again.
    pub has_fallen: Option<Slot>,
    /// The largest number that lanes hold for it.
    pub largest: i64,
}

/// 1 for the kinds of unit that have something.
pub type Holders = ByKind;

/// By the index of a counter.
pub type Amounts = Vec<(usize, Formula)>;

#[derive(Default)]
pub struct Terms {
    pub test: Vec<Clause>,
    pub spend: Amounts,
}

pub struct Saved {
    pub special: Special,
    pub when: Vec<Clause>,
}

pub struct Timer {
    pub mark: MarkSet,
    pub slot: Slot,
    pub turns: i32,
}

/// Whose an entry is, and when it counts at all.
pub struct Source {
    pub holders: Holders,
    /// The mark of its condition, or none.
    pub mark: MarkSet,
    pub arm: Option<i32>,
    /// Indices into the side's labels, and into its used items.
    pub label: usize,
    pub item: Option<usize>,
    pub test: Vec<Clause>,
    pub spend: Amounts,
}

pub struct Modifier {
    pub source: Source,
    /// Each with its index in [`model::spec::Adjustment::amounts`].
    pub amounts: Vec<(usize, Formula)>,
    pub reroll: Reroll,
}

/// A trigger, or what an action does.
pub struct Entry {
    pub source: Source,
    pub limits: Vec<Limit>,
    pub roll: Option<Roll>,
    pub to: To,
    pub range: i32,
    pub radius: i32,
    /// Walls stop it.
    pub harms: bool,
    pub effects: Effects,
    /// All that it does is to end or start the scenario's own conditions, as most entries do.
    pub only_marks: bool,
    pub revives: bool,
    /// A kind.
    pub summon: Option<usize>,
    pub intercept: bool,
    pub attack: bool,
}

pub struct Action {
    /// The clauses of its `if` that ask about the other unit are kept apart, since they are tried on each.
    pub entry: Entry,
    pub test_of_other: Vec<Clause>,
    pub at: At,
    pub range: i32,
    pub cost: i32,
}

pub struct Roll {
    pub pool: Formula,
    pub dr: Formula,
    pub need: Formula,
    pub against: Formula,
    pub most_successes: i32,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Amount {
    Damage,
    Wound,
    Heal,
    Armor,
    Push,
    Morale,
    Actions,
}

impl Amount {
    pub const COUNT: usize = Self::Actions as usize + 1;
}

pub struct Effects {
    pub is_empty: bool,
    /// By [`Amount`].
    pub amounts: [Option<Formula>; Amount::COUNT],
    pub remove: Conditions,
    pub apply: Conditions,
    pub add: Amounts,
    pub set: Amounts,
    /// It matters who gives them, or where that one stands.
    pub needs_giver: bool,
}

struct Builder<'a> {
    battle: &'a Battle,
    side: SideId,
    marks: &'a [MarkTable; 2],
    arms: &'a Arms,
    slots: &'a mut SlotTable,
    largest: i64,
}

impl Program {
    pub fn new(
        battle: &Battle,
        side: SideId,
        marks: &[MarkTable; 2],
        arms: &Arms,
        slots: &mut SlotTable,
    ) -> Self {
        let units = &battle.sides[side].units;
        if battle.abilities().next().is_none() && units.iter().all(|unit| unit.formulas().next().is_none()) {
            return Self::default();
        }
        let mut builder = Builder { battle, side, marks, arms, slots, largest: 0 };
        let mut program = Self::default();
        for occasion in 0..Occasion::ALL.len() {
            for (kinds, modifier) in builder.shared(&|it| &it.modifiers[occasion], |it| it.source) {
                program.modifiers[occasion].push(builder.modifier(&kinds, modifier));
            }
        }
        for on in 0..On::ALL.len() {
            for (kinds, trigger) in builder.shared(&|it| &it.triggers[on], |it| it.source) {
                program.triggers[on].push(builder.entry(
                    &kinds,
                    trigger,
                    side.other_if(On::ALL[on] != On::AllyDown),
                ));
            }
        }
        for (kinds, action) in builder.shared(&|it| &it.actions, |it| it.entry.source) {
            program
                .actions
                .extend((action.entry.test != Expr::Number(0)).then(|| builder.action(&kinds, action)));
        }
        program.decisions = Decision::ALL.map(|decision| builder.decisions(decision));
        program.closes =
            ByKind(units.iter().map(|unit| unit.plan.formula(Decision::CloseTo).is_some().into()).collect());
        program.arms = builder.arms();
        program.saved = builder.saved();
        program.timers = builder.timers();
        program.has_fallen = builder.has_fallen();
        Self { largest: builder.largest, ..program }
    }

    #[inline(always)]
    pub fn answers(&self, on: On) -> bool {
        !self.triggers[on as usize].is_empty()
    }

    #[inline(always)]
    pub fn modifies(&self, occasion: Occasion) -> bool {
        !self.modifiers[occasion as usize].is_empty()
    }

    #[inline(always)]
    pub fn decides(&self, decision: Decision) -> bool {
        !self.decisions[decision as usize].is_empty()
    }

    /// Whether a formula may ask how a unit of this side was when it left the fight.
    pub fn reads_remains(battle: &Battle, side: SideId) -> bool {
        let facts = [Changing::HealthLeft, Changing::Wounds, Changing::ArmorLeft];
        let triggers = battle.sides[side.other()].abilities().flat_map(|it| it.triggers.iter().flatten());
        let is_meant = |input| facts.iter().any(|it| input == scenario::Input::Other(Fact::Changing(*it)));
        triggers.flat_map(scenario::Entry::formulas).any(|formula| formula.reads(&is_meant))
    }
}

impl<'a> Builder<'a> {
    fn units(&self) -> &'a [Unit] {
        &self.battle.sides[self.side].units
    }

    /// The run of units from the first of these kinds to the last.
    fn span(&self, kinds: &[usize]) -> &'a [Unit] {
        &self.units()[kinds[0]..=kinds[kinds.len() - 1]]
    }

    /// One list of all units, each entry with the kinds that have it. Most entries of a condition are the same
    /// for every kind, and are then played once for all.
    fn shared<T: PartialEq>(
        &self,
        list: &dyn Fn(&Abilities) -> &[T],
        source: fn(&T) -> scenario::Source,
    ) -> Vec<(Vec<usize>, &'a T)> {
        let order =
            |entry| Some(source(entry)).filter(|it| it.condition != 0).map(|it| (it.condition, it.label));
        let mut all: Vec<(Vec<usize>, &T)> = Vec::new();
        for (kind, unit) in self.units().iter().enumerate() {
            for entry in unit.abilities.as_deref().map_or(&[][..], list) {
                let condition = source(entry).condition;
                if condition != 0 && self.marks[self.side].of(condition) == 0 {
                    continue;
                }
                match all.iter_mut().find(|(_, known)| condition != 0 && *known == entry) {
                    Some((kinds, _)) => kinds.push(kind),
                    None => {
                        let at = all.partition_point(|(_, known)| order(known) <= order(entry));
                        all.insert(at, (vec![kind], entry));
                    }
                }
            }
        }
        all
    }

    fn compiler(&mut self, holder: Holder<'a>) -> Compiler<'_> {
        Compiler { holder, marks: self.marks, largest: &mut self.largest }
    }

    fn holders(&self, kinds: &[usize]) -> Holders {
        ByKind((0..self.units().len()).map(|kind| kinds.contains(&kind).into()).collect())
    }

    fn source(
        &mut self,
        kinds: &[usize],
        source: scenario::Source,
        (test, spend): (&Expr, &scenario::Amounts),
        holder: Holder<'a>,
    ) -> Source {
        Source {
            holders: self.holders(kinds),
            mark: self.marks[self.side].of(source.condition),
            arm: source.arm.map(|arm| self.arms.index(kinds[0], arm)),
            label: source.label,
            item: self.battle.sides[self.side].labels[source.label].item,
            test: self.compiler(holder).test(test),
            spend: self.amounts(spend, holder),
        }
    }

    fn amounts(&mut self, amounts: &scenario::Amounts, holder: Holder<'a>) -> Amounts {
        amounts.iter().map(|(counter, amount)| (*counter, self.compiler(holder).formula(amount))).collect()
    }

    fn arms(&mut self) -> Vec<Terms> {
        let mut all = Vec::new();
        for unit in self.units() {
            let holder = Holder::new(self.battle, self.side, std::slice::from_ref(unit));
            all.extend((0..unit.specials.len()).map(|slot| match unit.terms(slot) {
                Some(it) => Terms {
                    test: self.compiler(holder).test(&it.test),
                    spend: self.amounts(&it.spend, holder),
                },
                None => Terms::default(),
            }));
        }
        all
    }

    fn modifier(&mut self, kinds: &[usize], modifier: &scenario::Modifier) -> Modifier {
        let scenario::Modifier { source, test, spend, adjustment } = modifier;
        let holder = Holder::new(self.battle, self.side, self.span(kinds));
        let amounts = adjustment.amounts().into_iter().enumerate().filter(|(_, it)| **it != Expr::Number(0));
        Modifier {
            amounts: amounts.map(|(index, amount)| (index, self.compiler(holder).formula(amount))).collect(),
            source: self.source(kinds, *source, (test, spend), holder),
            reroll: adjustment.reroll,
        }
    }

    fn action(&mut self, kinds: &[usize], action: &scenario::OwnAction) -> Action {
        self.largest = self.largest.max(action.cost.into());
        let mut entry = self.entry(kinds, &action.entry, self.side.other_if(action.at == At::Enemy));
        Action {
            test_of_other: entry
                .source
                .test
                .extract_if(.., |clause| action.at != At::Holder && clause.reads_other())
                .collect(),
            entry,
            at: action.at,
            range: action.range.min(self.battle.field.widest_gap()),
            cost: action.cost,
        }
    }

    /// `other` is the side of the other unit.
    fn entry(&mut self, kinds: &[usize], entry: &scenario::Entry, other: SideId) -> Entry {
        let (units, distance) = (self.span(kinds), self.battle.field.widest_gap());
        let holder = Holder::of_entry(self.battle, self.side, units, entry, other);
        let uses = entry.uses.map(|it| self.slots.add_uses(units, it.slot, it.most.into()));
        let per_round = entry.per_round.map(|it| self.slots.add_per_round(units, it.most.into()));
        let limits = Vec::from_iter(uses.into_iter().chain(per_round));
        self.largest = limits.iter().map(|limit| limit.most.into()).fold(self.largest, i64::max);

        let recipients = entry.to.side(self.side, other);
        let effects = self.effects(&entry.effects, recipients, holder);
        let does_more = entry.roll.is_some()
            || entry.attack
            || entry.intercept
            || entry.summon.is_some()
            || effects.amounts.iter().any(Option::is_some)
            || effects.needs_giver
            || effects.add.len() + effects.set.len() > 0;
        Entry {
            only_marks: !does_more && effects.remove.status | effects.apply.status == 0,
            source: self.source(kinds, entry.source, (&entry.test, &entry.spend), holder),
            limits,
            roll: entry.roll.as_ref().map(|roll| self.roll(roll, holder)),
            to: entry.to,
            range: entry.range.min(distance),
            radius: entry.radius.map_or(distance, |radius| radius.min(distance)),
            harms: entry.harms,
            effects,
            revives: entry.revives,
            summon: entry.summon,
            intercept: entry.intercept,
            attack: entry.attack,
        }
    }

    fn effects(&mut self, effects: &scenario::Effects, recipients: SideId, holder: Holder<'a>) -> Effects {
        let [remove, apply] =
            [effects.remove, effects.apply].map(|it| Conditions::new(it, &self.marks[recipients]));
        let scenario::Effects {
            damage,
            wound,
            heal,
            armor,
            remove: _,
            apply: _,
            add,
            set,
            push,
            morale,
            actions,
        } = effects;
        let (add, set) = (self.amounts(add, holder), self.amounts(set, holder));
        let needs_giver =
            *push != Expr::Number(0) || self.battle.conditions.given.iter().any(|it| it & effects.apply != 0);
        let mut compiler = self.compiler(holder);
        let some = |amount| Some(amount).filter(|amount| *amount != &Expr::Number(0));
        let mut amounts = [None; Amount::COUNT];
        amounts[Amount::Damage as usize] = some(damage);
        amounts[Amount::Wound as usize] = some(wound);
        amounts[Amount::Heal as usize] = some(heal);
        amounts[Amount::Armor as usize] = some(armor);
        amounts[Amount::Push as usize] = some(push);
        amounts[Amount::Morale as usize] = morale.as_ref();
        amounts[Amount::Actions as usize] = some(actions);
        Effects {
            is_empty: *effects == scenario::Effects::default(),
            amounts: amounts.map(|amount| Some(compiler.formula(amount?))),
            remove,
            apply,
            add,
            set,
            needs_giver,
        }
    }

    fn roll(&mut self, roll: &scenario::EntryRoll, holder: Holder<'a>) -> Roll {
        let [own, against] = [&roll.pool, &roll.against].map(|dice| holder.bounds(dice).1.max(0));
        let mut compiler = self.compiler(holder);
        compiler.hold((own + against).max(most_successes(own.max(against), holder.battle.dice.sixes)));
        // The rules hold a pool to the limit, and the lanes do not.
        if own.max(against) > limits::DICE.into() {
            compiler.hold(i64::MAX);
        }
        Roll {
            pool: compiler.formula(&roll.pool),
            dr: compiler.formula(&roll.dr),
            need: compiler.formula(&roll.need),
            against: compiler.formula(&roll.against),
            most_successes: holder.successes as i32,
        }
    }

    fn decisions(&mut self, decision: Decision) -> Vec<(Holders, Formula)> {
        let (units, mut all) = (self.units(), Vec::new());
        for (kind, unit) in units.iter().enumerate() {
            let Some(formula) = unit.plan.formula(decision) else { continue };
            let kinds = Vec::from_iter(
                (0..units.len()).filter(|it| units[*it].plan.formula(decision) == Some(formula)),
            );
            if kinds[0] == kind {
                let holder = Holder::new(self.battle, self.side, self.span(&kinds));
                all.push((self.holders(&kinds), self.compiler(holder).formula(formula)));
            }
        }
        all
    }

    fn saved(&mut self) -> Vec<Saved> {
        let whens =
            self.units().iter().flat_map(|unit| unit.plan.saved.iter().map(move |(_, when)| (unit, when)));
        let all = self.arms.specials.iter().filter(|special| special.is_saved).zip(whens);
        let saved = all.filter(|(_, (_, when))| **when != Expr::Number(0)).map(|(special, (unit, when))| {
            let holder = Holder::new(self.battle, self.side, std::slice::from_ref(unit));
            Saved { special: special.clone(), when: self.compiler(holder).test(when) }
        });
        saved.collect()
    }

    fn has_fallen(&mut self) -> Option<Slot> {
        let saves = |holder: SideId| {
            let mut triggers = self.battle.sides[holder].abilities().flat_map(Abilities::answers_to_falls);
            triggers.any(|it| it.effects.heal != Expr::Number(0) && it.to.side(holder, holder) == self.side)
        };
        let kinds =
            Vec::from_iter((0..self.units().len()).filter(|kind| self.units()[*kind].answers(On::Down)));
        ((saves(SideId::A) || saves(SideId::B)) && !kinds.is_empty())
            .then(|| self.slots.add(self.span(&kinds)))
    }

    fn timers(&mut self) -> Vec<Timer> {
        let mut timers = Vec::new();
        for &(condition, turns) in &self.battle.conditions.timed {
            let mark = self.marks[self.side].of(condition);
            if mark != 0 {
                timers.push(Timer { mark, slot: self.slots.add(self.units()), turns: turns.into() });
                self.largest = self.largest.max(turns.into());
            }
        }
        timers
    }
}

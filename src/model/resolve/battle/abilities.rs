//! Gives each unit of a battle the entries of its items, and of the conditions and counters that it can get.

use super::compile::{Compiler, Holder};
use super::sources::{self, Sources};
use crate::formula::Operator;
use crate::resolve::Profile;
use crate::scenario::{
    Abilities, Amounts, Arm, Battle, Effects, Entry, EntryRoll, Expr, Fact, Input, Label, Limit, Modifier,
    OwnAction, Source, Terms, Unit,
};
use crate::spec::{self, Adjustment, At, Entries, Occasion, On, To};
use crate::{Diagnostics, Formula, Placed, Result, SideId, Spec, limits};
use indexmap::IndexSet;
use std::sync::Arc;

/// `profiles` go by side and group.
pub fn add(
    spec: &Spec,
    sources: &[Sources; 2],
    battle: &mut Battle,
    profiles: [&[Profile]; 2],
) -> Result<()> {
    let has_counters = sources.iter().any(|it| !it.counters.is_empty());
    if !has_counters && !profiles.iter().flat_map(|side| side.iter()).any(|profile| profile.has_entries) {
        return Ok(());
    }
    sources::add(spec, sources, battle)?;
    for (side, profiles) in battle.sides.iter_mut().zip(profiles) {
        for unit in &mut side.units {
            unit.gauges =
                battle.counters.iter().map(|it| profiles[unit.group].gauge(&it.id)).collect::<Result<_>>()?;
        }
    }
    let mut diagnostics = Diagnostics::default();
    for (side, sources) in SideId::each(sources) {
        let mut labels = Labels::default();
        for index in 0..battle.sides[side].units.len() {
            let profile = &profiles[side][battle.sides[side].units[index].group];
            let mut builder = Builder::new(spec, battle, profiles, (side, index), &mut labels);
            builder.add_sources(profile, sources);
            let Builder { abilities, compiler, .. } = builder;
            diagnostics.append(compiler.diagnostics);
            battle.sides[side].units[index].abilities =
                (abilities != Abilities::default()).then(|| Arc::new(abilities));
        }
        battle.sides[side].labels = labels.entries.into_iter().collect();
        battle.sides[side].used_items = labels.items.into_iter().collect();
    }
    diagnostics.or(())
}

/// Those of one side. Units of one group share them, and so do two of the same item.
#[derive(Default)]
struct Labels {
    entries: IndexSet<Label, rustc_hash::FxBuildHasher>,
    items: IndexSet<(usize, Arc<str>), rustc_hash::FxBuildHasher>,
}

/// An item, a condition or a counter, as one unit has it.
#[derive(Clone, Copy)]
struct Held<'a> {
    table: &'static str,
    id: &'a str,
    /// Without its label.
    source: Source,
}

struct Builder<'a> {
    spec: &'a Spec,
    compiler: Compiler<'a>,
    labels: &'a mut Labels,
    abilities: Abilities,
    group: usize,
    /// The slots that are taken, for `uses` and for `per_round`.
    slots: [usize; 2],
    entries: usize,
    /// The most dice that its modifiers so far can add, by occasion.
    dice: [i64; Occasion::ALL.len()],
}

impl<'a> Builder<'a> {
    fn new(
        spec: &'a Spec,
        battle: &'a Battle,
        profiles: [&'a [Profile<'a>]; 2],
        holder: Holder,
        labels: &'a mut Labels,
    ) -> Self {
        let compiler = Compiler::new(battle, Some(profiles), holder);
        let unit = &battle.sides[holder.0].units[holder.1];
        let (abilities, slots) = (Abilities::default(), [unit.specials.len(), 0]);
        Self {
            spec,
            compiler,
            labels,
            abilities,
            group: unit.group,
            slots,
            entries: 0,
            dice: Default::default(),
        }
    }

    fn unit(&self) -> &'a Unit {
        &self.compiler.battle.sides[self.compiler.holder.0].units[self.compiler.holder.1]
    }

    fn add_sources(&mut self, profile: &Profile, sources: &Sources) {
        let (spec, battle) = (self.spec, self.compiler.battle);
        let unit = &spec.units.0[profile.unit_id()];
        let first =
            |precedence| profile.specials.partition_point(|(_, it)| it.precedence() < Some(precedence));
        let mut specials = [0, 1, 2].map(|precedence| first(precedence) as u8..);
        for (index, (id, item)) in spec.items(unit).enumerate() {
            let arm = item.weapon.as_ref().and_then(|weapon| match weapon.precedence() {
                Some(precedence) => specials[precedence].next().map(Arm::Special),
                None => Some(if weapon.range == 0 { Arm::Melee } else { Arm::Ranged }),
            });
            let table = if index < unit.equipment.len() { "equipment" } else { "abilities" };
            self.add_entries(Held { table, id, source: Source { arm, ..Source::default() } }, item.entries());
        }
        for (table, id, entries) in sources.entries(spec) {
            let counter = battle.counters.iter().find(|it| *it.id == *id);
            let condition = counter.map_or(battle.conditions.set_of(id), |it| it.bit);
            self.add_entries(Held { table, id, source: Source { condition, ..Source::default() } }, entries);
        }
        if profile.specials.iter().any(|(_, weapon)| weapon.has_terms()) {
            self.abilities.arms =
                profile.specials.iter().map(|(_, it)| self.terms(&it.r#if, &it.spend)).collect();
        }
        if self.entries > limits::ENTRIES {
            let (id, entries, most) = (&unit.id, self.entries, limits::ENTRIES);
            let message =
                format!("{id} has {entries} modifiers, triggers and actions, and the limit is {most}");
            self.compiler.diagnostics.error(&unit.place, message, "give it fewer");
        }
    }

    fn add_entries(&mut self, held: Held, Entries { modifiers, triggers, actions }: Entries) {
        self.compiler.other = self.compiler.holder.0.other();
        for (index, modifier) in modifiers.iter().enumerate() {
            let source = self.source(held, "modifiers", index, &modifier.name);
            let Terms { test, spend } = self.terms(&modifier.r#if, &modifier.spend);
            for (occasion, listed) in modifier.adjustments().filter(|_| test != Expr::Number(0)) {
                let source = Source { arm: source.arm.filter(|_| occasion == Occasion::Attack), ..source };
                let adjustment = self.adjustment(occasion, listed);
                let modifier = Modifier { source, test: test.clone(), spend: spend.clone(), adjustment };
                self.abilities.modifiers[occasion as usize].push(modifier);
            }
        }
        for (index, trigger) in triggers.iter().enumerate() {
            let on = trigger.event().unwrap_or_default();
            let source = self.source(held, "triggers", index, &trigger.name);
            let entry =
                self.entry(Source { arm: source.arm.filter(|_| on.is_own_attack()), ..source }, trigger);
            // A summoned unit is not there at the start.
            let can_fire = on != On::Start || !self.unit().is_summoned;
            self.abilities.triggers[on as usize].extend(entry.filter(|_| can_fire));
        }
        for (index, action) in actions.iter().enumerate() {
            let source = Source { arm: None, ..self.source(held, "actions", index, &action.name) };
            let (at, range, cost) = (action.at, self.within_sight(action.range), action.cost);
            let own = self.entry(source, action).map(|entry| OwnAction { entry, at, range, cost });
            self.abilities.actions.extend(own);
        }
    }

    fn within_sight(&self, range: i32) -> i32 {
        range.min(self.spec.field.sight.unwrap_or(i32::MAX))
    }

    fn source(
        &mut self,
        held: Held,
        list: &'static str,
        index: usize,
        name: &Option<Placed<String>>,
    ) -> Source {
        self.entries += 1;
        let Held { table, id, source } = held;
        let group = Some(self.group).filter(|_| source.condition == 0);
        let item = group
            .filter(|_| list != "modifiers")
            .map(|group| self.labels.items.insert_full((group, id.into())).0);
        let name = name.as_ref().map_or((index + 1).to_string(), |name| name.value.clone()).into();
        let label = Label { table, id: id.into(), list, index, name, group, item };
        Source { label: self.labels.entries.insert_full(label).0, ..source }
    }

    fn terms(&mut self, test: &Option<Formula>, spend: &spec::Amounts) -> Terms {
        let test = test.as_ref().map_or(Expr::Number(1), |test| self.compiler.compile(test, i32::MAX));
        let spend = self.amounts(spend);
        let has = |(counter, amount): &(usize, Expr)| {
            let held = Expr::Read(Input::Holder(Fact::Counter(*counter)));
            Expr::Apply(Operator::AtLeast, Box::new([held, amount.clone()]))
        };
        Terms { test: spend.iter().map(has).fold(test, Expr::and), spend }
    }

    fn amounts(&mut self, amounts: &spec::Amounts) -> Amounts {
        let counters = &self.compiler.battle.counters;
        let known = amounts
            .iter()
            .filter_map(|(id, it)| Some((counters.iter().position(|own| *own.id == **id)?, it)));
        known.map(|(counter, amount)| (counter, self.amount(Some(amount), limits::AMOUNT))).collect()
    }

    /// The index of the unit of that id which the holder's squad may summon.
    fn summoned(&self, id: &str) -> Option<usize> {
        let (side, own) = (&self.compiler.battle.sides[self.compiler.holder.0], self.unit());
        let is_it =
            |unit: &Unit| unit.is_summoned && unit.squad == own.squad && *side.groups[unit.group].0 == *id;
        side.units.iter().position(is_it).filter(|_| !own.is_summoned)
    }

    fn amount(&mut self, amount: Option<&Formula>, most: i32) -> Expr {
        amount.map(|amount| self.compiler.compile(amount, most)).unwrap_or_default()
    }

    fn adjustment(&mut self, occasion: Occasion, listed: Adjustment<Option<&Formula>>) -> Adjustment<Expr> {
        let adjustment = listed.map(|amount| self.amount(*amount, limits::AMOUNT));
        let (limit, what) = match occasion {
            Occasion::Speed => return adjustment,
            Occasion::Ap => (limits::ACTIONS, "actions"),
            _ => (limits::DICE, "dice"),
        };
        let (before, most) =
            (self.dice[occasion as usize], self.compiler.bounds(&adjustment.amount).unwrap_or_default().1);
        self.dice[occasion as usize] += most.max(0);
        if let Some(formula) =
            listed.amount.filter(|_| before <= limit.into() && before + most > limit.into())
        {
            let message =
                format!("modifiers can add {} {what} here, and the limit is {limit}", before + most);
            self.compiler.diagnostics.error(
                &formula.place,
                message,
                "hold this one down with `min(..., 10)`",
            );
        }
        adjustment
    }

    /// `None` for one whose `if` can never hold.
    fn entry(&mut self, source: Source, listed: &spec::Entry) -> Option<Entry> {
        let [uses, per_round] = [(0, listed.uses), (1, listed.per_round)].map(|(kind, most)| {
            self.slots[kind] += usize::from(most.is_some());
            most.map(|most| Limit { slot: self.slots[kind] - 1, most: most as u16 })
        });
        self.compiler.other = self.compiler.holder.0.other_if(!listed.other_is_ally());
        let Terms { test, spend } =
            Some(self.terms(&listed.r#if, &listed.spend)).filter(|it| it.test != Expr::Number(0))?;
        let roll = listed.roll.as_ref().map(|roll| EntryRoll {
            pool: self.amount(Some(&roll.pool), limits::DICE),
            dr: self.amount(Some(&roll.dr), limits::AMOUNT),
            need: self.amount(Some(&roll.need), limits::AMOUNT),
            against: self.amount(roll.against.as_ref(), limits::DICE),
        });
        let (add, set_to) = (self.amounts(&listed.add), self.amounts(&listed.set));
        let conditions = &self.compiler.battle.conditions;
        let set = |ids: &[Placed<String>]| ids.iter().fold(0, |set, id| set | conditions.set_of(id));
        let mut amount = |amount: &Option<Formula>| self.amount(amount.as_ref(), limits::AMOUNT);
        let effects = Effects {
            damage: amount(&listed.damage),
            wound: amount(&listed.wound),
            heal: amount(&listed.heal),
            armor: amount(&listed.armor),
            remove: set(&listed.remove),
            apply: set(&listed.apply),
            add,
            set: set_to,
            push: amount(&listed.push),
            morale: listed.morale.is_some().then(|| amount(&listed.morale)),
            actions: amount(&listed.actions),
        };
        let (to, radius) = (listed.recipients(), listed.radius.as_deref().copied());
        Some(Entry {
            source,
            test,
            spend,
            range: if listed.on.is_some() { self.within_sight(listed.range) } else { 0 },
            uses,
            per_round,
            roll: roll.map(Box::new),
            to,
            radius,
            harms: listed.harms(),
            effects,
            revives: listed.at == At::Fallen && to == To::Other && listed.heal.is_some(),
            summon: listed.summon.as_ref().and_then(|id| self.summoned(id)),
            intercept: *listed.intercept,
            attack: *listed.attack,
        })
    }
}

//! Gives each unit of a battle the entries of its items, and of the conditions that it can get.

use super::compile::{Compiler, Holder};
use super::conditions;
use crate::resolve::Profile;
use crate::scenario::{
    Abilities, Arm, Battle, Effects, Entry, EntryRoll, Expr, Label, Limit, Modifier, OwnAction, Source,
};
use crate::spec::{self, Adjustment, At, Occasion};
use crate::{Diagnostics, Formula, Placed, Result, SideId, Spec, limits};
use indexmap::IndexSet;
use std::collections::BTreeSet;
use std::sync::Arc;

/// `profiles` go by side and group.
pub fn add(spec: &Spec, battle: &mut Battle, profiles: [&[Profile]; 2]) -> Result<()> {
    if !profiles.iter().flat_map(|side| side.iter()).any(|profile| profile.has_entries) {
        return Ok(());
    }
    let by_side = spec.conditions_by_side();
    battle.conditions = conditions::resolve(spec, &by_side)?;
    let mut diagnostics = Diagnostics::default();
    for (side, conditions) in SideId::each(&by_side) {
        let mut labels = Labels::default();
        for index in 0..battle.sides[side].units.len() {
            let profile = &profiles[side][battle.sides[side].units[index].group];
            let mut builder = Builder::new(spec, battle, profiles, (side, index), &mut labels);
            builder.add_sources(profile, conditions);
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

/// An item or a condition, as one unit has it.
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
    /// The counters that are taken, for `uses` and for `per_round`.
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

    fn add_sources(&mut self, profile: &Profile, conditions: &BTreeSet<&str>) {
        let (spec, mut specials) = (self.spec, 0..);
        let unit = &spec.units.0[profile.unit_id()];
        for (index, (id, item)) in spec.items(unit).enumerate() {
            let arm = item.weapon.as_ref().and_then(|weapon| match weapon {
                spec::Weapon { uses: Some(_), .. } => specials.next().map(Arm::Special),
                spec::Weapon { range: 0, .. } => Some(Arm::Melee),
                _ => Some(Arm::Ranged),
            });
            let table = if index < unit.equipment.len() { "equipment" } else { "abilities" };
            let held = Held { table, id, source: Source { arm, ..Source::default() } };
            self.add_passive(held, &item.modifiers, &item.triggers);
            self.add_actions(held, &item.actions);
        }
        for id in conditions {
            let source =
                Source { condition: self.compiler.battle.conditions.set_of(id), ..Source::default() };
            let condition = &spec.conditions[*id];
            self.add_passive(
                Held { table: "conditions", id, source },
                &condition.modifiers,
                &condition.triggers,
            );
        }
        if self.entries > limits::ENTRIES {
            let (id, entries, most) = (&unit.id, self.entries, limits::ENTRIES);
            let message =
                format!("{id} has {entries} modifiers, triggers and actions, and the limit is {most}");
            self.compiler.diagnostics.error(&unit.place, message, "give it fewer");
        }
    }

    fn add_passive(
        &mut self,
        held: Held,
        modifiers: &[Placed<spec::Modifier>],
        triggers: &[Placed<spec::Trigger>],
    ) {
        self.compiler.other = self.compiler.holder.0.other();
        for (index, modifier) in modifiers.iter().enumerate() {
            let (source, test) =
                (self.source(held, "modifiers", index, &modifier.name), self.test(&modifier.r#if));
            for (occasion, listed) in modifier.adjustments().filter(|_| test != Expr::Number(0)) {
                let source = Source { arm: source.arm.filter(|_| occasion == Occasion::Attack), ..source };
                let adjustment = self.adjustment(occasion, listed);
                self.abilities.modifiers[occasion as usize].push(Modifier {
                    source,
                    test: test.clone(),
                    adjustment,
                });
            }
        }
        for (index, trigger) in triggers.iter().enumerate() {
            let (on, source) =
                (trigger.event().unwrap_or_default(), self.source(held, "triggers", index, &trigger.name));
            let entry =
                self.entry(Source { arm: source.arm.filter(|_| on.is_own_attack()), ..source }, trigger);
            self.abilities.triggers[on as usize].extend(entry);
        }
    }

    fn add_actions(&mut self, held: Held, actions: &[Placed<spec::Action>]) {
        for (index, action) in actions.iter().enumerate() {
            self.compiler.other = self.compiler.holder.0.other_if(action.at != At::Ally);
            let source = Source { arm: None, ..self.source(held, "actions", index, &action.name) };
            let range = action.range.min(self.spec.field.sight.unwrap_or(i32::MAX));
            let own = self.entry(source, action).map(|entry| OwnAction {
                entry,
                at: action.at,
                range,
                cost: action.cost,
            });
            self.abilities.actions.extend(own);
        }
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

    fn test(&mut self, test: &Option<Formula>) -> Expr {
        test.as_ref().map_or(Expr::Number(1), |test| self.compiler.compile(test, i32::MAX))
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
        let test = Some(self.test(&listed.r#if)).filter(|test| *test != Expr::Number(0))?;
        let roll = listed.roll.as_ref().map(|roll| EntryRoll {
            pool: self.amount(Some(&roll.pool), limits::DICE),
            dr: self.amount(Some(&roll.dr), limits::AMOUNT),
            need: self.amount(Some(&roll.need), limits::AMOUNT),
            against: self.amount(roll.against.as_ref(), limits::DICE),
        });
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
            morale: listed.morale.is_some().then(|| amount(&listed.morale)),
            actions: amount(&listed.actions),
        };
        let (to, radius) = (listed.recipients(), listed.radius.as_deref().copied());
        Some(Entry {
            source,
            test,
            uses,
            per_round,
            roll: roll.map(Box::new),
            to,
            radius,
            harms: listed.damage.is_some() || listed.wound.is_some(),
            effects,
            attack: *listed.attack,
        })
    }
}

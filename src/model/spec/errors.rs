//! The errors that show only once all keys are read.

use super::ability_errors::{
    Available, check_counters, check_entry, check_formula, check_modifier, check_names,
};
use super::{Entries, Keys, Owner};
use crate::formula::Term;
use crate::scenario::Decision;
use crate::{Advice, Diagnostics};

pub fn check(keys: &Keys, diagnostics: &mut Diagnostics) {
    check_items(keys, diagnostics);
    check_abilities(keys, diagnostics);
    check_squads(keys, diagnostics);
    check_plans(keys, diagnostics);
    check_expectations(keys, diagnostics);
}

fn check_abilities(keys: &Keys, diagnostics: &mut Diagnostics) {
    for Entries { modifiers, triggers, actions } in keys.all_entries() {
        check_names(modifiers.iter().map(|modifier| &modifier.name), diagnostics);
        check_names(triggers.iter().map(|trigger| &trigger.name), diagnostics);
        check_names(actions.iter().map(|action| &action.name), diagnostics);
        modifiers.iter().for_each(|modifier| check_modifier(keys, modifier, diagnostics));
        for trigger in triggers.iter().filter(|trigger| trigger.on.is_some()) {
            check_entry(keys, trigger, &trigger.place, diagnostics);
        }
        actions.iter().for_each(|action| check_entry(keys, action, &action.place, diagnostics));
    }
    for weapon in keys.equipment.values().chain(keys.abilities.values()).flat_map(|item| &item.weapon) {
        for formula in weapon.r#if.iter().chain(weapon.spend.values()) {
            check_formula(formula, Available::default(), diagnostics);
        }
        check_counters(keys, &weapon.spend, diagnostics);
    }
    for counter in keys.counters.values().filter(|counter| counter.of == Owner::Side) {
        for formula in counter.most.iter().chain([&counter.start]) {
            let mut is_of_a_unit = false;
            formula.term.visit(&mut |term| is_of_a_unit |= matches!(term, Term::Slot(_) | Term::ByTier(_)));
            if is_of_a_unit {
                let message = "a side's counter has no one holder, whose stats this could name";
                diagnostics.error(&formula.place, message, "use a number, or a formula of vars");
            }
        }
    }
    for (id, item) in keys.equipment.iter().filter(|(_, item)| *item.automatic) {
        let help = format!("move it to [abilities.{id}]");
        diagnostics.error(&item.automatic.place, "only an ability can be automatic", help);
    }
}

fn check_squads(keys: &Keys, diagnostics: &mut Diagnostics) {
    let items = || keys.equipment.keys().chain(keys.abilities.keys()).map(String::as_str);
    for squad in keys.a.listed_squads().chain(keys.b.listed_squads()) {
        if let Some(prefer) = squad.prefer {
            check_formula(prefer, Available { other: true, ..Available::default() }, diagnostics);
        }
        for id in squad.skips.iter().filter(|id| !items().any(|known| known == id.value)) {
            let help = diagnostics.suggest(id, items());
            diagnostics.error(&id.place, format!("there is no item `{}` to skip", **id), help);
        }
    }
}

fn check_plans(keys: &Keys, diagnostics: &mut Diagnostics) {
    let items = || keys.equipment.keys().chain(keys.abilities.keys()).map(String::as_str);
    let squads = keys.a.listed_squads().chain(keys.b.listed_squads());
    for (id, plan) in squads.flat_map(|squad| squad.plans[0]) {
        if !keys.units.0.contains_key(id) {
            let help = diagnostics.suggest(id, keys.units.0.keys().map(String::as_str));
            diagnostics.error(&plan.place, format!("there is no unit `{id}` to follow this plan"), help);
        }
        for decision in Decision::ALL {
            let available = Available { other: decision == Decision::Prefer, ..Available::default() };
            plan.formula(decision).inspect(|formula| check_formula(formula, available, diagnostics));
        }
        for (item, formula) in &plan.r#use {
            check_formula(formula, Available { other: true, ..Available::default() }, diagnostics);
            if !items().any(|known| known == item) {
                let help = diagnostics.suggest(item, items());
                diagnostics.error(&formula.place, format!("there is no item `{item}` to use"), help);
            }
        }
    }
}

fn check_items(keys: &Keys, diagnostics: &mut Diagnostics) {
    for unit in keys.units.0.values() {
        let lists = [
            (&unit.equipment, &keys.equipment, "equipment"),
            (&unit.abilities, &keys.abilities, "abilities"),
        ];
        for (ids, items, table) in lists {
            for id in ids.iter().filter(|id| !items.contains_key(&id.value)) {
                let help = match items.is_empty() {
                    true => Advice::MakeItem
                        .or(format!("describe it under [{table}.{}], or include an armory that does", **id)),
                    false => diagnostics.suggest(id, items.keys().map(String::as_str)),
                };
                diagnostics.error(&id.place, format!("there is no `{}` under [{table}]", **id), help);
            }
        }
    }
}

fn check_expectations(keys: &Keys, diagnostics: &mut Diagnostics) {
    for between in keys.expect.iter().map(|expect| &expect.between).filter(|between| between.place.is_known())
    {
        if !matches!(between[..], [least, most] if least <= most) {
            let help = Advice::Between.or("give the least and then the most: between = [0.45, 0.55]");
            diagnostics.error(&between.place, "`between` takes two numbers, the smaller first", help);
        }
    }
}

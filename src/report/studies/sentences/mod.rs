//! Items and conditions in plain sentences, made from their data, so that a designer can see whether they
//! wrote what they meant.

mod entry;
mod formula;
mod plan;

use crate::{Block, Table};
use entry::counted;
use formula::{Speaker, slot_name};
use model::formula::Term;
use model::spec::{Aura, Condition, Effect, Item, Unit, Until, Weapon};
use model::{Spec, list};
pub use plan::{Narrator, of_plans};
use std::collections::BTreeMap;

pub fn item(spec: &Spec, item: &Item) -> String {
    let speaker = Speaker { spec, other: "" };
    let requires = item.requires.0.iter().map(|(slot, least)| format!("{} {least}", slot_name(spec, *slot)));
    let who = match (list(requires, "and"), *item.automatic) {
        (requires, automatic) if requires.is_empty() => automatic.then(|| "Every unit has it.".into()),
        (requires, true) => Some(format!("Every unit with {requires} has it.")),
        (requires, false) => Some(format!("Requires {requires}.")),
    };
    let stats = item.bonus.stats.iter().map(|(slot, by)| format!("{by:+} {}", slot_name(spec, *slot)));
    let results = item
        .bonus
        .results
        .iter()
        .map(|(slot, by)| format!("{} {}", speaker.signed(&by.term), slot_name(spec, *slot)));
    let bonuses: Vec<_> = (item.armor > 0)
        .then(|| format!("{} armor", item.armor))
        .into_iter()
        .chain(stats)
        .chain(results)
        .collect();
    let fixed = [
        who,
        item.weapon.as_ref().map(|it| weapon(speaker, it)),
        (!bonuses.is_empty()).then(|| format!("Gives {}.", list(bonuses, "and"))),
        item.aura.as_ref().map(|it| aura(speaker, it)),
    ];
    let modifiers = item.modifiers.iter().map(|it| entry::modifier(spec, it, item.weapon.is_some()));
    let entries = item.entries().map(|(it, _)| entry::entry(spec, it, item.weapon.is_some()));
    let all: Vec<_> = fixed.into_iter().flatten().chain(modifiers).chain(entries).collect();
    if all.is_empty() { "It does nothing.".into() } else { all.join(" ") }
}

pub fn condition(spec: &Spec, condition: &Condition) -> String {
    let turns = condition.turns.map(|turns| format!("for {} of its holder", counted(turns, "turn")));
    let until = condition.until.map(|until| match until {
        Until::Turn => "until its holder's next turn".to_string(),
        Until::Attack => "until its holder has attacked".into(),
        Until::Defense => "until its holder has been attacked".into(),
    });
    let lasts = match list(turns.into_iter().chain(until), "or") {
        ends if ends.is_empty() => "Lasts the whole fight.".into(),
        ends => format!("Lasts {ends}."),
    };
    let modifiers = condition.modifiers.iter().map(|it| entry::modifier(spec, it, false));
    let triggers = condition.triggers.iter().map(|it| entry::entry(spec, it, false));
    std::iter::once(lasts).chain(modifiers).chain(triggers).collect::<Vec<_>>().join(" ")
}

/// A table of all that these units have, and of the conditions that it leads to.
pub fn of_units(spec: &Spec, units: &[&Unit]) -> Option<Block> {
    let items: BTreeMap<_, _> = units
        .iter()
        .flat_map(|unit| spec.items(unit))
        .map(|(id, it)| ((&**id, spec.abilities.get(&**id).is_some_and(|own| std::ptr::eq(own, it))), it))
        .collect();
    let mut conditions = BTreeMap::new();
    let mut applied: Vec<_> =
        items.values().flat_map(|item| item.entries()).flat_map(|(it, _)| &it.apply).collect();
    while let Some(id) = applied.pop() {
        if let Some(condition) =
            spec.conditions.get(&id.value).filter(|_| !conditions.contains_key(&id.value))
        {
            conditions.insert(&id.value, &condition.value);
            applied.extend(condition.triggers.iter().flat_map(|it| &it.apply));
        }
    }
    table(spec, items.into_iter().map(|((id, _), item)| (id, item)), conditions.into_iter())
}

/// A table of every item and condition of a file.
pub fn of_all(spec: &Spec) -> Option<Block> {
    table(
        spec,
        spec.equipment.iter().chain(&spec.abilities),
        spec.conditions.iter().map(|(id, it)| (id, &it.value)),
    )
}

fn table<'a>(
    spec: &Spec,
    items: impl Iterator<Item = (&'a String, &'a Item)>,
    conditions: impl Iterator<Item = (&'a String, &'a Condition)>,
) -> Option<Block> {
    let items = items.map(|(id, it)| vec![it.name_or(id).into(), item(spec, it).into()]);
    let conditions = conditions.map(|(id, it)| {
        vec![format!("{} (condition)", spec.condition_name(id)).into(), condition(spec, it).into()]
    });
    let table = Table::new("Equipment and abilities", ["Name", "What it does"], items.chain(conditions));
    (!table.rows.is_empty()).then(|| table.into())
}

fn weapon(speaker: Speaker, weapon: &Weapon) -> String {
    let kind = match (weapon.uses, weapon.range) {
        (Some(uses), range) => format!("Special attack, {}, range {range}", counted(uses, "use")),
        (None, 0) => "Melee weapon".into(),
        (None, range) => format!("Ranged weapon, range {range}"),
    };
    let number = |number: i32, what: &str| (number != 0).then(|| format!("{number:+} {what}"));
    let hits = counted(weapon.effect_hits, "hit");
    let parts = [
        weapon.pool.as_ref().map(|pool| format!("rolls {}", speaker.amount(&pool.term))),
        number(weapon.dice, if weapon.dice.abs() == 1 { "die" } else { "dice" }),
        number(weapon.damage, "damage"),
        number(weapon.defense_dr, "to the defender's DR"),
        match weapon.effect {
            Effect::None => None,
            Effect::Stun => Some(format!("stuns with {hits}")),
            Effect::Bleed => Some(format!("causes bleeding with {hits}")),
        },
        (weapon.targets > 1).then(|| {
            format!(
                "also strikes up to {} within {} of the target",
                weapon.targets - 1,
                counted(weapon.radius, "pace")
            )
        }),
    ];
    match parts.into_iter().flatten().collect::<Vec<_>>() {
        parts if parts.is_empty() => format!("{kind}."),
        parts => format!("{kind}: {}.", parts.join(", ")),
    }
}

fn aura(speaker: Speaker, aura: &Aura) -> String {
    let kinds = [(&aura.attack, "attack"), (&aura.defense, "defense"), (&aura.morale, "morale")];
    let dice = kinds.into_iter().filter(|(dice, _)| dice.term != Term::Number(0)).map(|(dice, what)| {
        format!(
            "{} {what} {}",
            speaker.signed(&dice.term),
            if dice.term == Term::Number(1) { "die" } else { "dice" }
        )
    });
    let within = aura.radius.map(|radius| format!(" within {}", counted(radius, "pace"))).unwrap_or_default();
    let dice = Some(list(dice, "and")).filter(|dice| !dice.is_empty()).unwrap_or("nothing".into());
    format!("Its allies{within} get {dice}.")
}

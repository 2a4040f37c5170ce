//! Items, conditions and counters in plain sentences, made from their data, so that a designer can see whether they
//! wrote what they meant.

mod entry;
mod formula;
mod plan;

use super::labels::capitalised;
use crate::{Block, Cell, Table};
use entry::counted;
use formula::{Speaker, slot_name};
use model::formula::Term;
use model::spec::{Aura, Condition, Counter, Effect, Entries, Item, Owner, Unit, Until, Weapon};
use model::{Spec, list};
pub use plan::{Narrator, of_plans, of_side};
use std::collections::{BTreeMap, BTreeSet};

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
    let all = Vec::from_iter(fixed.into_iter().flatten().chain(entries(
        spec,
        item.entries(),
        item.weapon.is_some(),
    )));
    if all.is_empty() { "It does nothing.".into() } else { all.join(" ") }
}

/// What a player must know of an item, beside the numbers that count it in. It may be nothing.
pub fn in_play(spec: &Spec, item: &Item) -> String {
    let speaker = Speaker { spec, other: "" };
    let uses = item.weapon.iter().flat_map(|it| it.uses).map(|uses| counted(uses, "use"));
    let terms = Vec::from_iter(uses.chain(item.weapon.iter().flat_map(|it| weapon_terms(speaker, it))));
    let terms = (!terms.is_empty()).then(|| capitalised(&terms.join("; ")) + ".");
    let made = item.aura.iter().map(|it| aura(speaker, it)).chain(entries(
        spec,
        item.entries(),
        item.weapon.is_some(),
    ));
    let said = item.description.clone().map_or_else(|| made.collect(), |own| vec![own]);
    Vec::from_iter(terms.into_iter().chain(said)).join(" ")
}

/// The conditions and the counters that a unit's items lead to, each with what it does.
pub fn led_to(spec: &Spec, unit: &Unit) -> Vec<(String, String)> {
    let sources = spec.sources_of(&[unit]);
    let rows = describe(spec, &[], std::iter::empty(), [sources.conditions, sources.counters]);
    rows.into_iter().map(|it| (capitalised(&it.name), it.description.map_or(it.made, String::from))).collect()
}

pub fn condition(spec: &Spec, condition: &Condition) -> String {
    let turns = condition.turns.map(|turns| format!("for {} of its holder", counted(turns, "turn")));
    let until = condition.until.map(|until| match until {
        Until::Turn => "until its holder's next turn".to_string(),
        Until::Attack => "until its holder has attacked".into(),
        Until::Defense => "until its holder has been attacked".into(),
        Until::GiverTurn => "until the next turn of the unit that gave it".into(),
    });
    let lasts = match list(turns.into_iter().chain(until), "or") {
        ends if ends.is_empty() => "Lasts the whole fight.".into(),
        ends => format!("Lasts {ends}."),
    };
    let taunt =
        condition.must_attack.then(|| "Its holder must attack the unit that gave it, if it can.".into());
    Vec::from_iter([lasts].into_iter().chain(taunt).chain(entries(spec, condition.entries(), false)))
        .join(" ")
}

pub fn counter(spec: &Spec, counter: &Counter) -> String {
    let speaker = Speaker { spec, other: "" };
    let whose = if counter.of == Owner::Side { "A side shares it. It starts" } else { "Starts" };
    let most = counter.most.as_ref().map(|most| format!(", and goes up to {}", speaker.amount(&most.term)));
    let sentences = [
        Some(format!("{whose} at {}{}.", speaker.amount(&counter.start.term), most.unwrap_or_default())),
        counter.carries.then(|| "It carries from stage to stage.".into()),
        (!counter.entries().is_empty()).then(|| "These count while it is above 0.".into()),
    ];
    Vec::from_iter(sentences.into_iter().flatten().chain(entries(spec, counter.entries(), false))).join(" ")
}

fn entries(spec: &Spec, entries: Entries, is_of_weapon: bool) -> impl Iterator<Item = String> {
    let modifiers = entries.modifiers.iter().map(|it| entry::modifier(spec, it, is_of_weapon));
    Vec::from_iter(modifiers.chain(entries.listed().map(|(it, _)| entry::entry(spec, it, is_of_weapon))))
        .into_iter()
}

/// A unit, an item, a condition or a counter.
struct Described<'a> {
    name: String,
    description: Option<&'a str>,
    made: String,
}

/// A table of all that these units have, and of the conditions and the counters that it leads to. The designer's own
/// words take the place of the made ones.
pub fn of_units(spec: &Spec, units: &[&Unit]) -> Option<Block> {
    let items: BTreeMap<_, _> = units
        .iter()
        .flat_map(|unit| spec.items(unit))
        .map(|(id, it)| ((&**id, spec.abilities.get(&**id).is_some_and(|own| std::ptr::eq(own, it))), it))
        .collect();
    let sources = spec.sources_of(units);
    let rows = describe(
        spec,
        units,
        items.into_iter().map(|((id, _), item)| (&**id, item)),
        [sources.conditions, sources.counters],
    );
    let rows =
        rows.into_iter().map(|it| vec![it.name.into(), it.description.map_or(it.made, String::from).into()]);
    table(&["Name", "What it does"], rows.collect())
}

/// A table of every item, condition and counter of a file, in the made words and in the designer's own.
pub fn of_all(spec: &Spec) -> Option<Block> {
    let items = spec.equipment.iter().chain(&spec.abilities).map(|(id, item)| (&**id, item));
    let ids =
        [spec.conditions.keys().map(|id| &**id).collect(), spec.counters.keys().map(|id| &**id).collect()];
    let rows = describe(spec, &Vec::from_iter(spec.units.0.values()), items, ids);
    let columns = 2 + usize::from(rows.iter().any(|it| it.description.is_some()));
    let cells = |it: Described| [it.name, it.made, it.description.unwrap_or_default().into()];
    let rows = rows.into_iter().map(|it| cells(it).into_iter().take(columns).map(Cell::from).collect());
    table(&["Name", "What it does", "Your description"][..columns], rows.collect())
}

fn describe<'a>(
    spec: &'a Spec,
    units: &[&'a Unit],
    items: impl Iterator<Item = (&'a str, &'a Item)>,
    [conditions, counters]: [BTreeSet<&str>; 2],
) -> Vec<Described<'a>> {
    let row = |name: String, description: &'a Option<String>, made| Described {
        name,
        description: description.as_deref(),
        made,
    };
    let units = units.iter().filter(|unit| unit.description.is_some());
    let mut rows =
        Vec::from_iter(units.map(|it| row(format!("{} (unit)", it.name), &it.description, String::new())));
    rows.extend(items.map(|(id, it)| row(it.name_or(id), &it.description, item(spec, it))));
    for (id, it) in conditions.into_iter().map(|id| (id, &spec.conditions[id])) {
        rows.push(row(
            format!("{} (condition)", spec.condition_name(id)),
            &it.description,
            condition(spec, it),
        ));
    }
    for (id, it) in counters.into_iter().map(|id| (id, &spec.counters[id])) {
        rows.push(row(format!("{} (counter)", spec.counter_name(id)), &it.description, counter(spec, it)));
    }
    rows
}

fn table(columns: &[&str], rows: Vec<Vec<Cell>>) -> Option<Block> {
    (!rows.is_empty()).then(|| Table::new("Equipment and abilities", columns.iter().copied(), rows).into())
}

fn weapon(speaker: Speaker, weapon: &Weapon) -> String {
    let kind = match (weapon.uses, weapon.range) {
        (Some(uses), range) => format!("Special attack, {}, range {range}", counted(uses, "use")),
        (None, 0) => "Melee weapon".into(),
        (None, range) => format!("Ranged weapon, range {range}"),
    };
    let number = |number: i32, what: &str| (number != 0).then(|| format!("{number:+} {what}"));
    let numbers = [
        weapon.pool.as_ref().map(|pool| format!("rolls {}", speaker.amount(&pool.term))),
        number(weapon.dice, if weapon.dice.abs() == 1 { "die" } else { "dice" }),
        number(weapon.damage, "damage"),
    ];
    match Vec::from_iter(numbers.into_iter().flatten().chain(weapon_terms(speaker, weapon))) {
        parts if parts.is_empty() => format!("{kind}."),
        parts => format!("{kind}: {}.", parts.join(", ")),
    }
}

/// All but its range, its uses, its dice and its damage.
fn weapon_terms(speaker: Speaker, weapon: &Weapon) -> Vec<String> {
    let hits = counted(weapon.effect_hits, "hit");
    let terms = [
        (weapon.defense_dr != 0).then(|| format!("{:+} to the defender's DR", weapon.defense_dr)),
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
        entry::spending(speaker, &weapon.spend).map(|it| format!("spends {it}")),
        weapon.r#if.as_ref().map(|test| format!("only while {}", speaker.clause(&test.term))),
    ];
    terms.into_iter().flatten().collect()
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

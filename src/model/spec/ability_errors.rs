//! What an ability cannot mean: a name out of its place, an unknown condition, or an entry without end.

use super::Keys;
use super::ability::{Amounts, CORE_CONDITIONS, Entry, Modifier, Occasion, On, To};
use crate::formula::{Operator, PlayName, Property, Situation, Term};
use crate::{Advice, Diagnostics, Formula, Place, Placed, did_you_mean};
use std::collections::BTreeSet;

/// What has a meaning at a formula's place, beyond the holder and the round.
#[derive(Clone, Copy, Default)]
pub struct Available {
    pub other: bool,
    pub attack: bool,
    pub successes: bool,
    pub dice: bool,
}

pub fn check_formula(formula: &Formula, available: Available, diagnostics: &mut Diagnostics) {
    for (name, place) in formula.play_names() {
        let (message, help) = match name {
            PlayName::Other(_) | PlayName::Situation(Situation::Gap) if !available.other => (
                "there is no other unit here",
                "`start`, `turn`, `down`, a weapon's `if` and an action on itself have none; \
                `nearest` is the gap to the nearest enemy",
            ),
            PlayName::Situation(Situation::Hits | Situation::Dealt) if !available.attack => (
                "`hits` and `dealt` have no meaning here",
                "use them in a trigger on `hit`, `miss`, `kill`, `struck` or `evaded`",
            ),
            PlayName::Situation(Situation::Successes) if !available.successes => {
                ("`successes` has no meaning here", "use it in the effects of an entry that has a `roll`")
            }
            PlayName::Situation(Situation::Crowd) if !available.other => {
                ("`crowd` has no meaning here", "use it in a plan's `use`, or in `prefer`")
            }
            PlayName::Dice { .. } if !available.dice => (
                "dice cannot be rolled here",
                "roll them in an effect's amount or a modifier's `damage`, or give the entry a `roll`",
            ),
            _ => continue,
        };
        diagnostics.error(&place, message, help);
    }
    formula.term.visit(&mut |term| {
        let Term::Apply(Operator::Divide, terms) = term else { return };
        terms[1].visit(&mut |term| match term {
            Term::InPlay(PlayName::Other(Property::Slot(_)), _) => {}
            Term::InPlay(_, span) => diagnostics.error(
                &formula.place.within(&formula.text, span.clone()),
                "a divisor may name only numbers that are known before the battle",
                "divide by a number, a stat or `health`; or multiply the other side of the comparison",
            ),
            _ => {}
        });
    });
}

pub fn check_counters(keys: &Keys, amounts: &Amounts, diagnostics: &mut Diagnostics) {
    for (id, amount) in amounts.iter().filter(|(id, _)| !keys.counters.contains_key(*id)) {
        let make = Advice::MakeItem.or(format!("describe it under [counters.{id}]"));
        let help = match keys.counters.is_empty() {
            true => make,
            false => format!("{}; or {make}", did_you_mean(id, keys.counters.keys().map(String::as_str))),
        };
        diagnostics.error(
            &amount.place,
            format!("there is no counter `{id}`"),
            help.replace("?; or", "? Or"),
        );
    }
}

pub fn check_modifier(keys: &Keys, modifier: &Placed<Modifier>, diagnostics: &mut Diagnostics) {
    check_counters(keys, &modifier.spend, diagnostics);
    for amount in modifier.spend.values() {
        check_formula(amount, Available { other: true, ..Available::default() }, diagnostics);
        if modifier.adjustments().any(|(occasion, _)| !occasion.has_other()) {
            let help = "give `morale`, `ap` or `speed` a modifier of its own, and spend in a `turn` trigger";
            diagnostics.error(&amount.place, "only a modifier of an attack or a defense can spend", help);
        }
    }
    for (occasion, adjustment) in modifier.adjustments() {
        let available = Available { other: occasion.has_other(), ..Available::default() };
        let plain = [modifier.r#if.as_ref(), adjustment.amount, adjustment.dr, adjustment.pierce];
        plain.into_iter().flatten().for_each(|formula| check_formula(formula, available, diagnostics));
        if let Some(damage) = adjustment.damage {
            check_formula(damage, Available { dice: occasion == Occasion::Attack, ..available }, diagnostics);
        }
    }
}

pub fn check_entry(keys: &Keys, entry: &Entry, place: &Place, diagnostics: &mut Diagnostics) {
    let attack = entry.event().is_some_and(On::is_attack);
    let before = Available { other: entry.has_other(), attack, ..Available::default() };
    let roll = entry
        .roll
        .iter()
        .flat_map(|roll| [&roll.pool, &roll.dr, &roll.need].into_iter().chain(&roll.against));
    entry
        .r#if
        .iter()
        .chain(entry.spend.values())
        .chain(roll)
        .for_each(|formula| check_formula(formula, before, diagnostics));
    let after = Available { successes: entry.roll.is_some(), dice: true, ..before };
    entry.amounts().for_each(|formula| check_formula(formula, after, diagnostics));

    let known = || CORE_CONDITIONS.into_iter().chain(keys.conditions.keys().map(String::as_str));
    for id in entry.remove.iter().chain(&entry.apply).filter(|id| !known().any(|known| known == id.value)) {
        let help = format!(
            "{}; or {}",
            did_you_mean(id, known()),
            Advice::MakeItem.or(format!("describe it under [conditions.{}]", **id))
        );
        diagnostics.error(
            &id.place,
            format!("there is no condition `{}`", **id),
            help.replace("?; or", "? Or"),
        );
    }
    let to_other = entry.to.as_ref().filter(|to| to.value == To::Other).map(|to| &to.place);
    if let Some(place) =
        to_other.or(entry.attack.then_some(&entry.attack.place)).filter(|_| !entry.has_other())
    {
        let help = match entry.event() {
            None => "add `at = \"enemy\"` and a `range`",
            Some(_) => "answer an attack or `enemy_moves`, or give the effects `to = \"enemies\"`",
        };
        diagnostics.error(place, "there is no other unit here", help);
    } else if *entry.attack && entry.other_is_ally() {
        diagnostics.error(&entry.attack.place, "an ally cannot be attacked", "use `at = \"enemy\"`");
    }
    [&entry.spend, &entry.add, &entry.set].into_iter().for_each(|it| check_counters(keys, it, diagnostics));
    if entry.event().is_some_and(|on| on != On::AllyAttacked) {
        let help = "take it away, or answer `on = \"ally_attacked\"`";
        if *entry.intercept {
            diagnostics.error(
                &entry.intercept.place,
                "there is no attack on an ally to intercept here",
                help,
            );
        } else if entry.range > 0 {
            let help = "for how far its effects go, write `radius`; for how near the other unit is, `if = \"gap <= 3\"`";
            diagnostics.error(place, "only a trigger on `ally_attacked` has a `range`", help);
        }
    }
    if let Some(id) = &entry.summon {
        check_summon(keys, entry, id, diagnostics);
    }
    if (entry.cost == 0 || entry.actions.is_some()) && !entry.is_limited() {
        let why = if entry.cost == 0 { "costs no action" } else { "gives actions" };
        diagnostics.error(
            place,
            format!("this {why}, so it could repeat for ever"),
            "add `uses` or `per_round`",
        );
    }
}

fn check_summon(keys: &Keys, entry: &Entry, id: &Placed<String>, diagnostics: &mut Diagnostics) {
    if entry.uses.is_none() {
        diagnostics.error(&id.place, "this could summon without end", "add `uses`");
    }
    if !keys.units.0.contains_key(&id.value) {
        let help = diagnostics.suggest(id, keys.units.0.keys().map(String::as_str));
        diagnostics.error(&id.place, format!("there is no unit `{}` to summon", **id), help);
    }
}

/// A path must be able to tell the entries of a list apart.
pub fn check_names<'a>(
    names: impl Iterator<Item = &'a Option<Placed<String>>>,
    diagnostics: &mut Diagnostics,
) {
    let mut seen = BTreeSet::new();
    for (position, name) in (1..).zip(names) {
        let Some(name) = name else { continue };
        let is_other_position = name.parse().is_ok_and(|number: usize| number != position);
        if name.contains('.') || name.trim().is_empty() || is_other_position || !seen.insert(&name.value) {
            let help = "give each entry of a list a word of its own, without a dot";
            diagnostics.error(&name.place, format!("`{}` cannot name this entry", **name), help);
        }
    }
}

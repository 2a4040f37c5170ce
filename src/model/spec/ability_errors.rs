//! What an ability cannot mean: a name out of its place, an unknown condition, or an entry without end.

use super::ability::{At, CORE_CONDITIONS, Entry, Modifier, Occasion, On, To};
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
                "only attacks, `enemy_moves` and actions at an ally or an enemy have one; \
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

pub fn check_modifier(modifier: &Placed<Modifier>, diagnostics: &mut Diagnostics) {
    for (occasion, adjustment) in modifier.adjustments() {
        let available = Available { other: occasion.has_other(), ..Available::default() };
        let plain = [modifier.r#if.as_ref(), adjustment.amount, adjustment.dr, adjustment.pierce];
        plain.into_iter().flatten().for_each(|formula| check_formula(formula, available, diagnostics));
        if let Some(damage) = adjustment.damage {
            check_formula(damage, Available { dice: occasion == Occasion::Attack, ..available }, diagnostics);
        }
    }
}

/// `conditions` are the ids of the scenario's own.
pub fn check_entry(entry: &Entry, place: &Place, conditions: &[&str], diagnostics: &mut Diagnostics) {
    let attack = entry.event().is_some_and(On::is_attack);
    let before = Available { other: entry.has_other(), attack, ..Available::default() };
    let roll = entry
        .roll
        .iter()
        .flat_map(|roll| [&roll.pool, &roll.dr, &roll.need].into_iter().chain(&roll.against));
    entry.r#if.iter().chain(roll).for_each(|formula| check_formula(formula, before, diagnostics));
    let after = Available { successes: entry.roll.is_some(), dice: true, ..before };
    entry.amounts().for_each(|formula| check_formula(formula, after, diagnostics));

    let known = || CORE_CONDITIONS.into_iter().chain(conditions.iter().copied());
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
    } else if *entry.attack && entry.at == At::Ally {
        diagnostics.error(&entry.attack.place, "an ally cannot be attacked", "use `at = \"enemy\"`");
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

//! The values along each axis of a table: those that were asked for, or else the usual ones.

use super::odds::Kind;
use super::roll::RollStyle;
use model::spec::{Cover, Reroll};
use model::{Diagnostic, Diagnostics, Formula, Node, Place, Result, Spec, Value, did_you_mean, limits};
use request::table::{Attack, Dice, Opposed, Unopposed};
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

type Axes = (Kind, Vec<Vec<i32>>);

pub(super) fn style(dice: &Dice) -> Result<RollStyle> {
    let (word, words) =
        (dice.reroll.as_deref().unwrap_or("none"), Vec::from_iter(Reroll::ALL.iter().map(Reroll::to_string)));
    let Some(index) = words.iter().position(|known| known.eq_ignore_ascii_case(word)) else {
        let help = did_you_mean(word, words.iter().map(String::as_str));
        return Err(
            Diagnostic::error(&Place::named("--reroll"), format!("`{word}` is not a reroll"), help).into()
        );
    };
    Ok(RollStyle { reroll: Reroll::ALL[index], limit: dice.limit.map(|limit| limit.0 as usize) })
}

fn pools(dice: &Dice) -> Result<Vec<i32>> {
    numbers("--pools", &dice.pools, 0..=limits::DICE, 1..=12)
}

pub(super) fn unopposed(table: &Unopposed, kind: Kind, spec: &Spec) -> Result<Axes> {
    let (drs, need) = (&spec.rules.dr, spec.rules.morale.need);
    let morale = [&drs.morale_wound, &drs.morale_loss, &drs.morale_odds, &drs.morale_rally];
    let (dr, need) = match kind {
        Kind::Check => ((2..=6).collect(), 1..=1),
        Kind::Successes => (BTreeSet::from([4]), 1..=8),
        Kind::Morale => (drs_of(spec, &morale), need..=need),
        _ => (BTreeSet::from([4]), 1..=1),
    };
    let (dr, need) = (
        numbers("--dr", &table.dice.dr, 2..=6, dr)?,
        numbers("--need", &table.need, 1..=limits::DICE, need)?,
    );
    Ok((kind, vec![pools(&table.dice)?, dr, need]))
}

pub(super) fn opposed(table: &Opposed, spec: &Spec) -> Result<Axes> {
    let (kind, mut axes) = unopposed(&table.own, Kind::Opposed, spec)?;
    axes.insert(1, numbers("--against", &table.against, 0..=limits::DICE, 1..=12)?);
    Ok((kind, axes))
}

pub(super) fn attack(table: &Attack, spec: &Spec) -> Result<Axes> {
    let (place, names) =
        (Place::named("--cover"), Cover::ALL.iter().map(Cover::to_string).collect::<Vec<_>>());
    let cover = |node: Node| {
        let word = node.value.to_string();
        let help = || did_you_mean(&word, names.iter().map(String::as_str));
        let found = names.iter().position(|name| name.eq_ignore_ascii_case(&word));
        found
            .map(|at| at as i32)
            .ok_or_else(|| Diagnostic::error(&place, format!("`{word}` is not a cover"), help()).into())
    };
    let axes = [
        pools(&table.dice),
        numbers("--against", &table.against, 0..=limits::DICE, 1..=10),
        input::range(table.cover.as_ref().unwrap_or(&names.join(",")), &place)?
            .into_iter()
            .map(cover)
            .collect(),
        numbers("--dr", &table.dice.dr, 2..=6, drs_of(spec, &[&spec.rules.dr.attack])),
        numbers("--defense-dr", &table.defense_dr, 2..=6, drs_of(spec, &[&spec.rules.dr.defense])),
    ];
    Ok((
        Kind::Attack { damage: table.damage.map_or(0, |damage| damage.0 as i32) },
        axes.into_iter().collect::<Result<_>>()?,
    ))
}

/// What these DRs can be. One that is a formula of a unit has the values of the file's units, or any if it has none.
fn drs_of(spec: &Spec, formulas: &[&Formula]) -> BTreeSet<i32> {
    let values = formulas.iter().flat_map(|formula| {
        let of_units = spec.units.0.values().filter_map(|unit| spec.profile(unit).ok()?.value(formula).ok());
        let values: Vec<_> = formula.value(&[]).into_iter().chain(of_units).collect();
        if values.is_empty() { (2..=6).collect() } else { values }
    });
    values.map(|dr| dr.clamp(2, 6)).collect()
}

pub(super) fn numbers(
    flag: &str,
    text: &Option<String>,
    bounds: RangeInclusive<i32>,
    usual: impl IntoIterator<Item = i32>,
) -> Result<Vec<i32>> {
    let Some(text) = text else { return Ok(usual.into_iter().collect()) };
    let place = Place::named(format!("{flag} {text}"));
    let number = |node: Node| {
        let whole = if let Value::Whole(number) = node.value { i32::try_from(number).ok() } else { None };
        whole.filter(|number| bounds.contains(number)).ok_or_else(|| {
            let help = format!("give whole numbers from {} to {}", bounds.start(), bounds.end());
            Diagnostics::from(Diagnostic::error(
                &place,
                format!("{flag} cannot be {}", node.value.describe()),
                help,
            ))
        })
    };
    input::range(text, &place)?.into_iter().map(number).collect()
}

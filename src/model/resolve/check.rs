use super::Profile;
use crate::scenario::{Check, Pool, Roll};
use crate::spec::{ATTRIBUTES, Reroll};
use crate::{Diagnostic, Diagnostics, Formula, Part, Place, Placed, Result, Spec, did_you_mean, limits};

pub fn resolve(spec: &Spec) -> Result<Check> {
    let Some(check) = &spec.check else {
        return Err(Diagnostics::plain("a check needs a [check] table", "add one, with a `pool` and a `dr`"));
    };
    let mut diagnostics = Diagnostics::default();
    let own = spec.roller(&check.unit).and_then(|roller| {
        let (dice, dr) =
            (dice(spec, &roller, &check.pool, &check.talent, &check.place)?, roller.value(&check.dr)?);
        Ok((roll(&roller, Pool::settled(dice, dr), check.reroll, &check.limit)?, dr))
    });
    let (own, dr) = diagnostics.keep(own).unwrap_or_default();
    let against = check.against.as_ref().map_or(Ok(Roll::default()), |against| {
        let roller = spec.roller(&against.unit)?;
        let dr = against.dr.as_ref().map_or(Ok(dr), |dr| roller.value(dr))?;
        let dice = dice(spec, &roller, &against.pool, &against.talent, &against.place)?;
        roll(&roller, Pool::settled(dice, dr), against.reroll, &against.limit)
    });
    let against = diagnostics.keep(against).unwrap_or_default();
    diagnostics.or(Check { dice: spec.rules.dice, roll: own, against, need: check.need })
}

fn roll(roller: &Profile, pool: Pool, reroll: Reroll, limit: &Option<Formula>) -> Result<Roll> {
    let limit = limit.as_ref().map(|limit| roller.value(limit)).transpose()?;
    Ok(Roll { pool: pool.rerolling(reroll), limit: limit.map(|limit| limit.max(1)) })
}

fn dice(
    spec: &Spec,
    roller: &Profile,
    pool: &Option<Formula>,
    talent: &Option<Placed<String>>,
    place: &Place,
) -> Result<i32> {
    let talent = match (pool, talent) {
        (Some(pool), None) => return roller.dice(pool),
        (None, Some(talent)) => talent,
        (Some(_), Some(talent)) => {
            return Err(Diagnostic::error(
                &talent.place,
                "a roll has a `pool` or a `talent`, not both",
                "keep one",
            )
            .into());
        }
        (None, None) => {
            return Err(
                Diagnostic::error(place, "this roll has no dice", "add a `pool` or a `talent`").into()
            );
        }
    };
    let talents = &spec.stats[ATTRIBUTES.len()..];
    let Some(index) = talents.iter().position(|name| name.eq_ignore_ascii_case(talent)) else {
        let help = did_you_mean(talent, talents.iter().map(String::as_str));
        return Err(Diagnostic::error(&talent.place, format!("`{}` is not a talent", **talent), help).into());
    };
    let (stats, attribute) = (roller.stats(), spec.rules.talents.0[index].attribute as usize);
    if stats.is_empty() {
        return Err(Diagnostic::error(
            &talent.place,
            "a talent needs a unit that has it",
            format!("add {}", Part::Setting("unit = \"...\"")),
        )
        .into());
    }
    let dice = stats[attribute].saturating_add(stats[ATTRIBUTES.len() + index]);
    roller.within("pool", dice, limits::DICE, &talent.place)
}

//! A unit's numbers in a battle.

use crate::resolve::Profile;
use crate::scenario::{Morale, Pool, Unit, Weapon};
use crate::spec::{self, Armor, Derived, FullSquad};
use crate::{Formula, Result, SideId, Spec, limits};

/// One copy, without its place in the side and without its abilities and its plan.
pub fn resolve(spec: &Spec, side: SideId, squad: FullSquad, profile: &Profile) -> Result<Unit> {
    let (rules, drs) = (&spec.rules, &spec.rules.dr);
    let dr = |formula: &Formula| profile.value(formula).map(|dr| dr.clamp(2, 6));
    let weapon = |listed: &spec::Weapon| weapon(spec, listed, profile);
    let health = profile.get(Derived::Health);
    let soaks = rules.combat.armor == Armor::Soak;
    let morale = Morale {
        dice: profile.get(Derived::Morale),
        wound: ((rules.morale.wound_percent * health + 99) / 100).max(1),
        wound_dr: dr(&drs.morale_wound)?,
        loss_dr: dr(&drs.morale_loss)?,
        odds_dr: dr(&drs.morale_odds)?,
        rally_dr: dr(&drs.morale_rally)?,
    };
    let stealth = match [side, side.other()].map(|side| *spec.sides()[side].stealth) {
        [true, _] => Pool::new(profile.get(Derived::Sneak), dr(&drs.sneak)?),
        [_, true] => Pool::settled(profile.get(Derived::Spot), dr(&drs.spot)?),
        _ => Pool::default(),
    };
    Ok(Unit {
        tier: profile.tier(),
        health,
        armor: if soaks { 0 } else { profile.armor },
        soak: if soaks { profile.armor } else { 0 },
        ap: profile.get(Derived::Ap),
        speed: profile.get(Derived::Speed),
        heal: profile.get(Derived::Heal),
        initiative: Pool::settled(profile.get(Derived::Initiative), dr(&drs.initiative)?),
        stealth,
        attack: Pool::new(profile.get(Derived::Attack), dr(&drs.attack)?),
        defense_dr: profile.value(&drs.defense)?.clamp(-limits::STAT, limits::STAT),
        melee_defense: profile.get(Derived::MeleeDefense),
        ranged_defense: profile.get(Derived::RangedDefense),
        morale: if rules.morale.enabled && squad.morale { morale } else { Morale::default() },
        melee: profile.melee.map(|(_, it)| weapon(it)).transpose()?,
        ranged: profile.ranged.map(|(_, it)| weapon(it)).transpose()?,
        specials: profile.specials.iter().map(|(_, it)| weapon(it)).collect::<Result<_>>()?,
        auras: profile.auras.clone(),
        ..Unit::default()
    })
}

fn weapon(spec: &Spec, listed: &spec::Weapon, profile: &Profile) -> Result<Weapon> {
    let spec::Weapon {
        range,
        dice,
        damage,
        defense_dr,
        effect,
        effect_hits,
        uses,
        targets,
        radius,
        ref pool,
        r#if: _,
        spend: _,
    } = *listed;
    let fires_point_blank = spec.rules.combat.point_blank && profile.melee.is_none();
    Ok(Weapon {
        range: range.min(spec.field.sight.unwrap_or(i32::MAX)),
        least_gap: (listed.precedence() == Some(2) && !fires_point_blank).into(),
        pool: pool.as_ref().map(|pool| profile.dice(pool)).transpose()?,
        dice,
        damage,
        defense_dr,
        effect,
        effect_hits,
        uses: uses.unwrap_or(0),
        further_targets: targets - 1,
        radius: if targets > 1 { radius } else { 0 },
    })
}

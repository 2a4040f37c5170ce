use super::{Profile, erase::erase};
use crate::model::scenario::{Battle, Concealment, Leader, Nerve, Order, Pool, Side, Squad, Stealth, Unit};
use crate::model::spec::{self, Armor, Cover, Derived, Stance, Tactic, Weapon};
use crate::model::{Diagnostics, Formula, Placed, Result, Spec, limits};

pub fn resolve(spec: &Spec) -> Result<Battle> {
    let mut battle = spec.unerased_battle()?;
    erase(&mut battle);
    Ok(battle)
}

impl Spec {
    /// The battle with all that cannot matter still in it. The kernel does not play these.
    pub fn unerased_battle(&self) -> Result<Battle> {
        let mut diagnostics = Diagnostics::default();
        let [a, b] =
            [("a", &self.a), ("b", &self.b)].map(|(key, side)| diagnostics.keep(muster(self, key, side)));
        if *self.a.stealth && *self.b.stealth {
            diagnostics.error(
                &self.b.stealth.place,
                "both sides set `stealth`",
                "at most one side starts hidden",
            );
        }
        let (Some(a), Some(b), false) = (a, b, diagnostics.has_errors()) else { return Err(diagnostics) };
        let stealth = match (*self.a.stealth, *self.b.stealth) {
            (true, _) => Some(stealth(self, 0, &a.1, &b.1)?),
            (_, true) => Some(stealth(self, 1, &b.1, &a.1)?),
            _ => None,
        };
        let rules = &self.rules;
        Ok(Battle {
            dice: rules.dice,
            combat: rules.combat,
            morale: rules.morale,
            cover_mode: rules.cover.mode,
            distance: self.field.distance,
            sides: [a.0, b.0],
            stealth,
        })
    }
}

/// A side, and the profiles of its units.
fn muster<'a>(spec: &'a Spec, key: &str, side: &Placed<spec::Side>) -> Result<(Side, Vec<Profile<'a>>)> {
    let mut diagnostics = check_side(key, side);
    let cover = [0, spec.rules.cover.light, spec.rules.cover.heavy][side.cover as usize];
    let mut squad = Squad { leader: None, cover, medkits: side.medkits };
    let (mut groups, mut units, mut profiles) = (Vec::new(), Vec::new(), Vec::new());
    for (id, count) in side.units.iter() {
        let Some(listed) = diagnostics.keep(spec.unit(id, &count.place)).filter(|_| **count > 0) else {
            continue;
        };
        let Some(profile) = diagnostics.keep(spec.profile(listed)) else { continue };
        let Some(unit) = diagnostics.keep(unit(spec, side.stance, &profile)) else { continue };
        let (group, leads) = (groups.len(), side.leader.as_ref().is_some_and(|leader| **leader == *id));
        if leads {
            squad.leader = diagnostics.keep(leader(spec, *side.tactic, &profile));
            units.push(Unit { group, count: 1, leads, ..unit.clone() });
        }
        if **count > i32::from(leads) {
            units.push(Unit { group, count: **count - i32::from(leads), ..unit });
        }
        groups.push((listed.id.clone(), **count));
        profiles.push(profile);
    }
    diagnostics.or((Side { target: side.target, squad, groups, units }, profiles))
}

fn check_side(key: &str, side: &Placed<spec::Side>) -> Diagnostics {
    let mut diagnostics = Diagnostics::default();
    let size: i64 = side.fielded().map(|(_, count)| i64::from(count)).sum();
    let place = side.units.place.or(&side.place);
    if size == 0 {
        let help = format!("give [{key}] at least one: units = {{ vanguard = 1 }}");
        diagnostics.error(place, format!("side {key} has no units"), help);
    } else if size > limits::UNITS.into() {
        diagnostics.error(
            place,
            format!("side {key} has {size} units, and the limit is {}", limits::UNITS),
            "field fewer",
        );
    }
    match &side.leader {
        Some(leader) if size > 0 && !side.fielded().any(|(id, _)| id == **leader) => {
            let help = crate::model::did_you_mean(leader, side.fielded().map(|(id, _)| id));
            diagnostics.error(
                &leader.place,
                format!("the leader `{}` is not among side {key}'s units", **leader),
                help,
            );
        }
        None if *side.tactic != Tactic::None => {
            let message = format!("side {key} has the tactic `{}`, but no leader to order it", *side.tactic);
            diagnostics.error(&side.tactic.place, message, "add `leader = \"...\"`, or take the tactic away");
        }
        _ => {}
    }
    diagnostics
}

fn unit(spec: &Spec, stance: Stance, profile: &Profile) -> Result<Unit> {
    let (rules, drs) = (&spec.rules, &spec.rules.dr);
    let dr = |formula: &Formula| profile.value(formula).map(|dr| dr.clamp(2, 6));
    let in_sight = |(_, weapon): (&str, Weapon)| Weapon {
        range: weapon.range.min(spec.field.sight.unwrap_or(i32::MAX)).min(spec.field.distance),
        ..weapon
    };
    let charges = stance == Stance::Charge && profile.melee.is_some();
    let health = profile.get(Derived::Health);
    let soaks = rules.combat.armor == Armor::Soak;
    let nerve = Nerve {
        dice: profile.get(Derived::Morale),
        wound: ((rules.morale.wound_percent * health + 99) / 100).max(1),
        wound_dr: dr(&drs.morale_wound)?,
        loss_dr: dr(&drs.morale_loss)?,
        odds_dr: dr(&drs.morale_odds)?,
        rally_dr: dr(&drs.morale_rally)?,
    };
    Ok(Unit {
        group: 0,
        count: 1,
        leads: false,
        tier: profile.tier(),
        health,
        armor: if soaks { 0 } else { profile.armor },
        soak: if soaks { profile.armor } else { 0 },
        ap: profile.get(Derived::Ap),
        speed: if stance == Stance::Hold { 0 } else { profile.get(Derived::Speed) },
        heal: profile.get(Derived::Heal),
        initiative: Pool::settled(profile.get(Derived::Initiative), dr(&drs.initiative)?),
        attack: Pool::new(profile.get(Derived::Attack), dr(&drs.attack)?),
        defense_dr: profile.value(&drs.defense)?.clamp(-limits::STAT, limits::STAT),
        melee_defense: profile.get(Derived::MeleeDefense),
        ranged_defense: profile.get(Derived::RangedDefense),
        nerve: if rules.morale.enabled { nerve } else { Nerve::default() },
        melee: profile.melee.map(in_sight).unwrap_or_default(),
        ranged: profile.ranged.map(in_sight).filter(|ranged| !charges && ranged.range > 0),
        special: profile.special.map(in_sight),
        auras: profile.auras.clone(),
    })
}

fn leader(spec: &Spec, tactic: Tactic, profile: &Profile) -> Result<Leader> {
    let rules = &spec.rules.squad;
    let command = Pool::settled(profile.get(Derived::Command), profile.value(&spec.rules.dr.command)?);
    let amount = match tactic {
        Tactic::None => None,
        Tactic::Flank => Some(rules.flank_dice),
        Tactic::Suppress => Some(rules.suppress_dice),
        Tactic::Assault => Some(rules.assault_damage),
    };
    Ok(Leader {
        defense_dice: profile.dice(&rules.defense_dice)?,
        morale_dice: profile.dice(&rules.morale_dice)?,
        screened: rules.screen,
        order: amount.map(|amount| Order {
            tactic,
            amount,
            command,
            need: rules.need,
            cost: rules.order_cost,
        }),
    })
}

/// The worst sneaker of the hidden side against the best spotter of the other.
fn stealth(spec: &Spec, side: usize, hidden: &[Profile], seekers: &[Profile]) -> Result<Stealth> {
    let pools = |profiles: &[Profile], pool: Derived, dr: &Formula| -> Result<Vec<Pool>> {
        profiles.iter().map(|profile| Ok(Pool::new(profile.get(pool), profile.value(dr)?))).collect()
    };
    let strength = |pool: &Pool| (pool.dice, -pool.dr);
    let sneak = pools(hidden, Derived::Sneak, &spec.rules.dr.sneak)?.into_iter().min_by_key(strength);
    let spot = pools(seekers, Derived::Spot, &spec.rules.dr.spot)?.into_iter().max_by_key(strength);
    let concealment = match spec.sides()[side].cover {
        Cover::None => Concealment::Dice(0),
        Cover::Light => Concealment::Dice(spec.rules.cover.light_concealment),
        Cover::Heavy => Concealment::Full,
    };
    let spot = spot.map(|spot| Pool::settled(spot.dice, spot.dr));
    Ok(Stealth { side, sneak: sneak.unwrap_or_default(), spot: spot.unwrap_or_default(), concealment })
}

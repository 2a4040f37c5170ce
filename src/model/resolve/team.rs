//! The team of an infiltration, and the sizes of the monitors.

use super::Profile;
use crate::scenario::{Infiltrator, Initiative, Offer, Pool, Roll};
use crate::spec::{self, Interrupt, Interrupts, name_or_number};
use crate::{Advice, Diagnostic, Diagnostics, Part, Placed, Result, Spec, limits};
use std::collections::{BTreeMap, BTreeSet};

/// An active infiltrator, with its rolls worked out.
pub struct Member<'a> {
    pub infiltrator: Infiltrator,
    /// Only those who enter have one.
    pub stealth: Option<i32>,
    pub hide: BTreeMap<&'a str, Roll>,
    pub act: BTreeMap<&'a str, Roll>,
}

/// How each monitor's size comes about.
#[derive(Clone, Debug)]
pub struct Monitors {
    pub best_stealth: i32,
    pub weak_members: i32,
    pub targets: Vec<TargetMonitor>,
}

#[derive(Clone, Debug)]
pub struct TargetMonitor {
    pub largest_pool: i32,
    pub units: i32,
    pub planes: i32,
    pub boxes: i32,
}

impl Monitors {
    pub(super) fn new(spec: &Spec, team: &[Member]) -> Self {
        let (rules, stealth) = (&spec.rules.infiltration, team.iter().filter_map(|member| member.stealth));
        let targets = spec.targets.iter().map(|target| {
            let sensors = target.sensors.iter().filter(|sensor| sensor.count > 0).take(limits::SENSORS);
            let largest_pool = sensors.clone().map(|sensor| sensor.pool).max().unwrap_or(0);
            let units = sensors.clone().map(|sensor| sensor.count).sum();
            let planes = sensors.map(|sensor| &*sensor.plane).collect::<BTreeSet<_>>().len() as i32;
            let boxes = largest_pool + units / rules.units_per_box + rules.boxes_per_plane * planes;
            TargetMonitor { largest_pool, units, planes, boxes }
        });
        Self {
            best_stealth: stealth.clone().max().unwrap_or(0),
            weak_members: stealth.filter(|pool| *pool < rules.weak_pool).count() as i32,
            targets: targets.collect(),
        }
    }

    pub fn team(&self) -> i32 {
        (self.best_stealth - self.weak_members).max(1)
    }
}

impl Spec {
    pub fn monitors(&self) -> Result<Monitors> {
        Ok(Monitors::new(self, &members(self)?))
    }

    /// What can be played, but is probably not what was meant.
    pub fn doubts(&self) -> Diagnostics {
        let mut diagnostics = self.battle_warnings();
        diagnostics.append(self.cost_warnings());
        self.warn_of_stages(&mut diagnostics);
        for (index, member) in self.infiltrators.iter().enumerate().filter(|(_, member)| member.active) {
            if !member.enters && (!member.hide.is_empty() || member.act.contains_key("physical")) {
                let name = name_or_number(&member.name, index);
                let message = format!("{name} does not enter, yet has a `hide` roll or acts on `physical`");
                diagnostics.warning(
                    &member.place,
                    message,
                    format!("whoever works inside the target enters: set {}", Part::Setting("enters = true")),
                );
            }
        }
        diagnostics
    }
}

pub fn members(spec: &Spec) -> Result<Vec<Member<'_>>> {
    let mut diagnostics = Diagnostics::default();
    let active = spec.infiltrators.iter().enumerate().filter(|(_, infiltrator)| infiltrator.active);
    let team: Vec<_> =
        active.filter_map(|(index, listed)| diagnostics.keep(member(spec, index, listed))).collect();
    if !diagnostics.has_errors() && team.iter().all(|member| member.stealth.is_none()) {
        let place = spec.infiltrators.first().map_or(&spec.place, |first| &first.place);
        diagnostics.error(
            place,
            "nobody enters the target",
            Advice::AddInfiltrator.or("add an [[infiltrators]] entry that is active and enters"),
        );
    }
    diagnostics.or(team)
}

fn member<'a>(spec: &'a Spec, index: usize, listed: &'a Placed<spec::Infiltrator>) -> Result<Member<'a>> {
    let (name, profile) = (name_or_number(&listed.name, index), spec.roller(&listed.unit)?);
    let stealth = match &listed.stealth {
        _ if !listed.enters => None,
        Some(stealth) => Some(profile.dice(stealth)?),
        None => {
            let help = format!("add its `stealth` pool, or set {}", Part::Setting("enters = false"));
            return Err(Diagnostic::error(
                &listed.place,
                format!("{name} enters, but has no `stealth`"),
                help,
            )
            .into());
        }
    };
    let rolls = |rolls: &'a BTreeMap<String, spec::Roll>| -> Result<_> {
        rolls.iter().map(|(plane, listed)| Ok((plane.as_str(), roll(spec, &profile, listed)?))).collect()
    };
    let offer = offer(listed.interrupt.filter(|_| listed.enters), spec.team.interrupts);
    let infiltrator = Infiltrator { name, initiative: initiative(&profile, &listed.initiative)?, offer };
    Ok(Member { infiltrator, stealth, hide: rolls(&listed.hide)?, act: rolls(&listed.act)? })
}

pub fn pool(spec: &Spec, dice: i32) -> Result<Pool> {
    Ok(Pool::new(dice, spec.rules.infiltration.dr.value(&[])?))
}

pub fn roll(spec: &Spec, profile: &Profile, spec::Roll(roll): &spec::Roll) -> Result<Roll> {
    let limit = roll.limit.as_ref().map(|formula| match profile.dice(formula)? {
        limit @ 1.. => Ok(limit),
        limit => {
            let message = format!("this limit comes to {limit}, and the least is 1");
            Err(Diagnostics::from(Diagnostic::error(&formula.place, message, "use `max(1, ...)`")))
        }
    });
    Ok(Roll { pool: pool(spec, profile.dice(&roll.pool)?)?, limit: limit.transpose()? })
}

pub fn initiative(profile: &Profile, listed: &spec::Initiative) -> Result<Initiative> {
    let base = profile.value(&listed.base)?.max(-limits::INITIATIVE);
    Ok(Initiative {
        base: profile.within("initiative", base, limits::INITIATIVE, &listed.base.place)?,
        dice: listed.dice,
    })
}

pub fn offer(interrupt: Option<Interrupt>, when: Interrupts) -> Option<Offer> {
    interrupt.filter(|_| when != Interrupts::Never).map(|interrupt| Offer { interrupt, when })
}

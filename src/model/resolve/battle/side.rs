//! A side: its squads, their units, and its goal.

use super::{Sources, summons, unit, zones};
use crate::resolve::Profile;
use crate::scenario::{Goal, Leader, Morale, Order, Pool, Side, Squad, Take, Unit};
use crate::spec::{self, Derived, FullSquad, Play, Tactic};
use crate::{Advice, Diagnostic, Diagnostics, Part, Placed, Result, SideId, Spec, did_you_mean, limits};

/// A side, and the profile of each of its groups.
pub fn resolve<'a>(spec: &'a Spec, index: SideId, sources: &Sources<'a>) -> Result<(Side, Vec<Profile<'a>>)> {
    let (listed, key) = (spec.sides()[index], index.key());
    let mut diagnostics = check_size(key, listed);
    for squad in listed.listed_squads() {
        check_leader(spec, index, squad, &mut diagnostics);
        squad.units.iter().for_each(|(id, count)| _ = diagnostics.keep(spec.unit(id, &count.place)));
    }
    // A vector's first growth takes room for four, and units are large enough for that to slow `builds`.
    let (mut side, mut profiles) = (Side::default(), Vec::with_capacity(listed.units.len()));
    side.units.reserve_exact(listed.units.len() + usize::from(listed.leader.is_some()));
    let summoned = diagnostics.keep(summons::by_squad(spec, listed, sources)).unwrap_or_default();
    let mut groups = Vec::from_iter(listed.fielded());
    for &(id, count) in summoned.iter().flatten() {
        match groups.binary_search_by_key(&id, |(id, _)| id) {
            Ok(at) => groups[at].1 += count,
            Err(at) => groups.insert(at, (id, count)),
        }
    }
    for (unit, count) in groups.into_iter().filter_map(|(id, count)| Some((spec.units.0.get(id)?, count))) {
        side.groups.push((unit.id.clone(), count));
        profiles.extend(diagnostics.keep(spec.profile(unit)));
    }
    side.goal = diagnostics.keep(goal(spec, key, listed, &side)).unwrap_or_default();
    if !diagnostics.has_errors() {
        for (number, squad) in listed.fielded_squads().enumerate() {
            let summoned = summoned.get(number).map_or(&[][..], Vec::as_slice);
            diagnostics.keep(add_squad(spec, index, squad, summoned, &profiles, &mut side));
        }
    }
    diagnostics.or((side, profiles))
}

fn add_squad(
    spec: &Spec,
    index: SideId,
    listed: FullSquad,
    summoned: &[(&str, i32)],
    profiles: &[Profile],
    side: &mut Side,
) -> Result<()> {
    let mut squad = Squad {
        leader: None,
        cover: [0, spec.rules.cover.light, spec.rules.cover.heavy][**listed.cover as usize],
        medkits: **listed.medkits,
        arrives: listed.arrives.map_or(0, |round| **round),
        at: zones::start(spec, index, listed).map(|zone| zone.name),
        orders: Vec::new(),
    };
    let units = listed.fielded().map(|it| (it, false)).chain(summoned.iter().map(|it| (*it, true)));
    for ((id, count), is_summoned) in units {
        let group = side.groups.partition_point(|(known, _)| **known < *id);
        let first = side.units.last().map_or(0, |unit| unit.copies().end);
        let unit = unit::resolve(spec, index, listed, &profiles[group])?;
        let unit = Unit { group, squad: side.squads.len(), first, count, is_summoned, ..unit };
        if is_summoned {
            side.units.push(Unit { morale: Morale { loss_dr: 0, ..unit.morale }, ..unit });
        } else if listed.leader.is_some_and(|leader| **leader == *id) {
            squad.leader = Some(leader(spec, **listed.tactic, &profiles[group])?);
            for tactic in Tactic::ORDERS.into_iter().filter(|_| **listed.tactic == Tactic::Any) {
                squad.orders.extend(leader(spec, tactic, &profiles[group])?.order);
            }
            side.units.push(Unit { count: 1, leads: true, ..unit.clone() });
            side.units.extend((count > 1).then(|| Unit { first: first + 1, count: count - 1, ..unit }));
        } else {
            side.units.push(unit);
        }
    }
    side.squads.push(squad);
    Ok(())
}

fn leader(spec: &Spec, tactic: Tactic, profile: &Profile) -> Result<Leader> {
    let rules = &spec.rules.squad;
    let command = Pool::settled(profile.get(Derived::Command), profile.value(&spec.rules.dr.command)?);
    let amount = match tactic {
        Tactic::None | Tactic::Any => None,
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

fn goal(spec: &Spec, key: &str, listed: &spec::Side, side: &Side) -> Result<Goal> {
    let (goal, rounds) = (&listed.goal, spec.rules.combat.max_rounds);
    if let Some(survive) = goal.survive.as_ref().filter(|survive| survive.value > rounds) {
        let message =
            format!("side {key} must survive round {}, but a battle is a draw after {rounds}", **survive);
        return Err(Diagnostic::error(
            &survive.place,
            message,
            format!("lower it, or raise {}", Part::Path("rules.combat.max_rounds")),
        )
        .into());
    }
    let ids = || listed.fielded().map(|(id, _)| id);
    let group = |id: &Option<Placed<String>>, must: &str| {
        let found = id.as_ref().map(|id| {
            let group = side.groups.iter().position(|(known, _)| **known == ***id);
            group.filter(|_| ids().any(|known| known == **id)).ok_or_else(|| {
                let message = format!("side {key} must {must} `{}`, which is not among its units", **id);
                Diagnostic::error(&id.place, message, did_you_mean(id, ids()))
            })
        });
        found.transpose()
    };
    let by = group(&goal.by, "take its zone with")?;
    let [survive, losses] = [&goal.survive, &goal.losses].map(|number| number.as_deref().copied());
    let take = goal.take.as_ref().and_then(|name| zones::named(spec, name));
    Ok(Goal {
        survive,
        protect: group(&goal.protect, "protect")?,
        losses,
        take: take.map(|zone| Take { zone: zone.name, by, rounds: *goal.rounds }),
    })
}

fn check_size(key: &str, side: &Placed<spec::Side>) -> Diagnostics {
    let mut diagnostics = Diagnostics::default();
    let size: i64 =
        side.listed_squads().flat_map(FullSquad::fielded).map(|(_, count)| i64::from(count)).sum();
    let place = side.units.place.or(&side.place);
    if size == 0 {
        let help = Advice::AddUnit.or(format!("give [{key}] at least one: units = {{ vanguard = 1 }}"));
        diagnostics.error(place, format!("side {key} has no units"), help);
    } else if size > limits::UNITS.into() {
        let message = format!("side {key} has {size} units, and the limit is {}", limits::UNITS);
        diagnostics.error(place, message, "field fewer");
    }
    if let Some(extra) = side.squads.values().nth(limits::SQUADS) {
        let message = format!("a side may have {} squads at most", limits::SQUADS);
        diagnostics.error(&extra.place, message, "join some of them");
    }
    diagnostics
}

/// A squad without units is simply not there, so that a sweep may take it down to nothing.
fn check_leader(spec: &Spec, side: SideId, squad: FullSquad, diagnostics: &mut Diagnostics) {
    // Where a study has the side play simply, a search still picks its order.
    let is_simple = spec.direction.plays[side].is_none() && spec.play_of(side, squad) == Play::Simple;
    let key = side.key();
    let ids = || squad.fielded().map(|(id, _)| id);
    match squad.leader {
        _ if ids().next().is_none() => {}
        Some(leader) if !ids().any(|id| id == **leader) => {
            let message = format!("the leader `{}` is not among {}'s units", **leader, squad.subject(key));
            diagnostics.error(&leader.place, message, did_you_mean(leader, ids()));
        }
        None if **squad.tactic != Tactic::None => {
            let message = format!(
                "{} has the tactic `{}`, but no leader to order it",
                squad.subject(key),
                **squad.tactic
            );
            diagnostics.error(
                &squad.tactic.place,
                message,
                format!("add {}, or take the tactic away", Part::Setting("leader = \"...\"")),
            );
        }
        _ if **squad.tactic == Tactic::Any && is_simple => diagnostics.error(
            &squad.tactic.place,
            format!("{} has the tactic `any`, but simple play chooses no order", squad.subject(key)),
            format!("name one: flank, suppress or assault; or set {}", Part::Setting("play = \"sensible\"")),
        ),
        _ => {}
    }
}

//! The ways of playing simply, as plans. The search starts from the best, so it does no worse.

use indexmap::IndexSet;
use model::SideId;
use model::scenario::{Aim, Battle, Closing, FOR_EVER, Haste, SidePlan, Spend, Unit, UnitPlan, Wait, When};
use model::spec::{Stance, Tactic, Targeting};

/// Past this many ways, targets and omissions are not tried together.
const MOST_WAYS: usize = 400;
const MOST_OMISSIONS: usize = 40;

/// Something that a side does without.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Omission<'a> {
    Nothing,
    Medkits,
    /// The actions of these items.
    Skips(Vec<&'a str>),
    /// A group's ranged weapon, and one of its special attacks.
    Gun(usize),
    Special(usize, usize),
}

/// Simple play with the settings of the file.
pub fn as_written(battle: &Battle, side: SideId) -> SidePlan {
    each_unit(battle, side, |unit, plan| {
        let squad = &battle.sides[side].squads[unit.squad];
        set_way(plan, unit, (squad.stance, squad.goes_to), squad.target);
        for (spend, action) in plan.actions.iter_mut().zip(unit.own_actions()) {
            *spend = if action.is_skipped { Spend::NEVER } else { *spend };
        }
    })
}

/// Each stance, zone, target and order, with all that the side carries or with something left alone.
pub fn simple_ways(battle: &Battle, side: SideId) -> IndexSet<SidePlan> {
    let (movements, omissions, own) = (movements(battle), omissions(battle, side), &battle.sides[side]);
    let chooses = own.squads.iter().any(|squad| !squad.orders.is_empty());
    let tactics: &[Tactic] = if chooses { &Tactic::ORDERS } else { &[Tactic::None] };
    let are_few = movements.len() * omissions.len() * tactics.len() * Targeting::ALL.len() <= MOST_WAYS;
    let mut ways = IndexSet::new();
    for omission in &omissions {
        let targets =
            if are_few || *omission == Omission::Nothing { Targeting::ALL } else { &[Targeting::Weakest] };
        for (&target, &tactic) in targets.iter().flat_map(|target| tactics.iter().map(move |it| (target, it)))
        {
            ways.extend(movements.iter().map(|&movement| {
                each_unit(battle, side, |unit, plan| {
                    set_way(plan, unit, movement, target);
                    omit(plan, unit, omission, &|label| &own.labels[label].id);
                    if unit.leads && !own.squads[unit.squad].orders.is_empty() {
                        plan.orders.fill(tactic);
                    }
                })
            }));
        }
    }
    ways.insert(as_written(battle, side));
    ways
}

fn each_unit(battle: &Battle, side: SideId, set: impl Fn(&Unit, &mut UnitPlan)) -> SidePlan {
    let (own, mut plan) = (&battle.sides[side], battle.plain_plan(side));
    let smart = own.units.iter().zip(&mut plan).filter(|(unit, _)| own.squads[unit.squad].is_smart());
    smart.for_each(|(unit, plan)| set(unit, plan));
    plan
}

fn movements(battle: &Battle) -> Vec<(Stance, Option<char>)> {
    let mut all = vec![(Stance::Advance, None), (Stance::Hold, None), (Stance::Charge, None)];
    if let Some(map) = battle.field.map() {
        all.push((Stance::Cautious, None));
        let stances = [Stance::Advance, Stance::Charge, Stance::Cautious, Stance::Rush];
        all.extend(map.zones().iter().flat_map(|zone| stances.map(|stance| (stance, Some(zone.name)))));
    }
    all
}

fn omissions(battle: &Battle, side: SideId) -> Vec<Omission<'_>> {
    let own = &battle.sides[side];
    let mut all = IndexSet::from([Omission::Nothing]);
    all.extend(own.squads.iter().any(|squad| squad.medkits > 0).then_some(Omission::Medkits));
    let actions = own.units.iter().flat_map(Unit::own_actions);
    let items: IndexSet<&str> = actions.map(|action| &*own.labels[action.entry.source.label].id).collect();
    all.extend((!items.is_empty()).then(|| Omission::Skips(items.iter().copied().collect())));
    for unit in &own.units {
        all.extend(unit.ranged.map(|_| Omission::Gun(unit.group)));
        all.extend((0..unit.specials.len()).map(|slot| Omission::Special(unit.group, slot)));
    }
    for &item in items.iter().filter(|_| items.len() > 1) {
        all.insert(Omission::Skips(vec![item]));
        all.insert(Omission::Skips(items.iter().copied().filter(|other| *other != item).collect()));
    }
    all.into_iter().take(MOST_OMISSIONS).collect()
}

fn set_way(plan: &mut UnitPlan, unit: &Unit, (stance, zone): (Stance, Option<char>), target: Targeting) {
    plan.prefers = unit.prefer.is_some();
    plan.aim = match target {
        Targeting::Weakest => Aim::Weakest,
        Targeting::Leader => Aim::Leader,
        Targeting::Random => Aim::Random,
    };
    if stance == Stance::Charge && unit.melee.is_some() && unit.ranged.is_some() {
        plan.closing = Closing::Charge;
    }
    if unit.may_move() {
        plan.wait = (stance == Stance::Hold).then_some((Wait::Still, FOR_EVER));
        plan.cautious = stance == Stance::Cautious;
        plan.route =
            zone.map(|zone| (zone, if stance == Stance::Rush { Haste::Rush } else { Haste::Fighting }));
    }
}

/// `item` gives the id of a label's item.
fn omit<'a>(plan: &mut UnitPlan, unit: &Unit, omission: &Omission, item: &dyn Fn(usize) -> &'a str) {
    match omission {
        Omission::Medkits => plan.medkit = When::Never,
        Omission::Skips(items) => {
            for (spend, action) in plan.actions.iter_mut().zip(unit.own_actions()) {
                *spend = if items.contains(&item(action.entry.source.label)) { Spend::NEVER } else { *spend };
            }
        }
        Omission::Gun(group) if *group == unit.group => plan.closing = Closing::Charge,
        Omission::Special(group, slot) if *group == unit.group => plan.specials[*slot] = Spend::NEVER,
        Omission::Nothing | Omission::Gun(_) | Omission::Special(..) => {}
    }
}

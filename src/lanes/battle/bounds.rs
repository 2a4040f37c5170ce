//! What can happen to a side in a battle, and how large its numbers can get. A side goes by its index.

use crate::dice::most_successes;
use model::formula::Situation;
use model::scenario::{
    Aura, Battle, Bounds, ConditionSet, Effects, Entry, Expr, Fact, Field, Input, Side, Squad, Unit, Weapon,
};
use model::spec::{Adjustment, At, Occasion, On, To};
use model::{SideId, limits};

/// The bounds of a formula that may overflow. No lane holds them.
pub const UNBOUNDED: Bounds = (i32::MIN as i64, i32::MAX as i64);

/// The units that have a formula, the side of the other unit, and the most that `hits` and `successes` can be there.
#[derive(Clone, Copy)]
pub struct Holder<'a> {
    pub battle: &'a Battle,
    pub side: SideId,
    pub units: &'a [Unit],
    pub other: SideId,
    pub hits: i64,
    pub successes: i64,
}

impl<'a> Holder<'a> {
    pub fn new(battle: &'a Battle, side: SideId, units: &'a [Unit]) -> Self {
        Self { battle, side, units, other: side.other(), hits: 0, successes: 0 }
    }

    pub fn of_entry(
        battle: &'a Battle,
        side: SideId,
        units: &'a [Unit],
        entry: &Entry,
        other: SideId,
    ) -> Self {
        let holder = Self {
            other,
            hits: hits(battle, SideId::A).max(hits(battle, SideId::B)),
            ..Self::new(battle, side, units)
        };
        let dice = entry.roll.as_ref().map(|roll| holder.bounds(&roll.pool).1.clamp(0, limits::DICE.into()));
        Self { successes: dice.map_or(0, |dice| most_successes(dice, battle.dice.sixes)), ..holder }
    }

    pub fn bounds(&self, expr: &Expr) -> Bounds {
        expr.bounds(&|input| (0, self.most(input))).unwrap_or(UNBOUNDED)
    }

    /// No input is ever negative.
    pub fn most(&self, input: Input) -> i64 {
        match input {
            Input::Situation(Situation::Hits) => self.hits,
            Input::Situation(Situation::Successes) => self.successes,
            Input::Situation(Situation::Actions) => actions(self.battle, self.side),
            _ => self.battle.most(self.side, self.units, self.other, input).into(),
        }
    }
}

/// How far from 0 a number can be.
pub fn magnitude((least, most): Bounds) -> i64 {
    most.max(-least)
}

/// How far from 0 one of the units' numbers is.
pub fn most(units: &[Unit], of: &dyn Fn(&Unit) -> i32) -> i64 {
    units.iter().map(|unit| i64::from(of(unit)).abs()).max().unwrap_or(0)
}

pub fn most_of_weapons(side: &Side, of: fn(&Weapon) -> i32) -> i64 {
    most(&side.units, &|unit| unit.weapons().map(|weapon| of(weapon).abs()).max().unwrap_or(0))
}

pub fn most_of_squads(side: &Side, of: fn(&Squad) -> i32) -> i64 {
    side.squads.iter().map(|squad| i64::from(of(squad)).abs()).max().unwrap_or(0)
}

pub fn most_of_auras(side: &Side, of: fn(&Aura) -> i32) -> i64 {
    most(&side.units, &|unit| unit.auras.iter().map(of).max().unwrap_or(0))
}

/// The highest bonus that the side's units can have from cover.
pub fn cover(battle: &Battle, side: SideId) -> i64 {
    match &battle.field {
        Field::Line { .. } => most_of_squads(&battle.sides[side], |squad| squad.cover),
        Field::Map(field) => field.cover.into_iter().fold(0, i32::max).into(),
    }
}

/// A unit's speed. More than a line is long can matter only to a modifier.
pub fn speed(battle: &Battle, unit: &Unit) -> i32 {
    match battle.field {
        Field::Line { distance } if !unit.has_speed_modifiers() => unit.speed.min(distance),
        _ => unit.speed,
    }
}

/// The dice or damage of both sides' orders.
pub fn orders(battle: &Battle) -> i64 {
    battle
        .sides
        .iter()
        .map(|side| most_of_squads(side, |squad| squad.order().map_or(0, |it| it.amount)))
        .sum()
}

/// Bounds for the sum of any of one unit's modifiers.
pub fn added(battle: &Battle, side: SideId, occasion: Occasion) -> Adjustment<Bounds> {
    let of = |part: fn(&Adjustment<Expr>) -> &Expr| {
        let sums = battle.sides[side].units.iter().map(|unit| {
            let modifiers = unit.abilities.iter().flat_map(|it| &it.modifiers[occasion as usize]);
            let each = modifiers
                .map(|it| Holder::new(battle, side, std::slice::from_ref(unit)).bounds(part(&it.adjustment)));
            each.fold((0, 0), |sum, (least, most)| (sum.0 + least.min(0), sum.1 + most.max(0)))
        });
        sums.fold((0, 0), |all: Bounds, sum| (all.0.min(sum.0), all.1.max(sum.1)))
    };
    Adjustment {
        amount: of(|it| &it.amount),
        dr: of(|it| &it.dr),
        damage: of(|it| &it.damage),
        pierce: of(|it| &it.pierce),
        ..Default::default()
    }
}

/// How far from 0 an attack's pool can be, before modifiers.
pub fn attack_dice(battle: &Battle, side: SideId) -> i64 {
    let own = &battle.sides[side];
    most(&own.units, &|unit| unit.attack.dice).max(most_of_weapons(own, |weapon| weapon.pool.unwrap_or(0)))
        + most_of_weapons(own, |weapon| weapon.dice)
        + most_of_auras(own, |aura| aura.attack)
        + i64::from(battle.combat.surprise_dice + battle.morale.shaken_dice)
        + orders(battle)
}

/// Of one of the side's attacks.
pub fn hits(battle: &Battle, side: SideId) -> i64 {
    most_successes(
        attack_dice(battle, side) + added(battle, side, Occasion::Attack).amount.1,
        battle.dice.sixes,
    )
}

/// The most that one of the side's units can have in a turn.
pub fn actions(battle: &Battle, side: SideId) -> i64 {
    let added = magnitude(added(battle, side, Occasion::Ap).amount);
    most(&battle.sides[side].units, &|unit| unit.ap) + added + more_actions(battle)
}

/// The most actions that entries can give in one turn. Each such entry has a limit.
fn more_actions(battle: &Battle) -> i64 {
    let mut sum = 0_i64;
    for (entry, unit, [side, other]) in entries(battle) {
        if entry.effects.actions != Expr::Number(0) {
            let times = entry.uses.iter().chain(&entry.per_round).map(|limit| limit.most).min();
            let holder = Holder::of_entry(battle, side, std::slice::from_ref(unit), entry, other);
            let each = holder.bounds(&entry.effects.actions).1.max(0);
            let copies = if entry.to == To::Holder { 1 } else { unit.count };
            sum =
                (sum + each * i64::from(times.unwrap_or(u16::MAX)) * i64::from(copies)).min(i32::MAX.into());
        }
    }
    sum
}

/// Every trigger and action, with its holder and with the sides of that and of the other unit.
pub fn entries(battle: &Battle) -> Vec<(&Entry, &Unit, [SideId; 2])> {
    let mut all = Vec::new();
    for (side, listed) in SideId::each(&battle.sides) {
        for unit in &listed.units {
            let Some(abilities) = &unit.abilities else { continue };
            for (on, triggers) in On::ALL.iter().zip(&abilities.triggers) {
                all.extend(
                    triggers.iter().map(|entry| (entry, unit, [side, side.other_if(*on != On::AllyDown)])),
                );
            }
            all.extend(
                abilities
                    .actions
                    .iter()
                    .map(|it| (&it.entry, unit, [side, side.other_if(it.at == At::Enemy)])),
            );
        }
    }
    all
}

/// The effects that can touch the side's units.
pub fn received(battle: &Battle, side: SideId) -> Vec<&Effects> {
    let all =
        entries(battle).into_iter().filter(|(entry, _, [own, other])| entry.to.side(*own, *other) == side);
    all.map(|(entry, ..)| &entry.effects).collect()
}

/// Whether any formula may read this of one of the side's units.
pub fn is_read(battle: &Battle, side: SideId, fact: Fact) -> bool {
    let reads = |holder: SideId, input: Input| {
        battle.sides[holder].units.iter().flat_map(Unit::formulas).any(|it| it.reads(&|read| read == input))
    };
    reads(side, Input::Holder(fact))
        || reads(SideId::A, Input::Other(fact))
        || reads(SideId::B, Input::Other(fact))
}

/// The conditions that entries can apply to the side's units.
pub fn conditions(battle: &Battle, side: SideId) -> ConditionSet {
    received(battle, side).iter().fold(0, |all, effects| all | effects.apply)
}

/// The DRs at which the side's units may check morale, from the lowest up.
pub fn morale_drs(battle: &Battle, side: SideId) -> Vec<i32> {
    let is_usual = |dr| {
        let mut all = battle.sides[side].units.iter().map(|unit| unit.morale);
        all.any(|it| [it.wound_dr, it.loss_dr, it.odds_dr, it.rally_dr].contains(&dr))
    };
    let received = received(battle, side);
    let is_forced = |dr| {
        received.iter().flat_map(|effects| &effects.morale).any(|forced| match *forced {
            Expr::Number(forced) => forced.clamp(2, 6) == dr,
            _ => true,
        })
    };
    (2..=6).filter(|dr| is_usual(*dr) || is_forced(*dr)).collect()
}

//! What can happen to a side in a battle, and how large its numbers can get. A side goes by its index.

use crate::dice::most_successes;
use model::formula::{Changing, Situation};
use model::limits;
use model::scenario::{
    Aura, Battle, Bounds, ConditionSet, Effects, Entry, Expr, Fact, Input, Side, Squad, Unit, Weapon,
};
use model::spec::{Adjustment, Occasion, To};

/// The bounds of a formula that may overflow. No lane holds them.
pub const UNBOUNDED: Bounds = (i32::MIN as i64, i32::MAX as i64);

/// The unit that has a formula, and the most that `hits` and `successes` can be there.
#[derive(Clone, Copy)]
pub struct Holder<'a> {
    pub battle: &'a Battle,
    pub side: usize,
    pub unit: &'a Unit,
    pub hits: i64,
    pub successes: i64,
}

impl<'a> Holder<'a> {
    pub fn new(battle: &'a Battle, side: usize, unit: &'a Unit) -> Self {
        Self { battle, side, unit, hits: 0, successes: 0 }
    }

    pub fn of_entry(battle: &'a Battle, side: usize, unit: &'a Unit, entry: &Entry) -> Self {
        let holder = Self { hits: hits(battle, 0).max(hits(battle, 1)), ..Self::new(battle, side, unit) };
        let dice = entry.roll.as_ref().map(|roll| holder.bounds(&roll.pool).1.clamp(0, limits::DICE.into()));
        Self { successes: dice.map_or(0, |dice| most_successes(dice, battle.dice.sixes)), ..holder }
    }

    pub fn bounds(&self, expr: &Expr) -> Bounds {
        expr.bounds(&|input| (0, self.most(input))).unwrap_or(UNBOUNDED)
    }

    /// No input is ever negative.
    pub fn most(&self, input: Input) -> i64 {
        let Self { battle, side, .. } = *self;
        let of_units = |side: usize, units: &[Unit], fact| match fact {
            Fact::Has(_) | Fact::Changing(Changing::Moved) => 1,
            Fact::Changing(Changing::HealthLeft | Changing::Wounds) => most(units, &|unit| unit.health),
            Fact::Changing(Changing::ArmorLeft) => most(units, &|unit| unit.armor),
            Fact::Changing(Changing::Allies) => battle.sides[side].size().into(),
            Fact::Changing(Changing::Enemies) => battle.sides[1 - side].size().into(),
            Fact::Changing(Changing::Nearest) => battle.field.widest_gap().into(),
        };
        match input {
            Input::Holder(fact) => of_units(side, std::slice::from_ref(self.unit), fact),
            Input::Other(fact) => of_units(1 - side, &battle.sides[1 - side].units, fact),
            Input::Situation(Situation::Round) => battle.combat.max_rounds.into(),
            Input::Situation(Situation::Gap) => battle.field.widest_gap().into(),
            Input::Situation(Situation::Hits) => self.hits,
            Input::Situation(Situation::Successes) => self.successes,
            Input::Situation(Situation::Dealt) => {
                battle.units().map(|unit| i64::from(unit.health + unit.armor)).max().unwrap_or(0)
            }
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

/// The dice or damage of both sides' orders.
pub fn orders(battle: &Battle) -> i64 {
    battle
        .sides
        .iter()
        .map(|side| most_of_squads(side, |squad| squad.order().map_or(0, |it| it.amount)))
        .sum()
}

/// Bounds for the sum of any of one unit's modifiers.
pub fn added(battle: &Battle, side: usize, occasion: Occasion) -> Adjustment<Bounds> {
    let of = |part: fn(&Adjustment<Expr>) -> &Expr| {
        let sums = battle.sides[side].units.iter().map(|unit| {
            let modifiers = unit.abilities.iter().flat_map(|it| &it.modifiers[occasion as usize]);
            let each = modifiers.map(|it| Holder::new(battle, side, unit).bounds(part(&it.adjustment)));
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

/// How far from 0 an attack's pool can be, before it is held to 0.
pub fn attack_dice(battle: &Battle, side: usize) -> i64 {
    let own = &battle.sides[side];
    most(&own.units, &|unit| unit.attack.dice).max(most_of_weapons(own, |weapon| weapon.pool.unwrap_or(0)))
        + most_of_weapons(own, |weapon| weapon.dice)
        + most_of_auras(own, |aura| aura.attack)
        + i64::from(battle.combat.surprise_dice + battle.morale.shaken_dice)
        + orders(battle)
        + magnitude(added(battle, side, Occasion::Attack).amount)
}

/// Of one of the side's attacks.
pub fn hits(battle: &Battle, side: usize) -> i64 {
    most_successes(attack_dice(battle, side), battle.dice.sixes)
}

/// The effects of the triggers that can touch the side's units.
pub fn received(battle: &Battle, side: usize) -> impl Iterator<Item = &Effects> {
    [(side, To::Holder), (1 - side, To::Other)].into_iter().flat_map(|(from, to)| {
        let entries = battle.sides[from].abilities().flat_map(|abilities| abilities.entries());
        entries.filter(move |entry| entry.to == to).map(|entry| &entry.effects)
    })
}

/// The conditions that triggers can apply to the side's units.
pub fn conditions(battle: &Battle, side: usize) -> ConditionSet {
    received(battle, side).fold(0, |all, effects| all | effects.apply)
}

/// The DRs at which the side's units may check morale, from the lowest up.
pub fn morale_drs(battle: &Battle, side: usize) -> Vec<i32> {
    let is_usual = |dr| {
        let mut all = battle.sides[side].units.iter().map(|unit| unit.morale);
        all.any(|it| [it.wound_dr, it.loss_dr, it.odds_dr, it.rally_dr].contains(&dr))
    };
    let is_forced = |dr| {
        received(battle, side).flat_map(|effects| &effects.morale).any(|forced| match *forced {
            Expr::Number(forced) => forced.clamp(2, 6) == dr,
            _ => true,
        })
    };
    (2..=6).filter(|dr| is_usual(*dr) || is_forced(*dr)).collect()
}

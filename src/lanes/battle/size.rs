//! Which battles the lanes play, and the width that each needs: nothing in it may wrap, however rarely.

use super::abilities::{MARK_WORDS, MarkTable};
use super::bounds::{self, magnitude, most, most_of_auras, most_of_squads, most_of_weapons};
use crate::Refusal;
use crate::dice::most_successes;
use crate::vector::{MOST_NARROW_KINDS, Size};
use model::SideId;
use model::scenario::{Battle, Side};
use model::spec::{CombatRules, MoraleRules, Occasion, On, Play, To};

/// Each fall of a chain is a call within the last, and a thread's stack holds only so many.
const LONGEST_CHAIN: i32 = 64;

/// With more units on a map, the choice of squares takes nearly all the time, and the lanes gain nothing.
const MOST_ON_A_MAP: i32 = 48;

/// The width that the battle needs, but for the numbers in its abilities.
pub fn size(battle: &Battle, marks: &[MarkTable; 2]) -> Result<Size, Refusal> {
    let is_on_map = battle.field.map().is_some();
    let may_weigh =
        battle.needs_plans() && battle.sides.iter().any(|side| side.open_play() == Some(Play::Smart));
    if is_on_map && (may_weigh || battle.units().any(|unit| unit.plan.weights.is_some())) {
        return Err(Refusal::Weights);
    }
    if is_on_map && battle.size() > MOST_ON_A_MAP {
        return Err(Refusal::Crowd(MOST_ON_A_MAP));
    }
    let chaining = battle.units().filter(|unit| {
        let mut falls = unit.abilities.iter().flat_map(|it| it.answers_to_falls());
        falls.any(|trigger| trigger.harms && (trigger.to != To::Holder || unit.answers(On::AllyDown)))
    });
    if chaining.map(|unit| unit.count).sum::<i32>() > LONGEST_CHAIN {
        return Err(Refusal::Chain(LONGEST_CHAIN));
    }
    let mut size = holding(battle.field.widest_gap().max(battle.size()).into())?;
    if is_on_map {
        size = Size::Wide;
    }
    for (index, (side, marks)) in SideId::each(battle.sides.iter().zip(marks)) {
        let by_kinds = if side.units.len() > MOST_NARROW_KINDS { Size::Wide } else { Size::Narrow };
        let by_squads = Size::with_bits(side.squads.len()).ok_or(Refusal::Squads(Size::MOST_BITS))?;
        let by_marks = Size::with_bits(marks.count().div_ceil(MARK_WORDS))
            .ok_or(Refusal::Conditions(MARK_WORDS * Size::MOST_BITS - 1 - usize::from(is_on_map)))?;
        size = size.max(by_kinds).max(by_squads).max(by_marks).max(holding(largest(battle, index))?);
    }
    Ok(size)
}

pub fn holding(largest: i64) -> Result<Size, Refusal> {
    Size::holding(largest).ok_or(Refusal::Numbers(Size::LARGEST))
}

/// The largest number that arises when one side acts.
fn largest(battle: &Battle, side: SideId) -> i64 {
    let (own, enemy) = (&battle.sides[side], &battle.sides[side.other()]);
    let CombatRules { damage_per_hit, bleed, max_rounds, .. } = battle.combat;
    let MoraleRules { shaken_dice, odds, .. } = battle.morale;
    let weapons = |of| most_of_weapons(own, of);
    let leader = |side: &Side| {
        most_of_squads(side, |it| {
            it.leader.as_ref().map_or(0, |l| l.defense_dice.abs().max(l.morale_dice.abs()))
        })
    };
    let (shaken, cover, sixes) =
        (i64::from(shaken_dice), bounds::cover(battle, side.other()), battle.dice.sixes);
    let added = |side, occasion| bounds::added(battle, side, occasion).map(|sum| magnitude(*sum));
    let (attacking, defending) = (added(side, Occasion::Attack), added(side.other(), Occasion::Defense));

    let attack = bounds::attack_dice(battle, side) + attacking.amount;
    let defense = most(&enemy.units, &|unit| unit.melee_defense.abs().max(unit.ranged_defense.abs()));
    let defense = defense
        + most_of_auras(enemy, |aura| aura.defense)
        + leader(enemy)
        + cover
        + shaken
        + defending.amount;
    let morale = most(&own.units, &|unit| unit.morale.dice) + most_of_auras(own, |aura| aura.morale);
    let morale = morale + leader(own) + shaken + added(side, Occasion::Morale).amount;
    let toughness = most(&enemy.units, &|unit| unit.health + unit.armor + unit.soak);
    let damage = weapons(|weapon| weapon.damage) + bounds::orders(battle);
    // Without abilities, hits count only until they are enough for the toughest enemy.
    let all_hits =
        battle.abilities().next().map_or(0, |_| bounds::hits(battle, side) * i64::from(damage_per_hit));
    let ap = most(&own.units, &|unit| unit.ap);
    let all = [
        attack + defense,
        bounds::hits(battle, side).max(most_successes(defense, sixes)) + cover,
        6 + attacking.dr,
        most(&own.units, &|unit| unit.defense_dr)
            + weapons(|weapon| weapon.defense_dr)
            + cover
            + defending.dr,
        toughness + i64::from(damage_per_hit) + damage,
        most(&enemy.units, &|unit| unit.soak) + attacking.damage + defending.damage,
        all_hits + damage + attacking.damage + defending.damage,
        attacking.pierce,
        ap + most_successes(most(&own.units, &|unit| unit.initiative.dice), sixes),
        bounds::actions(battle, side),
        most(&own.units, &|unit| bounds::speed(battle, unit)) + added(side, Occasion::Speed).amount,
        // A case for each pool at each DR.
        (morale + 1) * bounds::morale_drs(battle, side).len() as i64 + 1,
        i64::from(own.sum(|unit| unit.tier)) * i64::from(odds),
        weapons(|weapon| weapon.effect_hits).max(weapons(|weapon| weapon.uses)),
        most_of_squads(own, |squad| squad.medkits.max(squad.order().map_or(0, |order| order.cost))),
        bleed.max(max_rounds).into(),
        most(&own.units, &|unit| unit.gauges.iter().map(|gauge| gauge.most).max().unwrap_or(0)),
        weapons(|weapon| weapon.further_targets),
        own.units.iter().map(|unit| 2 + unit.specials.len() as i64).sum(),
    ];
    all.into_iter().fold(0, i64::max)
}

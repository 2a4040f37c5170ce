//! Which battles the lanes play, and the width that each needs: nothing in it may wrap, however rarely.

use crate::engine::fast::dice::most_successes;
use crate::engine::fast::lanes::{MOST_NARROW_KINDS, Size};
use crate::model::scenario::{Aura, Battle, Side, Unit, Weapon};
use crate::model::spec::{CombatRules, MoraleRules};

/// Whether the lanes have every rule that this battle uses.
pub fn supports(battle: &Battle) -> bool {
    let is_supported = |unit: &Unit| {
        unit.abilities.is_none()
            && unit.prefer.is_none()
            && unit.specials.len() <= 1
            && unit.weapons().all(|weapon| weapon.further_targets == 0)
    };
    battle.is_plain() && battle.units().all(is_supported)
}

/// `None` where its numbers fit no lane.
pub fn size(battle: &Battle) -> Option<Size> {
    let [a, b] = &battle.sides;
    let shared = [battle.field.widest_gap(), a.size() + b.size()].map(i64::from);
    let size =
        Size::holding(shared.into_iter().chain(largest(battle, a, b)).chain(largest(battle, b, a)).max()?)?;
    Some(if a.units.len().max(b.units.len()) > MOST_NARROW_KINDS { Size::Wide } else { size })
}

/// The largest numbers that arise when one side acts.
fn largest(battle: &Battle, own: &Side, enemy: &Side) -> impl Iterator<Item = i64> {
    let CombatRules { damage_per_hit, surprise_dice, bleed, max_rounds, .. } = battle.combat;
    let MoraleRules { shaken_dice, odds, .. } = battle.morale;
    let most = |side: &Side, of: &dyn Fn(&Unit) -> i32| {
        side.units.iter().map(|unit| i64::from(of(unit)).abs()).max().unwrap_or(0)
    };
    let weapons = |of: fn(&Weapon) -> i32| {
        most(own, &|unit| unit.weapons().map(|weapon| of(weapon).abs()).max().unwrap_or(0))
    };
    let auras =
        |side: &Side, of: fn(&Aura) -> i32| most(side, &|unit| unit.auras.iter().map(of).max().unwrap_or(0));
    let orders: i64 =
        [own, enemy].iter().flat_map(|side| side.squad().order()).map(|order| i64::from(order.amount)).sum();
    let leader = |side: &Side| {
        side.squad().leader.as_ref().map_or(0, |l| i64::from(l.defense_dice.abs().max(l.morale_dice.abs())))
    };
    let (shaken, cover, sixes) = (i64::from(shaken_dice), i64::from(enemy.squad().cover), battle.dice.sixes);

    let modifiers = auras(own, |aura| aura.attack) + i64::from(surprise_dice) + orders + shaken;
    let attack = most(own, &|unit| unit.attack.dice).max(weapons(|weapon| weapon.pool.unwrap_or(0)))
        + weapons(|weapon| weapon.dice)
        + modifiers;
    let defense = most(enemy, &|unit| unit.melee_defense.abs().max(unit.ranged_defense.abs()));
    let defense = defense + auras(enemy, |aura| aura.defense) + leader(enemy) + cover + shaken;
    let morale = most(own, &|unit| unit.morale.dice) + auras(own, |aura| aura.morale) + leader(own) + shaken;
    let toughness = most(enemy, &|unit| unit.health + unit.armor + unit.soak);
    [
        attack + defense,
        most_successes(attack.max(defense), sixes) + cover,
        most(own, &|unit| unit.defense_dr) + weapons(|weapon| weapon.defense_dr) + cover,
        toughness + i64::from(damage_per_hit) + weapons(|weapon| weapon.damage) + orders,
        most(own, &|unit| unit.ap) + most_successes(most(own, &|unit| unit.initiative.dice), sixes),
        // A case for each pool at each DR.
        (morale + 1) * super::plan::morale_drs(own).len() as i64 + 1,
        i64::from(own.sum(|unit| unit.tier)) * i64::from(odds),
        weapons(|weapon| weapon.effect_hits).max(weapons(|weapon| weapon.uses)),
        own.squad().medkits.max(own.squad().order().map_or(0, |order| order.cost)).into(),
        bleed.max(max_rounds).into(),
    ]
    .into_iter()
}

//! Which battles the lanes play, and the width that each needs: nothing in it may wrap, however rarely.

use super::bounds::{self, Holder, magnitude, most, most_of_auras, most_of_squads, most_of_weapons};
use super::squad_table::MOST_SQUADS;
use crate::dice::most_successes;
use crate::vector::{MOST_NARROW_KINDS, Size};
use model::scenario::{Abilities, Battle, Effects, Entry, Expr, Side, Unit};
use model::spec::{CombatRules, MoraleRules, Occasion, On, To};

/// Whether the lanes have every rule that this battle uses.
pub fn supports(battle: &Battle) -> bool {
    let is_supported = |unit: &Unit| {
        unit.abilities.as_deref().is_none_or(supports_abilities)
            && unit.prefer.is_none()
            && unit.specials.len() <= 1
            && unit.weapons().all(|weapon| weapon.further_targets == 0)
    };
    battle.is_plain()
        && battle.units().all(is_supported)
        && battle.sides.iter().all(|side| side.squads.len() <= MOST_SQUADS)
}

/// Any modifier, and triggers that touch only their holder or the other unit.
fn supports_abilities(Abilities { modifiers: _, triggers, actions }: &Abilities) -> bool {
    let is_near = |entry: &Entry| matches!(entry.to, To::Holder | To::Other) && !entry.attack;
    // The lanes fire `start` triggers side by side, not in turn order. That is the same while nobody leaves.
    let is_harmless = |Effects { damage, wound, morale, .. }: &Effects| {
        *damage == Expr::Number(0) && *wound == Expr::Number(0) && morale.is_none()
    };
    actions.is_empty()
        && triggers.iter().flatten().all(is_near)
        && On::ALL.iter().zip(triggers).all(|(on, entries)| match on {
            On::Turn | On::Hit | On::Miss | On::Kill | On::Struck | On::Evaded | On::Down => true,
            On::Start => entries.iter().all(|entry| is_harmless(&entry.effects)),
            On::EnemyMoves => entries.is_empty(),
        })
}

/// `None` where its numbers, or the largest that its abilities work with, fit no lane.
pub fn size(battle: &Battle, of_abilities: i64) -> Option<Size> {
    let [a, b] = &battle.sides;
    let shared = [battle.field.widest_gap().into(), (a.size() + b.size()).into(), of_abilities];
    let size = Size::holding(shared.into_iter().chain([0, 1].map(|side| largest(battle, side))).max()?)?;
    Some(if a.units.len().max(b.units.len()) > MOST_NARROW_KINDS { Size::Wide } else { size })
}

/// The largest number that arises when one side acts.
fn largest(battle: &Battle, side: usize) -> i64 {
    let (own, enemy) = (&battle.sides[side], &battle.sides[1 - side]);
    let CombatRules { damage_per_hit, bleed, max_rounds, .. } = battle.combat;
    let MoraleRules { shaken_dice, odds, .. } = battle.morale;
    let weapons = |of| most_of_weapons(own, of);
    let leader = |side: &Side| {
        most_of_squads(side, |it| {
            it.leader.as_ref().map_or(0, |l| l.defense_dice.abs().max(l.morale_dice.abs()))
        })
    };
    let (shaken, cover, sixes) =
        (i64::from(shaken_dice), most_of_squads(enemy, |squad| squad.cover), battle.dice.sixes);
    let added = |side, occasion| bounds::added(battle, side, occasion).map(|sum| magnitude(*sum));
    let (attacking, defending) = (added(side, Occasion::Attack), added(1 - side, Occasion::Defense));

    let attack = bounds::attack_dice(battle, side);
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
        most_successes(attack.max(defense), sixes) + cover,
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
        ap + added(side, Occasion::Ap).amount + more_actions(battle),
        most(&own.units, &|unit| unit.speed) + added(side, Occasion::Speed).amount,
        // A case for each pool at each DR.
        (morale + 1) * bounds::morale_drs(battle, side).len() as i64 + 1,
        i64::from(own.sum(|unit| unit.tier)) * i64::from(odds),
        weapons(|weapon| weapon.effect_hits).max(weapons(|weapon| weapon.uses)),
        most_of_squads(own, |squad| squad.medkits.max(squad.order().map_or(0, |order| order.cost))),
        bleed.max(max_rounds).into(),
    ];
    all.into_iter().fold(0, i64::max)
}

/// The most actions that triggers can give in one turn. Each such trigger has a limit.
fn more_actions(battle: &Battle) -> i64 {
    let mut sum = 0_i64;
    for (side, listed) in battle.sides.iter().enumerate() {
        for unit in &listed.units {
            let entries = unit.abilities.iter().flat_map(|abilities| abilities.entries());
            for entry in entries.filter(|entry| entry.effects.actions != Expr::Number(0)) {
                let times = entry.uses.iter().chain(&entry.per_round).map(|limit| limit.most).min();
                let each =
                    Holder::of_entry(battle, side, unit, entry).bounds(&entry.effects.actions).1.max(0);
                let copies = if entry.to == To::Other { unit.count } else { 1 };
                sum = (sum + each * i64::from(times.unwrap_or(u16::MAX)) * i64::from(copies))
                    .min(i32::MAX.into());
            }
        }
    }
    sum
}

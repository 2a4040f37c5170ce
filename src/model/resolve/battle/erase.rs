//! Erases from a plain battle whatever cannot matter in it, so that studies play equal battles once.
//! Any other battle is left whole. What is not erased is merely played twice, so each erasure must be certain.

use crate::scenario::{
    Aura, BLEEDING, Battle, Concealment, Decision, Entry, Expr, Field, Morale, Pool, SHAKEN, Side, Unit,
};
use crate::spec::{Effect, On, Stance, Targeting};

pub fn erase(battle: &mut Battle) {
    if !battle.is_plain() {
        return;
    }
    if !battle.needs_plans() {
        erase_distance(battle);
    }
    let survives_blows =
        battle.abilities().any(|abilities| !abilities.triggers[On::Down as usize].is_empty());
    if !survives_blows
        && !any_entry(battle, |it| it.effects.morale.is_some() || it.effects.apply & SHAKEN != 0)
    {
        erase_morale(battle);
    }
    for side in &mut battle.sides {
        erase_squads(side, &battle.field, battle.morale.enabled);
    }
    for (own, enemy) in [(0, 1), (1, 0)] {
        let alone = battle.sides[enemy].size() == 1;
        // Where other squads can be attacked, a leader that has lost its screen is still a choice.
        let exposed = match &battle.sides[enemy].squads[..] {
            [only] => only.leader.is_some() && !only.has_screen(),
            squads => squads.iter().any(|squad| squad.leader.is_some()),
        };
        for Unit { plan, .. } in &mut battle.sides[own].units {
            if alone || plan.target == Targeting::Leader && !exposed {
                plan.target = Targeting::Weakest;
            }
            plan.formulas.retain(|(decision, _)| !alone || *decision != Decision::Prefer);
        }
    }
    // Each unit now has ablative armor or soak of its own.
    battle.combat.armor = Default::default();
    let cuts = battle.sides.iter().any(|side| side.inflicts(Effect::Bleed));
    if !cuts && !any_entry(battle, |entry| entry.effects.apply & BLEEDING != 0) {
        battle.combat.bleed = 0;
    }
    if battle.sides.iter().flat_map(|side| &side.squads).all(|squad| squad.cover == 0) {
        battle.cover_mode = Default::default();
    }
    erase_stealth(battle);
}

fn any_entry(battle: &Battle, holds: impl Fn(&Entry) -> bool) -> bool {
    battle.abilities().flat_map(|abilities| abilities.entries()).any(holds)
}

/// Moves that are never made, and attacks from a gap that never arises.
fn erase_distance(battle: &mut Battle) {
    let distance = battle.field.widest_gap();
    for side in &mut battle.sides {
        for unit in &mut side.units {
            for weapon in unit.melee.iter_mut().chain(&mut unit.ranged).chain(&mut unit.specials) {
                weapon.range = weapon.range.min(distance);
                weapon.effect_hits *= i32::from(weapon.effect != Effect::None);
            }
            unit.ranged.take_if(|ranged| ranged.range == 0);
            if !unit.has_speed_modifiers() {
                let stays = unit.plan.formula(Decision::AdvanceIf) == Some(&Expr::Number(0))
                    && unit.plan.formula(Decision::Bait).is_none();
                unit.speed = if stays { 0 } else { unit.speed.min(distance - unit.least_gap()).max(0) };
                // Those who hold have no speed, and only a modifier could give them any.
                unit.plan.stance = Stance::Advance;
            }
            for decision in [Decision::CloseTo, Decision::AdvanceIf, Decision::Bait] {
                if !unit.may_move() {
                    unit.plan.set(decision, None);
                }
            }
        }
    }
    let melee = battle.can_melee();
    let shoots =
        |unit: &Unit| unit.reach(true) > 0 || unit.weapons().any(|weapon| weapon.further_targets > 0);
    let shoots = battle.sides.each_ref().map(|side| side.units.iter().any(shoots));
    for (side, shot_at) in battle.sides.iter_mut().zip([shoots[1], shoots[0]]) {
        if !shot_at {
            side.squads.iter_mut().for_each(|squad| squad.cover = 0);
        }
        for unit in &mut side.units {
            if !melee {
                (unit.melee, unit.melee_defense) = (None, 0);
            }
            if !shot_at {
                unit.ranged_defense = 0;
            }
        }
    }
}

fn erase_morale(battle: &mut Battle) {
    let rules = &mut battle.morale;
    let tiers = battle.sides.each_ref().map(|side| side.sum(|unit| unit.tier));
    for (side, enemy_tiers) in battle.sides.iter_mut().zip([tiers[1], tiers[0]]) {
        let alone = side.size() == 1;
        for Unit { morale, health, tier, .. } in &mut side.units {
            if alone {
                morale.loss_dr = 0;
            }
            if enemy_tiers < rules.odds * *tier {
                morale.odds_dr = 0;
            }
            if morale.wound >= *health {
                (morale.wound, morale.wound_dr) = (0, 0);
            }
            if [morale.loss_dr, morale.odds_dr, morale.wound_dr] == [0; 3] {
                *morale = Morale::default();
            }
        }
    }
    rules.wound_percent = 0;
    if battle.units().all(|unit| unit.morale.odds_dr == 0) {
        battle.morale.odds = 0;
        battle.sides.iter_mut().flat_map(|side| &mut side.units).for_each(|unit| unit.tier = 0);
    }
    if battle.units().all(|unit| unit.morale == Morale::default()) {
        (battle.morale, battle.dice.botch) = Default::default();
    }
}

fn erase_squads(side: &mut Side, field: &Field, morale: bool) {
    let (alone, moves) = (side.size() == 1, side.units.iter().any(Unit::may_move));
    for squad in &mut side.squads {
        squad.leader.take_if(|_| alone);
        if let Some(leader) = squad.leader.as_mut().filter(|_| !morale) {
            leader.morale_dice = 0;
        }
    }
    for unit in &mut side.units {
        unit.leads &= !alone;
        unit.heal = if side.squads[unit.squad].medkits > 0 { unit.heal.min(unit.health) } else { 0 };
        for aura in &mut unit.auras {
            aura.radius = aura.radius.filter(|radius| moves && *radius < field.widest_gap());
            aura.morale *= i32::from(morale);
        }
        unit.auras.retain(|aura| !alone && Aura { radius: None, ..*aura } != Aura::default());
    }
}

/// Only the two pools that are rolled matter.
fn erase_stealth(battle: &mut Battle) {
    let Some(stealth) = battle.stealth else { return battle.combat.surprise_dice = 0 };
    let rolls = stealth.concealment != Concealment::Full
        || battle.sides[stealth.side].units.iter().any(Unit::may_move);
    let pools = if rolls { battle.stealth_pools(stealth.side, |_, _| true) } else { [Pool::default(); 2] };
    for (side, pool) in [stealth.side, stealth.side.other()].into_iter().zip(pools) {
        battle.sides[side].units.iter_mut().for_each(|unit| unit.stealth = pool);
    }
}

//! Erases from a battle whatever cannot matter in it. A setting that is not erased here is merely
//! played twice by a study, so each erasure must be certain. A new rule can make one untrue, which
//! `engine/tests/erasing.rs` notices.

use crate::model::scenario::{Battle, Concealment, Nerve, Pool, Side, Unit};
use crate::model::spec::{Aura, Effect, Targeting, Weapon};

pub fn erase(battle: &mut Battle) {
    erase_distance(battle);
    erase_morale(battle);
    for side in &mut battle.sides {
        erase_squad(side, battle.distance, battle.morale.enabled);
    }
    for (own, enemy) in [(0, 1), (1, 0)] {
        let (alone, leader) = (battle.sides[enemy].size() == 1, &battle.sides[enemy].squad.leader);
        let exposed = leader.as_ref().is_some_and(|leader| !leader.screened);
        if alone || battle.sides[own].target == Targeting::Leader && !exposed {
            battle.sides[own].target = Targeting::Weakest;
        }
    }
    // Each unit now has ablative armor or soak of its own.
    battle.combat.armor = Default::default();
    if !battle.sides.iter().any(|side| side.inflicts(Effect::Bleed)) {
        battle.combat.bleed = 0;
    }
    if battle.sides.iter().all(|side| side.squad.cover == 0) {
        battle.cover_mode = Default::default();
    }
    match &mut battle.stealth {
        None => battle.combat.surprise_dice = 0,
        Some(stealth) if stealth.concealment == Concealment::Full && !battle.sides[stealth.side].moves() => {
            (stealth.sneak, stealth.spot) = (Pool::default(), Pool::default());
        }
        Some(_) => {}
    }
}

/// Moves that are never made, and attacks from a gap that never arises.
fn erase_distance(battle: &mut Battle) {
    let distance = battle.distance;
    for unit in battle.sides.iter_mut().flat_map(|side| &mut side.units) {
        unit.speed = unit.speed.min(distance - unit.reach(false));
    }
    let melee = battle.can_melee();
    let shoots = [0, 1].map(|side| battle.sides[side].units.iter().any(|unit| unit.reach(true) > 0));
    for (side, shot_at) in battle.sides.iter_mut().zip([shoots[1], shoots[0]]) {
        if !shot_at {
            side.squad.cover = 0;
        }
        for unit in &mut side.units {
            if !melee {
                (unit.melee, unit.melee_defense) = (Weapon::default(), 0);
            }
            if !shot_at {
                unit.ranged_defense = 0;
            }
            let weapons = std::iter::once(&mut unit.melee).chain(&mut unit.ranged).chain(&mut unit.special);
            weapons.filter(|weapon| weapon.effect == Effect::None).for_each(|weapon| weapon.effect_hits = 0);
        }
    }
}

fn erase_morale(battle: &mut Battle) {
    let rules = &mut battle.morale;
    let tiers = battle.sides.each_ref().map(|side| side.sum(|unit| unit.tier));
    for (side, enemy_tiers) in battle.sides.iter_mut().zip([tiers[1], tiers[0]]) {
        let alone = side.size() == 1;
        for Unit { nerve, health, tier, .. } in &mut side.units {
            if alone {
                nerve.loss_dr = 0;
            }
            if enemy_tiers < rules.odds * *tier {
                nerve.odds_dr = 0;
            }
            if nerve.wound >= *health {
                (nerve.wound, nerve.wound_dr) = (0, 0);
            }
            if [nerve.loss_dr, nerve.odds_dr, nerve.wound_dr] == [0; 3] {
                *nerve = Nerve::default();
            }
        }
    }
    rules.wound_percent = 0;
    if battle.units().all(|unit| unit.nerve.odds_dr == 0) {
        battle.morale.odds = 0;
        battle.sides.iter_mut().flat_map(|side| &mut side.units).for_each(|unit| unit.tier = 0);
    }
    if battle.units().all(|unit| unit.nerve == Nerve::default()) {
        (battle.morale, battle.dice.botch) = Default::default();
    }
}

fn erase_squad(side: &mut Side, distance: i32, morale: bool) {
    let (alone, moves) = (side.size() == 1, side.moves());
    if alone {
        side.squad.leader = None;
    }
    if let Some(leader) = side.squad.leader.as_mut().filter(|_| !morale) {
        leader.morale_dice = 0;
    }
    for unit in &mut side.units {
        unit.leads &= !alone;
        unit.heal = if side.squad.medkits > 0 { unit.heal.min(unit.health) } else { 0 };
        for aura in &mut unit.auras {
            aura.radius = aura.radius.filter(|radius| moves && *radius < distance);
            aura.morale *= i32::from(morale);
        }
        unit.auras.retain(|aura| !alone && Aura { radius: None, ..*aura } != Aura::default());
    }
}

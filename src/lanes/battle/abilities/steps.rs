//! The parts of a battle's steps that abilities change.

use super::program::{MARKS, MELEE, MOVED, RANGED, SPECIAL};
use super::scene::{ACTOR, Scene, TARGET};
use crate::battle::fighter::Fighter;
use crate::battle::{Battles, Fight};
use crate::vector::{Lanes, Mask, Width};
use fearless_simd_macros::simd;
use model::spec::{CoverMode, Occasion, On, Tactic, Until};

impl<W: Width> Battles<'_, W> {
    /// For battles that have just been set up.
    #[simd]
    #[inline(never)]
    pub fn set_up_abilities(&mut self, lanes: Mask<W>) {
        let (of_a, of_b) = self.rolled.split_at(self.sides[0].units.len());
        for (side, rolled) in self.sides.iter_mut().zip([of_a, of_b]) {
            side.memory.start(lanes, rolled);
        }
        for side in 0..2 {
            if self.plan.sides[side].abilities.triggers[On::Start as usize].is_empty() {
                continue;
            }
            let [a, b] = &mut self.sides;
            let (own, enemy) = if side == 0 { (a, b) } else { (b, a) };
            let mut fight = Fight {
                plan: self.plan,
                own,
                enemy,
                clock: &mut self.clock,
                dice: &mut self.dice,
                has_abilities: true,
            };
            // After the last unit the first is current again, and none is due.
            for _ in 0..fight.own.units.len() {
                let mut scene = fight.scene(None);
                scene.fire(lanes, ACTOR, On::Start, scene.parties[ACTOR].marks);
                scene.parties[ACTOR].store();
                fight.pass_turn(lanes);
            }
        }
    }
}

impl<W: Width> Fight<'_, '_, W> {
    /// Plays a turn until the unit has its actions. Gives the lanes in which it is still in the fight.
    #[simd]
    #[inline(never)]
    pub fn get_actions_with_abilities(&mut self, lanes: Mask<W>) -> Mask<W> {
        let (plan, zero) = (self.own.plan, Lanes::splat(lanes.width(), 0));
        let mut scene = self.scene(None);
        let actor = &mut scene.parties[ACTOR];
        actor.unmark(lanes, MOVED | plan.abilities.until[Until::Turn as usize]);
        for timer in &plan.abilities.timers {
            actor.side.memory.add(lanes & actor.marks.has(timer.mark), actor.unit.place, timer.slot, -1);
        }
        if plan.has.bleeds {
            let bleeds = lanes & actor.unit.is(Fighter::<W>::BLEEDING);
            scene.harm(bleeds, ACTOR, [zero, zero + scene.battle.combat.bleed], false);
        }
        scene.fire(lanes, ACTOR, On::Turn, scene.parties[ACTOR].marks);
        if let Some(morale) = &plan.morale {
            let [actor, other] = &scene.parties;
            let dr = actor.side.turn_dr(morale, &actor.unit, other.side, scene.clock);
            scene.check_morale(lanes & actor.fights & dr.gt(0), ACTOR, dr);
        }
        let stays = lanes & scene.parties[ACTOR].fights;
        let [added, ..] = scene.modify(stays, ACTOR, Occasion::Ap, stays).amounts;
        let actor = &mut scene.parties[ACTOR];
        // The stun takes its action afterwards, and must find one.
        let fewest = actor.unit.is(Fighter::<W>::STUNNED).then(1);
        scene.clock.actions.raise(stays, (plan.ap.at(actor.kind) + added).max(fewest));
        actor.store();
        stays
    }

    #[simd]
    #[inline(never)]
    pub fn end_timed_conditions(&mut self, lanes: Mask<W>) {
        if !lanes.any() {
            return;
        }
        let (place, memory) = (self.own.current.place, &mut self.own.memory);
        let mut marks = memory.get(place, MARKS);
        for timer in &self.own.plan.abilities.timers {
            marks.lower(memory.get(place, timer.slot).eq(0), marks & timer.mark);
        }
        memory.set(lanes, place, MARKS, marks);
    }

    /// Spends actions on moving this far, and gives the paces made.
    #[simd]
    #[inline(never)]
    pub fn close_in_with_abilities(&mut self, way: Lanes<W>) -> Lanes<W> {
        let (program, lanes) = (&self.own.plan.abilities, way.gt(0));
        if !lanes.any() {
            return way;
        }
        let paces = if program.modifiers[Occasion::Speed as usize].is_empty() {
            self.close_in(way)
        } else {
            self.move_once(lanes, way)
        };
        if program.marks & MOVED != 0 {
            let (place, memory) = (self.own.current.place, &mut self.own.memory);
            memory.set(paces.gt(0), place, MARKS, memory.get(place, MARKS) | MOVED);
        }
        paces
    }

    /// The next move may have another speed, so it waits for the next step.
    #[inline(always)]
    fn move_once(&mut self, lanes: Mask<W>, way: Lanes<W>) -> Lanes<W> {
        let (plan, kind) = (self.own.plan, self.own.current.kind());
        let (usual, is_free) = (plan.speed.at(kind), plan.squads.holds.at(kind).eq(0));
        let mut scene = self.scene(None);
        let [added, ..] = scene.modify(lanes, ACTOR, Occasion::Speed, Mask::none(lanes.width())).amounts;
        let paces = is_free.then(usual + added).max(0).min(way);
        // Modifiers have counted if the unit moves, or if they keep it from moving.
        let counted = lanes & (paces.gt(0) | usual.gt(0));
        scene.modify(counted, ACTOR, Occasion::Speed, counted);
        self.clock.actions.set(lanes, paces.gt(0).then(self.clock.actions - 1));
        self.own.advance(paces);
        paces
    }

    /// The rest of an attack, given its arm and the two pools before modifiers.
    #[simd]
    #[inline(never)]
    pub fn attack_with_abilities(
        &mut self,
        lanes: Mask<W>,
        target: &Fighter<W>,
        arm: Lanes<W>,
        pools: [Lanes<W>; 2],
    ) {
        let (own, enemy, zero) = (self.own.plan, self.enemy.plan, Lanes::splat(lanes.width(), 0));
        let mut weapon = self.gap(target).eq(0).select(MELEE, RANGED);
        if own.has.special {
            weapon.set(arm.ge(own.arms.special), SPECIAL);
        }
        let drs = self.drs(target, arm);
        let cover = if enemy.cover == Some(CoverMode::Successes) { self.cover(target) } else { zero };
        let mut scene = self.scene(Some(target));
        scene.weapon = weapon;
        let marks = [scene.parties[ACTOR].marks, scene.parties[TARGET].marks];

        let attacking = scene.modify(lanes, ACTOR, Occasion::Attack, lanes);
        let defending = scene.modify(lanes, TARGET, Occasion::Defense, lanes);
        let [attack, attack_dr, damage, pierce] = attacking.amounts;
        let [defense, defense_dr, soak, _] = defending.amounts;
        let lead = scene.dice.contest(
            lanes.then((pools[0] + attack).max(0)),
            lanes.then((pools[1] + defense).max(0)),
            [
                (drs[0] + attack_dr).max(2).min(6) + attacking.reroll,
                (drs[1] + defense_dr).max(2).min(6) + defending.reroll,
            ],
        );
        scene.hits = (lead.max(0) - cover).max(0).min(own.abilities.most_hits);
        scene.parties[ACTOR].unmark(lanes, own.abilities.until[Until::Attack as usize]);
        scene.parties[TARGET].unmark(lanes, enemy.abilities.until[Until::Defense as usize]);

        let (hit, missed) = (scene.hits.gt(0), lanes & scene.hits.eq(0));
        scene.land(hit, arm, damage - soak, pierce.max(0));
        let killed = scene.parties[TARGET].is_down;
        scene.fire(hit, ACTOR, On::Hit, marks[ACTOR]);
        scene.fire(missed, ACTOR, On::Miss, marks[ACTOR]);
        scene.fire(killed, ACTOR, On::Kill, marks[ACTOR]);
        scene.fire(hit, TARGET, On::Struck, marks[TARGET]);
        scene.fire(missed, TARGET, On::Evaded, marks[TARGET]);
        scene.clock.actions.set(lanes & !scene.parties[ACTOR].fights, 0);
        scene.parties[ACTOR].store();
        scene.parties[TARGET].store();
    }
}

impl<W: Width> Scene<'_, '_, W> {
    /// The harm that the actor's hits do. `added` is the damage of both units' modifiers.
    #[inline(always)]
    fn land(&mut self, lanes: Mask<W>, arm: Lanes<W>, added: Lanes<W>, pierce: Lanes<W>) {
        let [actor, target] = &self.parties;
        let (own, enemy, kind) = (actor.side.plan, target.side.plan, target.kind);
        let mut damage = self.hits * self.battle.combat.damage_per_hit + own.arms.damage.at(arm) + added;
        if let Some((assaults, amount)) = actor.side.squads.order(actor.kind, Tactic::Assault) {
            damage.raise(assaults, amount);
        }
        damage = (damage - (enemy.soak.at(kind) - pierce).max(0)).max(0);
        let [armor, health] = self.harm(lanes, TARGET, [(damage - pierce).max(0), damage.min(pierce)], true);
        self.dealt = armor + health;
        let lanes = lanes & self.parties[TARGET].fights;
        if own.has.effects {
            let effect = (lanes & self.hits.ge(own.arms.effect_hits.at(arm))).then(own.arms.effect.at(arm));
            self.parties[TARGET].unit.inflict(effect);
            self.parties[TARGET].has_changed |= lanes;
        }
        if let Some(morale) = &enemy.morale {
            self.check_morale(lanes & health.gt(morale.unwounded.at(kind)), TARGET, morale.wound_dr.at(kind));
        }
    }
}

//! An attack by any unit of the fight's own side, whether or not it is that unit's turn.

use super::Fight;
use super::abilities::{Blow, Scene, Sums, View, view};
use super::arms::Special;
use super::fighter::Fighter;
use super::state::{Cause, SideState};
use crate::vector::{Lanes, Mask, Width};
use fearless_simd_macros::simd;
use ledger::heat::Layer;
use model::spec::{CoverMode, Occasion, On, Tactic, Until};
use smallvec::SmallVec;

impl<W: Width, const RICH: bool> Fight<'_, '_, W, RICH> {
    /// Uses a weapon on a target, and on its further targets.
    #[inline(always)]
    pub fn attack(&mut self, lanes: Mask<W>, who: &mut Fighter<W>, target: &mut Fighter<W>) {
        let arm = self.draw_weapon(lanes, who, self.own.gap(who, target));
        self.attack_with(lanes, who, target, arm);
    }

    #[inline(always)]
    pub fn attack_with(
        &mut self,
        lanes: Mask<W>,
        who: &mut Fighter<W>,
        target: &mut Fighter<W>,
        arm: Lanes<W>,
    ) {
        self.clock.is_quiet &= !lanes;
        let zero = Lanes::splat(lanes.width(), 0);
        let mut blow = Blow { arm, gap: self.own.gap(who, target), is_whole: lanes, hits: zero, dealt: zero };
        if !RICH {
            return self.strike(lanes, who, target, &mut blow);
        }
        if self.own.setup.has.spending_weapons {
            self.pay_for_weapon(lanes, who, arm);
        }
        if self.enemy.setup.abilities.answers(On::AllyAttacked) && self.clock.cause == Cause::Play {
            self.attack_past_guards(lanes, who, target, &mut blow);
        } else {
            self.strike_all(lanes, who, target, &mut blow);
        }
    }

    /// The first of its `specials` that will do, or else the plain weapon.
    #[inline(always)]
    fn draw_weapon(&mut self, mut lanes: Mask<W>, who: &Fighter<W>, gap: Lanes<W>) -> Lanes<W> {
        let (arms, mut arm) = (&self.own.setup.arms, who.kind());
        if self.setup.can_melee {
            arm.raise(gap.eq(0), arms.at_no_gap.at(arm));
        }
        for special in arms.specials.iter().filter(|special| !special.is_saved) {
            let mut takes =
                lanes & view!(self, who, who, true, None).is_loaded::<RICH>(special) & gap.le(special.range);
            if RICH {
                takes &= gap.ge(special.least_gap);
            }
            self.own.use_up(takes, who, special);
            arm.set(takes, special.arm);
            lanes &= !takes;
        }
        arm
    }

    #[simd]
    fn pay_for_weapon(&mut self, lanes: Mask<W>, who: &mut Fighter<W>, arm: Lanes<W>) {
        let setup = self.own.setup;
        for (special, terms) in setup.arms.specials.iter().zip(&setup.abilities.arms) {
            let lanes = lanes & arm.eq(special.arm);
            if lanes.any() {
                self.spend(lanes, &terms.spend, &Scene::alone(who));
            }
        }
    }

    #[simd]
    #[inline(never)]
    fn attack_past_guards(
        &mut self,
        all: Mask<W>,
        who: &mut Fighter<W>,
        target: &mut Fighter<W>,
        blow: &mut Blow<W>,
    ) {
        let mut struck = target.copy(None);
        self.turned().raise_for_allies(all, &mut struck, Some(who));
        blow.gap.set(struck.place.eq(target.place), self.own.gap(who, &struck));
        let lanes = all & who.fights() & struck.fights();
        if lanes.any() {
            self.strike_all(lanes, who, &mut struck, blow);
        }
        self.enemy.refresh(all, target);
    }

    #[inline(always)]
    fn strike_all(
        &mut self,
        lanes: Mask<W>,
        who: &mut Fighter<W>,
        target: &mut Fighter<W>,
        blow: &mut Blow<W>,
    ) {
        if self.own.setup.has.blasts && (lanes & self.own.setup.arms.further_targets.at(blow.arm).gt(0)).any()
        {
            self.blast(lanes, who, target, blow);
        } else {
            self.strike_apart(lanes, who, target, blow);
        }
    }

    #[simd]
    fn blast(&mut self, lanes: Mask<W>, who: &mut Fighter<W>, target: &mut Fighter<W>, blow: &mut Blow<W>) {
        let (arms, arm, sources) = (&self.own.setup.arms, blow.arm, self.own.sources(who));
        let (mut left, radius) = (lanes.then(arms.further_targets.at(arm)), arms.radius.at(arm));
        blow.is_whole = left.eq(0);
        let (mut places, mut last) = (SmallVec::<[Lanes<W>; 4]>::new(), [Lanes::splat(lanes.width(), -1); 2]);
        while left.gt(0).any() {
            last = self.enemy.next_nearest(left.gt(0), target, last);
            left = (last[0].le(radius)).then(left);
            places.push(left.gt(0).select(last[1], -1));
            left = (left - 1).max(0);
        }
        self.strike_apart(lanes, who, target, blow);
        for place in places {
            let (mut next, mut lanes) = (Fighter { place, row: None, ..*target }, place.ge(0) & who.fights());
            self.enemy.refresh(lanes, &mut next);
            lanes &= next.fights();
            if lanes.any() {
                let gap = self.own.gap(who, &next);
                self.strike_apart(lanes, who, &mut next, &mut Blow { gap, ..*blow });
            }
        }
        self.enemy.refresh(lanes, target);
        self.fire(lanes & !blow.is_whole, On::Attack, &mut Scene::facing(who, target, Some(blow)), &sources);
    }

    /// Triggers lead back here, so it cannot be inlined where there are any.
    #[simd]
    fn strike_apart(
        &mut self,
        lanes: Mask<W>,
        who: &mut Fighter<W>,
        target: &mut Fighter<W>,
        blow: &mut Blow<W>,
    ) {
        self.strike(lanes, who, target, blow);
    }

    /// One attack on one target, with the triggers of the sources that the two had when it began.
    #[inline(always)]
    fn strike(&mut self, lanes: Mask<W>, who: &mut Fighter<W>, target: &mut Fighter<W>, blow: &mut Blow<W>) {
        let Blow { arm, gap, .. } = *blow;
        let marks = if RICH { [self.own.sources(who), self.enemy.sources(target)] } else { [who.marks; 2] };
        blow.dealt = Lanes::splat(lanes.width(), 0);
        let (mut attacking, mut defending) = (Sums::new(lanes.width()), Sums::new(lanes.width()));
        self.modify(lanes, Occasion::Attack, &Scene::facing(who, target, Some(blow)), &mut attacking);
        self.turned().modify(lanes, Occasion::Defense, &Scene::facing(target, who, None), &mut defending);
        let hits = self.roll_attack(lanes, who, target, [arm, gap], [&attacking, &defending]);
        if RICH {
            self.own.unmark(lanes, who, self.own.setup.marks.until[Until::Attack as usize]);
            self.enemy.unmark(lanes, target, self.enemy.setup.marks.until[Until::Defense as usize]);
        }
        if !RICH || hits.gt(0).any() {
            blow.dealt = self.land(who, target, arm, hits, [&attacking, &defending]);
        }
        if RICH {
            blow.hits = hits.max(0).min(self.own.setup.arms.most_hits);
            let (hit, missed, killed) = (hits.gt(0), lanes & !hits.gt(0), lanes & target.is_down());
            let scene = &mut Scene::facing(who, target, Some(blow));
            self.fire(hit, On::Hit, scene, &marks[0]);
            self.fire(missed, On::Miss, scene, &marks[0]);
            self.fire(killed, On::Kill, scene, &marks[0]);
            self.fire(lanes & blow.is_whole, On::Attack, scene, &marks[0]);
            let scene = &mut Scene::facing(target, who, Some(blow));
            self.turned().fire(hit, On::Struck, scene, &marks[1]);
            self.turned().fire(missed, On::Evaded, scene, &marks[1]);
        }
    }

    /// Gives the hits, which are 0 or less where there are none.
    #[inline(always)]
    fn roll_attack(
        &mut self,
        lanes: Mask<W>,
        who: &Fighter<W>,
        target: &Fighter<W>,
        [arm, gap]: [Lanes<W>; 2],
        [attacking, defending]: [&Sums<W>; 2],
    ) -> Lanes<W> {
        let (own, enemy) = (self.own.setup, self.enemy.setup);
        let attack = lanes.then((self.attack_dice(lanes, who, target, arm) + attacking.amounts[0]).max(0));
        let defense = lanes.then((self.defense_dice(lanes, who, target, gap) + defending.amounts[0]).max(0));
        let lead = if own.has.only_coins {
            self.dice.contest_of_coins(attack, defense)
        } else {
            let attack_dr = own.attack_dr.at(who.kind()) + attacking.amounts[1];
            let mut defense_dr = own.arms.defense_dr.at(arm) + defending.amounts[1];
            if enemy.cover == Some(CoverMode::Face) {
                defense_dr -= self.cover(lanes, who, target, gap);
            }
            let drs =
                [attack_dr.max(2).min(6) + attacking.reroll, defense_dr.max(2).min(6) + defending.reroll];
            self.dice.contest(attack, defense, drs)
        };
        if enemy.cover == Some(CoverMode::Successes) {
            lead.max(0) - self.cover(lanes, who, target, gap)
        } else {
            lead
        }
    }

    #[inline(always)]
    fn attack_dice(
        &mut self,
        lanes: Mask<W>,
        who: &Fighter<W>,
        target: &Fighter<W>,
        arm: Lanes<W>,
    ) -> Lanes<W> {
        let (battle, mut attack) = (self.setup.battle, self.own.setup.arms.dice.at(arm));
        attack.lower(who.is(Fighter::<W>::SHAKEN), battle.morale.shaken_dice);
        self.own.add_aura(&mut attack, who, |aura| aura.attack);
        if self.own.setup.has.stealth {
            attack.raise(self.surprises(lanes), battle.combat.surprise_dice);
        }
        if let Some((mut flanks, dice)) = self.own.squads.order(who.kind(), Tactic::Flank) {
            if let Some(field) = self.own.map().filter(|_| RICH && (lanes & flanks).any()) {
                flanks = self.towards(true).flanks(lanes & flanks, &field.map, who, target);
            }
            attack.raise(flanks, dice);
        }
        if let Some((suppresses, dice)) = self.enemy.squads.order(target.kind(), Tactic::Suppress) {
            attack.lower(suppresses, dice);
        }
        attack
    }

    #[inline(always)]
    fn defense_dice(&self, lanes: Mask<W>, who: &Fighter<W>, target: &Fighter<W>, gap: Lanes<W>) -> Lanes<W> {
        let (enemy, kind) = (self.enemy.setup, target.kind());
        let mut defense = enemy.ranged_defense.at(kind);
        if self.setup.can_melee {
            defense.set(gap.eq(0), enemy.melee_defense.at(kind));
        }
        defense.lower(target.is(Fighter::<W>::SHAKEN), self.setup.battle.morale.shaken_dice);
        self.enemy.add_aura(&mut defense, target, |aura| aura.defense);
        self.enemy.squads.add_leader_dice(&mut defense, kind, &enemy.squads.leader_defense);
        if enemy.cover == Some(CoverMode::Dice) {
            defense += self.cover(lanes, who, target, gap);
        }
        defense
    }

    /// Gives the armor and health that the hits removed.
    #[inline(always)]
    fn land(
        &mut self,
        who: &mut Fighter<W>,
        target: &mut Fighter<W>,
        arm: Lanes<W>,
        hits: Lanes<W>,
        [attacking, defending]: [&Sums<W>; 2],
    ) -> Lanes<W> {
        let (own, enemy, kind, lanes) = (self.own.setup, self.enemy.setup, target.kind(), hits.gt(0));
        let mut damage = hits.min(own.arms.most_hits);
        if self.setup.battle.combat.damage_per_hit != 1 {
            damage = damage * self.setup.battle.combat.damage_per_hit;
        }
        damage += own.arms.damage.at(arm);
        if let Some((assaults, amount)) = self.own.squads.order(who.kind(), Tactic::Assault) {
            damage.raise(assaults, amount);
        }
        let mut pierce = attacking.amounts[3].max(0);
        if RICH || enemy.has.soak {
            damage += attacking.amounts[2] - defending.amounts[2];
            damage = (damage - (enemy.soak.at(kind) - pierce).max(0)).max(0);
        }
        if RICH {
            pierce = pierce.min(damage);
        }
        let harm = target.take(enemy, lanes, damage - pierce, pierce);

        if RICH {
            self.own.add_heat(Layer::Damage, who, harm.dealt);
        }
        let mut fight = self.turned();
        fight.credit(who.kind(), kind, harm.dealt);
        let chains = fight.clock.chains;
        let down = fight.fall(harm.falls, target);
        let mut stays = lanes & !down;
        if RICH && fight.clock.chains != chains {
            fight.enemy.refresh(harm.falls, who);
            stays &= target.fights();
        }
        if own.has.effects {
            target.inflict((stays & hits.ge(own.arms.effect_hits.at(arm))).then(own.arms.effect.at(arm)));
        }
        let broken = fight.wound(stays, target, harm.health);
        if !RICH || (down | broken).any() {
            fight.leave(target, down, broken);
            if RICH && enemy.has.aftermath {
                fight.enemy.refresh(down | broken, who);
            }
        }
        if !RICH && fight.own.units.is_alone() {
            // It is the current unit in all lanes, and a masked store would stall the next step.
            let current = &mut fight.own.current;
            (current.key, current.status, current.armor) = (target.key, target.status, target.armor);
        } else {
            fight.own.put(target, lanes);
        }
        harm.dealt
    }
}

impl<W: Width> SideState<'_, W> {
    #[inline(always)]
    pub fn use_up(&mut self, lanes: Mask<W>, who: &Fighter<W>, special: &Special) {
        if let Some(uses) = &special.uses {
            self.slots.add(lanes, who.place, &uses.slot, 1);
        }
    }
}

/// Of the holder.
impl<W: Width> View<'_, '_, W> {
    #[inline(always)]
    pub fn is_loaded<const RICH: bool>(&mut self, special: &Special) -> Mask<W> {
        let (own, who) = (self.sides[0], self.units[0]);
        let mut lanes = who.kind().eq(special.kind);
        if let Some(uses) = &special.uses {
            lanes &= own.slots.has_left(who.place, uses);
        }
        match own.setup.abilities.arms.get(special.index) {
            Some(terms) if RICH => self.holds(lanes, &terms.test),
            _ => lanes,
        }
    }

    /// The longest range of the weapons that it can use, held to the field.
    #[inline(always)]
    pub fn reach<const RICH: bool>(&mut self) -> Lanes<W> {
        self.longest::<RICH>(self.sides[0].setup.reach.at(self.units[0].kind()), |special| special.range)
    }

    #[inline(always)]
    pub fn longest<const RICH: bool>(
        &mut self,
        mut reach: Lanes<W>,
        range: impl Fn(&Special) -> i32,
    ) -> Lanes<W> {
        for special in self.sides[0].setup.arms.specials.iter().filter(|special| !special.is_saved) {
            reach = reach.max(self.is_loaded::<RICH>(special).then(range(special)));
        }
        reach
    }
}

//! The turn of the current unit, apart from what it does with its actions.

use super::Fight;
use super::abilities::Scene;
use super::fighter::Fighter;
use super::state::SideState;
use crate::vector::{Lanes, Mask, Width};
use ledger::heat::Layer;
use model::spec::{Occasion, On};

impl<W: Width, const RICH: bool> Fight<'_, '_, W, RICH> {
    #[inline(always)]
    pub fn start_turn(&mut self, lanes: Mask<W>) {
        // The current unit may have fallen while it waited.
        let mut lanes = lanes & self.own.current.fights();
        if RICH && let Some(summons) = &self.own.setup.memory.summons {
            lanes &= self.own.slots.get(self.own.current.place, &summons.sits_out).eq(0);
        }
        if !lanes.any() {
            return;
        }
        if RICH && self.own.setup.has.gifts {
            self.end_gifts(lanes, self.own.current.place);
        }
        let (setup, mut who) = (self.own.setup, self.own.current.copy(None));
        if setup.has.stealth {
            self.clock.has_attacked &= !lanes;
        }
        if RICH {
            self.own.add_heat(Layer::Turns, &who, lanes.then(1));
            self.own.let_time_pass(lanes, &mut who);
        }
        let [bleeds, down] = self.bleed(lanes, &mut who);
        let mut stays = lanes & !down;
        if RICH && setup.abilities.answers(On::Turn) {
            if setup.has.bleeds {
                self.own.put(&who, bleeds);
            }
            self.raise(stays, On::Turn, &mut Scene::alone(&mut who));
        }
        if RICH {
            stays &= who.fights();
        }
        let broken = self.steady(if RICH { stays & self.enemy.standing.gt(0) } else { stays }, &mut who);
        stays &= !broken;
        if (down | broken).any() {
            self.leave(&mut who, down, broken);
        }
        self.give_actions(if RICH { stays & self.clock.playing } else { stays }, &mut who);

        // Only abilities read a row's status during its unit's turn. Otherwise it is put back afterwards.
        let mut changed = bleeds | broken;
        if RICH {
            changed |= who.status.ne(self.own.current.status);
        }
        self.own.current.status = who.status;
        if changed.any() {
            self.own.put(&who, changed);
        }
    }

    /// Gives the lanes in which it bleeds, and those in which it goes down.
    #[inline(always)]
    fn bleed(&mut self, lanes: Mask<W>, who: &mut Fighter<W>) -> [Mask<W>; 2] {
        if !self.own.setup.has.bleeds {
            return [Mask::none(lanes.width()); 2];
        }
        let (bleeds, zero) = (lanes & who.is(Fighter::<W>::BLEEDING), Lanes::splat(lanes.width(), 0));
        let harm = who.take(self.own.setup, bleeds, zero, zero + self.setup.battle.combat.bleed);
        [bleeds, self.fall(harm.falls, who)]
    }

    #[inline(always)]
    fn give_actions(&mut self, lanes: Mask<W>, who: &mut Fighter<W>) {
        let added = self.added(lanes, lanes, Occasion::Ap, who);
        let mut actions = self.own.setup.ap.at(who.kind()) + added;
        if self.own.setup.has.is_stunned {
            actions.lower(who.is(Fighter::<W>::STUNNED), 1);
            who.remove_condition(Fighter::<W>::STUNNED, lanes);
        }
        self.clock.actions.raise(lanes, actions.max(0));
        if RICH {
            self.clock.actor.set(lanes, who.place);
        }
        self.own.squads.give_order(lanes, who.kind(), &mut self.clock.actions, &mut self.dice.random);
    }

    /// Ends the turn in these lanes, and makes the side's next unit current.
    #[inline(always)]
    pub fn end_turn(&mut self, lanes: Mask<W>) {
        let (done, own) = (self.own.current.place, &mut *self.own);
        if RICH {
            self.clock.actor.set(lanes, -1);
            if !own.setup.abilities.timers.is_empty() {
                own.end_timed_conditions(lanes);
            }
        }
        own.units.pass::<RICH>(&mut own.current, lanes);
        let went_round = lanes & !own.current.place.gt(done);
        own.due = own.due.max(lanes.then(own.current.place | went_round.then(SideState::<W>::NOT_DUE)));
        if own.setup.has.losses {
            own.squads.go_round(went_round);
        }
    }
}

//! Smart play: a unit follows its plan. The plans that can be tried are in `ways.rs` and `changes.rs`.

mod changes;
mod movement;
mod spending;
mod target;
mod ways;
mod weighing;

use super::Policy;
use super::moves::Pick;
use crate::Chance;
use crate::battle::{Action, Fighter, View};
pub use changes::{LAST_TIMED_ROUND, Tweak, changed, changes, weighers};
use model::scenario::{Closing, Harm, Spend, Stage, Unit, UnitPlan};
pub use ways::{as_written, simple_ways};

pub struct Smart<'a> {
    pub plan: &'a [UnitPlan],
    pub harm: &'a Harm,
}

/// A unit that is about to choose.
struct Chooser<'a> {
    view: View<'a>,
    who: usize,
    fighter: &'a Fighter,
    unit: &'a Unit,
    plan: &'a UnitPlan,
    harm: &'a Harm,
    /// Its [`View::attack_range`].
    range: Option<i32>,
    /// On a map: the weakest enemy within that, screened or not.
    weakest: Option<usize>,
    holds_fire: bool,
}

impl Policy for Smart<'_> {
    #[inline(always)]
    fn choose(&self, view: View, who: usize, chance: &mut impl Chance) -> Action {
        self.follow(view, who, &mut |count| chance.pick(count))
    }
}

impl Smart<'_> {
    fn follow(&self, view: View, who: usize, pick: Pick) -> Action {
        let (fighter, unit) = (view.fighter(who), view.unit(who));
        let plan = &self.plan[usize::from(fighter.unit)];
        if view.state.awaits_order {
            return Action::Order(plan.orders[stage(view, who) as usize]);
        }
        // The exact engine forgets the round, as 0, where no plan goes by it.
        let holds_fire = (1..=plan.lurks).contains(&view.state.round)
            && view.state.hiding.is_some_and(|hiding| !hiding.has_attacked);
        let (range, weakest) = match view.battle.field.map() {
            Some(map) => view.weakest_in_range(map, who).unzip(),
            None => (view.attack_range(who), None),
        };
        Chooser { view, who, fighter, unit, plan, harm: self.harm, range, weakest, holds_fire }.choose(pick)
    }
}

impl Chooser<'_> {
    /// The first thing that applies, in the order of simple play.
    fn choose(&self, pick: Pick) -> Action {
        if let Some(action) = self.own_action().or_else(|| self.medkit()) {
            return action;
        }
        let [mut stop, reach] = self.reaches();
        if let (Some(weights), Some(map)) = (self.plan.weights, self.view.battle.field.map()) {
            return self.saved_special().unwrap_or_else(|| self.weigh(map, weights, reach, pick));
        }
        if let Some(action) = self.move_first(stop, pick).or_else(|| self.saved_special()) {
            return action;
        }
        let is_there = self.has_enemy_within(stop);
        if is_there && self.holds_fire {
            return Action::End;
        } else if is_there {
            match self.attack(reach, pick) {
                Some(action) => return action,
                // Only a screened leader is near enough.
                None => stop = 0,
            }
        }
        self.advance(stop, pick).or_else(|| self.attack(reach, pick)).unwrap_or(Action::End)
    }

    /// For a gap that is within its reach.
    fn has_enemy_within(&self, gap: i32) -> bool {
        self.range.is_some_and(|range| range <= gap || self.view.has_enemy_within(self.who, gap))
    }

    /// The gap at which it stops closing in, and that up to which it attacks.
    fn reaches(&self) -> [i32; 2] {
        let gun = self.unit.reach(false);
        let plain = match self.plan.closing {
            Closing::IntoRange => [gun, gun],
            Closing::To(gap) => [gap.min(gun), gun],
            Closing::Charge => [0, 0],
        };
        let specials = self.specials().filter(|(.., spend)| *spend == Spend::default());
        specials.fold(plain, |reaches, (_, range, _)| reaches.map(|reach| reach.max(range)))
    }
}

fn stage(view: View, leader: usize) -> Stage {
    let squad = view.squad_state(leader);
    let units = view.state.among(squad.fighters).filter(|(_, it)| it.fights()).map(|(who, _)| who);
    if squad.standing <= 2 {
        Stage::Few
    } else if units.clone().any(|who| view.is_engaged(who)) {
        Stage::Melee
    } else if { units }.any(|who| view.has_enemy_within(who, view.reach(who))) {
        Stage::Shooting
    } else {
        Stage::Apart
    }
}

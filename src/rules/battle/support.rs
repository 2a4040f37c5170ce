//! The dice that a unit gets from its leader and from its allies' auras. They change far less often than
//! they are rolled, so each fighter keeps its own.

use super::fight::Fight;
use super::state::{Fighter, Support};
use super::view::View;
use crate::Referee;
use model::SideId;
use model::scenario::{Battle, Unit};

impl View<'_> {
    fn support(self, who: usize) -> Support {
        let (fighter, mut support) = (self.fighter(who), Support::default());
        if let Some(leader) = self
            .squad(who)
            .leader
            .as_ref()
            .filter(|_| self.squad_state(who).is_led && self.unit(who).is_member())
        {
            support.leader = [leader.defense_dice, leader.morale_dice].map(|dice| dice as i16);
        }
        for unit in &self.battle.sides[fighter.side].units {
            for aura in &unit.auras {
                let reaches = |ally: usize| {
                    let holder = self.fighter(ally);
                    ally != who
                        && holder.fights()
                        && aura.radius.is_none_or(|radius| self.gap(holder, fighter) <= radius)
                };
                if self.state.copies(fighter.side, unit).any(reaches) {
                    // Only the highest of each kind counts.
                    let [attack, defense, morale] = support.aura;
                    support.aura = [
                        attack.max(aura.attack as i16),
                        defense.max(aura.defense as i16),
                        morale.max(aura.morale as i16),
                    ];
                }
            }
        }
        support
    }
}

fn gives_support(unit: &Unit) -> bool {
    unit.leads || !unit.auras.is_empty()
}

impl<T: Referee<Battle>> Fight<'_, T> {
    /// After units have joined.
    pub(super) fn support_all(&mut self) {
        for side in
            SideId::BOTH.into_iter().filter(|side| self.battle.sides[*side].units.iter().any(gives_support))
        {
            self.renew_support(side, |_, _, _| true);
        }
    }

    pub(super) fn support_after_leaving(&mut self, who: usize) {
        if gives_support(self.unit(who)) {
            self.renew_support(self.fighter(who).side, |_, _, _| true);
        }
    }

    /// Only the mover, and those whom its auras have reached or left, can gain or lose by a move.
    pub(super) fn support_after_move(&mut self, who: usize, from: i32) {
        let (after, auras) = (*self.fighter(who), &self.unit(who).auras);
        if auras.iter().any(|aura| aura.radius.is_some()) {
            let before = Fighter { place: from, ..after };
            self.renew_support(after.side, |view, index, ally| {
                let (was, is) = (view.gap(&before, ally), view.gap(&after, ally));
                index == who
                    || auras
                        .iter()
                        .flat_map(|aura| aura.radius)
                        .any(|radius| (was <= radius) != (is <= radius))
            });
        } else if self.battle.sides[after.side]
            .units
            .iter()
            .flat_map(|unit| &unit.auras)
            .any(|aura| aura.radius.is_some())
        {
            self.state.fighters[who].support = self.view().support(who);
        }
    }

    fn renew_support(&mut self, side: SideId, is_touched: impl Fn(View, usize, &Fighter) -> bool) {
        let (first, end) = self.state.sides[side].fighters;
        for who in first..end {
            if self.fighter(who).fights() && is_touched(self.view(), who, self.fighter(who)) {
                self.state.fighters[who].support = self.view().support(who);
            }
        }
    }
}

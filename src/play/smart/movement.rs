//! When a smart unit moves, and where to. `stop` is the gap at which it stops closing in.

use super::Chooser;
use crate::model::map::Square;
use crate::model::scenario::{Haste, Refuge, Wait, When};
use crate::play::moves::{self, Pick};
use crate::rules::battle::Action;

impl Chooser<'_> {
    /// A move that comes before attacking.
    #[inline(always)]
    pub(super) fn move_first(&self, stop: i32, pick: Pick) -> Option<Action> {
        let (view, who) = (self.view, self.who);
        let Some(map) = view.battle.field.map() else { return self.take_point() };
        if let Some(refuge) = self.refuge() {
            return self.move_to(self.fall_back(map, refuge, pick));
        }
        let rushes_to = self.plan.route.filter(|(_, haste)| match haste {
            Haste::Fighting => false,
            Haste::Rush => !view.is_engaged(who) && self.wait() != Some(Wait::Still),
            Haste::Dash => self.wait() != Some(Wait::Still),
        });
        let rush = rushes_to.and_then(|(zone, _)| moves::rush(view, map, who, zone, pick));
        let takes_cover = self.plan.cautious
            && !self.fighter.moved
            && matches!(self.range, Some(1..))
            && self.has_enemy_within(stop);
        self.move_to(rush.or_else(|| takes_cover.then(|| moves::take_cover(view, map, who, stop, pick))?))
    }

    /// A move toward the enemy or toward its zone, unless it holds back.
    pub(super) fn advance(&self, stop: i32, pick: Pick) -> Option<Action> {
        let (view, who, speed) = (self.view, self.who, self.view.speed(self.who));
        let way = self.way(stop);
        let can_strike = i64::from(way) <= i64::from(speed) * i64::from(view.state.actions - 1);
        let wary = match self.wait() {
            _ if speed == 0 || self.refuge().is_some() => return None,
            Some(Wait::Still) => return None,
            Some(Wait::UntilShot) if !self.is_in_enemy_reach() => return None,
            Some(Wait::ToStrike) if !can_strike => return None,
            Some(wait @ (Wait::Ambush | Wait::Stalk)) if way > speed.saturating_mul(view.state.actions) => {
                return self.move_to(self.hide(view.battle.field.map()?, wait == Wait::Stalk, pick));
            }
            Some(Wait::OneMove) if self.fighter.moved && self.range.is_some() => return None,
            wait => wait.filter(|wait| matches!(wait, Wait::Wary | Wait::OutOfReach)),
        };
        let Some(map) = view.battle.field.map() else {
            // A unit that is in danger already gains nothing by stopping.
            let safe =
                wary.filter(|_| !can_strike).map(|wait| self.safe_paces(wait)).filter(|paces| *paces >= 0);
            let paces = speed.min(way).min(safe.unwrap_or(i32::MAX));
            return (paces > 0).then(|| Action::Move(self.fighter.place + paces));
        };
        self.move_to(self.hunt(map, stop, pick).or_else(|| match wary {
            Some(wait) => self.advance_safely(map, stop, wait == Wait::Wary, pick),
            None => moves::approach(view, map, who, self.zone(), stop, pick),
        }))
    }

    /// How much nearer it must get to the nearest enemy.
    pub(super) fn way(&self, stop: i32) -> i32 {
        self.view.nearest(self.who).map_or(0, |gap| gap - stop)
    }

    /// One unit that stands out in front draws the enemy's blows, and stops its advance short of the rest.
    fn take_point(&self) -> Option<Action> {
        let (view, place) = (self.view, self.fighter.place);
        let (paces, _) = self.plan.point.filter(|(_, last)| view.state.round <= *last)?;
        let side = self.fighter.side();
        let is_level = place == view.state.sides[side].front
            && view.state.in_the_fight(side).any(|(ally, it)| ally != self.who && it.place == place);
        let paces = paces.min(view.speed(self.who)).min(view.nearest(self.who)?);
        (is_level && paces > 0).then_some(Action::Move(place + paces))
    }

    fn wait(&self) -> Option<Wait> {
        self.plan.wait.filter(|(_, last)| self.view.state.round <= *last).map(|(wait, _)| wait)
    }

    pub(super) fn zone(&self) -> Option<char> {
        self.plan.route.map(|(zone, _)| zone)
    }

    fn move_to(&self, square: Option<Square>) -> Option<Action> {
        square.filter(|&square| square != self.fighter.square()).map(|square| Action::Move(square.place()))
    }

    fn is_in_enemy_reach(&self) -> bool {
        let mut enemies = self.view.state.in_the_fight(self.view.enemy_side(self.who));
        enemies.any(|(index, enemy)| self.view.is_within(enemy, self.fighter, self.view.reach(index)))
    }

    /// On the line, how far it can go before an enemy can attack it. That is under 0 if one can now.
    fn safe_paces(&self, wait: Wait) -> i32 {
        let view = self.view;
        let room = view.state.in_the_fight(view.enemy_side(self.who)).map(|(index, enemy)| {
            let unit = view.unit(index);
            let run = if wait == Wait::Wary { unit.speed * (unit.ap - 1).max(0) } else { 0 };
            view.gap(self.fighter, enemy) - view.reach(index) - run - 1
        });
        room.min().unwrap_or(0)
    }

    /// Where it falls back to, if it is time to.
    fn refuge(&self) -> Option<(When, Refuge)> {
        let retreat @ (when, _) = self.plan.retreat?;
        let is_due = match when {
            When::Hurt(percent) => self.is_hurt(self.fighter, percent),
            // With two actions, a unit that came out and went back at once would never attack.
            When::LastAction => {
                self.is_time(when, 1)
                    && !(self.fighter.moved && self.unit.ap <= 2)
                    && (self.range.is_some() || self.is_in_enemy_reach())
            }
            when => self.is_time(when, 1),
        };
        is_due.then_some(retreat)
    }
}

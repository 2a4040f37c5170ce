//! When a smart unit moves, and where to. `stop` is the gap at which it stops closing in.

use super::Chooser;
use crate::battle::Action;
use crate::play::moves::{self, Pick};
use model::map::{Map, Square};
use model::scenario::{Haste, Refuge, Wait, When};

impl Chooser<'_> {
    /// A move that comes before attacking.
    #[inline]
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
        let way = view.nearest(who).map_or(0, |gap| gap - stop);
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
            wait => wait.filter(|wait| matches!(wait, Wait::Wary | Wait::OutOfReach) && !can_strike),
        };
        let Some(map) = view.battle.field.map() else {
            // A unit that is in danger already gains nothing by stopping.
            let safe = wary.map(|wait| self.safe_paces(wait)).filter(|paces| *paces >= 0);
            let paces = speed.min(way).min(safe.unwrap_or(i32::MAX));
            return (paces > 0).then(|| Action::Move(self.fighter.place + paces));
        };
        self.move_to(if wary.is_some() && view.state.actions == 1 {
            self.advance_in_shelter(map, pick)
        } else {
            moves::approach(view, map, who, self.zone(), stop, pick)
        })
    }

    /// One unit that stands out in front draws the enemy's blows, and stops its advance short of the rest.
    fn take_point(&self) -> Option<Action> {
        let (view, place) = (self.view, self.fighter.place);
        let (paces, _) = self.plan.point.filter(|(_, last)| view.state.round <= *last)?;
        let side = self.fighter.side;
        let is_level = view.state.in_the_fight(side).all(|(_, it)| it.place <= place)
            && view.state.in_the_fight(side).any(|(ally, it)| ally != self.who && it.place == place);
        let paces = paces.min(view.speed(self.who)).min(view.nearest(self.who)?);
        (is_level && paces > 0).then_some(Action::Move(place + paces))
    }

    fn wait(&self) -> Option<Wait> {
        self.plan.wait.filter(|(_, last)| self.view.state.round <= *last).map(|(wait, _)| wait)
    }

    fn zone(&self) -> Option<char> {
        self.plan.route.map(|(zone, _)| zone)
    }

    pub(super) fn move_to(&self, square: Option<Square>) -> Option<Action> {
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
    fn refuge(&self) -> Option<Refuge> {
        let (when, refuge) = self.plan.retreat?;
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
        is_due.then_some(refuge)
    }

    /// A unit that has reached its zone stays in it.
    fn fall_back(&self, map: &Map, refuge: Refuge, pick: Pick) -> Option<Square> {
        let enemies = self.view.squares(self.view.enemy_side(self.who));
        let mut options = self.view.options(map, self.who, &enemies);
        if let Some(zone) = self.zone().filter(|&zone| self.view.is_in_zone(self.who, zone)) {
            options.keep_nearest_to(map.zone(zone)?);
        }
        if refuge == Refuge::LongRange && !options.keep_firing(self.view.reach(self.who)) {
            return None;
        }
        if refuge != Refuge::LeastExposed {
            options.keep_least_by(|square| -enemies.iter().map(|&it| square.gap(it)).min().unwrap_or(0));
        }
        options.keep_least_exposed();
        Some(moves::settle(&mut options, pick))
    }

    /// The square that is least exposed to the enemies where they stand, and where their next moves may take them.
    fn hide(&self, map: &Map, creeps: bool, pick: Pick) -> Option<Square> {
        let (view, side) = (self.view, self.view.enemy_side(self.who));
        let (enemies, allies) = (view.squares(side), view.squares(side.other()));
        let goal = view.battle.sides[side].goal.take.and_then(|take| map.zone(take.zone));
        let mut threats = enemies.clone();
        for (enemy, _) in view.state.in_the_fight(side) {
            let mut next = view.options(map, enemy, &allies);
            match goal {
                Some(zone) => next.keep_nearest_to(zone),
                None => next.keep_nearest_to_enemies(),
            }
            threats.extend(next.iter().next());
        }
        let mut options = view.options(map, self.who, &enemies);
        options.face(&threats);
        options.keep_least_exposed();
        options.face(&enemies);
        match self.zone() {
            Some(zone) => options.keep_nearest_to(map.zone(zone)?),
            None if creeps && !enemies.is_empty() => options.keep_nearest_to_enemies(),
            None => {}
        }
        Some(moves::settle(&mut options, pick))
    }

    /// Of the least exposed squares, the one that gets it furthest on its way.
    fn advance_in_shelter(&self, map: &Map, pick: Pick) -> Option<Square> {
        let enemies = self.view.squares(self.view.enemy_side(self.who));
        let mut options = self.view.options(map, self.who, &enemies);
        options.keep_least_exposed();
        match self.zone() {
            Some(zone) if self.view.is_in_zone(self.who, zone) => return None,
            Some(zone) => options.keep_nearest_to(map.zone(zone)?),
            None => options.keep_nearest_to_enemies(),
        }
        Some(moves::settle(&mut options, pick))
    }
}

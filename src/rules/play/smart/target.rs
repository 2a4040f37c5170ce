//! Whom a smart unit attacks.

use super::Chooser;
use crate::battle::{Action, Fighter, Scene};
use crate::play::moves::Pick;
use model::SideId;
use model::scenario::{Aim, Spend};

impl Chooser<'_> {
    /// An attack on an enemy within `reach`, with a special attack that it does not save, or else the plain one.
    pub(super) fn attack(&self, reach: i32, pick: Pick) -> Option<Action> {
        let (view, range) = (self.view, self.range.filter(|_| !self.holds_fire)?);
        let target = if self.plan.aim == Aim::Weakest && range <= reach && !self.ranks_enemies() {
            let known = self.weakest.filter(|enemy| !view.fighter(*enemy).leads);
            known.or_else(|| {
                view.weakest(view.enemy_side(self.who), |_, it| view.is_candidate(self.fighter, range, it))
            })?
        } else {
            self.target(pick, |enemy| {
                view.gap(self.fighter, enemy) <= reach && view.is_candidate(self.fighter, range, enemy)
            })?
        };
        let gap = view.gap(self.fighter, view.fighter(target));
        let special = self.specials().find(|(_, range, spend)| gap <= *range && *spend == Spend::default());
        Some(Action::Attack { target, arm: special.map_or_else(|| view.plain_arm(self.who, gap), |it| it.0) })
    }

    fn ranks_enemies(&self) -> bool {
        self.plan.prefers || self.plan.priorities.iter().any(|priority| *priority != 0)
    }

    fn target(&self, pick: Pick, is_candidate: impl Fn(&Fighter) -> bool) -> Option<usize> {
        let (view, plan, side) = (self.view, self.plan, self.view.enemy_side(self.who));
        let is_ranked = self.ranks_enemies();
        let rank = |index, enemy: &Fighter| if is_ranked { self.rank(index, enemy) } else { 0 };
        if plan.aim != Aim::Random {
            return self
                .best(side, |index, it| is_candidate(it).then(|| rank(index, it) + self.appeal(index, it)));
        }
        let candidates = view.state.in_the_fight(side).filter(|(_, enemy)| is_candidate(enemy));
        let highest = candidates.clone().map(|(index, enemy)| rank(index, enemy)).max()?;
        let mut equals = candidates.filter(|(index, enemy)| rank(*index, enemy) == highest);
        equals.nth(pick(equals.clone().count())).map(|(index, _)| index)
    }

    /// Of those in the fight that have a worth, the one with the highest, and of equals the weakest.
    pub(super) fn best(&self, side: SideId, worth: impl Fn(usize, &Fighter) -> Option<i64>) -> Option<usize> {
        let keys = self.view.state.in_the_fight(side).filter_map(|(index, it)| {
            let weakness = i128::from(it.strength()) << 16 | index as i128;
            Some(i128::from(-worth(index, it)?) << 64 | weakness)
        });
        keys.min().map(|key| usize::from(key as u16))
    }

    /// The priority and the `prefer` of an enemy, in bits above any [`Self::appeal`].
    #[inline]
    fn rank(&self, index: usize, enemy: &Fighter) -> i64 {
        let prefer = self.unit.prefer.as_ref().filter(|_| self.plan.prefers);
        let preferred = prefer.map_or(0, |it| self.view.value(it, &Scene::facing(self.who, index)));
        (i64::from(self.plan.priorities[enemy.unit(self.view.battle).group]) << 60)
            + (i64::from(preferred) << 27)
    }

    /// From 0 to under 2^27.
    #[inline]
    fn appeal(&self, index: usize, enemy: &Fighter) -> i64 {
        const MOST: i64 = (1 << 27) - 1;
        let (gap, left) = (self.view.gap(self.fighter, enemy), enemy.health + enemy.armor);
        let share = || {
            let way = if gap == 0 {
                0
            } else {
                1 + usize::from(
                    self.view.bearing(self.view.combatant(index), self.view.combatant(self.who)).cover > 0,
                )
            };
            let harm = self.harm.attack[usize::from(self.fighter.unit)][usize::from(enemy.unit)][way];
            (harm as f32 / left as f32).min(16.0) * 1024.0
        };
        match self.plan.aim {
            Aim::Weakest | Aim::Random => 0,
            Aim::Leader => enemy.leads.into(),
            Aim::Nearest => MOST - i64::from(gap),
            Aim::Toughest => left.into(),
            Aim::Softest => share() as i64,
            Aim::Payoff => MOST.min((share() * self.might(enemy) as f32) as i64),
        }
    }

    /// The harm that a unit of either side does in a turn.
    pub(super) fn might(&self, fighter: &Fighter) -> i32 {
        self.harm.turn[usize::from(fighter.side != self.fighter.side)][usize::from(fighter.unit)]
    }
}

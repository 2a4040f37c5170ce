//! The rules of a map. There, a fighter's place is a [`Square`].

use super::squares;
use super::state::Fighter;
use super::view::View;
use model::SideId;
use model::map::{Map, Options, Square, Squares};
use model::scenario::Take;

/// In a key that orders targets, it puts those at gap 0 first.
const NOT_ENGAGED: u64 = 1 << 62;

impl Fighter {
    #[inline]
    pub fn square(&self) -> Square {
        Square::at(self.place)
    }
}

impl<'a> View<'a> {
    #[inline]
    pub fn square(self, who: usize) -> Square {
        self.fighter(who).square()
    }

    /// Where those of a side who are in the fight stand.
    #[inline(always)]
    pub fn squares(self, side: SideId) -> Squares {
        let (first, end) = self.state.sides[side].fighters;
        squares::list_standing(self.state.fighters[first..end].iter().map(|it| (it.square(), it.fights())))
    }

    /// The same for both sides.
    pub(super) fn taken(self) -> Squares {
        squares::list_standing(self.state.fighters.iter().map(|it| (it.square(), it.fights())))
    }

    #[inline]
    pub fn is_in_zone(self, who: usize, zone: char) -> bool {
        self.battle.field.map().is_some_and(|map| map.grid().sign(self.square(who)) == zone)
    }

    /// The free squares that a unit can get to, and its own. `enemies` are the other side's [`Self::squares`].
    #[inline(always)]
    pub fn options<'b>(self, map: &'b Map, who: usize, enemies: &'b [Square]) -> Options<'b> {
        Options::new(map, self.square(who), self.speed(who), &self.squares(self.fighter(who).side), enemies)
    }

    /// Whether an ally has the enemy within reach, from a right angle or more away.
    pub(super) fn flanks(self, map: &Map, who: usize, enemy: usize) -> bool {
        let (own, enemy) = (self.square(who), self.square(enemy));
        // A unit is never at a right angle to itself.
        self.state.among(self.state.sides[self.fighter(who).side].fighters).any(|(ally, fighter)| {
            let square = fighter.square();
            fighter.fights() & enemy.is_between(own, square)
                && square.gap(enemy) <= self.reach(ally)
                && map.in_sight(enemy, square)
        })
    }

    pub(super) fn sees_enemy_within(self, map: &Map, who: usize, range: i32) -> bool {
        let (here, mut enemies) =
            (self.square(who), self.state.among(self.state.sides[self.enemy_side(who)].fighters));
        enemies.any(|(_, enemy)| {
            enemy.fights() & (here.gap(enemy.square()) <= range) && map.in_sight(here, enemy.square())
        })
    }

    /// In one pass: the unit's [`Self::attack_range`], and the [weakest](Self::weakest) enemy within that,
    /// whether or not it is screened.
    #[inline(always)]
    pub fn weakest_in_range(self, map: &Map, who: usize) -> Option<(i32, usize)> {
        self.weakest_in_range_but(map, who, None)
    }

    /// The same, as if one enemy were away.
    #[inline(always)]
    pub fn weakest_in_range_but(self, map: &Map, who: usize, away: Option<Square>) -> Option<(i32, usize)> {
        let (here, reach) = (self.square(who), self.reach(who));
        let (sight, (first, end)) = (map.sight(here), self.state.sides[self.enemy_side(who)].fighters);
        let enemies = &self.state.fighters[first..end];
        let least = match sight.gaps() {
            Some(gap_to) => least_key(enemies, away, reach, gap_to),
            None => least_key(enemies, away, reach, |square| {
                Some(here.gap(square)).filter(|&gap| gap <= reach && sight.sees(square)).unwrap_or(i32::MAX)
            }),
        };
        let range = if least < NOT_ENGAGED { 0 } else { reach };
        self.with_strength(least).map(|target| (range, target))
    }

    /// Whether a side has a unit in the fight in a zone, and the other side has none. The summoned do not count.
    pub(super) fn holds_zone(self, side: SideId, Take { zone, by, .. }: Take) -> bool {
        let there = |side| {
            self.state.in_the_fight(side).filter(|(who, it)| !it.is_summoned && self.is_in_zone(*who, zone))
        };
        there(side).any(|(who, _)| by.is_none_or(|group| self.unit(who).group == group))
            && there(side.other()).next().is_none()
    }
}

/// Of the enemies within reach. Who is in reach cannot be foreseen, so a branch here would be slow.
#[inline(always)]
fn least_key(enemies: &[Fighter], away: Option<Square>, reach: i32, gap_to: impl Fn(Square) -> i32) -> u64 {
    let mut least = u64::MAX;
    for enemy in enemies {
        let gap = gap_to(enemy.square());
        let key = enemy.strength() | if gap > 0 { NOT_ENGAGED } else { 0 };
        let is_there = enemy.fights() & away.is_none_or(|away| away.place() != enemy.place);
        least = least.min(key | u64::from(is_there & (gap <= reach)).wrapping_sub(1));
    }
    least
}

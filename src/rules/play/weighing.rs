//! On a map: a unit that scores each square that it can get to, its own included, and takes the best.

use super::moves::{self, Pick};
use crate::battle::{Action, Fighter, View};
use model::SideId;
use model::map::{Map, Patch, Scores, Square, Zone};
use model::scenario::{Concern, Decision, Harm, Unit, Weights};
use smallvec::SmallVec;

/// Only so many enemies count, the nearest first.
const MOST_ENEMIES: usize = 8;
/// Harms are halved until that of a usual turn has so many bits, and then none counts for more than the most.
/// So a score fits an `i32` in a game of any size of numbers.
const HARM_BITS: u32 = 7;
const MOST_HARM: i32 = 1 << 12;

/// The harm of an attack, and the squares from which it can be made.
type Shots = SmallVec<[(i32, Patch); 2 * MOST_ENEMIES]>;

struct Weigher<'a> {
    view: View<'a>,
    who: usize,
    fighter: &'a Fighter,
    unit: &'a Unit,
    harm: &'a Harm,
    map: &'a Map,
    weights: Weights,
    /// The gap up to which it wants to attack.
    reach: i32,
    halvings: u32,
    /// Where its side stands.
    allies: &'a [Square],
}

/// Mostly it attacks first and moves last, since it is attacked where it ends its turn.
pub fn choose(
    view: View,
    map: &Map,
    who: usize,
    weights: Weights,
    attack: &dyn Fn(Pick) -> Option<Action>,
    pick: Pick,
) -> Action {
    let (fighter, unit) = (view.fighter(who), view.unit(who));
    let reach = view.decide(who, Decision::CloseTo).unwrap_or(i32::MAX).clamp(0, view.reach(who));
    let may_move_first = weights[Concern::Early as usize] > 0 && !fighter.moved;
    if view.state.actions > 1
        && !may_move_first
        && view.has_enemy_within(who, reach)
        && let Some(attack) = attack(pick)
    {
        return attack;
    }
    let harm = view.battle.sides[fighter.side].harm.as_ref().expect("weights come with harm");
    let (allies, enemies) = (&view.squares(fighter.side), view.squares(fighter.side.other()));
    let halvings = (i32::BITS - harm.usual_turn.leading_zeros()).saturating_sub(HARM_BITS);
    let weigher = Weigher { view, who, fighter, unit, harm, map, weights, reach, halvings, allies };
    let mut options = view.options(map, who, &enemies);
    options.keep_best(|scores| weigher.score(scores));
    match moves::settle(&mut options, pick) {
        square if square != fighter.square() => Action::Move(square.place()),
        _ => attack(pick).unwrap_or(Action::End),
    }
}

impl Weigher<'_> {
    fn score(&self, scores: &mut Scores) {
        let (Self { view, fighter, who, .. }, here) = (self, self.fighter.square());
        let mut enemies = SmallVec::<[_; 16]>::new();
        view.state.in_the_fight(fighter.side.other()).for_each(|enemy| enemies.push(enemy));
        let weakest = enemies.iter().map(|(_, enemy)| enemy.strength()).min().unwrap_or(0);
        if enemies.len() > MOST_ENEMIES {
            enemies.sort_unstable_by_key(|(_, enemy)| nearness(enemy.square(), here));
            enemies.truncate(MOST_ENEMIES);
        }
        let mut shots = Shots::new();
        for &(index, enemy) in &enemies {
            let seen = scores.seen_by(enemy.square());
            self.fear(scores, index, enemy, seen);
            self.aim(scores, enemy, seen[0] | seen[1] | seen[2], &mut shots, weakest);
        }
        self.take_best_shots(scores, &mut shots);
        scores.add(scores.square(here), self.worth(Concern::Rest) / 2);
        for (_, ally) in view.state.in_the_fight(fighter.side).filter(|(ally, _)| ally != who) {
            let auras = ally.unit(view.battle).auras.iter().chain(&self.unit.auras);
            for radius in auras.filter_map(|aura| aura.radius) {
                scores.add(scores.near(ally.square(), radius), self.worth(Concern::Aura) / 2);
            }
        }
        if let Some(nearest) = nearest(enemies.iter().map(|(_, enemy)| enemy.square()), here) {
            scores.add_for_steps_to(nearest, -self.worth(Concern::Enemy) / 8);
        }
        if let Some(zone) = self.goal(fighter.side).or_else(|| self.goal(fighter.side.other())) {
            scores.add_for_steps_to_zone(zone, -self.worth(Concern::Zone) / 8);
        }
    }

    /// Takes off the harm of an enemy's next turn. One that has nobody else to attack is expected to move first.
    fn fear(&self, scores: &mut Scores, index: usize, enemy: &Fighter, seen: [Patch; 3]) {
        let Self { view, fighter, .. } = self;
        let (reach, speed) = (view.reach(index), view.speed(index));
        if !scores.is_near(enemy.square(), reach.saturating_add(speed)) {
            return;
        }
        let taken = self.turn_against(enemy, fighter);
        let mut threat = taken.map(|harm| harm * self.weight(Concern::Danger));
        let other = view.weakest_in_range_but(self.map, index, Some(fighter.square()));
        let other = other.map(|(_, other)| view.fighter(other));
        if other.is_none_or(|other| other.strength() > fighter.strength() && !fighter.leads) {
            let spared = other.map_or(0, |other| {
                let cover = self.map.cover(other.square(), enemy.square());
                self.turn_against(enemy, other)[1 + cover as usize] * self.frailty(other)
            });
            let (frailty, weight) = (self.frailty(fighter), self.weight(Concern::Marked));
            threat = std::array::from_fn(|way| threat[way] + (taken[way] * frailty - spared) / 4 * weight);
        }
        threaten(scores, enemy.square(), reach, seen, threat);
        if other.is_none() {
            let next = self.next_square(enemy, speed);
            let threat = taken.map(|harm| harm * self.weight(Concern::Approach));
            threaten(scores, next, reach, scores.seen_by(next), threat);
        }
    }

    /// The harm of an enemy's turn: in melee, and against no, light and heavy cover.
    fn turn_against(&self, enemy: &Fighter, target: &Fighter) -> [i32; 4] {
        let Self { view, harm, .. } = self;
        let (attack, actions) =
            (harm.taken[usize::from(enemy.unit)][usize::from(target.unit)], enemy.unit(view.battle).ap);
        self.by_cover(attack.map(|harm| harm.saturating_mul(actions)))
    }

    /// Scales a measured harm, and puts light cover halfway between none and heavy.
    fn by_cover(&self, harms: [i32; 3]) -> [i32; 4] {
        let [melee, open, covered] = harms.map(|harm| (harm >> self.halvings).min(MOST_HARM));
        [melee, open, open.midpoint(covered), covered]
    }

    /// 4 for a unit that is whole, 8 for one that has half left, and so on.
    fn frailty(&self, fighter: &Fighter) -> i32 {
        let unit = fighter.unit(self.view.battle);
        (4 * (unit.health + unit.armor) / (fighter.health + fighter.armor).max(1)).min(64)
    }

    /// It is expected to make for the zone that it must take, or else for the nearest of this side.
    fn next_square(&self, enemy: &Fighter, speed: i32) -> Square {
        let from = enemy.square();
        let target = self.goal(enemy.side).map(|zone| zone.squares[0]);
        let target = target.or_else(|| nearest(self.allies.iter().copied(), from));
        target.map_or(from, |target| self.map.toward(from, target, speed))
    }

    /// Lists its attacks on an enemy. The enemy's cover is taken to be the same against every square.
    fn aim(&self, scores: &mut Scores, enemy: &Fighter, seen: Patch, shots: &mut Shots, weakest: u64) {
        let (Self { fighter, harm, .. }, square) = (self, enemy.square());
        let (firing, close) = (seen & scores.near(square, self.reach), scores.near(square, 0));
        if firing.is_empty() {
            return;
        }
        let harms = self.by_cover(harm.attack[usize::from(fighter.unit)][usize::from(enemy.unit)]);
        let ranged = harms[1 + self.map.cover(square, fighter.square()) as usize];
        for shot in [(harms[0], firing & close), (ranged, firing & !close)] {
            if !shot.1.is_empty() {
                shots.push(shot);
            }
        }
        if enemy.strength() == weakest {
            scores.add(firing, self.worth(Concern::Focus) / 2);
        }
    }

    /// Adds the best attack from each square, for the actions that it would have left and for its next turn.
    fn take_best_shots(&self, scores: &mut Scores, shots: &mut Shots) {
        let Self { view, fighter, unit, who, .. } = self;
        let now = if view.allows(*who, Decision::AttackIf) { self.weight(Concern::Attack) } else { 0 };
        let weight =
            now * (view.state.actions - 1).min(16) + 2 * self.weight(Concern::Position) * unit.ap.min(16);
        let (own, mut left) = (scores.square(fighter.square()), !Patch::EMPTY);
        shots.sort_unstable_by_key(|(harm, _)| -harm);
        for &(harm, squares) in &*shots {
            scores.add(squares & left, harm * weight);
            scores.add(squares & left & own, harm * now);
            left = left & !squares;
        }
    }

    fn goal(&self, side: SideId) -> Option<&Zone> {
        self.map.zone(self.view.battle.sides[side].goal.take?.zone)
    }

    fn weight(&self, concern: Concern) -> i32 {
        self.weights[concern as usize].into()
    }

    /// Of a concern that is no harm. It goes by the harm of a usual turn, so that weights suit any game.
    fn worth(&self, concern: Concern) -> i32 {
        self.weight(concern) * (self.harm.usual_turn >> self.halvings)
    }
}

/// Takes a harm off the squares that an enemy has within reach.
#[inline(always)]
fn threaten(scores: &mut Scores, from: Square, reach: i32, seen: [Patch; 3], [melee, ranged @ ..]: [i32; 4]) {
    let (reached, close) = (scores.near(from, reach), scores.near(from, 0));
    if !reached.is_empty() {
        scores.add(close & seen[0], -melee / 2);
        for (squares, harm) in seen.into_iter().zip(ranged) {
            scores.add(squares & reached & !close, -harm / 2);
        }
    }
}

fn nearest(squares: impl Iterator<Item = Square>, to: Square) -> Option<Square> {
    squares.min_by_key(|square| nearness(*square, to))
}

/// Equals go by their squares and not by their indices, which the exact engine reorders.
fn nearness(square: Square, to: Square) -> i32 {
    square.distance(to) << 16 | square.place()
}

//! When the current unit moves. The choice of a square is the rules' own, and is made lane by lane.

use super::{gap, in_lane};
use crate::battle::Fight;
use crate::battle::abilities::view;
use crate::battle::state::SideState;
use crate::vector::{Lanes, Mask, SetBits, Width};
use fearless_simd_macros::simd;
use model::map::{Map, Square, Squares, WITHOUT_COVER};
use model::scenario::Decision;
use model::spec::{Stance, Tactic};
use rules::battle::{Action, squares};
use rules::play::{Mover, Pick};
use smallvec::SmallVec;

const NO_REACH: i32 = -1;

/// One of a [`Mover`]'s choices, given the gap at which it stops.
type Choice = fn(&Mover, i32, Pick) -> Option<Action>;

/// What the current unit sees.
#[derive(Clone, Copy)]
pub struct Outlook<W: Width> {
    /// The least gap to an enemy in sight, which is past any reach where there is none.
    pub nearest: Lanes<W>,
    lacks_cover: Mask<W>,
}

/// The moves that have been chosen so far.
struct Moves<W: Width> {
    squares: Lanes<W>,
    /// 0 where there is none.
    paces: Lanes<W>,
    go_round: Mask<W>,
}

impl<W: Width, const RICH: bool> Fight<'_, '_, W, RICH> {
    /// Notes how close each enemy that the current unit sees is. It need not see those that make no difference.
    #[simd]
    #[inline(never)]
    pub fn look(&mut self, lanes: Mask<W>, map: &Map, reach: Lanes<W>) -> Outlook<W> {
        let (setup, who) = (self.own.setup, &self.own.current);
        let mut horizon =
            setup.squads.stance.at(who.kind()).eq(Stance::Cautious as i32).select(W::MAX, reach);
        if setup.abilities.decides(Decision::CloseTo) || !setup.abilities.saved.is_empty() {
            horizon.set(lanes, W::MAX);
        }
        let mut sights = [None; 32];
        for lane in SetBits(lanes.bits()) {
            sights[lane % 32] = Some(map.sight(who.square(lane)));
        }
        let mut outlook =
            Outlook { nearest: Lanes::splat(lanes.width(), W::MAX), lacks_cover: Mask::none(lanes.width()) };
        for row in 0..self.enemy.units.len() {
            let enemy = &self.enemy.rows()[row];
            let mut gap = gap(who.advance, enemy.advance);
            let matters = lanes & enemy.fights() & gap.le(horizon);
            let exposure =
                matters.map(|lane| sights[lane % 32].map_or(0, |it| it.exposure_to(enemy.square(lane))));
            gap.set(exposure.eq(0), W::MAX);
            self.enemy.units.note_gap(row, gap);
            outlook.nearest = outlook.nearest.min(gap);
            outlook.lacks_cover |= exposure.eq(WITHOUT_COVER);
        }
        outlook
    }

    /// It moves, uses a saved attack or ends its turn. Gives the lanes in which it is to attack instead.
    #[simd]
    #[inline(never)]
    pub fn deliberate_on_map(
        &mut self,
        lanes: Mask<W>,
        map: &Map,
        outlook: Outlook<W>,
        reach: Lanes<W>,
    ) -> Mask<W> {
        let (setup, nearest, mut who) = (self.own.setup, outlook.nearest, self.own.current.copy(None));
        let (zero, stance) = (Lanes::splat(lanes.width(), 0), setup.squads.stance.at(who.kind()));
        let mut view = view!(self, &who, &who, true, None);
        let stop = view.decision(lanes, Decision::CloseTo, reach).max(0).min(setup.distance);
        let may_advance =
            stance.ne(Stance::Hold as i32) & view.decision(lanes, Decision::AdvanceIf, zero + 1).ne(0);
        let may_attack = view.decision(lanes, Decision::AttackIf, zero + 1).ne(0);
        let (hurries, is_there) = (lanes & nearest.gt(0), nearest.le(stop));
        let rushes = hurries & may_advance & stance.eq(Stance::Rush as i32);
        let advances = lanes & may_advance & !is_there;
        let closes = advances & setup.abilities.closes.at(who.kind()).gt(0);
        let takes_cover = hurries
            & is_there
            & outlook.lacks_cover
            & stance.eq(Stance::Cautious as i32)
            & !who.marks.has(setup.marks.moved);

        let mut moves = Moves { squares: who.advance, paces: zero, go_round: Mask::none(lanes.width()) };
        let advance: Choice = |it, stop, pick| it.advance(stop, pick);
        self.choose(rushes, map, stop, &mut moves, |it, _, pick| it.rush(pick));
        self.choose(closes, map, stop, &mut moves, advance);
        self.choose(takes_cover, map, stop, &mut moves, |it, stop, pick| it.take_cover(stop, pick));
        let stays = lanes & may_attack & moves.paces.eq(0);
        let has_attacked = self.use_any_saved(stays, nearest, reach);
        self.choose(advances & !closes & !has_attacked, map, stop, &mut moves, advance);

        let attacks = stays & !has_attacked & nearest.le(reach);
        if setup.marks.going_round != 0 {
            who = self.own.current.copy(None);
            self.own.unmark(attacks | has_attacked | moves.paces.gt(0), &mut who, setup.marks.going_round);
            self.own.mark(moves.go_round, &mut who, 0, setup.marks.going_round);
        }
        let others = lanes & !has_attacked & !attacks;
        if others.any() {
            let speed = self.speed(others);
            self.make_move(others, speed, moves.paces, others.then(moves.squares - who.advance));
        }
        attacks
    }

    /// Asks in those of the lanes that have no move yet.
    #[simd]
    fn choose(&mut self, lanes: Mask<W>, map: &Map, stop: Lanes<W>, moves: &mut Moves<W>, choice: Choice) {
        let lanes = lanes & moves.paces.eq(0);
        if !lanes.any() {
            return;
        }
        let (setup, speeds, kinds) = (self.own.setup, self.speed(lanes), self.own.current.kind());
        let (reaches, going_round) = (self.reaches_of_flankers(lanes), self.own.going_round(lanes));
        let (who, allies, enemies) = (&self.own.current, self.own.rows(), self.enemy.rows());
        let mut room = SmallVec::<[Square; 64]>::from_elem(Square::default(), allies.len() + enemies.len());
        let (for_allies, for_enemies) = room.split_at_mut(allies.len());
        let (mut squares, mut paces, mut go_round) = (moves.squares.scalars(), moves.paces.scalars(), 0);
        let (mut on_a_way_round, mut flankers) = (Squares::new(), SmallVec::<[(Square, i32); 32]>::new());
        for lane in SetBits(lanes.bits()) {
            on_a_way_round.clear();
            for (ally, _) in going_round.iter().filter(|(_, lanes)| lanes >> lane & 1 == 1) {
                on_a_way_round.push(allies[*ally].square(lane));
            }
            let (here, mut own_reach) = (who.square(lane), None);
            flankers.clear();
            for (ally, reach) in allies.iter().zip(&reaches) {
                match (ally.square(lane), reach.get(lane)) {
                    (_, NO_REACH) => {}
                    (square, reach) if square == here => own_reach = Some(reach),
                    flanker => flankers.push(flanker),
                }
            }
            let mover = Mover {
                map,
                plan: &setup.side.units[kinds.get(lane) as usize].plan,
                here,
                speed: speeds.get(lane),
                allies: squares::of_standing(in_lane(allies, lane), for_allies),
                enemies: squares::of_standing(in_lane(enemies, lane), for_enemies),
                going_round: &on_a_way_round,
                flank: own_reach.map(|reach| (reach, &flankers[..])),
            };
            let action = choice(&mover, stop.get(lane), &mut |count| self.dice.random.pick(count));
            let Some(Action::Move(place) | Action::GoRound(place)) = action else { continue };
            let steps = |_| squares::steps(map, here, Square::at(place), mover.speed, mover.enemies);
            squares.set(lane, place as i16);
            paces.set(lane, setup.memory.paces.as_ref().map_or(1, steps) as i16);
            go_round |= u64::from(action == Some(Action::GoRound(place))) << lane;
        }
        (moves.squares, moves.paces) = (squares.lanes(lanes.width()), paces.lanes(lanes.width()));
        moves.go_round |= Mask::from_bits(lanes.width(), go_round);
    }

    /// By row, where the current unit is under a flank order and that one is in the fight. Empty if none is.
    #[inline(always)]
    fn reaches_of_flankers(&mut self, lanes: Mask<W>) -> SmallVec<[Lanes<W>; 16]> {
        let mut reaches = SmallVec::new();
        if let Some((flanks, _)) = self.own.squads.order(self.own.current.kind(), Tactic::Flank)
            && (lanes & flanks).any()
        {
            for ally in self.own.rows() {
                let reach = view!(self, ally, ally, true, None).reach::<RICH>();
                reaches.push((flanks & ally.fights()).select(reach, NO_REACH));
            }
        }
        reaches
    }
}

impl<W: Width> SideState<'_, W> {
    /// The rows that keep to a way round, each with the bits of the lanes in which it does.
    #[inline(always)]
    fn going_round(&self, lanes: Mask<W>) -> SmallVec<[(usize, u64); 8]> {
        let mut found = SmallVec::new();
        for (row, who) in self.rows().iter().enumerate() {
            let lanes = lanes & who.fights() & who.marks.has(self.setup.marks.going_round);
            if lanes.any() {
                found.push((row, lanes.bits()));
            }
        }
        found
    }
}

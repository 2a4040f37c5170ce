//! Which states have one future. The exact engine drops from each what can no longer matter, and compares the rest.

use super::fight::when;
use super::state::{Fate, Fighter, Lull, SideState, SquadState, State};
use crate::Phase;
use model::scenario::Battle;
use std::hash::{Hash, Hasher};

impl State {
    pub fn forget(&mut self, battle: &Battle) {
        let over = self.phase == Phase::Over;
        self.round = when(battle.memory.round && !over, self.round);
        for who in 0..self.fighters.len() {
            let fighter = &mut self.fighters[who];
            fighter.moved &= battle.memory.moved;
            fighter.has_attacked &= self.hiding.is_some();
            let may_get_up = battle.memory.revives && fighter.fate == Fate::Down;
            if over || !matches!(fighter.fate, Fate::InTheFight | Fate::Waiting) && !may_get_up {
                let Fighter { unit, squad, group, side, leads, is_summoned, fate, rank, health, .. } =
                    *fighter;
                let health = when(fighter.fights(), health);
                *fighter = Fighter {
                    unit,
                    squad,
                    group,
                    side,
                    leads,
                    is_summoned,
                    fate,
                    rank,
                    health,
                    ..Fighter::default()
                };
                self.rows().into_iter().for_each(|slots| slots.clear_row(who));
            }
        }
        if over {
            (self.turn, self.hiding, self.lull) = Default::default();
            self.sides.iter_mut().for_each(|side| side.held = 0);
            self.shared.clear();
            self.squads.fill(SquadState::default());
        }
        self.sort_copies();
    }

    /// Copies of a unit differ in nothing but their states, so they can stand in the order of their ranks. Those
    /// that are summoned cannot, since the first is taken first.
    fn sort_copies(&mut self) {
        let is_out_of_order = |a: &Fighter, b: &Fighter| {
            (a.side, a.unit) == (b.side, b.unit) && a.rank > b.rank && !a.is_summoned
        };
        while let Some(who) = self.fighters.windows(2).position(|pair| is_out_of_order(&pair[0], &pair[1])) {
            self.turn_order.swap(self.fighters[who].rank.into(), self.fighters[who + 1].rank.into());
            self.fighters.swap(who, who + 1);
            self.rows().into_iter().for_each(|slots| slots.swap_rows(who, who + 1));
        }
    }
}

/// It packs a state into few words, and loses nothing but what follows from the rest. Every field is named, so
/// that a new one cannot be overlooked.
impl Hash for State {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let Self {
            fighters,
            turn_order: _,
            sides,
            squads,
            uses,
            this_round,
            timers,
            givers,
            counters,
            shared,
            phase,
            round,
            turn,
            actions,
            lull,
            hiding,
            ending,
        } = self;
        let mut write = |high: i32, low: i32| {
            hasher.write_u64(u64::from(high.cast_unsigned()) << 32 | u64::from(low.cast_unsigned()))
        };
        for &Fighter {
            conditions,
            health,
            armor,
            place,
            rank,
            unit: _,
            squad: _,
            group: _,
            paces,
            summoner,
            support: _,
            side: _,
            leads: _,
            is_summoned: _,
            fate,
            sits_out,
            was_pushed,
            rattled,
            moved,
            has_fallen: _,
            has_attacked,
            is_going_round,
        } in fighters
        {
            write(health, armor);
            write(
                place,
                i32::from(rank) << 10
                    | (fate as i32) << 7
                    | bits([
                        paces != 0 || summoner != 0,
                        sits_out,
                        was_pushed,
                        rattled,
                        moved,
                        has_attacked,
                        is_going_round,
                    ]),
            );
            if paces != 0 || summoner != 0 {
                write(paces, summoner.into());
            }
            write((conditions >> 32) as i32, conditions as i32);
        }
        for &SideState {
            held,
            has_revived,
            fighters: _,
            standing: _,
            fielded: _,
            lost: _,
            tiers: _,
            loss: _,
        } in sides
        {
            write(held, has_revived.into());
        }
        for &SquadState { medkits, order, fighters: _, standing: _, is_led: _, cover: _ } in squads {
            write(medkits, order.0 as i32);
        }
        for slots in [uses, this_round, timers, givers, counters, shared] {
            slots.values().iter().for_each(|value| write(0, (*value).into()));
        }
        let hiding = hiding.map_or(0, |it| bits([true, it.has_moved, it.has_attacked]));
        let ending =
            ending.map_or(0, |it| (it.how as i32 + 1) << 2 | it.winner.map_or(2, |side| side as i32));
        write(*round, *actions);
        write(*turn as i32, ending << 6 | hiding << 3 | (*phase as i32) << 1);
        match *lull {
            Lull::None => {}
            Lull::Since(gap) => write(1, gap),
            Lull::Stalled => write(2, 0),
        }
    }
}

#[inline]
fn bits<const N: usize>(flags: [bool; N]) -> i32 {
    flags.into_iter().fold(0, |bits, flag| bits << 1 | i32::from(flag))
}

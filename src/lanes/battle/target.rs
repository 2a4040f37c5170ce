//! Whom to attack.

use super::Fight;
use super::abilities::view;
use super::fighter::Fighter;
use crate::vector::{Lanes, Mask, Width};
use fearless_simd_macros::simd;
use model::scenario::Decision;
use model::spec::Targeting;

impl<W: Width, const RICH: bool> Fight<'_, '_, W, RICH> {
    /// Chooses among the enemies at this gap or nearer. As a rule, the screen and the hunt for the leader are
    /// in their keys.
    #[inline(always)]
    pub fn choose_target(&mut self, lanes: Mask<W>, who: &Fighter<W>, gap: Lanes<W>) -> Fighter<W> {
        let advance = self.screen(who, gap);
        self.choose_among(lanes, who, advance)
    }

    /// Gives how far an enemy must have advanced to be at this gap. On a map, those who are not are sheltered instead.
    #[inline(always)]
    pub fn screen(&mut self, who: &Fighter<W>, gap: Lanes<W>) -> Lanes<W> {
        let (is_on_map, zero) = (RICH && self.own.map().is_some(), Lanes::splat(gap.width(), 0));
        let advance = if is_on_map { zero - gap } else { self.own.way(who) - gap };
        if self.enemy.setup.has.changing_shelter {
            self.enemy.units.screen(advance, &self.enemy.setup.squads);
            if RICH && self.own.setup.has.is_taunted {
                self.heed_taunts(advance, who);
            }
        }
        if is_on_map { zero + W::MIN } else { advance }
    }

    /// Of those that have advanced this far, and are not sheltered.
    #[inline(always)]
    pub fn choose_among(&mut self, lanes: Mask<W>, who: &Fighter<W>, advance: Lanes<W>) -> Fighter<W> {
        let (own, enemy) = (&self.own.setup.squads, self.enemy.setup);
        let picks_all = own.common_target == Some(Targeting::Random) && !self.enemy.units.is_alone();
        let mut picks = picks_all.then_some(lanes);
        if enemy.has.changing_shelter {
            let way = own.target.at(who.kind());
            if self.own.setup.abilities.decides(Decision::Prefer) {
                self.towards(true).keep_preferred(lanes, &who.copy(None), advance);
            }
            if own.hunts_leaders {
                self.enemy.units.keep_leaders(way.eq(Targeting::Leader as i32), advance, &enemy.squads);
            }
            picks = Some(lanes & way.eq(Targeting::Random as i32)).filter(|picks| picks.any());
        }
        let mut target = Fighter::blank(lanes.width());
        if !picks_all || enemy.has.screen {
            target = self.enemy.units.weakest(lanes, advance, &self.enemy.current);
        }
        if let Some(picks) = picks {
            self.enemy.units.pick(picks, advance, &mut target, self.dice);
        }
        let place = target.place;
        self.enemy.units.complete::<RICH>(&mut target, place);
        target
    }

    /// Of the candidates that have advanced this far, it shelters all but those with the highest `prefer`.
    #[simd]
    #[inline(never)]
    fn keep_preferred(&mut self, lanes: Mask<W>, who: &Fighter<W>, advance: Lanes<W>) {
        let mut highest = Lanes::splat(lanes.width(), W::MIN);
        for row in 0..self.enemy.units.len() {
            let other = &self.enemy.rows()[row];
            let lanes = lanes & other.key.lt(0) & other.advance.ge(advance);
            let preference = view!(self, who, other, false, None).decision(
                lanes,
                Decision::Prefer,
                Lanes::splat(lanes.width(), 0),
            );
            highest = highest.max(lanes.select(preference, W::MIN));
            self.enemy.preferences[row] = preference;
        }
        for (row, preference) in self.enemy.preferences.iter().enumerate() {
            self.enemy.units.shelter(row, preference.lt(highest));
        }
    }
}

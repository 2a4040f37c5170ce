//! Being pushed, or pulled.

use super::event::Event;
use super::fight::Fight;
use super::squares;
use super::view::View;
use crate::Referee;
use model::scenario::Battle;

impl<T: Referee<Battle>> Fight<'_, T> {
    /// So many paces away from the holder, or below 0 towards it.
    pub(super) fn push(&mut self, holder: usize, who: usize, paces: i32) {
        if paces == 0 || who == holder {
            return;
        }
        let view = self.view();
        let place = match self.battle.field.map() {
            Some(map) => {
                squares::pushed(map, view.square(holder), view.square(who), paces, &view.taken()).place()
            }
            None => view.pushed_on_line(holder, who, paces),
        };
        let from = std::mem::replace(&mut self.fighter_mut(who).place, place);
        self.fighter_mut(who).was_pushed = self.battle.field.map().is_none();
        self.support_after_move(who, from);
        self.tell(Event::Pushed { who, from });
    }
}

impl View<'_> {
    fn pushed_on_line(self, holder: usize, who: usize, paces: i32) -> i32 {
        let (holder, own) = (self.fighter(holder), self.fighter(who));
        let forward = match own.place - holder.place {
            _ if holder.side != own.side => -paces,
            // An ally is pulled no further than to the holder.
            ahead => ahead.signum() * paces.max(-ahead.abs()),
        };
        (own.place + forward).clamp(0, self.furthest_place(who))
    }
}

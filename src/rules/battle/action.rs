//! What a unit may do with an action, and what each choice leads to.

use super::event::Event;
use super::fight::Fight;
use super::formula::Scene;
use super::state::Fate;
use super::view::View;
use crate::Referee;
use model::scenario::{Arm, BLEEDING, Battle, OwnAction};
use model::spec::{At, Occasion, To};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Attack {
        target: usize,
        arm: Arm,
    },
    /// To this place.
    Move(i32),
    /// The same, for a unit that means to keep to a way round.
    GoRound(i32),
    Medkit,
    /// One of its own actions, by its index, on a unit that may be itself.
    Use {
        action: usize,
        on: usize,
    },
    End,
}

impl<'a> View<'a> {
    /// All that the unit whose turn it is may do.
    pub fn legal(self, who: usize) -> Vec<Action> {
        let (mut actions, fighter) = (vec![Action::End], self.fighter(who));
        if let Some(range) = self.attack_range(who) {
            let enemies = self.state.in_the_fight(self.enemy_side(who));
            for (target, enemy) in enemies.filter(|(_, enemy)| self.is_candidate(fighter, range, enemy)) {
                let gap = self.gap(fighter, enemy);
                let arms =
                    self.specials(who).chain([(self.plain_arm(who, gap), self.unit(who).reach(false))]);
                actions.extend(
                    arms.filter(|(arm, range)| {
                        (self.unit(who).weapon(*arm).least_gap..=*range).contains(&gap)
                    })
                    .map(|(arm, _)| Action::Attack { target, arm }),
                );
            }
        }
        for (slot, _) in self.unit(who).plan.saved.iter().filter(|(slot, _)| self.is_loaded(who, *slot)) {
            let targets = self.state.in_the_fight(self.enemy_side(who));
            let targets = targets.filter(|(_, enemy)| self.may_use_saved(who, *slot, enemy));
            actions
                .extend(targets.map(|(target, _)| Action::Attack { target, arm: Arm::Special(*slot as u8) }));
        }
        actions.extend(self.moves(who).into_iter().map(Action::Move));
        actions.extend(self.may_use_medkit(who).then_some(Action::Medkit));
        for (action, own) in self.own_actions(who) {
            let units = (0..self.state.fighters.len()).filter(|on| self.may_use_on(who, own, *on));
            actions.extend(units.map(|on| Action::Use { action, on }));
        }
        actions
    }

    #[inline]
    pub fn may_use_medkit(self, who: usize) -> bool {
        self.squad_state(who).medkits > 0 && !self.is_engaged(who)
    }

    /// Its own actions for which it has the actions and the uses, with their indices.
    #[inline]
    pub fn own_actions(self, who: usize) -> impl Iterator<Item = (usize, &'a OwnAction)> {
        self.unit(who)
            .own_actions()
            .iter()
            .enumerate()
            .filter(move |(_, own)| own.cost <= self.state.actions && self.has_uses(who, &own.entry))
    }

    #[inline]
    pub fn may_use_on(self, who: usize, action: &OwnAction, on: usize) -> bool {
        let (holder, other) = (self.fighter(who), self.fighter(on));
        let fits = match action.at {
            At::Holder => on == who,
            At::Fallen => {
                let can_get_up = other.fate == Fate::Down && !other.is_summoned && !other.sits_out;
                holder.side == other.side && can_get_up && self.is_within(holder, other, action.range)
            }
            At::Ally | At::Enemy => {
                (holder.side == other.side) == (action.at == At::Ally)
                    && other.fights()
                    && self.is_within(holder, other, action.range)
            }
        };
        fits && self.holds(&action.entry.test, &Scene::facing(who, on))
    }
}

impl<T: Referee<Battle>> Fight<'_, T> {
    #[inline(always)]
    pub(super) fn apply(&mut self, action: Action) {
        let who = self.state.actor();
        self.is_acting = true;
        self.state.actions -= i32::from(!matches!(action, Action::Use { .. }));
        if matches!(action, Action::Attack { .. } | Action::Move(_) | Action::GoRound(_)) {
            self.fighter_mut(who).is_going_round = matches!(action, Action::GoRound(_));
        }
        match action {
            Action::Attack { target, arm } => self.attack(who, target, arm),
            Action::Move(place) | Action::GoRound(place) => self.move_to(who, place),
            Action::Medkit => self.use_medkit(who),
            Action::Use { action, on } => self.use_action(who, action, on),
            Action::End => self.stand_still(who),
        }
        if !self.look_for_end() && (self.state.actions == 0 || !self.fighter(who).fights()) {
            self.end_turn(who);
        }
    }

    fn move_to(&mut self, who: usize, place: i32) {
        self.modify(Occasion::Speed, Scene::alone(who), None);
        if self.battle.memory.paces {
            let paces = self.fighter(who).paces + self.paces_to(who, place);
            self.fighter_mut(who).paces = paces.min(self.battle.field.most_paces());
        }
        let from = std::mem::replace(&mut self.fighter_mut(who).place, place);
        self.support_after_move(who, from);
        self.fighter_mut(who).moved = true;
        self.tell(Event::Move { who, from });
        if self.view().is_hidden(who) {
            self.state.hiding.iter_mut().for_each(|hiding| hiding.has_moved = true);
        } else {
            self.watch_move(who);
        }
    }

    fn stand_still(&mut self, who: usize) {
        // Modifiers that took all of its speed have counted, though it has not moved.
        if self.view().speed(who) == 0 && self.unit(who).speed > 0 {
            self.modify(Occasion::Speed, Scene::alone(who), None);
        }
        self.state.actions = 0;
        self.tell(Event::Hold { who });
    }

    fn use_medkit(&mut self, who: usize) {
        let (health, _) = self.restore(who, self.unit(who).heal, 0);
        let fighter = &mut self.state.fighters[who];
        fighter.conditions &= !BLEEDING;
        self.state.squads[usize::from(fighter.squad)].medkits -= 1;
        self.tell(Event::Medkit { who, health });
    }

    fn use_action(&mut self, who: usize, action: usize, on: usize) {
        let Some(abilities) = &self.unit(who).abilities else { return };
        let action = &abilities.actions[action];
        self.state.actions -= action.cost;
        if action.at == At::Enemy || action.entry.to == To::Enemies {
            self.give_away(who);
        }
        self.perform(&action.entry, Scene::facing(who, on));
    }
}

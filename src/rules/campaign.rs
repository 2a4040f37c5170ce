//! One party through a series of stages, with what it carries from each to the next.

use super::battle::{self, Fate};
use super::{check, infiltration};
use model::scenario::{Battle, Campaign, Check, Counter, Goal, Infiltration, Next, Play, Scene};
use model::spec::{Armor, Boxes};

/// A battle's outcomes, in the order of a stage's `exit_of`.
const WIN: usize = 0;
const LOSS: usize = 1;
const DRAW: usize = 2;

#[derive(Clone, Debug, Default)]
pub struct Party {
    pub members: Vec<Member>,
    /// The uses that are spent, by the campaign's counters.
    pub spent: Vec<u16>,
    pub medkits: i32,
    /// Some member has gone down.
    pub had_casualty: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Member {
    pub wounds: i32,
    pub lost_armor: i32,
    pub is_down: bool,
}

/// Where a run has got to.
#[derive(Clone, Copy, Debug)]
pub struct Visit {
    pub stage: usize,
    pub scene: usize,
    pub boxes: Boxes,
}

#[derive(Clone, Copy, Debug)]
pub enum Event {
    Began,
    /// By one of the stage's exits.
    Ended(usize),
    Rested,
}

/// Plays a campaign's scenes, which go by their indices, and watches the party. `None` gives the run up.
pub trait Host<'a> {
    /// Lets `enter` change the state before initiative, and gives the last state.
    fn battle(
        &mut self,
        scene: usize,
        battle: &'a Battle,
        enter: &dyn Fn(&mut battle::State),
    ) -> Option<&battle::State>;

    fn check(&mut self, scene: usize, check: &'a Check) -> Option<check::Outcome>;

    fn infiltration(&mut self, scene: usize, run: &'a Infiltration) -> Option<infiltration::State>;

    fn see(&mut self, party: &Party, visit: Visit, event: Event);
}

/// Plays one run with a fresh party, and says whether it succeeded.
pub fn play<'a>(campaign: &'a Campaign, party: &mut Party, host: &mut dyn Host<'a>) -> Option<bool> {
    party.set_out(campaign);
    let (mut index, mut left) = (0, [None; 2]);
    loop {
        let stage = &campaign.stages[index];
        let boxes = [0, 1].map(|side| left[side].filter(|_| stage.takes[side]));
        let visit = Visit { stage: index, scene: stage.scenes[&boxes], boxes };
        let scene = &campaign.scenes[visit.scene];
        host.see(party, visit, Event::Began);
        left = [None; 2];
        let outcome = match &scene.play {
            Play::Battle(battle, counters) => {
                let last = host.battle(visit.scene, battle, &|state| party.enter(state, counters))?;
                party.leave(battle, last, counters);
                last.winner().map_or(DRAW, |side| if side == 0 { WIN } else { LOSS })
            }
            Play::Unopposed(goal) if party.has_lost(campaign, goal) => LOSS,
            Play::Unopposed(_) => WIN,
            Play::Check(check) => host.check(visit.scene, check)? as usize,
            Play::Infiltration(run) => {
                let last = host.infiltration(visit.scene, run)?;
                left = last.boxes.map(Some);
                last.outcome() as usize
            }
        };
        let exit = stage.exit_of[outcome];
        host.see(party, visit, Event::Ended(exit));
        index = match stage.exits[exit].next {
            Next::Stage(next) => next,
            end => return Some(end == Next::Success),
        };
        party.rest(scene, campaign.medkits);
        host.see(party, visit, Event::Rested);
    }
}

impl Member {
    /// In a stage that gives it this much in full.
    pub fn health(self, full: i32) -> i32 {
        if self.is_down { 0 } else { (full - self.wounds).max(1) }
    }
}

impl Party {
    /// That of all members, in a scene.
    pub fn health(&self, scene: &Scene) -> i32 {
        self.members.iter().zip(&scene.health).map(|(member, full)| member.health(*full)).sum()
    }

    fn set_out(&mut self, campaign: &Campaign) {
        self.members.clear();
        self.members.resize(campaign.scenes[0].health.len(), Member::default());
        self.spent.clear();
        self.spent.resize(campaign.counters, 0);
        (self.medkits, self.had_casualty) = (campaign.medkits, false);
    }

    /// The party is a battle's first squad, and so its first fighters.
    fn enter(&self, state: &mut battle::State, counters: &[Counter]) {
        for (fighter, member) in state.fighters.iter_mut().zip(&self.members) {
            fighter.health = member.health(fighter.health);
            fighter.armor = (fighter.armor - member.lost_armor).max(0);
            if member.is_down {
                fighter.fate = Fate::Down;
            }
        }
        counters.iter().for_each(|it| state.uses[(it.member, it.slot)] = self.spent[it.carried]);
        state.squads[0].medkits = self.medkits;
    }

    fn leave(&mut self, battle: &Battle, state: &battle::State, counters: &[Counter]) {
        for (fighter, member) in state.fighters.iter().zip(&mut self.members) {
            let unit = fighter.unit(battle);
            (member.wounds, member.is_down) = (unit.health - fighter.health, fighter.fate == Fate::Down);
            if battle.combat.armor == Armor::Ablative {
                member.lost_armor = unit.armor - fighter.armor;
            }
            self.had_casualty |= member.is_down;
        }
        counters.iter().for_each(|it| self.spent[it.carried] = state.uses[(it.member, it.slot)]);
        self.medkits = state.squads[0].medkits;
    }

    /// Whether it has lost a battle as that begins.
    fn has_lost(&self, campaign: &Campaign, goal: &Goal) -> bool {
        let down = || campaign.members().zip(&self.members).filter(|(_, member)| member.is_down);
        let most = goal.losses.map_or(usize::MAX, |losses| losses as usize).min(self.members.len());
        down().count() >= most || down().any(|(group, _)| goal.protect == Some(group))
    }

    fn rest(&mut self, Scene { rest, health, .. }: &Scene, medkits: i32) {
        for ((member, full), heal) in self.members.iter_mut().zip(health).zip(&rest.heal) {
            if member.is_down && rest.revive {
                (member.is_down, member.wounds) = (false, full - 1);
            }
            if !member.is_down {
                member.wounds = (member.wounds - heal).max(0);
            }
            if rest.armor {
                member.lost_armor = 0;
            }
        }
        if rest.uses {
            self.spent.fill(0);
        }
        if rest.medkits {
            self.medkits = medkits;
        }
    }
}

//! One party through a series of stages, with what it carries from each to the next.

use super::battle::{self, Fate};
use super::{check, infiltration};
use model::SideId;
use model::scenario::{Battle, Campaign, Carried, Check, Goal, Infiltration, Kept, Next, Play, Scene};
use model::spec::{Armor, Boxes};

/// A battle's outcomes, in the order of a stage's `exit_of`.
const WIN: usize = 0;
const LOSS: usize = 1;
const DRAW: usize = 2;

#[derive(Clone, Debug, Default)]
pub struct Party {
    pub members: Vec<Member>,
    /// The uses that are spent, and the counters that carry: see [`Kept`].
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

/// One run of a campaign.
#[derive(Clone, Debug)]
pub struct Journey {
    pub party: Party,
    /// `None` once it is over.
    pub visit: Option<Visit>,
}

/// How a scene ended: an index into its stage's `exit_of`, and the boxes that an infiltration left.
#[derive(Clone, Copy)]
pub struct Outcome {
    index: usize,
    boxes: Boxes,
}

/// Plays a campaign's scenes. `None` gives the run up.
pub trait Host<'a> {
    /// Lets `enter` change the state before initiative, and gives the last state.
    fn battle(&mut self, battle: &'a Battle, enter: &dyn Fn(&mut battle::State)) -> Option<&battle::State>;

    fn check(&mut self, check: &'a Check) -> Option<check::Outcome>;

    fn infiltration(&mut self, run: &'a Infiltration) -> Option<infiltration::State>;
}

impl Outcome {
    pub fn of_battle(winner: Option<SideId>) -> Self {
        Self::plain(winner.map_or(DRAW, |side| [WIN, LOSS][side]))
    }

    fn plain(index: usize) -> Self {
        Self { index, boxes: [None; 2] }
    }
}

impl Visit {
    fn new(campaign: &Campaign, stage: usize, left: Boxes) -> Self {
        let listed = &campaign.stages[stage];
        let boxes = [0, 1].map(|side| left[side].filter(|_| listed.takes[side]));
        Self { stage, scene: listed.scenes[&boxes], boxes }
    }
}

impl Journey {
    /// At the first stage, with a fresh party.
    pub fn new(campaign: &Campaign) -> Self {
        let party = Party {
            members: vec![Member::default(); campaign.scenes[0].health.len()],
            spent: vec![0; campaign.counters],
            medkits: campaign.medkits,
            had_casualty: false,
        };
        Self { party, visit: Some(Visit::new(campaign, 0, [None; 2])) }
    }

    pub fn play_scene<'a>(
        &mut self,
        campaign: &'a Campaign,
        scene: usize,
        host: &mut dyn Host<'a>,
    ) -> Option<Outcome> {
        let party = &mut self.party;
        Some(match &campaign.scenes[scene].play {
            Play::Battle(battle, counters) => {
                let last = host.battle(battle, &|state| party.enter(battle, state, counters))?;
                party.leave(battle, last, counters);
                Outcome::of_battle(last.winner())
            }
            Play::Unopposed(goal) => Outcome::plain(if party.has_lost(campaign, goal) { LOSS } else { WIN }),
            Play::Check(_, Some(roller)) if party.lacks(campaign, *roller) => {
                Outcome::plain(check::Outcome::PartialFailure as usize)
            }
            Play::Check(check, _) => Outcome::plain(host.check(check)? as usize),
            Play::Infiltration(run) => {
                let last = host.infiltration(run)?;
                Outcome { index: last.outcome() as usize, boxes: last.boxes.map(Some) }
            }
        })
    }

    /// Leaves the stage that it has played. If the run goes on, the party rests.
    pub fn go_on(&mut self, campaign: &Campaign, outcome: Outcome, see: &mut dyn FnMut(&Party, Event)) {
        let Some(visit) = self.visit.take() else { return };
        let stage = &campaign.stages[visit.stage];
        let exit = stage.exit_of[outcome.index];
        see(&self.party, Event::Ended(exit));
        if let Next::Stage(next) = stage.exits[exit].next {
            self.party.rest(&campaign.scenes[visit.scene], campaign.medkits);
            see(&self.party, Event::Rested);
            self.visit = Some(Visit::new(campaign, next, outcome.boxes));
        }
    }
}

impl Member {
    /// In a stage that gives it this much in full.
    #[inline]
    pub fn health(self, full: i32) -> i32 {
        if self.is_down { 0 } else { (full - self.wounds).max(1) }
    }
}

impl Party {
    /// That of all members, in a scene.
    pub fn health(&self, scene: &Scene) -> i32 {
        self.members.iter().zip(&scene.health).map(|(member, full)| member.health(*full)).sum()
    }

    /// A member leaves a battle with so much of its full health. With none, it is down.
    #[inline]
    pub fn leave_with(&mut self, member: usize, full: i32, health: i32) {
        self.members[member] = Member { wounds: full - health, is_down: health == 0, ..self.members[member] };
        self.had_casualty |= health == 0;
    }

    /// The party is a battle's first squad, and so its first fighters.
    pub fn enter(&self, battle: &Battle, state: &mut battle::State, counters: &[Carried]) {
        for (fighter, member) in state.fighters.iter_mut().zip(&self.members) {
            fighter.health = member.health(fighter.health);
            fighter.armor = (fighter.armor - member.lost_armor).max(0);
            if member.is_down {
                fighter.fate = Fate::Down;
            }
        }
        for &Carried { member, kept, carried } in counters {
            match (kept, self.spent[carried]) {
                (Kept::Uses(slot), spent) => state.uses[(member, slot)] = spent,
                (Kept::Counter(_), 0) => {}
                (Kept::Counter(counter), value) => {
                    _ = state.set_counter(battle, member, counter, i32::from(value) - 1)
                }
            }
        }
        state.squads[0].medkits = self.medkits;
    }

    fn leave(&mut self, battle: &Battle, state: &battle::State, counters: &[Carried]) {
        for (member, fighter) in state.fighters.iter().take(self.members.len()).enumerate() {
            let unit = fighter.unit(battle);
            self.leave_with(member, unit.health, fighter.health);
            if battle.combat.armor == Armor::Ablative {
                self.members[member].lost_armor = unit.armor - fighter.armor;
            }
        }
        for &Carried { member, kept, carried } in counters {
            self.spent[carried] = match kept {
                Kept::Uses(slot) => state.uses[(member, slot)],
                Kept::Counter(counter) => state.counter(battle, member, counter) as u16 + 1,
            };
        }
        self.had_casualty |= state.sides[0].has_revived;
        self.medkits = state.squads[0].medkits;
    }

    /// Whether all copies of one of its units are down.
    fn lacks(&self, campaign: &Campaign, unit: usize) -> bool {
        campaign.members().zip(&self.members).all(|(group, member)| group != unit || member.is_down)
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

//! A campaign, as plain numbers.

use super::{Battle, Check, Goal, Infiltration};
use crate::spec::Boxes;
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Campaign {
    /// The id and the count of each unit. Its members stand in this order, as they do in a battle.
    pub party: Vec<(Arc<str>, i32)>,
    pub medkits: i32,
    /// How many of its members' attacks, actions and triggers have `uses`, over all stages.
    pub counters: usize,
    pub stages: Vec<CampaignStage>,
    /// Those of all stages.
    pub scenes: Vec<Scene>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct CampaignStage {
    pub name: String,
    /// Which of the boxes that an infiltration leaves it has a var for.
    pub takes: [bool; 2],
    /// An index into the campaign's scenes, for all boxes that a run can bring. There is at least one.
    pub scenes: BTreeMap<Boxes, usize>,
    /// One for each ending that `next` tells apart.
    pub exits: Vec<Exit>,
    /// An index into those, for each outcome of its game.
    pub exit_of: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Exit {
    pub ending: &'static str,
    pub next: Next,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Next {
    Stage(usize),
    Success,
    Failure,
}

/// A stage, with its vars set.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Scene {
    pub play: Play,
    /// Each member's full health here.
    pub health: Vec<i32>,
    pub rest: Rest,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Play {
    Battle(Box<Battle>, Vec<Carried>),
    /// A battle that the boxes have left without enemies, and the party's goal in it.
    Unopposed(Goal),
    /// With the unit of the party that makes it, as an index into the party.
    Check(Check, Option<usize>),
    Infiltration(Infiltration),
}

/// Where a battle keeps a number that the party carries on, and where the party does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Carried {
    pub member: usize,
    pub kept: Kept,
    pub carried: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kept {
    /// The uses that are spent, by their slot.
    Uses(usize),
    /// By its index. The party keeps one more than it is, so that 0 stands for its `start`.
    Counter(usize),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rest {
    pub revive: bool,
    /// By member.
    pub heal: Vec<i32>,
    pub armor: bool,
    pub uses: bool,
    pub medkits: bool,
}

impl Campaign {
    /// For each member, the index of its unit in the party.
    pub fn members(&self) -> impl Iterator<Item = usize> {
        let groups = self.party.iter().enumerate();
        groups.flat_map(|(group, (_, count))| std::iter::repeat_n(group, *count as usize))
    }

    /// As `next` spells it.
    pub fn name_of(&self, next: Next) -> &str {
        match next {
            Next::Stage(stage) => &self.stages[stage].name,
            Next::Success => "success",
            Next::Failure => "failure",
        }
    }

    /// Any one of a stage's scenes.
    pub fn scene_of(&self, stage: &CampaignStage) -> &Scene {
        &self.scenes[stage.scenes.values().next_back().map_or(0, |scene| *scene)]
    }

    pub fn battles(&self) -> impl Iterator<Item = &Battle> {
        self.scenes.iter().filter_map(|scene| match &scene.play {
            Play::Battle(battle, _) => Some(&**battle),
            _ => None,
        })
    }
}

impl CampaignStage {
    pub fn leads_to(&self, next: Next) -> bool {
        self.exits.iter().any(|exit| exit.next == next)
    }
}

impl Play {
    pub fn is_battle(&self) -> bool {
        matches!(self, Self::Battle(..) | Self::Unopposed(_))
    }
}

use super::battle::Battle;
use super::dice::Roll;
use crate::spec::{DiceRules, Interrupt, Interrupts};

/// Who rolls against whom is known before the first trial, so the choices are made here.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Infiltration {
    pub dice: DiceRules,
    pub pass_cost: i32,
    pub max_support_dice: i32,
    pub max_rounds: i32,
    pub boxes: i32,
    pub retreat_at: i32,
    pub infiltrators: Vec<Infiltrator>,
    pub targets: Vec<Target>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Infiltrator {
    pub name: String,
    pub initiative: Initiative,
    pub offer: Option<Offer>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Target {
    pub name: String,
    pub boxes: i32,
    pub refresh: bool,
    pub initiative: Initiative,
    pub offer: Option<Offer>,
    /// The names of the sensors that are there.
    pub sensors: Vec<String>,
    /// The perception attacks that it picks among.
    pub watches: Vec<Watch>,
    /// The team's turns against it, in rotation.
    pub plans: Vec<Attempt>,
    /// The battle if the run goes loud here: none, one, or one for each number of boxes left from 1 up.
    pub loud: Vec<Battle>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Initiative {
    pub base: i32,
    pub dice: i32,
}

/// An interrupt that its side is willing to buy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Offer {
    pub interrupt: Interrupt,
    pub when: Interrupts,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Watch {
    pub sensor: usize,
    pub roll: Roll,
    /// The infiltrators who may have to defend, with their `hide` rolls.
    pub defenders: Vec<(usize, Roll)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Attempt {
    pub lead: Contest,
    pub support: Vec<Contest>,
}

/// An infiltrator's `act` roll, and the roll that resists it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Contest {
    pub infiltrator: usize,
    pub act: Roll,
    pub resist: Roll,
    /// The name of the guard or the objective.
    pub obstacle: String,
}

impl Infiltration {
    pub fn without_battles(&self) -> Self {
        let mut run = self.clone();
        run.targets.iter_mut().for_each(|target| target.loud.clear());
        run
    }
}

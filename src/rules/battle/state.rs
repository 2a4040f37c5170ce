//! All that changes during a battle.

use crate::model::scenario::{Battle, Unit};
use crate::rules::Phase;
use std::hash::{Hash, Hasher};

#[derive(Debug, Default, PartialEq, Eq, Hash)]
pub struct State {
    /// In turn order.
    pub fighters: Vec<Fighter>,
    pub squads: [Squad; 2],
    pub phase: Phase,
    /// Whose turn it is, and the actions that it has left: none before its turn has begun.
    pub actor: usize,
    pub actions: i32,
    pub hiding: Option<Hiding>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Squad {
    pub order_holds: bool,
    pub medkits: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Hiding {
    pub side: usize,
    /// The last unit to attack. A side stays hidden for only one round of attacks, so any other
    /// unit that attacks does so for the first time.
    pub attacker: Option<usize>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Fighter {
    side: u8,
    /// An index into its side's units.
    unit: u16,
    pub fate: Fate,
    pub health: i32,
    /// Ablative armor left.
    pub armor: i32,
    pub advance: i32,
    pub uses: i32,
    pub shaken: bool,
    pub rattled: bool,
    pub stunned: bool,
    pub bleeding: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Fate {
    #[default]
    InTheFight,
    Down,
    Broken,
}

impl State {
    /// The units of a side that are in the fight, with their places in the turn order.
    pub fn in_the_fight(&self, side: usize) -> impl Iterator<Item = (usize, &Fighter)> + Clone {
        self.fighters
            .iter()
            .enumerate()
            .filter(move |(_, fighter)| fighter.side() == side && fighter.fights())
    }

    pub fn winner(&self) -> Option<usize> {
        (0..2).find(|side| self.in_the_fight(1 - side).next().is_none())
    }

    pub(super) fn forget(&mut self) {
        let over = self.phase == Phase::Over;
        for fighter in self.fighters.iter_mut().filter(|fighter| over || !fighter.fights()) {
            let Fighter { side, unit, fate, health, .. } = *fighter;
            *fighter = Fighter {
                side,
                unit,
                fate,
                health: super::when(fighter.fights(), health),
                ..Fighter::default()
            };
        }
        if over {
            (self.squads, self.actor, self.hiding) = Default::default();
        }
    }
}

impl Fighter {
    pub(super) fn new(side: usize, index: usize, unit: &Unit) -> Self {
        let Unit { health, armor, .. } = *unit;
        Self { side: side as u8, unit: index as u16, health, armor, uses: unit.uses(), ..Self::default() }
    }

    pub fn side(&self) -> usize {
        self.side.into()
    }

    pub fn unit<'a>(&self, battle: &'a Battle) -> &'a Unit {
        &battle.sides[self.side()].units[usize::from(self.unit)]
    }

    pub fn fights(&self) -> bool {
        self.fate == Fate::InTheFight
    }
}

// The exact engine copies and hashes a state for each way that a step can go, so both are made cheap.

impl Clone for State {
    fn clone(&self) -> Self {
        Self { fighters: self.fighters.clone(), ..*self }
    }

    fn clone_from(&mut self, source: &Self) {
        let Self { ref fighters, squads, phase, actor, actions, hiding } = *source;
        self.fighters.clone_from(fighters);
        (self.squads, self.phase, self.actor, self.actions, self.hiding) =
            (squads, phase, actor, actions, hiding);
    }
}

impl Hash for Fighter {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let flags =
            u32::from_le_bytes([self.shaken, self.rattled, self.stunned, self.bleeding].map(u8::from));
        let who = u32::from(self.side) << 1 | (self.fate as u32) << 2 | u32::from(self.unit) << 9;
        let numbers = self.health ^ self.armor << 10 ^ self.advance << 18 ^ self.uses << 26;
        hasher.write_u64(u64::from(flags ^ who) << 32 | u64::from(numbers.cast_unsigned()));
    }
}

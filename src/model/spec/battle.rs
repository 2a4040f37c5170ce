//! The field and the sides of a battle.

use crate::model::keys::{choice, key, table, whole};
use crate::model::{Placed, limits};
use std::collections::BTreeMap;

choice! {
    pub enum Tactic { None = "none", Flank = "flank", Suppress = "suppress", Assault = "assault" }
    pub enum Targeting { Weakest = "weakest", Leader = "leader", Random = "random" }
    pub enum Cover { None = "none", Light = "light", Heavy = "heavy" }
    pub enum Stance { Advance = "advance", Hold = "hold", Charge = "charge" }
}

table! {
    pub struct Ground as "a key of the field" {
        /// Paces between the sides at the start.
        distance: i32 = whole(0, limits::PACES).or(10),
        /// Paces beyond which nobody can attack; unlimited if left out.
        sight: Option<i32> = whole(0, limits::PACES),
    }

    pub struct Side as "a key of a side" {
        /// The name to print.
        name: Option<String> = key(),
        /// How many of each unit, by id.
        units: Placed<BTreeMap<String, Placed<i32>>> = whole(0, limits::UNITS),
        /// The unit of which one copy leads, which makes the side a squad.
        leader: Option<Placed<String>> = key(),
        /// The order that the leader tries to give each turn.
        tactic: Placed<Tactic> = key().or("none"),
        /// Whom the side attacks first.
        target: Targeting = key().or("weakest"),
        /// The cover that its units are in until they move.
        cover: Cover = key().or("none"),
        /// Whether it starts hidden.
        stealth: Placed<bool> = key().or(false),
        /// It moves until in reach (advance), never (hold), or into melee (charge).
        stance: Stance = key().or("advance"),
        /// Medkits that its units share.
        medkits: i32 = whole(0, 1000).or(0),
    }
}

impl Side {
    /// The ids and counts of the units that are there.
    pub fn fielded(&self) -> impl Iterator<Item = (&str, i32)> {
        self.units.iter().map(|(id, count)| (id.as_str(), count.value)).filter(|(_, count)| *count > 0)
    }
}

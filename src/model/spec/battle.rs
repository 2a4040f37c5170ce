//! The field and the sides of a battle.

use super::plan::{Plan, Plans, Play, in_plan};
use crate::keys::{choice, key, table, whole};
use crate::{Formula, Placed, limits};
use std::collections::BTreeMap;

choice! {
    pub enum Tactic { None = "none", Flank = "flank", Suppress = "suppress", Assault = "assault", Any = "any" }
    pub enum Targeting { Weakest = "weakest", Leader = "leader", Random = "random" }
    #[derive(PartialOrd, Ord)]
    pub enum Cover { None = "none", Light = "light", Heavy = "heavy" }
    pub enum Stance { Advance = "advance", Hold = "hold", Charge = "charge", Cautious = "cautious", Rush = "rush" }
}

impl Tactic {
    /// What a leader can order, none included.
    pub const ORDERS: [Self; 4] = [Self::None, Self::Flank, Self::Suppress, Self::Assault];
}

/// How many there are of each unit, by id.
pub type Counts = Placed<BTreeMap<String, Placed<i32>>>;

table! {
    pub struct Ground as "a key of the field" {
        /// Paces between the sides at the start.
        distance: Placed<i32> = whole(0, limits::PACES).or(10),
        /// Paces beyond which nobody can attack; unlimited if left out.
        sight: Option<i32> = whole(0, limits::PACES),
    }

    pub struct Side as "a key of a side" {
        /// The name to print.
        name: Option<String> = key(),
        /// How many of each unit, by id.
        units: Counts = whole(0, limits::UNITS),
        /// The unit of which one copy leads the side's own `units`.
        leader: Option<Placed<String>> = key(),
        /// The order that the leader tries to give each turn. With `any`, sensible or smart play chooses it.
        tactic: Placed<Tactic> = key().or("none"),
        /// How it plays; as the scenario if left out.
        play: Option<Placed<Play>> = key(),
        /// Whom the side attacks first.
        target: Placed<Targeting> = key().or("weakest"),
        /// Only the targets for which this is highest are attacked: "-gap", "other.medic".
        prefer: Option<Formula> = in_plan(-limits::AMOUNT, limits::AMOUNT),
        /// Items whose actions its units never take.
        skips: Vec<Placed<String>> = key(),
        /// The cover that its units are in until they move.
        cover: Placed<Cover> = key().or("none"),
        /// Whether it starts hidden.
        stealth: Placed<bool> = key().or(false),
        /// It moves until in reach (advance), never (hold), into melee (charge), into cover first (cautious) or to `goes_to` first (rush).
        stance: Placed<Stance> = key().or("advance"),
        /// The zone of the map in which it starts; the side's letter if left out.
        at: Option<Placed<String>> = key(),
        /// The zone of the map that it makes for when it has nobody to attack.
        goes_to: Option<Placed<String>> = key(),
        /// Medkits that the side's own `units` share.
        medkits: Placed<i32> = whole(0, limits::MEDKITS).or(0),
        /// Whether its units check morale.
        morale: bool = key().or(true),
        /// How each kind of unit fights, by its id.
        plan: Plans = key(),
        /// Further ways for it to win or lose.
        goal: Goal = key(),
        /// More squads, by id.
        squads: BTreeMap<String, Placed<Squad>> = key(),
    }

    pub struct Squad as "a key of a squad" {
        /// The name to print; the id if left out.
        name: Option<String> = key(),
        /// How many of each unit, by id.
        units: Counts = whole(0, limits::UNITS),
        /// The unit of which one copy leads.
        leader: Option<Placed<String>> = key(),
        /// The order that the leader tries to give each turn. With `any`, sensible or smart play chooses it.
        tactic: Placed<Tactic> = key().or("none"),
        /// How it plays; as its side if left out.
        play: Option<Placed<Play>> = key(),
        /// Medkits that its units share.
        medkits: Placed<i32> = whole(0, limits::MEDKITS).or(0),
        /// The round at whose start it joins; it is there from the start if left out.
        arrives: Option<Placed<i32>> = whole(1, limits::ROUNDS),
        /// Whom it attacks first; as its side if left out.
        target: Option<Placed<Targeting>> = key(),
        /// Only the targets for which this is highest are attacked; as its side if left out.
        prefer: Option<Formula> = in_plan(-limits::AMOUNT, limits::AMOUNT),
        /// Items whose actions its units never take; as its side if left out.
        skips: Option<Vec<Placed<String>>> = key(),
        /// The cover that its units are in until they move; as its side if left out.
        cover: Option<Placed<Cover>> = key(),
        /// How it moves; as its side if left out.
        stance: Option<Placed<Stance>> = key(),
        /// The zone of the map in which it starts; as its side if left out.
        at: Option<Placed<String>> = key(),
        /// The zone of the map that it makes for; as its side if left out.
        goes_to: Option<Placed<String>> = key(),
        /// Whether its units check morale; as its side if left out.
        morale: Option<bool> = key(),
        /// How each kind of unit fights, by its id; as its side in what is left out.
        plan: Plans = key(),
    }

    pub struct Goal as "a key of a goal" {
        /// The side wins at the end of this round.
        survive: Option<Placed<i32>> = whole(1, limits::ROUNDS),
        /// It loses once any copy of this unit is out of the fight.
        protect: Option<Placed<String>> = key(),
        /// It withdraws, and so loses, once this many of its units are out of the fight.
        losses: Option<Placed<i32>> = whole(1, limits::UNITS),
        /// It wins by ending a round with a unit in this zone of the map, and no enemy there.
        take: Option<Placed<String>> = key(),
        /// The only unit that can take the zone of `take`; any if left out.
        by: Option<Placed<String>> = key(),
        /// The rounds running for which it must hold the zone of `take`.
        rounds: Placed<i32> = whole(1, limits::ROUNDS).or(1),
    }
}

/// A squad with all that it takes from its side. A side's own `units` are one too.
#[derive(Clone, Copy)]
pub struct FullSquad<'a> {
    /// A side's own squad has neither an id nor a name.
    pub id: Option<&'a str>,
    pub name: Option<&'a str>,
    pub units: &'a Counts,
    pub leader: Option<&'a Placed<String>>,
    pub tactic: &'a Placed<Tactic>,
    pub play: Option<&'a Placed<Play>>,
    pub medkits: &'a Placed<i32>,
    pub arrives: Option<&'a Placed<i32>>,
    pub target: &'a Placed<Targeting>,
    pub prefer: Option<&'a Formula>,
    pub skips: &'a [Placed<String>],
    pub cover: &'a Placed<Cover>,
    pub stance: &'a Placed<Stance>,
    pub at: Option<&'a Placed<String>>,
    pub goes_to: Option<&'a Placed<String>>,
    pub morale: bool,
    /// Its own, and then its side's.
    pub plans: [&'a Plans; 2],
}

impl Side {
    /// Its own squad and then the others by id, with units or without.
    pub fn listed_squads(&self) -> impl Iterator<Item = FullSquad<'_>> + Clone {
        let own = FullSquad {
            id: None,
            name: None,
            units: &self.units,
            leader: self.leader.as_ref(),
            tactic: &self.tactic,
            play: self.play.as_ref(),
            medkits: &self.medkits,
            arrives: None,
            target: &self.target,
            prefer: self.prefer.as_ref(),
            skips: &self.skips,
            cover: &self.cover,
            stance: &self.stance,
            at: self.at.as_ref(),
            goes_to: self.goes_to.as_ref(),
            morale: self.morale,
            plans: [&self.plan; 2],
        };
        std::iter::once(own).chain(self.squads.iter().map(move |(id, squad)| FullSquad {
            id: Some(id),
            name: Some(squad.name.as_ref().unwrap_or(id)),
            units: &squad.units,
            leader: squad.leader.as_ref(),
            tactic: &squad.tactic,
            play: squad.play.as_ref().or(own.play),
            medkits: &squad.medkits,
            arrives: squad.arrives.as_ref(),
            target: squad.target.as_ref().unwrap_or(own.target),
            prefer: squad.prefer.as_ref().or(own.prefer),
            skips: squad.skips.as_deref().unwrap_or(own.skips),
            cover: squad.cover.as_ref().unwrap_or(own.cover),
            stance: squad.stance.as_ref().unwrap_or(own.stance),
            at: squad.at.as_ref().or(own.at),
            goes_to: squad.goes_to.as_ref().or(own.goes_to),
            morale: squad.morale.unwrap_or(own.morale),
            plans: [&squad.plan, &self.plan],
        }))
    }

    /// The squads that have units, in the order that the battle has them.
    pub fn fielded_squads(&self) -> impl Iterator<Item = FullSquad<'_>> + Clone {
        self.listed_squads().filter(|squad| squad.fielded().next().is_some())
    }

    /// The ids and counts of the units that are there, over all squads, by id.
    pub fn fielded(&self) -> impl Iterator<Item = (&str, i32)> {
        let mut all: Vec<_> = self.listed_squads().flat_map(FullSquad::fielded).collect();
        all.sort_unstable();
        all.dedup_by(|later, first| {
            first.1 += if later.0 == first.0 { later.1 } else { 0 };
            later.0 == first.0
        });
        all.into_iter()
    }
}

impl<'a> FullSquad<'a> {
    /// The ids and counts of the units that are there.
    pub fn fielded(self) -> impl Iterator<Item = (&'a str, i32)> + Clone {
        self.units.iter().map(|(id, count)| (id.as_str(), count.value)).filter(|(_, count)| *count > 0)
    }

    /// One key of a unit's plan, from the nearest table that has it.
    pub fn planned<T>(self, id: &str, key: impl Fn(&'a Plan) -> Option<T>) -> Option<T> {
        self.plans.into_iter().find_map(|plans| key(plans.get(id)?))
    }

    pub fn stance_of(self, id: &str) -> &'a Placed<Stance> {
        self.planned(id, |plan| plan.stance.as_ref()).unwrap_or(self.stance)
    }

    pub fn goes_to_of(self, id: &str) -> Option<&'a Placed<String>> {
        self.planned(id, |plan| plan.goes_to.as_ref()).or(self.goes_to)
    }

    /// What a message calls it: "side a", or "squad `rifles` of side a".
    pub fn subject(self, side: &str) -> String {
        self.id.map_or(format!("side {side}"), |id| format!("squad `{id}` of side {side}"))
    }
}

//! A battle, as plain numbers.

use super::ability::{Abilities, Conditions, Counter, Label};
use super::costs::Costs;
use super::dice::Pool;
use super::expr::{Fact, Input};
use super::plan::Search;
use super::unit::Unit;
use super::weights::Harm;
use crate::formula::{Changing, Situation};
use crate::map::Map;
use crate::spec::{CombatRules, CoverMode, DiceRules, Effect, MoraleRules, Play, Tactic};
use crate::{SideId, limits};
use std::sync::Arc;

/// What `hits`, `successes` and `actions` are taken to reach. They have no bound, so the rules saturate.
const MANY: i32 = 100;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Battle {
    pub dice: DiceRules,
    pub combat: CombatRules,
    pub morale: MoraleRules,
    pub cover_mode: CoverMode,
    pub field: Field,
    pub sides: [Side; 2],
    pub stealth: Option<Stealth>,
    pub conditions: Conditions,
    /// By id.
    pub counters: Vec<Counter>,
    pub memory: Memory,
    /// `None` once every unit has its whole plan.
    pub search: Option<Search>,
    /// Where plans are mixed: the battle under each pair of them, with its share. It is itself the most played.
    pub mix: Vec<(Battle, usize)>,
}

/// Where a battle is fought.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Field {
    /// The sides start so many paces apart.
    Line {
        distance: i32,
    },
    Map(MapField),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MapField {
    pub map: Arc<Map>,
    /// The gap beyond which a hidden unit cannot be seen.
    pub sight: i32,
    /// The bonus of no, light and heavy cover.
    pub cover: [i32; 3],
    pub light_concealment: i32,
}

/// What a battle's state has to keep, beyond what every battle needs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Memory {
    /// The most slots that a unit has for `uses`, and for `per_round`. Special attacks have the first.
    pub uses: usize,
    pub per_round: usize,
    /// Whether anything goes by the round's number, by whether a unit has moved, or by `stalled`.
    pub round: bool,
    pub moved: bool,
    pub stalled: bool,
    /// Whether anything reads `paces`, and whether any unit can be pushed, summoned or got up.
    pub paces: bool,
    pub pushes: bool,
    pub summons: bool,
    pub revives: bool,
    /// Whether any unit answers what befalls an ally.
    pub heeds_allies: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Side {
    pub squads: Vec<Squad>,
    pub goal: Goal,
    /// The id and the count of each unit, over all squads: what the results are given for.
    pub groups: Vec<(Arc<str>, i32)>,
    /// Squad by squad. A leader is listed apart from the other copies of its unit.
    pub units: Vec<Unit>,
    /// One for each modifier, trigger and action.
    pub labels: Vec<Label>,
    /// Each group's items that have triggers or actions.
    pub used_items: Vec<(usize, Arc<str>)>,
    /// For its units that weigh their squares.
    pub harm: Option<Arc<Harm>>,
    /// Both sides have them, or neither.
    pub costs: Option<Costs>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Goal {
    pub survive: Option<i32>,
    /// A group.
    pub protect: Option<usize>,
    pub losses: Option<i32>,
    pub take: Option<Take>,
}

/// A zone to hold for so many rounds running.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Take {
    pub zone: char,
    /// The only group that can.
    pub by: Option<usize>,
    pub rounds: i32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Squad {
    pub leader: Option<Leader>,
    /// The bonus of its cover on the line.
    pub cover: i32,
    pub medkits: i32,
    /// The round at whose start it joins; 0 if it is there from the start.
    pub arrives: i32,
    /// The zone of the map in which it starts.
    pub at: Option<char>,
    /// The orders among which a search has yet to choose.
    pub orders: Vec<Order>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Leader {
    pub defense_dice: i32,
    pub morale_dice: i32,
    pub screened: bool,
    pub order: Option<Order>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Order {
    pub tactic: Tactic,
    /// The tactic's dice or damage.
    pub amount: i32,
    pub command: Pool,
    pub need: i32,
    pub cost: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stealth {
    pub side: SideId,
    /// What the side's cover on the line does until one of its units moves.
    pub concealment: Concealment,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Concealment {
    Dice(i32),
    Full,
}

impl Default for Field {
    fn default() -> Self {
        Self::Line { distance: 0 }
    }
}

impl MapField {
    /// That of a hidden side, by the least cover that it is seen in.
    pub fn concealments(&self) -> [Concealment; 3] {
        [Concealment::Dice(0), Concealment::Dice(self.light_concealment), Concealment::Full]
    }
}

impl Field {
    /// No two units are ever further apart.
    #[inline(always)]
    pub fn widest_gap(&self) -> i32 {
        match self {
            Self::Line { distance } => *distance,
            Self::Map(field) => field.map.grid().width().max(field.map.grid().height()) as i32,
        }
    }

    pub fn most_paces(&self) -> i32 {
        if self.map().is_some() { limits::STEPS } else { self.widest_gap() }
    }

    #[inline(always)]
    pub fn map(&self) -> Option<&Arc<Map>> {
        match self {
            Self::Line { .. } => None,
            Self::Map(field) => Some(&field.map),
        }
    }
}

impl Battle {
    /// The same fight, with sides `a` and `b` called by each other's letter.
    pub fn mirrored(mut self) -> Self {
        self.sides.swap(0, 1);
        self.mix = self.mix.into_iter().map(|(battle, share)| (battle.mirrored(), share)).collect();
        self.stealth.iter_mut().for_each(|stealth| stealth.side = stealth.side.other());
        self
    }

    pub fn size(&self) -> i32 {
        self.sides[0].size() + self.sides[1].size()
    }

    pub fn needs_plans(&self) -> bool {
        self.search.is_some()
    }

    /// The battles that are played, with their shares: those of its mix, or else itself.
    pub fn pairs(&self) -> Vec<(&Self, usize)> {
        let mix = self.mix.iter().map(|(battle, share)| (battle, *share));
        mix.chain(self.mix.is_empty().then_some((self, 1))).collect()
    }

    /// An index into [`Self::pairs`], by a random number.
    pub fn draw(&self, lot: u64) -> usize {
        let shares = self.mix.iter().map(|(_, share)| *share as u64);
        let lot = lot % shares.clone().sum::<u64>().max(1);
        shares
            .scan(0, |passed, share| Some(std::mem::replace(passed, *passed + share) + share))
            .take_while(|passed| *passed <= lot)
            .count()
    }

    /// The most that an input can be, for some of a side's units and an `other` unit of that side. It knows no
    /// bound on what is rolled. No input is ever negative.
    pub fn most(&self, side: SideId, holders: &[Unit], other: SideId, input: Input) -> i32 {
        let of_units = |side: SideId, units: &[Unit], fact: Fact| {
            let most = |of: fn(&Unit) -> i32| units.iter().map(of).max().unwrap_or(0);
            match fact {
                Fact::Has(_) | Fact::Changing(Changing::Moved | Changing::Threatened) => 1,
                Fact::Changing(Changing::HealthLeft | Changing::Wounds) => most(|unit| unit.health),
                Fact::Counter(counter) => {
                    units.iter().map(|unit| unit.gauges[counter].most).max().unwrap_or(0)
                }
                Fact::Changing(Changing::Paces) => self.field.most_paces(),
                Fact::Changing(Changing::ArmorLeft) => most(|unit| unit.armor),
                Fact::Changing(Changing::Reach) => most(|unit| unit.reach(true)),
                Fact::Changing(Changing::Allies) => self.sides[side].size(),
                Fact::Changing(Changing::Enemies) => self.sides[side.other()].size(),
                Fact::Changing(Changing::Nearest) => self.field.widest_gap(),
            }
        };
        match input {
            Input::Holder(fact) => of_units(side, holders, fact),
            Input::Other(fact) => of_units(other, &self.sides[other].units, fact),
            Input::Crowd(crowd) => crowd.most,
            Input::Situation(Situation::Round) => self.combat.max_rounds,
            Input::Situation(Situation::Gap) => self.field.widest_gap(),
            Input::Situation(Situation::Dealt) => {
                let units = holders.iter().chain(&self.sides[other].units);
                units.map(|unit| unit.health + unit.armor).max().unwrap_or(0)
            }
            Input::Situation(Situation::Stalled | Situation::Hidden | Situation::Crowd) => 1,
            Input::Situation(Situation::Hits | Situation::Successes | Situation::Actions) => MANY,
        }
    }

    pub fn units(&self) -> impl Iterator<Item = &Unit> + Clone {
        self.sides.iter().flat_map(|side| &side.units)
    }

    pub fn abilities(&self) -> impl Iterator<Item = &Abilities> {
        self.sides.iter().flat_map(Side::abilities)
    }

    /// The worst sneak pool of the hidden side and the best spot pool of the other, among the units for
    /// which `is_there` holds. It is asked with a side and a unit.
    pub fn stealth_pools(&self, hidden: SideId, is_there: impl Fn(SideId, &Unit) -> bool) -> [Pool; 2] {
        let is_there = &is_there;
        let pools = |side: SideId| {
            self.sides[side]
                .units
                .iter()
                .filter(move |unit| !unit.is_summoned && is_there(side, unit))
                .map(|unit| unit.stealth)
        };
        let strength = |pool: &Pool| (pool.dice, -pool.dr);
        [pools(hidden).min_by_key(strength), pools(hidden.other()).max_by_key(strength)]
            .map(Option::unwrap_or_default)
    }
}

impl Side {
    pub fn size(&self) -> i32 {
        self.sum(|_| 1)
    }

    /// Its size without those that it may summon.
    pub fn fielded(&self) -> i32 {
        self.sum(|unit| (!unit.is_summoned).into())
    }

    /// A sum over every copy of every unit.
    pub fn sum(&self, of: impl Fn(&Unit) -> i32) -> i32 {
        self.units.iter().map(|unit| unit.count * of(unit)).sum()
    }

    /// Every copy of every unit, with the unit's index.
    pub fn each_copy(&self) -> impl Iterator<Item = (usize, &Unit)> {
        self.units.iter().enumerate().flat_map(|unit| std::iter::repeat_n(unit, unit.1.count as usize))
    }

    pub fn abilities(&self) -> impl Iterator<Item = &Abilities> {
        self.units.iter().filter_map(|unit| unit.abilities.as_deref())
    }

    /// The best play of its units whose plans are open.
    pub fn open_play(&self) -> Option<Play> {
        self.units.iter().filter_map(|unit| Some(unit.freedom.as_ref()?.play)).max()
    }

    pub fn moves(&self) -> bool {
        self.units.iter().any(|unit| unit.speed > 0)
    }

    /// Whether one of its weapons has this effect.
    pub fn inflicts(&self, effect: Effect) -> bool {
        self.units.iter().flat_map(Unit::weapons).any(|weapon| weapon.effect == effect)
    }
}

impl Squad {
    #[inline(always)]
    pub fn order(&self) -> Option<&Order> {
        self.leader.as_ref()?.order.as_ref()
    }

    pub fn has_screen(&self) -> bool {
        self.leader.as_ref().is_some_and(|leader| leader.screened)
    }
}

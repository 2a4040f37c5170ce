//! A scenario file, typed, with its formulas parsed.

mod ability;
mod ability_errors;
mod battle;
mod campaign;
mod check;
mod cost;
mod errors;
mod infiltration;
mod item;
mod map;
mod plan;
mod planes;
mod settings;
mod settle;
mod stats;
mod unit;
mod vars;
mod withhold;

use super::keys::{Field, Key, Names, Reader, choice, key, table, whole};
use super::{Diagnostics, Node, Place, Placed, did_you_mean, limits};
use crate::SideId;
use crate::choices::SidePlan;
pub use ability::*;
pub use battle::*;
pub use campaign::*;
pub use check::*;
pub use cost::*;
pub use infiltration::*;
pub use item::*;
pub use map::*;
pub use plan::*;
pub use settings::*;
pub use stats::*;
use std::collections::BTreeMap;
use std::sync::Arc;
pub use unit::*;

/// The newest format of scenario files.
pub const FORMAT: i32 = 1;

choice! {
    pub enum Kind { Battle = "battle", Check = "check", Infiltration = "infiltration", Campaign = "campaign" }
}

table! {
    pub struct Keys as "a key of a scenario" {
        /// Pins the keys and the default settings.
        format: Placed<i32> = whole(1, i32::MAX).or(FORMAT),
        /// What is played. A file that is only included needs none.
        kind: Option<Kind> = key(),
        /// The name to print; the file's stem if left out.
        name: String = key(),
        /// Files to read first, relative to this one: TOML, or a roster or an armory as a spreadsheet.
        include: Vec<String> = key(),
        /// Paths to take away from the included files, such as "a.leader".
        unset: Vec<String> = key(),
        /// What the headings of included spreadsheets mean: a column, "gear" or "ignore".
        columns: BTreeMap<String, String> = key(),
        /// How units choose: by a fixed list (simple), as competent players would (sensible), or by a long search (smart).
        play: Play = key().or("sensible"),
        /// Trials to play; 1000000 if left out, or 100000 on a map and where the vector kernel cannot play it.
        trials: Option<u64> = Key { bounds: (1, limits::TRIALS as i64), ..key() },
        /// The same seed gives the same results.
        seed: u64 = Key { bounds: (0, i64::MAX), ..key() }.or(1),
        /// The most trials in which a side searches for its plan; by the battle's size and the play if left out.
        search: Option<u64> = Key { bounds: (limits::LEAST_SEARCH as i64, limits::SEARCH as i64), ..key() },
        /// Named numbers, for use in a formula wherever a whole number goes.
        vars: vars::Vars = whole(-limits::VAR, limits::VAR),
        /// House rules.
        rules: Rules = key(),
        /// Units, by id.
        units: Roster = key(),
        /// Equipment, by id.
        equipment: BTreeMap<String, Item> = key(),
        /// Abilities, by id.
        abilities: BTreeMap<String, Item> = key(),
        /// Conditions that abilities apply, by id.
        conditions: BTreeMap<String, Placed<Condition>> = key(),
        /// Numbers that abilities spend and change, such as ammunition, by id.
        counters: BTreeMap<String, Placed<Counter>> = key(),
        /// The field of a battle.
        field: Ground = key(),
        /// The map of a battle that is not fought on the line.
        map: MapKeys = key(),
        /// The first side of a battle.
        a: Placed<Side> = key(),
        /// The second side of a battle.
        b: Placed<Side> = key(),
        /// The roll of a check.
        check: Option<Placed<Check>> = key(),
        /// How the team of an infiltration behaves.
        team: Team = key(),
        /// Planes of an infiltration beyond physical, matrix and astral that only the team or only the targets name.
        planes: Vec<String> = key(),
        /// The team of an infiltration.
        infiltrators: Vec<Placed<Infiltrator>> = key(),
        /// What the team works through, in order.
        targets: Vec<Placed<Target>> = key(),
        /// Who goes through a campaign.
        party: Placed<Party> = key(),
        /// The battles, checks and infiltrations of a campaign, in order.
        stages: Vec<ListedStage> = key(),
        /// What the designer intends, for `test` and `tune`.
        expect: Vec<Expect> = key(),
    }

    pub struct Expect as "a key of an expectation" {
        /// A figure of the summary, such as "score.a".
        figure: Placed<String> = key().required(),
        /// The least and the most that it should be.
        between: Placed<Vec<f64>> = key().required(),
    }
}

#[derive(Clone, Debug)]
pub struct Spec {
    keys: Keys,
    /// The names of the attributes, then of the talents.
    pub stats: Vec<String>,
    /// All that its formulas may name.
    pub names: Names,
    /// The ids of the automatic abilities.
    automatic: Vec<Placed<String>>,
    /// Whether its battle may have the figures of points. Searches turn this off: they read only scores, and
    /// play as one the battles that differ only in cost.
    pub counts_points: bool,
    pub direction: Direction,
    /// The file as a whole, for a fault that no one line is to blame for.
    pub place: Place,
    /// The stages, if it is a campaign.
    pub campaign: Option<Arc<Stages>>,
}

/// What a study says of the play, over the file and its stages.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Direction {
    /// By side.
    pub plays: [Option<Play>; 2],
    /// Those that would play smart play sensibly.
    pub forgoes_smart: bool,
    /// Each battle gets one part in so many of the usual search.
    pub search_parts: Option<u64>,
    /// Plans that take the place of a search: a battle's, or those of each stage.
    pub plans: Option<Arc<[[SidePlan; 2]]>>,
}

impl Keys {
    /// Those of every item, condition and counter.
    pub fn all_entries(&self) -> impl Iterator<Item = Entries<'_>> {
        let items = self.equipment.values().chain(self.abilities.values()).map(Item::entries);
        items
            .chain(self.conditions.values().map(|it| it.entries()))
            .chain(self.counters.values().map(|it| it.entries()))
    }
}

impl Spec {
    /// Reads a tree. Where there are errors, the spec holds stand-ins, and serves only to find more.
    pub fn read(tree: &Node) -> (Self, Diagnostics) {
        let (mut reader, is_campaign) = (Reader::default(), tree.is_of_kind("campaign"));
        let whole = is_campaign.then(|| tree.with_those_of_stages());
        let mut spec = Self::read_keys(whole.as_ref().unwrap_or(tree), &mut reader);
        if is_campaign && *spec.format <= FORMAT {
            spec.campaign = Some(Arc::new(Stages::read(tree, &spec, &mut reader.diagnostics)));
        }
        (spec, reader.diagnostics.placed_at(&tree.place))
    }

    fn read_keys(tree: &Node, reader: &mut Reader) -> Self {
        vars::read_names(tree, reader);
        let mut keys = Keys::read(tree, &key(), reader);
        let Reader { diagnostics, names } = reader;
        if *keys.format > FORMAT {
            let message =
                format!("this file has format {}, and this ifsim knows only {FORMAT}", *keys.format);
            diagnostics.0.clear();
            diagnostics.error(&keys.format.place, message, "install a newer ifsim");
        }
        let automatic = keys.abilities.iter().filter(|(_, ability)| *ability.automatic);
        let automatic = automatic
            .map(|(id, it)| Placed { value: id.clone(), place: it.automatic.place.clone() })
            .collect();
        errors::check(&keys, diagnostics);
        settle::settle(&mut keys, tree, diagnostics);
        Self {
            keys,
            stats: names.stats.clone(),
            names: names.clone(),
            automatic,
            counts_points: true,
            direction: Direction::default(),
            place: tree.place.clone(),
            campaign: None,
        }
    }

    /// Those of a campaign. Any other scenario has none.
    pub fn stages(&self) -> &[Stage] {
        self.campaign.as_ref().map_or(&[], |stages| &stages.all)
    }

    /// What to call a campaign's party.
    pub fn party_name(&self) -> &str {
        self.party.name.as_deref().unwrap_or("The party")
    }

    pub fn sides(&self) -> [&Placed<Side>; 2] {
        [&self.a, &self.b]
    }

    pub fn side_mut(&mut self, side: SideId) -> &mut Side {
        if side == SideId::A { &mut self.keys.a.value } else { &mut self.keys.b.value }
    }

    pub fn play_of(&self, side: SideId, squad: FullSquad) -> Play {
        let written = squad.play.map_or(self.play, |play| **play);
        let most = if self.direction.forgoes_smart { Play::Sensible } else { Play::Smart };
        self.direction.plays[side].unwrap_or(written).min(most)
    }

    /// The best play of each side's squads, here or in a stage.
    pub fn plays(&self) -> [Play; 2] {
        let of = |spec: &Spec, side: SideId| {
            let squads = spec.sides()[side].listed_squads();
            let is_vacant = spec.sides()[side].fielded().next().is_none();
            squads
                .filter(|it| is_vacant || it.fielded().next().is_some())
                .map(|it| spec.play_of(side, it))
                .max()
        };
        let battles =
            self.stages().iter().map(|stage| &stage.spec).filter(|spec| spec.kind == Some(Kind::Battle));
        let specs = battles.chain(self.campaign.is_none().then_some(self));
        SideId::BOTH.map(|side| specs.clone().filter_map(|spec| of(spec, side)).max().unwrap_or_default())
    }

    pub fn is_smart(&self) -> bool {
        self.plays().contains(&Play::Smart)
    }

    /// The unit that an id in the file refers to.
    pub fn unit(&self, id: &str, place: &Place) -> super::Result<&Unit> {
        self.units.0.get(id).ok_or_else(|| {
            let help = did_you_mean(id, self.units.0.keys().map(String::as_str));
            super::Diagnostic::error(place, format!("there is no unit `{id}`"), help).into()
        })
    }

    /// All that a unit has, with the ids: what it lists, and then the automatic abilities that it can have.
    pub fn items<'a>(
        &'a self,
        unit: &'a Unit,
    ) -> impl Iterator<Item = (&'a Placed<String>, &'a Item)> + Clone {
        let unlisted =
            self.automatic.iter().filter(|id| unit.abilities.iter().all(|listed| listed.value != id.value));
        let unlisted = unlisted.filter(|id| unit.lacks.as_ref() != Some(&id.value));
        let automatic =
            unlisted.filter_map(|id| Some((id, self.abilities.get(&id.value)?))).filter(|(_, item)| {
                item.requires.0.iter().all(|&(slot, least)| self.before_bonuses(unit, slot) >= least)
            });
        self.listed_items(unit).chain(automatic)
    }

    /// A unit's tier, attribute or talent. An attribute that an exempt unit leaves out is the least allowed.
    pub fn before_bonuses(&self, unit: &Unit, slot: usize) -> i32 {
        let Some(index) = slot.checked_sub(slot::STATS) else { return unit.tier };
        let stat = &unit.stats[index];
        if unit.exempt && index < ATTRIBUTES.len() && stat.value == 0 && !stat.place.is_known() {
            return self.rules.build.attribute_min.value(&[unit.tier; slot::STATS]).unwrap_or(0);
        }
        stat.value
    }

    /// The equipment and abilities that a unit lists, with the ids.
    pub fn listed_items<'a>(
        &'a self,
        unit: &'a Unit,
    ) -> impl Iterator<Item = (&'a Placed<String>, &'a Item)> + Clone {
        let find = |ids: &'a [Placed<String>], items: &'a BTreeMap<String, Item>| {
            ids.iter().filter_map(move |id| Some((id, items.get(&id.value)?)))
        };
        find(&unit.equipment, &self.equipment).chain(find(&unit.abilities, &self.abilities))
    }

    /// What to call an item, a condition or a counter, given the key of its table.
    pub fn source_name(&self, table: &str, id: &str) -> String {
        match table {
            "equipment" => self.equipment[id].name_or(id),
            "abilities" => self.abilities[id].name_or(id),
            "counters" => self.counter_name(id),
            _ => self.condition_name(id),
        }
    }

    pub fn counter_name(&self, id: &str) -> String {
        self.counters.get(id).and_then(|it| it.name.clone()).unwrap_or_else(|| id.replace('_', " "))
    }

    pub fn condition_name(&self, id: &str) -> String {
        self.conditions.get(id).and_then(|it| it.name.clone()).unwrap_or_else(|| id.replace('_', " "))
    }

    /// The ids of the units that take part, each once.
    pub fn fielded(&self) -> Vec<&str> {
        let mut ids: Vec<&str> = match self.kind {
            None => Vec::new(),
            Some(Kind::Battle) => {
                let listed = self.a.fielded().chain(self.b.fielded()).map(|(id, _)| id);
                listed.chain(self.sources(false).into_iter().flat_map(|it| it.summoned)).collect()
            }
            Some(Kind::Campaign) => {
                let party = self.party.units.iter().filter(|(_, count)| count.value > 0);
                let others = self.stages().iter().flat_map(|stage| stage.spec.fielded());
                party.map(|(id, _)| id.as_str()).chain(others).collect()
            }
            Some(Kind::Check) => {
                let rollers = self.check.iter().flat_map(|check| {
                    check.unit.iter().chain(check.against.iter().flat_map(|against| &against.unit))
                });
                rollers.map(|id| id.as_str()).collect()
            }
            Some(Kind::Infiltration) => {
                let active = self.infiltrators.iter().filter(|infiltrator| infiltrator.active);
                active.flat_map(|infiltrator| &infiltrator.unit).map(|id| id.as_str()).collect()
            }
        };
        let mut seen = std::collections::BTreeSet::new();
        ids.retain(|id| self.units.0.contains_key(*id) && seen.insert(*id));
        ids
    }

    /// What to call a side: by its name, by its only kind of unit, or after its leader.
    pub fn side_names(&self) -> [String; 2] {
        let name_of = |id: &str| self.units.0.get(id).map_or(id.to_string(), |unit| unit.name.clone());
        let [a, b] = [("A", &self.a), ("B", &self.b)].map(|(letter, side)| {
            match (
                &side.name,
                side.leader.as_ref().filter(|_| side.squads.is_empty()),
                &side.fielded().collect::<Vec<_>>()[..],
            ) {
                (Some(name), ..) => name.clone(),
                (_, _, [(id, 1)]) => name_of(id),
                (_, _, [(id, count)]) => format!("{count} × {}", name_of(id)),
                (_, Some(leader), _) => format!("{}'s squad", name_of(leader)),
                _ => format!("Side {letter}"),
            }
        });
        if a == b { [format!("{a} (a)"), format!("{b} (b)")] } else { [a, b] }
    }
}

impl std::ops::Deref for Spec {
    type Target = Keys;

    fn deref(&self) -> &Keys {
        &self.keys
    }
}

impl std::ops::DerefMut for Spec {
    fn deref_mut(&mut self) -> &mut Keys {
        &mut self.keys
    }
}

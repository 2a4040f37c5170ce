//! A scenario file, typed, with its formulas parsed.

mod battle;
mod check;
mod infiltration;
mod item;
mod settings;
mod stats;
mod unit;
mod vars;

pub use battle::*;
pub use check::*;
pub use infiltration::*;
pub use item::*;
pub use settings::*;
pub use stats::*;
pub use unit::*;

use super::keys::{Field, Key, Reader, choice, key, table, whole};
use super::{Diagnostics, Node, Place, Placed, did_you_mean, limits};
use std::collections::BTreeMap;

/// The newest format of scenario files.
pub const FORMAT: i32 = 1;

choice! {
    pub enum Kind { Battle = "battle", Check = "check", Infiltration = "infiltration" }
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
        /// Trials to play.
        trials: u64 = Key { bounds: (1, limits::TRIALS as i64), ..key() }.or(1_000_000),
        /// The same seed gives the same results.
        seed: u64 = Key { bounds: (0, i64::MAX), ..key() }.or(1),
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
        /// The field of a battle.
        field: Ground = key(),
        /// The first side of a battle.
        a: Placed<Side> = key(),
        /// The second side of a battle.
        b: Placed<Side> = key(),
        /// The roll of a check.
        check: Option<Placed<Check>> = key(),
        /// How the team of an infiltration behaves.
        team: Team = key(),
        /// The team of an infiltration.
        infiltrators: Vec<Placed<Infiltrator>> = key(),
        /// What the team works through, in order.
        targets: Vec<Placed<Target>> = key(),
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
    /// The file as a whole, for a fault that no one line is to blame for.
    pub place: Place,
}

impl Spec {
    /// Reads a tree. Where there are errors, the spec holds stand-ins, and serves only to find more.
    pub fn read(tree: &Node) -> (Self, Diagnostics) {
        let mut reader = Reader::default();
        vars::read_names(tree, &mut reader);
        let keys = Keys::read(tree, &key(), &mut reader);
        let Reader { mut diagnostics, stats, .. } = reader;
        if *keys.format > FORMAT {
            let message =
                format!("this file has format {}, and this ifsim knows only {FORMAT}", *keys.format);
            diagnostics = Diagnostics::default();
            diagnostics.error(&keys.format.place, message, "install a newer ifsim");
        }
        let spec = Self { keys, stats, place: tree.place.clone() };
        spec.check_items(&mut diagnostics);
        spec.check_expectations(&mut diagnostics);
        (spec, diagnostics.placed_at(&tree.place))
    }

    pub fn sides(&self) -> [&Placed<Side>; 2] {
        [&self.a, &self.b]
    }

    /// The unit that an id in the file refers to.
    pub fn unit(&self, id: &str, place: &Place) -> super::Result<&Unit> {
        self.units.0.get(id).ok_or_else(|| {
            let help = did_you_mean(id, self.units.0.keys().map(String::as_str));
            super::Diagnostic::error(place, format!("there is no unit `{id}`"), help).into()
        })
    }

    /// All that a unit carries, with the ids.
    pub fn items<'a>(
        &'a self,
        unit: &'a Unit,
    ) -> impl Iterator<Item = (&'a Placed<String>, &'a Item)> + Clone {
        let find = |ids: &'a [Placed<String>], items: &'a BTreeMap<String, Item>| {
            ids.iter().filter_map(move |id| Some((id, items.get(&id.value)?)))
        };
        find(&unit.equipment, &self.equipment).chain(find(&unit.abilities, &self.abilities))
    }

    /// The ids of the units that take part, each once.
    pub fn fielded(&self) -> Vec<&str> {
        let mut ids: Vec<&str> = match self.kind {
            None => Vec::new(),
            Some(Kind::Battle) => self.a.fielded().chain(self.b.fielded()).map(|(id, _)| id).collect(),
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
            match (&side.name, &side.leader, &side.fielded().collect::<Vec<_>>()[..]) {
                (Some(name), ..) => name.clone(),
                (_, _, [(id, 1)]) => name_of(id),
                (_, _, [(id, count)]) => format!("{count} × {}", name_of(id)),
                (_, Some(leader), _) => format!("{}'s squad", name_of(leader)),
                _ => format!("Side {letter}"),
            }
        });
        if a == b { [format!("{a} (a)"), format!("{b} (b)")] } else { [a, b] }
    }

    fn check_items(&self, diagnostics: &mut Diagnostics) {
        for unit in self.units.0.values() {
            let lists = [
                (&unit.equipment, &self.equipment, "equipment"),
                (&unit.abilities, &self.abilities, "abilities"),
            ];
            for (ids, items, table) in lists {
                for id in ids.iter().filter(|id| !items.contains_key(&id.value)) {
                    let help = match items.is_empty() {
                        true => {
                            format!("describe it under [{table}.{}], or include an armory that does", **id)
                        }
                        false => diagnostics.suggest(id, items.keys().map(String::as_str)),
                    };
                    diagnostics.error(&id.place, format!("there is no `{}` under [{table}]", **id), help);
                }
            }
        }
    }

    fn check_expectations(&self, diagnostics: &mut Diagnostics) {
        for between in
            self.expect.iter().map(|expect| &expect.between).filter(|between| between.place.is_known())
        {
            if !matches!(between[..], [least, most] if least <= most) {
                let help = "give the least and then the most: between = [0.45, 0.55]";
                diagnostics.error(&between.place, "`between` takes two numbers, the smaller first", help);
            }
        }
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

//! Units, as the file gives them.

use super::{ATTRIBUTES, Cost, Formulas};
use crate::keys::{Field, Key, Reader, Shape, key, table, whole};
use crate::{Formula, Node, Place, Placed, limits};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, LazyLock};

table! {
    /// A unit's keys, apart from its attributes, talents and own formulas.
    pub struct UnitKeys as "a key of a unit" {
        /// The name to print; the id if left out.
        name: Option<String> = key(),
        /// Your own words for it.
        description: Option<String> = key(),
        /// The unit that this one is a copy of, apart from the keys given here.
        like: Option<String> = key(),
        /// From 1 (a minion) to 5 (a boss).
        tier: i32 = whole(1, 5).or(3),
        /// Lifts the point budgets, for a stat block that was not built from points.
        exempt: bool = key().or(false),
        /// Ids under [equipment].
        equipment: Vec<Placed<String>> = key(),
        /// Ids under [abilities].
        abilities: Vec<Placed<String>> = key(),
        /// Words that a formula can ask for: "machine".
        tags: Vec<String> = key(),
        /// Armor of its own, which adds to that of its items.
        armor: i32 = whole(0, limits::HEALTH).or(0),
        /// Points that it costs, before all that it lists.
        cost: Option<Placed<Cost>> = key(),
        /// The faction whose armies may field it; any, if left out.
        faction: Option<String> = key(),
        /// The most copies that an army may field.
        most: Option<i32> = whole(0, limits::UNITS),
    }
}

#[derive(Clone, Debug, Default)]
pub struct Unit {
    pub id: Arc<str>,
    pub name: String,
    pub description: Option<String>,
    pub tier: i32,
    pub exempt: bool,
    /// The attributes, then the talents. One that was left out has no place.
    pub stats: Vec<Placed<i32>>,
    pub equipment: Vec<Placed<String>>,
    pub abilities: Vec<Placed<String>>,
    pub tags: Vec<String>,
    pub armor: i32,
    pub cost: Option<Placed<Cost>>,
    pub faction: Option<String>,
    pub most: Option<i32>,
    /// Those that stand for the rules' formulas, by slot.
    pub formulas: Vec<(usize, Formula)>,
    /// Set only by a study: an automatic ability that it goes without, and the id that formulas know it by.
    pub lacks: Option<String>,
    pub copy_of: Option<Arc<str>>,
    pub place: Place,
    /// Its keys had errors, so that sums over them would mislead.
    pub misread: bool,
}

impl Unit {
    /// All but the attributes and talents.
    pub fn keys() -> &'static [Key] {
        static KEYS: LazyLock<Vec<Key>> = LazyLock::new(|| {
            let formulas =
                Formulas::keys().iter().map(|key| Key { default: None, origin: None, ..key.clone() });
            UnitKeys::keys().iter().cloned().chain(formulas).collect()
        });
        &KEYS
    }

    pub fn stat_key() -> Key {
        whole(0, limits::STAT).describing("stat", Shape::Whole, "Points in this attribute or talent.")
    }

    pub fn build(&self) -> Vec<i32> {
        self.stats.iter().map(|stat| stat.value).collect()
    }

    pub fn set_build(&mut self, build: &[i32]) {
        self.stats.iter_mut().zip(build).for_each(|(stat, value)| stat.value = *value);
    }
}

impl Field for Unit {
    fn shape() -> Shape {
        Shape::Table(Self::keys, Some(Box::new(Shape::Whole)))
    }

    fn read(node: &Node, key: &Key, reader: &mut Reader) -> Self {
        let (diagnostics, names) = (reader.diagnostics.0.len(), reader.names.stats.clone());
        let known = Self::keys().iter().map(|key| key.name);
        reader.refuse_unknown(node, "a key of a unit", &mut names.iter().map(String::as_str).chain(known));
        let mut rest = node.clone();
        let stats = names.iter().enumerate().map(|(index, name)| {
            let name_in_messages = ATTRIBUTES.get(index).copied().unwrap_or("a talent");
            let key = Key { name: name_in_messages, ..Self::stat_key() };
            rest.remove(name).map(|stat| Placed::read(&stat, &key, reader)).unwrap_or_default()
        });
        let stats = stats.collect();
        let formulas = Formulas::keys().iter().enumerate();
        let formulas = formulas
            .filter_map(|(slot, key)| Some((slot, Formula::read(node.get(key.name)?, key, reader))))
            .collect();
        if let Some(table) = rest.table_mut() {
            table.retain(|name, _| UnitKeys::keys().iter().any(|key| key.name == name));
        }
        let UnitKeys {
            name,
            description,
            tier,
            exempt,
            equipment,
            abilities,
            tags,
            armor,
            cost,
            faction,
            most,
            like: _,
        } = UnitKeys::read(&rest, key, reader);
        let (name, place, misread) =
            (name.unwrap_or_default(), node.key.clone(), reader.diagnostics.0.len() > diagnostics);
        Self {
            name,
            description,
            tier,
            exempt,
            stats,
            equipment,
            abilities,
            tags,
            armor,
            cost,
            faction: faction.map(|it| it.trim().to_string()).filter(|it| !it.is_empty()),
            most,
            formulas,
            place,
            misread,
            ..Self::default()
        }
    }
}

/// All units by id, each `like` followed.
#[derive(Clone, Debug, Default)]
pub struct Roster(pub BTreeMap<String, Unit>);

impl Roster {
    /// A unit's keys laid over those of the unit that it is like, or the `like` that leads nowhere.
    pub fn unfold<'a>(units: &'a Node, unit: &'a Node) -> Result<Node, &'a Node> {
        let mut chain = vec![unit];
        while let Some(like) = chain[chain.len() - 1].get("like") {
            let original = units.get(&like.value.to_string());
            chain.push(original.filter(|_| chain.len() <= limits::LIKE_CHAIN).ok_or(like)?);
        }
        let mut unfolded = Node::default();
        for link in chain.into_iter().rev() {
            // Two units of one name could not be told apart in a chart.
            unfolded.remove("name");
            unfolded.merge(link.clone());
        }
        Ok(unfolded)
    }
}

impl Field for Roster {
    fn shape() -> Shape {
        Shape::map_of(Unit::shape())
    }

    fn read(node: &Node, key: &Key, reader: &mut Reader) -> Self {
        let (mut unfolded, mut orphans) = (node.clone(), BTreeSet::new());
        for (id, unit) in node.entries().filter(|(_, unit)| unit.get("like").is_some()) {
            match Self::unfold(node, unit) {
                Ok(unit) => unfolded.insert(id, unit),
                Err(like) => {
                    let original = like.value.to_string();
                    let (message, help) = match node.get(&original) {
                        None => (
                            format!("there is no unit `{original}`"),
                            reader.diagnostics.suggest(&original, node.entries().map(|(id, _)| id)),
                        ),
                        Some(_) => (
                            format!(
                                "`like` goes round in a circle here, or on for over {} units",
                                limits::LIKE_CHAIN
                            ),
                            "give one of these units its own stats".into(),
                        ),
                    };
                    reader.diagnostics.error(&like.place, message, help);
                    orphans.insert(id);
                }
            }
        }
        let mut units = BTreeMap::<String, Unit>::read(&unfolded, key, reader);
        for (id, unit) in &mut units {
            unit.id = id.as_str().into();
            unit.misread |= orphans.contains(id.as_str());
            if unit.name.trim().is_empty() {
                unit.name.clone_from(id);
            }
        }
        Self(units)
    }
}

//! The columns that a table may have, and the headings that people give them.

use super::cell::id;
use crate::model::spec::ATTRIBUTES;
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    Roster,
    Armory,
}

/// A column, by the heading that the manual gives it, or by the name of its attribute or talent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Column<'a> {
    Key(&'static str),
    Stat(&'a str),
}

pub const NAME: Column = Column::Key("Name");
pub const ID: Column = Column::Key("Id");

/// Each column's heading, then others that mean the same.
type Headings = &'static [&'static [&'static str]];

const ROSTER: Headings = &[
    &["Name", "Unit Name"],
    &["Id", "Unit Id"],
    &["Tier"],
    &["Exempt"],
    &["Like"],
    &["Attributes"],
    &["Talents"],
    &["Equipment", "Gear"],
    &["Abilities", "Ability", "Special Abilities"],
];

const ARMORY: Headings = &[
    &["Name", "Item Name"],
    &["Id", "Item Id"],
    &["Kind", "Type"],
    &["Armor"],
    &["Range"],
    &["Dice"],
    &["Damage", "Dmg"],
    &["Defense DR"],
    &["Effect"],
    &["Effect Hits"],
    &["Uses"],
    &["Bonus", "Bonuses"],
    &["Requires", "Requirement", "Requirements"],
    &["Aura Attack"],
    &["Aura Defense"],
    &["Aura Morale"],
    &["Aura Radius"],
];

/// Headings of the names, in a table that has no `Name`.
const STAND_INS: [&str; 7] = ["unit", "units", "character", "item", "weapon", "equipment", "ability"];

/// Headings under which a roster without `Equipment` may keep it.
const GEAR: [&str; 4] = ["weapon", "weapons", "items", "loadout"];

/// Words that are a slip away from a column, and are meant as they stand.
const REAL_WORDS: [&str; 16] = [
    "kind", "mind", "wind", "min", "life", "line", "link", "game", "fame", "health", "wealth", "user",
    "used", "tie", "die", "defender",
];

/// Words that make a heading a remark on a column, and not the column itself.
const REMARKS: [&str; 10] =
    ["total", "sum", "pool", "cost", "note", "notes", "description", "melee", "ranged", "type"];

pub struct Columns<'a> {
    /// The attributes, then the talents.
    pub stats: Vec<&'a str>,
    /// By layout, each column by the spelling of its headings.
    known: [BTreeMap<String, Column<'a>>; 2],
}

impl<'a> Columns<'a> {
    pub fn new(talents: &'a [String]) -> Self {
        let stats: Vec<_> = ATTRIBUTES.into_iter().chain(talents.iter().map(String::as_str)).collect();
        let mut known = [ROSTER, ARMORY].map(|headings| {
            let all =
                headings.iter().flat_map(|same| same.iter().map(|one| (spelling(one), Column::Key(same[0]))));
            all.collect::<BTreeMap<_, _>>()
        });
        known[Layout::Roster as usize].extend(stats.iter().map(|stat| (spelling(stat), Column::Stat(stat))));
        Self { stats, known }
    }

    pub fn find(&self, heading: &str, layout: Layout) -> Option<Column<'a>> {
        let known = &self.known[layout as usize];
        known.get(&spelling(heading)).or_else(|| known.get(&spelling(without_hint(heading)?))).copied()
    }

    /// The attribute or talent that a word names.
    pub fn stat(&self, word: &str) -> Option<&'a str> {
        if let Some(Column::Stat(stat)) = self.find(word, Layout::Roster) { Some(stat) } else { None }
    }

    pub fn is_known(&self, heading: &str) -> bool {
        is_stand_in(heading) || self.known.iter().any(|known| known.contains_key(&spelling(heading)))
    }

    /// The column that an unknown heading is a slip for.
    pub fn near_miss(&self, heading: &str, layout: Layout) -> Option<Column<'a>> {
        let word = spelling(heading);
        if REAL_WORDS.contains(&word.as_str()) || word.len() > 100 {
            return None;
        }
        let slips = self.known[layout as usize].iter().filter_map(|(known, column)| {
            let most = if known.len() > 5 && known.chars().next() == word.chars().next() { 2 } else { 1 };
            let slips = strsim::osa_distance(&word, known);
            (known.len() > 3 && slips <= most).then_some((slips, *column))
        });
        slips.min().map(|(_, column)| column)
    }

    /// The columns that an unknown heading shortens or adds to: `Perc`, `Combat level`.
    pub fn hinted(&self, heading: &str, layout: Layout) -> impl Iterator<Item = Column<'a>> {
        let words: Vec<_> = id(heading).split('_').map(spelling).collect();
        let whole = words.concat();
        let is_remark =
            words.iter().any(|word| REMARKS.contains(&word.as_str())) || REAL_WORDS.contains(&whole.as_str());
        let hinted = self.known[layout as usize].iter().filter(move |(known, column)| {
            let is_gear = *known == "equipment" && GEAR.contains(&whole.as_str());
            let is_hinted =
                is_gear || words.contains(known) || (whole.len() >= 3 && known.starts_with(&whole));
            is_hinted && !is_remark && ![NAME, ID].contains(column)
        });
        hinted.map(|(_, column)| *column)
    }
}

impl Column<'_> {
    pub fn heading(self) -> String {
        let name = match self {
            Self::Key(name) => name,
            Self::Stat(name) => name,
        };
        let mut letters = name.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
    }

    pub fn is_list(self) -> bool {
        matches!(self, Self::Key("Attributes" | "Talents" | "Equipment" | "Abilities" | "Bonus" | "Requires"))
    }
}

pub fn is_stand_in(heading: &str) -> bool {
    STAND_INS.contains(&spelling(heading).as_str())
}

/// What is left of a heading without its case, spaces, marks and dialect.
pub fn spelling(heading: &str) -> String {
    id(heading).replace('_', "").replace("defence", "defense").replace("armour", "armor")
}

/// Takes off a hint that cannot change the meaning: `Tier (1-5)`, `Combat (Body)`, `Range (paces)`.
fn without_hint(heading: &str) -> Option<&str> {
    let (rest, hint) = heading.strip_suffix([')', ']'])?.rsplit_once(['(', '['])?;
    let hint = spelling(hint);
    let is_plain = ATTRIBUTES.into_iter().chain(["paces", "talent", "attribute"]).any(|word| word == hint);
    (is_plain || !hint.contains(char::is_alphabetic)).then_some(rest)
}

//! The columns that a table may have, and which of them a heading means.

use super::cell::id;
use super::headings::{
    ARMORY, NO_STAT, OPTIONAL_ARMORY, OPTIONAL_ROSTER, REAL_WORDS, REMARKS, ROSTER, STAND_INS,
};
use model::spec::{ATTRIBUTES, Talents};
use model::{Diagnostics, Node, nearest};
use std::collections::{BTreeMap, BTreeSet};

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
/// Any number of columns may hold gear, beside `Equipment` and `Abilities`.
pub const GEAR: Column = Column::Key("Gear");

pub struct Columns<'a> {
    /// The attributes, then the talents.
    pub stats: Vec<&'a str>,
    /// By layout, each column by the spelling of its headings.
    known: [BTreeMap<String, Column<'a>>; 2],
    /// The same for optional columns, each with the rank of that heading among its others.
    optional: [BTreeMap<String, (usize, Column<'a>)>; 2],
    /// What the scenario says that headings mean: the spelling of a column, or `ignore`.
    meanings: BTreeMap<String, String>,
}

/// All that `columns` may say of a heading in this scenario.
pub fn meanings(tree: &Node) -> Vec<String> {
    let stats = ATTRIBUTES.into_iter().chain(Talents::names(tree.at("rules.talents")));
    let columns = [OPTIONAL_ROSTER, ARMORY, OPTIONAL_ARMORY].concat().into_iter().map(|same| same[0]);
    let all: BTreeSet<_> = stats.chain(columns).map(id).collect();
    ["ignore".into()].into_iter().chain(all).collect()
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
        let optional = [(OPTIONAL_ROSTER, &stats[..]), (OPTIONAL_ARMORY, &[])].map(|(headings, stats)| {
            // A talent named `cost` has the key that the column would fill.
            let free = headings.iter().filter(|same| !stats.contains(&id(same[0]).as_str()));
            let all = free.flat_map(|same| {
                same.iter().zip(0..).map(|(one, rank)| (spelling(one), (rank, Column::Key(same[0]))))
            });
            all.collect()
        });
        Self { stats, known, optional, meanings: BTreeMap::new() }
    }

    /// Takes in a scenario's `columns`.
    pub fn with_meanings(mut self, table: Option<&Node>, diagnostics: &mut Diagnostics) -> Self {
        if let Some(node) = table.filter(|node| node.table().is_none()) {
            diagnostics.error(
                &node.place,
                "`columns` must be a table",
                "write columns = { Ddg = \"dodge\" }",
            );
        }
        for (heading, node) in table.into_iter().flat_map(Node::entries) {
            let meaning = spelling(&node.value.to_string());
            let optional = self.optional.iter().flat_map(BTreeMap::keys);
            let words = self.known.iter().flat_map(BTreeMap::keys).chain(optional).map(String::as_str);
            if !words.clone().chain(["ignore"]).any(|word| word == meaning) {
                let help = match nearest(&meaning, words.chain(["ignore"])) {
                    Some(near) => format!("did you mean `{near}`?"),
                    None => {
                        "name a column such as \"tier\" or \"dodge\", or write \"gear\" or \"ignore\"".into()
                    }
                };
                diagnostics.error(&node.place, format!("{} is not a column", node.value.describe()), help);
            }
            self.meanings.insert(key(heading), meaning);
        }
        self
    }

    pub fn is_ignored(&self, heading: &str) -> bool {
        self.meaning(heading) == Some("ignore")
    }

    pub fn meaning(&self, heading: &str) -> Option<&str> {
        self.meanings.get(&key(heading)).map(String::as_str)
    }

    /// The column that a heading means, whatever its cells hold.
    pub fn find(&self, heading: &str, layout: Layout) -> Option<Column<'a>> {
        let (known, optional) = (&self.known[layout as usize], &self.optional[layout as usize]);
        match self.meaning(heading) {
            Some("gear") if layout == Layout::Roster => Some(GEAR),
            Some(meaning) => known.get(meaning).or(optional.get(meaning).map(|(_, column)| column)).copied(),
            None => look_up(known, heading),
        }
    }

    /// The column that a heading means if its cells fit, after the rank of the heading.
    pub fn optional(&self, heading: &str, layout: Layout) -> Option<(usize, Column<'a>)> {
        look_up(&self.optional[layout as usize], heading).filter(|_| self.meaning(heading).is_none())
    }

    pub fn is_heading(&self, text: &str) -> bool {
        self.is_known(text) || self.optional.iter().any(|optional| optional.contains_key(&spelling(text)))
    }

    /// The column whose heading is most like an unknown one.
    pub fn nearest(&self, heading: &str, layout: Layout) -> Option<Column<'a>> {
        let optional = &self.optional[layout as usize];
        let near =
            || nearest(&spelling(heading), optional.keys().map(String::as_str)).map(|word| optional[word].1);
        self.near_miss(heading, layout).or_else(|| self.hinted(heading, layout).next()).or_else(near)
    }

    /// The attribute or talent that a word names.
    pub fn stat(&self, word: &str) -> Option<&'a str> {
        match self.find(word, Layout::Roster).or(look_up(&self.known[Layout::Roster as usize], word)) {
            Some(Column::Stat(stat)) => Some(stat),
            _ => None,
        }
    }

    pub fn is_known(&self, heading: &str) -> bool {
        is_stand_in(heading)
            || self.meaning(heading).is_some()
            || self.known.iter().any(|known| known.contains_key(&spelling(heading)))
    }

    /// The column that an unknown heading is a typo for.
    pub fn near_miss(&self, heading: &str, layout: Layout) -> Option<Column<'a>> {
        let word = spelling(heading);
        if REAL_WORDS.contains(&word.as_str()) || word.len() > 100 {
            return None;
        }
        let near = self.known[layout as usize].iter().filter_map(|(known, column)| {
            let most = if known.len() > 5 && known.chars().next() == word.chars().next() { 2 } else { 1 };
            let typos = strsim::osa_distance(&word, known);
            (known.len() > 3 && typos <= most).then_some((typos, *column))
        });
        near.min().map(|(_, column)| column)
    }

    /// The columns that an unknown heading shortens or adds to: `Perc`, `Combat level`.
    pub fn hinted(&self, heading: &str, layout: Layout) -> impl Iterator<Item = Column<'a>> {
        let words: Vec<_> = id(heading).split('_').map(spelling).collect();
        let whole = words.concat();
        let is_remark = is_remark(heading) || REAL_WORDS.contains(&whole.as_str());
        let hinted = self.known[layout as usize].iter().filter(move |(known, column)| {
            let is_hinted = words.contains(known) || (whole.len() >= 3 && known.starts_with(&whole));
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

fn look_up<T: Copy>(columns: &BTreeMap<String, T>, heading: &str) -> Option<T> {
    columns.get(&spelling(heading)).or_else(|| columns.get(&spelling(without_hint(heading)?))).copied()
}

/// A heading's spelling, or the heading itself where it is only signs, such as `#`.
fn key(heading: &str) -> String {
    Some(spelling(heading)).filter(|word| !word.is_empty()).unwrap_or_else(|| heading.trim().into())
}

pub fn is_remark(heading: &str) -> bool {
    id(heading).split('_').any(|word| REMARKS.contains(&word))
}

pub fn is_no_stat(heading: &str) -> bool {
    let is_plain = |word: &str| NO_STAT.split_whitespace().any(|known| known == word);
    matches!(heading, "#" | "№") || id(heading).split('_').all(is_plain)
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
    let is_plain = ATTRIBUTES
        .into_iter()
        .chain(["paces", "in", "inches", "talent", "attribute"])
        .any(|word| word == hint);
    (is_plain || !hint.contains(char::is_alphabetic)).then_some(rest)
}

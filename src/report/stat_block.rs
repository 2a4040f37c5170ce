//! All that a player needs to know of one unit, for a page or a card.

use super::{Cell, Table, ThemeColour, printable};

pub const CARDS_ON_A_PAGE: usize = 9;

#[derive(Clone, Debug)]
pub struct StatBlock {
    pub id: String,
    pub name: String,
    /// Its faction's.
    pub colour: ThemeColour,
    pub cost: Option<String>,
    /// "The Fleet · Tier 2"
    pub kind: String,
    pub description: Option<String>,
    pub numbers: Vec<(&'static str, i32)>,
    pub attacks: Vec<Attack>,
    /// Its abilities, its gear and its stats: each a term, and what is to be said of it.
    pub entries: Vec<(String, String)>,
}

#[derive(Clone, Debug)]
pub struct Attack {
    pub name: String,
    pub range: i32,
    pub dice: i32,
    pub dr: i32,
    pub damage: i32,
    /// All else that the weapon does.
    pub note: String,
}

impl StatBlock {
    /// What stands beside its name.
    pub(crate) fn aside(&self) -> String {
        let cost =
            self.cost.as_ref().map(|cost| format!("{cost} point{} · ", if cost == "1" { "" } else { "s" }));
        printable(&(cost.unwrap_or_default() + &self.kind))
    }

    pub(crate) fn table(&self) -> Table {
        let row = self.numbers.iter().map(|(_, number)| Cell::from(*number));
        Table::new("", self.numbers.iter().map(|(name, _)| *name), [row.collect()])
    }

    /// Its attacks, and then its entries, in printable text.
    pub(crate) fn lines(&self) -> Vec<(String, String)> {
        let attacks = self.attacks.iter().map(|Attack { name, range, dice, dr, damage, note }| {
            let reach = if *range == 0 { "Melee".into() } else { format!("Range {range}") };
            let dice = if *dice == 1 { "1 die".into() } else { format!("{dice} dice") };
            let damage = if *damage == 0 { String::new() } else { format!(", {damage:+} damage") };
            (name.clone(), format!("{reach}, {dice} at DR {dr}{damage}. {note}"))
        });
        let all = attacks.chain(self.entries.iter().cloned());
        all.map(|(term, text)| (printable(&term), printable(text.trim_end()))).collect()
    }
}

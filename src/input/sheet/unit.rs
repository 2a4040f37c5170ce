//! A row of a roster to the keys of a unit.

use super::cell::{flag, is_none, whole};
use super::column::Column::{Key, Stat};
use super::link::unlinked;
use super::record::Record;
use crate::model::{Node, Value};

/// Fills a unit's keys in, and names the table that it goes in.
pub fn read(record: &mut Record, unit: &mut Node) -> &'static [&'static str] {
    let mut has_stat_columns = false;
    for &stat in &record.known.stats {
        has_stat_columns |= record.header.columns.contains_key(&Stat(stat));
        if let Some(points) = record.whole(Stat(stat)) {
            unit.insert(stat, points);
        }
    }
    for column in [Key("Attributes"), Key("Talents")] {
        // Beside a column for each stat, a plain number here is their total.
        let profile = record.text(column).filter(|(text, _)| !has_stat_columns || whole(text).is_err());
        if let Some((text, place)) = profile {
            record.amounts(text, &place, &[], unit);
        }
    }
    if let Some((text, place)) = record.text(Key("Tier")).filter(|(text, _)| !is_none(text)) {
        let word = text
            .split_at_checked(4)
            .filter(|(word, rest)| word.eq_ignore_ascii_case("tier") && !rest.is_empty());
        if let Some(tier) = record.keep(whole(word.map_or(text, |(_, rest)| rest.trim())), &place) {
            unit.insert("tier", Node::new(Value::Whole(tier), &place));
        }
    }
    if let Some(exempt) = record.read(Key("Exempt"), |text| flag(text).map(Value::Flag)) {
        unit.insert("exempt", exempt);
    }
    for (key, column) in [("like", "Like"), ("equipment", "Equipment"), ("abilities", "Abilities")] {
        if let Some((text, place)) =
            record.text(Key(column)).filter(|(text, _)| key != "like" || !is_none(text))
        {
            unit.insert(key, unlinked(text, &place));
        }
    }
    &["units"]
}

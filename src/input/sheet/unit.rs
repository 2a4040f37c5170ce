//! A row of a roster to the keys of a unit.

use super::cell::{self, flag, whole};
use super::column::Column::{Key, Stat};
use super::headings::OWN_VALUES;
use super::names::Names;
use super::record::Record;
use model::{Node, Place, Value};

/// Fills a unit's keys in, and names the table that it goes in.
pub fn read(record: &mut Record, unit: &mut Node) -> &'static [&'static str] {
    let mut has_stat_columns = false;
    for &stat in &record.known.columns.stats {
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
    record.copy("Tier", unit, |text| cell::tier(text).map(Value::Whole));
    if let Some(exempt) = record.read(Key("Exempt"), |text| flag(text).map(Value::Flag)) {
        unit.insert("exempt", exempt);
    }
    for column in OWN_VALUES {
        let is_gear =
            record.header.columns.get(&Key(column)).is_some_and(|at| record.header.gear.contains(at));
        if !is_gear || record.filled(column).is_some_and(|(text, _)| cell::measure(text).is_ok()) {
            record.copy(column, unit, |text| match cell::measure(text)? {
                0 if column == "Health" => Err((
                    "a unit cannot have 0 health".into(),
                    "leave the cell empty for the formula's".into(),
                )),
                number => Ok(Value::Whole(number)),
            });
        }
    }
    let is_limit = |text: &str| !["any", "unlimited", "∞"].contains(&text.to_lowercase().as_str());
    if record.filled("Most").is_some_and(|(text, _)| is_limit(text)) {
        record.copy("Most", unit, |text| whole(text).map(Value::Whole));
    }
    record.cost(unit);
    record.copy("Faction", unit, |text| Ok(text.into()));
    record.copy("Description", unit, |text| Ok(text.into()));
    if let Some((text, place)) = record.filled("Tags") {
        let tags = text.split([',', ';', '|', '\n']).map(cell::id).filter(|tag| !tag.is_empty());
        // Each has a place of its own, by which an unusable one is found later.
        let place_of = |tag: &str| Place::named(format!("{}, `{tag}`", place.name().unwrap_or_default()));
        let tags = tags.map(|tag| Node::new(&*tag, &place_of(&tag)));
        unit.insert("tags", Node::new(Value::List(tags.collect()), &place));
    }
    if let Some(names) = &record.known.names {
        record.copy("Like", unit, |text| Ok(Value::Text(names.units.id(text))));
        gear(record, names, unit);
    }
    &["units"]
}

fn gear(record: &mut Record, names: &Names, unit: &mut Node) {
    let lists = [("equipment", "Equipment", &names.equipment), ("abilities", "Abilities", &names.abilities)];
    let mut listed = Vec::new();
    for (key, column, items) in lists {
        if let Some((text, place)) = record.text(Key(column)) {
            let ids = items.listed(text, &place, record.diagnostics);
            unit.insert(
                key,
                Node::new(Value::List(ids.iter().map(|id| Node::new(&**id, &place)).collect()), &place),
            );
            listed.extend(ids);
        }
    }
    for &at in &record.header.gear {
        let Some((text, place)) = record.text_at(at).filter(|(text, _)| cell::measure(text).is_err()) else {
            continue;
        };
        for id in names.items.listed(text, &place, record.diagnostics) {
            if listed.contains(&id) {
                continue;
            }
            let key =
                if names.abilities.has(&id) && !names.equipment.has(&id) { "abilities" } else { "equipment" };
            if let (Some(like), None) = (unit.get("like"), unit.get(key)) {
                let message =
                    format!("this cell replaces all the {key} that the unit takes from `{}`", like.value);
                record.diagnostics.warning(&place, message, "name all of it in this row");
            }
            let mut ids = unit.get(key).map_or(Vec::new(), |ids| ids.items().to_vec());
            ids.push(Node::new(Value::Text(id), &place));
            unit.insert(key, Node::new(Value::List(ids), &place));
        }
    }
}

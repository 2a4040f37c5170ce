//! A row of an armory to the keys of equipment or an ability.

use super::cell::{SyntaxError, is_none, whole};
use super::column::{Column::Key, spelling};
use super::link::UNSORTED;
use super::record::Record;
use crate::model::spec::Derived;
use crate::model::{Node, Value};

const WEAPON: [(&str, &str); 7] = [
    ("range", "Range"),
    ("dice", "Dice"),
    ("damage", "Damage"),
    ("defense_dr", "Defense DR"),
    ("effect", "Effect"),
    ("effect_hits", "Effect Hits"),
    ("uses", "Uses"),
];

const AURA: [(&str, &str); 4] = [
    ("attack", "Aura Attack"),
    ("defense", "Aura Defense"),
    ("morale", "Aura Morale"),
    ("radius", "Aura Radius"),
];

/// Fills an item's keys in, and names the tables that it goes in.
pub fn read(record: &mut Record, item: &mut Node) -> &'static [&'static str] {
    let kind = record.text(Key("Kind")).filter(|(text, _)| !is_none(text));
    let is_weapon = kind.as_ref().is_some_and(|(text, _)| spelling(text) == "weapon");
    let table = kind.and_then(|(text, place)| record.keep(table(text), &place));
    if let Some(armor) = record.whole(Key("Armor")) {
        item.insert("armor", armor);
    }
    for (key, column, others) in
        [("bonus", "Bonus", Derived::names().collect()), ("requires", "Requires", vec!["tier"])]
    {
        if let Some((text, place)) = record.text(Key(column)) {
            let mut amounts = Node::new(Value::default(), &place);
            record.amounts(text, &place, &others, &mut amounts);
            item.insert(key, amounts);
        }
    }
    let (weapon, aura) = (group(record, &WEAPON, item), group(record, &AURA, item));
    // People fill a table with zeros, which must not turn a vest into a melee weapon.
    let does = |group: &Node, keys: &[&str]| {
        keys.iter().filter_map(|key| group.get(key)).any(|node| node.value != Value::Whole(0))
    };
    let has_aura = does(&aura, &["attack", "defense", "morale"]);
    let harms = is_weapon || does(&weapon, &["dice", "damage", "defense_dr", "effect"]);
    let reaches = does(&weapon, &["range"]);
    let doubt = match (weapon.get("range"), weapon.get("uses")) {
        _ if harms => None,
        (Some(range), _) if reaches && has_aura => Some((range, "an aura's reach goes under `Aura Radius`")),
        (_, Some(uses)) if !reaches && does(&weapon, &["uses"]) => Some((uses, "only attacks have uses")),
        _ => None,
    };
    if let Some((cell, help)) = doubt {
        let help = format!("{help}; if it is a weapon, write weapon in a `Kind` column");
        record.diagnostics.error(&cell.place, "this cell alone would make the item a weapon", help);
    }
    if harms || reaches {
        item.insert("weapon", weapon);
    }
    if has_aura {
        item.insert("aura", aura);
    }
    table.unwrap_or(&["equipment", "abilities", UNSORTED])
}

fn table(kind: &str) -> Result<&'static [&'static str], SyntaxError> {
    match spelling(kind).as_str() {
        "equipment" | "gear" | "item" | "weapon" | "armor" => Ok(&["equipment"]),
        "ability" | "abilities" => Ok(&["abilities"]),
        _ => Err((
            format!("`{kind}` is not a kind of item"),
            "write equipment or ability, or leave the cell empty".into(),
        )),
    }
}

/// The filled cells of some columns, as a table.
fn group(record: &mut Record, columns: &[(&str, &'static str)], item: &Node) -> Node {
    let mut group = Node::new(Value::default(), &item.place);
    for &(key, column) in columns {
        let Some((text, place)) = record.text(Key(column)).filter(|(text, _)| !is_none(text)) else {
            continue;
        };
        let value = match (key, whole(text)) {
            ("effect" | "effect_hits", Ok(0)) => continue,
            ("effect", _) => Ok(text.into()),
            ("range", _) if text.eq_ignore_ascii_case("melee") => Ok(Value::Whole(0)),
            (_, number) => number.map(Value::Whole),
        };
        if let Some(value) = record.keep(value, &place) {
            group.insert(key, Node::new(value, &place));
        }
    }
    group
}

#[cfg(test)]
mod tests {
    use crate::model::spec::{Aura, Weapon};

    #[test]
    fn every_key_of_a_weapon_or_an_aura_has_a_column() {
        for (keys, columns) in [(Weapon::keys(), &super::WEAPON[..]), (Aura::keys(), &super::AURA[..])] {
            let keys: Vec<_> = keys.iter().map(|key| key.name).collect();
            assert_eq!(keys, Vec::from_iter(columns.iter().map(|(key, _)| *key)));
        }
    }
}

//! A row of an armory to the keys of equipment or an ability.

use super::cell::{self, SyntaxError, is_none, whole};
use super::column::Column::Key;
use super::column::spelling;
use super::names::UNSORTED;
use super::record::Record;
use model::spec::Derived;
use model::{Node, Place, Value};

/// Keys, each with its column.
type Group = &'static [(&'static str, &'static str)];

const WEAPON: Group = &[
    ("range", "Range"),
    ("dice", "Dice"),
    ("damage", "Damage"),
    ("defense_dr", "Defense DR"),
    ("effect", "Effect"),
    ("effect_hits", "Effect Hits"),
    ("uses", "Uses"),
    ("targets", "Targets"),
    ("radius", "Radius"),
    ("pool", "Pool"),
    ("if", "Usable If"),
    ("spend", "Spends"),
];

const AURA: Group = &[
    ("attack", "Aura Attack"),
    ("defense", "Aura Defense"),
    ("morale", "Aura Morale"),
    ("radius", "Aura Radius"),
];

const MODIFIER: Group = &[
    ("attack", "Attack"),
    ("attack_dr", "Attack DR"),
    ("attack_reroll", "Attack Reroll"),
    ("damage", "Extra Damage"),
    ("pierce", "Pierce"),
    ("defense", "Defense"),
    ("defense_dr", "Own Defense DR"),
    ("defense_reroll", "Defense Reroll"),
    ("soak", "Soak"),
    ("morale", "Morale"),
    ("ap", "AP"),
    ("speed", "Speed"),
];

/// Fills an item's keys in, and names the tables that it goes in.
pub fn read(record: &mut Record, item: &mut Node) -> &'static [&'static str] {
    let kind = record.filled("Kind");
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
    record.copy("Automatic", item, |text| cell::flag(text).map(Value::Flag));
    record.cost(item);
    record.copy("Description", item, |text| Ok(text.into()));
    let [mut weapon, mut aura, mut modifier] =
        [WEAPON, AURA, MODIFIER].map(|columns| group(record, columns, item));
    let condition = record.filled("If");
    let is_weapon = is_weapon || does(&weapon, &["range", "dice", "effect", "uses", "pool", "if", "spend"]);
    // With a condition, and nothing else of a weapon, these two columns are the modifier's.
    for key in ["damage", "defense_dr"].into_iter().filter(|_| condition.is_some() && !is_weapon) {
        if let Some(amount) = weapon.remove(key).filter(|_| modifier.get(key).is_none()) {
            modifier.insert(key, amount);
        }
    }
    if does(&aura, &["attack", "defense", "morale"]) {
        if !is_weapon
            && aura.get("radius").is_none()
            && let Some(radius) = weapon.remove("radius")
        {
            aura.insert("radius", radius);
        }
        item.insert("aura", aura);
    }
    add_weapon(record, weapon, item);
    add_modifier(record, modifier, item);
    table.unwrap_or(&["equipment", "abilities", UNSORTED])
}

/// Whether one of these keys is not 0. People fill a table with zeros, which must not make a vest a weapon.
fn does(group: &Node, keys: &[&str]) -> bool {
    keys.iter().filter_map(|key| group.get(key)).any(|node| node.value != Value::Whole(0))
}

fn add_weapon(record: &mut Record, weapon: Node, item: &mut Node) {
    let is_named_one = record.filled("Kind").is_some_and(|(text, _)| spelling(text) == "weapon");
    let harms = is_named_one || does(&weapon, &["dice", "damage", "defense_dr", "effect", "pool"]);
    let reaches = does(&weapon, &["range"]);
    let doubt =
        match ["range", "uses", "targets"].map(|key| weapon.get(key).filter(|_| does(&weapon, &[key]))) {
            _ if harms => None,
            [Some(range), ..] if item.get("aura").is_some() => {
                Some((range, "an aura's reach goes under `Aura Radius`"))
            }
            [None, Some(uses), _] => Some((uses, "only attacks have uses")),
            [None, _, Some(targets)] if targets.value != Value::Whole(1) => {
                Some((targets, "only attacks have targets"))
            }
            _ => None,
        };
    if let Some((cell, help)) = doubt {
        let help = format!("{help}; if it is a weapon, write weapon in a `Kind` column");
        record.diagnostics.error(&cell.place, "this cell alone would make the item a weapon", help);
    }
    if harms || reaches {
        item.insert("weapon", weapon);
    }
}

fn add_modifier(record: &mut Record, mut modifier: Node, item: &mut Node) {
    let condition = record.filled("If").filter(|(text, _)| !text.eq_ignore_ascii_case("always"));
    // A `Speed` column may only repeat what `Bonus` says.
    let repeats = |key: &str, amount: &Node| {
        condition.is_none() && item.get("bonus").and_then(|bonus| bonus.get(key)) == Some(amount)
    };
    if let Some(keys) = modifier.table_mut() {
        keys.retain(|key, amount| amount.value != Value::Whole(0) && !repeats(key, amount));
    }
    let is_bare_ap =
        record.header.columns.get(&Key("AP")).is_some_and(|at| record.is_bare_heading(*at, "ap"));
    if let Some(ap) = modifier.get("ap").filter(|_| is_bare_ap && item.get("weapon").is_some()) {
        let help =
            "head the column `Pierce` or `Extra AP`, or write columns = { AP = \"ignore\" } in the scenario";
        record.diagnostics.error(&ap.place, "a weapon's AP could be armor piercing, or more actions", help);
    }
    let is_empty = modifier.entries().next().is_none();
    match condition {
        Some((_, place)) if is_empty => {
            let help = "put what it gives under a column such as `Attack`, `Extra Damage` or `Pierce`";
            record.diagnostics.error(&place, "nothing in this row depends on this condition", help);
        }
        Some((text, place)) => modifier.insert("if", Node::new(record.formula(text), &place)),
        None => {}
    }
    if !is_empty {
        item.insert("modifiers", Node::new(Value::List(vec![modifier]), &item.place));
    }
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
fn group(record: &mut Record, columns: Group, item: &Node) -> Node {
    let mut group = Node::new(Value::default(), &item.place);
    for &(key, column) in columns {
        let Some((text, place)) = record.text(Key(column)).filter(|(text, _)| !is_none(text)) else {
            continue;
        };
        let number =
            if matches!(key, "range" | "radius" | "speed") { cell::measure(text) } else { whole(text) };
        let may_be_formula = columns == MODIFIER
            || key == "pool"
            || columns == AURA && key != "radius"
            || matches!(key, "damage" | "defense_dr") && record.filled("If").is_some();
        let value = match (key, number) {
            ("effect" | "effect_hits" | "targets" | "pool" | "attack_reroll" | "defense_reroll", Ok(0)) => {
                continue;
            }
            ("effect" | "attack_reroll" | "defense_reroll", _) => Ok(text.into()),
            ("if", _) => Ok(record.formula(text)),
            ("spend", _) => spent(text, &place),
            ("range", _) if text.eq_ignore_ascii_case("melee") => Ok(Value::Whole(0)),
            (_, Err(_)) if may_be_formula && text.contains(char::is_alphabetic) => Ok(record.formula(text)),
            (_, number) => number.map(Value::Whole),
        };
        if let Some(value) = record.keep(value, &place) {
            group.insert(key, Node::new(value, &place));
        }
    }
    group
}

/// The counters in a cell like `1 ammo, Heat: 2`.
fn spent(text: &str, place: &Place) -> Result<Value, SyntaxError> {
    let entry = |(name, amount)| (cell::id(name), Node::new(Value::Whole(amount), place));
    cell::amounts(text)
        .into_iter()
        .map(|amount| amount.map(entry))
        .collect::<Result<_, _>>()
        .map(Value::Table)
}

#[cfg(test)]
mod tests {
    use model::spec::{Aura, Weapon};

    #[test]
    fn every_key_of_a_weapon_or_an_aura_has_a_column() {
        for (keys, columns) in [(Weapon::keys(), super::WEAPON), (Aura::keys(), super::AURA)] {
            for key in keys {
                assert!(columns.iter().any(|(name, _)| *name == key.name), "{}", key.name);
            }
        }
    }
}

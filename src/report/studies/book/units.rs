//! Each unit as a stat block, by faction and cost.

use crate::studies::labels::words;
use crate::studies::sentences;
use crate::{Attack, StatBlock, ThemeColour};
use model::Spec;
use model::spec::{ATTRIBUTES, Derived, Item, Unit, Weapon};
use study::Factions;

pub const KEY: &str = "Defenses and morale are in dice. A weapon's dice are all that it rolls, \
    before cover, orders and abilities; its damage is added to that of the hits.";

const NUMBERS: [(&str, Option<Derived>); 8] = [
    ("Health", Some(Derived::Health)),
    ("Armor", None),
    ("Speed", Some(Derived::Speed)),
    ("Actions", Some(Derived::Ap)),
    ("Melee def.", Some(Derived::MeleeDefense)),
    ("Ranged def.", Some(Derived::RangedDefense)),
    ("Morale", Some(Derived::Morale)),
    ("Initiative", Some(Derived::Initiative)),
];

/// Each faction's name, and its units from the cheapest up. Those that may join any come last, under no name.
pub fn by_faction(spec: &Spec) -> Vec<(Option<String>, Vec<StatBlock>)> {
    let (factions, mut units) = (Factions::of(spec.units.0.values()), in_order(spec));
    units.retain(|unit| spec.profile(unit).is_ok());
    let groups = units.chunk_by(|a, b| factions.number(a) == factions.number(b)).map(|units| {
        let number = factions.number(units[0]);
        let name = number.map(|it| factions.0[it].name.clone());
        let colour = number.map_or(ThemeColour::Muted, ThemeColour::Nth);
        let blocks = units.iter().filter_map(|unit| stat_block(spec, unit, name.as_deref(), colour).ok());
        (name.clone(), blocks.collect())
    });
    groups.collect()
}

pub fn in_order(spec: &Spec) -> Vec<&Unit> {
    let (factions, mut units) = (Factions::of(spec.units.0.values()), Vec::from_iter(spec.units.0.values()));
    let cost = |unit: &Unit| unit.cost.as_ref().and(spec.full_cost(unit).ok());
    units.sort_by_key(|unit| {
        (factions.number(unit).unwrap_or(usize::MAX), cost(unit).is_none(), cost(unit), unit.tier, &unit.name)
    });
    units
}

fn stat_block(
    spec: &Spec,
    unit: &Unit,
    faction: Option<&str>,
    colour: ThemeColour,
) -> model::Result<StatBlock> {
    let profile = spec.profile(unit)?;
    let attack = |name: String, weapon: &Weapon, note: String| -> model::Result<Attack> {
        let pool =
            weapon.pool.as_ref().map_or(Ok(profile.get(Derived::Attack)), |pool| profile.dice(pool))?;
        let dr = profile.value(&spec.rules.dr.attack)?.clamp(2, 6);
        Ok(Attack {
            name,
            range: weapon.range,
            dice: (pool + weapon.dice).max(0),
            dr,
            damage: weapon.damage,
            note,
        })
    };
    let (mut attacks, mut entries, mut gear) = (Vec::new(), Vec::new(), Vec::new());
    for (id, item) in spec.items(unit) {
        let (name, text) = (title(item, id), sentences::in_play(spec, item));
        match &item.weapon {
            Some(weapon) => attacks.push(attack(name, weapon, text)?),
            None if text.is_empty() => gear.push(name),
            None => entries.push((name, text)),
        }
    }
    if profile.melee.is_none() {
        attacks.push(attack("Unarmed".into(), &Weapon::default(), String::new())?);
    }
    attacks.sort_by_key(|attack| std::cmp::Reverse(attack.range));
    entries.extend(sentences::led_to(spec, unit));
    entries.extend((!gear.is_empty()).then(|| ("Gear, counted in".into(), gear.join(", ") + ".")));
    let stats = spec.stats.iter().zip(profile.stats()).enumerate();
    let stats = stats.filter(|(at, (_, value))| *at < ATTRIBUTES.len() || **value != 0);
    let stats = Vec::from_iter(stats.map(|(_, (name, value))| format!("{} {value}", words(name))));
    entries.push(("Stats".into(), stats.join(", ") + "."));

    let most = unit.most.filter(|most| *most > 0).map(|most| format!("At most {most}"));
    let kind = faction.map(String::from).into_iter().chain([format!("Tier {}", unit.tier)]).chain(most);
    let number = |derived: Option<Derived>| derived.map_or(profile.armor, |derived| profile.get(derived));
    Ok(StatBlock {
        id: unit.id.to_string(),
        name: if unit.name == *unit.id { words(&unit.name) } else { unit.name.clone() },
        colour,
        cost: unit.cost.as_ref().and(spec.full_cost(unit).ok()).map(|cost| cost.to_string()),
        kind: Vec::from_iter(kind).join(" · "),
        description: unit.description.clone(),
        numbers: NUMBERS.map(|(name, derived)| (name, number(derived))).into(),
        attacks,
        entries,
    })
}

fn title(item: &Item, id: &str) -> String {
    item.name.clone().unwrap_or_else(|| words(id))
}

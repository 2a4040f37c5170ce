//! The value that a new thing starts with, chosen so that it plays at once.

use crate::difference::keys_of;
use model::keys::{Key, Shape};
use model::{Diagnostics, Node, Place, Result, Spec, Value};
use report::studies::wording::toml_key;

/// By the name of a key, what its declaration does not tell. Where it holds things, this is one of them.
const STARTERS: &[(&str, &str)] = &[
    ("modifiers", "{ attack = 1 }"),
    ("triggers", "{ on = hit, to = other, damage = 1 }"),
    ("actions", "{ heal = 2, uses = 1 }"),
    ("aura", "{ defense = 1 }"),
    ("weapon", "{ damage = 1 }"),
    ("conditions", "{ turns = 1 }"),
    ("counters", "{ start = 3 }"),
    ("description", "What it does."),
    ("push", "2"),
    ("against", "{ pool = 6 }"),
    (
        "infiltrators",
        "{ initiative = 9+2d6, stealth = 10, hide = { physical = 10 }, act = { physical = 10 } }",
    ),
    ("targets", "{ initiative = 8+1d6, sensors = [{ name = guards, plane = physical, pool = 8 }] }"),
    ("if", "wounds > 0"),
    ("prefer", "-gap"),
    ("close_to", "0"),
    ("advance_if", "threatened or round > 3"),
    ("attack_if", "not hidden or round > 2"),
    ("medkit_if", "wounds * 2 >= health"),
    ("plane", "physical"),
    ("planes", "[dream]"),
    ("pool", "8"),
    ("hide", "8"),
    ("act", "8"),
    ("limit", "6"),
    ("health", "10"),
    ("speed", "4"),
    ("sight", "20"),
    ("arrives", "2"),
    ("survive", "5"),
    ("between", "[0.45, 0.55]"),
];

pub fn of(key: &Key, spec: &Spec) -> Node {
    let listed = STARTERS.iter().find(|(name, _)| *name == key.name);
    let listed = listed.map(|(_, text)| input::value(text, &Place::default()));
    // One name may be a table in one place, and a number in another.
    if let Some(node) = listed.filter(|node| node.table().is_none() || !key.shape.keys().is_empty()) {
        return node;
    }
    let default = key.default.as_ref().map(|default| &default.value);
    Node::from(match &key.shape {
        Shape::Whole | Shape::Formula => Value::Whole(1.max(key.bounds.0)),
        Shape::Fraction => Value::Whole(1),
        Shape::Flag => Value::Flag(default != Some(&Value::Flag(true))),
        Shape::Choice(words) => {
            words.iter().map(|word| Value::from(*word)).find(|word| Some(word) != default).unwrap_or_default()
        }
        Shape::Text if key.name == "figure" => {
            let scenario = spec.resolve_after(&mut Diagnostics::default());
            scenario.as_ref().map_or("score.a", |scenario| scenario.main_figure_name()).into()
        }
        Shape::Text => key.name.into(),
        Shape::List(_) => Value::List(Vec::new()),
        Shape::Table(..) | Shape::Either(..) => {
            let needed = key.shape.keys().iter().filter(|key| key.required);
            Value::Table(needed.map(|key| (key.name.into(), of(key, spec))).collect())
        }
    })
}

/// A legal unit, with its points spread evenly.
pub fn unit(spec: &Spec) -> Node {
    const TIER: i32 = 3;
    let mut unit = Node::default();
    unit.insert("tier", Value::from(TIER).into());
    for budget in spec.budgets(TIER).into_iter().flatten() {
        let mut stats: Vec<i32> = budget.bounds.iter().map(|bounds| *bounds.start()).collect();
        for _ in stats.iter().sum::<i32>()..budget.points {
            let open = stats.iter_mut().zip(&budget.bounds).filter(|(stat, bounds)| **stat < *bounds.end());
            open.map(|(stat, _)| stat).min_by_key(|stat| **stat).into_iter().for_each(|stat| *stat += 1);
        }
        let names = &spec.stats[budget.stats.clone()];
        names.iter().zip(stats).for_each(|(name, stat)| unit.insert(name, Value::from(stat).into()));
    }
    unit
}

/// One unit against its like, as TOML: the first of the library, or else a new one.
pub fn sides(library: &Spec) -> String {
    let known = library.units.0.values().find(|unit| !library.breaches_of(unit).has_errors());
    let id = toml_key(known.map_or("fighter", |unit| &unit.id));
    let mut text = format!("\n[a]\nunits = {{ {id} = 1 }}\n\n[b]\nunits = {{ {id} = 1 }}\n");
    if known.is_none() {
        text += "\n[units.fighter]\nname = \"Fighter\"\n";
        let unit = unit(library);
        let stats = ["tier"].into_iter().chain(library.stats.iter().map(String::as_str));
        text.extend(stats.filter_map(|key| Some(format!("{} = {}\n", toml_key(key), unit.get(key)?.value))));
    }
    text
}

/// The first keys of a scenario of this kind, as TOML.
pub fn scenario(kind: &str) -> Result<&'static str> {
    match kind {
        "battle" | "campaign" => Ok(""),
        "check" => Ok("\n[check]\npool = 6\ndr = 4\n"),
        "infiltration" => Ok("\n[[infiltrators]]\nname = \"scout\"\ninitiative = \"9+2d6\"\nstealth = 10\n\
            hide = { physical = 10 }\nact = { physical = 10 }\n\n\
            [[targets]]\nname = \"site\"\ninitiative = \"8+1d6\"\n\
            sensors = [\n  { name = \"guards\", plane = \"physical\", pool = 8, count = 4 },\n]\n"),
        _ => Err(Diagnostics::plain(format!("no scenario is a `{kind}`"), "")),
    }
}

/// A battle, unless another kind is given.
pub fn stage(kind: &str) -> Result<Node> {
    let kind = if kind.is_empty() { "battle" } else { kind };
    let mut stage = keys_of(scenario(kind)?).unwrap_or_default();
    stage.insert("kind", Value::from(kind).into());
    Ok(stage)
}

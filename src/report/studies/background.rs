//! What an answer rests on: the units, the rules, and the way to repeat it.

use super::sentences;
use crate::{Block, Cell, Table, thousands};
use engine::{Effort, Engine, Method, parallel};
use model::spec::{ATTRIBUTES, Derived, Rules, Sixes, Unit};
use model::{Node, Parameter, Part, Spec};
use study::Case;

/// The background of a report on these cases.
pub fn of(cases: &[Case], command: &str) -> Vec<Block> {
    let sections = parallel::map(cases, |case| {
        let units: Vec<_> = case.spec.fielded().into_iter().map(|id| &case.spec.units.0[id]).collect();
        let heading =
            if cases.len() == 1 { "What this rests on".into() } else { format!("Behind {}", case.name()) };
        [
            vec![Block::Heading(heading)],
            profiles(&case.spec, &units),
            Vec::from_iter(sentences::of_units(&case.spec, &units)),
            Vec::from_iter(sentences::of_plans(&case.spec)),
            vec![house_rules(&case.tree)],
            rules_of_stages(case),
            assumptions(case),
        ]
        .concat()
    });
    let mut blocks = sections.concat();
    blocks.extend(repeat(command, cases.iter().map(|case| case.spec.seed)));
    blocks
}

/// A table of the units' builds, and one of the pools and numbers that follow from them.
pub fn profiles(spec: &Spec, units: &[&Unit]) -> Vec<Block> {
    let profiles: Vec<_> = units.iter().filter_map(|unit| Some((*unit, spec.profile(unit).ok()?))).collect();
    let builds = profiles.iter().map(|(unit, profile)| {
        let stats =
            spec.stats.iter().zip(&unit.stats).zip(profile.stats()).map(
                |((name, bought), value)| match value - **bought {
                    0 => (**bought != 0).then(|| format!("{name} {value}")),
                    _ if !bought.place.is_known() && **bought == 0 => Some(format!("{name} {value}")),
                    bonus => Some(format!("{name} {}{bonus:+}", **bought)),
                },
            );
        let stats: Vec<_> = stats.collect();
        let join = |stats: &[Option<String>]| {
            Cell::Text(stats.iter().flatten().cloned().collect::<Vec<_>>().join(", "))
        };
        let gear: Vec<_> = spec.items(unit).map(|(id, item)| Some(item.name_or(id))).collect();
        let (attributes, talents) = stats.split_at(ATTRIBUTES.len());
        vec![unit.name.as_str().into(), unit.tier.into(), join(attributes), join(talents), join(&gear)]
    });
    let pools = profiles.iter().map(|(unit, profile)| {
        let numbers = SHOWN
            .iter()
            .map(|(_, derived)| derived.map_or(profile.armor, |derived| profile.get(derived)).into());
        std::iter::once(unit.name.as_str().into()).chain(numbers).collect()
    });
    let columns = std::iter::once("Unit").chain(SHOWN.map(|(name, _)| name));
    let tables = [
        Table::new("Builds", ["Unit", "Tier", "Attributes", "Talents", "Carries"], builds),
        Table::new("Pools and numbers", columns, pools)
            .note("Attack is before a weapon's dice. Melee and Ranged are defenses."),
    ];
    tables.into_iter().filter(|_| !profiles.is_empty()).map(Block::from).collect()
}

const SHOWN: [(&str, Option<Derived>); 13] = [
    ("Health", Some(Derived::Health)),
    ("Armor", None),
    ("AP", Some(Derived::Ap)),
    ("Speed", Some(Derived::Speed)),
    ("Attack", Some(Derived::Attack)),
    ("Melee", Some(Derived::MeleeDefense)),
    ("Ranged", Some(Derived::RangedDefense)),
    ("Morale", Some(Derived::Morale)),
    ("Init.", Some(Derived::Initiative)),
    ("Sneak", Some(Derived::Sneak)),
    ("Spot", Some(Derived::Spot)),
    ("Command", Some(Derived::Command)),
    ("Heal", Some(Derived::Heal)),
];

/// The settings that differ from the defaults.
pub fn house_rules(tree: &Node) -> Block {
    let changed = Parameter::settings(tree).into_iter().filter(|parameter| !parameter.is_default());
    let rows: Vec<_> = changed
        .map(|parameter| vec![Part::Path(&parameter.path).into(), value(&parameter), default(&parameter)])
        .collect();
    if rows.is_empty() {
        let whose = if tree.stages().is_empty() { "" } else { " of the campaign" };
        return Block::Text(format!("Every setting{whose} has its default."));
    }
    Table::new(crate::document::HOUSE_RULES, ["Setting", "Here", "Default"], rows).into()
}

/// The settings in which a campaign's stages differ from it.
fn rules_of_stages(case: &Case) -> Vec<Block> {
    let usual = Parameter::settings(&case.tree);
    let rows = case.spec.stages().iter().flat_map(|stage| {
        let own = Parameter::settings(&stage.tree).into_iter();
        own.filter(|it| !usual.iter().any(|usual| (&usual.path, &usual.value) == (&it.path, &it.value)))
            .map(|it| vec![stage.name.as_str().into(), Part::Path(&it.path).into(), value(&it)])
    });
    let table = Table::new("Settings that a stage has of its own", ["Stage", "Setting", "There"], rows);
    if table.rows.is_empty() { Vec::new() } else { vec![table.into()] }
}

fn assumptions(case: &Case) -> Vec<Block> {
    let assumed = case
        .settings_in_play()
        .into_iter()
        .filter(|parameter| parameter.is_assumed() && parameter.is_default());
    let rows = assumed.map(|parameter| {
        vec![
            Part::Path(&parameter.path).into(),
            value(&parameter),
            origin(&parameter),
            parameter.key.help.into(),
        ]
    });
    let table =
        Table::new("Assumed rules in play", ["Setting", "Value", "Origin", "Meaning"], rows).note(format!(
            "The books leave these open, or can be read otherwise. {} shows how much each matters.",
            Part::Command("sensitivity")
        ));
    if table.rows.is_empty() {
        vec![Block::Text("No assumed setting is in play.".into())]
    } else {
        vec![table.into()]
    }
}

pub fn value(parameter: &Parameter) -> Cell {
    parameter.value.as_ref().map_or(Cell::Empty, |value| Cell::Text(value.to_string()))
}

fn default(parameter: &Parameter) -> Cell {
    parameter.key.default.as_ref().map_or(Cell::Empty, |default| Cell::Text(default.value.to_string()))
}

pub fn origin(parameter: &Parameter) -> Cell {
    parameter.key.origin.map_or(Cell::Empty, |origin| origin.name().into())
}

pub fn repeat(command: &str, seeds: impl IntoIterator<Item = u64>) -> Vec<Block> {
    let seeds = seeds.into_iter().collect::<std::collections::BTreeSet<_>>();
    let seeds =
        if seeds.is_empty() { String::new() } else { format!(", seed {}", model::list(seeds, "and")) };
    vec![
        Block::Heading("To repeat this".into()),
        Block::Code(command.into()),
        Block::Text(format!("Made by ifsim {}{seeds}.", env!("CARGO_PKG_VERSION"))),
    ]
}

/// How figures were come by, in a sentence.
pub fn method(engine: Engine, trials: u64, asked: Method) -> String {
    let until = match asked.effort {
        Effort::Precision(precision) => format!(" for a precision of {precision}"),
        Effort::Trials(_) => String::new(),
    };
    match engine {
        Engine::Exact => "These figures are exact: the exact engine worked them out.".into(),
        _ => format!(
            "From {} trial{}{until} on the {} engine, seed {}. Each ± is a 95% interval.",
            thousands(trials),
            if trials == 1 { "" } else { "s" },
            engine.name(),
            asked.seed
        ),
    }
}

pub fn dice_rules(rules: &Rules) -> Option<String> {
    match rules.dice.sixes {
        Sixes::Normal => None,
        Sixes::Double => Some("A six counts as two successes.".to_string()),
        Sixes::Explode => Some("Each six rolls one more die.".to_string()),
    }
}

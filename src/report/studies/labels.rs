//! Paths, figures and keys in the designer's own words, for what is printed or sent round.

use crate::{Block, Report};
use model::message::worded;
use model::spec::Unit;
use model::{Part, SideId, Spec};

/// By metric, the words that come before a subject. Any other metric is "METRIC of".
const BEFORE_SUBJECT: &[(&str, &str)] = &[
    ("win", "win rate of"),
    ("survival", "survival rate of"),
    ("broken", "flight rate of"),
    ("damage", "damage by"),
    ("damage_taken", "damage to"),
    ("casualty", "chance of a casualty on"),
    ("ending", "chance of the ending"),
    ("points_lost", "points lost by"),
    ("spent", "amount spent of"),
    ("gained", "amount gained of"),
    ("reached", "chance to reach"),
    ("failed", "chance to fail at"),
    ("health_left", "health left at"),
    ("boxes_left", "boxes left to"),
    ("boxes_lost", "boxes lost through"),
    ("boxes_taken", "boxes taken by"),
    ("sensor_boxes", "boxes lost to"),
];

/// The report with the designer's words for the paths and the figures in its charts, and in its tables if `is_all`.
/// Its sentences keep them, for whoever will type one. Without a `spec`, it is about several scenarios.
pub fn printed(mut report: Report, spec: Option<&Spec>, is_all: bool) -> Report {
    let blank = Spec::read(&Default::default()).0;
    let spec = spec.unwrap_or(&blank);
    let blocks = report.body.iter_mut().chain(&mut report.background);
    let blocks =
        blocks.filter(|block| matches!(block, Block::Chart(_)) || is_all && matches!(block, Block::Table(_)));
    for text in blocks.flat_map(Block::texts) {
        *text = worded(text, |part, before| match part {
            Part::Path(it) => path(spec, it),
            Part::Change(it) => {
                it.split_once('=').map_or(it.into(), |(it, to)| format!("{} = {to}", path(spec, it)))
            }
            Part::Figure(it) if before.is_empty() => capitalised(&figure(spec, figure_name(it))),
            Part::Figure(it) => figure(spec, figure_name(it)),
            Part::Id(id) => unit(spec, id),
            _ => part.to_string(),
        });
    }
    report
}

/// Without the side's name, which a terminal shows after it.
pub fn figure_name(text: &str) -> &str {
    text.split_once(" (")
        .map(|(name, _)| name)
        .filter(|it| it.ends_with(".a") || it.ends_with(".b"))
        .unwrap_or(text)
}

/// "max_rounds" reads "Max rounds".
pub fn words(key: &str) -> String {
    if SideId::named(key).is_some() { format!("Side {key}") } else { capitalised(&plain(key)) }
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

fn plain(key: &str) -> String {
    let word = |word: &str| if matches!(word, "dr" | "ap") { word.to_uppercase() } else { word.into() };
    Vec::from_iter(key.split(['_', '.']).map(word)).join(" ")
}

fn unit(spec: &Spec, id: &str) -> String {
    spec.units.0.get(id).map_or(plain(id), |unit| unit.name.clone())
}

/// It gives no counts, which a study may vary.
pub fn side(spec: &Spec, side: SideId) -> String {
    let [own, other] = [side, side.other()].map(|side| {
        let listed = spec.sides()[side];
        let units =
            listed.listed_squads().flat_map(|squad| squad.units.keys()).filter_map(|id| spec.units.0.get(id));
        match (
            &listed.name,
            &Vec::from_iter(units)[..],
            listed.leader.as_ref().filter(|_| listed.squads.is_empty()),
        ) {
            (Some(name), ..) | (_, [Unit { name, .. }], _) => Some(name.clone()),
            (.., leader) => leader.map(|id| format!("{}'s squad", unit(spec, id))),
        }
    });
    own.filter(|own| Some(own) != other.as_ref()).unwrap_or(format!("side {side}"))
}

/// "survival.a.trooper" is the "survival rate of Trooper (The guards)".
pub fn figure(spec: &Spec, name: &str) -> String {
    let Some((metric, subject)) = name.split_once('.') else { return plain(name) };
    let side_of = |key: &str| SideId::named(key).filter(|_| spec.campaign.is_none()).map(|it| side(spec, it));
    let subject = match subject.split_once('.') {
        None if let Some(side) = side_of(subject) => side,
        Some((key, id)) if let Some(side) = side_of(key) => Some(unit(spec, id))
            .filter(|unit| *unit != side)
            .map_or(side.clone(), |unit| format!("{unit} ({side})")),
        Some((place, thing)) => format!("{} at {}", plain(thing), plain(place)),
        None if metric == "survival" => unit(spec, subject),
        None => plain(subject),
    };
    match BEFORE_SUBJECT.iter().find(|(known, _)| *known == metric) {
        Some((_, words)) => format!("{words} {subject}"),
        None => format!("{} of {subject}", plain(metric)),
    }
}

/// "equipment.mag_rifle.weapon.dice" is "Mag rifle: dice".
pub fn path(spec: &Spec, path: &str) -> String {
    let rest = |steps: &[&str]| {
        Vec::from_iter(steps.iter().filter(|it| **it != "weapon").map(|it| plain(it))).join(" ")
    };
    let (owner, what) = match &Vec::from_iter(path.split('.'))[..] {
        ["stages", name, within @ ..]
            if let Some(stage) = spec.stages().iter().find(|it| it.name == *name) =>
        {
            (plain(name), self::path(&stage.spec, &within.join(".")))
        }
        ["units", id, within @ ..] => (unit(spec, id), rest(within)),
        ["equipment" | "abilities", id, within @ ..] => {
            let item = spec.equipment.get(*id).or(spec.abilities.get(*id));
            (item.map_or(plain(id), |item| item.name_or(id)), rest(within))
        }
        ["conditions", id, within @ ..] => (spec.condition_name(id), rest(within)),
        ["counters", id, within @ ..] => (spec.counter_name(id), rest(within)),
        [.., "units", id] if let Some(whose) = path.split('.').next().and_then(SideId::named) => {
            let (unit, side) = (unit(spec, id), side(spec, whose));
            (
                if unit == side { format!("Number of {unit}") } else { format!("Number of {unit} ({side})") },
                String::new(),
            )
        }
        ["party", "units", id] => (format!("Number of {}", unit(spec, id)), String::new()),
        [key, within @ ..] if let Some(whose) = SideId::named(key) => (side(spec, whose), rest(within)),
        ["rules", "dr", roll] => (format!("{} DR", plain(roll)), String::new()),
        ["field" | "vars" | "check", within @ ..] if !within.is_empty() => (rest(within), String::new()),
        ["rules" | "targets" | "infiltrators", owner, within @ ..] => (plain(owner), rest(within)),
        steps => (rest(steps), String::new()),
    };
    capitalised(&if what.is_empty() { owner } else { format!("{owner}: {what}") })
}

//! What the page calls a figure.

use model::{SideId, Spec};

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

/// "survival.a.trooper" is the "survival rate of Trooper on side a".
pub fn figure_label(spec: &Spec, name: &str) -> String {
    let plain = |name: &str| name.replace(['_', '.'], " ");
    let Some((metric, subject)) = name.split_once('.') else { return plain(name) };
    let unit = |id: &str| spec.units.0.get(id).map_or(plain(id), |unit| unit.name.clone());
    let has_sides = spec.campaign.is_none();
    let subject = match subject.split_once('.') {
        None if has_sides && SideId::named(subject).is_some() => format!("side {subject}"),
        Some((side, id)) if has_sides && SideId::named(side).is_some() => {
            format!("{} on side {side}", unit(id))
        }
        Some((place, thing)) => format!("{} at {}", plain(thing), plain(place)),
        None if metric == "survival" => unit(subject),
        None => plain(subject),
    };
    match BEFORE_SUBJECT.iter().find(|(known, _)| *known == metric) {
        Some((_, words)) => format!("{words} {subject}"),
        None => format!("{} of {subject}", plain(metric)),
    }
}

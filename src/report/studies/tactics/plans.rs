//! What any report says of the plans of smart sides, and of a result that leans on simple play.

use super::sentences::Narrator;
use crate::studies::cells::bounds;
use crate::{Block, Cell, percent, thousands};
use engine::Summary;
use engine::search::Plans;
use model::{Part, SideId, Spec};
use stats::Estimate;
use study::leaning::{Leaning, Way};
use study::tactics::{is_standoff, is_unsettled};

pub const WORTH: &str = "A choice's points are what its side loses if that one choice is undone, so they need not add \
    up. In all else that matters, units advance until an enemy is in reach, attack the weakest, and spend what they \
    have at the first chance. A better plan than the search found may exist.";

pub const COLUMNS: [&str; 7] = ["side", "plan", "share", "choice", "worth", "low", "high"];

pub fn blocks(spec: &Spec, plans: &Plans) -> Vec<Block> {
    let (names, mut blocks) = (spec.side_names(), Vec::new());
    for (side, mix) in SideId::each(&plans.explained) {
        let narrator = Narrator { spec, battle: &plans.battle, side };
        for plan in mix {
            let often = if mix.len() > 1 {
                format!(", in {:.0}% of fights", 100.0 * plan.share)
            } else {
                String::new()
            };
            let title = format!("The plan of {}{often}:", names[side]);
            let told = plan.choices.iter().map(|(change, worth)| {
                format!("{} (+{}).", narrator.sentence(change), whole_points(worth.value))
            });
            if plan.choices.is_empty() {
                blocks.push(Block::Text(format!(
                    "{title} no one choice in it is surely worth a percentage point."
                )));
            } else {
                blocks.extend([Block::Text(title), Block::List(told.collect())]);
            }
        }
    }
    blocks.extend(plans.gains.map(|gains| {
        let mixes = plans.explained.iter().any(|mix| mix.len() > 1);
        let why = if mixes { "No pair of plans is stable, so they are mixed: one is drawn before each fight. " } else { "" };
        let [a, b] = SideId::BOTH.map(|side| format!("{} {}", names[side], whole_points(gains[side].value)));
        Block::Text(format!("{why}What each could still gain by changing its plan, as far as the search can find: {a}, and {b}."))
    }));
    blocks
}

/// The same for a report that has only these plans.
pub fn section(spec: &Spec, plans: &Plans) -> Vec<Block> {
    let method = format!("{WORTH} The search played {} trials of its own.", thousands(plans.trials));
    [vec![Block::Heading("Smart play".into())], blocks(spec, plans), vec![Block::Text(method)]].concat()
}

/// Only the plans that one battle drew, by their places in the mixes.
pub fn drawn(spec: &Spec, plans: &Plans, drawn: [usize; 2]) -> Vec<Block> {
    let explained =
        SideId::BOTH.map(|side| plans.explained[side].get(drawn[side]).cloned().into_iter().collect());
    blocks(spec, &Plans { explained, gains: None, ..plans.clone() })
}

/// A row of [`COLUMNS`] for each choice that matters.
pub fn rows(spec: &Spec, plans: &Plans) -> Vec<Vec<Cell>> {
    let mut rows = Vec::new();
    for (side, mix) in SideId::each(&plans.explained) {
        let narrator = Narrator { spec, battle: &plans.battle, side };
        for (index, plan) in mix.iter().enumerate() {
            rows.extend(plan.choices.iter().map(|(change, worth)| {
                let cells = [
                    side.key().into(),
                    (index + 1).into(),
                    plan.share.into(),
                    narrator.sentence(change).into(),
                ];
                cells.into_iter().chain(bounds(*worth)).collect()
            }));
        }
    }
    rows
}

fn whole_points(share: f64) -> String {
    match (100.0 * share).round() as i32 {
        ..=0 => "under 1 percentage point".into(),
        1 => "1 percentage point".into(),
        points => format!("{points} percentage points"),
    }
}

pub fn standoff(summary: &Summary) -> String {
    let draws = percent(summary.get("draw"));
    format!(
        "Under good play this is a standoff: both sides do best to wait, and {draws} of fights are draws."
    )
}

/// What a run's finding starts with, since a smart figure must not pass for a simple one.
pub fn preface(spec: &Spec, summary: &Summary) -> String {
    let Some(plans) = summary.battle_plans() else { return String::new() };
    match plans.explained.each_ref().map(|mix| !mix.is_empty()) {
        _ if is_standoff(summary) => "Both sides play smart, and both do best to wait: a standoff. ".into(),
        _ if is_unsettled(summary) => "With both sides smart, and no stable plans found: ".into(),
        [true, true] => "With both sides smart: ".into(),
        [_, is_b] => format!("With smart play for {} alone: ", spec.side_names()[usize::from(is_b)]),
    }
}

pub fn hint(spec: &Spec, summary: &Summary, Leaning { side, way, score }: &Leaning) -> Block {
    let key = side.key();
    let way = match way {
        Way::Stance(stance) => format!("with {key}.stance={stance}"),
        Way::Target(target) => format!("with {key}.target={target}"),
        Way::NoMedkits => "without its medkits".into(),
        Way::NoActions => "without its units' own actions".into(),
    };
    let rounded = |score: Estimate| format!("{:.0}%", (100.0 * score.value).clamp(1.0, 99.0));
    let (other, own) = (rounded(*score), rounded(summary.get(&format!("score.{key}"))));
    let name = &spec.side_names()[*side];
    Block::Text(format!(
        "This leans on simple play: {way}, {name} would score about {other}, not {own}. See {}.",
        Part::Command("tactics")
    ))
}

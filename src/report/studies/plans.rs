//! What any report says of the plans that a search found.

use super::cells::bounds;
use super::sentences::Narrator;
use super::wording::toml_key;
use crate::{Block, Cell, file_name, percent, thousands};
use engine::Summary;
use engine::search::{Explained, Plans, Told};
use model::choices::keys;
use model::scenario::PlanKey;
use model::spec::Play;
use model::{Node, SideId, Spec};
use study::tactics::{is_standoff, is_unsettled};

pub const WORTH: &str = "A choice's points are what its side loses if that one choice is undone, so they need not add \
    up. In all else, units do what the file tells them, or advance until an enemy is in reach, attack the weakest, and \
    spend what they have at the first chance. A better plan than the search found may exist.";

pub const COLUMNS: [&str; 7] = ["side", "plan", "share", "choice", "worth", "low", "high"];

/// The answer names so many choices.
const MOST_NAMED: usize = 3;

/// Each plan of the sides that searched, with the choices that matter, or with all.
pub fn blocks(spec: &Spec, plans: &Plans, is_whole: bool) -> Vec<Block> {
    let (names, mut blocks) = (spec.side_names(), Vec::new());
    for (side, mix) in
        SideId::each(&plans.mixes).filter(|(side, _)| plans.battle.sides[*side].open_play().is_some())
    {
        let narrator = Narrator { spec, battle: &plans.battle, side };
        for Explained { share, choices, .. } in mix {
            let often =
                if *share < 1.0 { format!(", in {:.0}% of fights", 100.0 * share) } else { String::new() };
            let title = format!("The plan of {}{often}:", names[side]);
            let told = choices.iter().filter(|told| is_whole || told.matters());
            match Vec::from_iter(told.map(|told| format!("{} ({}).", narrator.choice(told), worth(told)))) {
                told if told.is_empty() => blocks
                    .push(Block::Text(format!("{title} no one choice is surely worth a percentage point."))),
                told => blocks.extend([Block::Text(title), Block::List(told)]),
            }
        }
    }
    if plans.mixes.iter().any(|mix| mix.len() > 1) {
        blocks.push(Block::Text(
            "No pair of plans is stable, so they are mixed: one is drawn before each fight.".into(),
        ));
    }
    blocks
}

/// The same for a report that has only these plans.
pub fn section(spec: &Spec, plans: &Plans) -> Vec<Block> {
    let method = format!("{WORTH} The search played {} trials of its own.", thousands(plans.trials));
    let heading = if is_smart(plans) { "Smart play" } else { "Sensible play" };
    [vec![Block::Heading(heading.into())], blocks(spec, plans, !is_smart(plans)), vec![Block::Text(method)]]
        .concat()
}

pub fn is_smart(plans: &Plans) -> bool {
    SideId::BOTH.into_iter().any(|side| plans.play(side) == Play::Smart)
}

/// The few choices that matter most, in a line or two. `None` if there are none.
pub fn in_brief(spec: &Spec, plans: &Plans) -> Option<String> {
    let mut all = Vec::new();
    for (side, mix) in SideId::each(&plans.mixes) {
        all.extend(mix[0].choices.iter().filter(|told| told.matters()).map(|told| (side, told)));
    }
    stats::rank(&mut all, |(_, told)| told.worth.value);
    let names = spec.side_names();
    let sentences = SideId::BOTH.into_iter().filter_map(|side| {
        let (narrator, share) = (Narrator { spec, battle: &plans.battle, side }, plans.mixes[side][0].share);
        let own = all.iter().take(MOST_NAMED).filter(|(own, _)| *own == side);
        let told = Vec::from_iter(
            own.map(|(_, told)| format!("{} ({})", uncapitalised(&narrator.choice(told)), worth(told))),
        );
        let often = if share < 1.0 { format!(", in {:.0}% of fights", 100.0 * share) } else { String::new() };
        (!told.is_empty()).then(|| format!("For {}{often}, {}.", names[side], told.join("; ")))
    });
    Some(Vec::from_iter(sentences).join(" ")).filter(|text| !text.is_empty())
}

/// A row of [`COLUMNS`] for each choice that matters.
pub fn rows(spec: &Spec, plans: &Plans) -> Vec<Vec<Cell>> {
    let mut rows = Vec::new();
    for (side, mix) in SideId::each(&plans.mixes) {
        let narrator = Narrator { spec, battle: &plans.battle, side };
        for (index, plan) in mix.iter().enumerate() {
            rows.extend(plan.choices.iter().filter(|told| told.matters()).map(|told| {
                let cells =
                    [side.key().into(), (index + 1).into(), plan.share.into(), narrator.choice(told).into()];
                cells.into_iter().chain(bounds(told.worth)).collect()
            }));
        }
    }
    rows
}

/// The name and the text of a file that has the plans as keys. A campaign has one for each stage.
pub fn file(spec: &Spec, plans: Option<&Plans>, stage: Option<&str>) -> (String, String) {
    let played = plans.map(Plans::most_played).unwrap_or_default();
    let mut notes =
        vec!["The plans that were found. A battle that includes this file plays them, with no search."];
    if plans.is_some_and(|plans| plans.mixes.iter().any(|mix| mix.len() > 1)) {
        notes.push("The plans were mixed. This is the most played pair, so its figures differ from those of the mix.");
    }
    if played.iter().flat_map(|plan| plan.keys()).any(|(_, key)| *key == PlanKey::Weights) {
        notes.push("Some units weighed their squares, which no key can say, so its figures differ.");
    }
    let mut text = String::from_iter(notes.iter().map(|note| format!("# {note}\n")));
    write_table(&keys(spec, played.each_ref()), &mut Vec::new(), &mut text);
    (stage.map_or("plan.toml".into(), |stage| format!("plan-{}.toml", file_name(stage))), text)
}

fn write_table<'a>(table: &'a Node, path: &mut Vec<&'a str>, text: &mut String) {
    let is_value = |(key, node): &(&str, &Node)| {
        node.table().is_none() || *key == "use" && path.iter().rev().nth(1) == Some(&"plan")
    };
    let (values, tables): (Vec<_>, Vec<_>) = table.entries().partition(is_value);
    if !values.is_empty() && !path.is_empty() {
        *text += &format!("\n[{}]\n", Vec::from_iter(path.iter().map(|key| toml_key(key))).join("."));
    }
    text.extend(values.iter().map(|(key, node)| format!("{} = {}\n", toml_key(key), node.value.to_toml())));
    for (key, inner) in tables {
        path.push(key);
        write_table(inner, path, text);
        path.pop();
    }
}

fn uncapitalised(sentence: &str) -> String {
    sentence[..1].to_lowercase() + &sentence[1..]
}

fn worth(told: &Told) -> String {
    match (100.0 * told.worth.value).round() as i32 {
        _ if !told.matters() => "no sure gain by itself".into(),
        1 => "+1 percentage point".into(),
        points => format!("+{points} percentage points"),
    }
}

pub fn standoff(summary: &Summary) -> String {
    let draws = percent(summary.get("draw"));
    format!(
        "Under good play this is a standoff: both sides do best to wait, and {draws} of fights are draws."
    )
}

/// What a run's finding starts with, since a figure must not pass for that of another play.
pub fn preface(spec: &Spec, summary: &Summary) -> String {
    let names =
        if spec.campaign.is_some() { ["the party".into(), "its enemies".into()] } else { spec.side_names() };
    match spec.plays() {
        _ if spec.campaign.is_none() && is_standoff(summary) => {
            "Both sides play smart, and both do best to wait: a standoff. ".into()
        }
        [Play::Smart, Play::Smart] if is_unsettled(summary) => {
            "With both sides smart, and no stable plans found: ".into()
        }
        [Play::Smart, Play::Smart] => "With both sides smart: ".into(),
        [Play::Smart, _] => format!("With smart play for {} alone: ", names[0]),
        [_, Play::Smart] => format!("With smart play for {} alone: ", names[1]),
        [Play::Simple, Play::Sensible] => format!("With simple play for {}: ", names[0]),
        [Play::Sensible, Play::Simple] => format!("With simple play for {}: ", names[1]),
        _ => String::new(),
    }
}

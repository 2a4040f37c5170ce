//! What is counted in a campaign. It is no [`super::Ledger`], since it is a series of games and not one.

use super::{ENDS, Row};
use crate::Distribution;
use model::scenario::{Campaign, Next};
use rules::campaign::{Event, Party, Visit};
use stats::{Evidence, Layout, Measure, Tally};

/// Histograms. In [`ENDS`], each stage has a bin for the runs that fail there and one for those that succeed.
const REACHED: usize = 1;
const EXITS: usize = 2;
const MOST_EXITS: usize = 4;

/// An amount. Those of each stage follow, and then each unit's copies that are not down.
const CASUALTY: usize = 0;

/// The amounts of each stage, as the series of its distribution.
const OF_A_STAGE: [&str; 3] = ["health_before", "health_after", "standing_before"];
const BEFORE: usize = 0;
const AFTER: usize = 1;
const STANDING: usize = 2;

pub const ENDINGS: [&str; 2] = ["failure", "success"];

fn amount(stage: usize, series: usize) -> usize {
    1 + OF_A_STAGE.len() * stage + series
}

fn survival(campaign: &Campaign, group: usize) -> usize {
    amount(campaign.stages.len(), group)
}

pub fn layout(campaign: &Campaign) -> Layout {
    let stages = campaign.stages.len();
    Layout {
        amounts: survival(campaign, campaign.party.len()),
        histograms: vec![2 * stages, stages, MOST_EXITS * stages],
    }
}

/// No amount is added to twice in a run, so each goes straight into the tally.
pub fn record(campaign: &Campaign, party: &Party, visit: Visit, event: Event, tally: &mut Tally) {
    let (stage, scene) = (visit.stage, &campaign.scenes[visit.scene]);
    match event {
        Event::Began => {
            tally.histograms[REACHED][stage] += 1;
            tally.amounts[amount(stage, BEFORE)].add_one(party.health(scene));
            let standing = party.members.iter().filter(|member| !member.is_down).count();
            tally.amounts[amount(stage, STANDING)].add_one(standing as i32);
        }
        Event::Ended(exit) => {
            tally.histograms[EXITS][MOST_EXITS * stage + exit] += 1;
            tally.amounts[amount(stage, AFTER)].add_one(party.health(scene));
            match campaign.stages[stage].exits[exit].next {
                Next::Stage(_) => {}
                end => record_end(campaign, party, 2 * stage + usize::from(end == Next::Success), tally),
            }
        }
        Event::Rested => {}
    }
}

fn record_end(campaign: &Campaign, party: &Party, bin: usize, tally: &mut Tally) {
    tally.trials += 1;
    tally.histograms[ENDS][bin] += 1;
    tally.amounts[CASUALTY].add_one(party.had_casualty.into());
    let mut members = party.members.iter();
    for (group, (_, count)) in campaign.party.iter().enumerate() {
        let standing = members.by_ref().take(*count as usize).filter(|member| !member.is_down).count();
        tally.amounts[survival(campaign, group)].add_one(standing as i32);
    }
}

pub fn main_figure(evidence: &Evidence) -> Measure {
    evidence.fraction(ENDS, |bin| (bin % 2) as f64)
}

/// The chance of getting to each stage, where the ways between the stages settle it.
fn certain_reach(campaign: &Campaign) -> Vec<Option<f64>> {
    let (mut reach, mut open) = (Vec::new(), vec![Next::Stage(0)]);
    for (index, stage) in campaign.stages.iter().enumerate() {
        let here = Next::Stage(index);
        let (may, must) = (open.contains(&here), open.iter().all(|next| *next == here));
        reach.push((must || !may).then_some(f64::from(must)));
        open.retain(|next| *next != here);
        open.extend(stage.exits.iter().map(|exit| exit.next).filter(|_| may));
    }
    reach
}

/// Whether no battle comes before the moment of one of a stage's amounts, which then cannot vary.
fn is_unharmed(campaign: &Campaign, stage: usize, series: usize) -> bool {
    let before = &campaign.stages[..stage + usize::from(series == AFTER)];
    campaign.stages[stage].scenes.len() == 1
        && before.iter().all(|it| !campaign.scene_of(it).play.is_battle())
}

fn mean(campaign: &Campaign, evidence: &Evidence, stage: usize, series: usize) -> Measure {
    let scenes = campaign.stages[stage].scenes.values().map(|scene| &campaign.scenes[*scene].health);
    let most =
        scenes.map(|health| if series == STANDING { health.len() as i32 } else { health.iter().sum() });
    evidence.mean(amount(stage, series), 1).at_most(most.max().unwrap_or(0))
}

pub fn figures(campaign: &Campaign, evidence: &Evidence) -> Vec<Row> {
    let (reach, stages) = (certain_reach(campaign), || campaign.stages.iter().enumerate());
    let certain = |chance: f64| Measure::exact(chance, true);
    let fights = campaign.battles().next().is_some();
    let mut figures = vec![
        ("success", String::new(), main_figure(evidence)),
        ("casualty", String::new(), if fights { evidence.share(CASUALTY, 1) } else { certain(0.0) }),
    ];
    figures.extend(stages().map(|(index, stage)| {
        ("reached", stage.name.clone(), reach[index].map_or(evidence.chance(REACHED, index), certain))
    }));
    figures.extend(stages().map(|(index, stage)| {
        let may_fail = stage.leads_to(Next::Failure) && reach[index] != Some(0.0);
        ("failed", stage.name.clone(), if may_fail { evidence.chance(ENDS, 2 * index) } else { certain(0.0) })
    }));
    figures.extend(stages().map(|(index, stage)| {
        let mean = mean(campaign, evidence, index, BEFORE);
        let is_certain =
            reach[index].is_some_and(|chance| chance == 0.0 || is_unharmed(campaign, index, BEFORE));
        ("health_left", stage.name.clone(), if is_certain { Measure::exact(mean.value, false) } else { mean })
    }));
    figures.extend(campaign.party.iter().enumerate().map(|(group, (id, count))| {
        (
            "survival",
            id.to_string(),
            if fights { evidence.share(survival(campaign, group), *count) } else { certain(1.0) },
        )
    }));
    for (index, stage) in stages() {
        figures.extend(stage.exits.iter().enumerate().map(|(number, exit)| {
            let chance = match reach[index] {
                Some(0.0) => certain(0.0),
                _ => evidence.chance(EXITS, MOST_EXITS * index + number),
            };
            ("ending", format!("{}.{}", stage.name, exit.ending), chance)
        }));
    }
    figures
}

/// The party at each stage, in the runs that get there. It is not a number where none did.
pub fn distributions(campaign: &Campaign, evidence: &Evidence) -> Vec<Distribution> {
    let Evidence::Sampled(tally) = evidence else { return Vec::new() };
    let series = OF_A_STAGE.iter().enumerate().map(|(series, name)| {
        let means = tally.histograms[REACHED].iter().enumerate().map(|(stage, &trials)| {
            let got_there = Tally { trials, amounts: tally.amounts.clone(), histograms: Vec::new() };
            let mean = mean(campaign, &Evidence::Sampled(got_there), stage, series);
            if is_unharmed(campaign, stage, series) { Measure::exact(mean.value, false) } else { mean }
        });
        (name.to_string(), means.collect())
    });
    let numbers = (1..=campaign.stages.len() as i32).collect();
    vec![Distribution { name: "party", over: "stage", numbers, series: series.collect() }]
}

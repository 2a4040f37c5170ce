//! Where a campaign's runs end, and how the party fares on the way.

use super::charts::Charts;
use crate::chart::FlowStage;
use crate::{Axis, Bar, Block, Cell, Mark, Plot, Table, ThemeColour, percent};
use engine::{Figure, Summary};
use model::list;
use model::scenario::{Campaign, CampaignStage, Next};
use stats::Estimate;
use study::{Case, stalemate};

/// The finding names this many of the stages at which runs fail.
const MOST_NAMED: usize = 3;

/// The party at a stage, in the runs that get there: its health before and after, and its units standing.
type AtStage = Option<[Estimate; 3]>;

pub fn describe(case: &Case, campaign: &Campaign, summary: &Summary) -> (String, Vec<Block>) {
    let of = |metric: &str, subject: &str| summary.get(&format!("{metric}.{subject}"));
    let series = summary.distributions.first().map_or(&[][..], |party| &party.series);
    let party = (0..campaign.stages.len()).map(|stage| {
        let means = [0, 1, 2].map(|index| series.get(index).map(|(_, means)| means[stage].estimate()));
        means[0].filter(|mean| !mean.value.is_nan()).map(|_| means.map(Option::unwrap_or_default))
    });
    let (party, charts): (Vec<AtStage>, _) = (party.collect(), Charts::new(case, summary));
    let stages = campaign.stages.iter().zip(case.spec.stages()).map(|(stage, listed)| {
        let kind = listed.spec.kind.unwrap_or_default().to_string();
        let ends = stage.exits.iter().filter(|exit| exit.next == Next::Success);
        let ends: Vec<_> = ends.map(|exit| format!("ending.{}.{}", stage.name, exit.ending)).collect();
        let succeeds = if ends.is_empty() { Cell::Empty } else { Cell::Chance(charts.either(&ends)) };
        let fails = Cell::Chance(of("failed", &stage.name));
        let fails = if stage.leads_to(Next::Failure) { fails } else { Cell::Empty };
        vec![
            stage.name.as_str().into(),
            kind.into(),
            Cell::Chance(of("reached", &stage.name)),
            fails,
            succeeds,
        ]
    });
    let exits = campaign.stages.iter().flat_map(|stage| stage.exits.iter().map(move |exit| (stage, exit)));
    let exits = exits.map(|(stage, exit)| {
        let share = Cell::Chance(of("ending", &format!("{}.{}", stage.name, exit.ending)));
        vec![
            stage.name.as_str().into(),
            exit.ending.replace('_', " ").into(),
            share,
            campaign.name_of(exit.next).into(),
        ]
    });
    let mut body = vec![
        Table::new(super::STAGES, ["Stage", "Kind", "Get here", "Fail here", "Succeed here"], stages)
            .note("Each is a share of all runs.")
            .into(),
        charts.chart("flow", "Where runs go, and where they end", flow(campaign, summary)).into(),
    ];
    if !campaign.party.is_empty() {
        body.extend(party_blocks(case, campaign, &party, &charts));
    }
    body.push(Table::new(super::EXITS, ["Stage", "Ending", "Of all runs", "Leads to"], exits).into());
    (finding(case, campaign, summary), body)
}

fn finding(case: &Case, campaign: &Campaign, summary: &Summary) -> String {
    let failed = |stage: &CampaignStage| summary.get(&format!("failed.{}", stage.name));
    let mut deadly: Vec<_> = campaign.stages.iter().filter(|stage| failed(stage).value > 0.0).collect();
    stats::rank(&mut deadly, |it| failed(it).value);
    let is_named = |(rank, stage): &(usize, &&CampaignStage)| *rank == 0 || failed(stage).value >= 0.005;
    let named = deadly.iter().enumerate().take(MOST_NAMED).filter(is_named).map(|(rank, stage)| {
        format!("{} {}at {}", percent(failed(stage)), if rank == 0 { "fail " } else { "" }, stage.name)
    });
    let mut named: Vec<_> = named.collect();
    named.extend((named.len() < deadly.len()).then(|| "the rest elsewhere".into()));
    let failures = if named.is_empty() { String::new() } else { format!("; {}", list(named, "and")) };
    let casualty = match campaign.battles().next() {
        Some(_) => format!(" Somebody goes down in {} of runs.", percent(summary.get("casualty"))),
        None => String::new(),
    };
    let (party, success) = (case.spec.party_name(), percent(summary.get("success")));
    // A fight that nobody wins would pass for one that is too hard.
    let draws = campaign.stages.iter().filter_map(|stage| {
        let draw = Figure::named(&summary.figures, &format!("ending.{}.draw", stage.name))?;
        let share = percent(draw.estimate());
        stalemate::is_notable(draw.measure).then(|| format!(" In {share} of runs, {} is a draw.", stage.name))
    });
    let draws: String = draws.take(MOST_NAMED).collect();
    format!("{party} would succeed in {success} of runs{failures}.{draws}{casualty}")
}

fn flow(campaign: &Campaign, summary: &Summary) -> Plot {
    let stages = campaign.stages.iter().map(|CampaignStage { name, exits, .. }| {
        let exits = exits.iter().map(|exit| {
            let share = summary.get(&format!("ending.{name}.{}", exit.ending)).value;
            (exit.ending.replace('_', " "), share, exit.next)
        });
        let [reached, failed] = ["reached", "failed"].map(|metric| summary.get(&format!("{metric}.{name}")));
        FlowStage { name: name.clone(), reached, failed, exits: exits.collect() }
    });
    Plot::Flow { stages: stages.collect(), success: summary.get("success") }
}

fn party_blocks(case: &Case, campaign: &Campaign, party: &[AtStage], charts: &Charts) -> Vec<Block> {
    const MOMENTS: [(&str, ThemeColour); 2] =
        [("As it begins", ThemeColour::Nth(0)), ("As it ends, before any rest", ThemeColour::Nth(4))];
    let reached = || campaign.stages.iter().zip(party).filter_map(|(stage, at)| Some((stage, (*at)?)));
    let full = |stage: &CampaignStage| campaign.scene_of(stage).health.iter().sum::<i32>();
    let rows = reached().map(|(stage, [before, after, standing])| {
        let means = [standing, before, after].map(Cell::Mean);
        [stage.name.as_str().into()].into_iter().chain(means).chain([full(stage).into()]).collect()
    });
    let columns = ["Stage", "Units standing", "Health before", "Health after", "In full"];
    let table = Table::new("The party along the way", columns, rows).note(
        "These are means over the runs that get to the stage. The figure health_left counts the other runs as 0.",
    );
    let bars = reached().flat_map(|(stage, means)| {
        let labels = [stage.name.clone(), format!("after {}", stage.name)];
        let shown = if campaign.scene_of(stage).play.is_battle() { 2 } else { 1 };
        let bars = labels.into_iter().zip(means).zip(MOMENTS).take(shown);
        bars.map(|((label, value), (_, colour))| Bar { label, value, colour })
    });
    let whole = full(&campaign.stages[0]);
    let is_steady = campaign.stages.iter().all(|stage| full(stage) == whole);
    let health = Plot::Bars {
        axis: Axis::number("The party's mean health, in the runs that get to the stage"),
        bars: bars.collect(),
        legend: MOMENTS.map(|(label, colour)| (label.into(), colour)).into(),
        mark: is_steady.then(|| Mark { label: "Full health".into(), at: whole.into() }),
    };
    let name = |id: &str| case.spec.units.0.get(id).map_or(id.into(), |unit| unit.name.clone());
    let units = campaign.party.iter().map(|(id, count)| {
        vec![name(id).into(), (*count).into(), Cell::Chance(charts.summary.get(&format!("survival.{id}")))]
    });
    let survival =
        campaign.party.iter().map(|(id, _)| (name(id), format!("survival.{id}"), ThemeColour::Nth(0)));
    let survival = charts.bars(Axis::chance("Not down when the run ends, however it ends"), survival);
    vec![
        table.into(),
        charts.chart("health", "The party's health along the way", health).into(),
        Table::new("Units", ["Unit", "Count", "Not down at the end"], units).into(),
        charts.chart("survival", "Who is left at the end", survival).into(),
    ]
}

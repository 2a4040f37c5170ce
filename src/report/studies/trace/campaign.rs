//! One run of a campaign: each stage as its own trace tells it, and the party between them.

use super::{Story, battle, check, count, infiltration, sixes};
use crate::Block;
use engine::trace::{CampaignTrace, Chapter, GameTrace};
use model::list;
use model::scenario::{Campaign, Next, Play, Scene};
use model::spec::BOXES;
use rules::campaign::Party;
use study::Case;

pub fn tell(case: &Case, campaign: &Campaign, trace: &CampaignTrace) -> Story {
    let (mut body, mut steps, mut finding) = (Vec::new(), Vec::new(), String::new());
    for chapter in &trace.chapters {
        let (stage, scene) = (&campaign.stages[chapter.visit.stage], &campaign.scenes[chapter.visit.scene]);
        let (name, exit) = (&stage.name, stage.exits[chapter.exit]);
        let status = |when: &str, moment: usize| {
            let party = chapter.parties.get(moment).filter(|party| !party.members.is_empty())?;
            Some(Block::Code(format!("{when}\n{}", status(case, campaign, scene, party))))
        };
        body.push(Block::Heading(format!("Stage {}: {name}", chapter.visit.stage + 1)));
        let vars =
            BOXES.iter().zip(chapter.visit.boxes).filter_map(|(var, it)| Some(format!("{var} is {}", it?)));
        let vars = list(vars, "and");
        body.extend((!vars.is_empty()).then(|| Block::Text(format!("Here {vars}."))));
        body.extend(status("As it begins", 0).filter(|_| scene.play.is_battle()));
        let (ending, blocks) = tell_game(case, scene, chapter);
        body.extend(blocks.into_iter().map(|block| match block {
            Block::Heading(heading) => Block::Heading(format!("{name}: {heading}")),
            Block::Chart(mut chart) => {
                chart.name = format!("stage-{}-{}", chapter.visit.stage + 1, chart.name);
                chart.into()
            }
            Block::Replay(replay) => Block::Replay(crate::Replay { stage: name.clone(), ..replay }),
            block => block,
        }));
        let then = match exit.next {
            Next::Stage(next) => format!("The run goes on to {}.", campaign.stages[next].name),
            Next::Success => "The campaign ends in success.".into(),
            Next::Failure => "The campaign ends in failure.".into(),
        };
        body.push(Block::Text(format!("{ending} {then}")));
        body.extend(status("As it ends", 1).filter(|_| scene.play.is_battle()));
        let rests = scene.rest.revive || scene.rest.armor || scene.rest.uses || scene.rest.medkits;
        body.extend(
            status("After a rest", 2).filter(|_| rests || scene.rest.heal.iter().any(|heal| *heal > 0)),
        );

        steps.push(format!("{name} ({})", exit.ending.replace('_', " ")));
        let members = &chapter.parties[1].members;
        let down = match members.iter().filter(|member| member.is_down).count() {
            0 => String::new(),
            down => format!(", with {down} of {} down", count(members.len() as i32, "unit", "units")),
        };
        let verb = if exit.next == Next::Success { "succeeded".into() } else { format!("failed at {name}") };
        finding = format!("{} {verb}{down}. The way: {}.", case.spec.party_name(), steps.join(", "));
    }
    (finding, body)
}

fn tell_game(case: &Case, scene: &Scene, chapter: &Chapter) -> Story {
    let stage = case.spec.stages()[chapter.visit.stage].with(chapter.visit.boxes).0;
    let (dice, (ending, mut blocks)) = match (case.of_stage(&stage), &scene.play, &chapter.game) {
        (Some(case), Play::Battle(game, _), Some(GameTrace::Battle(trace))) => {
            (game.dice, battle::tell(&case, game, trace))
        }
        (Some(case), Play::Check(game, _), Some(GameTrace::Check(trace))) => {
            (game.dice, check::tell(&case, game, trace))
        }
        (Some(case), Play::Infiltration(game), Some(GameTrace::Infiltration(trace))) => {
            (game.dice, infiltration::tell(&case, game, trace))
        }
        (_, Play::Check(..), _) => return ("Its unit is down, so the check fails.".into(), Vec::new()),
        _ if chapter.exit == 0 => return ("No enemy is left to fight.".into(), Vec::new()),
        _ => return ("No enemy is left, but the party has lost as the battle begins.".into(), Vec::new()),
    };
    blocks.splice(0..0, sixes(dice.sixes));
    (ending, blocks)
}

/// A line for each member, and one for the medkits. A battle numbers copies by its own turn order, so these
/// go without numbers.
fn status(case: &Case, campaign: &Campaign, scene: &Scene, party: &Party) -> String {
    let name = |group: usize| {
        let id = &*campaign.party[group].0;
        case.spec.units.0.get(id).map_or(id, |unit| &unit.name)
    };
    let width = campaign.members().map(|group| name(group).chars().count()).max().unwrap_or(0);
    let counters = if let Play::Battle(_, counters) = &scene.play { &counters[..] } else { &[] };
    let lines = campaign.members().zip(&party.members).enumerate().map(|(index, (group, member))| {
        let full = scene.health[index];
        let spent =
            counters.iter().filter(|it| it.member == index).map(|it| i32::from(party.spent[it.carried]));
        let parts = [
            Some(format!("health {} of {full}", member.health(full))),
            (member.lost_armor > 0).then(|| format!("{} armor lost", member.lost_armor)),
            Some(spent.sum()).filter(|spent| *spent > 0).map(|spent| count(spent, "use spent", "uses spent")),
        ];
        let parts: Vec<_> = parts.into_iter().flatten().collect();
        format!("  {:width$}  {}", name(group), if member.is_down { "down".into() } else { parts.join(", ") })
    });
    let medkits =
        (campaign.medkits > 0).then(|| format!("  {} left", count(party.medkits, "medkit", "medkits")));
    lines.chain(medkits).collect::<Vec<_>>().join("\n")
}

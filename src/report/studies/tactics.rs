//! The report on the tactics of a battle or a campaign.

use super::cells::bounds;
use super::wording::{self, even};
use super::{background, plans};
use crate::{
    Axis, Bar, Block, Cell, Chart, Plot, Report, Sheet, Table, ThemeColour, percent, points, thousands,
};
use engine::search::Plans;
use model::spec::{Play, Stance};
use model::{Scenario, Spec};
use study::stalemate;
use study::tactics::{PAIRINGS, Tactics, Verdict};

/// From the poorest play to the best.
const SHOWN: [[Play; 2]; 5] = [PAIRINGS[0], PAIRINGS[2], PAIRINGS[1], PAIRINGS[4], PAIRINGS[3]];

pub fn report(tactics: &Tactics, command: &str) -> Report {
    let case = &tactics.case;
    let names = if is_battle(tactics) {
        case.spec.side_names()
    } else {
        [case.spec.party_name().into(), "The enemy".into()]
    };
    let mut body = vec![table(tactics, &names).into()];
    for plays in &SHOWN[1..] {
        for (spec, found) in plans_of(tactics, *plays) {
            let stage = if is_battle(tactics) { String::new() } else { format!(", at {}", spec.name) };
            let against = if plays.contains(&Play::Simple) { ", against simple play" } else { "" };
            body.push(Block::Heading(format!("{}{against}{stage}", label(*plays, &names))));
            body.extend(plans::blocks(spec, found, false));
        }
    }
    body.push(Block::Text(plans::WORTH.into()));
    body.extend(caveats(tactics, &names));
    let is_sampled = tactics.pairings.iter().any(|summary| summary.trials > 0);
    body.extend([wording::method(std::slice::from_ref(case), is_sampled), chart(tactics, &names).into()]);
    let sentences = [Some(verdict(tactics, &names)), short_search(tactics), Some(skill(tactics, &names))];
    Report {
        title: format!("Tactics in {}", case.name()),
        finding: Vec::from_iter(sentences.into_iter().flatten()).join(" "),
        body,
        background: background::of(std::slice::from_ref(case), command),
        sheets: sheets(tactics),
        ..Report::default()
    }
}

fn is_battle(tactics: &Tactics) -> bool {
    matches!(tactics.case.scenario, Scenario::Battle(_))
}

/// Those of the battle, or of each stage that is one.
fn plans_of(tactics: &Tactics, plays: [Play; 2]) -> impl Iterator<Item = (&Spec, &Plans)> {
    let specs = tactics.case.spec.stages().iter().map(|stage| &stage.spec).chain([&tactics.case.spec]);
    specs.zip(&tactics.pairing(plays).plans).filter_map(|(spec, plans)| Some((spec, plans.as_ref()?)))
}

fn label(plays: [Play; 2], names: &[String; 2]) -> String {
    match plays {
        [a, b] if a == b => format!("Both sides {a}"),
        [_, b] => format!("{} smart", names[usize::from(b == Play::Smart)]),
    }
}

fn verdict(tactics: &Tactics, names: &[String; 2]) -> String {
    let [simple, sensible, smart] =
        [Play::Simple, Play::Sensible, Play::Smart].map(|play| percent(tactics.score([play; 2])));
    let scores =
        format!("{} would {} {sensible}", names[0], if is_battle(tactics) { "score" } else { "succeed in" });
    // On a map, plans miss more, so nothing is claimed of good play as such.
    let good_play = if tactics.is_on_map() { "the best plans found" } else { "smart play" };
    let open = "Whether the verdict of sensible play holds is open, since";
    let lead = match tactics.verdict() {
        Verdict::Standoff => {
            let standoff = plans::standoff(tactics.pairing([Play::Smart; 2]));
            return format!(
                "{standoff} In sensible play, where somebody attacks, {scores}; in simple play, {simple}."
            );
        }
        Verdict::Unsettled => format!("{open} each side keeps finding an answer to the other"),
        Verdict::TooFewTrials => {
            "These trials are too few to say whether the verdict of sensible play holds".into()
        }
        Verdict::Holds => format!("The verdict of sensible play holds under {good_play}"),
        Verdict::StillFavours(side, how) => {
            let how = [", and less so", "", ", and more so"][(how as i32 + 1) as usize];
            format!("Under {good_play} the odds still favour {}{how}", names[side])
        }
        Verdict::MayBeLuck => {
            format!("{open} the luck of a search can account for the change, or for the lead that is left")
        }
        Verdict::StaysEven => format!("The fight stays about even under {good_play}"),
        Verdict::Turns(side) => {
            let now = side
                .map_or("the fight is about even".into(), |side| format!("the odds favour {}", names[side]));
            format!("The verdict of sensible play does not hold under {good_play}, where {now}")
        }
    };
    let doubt = match tactics.verdict() {
        Verdict::Unsettled => " No stable plans were found, so the smart figure is rough.",
        _ if tactics.is_on_map() => {
            " On a map, a careful player can do better than a plan, so the smart figure is rough."
        }
        _ => "",
    };
    format!(
        "{lead}: {scores} if both sides played sensibly, {smart} if both played smart, and {simple} if both played simply.{doubt}"
    )
}

/// A short search also finds little that either side could still gain, so nothing else would warn of it.
fn short_search(tactics: &Tactics) -> Option<String> {
    tactics.case.spec.search?;
    let (_, plans) =
        plans_of(tactics, [Play::Smart; 2]).find(|(_, plans)| plans.budget < plans.usual_budget / 4)?;
    let [search, usual] = [plans.budget, plans.usual_budget].map(thousands);
    Some(format!("A search of {search} trials is short, and the usual {usual} may give another verdict."))
}

fn skill(tactics: &Tactics, names: &[String; 2]) -> String {
    let Some((more, is_clear)) = tactics.most_skilful() else {
        return "The search found little that either side can gain from skill.".into();
    };
    let [(most, name), (least, other)] =
        [more, more.other()].map(|side| (points(tactics.skill(side)), &names[side]));
    match is_clear {
        true => format!(
            "Skill gains more for {name}: {most} percentage points against a simple enemy, to {least} for {other}."
        ),
        false => format!(
            "Skill gains both about the same against a simple enemy: {most} percentage points for {name}, and {least} for {other}."
        ),
    }
}

fn table(tactics: &Tactics, names: &[String; 2]) -> Table {
    let more: &[&str] = if is_battle(tactics) { &["Draws", "Rounds"] } else { &["Somebody goes down"] };
    let rows = SHOWN.map(|plays| {
        let (summary, score) = (tactics.pairing(plays), tactics.score(plays));
        let change =
            if plays == SHOWN[0] { Cell::Empty } else { Cell::Shift(score.minus(tactics.score(SHOWN[0]))) };
        let more = match is_battle(tactics) {
            true => vec![Cell::Chance(summary.get("draw")), Cell::Mean(summary.get("rounds"))],
            false => vec![Cell::Chance(summary.get("casualty"))],
        };
        plays
            .map(|play| play.to_string().into())
            .into_iter()
            .chain([Cell::Chance(score), change])
            .chain(more)
            .collect()
    });
    let sides = [format!("a: {}", names[0]), format!("b: {}", names[1])];
    let score = if is_battle(tactics) { "Score of a" } else { "Success" };
    let columns =
        sides.into_iter().chain([score, "Change"].into_iter().chain(more.iter().copied()).map(String::from));
    Table::new("Simple, sensible and smart play", columns, rows)
        .note("A change is from simple play, in percentage points.")
}

fn caveats(tactics: &Tactics, names: &[String; 2]) -> Vec<Block> {
    let holds = |side: usize| {
        tactics.case.spec.sides()[side].fielded_squads().any(|squad| **squad.stance == Stance::Hold)
    };
    let holders = names.iter().enumerate().filter(|(side, _)| holds(*side));
    let line = |(_, name)| {
        Block::Text(format!(
            "Those of {name} that have the stance `hold` may not move, in smart play either."
        ))
    };
    holders.map(line).collect()
}

fn chart(tactics: &Tactics, names: &[String; 2]) -> Chart {
    let bars = SHOWN.map(|plays| {
        let colour = match plays {
            [Play::Simple, Play::Simple] => ThemeColour::Muted,
            [Play::Sensible, _] => ThemeColour::Nth(3),
            [Play::Smart, Play::Smart] => ThemeColour::Nth(2),
            [_, b] => ThemeColour::Nth(usize::from(b == Play::Smart)),
        };
        Bar { label: label(plays, names), value: tactics.score(plays), colour }
    });
    let axis =
        Axis::chance(format!("{} of {}", if is_battle(tactics) { "Score" } else { "Success" }, names[0]));
    let subtitle = format!("{}, seed {}", tactics.case.name(), tactics.case.spec.seed);
    let plot =
        Plot::Bars { axis, bars: bars.into(), legend: Vec::new(), mark: is_battle(tactics).then(even) };
    Chart::new("tactics", "What good play does to the score", &subtitle, plot)
}

fn sheets(tactics: &Tactics) -> Vec<Sheet> {
    let lead = |plays: [Play; 2]| plays.map(|play| Cell::from(play.to_string()));
    let scores = PAIRINGS.map(|plays| {
        let out_of_rounds = stalemate::share(&tactics.pairing(plays).figures).value;
        [&lead(plays)[..], &bounds(tactics.score(plays)), &[out_of_rounds.into()]].concat()
    });
    let mut choices = Vec::new();
    for plays in PAIRINGS {
        for (spec, found) in plans_of(tactics, plays) {
            let stage = Vec::from_iter((!is_battle(tactics)).then(|| spec.name.as_str().into()));
            choices
                .extend(plans::rows(spec, found).iter().map(|row| [&lead(plays)[..], row, &stage].concat()));
        }
    }
    let columns =
        ["a", "b"].into_iter().chain(plans::COLUMNS).chain((!is_battle(tactics)).then_some("stage"));
    vec![
        Sheet::new("tactics", ["a", "b", "score", "low", "high", "out_of_rounds"], scores),
        Sheet::new("plans", columns, choices),
    ]
}

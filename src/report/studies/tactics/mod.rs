//! The report on a battle's tactics.

pub mod plans;
mod sentences;

use super::background;
use super::cells::bounds;
use super::wording::{self, even};
use crate::{
    Axis, Bar, Block, Cell, Chart, Plot, Report, Sheet, Table, ThemeColour, percent, points, thousands,
};
use engine::Summary;
use model::spec::{Stance, Tactic};
use study::tactics::{Tactics, Verdict};

const PLAYS: [&str; 2] = ["simple", "smart"];
const PAIRINGS: [(usize, usize); 4] = [(0, 0), (1, 0), (0, 1), (1, 1)];

pub fn report(tactics: &Tactics, command: &str) -> Report {
    let (case, names) = (&tactics.case, tactics.case.spec.side_names());
    let mut body = vec![table(tactics, &names).into()];
    for (a, b) in PAIRINGS {
        let Some(plans) = tactics.pairings[a][b].battle_plans() else { continue };
        body.push(Block::Heading(match (a, b) {
            (1, 1) => "Both sides smart".into(),
            _ => format!("{} smart, against simple play", names[b]),
        }));
        body.extend(plans::blocks(&case.spec, plans));
    }
    body.push(Block::Text(plans::WORTH.into()));
    body.extend(caveats(tactics, &names));
    let is_sampled = tactics.pairings.iter().flatten().any(|summary| summary.trials > 0);
    body.extend([wording::method(std::slice::from_ref(case), is_sampled), chart(tactics, &names).into()]);
    Report {
        title: format!("Tactics in {}", case.name()),
        finding: [Some(verdict(tactics, &names)), short_search(tactics), Some(skill(tactics, &names))]
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join(" "),
        body,
        background: background::of(std::slice::from_ref(case), command),
        sheets: sheets(tactics),
        ..Report::default()
    }
}

fn verdict(tactics: &Tactics, names: &[String; 2]) -> String {
    let [simple, smart] = [false, true].map(|smart| percent(tactics.score(smart, smart)));
    let name = &names[0];
    // On a map, plans miss more, so nothing is claimed of good play as such.
    let good_play = if tactics.is_on_map() { "the best plans found" } else { "good play" };
    let open = "Whether the verdict holds is open, since";
    let lead = match tactics.verdict() {
        Verdict::Standoff => {
            return format!(
                "{} In simple play, {name} would score {simple}.",
                plans::standoff(&tactics.pairings[1][1])
            );
        }
        Verdict::Unsettled => format!("{open} each side keeps finding an answer to the other"),
        Verdict::TooFewTrials => "These trials are too few to say whether the verdict holds".into(),
        Verdict::Holds => format!("The verdict holds under {good_play}"),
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
            format!("The verdict does not hold under {good_play}, where {now}")
        }
    };
    let doubt = match tactics.verdict() {
        Verdict::Unsettled => " No stable plans were found, so that last figure is rough.",
        _ if tactics.is_on_map() => {
            " On a map, a careful player can do better than a plan, so that last figure is rough."
        }
        _ => "",
    };
    format!(
        "{lead}: {name} would score {simple} if both sides played simply, and {smart} if both played smart.{doubt}"
    )
}

/// A short search also finds little that either side could still gain, so nothing else would warn of it.
fn short_search(tactics: &Tactics) -> Option<String> {
    let battle = &tactics.pairings[1][1].battle_plans()?.battle;
    let usual = battle.usual_search(1);
    (battle.search < usual / 4).then(|| {
        let [search, usual] = [battle.search, usual].map(thousands);
        format!("A search of {search} trials is short, and the usual {usual} may give another verdict.")
    })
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
    let rows = PAIRINGS.map(|(a, b)| {
        let summary = &tactics.pairings[a][b];
        let (score, simple) = (summary.get("score.a"), tactics.score(false, false));
        let change = if a + b == 0 { Cell::Empty } else { Cell::Shift(score.minus(simple)) };
        let [draws, rounds] = ["draw", "rounds"].map(|name| summary.get(name));
        vec![
            PLAYS[a].into(),
            PLAYS[b].into(),
            Cell::Chance(score),
            change,
            Cell::Chance(draws),
            Cell::Mean(rounds),
        ]
    });
    let sides = [format!("a: {}", names[0]), format!("b: {}", names[1])];
    let columns = sides.into_iter().chain(["Score of a", "Change", "Draws", "Rounds"].map(String::from));
    Table::new("Simple and smart play", columns, rows)
        .note("A change is in percentage points. A draw scores a half.")
}

fn caveats(tactics: &Tactics, names: &[String; 2]) -> Vec<Block> {
    let mut lines = Vec::new();
    for (side, name) in names.iter().enumerate() {
        if tactics.case.spec.sides()[side].fielded_squads().any(|squad| **squad.stance == Stance::Hold) {
            lines.push(format!(
                "Those of {name} that have the stance `hold` may not move, in smart play either."
            ));
        }
        lines.extend(tactics.fixed_orders[side].map(|tactic| {
            let order =
                if tactic == Tactic::None { "no order".into() } else { format!("the order `{tactic}`") };
            format!("Simple play cannot choose its orders, so there {name} had {order}, which did best.")
        }));
    }
    lines.into_iter().map(Block::Text).collect()
}

fn chart(tactics: &Tactics, names: &[String; 2]) -> Chart {
    let bars = PAIRINGS.map(|(a, b)| {
        let (label, colour) = match (a, b) {
            (0, 0) => ("Both simple".into(), ThemeColour::Muted),
            (1, 1) => ("Both smart".into(), ThemeColour::Nth(2)),
            _ => (format!("{} smart", names[b]), ThemeColour::Nth(b)),
        };
        Bar { label, value: tactics.pairings[a][b].get("score.a"), colour }
    });
    let axis = Axis::chance(format!("Score of {}", names[0]));
    let subtitle = format!("{}, seed {}", tactics.case.name(), tactics.case.spec.seed);
    let plot = Plot::Bars { axis, bars: bars.into(), legend: Vec::new(), mark: Some(even()) };
    Chart::new("tactics", "What good play does to the score", &subtitle, plot)
}

fn sheets(tactics: &Tactics) -> Vec<Sheet> {
    let of_each = |rows: &dyn Fn(&Summary) -> Vec<Vec<Cell>>| {
        let pairings = [(0, 0), (0, 1), (1, 0), (1, 1)].into_iter().flat_map(|(a, b)| {
            rows(&tactics.pairings[a][b])
                .into_iter()
                .map(move |row| [vec![PLAYS[a].into(), PLAYS[b].into()], row].concat())
        });
        pairings.collect::<Vec<_>>()
    };
    let scores = of_each(&|summary| {
        vec![
            [&bounds(summary.get("score.a"))[..], &[summary.get("ending.out_of_rounds").value.into()]]
                .concat(),
        ]
    });
    let choices = of_each(&|summary| {
        summary.plans.iter().flatten().flat_map(|it| plans::rows(&tactics.case.spec, it)).collect()
    });
    vec![
        Sheet::new("tactics", ["a", "b", "score", "low", "high", "out_of_rounds"], scores),
        Sheet::new("plans", ["a", "b"].into_iter().chain(plans::COLUMNS), choices),
    ]
}

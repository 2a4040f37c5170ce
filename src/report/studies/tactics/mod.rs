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
use study::tactics::Tactics;

const PLAYS: [&str; 2] = ["simple", "smart"];
const PAIRINGS: [(usize, usize); 4] = [(0, 0), (1, 0), (0, 1), (1, 1)];
/// A score this near a half is an even fight, and one that moves by less has held.
const NEAR: f64 = 0.05;
/// On a map, the luck of two searches can move a score about this far, and that of one half as far.
const LUCK_ON_A_MAP: f64 = 0.15;
/// A smaller difference in what skill gains is not worth telling.
const SLIGHT: f64 = 0.01;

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
    let (simple, smart, both) =
        (tactics.score(false, false), tactics.score(true, true), &tactics.pairings[1][1]);
    let on_map = is_on_map(tactics);
    if plans::is_standoff(both) {
        return format!(
            "{} In simple play, {} would score {}.",
            plans::standoff(both),
            names[0],
            percent(simple)
        );
    }
    let lead = if plans::is_unsettled(both) {
        "Whether the verdict holds is open, since each side keeps finding an answer to the other".into()
    } else if smart.minus(simple).margin() > NEAR {
        "These trials are too few to say whether the verdict holds".into()
    } else {
        judge(simple.value, smart.value, on_map, names)
    };
    let doubt = if plans::is_unsettled(both) {
        " No stable plans were found, so that last figure is rough."
    } else if on_map {
        " On a map, a careful player can do better than a plan, so that last figure is rough."
    } else {
        ""
    };
    let (name, simple, smart) = (&names[0], percent(simple), percent(smart));
    format!(
        "{lead}: {name} would score {simple} if both sides played simply, and {smart} if both played smart.{doubt}"
    )
}

/// Whether the verdict holds, from side a's scores.
fn judge(simple: f64, smart: f64, on_map: bool, names: &[String; 2]) -> String {
    // On a map, plans miss more, so nothing is claimed of good play as such.
    let (good_play, luck) =
        if on_map { ("the best plans found", LUCK_ON_A_MAP) } else { ("good play", NEAR) };
    let favoured = |score: f64, band: f64| ((score - 0.5).abs() > band).then_some(usize::from(score < 0.5));
    let change = (smart - simple).abs();
    match (favoured(simple, NEAR), favoured(smart, luck)) {
        _ if change < NEAR => format!("The verdict holds under {good_play}"),
        (Some(before), Some(after)) if before == after => {
            let how = if (smart > simple) == (after == 0) { "more" } else { "less" };
            let how = if change < luck { String::new() } else { format!(", and {how} so") };
            format!("Under {good_play} the odds still favour {}{how}", names[after])
        }
        _ if on_map && change < luck => {
            "Whether the verdict holds is open, since the luck of a search can move a score on a map this far"
                .into()
        }
        (_, None) if favoured(smart, NEAR).is_some() => {
            "Whether the verdict holds is open, since the luck of a search can account for all that is left of either side's lead".into()
        }
        (None, None) => format!("The fight stays about even under {good_play}"),
        (_, Some(after)) => {
            format!("The verdict does not hold under {good_play}, where the odds favour {}", names[after])
        }
        (_, None) => format!("The verdict does not hold under {good_play}, where the fight is about even"),
    }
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

fn is_on_map(tactics: &Tactics) -> bool {
    tactics.case.spec.map.grid.is_some()
}

fn skill(tactics: &Tactics, names: &[String; 2]) -> String {
    let gains = [0, 1].map(|side| tactics.skill(side));
    let more = usize::from(gains[1].value > gains[0].value);
    let (lead, [most, least]) =
        (gains[more].minus(gains[1 - more]), [more, 1 - more].map(|side| points(gains[side])));
    let (name, other) = (&names[more], &names[1 - more]);
    let slight = if is_on_map(tactics) { LUCK_ON_A_MAP / 2.0 } else { SLIGHT };
    if gains[more].high < 2.0 * SLIGHT {
        "The search found little that either side can gain from skill.".into()
    } else if lead.low > 0.0 && lead.value > slight {
        format!(
            "Skill gains more for {name}: {most} percentage points against a simple enemy, to {least} for {other}."
        )
    } else {
        format!(
            "Skill gains both about the same against a simple enemy: {most} percentage points for {name}, and {least} for {other}."
        )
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

#[cfg(test)]
mod tests {
    #[test]
    fn the_luck_of_a_search_on_a_map_overturns_no_verdict() {
        let judge =
            |simple, smart, on_map| super::judge(simple, smart, on_map, &["West".into(), "East".into()]);
        assert!(judge(0.5, 0.6, false).ends_with("the odds favour West"));
        assert!(judge(0.5, 0.6, true).contains("is open"));
        assert!(judge(0.9, 0.8, true).ends_with("still favour West"));
        assert!(judge(0.3, 0.62, true).contains("is open"));
        assert!(judge(0.3, 0.52, true).ends_with("about even"));
        assert!(judge(0.6, 0.3, true).ends_with("the odds favour East"));
    }
}

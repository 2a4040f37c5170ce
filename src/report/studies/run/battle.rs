use super::charts::Charts;
use super::{endings, map};
use crate::studies::stalemate::{clause, sentence};
use crate::{Axis, Block, Cell, Chart, Panel, Plot, Table, ThemeColour, mean, percent};
use engine::Summary;
use model::SideId;
use model::scenario::Battle;
use stats::Estimate;
use std::collections::HashMap;
use study::{Case, stalemate};

/// More bars than this could not be read.
const UNITS_DRAWN: usize = 20;

/// A side's units of one id.
struct Group {
    side: SideId,
    name: String,
    count: i32,
    /// As in a figure's name: `a.trooper`.
    subject: String,
}

pub fn describe(case: &Case, battle: &Battle, summary: &Summary) -> (String, Vec<Block>) {
    let names = case.spec.side_names();
    let groups = SideId::each(&battle.sides).flat_map(|(side, listed)| {
        listed.groups.iter().map(move |(id, count)| {
            let name = case.spec.units.0[&**id].name.clone();
            Group { side, name, count: *count, subject: format!("{}.{id}", side.key()) }
        })
    });
    let groups: Vec<_> = groups.collect();
    // A search for each figure would take the square of the kinds of unit.
    let figures: HashMap<_, _> =
        summary.figures.iter().map(|it| ((it.metric, &*it.subject), it.estimate())).collect();
    let of = |metric: &str, subject: &str| figures[&(metric, subject)];
    let sides = SideId::each(&names).map(|(side, name)| {
        let chances = [of("win", side.key()), summary.get("draw"), of("score", side.key())].map(Cell::Chance);
        [name.as_str().into()]
            .into_iter()
            .chain(chances)
            .chain([Cell::Mean(of("survivors", side.key()))])
            .collect()
    });
    let units = groups.iter().map(|Group { side, name, count, subject }| {
        let figures = [
            Cell::Chance(of("survival", subject)),
            Cell::Chance(of("broken", subject)),
            Cell::Mean(of("damage", subject)),
            Cell::Mean(of("damage_taken", subject)),
        ];
        [name.as_str().into(), names[*side].as_str().into(), (*count).into()]
            .into_iter()
            .chain(figures)
            .collect()
    });
    let mut body = vec![
        Table::new(super::SIDES, ["Side", "Wins", "Draws", "Score", "Survivors"], sides).into(),
        Table::new(
            "Units",
            ["Unit", "Side", "Count", "Survives", "Breaks", "One deals, per fight", "One takes, per fight"],
            units,
        )
        .note("Damage is armor and health, for one copy of the unit over a whole fight.")
        .into(),
    ];
    body.extend(super::abilities::describe(&case.spec, battle, summary));
    let drawing = Charts::new(case, summary);
    let mut charts = charts(&drawing, &names, &groups).into_iter().map(Block::from);
    body.extend(charts.next());
    body.extend(endings::blocks(case, battle, &drawing));
    if let Some(it) = battle.field.map() {
        body.push(map::table(case, it, &summary.heat).into());
        body.extend(map::charts(case, it, &drawing).into_iter().map(Block::from));
    }
    body.extend(charts);
    (finding(case, &names, summary), body)
}

fn finding(case: &Case, names: &[String; 2], summary: &Summary) -> String {
    let ([a, b], draw) = (["win.a", "win.b"].map(|name| summary.get(name)), summary.get("draw"));
    let [(first, more), (second, less)] =
        if a.value >= b.value { [(&names[0], a), (&names[1], b)] } else { [(&names[1], b), (&names[0], a)] };
    let wins = format!("{first} would win {} of fights, and {second} {}", percent(more), percent(less));
    let stalled = stalemate::share(&summary.figures);
    if stalemate::is_stalemate(stalled) {
        return format!("This is a stalemate. {}. {wins}.", clause(stalled, case.stalemate_cause()));
    }
    // The margin is worth saying only after few trials.
    let rounds = summary.get("rounds");
    let rounds = if rounds.margin() < 0.1 { Estimate::exact(rounds.value) } else { rounds };
    let outcome = match draw.value {
        0.5.. => format!("{} of fights are draws. {wins}", percent(draw)),
        0.0005.. => format!("{wins}; {} are draws", percent(draw)),
        _ => wins,
    };
    format!(
        "{outcome}.{} A fight lasts {} rounds on average.",
        sentence("", stalled, || case.stalemate_cause()),
        mean(rounds)
    )
}

fn charts(charts: &Charts, names: &[String; 2], groups: &[Group]) -> Vec<Chart> {
    let sides = SideId::BOTH.map(|side| (names[side].clone(), ThemeColour::of(side)));
    let endings = [
        (format!("Win for {}", names[0]), ThemeColour::Nth(0)),
        (format!("Win for {}", names[1]), ThemeColour::Nth(1)),
        ("Draw".into(), ThemeColour::Muted),
    ];
    let outcomes = endings
        .iter()
        .zip(["win.a", "win.b", "draw"])
        .map(|((label, colour), figure)| (label.clone(), figure.into(), *colour));
    let of_side = |side: SideId| groups.iter().filter(move |group| group.side == side);
    let by_unit = |title: &str, metric: &str, axis: Axis| {
        let bars =
            of_side(SideId::A).take(UNITS_DRAWN).chain(of_side(SideId::B).take(UNITS_DRAWN)).map(|group| {
                (group.name.clone(), format!("{metric}.{}", group.subject), ThemeColour::of(group.side))
            });
        let mut plot = charts.bars(axis, bars);
        if let Plot::Bars { legend, .. } = &mut plot {
            *legend = sides.to_vec();
        }
        let is_cut = SideId::BOTH.into_iter().any(|side| of_side(side).count() > UNITS_DRAWN);
        Panel {
            title: if is_cut {
                format!("{title}, the first {UNITS_DRAWN} of each side")
            } else {
                title.into()
            },
            plot,
        }
    };
    let by_side = |side: SideId| {
        let labels = ["Units in the fight at the end", "Share of fights"];
        let plot = charts.columns_of(
            "survivors",
            labels,
            [ThemeColour::Nth(0), ThemeColour::Nth(1)],
            ThemeColour::of(side),
        );
        Panel { title: names[side].clone(), plot }
    };
    let panels = |name: &str, title: &str, panels: Vec<Panel>| Chart {
        name: name.into(),
        title: title.into(),
        subtitle: charts.subtitle.clone(),
        panels,
    };
    let rounds = charts.columns("rounds", ["Round in which the fight ended", "Share of fights"], &endings);
    let health =
        charts.columns("health_left", ["Health that the winning side had left", "Share of fights"], &sides);
    let units = vec![
        by_unit("Damage dealt", "damage", Axis::number("Removed by one, in a whole fight")),
        by_unit("Damage taken", "damage_taken", Axis::number("Lost by one, in a whole fight")),
        by_unit("Survival", "survival", Axis::chance("In the fight at the end")),
    ];
    let mut all = vec![
        charts.chart("outcomes", "Who wins", charts.bars(Axis::chance("Share of fights"), outcomes)),
        charts.chart("rounds", "How long fights last, and who wins them", rounds),
        panels("survivors", "Survivors", vec![by_side(SideId::A), by_side(SideId::B)]),
        panels("units", "Each unit's damage and survival", units),
    ];
    if charts.summary.get("draw").value < 1.0 {
        all.push(charts.chart("health_left", "How close the wins are", health));
    }
    if stalemate::is_notable(stalemate::share(&charts.summary.figures)) {
        let (colours, labels) = (sides.each_ref().map(|side| side.1), ["Health left", "Share of all fights"]);
        let panel = |side: SideId| Panel {
            title: names[side].clone(),
            plot: charts.columns_of("health_undecided", labels, colours, colours[side]),
        };
        all.push(panels(
            "health_undecided",
            "Health left when the rounds run out",
            vec![panel(SideId::A), panel(SideId::B)],
        ));
    }
    all
}

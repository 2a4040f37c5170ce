//! What a game master needs to run an encounter: the ground, the forces, the goals, how each side plays, and the odds.

use crate::studies::sentences::{self, Narrator};
use crate::studies::wording::count;
use crate::studies::{map, run};
use crate::{Block, Cell, Chart, Plot, Table};
use engine::Summary;
use engine::search::Plans;
use model::spec::{Cover, FullSquad, Kind, Points, Side, Tactic};
use model::{Scenario, SideId, Spec, list};
use study::Case;

/// `report` is that of the case's run.
pub fn blocks(case: &Case, summary: &Summary, report: &[Block]) -> Vec<Block> {
    let (spec, plans) = (&case.spec, |at: usize| summary.plans.get(at).and_then(Option::as_ref));
    let table = |caption: &str| {
        report.iter().find(|block| matches!(block, Block::Table(it) if it.caption == caption)).cloned()
    };
    match &case.scenario {
        Scenario::Battle(_) => {
            let odds = [run::SIDES, run::ENDINGS].into_iter().filter_map(table);
            battle(spec, &case.stem, plans(0)).into_iter().chain(odds).collect()
        }
        Scenario::Check(_) => Vec::from_iter(table(run::OUTCOMES)),
        Scenario::Infiltration(_) => [Some(sensors(spec).into()), table(run::MONITORS), table(run::OUTCOMES)]
            .into_iter()
            .flatten()
            .collect(),
        Scenario::Campaign(_) => {
            let mut blocks = Vec::from_iter([run::STAGES, run::EXITS].into_iter().filter_map(table));
            for (at, stage) in spec.stages().iter().enumerate() {
                let own = match stage.spec.kind {
                    Some(Kind::Battle) => {
                        battle(&stage.spec, &format!("{}-{}", case.stem, stage.name), plans(at))
                    }
                    Some(Kind::Infiltration) => vec![sensors(&stage.spec).into()],
                    _ => continue,
                };
                blocks.push(Block::Heading(format!("{}: {}", case.name(), stage.name)));
                blocks.extend(own);
            }
            blocks
        }
    }
}

fn battle(spec: &Spec, stem: &str, plans: Option<&Plans>) -> Vec<Block> {
    let names = spec.side_names();
    let ground = match spec.map.get() {
        Some(it) => {
            let size = format!("{} by {} squares, of one pace each", it.grid().width(), it.grid().height());
            Chart::new(format!("map-{stem}"), "The map", size, Plot::Map(map::plot(spec, it))).into()
        }
        None => Block::Text(format!(
            "The sides start {} apart, on open ground.",
            count(*spec.field.distance as usize, "pace")
        )),
    };
    let mut blocks = vec![ground];
    blocks.extend(
        spec.field
            .sight
            .map(|sight| Block::Text(format!("Nobody sees further than {}.", count(sight as usize, "pace")))),
    );
    blocks.push(forces(spec, &names).into());
    let rows = SideId::each(spec.sides()).map(|(side, listed)| {
        vec![names[side].as_str().into(), goal(spec, listed).into(), play(spec, side, plans).into()]
    });
    let usual = "In all else, units advance until an enemy is in reach, and attack the weakest.";
    blocks.push(Table::new("Goals and tactics", ["Side", "Goal", "How it plays"], rows).note(usual).into());
    blocks
}

fn forces(spec: &Spec, names: &[String; 2]) -> Table {
    let mut rows = Vec::new();
    for (side, listed) in SideId::each(spec.sides()) {
        for squad in listed.fielded_squads() {
            let who = squad.name.map_or(names[side].clone(), |name| format!("{}: {name}", names[side]));
            let units = Vec::from_iter(squad.fielded().map(|(id, count)| (&spec.units.0[id], count)));
            let costs = units
                .iter()
                .map(|(unit, count)| Some(unit.cost.as_ref().and(spec.full_cost(unit).ok())?.times(*count)));
            let cost = costs.sum::<Option<Points>>().map_or(Cell::Empty, |cost| cost.value().into());
            let units = list(units.iter().map(|(unit, count)| format!("{count} × {}", unit.name)), "and");
            rows.push(vec![who.into(), units.into(), cost, start(spec, side, squad).into()]);
        }
    }
    let mut table = Table::new("Forces", ["Side", "Units", "Points", "Set-up"], rows);
    for column in [3, 2] {
        if table.rows.iter().all(|row| [Cell::Empty, "".into()].contains(&row[column])) {
            table.columns.remove(column);
            table.rows.iter_mut().for_each(|row| _ = row.remove(column));
        }
    }
    table
}

fn start(spec: &Spec, side: SideId, squad: FullSquad) -> String {
    let order = match **squad.tactic {
        Tactic::None | Tactic::Any => String::new(),
        tactic => format!(", with the order to {tactic}"),
    };
    let parts = [
        squad.arrives.map(|round| format!("Arrives in round {}.", **round)),
        spec.map.get().map(|_| format!("In zone {}.", squad.at.map_or(side.key(), |at| at.trim()))),
        spec.sides()[side].stealth.then(|| "Hidden.".into()),
        (**squad.cover != Cover::None && spec.map.get().is_none())
            .then(|| format!("In {} cover.", **squad.cover)),
        squad.leader.map(|id| format!("Led by {}{order}.", name(spec, id))),
        (**squad.medkits > 0).then(|| format!("With {}.", count(**squad.medkits as usize, "medkit"))),
        (!squad.morale).then(|| "No morale checks.".into()),
    ];
    Vec::from_iter(parts.into_iter().flatten()).join(" ")
}

fn name<'a>(spec: &'a Spec, id: &'a str) -> &'a str {
    spec.units.0.get(id).map_or(id, |unit| &unit.name)
}

fn goal(spec: &Spec, side: &Side) -> String {
    let goal = &side.goal;
    let take = goal.take.as_ref().map(|zone| {
        let by = goal.by.as_ref().map(|id| format!(" with {}", name(spec, id))).unwrap_or_default();
        let rounds = if *goal.rounds > 1 {
            format!(" for {} rounds running", *goal.rounds)
        } else {
            " at the end of a round".into()
        };
        format!("hold zone {}{by}{rounds}", zone.trim())
    });
    let survive = goal.survive.as_ref().map(|round| format!("last until the end of round {}", **round));
    let wins = list(["Defeat every enemy".into()].into_iter().chain(take).chain(survive), "or");
    let protect = goal.protect.as_ref().map(|id| format!("any {} is", name(spec, id)));
    let losses = goal
        .losses
        .as_ref()
        .map(|it| format!("{} {}", count(**it as usize, "unit"), if **it == 1 { "is" } else { "are" }));
    match list(protect.into_iter().chain(losses), "or") {
        loses if loses.is_empty() => format!("{wins}."),
        loses => format!("{wins}. The fight is lost once {loses} out of it."),
    }
}

/// What its file tells it, and the choices of its most played plan that matter.
fn play(spec: &Spec, side: SideId, plans: Option<&Plans>) -> String {
    let mut said = sentences::of_side(spec, side);
    if let Some(plans) = plans {
        let narrator = Narrator { spec, battle: &plans.battle, side };
        let told = plans.mixes[side].iter().take(1).flat_map(|it| &it.choices).filter(|told| told.matters());
        said.extend(told.map(|told| narrator.choice(told) + "."));
    }
    if said.is_empty() { "As usual.".into() } else { said.join(" ") }
}

fn sensors(spec: &Spec) -> Table {
    let rows = spec.targets.iter().enumerate().flat_map(|(at, target)| {
        target.sensors.iter().enumerate().filter(|(_, it)| it.count > 0).map(move |(number, sensor)| {
            let [target, name] =
                [(&target.name, "Target", at), (&sensor.name, "Sensor", number)].map(|(name, what, at)| {
                    name.as_ref().map_or(format!("{what} {}", at + 1), |it| it.value.clone())
                });
            vec![
                target.into(),
                name.into(),
                sensor.plane.as_str().into(),
                sensor.count.into(),
                sensor.pool.into(),
            ]
        })
    });
    Table::new("What keeps watch", ["Target", "Sensor", "Plane", "Number", "Dice"], rows)
}

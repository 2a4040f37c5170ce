use super::charts::Charts;
use crate::{Axis, Block, Cell, Chart, Panel, Table, ThemeColour, mean, percent};
use engine::{Figure, Summary};
use model::scenario::Infiltration;
use stats::Estimate;
use study::Case;

const ENDINGS: [(&str, &str, ThemeColour); 4] = [
    ("Reaches the goal", "goal", ThemeColour::Nth(0)),
    ("Goes loud", "loud", ThemeColour::Nth(1)),
    ("Retreats", "retreat", ThemeColour::Nth(2)),
    ("Stalemate", "stalemate", ThemeColour::Muted),
];

/// What is counted for each infiltrator.
const PARTS: [(&str, &str); 3] = [
    ("Boxes lost through it", "boxes_lost"),
    ("Boxes taken as leader", "boxes_taken"),
    ("Support dice given", "support_dice"),
];

pub fn describe(case: &Case, run: &Infiltration, summary: &Summary) -> (String, Vec<Block>) {
    let mut endings =
        Vec::from(ENDINGS.map(|(label, figure, _)| vec![label.into(), Cell::Chance(summary.get(figure))]));
    let mission = Figure::named(&summary.figures, "mission");
    endings.extend(
        mission.map(|mission| {
            vec!["Mission: the goal, or the fight won".into(), Cell::Chance(mission.estimate())]
        }),
    );
    let infiltrators = run.infiltrators.iter().map(|infiltrator| {
        let parts =
            PARTS.map(|(_, metric)| Cell::Mean(summary.get(&format!("{metric}.{}", infiltrator.name))));
        std::iter::once(infiltrator.name.as_str().into()).chain(parts).collect()
    });
    let sensors = sensors(run).map(|(label, figure)| vec![label.into(), Cell::Mean(summary.get(&figure))]);
    let mut body = vec![
        Table::new(super::OUTCOMES, ["Outcome", "Chance"], endings).into(),
        monitors(case, run).into(),
        Table::new(
            "Infiltrators, in an average run",
            std::iter::once("Infiltrator").chain(PARTS.map(|(label, _)| label)),
            infiltrators,
        )
        .into(),
        Table::new("Sensors, in an average run", ["Sensor", "Boxes taken"], sensors).into(),
        Block::Text(format!(
            "On average a run lasts {} rounds. The team ends it with {} boxes, and the target that it \
            had reached with {}.",
            mean(summary.get("rounds")),
            mean(summary.get("boxes_left.team")),
            mean(summary.get("boxes_left.target"))
        )),
    ];
    body.extend(charts(&Charts::new(case, summary), run).into_iter().map(Block::from));
    (finding(run, summary, mission), body)
}

fn finding(run: &Infiltration, summary: &Summary, mission: Option<&Figure>) -> String {
    let [goal, loud] = ["goal", "loud"].map(|figure| percent(summary.get(figure)));
    let mut finding = format!("The team reaches the goal in {goal} of runs, and {loud} go loud.");
    for (figure, words) in [("retreat", "The team retreats in"), ("stalemate", "Time runs out in")] {
        if summary.get(figure).value >= 0.0005 {
            finding += &format!(" {words} {}.", percent(summary.get(figure)));
        }
    }
    if let Some(mission) = mission {
        finding += &format!(
            " Counting the fights that it then wins, the mission succeeds in {}.",
            percent(mission.estimate())
        );
    }
    let lost = run
        .infiltrators
        .iter()
        .map(|infiltrator| (summary.get(&format!("boxes_lost.{}", infiltrator.name)), &infiltrator.name));
    let mut lost: Vec<_> = lost.collect();
    stats::rank(&mut lost, |it| it.0.value);
    if let [(most, name), (next, _), ..] = lost[..]
        && most.is_surely_above(next)
    {
        finding += &format!(
            " The weak link is {name}, through whom {} boxes are lost in a run.",
            mean(Estimate::exact(most.value))
        );
    }
    finding
}

/// Each sensor's label and figure.
fn sensors(run: &Infiltration) -> impl Iterator<Item = (String, String)> {
    run.targets.iter().flat_map(|target| {
        target.sensors.iter().map(|sensor| {
            (format!("{}: {sensor}", target.name), format!("sensor_boxes.{}.{sensor}", target.name))
        })
    })
}

fn monitors(case: &Case, run: &Infiltration) -> Table {
    let (rules, mut rows) = (&case.spec.rules.infiltration, Vec::new());
    if let Ok(monitors) = case.spec.monitors() {
        let (best, weak) = (monitors.best_stealth, monitors.weak_members);
        let floor = if best - weak < 1 { ", raised to 1" } else { "" };
        let sum = format!("best stealth {best} - {weak} with stealth under {}{floor}", rules.weak_pool);
        rows.push(vec!["team".into(), run.boxes.into(), sum.into()]);
        for (target, monitor) in run.targets.iter().zip(monitors.targets) {
            let (pool, units, planes) = (monitor.largest_pool, monitor.units, monitor.planes);
            let (for_units, for_planes) = (units / rules.units_per_box, planes * rules.boxes_per_plane);
            let sum = format!(
                "largest pool {pool} + {for_units} for units ({units}) + {for_planes} for planes ({planes})"
            );
            rows.push(vec![target.name.as_str().into(), target.boxes.into(), sum.into()]);
        }
    }
    Table::new(super::MONITORS, ["Monitor", "Boxes", "Worked out as"], rows)
}

fn charts(charts: &Charts, run: &Infiltration) -> Vec<Chart> {
    let endings = ENDINGS.map(|(label, _, colour)| (label.to_string(), colour));
    let outcomes = ENDINGS.map(|(label, figure, colour)| (label.into(), figure.into(), colour));
    let mission = Figure::named(&charts.summary.figures, "mission")
        .map(|_| ("Goal, or the fight won".into(), "mission".into(), ThemeColour::Nth(3)));
    let outcomes = charts.bars(Axis::chance("Share of runs"), outcomes.into_iter().chain(mission));
    let rounds = charts.columns("rounds", ["Round in which the run ended", "Share of runs"], &endings);
    let sides = [("Team".to_string(), ThemeColour::Nth(0)), ("Target".into(), ThemeColour::Nth(1))];
    // Few runs last longer than the chart of rounds shows, so the means there say little.
    let labels = ["Round", "Mean boxes, in the runs still going"];
    let monitors = charts.curves("monitors", labels, &sides, charts.length("rounds"));
    let mut parts = Vec::from(PARTS.map(|(label, metric)| {
        let bars = run
            .infiltrators
            .iter()
            .map(|member| (member.name.clone(), format!("{metric}.{}", member.name), ThemeColour::Nth(0)));
        Panel { title: label.into(), plot: charts.bars(Axis::number(""), bars) }
    }));
    let sensors = sensors(run).map(|(label, figure)| (label, figure, ThemeColour::Nth(1)));
    parts.push(Panel {
        title: "Boxes that each sensor took".into(),
        plot: charts.bars(Axis::number(""), sensors),
    });
    let mut all = vec![
        charts.chart("outcomes", "How the run ends", outcomes),
        charts.chart("rounds", "How long runs last", rounds),
        charts.chart("monitors", "Both monitors at the start of each round", monitors),
        Chart {
            name: "team".into(),
            title: "Who does what in an average run".into(),
            subtitle: charts.subtitle.clone(),
            panels: parts,
        },
    ];
    if charts.summary.get("loud").value > 0.0 {
        let targets: Vec<_> = run
            .targets
            .iter()
            .zip(1..)
            .map(|(target, colour)| (target.name.clone(), ThemeColour::Nth(colour)))
            .collect();
        let plot =
            charts.columns("loud_boxes", ["Boxes that the target had left", "Share of all runs"], &targets);
        all.push(charts.chart("loud_boxes", "How far the team had got when it went loud", plot));
    }
    if charts.summary.get("goal").value > 0.0 {
        let plot = charts.columns(
            "goal_boxes",
            ["Boxes that the team had left", "Share of all runs"],
            &[(String::new(), ThemeColour::Nth(0))],
        );
        all.push(charts.chart("goal_boxes", "What the team has left at the goal", plot));
    }
    all
}

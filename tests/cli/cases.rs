//! The reference cases give their known answers in simple play, on every engine.

use crate::common::{Outcome, Project, Row, figure, number, rows};
use ifsim::{Engine, Options, Scenario};
use std::collections::BTreeMap;

fn check(engine: Engine, trials: u64) -> usize {
    let (project, mut cases) = (Project::new(), BTreeMap::<_, Vec<Row>>::new());
    for row in rows(&project.read("cases/expected.csv")) {
        cases.entry(row["scenario"].clone()).or_default().push(row);
    }
    cases.retain(|_, rows| {
        engine != Engine::Exact || rows.iter().all(|row| number(row, "standard_error") == 0.0)
    });
    for (case, expected) in &cases {
        let trials = if case.starts_with("rich/map") { trials.div_ceil(10) } else { trials };
        let mut scenario = Scenario::load(project.path(&format!("cases/{case}.toml"))).unwrap();
        scenario.set("play", "simple").unwrap();
        let results = scenario.run(&Options::default().engine(engine).trials(trials)).unwrap();
        for row in expected {
            let name = format!("{}.{}", row["metric"], row["subject"]);
            let figure = results.figure(name.trim_end_matches('.')).unwrap();
            let error =
                (number(row, "deviation") / (trials as f64).sqrt()).hypot(number(row, "standard_error"));
            let slack = if engine == Engine::Exact { 1e-8 } else { 5.0 * error + 40.0 / trials as f64 };
            assert!((figure.value - number(row, "value")).abs() <= slack, "{case}: {figure:?}, not {row:?}");
            assert_eq!(figure.engine, engine, "{case}");
        }
    }
    cases.len()
}

#[test]
fn on_fast() {
    assert_eq!(check(Engine::Fast, 100_000), 35);
}

#[test]
fn on_dice() {
    assert_eq!(check(Engine::Dice, 5_000), 35);
}

#[test]
fn on_exact() {
    assert_eq!(check(Engine::Exact, 1), 18);
}

#[test]
fn the_faintest_chance_is_not_given_as_none() {
    let sides = "--set a.units={vanguard=0,juggernaut=1} --set b.units={sentinel=0,hacker=1}";
    let summary = Project::new().csv(&format!("run cases/duel.toml --engine exact {sides}"));
    let [win, upset, draw] = ["win.a", "win.b", "draw"].map(|name| number(figure(&summary, name), "value"));
    assert!(win < 1.0 && upset > 0.0 && upset < 1e-15 && draw > 0.0, "{win} {upset} {draw}");
}

#[test]
fn auto_solves_what_is_small_and_plays_what_is_not() {
    let summary = Project::new().csv("run cases/duel.toml cases/heist.toml cases/boss.toml --engine auto");
    let engines = BTreeMap::from_iter(summary.iter().map(|row| (&*row["scenario"], &*row["engine"])));
    assert_eq!(engines, [("duel", "exact"), ("heist", "exact"), ("boss", "fast")].into());
}

#[test]
fn the_lanes_can_be_turned_off() {
    let (project, line) = (Project::new(), "run cases/squads.toml --engine fast --trials 20000 --format csv");
    let rounds = |lanes: &str| {
        let summary = rows(&Outcome::of(project.command(line).env("IFSIM_LANES", lanes)).stdout);
        ["value", "low", "high"].map(|column| number(figure(&summary, "rounds"), column))
    };
    let ([on, low, high], [off, ..]) = (rounds("on"), rounds("off"));
    assert!(on != off && (on - off).abs() < 2.0 * (high - low), "{on} against {off}");
}

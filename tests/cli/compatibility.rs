//! The two promises: stored files keep opening, and programs keep working.
//!
//! Everything in `tests/compatibility/` was written or recorded by a released ifsim. Add to it, but never
//! record it again: a failure here means that a promise is broken.

use crate::common::{Project, figure, number, rows, source};
use serde::de::DeserializeOwned;
use std::collections::BTreeMap;

/// A project of the old files.
fn project() -> Project {
    Project::copy_of("tests/compatibility/files")
}

fn recorded<T: DeserializeOwned>(name: &str) -> T {
    serde_json::from_slice(&std::fs::read(source("tests/compatibility").join(name)).unwrap()).unwrap()
}

#[test]
fn old_scenarios_sheets_and_results_give_their_old_figures() {
    let project = project();
    let recorded = rows(&std::fs::read_to_string(source("tests/compatibility/figures.csv")).unwrap());
    for old in recorded.chunk_by(|a, b| a["command"] == b["command"]) {
        // A result says how it was played, and a scenario takes the changelog's upgrade step.
        let upgrade = if old[0]["command"].contains("stored/") { "" } else { "--play simple" };
        let new = project.csv(&format!("{} {upgrade}", old[0]["command"]));
        for old in old {
            let new = figure(&new, &old["figure"]);
            // An exact figure was recorded without an interval. A sampled one may draw other dice now.
            let standard_error = |row| (number(row, "high") - number(row, "low")) / (2.0 * 1.96);
            let slack = match old["low"].is_empty() {
                true => 1e-9,
                false => 4.5 * standard_error(old).hypot(standard_error(new)),
            };
            assert!((number(new, "value") - number(old, "value")).abs() <= slack, "{old:?} is now {new:?}");
        }
    }
}

#[test]
fn a_result_has_every_old_key() {
    let project = project();
    project.ok("run stored/battle.json --out again");
    let folder = std::fs::read_dir(project.path("again")).unwrap().next().unwrap().unwrap().path();
    let [old, new] = [project.path("stored/battle.json"), folder.join("result.json")]
        .map(|path| keys(&serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()));
    assert_eq!(old.iter().find(|key| !new.contains(key)), None);
}

/// The path to each plain value, with `*` for a place in a list.
fn keys(json: &serde_json::Value) -> Vec<String> {
    let under = |key: &str, inner| keys(inner).iter().map(|rest| format!("/{key}{rest}")).collect::<Vec<_>>();
    match json {
        serde_json::Value::Object(map) => map.iter().flat_map(|(key, inner)| under(key, inner)).collect(),
        serde_json::Value::Array(items) => items.iter().flat_map(|inner| under("*", inner)).collect(),
        serde_json::Value::Null => Vec::new(),
        _ => vec![String::new()],
    }
}

#[test]
fn every_command_has_its_old_flags() {
    let project = project();
    for (command, flags) in recorded::<BTreeMap<String, String>>("flags.json") {
        let help = project.ok(&format!("{command} --help"));
        let listed: Vec<_> = help.lines().filter_map(|line| line.split_whitespace().next()).collect();
        for flag in flags.split_whitespace() {
            assert!(listed.contains(&flag), "`{command}` has lost {flag}");
        }
    }
}

#[test]
fn every_csv_starts_with_its_old_columns() {
    for (command, files) in recorded::<BTreeMap<String, BTreeMap<String, String>>>("columns.json") {
        let project = project();
        let printed = project.ok(&format!("{command} --format csv"));
        for (file, old) in files {
            let text =
                if file == "stdout" { printed.clone() } else { project.read(&format!("output/{file}")) };
            let new = text.trim_start_matches('\u{feff}').lines().next().unwrap_or_default();
            assert!(
                format!("{new},").starts_with(&format!("{old},")),
                "{command}: {file} had {old}, and has {new}"
            );
        }
    }
}

/// Each public item of the library, with its types and traits spelt out.
#[test]
fn a_program_against_the_library_still_works() -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
    use ifsim::{Engine, Error, Figure, Options, Results, Scenario};

    fn is_plain_data<T: Clone + std::fmt::Debug + Send + Sync + 'static>(_: &T) {}
    fn is_a_choice<T: Copy + Eq + std::fmt::Debug>(_: T) {}

    let mut duel: Scenario = Scenario::load(source("tests/compatibility/files/duel-xlsx.toml"))?;
    let options: Options = Options::default().engine(Engine::Exact);
    let results: Results = duel.run(&options)?;
    let win: &Figure = results.figure("win.a")?;
    let Figure { name, value, low, high, trials, engine, .. } = win.clone();
    let _: (&String, [f64; 3], u64, Engine) = (&name, [value, low, high], trials, engine);
    assert!((value - 0.644_682_541_328).abs() < 1e-11);
    assert_eq!((name.as_str(), low, high, trials, engine), ("win.a", value, value, 0, Engine::Exact));
    let (figures, warnings): (&[Figure], &[String]) = (results.figures(), results.warnings());
    assert!(figures[0] == *win && warnings.is_empty(), "{warnings:?}");
    is_plain_data(&(duel.clone(), options, results.clone(), win.clone()));
    is_a_choice(engine);

    let changed: &mut Scenario = duel.set("b.cover", "heavy")?.set("field.distance", 10)?;
    for engine in [Engine::Fast, Engine::Dice] {
        let results = changed.run(&Options::default().engine(engine).trials(5_000_u64).seed(7_u64))?;
        let win = results.figure("win.a")?;
        assert!(win.high < value && win.trials == 5_000 && win.engine == engine, "{win:?}");
        assert_eq!(engine.name(), format!("{engine:?}").to_lowercase());
    }
    let precise = changed.run(&Options::default().engine(Engine::Auto).precision(0.02_f64))?;
    let win = precise.figure("win.a")?;
    assert!(win.high - win.value <= 0.02 && win.engine != Engine::Auto);

    let error: Error = results.figure("win.c").unwrap_err();
    assert!(error.to_string().contains("win.c"));
    assert!(Scenario::load("missing.toml").is_err());
    Ok(())
}

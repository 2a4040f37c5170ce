//! Holds the engines against one another, on scenarios that are drawn at random.

mod agreement;
mod calibration;
mod draw;
mod erasing;
mod invent;
mod invent_abilities;
mod invent_maps;
mod invent_plans;
mod invent_tricks;
mod legality;
mod maps;
mod play;
mod same_bytes;

use super::{Control, Effort, Engine, InstructionSet, Method, Run, Summary};
use model::{Place, Scenario, Spec};
use serde_json::Value as Json;
use stats::Measure;

fn read(keys: &Json) -> Spec {
    let text = toml::Value::try_from(keys).unwrap().to_string();
    let (spec, diagnostics) = Spec::read(&input::value(&text, &Place::named("test")));
    assert!(!diagnostics.has_errors(), "{diagnostics}");
    spec
}

/// The scenario that these keys describe, if it can be played.
fn resolve(keys: &Json) -> Option<Scenario> {
    read(keys).resolve().ok()
}

/// `None` if it is past the exact engine's budget.
fn play_on(set: Option<InstructionSet>, scenario: &Scenario, method: Method) -> Option<Summary> {
    let control = Control::default();
    let mut run = Run::on(set, scenario, method, &control).ok()?;
    run.fulfil(method.effort, &control).unwrap();
    assert_eq!(run.engine(), method.engine);
    Some(run.summary(run.figures(&control).unwrap(), false))
}

fn play(scenario: &Scenario, engine: Engine, trials: u64, seed: u64) -> Option<Summary> {
    play_on(Some(InstructionSet::best()), scenario, Method { engine, effort: Effort::Trials(trials), seed })
}

/// Every figure, and every point of every distribution, by name.
fn measures(summary: &Summary) -> Vec<(String, Measure)> {
    let mut all: Vec<_> = summary.figures.iter().map(|figure| (figure.name(), figure.measure)).collect();
    for distribution in &summary.distributions {
        for (subject, series) in &distribution.series {
            let name = |number| format!("{}.{subject} at {number}", distribution.name);
            all.extend(distribution.numbers.iter().map(name).zip(series.iter().copied()));
        }
    }
    all
}

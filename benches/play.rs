//! What plans cost a trial, and how far searches differ: `cargo bench --bench play [WORD]`.

use ifsim::{Figure, Options, Scenario};
use std::time::Instant;

const SEEDS: u64 = 5;

/// Each with a plan that uses most of the keys.
const PLANNED: [(&str, &str, &str); 2] = [
    (
        "squads",
        "b.plan.raider",
        r#"{ close_to = 0, advance_if = "stalled or threatened or round > 0", prefer = "-gap" }"#,
    ),
    ("game/line", "a.plan.spotter", r#"{ prefer = "-other.ganger", use = { mark = "nearest > reach" } }"#),
];

fn load(file: &str) -> Scenario {
    Scenario::load(format!("{}/{file}.toml", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// The nanoseconds of a round, since a plan can lengthen a fight.
fn round(scenario: &Scenario) -> f64 {
    const TRIALS: u64 = 500_000;
    let start = Instant::now();
    let results = scenario.run(&Options::default().trials(TRIALS)).unwrap();
    start.elapsed().as_nanos() as f64 / TRIALS as f64 / results.figure("rounds").unwrap().value
}

fn plans() {
    println!("{:28}{:>12}{:>12}{:>8}", "a round on the lanes", "simple, ns", "planned, ns", "ratio");
    for (case, path, plan) in PLANNED {
        let mut scenario = load(&format!("tests/cases/{case}"));
        let simple = round(scenario.set("play", "simple").unwrap());
        let planned = round(scenario.set(path, plan).unwrap());
        println!("{case:28}{simple:12.0}{planned:12.0}{:7.2}x", planned / simple);
    }
}

fn seeds(word: &str) {
    let shipped = [
        "boss",
        "squads",
        "platoons",
        "night-raid",
        "specialists",
        "corridors",
        "escort",
        "hold-the-door",
        "open-ground",
    ];
    let cases =
        ["play/party", "rich/powers-party", "rich/map-yard", "rich/map-gate", "game/line", "game/relay"];
    let files = shipped
        .map(|it| format!("scenarios/{it}"))
        .into_iter()
        .chain(cases.map(|it| format!("tests/cases/{it}")));
    println!(
        "\n{:34}{:>8}{:>8}{:>8}{:>18}",
        "score over five seeds", "least", "most", "mean ±", "cover their mean"
    );
    for file in files.filter(|file| file.contains(word)) {
        let score = |seed| {
            load(&file)
                .run(&Options::default().trials(40_000).seed(seed))
                .unwrap()
                .figure("score.a")
                .unwrap()
                .clone()
        };
        let scores = Vec::from_iter((1..=SEEDS).map(score));
        let mean = |of: fn(&Figure) -> f64| scores.iter().map(of).sum::<f64>() / SEEDS as f64;
        let (middle, margin) = (mean(|it| it.value), mean(|it| 50.0 * (it.high - it.low)));
        let covering = scores.iter().filter(|it| (it.low..=it.high).contains(&middle)).count();
        let [least, most] =
            [f64::min, f64::max].map(|pick| 100.0 * scores.iter().map(|it| it.value).fold(middle, pick));
        println!("{file:34}{least:8.1}{most:8.1}{margin:8.1}{covering:18}");
    }
}

fn main() {
    plans();
    seeds(&std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default());
}

//! What smart play costs, and what it misses: `cargo bench --bench smart`. It plays on two threads.

use ifsim::{Options, Scenario, internal};
use std::collections::BTreeMap;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

/// Commands, and the seconds that they may take on two idle cores.
const COMMANDS: [(&str, f64); 3] = [
    ("run tests/cases/play/party.toml --set a.play=smart --precision 0.005", 5.0),
    ("tactics tests/cases/squads.toml --precision 0.005", 30.0),
    ("tactics tests/cases/rich/map-yard.toml --precision 0.01", 120.0),
];
const FIGHTS: u64 = 100;
const ROLLOUTS: u64 = 24;

fn source(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(name)
}

fn commands() {
    println!("{:72}{:>9}{:>9}", "command", "seconds", "at most");
    let out = tempfile::tempdir().unwrap();
    for (line, most) in COMMANDS {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ifsim"));
        command
            .args(line.split(' '))
            .args(["--threads", "2", "--out"])
            .arg(out.path())
            .current_dir(source(""));
        let start = Instant::now();
        assert!(command.output().unwrap().status.success(), "{line}");
        println!("{line:72}{:9.1}{most:9.0}", start.elapsed().as_secs_f64());
    }
}

/// The seconds of one more trial. The search is the same for any number of them, and so drops out.
fn trial(scenario: &Scenario, trials: u64) -> f64 {
    let [few, many] = [1, 1 + trials].map(|trials| {
        let start = Instant::now();
        black_box(scenario.run(&Options::default().trials(trials)).unwrap());
        start.elapsed().as_secs_f64()
    });
    (many - few) / trials as f64
}

fn trials() {
    println!("\n{:40}{:>12}{:>12}{:>8}", "a trial, scalar path", "simple, µs", "smart, µs", "ratio");
    for (file, trials) in [("play/party", 4_000_000), ("squads", 2_000_000), ("rich/map-yard", 400_000)] {
        let mut scenario = Scenario::load(source(&format!("tests/cases/{file}.toml"))).unwrap();
        // A goal that is never met keeps the simple battle out of the lanes.
        let simple = trial(scenario.set("a.goal.losses", 99).unwrap(), trials);
        let smart = trial(scenario.set("a.play", "smart").unwrap(), trials);
        println!("{file:40}{:12.2}{:12.2}{:7.1}x", 1e6 * simple, 1e6 * smart, smart / simple);
    }
}

/// Each side of each shipped battle is smart in turn, against a simple enemy.
fn rollouts() {
    println!("\n{:28}{:>6}{:>16}  most of it from", "rollouts over smart", "side", "gain, points");
    let mut files: Vec<_> =
        std::fs::read_dir(source("scenarios")).unwrap().map(|it| it.unwrap().path()).collect();
    files.sort();
    for file in files.iter().filter(|file| file.is_file()) {
        for (side, key) in ["a", "b"].into_iter().enumerate() {
            let mut scenario = Scenario::load(file).unwrap();
            let smart = scenario.set(&format!("{key}.play"), "smart").ok();
            let Some(found) = smart.and_then(|it| internal::rollouts(it, side, FIGHTS, ROLLOUTS)) else {
                continue;
            };
            let mut kinds = BTreeMap::<_, f64>::new();
            found.departures.iter().for_each(|(kind, gain)| *kinds.entry(&**kind).or_default() += gain);
            let most = kinds.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).map_or("", |(kind, _)| kind);
            let (name, gain) = (file.file_stem().unwrap().display().to_string(), found.gain);
            println!("{name:28}{key:>6}{:10.1} ± {:3.1}  {most}", 100.0 * gain.value, 100.0 * gain.margin());
        }
    }
}

fn main() {
    rayon::ThreadPoolBuilder::new().num_threads(2).build_global().unwrap();
    commands();
    trials();
    rollouts();
}

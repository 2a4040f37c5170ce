//! What smart play costs: `cargo bench --bench smart`. It plays on two threads.
//! Name parts after `--` to run only those: `commands`, `trials` or `hint`.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

/// Commands, and the seconds that they may take on two idle cores.
const COMMANDS: [(&str, f64); 3] = [
    ("run tests/cases/play/party.toml --set a.play=smart --precision 0.005", 5.0),
    ("tactics tests/cases/squads.toml --precision 0.005", 30.0),
    ("tactics tests/cases/rich/map-yard.toml --precision 0.01", 120.0),
];

fn source(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(name)
}

fn seconds(line: &str) -> f64 {
    seconds_with(line, &[])
}

fn seconds_with(line: &str, variables: &[(&str, &str)]) -> f64 {
    let (out, mut command) = (tempfile::tempdir().unwrap(), Command::new(env!("CARGO_BIN_EXE_ifsim")));
    command.args(line.split(' ')).args(["--threads", "2", "--out"]).arg(out.path()).current_dir(source(""));
    command.envs(variables.iter().copied());
    let start = Instant::now();
    assert!(command.output().unwrap().status.success(), "{line}");
    start.elapsed().as_secs_f64()
}

fn commands() {
    println!("\n{:72}{:>9}{:>9}", "command", "seconds", "at most");
    for (line, most) in COMMANDS {
        println!("{line:72}{:9.1}{most:9.0}", seconds(line));
    }
}

/// A run that prints CSV does all the rest, but looks for no hint.
fn hint() {
    println!("\n{:40}{:>12}{:>12}{:>8}", "run, with its hint", "seconds", "hint, %", "at most");
    for file in ["duel", "play/party", "squads", "rich/powers-party", "rich/map-yard --trials 100000"] {
        let line = format!("run tests/cases/{}", format!("{file} ").replacen(' ', ".toml ", 1));
        let quickest =
            |format| (0..3).map(|_| seconds(&format!("{line}--format {format}"))).fold(f64::MAX, f64::min);
        let [with, without] = ["table", "csv"].map(quickest);
        println!("{file:40}{with:12.2}{:12.1}{:8}", 100.0 * (1.0 - without / with), 10);
    }
}

/// The seconds of one more trial on the scalar path. The search is the same for any number of them, and so drops out.
fn trial(file: &str, play: &str, trials: u64) -> f64 {
    let line = format!("run tests/cases/{file}.toml --set a.play={play} --engine fast --format csv --trials");
    let [few, many] =
        [1, 1 + trials].map(|trials| seconds_with(&format!("{line} {trials}"), &[("IFSIM_LANES", "off")]));
    (many - few) / trials as f64
}

fn trials() {
    println!(
        "\n{:40}{:>12}{:>12}{:>8}{:>8}",
        "a trial, scalar path", "simple, µs", "smart, µs", "ratio", "at most"
    );
    for (file, trials) in [("play/party", 4_000_000), ("squads", 1_000_000), ("rich/map-yard", 400_000)] {
        let [simple, smart] = ["simple", "smart"].map(|play| trial(file, play, trials));
        println!("{file:40}{:12.2}{:12.2}{:7.1}x{:7}x", 1e6 * simple, 1e6 * smart, smart / simple, 3);
    }
}

fn main() {
    let named: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let is_wanted = |part: &str| named.is_empty() || named.iter().any(|name| name == part);
    for (name, part) in [("commands", commands as fn()), ("trials", trials), ("hint", hint)] {
        if is_wanted(name) {
            part();
        }
    }
}

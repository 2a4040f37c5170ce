//! What a run of a campaign costs on each engine, and how that grows with its stages:
//! `cargo bench --bench campaigns`. It plays on one thread.

use ifsim::{Engine, Options, Scenario};
use std::hint::black_box;
use std::time::Instant;

const CASES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases");

/// The same fight many times over, with a full rest between, and on to the next however it ends.
fn gauntlet(stages: usize) -> Scenario {
    let stage = |number: usize| {
        let next = if number == stages { "success".into() } else { (number + 1).to_string() };
        format!(
            "[[stages]]\nkind = 'battle'\nb.units.raider = 4\nnext = {{ loss = '{next}', draw = '{next}' }}\n\
            rest = {{ revive = true, heal = 100, armor = true, uses = true }}\n"
        )
    };
    let text = format!(
        "kind = 'campaign'\nplay = 'simple'\ninclude = ['{CASES}/library/units.toml']\nparty.units = {{ vanguard = 1, trooper = 2 }}\n{}",
        (1..=stages).map(stage).collect::<String>()
    );
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("gauntlet.toml"), text).unwrap();
    Scenario::load(folder.path().join("gauntlet.toml")).unwrap()
}

/// The microseconds of a run on `fast` and on `dice`. They take turns, and the best turn of each counts.
fn race(scenario: &Scenario, trials: u64) -> [f64; 2] {
    let time = |engine: Engine| {
        let start = Instant::now();
        black_box(scenario.run(&Options::default().engine(engine).trials(trials)).unwrap());
        1e6 * start.elapsed().as_secs_f64() / trials as f64
    };
    let turns = (0..3).map(|_| [Engine::Fast, Engine::Dice].map(time));
    turns.fold([f64::INFINITY; 2], |best, turn| [0, 1].map(|at| best[at].min(turn[at])))
}

fn main() {
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global().unwrap();
    println!(
        "{:16}{:>12}{:>12}{:>13}{:>22}",
        "case", "fast, µs", "dice, µs", "dice / fast", "a stage / a lone one"
    );
    let mut campaign = Scenario::load(format!("{CASES}/rich/campaign.toml")).unwrap();
    let [fast, dice] = race(campaign.set("play", "simple").unwrap(), 20_000);
    println!("{:16}{fast:12.1}{dice:12.1}{:12.1}x", "rich/campaign", dice / fast);
    let mut alone = None;
    for stages in [1, 10, 100] {
        let [fast, dice] = race(&gauntlet(stages), 100_000 / stages as u64);
        let each = fast / stages as f64;
        let (case, growth) = (format!("{stages} stages"), each / *alone.get_or_insert(each));
        println!("{case:16}{fast:12.1}{dice:12.1}{:12.1}x{growth:21.2}x", dice / fast);
    }
}

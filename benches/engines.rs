//! The engines on one thread: `cargo bench --bench engines [WORD]`. After criterion's timings comes a
//! table of ratios, which say more than times do on a busy machine.

use criterion::{Criterion, Throughput};
use engine::{Control, Draws, Scorer};
use ifsim::{Engine, Options, Scenario};
use rules::{Game, Phase};
use std::hint::black_box;
use std::time::{Duration, Instant};

/// Each case, and the trials that `fast` plays of it at a time. `dice` plays a sixteenth of those.
const CASES: &[(&str, u64)] = &[
    ("duel", 1 << 20),
    ("squads", 1 << 16),
    ("platoons", 1 << 14),
    ("heist", 1 << 18),
    ("squads-mixed", 1 << 16),
    ("boss", 1 << 17),
    ("duel-ambush", 1 << 20),
    ("duel-house-rules", 1 << 20),
    ("rich/powers-duel", 1 << 18),
    ("rich/powers-squads", 1 << 15),
    ("rich/powers-party", 1 << 15),
    ("rich/powers-chain", 1 << 16),
    ("rich/campaign", 1 << 15),
    ("game/line", 1 << 15),
    ("vocabulary", 1 << 15),
    ("large/horde", 1 << 10),
    ("large/titan", 1 << 14),
];

const TURNS: usize = 5;

fn load(case: &str) -> Scenario {
    let mut scenario =
        Scenario::load(format!("{}/tests/cases/{case}.toml", env!("CARGO_MANIFEST_DIR"))).unwrap();
    scenario.set("play", "simple").unwrap();
    scenario
}

fn play(scenario: &Scenario, engine: Engine, trials: u64) {
    black_box(scenario.run(&Options::default().engine(engine).trials(trials)).unwrap());
}

fn time_each(criterion: &mut Criterion) {
    for (case, trials) in &CASES[..4] {
        let (scenario, mut group) = (load(case), criterion.benchmark_group(*case));
        if ["duel", "heist"].contains(case) {
            group.bench_function("exact", |bencher| bencher.iter(|| play(&scenario, Engine::Exact, 1)));
        }
        for (engine, trials) in [(Engine::Fast, *trials), (Engine::Dice, trials / 16)] {
            group.throughput(Throughput::Elements(trials));
            group.bench_function(engine.name(), |bencher| bencher.iter(|| play(&scenario, engine, trials)));
        }
    }
}

fn nanoseconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_nanos() as f64
}

/// The nanoseconds of a trial on `fast` and on `dice`. They take turns, and the best turn of each counts.
fn race(scenario: &Scenario, trials: u64) -> [f64; 2] {
    let turn = |_| {
        let fast = nanoseconds(|| play(scenario, Engine::Fast, trials));
        let dice = 16.0 * nanoseconds(|| play(scenario, Engine::Dice, trials / 16));
        [fast, dice].map(|time| time / trials as f64)
    };
    (0..TURNS).map(turn).fold([f64::INFINITY; 2], |best, turn| [0, 1].map(|at| best[at].min(turn[at])))
}

/// The mean number of actions in a trial.
fn actions(file: &str) -> f64 {
    const TRIALS: u32 = 2_000;
    let mut draft = input::Files::default().load(file.as_ref(), &[]).unwrap();
    draft.tree.apply(&model::Change::new("play", "simple")).unwrap();
    let (battle, control) = (model::Spec::read(&draft.tree).0.unerased_battle().unwrap(), Control::default());
    let (mut dice, mut actions) = (Draws::new(1, Scorer::new(&battle, &control)), 0_u32);
    for _ in 0..TRIALS {
        let mut state = battle.start();
        while state.phase != Phase::Over && state.round < battle.max_rounds() {
            actions += u32::from(state.chooser().is_some());
            battle.step(&mut state, &mut dice);
        }
    }
    f64::from(actions) / f64::from(TRIALS)
}

/// A fight with counters, guards, pushes and summons should take at most twice as long for each action.
fn tricks() {
    let [usual, tricky] = ["tests/cases/rich/powers-party.toml", "scenarios/every-trick.toml"].map(|file| {
        let file = format!("{}/{file}", env!("CARGO_MANIFEST_DIR"));
        race(Scenario::load(&file).unwrap().set("play", "simple").unwrap(), 1 << 16)[0] / actions(&file)
    });
    println!(
        "\nAn action of every-trick takes {tricky:.0} ns, and {:.2} times one of powers-party.",
        tricky / usual
    );
}

fn main() {
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global().unwrap();
    let brief = Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(300));
    time_each(&mut brief.measurement_time(Duration::from_secs(1)).configure_from_args());

    let word = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    println!("{:18}{:>12}{:>12}{:>12}", "case", "fast, ns", "dice, ns", "dice / fast");
    for (case, trials) in CASES.iter().copied().filter(|(case, _)| case.contains(&word)) {
        let [fast, dice] = race(&load(case), trials);
        println!("{case:18}{fast:12.1}{dice:12.0}{:11.1}x", dice / fast);
    }
    tricks();
}

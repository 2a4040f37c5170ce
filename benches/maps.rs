//! How the cost of a battle grows with its map and with its units: `cargo bench --bench maps`. It plays
//! on one thread. A map's first trials also fill in its tables, so they are timed apart.

use ifsim::{Options, Scenario};
use std::hint::black_box;
use std::time::Instant;

/// Squares along each side of the map, and units on each side.
const SIZES: [(usize, usize); 7] = [(25, 6), (50, 6), (100, 6), (200, 6), (50, 15), (50, 30), (200, 30)];
const FIRST: u64 = 100;

/// A town: blocks of wall with streets between them and cover scattered about, and a side at either edge.
fn grid(size: usize, units: usize) -> String {
    let scatter = |x: usize, y: usize| {
        ((x * 7919 + y * 104_729 + units) as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 56
    };
    let sign = |x: usize, y: usize| match (x, y.abs_diff(size / 2) <= units / 2) {
        (0..3, true) => 'a',
        (_, true) if x >= size - 3 => 'b',
        _ if x % 8 > 3 && y % 8 > 3 && scatter(x / 8, y / 8) < 128 => '#',
        _ => ['-', '-', '-', '=', '=', '=', '~'].get(scatter(x, y) as usize).copied().unwrap_or('.'),
    };
    (0..size).flat_map(|y| (0..size).map(move |x| sign(x, y)).chain(['\n'])).collect()
}

fn scenario(size: usize, units: usize) -> Scenario {
    let (roster, members) =
        (format!("{}/tests/cases/library/units.toml", env!("CARGO_MANIFEST_DIR")), units - 1);
    let text = format!(
        "kind = 'battle'\nplay = 'simple'\ninclude = ['{roster}']\nmap.grid = '''\n{}'''\n\
        a = {{ units = {{ vanguard = 1, trooper = {members} }}, leader = 'vanguard', tactic = 'suppress', stance = 'cautious' }}\n\
        b = {{ units = {{ warlord = 1, raider = {members} }}, leader = 'warlord', tactic = 'flank' }}",
        grid(size, units)
    );
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("town.toml"), text).unwrap();
    Scenario::load(folder.path().join("town.toml")).unwrap()
}

fn seconds(scenario: &Scenario, trials: u64, seed: u64) -> f64 {
    let start = Instant::now();
    black_box(scenario.run(&Options::default().trials(trials).seed(seed)).unwrap());
    start.elapsed().as_secs_f64()
}

/// Where the system tells it.
fn peak_megabytes() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    Some(status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse::<u64>().ok()? >> 10)
}

fn main() {
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global().unwrap();
    println!(
        "{:>10}{:>8}{:>18}{:>20}{:>12}{:>12}",
        "map", "units", "first 100, ms", "later trials, µs", "ratio", "peak, MB"
    );
    let mut smallest = None;
    for (size, units) in SIZES {
        let (scenario, trials) = (scenario(size, units), 4_000_000 / (size * units) as u64);
        let first = 1e3 * seconds(&scenario, FIRST, 1);
        seconds(&scenario, trials, 2);
        let each = 1e6 * seconds(&scenario, trials, 3) / trials as f64;
        let (map, ratio) = (format!("{size} x {size}"), each / *smallest.get_or_insert(each));
        let peak = peak_megabytes().map_or("-".into(), |peak| peak.to_string());
        println!("{map:>10}{units:8}{first:18.0}{each:20.1}{ratio:11.1}x{peak:>12}");
    }
}

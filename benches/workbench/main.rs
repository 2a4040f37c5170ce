//! Times the workbench from a change to its answer: `cargo bench --bench workbench`.
//! The first estimate should take under 100 ms, on a map too.

mod server;

use criterion::{Criterion, criterion_group, criterion_main};
use serde_json::json;
use server::Server;
use std::process::Command;

const SQUADS: &str = "scenarios/squads.toml";
const YARD: &str = "tests/cases/rich/map-yard.toml";

fn change(criterion: &mut Criterion) {
    let server = Server::start(Command::new(env!("CARGO_BIN_EXE_ifsim")).args(["serve", "--port", "0"]));
    // With a new seed each time the server remembers nothing, and plays the unchanged scenario too.
    let mut seeds = 1_u64..;
    let yard = std::fs::read_to_string(YARD).expect("the case");
    let rows = yard.split("\"\"\"").nth(1).expect("its map").trim_start();
    for (name, file, event) in [
        ("squads, from a change to the first estimate", SQUADS, "scoreboard"),
        ("squads, from a change to the whole report", SQUADS, "report"),
        ("map-yard, from a stroke to the first estimate", YARD, "scoreboard"),
    ] {
        criterion.benchmark_group("workbench").sample_size(20).bench_function(name, |bencher| {
            bencher.iter(|| {
                let seed = seeds.next().unwrap_or_default();
                let change = if file == YARD { painted(rows, seed) } else { "rules.dr.attack=5".into() };
                let flags = [("seed", seed.to_string())];
                let query = json!({ "command": "run", "file": file, "set": [change], "flags": flags });
                std::thread::scope(|scope| {
                    // The page asks for its controls at the same time.
                    scope.spawn(|| server.post("form", &query));
                    let mut response = server.post("ask", &query);
                    assert_eq!(response.status, 200, "{:?}", response.head);
                    response.events(event).next().expect("an answer")
                })
            });
        });
    }
}

/// A stroke of the brush, on another square each time, so that the map's tables are made afresh.
fn painted(rows: &str, seed: u64) -> String {
    let open: Vec<_> = rows.match_indices('.').map(|(at, _)| at).collect();
    let at = open[seed as usize % open.len()];
    format!("map.grid={}", json!(format!("{}={}", &rows[..at], &rows[at + 1..])))
}

criterion_group!(benches, change);
criterion_main!(benches);

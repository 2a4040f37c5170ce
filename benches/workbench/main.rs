//! Times the workbench from a change to its answer: `cargo bench --bench workbench`.
//! The first estimate should take under 100 ms, on a map too.

mod server;

use criterion::{Criterion, criterion_group, criterion_main};
use serde_json::json;
use server::Server;
use std::process::Command;

fn change(criterion: &mut Criterion) {
    let mut serve = Command::new(env!("CARGO_BIN_EXE_ifsim"));
    let server = Server::start(serve.args(["serve", "scenarios", "--port", "0"]));
    // With a new seed each time the server remembers nothing, and plays the unchanged scenario too.
    let mut seeds = 1_u64..;
    let rows = std::fs::read_to_string("scenarios/maps/meadow.txt").expect("the map");
    for file in ["squads.toml", "open-ground.toml"] {
        let mut group = criterion.benchmark_group(format!("{file}, from a change to"));
        for (name, event) in [("the first estimate", "scoreboard"), ("the whole report", "report")] {
            group.sample_size(20).bench_function(name, |bencher| {
                bencher.iter(|| {
                    let seed = seeds.next().unwrap_or_default();
                    let change =
                        if file == "squads.toml" { "rules.dr.attack=5".into() } else { painted(&rows, seed) };
                    let flags = [("seed", seed.to_string())];
                    let query = json!({ "command": "run", "file": file, "set": [change], "flags": flags });
                    let mut response = server.post("ask", &query);
                    assert_eq!(response.status, 200);
                    response.events(event).next().expect("an answer")
                });
            });
        }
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

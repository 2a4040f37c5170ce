//! Times the workbench from a change to its answer: `cargo bench --bench workbench`.
//! The first estimate for `squads.toml` should take under 100 ms.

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
    let mut group = criterion.benchmark_group("squads.toml, from a change to");
    for (name, event) in [("the first estimate", "scoreboard"), ("the whole report", "report")] {
        group.sample_size(20).bench_function(name, |bencher| {
            bencher.iter(|| {
                let flags = [("seed", seeds.next().map(|seed| seed.to_string()))];
                let query =
                    json!({ "command": "run", "file": "squads.toml", "set": ["rules.dr.attack=5"], "flags": flags });
                let mut response = server.post("ask", &query);
                assert_eq!(response.status, 200);
                response.events(event).next().expect("an answer")
            });
        });
    }
}

criterion_group!(benches, change);
criterion_main!(benches);

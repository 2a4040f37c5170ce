//! The bounds on a request's size and work, and on the server's memory.

use super::server::Server;
use super::{query, serve};
use crate::common::Project;
use serde_json::{Value as Json, json};

fn endless() -> Json {
    query("run", "platoons.toml", &[], "trials=100000000000")
}

#[test]
fn a_large_request_is_refused() {
    let project = Project::new();
    let server = serve(&project);
    let headers = [&server.host(), "Content-Type: application/json", "Content-Length: 17000000"];
    server.send(&format!("POST /api/ask{}", server.token), &headers, "").says(413, "limit of 16384 KB");
    let padding = format!("Padding: {}", "x".repeat(66_000));
    assert_eq!(server.send("GET /", &[&server.host(), &padding], "").status, 431);
    server.post("ask", &query("run", "duel.toml", &["a.cover=heavy"; 501], "")).says(200, "limit of 500");
}

#[test]
fn a_sweep_of_too_many_points_is_refused() {
    let project = Project::new();
    let wide = query("sweep", "duel.toml", &[], "vary=field.distance=0..40 vary=a.medkits=0..40");
    serve(&project).post("ask", &wide).says(422, "limit of 1000");
}

#[test]
fn work_is_stopped_at_the_time_limit_and_gives_no_result() {
    let project = Project::new();
    let answer =
        Server::start(&mut project.command("serve scenarios --port 0 --time-limit 1")).ask(&endless());
    assert_eq!((&answer["done"], &answer["report"]), (&json!(false), &Json::Null));
    assert_eq!(answer["notices"][0]["message"], "this was stopped at the workbench's time limit of 1 s");
    assert!(answer["progress"]["planned"].is_number());
}

#[test]
fn the_oldest_work_gives_way_to_the_newest() {
    let project = Project::new();
    let server = serve(&project);
    let [oldest, _second, _third, _fourth] = [(); 4].map(|()| server.post("ask", &endless()));
    assert_eq!(server.ask(&query("run", "duel.toml", &[], "trials=100"))["done"], true);
    oldest.says(200, "gave way to newer work");
}

#[test]
fn work_that_was_dropped_makes_room() {
    let project = Project::new();
    let server = serve(&project);
    let mut kept = server.post("ask", &endless());
    for _ in 0..5 {
        let mut dropped = server.post("ask", &endless());
        assert!(dropped.events("progress").next().is_some());
    }
    // Were the dropped ones still counted, this one would have given way, and its stream would end.
    assert_eq!(kept.events("progress").take(12).count(), 12);
}

/// Each is dropped at its first estimate, as the page does while a slider moves. Some are played out, so that
/// what the server remembers is full.
fn change_quickly(server: &Server, changes: std::ops::Range<u32>) {
    for change in changes {
        let (trials, until) = if change % 10 == 0 { (100, "done") } else { (1_000_000, "scoreboard") };
        let set = format!("field.distance={}", change % 40);
        let query = query("run", "squads.toml", &[&set], &format!("seed={change} trials={trials}"));
        assert!(server.json("form", &query)["form"].is_object());
        assert!(server.post("ask", &query).events(until).next().is_some(), "change {change}");
    }
}

/// Only Linux tells without a crate for it.
fn kilobytes(server: &Server) -> Option<u64> {
    let status = std::fs::read_to_string(format!("/proc/{}/status", server.process.id())).ok()?;
    status.lines().find_map(|line| line.strip_prefix("VmRSS:")?.trim().strip_suffix(" kB")?.parse().ok())
}

#[test]
#[ignore = "slow"]
fn after_500_quick_changes_it_still_answers_and_has_not_grown() {
    let project = Project::new();
    // An allocator keeps some memory for each thread, which would blur the figure on a large machine.
    let server = Server::start(project.command("serve scenarios --port 0").env("RAYON_NUM_THREADS", "2"));
    change_quickly(&server, 0..170);
    let warm = kilobytes(&server);
    change_quickly(&server, 170..670);
    assert_eq!(server.ask(&query("run", "squads.toml", &[], "trials=1000"))["done"], true);
    assert_eq!(warm.is_some(), cfg!(target_os = "linux"));
    if let Some((warm, now)) = warm.zip(kilobytes(&server)) {
        // To keep any one answer's controls or report for each change would take several times this.
        assert!(now < warm + 8_000, "it grew from {warm} kB to {now} kB");
    }
}

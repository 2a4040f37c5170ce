//! No result and no edit is written over.

use crate::common::Project;

#[test]
fn a_stored_result_that_is_run_again_stays() {
    let project = Project::new();
    project.ok("run scenarios/duel.toml --trials 100");
    let before = project.files("output/duel");
    project.ok("run output/duel/result.json --set b.cover=heavy");
    project.ok("run output/duel.rerun/result.json --seed 2");
    assert!(project.files("output/duel") == before);
    assert!(project.read("output/duel.rerun/result.json").contains("heavy"));
}

#[test]
fn a_file_that_was_edited_is_kept() {
    let project = Project::new();
    project.ok("run scenarios/duel.toml --trials 100 --xlsx");
    project.write("output/duel/summary.csv", "my sums").write("output/duel/results.xlsx", "my sheets");
    assert!(project.run("run scenarios/duel.toml --trials 200").stderr.contains("summary.kept.csv"));
    assert_eq!(
        ["summary.kept.csv", "results.xlsx"].map(|name| project.read(&format!("output/duel/{name}"))),
        ["my sums", "my sheets"]
    );
    assert_eq!(project.run("run scenarios/duel.toml --trials 300").stderr, "");
}

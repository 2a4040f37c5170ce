//! Smart play, and `tactics`.

use crate::common::{Project, figure, number, rows};

const QUICK: &str = "--search 40000 --trials 4000";

fn score(project: &Project, line: &str) -> f64 {
    number(figure(&project.csv(line), "score.a"), "value")
}

/// What a command prints, on one line.
fn said(project: &Project, line: &str) -> String {
    project.ok(line).split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn smart_play_wins_the_fights_that_simple_play_throws_away() {
    let project = Project::new();
    for (file, least) in [("party", 0.65), ("one-pace", 0.95)] {
        let smart = score(&project, &format!("run cases/play/{file}.toml --set a.play=smart {QUICK}"));
        assert!(smart >= least, "{file}: {smart}");
    }
}

#[test]
fn a_plan_is_told_by_run_and_followed_by_trace() {
    let project = Project::new();
    let run = said(&project, &format!("run cases/play/party.toml --set a.play=smart {QUICK}"));
    assert!(run.contains("With smart play for") && run.contains("closes to melee"), "{run}");
    let trace = said(&project, "trace cases/play/one-pace.toml --set a.play=smart --set search=5000");
    assert!(trace.contains("The plan of") && trace.contains("Everyone"), "{trace}");
}

#[test]
fn the_search_gives_the_same_bytes_on_any_threads_whatever_the_simple_settings() {
    let project = Project::new();
    let line = "run scenarios/squads.toml --set a.play=smart --search 3000 --trials 500 --format csv";
    let one = project.ok(&format!("{line} --threads 1"));
    assert_eq!(one, project.ok(&format!("{line} --threads 3")));
    assert_eq!(one, project.ok(&format!("{line} --set a.target=random --set a.stance=charge")));
}

#[test]
fn tactics_gives_the_four_pairings_and_names_a_standoff() {
    let project = Project::new();
    let line = "tactics cases/play/one-pace.toml --set b.cover=heavy --search 6000 --trials 1000";
    let text = said(&project, line);
    assert!(text.contains("this is a standoff") && text.contains("could still gain"), "{text}");
    let rows = rows(&project.read("output/one-pace.tactics/tactics.csv"));
    let pairings: Vec<_> = rows.iter().map(|row| format!("{} {}", row["a"], row["b"])).collect();
    assert_eq!(pairings, ["simple simple", "simple smart", "smart simple", "smart smart"]);
    assert!(number(&rows[1], "score") < 0.1 && number(&rows[2], "score") > 0.9, "{rows:?}");
    project.refuses("tactics scenarios/heist.toml", &["only a battle"]);
}

#[test]
fn only_a_smart_leader_chooses_its_order() {
    let project = Project::new();
    project.refuses("run scenarios/squads.toml --set a.tactic=any", &["only smart play", "play = \"smart\""]);
    let line =
        "run scenarios/squads.toml --set a.tactic=any --set a.play=smart --set rules.squad.assault_damage=20";
    let text = said(&project, &format!("{line} --search 10000 --trials 500"));
    assert!(text.contains("orders") && text.contains("assault"), "{text}");
}

#[test]
fn a_result_that_leans_on_simple_play_says_so() {
    let project = Project::new();
    let text = said(&project, "run cases/play/party.toml --trials 30000");
    assert!(
        text.contains("leans on simple play: with a.stance=charge") && text.contains("ifsim tactics"),
        "{text}"
    );
    assert!(!said(&project, "run scenarios/duel.toml --trials 30000").contains("leans on"));
    project.ok("run cases/play/party.toml --trials 30000 --format csv");
    assert!(!project.read("output/party/report.html").contains("leans on"));
}

#[test]
fn a_sweep_searches_at_each_point_and_a_league_says_that_it_does_not() {
    let project = Project::new();
    let smart = "cases/play/one-pace.toml --set a.play=smart --search 5000 --trials 500";
    let points = project.csv(&format!("sweep {smart} --vary field.distance=9,10 --figure score.a"));
    let scores = points.iter().filter(|row| row["metric"] == "score" && row["subject"] == "a");
    assert_eq!(scores.filter(|row| number(row, "value") > 0.9).count(), 2, "{points:?}");
    let league = project.run(&format!("league {smart} --units raider,trooper"));
    assert!(league.status == 0 && league.stderr.contains("play simply"), "{league:?}");
}

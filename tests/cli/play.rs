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
fn on_a_map_a_side_that_weighs_its_squares_wins_an_even_fight() {
    let project = Project::new();
    let text =
        said(&project, "run scenarios/open-ground.toml --set a.play=smart --search 20000 --trials 1000");
    let score = number(figure(&rows(&project.read("output/open-ground/summary.csv")), "score.a"), "value");
    assert!(score > 0.7 && text.contains("Everyone picks each square by weighing"), "{text}");
}

#[test]
fn a_plan_is_told_by_run_and_followed_by_trace() {
    let project = Project::new();
    let run = said(&project, &format!("run cases/play/party.toml --set a.play=smart {QUICK}"));
    assert!(run.contains("With smart play for") && run.contains("closes to melee"), "{run}");
    let trace = said(&project, "trace cases/play/one-pace.toml --set a.play=smart --search 5000");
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
fn a_sweep_searches_at_each_point_and_says_that_it_respends_under_simple_play() {
    let project = Project::new();
    let smart = "cases/play/one-pace.toml --set a.play=smart --search 5000 --trials 500";
    let points = project.csv(&format!("sweep {smart} --vary field.distance=9,10 --figure score.a"));
    let scores = points.iter().filter(|row| row["metric"] == "score" && row["subject"] == "a");
    assert_eq!(scores.filter(|row| number(row, "value") > 0.9).count(), 2, "{points:?}");
    let run = project.run(&format!("sweep {DUEL} --vary rules.build.talent_points=15,16 --respend all"));
    assert!(run.stderr.contains("--respend chooses its builds under simple play"), "{run:?}");
    assert!(project.read("output/duel.sweep/report.html").contains("chosen under simple play"));
}

const DUEL: &str = "scenarios/duel.toml --set a.play=smart --search 2000 --trials 500";

/// A brawler with a popgun stands and shoots in simple play, and loses. Smart, it closes and wins.
const BRAWL: &str = r#"
kind = "battle"
search = 4000
field.distance = 4
equipment.popgun = { cost = 0, weapon = { damage = 1, range = 12 } }
equipment.maul = { cost = 0, weapon = { damage = 9, range = 0 } }
equipment.gun = { cost = 0, weapon = { damage = 3, range = 12 } }
units.brawler = { exempt = true, cost = 10, body = 4, combat = 4, endurance = 3, equipment = ["popgun", "maul"] }
units.gunner = { exempt = true, cost = 10, body = 4, combat = 4, endurance = 3, equipment = ["gun"] }
a = { units = { brawler = 1 }, play = "smart" }
b = { units = { gunner = 1 }, play = "smart" }
"#;

fn brawl() -> Project {
    let project = Project::new();
    project.write("brawl.toml", BRAWL);
    project
}

#[test]
fn a_league_plays_smart_and_screens_only_a_long_roster() {
    let project = brawl();
    let text = said(&project, "league brawl.toml --trials 500");
    assert!(text.contains("With both sides smart, brawler leads"), "{text}");
    let simple = "--set a.play=simple --set b.play=simple";
    assert!(said(&project, &format!("league brawl.toml --trials 500 {simple}")).contains("gunner leads"));

    let more = (0..12).map(|at| format!("units.dummy{at} = {{ exempt = true, body = 1 }}\n"));
    project.write("long.toml", &(BRAWL.to_string() + &more.collect::<String>()));
    let text = said(&project, "league long.toml --trials 200 --search 1000");
    assert!(
        text.contains("among the 12 of 14 units that did best under simple play, brawler leads"),
        "{text}"
    );
    let ranked = |name| rows(&project.read(&format!("output/long.league/{name}.csv")));
    assert_eq!((ranked("ranking").len(), &*ranked("screening-ranking")[0]["unit"]), (12, "gunner"));
}

#[test]
fn an_army_ranks_its_finalists_by_smart_play() {
    let project = brawl();
    for meta in ["", "--meta"] {
        let line = format!("army brawl.toml --points 10 --trials 500 {meta}");
        let text = said(&project, &line);
        assert!(
            text.contains("With both sides smart") && text.contains("2 finalists from simple play"),
            "{text}"
        );
        let best = |name| rows(&project.read(&format!("output/brawl.army/{name}.csv"))).remove(0);
        assert_eq!((&*best("army")["brawler"], &*best("screening-army")["gunner"]), ("1", "1"), "{meta}");
    }
}

#[test]
fn builds_scores_its_finalists_by_smart_play() {
    let project = brawl();
    let fixed = "--fix body=4 --fix mind=4 --fix combat=4 --fix endurance=3 --fix defense=3..4";
    let line = format!("builds brawl.toml --unit brawler --top 3 --trials 500 {fixed}");
    let best = |name| number(&rows(&project.read(&format!("output/brawl.builds/{name}.csv")))[0], "score");
    for (more, words) in [
        ("", "With both sides smart, the best of"),
        ("--vary field.distance=3,4", "the best finalist from simple play scores"),
    ] {
        let text = said(&project, &format!("{line} {more}"));
        assert!(text.contains(words), "{text}");
        assert!(best("builds") > best("screening-builds") + 0.05, "{text}");
    }
    let text = said(&project, &format!("{line} --meta"));
    let weights =
        rows(&project.read("output/brawl.builds/builds.csv")).into_iter().map(|row| number(&row, "weight"));
    assert!(text.contains("from simple play") && (weights.sum::<f64>() - 1.0).abs() < 1e-6, "{text}");
}

#[test]
fn a_price_list_says_whether_it_holds_under_smart_play() {
    let project = brawl();
    let line = "price brawl.toml --anchor gunner=10 --trials 200 --search 1000";
    let replayed = |column: &str, id: &str| {
        let all = rows(&project.read("output/brawl.price/finalists.csv"));
        let row = all.iter().find(|row| row[column] == id).unwrap();
        number(row, "smart") - number(row, "simple")
    };
    let text = said(&project, line);
    assert!(text.contains("These costs are for simple play, and do not hold under smart play."), "{text}");
    assert!(replayed("unit", "brawler") > 0.2, "{text}");
    let text = said(&project, &format!("{line} --items"));
    assert!(text.contains("These costs are for simple play") && replayed("item", "maul") > 0.0, "{text}");
}

#[test]
fn a_campaign_tells_the_plan_of_each_stage() {
    let project = brawl();
    let library = BRAWL.lines().filter(|line| line.starts_with("equipment") || line.starts_with("units"));
    let stage =
        "[[stages]]\nname = 'bar'\nkind = 'battle'\nfield.distance = 4\na.play = 'smart'\nb.units.gunner = 1";
    let library = library.collect::<Vec<_>>().join("\n");
    project.write("night.toml", format!("kind = 'campaign'\nparty.units.brawler = 1\n{library}\n{stage}"));
    let text = said(&project, "run night.toml --search 4000 --trials 500");
    assert!(text.contains("Smart play at bar") && text.contains("closes to melee"), "{text}");
}

#[test]
fn a_plan_can_send_one_unit_out_as_bait() {
    let project = Project::new();
    let text =
        said(&project, "run scenarios/night-raid.toml --set a.play=smart --search 100000 --trials 2000");
    assert!(text.contains("ahead as bait"), "{text}");
}

#[test]
fn a_verdict_on_a_map_claims_no_more_than_its_plans() {
    let answer = said(&Project::new(), "tactics cases/rich/map-corridor.toml --search 2000 --trials 2000");
    assert!(answer.contains("under the best plans found") && answer.contains("figure is rough"), "{answer}");
}

#[test]
fn a_verdict_from_a_short_search_says_so() {
    let (project, line) = (Project::new(), "tactics scenarios/duel.toml --trials 500");
    let short = said(&project, &format!("{line} --search 2000"));
    assert!(short.contains("A search of 2,000 trials is short, and the usual 750,000 may"), "{short}");
    assert!(!said(&project, &format!("{line} --search 190000")).contains("is short"));
}

//! Plans, sensible and smart play, and `tactics`.

use crate::common::{Project, figure, number, rows};

const QUICK: &str = "--play simple --trials 4000";

fn score(project: &Project, line: &str) -> f64 {
    number(figure(&project.csv(line), "score.a"), "value")
}

/// What a command prints, on one line.
fn said(project: &Project, line: &str) -> String {
    project.ok(line).split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn by_default_sides_play_sensibly() {
    let project = Project::new();
    for (file, scores) in [
        ("squads", 0.0..0.2),
        ("platoons", 0.0..0.2),
        ("boss", 0.0..0.08),
        ("play/party", 0.25..0.8),
        ("play/one-pace", 0.8..1.0),
    ] {
        let score = score(&project, &format!("run cases/{file}.toml --trials 4000"));
        assert!(scores.contains(&score), "{file}: {score}");
    }
    assert!(project.read("output/squads/result.json").contains(r#""play": "sensible""#));
}

#[test]
fn a_fight_with_nothing_to_gain_has_the_figures_of_simple_play() {
    let (project, line) = (Project::new(), "run cases/duel.toml --trials 20000 --format csv");
    assert_eq!(project.ok(line), project.ok(&format!("{line} --play simple")));
}

#[test]
fn equal_sides_find_equal_plans_on_any_seed() {
    let project = Project::new();
    project.write("it.toml", "kind = 'battle'\nunits.thug = { exempt = true, body = 3, combat = 3 }\na.units.thug = 1\nb.units.thug = 1");
    for seed in 1..=8 {
        let score = score(&project, &format!("run it.toml --engine exact --seed {seed}"));
        assert!((score - 0.5).abs() < 1e-9, "{seed}: {score}");
    }
}

#[test]
fn what_the_file_says_is_obeyed() {
    let (project, line) = (Project::new(), "run cases/squads.toml --trials 4000");
    for told in ["b.stance=advance", "b.plan.raider.close_to=reach"] {
        assert!(score(&project, &format!("{line} --set {told}")) > 0.5, "{told}");
    }
}

#[test]
fn the_plans_among_the_results_give_the_same_figures_with_no_search() {
    let project = Project::new();
    let text = said(&project, "run cases/squads.toml --trials 4000");
    assert!(text.contains("each Raider closes to melee"), "{text}");
    project.write("again.toml", "include = ['cases/squads.toml', 'output/squads/plan.toml']");
    let [found, written] =
        ["cases/squads.toml", "again.toml"].map(|it| score(&project, &format!("run {it} --trials 4000")));
    assert_eq!(found, written);
    assert!(said(&project, "validate again.toml").contains("closes to melee"));
    project.refuses("run cases/squads.toml --set b.plan.raidr.close_to=0", &["did you mean `raider`?"]);
}

#[test]
fn a_heal_is_kept_for_a_wound_and_is_never_worth_less_than_nothing() {
    let project = Project::new();
    project.write(
        "it.toml",
        "kind = 'battle'\nfield.distance = 0\na.units.monk = 1\nb.units.thug = 1\n\
        abilities.breathe.actions = [{ uses = 1, heal = 6 }]\nabilities.fidget.actions = [{ uses = 3, armor = 1 }]\n\
        units.thug = { exempt = true, body = 4, combat = 4, health = 10, ap = 1 }\n\
        units.monk = { like = 'thug', abilities = ['breathe', 'fidget'] }",
    );
    let [simple, sensible] = ["simple", "sensible"]
        .map(|play| score(&project, &format!("run it.toml --trials 4000 --play {play}")));
    assert!(simple < 0.4 && sensible > 0.55, "{simple} {sensible}");
    let worths = project.csv("worth it.toml --trials 4000");
    assert!(worths.len() == 2 && worths.iter().all(|row| number(row, "high") >= 0.0), "{worths:?}");
}

#[test]
fn units_go_round_when_friends_block_the_door() {
    let project = Project::new();
    project.write(
        "it.toml",
        "kind = 'battle'\nmap.grid = \"aa.#...\\naa.b...\\naa.#...\\n...#...\\n...#...\\n.......\\n\"\n\
        units.thug = { exempt = true, body = 4, combat = 3, health = 6, ap = 2 }\n\
        units.porter = { like = 'thug', combat = 6, health = 50 }\n\
        a = { units.thug = 6, stance = 'charge' }\nb = { units.porter = 1, stance = 'hold' }",
    );
    let [simple, sensible] = ["simple", "sensible"]
        .map(|play| score(&project, &format!("run it.toml --trials 4000 --search 2000 --play {play}")));
    assert!(sensible > simple + 0.04, "{simple} {sensible}");
}

#[test]
fn the_default_trials_fit_the_work() {
    let project = Project::new();
    project.write(
        "it.toml",
        "kind = 'battle'\nunits.x.exempt = true\nrules.combat.max_rounds = 1\na.units.x = 1\nb.units.x = 1",
    );
    let trials =
        |more: &str| figure(&project.csv(&format!("run it.toml {more}")), "score.a")["trials"].clone();
    assert_eq!([trials(""), trials("--set map.grid='\"a.b\\n\"'")], ["1000000", "100000"]);
}

#[test]
fn a_short_search_widens_the_interval() {
    let project = Project::new();
    let width = |more: &str| {
        let summary = project.csv(&format!("run cases/play/party.toml --trials 50000 {more}"));
        number(figure(&summary, "score.a"), "high") - number(figure(&summary, "score.a"), "low")
    };
    let [simple, usual, short] = ["--play simple", "", "--search 1000"].map(width);
    assert!(simple < usual && usual < short && short > 0.1, "{simple} {usual} {short}");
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
    let text = said(
        &project,
        "run scenarios/open-ground.toml --play simple --set a.play=smart --search 40000 --trials 1000",
    );
    let score = number(figure(&rows(&project.read("output/open-ground/summary.csv")), "score.a"), "value");
    assert!(score > 0.7 && text.contains("Everyone picks each square by weighing"), "{text}");
}

#[test]
fn a_plan_is_told_by_run_and_followed_by_trace() {
    let project = Project::new();
    let run = said(&project, &format!("run cases/play/party.toml --set a.play=smart {QUICK}"));
    assert!(run.contains("With smart play for") && run.contains("closes to melee"), "{run}");
    let trace = said(&project, "trace cases/play/one-pace.toml --set a.play=smart");
    assert!(trace.contains("The plan of") && trace.contains("Everyone"), "{trace}");
}

#[test]
fn the_search_gives_the_same_bytes_on_any_threads_whatever_the_simple_settings() {
    let project = Project::new();
    let line = "run scenarios/squads.toml --play smart --search 30000 --trials 500 --format csv";
    let one = project.ok(&format!("{line} --threads 1"));
    assert_eq!(one, project.ok(&format!("{line} --threads 3")));
    assert_eq!(one, project.ok(&format!("{line} --set a.target=random --set a.stance=charge")));
}

#[test]
fn tactics_gives_the_five_pairings_and_names_a_standoff() {
    let project = Project::new();
    let line = "tactics cases/play/one-pace.toml --set b.cover=heavy --search 100000 --trials 1000";
    let text = said(&project, line);
    assert!(text.contains("this is a standoff") && text.contains("somebody attacks"), "{text}");
    let rows = rows(&project.read("output/one-pace.tactics/tactics.csv"));
    let pairings: Vec<_> = rows.iter().map(|row| format!("{} {}", row["a"], row["b"])).collect();
    assert_eq!(
        pairings,
        ["simple simple", "simple smart", "smart simple", "smart smart", "sensible sensible"]
    );
    assert!(number(&rows[1], "score") < 0.1 && number(&rows[2], "score") > 0.9, "{rows:?}");
    project.refuses("tactics scenarios/heist.toml", &["only a battle"]);
}

#[test]
fn a_leader_chooses_its_order_except_in_simple_play() {
    let project = Project::new();
    project.refuses(
        "run scenarios/squads.toml --set a.tactic=any --play simple",
        &["simple play", "play = \"sensible\""],
    );
    let line = "run scenarios/squads.toml --set a.tactic=any --set rules.squad.assault_damage=20";
    let text = said(&project, &format!("{line} --trials 500"));
    assert!(text.contains("orders") && text.contains("assault"), "{text}");
}

#[test]
fn a_sweep_searches_at_each_point() {
    let project = Project::new();
    let smart = "cases/play/one-pace.toml --play simple --set a.play=smart --trials 500";
    let points = project.csv(&format!("sweep {smart} --vary field.distance=9,10 --figure score.a"));
    let scores = points.iter().filter(|row| row["metric"] == "score" && row["subject"] == "a");
    assert_eq!(scores.filter(|row| number(row, "value") > 0.9).count(), 2, "{points:?}");
}

/// A brawler with a popgun stands and shoots in simple play, and loses. Smart, it closes and wins.
const BRAWL: &str = r#"
kind = "battle"
search = 40000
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
    let text = said(&project, "league long.toml --trials 200 --search 20000");
    assert!(
        text.contains("among the 12 of 14 units that did best under sensible play, brawler leads"),
        "{text}"
    );
    let ranked = |name| rows(&project.read(&format!("output/long.league/{name}.csv")));
    assert_eq!((ranked("ranking").len(), ranked("screening-ranking").len()), (12, 14));
}

#[test]
fn every_study_of_units_finds_that_the_brawler_should_close() {
    let project = brawl();
    for (play, best) in [("simple", "gunner"), ("sensible", "brawler"), ("smart", "brawler")] {
        let file = format!("brawl.toml --trials 500 --set a.play={play} --set b.play={play}");
        assert!(said(&project, &format!("league {file}")).contains(&format!("{best} leads")), "{play}");
        for meta in ["", "--meta"] {
            assert_eq!(
                project.csv(&format!("army {file} --points 10 {meta}"))[0][best],
                "1",
                "{play} {meta}"
            );
        }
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
        ("--vary field.distance=3,4", "the best finalist scores"),
    ] {
        let text = said(&project, &format!("{line} {more}"));
        assert!(text.contains(words) && best("builds") > 0.6 && best("screening-builds") > 0.6, "{text}");
    }
    let text = said(&project, &format!("{line} --meta"));
    let weights =
        rows(&project.read("output/brawl.builds/builds.csv")).into_iter().map(|row| number(&row, "weight"));
    assert!(text.contains("With both sides smart") && (weights.sum::<f64>() - 1.0).abs() < 1e-6, "{text}");
}

#[test]
#[ignore = "slow"]
fn a_price_list_says_whether_it_holds_under_smart_play() {
    let project = brawl();
    let text = said(&project, "price brawl.toml --anchor gunner=10 --trials 200");
    assert!(text.contains("These costs are for sensible play. With both sides smart"), "{text}");
    let cost = |row: &&crate::common::Row| row["unit"] == "brawler";
    let costs = rows(&project.read("output/brawl.price/price.csv"));
    assert!(number(costs.iter().find(cost).unwrap(), "cost") > 10.0, "{text}");
    assert!(project.read("output/brawl.price/finalists.csv").contains("sensible,smart"));
}

#[test]
fn a_campaign_tells_the_plan_of_each_stage() {
    let project = brawl();
    let library = BRAWL.lines().filter(|line| line.starts_with("equipment") || line.starts_with("units"));
    let stage =
        "[[stages]]\nname = 'bar'\nkind = 'battle'\nfield.distance = 4\na.play = 'smart'\nb.units.gunner = 1";
    let library = library.collect::<Vec<_>>().join("\n");
    project.write("night.toml", format!("kind = 'campaign'\nparty.units.brawler = 1\n{library}\n{stage}"));
    let text = said(&project, "run night.toml --trials 500");
    assert!(text.contains("Smart play at bar") && text.contains("closes to melee"), "{text}");
}

#[test]
fn a_plan_can_send_one_unit_out_as_bait() {
    let project = Project::new();
    let text = said(&project, "run scenarios/night-raid.toml --play simple --set a.play=smart --trials 2000");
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
    assert!(short.contains("A search of 2,000 trials is short, and the usual 1,500,000 may"), "{short}");
    assert!(!said(&project, &format!("{line} --search 380000")).contains("is short"));
}

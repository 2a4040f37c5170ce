use crate::common::{self, Project, Row, figure, number, rows};

const BOOK_DUEL: f64 = 0.644682541328;

fn pair<'a>(league: &'a [Row], unit: &str, opponent: &str) -> &'a Row {
    league.iter().find(|row| row["unit"] == unit && row["opponent"] == opponent).unwrap()
}

/// A figure as `run` works it out.
fn exact(project: &Project, arguments: &str, name: &str) -> f64 {
    number(figure(&project.csv(&format!("run {arguments} --engine exact")), name), "value")
}

#[test]
fn a_league_has_every_ordered_pair_and_even_mirrors() {
    let project = Project::new();
    let csv = project.ok("league cases/library/units.toml --trials 2000 --format csv");
    assert!(csv.starts_with("unit,opponent,score,low,high,out_of_rounds\n"));
    assert_eq!(csv, project.read("output/units.league/league.csv"));
    assert_eq!(csv, project.ok("league cases/library/units.toml --trials 2000 --format csv --threads 1"));
    let league = rows(&csv);
    assert_eq!(league.len(), 100);
    for row in &league {
        let reverse = pair(&league, &row["opponent"], &row["unit"]);
        assert!((number(row, "score") + number(reverse, "score") - 1.0).abs() < 1e-12, "{row:?}");
    }
}

#[test]
fn a_league_score_is_the_mean_over_both_seats() {
    let project = Project::new();
    let duel = "cases/duel.toml --play simple --set b.cover=heavy --set a.stealth=true";
    let league = project.csv(&format!("league {duel} --units vanguard,sentinel --engine exact"));
    let swapped = "--set a.units={vanguard=0,sentinel=1} --set b.units={vanguard=1,sentinel=0}";
    let seats = exact(&project, duel, "score.a") + exact(&project, &format!("{duel} {swapped}"), "score.b");
    assert!((number(pair(&league, "vanguard", "sentinel"), "score") - seats / 2.0).abs() < 1e-12);
    assert_eq!(pair(&league, "sentinel", "sentinel")["score"], "0.5");
}

#[test]
fn a_copy_ties_with_its_original_and_shares_its_weight() {
    let project = Project::new();
    let line =
        "league cases/duel.toml --set units.twin.like=vanguard --units vanguard,twin,sentinel --trials 5000";
    assert!(project.ok(line).contains("tie for the lead"));
    let ranking = rows(&project.read("output/duel.league/ranking.csv"));
    let column = |name: &str| ranking.iter().map(|row| number(row, name)).collect::<Vec<_>>();
    assert_eq!((column("rank"), column("weight")), (vec![1.0, 1.0, 3.0], vec![0.5, 0.5, 0.0]));
}

#[test]
fn a_league_finds_a_cycle() {
    let project = Project::new();
    let line =
        "league scenarios/library/roster.toml --units sentinel,marksman,enforcer --set field.distance=20";
    assert!(project.ok(&format!("{line} --trials 4000")).contains("one rock-paper-scissors cycle"));
    let ranking = rows(&project.read("output/roster.league/ranking.csv"));
    assert!(ranking.iter().filter(|row| number(row, "weight") > 0.0).count() == 3);
}

#[test]
fn a_sheet_takes_rules_from_another_file_but_neither_units_nor_name() {
    let project = Project::new();
    project.write("mine.xlsx", std::fs::read(common::source("tests/rosters/roster.xlsx")).unwrap());
    project.write("house.toml", "name = 'House'\ninclude = ['cases/library/units.toml']");
    assert!(project.ok("league mine.xlsx --rules house.toml --engine exact").starts_with("League of mine"));
    let league = rows(&project.read("output/mine.league/league.csv"));
    assert_eq!(league.len(), 4);
    assert!((number(&league[1], "score") - BOOK_DUEL).abs() < 1e-9);
}

#[test]
fn a_league_refuses_what_it_cannot_rank() {
    let project = Project::new();
    project.refuses("league cases/duel.toml --units vanguard", &["at least two"]);
    project.refuses("league cases/duel.toml --units vanguard,sentinal", &["did you mean `sentinel`"]);
    project.refuses("league cases/duel.toml --set units.trooper.body=6", &["trooper's attributes add up"]);
}

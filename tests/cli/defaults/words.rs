//! A report says what is so, and leaves out nothing that its figures need.

use super::project;
use crate::common::{Project, number, rows};

#[test]
fn every_csv_of_scores_ends_with_the_fights_that_ran_out_of_rounds() {
    let project = project(
        "kind = 'battle'\nrules.combat = { armor = 'soak', max_rounds = 3 }\nrules.morale.enabled = false\nsearch = 1000
        units.x = { like = 'raider', armor = 90, cost = 1 }\nunits.y = { like = 'trooper', armor = 90, cost = 1 }
        a.units.x = 1\nb.units.y = 1\nexpect = [{ figure = 'draw', between = [0, 1] }]",
    );
    for line in [
        "league --units x,y",
        "builds --unit x",
        "army --points 1 --units x,y",
        "tactics",
        "test",
        "tune --vary field.distance=1,2",
        "sensitivity",
    ] {
        let (command, flags) = line.split_once(' ').unwrap_or((line, ""));
        let csv = project.ok(&format!("{command} it.toml {flags} --trials 100 --format csv"));
        assert!(csv.lines().next().unwrap().ends_with(",out_of_rounds"), "{line}: {csv}");
        assert!(rows(&csv).iter().any(|row| row["out_of_rounds"] == "1"), "{line}: {csv}");
    }
}

#[test]
fn healing_is_not_blamed_for_draws_that_it_has_no_part_in() {
    let project = project(
        "kind = 'battle'\nrules.combat.max_rounds = 1\nabilities.mend.triggers = [{ on = 'turn', heal = 1 }]
        units.raider.abilities = ['mend']\na.units.raider = 2\nb.units.trooper = 2",
    );
    let said = project.ok("run it.toml");
    assert!(said.contains("out of rounds") && !said.contains("healing"), "{said}");
}

#[test]
fn no_list_in_a_tournament_beats_the_best_list_of_its_own_units() {
    let project = Project::new();
    project.ok("army cases/game/line.toml --points 60 --meta --trials 100 --units trooper,spotter,captain");
    let [units, answers] = ["units", "answers"].map(|name| {
        rows(project.read(&format!("output/line.army/{name}.csv")).trim_start_matches('\u{feff}'))
    });
    for (unit, list) in units.iter().flat_map(|unit| answers.iter().map(move |list| (unit, list))) {
        assert!(
            list[&unit["unit"]] == "0" || number(list, "score") <= number(unit, "score"),
            "{unit:?} {list:?}"
        );
    }
}

#[test]
fn a_value_that_cannot_be_played_is_a_gap() {
    let project = Project::new();
    let sweep = "sweep scenarios/negotiation.toml --vary check.dr=5,7,6";
    assert!(project.ok(sweep).contains("check.dr=7 cannot be played"));
    let rows = project.csv(sweep);
    let gaps: Vec<_> =
        rows.iter().filter(|row| row["value"].is_empty()).map(|row| &row["check.dr"]).collect();
    assert_eq!(gaps, ["7"]);
    let tuned = project.ok("tune scenarios/negotiation.toml --vary check.dr=7,4 --goal success=0..1");
    assert!(
        tuned.contains("Nothing needs to change") && tuned.contains("check.dr=7 cannot be played"),
        "{tuned}"
    );
    project.refuses("sweep scenarios/negotiation.toml --vary check.dr=7,8", &["at check.dr=7"]);
}

#[test]
fn a_sweep_counts_values_and_not_points() {
    let said = Project::new().ok("sweep cases/duel.toml --vary units.vanguard.body=2..6 --trials 10");
    assert!(
        said.split_whitespace().collect::<Vec<_>>().join(" ").contains("not legal at 4 of the 5 values"),
        "{said}"
    );
}

#[test]
fn one_slip_is_one_error() {
    let project = project(
        "kind = 'battle'\n[a]\nunits = { raider = 1\n\n[b]\nunits = { trooper = 1 }\ncover = 'light'\n",
    );
    assert_eq!(project.refuses("run it.toml", &["it.toml:5"]).matches("error:").count(), 1);
}

#[test]
fn an_item_that_cannot_be_left_out_is_marked_and_the_rest_are_ranked() {
    let project = project(
        "kind = 'battle'\nabilities.nimble.bonus.dodge = 1\nabilities.feint.modifiers = [{ attack = '4 / dodge' }]
        units.rogue = { exempt = true, abilities = ['nimble', 'feint'] }\na.units.rogue = 1\nb.units.rogue = 1",
    );
    let rows = project.csv("worth it.toml");
    assert!(
        rows.iter().all(|row| row["worth"].is_empty() == (row["item"] == "nimble")) && rows.len() == 4,
        "{rows:?}"
    );
    assert!(project.ok("worth it.toml").contains("cannot be played"));
}

#[test]
fn a_sheet_of_items_lists_each_once() {
    let project = Project::new();
    project.write("arms.csv", "Name,Range,Dice,Armour Pierce,Armor\nLong Gun,24,1,1,\nCuirass,,,,3\n");
    let said = project.ok("validate arms.csv");
    assert_eq!(said.matches("Cuirass").count(), 1, "{said}");
}

//! `table` and `book`.

use crate::common::{Project, Row, figure, number};

const HOUSE_RULES: [&str; 3] =
    ["", "--set rules.dice.sixes=double --set rules.dice.botch=most-ones", "--set rules.dice.sixes=explode"];

fn assert_near(row: &Row, column: &str, expected: f64) {
    assert!((number(row, column) - expected).abs() < 1e-12, "{column} should be {expected} in {row:?}");
}

#[test]
fn tables_agree_with_the_exact_engine() {
    let project = Project::new();
    for rules in HOUSE_RULES {
        let run = |set: &str| {
            let rows = project.csv(&format!("run scenarios/terminal-hack.toml --engine exact {rules} {set}"));
            move |name: &str| number(figure(&rows, name), "value")
        };
        let table =
            |line: &str| project.csv(&format!("table {line} --pools 7 --dr 4 --need 2 {rules}")).remove(0);
        let (check, morale, alone) = (table("check"), table("morale"), run("--set check.need=2"));
        for name in ["success", "enhanced_success", "basic_success", "partial_failure", "critical_failure"] {
            assert_near(&check, name, alone(name));
        }
        for (column, name) in
            [("holds", "success"), ("shaken", "partial_failure"), ("broken", "critical_failure")]
        {
            assert_near(&morale, column, alone(name));
        }
        let (opposed, against) =
            (table("opposed --against 5"), run("--set check.need=2 --set check.against.pool=5"));
        assert_near(&opposed, "success", against("success"));
        assert_near(&opposed, "mean_hits", against("net_hits"));
    }
}

#[test]
fn an_attack_meets_cover_as_the_rules_say() {
    let project = Project::new();
    let attack = |mode: &str| {
        let line = "table attack --pools 3 --against 1 --cover light --damage 2 --fractions";
        let row = project.csv(&format!("{line} --set rules.cover.mode={mode}")).remove(0);
        format!("{} {}", row["hit"], row["mean_damage"])
    };
    assert_eq!(["dice", "face", "successes"].map(attack), ["1/2 55/32", "5/8 13/6", "5/16 1"]);
}

#[test]
fn fractions_are_in_lowest_terms_and_agree_with_the_decimals() {
    let project = Project::new();
    let rows = project.csv("table successes --pools 0,4 --need 1,4 --fractions");
    assert_eq!(Vec::from_iter(rows.iter().map(|row| row["success"].as_str())), ["0", "0", "15/16", "1/16"]);
    for rules in HOUSE_RULES {
        let line = format!("table check --pools 0..4 --dr 2,6 --need 1,3 {rules}");
        for (decimals, fractions) in
            project.csv(&line).iter().zip(project.csv(&format!("{line} --fractions")))
        {
            for (column, fraction) in fractions {
                let terms = fraction.split('/').map(|term| term.parse::<f64>().unwrap());
                assert_near(decimals, &column, terms.reduce(|above, below| above / below).unwrap());
            }
        }
    }
    project.refuses("table opposed --fractions --set rules.dice.sixes=explode", &["endless"]);
}

#[test]
fn only_a_certainty_is_printed_as_one() {
    let project = Project::new();
    let table = project.ok("table successes --pools 0,12,500 --dr 2,4,6 --need 1,500 --format markdown");
    assert!(table.contains(">99.9%") && !table.contains("100"), "{table}");
    for row in project.csv("table successes --pools 500 --dr 2,6 --need 1,500") {
        assert!(0.0 < number(&row, "success") && number(&row, "success") < 1.0);
    }
    assert!(project.ok("table morale --pools 0 --set rules.dice.botch=most-ones").contains(" 0%    100%"));
}

#[test]
fn a_table_takes_a_file_of_house_rules_and_refuses_bad_ranges() {
    let project = Project::new();
    project.write("house.toml", "rules.dr.attack = 5");
    assert_eq!(project.csv("table attack --rules house.toml --pools 1 --against 0")[0]["dr"], "5");
    assert!(project.files("output/attack.table").contains_key("hit-heat.png"));
    project.refuses("table check --dr 1..4", &["from 2 to 6"]);
    project.refuses("table check --pools 6..2", &["reversed"]);
    project.refuses("table attack --cover hevy", &["heavy"]);
    project.refuses("table opposed --pools 1..500 --against 1..500", &["limit is 100000"]);
}

#[test]
fn odd_names_survive_in_every_format() {
    let project = Project::new();
    let line = "sweep scenarios/duel.toml --vary b.cover=none,heavy --set a.name=R&D_50% --trials 100";
    for (format, name) in [("table", "R&D_50%"), ("latex", r"R\&D\_50\%"), ("html", "R&amp;D_50%")] {
        assert!(project.ok(&format!("{line} --format {format}")).contains(name), "{format}");
    }
    for format in ["markdown", "typst"] {
        let table = project.ok(&format!("{line} --format {format}"));
        assert!(table.replace('\\', "").replace("&amp;", "&").contains("R&D_50%"), "{table}");
    }
}

#[test]
fn a_book_follows_its_house_rules_throughout() {
    let project = Project::new();
    project.write("house.toml", "rules.dice.sixes = 'double'");
    let files = "house.toml scenarios/negotiation.toml scenarios/duel.toml";
    let book = project.ok(&format!("book {files} --trials 200 --format markdown"));
    assert!(book.starts_with(&project.read("output/house.book/book.md")), "the file lacks only the command");
    for part in [
        "Checks",
        "Opposed",
        "Attacks",
        "Morale",
        "Juggernaut",
        "One against one",
        "Encounter: Negotiation",
        "two successes",
    ] {
        assert!(book.contains(part), "{part}");
    }
    let run = project.csv("run scenarios/negotiation.toml --rules house.toml --engine exact");
    assert_eq!(crate::common::rows(&project.read("output/house.book/book.csv"))[..run.len()], run);
    let written = project.files("output/house.book");
    assert!(["report.html", "book.tex", "book.typ"].iter().all(|name| written.contains_key(*name)));
}

//! Spreadsheets, as people save them and as they get them wrong. The workbooks in `tests/rosters/`
//! were saved by LibreOffice.

mod faulty;
mod headings;
mod saved;

use crate::common::{Project, figure, number, source};

/// A name and its bytes.
type File = (&'static str, Vec<u8>);

const RUN: &str = "run duel.toml --engine exact";

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(source("tests/rosters").join(name)).unwrap()
}

/// Git may have checked the file out with either line end.
fn text(name: &str) -> String {
    String::from_utf8(fixture(name)).unwrap().replace("\r\n", "\n")
}

/// The book's duel, with a file laid over an armory.
fn duel((name, bytes): &File) -> Project {
    let scenario = format!(
        "kind = 'battle'\ninclude = ['base.csv', '{name}']\n\
         a.units.vanguard_guard = 1\nb.units.sentinel_unit = 1\n"
    );
    let project = Project::new();
    project.write("base.csv", fixture("armory.csv")).write(name, bytes).write("duel.toml", scenario);
    project
}

#[test]
fn every_saved_form_gives_the_books_duel() {
    for file in saved::all() {
        let win = number(figure(&duel(&file).csv(RUN), "win.a"), "value");
        assert!((win - 0.644_682_541_328).abs() < 1e-12, "{}: {win}", file.0);
    }
}

#[test]
fn every_fault_is_refused_with_its_place_and_help() {
    for (file, words) in faulty::all() {
        duel(&file).refuses(RUN, &[&words[..], &[file.0, "help: "]].concat());
    }
}

#[test]
fn what_is_passed_over_is_mentioned_once() {
    let warnings = |name| {
        let stderr = duel(&(name, fixture(name))).run(RUN).stderr;
        stderr.lines().filter_map(|line| line.strip_prefix("warning: ")).map(String::from).collect::<Vec<_>>()
    };
    let expected = [
        "this sheet has no row of headings with a `Name`, and was skipped",
        "this sheet is hidden, and was skipped",
        "ignored columns: `Changed`",
        "rows skipped as titles, totals or remarks: 7",
        "rows whose cost is no number: 4",
    ];
    assert_eq!(warnings("campaign.xlsx"), expected);
    assert_eq!(warnings("campaign.ods"), expected);
    assert!(warnings("roster.csv").is_empty());
}

#[test]
fn faults_come_in_the_order_of_their_rows_and_alone() {
    let rows: String = (2..=12).map(|row| format!("Unit {row},x\n")).collect();
    let stderr =
        duel(&("long.csv", format!("Name,Tier\n{rows}").into())).refuses(RUN, &["row 9,", "row 10,"]);
    assert!(stderr.find("row 9,") < stderr.find("row 10,") && !stderr.contains("warning"), "{stderr}");
}

//! `ifsim book`.

use crate::common::{number, rows};
use crate::stalemates::faults;

#[test]
fn a_book_has_the_sections_the_needs_and_the_ladder_that_are_asked_for() {
    let project = faults();
    project.ok("book clean.toml --sections ladder,checks --need 1..2 --ladder Easy=3,Hard=5/2");
    let book = project.read("output/clean.book/book.md");
    for words in ["Easy (DR 3)", "Hard (DR 5, need 2)", "(Need 1)", "(Need 2)"] {
        assert!(book.contains(words), "{words}: {book}");
    }
    for words in ["Opposed", "Morale", "League", "Encounter", "House rules", "Vanguard"] {
        assert!(!book.contains(words), "{words}: {book}");
    }
    let ladder = rows(&project.read("output/clean.book/ladder.csv"));
    let hard = ladder.iter().find(|row| row["difficulty"] == "Hard" && row["pool"] == "3").unwrap();
    assert!((number(hard, "success") - 7.0 / 27.0).abs() < 1e-12);
}

#[test]
fn a_book_refuses_what_it_cannot_print() {
    let project = faults();
    project.refuses("book clean.toml --ladder Hard=7", &["--ladder Hard=7", "from 2 to 6"]);
    project.refuses("book clean.toml --need 0", &["--need cannot be"]);
    project.refuses("book clean.toml --sections ladder", &["--ladder", "Hard=50%"]);
    project.refuses("book clean.toml --sections moral", &["morale"]);
}

#[test]
fn a_greek_name_needs_no_font_in_latex() {
    let project = faults();
    project.ok("book greek.toml --sections units,encounters --trials 100");
    let latex = project.read("output/greek.book/book.tex");
    assert!(latex.contains(r"Squad {$\Omega$}") && latex.is_ascii(), "{latex}");
}

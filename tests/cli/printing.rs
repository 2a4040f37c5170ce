//! `budget`, `table ladder`, and the book's units, cards and encounters.

use crate::common::{Project, number, rows};
use std::process::Command;

const FRONTIER: &str = "scenarios/frontier";

/// Heroes against the weak and the strong, whose costs make too little of numbers.
const PARTY: &str = "kind = \"battle\"\nplay = \"simple\"\na.units.hero = 3\n\n\
    [units.hero]\nexempt = true\nhealth = 14\nattack = 8\n\n\
    [units.rat]\nexempt = true\ntier = 1\ncost = 6\nhealth = 4\nattack = 5\n\n\
    [units.wolf]\nlike = \"rat\"\ncost = 9\nhealth = 9\n\n\
    [units.bear]\nlike = \"rat\"\ncost = 15\nhealth = 22\n";

#[test]
fn the_median_of_lists_that_a_budget_did_not_see_is_near_its_goal() {
    let project = Project::new();
    project.write("party.toml", PARTY);
    let budgets = project.csv("budget party.toml --difficulty Fair=75%,Deadly=40% --vary a.units.hero=3,5");
    assert_eq!(
        project.read("output/party.budget/budget.csv").lines().next(),
        Some("a.units.hero,difficulty,goal,points,low,high")
    );
    let points = Vec::from_iter(budgets.iter().map(|row| number(row, "points")));
    assert!(points[0] < points[1] && points[0] < points[2] && points[2] < points[3], "{points:?}");

    // Other lists than the study's own: each model is drawn from all that can still be paid for.
    let (budget, mut state) = (&budgets[2], 1_u64);
    for list in 0..61 {
        let (mut left, mut counts) = (number(budget, "points"), [0; 3]);
        while let affordable @ 1.. = [6.0, 9.0, 15.0].iter().filter(|cost| **cost <= left).count() {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
            let unit = (state >> 33) as usize % affordable;
            counts[unit] += 1;
            left -= [6.0, 9.0, 15.0][unit];
        }
        let [rat, wolf, bear] = counts;
        let keys = format!("name = \"{list}\"\ninclude = [\"../party.toml\"]\na.units.hero = 5\n");
        project.write(
            &format!("lists/{list}.toml"),
            format!("{keys}b.units = {{ rat = {rat}, wolf = {wolf}, bear = {bear} }}\n"),
        );
    }
    let played = project.csv("compare lists --change seed=2 --figure score.a --trials 2000");
    let mut scores = Vec::from_iter(
        played
            .iter()
            .filter(|row| row["metric"] == "score" && row["subject"] == "a")
            .map(|row| number(row, "before")),
    );
    scores.sort_by(f64::total_cmp);
    assert!(scores.len() == 61 && (scores[30] - 0.75).abs() <= 0.05, "{scores:?}");
    assert!(
        number(budget, "low") < scores[15] && scores[45] <= number(budget, "high"),
        "{budget:?} {scores:?}"
    );
}

#[test]
fn a_correction_for_numbers_narrows_the_range_where_numbers_matter() {
    let project = Project::new();
    project.write("party.toml", PARTY);
    assert!(
        project
            .ok("budget party.toml --difficulty Even=50% --set units.bear.cost=22")
            .contains("Many weak enemies are more dangerous")
    );
    let width = |sheet: &str| {
        let row = &rows(&project.read(&format!("output/party.budget/{sheet}.csv")))[0];
        number(row, "high") - number(row, "low")
    };
    assert!(width("corrected") < 0.8 * width("budget"));
    assert!(!project.ok("budget party.toml --units wolf").contains("correct"));
}

#[test]
fn a_difficulty_that_no_points_give_has_none() {
    let project = Project::new();
    project.write("party.toml", PARTY);
    let line = "budget party.toml --units rat --set units.rat.most=2 --difficulty Deadly=40%";
    assert!(project.ok(line).contains("no points make it Deadly"));
    assert_eq!(project.csv(line)[0]["points"], "");
    project.refuses("budget scenarios/duel.toml", &["no enemies to choose from", "cost"]);
    project.refuses("budget party.toml --difficulty Fair=75", &["Fair=75%"]);
}

#[test]
fn a_ladder_is_chosen_for_a_typical_pool_in_a_table_and_in_the_book() {
    let project = Project::new();
    let ladder = "--typical 7 --ladder Routine=94%,Hard=50%";
    let rungs = project.csv(&format!("table ladder {ladder} --pools 7"));
    let told = Vec::from_iter(
        rungs.iter().map(|row| ["rung", "dr", "need", "pool"].map(|key| &*row[key]).join(" ")),
    );
    assert_eq!((told[1].as_str(), number(&rungs[1], "success")), ("Hard 4 4 7", 0.5));
    assert!(
        project
            .ok(&format!("book scenarios/duel.toml --sections ladder {ladder}"))
            .contains("Hard (DR 4, need 4)")
    );
    project.refuses("table ladder --ladder Hard=50%", &["--typical"]);
    project.refuses("table ladder --typical 6 --ladder Hard=50%,Easy=90%", &["from the easiest"]);
    project.refuses("table ladder --typical 6 --ladder Easy=90%,Hard=5", &["like the others"]);
}

#[test]
fn units_come_by_faction_and_cost_with_the_dice_that_they_roll() {
    let project = Project::new();
    let book = project.ok(&format!("book {FRONTIER}/roster.toml --sections units --format markdown"));
    let order =
        ["## The Fleet", "Marine (8 points", "Lieutenant (28 points", "## The Wreckers", "Wreck Queen (36"];
    assert!(order.map(|words| book.find(words).expect(words)).is_sorted());
    // Body 4, combat 3 and the rifle's die.
    assert!(book.contains("Pulse Rifle: Range 14, 8 dice at DR 4, +1 damage."), "{book}");
    assert!(book.contains("Steady Voice: Allies within 6 paces roll 2 more dice for morale."));
}

#[test]
fn a_sheet_gives_a_unit_its_faction_and_its_words() {
    let project = Project::new();
    project.write(
        "folk.csv",
        "Name,Faction,Tier,Exempt,Body,Description\nOgre,Hill folk,2,yes,5,Big and slow.\n",
    );
    let book = project.ok("book folk.csv --sections units --format markdown");
    assert!(book.contains("## Hill folk") && book.contains("Big and slow."), "{book}");
}

#[test]
fn a_card_holds_a_long_name_and_says_when_it_cannot_hold_its_text() {
    let project = Project::new();
    let name = "Grand Admiral of the Seventh Expeditionary Fleet";
    let changes = format!(
        "--set 'units.marine.name={name}' --set 'abilities.headlong.description={}'",
        "word ".repeat(300)
    );
    let answer =
        project.ok(&format!("book {FRONTIER}/roster.toml --sections cards {changes}")).replace('\n', " ");
    assert!(answer.contains("A card cannot hold all the text of Hullbreaker, and says so."), "{answer}");
    let [long, full] =
        ["marine", "hullbreaker"].map(|id| project.read(&format!("output/roster.book/card-{id}.svg")));
    assert!(name.split(' ').all(|word| long.contains(word)) && !long.contains("Not all fits"));
    assert!(full.contains("Not all fits") && full.contains(r#"viewBox="0 0 378 528""#));
    assert_eq!(project.read("output/roster.book/report.html").matches("class=\"sheet\"").count(), 2);
}

#[test]
fn an_encounter_has_what_a_game_master_needs_and_no_more() {
    let project = Project::new();
    let book = project.ok(&format!(
        "book {FRONTIER}/airlock.toml --sections encounters --play simple --trials 200 --format markdown"
    ));
    for words in [
        "#aa....-",
        "X: to be taken by Boarders",
        "Arrives in round 3",
        "hold zone X",
        "makes for zone X",
        "Wins",
    ] {
        assert!(book.contains(words), "{words}: {book}");
    }
    assert!(
        ["side a", "ending.", "Times a fight", "busiest"].iter().all(|words| !book.contains(words)),
        "{book}"
    );
}

#[test]
fn what_may_be_printed_has_names_and_house_rules_in_place_of_paths() {
    let project = Project::new();
    let sweep = "sweep scenarios/boss.toml --vary b.units.raider=6,7 --set rules.dice.sixes=double --play simple --trials 200";
    let pasted = project.ok(&format!("{sweep} --format markdown"));
    assert!(
        pasted.contains("Number of Raider") && pasted.contains("House rules: Dice: sixes is double."),
        "{pasted}"
    );
    for (name, bytes) in
        project.files("output/boss.sweep").into_iter().filter(|(name, _)| name.ends_with(".svg"))
    {
        let chart = String::from_utf8(bytes).unwrap();
        assert!(!chart.contains("b.units") && !chart.contains("score.a"), "{name}");
    }
    assert!(project.ok(sweep).contains("b.units.raider"), "a terminal keeps what is typed");
}

#[test]
#[ignore = "needs pdflatex and typst"]
fn the_book_compiles_as_latex_and_as_typst() {
    let project = Project::new();
    let odd = r##"--set 'units.marine.name=R&D_50% #1 $x^2$ \input{y} [é] "q" *a* <b>'"##;
    let sections = format!("--party {FRONTIER}/patrol.toml --ladder Easy=90%,Hard=50% --typical 7");
    project.ok(&format!("book {FRONTIER} scenarios/heist.toml {sections} {odd} --play simple --trials 200"));
    for (program, arguments) in
        [("pdflatex", ["-halt-on-error", "book.tex"]), ("typst", ["compile", "book.typ"])]
    {
        let folder = project.path("output/frontier.book");
        let output = Command::new(program).args(arguments).current_dir(&folder).output().expect(program);
        let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).to_string();
        assert!(output.status.success() && !said.contains("Overfull \\hbox"), "{said}");
        assert!(std::fs::read(folder.join("book.pdf")).unwrap().starts_with(b"%PDF"));
        std::fs::remove_file(folder.join("book.pdf")).unwrap();
    }
}

//! Rosters so small that every list can be played, to check the searches against.

use crate::common::{Project, Row, figure, number, rows};

const ROSTER: &str = "
kind = 'battle'
field.distance = 0
b.units.grunt = 3
[units]
grunt = { exempt = true, tier = 1, health = 2, attack = 3, ap = 1, cost = 2 }
brute = { exempt = true, tier = 3, health = 3, attack = 5, ap = 1, cost = 2, most = 1, equipment = ['axe'] }
chief = { exempt = true, tier = 3, health = 1, attack = 2, ap = 1, cost = 2, most = 1, leadership = 4 }
[equipment]
axe = { cost = 1, weapon = { damage = 1 } }
";

fn project() -> Project {
    let project = Project::new();
    project.write("small.toml", ROSTER);
    project
}

/// The `--set`s that give a side the list of a row.
fn fielding(side: &str, row: &Row) -> String {
    let units =
        ["grunt", "brute", "chief"].map(|id| format!("--set {side}.units.{id}={}", row[id])).join(" ");
    match &*row["leader"] {
        "" => units,
        leader => format!("{units} --set {side}.leader={leader} --set {side}.tactic={}", row["tactic"]),
    }
}

/// Every legal list of 6 points.
fn all_lists() -> Vec<Row> {
    let mut lists = Vec::new();
    for [grunt, brute, chief] in (1..16).map(|bits| [bits / 4, bits % 2, bits / 2 % 2]) {
        let tactics = ["none", "flank", "suppress", "assault"].map(|tactic| ("chief", tactic));
        let led = tactics.into_iter().filter(|_| chief == 1 && brute == 0 && grunt > 0);
        for (leader, tactic) in led.chain([("", "none")]).filter(|_| 2 * grunt + 3 * brute + 2 * chief <= 6) {
            let counts =
                [("grunt", grunt), ("brute", brute), ("chief", chief)].map(|(id, n)| (id, format!("{n}")));
            let cells = counts.into_iter().chain([("leader", leader.into()), ("tactic", tactic.into())]);
            lists.push(cells.map(|(column, cell)| (column.into(), cell)).collect());
        }
    }
    lists
}

fn score(project: &Project, sides: &str) -> f64 {
    number(
        figure(&project.csv(&format!("run small.toml {sides} --trials 4000 --seed 9")), "score.a"),
        "value",
    )
}

#[test]
fn the_best_of_every_list_is_found_and_scored_afresh() {
    let (project, lists) = (project(), all_lists());
    let line = "army small.toml --points 6 --top 3 --trials 4000";
    let text = project.ok(line);
    assert!(
        text.contains("The search was complete") && text.contains(&format!(" {} lists", lists.len())),
        "{text}"
    );
    let csv = project.read("output/small.army/army.csv");
    assert!(
        csv.starts_with("rank,score,low,high,points,leader,tactic,brute,chief,grunt,out_of_rounds\n"),
        "{csv}"
    );
    let best = lists.iter().map(|list| score(&project, &fielding("a", list))).fold(0.0, f64::max);
    let listed = rows(&csv);
    // Four standard errors of a difference.
    assert!(listed.len() == 3 && (number(&listed[0], "score") - best).abs() < 0.045, "{best} {csv}");
    for row in &listed {
        assert!((score(&project, &fielding("a", row)) - number(row, "score")).abs() < 0.045, "{row:?}");
        assert_eq!(
            number(row, "points"),
            2.0 * (number(row, "grunt") + number(row, "chief")) + 3.0 * number(row, "brute")
        );
    }
    project.ok(&format!("{line} --threads 1"));
    assert_eq!(csv, project.read("output/small.army/army.csv"));
}

#[test]
#[ignore = "slow"]
fn no_list_gains_on_the_mix() {
    let project = project();
    let mix = project.csv("army small.toml --points 6 --meta --trials 2000");
    assert!((mix.iter().map(|row| number(row, "weight")).sum::<f64>() - 1.0).abs() < 1e-9);
    for list in all_lists() {
        let against = |row| score(&project, &format!("{} {}", fielding("a", &list), fielding("b", row)));
        assert!(mix.iter().map(|row| number(row, "weight") * against(row)).sum::<f64>() < 0.56, "{list:?}");
    }
}

#[test]
fn an_underpriced_unit_dominates_and_the_others_go_unfielded() {
    let line =
        "army small.toml --points 6 --meta --set units.brute.cost=1 --set units.brute.most=3 --trials 500";
    let text = project().ok(line).replace('\n', " ");
    assert!(text.contains("One list dominates: 3 × brute.") && text.contains("Nobody would field"), "{text}");
}

#[test]
fn a_list_fits_its_zone_and_has_the_unit_to_protect() {
    let project = project();
    let line = "army small.toml --points 20 --trials 100 --units grunt --set a.goal.protect=chief";
    let listed = project.csv(&format!("{line} --set map.grid=aa.bbb"));
    assert!(listed.iter().all(|row| row["chief"] == "1" && number(row, "grunt") <= 1.0), "{listed:?}");
}

#[test]
fn what_cannot_be_bought_is_refused_by_name() {
    let project = project();
    let refuses = |more: &str, words| project.refuses(&format!("army small.toml --points {more}"), words);
    refuses("1.5", &["1.5 points buy no unit", "at 2"]);
    refuses("6 --unset units.grunt.cost", &["grunt has no cost"]);
    refuses("6 --set equipment.axe.cost=varies", &["the cost of axe is `varies`"]);
    refuses("6 --set units.grunt.cost=0", &["grunt costs nothing", "`most`"]);
    refuses("1e6", &["the limit is 2,000"]);
    refuses("6 --unset b.units", &["no side b", "--meta"]);
    refuses("lots", &["--points"]);
}

use crate::common::{Project, figure, number, rows};

const PRICE: &str = "price cases/duel.toml --anchor trooper=10";

#[test]
fn costs_are_scaled_to_the_anchor_and_a_copy_costs_the_same() {
    let project = Project::new();
    let line = format!("{PRICE} --set units.twin.like=trooper --units twin,sentinel --trials 500");
    let csv = project.ok(&format!("{line} --format csv"));
    assert!(csv.starts_with("unit,cost,low,high\nsentinel,") && csv.contains("trooper,10,10,10\n"), "{csv}");
    assert_eq!(csv, project.ok(&format!("{line} --format csv --threads 1")));
    for row in rows(&csv) {
        let [cost, low, high] = ["cost", "low", "high"].map(|column| number(&row, column));
        let expected = if row["unit"] == "sentinel" { 20.0..35.0 } else { 9.8..10.2 };
        assert!(low <= cost && cost <= high && expected.contains(&cost), "{row:?}");
    }
    assert_eq!(rows(&project.read("output/duel.price/checks.csv")).len(), 3);
}

#[test]
fn an_even_count_lies_between_a_fight_won_and_a_fight_lost() {
    let project = Project::new();
    project.ok(&format!("{PRICE} --units sentinel --trials 2000"));
    let matchups = rows(&project.read("output/duel.price/matchups.csv"));
    assert_eq!(matchups.iter().map(|row| &*row["count"]).collect::<Vec<_>>(), ["1", "3", "6"]);
    let even = number(&matchups[0], "even_at");
    let [won, lost] = [even.floor(), even.ceil()].map(|count| {
        let forces = format!("--set a.units={{vanguard=0,trooper={count}}} --trials 20000");
        number(figure(&project.csv(&format!("run cases/duel.toml {forces}")), "score.b"), "value")
    });
    assert!((even.fract() - (won - 0.5) / (won - lost)).abs() < 0.05, "{even}: {won}, {lost}");
}

#[test]
fn a_unit_without_an_even_fight_gets_no_price() {
    let project = Project::new();
    let giant =
        "--set units.giant={exempt=true,tier=5,body=60,spirit=60,equipment=[assault_rifle]} --units giant";
    assert!(project.ok(&format!("{PRICE} {giant} --trials 20")).contains("more than 60"));
    assert!(project.read("output/duel.price/price.csv").ends_with("giant,,,\n"));
    let apart =
        "--set field.distance=99 --set a.stance=hold --set b.stance=hold --units sentinel --trials 20";
    assert!(project.ok(&format!("{PRICE} {apart}")).contains("The fit leaves out"));
    project.refuses("price cases/duel.toml --anchor troper=10", &["did you mean `trooper`"]);
    project.refuses("price cases/duel.toml --anchor trooper=0", &["trooper=10"]);
}

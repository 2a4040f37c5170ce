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

/// The bard fights like a grunt, and its song helps only others.
const BAND: &str = "
field.distance = 0
rules.morale.enabled = false
[units]
grunt = { exempt = true, tier = 1, health = 2, attack = 3, ap = 1, cost = 10 }
bard = { like = 'grunt', most = 1, abilities = ['song'] }
wimp = { like = 'grunt', health = 1, attack = 2 }
[equipment]
vest = { armor = 3, cost = 1 }
ribbon = { bonus = { charisma = 1 }, cost = 5 }
crown = { armor = 9, requires = { tier = 5 } }
[abilities]
song.aura = { attack = 4, defense = 4 }
";

#[test]
fn a_unit_is_paid_for_what_it_gives_a_mixed_squad_and_listed_costs_are_judged() {
    let project = Project::new();
    project.write("band.toml", BAND);
    let text = project.ok("price band.toml --anchor grunt=10 --trials 60");
    let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(
        ["Change bard from 10 to", "10 bargain", "10 overpriced"].iter().all(|it| words.contains(it)),
        "{text}"
    );
    let bard = &rows(&project.read("output/band.price/price.csv"))[0];
    assert!(bard["unit"] == "bard" && number(bard, "low") > 11.0, "{bard:?}");
    let duel = rows(&project.read("output/band.price/matchups.csv")).remove(0);
    assert!((number(&duel, "even_at") - 1.0).abs() < 0.3, "alone, a bard is a grunt: {duel:?}");
    assert!(rows(&project.read("output/band.price/squads.csv")).len() > 100);
}

#[test]
fn items_are_priced_by_what_they_add() {
    let project = Project::new();
    project.write("band.toml", BAND);
    let line = "price band.toml --items --units grunt --trials 200";
    let csv = project.ok(&format!("{line} --anchor grunt=10 --format csv"));
    assert!(csv.starts_with("item,cost,low,high\n") && csv.ends_with("ribbon,0,0,0\ncrown,,,\n"), "{csv}");
    let listed = project.read("output/band.price/listed.csv");
    assert!(listed.contains("vest,1,bargain") && listed.contains("ribbon,5,overpriced"), "{listed}");
    assert!(project.ok(&format!("{line} --anchor vest=2 --format csv")).contains("\nvest,2,2,2\n"));
    project.refuses(&format!("{line} --anchor ribbon=2"), &["ribbon", "anchor"]);
}

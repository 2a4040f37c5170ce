//! Costs in a battle's figures, and the budget for gear.

use crate::common::{Project, figure, number};

const BATTLE: &str = "
kind = 'battle'
field.distance = 0
a.units = { grunt = 1, brute = 1 }
b.units.brute = 1
[units]
grunt = { exempt = true, health = 1, attack = 2, ap = 1, cost = 0.1 }
brute = { exempt = true, health = 3, attack = 3, ap = 1, cost = 1000, equipment = ['axe'] }
[equipment]
axe = { cost = 0.2, weapon = { damage = 1 } }
";

fn project() -> Project {
    let project = Project::new();
    project.write("small.toml", BATTLE);
    project
}

#[test]
fn every_engine_counts_the_full_cost_of_the_units_that_are_out() {
    let project = project();
    let exact = number(figure(&project.csv("run small.toml --engine exact"), "points_lost.a"), "value");
    for engine in ["exact", "fast", "dice"] {
        let rows = project.csv(&format!("run small.toml --engine {engine} --trials 4000"));
        let of = |name, column| number(figure(&rows, name), column);
        assert_eq!(
            [of("points.a", "low"), of("points.a", "high"), of("points.b", "value")],
            [1000.3, 1000.3, 1000.2]
        );
        let lost =
            0.1 * (1.0 - of("survival.a.grunt", "value")) + 1000.2 * (1.0 - of("survival.a.brute", "value"));
        assert!((of("points_lost.a", "value") - lost).abs() < 1e-6, "{engine}");
        let width = of("points_lost.a", "high") - of("points_lost.a", "low");
        assert!((lost - exact).abs() <= width + 1e-6 && width < 35.0, "{engine}: {lost} ± {width}");
    }
}

#[test]
fn a_squad_that_never_came_is_not_lost() {
    let late =
        "--set a.squads.late={units={brute=1},arrives=40} --set units.grunt.attack=99 --set a.units.brute=0";
    let rows = project().csv(&format!("run small.toml {late} --set a.units.grunt=9 --trials 200"));
    assert!(
        number(figure(&rows, "points.a"), "value") > 1000.0
            && number(figure(&rows, "points_lost.a"), "value") < 1.0
    );
}

#[test]
fn without_usable_costs_there_are_no_points() {
    let project = project();
    assert!(!project.ok("run cases/duel.toml --trials 10 --format csv").contains("points"));
    project.write("small.toml", BATTLE.replace("0.2", "'12 pts'"));
    for line in
        ["run small.toml --trials 10 --format csv", "validate small.toml", "league small.toml --trials 10"]
    {
        let outcome = project.run(line);
        assert!(outcome.status == 0 && !outcome.stdout.contains("points_lost"), "{outcome:?}");
        assert_eq!(outcome.stderr.matches("the cost of axe is `12 pts`").count(), 1, "{outcome:?}");
    }
}

#[test]
fn items_past_the_gear_points_are_illegal() {
    let project = Project::new();
    let line = "validate cases/duel.toml --set equipment.assault_rifle.cost=2.5 --set equipment.kevlar_vest.cost=0.5";
    project.ok(&format!("{line} --set rules.build.gear_points=3"));
    let errors = project.refuses(
        &format!("{line} --set rules.build.gear_points=tier"),
        &["trooper's items cost 3, and the budget is 1"],
    );
    assert!(!errors.contains("vanguard's items"), "{errors}");
}

//! `test` and `tune` keep their error rate where it is hardest: with the truth a hair from a bound. The
//! interval of a difference holds the truth as often as it claims.

use super::test::judge;
use super::tune::search::tune;
use super::{Case, Difference, Goal, Settings, Variant, Verdict, play_all};
use engine::{Control, Engine, Figure};
use input::{Draft, value};
use model::{Change, Place};

const SEEDS: usize = 600;
const CAP: u64 = 32_768;

/// A sampled check, whose `figure` is expected to lie `between` these, under each seed.
fn cases(check: &str, figure: &str, [least, most]: [f64; 2]) -> Vec<Case> {
    let case = |seed: usize| {
        let expect = format!(r#"[{{figure = "{figure}", between = [{least:?}, {most:?}]}}]"#);
        let keys = format!(r#"{{kind = "check", seed = {seed}, check = {check}, expect = {expect}}}"#);
        let tree = value(&keys, &Place::named("test"));
        let draft = Draft { tree, ..Draft::default() };
        Case::new(&draft, Settings { engine: Engine::Fast, precision: None }).unwrap()
    };
    (0..SEEDS).map(case).collect()
}

fn coins(between: [f64; 2]) -> Vec<Case> {
    cases("{pool = 1, dr = 4}", "success", between)
}

fn tested(cases: &[Case], verdict: Verdict) -> usize {
    let readings = judge(cases, CAP, &Control::default()).unwrap().concat();
    readings.iter().filter(|(_, reading)| reading.verdict == verdict).count()
}

fn tuned(cases: &[Case], verdict: Verdict) -> usize {
    let verdicts = cases.iter().map(|case| {
        let variants = [Variant::new(case, Vec::new()).unwrap()];
        tune(
            std::slice::from_ref(case),
            (&variants, &[Default::default()]),
            &[Goal::all_of(case)],
            (CAP, 0),
            &Control::default(),
        )
        .unwrap()
        .candidates[0]
            .verdict()
    });
    verdicts.filter(|given| *given == verdict).count()
}

#[test]
fn a_truth_just_inside_seldom_fails() {
    let cases = coins([0.499_99, 0.6]);
    assert!(tested(&cases, Verdict::Fail).max(tuned(&cases, Verdict::Fail)) <= SEEDS / 100);
}

#[test]
fn a_truth_just_outside_seldom_passes() {
    let cases = coins([0.500_01, 0.6]);
    assert!(tested(&cases, Verdict::Pass).max(tuned(&cases, Verdict::Pass)) <= SEEDS / 100);
}

#[test]
fn one_sighting_of_a_rare_event_fails_nothing() {
    // Six sixes come up 2.14 times in 100,000.
    let cases = cases("{pool = 6, dr = 6, need = 6}", "success", [0.0, 0.000_021_5]);
    assert!(tested(&cases, Verdict::Fail) <= SEEDS / 100);
}

#[test]
fn a_clear_truth_is_decided() {
    assert_eq!(tested(&coins([0.47, 0.6]), Verdict::Pass), SEEDS);
    assert_eq!(tested(&coins([0.53, 0.6]), Verdict::Fail), SEEDS);
}

/// How many in 100 intervals of a difference hold the exact one.
fn coverage(check: &str, change: Change, figure: &str, shares_dice: bool) -> f64 {
    let difference = |case: &Case| {
        let variant = Variant::new(case, vec![change.clone()]).unwrap();
        let after = if shares_dice { variant.run().unwrap() } else { variant.run_beside(case) };
        let played = play_all([(&case.scenario, case.method()), after], &Control::default()).unwrap();
        let [before, after] = [0, 1].map(|version| Figure::named(&played[version], figure).unwrap());
        let difference = Difference::new(before, after, false);
        if shares_dice { difference.on_shared_dice() } else { difference }.estimate()
    };
    let cases = cases(check, figure, [0.0, 1.0]);
    let exact = Settings { engine: Engine::Exact, precision: None };
    let truth = difference(&Case { settings: exact, ..cases[0].clone() }).value;
    let cases = cases.iter().map(|case| case.vary(&[Change::new("trials", 2000)]).unwrap());
    100.0 * cases.filter(|case| !difference(case).excludes(truth)).count() as f64 / SEEDS as f64
}

#[test]
fn a_difference_is_held_by_95_intervals_in_100() {
    let check = "{pool = 5, dr = 3, need = 3}";
    // On one seed, the first change gives errors that go against each other, and the second errors that agree.
    for change in [Change::new("check.dr", 5), Change::new("check.need", 4)] {
        for figure in ["success", "enhanced_success"] {
            let held = coverage(check, change.clone(), figure, false);
            // Three standard errors either way.
            assert!((92.3..97.7).contains(&held), "{held} for {figure} after {change}");
            assert!(coverage(check, change.clone(), figure, true) > 92.3);
        }
    }
    assert!((92.3..97.7).contains(&coverage(check, Change::new("check.dr", 5), "successes", false)));
}

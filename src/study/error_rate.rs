//! `test` and `tune` keep their error rate where it is hardest: with the truth a hair from a bound.

use super::test::judge;
use super::tune::search::tune;
use super::{Case, Goal, Settings, Variant, Verdict};
use crate::engine::{Control, Engine};
use crate::input::{Draft, value};
use crate::model::Place;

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
        tune(&variants, &[Goal::all_of(case)], CAP, &Control::default()).unwrap().candidates[0].verdict()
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

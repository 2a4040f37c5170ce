//! A result depends on the scenario and the seed alone.

use super::invent::{self, Sort};
use super::{Control, Effort, Engine, InstructionSet, Method, Run, Summary, measures, play, play_on};
use model::Change;
use std::path::Path;

/// Of every bit of every figure, by FNV-1a.
fn signature(summaries: impl IntoIterator<Item = Summary>) -> u64 {
    let measures = summaries.into_iter().flat_map(|summary| measures(&summary));
    let bytes =
        measures.flat_map(|(_, measure)| [measure.value, measure.variance]).flat_map(f64::to_le_bytes);
    bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

/// A change that should alter no result leaves the file alone. One that draws its random bits differently changes
/// it, and then the other tests here say whether the results are still right. `IFSIM_REFRESH=1` writes it anew.
#[test]
fn every_instruction_set_gives_each_fixed_case_its_pinned_signature() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/cases");
    let pinned = std::fs::read_to_string(root.join("signatures.txt")).unwrap();
    for (name, set) in InstructionSet::all() {
        let sign = |line: &str| {
            let case = line.split(' ').next().unwrap();
            let mut draft = input::Files::default().load(&root.join(format!("{case}.toml")), &[]).unwrap();
            draft.tree.apply(&Change::new("search", model::Value::Whole(2_000))).unwrap();
            let scenario = model::Spec::read(&draft.tree).0.resolve().unwrap();
            let method = Method { engine: Engine::Fast, effort: Effort::Trials(1_001), seed: 1 };
            format!("{case} {:016x}\n", signature(play_on(Some(set), &scenario, method)))
        };
        let fresh = String::from_iter(pinned.lines().map(sign));
        match std::env::var_os("IFSIM_REFRESH") {
            Some(_) => std::fs::write(root.join("signatures.txt"), fresh).unwrap(),
            None => assert_eq!(fresh, pinned, "on {name}"),
        }
    }
}

#[test]
fn the_instruction_set_does_not_show() {
    for sort in [
        Sort::Skirmish,
        Sort::Motley,
        Sort::Giants,
        Sort::Fortress,
        Sort::Melee,
        Sort::Wings,
        Sort::Campaign,
        Sort::TrickyMap,
    ] {
        for seed in 0..4 {
            let scenario = invent::scenario(sort, seed).0;
            let method = Method { engine: Engine::Fast, effort: Effort::Trials(301), seed };
            let sets = InstructionSet::all().into_iter();
            let signatures =
                Vec::from_iter(sets.map(|(_, set)| signature(play_on(Some(set), &scenario, method))));
            assert!(signatures.iter().all(|it| *it == signatures[0]), "{sort:?} {seed}");
        }
    }
}

#[test]
fn the_number_of_threads_does_not_show() {
    for sort in [Sort::Check, Sort::Duel, Sort::GiftedDuel, Sort::Infiltration] {
        let scenario = invent::scenario(sort, 1).0;
        for engine in [Engine::Fast, Engine::Dice] {
            for effort in [Effort::Trials(50_021), Effort::Precision(0.004)] {
                let signatures = [1, 2, 3, 8].map(|threads| {
                    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
                    let method = Method { engine, effort, seed: 5 };
                    signature(pool.install(|| play_on(Some(InstructionSet::best()), &scenario, method)))
                });
                assert_eq!(signatures, [signatures[0]; 4], "{sort:?} {engine:?} {effort:?}");
            }
        }
    }
}

/// The first run fills in the map's tables, in an order that the threads decide, and the others find them there.
#[test]
fn nor_does_it_on_a_map() {
    let scenario = invent::scenario(Sort::Map, 1).0;
    let signatures = [8, 1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        signature(pool.install(|| play(&scenario, Engine::Fast, 9_001, 5)))
    });
    assert_eq!(signatures, [signatures[0]; 3]);
}

#[test]
fn a_run_that_goes_on_is_as_if_asked_for_at_once() {
    let (scenario, control) = (invent::scenario(Sort::Skirmish, 1).0, Control::default());
    let method = Method { engine: Engine::Fast, effort: Effort::Trials(30_001), seed: 5 };
    let mut run = Run::new(&scenario, method, &control).unwrap();
    for trials in [100, 9_000, 16_384, 30_001] {
        run.extend_to(trials, &control).unwrap();
    }
    assert_eq!(
        signature([run.summary(run.own_figures(), false)]),
        signature(play(&scenario, Engine::Fast, 30_001, 5))
    );
}

#[test]
fn another_seed_gives_other_trials() {
    let scenario = invent::scenario(Sort::Skirmish, 1).0;
    let [one, other] = [1, 2].map(|seed| signature(play(&scenario, Engine::Fast, 20_000, seed)));
    assert_ne!(one, other);
}

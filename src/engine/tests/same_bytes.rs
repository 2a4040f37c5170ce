//! A result depends on the scenario and the seed alone.

use super::invent::{self, Sort};
use super::{Control, Effort, Engine, InstructionSet, Method, Run, Summary, measures, play, play_on};

/// Each sort, with trials that are no multiple of its blocks.
const RUNS: [(Sort, u64); 15] = [
    (Sort::Check, 20_011),
    (Sort::Duel, 20_011),
    (Sort::Skirmish, 20_011),
    (Sort::Motley, 301),
    (Sort::Giants, 1_001),
    (Sort::Crowd, 131),
    (Sort::Infiltration, 20_011),
    (Sort::Fortress, 301),
    (Sort::GiftedDuel, 2_001),
    (Sort::GiftedSkirmish, 1_001),
    (Sort::Melee, 301),
    (Sort::Squads, 301),
    (Sort::Wings, 1_001),
    (Sort::Chain, 301),
    (Sort::Campaign, 301),
];

/// Of every bit of every figure, by FNV-1a.
fn signature(summaries: impl IntoIterator<Item = Summary>) -> u64 {
    let measures = summaries.into_iter().flat_map(|summary| measures(&summary));
    let bytes =
        measures.flat_map(|(_, measure)| [measure.value, measure.variance]).flat_map(f64::to_le_bytes);
    bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
}

/// A change that should alter no result leaves this number alone. One that draws its random bits
/// differently changes it, and then the other tests here say whether the results are still right.
#[test]
fn every_instruction_set_gives_the_pinned_signature() {
    for (name, set) in InstructionSet::all() {
        let runs = RUNS.into_iter().flat_map(|(sort, trials)| (0..4).map(move |seed| (sort, trials, seed)));
        let summaries = runs.map(|(sort, trials, seed)| {
            let method = Method { engine: Engine::Fast, effort: Effort::Trials(trials), seed };
            play_on(Some(set), &invent::scenario(sort, seed).0, method).unwrap()
        });
        assert_eq!(signature(summaries), 4_454_755_846_851_328_816, "on {name}");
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

//! Seeded property tests of all that reads what people type. `PROPTEST_CASES` and
//! `PROPTEST_RNG_SEED` turn them into a longer search.

mod arguments;
mod formulas;
mod rosters;
mod trees;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn seeded() -> ProptestConfig {
    ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() }
}

/// Texts made of a parser's own words, which get further into it than noise does, and some noise.
fn soup(words: &'static [&'static str], most: usize) -> impl Strategy<Value = String> {
    let word = prop_oneof![
        15 => prop::sample::select(words).prop_map(String::from),
        1 => any::<char>().prop_map(String::from),
    ];
    prop::collection::vec(word, 0..most).prop_map(|words| words.concat())
}

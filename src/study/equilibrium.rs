//! The mix that a player who wants to win would field, where both players have the same choices.

use model::Part;
use model::{Diagnostics, Result};
use stats::simplex::maximise;

/// The most that a choice may gain against a mix that counts as solved.
const TOLERANCE: f64 = 1e-4;

/// A weight for each choice, given each one's score against each. Equal choices share theirs evenly.
pub fn solve(scores: &[Vec<f64>]) -> Result<Vec<f64>> {
    let first_equal = |row| scores.iter().position(|other| other == row).unwrap_or(0);
    let originals: Vec<_> = scores.iter().map(first_equal).collect();
    let distinct: Vec<_> = (0..scores.len()).filter(|&choice| originals[choice] == choice).collect();
    // Scores that differ only in their last digits can defeat the simplex method; coarser ones are a way out.
    let mixes = [1e9, 1e7, 1e5].into_iter().filter_map(|grain| {
        let weights = simplex(scores, &distinct, grain)?;
        let share = |original: &usize| {
            let copies = originals.iter().filter(|other| *other == original).count();
            distinct.binary_search(original).map_or(0.0, |at| weights[at] / copies as f64)
        };
        Some(originals.iter().map(share).collect::<Vec<_>>())
    });
    let unsolved = || {
        Diagnostics::plain(
            "no equilibrium could be worked out",
            format!("try another {}, or more {}", Part::Flag("--seed"), Part::Flag("--trials")),
        )
    };
    { mixes }.find(|mix| exploitability(scores, mix) <= TOLERANCE).ok_or_else(unsolved)
}

/// How far above an even score the best answer to a mix comes.
fn exploitability(scores: &[Vec<f64>], mix: &[f64]) -> f64 {
    let against_mix = |row: &Vec<f64>| row.iter().zip(mix).map(|(score, weight)| score * weight).sum::<f64>();
    scores.iter().map(against_mix).fold(0.0, f64::max) - 0.5
}

/// With every payoff made positive, the greatest stakes that pay no choice more than 1 are the best mix.
fn simplex(scores: &[Vec<f64>], choices: &[usize], grain: f64) -> Option<Vec<f64>> {
    let payoff = |own: usize, other: usize| 1.0 + ((scores[own][other] - 0.5) * grain).round() / grain;
    let payoffs = choices.iter().map(|&own| choices.iter().map(|&other| payoff(own, other)).collect());
    let stakes = maximise(payoffs.collect())?;
    let stakes: Vec<_> = stakes.into_iter().map(|stake| if stake > 1e-7 { stake } else { 0.0 }).collect();
    let total: f64 = stakes.iter().sum();
    (total > 0.0).then(|| stakes.iter().map(|stake| stake / total).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use engine::derive_seed;

    /// A game, from the first choice's score in each pair.
    fn game(size: usize, score: impl Fn(usize, usize) -> f64) -> Vec<Vec<f64>> {
        let cell = |own: usize, other: usize| match own.cmp(&other) {
            std::cmp::Ordering::Less => score(own, other),
            std::cmp::Ordering::Equal => 0.5,
            std::cmp::Ordering::Greater => 1.0 - score(other, own),
        };
        (0..size).map(|own| (0..size).map(|other| cell(own, other)).collect()).collect()
    }

    /// The game in which each choice is a copy of one of a lopsided rock, paper and scissors, or of a dud.
    fn copies(of: &[usize]) -> Vec<Vec<f64>> {
        let original = game(4, |own, other| match (own, other) {
            (0, 1) => 0.375,
            (0, 2) => 0.75,
            (1, 2) => 0.125,
            _ => 1.0,
        });
        of.iter().map(|&own| of.iter().map(|&other| original[own][other]).collect()).collect()
    }

    fn assert_mix(scores: &[Vec<f64>], expected: &[f64]) {
        let mix = solve(scores).unwrap();
        assert!(mix.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-7), "{mix:?}");
    }

    #[test]
    fn a_choice_that_beats_all_others_takes_all() {
        assert_mix(&game(4, |_, _| 0.51), &[1.0, 0.0, 0.0, 0.0]);
        assert_mix(&game(1, |_, _| 0.5), &[1.0]);
    }

    #[test]
    fn each_of_a_cycle_weighs_as_the_margin_between_the_other_two() {
        assert_mix(&copies(&[0, 1, 2]), &[3.0 / 6.0, 2.0 / 6.0, 1.0 / 6.0]);
        assert_mix(&game(5, |own, other| ((other - own) % 2) as f64), &[0.2; 5]);
    }

    #[test]
    fn copies_share_a_weight_and_move_no_other() {
        assert_mix(&copies(&[0, 1, 0, 2]), &[0.25, 2.0 / 6.0, 0.25, 1.0 / 6.0]);
        assert_mix(&copies(&[3, 0, 3, 1, 2, 3]), &[0.0, 0.5, 0.0, 2.0 / 6.0, 1.0 / 6.0, 0.0]);
    }

    #[test]
    fn solves_games_that_are_full_of_ties() {
        for seed in 0..200 {
            let (size, steps) = (2 + seed as usize % 40, 1 + seed % 4);
            let scores = game(size, |own, other| {
                (derive_seed(seed, (own * size + other) as u64) % (steps + 1)) as f64 / steps as f64
            });
            assert!(exploitability(&scores, &solve(&scores).unwrap()) < 1e-6, "{seed}");
        }
    }

    #[test]
    fn solves_large_games_with_near_certain_scores() {
        for seed in 0..6 {
            let scores = game(60, |own, other| {
                let draw = (derive_seed(seed, (own * 60 + other) as u64) % 1000) as f64 / 1000.0;
                draw.powi(1 + 8 * seed as i32)
            });
            assert!(exploitability(&scores, &solve(&scores).unwrap()) < 1e-5);
        }
    }
}

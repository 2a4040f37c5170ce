//! The minimax mixes of a game in which one player's score is the other's loss.

use model::{Diagnostics, Part, Result};
use stats::simplex::maximise;

/// The most that the two players together may gain by leaving mixes that count as solved.
const TOLERANCE: f64 = 2e-4;

/// A weight for each row and each column, given the row's score against the column.
pub fn solve(scores: &[Vec<f64>]) -> Result<[Vec<f64>; 2]> {
    // Scores that differ only in their last digits can defeat the simplex method; coarser ones are a way out.
    let mut solutions = [1e9, 1e7, 1e5].into_iter().filter_map(|grain| {
        let payoff = |score: &f64| 1.0 + ((score - 0.5) * grain).round() / grain;
        let stakes = maximise(scores.iter().map(|row| row.iter().map(payoff).collect()).collect())?;
        Some(stakes.map(shares))
    });
    solutions.find(|mixes| exploitability(scores, mixes) <= TOLERANCE).ok_or_else(|| {
        let help = format!("try another {}, or more {}", Part::Flag("--seed"), Part::Flag("--trials"));
        Diagnostics::plain("no equilibrium could be worked out", help)
    })
}

fn shares(mut stakes: Vec<f64>) -> Vec<f64> {
    stakes.iter_mut().filter(|stake| **stake <= 1e-7).for_each(|stake| *stake = 0.0);
    let total = stakes.iter().sum::<f64>().max(f64::MIN_POSITIVE);
    stakes.iter().map(|stake| stake / total).collect()
}

/// What the best row scores against the columns' mix, less what the rows' mix scores against the best column.
pub fn exploitability(scores: &[Vec<f64>], [rows, columns]: &[Vec<f64>; 2]) -> f64 {
    let of_row = |row: &Vec<f64>| row.iter().zip(columns).map(|(score, weight)| score * weight).sum();
    let of_column = |column: usize| scores.iter().zip(rows).map(|(row, weight)| row[column] * weight).sum();
    scores.iter().map(of_row).fold(0.0, f64::max) - (0..columns.len()).map(of_column).fold(1.0, f64::min)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::derive_seed;

    /// A game, from the first choice's score in each pair.
    fn game(size: usize, score: impl Fn(usize, usize) -> f64) -> Vec<Vec<f64>> {
        let cell = |own: usize, other: usize| match own.cmp(&other) {
            std::cmp::Ordering::Less => score(own, other),
            std::cmp::Ordering::Equal => 0.5,
            std::cmp::Ordering::Greater => 1.0 - score(other, own),
        };
        (0..size).map(|own| (0..size).map(|other| cell(own, other)).collect()).collect()
    }

    fn assert_mix(scores: &[Vec<f64>], expected: &[f64]) {
        for mix in solve(scores).unwrap() {
            assert!(mix.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-7), "{mix:?}");
        }
    }

    #[test]
    fn a_choice_that_beats_all_others_takes_all() {
        assert_mix(&game(4, |_, _| 0.51), &[1.0, 0.0, 0.0, 0.0]);
        assert_mix(&game(1, |_, _| 0.5), &[1.0]);
    }

    #[test]
    fn each_of_a_cycle_weighs_as_the_margin_between_the_other_two() {
        let lopsided = game(3, |own, other| [0.375, 0.75, 0.125][own + other - 1]);
        assert_mix(&lopsided, &[3.0 / 6.0, 2.0 / 6.0, 1.0 / 6.0]);
        assert_mix(&game(5, |own, other| ((other - own) % 2) as f64), &[0.2; 5]);
    }

    #[test]
    fn the_players_may_have_different_choices() {
        let mixes = solve(&[vec![0.8, 0.2, 0.9], vec![0.4, 0.6, 0.9]]).unwrap();
        assert_eq!(
            Vec::from_iter(mixes.concat().iter().map(|it| (20.0 * it).round())),
            [5.0, 15.0, 10.0, 10.0, 0.0]
        );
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

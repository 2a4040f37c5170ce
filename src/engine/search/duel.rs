//! Two smart sides: each answers the other in turn, and the plans so far are mixed so that neither would switch.

use super::answer::best_answer;
use super::arena::{Arena, gain, mean_score};
use crate::Result;
use model::scenario::{Mix, SidePlan};
use rules::play::smart::as_written;
use stats::{Estimate, simplex};

const MOST_ROUNDS: u64 = 5;
/// A side that can gain no more than this is content.
const TOLERANCE: f64 = 0.01;
/// A mix is in twentieths.
const SHARES: f64 = 20.0;

/// Each side's mix, and what its last answer to the other's mix would still gain.
pub fn solve(arena: &mut Arena, budget: u64) -> Result<([Mix; 2], [Estimate; 2])> {
    let (mut pools, trials) = ([Vec::new(), Vec::new()], (budget / 50).max(100));
    for (side, pool) in pools.iter_mut().enumerate() {
        let enemy = Mix::pure(as_written(arena.battle, 1 - side));
        pool.push(best_answer(arena, side, &enemy, &[], budget / 3)?);
    }
    let mut scores = Vec::new();
    let mut steadiest: Option<([Mix; 2], [Estimate; 2])> = None;
    for _ in 0..MOST_ROUNDS {
        fill(arena, &pools, &mut scores, trials)?;
        let (mixes, mut gains, mut has_grown) = (mixes(&pools, &scores), [Estimate::default(); 2], false);
        for (side, pool) in pools.iter_mut().enumerate() {
            let answer = best_answer(arena, side, &mixes[1 - side], pool, budget / 2)?;
            let outcomes =
                arena.play(side, &[&Mix::pure(answer.clone()), &mixes[side]], &mixes[1 - side], trials)?;
            gains[side] = gain(&outcomes[0], &outcomes[1]).estimate();
            if gains[side].value > TOLERANCE && gains[side].low > 0.0 && !pool.contains(&answer) {
                pool.push(answer);
                has_grown = true;
            }
        }
        // A later mix has been tried against more, so it gives way only to one that is clearly steadier.
        let most = |gains: &[Estimate; 2]| gains[0].value.max(gains[1].value);
        if steadiest.as_ref().is_none_or(|(_, least)| most(&gains) < most(least) + 2.0 * TOLERANCE) {
            steadiest = Some((mixes, gains));
        }
        if !has_grown {
            break;
        }
    }
    Ok(steadiest.expect("there is at least one round"))
}

/// The most trials that [`solve`] plays, roughly.
pub fn most_trials(budget: u64) -> u64 {
    budget * (MOST_ROUNDS + 1)
}

/// Adds side a's score for each new pair of plans.
fn fill(
    arena: &mut Arena,
    pools: &[Vec<SidePlan>; 2],
    scores: &mut Vec<Vec<f64>>,
    trials: u64,
) -> Result<()> {
    scores.resize(pools[0].len(), Vec::new());
    for (a, row) in pools[0].iter().zip(scores) {
        for b in &pools[1][row.len()..] {
            row.push(mean_score(&arena.play(0, &[&Mix::pure(a.clone())], &Mix::pure(b.clone()), trials)?[0]));
        }
    }
    Ok(())
}

/// One plan each if some pair is stable, since noise alone would make a mix of plans that are as good.
fn mixes(pools: &[Vec<SidePlan>; 2], scores: &[Vec<f64>]) -> [Mix; 2] {
    let regret = |&(a, b): &(usize, usize)| {
        let others = scores
            .iter()
            .map(|row| row[b] - scores[a][b])
            .chain(scores[a].iter().map(|it| scores[a][b] - it));
        others.fold(0.0, f64::max)
    };
    let pairs = (0..pools[0].len()).flat_map(|a| (0..pools[1].len()).map(move |b| (a, b)));
    let pair = pairs.min_by(|one, other| regret(one).total_cmp(&regret(other))).unwrap_or_default();
    [0, 1].map(|side| {
        let loss =
            |own: usize, other: usize| if side == 0 { 1.0 - scores[own][other] } else { scores[other][own] };
        match shares(pools[side].len(), pools[1 - side].len(), loss).filter(|_| regret(&pair) > TOLERANCE) {
            Some(shares) => {
                Mix(pools[side].iter().cloned().zip(shares).filter(|(_, share)| *share > 0).collect())
            }
            None => Mix::pure(pools[side][[pair.0, pair.1][side]].clone()),
        }
    })
}

/// The shares of a side's plans that make its greatest loss the least.
fn shares(own: usize, other: usize, loss: impl Fn(usize, usize) -> f64) -> Option<Vec<usize>> {
    // The solver takes a square, so the last plan of the shorter side is repeated.
    let size = own.max(other);
    let row =
        |row: usize| (0..size).map(|column| 1.0 + loss(column.min(own - 1), row.min(other - 1))).collect();
    let mut stakes = simplex::maximise((0..size).map(row).collect())?;
    stakes[own - 1] = stakes[own - 1..].iter().sum();
    let total: f64 = stakes[..own].iter().sum();
    (total > 0.0)
        .then(|| stakes[..own].iter().map(|stake| (SHARES * stake / total).round() as usize).collect())
}

#[cfg(test)]
mod tests {
    use super::*;
    use model::scenario::UnitPlan;

    fn shares_of(scores: &[&[f64]]) -> [Vec<(i32, usize)>; 2] {
        let pool = |size: usize| {
            (0..size as i32).map(|lurks| vec![UnitPlan { lurks, ..UnitPlan::default() }]).collect()
        };
        let scores: Vec<_> = scores.iter().map(|row| row.to_vec()).collect();
        mixes(&[pool(scores.len()), pool(scores[0].len())], &scores)
            .map(|mix| mix.0.iter().map(|(plan, share)| (plan[0].lurks, *share)).collect())
    }

    #[test]
    fn plans_are_mixed_only_where_no_pair_is_stable() {
        assert_eq!(shares_of(&[&[0.6, 0.5], &[0.9, 0.2]]), [[(0, 1)], [(1, 1)]]);
        assert_eq!(shares_of(&[&[0.8, 0.2, 0.9], &[0.4, 0.6, 0.9]]), [[(0, 5), (1, 15)], [(0, 10), (1, 10)]]);
    }
}

//! Finds the weights by which units score squares, by the cross-entropy method: draw some sets of weights,
//! play them on the same dice, and draw the next ones around the best.

use super::arena::Arena;
use crate::{Result, seed};
use model::SideId;
use model::scenario::{Concern, Mix, SidePlan, Weights};

/// By [`Concern`]: a start that fights, and minds its danger.
const USUAL: Weights = [22, 44, 0, 18, 18, 16, 22, 4, 6, 12, 0];
/// How widely the first draws spread: in what all units share, and in what each adds to that.
const SPREADS: [f64; 2] = [16.0, 10.0];
/// The share of a spread that is kept at each step, so that luck cannot close it early.
const KEPT: f64 = 0.9;
const DRAWS: usize = 40;
const BEST: usize = 10;
const FEWEST_TRIALS: u64 = 8;
const MOST_STEPS: u64 = 40;

/// The plan with weights for these units, starting from any that they have. It plays about `budget` trials.
pub fn learn(
    arena: &mut Arena,
    side: SideId,
    enemy: &Mix,
    start: &SidePlan,
    units: &[usize],
    budget: u64,
) -> Result<SidePlan> {
    let own = units.iter().flat_map(|unit| start[*unit].weights.unwrap_or(USUAL));
    let shared = [(0.0, SPREADS[0]); Concern::COUNT].into_iter();
    let (mut means, mut spreads): (Vec<f64>, Vec<f64>) =
        shared.chain(own.map(|weight| (weight.into(), SPREADS[1]))).unzip();
    let plan_of = |numbers: &[f64]| {
        let (mut plan, (shared, own)) = (start.clone(), numbers.split_at(Concern::COUNT));
        for (unit, own) in units.iter().zip(own.chunks(Concern::COUNT)) {
            plan[*unit].weights = Some(std::array::from_fn(|index| (shared[index] + own[index]) as i8));
        }
        plan
    };
    let trials = (budget / MOST_STEPS / DRAWS as u64).max(FEWEST_TRIALS);
    for _ in 0..budget / trials / DRAWS as u64 {
        let mut draws = Vec::new();
        for _ in 0..DRAWS {
            let (seed, around) = (arena.fresh_seed(), means.iter().zip(&spreads).zip(0..));
            let draw = around.map(|((mean, spread), index)| mean + spread * bell(seed::derive(seed, index)));
            draws.push(draw.collect::<Vec<_>>());
        }
        let plans: Vec<_> = draws.iter().map(|draw| Mix::pure(plan_of(draw))).collect();
        let outcomes = arena.play(side, &plans.iter().collect::<Vec<_>>(), enemy, trials)?;
        let mut ranking: Vec<_> = draws.iter().zip(outcomes).collect();
        ranking.sort_by_cached_key(|(_, outcomes)| -outcomes.iter().copied().map(i64::from).sum::<i64>());
        for (index, (mean, spread)) in means.iter_mut().zip(&mut spreads).enumerate() {
            let steps = ranking[..BEST].iter().map(|(draw, _)| draw[index] - *mean);
            let (sum, squares) = steps.fold((0.0, 0.0), |sums, step| (sums.0 + step, sums.1 + step * step));
            *mean += sum / BEST as f64;
            *spread = KEPT * *spread + (1.0 - KEPT) * (squares / BEST as f64).sqrt();
        }
    }
    Ok(plan_of(&means))
}

/// Nearly a standard normal number: a word's ones are 64 coins. No library's logarithm has a part in it.
fn bell(random: u64) -> f64 {
    (f64::from(random.count_ones()) - 32.0) / 4.0
}

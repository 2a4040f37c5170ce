//! Finds the weights by which units score squares, by the cross-entropy method: draw some sets of weights,
//! play them on the same dice, and draw the next ones around the best.

use super::Mix;
use super::arena::{Arena, Rival};
use crate::{Result, seed};
use model::choices::{Choice, Setting, SidePlan, kinds};
use model::scenario::{Concern, Decision, PlanKey, Weights};
use model::spec::Play;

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
/// It plays one part in so many of a side's trials.
const PARTS: u64 = 6;
/// What the health that is left counts for, beside the score.
const MARGIN: f64 = 0.1;

/// The plan with weights for its smart units that move, starting from any that they have.
pub fn learn(arena: &mut Arena, Rival { side, plan: start, .. }: &Rival, enemy: &Mix) -> Result<SidePlan> {
    let (mut kinds, budget) = (kinds(arena.battle, *side), (arena.budget / PARTS).min(arena.left() / PARTS));
    kinds.retain(|(_, unit)| {
        let unit = &arena.battle.sides[*side].units[*unit];
        unit.may_move() && unit.freedom.as_ref().is_some_and(|freedom| freedom.play == Play::Smart)
    });
    if kinds.is_empty() {
        return Ok(start.clone());
    }
    let own = kinds.iter().flat_map(|(kind, _)| match start.get(&(kind.clone(), PlanKey::Weights)) {
        Some(Choice { setting: Setting::Weights(weights), .. }) => *weights,
        _ => USUAL,
    });
    let shared = [(0.0, SPREADS[0]); Concern::COUNT].into_iter();
    let (mut means, mut spreads): (Vec<f64>, Vec<f64>) =
        shared.chain(own.map(|weight| (weight.into(), SPREADS[1]))).unzip();
    let plan_of = |numbers: &[f64]| {
        let (mut plan, (shared, own)) = (start.clone(), numbers.split_at(Concern::COUNT));
        for ((kind, _), own) in kinds.iter().zip(own.chunks(Concern::COUNT)) {
            // Weights take the place of its other ways to move.
            let moving = [PlanKey::Stance, PlanKey::GoesTo, PlanKey::Formula(Decision::AdvanceIf)];
            plan.retain(|(own, key), _| own != kind || !moving.contains(key));
            let setting = Setting::Weights(std::array::from_fn(|index| (shared[index] + own[index]) as i8));
            let words =
                "picks each square by weighing the attacks that it gives against the harm that it invites"
                    .into();
            plan.insert((kind.clone(), PlanKey::Weights), Choice { setting, words });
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
        let rivals = arena.rivals(*side, draws.iter().map(|draw| plan_of(draw)).collect(), enemy);
        let mut ranking = Vec::from_iter(draws.iter().zip(arena.play(&Vec::from_iter(&rivals), trials)?));
        stats::rank(&mut ranking, |(_, it)| it.score.value + MARGIN * it.margin.value);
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

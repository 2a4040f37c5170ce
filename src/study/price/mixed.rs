//! Costs that make even fights between mixed squads cost the same, by least squares on the logarithms.

use super::fit::invert;
use super::squads::Squads;
use crate::battlefield::{Battlefield, List};
use crate::random::Random;
use crate::regression::steady;
use engine::{Control, Method, Result, parallel};
use stats::Estimate;

const FIGHTS_FOR_A_UNIT: usize = 40;
/// Many squads tell more than many trials of each.
const TRIALS: u64 = 2_000;
/// A unit that is in fewer fights keeps the cost that it has alone.
const FEWEST_FIGHTS: usize = 10;
/// How firmly a cost is tied to its first guess, in fights. It only keeps a worthless unit from sinking for ever.
const TIE: f64 = 0.02;
const STEPS: usize = 40;

/// A squad, and the enemies that make an even fight with it.
pub struct Fight {
    pub own: List,
    /// How many of each unit. The last to join counts in part.
    pub enemy: Vec<f64>,
    pub enemy_leader: Option<usize>,
}

/// One cost, with two intervals.
#[derive(Clone, Copy, Debug)]
pub struct Fitted {
    /// Where the best single cost lies.
    pub best: Estimate,
    /// That doubt, and how far the cost misses in the unit's fights.
    pub range: Estimate,
}

/// The fights that came out even.
pub fn play(
    battlefield: &Battlefield,
    ids: &[String],
    squads: &Squads,
    method: Method,
    control: &Control,
) -> Result<Vec<Fight>> {
    let units = squads.units();
    let count = if units.len() > 1 && battlefield.room() >= 4 { FIGHTS_FOR_A_UNIT * units.len() } else { 0 };
    control.steps.plan(count as u64);
    let fights = parallel::try_map(0..count, |index| {
        let method = method.part(index as u64);
        let (own, column) = squads.draw(units[index % units.len()], &mut Random::new(method.seed));
        let enemy = column.even_with(&own, (&mut battlefield.clone(), ids), method, TRIALS, control)?;
        control.steps.advance(1);
        Ok(enemy.map(|enemy| Fight { own, enemy, enemy_leader: column.leader() }))
    });
    Ok(fights?.into_iter().flatten().collect())
}

impl Fight {
    pub fn has(&self, unit: usize) -> bool {
        self.own.counts[unit] > 0 || self.enemy[unit] > 0.0
    }

    /// What each side costs.
    pub fn points(&self, costs: &[f64]) -> [f64; 2] {
        [&self.own.shares(), &self.enemy].map(|counts| counts.iter().zip(costs).map(|(a, b)| a * b).sum())
    }

    /// Each unit's share of its own side's points, and of the enemy's.
    fn shares(&self, costs: &[f64]) -> Vec<[f64; 2]> {
        let [own, enemy] = self.points(costs);
        let counts = self.own.counts.iter().zip(&self.enemy).zip(costs);
        counts.map(|((a, b), cost)| [f64::from(*a) * cost / own, b * cost / enemy]).collect()
    }

    fn miss(&self, costs: &[f64]) -> f64 {
        let [own, enemy] = self.points(costs);
        steady((own / enemy).ln())
    }
}

/// A cost for each unit that is in enough fights, starting from `guesses`. The anchor keeps its own, and each
/// unit has that of its `original`: the first that plays like it.
pub fn fit(fights: &[Fight], guesses: &[f64], originals: &[usize], anchor: usize) -> Vec<Option<Fitted>> {
    let units = guesses.len();
    let is_in =
        |unit: usize, fight: &Fight| (0..units).any(|it| originals[it] == originals[unit] && fight.has(it));
    let is_known = |unit: usize| fights.iter().filter(|fight| is_in(unit, fight)).count() >= FEWEST_FIGHTS;
    if !is_known(anchor) {
        return vec![None; units];
    }
    let is_fixed = |unit: usize| originals[unit] == originals[anchor];
    let guess = |unit: usize| guesses[if is_fixed(unit) { anchor } else { originals[unit] }];
    let costs_at =
        |logs: &[f64]| Vec::from_iter((0..units).map(|it| guess(it) * steady(logs[originals[it]].exp())));
    // Gauss-Newton steps on each cost's logarithm, counted from its guess.
    let (mut logs, mut inverse) = (vec![0.0; units], Vec::new());
    for _ in 0..STEPS {
        let costs = costs_at(&logs);
        let mut matrix = vec![vec![0.0; units]; units];
        let mut sums: Vec<_> = logs.iter().map(|log| -TIE * log).collect();
        (0..units).for_each(|unit| matrix[unit][unit] = TIE);
        for fight in fights {
            let shares = fight.shares(&costs).into_iter().enumerate();
            let slopes = shares.filter(|(unit, shares)| !is_fixed(*unit) && *shares != [0.0; 2]);
            let slopes: Vec<_> = slopes.map(|(unit, [own, enemy])| (originals[unit], own - enemy)).collect();
            let miss = fight.miss(&costs);
            for &(unit, slope) in &slopes {
                sums[unit] -= slope * miss;
                slopes.iter().for_each(|(other, other_slope)| matrix[unit][*other] += slope * other_slope);
            }
        }
        inverse = invert(matrix);
        for (log, row) in logs.iter_mut().zip(&inverse) {
            *log += 0.5 * row.iter().zip(&sums).map(|(a, b)| a * b).sum::<f64>().clamp(-1.0, 1.0);
        }
    }
    let costs = costs_at(&logs);
    let squares: Vec<_> = fights.iter().map(|fight| fight.miss(&costs).powi(2)).collect();
    let freedom = fights.len().saturating_sub(units - 1).max(1) as f64;
    let variance = squares.iter().sum::<f64>() / freedom;
    let shares: Vec<_> = fights.iter().map(|fight| fight.shares(&costs)).collect();
    let fitted = |unit: usize| {
        let twins = || (0..units).filter(move |it| originals[*it] == originals[unit]);
        let weights =
            shares.iter().map(|shares| twins().map(|it| shares[it][0] + shares[it][1]).sum::<f64>());
        let miss = weights.clone().zip(&squares).map(|(a, b)| a * b).sum::<f64>() / weights.sum::<f64>();
        let doubt = variance * inverse[originals[unit]][originals[unit]];
        let [best, range] = [doubt, doubt + miss * fights.len() as f64 / freedom].map(|variance| {
            let [low, value, high] =
                [-2.0, 0.0, 2.0].map(|by| steady(costs[unit] * (by * variance.sqrt()).exp()));
            if is_fixed(unit) { Estimate::exact(guesses[anchor]) } else { Estimate { value, low, high } }
        });
        Fitted { best, range }
    };
    (0..units).map(|unit| is_known(unit).then(|| fitted(unit))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Fights that are even at costs of 10, 25 and 4, but for a miss of this factor either way.
    fn fights(miss: f64) -> Vec<Fight> {
        let mut random = Random::new(1);
        let fight = |index: usize| {
            let own = List {
                counts: [1, 0, 0].map(|least| least + random.below(4) as i32).into(),
                ..List::default()
            };
            let points = Fight { own: own.clone(), enemy: Vec::new(), enemy_leader: None }
                .points(&[10.0, 25.0, 4.0])[0];
            let mut enemy = vec![0.0; 3];
            enemy[index % 3] =
                points / [10.0, 25.0, 4.0][index % 3] * if index % 2 == 1 { miss } else { 1.0 / miss };
            Fight { own, enemy, enemy_leader: None }
        };
        (0..300).map(fight).collect()
    }

    #[test]
    fn the_true_costs_are_found_from_bad_guesses() {
        let costs = fit(&fights(1.0), &[10.0, 8.0, 12.0], &[0, 1, 2], 0);
        for (cost, truth) in costs.iter().flatten().map(|it| it.range).zip([10.0, 25.0, 4.0]) {
            assert!((cost.value / truth - 1.0).abs() < 0.002 && cost.margin() < 0.1, "{cost:?}");
        }
    }

    #[test]
    fn many_fights_do_not_hide_how_far_the_fit_misses() {
        let Fitted { best, range: cost } = fit(&fights(1.1), &[10.0, 8.0, 12.0], &[0, 1, 2], 0)[1].unwrap();
        assert!(!best.excludes(25.0) && best.margin() < 1.0, "{best:?}");
        assert!(
            (cost.value - 25.0).abs() < 0.5 && cost.low < 25.0 / 1.1 && cost.high > 25.0 * 1.1,
            "{cost:?}"
        );
    }
}

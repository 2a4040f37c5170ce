//! Costs from their ratios, by least squares on the logarithms.

use crate::regression::steady;
use statrs::distribution::{ContinuousCDF, StudentsT};
use stats::Estimate;
use std::collections::BTreeSet;

/// What the first unit is worth in copies of the second.
pub struct Ratio {
    pub units: [usize; 2],
    pub value: f64,
    /// Of its logarithm, from sampling.
    pub variance: f64,
}

/// A cost for each of the `units` that the ratios link to the anchor.
pub fn costs(ratios: &[Ratio], units: usize, anchor: usize, cost: f64) -> Vec<Option<Estimate>> {
    let linked = linked(ratios, anchor);
    let ratios: Vec<_> = ratios.iter().filter(|ratio| linked.contains(&ratio.units[0])).collect();
    // The normal equations. A unit that is not free gets one that holds its logarithm at 0.
    let is_free = |unit: usize| unit != anchor && linked.contains(&unit);
    let (mut matrix, mut sums) = (vec![vec![0.0; units]; units], vec![0.0; units]);
    (0..units).filter(|unit| !is_free(*unit)).for_each(|unit| matrix[unit][unit] = 1.0);
    for &&Ratio { units: [a, b], value, .. } in &ratios {
        for (own, other, sign) in [(a, b, 1.0), (b, a, -1.0)].into_iter().filter(|(own, ..)| is_free(*own)) {
            matrix[own][own] += 1.0;
            matrix[own][other] -= f64::from(is_free(other));
            sums[own] += sign * steady(value.ln());
        }
    }
    let inverse = invert(matrix);
    let logs: Vec<f64> = inverse.iter().map(|row| row.iter().zip(&sums).map(|(a, b)| a * b).sum()).collect();
    let spread = spread(&ratios, &logs, linked.len() - 1);
    let estimate = |unit: usize| {
        let margin = spread * inverse[unit][unit].sqrt();
        let [low, value, high] = [-margin, 0.0, margin].map(|by| steady(cost * (logs[unit] + by).exp()));
        if unit == anchor { Estimate::exact(cost) } else { Estimate { value, low, high } }
    };
    (0..units).map(|unit| linked.contains(&unit).then(|| estimate(unit))).collect()
}

/// The 95% margin of one ratio's logarithm: how far the ratios miss the fit, and their sampling error.
fn spread(ratios: &[&Ratio], logs: &[f64], fitted: usize) -> f64 {
    let miss = |ratio: &Ratio| steady(ratio.value.ln()) - (logs[ratio.units[0]] - logs[ratio.units[1]]);
    let (count, freedom) = (ratios.len().max(1) as f64, (ratios.len() - fitted).max(1) as f64);
    let disagreement = ratios.iter().map(|ratio| miss(ratio) * miss(ratio)).sum::<f64>() / freedom;
    let sampling = ratios.iter().map(|ratio| ratio.variance).sum::<f64>() / count;
    // A pair's ratios at several sizes share its quirks, so together they count as one.
    let pairs = ratios.iter().map(|ratio| ratio.units).collect::<BTreeSet<_>>().len().max(1) as f64;
    let t = StudentsT::new(0.0, 1.0, freedom).map_or(2.0, |t| t.inverse_cdf(0.975));
    (t * 1e3).ceil() / 1e3 * ((disagreement + sampling) * count / pairs).sqrt()
}

fn linked(ratios: &[Ratio], anchor: usize) -> BTreeSet<usize> {
    let (mut linked, mut open) = (BTreeSet::from([anchor]), vec![anchor]);
    while let Some(unit) = open.pop() {
        let others = ratios.iter().filter(|ratio| ratio.units.contains(&unit)).flat_map(|ratio| ratio.units);
        open.extend(others.filter(|other| linked.insert(*other)));
    }
    linked
}

/// Gauss-Jordan elimination in place. The matrix is positive definite, so no rows need swapping.
pub fn invert(mut matrix: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    for at in 0..matrix.len() {
        let pivot = std::mem::replace(&mut matrix[at][at], 1.0);
        let scaled: Vec<_> = matrix[at].iter().map(|cell| cell / pivot).collect();
        for row in &mut matrix {
            let factor = std::mem::take(&mut row[at]);
            row.iter_mut().zip(&scaled).for_each(|(cell, scaled)| *cell -= factor * scaled);
        }
        matrix[at] = scaled;
    }
    matrix
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fit(ratios: &[(usize, usize, f64)]) -> Vec<Option<Estimate>> {
        let ratios = ratios.iter().map(|&(a, b, value)| Ratio { units: [a, b], value, variance: 0.0 });
        costs(&ratios.collect::<Vec<_>>(), 5, 1, 10.0)
    }

    #[test]
    fn ratios_that_agree_give_their_costs_and_unlinked_units_get_none() {
        let costs = fit(&[(0, 1, 2.0), (1, 2, 4.0), (0, 2, 8.0), (3, 4, 2.0)]);
        for (cost, expected) in costs.iter().flatten().zip([20.0, 10.0, 2.5]) {
            assert!((cost.value - expected).abs() < 1e-4 && cost.margin() < 1e-3, "{cost:?}");
        }
        assert_eq!(costs[3..], [None, None]);
    }

    #[test]
    fn ratios_that_disagree_share_the_miss_and_widen_the_interval() {
        let costs = fit(&[(0, 1, 2.0), (1, 2, 2.0), (0, 2, 32.0)]);
        let cost = costs[0].unwrap();
        assert!((cost.value - 40.0).abs() < 1e-3 && cost.low < 20.0 && cost.high > 80.0, "{cost:?}");
        assert_eq!(costs[1], Some(Estimate::exact(10.0)));
    }
}

//! Ridge regression on few features of many, by conjugate gradients. It is the cheap stand-in that a search asks
//! before it plays.

use rustc_hash::FxHashMap;
use std::hash::Hash;

const MOST_STEPS: usize = 400;
/// The fit stops once its error has shrunk by this factor.
const CLOSE_ENOUGH: f64 = 1e-9;

/// Each feature's value is multiplied by how large its weight is expected to be.
pub type Features<K> = Vec<(K, f64)>;

#[derive(Clone)]
pub struct Regression<K> {
    columns: FxHashMap<K, usize>,
    weights: Vec<f64>,
    /// Each is divided by its standard error.
    rows: Vec<(Features<usize>, f64)>,
}

impl<K> Default for Regression<K> {
    fn default() -> Self {
        Self { columns: FxHashMap::default(), weights: Vec::new(), rows: Vec::new() }
    }
}

impl<K: Copy + Eq + Hash> Regression<K> {
    pub fn observe(&mut self, features: &[(K, f64)], value: f64, variance: f64) {
        let error = variance.sqrt();
        let row = features.iter().map(|(key, amount)| {
            let next = self.columns.len();
            (*self.columns.entry(*key).or_insert(next), amount / error)
        });
        self.rows.push((row.collect(), value / error));
        self.weights.resize(self.columns.len(), 0.0);
    }

    /// As of the last fit.
    pub fn predict(&self, features: &[(K, f64)]) -> f64 {
        features.iter().filter_map(|(key, amount)| Some(self.weights[*self.columns.get(key)?] * amount)).sum()
    }

    pub fn fit(&mut self) {
        let mut diagonal = vec![1.0; self.weights.len()];
        let mut residual = Vec::from_iter(self.normal(&self.weights).into_iter().map(|it| -it));
        for (row, value) in &self.rows {
            for &(column, amount) in row {
                diagonal[column] += amount * amount;
                residual[column] += amount * value;
            }
        }
        let scaled =
            |residual: &[f64]| Vec::from_iter(residual.iter().zip(&diagonal).map(|(it, by)| it / by));
        let mut direction = scaled(&residual);
        let mut error = dot(&residual, &direction);
        let goal = CLOSE_ENOUGH * error;
        for _ in 0..MOST_STEPS {
            if error <= goal {
                break;
            }
            let change = self.normal(&direction);
            let step = error / dot(&direction, &change);
            self.weights.iter_mut().zip(&direction).for_each(|(weight, by)| *weight += step * by);
            residual.iter_mut().zip(&change).for_each(|(residual, by)| *residual -= step * by);
            let next = scaled(&residual);
            let kept = dot(&residual, &next) / error;
            error *= kept;
            direction
                .iter_mut()
                .zip(next)
                .for_each(|(direction, next)| *direction = next + kept * *direction);
        }
    }

    /// The left side of the normal equations, at these weights.
    fn normal(&self, weights: &[f64]) -> Vec<f64> {
        let mut sums = weights.to_vec();
        for (row, _) in &self.rows {
            let value: f64 = row.iter().map(|(column, amount)| weights[*column] * amount).sum();
            row.iter().for_each(|(column, amount)| sums[*column] += amount * value);
        }
        sums
    }
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// The log-odds of a chance, which is held a little way from 0 and 1.
pub fn logit(chance: f64) -> f64 {
    let chance = chance.clamp(0.002, 0.998);
    steady((chance / (1.0 - chance)).ln())
}

pub fn logistic(logit: f64) -> f64 {
    steady(1.0 / (1.0 + (-logit).exp()))
}

/// The variance of the log-odds of a sampled chance. Far from even, no smooth fit follows them closely.
pub fn logit_variance(chance: stats::Measure) -> f64 {
    let spread = (chance.value * (1.0 - chance.value)).max(0.002);
    (chance.variance + (chance.luck / 2.0).powi(2)) / (spread * spread)
        + 0.01
        + 0.02 * logit(chance.value).powi(2)
}

/// To seven digits, so that a platform's logarithm cannot show in a result.
pub fn steady(x: f64) -> f64 {
    format!("{x:.6e}").parse().unwrap_or(x)
}

#[test]
fn features_that_come_together_are_told_apart_and_an_unseen_one_counts_for_nothing() {
    let mut regression = Regression::default();
    for x in (0..20).map(f64::from) {
        regression.observe(&[('x', x), ('q', x * x), ('1', 1.0)], 0.5 * x - 0.1 * x * x + 2.0, 1e-4);
    }
    regression.fit();
    for (key, weight) in [('x', 0.5), ('q', -0.1), ('1', 2.0), ('z', 0.0)] {
        assert!((regression.predict(&[(key, 1.0)]) - weight).abs() < 1e-3, "{key}");
    }
}

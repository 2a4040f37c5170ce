//! Figures, from a tally or from exact odds alike.

use super::estimate::ALMOST;
use super::{Bounds, Measure, Odds, Tally};

#[derive(Clone, Debug)]
pub enum Evidence {
    Sampled(Tally),
    Exact(Odds),
}

impl Evidence {
    /// 0 for exact odds.
    pub fn trials(&self) -> u64 {
        match self {
            Self::Sampled(tally) => tally.trials,
            Self::Exact(_) => 0,
        }
    }

    /// The mean of an amount, for each of `copies`. Unless [`Measure::at_most`] gives the most that one trial
    /// can come to, that is taken to lie well above what was seen.
    pub fn mean(&self, amount: usize, copies: i32) -> Measure {
        let copies = f64::from(copies);
        match self {
            Self::Exact(odds) => Measure::exact(odds.amounts[amount] / copies, false),
            Self::Sampled(Tally { trials, amounts, .. }) => {
                let (count, moments) = (*trials as f64, amounts[amount]);
                let mean = moments.sum as f64 / count;
                let variance =
                    (moments.squares as f64 / count - mean * mean).max(0.0) / (count * copies * copies);
                let most = (20 + 4 * moments.squares / moments.sum.max(1)).min(i32::MAX as u128) as i32;
                let bounds = Bounds { least: 0, most, copies: copies as u16 };
                Measure {
                    value: mean / copies,
                    variance,
                    trials: *trials,
                    is_fraction: false,
                    bounds,
                    luck: 0.0,
                }
            }
        }
    }

    /// The same, for an amount that counts some of the copies.
    pub fn share(&self, amount: usize, copies: i32) -> Measure {
        let mean = self.mean(amount, copies);
        Measure { value: mean.value.min(1.0), is_fraction: true, ..mean }
    }

    /// How often each bin came up in a trial.
    pub fn weights(&self, histogram: usize) -> Vec<f64> {
        match self {
            Self::Exact(odds) => odds.histograms[histogram].clone(),
            Self::Sampled(tally) => {
                tally.histograms[histogram].iter().map(|n| *n as f64 / tally.trials as f64).collect()
            }
        }
    }

    /// The chance of one bin.
    pub fn chance(&self, histogram: usize, bin: usize) -> Measure {
        match self {
            Self::Exact(odds) => Measure::exact(odds.histograms[histogram][bin].min(1.0), true),
            Self::Sampled(Tally { trials, histograms, .. }) => {
                Measure::share(histograms[histogram][bin] as f64 / *trials as f64, *trials)
            }
        }
    }

    /// The mean worth of the bins, where each is worth from 0 to 1.
    pub fn fraction(&self, histogram: usize, worth: impl Fn(usize) -> f64) -> Measure {
        let (mean, falls_short) = self.average_of(histogram, |bin| Some(worth(bin)), 1.0);
        Measure { value: mean.value.min(if falls_short { ALMOST } else { 1.0 }), is_fraction: true, ..mean }
    }

    /// The mean worth of the bins that have one. It is not a number where none of them came up.
    pub fn average(&self, histogram: usize, worth: impl Fn(usize) -> Option<f64>) -> Measure {
        self.average_of(histogram, worth, 0.0).0
    }

    /// Also says whether a bin that is worth less than `most` came up.
    fn average_of(
        &self,
        histogram: usize,
        worth: impl Fn(usize) -> Option<f64>,
        most: f64,
    ) -> (Measure, bool) {
        let weights: Vec<_> = match self {
            Self::Exact(odds) => odds.histograms[histogram].clone(),
            Self::Sampled(tally) => tally.histograms[histogram].iter().map(|count| *count as f64).collect(),
        };
        let bins = weights.iter().enumerate().filter(|(_, weight)| **weight > 0.0);
        let bins = bins.filter_map(|(bin, weight)| Some((worth(bin)?, *weight)));
        let total =
            |of: &dyn Fn(f64) -> f64| bins.clone().fold(0.0, |sum, (worth, weight)| sum + of(worth) * weight);
        let count = total(&|_| 1.0);
        let value = total(&|worth| worth) / count;
        let measure = match self {
            Self::Exact(_) => Measure::exact(value, false),
            Self::Sampled(_) => {
                let variance = total(&|worth| (worth - value) * (worth - value)) / (count * count);
                let worths = (0..weights.len()).filter_map(&worth);
                let (least, most) = worths.fold((i32::MAX, i32::MIN), |(least, most), worth| {
                    (least.min(worth.floor() as i32), most.max(worth.ceil() as i32))
                });
                let bounds = Bounds { least, most, copies: 1 };
                Measure { value, variance, trials: count as u64, is_fraction: false, bounds, luck: 0.0 }
            }
        };
        (measure, bins.clone().any(|(worth, _)| worth < most))
    }
}

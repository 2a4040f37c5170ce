//! Value axes: their range, their round ticks, and how their values read.

use super::Scale;
use crate::number::{fixed, signed};
use crate::{Cell, Style};
use plotters::coord::ranged1d::{KeyPointHint, NoDefaultFormatting, Ranged, ValueFormatter};
use stats::Estimate;
use std::ops::Range;

/// The least and the greatest of some values.
#[derive(Clone, Copy)]
pub struct Extent {
    pub low: f64,
    pub high: f64,
}

impl Extent {
    /// Of those that are finite; just zero, if none is.
    pub fn of(values: impl IntoIterator<Item = f64>) -> Self {
        let finite = values.into_iter().filter(|x| x.is_finite()).map(|x| Self { low: x, high: x });
        let join = |a: Self, b: Self| Self { low: a.low.min(b.low), high: a.high.max(b.high) };
        finite.reduce(join).unwrap_or(Self { low: 0.0, high: 0.0 })
    }

    /// How far along a value lies, from 0 to 1. It is 0.5 if the extent has no width.
    pub fn fraction(self, value: f64) -> f64 {
        let fraction = (value - self.low) / (self.high - self.low);
        if fraction.is_nan() { 0.5 } else { fraction.clamp(0.0, 1.0) }
    }
}

#[derive(Clone)]
pub struct Ruler {
    pub extent: Extent,
    /// Each tick's value, and its label.
    pub ticks: Vec<(f64, String)>,
}

impl Ruler {
    /// Widens the extent to round numbers, about `steps` of them at most.
    pub fn new(scale: Scale, Extent { mut low, mut high }: Extent, steps: f64) -> Self {
        // Float noise must not push the axis a whole step further.
        const NOISE: f64 = 1e-6;
        if high - low <= 1e-12 * high.abs().max(1.0) {
            (low, high) = if low.abs() < 1e-12 { (0.0, 1.0) } else { (low.min(0.0), high.max(0.0)) };
        }
        let step = round_step((high - low) / steps.max(2.0));
        let (first, last) = ((low / step + NOISE).floor(), (high / step - NOISE).ceil());
        let extent = Extent { low: first * step, high: last * step };
        let unit = if scale == Scale::Number { 1.0 } else { 100.0 };
        let digits = (-(step * unit).log10() - NOISE).ceil().clamp(0.0, 15.0) as usize;
        let label = |value: f64| match scale {
            Scale::Chance => fixed(value * unit, digits) + "%",
            Scale::Shift => signed(value * unit, digits),
            Scale::Number => fixed(value, digits),
        };
        let values = (0..=(last - first).min(50.0) as u32).map(|n| (first + f64::from(n)) * step);
        Self { extent, ticks: values.map(|value| (value, label(value))).collect() }
    }

    /// Without ticks.
    pub fn bare(low: f64, high: f64) -> Self {
        Self { extent: Extent { low, high }, ticks: Vec::new() }
    }

    pub fn labels(&self) -> impl Iterator<Item = &String> {
        self.ticks.iter().map(|(_, label)| label)
    }
}

impl Ranged for Ruler {
    type FormatOption = NoDefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, (start, end): (i32, i32)) -> i32 {
        start + (self.extent.fraction(*value) * f64::from(end - start)).round() as i32
    }

    fn key_points<H: KeyPointHint>(&self, _: H) -> Vec<f64> {
        self.ticks.iter().map(|(value, _)| *value).collect()
    }

    fn range(&self) -> Range<f64> {
        self.extent.low..self.extent.high
    }
}

impl ValueFormatter<f64> for Ruler {
    fn format_ext(&self, value: &f64) -> String {
        self.ticks.iter().find(|(at, _)| at == value).map(|(_, label)| label.clone()).unwrap_or_default()
    }
}

/// The least of 1, 2, 5, 10, 20... and their tenths that reaches `least`.
pub fn round_step(least: f64) -> f64 {
    let power = 10f64.powf(least.log10().floor());
    [1.0, 2.0, 5.0].into_iter().find(|n| n * power >= least * 0.999_999).unwrap_or(10.0) * power
}

impl Scale {
    /// A value as a table would give it, without its margin.
    pub(super) fn label(self, value: Estimate, digits: Option<usize>) -> String {
        let cell = match self {
            Self::Chance => Cell::Chance(value),
            Self::Shift => Cell::Shift(value),
            Self::Number if value == Estimate::exact(value.value.round()) => Cell::Number(value.value),
            // Decimals would claim too much of a figure that is not known to the unit.
            Self::Number if digits.is_none() && value.margin() >= 2.0 => Cell::Number(value.value.round()),
            Self::Number => Cell::Mean(value),
        };
        cell.display(&Style { digits, margins: false, colour: false })
    }
}

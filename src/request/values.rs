//! The values of flags. Each is parsed from text and checked in one place, for clap and serde alike.

use model::limits;
use serde::Serialize;
use std::str::FromStr;

/// What a precision may be.
pub const PRECISIONS: std::ops::RangeInclusive<f64> = 0.00001..=0.5;

/// A whole number within bounds. It may be written `1_000`, `1,000` or `1e3`.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Whole<const LEAST: u64, const MOST: u64>(pub u64);

pub type Trials = Whole<1, { limits::TRIALS }>;
pub type SearchTrials = Whole<{ limits::LEAST_SEARCH }, { limits::SEARCH }>;
pub type Seed = Whole<0, { i64::MAX as u64 }>;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Precision(pub f64);

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Tolerance(pub f64);

/// The most that an army may cost.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(into = "String")]
pub struct PointsLimit(pub f64);

/// A unit whose cost is given.
#[derive(Clone, Debug, Serialize)]
#[serde(into = "String")]
pub struct Anchor {
    pub id: String,
    pub cost: f64,
}

/// `Fair=75%`
#[derive(Clone, Debug, Serialize)]
#[serde(into = "String")]
pub struct NamedChance {
    pub name: String,
    pub chance: f64,
}

impl FromStr for NamedChance {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let named = text.rsplit_once('=').and_then(|(name, chance)| {
            let chance = fraction(chance).filter(|chance| 0.0 < *chance && *chance < 1.0)?;
            Some(Self { name: name.trim().into(), chance }).filter(|it| !it.name.is_empty())
        });
        named.ok_or("give a name and a chance above 0% and below 100%, like Fair=75%")
    }
}

impl From<NamedChance> for String {
    fn from(named: NamedChance) -> Self {
        format!("{}={}", named.name, named.chance)
    }
}

impl<const LEAST: u64, const MOST: u64> FromStr for Whole<LEAST, MOST> {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let digits = text.replace(['_', ','], "");
        let float = digits.parse::<f64>().ok().filter(|x| x.fract() == 0.0 && (0.0..1e15).contains(x));
        let number = digits.parse().ok().or(float.map(|x| x as u64));
        let number = number.filter(|number| (LEAST..=MOST).contains(number));
        number.map(Self).ok_or(format!("give a whole number from {LEAST} to {MOST}"))
    }
}

impl FromStr for Precision {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let precision = text.parse().ok().filter(|precision| PRECISIONS.contains(precision));
        precision
            .map(Self)
            .ok_or("give a fraction from 0.00001 to 0.5; 0.001 is a tenth of a percentage point")
    }
}

impl FromStr for Tolerance {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let tolerance = fraction(text).filter(|number| *number >= 0.0);
        tolerance.map(Self).ok_or("give a number from 0 up; 0.02 is two percentage points")
    }
}

impl FromStr for PointsLimit {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let points = text.trim().replace('_', "").parse().ok();
        let points = points.filter(|points| (0.0..=limits::COST as f64).contains(points));
        points.map(Self).ok_or(format!("give a plain number from 0 to {}, like 1500", limits::COST))
    }
}

impl From<PointsLimit> for String {
    fn from(points: PointsLimit) -> Self {
        points.0.to_string()
    }
}

impl FromStr for Anchor {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let anchor = text.rsplit_once('=').and_then(|(id, cost)| {
            let cost = cost.trim().parse().ok().filter(|cost| (0.001..=1e9).contains(cost))?;
            Some(Self { id: id.trim().into(), cost })
        });
        anchor.ok_or("give a unit and a cost from 0.001 to 1000000000, like trooper=10")
    }
}

impl From<Anchor> for String {
    fn from(anchor: Anchor) -> Self {
        format!("{}={}", anchor.id, anchor.cost)
    }
}

/// Reads `0.6` or `60%`.
pub fn fraction(text: &str) -> Option<f64> {
    let (digits, scale) = text.trim().strip_suffix('%').map_or((text, 1.0), |digits| (digits, 100.0));
    digits.trim().parse().ok().filter(|number: &f64| number.is_finite()).map(|number| number / scale)
}

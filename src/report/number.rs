//! Figures as people read them.

use super::Cell;
use stats::Estimate;

/// Beyond this, the digits of a percentage are float noise.
const MOST_DIGITS: usize = 13;
const MISSING: &str = "n/a";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Style {
    /// Decimals. By default, one for percentages and two for means.
    pub digits: Option<usize>,
    /// Whether an estimate is followed by its margin.
    pub margins: bool,
    /// Whether the terminal format may use escape codes.
    pub colour: bool,
}

impl Default for Style {
    fn default() -> Self {
        Self { digits: None, margins: true, colour: false }
    }
}

impl Cell {
    /// The cell for people, not yet escaped for any format.
    pub fn display(&self, style: &Style) -> String {
        let digits = |default| style.digits.unwrap_or(default).min(MOST_DIGITS);
        let with_margin = |figure: String, margin: f64, digits| {
            if style.margins && margin > 0.0 && margin.is_finite() {
                format!("{figure} ± {}", fixed(margin.max(step(digits)), digits))
            } else {
                figure
            }
        };
        match self {
            Self::Empty => String::new(),
            Self::Text(text) => text.clone(),
            Self::Whole(n) => n.to_string(),
            Self::Flag(flag) => if *flag { "yes" } else { "no" }.to_owned(),
            Self::Number(value)
            | Self::Chance(Estimate { value, .. })
            | Self::Mean(Estimate { value, .. })
            | Self::Shift(Estimate { value, .. })
                if !value.is_finite() =>
            {
                MISSING.to_owned()
            }
            Self::Number(x) if style.digits.is_none() => brief(*x),
            Self::Number(x) => fixed(*x, digits(0)),
            Self::Chance(p) => {
                let (figure, digits) = (chance(*p, digits(1)), digits(1));
                // A bound such as "<0.3%" is true of the whole interval, and so needs no margin.
                let reach = |gap: f64| (100.0 * gap / step(digits) - 1e-9).ceil().max(1.0) * step(digits);
                match figure.chars().next() {
                    Some('<') => format!("<{}%", fixed(reach(p.high), digits)),
                    Some('>') => format!(">{}%", fixed(100.0 - reach(1.0 - p.low), digits)),
                    _ => with_margin(figure, 100.0 * p.margin(), digits),
                }
            }
            Self::Mean(x) => with_margin(fixed(x.value, digits(2)), x.margin(), digits(2)),
            Self::Shift(x) if *x == Estimate::exact(0.0) => "0".to_owned(),
            Self::Shift(x) => with_margin(signed(100.0 * x.value, digits(1)), 100.0 * x.margin(), digits(1)),
            Self::Marked(cell) => cell.display(style) + "†",
        }
    }
}

/// "64.5% ± 0.1"
pub fn percent(chance: Estimate) -> String {
    Cell::Chance(chance).display(&Style::default())
}

/// "+3.2 ± 0.1"
pub fn points(shift: Estimate) -> String {
    Cell::Shift(shift).display(&Style::default())
}

/// "5.27 ± 0.01"
pub fn mean(average: Estimate) -> String {
    Cell::Mean(average).display(&Style::default())
}

fn chance(p: Estimate, digits: usize) -> String {
    let (shown, step) = (round(100.0 * p.value, digits), step(digits));
    if shown <= 0.0 && p.high > 0.0 {
        format!("<{}%", fixed(step, digits))
    } else if shown >= 100.0 && p.low < 1.0 {
        format!(">{}%", fixed(100.0 - step, digits))
    } else if shown <= 0.0 || shown >= 100.0 {
        format!("{}%", fixed(shown, 0))
    } else {
        format!("{}%", fixed(shown, digits))
    }
}

fn step(digits: usize) -> f64 {
    1.0 / 10f64.powi(digits as i32)
}

/// Halves go away from zero, even those that float arithmetic has left a hair short.
fn round(x: f64, digits: usize) -> f64 {
    let scale = 10f64.powi(digits as i32);
    match (x.abs() * scale + 1e-9).round() {
        0.0 => 0.0,
        f64::INFINITY => x,
        steps => (steps / scale).copysign(x),
    }
}

pub(super) fn fixed(x: f64, digits: usize) -> String {
    format!("{:.digits$}", round(x, digits))
}

pub(super) fn signed(x: f64, digits: usize) -> String {
    format!("{}{}", if round(x, digits) > 0.0 { "+" } else { "" }, fixed(x, digits))
}

/// Two decimals or three significant digits, whichever says more, without trailing zeros.
pub(super) fn brief(x: f64) -> String {
    let digits = (2.0 - x.abs().log10().floor()).clamp(2.0, MOST_DIGITS as f64);
    round(x, digits as usize).to_string()
}

#[cfg(test)]
mod tests {
    use super::*;
    use model::thousands;

    fn near(value: f64, margin: f64) -> Estimate {
        Estimate { value, low: value - margin, high: value + margin }
    }

    #[test]
    fn only_a_certainty_reads_as_one() {
        let exact = |p| percent(Estimate::exact(p));
        assert_eq!([0.0, 1e-9, 4095.0 / 4096.0, 1.0].map(exact), ["0%", "<0.1%", ">99.9%", "100%"]);
        assert_eq!(percent(Estimate { value: 1.0, low: 0.999996, high: 1.0 }), ">99.9%");
        assert_eq!(percent(Estimate { value: 0.0, low: 0.0, high: 0.037 }), "<3.7%");
        assert_eq!(percent(Estimate { value: 1.0, low: 0.99808, high: 1.0 }), ">99.8%");
        assert_eq!(percent(Estimate { value: 0.9996, low: 0.9979, high: 0.9999 }), ">99.7%");
        let bare = Style { margins: false, ..Style::default() };
        assert_eq!(Cell::Chance(Estimate { value: 0.0, low: 0.0, high: 0.0019 }).display(&bare), "<0.2%");
        let whole = Style { digits: Some(0), ..Style::default() };
        assert_eq!(Cell::Chance(Estimate::exact(0.996)).display(&whole), ">99%");
    }

    #[test]
    fn halves_round_up() {
        assert_eq!([6.25, 6.249999999999, 6.2499, -6.25].map(|x| fixed(x, 1)), ["6.3", "6.3", "6.2", "-6.3"]);
        assert_eq!(mean(Estimate::exact(1.005)), "1.01");
    }

    #[test]
    fn a_margin_is_never_zero() {
        assert_eq!(percent(near(0.6447, 0.00001)), "64.5% ± 0.1");
        assert_eq!(mean(near(5.0, 0.0001)), "5.00 ± 0.01");
    }

    #[test]
    fn shifts_are_signed_unless_they_round_to_nothing() {
        assert_eq!(points(near(0.032, 0.001)), "+3.2 ± 0.1");
        assert_eq!(points(near(-0.0001, 0.001)), "0.0 ± 0.1");
        assert_eq!(points(Estimate::exact(-0.0)), "0");
    }

    #[test]
    fn other_numbers() {
        assert_eq!([0, 999, 1_000_050].map(thousands), ["0", "999", "1,000,050"]);
        assert_eq!([0.0, 4.0, 0.1 + 0.2, 0.0012345].map(brief), ["0", "4", "0.3", "0.00123"]);
        assert_eq!(percent(Estimate::exact(f64::NAN)), "n/a");
        assert_eq!(Cell::from(u64::MAX).display(&Style::default()), u64::MAX.to_string());
    }
}

/// A value, and the bounds of its 95% interval. All three are equal where the value is exact.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    pub fn exact(value: f64) -> Self {
        Self { value, low: value, high: value }
    }

    /// How far the interval reaches from the value, on its longer side.
    pub fn margin(self) -> f64 {
        (self.high - self.value).max(self.value - self.low)
    }
}

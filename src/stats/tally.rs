//! What trials add up to: amounts, and counts in the bins of histograms.

/// How many amounts there are, and how many bins each histogram has.
#[derive(Clone, Debug)]
pub struct Layout {
    pub amounts: usize,
    pub histograms: Vec<usize>,
}

/// Takes down the results of one trial.
pub trait Record {
    /// Adds to this trial's total of an amount.
    fn add(&mut self, amount: usize, by: i32);

    fn count_times(&mut self, histogram: usize, bin: usize, times: u32);

    #[inline(always)]
    fn count(&mut self, histogram: usize, bin: usize) {
        self.count_times(histogram, bin, 1);
    }
}

/// The sum of an amount over the trials, and of its squares.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Moments {
    pub sum: u128,
    pub squares: u128,
}

/// Whole numbers only, so that the order in which tallies merge cannot show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tally {
    pub trials: u64,
    pub amounts: Vec<Moments>,
    pub histograms: Vec<Vec<u64>>,
}

/// What a tally would come to for each trial, in the long run.
#[derive(Clone, Debug)]
pub struct Odds {
    pub amounts: Vec<f64>,
    pub histograms: Vec<Vec<f64>>,
}

impl Moments {
    #[inline(always)]
    pub fn add(&mut self, sum: u64, squares: u64) {
        self.sum += u128::from(sum);
        self.squares += u128::from(squares);
    }

    #[inline(always)]
    pub fn add_one(&mut self, value: i32) {
        let value = u64::from(value.unsigned_abs());
        self.add(value, value * value);
    }
}

impl Tally {
    pub fn new(layout: &Layout) -> Self {
        let histograms = layout.histograms.iter().map(|bins| vec![0; *bins]).collect();
        Self { trials: 0, amounts: vec![Moments::default(); layout.amounts], histograms }
    }

    pub fn merge(mut self, other: &Self) -> Self {
        self.trials += other.trials;
        for (moments, other) in self.amounts.iter_mut().zip(&other.amounts) {
            *moments = Moments { sum: moments.sum + other.sum, squares: moments.squares + other.squares };
        }
        for (bins, other) in self.histograms.iter_mut().zip(&other.histograms) {
            bins.iter_mut().zip(other).for_each(|(count, other)| *count += other);
        }
        self
    }
}

impl Odds {
    pub fn add(&mut self, other: &Self, weight: f64) {
        let own = self.amounts.iter_mut().chain(self.histograms.iter_mut().flatten());
        own.zip(other.amounts.iter().chain(other.histograms.iter().flatten()))
            .for_each(|(own, other)| *own += weight * other);
    }

    pub fn new(layout: &Layout) -> Self {
        let histograms = layout.histograms.iter().map(|bins| vec![0.0; *bins]).collect();
        Self { amounts: vec![0.0; layout.amounts], histograms }
    }
}

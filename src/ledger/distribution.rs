use stats::Measure;

/// For each subject, a figure at each of some whole numbers.
#[derive(Clone, Debug)]
pub struct Distribution {
    pub name: &'static str,
    /// What the numbers count.
    pub over: &'static str,
    pub numbers: Vec<i32>,
    pub series: Vec<(String, Vec<Measure>)>,
}

impl Distribution {
    /// Leaves off the numbers at the end that never come up.
    pub(crate) fn trimmed(mut self) -> Self {
        let last = |measures: &[Measure]| measures.iter().rposition(|measure| measure.value > 0.0);
        let length =
            self.series.iter().filter_map(|(_, measures)| last(measures)).max().map_or(0, |last| last + 1);
        self.numbers.truncate(length);
        self.series.iter_mut().for_each(|(_, measures)| measures.truncate(length));
        self
    }
}

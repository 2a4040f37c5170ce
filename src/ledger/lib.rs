//! What is counted in each kind of game, and the figures that follow from the counts. All engines
//! fill in the same layout.

pub mod battle;
pub mod campaign;
mod check;
mod distribution;
pub mod heat;
pub mod infiltration;

pub use distribution::Distribution;
pub use heat::Heat;
use rules::Game;
use stats::{Evidence, Layout, Measure, Record};

/// A figure's metric, subject and measure.
pub type Row = (&'static str, String, Measure);

/// The histogram, in every layout, of the ways to end: a bin for each of them in each round.
pub const ENDS: usize = 0;

pub trait Ledger: Game {
    /// The figures of the ways to end.
    const ENDINGS: &[&str];

    /// What a trace keeps of the state at each event.
    type Snapshot;

    fn snapshot(&self, state: &Self::State, event: &Self::Event) -> Self::Snapshot;

    fn layout(&self) -> Layout;

    /// What a step or a state costs, against those of a small game.
    fn weight(&self) -> i64 {
        1
    }

    /// An index into [`Self::ENDINGS`].
    fn ending(state: &Self::State) -> usize;

    fn record_event(&self, _state: &Self::State, _event: &Self::Event, _record: &mut impl Record) {}

    fn record_round(&self, _state: &Self::State, _round: i32, _record: &mut impl Record) {}

    fn record_end(&self, state: &Self::State, round: i32, record: &mut impl Record);

    fn main_figure(evidence: &Evidence) -> Measure;

    fn figures(&self, evidence: &Evidence) -> Vec<Row>;

    fn distributions(&self, evidence: &Evidence) -> Vec<Distribution>;

    fn heat(&self, _evidence: &Evidence) -> Vec<Heat> {
        Vec::new()
    }

    #[inline(always)]
    fn end_bin(round: i32, ending: usize) -> usize {
        (round.max(1) as usize - 1) * Self::ENDINGS.len() + ending
    }

    fn chance_of(evidence: &Evidence, ending: usize) -> Measure {
        evidence.fraction(ENDS, |bin| f64::from(bin % Self::ENDINGS.len() == ending))
    }

    fn mean_rounds(evidence: &Evidence) -> Measure {
        evidence.average(ENDS, |bin| Some((bin / Self::ENDINGS.len() + 1) as f64))
    }

    /// The chance of each way to end in each round.
    fn rounds(&self, evidence: &Evidence) -> Distribution {
        let numbers: Vec<_> = (1..=self.max_rounds()).collect();
        let series = Self::ENDINGS.iter().enumerate().map(|(ending, name)| {
            (
                name.to_string(),
                numbers.iter().map(|round| evidence.chance(ENDS, Self::end_bin(*round, ending))).collect(),
            )
        });
        Distribution { name: "rounds", over: "round", series: series.collect(), numbers }.trimmed()
    }
}

/// The chances of a histogram's first `length` bins, of which it may have only `bins`.
fn chances(
    evidence: &Evidence,
    histogram: usize,
    bins: std::ops::Range<usize>,
    length: usize,
) -> Vec<Measure> {
    let chances = bins.map(|bin| evidence.chance(histogram, bin));
    chances.chain(std::iter::repeat(Measure::exact(0.0, true))).take(length).collect()
}

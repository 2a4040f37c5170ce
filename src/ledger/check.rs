use super::{ENDS, Ledger, Row, chances};
use crate::Distribution;
use model::scenario::Check;
use model::spec::Sixes;
use rules::check::{Outcome, Rolled};
use stats::{Evidence, Layout, Measure, Record};

/// Each is an amount, and the histogram after its number.
const SUCCESSES: usize = 0;
const NET_HITS: usize = 1;
/// An amount only.
const GLITCH: usize = 2;

fn most_successes(check: &Check) -> i32 {
    match check.dice.sixes {
        Sixes::Explode if check.roll.pool.dice > 0 => bins(check) as i32,
        Sixes::Double => 2 * check.roll.pool.dice,
        _ => check.roll.pool.dice,
    }
}

/// Past the last bin lies less than 1e-20, even where dice explode.
fn bins(check: &Check) -> usize {
    2 * check.roll.pool.dice as usize + 40
}

impl Ledger for Check {
    const ENDINGS: &[&str] = &["enhanced_success", "basic_success", "partial_failure", "critical_failure"];

    type Snapshot = Option<Rolled>;

    fn snapshot(&self, state: &Option<Rolled>, _: &Self::Event) -> Option<Rolled> {
        *state
    }

    fn layout(&self) -> Layout {
        Layout { amounts: 3, histograms: vec![Self::ENDINGS.len(), bins(self), bins(self)] }
    }

    fn ending(state: &Option<Rolled>) -> usize {
        state.map_or(0, |rolled| rolled.outcome as usize)
    }

    #[inline(always)]
    fn record_end(&self, state: &Option<Rolled>, _: i32, record: &mut impl Record) {
        let Some(rolled) = state else { return };
        record.count(ENDS, rolled.outcome as usize);
        record.add(GLITCH, rolled.glitched.into());
        for (amount, value) in [(SUCCESSES, rolled.successes), (NET_HITS, rolled.net_hits)] {
            record.add(amount, value);
            record.count(1 + amount, (value as usize).min(bins(self) - 1));
        }
    }

    fn main_figure(evidence: &Evidence) -> Measure {
        evidence.fraction(ENDS, |bin| f64::from(bin <= Outcome::BasicSuccess as usize))
    }

    fn figures(&self, evidence: &Evidence) -> Vec<Row> {
        let outcomes =
            Self::ENDINGS.iter().enumerate().map(|(ending, name)| (*name, Self::chance_of(evidence, ending)));
        let means = [("successes", SUCCESSES), ("net_hits", NET_HITS)].map(|(name, amount)| {
            (name, evidence.mean(amount, 1).at_most(self.roll.counted(most_successes(self))))
        });
        let all = [("success", Self::main_figure(evidence))]
            .into_iter()
            .chain(outcomes)
            .chain(means)
            .chain([("glitch", evidence.share(GLITCH, 1))]);
        all.map(|(metric, measure)| (metric, String::new(), measure)).collect()
    }

    fn distributions(&self, evidence: &Evidence) -> Vec<Distribution> {
        let series = [("successes", SUCCESSES), ("net_hits", NET_HITS)]
            .map(|(name, amount)| (name.into(), chances(evidence, 1 + amount, 0..bins(self), bins(self))));
        let numbers = (0..bins(self) as i32).collect();
        vec![Distribution { name: "successes", over: "count", numbers, series: series.into() }.trimmed()]
    }
}

//! Every figure of some scenarios, before and after a change.

use super::{Case, Difference, Variant, play_all};
use crate::engine::{Control, Figure, Result};

/// One figure. A unit that only one version fields has no difference.
#[derive(Clone, Debug)]
pub struct Comparison {
    pub metric: &'static str,
    pub subject: String,
    pub before: Option<f64>,
    pub after: Option<f64>,
    pub difference: Option<Difference>,
}

/// The figures of each case, against those of its variant.
pub fn compare(cases: &[Case], variants: &[Variant], control: &Control) -> Result<Vec<Vec<Comparison>>> {
    let pairs = cases.iter().zip(variants);
    let runs = pairs.clone().flat_map(|(case, variant)| [(&case.scenario, case.method()), variant.run()]);
    let played = play_all(runs, control)?;
    let compared = pairs.zip(played.chunks(2)).map(|((case, variant), played)| {
        let new = played[1].iter().filter(|figure| Figure::named(&played[0], &figure.name()).is_none());
        let compare = |figure: &Figure| {
            let untouched = variant.plays_like(case, &figure.name());
            let [before, after] = [0, 1].map(|version| Figure::named(&played[version], &figure.name()));
            Comparison {
                metric: figure.metric,
                subject: figure.subject.clone(),
                before: before.map(|figure| figure.measure.value),
                after: after.map(|figure| figure.measure.value),
                difference: before
                    .zip(after)
                    .map(|(before, after)| Difference::new(before, after, untouched)),
            }
        };
        played[0].iter().chain(new).map(compare).collect()
    });
    Ok(compared.collect())
}

impl Comparison {
    pub fn is(&self, name: &str) -> bool {
        name.split_once('.').unwrap_or((name, "")) == (self.metric, &self.subject)
    }
}

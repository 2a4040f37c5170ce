//! Point costs, fitted to how many of one unit it takes to match some of another.

mod even;
mod fit;

pub use even::Even;

use super::battlefield::Outcome;
use super::{Battlefield, Context, Roster};
use crate::engine::{Control, Effort, Method, Result, derive_seed};
use crate::model::{Diagnostic, Place, did_you_mean};
use crate::request::{self, Anchor};
use crate::stats::{Estimate, Measure};
use fit::Ratio;
use rayon::prelude::*;

pub const MOST_UNITS: usize = 100;

/// How many of the stronger unit are fielded.
pub const COUNTS: [i32; 3] = [1, 3, 6];

/// More would only sharpen what the matchups' disagreement blurs far more, and battles are up to 66 strong.
const TRIALS: u64 = 20_000;

/// Units are numbered as they were given.
pub struct Prices {
    /// The unit whose cost was given.
    pub anchor: usize,
    /// A unit that no chain of even fights links to the anchor has none.
    pub costs: Vec<Option<Estimate>>,
    pub matchups: Vec<Matchup>,
    /// A fight at equal points for each pair that has prices, unless it would take too many units.
    pub checks: Vec<Check>,
    /// The largest force that was tried.
    pub most: i32,
}

pub struct Matchup {
    pub stronger: usize,
    pub count: i32,
    pub other: usize,
    pub even: Even,
}

pub struct Check {
    /// Each unit and how many of it, the dearer first.
    pub forces: [(usize, i32); 2],
    /// The dearer unit's.
    pub score: Measure,
    pub out_of_rounds: Measure,
}

pub fn run(request: &request::Price, context: &mut Context) -> Result<(Roster, Prices)> {
    let request::Price { file, anchor: Anchor { id, cost }, units, options } = request;
    let wanted: Vec<_> = units.iter().chain((!units.is_empty()).then_some(id)).cloned().collect();
    let mut roster = Roster::load(context, file, &wanted, MOST_UNITS, options)?;
    let Some(anchor) = roster.ids.iter().position(|other| other == id) else {
        let help = did_you_mean(id, roster.ids.iter().map(String::as_str));
        return Err(
            Diagnostic::error(&Place::named("--anchor"), format!("there is no unit `{id}`"), help).into()
        );
    };
    if let (Effort::Trials(trials), None) = (&mut roster.battlefield.method.effort, options.trials) {
        *trials = TRIALS.min(*trials);
    }
    let prices = Prices::find(&roster.battlefield, &roster.ids, anchor, *cost, context.control)?;
    Ok((roster, prices))
}

impl Prices {
    /// The unit numbered `anchor` is to have this `cost`.
    pub fn find(
        battlefield: &Battlefield,
        ids: &[String],
        anchor: usize,
        cost: f64,
        control: &Control,
    ) -> Result<Self> {
        let pairs: Vec<_> = (0..ids.len()).flat_map(|a| (a + 1..ids.len()).map(move |b| [a, b])).collect();
        let most = even::most_opponents(battlefield);
        let counts: Vec<_> = COUNTS.into_iter().filter(|count| *count <= most).collect();
        control.steps.plan((pairs.len() * (counts.len() + 1)) as u64);
        let method = |stage: u64, [a, b]: [usize; 2]| {
            let seed = derive_seed(derive_seed(battlefield.method.seed, stage), (a * MOST_UNITS + b) as u64);
            Method { seed, ..battlefield.method }
        };
        let matchups = pairs.par_iter().with_max_len(1).map(|&[a, b]| {
            let duel = battlefield.clone().score([(&ids[a], 1), (&ids[b], 1)], method(0, [a, b]), control)?;
            let [stronger, other] = if duel.score.value >= 0.5 { [a, b] } else { [b, a] };
            let matchups = counts.par_iter().map(|&count| {
                let method = method(count as u64, [a, b]);
                let even = even::find(
                    &mut battlefield.clone(),
                    (&ids[stronger], count),
                    &ids[other],
                    method,
                    control,
                )?;
                control.steps.advance(1);
                Ok(Matchup { stronger, count, other, even })
            });
            matchups.collect::<Result<Vec<_>>>()
        });
        let matchups: Vec<_> = matchups.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect();
        let ratios: Vec<_> = matchups.iter().filter_map(Matchup::ratio).collect();
        let costs = fit::costs(&ratios, ids.len(), anchor, cost);
        let checks = pairs.par_iter().with_max_len(1).filter_map(|&pair| {
            let check = equal_points(pair, &costs, most).map(|forces| {
                let named = forces.map(|(unit, count)| (ids[unit].as_str(), count));
                let Outcome { score, out_of_rounds } =
                    battlefield.clone().score(named, method(u64::MAX, pair), control)?;
                Ok(Check { forces, score, out_of_rounds })
            });
            control.steps.advance(1);
            check
        });
        Ok(Self { anchor, checks: checks.collect::<Result<_>>()?, costs, matchups, most })
    }

    /// How many of the other unit cost as much as the stronger force.
    pub fn affordable(&self, matchup: &Matchup) -> Option<f64> {
        Some(
            f64::from(matchup.count) * self.costs[matchup.stronger]?.value / self.costs[matchup.other]?.value,
        )
    }
}

impl Matchup {
    fn ratio(&self) -> Option<Ratio> {
        let Even::At { count, variance } = self.even else { return None };
        let (value, variance) = (count / f64::from(self.count), variance / (count * count));
        Some(Ratio { units: [self.stronger, self.other], value, variance })
    }
}

/// The forces of about the same cost: three to six of the dearer unit, or fewer where the other's would be too many.
fn equal_points([a, b]: [usize; 2], costs: &[Option<Estimate>], most: i32) -> Option<[(usize, i32); 2]> {
    let ratio = costs[a]?.value / costs[b]?.value;
    let (dearer, cheaper, ratio) = if ratio >= 1.0 { (a, b, ratio) } else { (b, a, 1.0 / ratio) };
    let opponents = |count: i32| f64::from(count) * ratio;
    let mismatch = |count: &i32| (opponents(*count).round() / opponents(*count) - 1.0).abs();
    let count = [3..=6, 1..=2].into_iter().find_map(|counts| {
        let counts = counts.filter(|count| opponents(*count).round() <= f64::from(most));
        counts.min_by(|a, b| mismatch(a).total_cmp(&mismatch(b)))
    })?;
    Some([(dearer, count), (cheaper, opponents(count).round() as i32)])
}

//! What each unit should cost: first among its own kind, and from there in mixed squads.

use super::even::{self, Even};
use super::fit::{self, Ratio};
use super::mixed::{self, Fight, Fitted};
use super::squads::Squads;
use crate::Outcome;
use crate::battlefield::{Battlefield, List};
use crate::fingerprint::fingerprint;
use engine::{Control, Method, Result, Stream, parallel};
use model::limits;
use model::spec::Tactic;
use stats::{Estimate, Measure};

/// How many of the stronger unit are fielded.
const COUNTS: [i32; 3] = [1, 3, 6];

/// Units are numbered as they were given.
pub struct Prices {
    /// The unit whose cost was given.
    pub anchor: usize,
    /// Each with the range that its fights call for. A unit that has too few even fights has none.
    pub costs: Vec<Option<Estimate>>,
    /// The same, with only the doubt about the best single cost.
    pub best: Vec<Option<Estimate>>,
    /// From the matchups, in which each side has one kind of unit.
    pub alone: Vec<Option<Estimate>>,
    pub matchups: Vec<Matchup>,
    pub fights: Vec<Fight>,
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

impl Prices {
    /// The unit numbered `anchor` is to have this `cost`. There are no checks yet.
    pub fn find(
        battlefield: &Battlefield,
        ids: &[String],
        (anchor, cost): (usize, f64),
        show_alone: &dyn Fn(&[Option<Estimate>]),
        control: &Control,
    ) -> Result<Self> {
        let pairs = pairs(ids.len());
        let most = even::most_opponents(battlefield);
        let counts: Vec<_> = COUNTS.into_iter().filter(|count| *count <= most).collect();
        control.steps.plan((pairs.len() * counts.len()) as u64);
        let method = |count: u64, pair| of_pair(battlefield.method.part(count), pair);
        let matchups = parallel::try_map(&pairs, |&[a, b]| {
            let duel = battlefield.clone().score([(&ids[a], 1), (&ids[b], 1)], method(0, [a, b]), control)?;
            let [stronger, other] = if duel.score.value >= 0.5 { [a, b] } else { [b, a] };
            parallel::try_map(counts.iter(), |&count| {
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
            })
        });
        let matchups: Vec<_> = matchups?.into_iter().flatten().collect();
        let ratios: Vec<_> = matchups.iter().filter_map(Matchup::ratio).collect();
        let alone = fit::costs(&ratios, ids.len(), anchor, cost);
        show_alone(&alone);
        let guesses = guesses(&alone, &matchups);
        let squads = Squads::new(battlefield, ids, guesses.clone());
        let mut fights =
            mixed::play(battlefield, ids, &squads, battlefield.method.stream(Stream::MixedSquads), control)?;
        let originals =
            if fights.is_empty() { (0..ids.len()).collect() } else { originals(battlefield, ids)? };
        let guesses: Vec<_> = guesses.into_iter().map(|guess| guess.unwrap_or(cost)).collect();
        let fitted = mixed::fit(&fights, &guesses, &originals, anchor);
        let [costs, best] = [|it: Fitted| it.range, |it: Fitted| it.best].map(|interval| {
            Vec::from_iter(fitted.iter().zip(&alone).map(|(fitted, alone)| fitted.map(interval).or(*alone)))
        });
        let is_costed = |fight: &Fight| (0..ids.len()).all(|unit| costs[unit].is_some() || !fight.has(unit));
        fights.retain(|fight| fitted[anchor].is_some() && is_costed(fight));
        Ok(Self { anchor, costs, best, alone, matchups, fights, checks: Vec::new(), most })
    }

    pub fn check(&mut self, battlefield: &Battlefield, ids: &[String], control: &Control) -> Result<()> {
        let pairs = pairs(ids.len());
        let method = battlefield.method.stream(Stream::EqualPoints);
        control.steps.plan(pairs.len() as u64);
        let checks = parallel::map(&pairs, |&pair| {
            let check = equal_points(pair, &self.costs, self.most).map(|forces| {
                let named = forces.map(|(unit, count)| (ids[unit].as_str(), count));
                let Outcome { score, out_of_rounds } =
                    battlefield.clone().score(named, of_pair(method, pair), control)?;
                Ok(Check { forces, score, out_of_rounds })
            });
            control.steps.advance(1);
            check
        });
        self.checks = checks.into_iter().flatten().collect::<Result<_>>()?;
        Ok(())
    }

    /// Each mixed fight, with what its sides cost.
    pub fn costed_fights(&self) -> Vec<(&Fight, [f64; 2])> {
        let costs: Vec<_> = self.costs.iter().map(|cost| cost.unwrap_or_default().value).collect();
        self.fights.iter().map(|fight| (fight, fight.points(&costs))).collect()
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

fn pairs(units: usize) -> Vec<[usize; 2]> {
    (0..units).flat_map(|a| (a + 1..units).map(move |b| [a, b])).collect()
}

fn of_pair(method: Method, [a, b]: [usize; 2]) -> Method {
    method.part((a * limits::PRICED_UNITS + b) as u64)
}

/// A unit that cannot fight alone may still help others, so it joins the squads as one of the cheapest. One
/// that is too strong for any number of another does not.
fn guesses(alone: &[Option<Estimate>], matchups: &[Matchup]) -> Vec<Option<f64>> {
    let cheapest = alone.iter().flatten().map(|cost| cost.value).reduce(f64::min);
    let is_giant = |unit: usize| matchups.iter().any(|it| it.stronger == unit && it.even == Even::TooMany);
    let guesses = alone.iter().enumerate();
    guesses.map(|(unit, cost)| cost.map(|cost| cost.value).or(cheapest.filter(|_| !is_giant(unit)))).collect()
}

/// For each unit, the first that plays like it against every other, so that twins get one cost.
fn originals(battlefield: &Battlefield, ids: &[String]) -> model::Result<Vec<usize>> {
    let mut battlefield = battlefield.clone();
    let mut prints = Vec::new();
    for own in 0..ids.len() {
        let pair = |unit: usize| Vec::from_iter((0..ids.len()).map(|it| 2 * i32::from(it == unit)));
        let (spec, unit) = (&battlefield.spec, &battlefield.spec.units.0[&ids[own]]);
        let (leader, traits) =
            (spec.may_lead(unit).then_some(own), (spec.may_follow(unit), unit.tags.clone(), unit.most));
        let list = List { counts: pair(own), leader, tactic: Tactic::ORDERS[usize::from(leader.is_some())] };
        let others = (0..ids.len()).map(|other| List { counts: pair(other), ..List::default() });
        let battles = others.map(|other| battlefield.list_battle(ids, [&list, &other]));
        prints.push(fingerprint(&(battles.collect::<model::Result<Vec<_>>>()?, traits)));
    }
    Ok(prints.iter().map(|print| prints.iter().position(|other| other == print).unwrap_or(0)).collect())
}

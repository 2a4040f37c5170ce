//! Plans in a study of too many battles to search in each. The study screens under plans that all its battles share,
//! and its finalists are played again, each with a search of its own.

use super::outcome::Outcome;
use engine::equilibrium::Equilibrium;
use engine::{Control, Method, Planned, Result, Stream, parallel};
use model::Spec;
use model::choices::SidePlan;
use model::spec::{Direction, Play};
use request::Options;
use stats::Measure;

/// All battles together get about so many usual searches, but none less than one part in `MOST_PARTS` of one.
const SEARCHES: usize = 4;
const MOST_PARTS: usize = 20;
/// The plans of a screening need not be the last word.
const SCREENING_PARTS: u64 = 4;
/// A score that moves by no more has held.
const SLIGHT: f64 = 0.02;
/// More would be lost in the luck of the search.
const TRIALS: u64 = 20_000;
/// The finalists that each meet all others.
pub const MOST_RIVALS: usize = 8;

pub struct Finalist<T> {
    /// As the screening found it.
    pub entry: T,
    pub replayed: Outcome,
    /// Where both players choose, its share of the mix. Its score is then against that mix.
    pub weight: Option<f64>,
}

/// The spec for so many battles of finalists.
pub fn direct(spec: &mut Spec, battles: usize) {
    let search_parts = Some(battles.div_ceil(SEARCHES).clamp(1, MOST_PARTS) as u64);
    spec.direction = Direction { search_parts, ..Direction::default() };
}

/// What sensible play finds for a scenario as it stands: for its battle, or for each stage.
pub fn sensible_plans(spec: &Spec, control: &Control) -> Result<Vec<[SidePlan; 2]>> {
    let mut spec = spec.clone();
    spec.direction =
        Direction { forgoes_smart: true, search_parts: Some(SCREENING_PARTS), ..Direction::default() };
    Ok(Planned::new(&spec.resolve_main()?, spec.seed, false, control)?.most_played())
}

/// Has all the battles that are made of a spec follow these plans.
pub fn screen(spec: &mut Spec, plans: Vec<[SidePlan; 2]>) {
    spec.direction = Direction { forgoes_smart: true, plans: Some(plans.into()), ..Direction::default() };
}

/// Whether the finalists are worth telling of: a side is smart, or plans of its own have moved a score.
pub fn matter<T>(finalists: &[Finalist<T>], plays: [Play; 2], screened: impl Fn(&T) -> Measure) -> bool {
    let has_moved = |it: &Finalist<T>| {
        let shift = it.replayed.score.estimate().minus(screened(&it.entry).estimate());
        shift.value.abs() > SLIGHT && shift.excludes(0.0)
    };
    plays.contains(&Play::Smart) || finalists.iter().any(has_moved)
}

/// The method of the finals, given that of the screening.
pub fn method(screening: Method, options: &Options) -> Method {
    let method = screening.stream(Stream::Finals);
    if options.trials.is_none() && options.precision().is_none() { method.at_most(TRIALS) } else { method }
}

/// The best first. `play` is given a stream of trials for each.
pub fn rank<T: Send>(
    entries: Vec<T>,
    play: impl Fn(&T, u64) -> Result<Outcome> + Sync,
    control: &Control,
) -> Result<Vec<Finalist<T>>> {
    control.steps.plan(entries.len() as u64);
    let finalists = parallel::try_map(entries.into_iter().enumerate(), |(stream, entry)| {
        let replayed = play(&entry, stream as u64).inspect(|_| control.steps.advance(1))?;
        Ok(Finalist { entry, replayed, weight: None })
    });
    finalists.map(sorted)
}

/// Each against each, the most played first. `play` gives the outcome for the first of a pair.
pub fn tournament<T: Sync>(
    entries: Vec<T>,
    play: impl Fn([&T; 2], u64) -> Result<Outcome> + Sync,
    control: &Control,
) -> Result<Vec<Finalist<T>>> {
    let count = entries.len();
    // A mirror match is played too, since it may be a standoff.
    let pairs = Vec::from_iter((0..count).flat_map(|a| (a..count).map(move |b| [a, b])));
    let played = rank(pairs, |pair, stream| play(pair.map(|at| &entries[at]), stream), control)?;
    let mut outcomes = vec![vec![Outcome::default(); count]; count];
    for Finalist { entry: [a, b], replayed, .. } in played {
        let score = if a == b { Measure::exact(0.5, true) } else { replayed.score };
        outcomes[b][a] = Outcome { score: score.complement(), ..replayed };
        outcomes[a][b] = Outcome { score, ..replayed };
    }
    let scores: Vec<Vec<_>> = outcomes.iter().map(|row| row.iter().map(|it| it.score).collect()).collect();
    let weights = Equilibrium::solve(&scores)?.weights;
    let finalists = entries.into_iter().zip(outcomes).zip(&weights).map(|((entry, row), weight)| {
        let against_mix = weights.iter().copied().zip(row).filter(|(weight, _)| *weight > 0.0);
        Finalist { entry, replayed: Outcome::blend(&Vec::from_iter(against_mix)), weight: Some(*weight) }
    });
    Ok(sorted(finalists.collect()))
}

/// The pairs of a tournament.
pub fn pairs(entries: usize) -> usize {
    entries * (entries + 1) / 2
}

fn sorted<T>(mut finalists: Vec<Finalist<T>>) -> Vec<Finalist<T>> {
    let weight = |it: &Finalist<T>| it.weight.unwrap_or(0.0);
    stats::rank(&mut finalists, |it| it.replayed.score.value);
    stats::rank(&mut finalists, weight);
    finalists
}

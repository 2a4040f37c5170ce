//! Judges points against their goals, and ranks them. Every point is played, since a figure need not move one way,
//! but only the close ones for long.

use super::space::Size;
use crate::verdict::{Claim, examine, expects_draws};
use crate::{Case, Goal, Reading, Variant, Verdict};
use engine::{Control, Result, Stream};

/// Points that this many trials cannot tell apart are as good as each other. Only a verdict is worth more.
const FOR_A_RANKING: u64 = 1_000_000;

#[derive(Clone, Debug)]
pub struct Candidate {
    /// Its number in the grid.
    pub point: usize,
    /// For each case, one for each of its goals.
    pub readings: Vec<Reading>,
    /// How far each figure lies outside its goal, in widths of that goal, largest first.
    pub misses: Vec<f64>,
    pub size: Size,
    /// What its own changes made illegal.
    pub breach: Option<String>,
    /// It cannot be played.
    pub is_gap: bool,
    confirmed: bool,
}

#[derive(Clone, Debug)]
pub struct Tuning {
    /// Best first.
    pub candidates: Vec<Candidate>,
    /// The goals of all cases, in the order of the readings, each with the number of its case.
    pub goals: Vec<(usize, Goal)>,
}

impl Candidate {
    pub fn verdict(&self) -> Verdict {
        Verdict::of(&self.readings)
    }

    pub fn is_stalemate(&self) -> bool {
        self.readings.iter().any(|reading| reading.is_stalemate)
    }

    /// Whether it may be recommended, if only as the nearest.
    fn is_eligible(&self) -> bool {
        self.breach.is_none() && !self.is_gap && !self.is_stalemate()
    }

    pub fn meets(&self) -> bool {
        self.breach.is_none() && !self.is_gap && self.verdict() == Verdict::Pass
    }
}

/// `goals` are those of each case, and `variants` holds every case at each point in turn. Of the points that meet
/// the goals, so many are `shown`, and get as sharp figures as the best.
pub fn tune(
    cases: &[Case],
    (variants, sizes): (&[Variant], &[Size]),
    goals: &[Vec<Goal>],
    (cap, shown): (u64, usize),
    control: &Control,
) -> Result<Tuning> {
    let points: Vec<_> = variants.chunks(goals.len()).collect();
    let numbered =
        goals.iter().enumerate().flat_map(|(case, goals)| goals.iter().map(move |goal| (case, goal.clone())));
    let mut tuning = Tuning { candidates: Vec::new(), goals: numbered.collect() };

    let enough = variants
        .iter()
        .map(|variant| variant.method.effort.most_trials())
        .max()
        .unwrap_or(cap)
        .min(FOR_A_RANKING);
    let play = |tuning: &Tuning, chosen: &[usize], confirmed: bool| -> Result<Vec<Candidate>> {
        let variants = chosen.iter().flat_map(|point| points[*point].iter().zip(goals).zip(cases));
        let claims = variants.map(|((variant @ Variant { method, .. }, goals), case)| Claim {
            scenario: variant.run().map(|(scenario, _)| scenario),
            method: if confirmed { method.stream(Stream::Confirming) } else { *method },
            goals,
            expects_draws: expects_draws(case, goals),
        });
        let candidates = |readings: &[Vec<Reading>]| -> Vec<_> {
            let candidates = chosen.iter().zip(readings.chunks(goals.len()));
            candidates
                .map(|(&at, readings)| Candidate {
                    size: sizes[at],
                    ..tuning.candidate(at, points[at], readings.concat(), confirmed)
                })
                .collect()
        };
        let wanted = |readings: &[Vec<Reading>], trials: u64| {
            let candidates = candidates(readings);
            // Once a point meets the goals, the size of the change decides.
            let is_met = candidates.iter().any(Candidate::meets);
            let close = tuning.contenders(&candidates).into_iter().map(|close| close && !is_met);
            let wanted = candidates.iter().zip(close).map(|(candidate, close)| {
                let is_open = candidate.breach.is_none() && candidate.verdict() == Verdict::Undecided;
                is_open || (close || confirmed) && trials < enough
            });
            wanted.flat_map(|wanted| vec![wanted; goals.len()]).collect()
        };
        // A point may be judged twice, and fails if any one of its goals does.
        let verdicts = 2 * tuning.goals.len();
        Ok(candidates(&examine(&claims.collect::<Vec<_>>(), cap, verdicts, wanted, control)?))
    };
    tuning.candidates = play(&tuning, &Vec::from_iter(0..points.len()), false)?;
    loop {
        tuning.rank();
        let named = tuning
            .best()
            .into_iter()
            .chain(tuning.candidates.iter().filter(|it| it.meets()).take(shown))
            .chain(tuning.either_side().into_iter().flat_map(|(_, sides)| sides).flatten());
        let named: Vec<_> = named.filter(|candidate| !candidate.confirmed).map(|c| points[c.point]).collect();
        if named.is_empty() {
            return Ok(tuning);
        }
        // Points that play alike are confirmed together, so that they stay tied.
        let plays_like =
            |a: &[Variant], b: &[Variant]| a.iter().map(Variant::run).eq(b.iter().map(Variant::run));
        let alike =
            (0..points.len()).filter(|point| named.iter().any(|named| plays_like(named, points[*point])));
        let alike: Vec<_> = alike.collect();
        let confirmed = play(&tuning, &alike, true)?;
        tuning.candidates.retain(|candidate| alike.binary_search(&candidate.point).is_err());
        tuning.candidates.extend(confirmed);
    }
}

impl Tuning {
    /// There is none where every point is illegal or a stalemate.
    pub fn best(&self) -> Option<&Candidate> {
        self.eligible().next()
    }

    /// A goal that no point meets, and the points that come nearest to it from below and from above.
    pub fn either_side(&self) -> Option<(usize, [Option<&Candidate>; 2])> {
        let is_unmet =
            |goal: &usize| self.eligible().all(|point| point.readings[*goal].verdict == Verdict::Fail);
        let goal = (0..self.goals.len()).find(is_unmet)?;
        let nearest = |side: f64| {
            let beyond = |point: &Candidate| {
                side * (point.readings[goal].estimate.value - self.goals[goal].1.middle())
            };
            self.eligible().filter(|point| beyond(point) > 0.0).min_by(|a, b| beyond(a).total_cmp(&beyond(b)))
        };
        Some((goal, [-1.0, 1.0].map(nearest)))
    }

    fn eligible(&self) -> impl Iterator<Item = &Candidate> {
        self.candidates.iter().filter(|candidate| candidate.is_eligible())
    }

    fn candidate(
        &self,
        point: usize,
        variants: &[Variant],
        readings: Vec<Reading>,
        confirmed: bool,
    ) -> Candidate {
        let misses = self
            .goals
            .iter()
            .zip(&readings)
            .map(|((_, goal), reading)| goal.relative_miss(reading.estimate.value));
        let mut misses: Vec<_> = misses.collect();
        stats::rank(&mut misses, |miss| *miss);
        let breach = variants.iter().find_map(|variant| variant.breach.clone());
        let is_gap = variants.iter().any(|variant| variant.gap.is_some());
        Candidate { point, readings, misses, size: Size::default(), breach, is_gap, confirmed }
    }

    /// Which of the points could yet turn out the best, if more than one could.
    fn contenders(&self, candidates: &[Candidate]) -> Vec<bool> {
        let largest_miss = |candidate: &Candidate| {
            let misses = self.goals.iter().zip(&candidate.readings).map(|((_, goal), reading)| {
                let (low, high) = (reading.estimate.low, reading.estimate.high);
                let [low, middle, high] =
                    [low, goal.middle().max(low).min(high), high].map(|value| goal.relative_miss(value));
                (low.min(middle).min(high), low.max(high))
            });
            let bounds = misses.reduce(|a, b| (a.0.max(b.0), a.1.max(b.1)));
            bounds.filter(|(_, most)| candidate.is_eligible() && most.is_finite())
        };
        let bounds: Vec<_> = candidates.iter().map(largest_miss).collect();
        let to_beat = bounds.iter().flatten().map(|(_, most)| *most).fold(f64::INFINITY, f64::min);
        let close = bounds.iter().map(|bounds| bounds.is_some_and(|(least, _)| least <= to_beat));
        let is_open = close.clone().filter(|close| *close).count() > 1;
        close.map(|close| close && is_open).collect()
    }

    fn rank(&mut self) {
        let class = |candidate: &Candidate| (!candidate.is_eligible(), !candidate.meets());
        self.candidates.sort_by(|a, b| {
            let by_misses = a.misses.iter().zip(&b.misses).map(|(a, b)| a.total_cmp(b));
            let by_size =
                a.size.partial_cmp(&b.size).filter(|_| a.meets()).unwrap_or(std::cmp::Ordering::Equal);
            by_misses
                .fold(class(a).cmp(&class(b)).then(by_size), std::cmp::Ordering::then)
                .then(a.point.cmp(&b.point))
        });
    }
}

//! Whether figures lie within their bounds. Runs are looked at each time that they have doubled, and
//! the risk of a wrong verdict is split over the looks: a plain 95% interval, checked again and
//! again, would sooner or later mislead.

use super::{Case, stalemate};
use engine::{Control, Effort, Engine, Figure, Method, Result, Run, parallel};
use indexmap::IndexMap;
use model::Scenario;
use stats::{Estimate, Measure, ROUNDING, z_for};

/// The most trials of one run, unless the designer says otherwise.
pub const TRIAL_CAP: u64 = 16_000_000;
/// The chance that a verdict is wrong.
const RISK: f64 = 0.01;
const FIRST_LOOK: u64 = 4096;

#[derive(Clone, Debug, PartialEq)]
pub struct Goal {
    pub figure: String,
    pub least: f64,
    pub most: f64,
    /// Whether it was given as one number, with a tolerance around it.
    pub is_centred: bool,
}

/// From the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Pass,
    Undecided,
    Fail,
}

/// A figure against its goal.
#[derive(Clone, Copy, Debug)]
pub struct Reading {
    /// With the interval that the verdict rests on. Not a number where the scenario lacks the figure.
    pub estimate: Estimate,
    pub measure: Measure,
    pub verdict: Verdict,
    /// The share of fights that ran out of rounds.
    pub out_of_rounds: Measure,
    /// The figure is a score that says nothing, since most fights did and the designer did not ask for that.
    pub is_stalemate: bool,
}

/// A scenario, and what is asked of it.
#[derive(Clone, Copy)]
pub struct Claim<'a> {
    /// One that cannot be played has no figures.
    pub scenario: Option<&'a Scenario>,
    pub method: Method,
    pub goals: &'a [Goal],
    /// See [`expects_draws`].
    pub expects_draws: bool,
}

/// Whether a goal or an expectation is about draws, which shows that a stalemate is no surprise.
pub fn expects_draws(case: &Case, goals: &[Goal]) -> bool {
    let mut figures = goals
        .iter()
        .map(|goal| &goal.figure)
        .chain(case.spec.expect.iter().map(|expect| &expect.figure.value));
    figures.any(|figure| figure == "draw" || figure == stalemate::FIGURE)
}

impl Goal {
    /// The case's `[[expect]]`s.
    pub fn all_of(case: &Case) -> Vec<Self> {
        let goals = case.spec.expect.iter().filter_map(|expect| match expect.between[..] {
            [least, most] => {
                Some(Self { figure: expect.figure.value.clone(), least, most, is_centred: false })
            }
            _ => None,
        });
        goals.collect()
    }

    /// How far a value lies outside the bounds. Inside them it is negative, and there a range that
    /// ends at 0 or 1 has only its other end to keep clear of.
    pub fn miss(&self, value: f64) -> f64 {
        let (under, over) = (self.least - value, value - self.most);
        match under.max(over) {
            _ if value.is_nan() => f64::INFINITY,
            miss if miss > 0.0 || self.is_centred => miss,
            _ if self.least == 0.0 => over,
            _ if self.most == 1.0 => under,
            miss => miss,
        }
    }

    /// The miss in widths of the goal, so that a chance and a mean can be weighed against each other.
    pub fn relative_miss(&self, value: f64) -> f64 {
        self.miss(value) / self.width()
    }

    /// A goal of no width weighs as one of 4%, as a chance does by default.
    pub fn width(&self) -> f64 {
        let width = Some(self.most - self.least).filter(|width| width.is_normal());
        width.unwrap_or(0.04 * self.least.abs().clamp(1.0, f64::MAX))
    }

    pub fn middle(&self) -> f64 {
        self.least.midpoint(self.most)
    }

    fn read(&self, figures: &[Figure], z: f64, expects_draws: bool) -> Reading {
        let missing = Measure::exact(f64::NAN, false);
        let figure = Figure::named(figures, &self.figure);
        let measure = figure.map_or(missing, |figure| figure.measure);
        let estimate = measure.cautious_interval(z);
        let (least, most) = (self.least - ROUNDING, self.most + ROUNDING);
        // A mean's spread is itself unknown until there are some trials to see it in.
        let is_blind = !measure.is_fraction && (1..FIRST_LOOK / 4).contains(&measure.trials);
        // A mean over some of the trials has no value until one of those comes up.
        let is_unseen = measure.value.is_nan() && figure.is_some_and(|figure| figure.trials > 0);
        let verdict = match estimate {
            _ if is_blind || is_unseen => Verdict::Undecided,
            Estimate { low, high, .. } if least <= low && high <= most => Verdict::Pass,
            Estimate { low, high, .. } if least <= high && low <= most => Verdict::Undecided,
            _ => Verdict::Fail,
        };
        let (out_of_rounds, must_end) =
            (stalemate::share(figures), self.figure.starts_with("score.") && !expects_draws);
        let ending = match out_of_rounds.cautious_interval(z) {
            share if !must_end || share.high <= stalemate::MOST => Verdict::Pass,
            share if share.low <= stalemate::MOST => Verdict::Undecided,
            _ => Verdict::Fail,
        };
        let is_stalemate = must_end && stalemate::is_stalemate(out_of_rounds);
        Reading { estimate, measure, verdict: verdict.max(ending), out_of_rounds, is_stalemate }
    }
}

impl Verdict {
    pub fn name(self) -> &'static str {
        ["pass", "undecided", "fail"][self as usize]
    }

    /// The verdict on all of these together.
    pub fn of<'a>(readings: impl IntoIterator<Item = &'a Reading>) -> Self {
        readings.into_iter().map(|reading| reading.verdict).max().unwrap_or(Self::Pass)
    }
}

/// The readings of each claim. After each look, `wanted` gets them and the trials so far, and says
/// which claims to play on. The risk is shared among this many `verdicts`.
pub fn examine(
    claims: &[Claim],
    cap: u64,
    verdicts: usize,
    wanted: impl Fn(&[Vec<Reading>], u64) -> Vec<bool>,
    control: &Control,
) -> Result<Vec<Vec<Reading>>> {
    let doubled = std::iter::successors(Some(FIRST_LOOK), |trials| Some(2 * trials));
    let looks: Vec<_> = doubled.take_while(|trials| *trials < cap).chain([cap]).collect();
    // Each look can err on either side.
    let z = z_for(RISK / (2 * looks.len() * verdicts.max(1)) as f64);
    let mut runs = IndexMap::new();
    let places = claims.iter().map(|&Claim { scenario, method, .. }| {
        let tracked =
            TrackedRun { scenario, method, run: None, planned: 0, figures: Vec::new(), wanted: false };
        runs.insert_full((scenario, method.engine, method.seed, method.effort.most_trials()), tracked).0
    });
    let places: Vec<_> = places.collect();
    let mut runs: Vec<_> = runs.into_values().collect();
    let (mut readings, mut go_on) =
        (Vec::new(), claims.iter().map(|claim| !claim.goals.is_empty()).collect::<Vec<_>>());
    for trials in looks {
        places.iter().zip(&go_on).for_each(|(place, go_on)| runs[*place].wanted |= go_on);
        let playing: Vec<_> = runs.iter_mut().filter(|tracked| tracked.wanted).collect();
        control.steps.plan(playing.len() as u64 * trials);
        let play = |tracked: &mut TrackedRun| {
            tracked.look(trials, cap, control).map(|()| control.steps.advance(trials))
        };
        parallel::try_map(playing, play)?;
        let read = |(claim, place): (&Claim, &usize)| {
            claim.goals.iter().map(|goal| goal.read(&runs[*place].figures, z, claim.expects_draws)).collect()
        };
        readings = claims.iter().zip(&places).map(read).collect();
        go_on = wanted(&readings, trials);
        if !go_on.contains(&true) {
            break;
        }
    }
    Ok(readings)
}

/// A run, and its figures at the last look.
struct TrackedRun<'a> {
    scenario: Option<&'a Scenario>,
    method: Method,
    run: Option<Run<'a>>,
    /// The trials that the engine was chosen for.
    planned: u64,
    figures: Vec<Figure>,
    wanted: bool,
}

impl TrackedRun<'_> {
    fn look(&mut self, trials: u64, cap: u64, control: &Control) -> Result<()> {
        self.wanted = false;
        control.check()?;
        let Some(scenario) = self.scenario else { return Ok(()) };
        let is_exact = self.figures.iter().all(|figure| figure.measure.trials == 0);
        let is_solved = self.run.as_ref().is_some_and(|run| run.engine() == Engine::Exact);
        if is_solved && (is_exact || trials <= self.planned) {
            return Ok(());
        }
        // The more trials a verdict takes, the sooner it pays to work the odds out after all.
        if trials > self.planned {
            self.planned = trials.max(self.method.effort.most_trials().min(cap));
            let run =
                Run::new(scenario, Method { effort: Effort::Trials(self.planned), ..self.method }, control)?;
            if self.run.is_none() || run.engine() == Engine::Exact {
                self.run = Some(run);
            }
        }
        let Some(run) = &mut self.run else { return Ok(()) };
        if let Effort::Precision(_) = self.method.effort {
            run.fulfil(self.method.effort, control)?;
        }
        run.extend_to(trials, control)?;
        self.figures = run.figures(control)?;
        Ok(())
    }
}

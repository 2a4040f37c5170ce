//! The result beside the unchanged one: a rough estimate at once, then ever sharper ones.

use super::bench::Job;
use super::query::Query;
use super::{notice, scoreboard};
use crate::command::{self, Input, Options};
use crate::engine::{self, Effort, Engine, Method, Result, Summary};
use crate::model::Place;
use crate::study::{Case, Settings};
use serde_json::json;
use std::sync::Arc;

const FEWEST_TRIALS: u64 = 1_000;
/// Each estimate has this many times the trials of the last, so all but the final one add a seventh.
const SHARPENING: u64 = 8;

pub fn play(job: &Job, query: &Query) -> Result<()> {
    let (folder, options) = (&job.bench.folder, query.options()?);
    let (file, changes) = (folder.load(&query.file)?, options.changes()?);
    let settings = Settings { engine: Engine::Fast, precision: None };
    let trials_and_seed = Options { input: Input::default(), ..options }.changes()?;
    let unchanged = Case::new(&folder.changed(&file, &trials_and_seed)?, settings).ok();
    // Moving a point from one stat to another passes through an illegal build, which is still played.
    let (changed, line) = match (Case::new(&folder.changed(&file, &changes)?, settings), &unchanged) {
        (Ok(changed), _) => (changed, query.line(folder)?),
        (Err(_), Some(unchanged)) => (unchanged.vary(&changes)?, query.comparing_line(folder)?),
        (Err(diagnostics), None) => return Err(diagnostics.into()),
    };
    let unchanged = unchanged.filter(|_| !query.set.is_empty());
    (job.send)(json!({ "command": line }));
    let mut warnings = changed.warnings();
    if unchanged.as_ref().is_some_and(Case::is_legal) {
        // The changes are to blame for any breach, and not the lines of the file.
        let breaches = warnings.0.iter_mut().take(changed.breaches.0.len());
        breaches.for_each(|breach| breach.place = Place::default());
    }
    warnings.append(file.warnings.clone());
    (job.send)(notice::event(&warnings));

    let summary = sharpen(job, &changed, unchanged.as_ref())?;
    let mut report = command::run_report(&changed, &summary, &line);
    if changed.breaches.has_errors() {
        report.finding += " A build here is not legal.";
    }
    job.control.check().map(|()| job.deliver(report))
}

/// Sends a scoreboard for each estimate. The last is that of `ifsim run`, and is returned.
fn sharpen(job: &Job, changed: &Case, unchanged: Option<&Case>) -> Result<Arc<Summary>> {
    let cases = || std::iter::once(changed).chain(unchanged);
    let unplayed: Vec<_> = cases().filter(|case| remembered(job, case).is_none()).collect();
    let trials = unplayed.iter().map(|case| case.spec.trials).max().unwrap_or(0);
    let shares = std::iter::successors(Some(SHARPENING), |share| Some(share * SHARPENING));
    let shares: Vec<_> = shares.take_while(|share| trials / share >= FEWEST_TRIALS).collect();
    let show = |share: u64| {
        let (now, before) = rayon::join(
            || estimate(job, changed, share),
            || unchanged.map(|case| estimate(job, case, share)).transpose(),
        );
        let (now, before) = (now?, before?);
        let before = unchanged.zip(before.as_deref());
        (job.send)(json!({ "scoreboard": scoreboard::of((changed, &now), before) }));
        Ok(now)
    };
    shares.into_iter().rev().try_for_each(|share| show(share).map(drop))?;
    show(1)
}

/// From one in `share` of the case's trials, unless all of them were played lately.
fn estimate(job: &Job, case: &Case, share: u64) -> Result<Arc<Summary>> {
    if let Some(summary) = remembered(job, case) {
        return Ok(summary);
    }
    let method = Method { effort: Effort::Trials(case.spec.trials.div_ceil(share)), ..case.method() };
    let summary = Arc::new(engine::play(&case.scenario, method, job.control)?);
    // A run that was cancelled has a summary too, of the trials that it got through.
    job.control.check()?;
    if share == 1 {
        job.bench.runs.put((case.scenario.clone(), method), Arc::clone(&summary));
    }
    Ok(summary)
}

fn remembered(job: &Job, case: &Case) -> Option<Arc<Summary>> {
    job.bench.runs.get(&(case.scenario.clone(), case.method()))
}

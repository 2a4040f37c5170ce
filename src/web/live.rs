//! The result beside the unchanged one: a rough estimate at once, then ever sharper ones.

use super::job::Job;
use super::scoreboard;
use engine::{Effort, Engine, Method, Planned, Result, Summary};
use input::Draft;
use model::{Change, Place, Spec};
use report::studies::run::whole_report;
use report::studies::tactics::plans;
use request::{Input, Options, Request, Respend};
use serde_json::json;
use std::sync::Arc;
use study::{Case, Settings, leaning};

/// A block has fewer trials where each takes long, as on a map. The first estimate has at least this share of one.
const FIRST_SHARE_OF_A_BLOCK: u64 = 16;
/// Each estimate has this many times the trials of the last, so all but the final one add a seventh.
const SHARPENING: u64 = 8;

pub fn play(job: &Job, request: &request::Run) -> Result<()> {
    let (folder, options) = (&job.workbench.folder, &request.options);
    let file = folder.load(&job.query.file)?;
    let settings = Settings { engine: Engine::Fast, precision: None };
    let trials_and_seed = Options { input: Input::default(), ..options.clone() }.changes()?;
    let changes = [job.query.changes()?, trials_and_seed.clone()].concat();
    let unchanged = Case::new(&folder.changed(&file, &trials_and_seed)?, settings).ok();
    // Moving a point from one stat to another passes through an illegal build, which is still played.
    let (changed, line) = match (Case::new(&folder.changed(&file, &changes)?, settings), &unchanged) {
        (Ok(changed), _) => (changed, Request::Run(request.clone()).command_line()),
        (Err(_), Some(unchanged)) => {
            let mut changed = unchanged.vary(&changes)?;
            changed.has_other_dice =
                (&changed.scenario, changed.method()) != (&unchanged.scenario, unchanged.method());
            (changed, as_comparison(request).command_line())
        }
        (Err(diagnostics), None) => {
            exempted(folder.changed(&file, &changes)?, request, settings).ok_or(diagnostics)?
        }
    };
    let unchanged = unchanged.filter(|_| changes.len() > trials_and_seed.len());
    (job.send)(json!({ "command": line }));
    let mut warnings = changed.warnings();
    if unchanged.as_ref().is_some_and(Case::is_legal) {
        // The changes are to blame for any breach, and not the lines of the file.
        let breaches = warnings.0.iter_mut().take(changed.breaches.0.len());
        breaches.for_each(|breach| breach.place = Place::default());
    }
    warnings.append(file.warnings.clone());
    job.warn(&warnings);

    let summary = sharpen(job, &changed, unchanged.as_ref())?;
    let mut report = whole_report(&changed, &summary, &line);
    if let Some(leaning) = leaning::find(&changed, &summary, job.control)? {
        report.body.insert(0, plans::hint(&changed.spec, &summary, &leaning));
    }
    if changed.breaches.has_errors() {
        report.finding += " A build here is not legal.";
    }
    job.control.check().map(|()| job.show(report))
}

/// A scenario with illegal builds whose file cannot be played yet, and the `run` that exempts those builds.
fn exempted(mut draft: Draft, request: &request::Run, settings: Settings) -> Option<(Case, String)> {
    let (spec, mut request) = (Spec::read(&draft.tree).0, request.clone());
    let mut restored = Vec::new();
    for unit in spec.units.0.values().filter(|unit| spec.breaches_of(unit).has_errors()) {
        let path = format!("units.{}.exempt", unit.id);
        draft.tree.apply(&Change::new(&path, true)).ok()?;
        request.options.input.set.push(format!("{path}=true"));
        restored.push(Change::new(path, false));
    }
    Some((Case::new(&draft, settings).ok()?.vary(&restored).ok()?, Request::Run(request).command_line()))
}

/// The request for changes that `run` would refuse, but that `compare` plays and marks.
fn as_comparison(request: &request::Run) -> Request {
    let mut options = Options { engine: Some(Engine::Fast), ..request.options.clone() };
    Request::Compare(request::Compare {
        files: request.files.clone(),
        change: std::mem::take(&mut options.input.set),
        change_unset: std::mem::take(&mut options.input.unset),
        change_file: None,
        figure: None,
        respend: Respend::default(),
        options,
    })
}

/// Sends a scoreboard for each estimate. The last is that of `ifsim run`, and is returned.
fn sharpen(job: &Job, changed: &Case, unchanged: Option<&Case>) -> Result<Arc<Summary>> {
    let cases = || std::iter::once(changed).chain(unchanged);
    let unplayed: Vec<_> = cases().filter(|case| remembered(job, case).is_none()).collect();
    let trials = unplayed.iter().map(|case| case.spec.trials).max().unwrap_or(0);
    let shares = std::iter::successors(Some(SHARPENING), |share| Some(share * SHARPENING));
    let fewest = (engine::block_size(&changed.scenario) / FIRST_SHARE_OF_A_BLOCK).max(1);
    let shares: Vec<_> = shares.take_while(|share| trials / share >= fewest).collect();
    let show = |share: u64| {
        let (now, before) = rayon::join(
            || estimate(job, changed, share),
            || unchanged.map(|case| estimate(job, case, share)).transpose(),
        );
        let (now, before) = (now?, before?);
        let before = unchanged.zip(before.as_deref());
        (job.send)(
            json!({ "scoreboard": scoreboard::of((changed, &now), before, &|text| job.reword(text)) }),
        );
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
    let planned = planned(job, case)?;
    let summary = Arc::new(engine::play_planned(&planned, method, job.control)?);
    // A run that was cancelled has a summary too, of the trials that it got through.
    job.control.check()?;
    if share == 1 {
        job.workbench.runs.put((case.scenario.clone(), method), Arc::clone(&summary));
    }
    Ok(summary)
}

/// What [`engine::play`] would search for at each estimate.
fn planned(job: &Job, case: &Case) -> Result<Arc<Planned>> {
    let key @ (_, seed) = &(case.scenario.clone(), case.method().seed);
    if let Some(planned) = job.workbench.plans.get(key) {
        return Ok(planned);
    }
    let planned = Arc::new(Planned::new(&case.scenario, *seed, true, job.control)?);
    job.control.check()?;
    job.workbench.plans.put(key.clone(), Arc::clone(&planned));
    Ok(planned)
}

fn remembered(job: &Job, case: &Case) -> Option<Arc<Summary>> {
    job.workbench.runs.get(&(case.scenario.clone(), case.method()))
}

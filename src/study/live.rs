//! The result beside the unchanged one: a rough estimate at once, then ever sharper ones.

use super::{Cache, Case, Context, Difference, Settings};
use engine::{Control, Engine, Figure, Method, Planned, Result, Summary};
use input::Draft;
use model::{Change, Place, Scenario, Spec};
use request::{Input, Options, Request, Respend};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A block has fewer trials where each takes long, as on a map. The first estimate has at least this share of one.
const FIRST_SHARE_OF_A_BLOCK: u64 = 16;
/// Each estimate has this many times the trials of the last, so all but the final one add a seventh.
const SHARPENING: u64 = 8;

/// How far a figure may be off under the plans of another battle.
const GUESSWORK: f64 = 0.05;

pub struct Live {
    pub changed: Case,
    /// `None` without changes, or if it cannot be played.
    unchanged: Option<Case>,
    /// What gives the same figures in a terminal.
    pub request: Request,
}

/// What was played lately, so that neither the unchanged result nor a search is repeated for each change.
pub struct Memory {
    runs: Cache<(Scenario, Method), Arc<Summary>>,
    /// By scenario and seed.
    plans: Cache<(Scenario, u64), Arc<Planned>>,
    /// By file.
    latest: Cache<PathBuf, Arc<Planned>>,
}

pub struct Estimates<'a> {
    pub now: (&'a Case, &'a Summary),
    pub unchanged: Option<(&'a Case, &'a Summary)>,
    /// In the last estimate of a campaign, each stage on a map by its name, as a fresh party would play it.
    pub stages: Vec<(String, Summary)>,
}

/// `file` and `changes` are those of the request, as the front end has them.
pub fn load(request: &request::Run, file: &Path, changes: &[Change], context: &mut Context) -> Result<Live> {
    let settings = Settings { engine: Engine::Fast, precision: None };
    let trials_and_seed = Options { input: Input::default(), ..request.options.clone() }.changes()?;
    let all = [changes, &trials_and_seed].concat();
    let mut drafts = context.drafts(&[file.into()], &[], &trials_and_seed)?;
    let unchanged = Case::new(&drafts[0], settings).ok();
    context.change(&mut drafts, changes)?;
    // Moving a point from one stat to another passes through an illegal build, which is still played.
    let (changed, request) = match (Case::new(&drafts[0], settings), &unchanged) {
        (Ok(changed), _) => (changed, Request::Run(request.clone())),
        (Err(_), Some(unchanged)) => {
            let mut changed = unchanged.vary(&all)?;
            changed.has_other_dice = !changed.plays_like(unchanged);
            (changed, as_comparison(request))
        }
        (Err(diagnostics), None) => exempted(drafts.remove(0), request, settings).ok_or(diagnostics)?,
    };
    let unchanged = unchanged.filter(|_| !changes.is_empty());
    let mut warnings = changed.warnings();
    if unchanged.as_ref().is_some_and(Case::is_legal) {
        // The changes are to blame for any breach, and not the lines of the file.
        warnings
            .0
            .iter_mut()
            .take(changed.breaches.0.len())
            .for_each(|breach| breach.place = Place::default());
    }
    context.warn(&warnings);
    Ok(Live { changed, unchanged, request })
}

/// A scenario with illegal builds whose file cannot be played yet, and the `run` that exempts those builds.
fn exempted(mut draft: Draft, request: &request::Run, settings: Settings) -> Option<(Case, Request)> {
    let (spec, mut request) = (Spec::read(&draft.tree).0, request.clone());
    let mut restored = Vec::new();
    for unit in spec.units.0.values().filter(|unit| spec.breaches_of(unit).has_errors()) {
        let path = format!("units.{}.exempt", unit.id);
        draft.tree.apply(&Change::new(&path, true)).ok()?;
        request.options.input.set.push(format!("{path}=true"));
        restored.push(Change::new(path, false));
    }
    Some((Case::new(&draft, settings).ok()?.vary(&restored).ok()?, Request::Run(request)))
}

/// The request for changes that `run` would refuse, but that `compare` plays and marks.
fn as_comparison(request: &request::Run) -> Request {
    let mut options = Options { engine: Some(Engine::Fast), ..request.options.clone() };
    Request::Compare(request::Compare {
        files: request.files.clone(),
        change: std::mem::take(&mut options.input.set),
        change_unset: std::mem::take(&mut options.input.unset),
        change_file: None,
        before: None,
        figure: None,
        respend: Respend::default(),
        options,
    })
}

impl Live {
    /// Shows each estimate. The last is that of `ifsim run`, and is returned.
    pub fn play(
        &self,
        memory: &Memory,
        show: &dyn Fn(&Estimates),
        control: &Control,
    ) -> Result<Arc<Summary>> {
        let unplayed =
            std::iter::once(&self.changed).chain(&self.unchanged).filter(|case| memory.run(case).is_none());
        let trials = unplayed.map(|case| case.method().effort.most_trials()).max().unwrap_or(0);
        let fewest = (engine::block_size(&self.changed.scenario) / FIRST_SHARE_OF_A_BLOCK).max(1);
        let shares = std::iter::successors(Some(SHARPENING), |share| Some(share * SHARPENING));
        let shares = Vec::from_iter(shares.take_while(|share| trials / share >= fewest));
        let play = |share: u64| -> Result<_> {
            let estimate = |case| memory.estimate(case, share, control);
            let (now, before) =
                rayon::join(|| estimate(&self.changed), || self.unchanged.as_ref().map(estimate).transpose());
            let now = now?;
            show(&Estimates {
                now: (&self.changed, &now),
                unchanged: self.unchanged.as_ref().zip(before?.as_deref()),
                stages: if share == 1 { stages_on_maps(&self.changed, &now, control)? } else { Vec::new() },
            });
            Ok(now)
        };
        // A search takes a while, and the plans at hand are mostly still good.
        if let Some(guess) = memory.guess(&self.changed, fewest, control)? {
            let unchanged = self.unchanged.as_ref().and_then(|case| Some((case, memory.run(case)?)));
            show(&Estimates {
                now: (&self.changed, &guess),
                unchanged: unchanged.as_ref().map(|(case, it)| (*case, &**it)),
                stages: Vec::new(),
            });
        }
        shares.into_iter().rev().try_for_each(|share| play(share).map(drop))?;
        play(1)
    }
}

fn stages_on_maps(case: &Case, summary: &Summary, control: &Control) -> Result<Vec<(String, Summary)>> {
    const TRIALS: u64 = 1_000;
    let stages = case.spec.stages().iter().enumerate().filter(|(_, stage)| stage.spec.map.get().is_some());
    let played = stages.filter_map(|(at, stage)| {
        let own = case.of_stage(stage)?;
        let found = Planned {
            scenario: own.scenario,
            plans: vec![summary.plans.get(at).cloned().flatten()],
            luck: 0.0,
        };
        let played = engine::play_planned(
            &Planned::like(&found.scenario, &found),
            case.method().at_most(TRIALS),
            control,
        );
        Some(played.map(|summary| (stage.name.clone(), summary)))
    });
    played.collect()
}

impl Estimates<'_> {
    /// A figure's unchanged value, and how it has changed.
    pub fn change(&self, now: &Figure) -> Option<(&Figure, Difference)> {
        let (case, played) = self.unchanged?;
        let before = Figure::named(&played.figures, &now.name())?;
        // Each run has the seed of `ifsim run`, so that both figures can be repeated with it.
        Some((before, Difference::new(before, now, self.now.0.plays_like(case)).on_shared_dice()))
    }
}

impl Default for Memory {
    fn default() -> Self {
        Self { runs: Cache::new(16), plans: Cache::new(16), latest: Cache::new(16) }
    }
}

impl Memory {
    fn run(&self, case: &Case) -> Option<Arc<Summary>> {
        self.runs.get(&(case.scenario.clone(), case.method()))
    }

    /// From a few trials under the plans that its file had last. `None` if it has its own, or there are none.
    fn guess(&self, case: &Case, trials: u64, control: &Control) -> Result<Option<Summary>> {
        let is_planned = !case.scenario.needs_plans()
            || self.plans.get(&(case.scenario.clone(), case.method().seed)).is_some();
        let Some(last) = self.latest.get(&case.origin.path).filter(|_| !is_planned) else { return Ok(None) };
        let planned = Planned { luck: last.luck.max(GUESSWORK), ..Planned::like(&case.scenario, &last) };
        let summary = engine::play_planned(&planned, case.method().at_most(trials), control)?;
        control.check().map(|()| Some(summary))
    }

    /// From one in `share` of the case's trials, unless all of them were played lately.
    fn estimate(&self, case: &Case, share: u64, control: &Control) -> Result<Arc<Summary>> {
        if let Some(summary) = self.run(case) {
            return Ok(summary);
        }
        let method = case.method();
        let method = method.with_trials(method.effort.most_trials().div_ceil(share));
        let key = (case.scenario.clone(), method.seed);
        let search = || Planned::new(&case.scenario, method.seed, true, control).map(Arc::new);
        let planned = self.plans.get(&key).map_or_else(search, Ok)?;
        control.check()?;
        self.plans.put(key, Arc::clone(&planned));
        self.latest.put(case.origin.path.clone(), Arc::clone(&planned));
        let summary = Arc::new(engine::play_planned(&planned, method, control)?);
        // A run that was cancelled has a summary too, of the trials that it got through.
        control.check()?;
        if share == 1 {
            self.runs.put((case.scenario.clone(), method), Arc::clone(&summary));
        }
        Ok(summary)
    }
}

//! A scenario that has been checked and is ready to play, and the variants that studies make of it.

use engine::{Effort, Engine, Method, Stream, parallel};
use input::Draft;
use model::spec::{Expect, Stage};
use model::{Change, Diagnostic, Diagnostics, Node, Parameter, Place, Result, Scenario, Spec, did_you_mean};
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

/// How to play, beyond what a scenario's own `trials` and `seed` say.
#[derive(Clone, Copy, Debug, Default)]
pub struct Settings {
    pub engine: Engine,
    pub precision: Option<f64>,
}

#[derive(Clone, Debug)]
pub struct Case {
    /// What its results' folder is named after.
    pub stem: String,
    pub tree: Node,
    pub spec: Spec,
    pub scenario: Scenario,
    /// What is illegal about its builds. A case from a file has only warnings here.
    pub breaches: Diagnostics,
    pub settings: Settings,
    pub origin: Arc<Origin>,
    /// It is played as the changed one of a comparison.
    pub has_other_dice: bool,
}

/// The file that a case was read from.
#[derive(Clone, Debug, Default)]
pub struct Origin {
    pub path: PathBuf,
    /// Those that reading it gave.
    pub warnings: Diagnostics,
    /// The grids of the maps that a study tries, by the names of their files.
    pub maps: BTreeMap<String, Node>,
}

impl Settings {
    /// `is_quick` is [`engine::is_quick`] of its scenario.
    pub fn method(self, spec: &Spec, is_quick: impl FnOnce() -> bool) -> Method {
        let trials = || spec.trials.unwrap_or_else(|| if is_quick() { 1_000_000 } else { 100_000 });
        let effort = self.precision.map_or_else(|| Effort::Trials(trials()), Effort::Precision);
        Method { engine: self.engine, effort, seed: spec.seed }
    }
}

impl Case {
    /// Checks a file, and gives every error that it has.
    pub fn new(draft: &Draft, settings: Settings) -> Result<Self> {
        let (spec, mut diagnostics) = Spec::read(&draft.tree);
        let (breaches, scenario) = (spec.breaches(), spec.resolve_after(&mut diagnostics));
        diagnostics.append(breaches.clone());
        let Some(scenario) = scenario else { return Err(diagnostics) };
        let origin = Arc::new(Origin {
            path: draft.path.clone(),
            warnings: draft.warnings.clone(),
            maps: BTreeMap::new(),
        });
        let case = Self {
            stem: draft.stem(),
            tree: draft.tree.clone(),
            spec,
            scenario,
            breaches,
            settings,
            origin,
            has_other_dice: false,
        };
        for Expect { figure, .. } in case.spec.expect.iter().filter(|expect| expect.figure.place.is_known()) {
            diagnostics.keep(case.check_figure(figure, &figure.place));
        }
        diagnostics.or(case)
    }

    pub fn name(&self) -> &str {
        &self.spec.name
    }

    pub fn method(&self) -> Method {
        let method = self.settings.method(&self.spec, || engine::is_quick(&self.scenario));
        if self.has_other_dice { method.stream(Stream::Changed) } else { method }
    }

    pub fn plays_like(&self, other: &Self) -> bool {
        self.scenario == other.scenario && self.method() == other.method()
    }

    pub fn warnings(&self) -> Diagnostics {
        Diagnostics([self.breaches.0.clone(), self.spec.doubts().0].concat())
    }

    /// Why its fights run out of rounds, where that is plain.
    pub fn stalemate_cause(&self) -> Option<String> {
        self.scenario.stalemate_cause(&self.spec)
    }

    /// Whether all builds keep exactly to their budgets.
    pub fn is_legal(&self) -> bool {
        self.breaches.0.is_empty()
    }

    /// The same with some values changed. An illegal build is no error here, and a path that does not fit is.
    pub fn vary(&self, changes: &[Change]) -> Result<Self> {
        let mut tree = self.tree.clone();
        for mut change in changes.iter().cloned() {
            if let Some(grid) = change.grid_mut()
                && let Some(map) = self.origin.maps.get(&grid.value.to_string())
            {
                grid.clone_from(map);
            }
            tree.apply(&change)?;
        }
        let (spec, mut diagnostics) = Spec::read(&tree);
        match spec.resolve_after(&mut diagnostics) {
            Some(scenario) if !diagnostics.has_errors() => Ok(Self {
                stem: self.stem.clone(),
                tree,
                breaches: spec.breaches(),
                spec,
                scenario,
                origin: self.origin.clone(),
                ..*self
            }),
            _ => Err(diagnostics),
        }
    }

    /// The same without the units and items that it does not use, which makes it cheaper to vary.
    pub fn pruned(&self) -> Self {
        let (tree, scenario, breaches) = (self.tree.pruned(), self.scenario.clone(), self.breaches.clone());
        Self {
            stem: self.stem.clone(),
            spec: Spec::read(&tree).0,
            tree,
            scenario,
            breaches,
            origin: self.origin.clone(),
            ..*self
        }
    }

    /// One of a campaign's stages as a scenario of its own, with a fresh party, if it can be played so.
    pub fn of_stage(&self, stage: &Stage) -> Option<Self> {
        let mut spec = stage.spec.clone();
        (spec.name, spec.seed) = (format!("{}: {}", self.name(), stage.name), self.spec.seed);
        Some(Self {
            stem: self.stem.clone(),
            tree: stage.tree.only(|key| !["next", "rest"].contains(&key)),
            scenario: spec.resolve_main().ok()?,
            breaches: spec.breaches(),
            spec,
            origin: self.origin.clone(),
            ..*self
        })
    }

    /// The settings that this scenario plays by: a step in any other leaves it just as it is.
    pub fn settings_in_play(&self) -> Vec<Parameter> {
        if self.spec.campaign.is_some() {
            let stages =
                parallel::map(self.spec.stages(), |stage| Some(self.of_stage(stage)?.settings_in_play()));
            let all: Vec<_> = stages.into_iter().flatten().flatten().collect();
            let find = |setting: Parameter| {
                all.iter().filter(|it| it.path == setting.path).min_by_key(|it| !it.is_default()).cloned()
            };
            return Parameter::settings(&self.tree).into_iter().filter_map(find).collect();
        }
        let case = self.pruned();
        let matters = |parameter: &Parameter| {
            let mut variants = parameter
                .neighbours()
                .into_iter()
                .map(|value| case.vary(&[Change::new(&parameter.path, value)]));
            variants.any(|variant| variant.is_ok_and(|variant| variant.scenario != case.scenario))
        };
        Parameter::settings(&self.tree).into_iter().filter(matters).collect()
    }

    pub fn has_figure(&self, name: &str) -> bool {
        engine::figure_names(&self.scenario).iter().any(|known| known == name)
    }

    pub fn check_figure(&self, name: &str, place: &Place) -> Result<()> {
        if self.has_figure(name) {
            return Ok(());
        }
        let help = did_you_mean(name, engine::figure_names(&self.scenario).iter().map(String::as_str));
        Err(Diagnostic::error(place, format!("`{name}` is not a figure of {}", self.name()), help).into())
    }
}

//! Reads and checks the files that a request names.

use super::{Case, Settings};
use engine::{Control, Engine};
use input::{Draft, Files};
use model::{Change, Diagnostic, Diagnostics, Part, Place, Result, Spec, list};
use request::{Options, PRECISIONS};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// What a study needs besides its request.
pub struct Context<'a> {
    pub files: &'a mut Files,
    pub control: &'a Control,
    /// Shows warnings at once, before the work that they may be a reason to stop.
    pub on_warning: &'a dyn Fn(&Diagnostics),
    /// All warnings so far, for the report.
    pub warnings: Diagnostics,
    /// The first two scenarios that have been checked. Where there is only one, a report can use its names.
    pub checked: Vec<Spec>,
}

impl<'a> Context<'a> {
    pub fn new(files: &'a mut Files, control: &'a Control, on_warning: &'a dyn Fn(&Diagnostics)) -> Self {
        Self { files, control, on_warning, warnings: Diagnostics::default(), checked: Vec::new() }
    }

    pub fn warn(&mut self, warnings: &Diagnostics) {
        if !warnings.0.is_empty() {
            (self.on_warning)(warnings);
            self.warnings.append(warnings.clone());
        }
    }

    /// Shows one warning that no line of a file is to blame for.
    pub fn warn_plainly(&mut self, message: impl Into<String>, help: impl Into<String>) {
        self.warn(&Diagnostic::warning(&Place::default(), message, help).into());
    }

    /// Says what a study with a smart side does without smart play, since rows for another program cannot.
    pub fn warn_of_screening(&mut self, what: &str) {
        let message =
            format!("{what} under sensible play, since there are too many battles for a long search in each");
        self.warn_plainly(
            message,
            format!("try any other choice with {} or {}", Part::Command("run"), Part::Command("tactics")),
        );
    }

    /// Fails if there are errors. Otherwise shows the warnings, and gives the value.
    pub fn accept<T>(&mut self, diagnostics: Diagnostics, value: T) -> Result<T> {
        if !diagnostics.has_errors() {
            self.warn(&diagnostics);
        }
        diagnostics.or(value)
    }

    /// Reads files and folders.
    pub fn drafts(&mut self, paths: &[PathBuf], under: &[PathBuf], changes: &[Change]) -> Result<Vec<Draft>> {
        let mut drafts = self.files.load_all(paths, under)?;
        let changed = self.change(&mut drafts, changes);
        self.warn(&Diagnostics(drafts.iter().flat_map(|draft| draft.warnings.0.clone()).collect()));
        changed.map(|()| drafts)
    }

    /// A change is an error only if it fits none of the drafts.
    pub fn change(&mut self, drafts: &mut [Draft], changes: &[Change]) -> Result<()> {
        let mut diagnostics = Diagnostics::default();
        for change in changes {
            let mut unchanged = Vec::from_iter(drafts.iter().map(|draft| draft.tree.clone()));
            let results: Vec<_> = drafts.iter_mut().map(|draft| self.files.apply(draft, change)).collect();
            if results.iter().all(Result::is_err) {
                // A typo in the file can make a good change seem not to fit.
                unchanged.retain(|tree| tree.clone().apply(change).is_err());
                unchanged.iter().try_for_each(|tree| Spec::read(tree).1.or(()))?;
                let misfits = results.into_iter().filter_map(Result::err);
                diagnostics.append(
                    misfits
                        .min_by_key(|found| found.0.first().map(Diagnostic::vagueness))
                        .unwrap_or_default(),
                );
            }
        }
        diagnostics.or(())
    }

    /// Reads and checks the scenarios of a study.
    pub fn cases(&mut self, paths: &[PathBuf], options: &Options) -> Result<Vec<Case>> {
        let drafts = self.drafts(paths, &options.input.rules, &options.changes()?)?;
        let cases = self.check(&drafts, options, Engine::Auto)?;
        self.warn(&namesakes(&drafts, &cases));
        Ok(cases)
    }

    /// Readies cases for the changes of a study: reads the maps that they name.
    pub fn prepare(&mut self, cases: &mut [Case], changes: impl Iterator<Item = Change>) -> Result<()> {
        let mut diagnostics = Diagnostics::default();
        for mut change in changes {
            for case in cases.iter_mut() {
                if let Some(mut grid) = change.grid_mut().cloned() {
                    let (name, origin) = (grid.value.to_string(), Arc::make_mut(&mut case.origin));
                    diagnostics.append(self.files.read_map(&mut grid, &origin.path));
                    origin.maps.insert(name, grid);
                }
            }
        }
        self.accept(diagnostics, ())
    }

    /// The same as [`Self::cases`], for a study of one scenario.
    pub fn case(&mut self, path: &Path, options: &Options) -> Result<Case> {
        let draft = self.draft(path, options)?;
        Ok(self.check(&[draft], options, Engine::Auto)?.remove(0))
    }

    /// Reads one file, or a folder that holds only one scenario.
    pub fn draft(&mut self, path: &Path, options: &Options) -> Result<Draft> {
        let mut drafts = self.drafts(&[path.into()], &options.input.rules, &options.changes()?)?;
        let several =
            || Diagnostics::plain(format!("{} holds several scenarios", path.display()), "name one file");
        drafts.pop().filter(|_| drafts.is_empty()).ok_or_else(several)
    }

    /// `engine` is the default. A stored result is played as it was, unless the options say otherwise.
    pub fn check(&mut self, drafts: &[Draft], options: &Options, engine: Engine) -> Result<Vec<Case>> {
        let mut diagnostics = Diagnostics::default();
        let cases = drafts.iter().filter_map(|draft| {
            let replay = draft.replay.clone().unwrap_or_default();
            let stored_engine =
                replay.engine.and_then(|name| serde_json::from_value(name.to_lowercase().into()).ok());
            let stored_precision =
                replay.precision.filter(|p| options.trials.is_none() && PRECISIONS.contains(p));
            let engine = options.engine.or(stored_engine).unwrap_or(engine);
            diagnostics.keep(Case::new(
                draft,
                Settings { engine, precision: options.precision().or(stored_precision) },
            ))
        });
        let cases: Vec<_> = cases.collect();
        self.checked.extend(cases.iter().take(2 - self.checked.len()).map(|case| case.spec.clone()));
        cases.iter().for_each(|case| diagnostics.append(case.warnings()));
        self.accept(diagnostics, cases)
    }
}

/// A study's rows go by their scenario's name alone.
fn namesakes(drafts: &[Draft], cases: &[Case]) -> Diagnostics {
    let (mut files, mut warnings) = (BTreeMap::<_, Vec<_>>::new(), Diagnostics::default());
    for (draft, case) in drafts.iter().zip(cases) {
        files.entry(case.name()).or_default().push(draft.path.display());
    }
    for (name, files) in files.into_iter().filter(|(_, files)| files.len() > 1) {
        let message = format!("{} share the name `{name}`, so their rows look alike", list(files, "and"));
        warnings.warning(&Place::default(), message, "give each a `name` of its own");
    }
    warnings
}

//! What a command works with: the files, the control, and whoever asked.

use super::Options;
use crate::engine::{Control, Engine};
use crate::input::{Draft, Files};
use crate::model::{Change, Diagnostic, Diagnostics, Place, Result, list};
use crate::report::Report;
use crate::study::{Case, PRECISIONS, Settings};
use clap::ValueEnum;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub struct Context<'a> {
    pub files: &'a mut Files,
    pub control: &'a Control,
    pub frontend: &'a mut dyn Frontend,
    /// The command line that repeats this question.
    pub command: String,
}

/// Whoever asked: the terminal, or the workbench.
pub trait Frontend {
    fn warn(&mut self, warnings: &Diagnostics);

    /// Hears before the work that an answer is coming for this folder, and may refuse it.
    fn reserve(&mut self, folder: &str) -> Result<()>;

    fn deliver(&mut self, answer: Answer) -> Result<()>;
}

pub struct Answer {
    pub report: Report,
    /// Where its files go. An answer without a folder is only shown.
    pub folder: Option<String>,
    /// False where an expectation failed, or a goal cannot be reached.
    pub met: bool,
    /// It is to be printed whole, where of any other only the tables are worth pasting.
    pub is_document: bool,
}

impl Answer {
    pub fn shown(report: Report) -> Self {
        Self { report, folder: None, met: true, is_document: false }
    }

    pub fn stored(report: Report, folder: String) -> Self {
        Self { folder: Some(folder), ..Self::shown(report) }
    }
}

impl Context<'_> {
    /// Reads files and folders. A change is an error only if it fits none of them.
    pub fn drafts(&mut self, paths: &[PathBuf], under: &[PathBuf], changes: &[Change]) -> Result<Vec<Draft>> {
        let (mut drafts, mut diagnostics) = (self.files.load_all(paths, under)?, Diagnostics::default());
        for change in changes {
            let results: Vec<_> = drafts.iter_mut().map(|draft| self.files.apply(draft, change)).collect();
            if results.iter().all(Result::is_err) {
                let misfits = results.into_iter().filter_map(Result::err);
                diagnostics.append(
                    misfits
                        .min_by_key(|found| found.0.first().map(Diagnostic::vagueness))
                        .unwrap_or_default(),
                );
            }
        }
        self.frontend.warn(&Diagnostics(drafts.iter().flat_map(|draft| draft.warnings.0.clone()).collect()));
        diagnostics.or(drafts)
    }

    /// Reads and checks the scenarios of a study.
    pub fn cases(&mut self, paths: &[PathBuf], options: &Options) -> Result<Vec<Case>> {
        let drafts = self.drafts(paths, &options.input.rules, &options.changes()?)?;
        let cases = self.check(&drafts, options, Engine::Auto)?;
        self.frontend.warn(&namesakes(&drafts, &cases));
        Ok(cases)
    }

    /// The same, for a study of one scenario.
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
            let stored_engine = replay.engine.and_then(|name| Engine::from_str(&name, true).ok());
            let stored_precision =
                replay.precision.filter(|p| options.trials.is_none() && PRECISIONS.contains(p));
            if let Some(version) = replay.version.filter(|version| version != env!("CARGO_PKG_VERSION")) {
                let message = format!("this result was stored by ifsim {version}");
                diagnostics.warning(
                    &draft.tree.place,
                    message,
                    "sampled figures may differ, within their intervals",
                );
            }
            let engine = options.engine.or(stored_engine).unwrap_or(engine);
            diagnostics.keep(Case::new(
                draft,
                Settings { engine, precision: options.precision.or(stored_precision) },
            ))
        });
        let cases: Vec<_> = cases.collect();
        cases.iter().for_each(|case| diagnostics.append(case.warnings()));
        if !diagnostics.has_errors() {
            self.frontend.warn(&diagnostics);
        }
        diagnostics.or(cases)
    }

    /// Reserves the folder of a study, which is named after the first file or folder given.
    pub fn study_folder(&mut self, first: &Path, command: &str) -> Result<String> {
        let first =
            if first.file_stem().is_some() { first.into() } else { first.canonicalize().unwrap_or_default() };
        // What follows a dot in a folder's name is no extension.
        let stem = if first.is_dir() { first.file_name() } else { first.file_stem() };
        let folder = format!("{}.{command}", stem.unwrap_or("scenarios".as_ref()).to_string_lossy());
        self.frontend.reserve(&folder).map(|()| folder)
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

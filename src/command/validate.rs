//! `ifsim validate`: every fault of some files, and their units' profiles.

use super::wording::count;
use super::{Answer, Ask, Context, Input, background};
use crate::engine::Result;
use crate::input::Draft;
use crate::model::{Diagnostics, Spec};
use crate::report::Report;
use crate::study::{Case, Settings};
use std::path::PathBuf;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Scenarios, rosters, armories, or folders of scenarios
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    input: Input,
}

impl Ask for Args {
    fn ask(&self, context: &mut Context) -> Result<()> {
        let (mut diagnostics, mut reports) = (Diagnostics::default(), Vec::new());
        for draft in context.drafts(&self.files, &self.input.rules, &self.input.changes()?)? {
            let (spec, found) = check(&draft);
            reports.extend((!found.has_errors()).then(|| report(&draft, &spec, &found)));
            diagnostics.append(found);
        }
        for report in reports {
            context.frontend.deliver(Answer::shown(report))?;
        }
        if !diagnostics.has_errors() {
            context.frontend.warn(&diagnostics);
        }
        Ok(diagnostics.or(())?)
    }
}

/// Unlike a run, this checks the units that are not fielded too.
fn check(draft: &Draft) -> (Spec, Diagnostics) {
    let (spec, mut diagnostics) = Spec::read(&draft.tree);
    if spec.kind.is_some() {
        diagnostics = Case::new(draft, Settings::default())
            .map_or_else(|diagnostics| diagnostics, |case| case.warnings());
    }
    for unit in spec.units.0.values() {
        diagnostics.append(spec.breaches_of(unit));
        diagnostics.keep(spec.profile(unit));
    }
    (spec, diagnostics)
}

fn report(draft: &Draft, spec: &Spec, warnings: &Diagnostics) -> Report {
    let units: Vec<_> = spec.units.0.values().collect();
    let kind = spec.kind.map_or("file to include".into(), |kind| kind.to_string());
    let (units_and, items) =
        (count(units.len(), "unit"), count(spec.equipment.len() + spec.abilities.len(), "item"));
    let caveat = if warnings.0.is_empty() { "" } else { " See the warnings." };
    Report {
        title: draft.path.display().to_string(),
        finding: format!("This is a valid {kind}, with {units_and} and {items}.{caveat}"),
        body: background::profiles(spec, &units),
        ..Report::default()
    }
}

//! Every fault of some files.

use super::{Case, Context, Settings};
use input::Draft;
use model::{Diagnostics, Result, Scenario, Spec};
use std::path::PathBuf;

/// A file without errors.
pub struct Valid {
    pub path: PathBuf,
    pub spec: Spec,
    pub has_warnings: bool,
    /// `None` for a file to include.
    pub scenario: Option<Scenario>,
}

/// The valid files, and the errors and warnings of all.
pub fn run(request: &request::Validate, context: &mut Context) -> Result<(Vec<Valid>, Diagnostics)> {
    let (mut valid, mut diagnostics) = (Vec::new(), Diagnostics::default());
    for draft in context.drafts(&request.files, &request.input.rules, &request.input.changes()?)? {
        let (spec, found) = check(&draft);
        if !found.has_errors() {
            let scenario = spec.kind.and_then(|_| spec.resolve_main().ok());
            valid.push(Valid { path: draft.path, spec, scenario, has_warnings: !found.0.is_empty() });
        }
        diagnostics.append(found);
    }
    Ok((valid, diagnostics))
}

/// Unlike a run, this checks the units that are not fielded too.
fn check(draft: &Draft) -> (Spec, Diagnostics) {
    let (spec, mut diagnostics) = Spec::read(&draft.tree);
    if spec.kind.is_some() {
        diagnostics = Case::new(draft, Settings::default())
            .map_or_else(|diagnostics| diagnostics, |case| case.warnings());
    }
    diagnostics.append(spec.cost_warnings());
    // A campaign's units play by the rules of its stages.
    let stages = spec.stages().iter().map(|stage| &stage.spec);
    for spec in stages.chain(spec.campaign.is_none().then_some(&spec)) {
        let mut found = Diagnostics::default();
        for unit in spec.units.0.values() {
            found.append(spec.breaches_of(unit));
            found.keep(spec.profile(unit));
        }
        diagnostics.append_new(found, None);
    }
    (spec, diagnostics)
}

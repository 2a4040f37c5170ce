//! Plays scenarios as they are.

use super::{Case, Context};
use engine::{Engine, Result, Stop, Summary};
use model::{Diagnostics, thousands};
use std::path::PathBuf;

/// The scenarios, each with the path of its file.
pub fn load(request: &request::Run, context: &mut Context) -> Result<Vec<(Case, PathBuf)>> {
    let options = &request.options;
    let drafts = context.drafts(&request.files, &options.input.rules, &options.changes()?)?;
    let cases = context.check(&drafts, options, Engine::Fast)?;
    Ok(cases.into_iter().zip(drafts.into_iter().map(|draft| draft.path)).collect())
}

/// An interrupted run gives a partial summary.
pub fn play(case: &Case, context: &mut Context) -> Result<Summary> {
    let summary =
        engine::play(&case.scenario, case.method(), context.control).map_err(|stop| match stop {
            Stop::Refused(diagnostics) => diagnostics.placed_at(&case.spec.place).into(),
            Stop::Cancelled => stop,
        })?;
    context.warn(&caveats(case, &summary));
    Ok(summary)
}

fn caveats(case: &Case, summary: &Summary) -> Diagnostics {
    let mut caveats = Diagnostics::default();
    // Rows for another program have no place to say so themselves.
    if summary.partial {
        let message = format!("these figures are partial, from {} trials", thousands(summary.trials));
        caveats.warning(&case.spec.place, message, "let the run finish to store its files");
    }
    caveats
}

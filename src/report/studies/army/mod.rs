//! The reports on army lists.

mod best;
mod meta;
mod parts;

use super::roster;
use crate::report::Report;
use crate::study::army::{Armies, Found};

pub fn report(armies: &Armies, command: &str) -> Report {
    let report = match &armies.found {
        Found::Best { best, stalemate_cause } => best::report(armies, best, stalemate_cause),
        Found::Meta(meta) => meta::report(armies, meta),
    };
    Report { background: roster::background(&armies.roster, command), ..report }
}

//! The reports on the legal builds of a unit.

mod best;
mod gear;
mod meta;
mod parts;
mod vary;

use super::background;
use crate::report::Report;
use crate::study::builds::{Found, Searched};

pub fn report(searched: &Searched, command: &str) -> Report {
    let search = searched.search();
    let mut report = match &searched.found {
        Found::Best(findings) => best::report(&search, findings),
        Found::Meta(meta) => meta::report(&search, meta),
        Found::Varied(varied) => vary::report(&search, varied),
    };
    report.background.extend(background::of(search.cases, command));
    report
}

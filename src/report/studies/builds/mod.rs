//! The reports on the legal builds of a unit.

mod best;
mod finalists;
mod gear;
mod meta;
mod parts;
mod vary;

use super::background;
use crate::Report;
use study::builds::{Found, Searched};

pub fn report(searched: &Searched, command: &str) -> Report {
    let search = searched.search();
    let finish = |screening, worths| match &searched.finals {
        Some(finals) => finalists::report(&search, finals, worths, screening),
        None => screening,
    };
    let mut report = match &searched.found {
        Found::Best(findings) => finish(best::report(&search, findings), &findings.worths),
        Found::Meta(meta) => finish(meta::report(&search, meta), &meta.worths),
        Found::Varied(varied) => finalists::varied(&search, varied, vary::report(&search, varied)),
    };
    report.background.extend(background::of(search.cases, command));
    report
}

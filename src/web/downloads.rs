//! A report for the page, and its files, each of which is made only when it is asked for.

use super::folder::digest;
use super::workbench::Workbench;
use crate::report::{Chart, Report, Sheet, Style, file_name, html};
use serde_json::{Value as Json, json};
use std::sync::Arc;

pub const PREFIX: &str = "/download/";

enum Part<'a> {
    Page(&'a Report),
    Csv(&'a Sheet),
    Svg(&'a Chart),
    Png(&'a Chart),
    Attachment(&'a (String, String)),
}

/// Keeps a report, and makes the event that shows it.
pub fn offer(workbench: &Workbench, report: Report) -> Json {
    let fragment = html::fragment(&report, &Style::default());
    // Named after what it says, so that an old link can never lead to other figures.
    let id = digest(&format!("{fragment}{:?}{:?}", report.sheets, report.attachments));
    let files = parts(&report).enumerate().map(|(index, part)| {
        json!({ "name": part.name(), "label": part.label(), "url": format!("{PREFIX}{id}/{index}") })
    });
    let event = json!({ "report": { "html": fragment, "files": files.collect::<Json>() } });
    workbench.reports.put(id, Arc::new(report));
    event
}

/// The name and the bytes of what follows [`PREFIX`] in an address.
pub fn fetch(workbench: &Workbench, address: &str) -> Result<(String, Vec<u8>), String> {
    const GONE: &str = "This result is no longer kept. Go back, and reload the page to work it out again.";
    let (id, index) = address.split_once('/').ok_or(GONE)?;
    let report = workbench.reports.get(&id.into()).ok_or(GONE)?;
    let part = index.parse().ok().and_then(|index| parts(&report).nth(index)).ok_or(GONE)?;
    Ok((part.name(), part.bytes()))
}

fn parts(report: &Report) -> impl Iterator<Item = Part<'_>> {
    std::iter::once(Part::Page(report))
        .chain(report.sheets.iter().map(Part::Csv))
        .chain(report.charts().flat_map(|chart| [Part::Svg(chart), Part::Png(chart)]))
        .chain(report.attachments.iter().map(Part::Attachment))
}

impl Part<'_> {
    fn name(&self) -> String {
        file_name(&match self {
            Self::Page(_) => html::FILE.into(),
            Self::Csv(sheet) => format!("{}.csv", sheet.name),
            Self::Svg(chart) => format!("{}.svg", chart.name),
            Self::Png(chart) => format!("{}.png", chart.name),
            Self::Attachment((name, _)) => name.clone(),
        })
    }

    /// Files with one label are one thing in several formats.
    fn label(&self) -> String {
        match self {
            Self::Page(_) => "The whole report, as one file to share".into(),
            Self::Csv(sheet) => format!("Figures: {}", sheet.name.replace('_', " ")),
            Self::Svg(chart) | Self::Png(chart) => format!("Chart: {}", chart.title),
            Self::Attachment((name, _)) => name.clone(),
        }
    }

    fn bytes(&self) -> Vec<u8> {
        match self {
            Self::Page(report) => html::page(report, &Style::default()).into(),
            Self::Csv(sheet) => sheet.csv().into(),
            Self::Svg(chart) => chart.svg().into(),
            Self::Png(chart) => chart.png(),
            Self::Attachment((_, text)) => text.clone().into(),
        }
    }
}

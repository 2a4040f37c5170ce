//! A report for the page, and its files, each of which is made only when it is asked for.

use super::folder::digest;
use super::query::Query;
use super::wording::{Wording, brief};
use super::workbench::{Shown, Workbench};
use report::{Block, Chart, Format, Report, Sheet, Style, Table, file_name, html};
use serde_json::{Value as Json, json};
use std::path::Path;
use std::sync::Arc;

pub const PREFIX: &str = "/download/";
/// Ends the address of a file that says, in its name too, which scenario and changes it is of.
const LABELLED: &str = "/labelled";
const LONGEST_PREFIX: usize = 70;

enum Part<'a> {
    Page(&'a Report),
    Csv(&'a Sheet),
    Svg(&'a Chart),
    Png(&'a Chart),
    Attachment(&'a (String, String)),
}

/// Keeps a report, and makes the event that shows it.
pub fn offer(workbench: &Workbench, query: &Query, wording: &Wording, report: Report) -> Json {
    let (mut worded, changes) = (report.clone(), changes(query));
    wording.reword(&mut worded);
    let on_page = without_code(&worded, query);
    let fragment = html::fragment(&on_page, &Style::default());
    // Named after what it says, so that an old link can never lead to other figures.
    let id = digest(&format!("{fragment}{:?}{:?}{query:?}", report.sheets, report.attachments));
    let files = parts(&worded).enumerate().map(|(index, part)| {
        let url = format!("{PREFIX}{id}/{index}");
        json!({ "name": part.name(), "label": part.label(), "labelledUrl": format!("{url}{LABELLED}"), "url": url })
    });
    let tables = on_page.body.iter().chain(&on_page.background).filter_map(|block| match block {
        Block::Table(table) => Some(to_paste(table)),
        _ => None,
    });
    let (files, tables) = (files.collect::<Json>(), tables.collect::<Json>());
    let event = json!({ "report": { "html": fragment, "files": files, "tables": tables } });
    if !changes.is_empty() {
        label(&mut worded, &wording.text(&format!(" · with {}", changes.join(", "))));
    }
    workbench.reports.put(id, Arc::new(Shown { report, labelled: worded, prefix: prefix(query, &changes) }));
    event
}

/// The name and the bytes of what follows [`PREFIX`] in an address.
pub fn fetch(workbench: &Workbench, address: &str) -> Result<(String, Vec<u8>), String> {
    const GONE: &str = "This result is no longer kept. Go back, and reload the page to work it out again.";
    let (id, index) = address.trim_end_matches(LABELLED).split_once('/').ok_or(GONE)?;
    let shown = workbench.reports.get(&id.into()).ok_or(GONE)?;
    let (report, prefix) = match address.ends_with(LABELLED) {
        true => (&shown.labelled, format!("{}.", shown.prefix)),
        false => (&shown.report, String::new()),
    };
    let part = index.parse().ok().and_then(|index| parts(report).nth(index)).ok_or(GONE)?;
    Ok((prefix + &part.name(), part.bytes()))
}

/// The report without what is to be pasted into a file or a terminal, for which the page has buttons.
fn without_code(report: &Report, query: &Query) -> Report {
    let strip = |blocks: &mut Vec<Block>| {
        while let Some(at) = blocks.iter().position(|block| matches!(block, Block::Code(_))) {
            let is_introduced = matches!(blocks[..at].last(), Some(Block::Heading(_) | Block::Text(_)));
            blocks.drain(at - usize::from(is_introduced)..=at);
        }
    };
    let mut report = report.clone();
    strip(&mut report.background);
    if matches!(query.command.as_str(), "tune" | "builds" | "army" | "price") {
        strip(&mut report.body);
    }
    report
}

/// "squads.sweep.a.cover", "duel.trace.seed-2"
fn subject(query: &Query) -> String {
    let stem = Path::new(&query.file).file_stem().unwrap_or_default().to_string_lossy();
    let flags = query.flags.iter().filter_map(|(flag, value)| match (flag.as_str(), value.as_deref()?) {
        ("trials" | "change", _) => None,
        ("vary", range) => range.split('=').next().map(String::from),
        (flag, value) => Some(format!("{flag}-{value}")),
    });
    let stem = if query.all { "all" } else { &stem };
    [stem.into(), query.command.clone()].into_iter().chain(flags).collect::<Vec<_>>().join(".")
}

fn changes(query: &Query) -> Vec<String> {
    let unset = query.unset.iter().map(|path| format!("no {path}"));
    unset.chain(query.set.iter().map(|change| brief(change))).collect()
}

/// What a file's name starts with. One that does not say everything ends in a digest, to tell it from others.
fn prefix(query: &Query, changes: &[String]) -> String {
    let whole = changes.iter().fold(subject(query), |text, change| format!("{text}.{change}"));
    if whole.len() <= LONGEST_PREFIX && changes.ends_with(&query.set) {
        return file_name(&whole);
    }
    let start = &whole[..whole.floor_char_boundary(LONGEST_PREFIX)];
    file_name(&format!("{start}-{:.6}", digest(&format!("{whole}{:?}", query.set))))
}

/// Adds a label to the report's title, and to each chart.
fn label(report: &mut Report, label: &str) {
    report.title += label;
    for block in report.body.iter_mut().chain(&mut report.background) {
        if let Block::Chart(chart) = block {
            chart.subtitle += label;
        }
    }
}

/// A table in each form that the page can copy. A spreadsheet takes cells between tabs.
fn to_paste(table: &Table) -> Json {
    let report = Report { body: vec![table.clone().into()], ..Report::default() };
    let [markdown, latex] = [Format::Markdown, Format::Latex].map(|it| it.render(&report, &Style::default()));
    let csv = Sheet::new("", &table.columns, table.rows.clone()).csv();
    let rows = csv::ReaderBuilder::new().has_headers(false).flexible(true).from_reader(csv.as_bytes());
    let mut cells = csv::WriterBuilder::new().delimiter(b'\t').flexible(true).from_writer(Vec::new());
    rows.into_records().flatten().for_each(|row| _ = cells.write_record(&row));
    let cells = cells.into_inner().unwrap_or_default();
    // A wide table is shown in several parts.
    let parts = html::fragment(&report, &Style::default()).matches("<table").count();
    json!({ "caption": table.caption, "parts": parts, "Markdown": markdown, "LaTeX": latex, "Cells": String::from_utf8_lossy(&cells) })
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

//! A report for the page, and its files, each of which is made only when it is asked for.

use super::api::{Download, Event, Pasted, Question};
use super::folder::digest;
use super::job::Job;
use super::replay;
use super::workbench::Workbench;
use command::Answer;
use model::Part::{Change, Path as Removed};
use report::{Block, Cell, Chart, Format, Report, Sheet, StatBlock, Style, Table, file_name, html};
use std::path::Path;
use std::sync::Arc;

pub const PREFIX: &str = "/download/";
const LONGEST_PREFIX: usize = 70;

enum Part<'a> {
    Page(&'a Report),
    Csv(&'a Sheet),
    Svg(&'a Chart),
    Png(&'a Chart),
    CardSvg(&'a StatBlock),
    CardPng(&'a StatBlock),
    Attachment(&'a (String, String)),
}

/// Keeps a report, and makes the event that shows it.
pub fn offer(job: &Job, answer: Answer) -> Event {
    let Job { workbench, question, .. } = job;
    let mut report = answer.report.worded(&|text| job.wording().text(text));
    let mut on_page = without_code(&report, !answer.proposals.is_empty());
    let replays = replay::take(&mut on_page);
    let html = html::fragment(&on_page, &Style::default());
    // Named after what it says, so that an old link can never lead to other figures.
    let id = digest(&format!("{html}{:?}{:?}{question:?}", report.sheets, report.attachments));
    let download = |(index, part): (usize, Part)| Download {
        name: part.name(),
        label: part.label(),
        url: format!("{PREFIX}{id}/{index}"),
    };
    let files = parts(&report).enumerate().map(download).collect();
    let tables = on_page.blocks().filter_map(|block| {
        if let Block::Table(table) = block {
            Some(to_paste(&on_page.standing_alone(table), table))
        } else {
            None
        }
    });
    let removed = question.subject.unset.iter().map(|path| format!("no {}", Removed(path)));
    let changes =
        Vec::from_iter(removed.chain(question.subject.set.iter().map(|change| Change(change).to_string())));
    if !changes.is_empty() {
        label(&mut report, &job.reword(&format!(" · with {}", changes.join(", "))));
    }
    workbench.reports.put(id, Arc::new((report, prefix(question))));
    Event::Report { html, files, tables: tables.collect(), replays }
}

/// The name and the bytes of what follows [`PREFIX`] in an address.
pub fn fetch(workbench: &Workbench, address: &str) -> Option<(String, Vec<u8>)> {
    let (id, index) = address.split_once('/')?;
    let (report, prefix) = &*workbench.reports.get(&id.into())?;
    let part = parts(report).nth(index.parse().ok()?)?;
    Some((format!("{prefix}.{}", part.name()), part.bytes()))
}

/// The report without what is to be pasted into a file or a terminal, for which the page has buttons.
fn without_code(report: &Report, has_buttons: bool) -> Report {
    let strip = |blocks: &mut Vec<Block>| {
        while let Some(at) = blocks.iter().position(|block| matches!(block, Block::Code(_))) {
            let is_introduced = matches!(blocks[..at].last(), Some(Block::Heading(_) | Block::Text(_)));
            blocks.drain(at - usize::from(is_introduced)..=at);
        }
    };
    let mut report = report.clone();
    strip(&mut report.background);
    if has_buttons {
        strip(&mut report.body);
    }
    report
}

/// What a file's name starts with: "squads.sweep.a.cover". One that does not say everything ends in a digest.
fn prefix(Question { subject, command, flags, all }: &Question) -> String {
    let stem = if *all {
        "all".into()
    } else {
        Path::new(&subject.file).file_stem().unwrap_or_default().to_string_lossy()
    };
    let flags = flags.iter().filter_map(|(flag, value)| match (flag.as_str(), value.as_deref()?) {
        ("trials" | "change", _) => None,
        ("vary", range) => range.split('=').next().map(String::from),
        (flag, value) => Some(format!("{flag}-{value}")),
    });
    let changes = subject.unset.iter().map(|path| format!("no {path}")).chain(subject.set.clone());
    let whole =
        Vec::from_iter([stem.into(), command.clone()].into_iter().chain(flags).chain(changes)).join(".");
    if whole.len() <= LONGEST_PREFIX {
        return file_name(&whole);
    }
    file_name(&format!("{}-{:.6}", &whole[..whole.floor_char_boundary(LONGEST_PREFIX)], digest(&whole)))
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
fn to_paste(table: &Table, shown: &Table) -> Pasted {
    let report = Report { body: vec![table.clone().into()], ..Report::default() };
    let [markdown, latex] = [Format::Markdown, Format::Latex].map(|it| it.render(&report, &Style::default()));
    let across = table.across.iter().map(|across| vec![Cell::Empty, across.as_str().into()]);
    let heading = table.columns.iter().map(|name| name.as_str().into()).collect();
    let note = table.note.iter().map(|note| vec![note.as_str().into()]);
    let rows = across.chain([heading]).chain(table.rows.clone()).chain(note);
    let mut columns = vec![String::new(); table.columns.len().max(1)];
    columns[0].clone_from(&table.caption);
    let csv = Sheet::new("", columns, rows).csv();
    let rows = csv::ReaderBuilder::new().has_headers(false).flexible(true).from_reader(csv.as_bytes());
    let mut cells = csv::WriterBuilder::new().delimiter(b'\t').flexible(true).from_writer(Vec::new());
    rows.into_records().flatten().for_each(|row| _ = cells.write_record(&row));
    let cells = cells.into_inner().unwrap_or_default();
    let parts = html::fragment(&report, &Style::default()).matches("<table").count();
    let formats =
        [("Markdown", markdown), ("LaTeX", latex), ("Cells", String::from_utf8_lossy(&cells).into())];
    Pasted {
        caption: shown.caption.clone(),
        parts,
        formats: formats.map(|(name, text)| (name.into(), text)).into(),
    }
}

fn parts(report: &Report) -> impl Iterator<Item = Part<'_>> {
    std::iter::once(Part::Page(report))
        .chain(report.sheets.iter().map(Part::Csv))
        .chain(report.charts().flat_map(|chart| [Part::Svg(chart), Part::Png(chart)]))
        .chain(report.attachments.iter().map(Part::Attachment))
        .chain(report.cards().flat_map(|card| [Part::CardSvg(card), Part::CardPng(card)]))
}

impl Part<'_> {
    fn name(&self) -> String {
        file_name(&match self {
            Self::Page(_) => html::FILE.into(),
            Self::Csv(sheet) => format!("{}.csv", sheet.name),
            Self::Svg(chart) => format!("{}.svg", chart.name),
            Self::Png(chart) => format!("{}.png", chart.name),
            Self::CardSvg(card) => format!("card-{}.svg", card.id),
            Self::CardPng(card) => format!("card-{}.png", card.id),
            Self::Attachment((name, _)) => name.clone(),
        })
    }

    fn label(&self) -> String {
        match self {
            Self::Page(_) => "The whole report, as one file to share".into(),
            Self::Csv(sheet) => format!("Figures: {}", sheet.name.replace('_', " ")),
            Self::Svg(chart) | Self::Png(chart) => format!("Chart: {}", chart.title),
            Self::CardSvg(card) | Self::CardPng(card) => format!("Card: {}", card.name),
            Self::Attachment((name, _)) => name.clone(),
        }
    }

    fn bytes(&self) -> Vec<u8> {
        match self {
            Self::Page(report) => html::page(report, &Style::default()).into(),
            Self::Csv(sheet) => sheet.csv().into(),
            Self::Svg(chart) => chart.svg().into(),
            Self::Png(chart) => chart.png(),
            Self::CardSvg(card) => card.card_svg().into(),
            Self::CardPng(card) => card.card_png(),
            Self::Attachment((_, text)) => text.clone().into(),
        }
    }
}

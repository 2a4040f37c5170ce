//! The rulebook's appendix of odds, as one document.

use super::cells::FIGURE_COLUMNS;
use super::wording::count;
use super::{background, league, roster, run, table};
use crate::model::list;
use crate::report::{Block, Format, Report, Sheet, Style};
use crate::study::book::{Book, Cast};

/// `style` is that of the Markdown, LaTeX and Typst files.
pub fn report(book: &Book, command: &str, style: &Style) -> Report {
    let mut body = vec![Block::Heading("House rules".into()), background::house_rules(&book.tree)];
    for odds in &book.tables {
        let page = table::page(odds, &book.spec.rules);
        body.push(Block::Heading(page.title));
        body.extend(with_one_chart(page.body));
    }
    body.extend(book.casts.iter().flat_map(|cast| units(cast, book.casts.len() > 1)));
    let (encounters, summary) = encounters(book);
    body.extend(encounters);
    let units = book.casts.iter().map(|cast| cast.spec.units.0.len()).sum();
    let parts =
        [(units, "unit"), (book.encounters.len(), "encounter")].into_iter().filter(|(many, _)| *many > 0);
    let parts = ["checks", "attacks", "morale"]
        .map(String::from)
        .into_iter()
        .chain(parts.map(|(n, what)| count(n, what)));
    let mut report = Report {
        title: "Appendix: the odds".into(),
        finding: format!("These are the odds of {}, under the rules below.", list(parts, "and")),
        body,
        background: background::repeat(command, book.encounters.iter().map(|(case, _)| case.spec.seed)),
        sheets: vec![summary],
        ..Report::default()
    };
    let document = |format: Format| (format!("book.{}", format.extension()), format.document(&report, style));
    report.attachments = [Format::Markdown, Format::Latex, Format::Typst].map(document).into();
    report
}

fn units(Cast { spec, league }: &Cast, is_one_of_several: bool) -> Vec<Block> {
    let heading = |what: &str| {
        Block::Heading(if is_one_of_several { format!("{what}: {}", spec.name) } else { what.into() })
    };
    let mut blocks =
        [vec![heading("Units")], background::profiles(spec, &Vec::from_iter(spec.units.0.values()))].concat();
    if let Some((roster, played)) = league {
        blocks.extend([
            heading("League"),
            Block::Text(league::finding(played)),
            league::ranking(played).into(),
            league::matrix(played).into(),
            roster::method(roster, played.scores.iter().flatten()),
            league::heat_map(played, "One against one").into(),
        ]);
    }
    blocks
}

/// A section for each, and the figures of all.
fn encounters(book: &Book) -> (Vec<Block>, Sheet) {
    let (mut blocks, mut rows) = (Vec::new(), Vec::new());
    for (case, summary) in &book.encounters {
        let Report { title, finding, body, sheets, .. } = run::report(case, summary);
        blocks.extend([Block::Heading(format!("Encounter: {title}")), Block::Text(finding)]);
        if case.tree.get("rules") != book.tree.get("rules") {
            blocks.push(Block::Text("This encounter does not play by the rules of the tables.".into()));
            blocks.push(background::house_rules(&case.tree));
        }
        blocks.extend(with_one_chart(body));
        rows.extend(sheets.into_iter().take(1).flat_map(|sheet| sheet.rows));
    }
    (blocks, Sheet::new("book", std::iter::once("scenario").chain(FIGURE_COLUMNS), rows))
}

/// A section has room for only one chart.
fn with_one_chart(mut blocks: Vec<Block>) -> Vec<Block> {
    let mut seen = false;
    blocks.retain(|block| !matches!(block, Block::Chart(_)) || !std::mem::replace(&mut seen, true));
    blocks
}

//! The rulebook's own pages, as one document.

mod encounter;
mod units;

use super::cells::FIGURE_COLUMNS;
use super::wording::count;
use super::{background, budget, labels, ladder, league, roster, run, table};
use crate::{Block, Format, Report, Sheet, StatBlock, Style};
use model::list;
use request::Section;
use study::book::{Book, Cast};

/// `style` is that of the Markdown, LaTeX and Typst files.
pub fn report(book: &Book, command: &str, style: &Style) -> Report {
    let (mut body, mut parts) = (Vec::new(), Vec::new());
    if book.has(Section::Rules) && (book.tree.get("rules").is_some() || !book.is_whole()) {
        body.extend([Block::Heading("House rules".into()), background::house_rules(&book.tree)]);
    }
    let ladder = book.ladder.iter().map(|it| ladder::page(it, &book.spec.rules));
    for page in ladder.chain(book.tables.iter().map(|odds| table::page(odds, &book.spec.rules))) {
        parts.push(page.title.to_lowercase());
        body.push(Block::Heading(page.title));
        body.extend(with_one_chart(page.body));
    }
    body.extend(book.casts.iter().flat_map(|cast| cast_of(cast, book)));
    if let Some(budgets) = &book.budgets {
        body.push(Block::Heading("Encounter budgets".into()));
        body.extend(budget::blocks(budgets));
        parts.push("encounter budgets".into());
    }
    let (encounters, summary) = encounters(book);
    body.extend(encounters);
    let cards = cards(book);
    let warning = overfull(&cards);
    body.extend((!cards.is_empty()).then_some(Block::Cards(cards)));

    let has_units = book.has(Section::Units) || book.has(Section::Cards);
    let casts = book.casts.iter().filter(|cast| has_units || cast.league.is_some());
    let counts =
        [(casts.map(|cast| cast.spec.units.0.len()).sum(), "unit"), (book.encounters.len(), "encounter")];
    parts.extend(counts.into_iter().filter(|(many, _)| *many > 0).map(|(many, what)| count(many, what)));
    let finding = match list(parts, "and") {
        parts if parts.is_empty() => "These sections have no odds to print for these files.".into(),
        parts => format!("These pages cover {parts}.{warning}"),
    };
    let ladder = book.ladder.iter().map(|it| ladder::sheet(it, "ladder", "difficulty"));
    let report = Report {
        title: "Appendix: the odds".into(),
        finding,
        body,
        background: background::repeat(command, book.encounters.iter().map(|(case, _)| case.spec.seed)),
        sheets: [summary].into_iter().chain(ladder).collect(),
        ..Report::default()
    };
    let report = labels::printed(report, Some(&book.spec), true);
    // What goes into a rulebook needs no command line.
    let pages = Report { background: Vec::new(), ..report.clone() };
    let document = |format: Format| (format!("book.{}", format.extension()), format.document(&pages, style));
    Report { attachments: [Format::Markdown, Format::Latex, Format::Typst].map(document).into(), ..report }
}

fn cast_of(Cast { spec, league }: &Cast, book: &Book) -> Vec<Block> {
    let heading = |what: &str| {
        Block::Heading(if book.casts.len() > 1 { format!("{what}: {}", spec.name) } else { what.into() })
    };
    let mut blocks = Vec::new();
    for (at, (faction, units)) in
        units::by_faction(spec).into_iter().enumerate().filter(|_| book.has(Section::Units))
    {
        blocks.push(heading(faction.as_deref().unwrap_or(if at == 0 {
            "Units"
        } else {
            "Units of any faction"
        })));
        blocks.extend((at == 0).then(|| Block::Text(units::KEY.into())));
        blocks.extend(units.into_iter().map(Block::Unit));
    }
    if let Some((roster, played)) = league {
        blocks.push(heading("One against one"));
        // A ranking that leaves costs out would mislead those who pay them.
        if spec.units.0.values().all(|unit| unit.cost.is_none()) {
            blocks.extend([Block::Text(league::finding(roster, played)), league::ranking(played).into()]);
        }
        blocks.push(league::matrix(played).into());
        blocks.extend(league::stalemates(roster, played));
        blocks.extend([
            roster::method(roster, played.scores.iter().flatten()),
            league::heat_map(played, "One against one").into(),
        ]);
    }
    blocks
}

fn cards(book: &Book) -> Vec<StatBlock> {
    let casts = book.casts.iter().filter(|_| book.has(Section::Cards));
    casts.flat_map(|cast| units::by_faction(&cast.spec)).flat_map(|(_, units)| units).collect()
}

/// A sentence to follow another, if any card cannot hold its text.
fn overfull(cards: &[StatBlock]) -> String {
    match list(cards.iter().filter(|card| !card.fits_card()).map(|card| &card.name), "or") {
        names if names.is_empty() => names,
        names => format!(" A card cannot hold all the text of {names}, and says so."),
    }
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
        blocks.extend(encounter::blocks(case, summary, &body));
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

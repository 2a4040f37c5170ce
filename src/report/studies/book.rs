//! The rulebook's appendix of odds, as one document.

use super::cells::FIGURE_COLUMNS;
use super::wording::count;
use super::{background, league, roster, run, sentences, table};
use crate::{
    Axis, Block, Categories, Cell, Chart, Format, Plot, Report, Series, Sheet, Style, Table, ThemeColour,
};
use model::list;
use stats::Estimate;
use study::book::{Book, Cast};
use study::table::Difficulty;

/// `style` is that of the Markdown, LaTeX and Typst files.
pub fn report(book: &Book, command: &str, style: &Style) -> Report {
    let (mut body, mut parts) = (Vec::new(), Vec::new());
    if book.has_rules {
        body.extend([Block::Heading("House rules".into()), background::house_rules(&book.tree)]);
    }
    if !book.ladder.is_empty() {
        body.extend(ladder(&book.ladder));
        parts.push("each difficulty".to_string());
    }
    for odds in &book.tables {
        let page = table::page(odds, &book.spec.rules);
        parts.push(page.title.to_lowercase());
        body.push(Block::Heading(page.title));
        body.extend(with_one_chart(page.body));
    }
    body.extend(book.casts.iter().flat_map(|cast| units(cast, book)));
    let (encounters, summary) = encounters(book);
    body.extend(encounters);
    let casts = book.casts.iter().filter(|cast| book.has_units || cast.league.is_some());
    let counts =
        [(casts.map(|cast| cast.spec.units.0.len()).sum(), "unit"), (book.encounters.len(), "encounter")];
    parts.extend(counts.into_iter().filter(|(many, _)| *many > 0).map(|(many, what)| count(many, what)));
    let finding = match (list(parts, "and"), book.has_rules) {
        (parts, _) if parts.is_empty() => "These sections have no odds to print for these files.".into(),
        (parts, true) => format!("These are the odds of {parts}, under the rules below."),
        (parts, false) => format!("These are the odds of {parts}."),
    };
    let mut report = Report {
        title: "Appendix: the odds".into(),
        finding,
        body,
        background: background::repeat(command, book.encounters.iter().map(|(case, _)| case.spec.seed)),
        sheets: [summary].into_iter().chain(ladder_sheet(&book.ladder)).collect(),
        ..Report::default()
    };
    let document = |format: Format| (format!("book.{}", format.extension()), format.document(&report, style));
    report.attachments = [Format::Markdown, Format::Latex, Format::Typst].map(document).into();
    report
}

fn ladder(difficulties: &[Difficulty]) -> [Block; 3] {
    let label = |Difficulty { name, dr, need, .. }: &Difficulty| match need {
        1 => format!("{name} (DR {dr})"),
        _ => format!("{name} (DR {dr}, need {need})"),
    };
    let (caption, pools) = ("Chance to pass a check of each difficulty", 1..=difficulties[0].chances.len());
    let rows = pools.clone().map(|pool| {
        let chances = difficulties.iter().map(|it| Cell::Chance(Estimate::exact(it.chances[pool - 1])));
        std::iter::once(pool.into()).chain(chances).collect()
    });
    let table =
        Table::new(caption, std::iter::once("Dice".into()).chain(difficulties.iter().map(label)), rows);
    let series = difficulties.iter().enumerate().map(|(nth, difficulty)| Series {
        name: label(difficulty),
        colour: ThemeColour::Nth(nth),
        values: difficulty.chances.iter().copied().map(Estimate::exact).collect(),
    });
    let (x, y) = (Categories::new("Dice", pools), Axis::chance("Success"));
    let chart =
        Chart::new("ladder", caption, "Exact", Plot::Curves { x, y, series: series.collect(), mark: None });
    [Block::Heading("Difficulties".into()), table.into(), chart.into()]
}

fn ladder_sheet(difficulties: &[Difficulty]) -> Option<Sheet> {
    let rows = difficulties.iter().flat_map(|Difficulty { name, dr, need, chances }| {
        let row = move |(pool, chance): (i32, &f64)| {
            vec![name.as_str().into(), (*dr).into(), (*need).into(), pool.into(), (*chance).into()]
        };
        (1..).zip(chances).map(row)
    });
    (!difficulties.is_empty())
        .then(|| Sheet::new("ladder", ["difficulty", "dr", "need", "pool", "success"], rows))
}

fn units(Cast { spec, league }: &Cast, book: &Book) -> Vec<Block> {
    let heading = |what: &str| {
        Block::Heading(if book.casts.len() > 1 { format!("{what}: {}", spec.name) } else { what.into() })
    };
    let mut blocks = Vec::new();
    if book.has_units {
        blocks.push(heading("Units"));
        let units = Vec::from_iter(spec.units.0.values());
        blocks.extend(background::profiles(spec, &units));
        blocks.extend(sentences::of_units(spec, &units));
    }
    if let Some((roster, played)) = league {
        blocks.extend([
            heading("League"),
            Block::Text(league::finding(roster, played)),
            league::ranking(played).into(),
            league::matrix(played).into(),
        ]);
        blocks.extend(league::stalemates(roster, played));
        blocks.extend([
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

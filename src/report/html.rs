//! Pages that stand alone: no script, and nothing to fetch.

use super::grid::Grid;
use super::markup::{Markup, spaced};
use super::stat_block::CARDS_ON_A_PAGE;
use super::{Block, Chart, Report, StatBlock, Style, printable};
use maud::{DOCTYPE, PreEscaped, html};
use model::Diagnostics;

pub const STYLESHEET: &str = include_str!("report.css");
/// What every page of ours holds, to tell it from a user's.
pub const MARK: &str = r#"<meta name="generator" content="ifsim">"#;
pub const FILE: &str = "report.html";

/// What a printed page holds, in characters. A screen can scroll, but paper cannot.
const WIDTH: usize = 104;
/// A longer cell is prose.
const WORDY: usize = 30;

/// The whole of `report.html`.
pub fn page(report: &Report, style: &Style) -> String {
    shell(&report.title, &article(report, style, &drawings(report), &report.warnings))
}

/// The page's content alone, for a page that already has [`STYLESHEET`].
pub fn fragment(report: &Report, style: &Style) -> String {
    article(report, style, &drawings(report), &Diagnostics::default())
}

fn drawings(report: &Report) -> Vec<String> {
    report.charts().map(Chart::svg).collect()
}

/// A page that links to several reports, each given as its name, its finding and its folder.
pub fn index(title: &str, entries: &[(String, String, String)]) -> String {
    let content = html! {
        article.report {
            header { h1 { (printable(title)) } }
            ul.index {
                @for (name, finding, folder) in entries {
                    li { a href={ (url_segment(folder)) "/" (FILE) } {
                        strong { (printable(name)) } " " span { (printable(finding)) }
                    } }
                }
            }
        }
    };
    shell(title, &content.0)
}

/// `drawings` are the SVGs of the report's charts, in order.
pub(super) fn article(report: &Report, style: &Style, drawings: &[String], warnings: &Diagnostics) -> String {
    let mut figures = report.charts().zip(drawings).map(|(chart, svg)| figure(chart, svg));
    // Charts come first, except in a document whose sections each have their own.
    let has_sections = report.body.iter().any(|block| matches!(block, Block::Heading(_)));
    let leading: String = if has_sections { String::new() } else { figures.by_ref().collect() };
    let mut write = |blocks: &[Block]| {
        PreEscaped(spaced(blocks.iter().map(|block| match block {
            Block::Chart(_) => figures.next().unwrap_or_default(),
            block => Html.blocks([block], style),
        })))
    };
    let content = html! {
        @if !warnings.0.is_empty() { (warning_list(warnings)) }
        @if !leading.is_empty() { div.charts { (PreEscaped(leading)) } }
        (write(&report.body))
        @if !report.background.is_empty() { section.background { (write(&report.background)) } }
    };
    Html.titled(report, &content.0)
}

/// A long list is folded, so that it does not bury the answer.
fn warning_list(warnings: &Diagnostics) -> PreEscaped<String> {
    const MOST_UNFOLDED: usize = 5;
    let warnings = warnings.sorted();
    html! {
        details.warnings open[warnings.len() <= MOST_UNFOLDED] {
            summary { "Warnings (" (warnings.len()) ")" }
            ul { @for warning in warnings {
                li {
                    @if let Some(place) = warning.place.describe() { b { (printable(&place)) ": " } }
                    (printable(&warning.message)) " " small { (printable(&warning.help)) }
                }
            } }
        }
    }
}

/// Shrunk to a phone, a chart's text would be too small to read, so it is there in a narrow layout too.
fn figure(chart: &Chart, svg: &str) -> String {
    line(html! {
        figure.chart role="img" aria-label=(printable(&chart.description())) {
            div.wide { (PreEscaped(svg)) }
            div.narrow { (PreEscaped(chart.narrow_svg())) }
        }
    })
}

pub(super) fn shell(title: &str, content: &str) -> String {
    line(html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                (PreEscaped(MARK))
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (printable(title)) }
                style { (PreEscaped(STYLESHEET)) }
            }
            body { main { (PreEscaped(content)) } }
        }
    })
}

pub(super) struct Html;

impl Markup for Html {
    fn heading(&self, text: &str) -> String {
        line(html! { h2 { (text) } })
    }

    fn paragraph(&self, text: &str) -> String {
        line(html! { p { (text) } })
    }

    fn list(&self, items: &[String]) -> String {
        line(html! { ul { @for item in items { li { (item) } } } })
    }

    fn code(&self, code: &str) -> String {
        line(html! { pre { code { (code) } } })
    }

    fn table(&self, grid: Grid) -> String {
        spaced(grid.bands(WIDTH).iter().map(band))
    }

    fn unit(&self, unit: &StatBlock, _: Grid) -> String {
        line(html! {
            section.unit {
                h3 { (printable(&unit.name)) " " small { (unit.aside()) } }
                @if let Some(about) = &unit.description { p { i { (printable(about)) } } }
                dl { @for (name, number) in &unit.numbers { div { dt { (name) } dd { (number) } } } }
                @for (term, text) in unit.lines() { p { b { (term) "." } " " (text) } }
            }
        })
    }

    /// Each page has a mark at both ends of every cut.
    fn cards(&self, cards: &[StatBlock]) -> String {
        let across = (0..4).map(|at| format!("M{0} 0v5M{0} 271v5", 6 + 63 * at));
        let marks =
            String::from_iter(across.chain((0..4).map(|at| format!("M0 {0}h5M196 {0}h5", 6 + 88 * at))));
        line(html! {
            @for page in cards.chunks(CARDS_ON_A_PAGE) {
                div.sheet {
                    svg.marks viewBox="0 0 201 276" aria-hidden="true" { path d=(marks) {} }
                    @for card in page {
                        div role="img" aria-label={ "The card of " (printable(&card.name)) } { (PreEscaped(card.card_svg())) }
                    }
                }
            }
        })
    }

    fn wrap(&self, title: &str, finding: &str, blocks: &str) -> String {
        line(html! {
            article.report {
                header { h1 { (title) } p.finding { (finding) } }
                (PreEscaped(blocks))
            }
        })
    }
}

fn band(grid: &Grid) -> String {
    // An attribute rather than a class, so that a table pasted without the stylesheet is still aligned.
    let align = |i: usize| if grid.columns[i].figures { "right" } else { "left" };
    // A phone shows a wordy table a row at a time, each cell after its column's name.
    let is_wordy = grid.rows.iter().flat_map(|row| &row[1..]).any(|cell| cell.chars().count() > WORDY);
    line(html! {
        div.table.wordy[is_wordy] tabindex="0" { table {
            @if !grid.caption.is_empty() { caption { (grid.caption) } }
            "\n"
            thead {
                @if let Some(across) = &grid.across {
                    tr { td {} th.across colspan=(grid.columns.len() - 1) { (across) } }
                }
                tr { @for (i, column) in grid.columns.iter().enumerate() {
                    th scope="col" align=(align(i)) { (column.name) }
                } }
            }
            "\n"
            tbody { @for row in &grid.rows {
                tr {
                    th scope="row" align=(align(0)) { (row[0]) }
                    @for (i, cell) in row.iter().enumerate().skip(1) {
                        td align=(align(i)) data-name=[is_wordy.then_some(&grid.columns[i].name)] {
                            @match cell.split_once(" ± ").filter(|_| grid.columns[i].figures) {
                                Some((figure, margin)) => { (figure) " " small { "± " (margin) } }
                                None => (cell),
                            }
                        }
                    }
                }
                "\n"
            } }
        } }
        @if let Some(note) = &grid.note { p.note { (note) } }
    })
}

fn line(markup: maud::Markup) -> String {
    markup.0 + "\n"
}

/// Any name, spelt so that it can stand in an address or a header.
pub fn url_segment(name: &str) -> String {
    let encode = |byte: u8| match byte.is_ascii_alphanumeric() || b"-._".contains(&byte) {
        true => char::from(byte).to_string(),
        false => format!("%{byte:02X}"),
    };
    name.bytes().map(encode).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::samples;

    #[test]
    fn a_page_opens_with_its_finding_and_runs_nothing() {
        let page = page(&samples::report(), &Style::default());
        let order =
            ["class=\"finding\"", "<svg", "<table", "class=\"background\""].map(|s| page.find(s).unwrap());
        assert!(order.is_sorted());
        assert!(page.contains("&lt;script&gt;") && !page.contains("<script") && !page.contains("<b>"));
    }

    #[test]
    fn the_index_links_to_any_folder() {
        let page = index("All", &[("<b>".into(), "Even.".into(), "my #1 é".into())]);
        assert!(page.contains("href=\"my%20%231%20%C3%A9/report.html\"") && !page.contains("<b>"));
    }
}

//! What the formats for people have in common: the walk over a report's blocks.

use super::chart::MapPlot;
use super::grid::Grid;
use super::text::{printable, printable_lines};
use super::{Block, Chart, Panel, Plot, Report, StatBlock, Style};

/// How a format writes each kind of block. It is given printable text, and returns whole lines.
pub trait Markup {
    fn heading(&self, text: &str) -> String;
    fn paragraph(&self, text: &str) -> String;
    fn list(&self, items: &[String]) -> String;
    fn code(&self, code: &str) -> String;
    fn table(&self, grid: Grid) -> String;
    /// A whole document, around blocks that are already written.
    fn wrap(&self, title: &str, finding: &str, blocks: &str) -> String;

    fn unit(&self, unit: &StatBlock, numbers: Grid) -> String {
        let caption = format!("{} ({})", printable(&unit.name), unit.aside());
        let lines = Vec::from_iter(unit.lines().into_iter().map(|(term, text)| format!("{term}: {text}")));
        let note = unit.description.as_deref().map(printable);
        spaced([self.table(Grid { caption, note, ..numbers }), self.list(&lines)])
    }

    fn map(&self, _chart: &Chart, _plot: &MapPlot) -> String {
        String::new()
    }

    fn cards(&self, _cards: &[StatBlock]) -> String {
        String::new()
    }

    /// The blocks other than charts of figures, with an empty line between them.
    fn blocks<'a>(&self, blocks: impl IntoIterator<Item = &'a Block>, style: &Style) -> String {
        let write = |block: &Block| match block {
            Block::Heading(text) => Some(self.heading(&printable(text))),
            Block::Text(text) => Some(self.paragraph(&printable(text))),
            Block::List(items) if items.is_empty() => None,
            Block::List(items) => Some(self.list(&items.iter().map(|i| printable(i)).collect::<Vec<_>>())),
            Block::Code(code) => Some(self.code(&printable_lines(code))),
            Block::Table(table) => Some(self.table(Grid::new(table, style))),
            Block::Unit(unit) => Some(self.unit(unit, Grid::new(&unit.table(), style))),
            Block::Replay(_) => None,
            Block::Cards(cards) => Some(self.cards(cards)),
            Block::Chart(chart) => match &chart.panels[..] {
                [Panel { plot: Plot::Map(plot), .. }] => Some(self.map(chart, plot)),
                _ => None,
            },
        };
        spaced(blocks.into_iter().filter_map(write))
    }

    fn tables(&self, report: &Report, style: &Style) -> String {
        let tables = report.body.iter().filter_map(|block| match block {
            Block::Table(table) => Some(self.table(Grid::new(&report.standing_alone(table), style))),
            _ => None,
        });
        spaced(tables)
    }

    fn document(&self, report: &Report, style: &Style) -> String {
        self.titled(report, &self.blocks(report.blocks(), style))
    }

    fn titled(&self, report: &Report, blocks: &str) -> String {
        self.wrap(&printable(&report.title), &printable(&report.finding), blocks)
    }
}

/// Pieces of whole lines, with an empty line between those that say anything.
pub fn spaced(pieces: impl IntoIterator<Item = String>) -> String {
    pieces.into_iter().filter(|piece| !piece.trim().is_empty()).collect::<Vec<_>>().join("\n")
}

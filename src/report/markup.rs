//! What the formats for people have in common: the walk over a report's blocks.

use super::grid::Grid;
use super::text::{printable, printable_lines};
use super::{Block, Report, Style};

/// How a format writes each kind of block. It is given printable text, and returns whole lines.
pub trait Markup {
    fn heading(&self, text: &str) -> String;
    fn paragraph(&self, text: &str) -> String;
    fn list(&self, items: &[String]) -> String;
    fn code(&self, code: &str) -> String;
    fn table(&self, grid: Grid) -> String;
    /// A whole document, around blocks that are already written.
    fn wrap(&self, title: &str, finding: &str, blocks: &str) -> String;

    /// The blocks other than charts, with an empty line between them.
    fn blocks<'a>(&self, blocks: impl IntoIterator<Item = &'a Block>, style: &Style) -> String {
        let write = |block: &Block| match block {
            Block::Heading(text) => Some(self.heading(&printable(text))),
            Block::Text(text) => Some(self.paragraph(&printable(text))),
            Block::List(items) if items.is_empty() => None,
            Block::List(items) => Some(self.list(&items.iter().map(|i| printable(i)).collect::<Vec<_>>())),
            Block::Code(code) => Some(self.code(&printable_lines(code))),
            Block::Table(table) => Some(self.table(Grid::new(table, style))),
            Block::Chart(_) => None,
        };
        spaced(blocks.into_iter().filter_map(write))
    }

    fn tables(&self, report: &Report, style: &Style) -> String {
        self.blocks(report.body.iter().filter(|block| matches!(block, Block::Table(_))), style)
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

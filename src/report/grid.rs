//! A table laid out as text, which is all that the formats for people need to know of it.

use super::text::{printable, wrap};
use super::{Cell, Style, Table};
use std::ops::Range;
use unicode_width::UnicodeWidthStr;

/// The space between two columns, in characters.
pub const GAP: usize = 2;

/// Every row has one printable cell for each column.
#[derive(Clone)]
pub struct Grid {
    pub caption: String,
    pub across: Option<String>,
    pub columns: Vec<Column>,
    pub rows: Vec<Vec<String>>,
    pub note: Option<String>,
}

#[derive(Clone)]
pub struct Column {
    pub name: String,
    /// Figures are set to the right, and never wrapped.
    pub figures: bool,
    /// In characters.
    pub width: usize,
}

impl Column {
    pub fn lines(&self, cell: &str) -> Vec<String> {
        wrap(cell, self.width)
    }
}

impl Grid {
    pub fn new(table: &Table, style: &Style) -> Self {
        let count = table.rows.iter().map(Vec::len).fold(table.columns.len().max(1), usize::max);
        let show = |cell: Option<&Cell>| cell.map(|cell| printable(&cell.display(style))).unwrap_or_default();
        let rows: Vec<Vec<String>> =
            table.rows.iter().map(|row| (0..count).map(|i| show(row.get(i))).collect()).collect();
        let column = |i: usize| {
            let name = table.columns.get(i).map(|name| printable(name)).unwrap_or_default();
            let width = rows.iter().map(|row| row[i].width()).fold(name.width(), usize::max);
            let cells = || table.rows.iter().filter_map(|row| row.get(i));
            Column { name, width, figures: cells().any(is_figure) && !cells().any(is_prose) }
        };
        Self {
            caption: printable(&table.caption),
            across: table.across.as_deref().filter(|_| count > 1).map(printable),
            columns: (0..count).map(column).collect(),
            rows,
            note: table.note.as_deref().map(printable),
        }
    }

    /// The grid on a page `room` characters wide. Text is wrapped first; if that is not enough, the
    /// columns are dealt into bands, each of which repeats the first.
    pub fn bands(mut self, room: usize) -> Vec<Self> {
        self.narrow(room);
        // The narrowest page that needs no more bands evens them out.
        let fewest = self.breaks(room);
        let even = (1..room).map(|room| self.breaks(room)).find(|breaks| breaks.len() == fewest.len());
        let bands = even.unwrap_or(fewest).into_iter().map(|range| Self {
            caption: String::new(),
            across: self.across.clone(),
            columns: band(&self.columns, &range),
            rows: self.rows.iter().map(|row| band(row, &range)).collect(),
            note: None,
        });
        self.share_out(bands.collect())
    }

    /// The grid in pieces of at most `most` lines of text, for a format that cannot break it itself.
    pub fn pages(self, most: usize) -> Vec<Self> {
        let blank = Self { rows: Vec::new(), note: None, ..self.clone() };
        let (mut pages, mut page, mut used) = (Vec::new(), blank.clone(), 0);
        for row in &self.rows {
            let lines = self.columns.iter().zip(row).map(|(column, cell)| column.lines(cell).len());
            let height = lines.max().unwrap_or(1);
            if used > 0 && used + height > most {
                pages.push(std::mem::replace(&mut page, blank.clone()));
                used = 0;
            }
            page.rows.push(row.clone());
            used += height;
        }
        pages.push(page);
        self.share_out(pages)
    }

    /// Gives every piece the caption, and the last one the note.
    fn share_out(&self, mut pieces: Vec<Self>) -> Vec<Self> {
        const CONTINUED: &str = " (continued)";
        for (i, piece) in pieces.iter_mut().enumerate() {
            let plain = i == 0 || self.caption.is_empty() || self.caption.ends_with(CONTINUED);
            piece.caption = self.caption.clone() + if plain { "" } else { CONTINUED };
        }
        if let Some(last) = pieces.last_mut() {
            last.note = self.note.clone();
        }
        pieces
    }

    /// Takes from the columns until the grid fits, or none can give more. Widths go by the root of
    /// their text's length, so that the longest text is not wrapped to a word a line.
    fn narrow(&mut self, room: usize) {
        let least: Vec<usize> = (0..self.columns.len()).map(|i| self.least_width(i, room)).collect();
        let lengths: Vec<usize> = self.columns.iter().map(|column| column.width).collect();
        for column in &mut self.columns {
            column.width = column.width.min(room);
        }
        let total: usize = self.columns.iter().map(|column| column.width + GAP).sum();
        for _ in room..total {
            let spare = (0..least.len()).filter(|&i| self.columns[i].width > least[i]);
            let Some(i) = spare.max_by_key(|&i| 100 * self.columns[i].width.pow(2) / lengths[i]) else {
                break;
            };
            self.columns[i].width -= 1;
        }
    }

    fn least_width(&self, i: usize, room: usize) -> usize {
        let column = &self.columns[i];
        let longest_word = |text: &str| text.split(' ').map(str::width).max().unwrap_or(0).min(room / 3);
        let prose = |text: &str| longest_word(text).max(text.width().min(room / 5));
        let need = |cell: &str| if column.figures { cell.width().min(room / 2) } else { prose(cell) };
        let heading = if i == 0 { prose(&column.name) } else { longest_word(&column.name) };
        self.rows.iter().map(|row| need(&row[i])).fold(heading, usize::max)
    }

    /// The columns of each band, apart from the first column.
    fn breaks(&self, room: usize) -> Vec<Range<usize>> {
        let stub = self.columns[0].width + GAP;
        let (mut bands, mut start, mut used) = (Vec::new(), 1, stub);
        for (i, column) in self.columns.iter().enumerate().skip(1) {
            if i > start && used + column.width + GAP > room {
                bands.push(start..i);
                (start, used) = (i, stub);
            }
            used += column.width + GAP;
        }
        bands.push(start..self.columns.len());
        bands
    }
}

fn band<T: Clone>(row: &[T], range: &Range<usize>) -> Vec<T> {
    [&row[..1], &row[range.clone()]].concat()
}

/// Text such as "7/27" counts as a figure.
fn is_figure(cell: &Cell) -> bool {
    match cell {
        Cell::Empty | Cell::Flag(_) => false,
        Cell::Text(text) => text.contains(|c: char| c.is_ascii_digit()) && !is_prose(cell),
        Cell::Marked(cell) => is_figure(cell),
        _ => true,
    }
}

fn is_prose(cell: &Cell) -> bool {
    match cell {
        Cell::Text(text) => text.contains(char::is_alphabetic),
        Cell::Marked(cell) => is_prose(cell),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::samples;

    #[test]
    fn bands_fit_and_lose_no_column() {
        let bands = Grid::new(&samples::odds(30, 30), &Style::default()).bands(60);
        for band in &bands {
            assert!(band.columns.iter().map(|column| column.width + GAP).sum::<usize>() <= 60);
            assert_eq!(band.columns[0].name, "Your dice");
        }
        assert_eq!(bands.iter().map(|band| band.columns.len() - 1).sum::<usize>(), 30);
        assert_eq!(bands.iter().filter(|band| band.note.is_some()).count(), 1);
    }

    #[test]
    fn text_wraps_before_a_table_is_split() {
        let table = Table::new("", ["Rule", "DR"], [vec!["word ".repeat(40).into(), 4.into()]]);
        assert_eq!(Grid::new(&table, &Style::default()).bands(60).len(), 1);
    }

    #[test]
    fn longer_text_keeps_a_wider_column() {
        let row = vec!["word ".repeat(8).into(), "word ".repeat(32).into()];
        let bands = Grid::new(&Table::new("", ["Short", "Long"], [row]), &Style::default()).bands(64);
        assert_eq!([0, 1].map(|i| bands[0].columns[i].width), [20, 40]);
    }

    #[test]
    fn pages_lose_no_row() {
        let pages = Grid::new(&samples::odds(70, 3), &Style::default()).pages(30);
        assert_eq!(pages.iter().map(|page| page.rows.len()).collect::<Vec<_>>(), [30, 30, 10]);
    }
}

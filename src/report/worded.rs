//! A report in a front end's words.

use super::{Block, Cell, Chart, Plot, Report};
use model::message::plain;

impl Report {
    /// Its sheets are for programs, and so are the same for all.
    pub fn worded(mut self, word: &dyn Fn(&str) -> String) -> Self {
        let mut texts = vec![&mut self.title, &mut self.finding];
        texts.extend(self.warnings.0.iter_mut().flat_map(|it| [&mut it.message, &mut it.help]));
        texts.extend(self.body.iter_mut().chain(&mut self.background).flat_map(Block::texts));
        texts.into_iter().for_each(|text| *text = word(text));
        for sheet in &mut self.sheets {
            let texts = sheet.columns.iter_mut().chain(sheet.rows.iter_mut().flatten().filter_map(text_of));
            texts.for_each(|text| *text = plain(text));
        }
        self
    }
}

impl Block {
    pub(crate) fn texts(&mut self) -> Vec<&mut String> {
        let mut texts = Vec::new();
        match self {
            Block::Heading(text) | Block::Text(text) => texts.push(text),
            Block::List(items) => texts.extend(items),
            Block::Table(table) => {
                texts.push(&mut table.caption);
                texts.extend(table.columns.iter_mut().chain(&mut table.across).chain(&mut table.note));
                texts.extend(table.rows.iter_mut().flatten().filter_map(text_of));
            }
            Block::Chart(chart) => texts_of(chart, &mut texts),
            Block::Code(_) | Block::Unit(_) | Block::Cards(_) | Block::Replay(_) => {}
        }
        texts
    }
}

fn text_of(cell: &mut Cell) -> Option<&mut String> {
    match cell {
        Cell::Text(text) => Some(text),
        Cell::Marked(cell) => text_of(cell),
        _ => None,
    }
}

fn texts_of<'a>(chart: &'a mut Chart, texts: &mut Vec<&'a mut String>) {
    texts.extend([&mut chart.title, &mut chart.subtitle]);
    for panel in &mut chart.panels {
        texts.push(&mut panel.title);
        match &mut panel.plot {
            Plot::Bars { axis, bars, .. } => {
                texts.extend(bars.iter_mut().map(|bar| &mut bar.label).chain([&mut axis.label]));
            }
            Plot::Columns { x, y, series, .. } | Plot::Curves { x, y, series, .. } => {
                texts.extend(series.iter_mut().map(|it| &mut it.name).chain([&mut x.label, &mut y.label]));
            }
            Plot::Heat { x, y, scale, .. } => texts.extend([&mut x.label, &mut y.label, &mut scale.label]),
            _ => {}
        }
    }
}

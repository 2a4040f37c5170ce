//! A report for the terminal.

use super::grid::{GAP, Grid};
use super::markup::{Markup, spaced};
use super::text::wrap;
use comfy_table::{CellAlignment, LineStyle, TableStyle};

const WIDTH: usize = 100;
const RULED: TableStyle = TableStyle::new().header_separator(LineStyle::none().fill('─'));

pub struct Terminal {
    pub colour: bool,
}

impl Markup for Terminal {
    fn heading(&self, text: &str) -> String {
        self.paragraph(text)
    }

    fn paragraph(&self, text: &str) -> String {
        hanging("", text)
    }

    fn list(&self, items: &[String]) -> String {
        items.iter().map(|item| hanging("  - ", item)).collect()
    }

    fn code(&self, code: &str) -> String {
        code.lines().map(|line| format!("    {line}\n")).collect()
    }

    fn table(&self, grid: Grid) -> String {
        spaced(grid.bands(WIDTH).iter().map(band))
    }

    fn wrap(&self, title: &str, finding: &str, blocks: &str) -> String {
        let mut finding = self.paragraph(finding);
        if self.colour {
            finding = finding.lines().map(|line| format!("\x1b[1m{line}\x1b[0m\n")).collect();
        }
        spaced([self.paragraph(title), finding, blocks.to_owned()])
    }
}

/// Wrapped text, with `lead` before its first line and as much space before the others.
fn hanging(lead: &str, text: &str) -> String {
    if text.is_empty() {
        return String::new();
    }
    let indent = format!("\n{}", " ".repeat(lead.len()));
    format!("{lead}{}\n", wrap(text, WIDTH.saturating_sub(lead.len())).join(&indent))
}

fn band(grid: &Grid) -> String {
    let mut table = comfy_table::Table::new();
    table.load_style(RULED);
    table.set_header(grid.columns.iter().map(|column| column.lines(&column.name).join("\n")));
    for row in &grid.rows {
        table.add_row(grid.columns.iter().zip(row).map(|(column, cell)| column.lines(cell).join("\n")));
    }
    for (drawn, column) in table.column_iter_mut().zip(&grid.columns) {
        drawn.set_cell_alignment(if column.figures { CellAlignment::Right } else { CellAlignment::Left });
    }
    let past_first_column = " ".repeat(grid.columns[0].width + GAP + 1);
    [
        hanging("", &grid.caption),
        hanging(&past_first_column, grid.across.as_deref().unwrap_or_default()),
        table.trim_fmt() + "\n",
        hanging(" ", grid.note.as_deref().unwrap_or_default()),
    ]
    .concat()
}

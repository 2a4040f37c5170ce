//! GitHub-flavoured Markdown.

use super::chart::{Chart, MapPlot};
use super::grid::Grid;
use super::markup::{Markup, spaced};
use unicode_width::UnicodeWidthStr;

pub struct Markdown;

impl Markup for Markdown {
    fn heading(&self, text: &str) -> String {
        format!("## {}\n", escape(text))
    }

    fn paragraph(&self, text: &str) -> String {
        let mut text = escape(text.trim());
        // At the start of a line, these would open a list, a quotation or a rule.
        let digits = text.bytes().take_while(u8::is_ascii_digit).count();
        let rest = &text[digits..];
        let numbered = rest.starts_with(". ") || rest.starts_with(") ");
        if text.starts_with(['-', '+', '>']) || numbered {
            text.insert(digits, '\\');
        }
        text + "\n"
    }

    fn list(&self, items: &[String]) -> String {
        items.iter().map(|item| format!("- {}", self.paragraph(item))).collect()
    }

    fn code(&self, code: &str) -> String {
        let longest_run = code.split(|c| c != '`').map(str::len).max().unwrap_or(0);
        let fence = "`".repeat(longest_run.max(2) + 1);
        format!("{fence}\n{code}\n{fence}\n")
    }

    fn table(&self, grid: Grid) -> String {
        let mut header: Vec<String> = grid.columns.iter().map(|column| escape(&column.name)).collect();
        // No cell can span columns, so the corner names both directions.
        if let Some(across) = &grid.across {
            header[0] = format!("{} ↓ / {} →", header[0], escape(across));
        }
        let rows: Vec<Vec<String>> =
            grid.rows.iter().map(|row| row.iter().map(|cell| escape(cell)).collect()).collect();
        let width = |i: usize| rows.iter().chain([&header]).map(|row| row[i].width()).fold(3, usize::max);
        let layout: Vec<_> = grid.columns.iter().enumerate().map(|(i, c)| (width(i), c.figures)).collect();
        let rule = layout.iter().map(|&(width, right)| "-".repeat(width - 1) + if right { ":" } else { "-" });
        let line = |row: &Vec<String>| {
            let cells = row.iter().zip(&layout).map(|(cell, &(width, right))| {
                let pad = " ".repeat(width - cell.width());
                if right { format!("| {pad}{cell} ") } else { format!("| {cell}{pad} ") }
            });
            cells.collect::<String>() + "|\n"
        };
        spaced([
            bold(&grid.caption),
            [&header, &rule.collect()].into_iter().chain(&rows).map(line).collect(),
            self.paragraph(grid.note.as_deref().unwrap_or_default()),
        ])
    }

    fn map(&self, _: &Chart, plot: &MapPlot) -> String {
        spaced([self.code(&Vec::from_iter(plot.map.grid().rows()).join("\n")), self.list(&plot.key())])
    }

    fn wrap(&self, title: &str, finding: &str, blocks: &str) -> String {
        spaced([format!("# {}\n", escape(title)), self.paragraph(finding), blocks.to_owned()])
    }
}

fn bold(text: &str) -> String {
    match text.trim() {
        "" => String::new(),
        text => format!("**{}**\n", escape(text)),
    }
}

fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for c in text.chars() {
        match c {
            // Not every dialect lets a backslash escape these two.
            '<' => escaped.push_str("&lt;"),
            '&' => escaped.push_str("&amp;"),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '#' | '~' | '$' => escaped.extend(['\\', c]),
            c => escaped.push(c),
        }
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text() {
        assert_eq!(escape(r"R&D_50% a|b <b> *x* \"), r"R&amp;D\_50% a\|b &lt;b> \*x\* \\");
        assert_eq!(Markdown.paragraph(">99.9% win"), "\\>99.9% win\n");
        assert_eq!(Markdown.paragraph("1. Guard"), "1\\. Guard\n");
        assert_eq!(Markdown.code("```"), "````\n```\n````\n");
    }
}

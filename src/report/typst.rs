//! Typst. All text goes in string literals, where no character is markup.

use super::grid::{Column, Grid};
use super::markup::{Markup, spaced};

/// What the default page holds at the tables' size of type, in characters and in lines.
const WIDTH: usize = 92;
const HEIGHT: usize = 36;

pub struct Typst;

impl Markup for Typst {
    fn heading(&self, text: &str) -> String {
        format!("#heading({})\n", quote(text))
    }

    fn paragraph(&self, text: &str) -> String {
        format!("#{}\n", quote(text))
    }

    fn list(&self, items: &[String]) -> String {
        items.iter().map(|item| format!("- {}", self.paragraph(item))).collect()
    }

    fn code(&self, code: &str) -> String {
        format!("#raw(block: true, {})\n", quote(code))
    }

    fn table(&self, grid: Grid) -> String {
        spaced(grid.bands(WIDTH).iter().map(band))
    }

    fn wrap(&self, title: &str, finding: &str, blocks: &str) -> String {
        let title = quote(title);
        let opening = format!(
            "#set document(title: {title}, date: none)\n#set page(numbering: \"1\")\n\
             #align(center, text(1.7em, {title}))\n"
        );
        spaced([opening, self.paragraph(finding), blocks.to_owned()])
    }
}

fn band(grid: &Grid) -> String {
    const RULE: &str = "table.hline(stroke: 0.5pt)";
    let count = grid.columns.len();
    let cell = |column: &Column, text: &str| quote(&column.lines(text).join("\n"));
    let align = commas(grid.columns.iter().map(|c| if c.figures { "right" } else { "left" }.to_owned()));

    // A table that fits a page is kept on one.
    let long = grid.clone().pages(HEIGHT).len() > 1;
    let mut lines = vec![format!("#align(center, block(breakable: {long}, above: 1.8em, below: 1.8em, {{")];
    lines.push("  set text(size: 0.85em)".to_owned());
    if !grid.caption.is_empty() {
        lines.push(format!("  block(sticky: true, below: 0.7em, strong({}))", quote(&grid.caption)));
    }
    lines.push(format!("  table(\n    columns: {count}, stroke: none, inset: (x: 4pt, y: 3pt),"));
    lines.push(format!("    align: ({align}),\n    table.header(\n      {RULE},"));
    if let Some(across) = &grid.across {
        let heading = format!("table.cell(colspan: {}, align: center, {})", count - 1, quote(across));
        lines.push(format!("      [], {heading}, table.hline(start: 1, stroke: 0.3pt),"));
    }
    let header = commas(grid.columns.iter().map(|column| format!("strong({})", cell(column, &column.name))));
    lines.push(format!("      {header}\n      {RULE},\n    ),"));
    for row in &grid.rows {
        lines.push(format!("    {}", commas(grid.columns.iter().zip(row).map(|(c, text)| cell(c, text)))));
    }
    lines.push(format!("    {RULE},\n  )"));
    if let Some(note) = &grid.note {
        lines.push(format!("  block(above: 0.7em, text(size: 0.9em, {}))", quote(note)));
    }
    lines.join("\n") + "\n}))\n"
}

/// With a comma after the last as well, which an array of one item needs.
fn commas(items: impl Iterator<Item = String>) -> String {
    items.collect::<Vec<_>>().join(", ") + ","
}

fn quote(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', r"\\").replace('"', "\\\"").replace('\n', r"\n"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text() {
        assert_eq!(quote(r#"#x$ *y* "q" \"#), r##""#x$ *y* \"q\" \\""##);
    }
}

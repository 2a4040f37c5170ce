//! Typst. All text goes in string literals, where no character is markup.

use super::chart::{Chart, MapPlot};
use super::grid::{Column, Grid};
use super::markup::{Markup, spaced};
use super::stat_block::CARDS_ON_A_PAGE;
use super::{StatBlock, printable};

/// What the default page holds at the tables' size of type, in characters and in lines.
const WIDTH: usize = 92;
const HEIGHT: usize = 36;

pub struct Typst;

impl Markup for Typst {
    fn heading(&self, text: &str) -> String {
        format!("#heading({})\n", quote(text))
    }

    /// It stays with what it introduces.
    fn paragraph(&self, text: &str) -> String {
        format!("#block(sticky: true, {})\n", quote(text))
    }

    fn list(&self, items: &[String]) -> String {
        items.iter().map(|item| format!("- #{}\n", quote(item))).collect()
    }

    fn code(&self, code: &str) -> String {
        format!("#raw(block: true, {})\n", quote(code))
    }

    fn table(&self, grid: Grid) -> String {
        spaced(grid.bands(WIDTH).iter().map(band))
    }

    fn unit(&self, unit: &StatBlock, numbers: Grid) -> String {
        let [name, aside] = [printable(&unit.name), unit.aside()].map(|it| quote(&it));
        let about = unit.description.as_ref().map(|it| format!("  block(emph({}))\n", quote(&printable(it))));
        let names = numbers.columns.iter().map(|column| format!("text(0.85em, {})", quote(&column.name)));
        let cells = commas(names.chain(numbers.rows[0].iter().map(|it| format!("strong({})", quote(it)))));
        let lines = unit.lines().into_iter().map(|(term, text)| {
            format!("  par(hanging-indent: 1em, strong({}) + {})\n", quote(&(term + ". ")), quote(&text))
        });
        let is_long = unit.lines().iter().map(|(_, text)| text.len().div_ceil(WIDTH)).sum::<usize>() > HEIGHT;
        format!(
            "#block(breakable: {is_long}, above: 1.6em, width: 100%, {{\n  set block(spacing: 0.6em)\n  set par(spacing: 0.6em)\n  \
             block(width: 100%, stroke: (bottom: 0.5pt), inset: (bottom: 4pt), text(1.2em, strong({name})) + h(1fr) + {aside})\n  \
             set text(0.9em)\n{}  table(columns: (1fr,) * {}, align: center, stroke: none, fill: luma(242), inset: 3pt, {cells})\n{}}})\n",
            about.unwrap_or_default(),
            numbers.columns.len(),
            String::from_iter(lines)
        )
    }

    fn map(&self, chart: &Chart, _: &MapPlot) -> String {
        format!("#align(center, {})\n", image(&chart.svg(), "width: 85%"))
    }

    fn cards(&self, cards: &[StatBlock]) -> String {
        const MARKS: &str = "
  for x in range(4) { for y in (-6mm, 265mm) { place(dx: x * 63mm, dy: y, line(angle: 90deg, length: 5mm, stroke: 0.3pt)) } }
  for y in range(4) { for x in (-6mm, 190mm) { place(dx: x, dy: y * 88mm, line(length: 5mm, stroke: 0.3pt)) } }";
        let page = |cards: &[StatBlock]| {
            let cards = cards.iter().map(|card| format!("    {},\n", image(&card.card_svg(), "width: 63mm")));
            format!(
                "#page(margin: 0mm, numbering: none, place(center + horizon, block(width: 189mm, height: 264mm, {{\n  \
                 set align(left + top){MARKS}\n  grid(columns: (63mm,) * 3, rows: 88mm, stroke: 0.1pt + silver,\n{}  )\n}})))\n",
                String::from_iter(cards)
            )
        };
        spaced(cards.chunks(CARDS_ON_A_PAGE).map(page))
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

/// The picture is in the text, so that the file stands alone.
fn image(svg: &str, size: &str) -> String {
    format!("image(bytes({}), format: \"svg\", {size})", quote(svg))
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
